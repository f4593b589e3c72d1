//! Runs a program again and again without paying each time for its start.
//!
//! A *launcher* is a process that has done the start-up, and hosts one run after another. It lives
//! under a supervisor like any job. Its runs are *warm*, and runs in a new process are *cold*.
//! Nothing that goes wrong in a warm run is believed: see [`confirmed`].

mod host;

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use crate::runner::lock;
use crate::supervisor::protocol::Job;
use crate::workplace::Site;
use crate::{Error, Program, Runner};
pub(crate) use host::WarmHost;

/// How to start a program's launcher.
#[derive(Debug, Clone)]
pub(crate) struct Launcher {
    pub(crate) job: Job,
    /// How many runs one launcher hosts. It grows with the program's runs so far. What a process
    /// draws at random as it starts, such as Python's order of a set, changes with each launcher.
    pub(crate) runs: RangeInclusive<u32>,
}

/// The launchers of one program.
#[derive(Debug)]
pub(crate) struct Pool {
    launcher: Launcher,
    /// A launcher keeps the folder that it was started in.
    idle: Mutex<Vec<(WarmHost, Site)>>,
    is_closed: AtomicBool,
    runs: AtomicU32,
    slow_runs: AtomicU32,
    /// How often the program, as a helper, has refused what it was asked about.
    refusals: AtomicU32,
}

impl Pool {
    /// A helper's first few refusals are confirmed. A shrinker then causes thousands more.
    const REFUSALS_CONFIRMED: u32 = 8;

    pub(crate) fn new(launcher: Launcher) -> Self {
        let (idle, is_closed, runs, slow_runs, refusals) = Default::default();
        Self { launcher, idle, is_closed, runs, slow_runs, refusals }
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.is_closed.load(Ordering::Relaxed)
    }

    pub(crate) fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
        let _launchers = std::mem::take(&mut *lock(&self.idle));
    }

    /// A slow run is made twice, so a program whose runs are mostly slow is better off cold.
    pub(crate) fn count_slow_run(&self) {
        let slow_runs = 1 + self.slow_runs.fetch_add(1, Ordering::Relaxed);
        if slow_runs > 2 && 2 * slow_runs > self.runs.load(Ordering::Relaxed) {
            self.close();
        }
    }

    pub(crate) fn count_refusal(&self) {
        self.refusals.fetch_add(1, Ordering::Relaxed);
    }

    pub(crate) fn trusts_refusals(&self) -> bool {
        self.refusals.load(Ordering::Relaxed) >= Self::REFUSALS_CONFIRMED
    }

    /// A launcher for a run with these `arguments`. A new one is started in the `new_site`.
    pub(crate) fn take(
        &self,
        runner: &Runner,
        arguments: &[OsString],
        new_site: impl FnOnce() -> Result<Site, Error>,
    ) -> Result<(WarmHost, Site), Error> {
        let runs = self.runs.fetch_add(1, Ordering::Relaxed);
        let mut idle = lock(&self.idle);
        if let Some(index) = idle.iter().rposition(|(host, _)| host.arguments == arguments.len()) {
            return Ok(idle.swap_remove(index));
        }
        drop(idle);

        let (mut site, Launcher { mut job, runs: range }) = (new_site()?, self.launcher.clone());
        site.admit(&mut job);
        let runs = runs.clamp(*range.start(), *range.end());
        let host = WarmHost::start(runner.lease()?, job, arguments, runs);
        Ok((host.map_err(Error::cannot("start a launcher"))?, site))
    }

    /// Takes back a launcher whose run has ended.
    pub(crate) fn give_back(&self, host: WarmHost, site: Site) {
        if host.runs_left > 0 && !host.is_stopped() && site.is_tidy() && self.is_open() {
            lock(&self.idle).push((host, site));
        }
    }
}

/// Makes an `attempt` with the `programs` as they are. If any is warm, and the attempt fails or
/// draws a `complaint`, it is made again with all of them cold. Unless that draws the same
/// complaint, they stay cold.
pub(crate) fn confirmed<const N: usize, T, C: PartialEq>(
    programs: [&Program; N],
    attempt: impl Fn([&Program; N]) -> Result<T, Error>,
    complaint: impl Fn(&T) -> Option<C>,
) -> Result<T, Error> {
    if !programs.iter().any(|program| program.is_warm()) {
        return attempt(programs);
    }
    let warm_complaint = match attempt(programs) {
        Ok(outcome) => match complaint(&outcome) {
            None => return Ok(outcome),
            some => some,
        },
        Err(Error::Interrupted) => return Err(Error::Interrupted),
        Err(_) => None,
    };
    let cold = attempt(programs.map(Program::cold).each_ref());
    if warm_complaint.is_none() || warm_complaint != cold.as_ref().ok().and_then(complaint) {
        programs.into_iter().filter(|program| program.is_warm()).for_each(Program::stay_cold);
    }
    cold
}
