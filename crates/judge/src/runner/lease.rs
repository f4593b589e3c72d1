//! The use of one supervisor, which starts a new process for each job.

use std::io::{self, ErrorKind};

use super::{Host, Runner, lock};
use crate::invocation::{Invocation, Outcome};
use crate::platform::{Event, Sample, Stream, Supervisor};

/// Dropping it ends the job, and gives the supervisor back.
#[derive(Debug)]
pub(crate) struct Lease {
    runner: Runner,
    /// Taken only on drop.
    supervisor: Option<Supervisor>,
    has_job: bool,
}

impl Lease {
    pub(super) fn new(runner: Runner, supervisor: Supervisor) -> Self {
        Self { runner, supervisor: Some(supervisor), has_job: false }
    }

    fn supervisor(&mut self) -> &mut Supervisor {
        self.supervisor.as_mut().expect("it is taken only on drop")
    }
}

impl Host for Lease {
    fn start(&mut self, job: &Invocation, streams: [Stream<'_>; 3]) -> io::Result<()> {
        self.has_job = true;
        self.supervisor().start(job, streams)
    }

    fn end_signal(&self) -> Event<'_> {
        self.supervisor.as_ref().expect("it is taken only on drop").end_signal()
    }

    fn sample(&mut self) -> Sample {
        self.supervisor().sample()
    }

    fn stop(&mut self) {
        self.supervisor().stop();
    }

    fn finish(&mut self) -> io::Result<Outcome> {
        let outcome = self.supervisor().finish();
        // A supervisor that has died never finishes its job.
        self.has_job = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::BrokenPipe);
        outcome
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.has_job {
            self.stop();
            let _ = self.finish();
        }
        if !self.has_job {
            lock(&self.runner.0.pool).idle.extend(self.supervisor.take());
        }
    }
}
