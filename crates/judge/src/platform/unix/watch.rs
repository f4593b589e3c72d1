//! Starts one job, and watches it until it exits, uses too much CPU time or memory, or is stopped.

use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Resource};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::descendants::Descendants;
use super::ending::ending_of;
use super::streams::{Event, wait_for};
use super::{os, process};
use crate::invocation::{Invocation, Outcome, Purpose, Usage};

/// The time between samples grows with the job's age, from the first of these to the second.
const INTERVALS: (Duration, Duration) = (Duration::from_millis(10), Duration::from_millis(100));
/// The runner samples each long run of a launcher itself.
const LAUNCHER_INTERVALS: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(1));

pub(super) struct Watcher<'a> {
    /// Any event here during a job means that the runner wants it stopped, or has hung up.
    runner: &'a UnixStream,
    /// Gets a byte for each SIGCHLD, so an exit is seen at once rather than at the next sample.
    exits: UnixStream,
    descendants: Descendants,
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
        os::adopt_orphans()?;
        process::set_limit(Resource::Core, 0)?;
        Ok(Self { runner, exits, descendants: Descendants::of(rustix::process::getpid()) })
    }

    pub(super) fn run(&mut self, job: &Invocation, streams: Vec<OwnedFd>) -> io::Result<Outcome> {
        let child = spawn(job, streams)?;
        let sampled = self.watch(child, job);
        let (status, usage) = process::kill_and_reap(child)?;
        Ok(Outcome { ending: ending_of(status), usage: usage.max(sampled?) })
    }

    /// Returns when `child` has exited or must be killed, with the most that it was seen to use.
    fn watch(&mut self, child: Pid, job: &Invocation) -> io::Result<Usage> {
        let (started, limits) = (Instant::now(), job.limits);
        let (shortest, longest) =
            if job.purpose == Purpose::Launcher { LAUNCHER_INTERVALS } else { INTERVALS };
        let mut next_sample = started + shortest;
        let mut usage = Usage::default();
        while limits.passed_by(usage).is_none() {
            let sources = [self.runner, &self.exits].map(|it| Some(Event::of_reading(it)));
            let [stop, exited] = wait_for(sources, next_sample)?;
            if stop || exited && self.exits.read(&mut [0; 64])? > 0 && process::has_exited(child)? {
                break;
            }
            if Instant::now() >= next_sample {
                usage = usage.max(self.descendants.sample().usage());
                let interval = (started.elapsed() / 4).clamp(shortest, longest);
                next_sample = Instant::now() + interval;
            }
        }
        Ok(usage)
    }
}

fn spawn(job: &Invocation, streams: Vec<OwnedFd>) -> io::Result<Pid> {
    let Ok([stdin, stdout, stderr]) = <[OwnedFd; 3]>::try_from(streams) else {
        return Err(io::Error::from_raw_os_error(libc::EMFILE));
    };
    let mut command = Command::new(&job.program);
    command.args(&job.args).envs(job.env.iter().cloned()).process_group(0);
    command.stdin(stdin).stdout(stdout).stderr(stderr);
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    if job.purpose == Purpose::Launcher {
        process::make_adopt_orphans(&mut command);
    }
    process::set_limit(Resource::Stack, job.limits.stack_size_mib() << 20)?;
    let child = Pid::from_child(&command.spawn().map_err(process::explain_spawn_error)?);
    if job.purpose == Purpose::Background {
        // It fails only if the job has ended already.
        let _ = rustix::process::setpriority_pgrp(Some(child), 19);
    }
    Ok(child)
}
