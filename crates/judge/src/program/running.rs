//! Runs a program once.

use std::ffi::OsStr;

use super::Program;
use crate::supervisor::protocol::Job;
use crate::workplace::Site;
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
        self.runner.unless_interrupted(|| {
            let mut site = Site::take(&self.runner, &self.workplace, self.built_at)?;
            let mut run = site.run(&mut self.runner.lease()?, self.job(before, after), input)?;
            self.built.amend(&mut run);
            Ok(run)
        })
    }

    fn job(&self, before: &[&OsStr], after: &[&OsStr]) -> Job {
        let mut job = self.built.job.clone().args(before).args(&self.flags).args(after);
        job.limits.cpu = self.cpu_limit;
        job
    }
}
