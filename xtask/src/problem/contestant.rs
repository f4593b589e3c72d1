//! Runs someone's program on a test, and judges what it did.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use judge::{Comparison, Error, Fault, Interactor, Message, Program, Run, Verdict};

use super::{Answer, Failure, Mode, Overrun, Subject, Test, Trial};

/// How a solution's output is judged.
pub struct Judging {
    pub comparison: Comparison,
    pub interactor: Option<Interactor>,
}

impl Default for Judging {
    fn default() -> Self {
        Self { comparison: Comparison::Tokens, interactor: None }
    }
}

impl Judging {
    fn has_checker(&self) -> bool {
        matches!(self.comparison, Comparison::Checker(..))
    }
}

/// A run, and its dialogue if the problem is interactive.
type Ran = (Run, Option<Vec<Message>>);

pub struct Contestant<'a> {
    pub program: Program,
    judging: &'a Judging,
    /// Whether the program has printed anything yet.
    has_printed: AtomicBool,
}

impl<'a> Contestant<'a> {
    pub fn new(program: Program, judging: &'a Judging) -> Self {
        Self { program, judging, has_printed: AtomicBool::new(false) }
    }

    /// Whether every output so far was empty. Two silent programs agree, but prove nothing.
    pub fn is_silent(&self) -> bool {
        !self.has_printed.load(Relaxed)
    }

    /// A run in overtime gets the verdict that it would have got under the real limit.
    fn start(&self, test: &Test, mode: Mode) -> Result<Ran, Error> {
        let (limit, input) = (self.program.cpu_limit(), &test.input.text);
        let allowed = if mode == Mode::Overtime { Overrun::CLEAR_MARGIN * limit } else { limit };
        let program = self.program.with_cpu_limit(allowed);
        let (mut run, transcript) = match &self.judging.interactor {
            Some(interactor) => {
                let dialogue = interactor.converse(&program, input, test.answer.text())?;
                (dialogue.run, Some(dialogue.transcript))
            }
            None => (program.run(&[], input)?, None),
        };
        if mode == Mode::Overtime && run.cpu > limit {
            let detail = format!("over {} s of CPU time", limit.as_secs_f32());
            run.fault = Some(Fault { verdict: Verdict::TimeLimit, detail });
        }
        Ok((run, transcript))
    }

    fn failure(&self, test: &Test, (run, transcript): Ran, fault: Fault) -> Result<Failure, Error> {
        let limit = self.program.cpu_limit();
        let is_over = fault.verdict == Verdict::TimeLimit && run.cpu > limit;
        Ok(Failure {
            is_answer_rejected: run.fault.is_none() && self.rejects_the_answer(test, &run)?,
            overrun: is_over.then_some(Overrun { limit, used: run.cpu }),
            expected: match &test.answer {
                Answer::Known(text) => Some(text.clone()),
                Answer::Absent | Answer::OutOfReach => None,
            },
            actual: run.stdout,
            stderr: run.stderr,
            transcript,
            ..Failure::new(self.program.name(), fault)
        })
    }

    /// Whether the program printed nothing, or prints the same when it is given no input.
    fn ignores_the_streams(&self, failure: &Failure) -> bool {
        let is_same = |run: Run| run.stdout == failure.actual;
        failure.actual.is_empty() || self.program.run(&[], b"").is_ok_and(is_same)
    }

    /// Whether the checker would reject the answer itself, had `run` printed it.
    fn rejects_the_answer(&self, test: &Test, run: &Run) -> Result<bool, Error> {
        let Some(answer) = test.answer.text().filter(|_| self.judging.has_checker()) else {
            return Ok(false);
        };
        let mut copied = run.clone();
        copied.stdout = answer.to_vec();
        match self.judging.comparison.check(&copied, &test.input.text, Some(answer)) {
            Ok(fault) => Ok(fault.is_some()),
            // An answer file may hold only hints for the checker, and not be an output at all.
            Err(Error::Helper(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

impl Subject for Contestant<'_> {
    fn run(&self, test: &Test, mode: Mode) -> Result<Trial, Error> {
        let (run, transcript) = self.start(test, mode)?;
        let is_interactive = transcript.is_some();
        self.has_printed.fetch_or(is_interactive || !run.stdout.trim_ascii().is_empty(), Relaxed);
        let is_compared = match test.answer {
            Answer::Known(_) => !is_interactive || self.judging.has_checker(),
            Answer::Absent => self.judging.has_checker(),
            Answer::OutOfReach => false,
        };
        let fault = if is_compared {
            self.judging.comparison.check(&run, &test.input.text, test.answer.text())?
        } else {
            run.fault.clone()
        };
        let (cpu, memory_kib) = (run.cpu, run.memory_kib);
        let failure =
            fault.map(|fault| self.failure(test, (run, transcript), fault)).transpose()?;
        let is_checked = is_compared || is_interactive;
        Ok(Trial { failure: failure.map(Box::new), is_checked, cpu, memory_kib })
    }

    fn hints(&self, _test: &Test, failure: &Failure) -> Vec<String> {
        if failure.transcript.is_some() {
            return Vec::new();
        }
        let is_wrong = failure.fault.verdict == Verdict::WrongAnswer;
        let answer = failure.expected.as_ref().filter(|_| is_wrong);
        let advice =
            answer.and_then(|answer| self.judging.comparison.advice(&failure.actual, answer));
        let uses_files = self.program.seems_to_use_files() && self.ignores_the_streams(failure);
        let files =
            "It seems to read and write files. If it does, name them with `--io INPUT,OUTPUT`.";
        advice.into_iter().chain(uses_files.then(|| files.to_owned())).collect()
    }
}
