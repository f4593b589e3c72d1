//! The user's program that knows the right answers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use judge::text::fingerprint;
use judge::{Error, Program, Verdict};

use super::{Answer, Input, Need};

/// Past this many bytes, the remembered answers are forgotten.
const MEMORY_BYTES: usize = 8 << 20;
/// About what one remembered answer takes, besides its text.
const ENTRY_BYTES: usize = 128;

pub struct Reference {
    program: Program,
    memory: Mutex<Memory>,
    /// The first crash on an input that could run without an answer.
    crash: OnceLock<String>,
}

/// Recent answers, by the fingerprint of their input. Small random inputs often repeat.
#[derive(Default)]
struct Memory {
    answers: HashMap<String, (Arc<[u8]>, Duration)>,
    bytes: usize,
}

impl Reference {
    pub fn new(program: Program) -> Self {
        Self { program, memory: Mutex::default(), crash: OnceLock::new() }
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The answer, and the CPU time that it took. No run takes longer than `patience`.
    pub fn answer(&self, input: &Input, patience: Duration) -> Result<(Answer, Duration), Error> {
        let patience = match input.need {
            Need::Required => patience,
            Need::Within(time) => patience.min(time),
            Need::Skipped => return Ok((Answer::OutOfReach, Duration::ZERO)),
        };
        match self.ask(&input.text, patience) {
            Ok((text, time)) => Ok((Answer::Known(text), time)),
            Err(Error::Helper(failure)) if input.need != Need::Required => {
                // A brute force is expected to be slow on large inputs, but a crash may be a bug.
                if failure.fault.verdict == Verdict::RuntimeError {
                    let _ =
                        self.crash.set(format!("on an input of size {}, {failure}", input.size));
                }
                Ok((Answer::OutOfReach, Duration::ZERO))
            }
            Err(error) => Err(error),
        }
    }

    pub fn warning(&self) -> Option<String> {
        self.crash.get().map(|crash| format!("some answers were not compared, because {crash}"))
    }

    fn ask(&self, input: &[u8], patience: Duration) -> Result<(Arc<[u8]>, Duration), Error> {
        let key = fingerprint(input);
        if let Some(known) = self.memory().answers.get(&key) {
            return Ok(known.clone());
        }
        let program = self.program.with_cpu_limit(patience.min(self.program.cpu_limit()));
        let run = program.ask("reference", &[0], &[], input)?;
        let known = (Arc::from(run.stdout), run.cpu);
        self.memory().insert(key, known.clone());
        Ok(known)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Memory {
    fn insert(&mut self, key: String, known: (Arc<[u8]>, Duration)) {
        if self.bytes > MEMORY_BYTES {
            *self = Self::default();
        }
        self.bytes += ENTRY_BYTES + known.0.len();
        self.answers.insert(key, known);
    }
}
