//! Who says whether an input is valid, and who knows its answer.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use engine::{Answer, Case, Mode, Origin, Timing};
use judge::text::fingerprint;
use judge::{
    Error, Fault, HelperFailure, Instrument, Program, SanitizerReport, Validation, Verdict,
};

use super::memory::{Memory, Reply};
use super::{Judging, USES_FILES, in_mode};

const FORBIDDEN_INPUT: &str = "If the statement forbids this input, say so in the spec, or add a --validator that rejects it.";

#[derive(Default)]
pub struct Helpers {
    validator: Option<Program>,
    accepted: Memory,
    pub oracle: Oracle,
    /// Whether the problem makes promises that only a validator could check.
    has_promises: bool,
}

/// Who knows the answers.
#[derive(Default)]
pub enum Oracle {
    #[default]
    Nobody,
    BuiltIn(Box<Solver>),
    Reference(Box<Reference>),
}

pub type Solver = dyn Fn(&Case) -> Result<String, Error> + Sync;

/// What an output is held against.
#[derive(Clone)]
pub enum Expected {
    Known(Arc<[u8]>),
    /// The problem has no reference. A checker may still judge the output.
    Absent,
    /// The input is too much for the reference, so nothing can judge the output.
    OutOfReach,
}

impl Expected {
    pub fn text(&self) -> Option<&Arc<[u8]>> {
        if let Self::Known(text) = self { Some(text) } else { None }
    }
}

impl Helpers {
    pub fn new(validator: Option<Program>, oracle: Oracle, has_promises: bool) -> Self {
        Self { validator, accepted: Memory::default(), oracle, has_promises }
    }

    pub fn reference(&self) -> Option<&Reference> {
        if let Oracle::Reference(reference) = &self.oracle { Some(reference) } else { None }
    }

    /// Whether an output can be judged with no answer in a file.
    pub fn can_judge(&self, judging: &Judging) -> bool {
        !matches!(self.oracle, Oracle::Nobody) || judging.needs_no_answer()
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.validator.iter().chain(self.reference().map(|reference| &reference.program))
    }

    /// Whether an input may break a promise that nothing checks.
    pub fn leave_promises_open(&self) -> bool {
        self.has_promises && self.validator.is_none()
    }

    /// A crash of the reference is then taken as a sign of that. On a large input it is not, since
    /// a brute force may well run out of stack.
    pub fn broken_promise(
        &self,
        case: &Case,
        answered: &Result<(Expected, Option<Timing>), Error>,
    ) -> Option<String> {
        const LARGE: u64 = 1000;
        (self.leave_promises_open() && case.origin == Origin::Cairn && case.size < LARGE)
            .then_some(())?;
        match answered {
            Ok((_, Some(Timing::Crashed))) => self.reference()?.crash.get().cloned(),
            Err(Error::Helper(it)) if it.fault.verdict == Verdict::RuntimeError => {
                Some(it.to_string())
            }
            _ => None,
        }
    }

    /// What the validator says of `case`. With no validator, everything is valid.
    pub fn validate(&self, case: &Case, mode: Mode) -> Result<Validation, Error> {
        let accepted = |cpu| Ok(Validation { cpu, rejection: None });
        let validator =
            self.validator.as_ref().filter(|_| !matches!(case.origin, Origin::Sample(_)));
        let Some(validator) = validator else { return accepted(Duration::ZERO) };
        let (key, validator) = (fingerprint(&case.text), in_mode(validator, mode, case.patience));
        let is_warm = validator.is_warm();
        if let Some(reply) = self.accepted.get(&key).filter(|reply| is_warm || !reply.is_warm) {
            return accepted(reply.cpu);
        }
        let validation = validator.validate(&case.text)?;
        if validation.rejection.is_none() {
            self.accepted.insert(
                key,
                Reply { text: None, cpu: validation.cpu, has_crashed: false, is_warm },
            );
        }
        Ok(validation)
    }

    /// The answer to `case`, and how long the reference took if it was asked.
    pub fn answer(&self, case: &Case, mode: Mode) -> Result<(Expected, Option<Timing>), Error> {
        let expected = match (&case.answer, &self.oracle) {
            (Answer::Given(text), _) => Expected::Known(text.clone()),
            (_, Oracle::Nobody) => Expected::Absent,
            (_, Oracle::BuiltIn(solve)) => Expected::Known(solve(case)?.into_bytes().into()),
            (Answer::Skipped, Oracle::Reference(_)) => Expected::OutOfReach,
            (_, Oracle::Reference(reference)) => {
                let Reply { text, cpu, has_crashed, is_warm } = reference.ask(case, mode)?;
                // The start of a process would pass for work, among runs that have none.
                let is_typical = is_warm == reference.program.is_warm();
                return Ok(match text {
                    Some(text) => (
                        Expected::Known(text),
                        Some(if is_typical { Timing::Took(cpu) } else { Timing::TookCold(cpu) }),
                    ),
                    None if has_crashed => (Expected::OutOfReach, Some(Timing::Crashed)),
                    None => (Expected::OutOfReach, Some(Timing::GaveUp(cpu))),
                });
            }
        };
        Ok((expected, None))
    }
}

/// The user's program that knows the right answers.
pub struct Reference {
    pub program: Program,
    /// It is `None` unless the source is in C or C++.
    sanitized: OnceLock<Option<Program>>,
    memory: Memory,
    has_printed: AtomicBool,
    /// The first crash on an input that could run without an answer.
    crash: OnceLock<String>,
}

impl Reference {
    pub fn new(program: Program) -> Self {
        let (sanitized, memory, has_printed, crash) = Default::default();
        Self { program, sanitized, memory, has_printed, crash }
    }

    pub fn sanitized(&self) -> Option<&Program> {
        let (program, instrument) = (&self.program, Instrument::Sanitizers);
        let build = || program.with_instrument(instrument, program.runner()).ok();
        self.sanitized.get_or_init(|| program.allows(instrument).then(build)?).as_ref()
    }

    /// Fails if its answer to `case` may rest on an overflow, or on a read out of bounds.
    pub fn audit(&self, case: &Case) -> Result<(), Error> {
        let run =
            self.sanitized().map(|program| program.cold().run(&[], &case.text)).transpose()?;
        match run.and_then(|run| run.sanitizer_report).filter(SanitizerReport::is_harmful) {
            Some(report) => Err(self.blame(
                &report.to_string(),
                "So its answer cannot be trusted. Mend it, or keep the inputs small with --where.",
            )),
            None => Ok(()),
        }
    }

    /// Whether all that it has printed is empty, as its source seems to write to a file.
    pub fn answers_elsewhere(&self) -> bool {
        self.program.seems_to_use_files() && !self.has_printed.load(Relaxed)
    }

    pub fn blame(&self, detail: &str, remarks: &str) -> Error {
        Error::Helper(Box::new(HelperFailure {
            role: "reference".to_owned(),
            name: self.program.name().to_owned(),
            fault: Fault::new(Verdict::RuntimeError, detail),
            remarks: remarks.to_owned(),
        }))
    }

    pub fn warning(&self) -> Option<String> {
        self.crash.get().map(|crash| format!("some answers were not compared, because {crash}"))
    }

    /// Makes it work out its next answer to `case` anew.
    pub fn forget(&self, case: &Case) {
        self.memory.forget(&fingerprint(&case.text));
    }

    fn ask(&self, case: &Case, mode: Mode) -> Result<Reply, Error> {
        let (is_required, patience) = match case.answer {
            Answer::Within(time) => (false, time.min(case.patience)),
            _ => (true, case.patience),
        };
        let (key, program) = (fingerprint(&case.text), in_mode(&self.program, mode, patience));
        let (is_warm, limit) = (program.is_warm(), program.cpu_limit());
        let suffices = |reply: &Reply| {
            (is_warm || !reply.is_warm)
                && (reply.text.is_some() || !is_required && limit <= reply.cpu)
        };
        if let Some(reply) = self.memory.get(&key).filter(suffices) {
            return Ok(reply);
        }
        let mut asked = program.ask("reference", &[0], &[], &case.text);
        if let Err(Error::Helper(failure)) = &mut asked {
            let has_crashed = failure.fault.verdict == Verdict::RuntimeError;
            let may_be_forbidden =
                (has_crashed && case.origin == Origin::Cairn).then_some(FORBIDDEN_INPUT);
            let advice = program.seems_to_use_files().then_some(USES_FILES).or(may_be_forbidden);
            failure.remarks =
                format!("{}\n{}", failure.remarks, advice.unwrap_or_default()).trim().to_owned();
        }
        let reply = match asked {
            Ok(run) => {
                Reply { text: Some(run.stdout.into()), cpu: run.cpu, has_crashed: false, is_warm }
            }
            Err(Error::Helper(failure)) if !is_required => {
                // A brute force is expected to be slow on large inputs, but a crash may be a bug.
                let has_crashed = failure.fault.verdict == Verdict::RuntimeError;
                if has_crashed {
                    let _ = self.crash.set(format!("on an input of size {}, {failure}", case.size));
                }
                Reply { text: None, cpu: limit, has_crashed, is_warm }
            }
            Err(error) => return Err(error),
        };
        self.has_printed.fetch_or(reply.text.iter().any(|it| !it.trim_ascii().is_empty()), Relaxed);
        self.memory.insert(key, reply.clone());
        Ok(reply)
    }
}
