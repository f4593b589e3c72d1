//! Decides what a private folder holds.
//!
//! A write passes through a link, so files are copied, the nearest and smallest first. Copying
//! all of a huge folder would take too long, so what is past a budget is linked after all.
//! Tests and likely outputs are never linked: past the budget, they are left out.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::tests_among;
use crate::runner::TEMPORARY_PREFIX;

const COPIED_FILES: usize = 256;
const COPIED_BYTES: u64 = 16 << 20;
/// Subfolders that get a private folder of their own, and the entries that they may have in all.
/// Tests do not count as entries.
const SUBFOLDERS: usize = 32;
const SUBFOLDER_ENTRIES: usize = 4096;
/// A subfolder with more names than this is linked, whatever they are.
const LONGEST_LISTING: usize = 20_000;
/// Folders that are deeper than the current folder's children share this many entries.
const DEEP_ENTRIES: usize = 256;
/// How many `..` lead to something, and how many entries each such folder shows.
const PARENTS: usize = 3;
const PARENT_ENTRIES: usize = 1024;

/// A data file whose name has one of these words is likely to be written.
const OUTPUT_WORDS: [&str; 9] =
    ["out", "output", "ans", "answer", "expected", "tmp", "temp", "scratch", "log"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Copy,
    Link,
    /// It has a [`Listing`] of its own.
    Folder,
}

/// What stands for the entries of one real folder.
#[derive(Debug)]
pub(super) struct Listing {
    pub(super) real: PathBuf,
    pub(super) entries: Vec<(OsString, Kind)>,
}

/// Lists each folder after its parent. The names in `hidden` are left out of `current`.
pub(super) fn plan(current: &Path, hidden: &[&str]) -> Vec<Listing> {
    let mut listings: Vec<_> = current.ancestors().take(PARENTS).filter_map(parent_of).collect();
    listings.reverse();

    let mut budget = Budget::default();
    let mut shown = names_in(current, usize::MAX);
    shown.retain(|name| !hidden.iter().any(|hidden| name == hidden));
    let mut waiting = VecDeque::from([(current.to_owned(), shown)]);
    while let Some((real, names)) = waiting.pop_front() {
        let tests = tests_among(&real, &names);
        // A dangling link has no metadata, and is left out.
        let described = names.into_iter().filter_map(|n| Some((real.join(&n).metadata().ok()?, n)));
        let mut described: Vec<_> = described.collect();
        described
            .sort_by_cached_key(|(about, name)| (tests.contains(name), about.len(), name.clone()));
        let mut entries = Vec::new();
        for (about, name) in described {
            let path = real.join(&name);
            if about.is_file() && budget.allows_copy(about.len()) {
                entries.push((name, Kind::Copy));
            } else if about.is_dir()
                && !name.as_encoded_bytes().starts_with(b".")
                && let Some(names) = budget.open(&path, real == current)
            {
                waiting.push_back((path, names));
                entries.push((name, Kind::Folder));
            } else if !(about.is_file() && (tests.contains(&name) || looks_like_output(&name))) {
                entries.push((name, Kind::Link));
            }
        }
        listings.push(Listing { real, entries });
    }
    listings
}

fn parent_of(child: &Path) -> Option<Listing> {
    let (real, child) = (child.parent()?.to_owned(), child.file_name()?);
    let mut siblings = names_in(&real, PARENT_ENTRIES);
    siblings
        .retain(|name| name != child && !(looks_like_output(name) && real.join(name).is_file()));
    let links = siblings.into_iter().map(|name| (name, Kind::Link));
    Some(Listing { real, entries: links.chain([(child.to_owned(), Kind::Folder)]).collect() })
}

/// How much has been spent.
#[derive(Default)]
struct Budget {
    files: usize,
    bytes: u64,
    folders: usize,
    entries: usize,
}

impl Budget {
    fn allows_copy(&mut self, bytes: u64) -> bool {
        let fits = self.files < COPIED_FILES && self.bytes + bytes <= COPIED_BYTES;
        if fits {
            self.files += 1;
            self.bytes += bytes;
        }
        fits
    }

    /// The names in `folder`, if it can have a private folder.
    fn open(&mut self, folder: &Path, is_child: bool) -> Option<Vec<OsString>> {
        let allowed = if is_child { SUBFOLDER_ENTRIES } else { DEEP_ENTRIES };
        let room = allowed.checked_sub(self.entries).filter(|_| self.folders < SUBFOLDERS)?;
        let names = Some(names_in(folder, LONGEST_LISTING + 1));
        let names = names.filter(|names| names.len() <= LONGEST_LISTING)?;
        let entries = names.len() - tests_among(folder, &names).len();
        if entries > room {
            return None;
        }
        self.folders += 1;
        self.entries += entries;
        Some(names)
    }
}

fn names_in(folder: &Path, at_most: usize) -> Vec<OsString> {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.file_name());
    let is_ours =
        |name: &OsString| name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes());
    names.filter(|name| !is_ours(name)).take(at_most).collect()
}

/// A program such as `answer.py` is no output, and a command may need to start or import it.
fn looks_like_output(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_lowercase();
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_data = ["txt", "dat"].contains(&extension)
        || OUTPUT_WORDS.contains(&extension)
        || !extension.starts_with(char::is_alphabetic);
    let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
    is_data && name != "a.out" && words.any(|word| OUTPUT_WORDS.contains(&word))
}
