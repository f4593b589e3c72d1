//! How a solution's output is judged.

use judge::{Comparison, Interactor};

pub struct Judging {
    pub comparison: Comparison,
    pub interactor: Option<Interactor>,
}

impl Default for Judging {
    fn default() -> Self {
        Self { comparison: Comparison::default(), interactor: None }
    }
}

impl Judging {
    pub fn has_checker(&self) -> bool {
        matches!(self.comparison, Comparison::Checker(..))
    }

    /// Whether an output can be judged without an answer.
    pub fn needs_no_answer(&self) -> bool {
        self.has_checker() || self.interactor.is_some()
    }
}
