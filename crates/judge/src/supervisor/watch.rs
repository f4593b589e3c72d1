//! Starts one job and watches it until it exits or passes a limit.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Resource};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use tempfile::SpooledTempFile;

use super::capture::{Capture, Ends};
use super::protocol::Job;
use crate::Limits;
use crate::platform::{self, Usage};
use crate::run::Ending;

/// Output past this goes to a file, to keep this process small.
const SPOOL_BYTES: usize = 256 << 10;
const SHORTEST_INTERVAL: Duration = Duration::from_millis(10);
const LONGEST_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Finished {
    pub(super) ending: Ending,
    pub(super) usage: Usage,
    pub(super) stdout: SpooledTempFile,
    pub(super) stderr: Vec<u8>,
}

pub(super) struct Watcher<'a> {
    /// The runner is silent during a job, so any event here means that it hung up.
    runner: &'a UnixStream,
    /// Gets a byte for each SIGCHLD, so an exit is seen at once rather than at the next sample.
    exits: UnixStream,
    /// Between samples of time and memory; longer on a machine where a sample costs more.
    interval: Duration,
}

/// What is known of a job so far.
struct Progress {
    stdout: Capture<SpooledTempFile>,
    stderr: Capture<Ends>,
    usage: Usage,
    out_of_wall_time: bool,
}

impl Progress {
    fn passed(&self, limits: Limits) -> Option<Ending> {
        if self.stdout.bytes.max(self.stderr.bytes) > limits.output_mib << 20 {
            Some(Ending::OverOutput)
        } else if self.usage.memory_kib > limits.memory_mib << 10 {
            Some(Ending::OverMemory)
        } else if self.usage.cpu > limits.cpu {
            Some(Ending::OverCpu)
        } else {
            self.out_of_wall_time.then_some(Ending::OverWall)
        }
    }
}

impl<'a> Watcher<'a> {
    pub(super) fn new(runner: &'a UnixStream) -> io::Result<Self> {
        let (exits, on_exit) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, on_exit)?;
        // Dying of these would abandon a job; the runner gets them too, and hangs up. They are
        // caught rather than ignored because a child would inherit the ignoring.
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        platform::adopt_orphans()?;
        platform::set_limit(Resource::Core, 0)?;
        Ok(Self { runner, exits, interval: SHORTEST_INTERVAL })
    }

    pub(super) fn run(&mut self, job: &Job, input: File) -> io::Result<Finished> {
        let (stdout, stdout_writer) = Capture::new(SpooledTempFile::new(SPOOL_BYTES))?;
        let (stderr, stderr_writer) = Capture::new(Ends::default())?;
        let mut progress =
            Progress { stdout, stderr, usage: Usage::default(), out_of_wall_time: false };

        // `command` holds the pipes open to the end, so they wake us only when they hold data.
        let mut command = Command::new(&job.program);
        command.args(&job.args).envs(job.env.iter().cloned()).process_group(0);
        command.stdin(input).stdout(stdout_writer).stderr(stderr_writer);
        if let Some(folder) = &job.folder {
            command.current_dir(folder);
        }
        platform::set_limit(Resource::Stack, job.limits.stack_size_mib() << 20)?;
        let child = Pid::from_child(&command.spawn().map_err(explain_spawn_error)?);

        let watched = self.watch(child, job.limits, &mut progress);
        let (status, usage) = platform::kill_and_reap(child)?;
        watched?;
        progress.usage = progress.usage.max(usage);
        progress.stdout.drain()?;
        progress.stderr.drain()?;

        let ending = progress.passed(job.limits).unwrap_or_else(|| match status.code() {
            Some(code) => Ending::Exited(code),
            None => Ending::Signalled(status.signal().unwrap_or_default()),
        });
        let Progress { stdout, stderr, usage, .. } = progress;
        Ok(Finished { ending, usage, stdout: stdout.sink, stderr: stderr.sink.into_bytes() })
    }

    /// Returns when `child` has exited or passed a limit.
    fn watch(&mut self, child: Pid, limits: Limits, progress: &mut Progress) -> io::Result<()> {
        let started = Instant::now();
        let mut next_sample = started + self.interval;
        while progress.passed(limits).is_none() {
            let [hung_up, exited, stdout, stderr] = self.wait_for_events(progress, next_sample)?;
            if hung_up {
                return Err(io::ErrorKind::ConnectionAborted.into());
            }
            if exited && self.exits.read(&mut [0; 64])? > 0 && platform::has_exited(child)? {
                break;
            }
            if stdout {
                progress.stdout.drain()?;
            }
            if stderr {
                progress.stderr.drain()?;
            }
            let now = Instant::now();
            if now >= next_sample {
                progress.usage = progress.usage.max(platform::usage_of_descendants());
                progress.out_of_wall_time = now - started > limits.wall();
                self.interval = (20 * now.elapsed()).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
                next_sample = Instant::now() + self.interval;
            }
        }
        Ok(())
    }

    fn wait_for_events(&self, progress: &Progress, until: Instant) -> io::Result<[bool; 4]> {
        let mut sources = [
            PollFd::new(self.runner, PollFlags::IN),
            PollFd::new(&self.exits, PollFlags::IN),
            PollFd::new(&progress.stdout.pipe, PollFlags::IN),
            PollFd::new(&progress.stderr.pipe, PollFlags::IN),
        ];
        let timeout = until.saturating_duration_since(Instant::now()).try_into().ok();
        rustix::io::retry_on_intr(|| poll(&mut sources, timeout.as_ref()))?;
        Ok(sources.map(|source| !source.revents().is_empty()))
    }
}

/// The file was there a moment ago, so these two errors are about the interpreter that it names.
fn explain_spawn_error(error: io::Error) -> io::Error {
    match error.raw_os_error() {
        Some(libc::ENOENT | libc::ENOEXEC) => io::Error::other(format!(
            "{error}; a script needs a `#!` line that names an installed program and ends in LF, not CRLF"
        )),
        _ => error,
    }
}
