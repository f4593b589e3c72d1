//! Runs a program as a helper: a generator, reference, validator, checker or interactor.

use std::ffi::OsStr;
use std::fmt;

use bstr::ByteSlice;

use super::Program;
use crate::text::excerpt;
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
        self.require_exit(role, exit_codes, self.run(args, input)?)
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

    /// Gives `run` back if it ended with one of `exit_codes`.
    pub(crate) fn require_exit(
        &self,
        role: &str,
        exit_codes: &[i32],
        run: Run,
    ) -> Result<Run, Error> {
        // An uncaught exception exits with 1, which could pass for a checker's rejection.
        let raised = |banner| run.stderr.contains_str(banner) && run.exit_code == Some(1);
        let crashed = raised("Traceback (most recent call last)") || raised("Exception in thread");
        if !crashed && run.exit_code.is_some_and(|code| exit_codes.contains(&code)) {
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
