//! Runs a program once, warm or cold.

use std::ffi::OsStr;

use super::Program;
use crate::invocation::Invocation;
use crate::platform::Stream;
use crate::runner::{Execution, Host, Lease};
use crate::warm::{Launchers, WarmHost, or_cold};
use crate::workplace::Tenancy;
use crate::{Error, Run, Runner};

impl Program {
    /// Runs it once, with `args` after its own and `input` on stdin.
    pub fn run(&self, args: &[&OsStr], input: &[u8]) -> Result<Run, Error> {
        self.run_between(&[], args, input)
    }

    /// Whether its runs skip the start of a process. See [`Options::warm`](crate::Options::warm).
    pub fn is_warm(&self) -> bool {
        self.pool().is_some()
    }

    /// The same program with a new process for each run, so that time and memory are a judge's.
    #[must_use]
    pub fn cold(&self) -> Self {
        Self { pool: None, ..self.clone() }
    }

    /// Makes this program, and every clone of it that is warm, run cold from now on.
    pub fn stay_cold(&self) {
        self.pool().inspect(|pool| pool.close());
    }

    /// Runs it once, with arguments on either side of its own flags.
    pub(crate) fn run_between(
        &self,
        before: &[&OsStr],
        after: &[&OsStr],
        input: &[u8],
    ) -> Result<Run, Error> {
        or_cold(&[self], || self.seat(before, after)?.run(input))
    }

    /// Makes ready for one run, with arguments on either side of its own flags.
    pub(crate) fn seat(&self, before: &[&OsStr], after: &[&OsStr]) -> Result<Seat<'_>, Error> {
        let mut job = self.built.job.clone().args(before).args(&self.flags).args(after);
        job.limits.cpu = self.cpu_limit;
        job.env.extend(self.variable.clone());
        let new_tenancy = || Tenancy::take(&self.runner, &self.furnishing, self.built_at);
        let (place, mut tenancy) = match self.pool() {
            None => (Place::Cold(self.runner.lease()?), new_tenancy()?),
            Some(pool) => {
                let arguments = &job.args[self.built.job.args.len()..];
                let (host, tenancy) = pool.take(&self.runner, arguments, new_tenancy)?;
                (Place::Warm(host, pool), tenancy)
            }
        };
        tenancy.admit(&mut job);
        Ok(Seat { program: self, job, place, tenancy })
    }

    /// What runs it.
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    fn pool(&self) -> Option<&Launchers> {
        self.pool.as_deref().filter(|pool| pool.is_open())
    }
}

/// All that one run needs.
pub(crate) struct Seat<'a> {
    program: &'a Program,
    job: Invocation,
    /// It comes before `tenancy`, so that a run's processes end before their folder is removed.
    place: Place<'a>,
    tenancy: Tenancy,
}

enum Place<'a> {
    Cold(Lease),
    Warm(WarmHost, &'a Launchers),
}

impl Seat<'_> {
    fn run(mut self, input: &[u8]) -> Result<Run, Error> {
        let (stdin, output_file) = (self.tenancy.provide(input)?, self.tenancy.output_file());
        let run = self.execution()?.run_to_end(stdin, output_file.as_ref())?;
        self.leave().map(|()| run)
    }

    /// Starts the run on these streams. Call [`leave`](Self::leave) when it has finished.
    pub(crate) fn start(
        &mut self,
        stdin: Stream<'_>,
        stdout: Stream<'_>,
    ) -> Result<Execution<'_>, Error> {
        let mut execution = self.execution()?;
        execution.start(stdin, stdout).map(|()| execution)
    }

    pub(crate) fn leave(mut self) -> Result<(), Error> {
        self.tenancy.tidy()?;
        if let Place::Warm(host, pool) = self.place {
            pool.give_back(host, self.tenancy);
        }
        Ok(())
    }

    fn execution(&mut self) -> Result<Execution<'_>, Error> {
        let host: &mut dyn Host = match &mut self.place {
            Place::Cold(lease) => lease,
            Place::Warm(host, _) => host,
        };
        Execution::new(host, &self.job, Some(&self.program.built))
    }
}
