//! A failing case, and exactly what is known about it.

use crate::{Case, Cost, Failure};

/// A failing case.
#[derive(Clone)]
pub struct Finding<E> {
    /// The input.
    pub case: Case,
    /// How it fails.
    pub failure: Failure<E>,
    /// What the failing run took.
    pub cost: Cost,
    /// Whether it fails every time.
    pub recurrence: Recurrence,
    /// Why shrinking ended.
    pub shrunk: Shrunk,
    /// Which simpler inputs are known not to fail in this way.
    pub proof: Proof,
    /// The first failure of a helper that made shrinking pass over an input.
    pub setback: Option<String>,
}

impl<E> Finding<E> {
    pub(crate) fn new(case: Case, failure: Failure<E>, cost: Cost, recurrence: Recurrence) -> Self {
        let (shrunk, proof) = (Shrunk::No, Proof::Nothing);
        Self { case, failure, cost, recurrence, shrunk, proof, setback: None }
    }
}

/// Whether a failure happens again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Recurrence {
    /// The user stopped the search before a second run.
    Unknown,
    /// It did in every run so far.
    Always,
    /// The same input does not always fail in this way.
    Flaky,
}

/// Why shrinking ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shrunk {
    /// It was not tried.
    No,
    /// The user or an error stopped it.
    Unfinished,
    /// It used up its runs.
    OutOfRuns,
    /// It used up its time.
    OutOfTime,
    /// It led to an input whose failure did not stand, and was undone.
    Undone,
    /// Smaller inputs time out narrowly, or not at all.
    NearTheLimit,
    /// Only its own answer is known, and the reference gives none for it.
    Unanswerable,
    /// The input cannot be edited. It is the shortest failure among this many others.
    AmongOthers(usize),
    /// No edit helps.
    Finished,
}

/// Which valid inputs were all tried, and do not fail in the same way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// Some shorter ones were not tried.
    Nothing,
    /// Those of a smaller size.
    Shortest,
    /// Those, and the ones of the same size with smaller values.
    Minimal,
}
