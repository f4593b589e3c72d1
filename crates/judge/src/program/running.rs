//! Runs a program once.

use std::ffi::OsStr;
use std::os::fd::BorrowedFd;

use super::Program;
use crate::runner::{Execution, Lease};
use crate::supervisor::protocol::Job;
use crate::workplace::Site;
use crate::{Error, Run, Runner};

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
        self.runner.unless_interrupted(|| self.seat(before, after)?.run(input))
    }

    /// Makes ready for one run, with arguments on either side of its own flags.
    pub(crate) fn seat(&self, before: &[&OsStr], after: &[&OsStr]) -> Result<Seat<'_>, Error> {
        let mut job = self.built.job.clone().args(before).args(&self.flags).args(after);
        job.limits.cpu = self.cpu_limit;
        let mut site = Site::take(&self.runner, &self.workplace, self.built_at)?;
        site.admit(&mut job);
        Ok(Seat { program: self, job, host: self.runner.lease()?, site })
    }

    pub(crate) fn runner(&self) -> &Runner {
        &self.runner
    }
}

/// All that one run needs.
pub(crate) struct Seat<'a> {
    program: &'a Program,
    job: Job,
    /// It comes before `site`, so that a run's processes end before their folder is removed.
    host: Lease,
    site: Site,
}

impl Seat<'_> {
    fn run(mut self, input: &[u8]) -> Result<Run, Error> {
        let (stdin, output_file) = (self.site.provide(input)?, self.site.output_file());
        let run = self.execution()?.run_to_end(stdin, output_file.as_deref())?;
        self.leave().map(|()| run)
    }

    /// Starts the run on these streams. Call [`leave`](Self::leave) when it has finished.
    pub(crate) fn start(
        &mut self,
        stdin: BorrowedFd<'_>,
        stdout: BorrowedFd<'_>,
    ) -> Result<Execution<'_>, Error> {
        let mut execution = self.execution()?;
        execution.start(stdin, stdout).map(|()| execution)
    }

    fn execution(&mut self) -> Result<Execution<'_>, Error> {
        Execution::new(&mut self.host, &self.job, Some(&self.program.built))
    }

    pub(crate) fn leave(mut self) -> Result<(), Error> {
        self.site.tidy()
    }
}
