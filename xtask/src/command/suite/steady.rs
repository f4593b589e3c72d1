//! A program as a test set sees it: a failure counts only if it would happen on any judge.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use judge::Error;

use crate::problem::{Contestant, Mode, Subject, Test, Trial};

/// How many more times a failure must happen. A coin-flip bug passes this once in 32 times.
const REPEATS: usize = 5;

pub struct Steady<'a> {
    /// The PROGRAM as it was given.
    pub argument: OsString,
    pub contestant: Contestant<'a>,
    has_wavered: AtomicBool,
}

impl<'a> Steady<'a> {
    pub fn new(argument: OsString, contestant: Contestant<'a>) -> Self {
        Self { argument, contestant, has_wavered: AtomicBool::new(false) }
    }

    pub fn name(&self) -> &str {
        self.contestant.program.name()
    }

    /// Whether it has had a failure that did not count.
    pub fn is_unsteady(&self) -> bool {
        self.has_wavered.load(Relaxed)
    }

    fn fails_every_time(&self, test: &Test) -> Result<bool, Error> {
        for _ in 0..REPEATS {
            if self.contestant.run(test, Mode::Cold)?.failure.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Subject for Steady<'_> {
    fn run(&self, test: &Test, mode: Mode) -> Result<Trial, Error> {
        let mut trial = self.contestant.run(test, mode)?;
        let counts = match &trial.failure {
            None => return Ok(trial),
            // Only a run in overtime can tell the margin. Any other timeout is yet to be confirmed.
            Some(failure) if failure.is_timeout() => {
                mode != Mode::Overtime || !failure.is_narrow_timeout()
            }
            Some(_) => self.fails_every_time(test)?,
        };
        if !counts {
            self.has_wavered.store(true, Relaxed);
            trial.failure = None;
        }
        Ok(trial)
    }
}
