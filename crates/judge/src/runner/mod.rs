//! Hands runs to a pool of supervisors, and can stop them all at once.

pub(crate) mod capture;
mod execution;
mod lease;
mod surroundings;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use tempfile::TempDir;

use crate::invocation::Invocation;
use crate::platform::{Supervisor, Switch};
use crate::workplace::Mirrors;
use crate::{Error, Run, platform};
pub(crate) use execution::{Execution, Host, OutputFile, Ticker};
pub(crate) use lease::Lease;
pub(crate) use surroundings::{cannot_use_temporary_folder, require_space};

/// How the name of a runner's temporary folder begins.
pub(crate) const TEMPORARY_PREFIX: &str = "cairn-run-";

/// Runs programs, from any number of threads. Clones share their state.
///
/// The executable's `main` must begin with [`supervise_if_asked`](crate::supervise_if_asked).
#[derive(Debug, Clone, Default)]
pub struct Runner(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    interrupted: AtomicBool,
    pool: Mutex<Supervisors>,
    mirrors: Mutex<Mirrors>,
    children: Mutex<Vec<Weak<Shared>>>,
    /// Holds all temporary files. It is made when needed, and the supervisors remove it.
    temporary: PathBuf,
    has_temporary: Mutex<bool>,
}

#[derive(Debug, Default)]
struct Supervisors {
    idle: Vec<Supervisor>,
    /// Of busy supervisors too.
    switches: Vec<Weak<Switch>>,
}

impl Default for Shared {
    fn default() -> Self {
        let name = format!("{TEMPORARY_PREFIX}{:016x}", RandomState::new().hash_one(()));
        let temporary = platform::plain_path(&std::env::temp_dir()).join(name);
        Self {
            interrupted: AtomicBool::default(),
            pool: Mutex::default(),
            mirrors: Mutex::default(),
            children: Mutex::default(),
            temporary: std::path::absolute(&temporary).unwrap_or(temporary),
            has_temporary: Mutex::default(),
        }
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // After an interruption, the supervisors may have left before the last file was written.
        let _ = platform::remove(&self.temporary);
    }
}

impl Runner {
    /// Kills every running program. Those runs, and all later ones, give [`Error::Interrupted`].
    pub fn interrupt(&self) {
        let pool = lock(&self.0.pool);
        self.0.interrupted.store(true, Ordering::Relaxed);
        pool.switches.iter().filter_map(Weak::upgrade).for_each(|switch| switch.cut());
        drop(pool);
        lock(&self.0.children).iter().filter_map(Weak::upgrade).for_each(|it| Self(it).interrupt());
    }

    /// A runner that can be interrupted alone, and is also interrupted when this one is.
    #[must_use]
    pub fn child(&self) -> Self {
        let child = Self::default();
        lock(&self.0.children).push(Arc::downgrade(&child.0));
        if self.is_interrupted() {
            child.interrupt();
        }
        child
    }

    /// Whether [`interrupt`](Self::interrupt) was called.
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Ordering::Relaxed)
    }

    /// Runs `job` in a new process.
    pub(crate) fn run(&self, job: Invocation, input: &[u8]) -> Result<Run, Error> {
        self.unless_interrupted(|| {
            Execution::new(&mut self.lease()?, &job, None)?.run_to_end(input, None)
        })
    }

    /// An interruption breaks `work` in many ways, and none of them is worth a report.
    pub(crate) fn unless_interrupted<T>(
        &self,
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let result = work();
        if self.is_interrupted() { Err(Error::Interrupted) } else { result }
    }

    /// A supervisor that has nothing else to do.
    pub(crate) fn lease(&self) -> Result<Lease, Error> {
        let mut pool = lock(&self.0.pool);
        if self.is_interrupted() {
            return Err(Error::Interrupted);
        }
        if let Some(supervisor) = pool.idle.pop() {
            return Ok(Lease::new(self.clone(), supervisor));
        }
        let supervisor = Supervisor::new(&self.0.temporary);
        let supervisor = supervisor.map_err(Error::cannot("start a process"))?;
        pool.switches.push(Arc::downgrade(&supervisor.switch));
        Ok(Lease::new(self.clone(), supervisor))
    }

    /// An empty folder that is removed even if this process is killed outright, where the system allows.
    pub(crate) fn temporary_folder(&self) -> Result<TempDir, Error> {
        let mut has_temporary = lock(&self.0.has_temporary);
        if !*has_temporary {
            // A supervisor must be there to remove it.
            self.lease()?;
            let made = platform::make_private_folder(&self.0.temporary);
            made.map_err(cannot_use_temporary_folder)?;
            *has_temporary = true;
        }
        drop(has_temporary);
        let folder = TempDir::new_in(&self.0.temporary);
        self.unless_interrupted(|| folder.map_err(cannot_use_temporary_folder))
    }

    pub(crate) fn mirrors(&self) -> MutexGuard<'_, Mirrors> {
        lock(&self.0.mirrors)
    }
}

/// No lock in this crate guards data that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
