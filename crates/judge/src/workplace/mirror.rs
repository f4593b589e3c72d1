//! A private folder that looks like the current one, and can be put back as it was.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use tempfile::TempDir;

use super::Furnishing;
use super::plan::Plan;
use crate::platform::{self, FolderWatch, Identity};
use crate::text::unrooted;

/// On the real disk, `..` stops at the root. Here it has these folders to climb instead.
const ABOVE_THE_ROOT: &str = "_/_/_/_/_/_/_/_/_/_/_/_";

#[derive(Debug)]
pub(crate) struct Mirror {
    pub(super) furnishing: Furnishing,
    pub(super) made: Instant,
    /// What stands for the current folder.
    pub(super) path: PathBuf,
    folders: Vec<Folder>,
    /// One for each of `folders`.
    watches: Vec<FolderWatch>,
    _root: TempDir,
}

impl Mirror {
    /// `made` is a moment before the `plan` was.
    pub(super) fn new(
        root: TempDir,
        (plan, made): (Plan, Instant),
        current: &Path,
        furnishing: Furnishing,
    ) -> io::Result<Self> {
        let top = root.path().join(ABOVE_THE_ROOT);
        fs::create_dir_all(&top)?;
        let place = |real: &Path| top.join(unrooted(real));
        let mut folders = BTreeMap::new();
        for (path, original) in plan {
            if original.is_none() {
                folders
                    .insert(path.clone(), Folder { path: place(&path), entries: HashMap::new() });
            }
            if let Some(parent) = path.parent().and_then(|parent| folders.get_mut(parent)) {
                parent.add(path.file_name().unwrap_or_default().to_owned(), original)?;
            }
        }
        let folders: Vec<_> = folders.into_values().collect();
        let watches = folders.iter().map(|folder| FolderWatch::new(&folder.path)).collect();
        Ok(Self { furnishing, made, path: place(current), folders, watches, _root: root })
    }

    /// The indices of the folders that may have changed since the last call.
    pub(super) fn changes(&self) -> Vec<usize> {
        let changes = FolderWatch::take_changes(&self.watches).into_iter().enumerate();
        changes.filter_map(|(index, changed)| changed.then_some(index)).collect()
    }

    /// Undoes the `changes`. After an error the mirror is of no more use.
    pub(super) fn restore(&mut self, changes: &[usize]) -> io::Result<()> {
        changes.iter().try_for_each(|&index| self.folders[index].restore())?;
        // Restoring is itself a change.
        self.changes();
        Ok(())
    }
}

#[derive(Debug)]
struct Folder {
    path: PathBuf,
    /// Each with the file that it is a copy of, unless it is a folder.
    entries: HashMap<OsString, (Option<PathBuf>, Stamp)>,
}

impl Folder {
    fn add(&mut self, name: OsString, original: Option<PathBuf>) -> io::Result<()> {
        let path = self.path.join(&name);
        match original.as_ref().map(File::open) {
            None => fs::create_dir(&path)?,
            Some(Ok(file)) => copy(file, &path)?,
            // A file that cannot be read, or has just vanished, is left out.
            Some(Err(_)) => return Ok(()),
        }
        self.entries.insert(name, (original, Stamp::of(&path.symlink_metadata()?)));
        Ok(())
    }

    fn restore(&mut self) -> io::Result<()> {
        let mut missing = std::mem::take(&mut self.entries);
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let (name, stamp) = (entry.file_name(), Stamp::of(&entry.metadata()?));
            if missing.get(&name).is_some_and(|(_, expected)| *expected == stamp) {
                self.entries.extend(missing.remove_entry(&name));
            } else {
                platform::remove(&entry.path())?;
            }
        }
        missing.into_iter().try_for_each(|(name, (original, _))| {
            self.add(name, Some(original.ok_or(io::ErrorKind::NotFound)?))
        })
    }
}

fn copy(mut original: File, path: &Path) -> io::Result<()> {
    let (mut copy, about) = (File::create_new(path)?, original.metadata()?);
    io::copy(&mut original, &mut copy)?;
    copy.set_permissions(about.permissions())?;
    // File times are coarse. With a time in the past, even an immediate write changes the stamp.
    copy.set_modified(about.modified()?.min(SystemTime::now() - Duration::from_secs(3)))
}

/// Differs after any change to an entry, other than to what a folder holds.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    identity: Identity,
    content: Option<(u64, Option<SystemTime>)>,
}

impl Stamp {
    fn of(about: &Metadata) -> Self {
        let content = (!about.is_dir()).then(|| (about.len(), about.modified().ok()));
        Self { identity: platform::identity_of(about), content }
    }
}
