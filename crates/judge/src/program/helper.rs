//! Runs a program as a helper: a generator, reference, validator, checker or interactor.

use std::ffi::OsStr;
use std::fmt;
use std::time::Duration;

use super::Program;
use crate::build::{assertion, shows_a_crash};
use crate::crash::Crash;
use crate::platform::is_abort;
use crate::run::Ending;
use crate::text::excerpt;
use crate::{Error, Fault, Run, SanitizerReport, Verdict};

/// A helper crashed, passed a limit, or ended with an exit code that means nothing in its role.
#[derive(Debug, Clone)]
pub struct HelperFailure {
    /// Its job, such as `reference`.
    pub role: String,
    /// Its [`Program::name`].
    pub name: String,
    /// How it ended.
    pub fault: Fault,
    /// What it printed on stderr, shortened and safe to print, and any advice.
    pub remarks: String,
}

impl fmt::Display for HelperFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { role, name, fault, remarks } = self;
        f.write_str(format!("the {role} `{name}` failed: {}\n{remarks}", fault.detail).trim_end())
    }
}

/// A validator's word on one input.
#[derive(Debug, Clone)]
pub struct Validation {
    /// The time that it took.
    pub cpu: Duration,
    /// How it rejected the input, safe to print. `None` if the input is valid.
    pub rejection: Option<String>,
}

impl Program {
    /// Runs it as a helper, which must end with one of `exit_codes`. Any other end is an
    /// [`Error::Helper`] that names it as the `role`.
    pub fn ask(
        &self,
        role: &str,
        exit_codes: &[i32],
        args: &[&OsStr],
        input: &[u8],
    ) -> Result<Run, Error> {
        self.require_exit(role, exit_codes, self.run(args, input)?)
    }

    /// Runs it as a validator, which accepts with 0 under testlib and with 42 under Kattis. Only a
    /// deliberate end rejects. A crash or a passed limit is an [`Error::Helper`].
    pub fn validate(&self, input: &[u8]) -> Result<Validation, Error> {
        let run = self.run(&[], input)?;
        let (cpu, is_deliberate) = (run.cpu, has_ended_itself(&run));
        match self.require_exit("validator", &[0, 42], run) {
            Ok(_) => Ok(Validation { cpu, rejection: None }),
            Err(failure) if is_deliberate => {
                Ok(Validation { cpu, rejection: Some(failure.to_string()) })
            }
            Err(failure) => Err(failure),
        }
    }

    /// The same program with more words after its own flags.
    #[must_use]
    pub fn with_flags(&self, flags: &[String]) -> Self {
        let mut program = self.clone();
        program.flags.extend(flags.iter().map(Into::into));
        program
    }

    /// The message of the `assert` that ended `run`, in Python or Java. An assertion with no
    /// message gives its source line, where that is known.
    pub(crate) fn failed_assertion(run: &Run) -> Option<&[u8]> {
        assertion(&run.stderr).filter(|_| run.exit_code == Some(1))
    }

    /// Gives `run` back if it ended with one of `exit_codes`.
    pub(crate) fn require_exit(
        &self,
        role: &str,
        exit_codes: &[i32],
        run: Run,
    ) -> Result<Run, Error> {
        let is_deliberate = match run.exit_code {
            Some(0) => run.fault.is_none(),
            Some(1 | 2) => !has_crashed(&run.stderr),
            _ => true,
        };
        if is_deliberate && run.exit_code.is_some_and(|code| exit_codes.contains(&code)) {
            return Ok(run);
        }
        Err(self.failure(role, run))
    }

    /// The error for a `run` that means nothing in this `role`.
    pub(crate) fn failure(&self, role: &str, run: Run) -> Error {
        Error::Helper(Box::new(HelperFailure {
            role: role.to_owned(),
            name: self.name.clone(),
            fault: run.fault.unwrap_or_else(|| Fault::new(Verdict::RuntimeError, "exit code 0")),
            remarks: excerpt(&run.stderr, 12, 300),
        }))
    }
}

/// Whether the program's own code chose to end it: by an exit code, an assertion or an exception.
fn has_ended_itself(run: &Run) -> bool {
    let is_an_error = run.fault.as_ref().is_some_and(|it| it.verdict == Verdict::RuntimeError);
    let crash = || Crash::read(&run.stderr).map(|crash| crash.is_deliberate);
    is_an_error
        && run.sanitizer_report.as_ref().is_none_or(SanitizerReport::is_own_end)
        && match run.ending {
            // These are the ends that runtimes give to a program which throws or panics.
            ending if matches!(ending, Ending::Exited(0..=2 | 101)) || is_abort(ending) => {
                crash().unwrap_or_else(|| !shows_a_crash(&run.stderr))
            }
            // With these, a shell says that a command is missing or was killed.
            Ending::Exited(code) => !(126..160).contains(&code),
            _ => false,
        }
}

fn has_crashed(stderr: &[u8]) -> bool {
    // After its own verdict, testlib quotes the solution, which may have printed anything.
    let has_verdict = stderr.starts_with(b"wrong answer") || stderr.starts_with(b"wrong output");
    shows_a_crash(stderr) && !has_verdict && assertion(stderr).is_none()
}
