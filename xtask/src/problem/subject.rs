//! Whoever is being tested: someone's program, or the built-in solvers.

use std::time::Duration;

use judge::Error;

use super::{Failure, Test};

pub trait Subject: Sync {
    /// An error is never the subject's fault.
    fn run(&self, test: &Test, mode: Mode) -> Result<Trial, Error>;

    /// The trial that counts. A busy machine can cause a timeout, so that is run again. Call this
    /// while nothing else is running.
    fn confirm(&self, test: &Test, trial: Trial, mode: Mode) -> Result<Trial, Error> {
        if trial.timed_out() { self.run(test, mode) } else { Ok(trial) }
    }

    /// Sentences on flags that may be missing, if `failure` looks like their absence.
    fn hints(&self, _failure: &Failure) -> Vec<String> {
        Vec::new()
    }
}

/// How a program is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As quickly as possible.
    Quick,
    /// In a new process, as a judge would run it.
    Cold,
    /// Cold, and left to run past its time limit, to see whether it is over by a clear margin.
    Overtime,
}

impl Mode {
    /// The mode that shows whether `failure` is still there.
    pub fn to_repeat(failure: &Failure) -> Self {
        if failure.overrun.is_some() { Self::Overtime } else { Self::Cold }
    }
}

/// What came of running one test.
#[derive(Debug, Clone, Default)]
pub struct Trial {
    pub failure: Option<Box<Failure>>,
    /// Whether anything judged the output.
    pub is_checked: bool,
    pub cpu: Duration,
    pub memory_kib: u64,
}

impl Trial {
    pub fn timed_out(&self) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.is_timeout())
    }
}
