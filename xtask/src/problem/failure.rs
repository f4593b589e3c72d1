//! How a subject got one test wrong.

use std::sync::Arc;
use std::time::Duration;

use judge::{Fault, Message, Verdict};

#[derive(Debug, Clone)]
pub struct Failure {
    /// The program, or the built-in solver, that was wrong.
    pub solver: String,
    pub fault: Fault,
    pub expected: Option<Arc<[u8]>>,
    pub actual: Vec<u8>,
    pub stderr: Vec<u8>,
    /// What the other built-in solvers printed, each with its name.
    pub other_outputs: Vec<(String, Vec<u8>)>,
    /// Set when the program passed its limit on CPU time.
    pub overrun: Option<Overrun>,
    /// It has been seen twice already: in a warm run, and then in a cold one.
    pub is_repeated: bool,
    /// The checker rejects the reference's own answer too.
    pub is_answer_rejected: bool,
    /// What the program and the interactor said, if the problem is interactive.
    pub transcript: Option<Vec<Message>>,
}

/// How far a program went past its limit on CPU time.
#[derive(Debug, Clone, Copy)]
pub struct Overrun {
    pub limit: Duration,
    pub used: Duration,
}

impl Overrun {
    /// A timeout this many times over the limit happens again on any replay.
    pub const CLEAR_MARGIN: u32 = 2;

    pub fn is_clear(self) -> bool {
        self.used >= Self::CLEAR_MARGIN * self.limit
    }
}

impl Failure {
    pub fn new(solver: &str, fault: Fault) -> Self {
        Self {
            solver: solver.to_owned(),
            fault,
            expected: None,
            actual: Vec::new(),
            stderr: Vec::new(),
            other_outputs: Vec::new(),
            overrun: None,
            is_repeated: false,
            is_answer_rejected: false,
            transcript: None,
        }
    }

    /// Whether this could be the same bug. Shrinking must not slide from one bug to another.
    pub fn is_like(&self, other: &Self) -> bool {
        self.solver == other.solver
            && self.fault.verdict == other.fault.verdict
            && self.is_answer_rejected == other.is_answer_rejected
    }

    pub fn is_timeout(&self) -> bool {
        self.fault.verdict == Verdict::TimeLimit
    }

    /// Whether it is a timeout that a faster moment of the machine could turn into a pass.
    pub fn is_narrow_timeout(&self) -> bool {
        self.overrun.is_some_and(|overrun| !overrun.is_clear())
    }
}
