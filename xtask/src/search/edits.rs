//! Numbered changes to one input, each worked out only when asked for.

use judge::Error;

type Edited<Input> = Option<Result<Input, Error>>;

pub struct Edits<'a, Input> {
    pub(super) count: usize,
    pub(super) apply: Box<dyn Fn(usize) -> Edited<Input> + Sync + 'a>,
}

impl<'a, Input> Edits<'a, Input> {
    /// `apply` gives `None` for an edit that leaves no valid input.
    pub fn new<Edit: Sync + 'a>(
        edits: Vec<Edit>,
        apply: impl Fn(&Edit) -> Option<Input> + Sync + 'a,
    ) -> Self {
        Self::fallible(edits, move |edit| apply(edit).map(Ok))
    }

    /// An error ends the shrinking when its turn comes.
    pub fn fallible<Edit: Sync + 'a>(
        edits: Vec<Edit>,
        apply: impl Fn(&Edit) -> Edited<Input> + Sync + 'a,
    ) -> Self {
        Self { count: edits.len(), apply: Box::new(move |index| apply(&edits[index])) }
    }
}
