//! A private folder that looks like the current one, and can be put back as it was.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use tempfile::TempDir;

use super::plan::{Kind, Listing, plan};
use crate::Workplace;
use crate::platform::{self, FolderWatch};

#[derive(Debug)]
pub(crate) struct Mirror {
    pub(super) workplace: Workplace,
    pub(super) made: Instant,
    /// What stands for the current folder.
    pub(super) path: PathBuf,
    folders: Vec<Folder>,
    /// One for each of `folders`.
    watches: Vec<FolderWatch>,
    _root: TempDir,
}

impl Mirror {
    pub(super) fn new(root: TempDir, current: &Path, workplace: Workplace) -> io::Result<Self> {
        let made = Instant::now();
        let listings = plan(current, &workplace.file_names());
        let top = listings.first().map_or(current, |listing| &listing.real).to_owned();
        let place = |real: &Path| root.path().join(real.strip_prefix(&top).unwrap_or(real));
        let folders =
            listings.into_iter().map(|listing| Folder::new(place(&listing.real), listing));
        let folders = folders.collect::<io::Result<Vec<_>>>()?;
        let watches = folders.iter().map(|folder| FolderWatch::new(&folder.path)).collect();
        Ok(Self { workplace, made, path: place(current), folders, watches, _root: root })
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
    real: PathBuf,
    entries: HashMap<OsString, (Kind, Stamp)>,
}

impl Folder {
    fn new(path: PathBuf, Listing { real, entries }: Listing) -> io::Result<Self> {
        let mut folder = Self { path, real, entries: HashMap::new() };
        entries.into_iter().try_for_each(|(name, kind)| folder.add(name, kind))?;
        Ok(folder)
    }

    fn add(&mut self, name: OsString, kind: Kind) -> io::Result<()> {
        let (real, path) = (self.real.join(&name), self.path.join(&name));
        match kind {
            Kind::Folder => fs::create_dir(&path)?,
            Kind::Link => symlink(real, &path)?,
            // A file that cannot be read, or has just vanished, is left out.
            Kind::Copy => match File::open(real) {
                Ok(original) => copy(original, &path)?,
                Err(_) => return Ok(()),
            },
        }
        self.entries.insert(name, (kind, Stamp::of(&path.symlink_metadata()?)));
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
        missing.into_iter().try_for_each(|(name, (kind, _))| match kind {
            Kind::Folder => Err(io::ErrorKind::NotFound.into()),
            _ => self.add(name, kind),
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
    inode: u64,
    mode: u32,
    content: Option<(u64, i64, i64)>,
}

impl Stamp {
    fn of(about: &Metadata) -> Self {
        let content = (!about.is_dir()).then(|| (about.len(), about.mtime(), about.mtime_nsec()));
        Self { inode: about.ino(), mode: about.mode(), content }
    }
}
