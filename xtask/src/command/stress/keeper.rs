//! Keeps the best failure so far on disk, so that nothing can lose it.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::report;
use crate::search::Found;
use crate::store::{self, Stored};

pub struct Keeper {
    folder: PathBuf,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    stored: Option<Stored>,
    /// The size of the latest failure.
    size: u64,
    /// Whether saving the latest failure went wrong.
    is_behind: bool,
}

impl Keeper {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, state: Mutex::default() }
    }

    /// Saves `found`, and only then removes the failure that this search saved before it.
    pub fn keep(&self, found: &Found) {
        let (input, mut state) = (&found.test.input, self.state());
        let saved = store::save(&self.folder, &input.text, found.failure.expected.as_deref());
        let was_behind = std::mem::replace(&mut state.is_behind, saved.is_err());
        state.size = input.size;
        let replaced = saved.and_then(|mut stored| {
            let removed = state.stored.take().map_or(Ok(()), |old| old.give_way_to(&mut stored));
            state.stored = Some(stored);
            removed
        });
        if let (Err(cause), false) = (replaced, was_behind) {
            let folder = self.folder.display();
            report::warn(format!("cannot save to {folder}: {cause}; try another --out"));
        }
    }

    pub fn announce(&self, found: &Found) {
        let (verdict, size) = (found.failure.fault.verdict, report::size(found.test.input.size));
        let saved = self.state().stored.as_ref().map(|stored| stored.input.display().to_string());
        let saved = saved.map(|path| format!(" and saved it as {path}")).unwrap_or_default();
        report::note(format!("found a failure ({verdict}, {size}){saved}; shrinking it"));
    }

    pub fn status(&self) -> String {
        format!("shrinking: now {}", report::size(self.state().size))
    }

    /// Where the latest failure is, unless it could not be saved.
    pub fn into_path(self) -> Option<PathBuf> {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        state.stored.filter(|_| !state.is_behind).map(|stored| stored.input)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
