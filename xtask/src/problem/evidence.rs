//! What a report shows of a failure.

use std::sync::Arc;

use engine::{Failure, Outcome, Overrun, Symptom};
use judge::{Fault, Message, Verdict};

#[derive(Debug, Clone)]
pub struct Evidence {
    /// The program, or the built-in solver, that was wrong.
    pub solver: String,
    pub fault: Fault,
    pub expected: Option<Arc<[u8]>>,
    pub actual: Vec<u8>,
    pub stderr: Vec<u8>,
    /// What other solvers, builds or runs printed, each with its name.
    pub other_outputs: Vec<(String, Vec<u8>)>,
    /// The failure does not rest on `actual`, which may hold whatever was in memory.
    pub may_actual_vary: bool,
    /// The checker rejects the answer too.
    pub is_answer_rejected: bool,
    /// What the program and the interactor said, if the problem is interactive.
    pub transcript: Option<Vec<Message>>,
}

impl Evidence {
    pub fn new(solver: &str, fault: Fault) -> Self {
        Self {
            solver: solver.to_owned(),
            fault,
            expected: None,
            actual: Vec::new(),
            stderr: Vec::new(),
            other_outputs: Vec::new(),
            may_actual_vary: false,
            is_answer_rejected: false,
            transcript: None,
        }
    }

    /// `overrun` is set if the program passed its limit on CPU time.
    pub fn into_outcome(self, overrun: Option<Overrun>) -> Outcome<Self> {
        let Fault { verdict, cause, .. } = &self.fault;
        let symptom = match verdict {
            Verdict::Accepted => return Outcome::Passed,
            Verdict::WrongAnswer => Symptom::WrongAnswer,
            Verdict::RuntimeError => Symptom::Crash,
            Verdict::Undefined => Symptom::Undefined,
            Verdict::TimeLimit => overrun.map_or(Symptom::Stuck, Symptom::Slow),
            Verdict::MemoryLimit | Verdict::OutputLimit => Symptom::Excess,
        };
        let identity = format!("{} {verdict} {cause} {}", self.solver, self.is_answer_rejected);
        Outcome::Failed(Box::new(Failure { symptom, identity, is_inferred: false, evidence: self }))
    }
}
