//! Runs a program once.

use std::ffi::OsStr;

use super::Program;
use crate::{Error, Run};

impl Program {
    /// Runs it once, with `args` after its own and `input` on stdin.
    pub fn run(&self, args: &[&OsStr], input: &[u8]) -> Result<Run, Error> {
        self.run_with(&[], args, input)
    }

    /// Runs it with arguments on either side of its own flags.
    pub(crate) fn run_with(
        &self,
        before: &[&OsStr],
        after: &[&OsStr],
        input: &[u8],
    ) -> Result<Run, Error> {
        let mut job = self.built.job.clone().args(before).args(&self.flags).args(after);
        job.limits.cpu = self.cpu_limit;
        let mut run = self.runner.run(job, input)?;
        self.built.amend(&mut run);
        Ok(run)
    }
}
