//! Keeps builds for as long as nothing that went into them changes, within a limit on size.
//!
//! A build is a folder named `RECIPE-RANDOM`. The recipe covers what is known beforehand: the
//! compiler, the flags and the source. The folder's manifest, which is written last, lists the
//! other files that matter, after a digest of those and of the build's own files.
//!
//! Whoever uses a folder holds a shared lock on a file in it, and only an unlocked one is ever
//! dropped. The time of that file says when the build was last used.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use bstr::ByteSlice;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{shown, stamp};
use crate::Error;
use crate::platform::{TEMPORARY_VARIABLE, plain_path};
use crate::text::fingerprint;

const MOST_BYTES: u64 = 1 << 30;
/// A build counts as at least this much, which keeps their number small enough to list quickly.
const LEAST_BYTES: u64 = 1 << 20;
/// How many builds of one recipe, with different headers, are worth checking.
const VARIANTS: usize = 4;
const MANIFEST: &str = ".manifest";
const LOCK: &str = ".lock";

/// A folder that holds one build, and stays in place for as long as this value lives.
#[derive(Debug)]
pub(super) struct Entry {
    /// An absolute path.
    pub(super) path: PathBuf,
    /// The files that the build read, and those that it would have read had they been there.
    pub(super) inputs: Vec<PathBuf>,
    /// It comes before `temporary`, since not every system can delete an open file.
    lock: File,
    /// Deletes a build that is not kept for later.
    temporary: Option<TempDir>,
}

impl Entry {
    fn open(path: PathBuf) -> io::Result<Self> {
        // A cache that is read-only still works.
        let file = path.join(LOCK);
        let lock =
            File::options().read(true).write(true).open(&file).or_else(|_| File::open(&file))?;
        // Any other error means that the file system has no locks, so `prune` drops nothing.
        if let Err(being_pruned @ TryLockError::WouldBlock) = lock.try_lock_shared() {
            return Err(being_pruned.into());
        }
        Ok(Self { path, inputs: Vec::new(), temporary: None, lock })
    }

    /// Changes whenever one of the build's own files does.
    pub(super) fn stamps(&self) -> Vec<String> {
        let outputs = WalkDir::new(&self.path).min_depth(1).sort_by_file_name().into_iter();
        let outputs = outputs
            .flatten()
            .filter(|output| ![MANIFEST, LOCK].iter().any(|it| output.file_name() == *it));
        outputs.map(|output| stamp::of_metadata(output.path())).collect()
    }

    fn manifest(&self, folder: &Path) -> Vec<u8> {
        let mut stamps = self.stamps();
        stamps.extend(self.inputs.iter().map(|input| stamp::of_input(folder, input)));
        let digest = fingerprint(stamps.join("\n").as_bytes());
        let inputs = self.inputs.iter().map(|input| input.as_os_str().as_encoded_bytes());
        bstr::join(b"\0", [digest.as_bytes()].into_iter().chain(inputs))
    }
}

pub(super) fn root() -> Option<PathBuf> {
    path::absolute(plain_path(&dirs::cache_dir()?).join("cairn")).ok()
}

/// A build of `recipe` that is whole and up to date. Relative inputs are in `folder`.
pub(super) fn find(recipe: &str, folder: &Path) -> Option<Entry> {
    let prefix = format!("{recipe}-");
    newest_first(&root()?, |name| name.starts_with(&prefix)).take(VARIANTS).find_map(|path| {
        let mut entry = Entry::open(path).ok()?;
        let manifest = fs::read(entry.path.join(MANIFEST)).ok()?;
        let inputs = manifest.split(|&byte| byte == 0).skip(1);
        entry.inputs = inputs.map(|input| input.to_path_lossy().into()).collect();
        (entry.manifest(folder) == manifest).then(|| {
            let _ = entry.lock.set_modified(SystemTime::now());
            entry
        })
    })
}

/// Calls `build`, unless that was done before. It fills the folder that it is given, and lists its
/// [inputs](Entry::inputs).
pub(super) fn get_or_build(
    recipe: &str,
    folder: &Path,
    build: impl FnOnce(&Path) -> Result<Vec<PathBuf>, Error>,
) -> Result<Entry, Error> {
    if let Some(entry) = find(recipe, folder) {
        return Ok(entry);
    }
    let mut entry = scratch(recipe)?;
    let started = SystemTime::now();
    entry.inputs = build(&entry.path).map_err(|error| name_full_disk(error, &entry.path))?;

    // The compiler may have read either version of a file that was saved meanwhile. This is checked
    // after the manifest is made, so that no save can fall between the two.
    let manifest = entry.manifest(folder);
    let was_saved = |input: &PathBuf| stamp::may_have_changed_since(&folder.join(input), started);
    if let Some(root) = root().filter(|root| entry.path.starts_with(root))
        && !entry.inputs.iter().any(was_saved)
        && fs::write(entry.path.join(MANIFEST), manifest).is_ok()
    {
        let _kept = entry.temporary.take().map(TempDir::keep);
        prune(&root, MOST_BYTES);
    }
    Ok(entry)
}

/// An empty folder for a build that is not kept. It is in the cache if that can be written, so that
/// it is pruned in time even if this process is killed.
pub(super) fn scratch(recipe: &str) -> Result<Entry, Error> {
    let make_in = |parent: &Path| {
        let folder = TempDir::with_prefix_in(format!("{recipe}-"), parent)?;
        File::create(folder.path().join(LOCK))?;
        let entry = Entry::open(folder.path().to_owned())?;
        io::Result::Ok(Entry { temporary: Some(folder), ..entry })
    };
    let in_cache = root().ok_or_else(|| "there is no cache folder".to_owned()).and_then(|root| {
        let made = fs::create_dir_all(&root).and_then(|()| make_in(&root));
        made.map_err(|cause| format!("the cache {}: {}", shown(&root), cause.kind()))
    });
    in_cache.or_else(|cache_trouble| {
        let temporary = plain_path(&std::env::temp_dir());
        make_in(&temporary).map_err(|cause| {
            Error::Setup(format!(
                "cannot make a folder to build in ({cache_trouble}; {TEMPORARY_VARIABLE} {}: {})",
                shown(&temporary),
                cause.kind(),
            ))
        })
    })
}

/// A compiler that finds no space seldom says where it looked.
fn name_full_disk(error: Error, scratch: &Path) -> Error {
    match error {
        Error::Setup(cause) if cause.contains("space left") || cause.contains("quota exceeded") => {
            let place = shown(scratch.parent().unwrap_or(scratch));
            Error::Setup(format!("{cause}\nBuilds go to {place}. Free some space there."))
        }
        other => other,
    }
}

/// Drops what was used least recently, until the rest fits in `most_bytes`.
fn prune(root: &Path, most_bytes: u64) {
    let starts_with_recipe =
        |name: &str| name.bytes().take_while(u8::is_ascii_hexdigit).count() == 16;
    let mut total = 0;
    for path in newest_first(root, starts_with_recipe) {
        let files = WalkDir::new(&path).into_iter().flatten();
        let bytes: u64 = files.filter_map(|file| Some(file.metadata().ok()?.len())).sum();
        total += bytes.max(LEAST_BYTES);
        if total <= most_bytes {
            continue;
        }
        let lock = File::open(lock_of(&path)).ok();
        if lock.as_ref().is_none_or(|lock| lock.try_lock().is_ok()) {
            // Whatever cannot be deleted now is tried again after the next build.
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}

/// What has no lock in it, such as a plain file, is its own.
fn lock_of(path: &Path) -> PathBuf {
    Some(path.join(LOCK)).filter(|lock| lock.exists()).unwrap_or_else(|| path.to_owned())
}

fn newest_first(root: &Path, wanted: impl Fn(&str) -> bool) -> std::vec::IntoIter<PathBuf> {
    let entries = fs::read_dir(root).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(&wanted));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort_by_cached_key(|path| {
        Reverse(lock_of(path).metadata().and_then(|m| m.modified()).ok())
    });
    paths.into_iter()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn pruning_drops_the_oldest_builds_but_none_in_use_and_nothing_foreign() -> io::Result<()> {
        let root = TempDir::new()?;
        let oldest_first = ["notes", "0000000000000000-in-use"].map(String::from).into_iter();
        let names = oldest_first.chain((1..=4).map(|n| format!("{n:016x}-idle")));
        let paths: Vec<_> = names.map(|name| root.path().join(name)).collect();
        for (age, path) in (0..).zip(&paths) {
            fs::create_dir(path)?;
            File::create(path.join("program"))?.set_len(2 * LEAST_BYTES)?;
            File::create(path.join(LOCK))?
                .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(age))?;
        }
        let _in_use = Entry::open(paths[1].clone())?;
        prune(root.path(), 5 * LEAST_BYTES);
        let kept: Vec<_> = paths.iter().map(|path| path.exists()).collect();
        assert_eq!(kept, [true, true, false, false, true, true]);
        Ok(())
    }
}
