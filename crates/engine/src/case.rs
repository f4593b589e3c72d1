//! One input, with all that is known about it before it runs.

use std::any::Any;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// All that a program reads in one run.
#[derive(Clone)]
pub struct Case {
    /// The bytes that run. Those of a given input are its own.
    pub text: Arc<[u8]>,
    /// `None` if the form of the input is unknown, so that nothing could vouch for an edit.
    pub values: Option<Arc<dyn Values>>,
    /// Its values, its pebbles or its stones.
    pub size: u64,
    /// How many cases a search counts for it: one, or each position of a game.
    pub counts_as: u64,
    /// Where it came from.
    pub origin: Origin,
    /// Where its answer comes from.
    pub answer: Answer,
    /// A helper that needs more CPU time than this has hung.
    pub patience: Duration,
    /// Which build of the program it is given to.
    pub lens: Lens,
}

/// A build of the program under test. A failure of another build than the plain one is never more
/// than undefined behaviour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lens {
    /// As a judge would build it.
    Plain,
    /// It tells where a run went, and shows a read of a value that was never set.
    Traced,
    /// It shows memory errors and overflows.
    Sanitized,
}

impl Case {
    /// An input that cairn made.
    pub fn new(text: impl Into<Arc<[u8]>>, size: u64, values: Option<Arc<dyn Values>>) -> Self {
        let (origin, answer, patience) = (Origin::Cairn, Answer::Required, Duration::MAX);
        let (text, lens) = (text.into(), Lens::Plain);
        Self { text, values, size, counts_as: 1, origin, answer, patience, lens }
    }

    /// An input of unknown form. A number counts as one value, and so does each other letter.
    pub fn of_text(text: impl Into<Arc<[u8]>>) -> Self {
        let is_number = |word: &[u8]| {
            word.len() <= 40 && word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.'))
        };
        let text = text.into();
        let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let size = words.map(|word| if is_number(word) { 1 } else { word.len() as u64 }).sum();
        Self::new(text, size, None)
    }

    /// The same, but the reference may take all its time.
    #[must_use]
    pub fn without_hurry(mut self) -> Self {
        if matches!(self.answer, Answer::Within(_) | Answer::Skipped) {
            self.answer = Answer::Within(Duration::MAX);
        }
        self
    }

    /// Its values, if they have this type.
    pub fn values_as<V: Values>(&self) -> Option<&V> {
        (self.values.as_deref()? as &dyn Any).downcast_ref()
    }

    /// The indices of the problem's bounds that it reaches.
    pub fn bounds_reached(&self) -> Vec<usize> {
        self.values.as_ref().map_or(Vec::new(), |values| values.bounds_reached())
    }

    /// How large it is in each of the problem's variables. With none known, its size is the only one.
    pub fn levels(&self) -> Vec<u128> {
        let levels = self.values.as_ref().and_then(|values| values.levels());
        levels.unwrap_or_else(|| vec![self.size.into()])
    }
}

/// Where a case came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// cairn generated or edited it.
    Cairn,
    /// The user's generator printed it when it was given this seed.
    Generator(u64),
    /// The user named this file.
    File(PathBuf),
    /// It is a sample of the statement, in this file. It runs even if the spec or the validator objects.
    Sample(PathBuf),
    /// An earlier search saved it in this file.
    Saved(PathBuf),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cairn => f.write_str("an input that cairn made"),
            Self::Generator(seed) => {
                write!(f, "the input that the generator printed when given seed {seed}")
            }
            Self::Sample(path) => write!(f, "the sample {}", path.display()),
            Self::File(path) | Self::Saved(path) => write!(f, "the input in {}", path.display()),
        }
    }
}

/// Where a case's answer comes from. A brute force cannot answer every valid input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    /// It is known already.
    Given(Arc<[u8]>),
    /// From the reference, which is broken if it cannot answer.
    Required,
    /// From the reference, if it answers in this much CPU time. A search first turns what a strategy
    /// would spend into what the reference gets, or into `Skipped` if that would not be enough.
    Within(Duration),
    /// From nowhere. The case can show only a crash or a passed limit.
    Skipped,
}

impl Answer {
    /// Its text, if that is known.
    pub fn given(&self) -> Option<&[u8]> {
        if let Self::Given(text) = self { Some(text) } else { None }
    }
}

/// An input, taken apart. Of two inputs the shorter is simpler, and of two that are as long, the
/// *lighter*: the one with the smaller values.
pub trait Values: Any + Send + Sync {
    /// The input as cairn would write it.
    fn text(&self) -> Vec<u8>;

    /// The edits of one pass, or `None` after the last pass. Passes that remove parts of the input
    /// come before those that change its values, and coarse passes come before fine ones.
    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>>;

    /// Every valid input of a smaller size, the shortest first, if there are at most `most`.
    fn shorter(&self, _most: usize) -> Option<Vec<Case>> {
        None
    }

    /// Every lighter valid input of this size, the lightest first, if there are at most `most`.
    fn lighter(&self, _most: usize) -> Option<Vec<Case>> {
        None
    }

    /// The indices of the problem's bounds that it reaches.
    fn bounds_reached(&self) -> Vec<usize> {
        Vec::new()
    }

    /// See [`Case::levels`].
    fn levels(&self) -> Option<Vec<u128>> {
        None
    }

    /// The texts of two valid inputs that share out its independent cases, in order.
    fn apart(&self) -> Option<[Vec<u8>; 2]> {
        None
    }
}

/// Items that are made one at a time, because they may be large or endless.
pub type Lazy<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

/// Gives a strictly simpler input, or nothing. So a chain of edits always ends.
pub type Edit<'a> = Box<dyn FnOnce() -> Option<Case> + Send + 'a>;

/// The edits that `apply` makes of these descriptions.
pub fn edits_from<'a, Description: Send + 'a>(
    descriptions: impl Iterator<Item = Description> + Send + 'a,
    apply: impl Fn(&Description) -> Option<Case> + Copy + Send + 'a,
) -> Lazy<'a, Edit<'a>> {
    Box::new(descriptions.map(move |description| Box::new(move || apply(&description)) as Edit))
}
