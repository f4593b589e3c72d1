//! Runs a program again and again without paying each time for its start.
//!
//! A *launcher* is a process that has done the start-up, and hosts one run after another. It lives
//! under a supervisor like any job. Its runs are *warm*, and runs in a new process are *cold*.
//! A warm run should end as a cold one would, but the caller confirms what it holds against a program.

mod host;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::{self, ThreadId};

use crate::invocation::Invocation;
use crate::runner::lock;
use crate::workplace::Tenancy;
use crate::{Error, Program, Runner};
pub(crate) use host::WarmHost;

/// How to start a program's launcher.
#[derive(Debug, Clone)]
pub(crate) struct Launcher {
    pub(crate) job: Invocation,
    /// How many runs one launcher hosts. It grows with the program's runs so far. What a process
    /// draws at random as it starts, such as Python's order of a set, changes with each launcher.
    pub(crate) runs: RangeInclusive<u32>,
}

/// The launchers of one program.
#[derive(Debug)]
pub(crate) struct Launchers {
    pub(crate) launcher: Launcher,
    /// A launcher keeps the folder that it was started in.
    idle: Mutex<Vec<(ThreadId, WarmHost, Tenancy)>>,
    is_closed: AtomicBool,
    runs: AtomicU32,
}

impl Launchers {
    pub(crate) fn new(launcher: Launcher) -> Self {
        let (idle, is_closed, runs) = Default::default();
        Self { launcher, idle, is_closed, runs }
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.is_closed.load(Ordering::Relaxed)
    }

    pub(crate) fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        let _launchers = std::mem::take(&mut *lock(&self.idle));
    }

    /// A launcher for a run with these `arguments`. A new one is started in the `new_tenancy`.
    pub(crate) fn take(
        &self,
        runner: &Runner,
        arguments: &[OsString],
        new_tenancy: impl FnOnce() -> Result<Tenancy, Error>,
    ) -> Result<(WarmHost, Tenancy), Error> {
        let runs = self.runs.fetch_add(1, Ordering::Relaxed);
        let mut idle = lock(&self.idle);
        let fitting = (0..idle.len()).filter(|&at| idle[at].1.arguments == arguments.len());
        // The one that this thread used last is likely to be on the same core.
        if let Some(at) = fitting.max_by_key(|&at| idle[at].0 == thread::current().id()) {
            let (_, host, tenancy) = idle.swap_remove(at);
            return Ok((host, tenancy));
        }
        drop(idle);

        let (mut tenancy, Launcher { mut job, runs: range }) =
            (new_tenancy()?, self.launcher.clone());
        tenancy.admit(&mut job);
        let runs = runs.clamp(*range.start(), *range.end());
        let host = WarmHost::start(runner.lease()?, job, arguments, runs);
        Ok((host.map_err(Error::cannot("start a launcher"))?, tenancy))
    }

    /// Takes back a launcher whose run has ended.
    pub(crate) fn give_back(&self, host: WarmHost, tenancy: Tenancy) {
        if host.runs_left > 0 && !host.is_stopped() && tenancy.is_tidy() && self.is_open() {
            lock(&self.idle).push((thread::current().id(), host, tenancy));
        }
    }
}

/// Makes an `attempt` with the `programs` as they are. A launcher that cannot host its run gives no
/// verdict, so the programs then turn cold for good, and the attempt is made again.
pub(crate) fn or_cold<T>(
    programs: &[&Program],
    attempt: impl Fn() -> Result<T, Error>,
) -> Result<T, Error> {
    let attempt = || programs[0].runner().unless_interrupted(&attempt);
    let was_warm = programs.iter().any(|program| program.is_warm());
    match attempt() {
        Err(Error::Setup(_)) if was_warm => {
            programs.iter().for_each(|program| program.stay_cold());
            attempt()
        }
        result => result,
    }
}
