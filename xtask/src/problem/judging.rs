//! How a solution's output is judged.

use judge::{Comparison, Interactor, Program};

#[derive(Default)]
pub struct Judging {
    pub comparison: Comparison,
    pub interactor: Option<Interactor>,
}

impl Judging {
    pub fn has_checker(&self) -> bool {
        self.comparison.checker().is_some()
    }

    /// Whether an output can be judged without an answer.
    pub fn needs_no_answer(&self) -> bool {
        self.programs().next().is_some()
    }

    /// The checker and the interactor.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.comparison.checker().into_iter().chain(self.interactor.iter().map(Interactor::program))
    }

    /// The same, with a new process for each run.
    pub fn cold(&self) -> Self {
        let interactor = self.interactor.as_ref().map(Interactor::cold);
        Self { comparison: self.comparison.cold(), interactor }
    }
}
