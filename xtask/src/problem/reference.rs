//! The user's program that knows the right answers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use judge::text::fingerprint;
use judge::{Error, Program, Verdict};

use super::{Answer, Input, Need, Test, USES_FILES};

/// Past this many bytes, the remembered answers are forgotten.
const MEMORY_BYTES: usize = 8 << 20;
/// About what one remembered answer takes, besides its text.
const ENTRY_BYTES: usize = 128;

pub struct Reference {
    program: Program,
    /// Whether the program started out warm.
    was_warm: bool,
    memory: Mutex<Memory>,
    /// The first crash on an input that could run without an answer.
    crash: OnceLock<String>,
}

/// Recent answers, by the fingerprint of their input. Small random inputs often repeat.
#[derive(Default)]
struct Memory {
    replies: HashMap<String, Reply>,
    bytes: usize,
}

#[derive(Clone)]
struct Reply {
    text: Arc<[u8]>,
    cpu: Duration,
    is_warm: bool,
}

impl Reference {
    pub fn new(program: Program) -> Self {
        Self {
            was_warm: program.is_warm(),
            program,
            memory: Mutex::default(),
            crash: OnceLock::new(),
        }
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
        match self.ask(&self.program, &input.text, patience) {
            Ok(reply) => Ok((Answer::Known(reply.text), reply.cpu)),
            Err(Error::Helper(failure)) if input.need != Need::Required => {
                // A brute force is expected to be slow on large inputs, but a crash may be a bug.
                if failure.fault.verdict == Verdict::RuntimeError {
                    let _ =
                        self.crash.set(format!("on an input of size {}, {failure}", input.size));
                }
                Ok((Answer::OutOfReach, Duration::ZERO))
            }
            Err(Error::Helper(mut failure)) if self.program.seems_to_use_files() => {
                failure.remarks += &format!("\n{USES_FILES}");
                Err(Error::Helper(failure))
            }
            Err(error) => Err(error),
        }
    }

    pub fn warning(&self) -> Option<String> {
        self.crash.get().map(|crash| format!("some answers were not compared, because {crash}"))
    }

    /// The answer to `test` from a new process. A warm run's answer never counts against anyone.
    pub fn confirm(&self, test: &Test) -> Result<Answer, Error> {
        let Answer::Known(first) = &test.answer else { return Ok(test.answer.clone()) };
        if !self.was_warm {
            return Ok(test.answer.clone());
        }
        let cold = self.ask(&self.program.cold(), &test.input.text, Duration::MAX)?.text;
        if cold != *first {
            self.program.stay_cold();
        }
        Ok(Answer::Known(cold))
    }

    fn ask(&self, program: &Program, input: &[u8], patience: Duration) -> Result<Reply, Error> {
        let (key, is_warm) = (fingerprint(input), program.is_warm());
        if let Some(reply) = self.memory().replies.get(&key).filter(|it| is_warm || !it.is_warm) {
            return Ok(reply.clone());
        }
        let program = program.with_cpu_limit(patience.min(program.cpu_limit()));
        let run = program.ask("reference", &[0], &[], input)?;
        let reply = Reply { text: run.stdout.into(), cpu: run.cpu, is_warm };
        self.memory().insert(key, reply.clone());
        Ok(reply)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Memory {
    fn insert(&mut self, key: String, reply: Reply) {
        if self.bytes > MEMORY_BYTES {
            *self = Self::default();
        }
        self.bytes += ENTRY_BYTES + reply.text.len();
        self.replies.insert(key, reply);
    }
}
