//! Keeps the best failure so far on disk, so that nothing can lose it.
//!
//! While shrinking goes on, each step is saved under a name that only this search uses, and the
//! step before is removed. The last one gets its lasting name, and no search ever removes that.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::problem::Finding;
use crate::{report, store};

pub struct Keeper<'a> {
    folder: &'a Path,
    prefix: String,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The input of the latest step that could be saved.
    step: Option<PathBuf>,
    /// The size of the latest failure.
    size: u64,
    has_warned: bool,
}

impl<'a> Keeper<'a> {
    pub fn new(folder: &'a Path) -> Self {
        let prefix = format!("unfinished-{:08x}-", rand::random::<u32>());
        Self { folder, prefix, state: Mutex::default() }
    }

    /// Saves a step, and says whether that worked.
    pub fn keep(&self, found: &Finding) -> bool {
        self.save(&self.prefix, found).is_some()
    }

    /// Saves the failure that is reported, and says where.
    pub fn finish(self, found: &Finding) -> Option<PathBuf> {
        self.save("", found)
    }

    pub fn size(&self) -> u64 {
        self.state().size
    }

    fn save(&self, prefix: &str, found: &Finding) -> Option<PathBuf> {
        let (answer, mut state) = (found.failure.evidence.expected.as_deref(), self.state());
        state.size = found.case.size;
        let saved = store::save(self.folder, prefix, &found.case.text, answer);
        if let (Err(cause), false) = (&saved, state.has_warned) {
            let folder = self.folder.display();
            report::warn(format!("cannot save to {folder}: {cause}; try another --out"));
            state.has_warned = true;
        }
        let saved = saved.ok()?;
        if let Some(old) = state.step.replace(saved.clone()).filter(|old| *old != saved) {
            store::remove(&old);
        }
        Some(saved)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
