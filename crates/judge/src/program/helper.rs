//! Runs a program as a helper: a generator, reference, validator, checker or interactor.

use std::ffi::OsStr;
use std::fmt;

use super::Program;
use crate::build::{assertion, shows_a_crash};
use crate::text::excerpt;
use crate::warm::Pool;
use crate::{Error, Fault, Run, Verdict};

/// A helper crashed, passed a limit, or ended with an exit code that means nothing in its role.
#[derive(Debug, Clone)]
#[non_exhaustive]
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
        // Other threads count refusals too, and the warm and the cold run must be read alike.
        let trusts_refusals = self.pool().is_some_and(Pool::trusts_refusals);
        let is_suspect = |run: &Run| match run.exit_code {
            Some(0) if run.fault.is_some() => true,
            Some(code) if exit_codes.contains(&code) && !has_crashed(&run.stderr) => false,
            Some(1..) => !trusts_refusals,
            _ => true,
        };
        let run = self.run_confirmed(args, input, is_suspect)?;
        self.require_exit(role, exit_codes, run).inspect_err(|_| {
            self.pool().inspect(|pool| pool.count_refusal());
        })
    }

    /// Like [`ask`](Self::ask), but the helper's failure is an [`Error::Setup`].
    pub fn consult(
        &self,
        role: &str,
        exit_codes: &[i32],
        args: &[&OsStr],
        input: &[u8],
    ) -> Result<Run, Error> {
        self.ask(role, exit_codes, args, input).map_err(Error::into_setup)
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
        let clean_exit = Fault { verdict: Verdict::RuntimeError, detail: "exit code 0".to_owned() };
        Err(Error::Helper(Box::new(HelperFailure {
            role: role.to_owned(),
            name: self.name.clone(),
            fault: run.fault.unwrap_or(clean_exit),
            remarks: excerpt(&run.stderr, 12, 300),
        })))
    }
}

fn has_crashed(stderr: &[u8]) -> bool {
    // After its own verdict, testlib quotes the solution, which may have printed anything.
    let has_verdict = stderr.starts_with(b"wrong answer") || stderr.starts_with(b"wrong output");
    shows_a_crash(stderr) && !has_verdict && assertion(stderr).is_none()
}
