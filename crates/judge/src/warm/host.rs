//! Talks to one launcher.
//!
//! A launcher's stdin and stdout keep messages apart. A request is a list of words that each end in
//! NUL: the paths of the run's stdin, stdout and stderr, and then its arguments. On Linux, the three
//! streams also come with it as descriptors. The report, once all of the run has ended, is three
//! numbers: the status as Linux's `wait` gives it, microseconds of CPU time, and KiB of memory. A
//! launcher that meets anything that it cannot host just exits.

use std::ffi::OsString;
use std::io::{self, Write};
use std::time::Duration;

use bstr::ByteSlice;

use crate::invocation::{Invocation, Outcome, Purpose, Usage};
use crate::platform::{Event, Link, Sample, Stream};
use crate::run::Ending;
use crate::runner::{Host, Lease};

/// The size of a launcher's buffer.
const REQUEST_BYTES: usize = 1 << 16;
/// A launcher works for many runs, so its own CPU time has no limit that matters.
const LIFETIME_CPU: Duration = Duration::from_secs(1 << 30);

#[derive(Debug)]
pub(crate) struct WarmHost {
    lease: Lease,
    link: Link,
    /// A program in machine code cannot be given another number of arguments once it has started.
    pub(super) arguments: usize,
    pub(super) runs_left: u32,
    is_stopped: bool,
}

impl WarmHost {
    /// Starts `launcher` with `arguments`, whose number all its runs will share.
    pub(super) fn start(
        mut lease: Lease,
        launcher: Invocation,
        arguments: &[OsString],
        runs: u32,
    ) -> io::Result<Self> {
        let mut job = launcher.args(arguments);
        job.limits.cpu = LIFETIME_CPU;
        job.purpose = Purpose::Launcher;
        let link = Link::open(|streams| lease.start(&job, streams))?;
        let arguments = arguments.len();
        Ok(Self { lease, link, arguments, runs_left: runs, is_stopped: false })
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped
    }
}

impl Host for WarmHost {
    fn start(&mut self, job: &Invocation, streams: [Stream<'_>; 3]) -> io::Result<()> {
        self.runs_left -= 1;
        let mut request = Vec::new();
        for stream in streams {
            write!(request, "{}\0", Link::path_of(stream))?;
        }
        for argument in &job.args[job.args.len() - self.arguments..] {
            request.extend(argument.as_encoded_bytes());
            request.push(0);
        }
        let words = request.iter().filter(|&&byte| byte == 0).count();
        if request.len() > REQUEST_BYTES || words != streams.len() + self.arguments {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        self.link.send(&request, streams)
    }

    fn end_signal(&self) -> Event<'_> {
        self.link.event()
    }

    fn sample(&mut self) -> Sample {
        self.lease.sample()
    }

    fn stop(&mut self) {
        self.is_stopped = true;
        self.lease.stop();
    }

    fn finish(&mut self) -> io::Result<Outcome> {
        // Stopping a run kills its launcher too, so no report will come.
        if self.is_stopped {
            return self
                .lease
                .finish()
                .map(|outcome| Outcome { usage: Usage::default(), ..outcome });
        }
        let mut report = [0; 64];
        let length = self.link.receive(&mut report)?;
        let numbers = report[..length].fields().map(|word| word.to_str().ok()?.parse().ok());
        let Some(&[status, micros, memory_kib]) = numbers.collect::<Option<Vec<u64>>>().as_deref()
        else {
            return Err(io::Error::other("its launcher has ended"));
        };
        let usage = Usage { cpu: Duration::from_micros(micros), memory_kib };
        let ending = match status as i32 & 0x7f {
            0 => Ending::Exited(status as i32 >> 8),
            signal => Ending::Crashed(signal),
        };
        Ok(Outcome { ending, usage })
    }
}
