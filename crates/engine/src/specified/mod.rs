//! The cases of a problem that has a spec.

mod reach;
mod strategies;

use std::sync::Arc;

use spec::Spec;

use crate::{Case, Edit, Lazy, Values, edits_from};
pub use reach::Stopwatch;
pub use strategies::Specified;

/// The case for an `input` of `spec`.
pub fn case_of(spec: &Arc<Spec>, input: spec::Input) -> Case {
    let (text, size) = (spec.write(&input), input.size());
    Case::new(text, size, Some(Arc::new(SpecValues { spec: spec.clone(), input })))
}

struct SpecValues {
    spec: Arc<Spec>,
    input: spec::Input,
}

impl SpecValues {
    fn cases(&self, inputs: Vec<spec::Input>) -> Vec<Case> {
        inputs.into_iter().map(|input| case_of(&self.spec, input)).collect()
    }
}

impl Values for SpecValues {
    fn text(&self) -> Vec<u8> {
        self.spec.write(&self.input)
    }

    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>> {
        let Self { spec, input } = self;
        let apply = move |edit: &_| Some(case_of(spec, spec.apply(input, edit)?));
        Some(edits_from(spec.edits(input, pass)?, apply))
    }

    fn shorter(&self, most: usize) -> Option<Vec<Case>> {
        Some(self.cases(self.spec.shorter(&self.input, most)?))
    }

    fn lighter(&self, most: usize) -> Option<Vec<Case>> {
        Some(self.cases(self.spec.lighter(&self.input, most)?))
    }

    fn bounds_reached(&self) -> Vec<usize> {
        self.spec.reached(&self.input)
    }
}
