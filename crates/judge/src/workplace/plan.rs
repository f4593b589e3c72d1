//! Decides what a private folder holds. It holds copies and never links, so no write leaves it.
//!
//! The current folder is copied, and so is each file or folder that a program names. A folder may
//! be huge, so only its nearest and smallest files are taken, up to [`FOLDER_BYTES`].

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use crate::platform::disk_of;
use crate::runner::TEMPORARY_PREFIX;

const FOLDER_BYTES: u64 = 16 << 20;
/// Making a file or a folder takes time too, so each counts as at least this much.
const ENTRY_BYTES: u64 = FOLDER_BYTES / 256;
/// A program names a module without one of these.
const MODULE_ENDINGS: [&str; 3] = ["py", "class", "js"];

/// Absolute paths, each with the file to copy there, or with `None` for a folder.
pub(super) type Plan = BTreeMap<PathBuf, Option<PathBuf>>;

/// The files of `own`, a program's folder, are put in the place of `current`'s.
pub(super) fn plan(current: &Path, named: &BTreeSet<PathBuf>, own: Option<&Path>) -> Plan {
    let mut plan = Plan::new();
    let copies = named.iter().map(|path| (&**path, &**path)).chain([(current, current)]);
    for (real, place) in copies.chain(own.map(|own| (own, current))) {
        plan.extend(place.ancestors().skip(1).map(|folder| (folder.to_owned(), None)));
        plan.insert(place.to_owned(), real.is_file().then(|| real.to_owned()));
        add_contents(&mut plan, real, place);
    }
    plan
}

fn add_contents(plan: &mut Plan, real: &Path, place: &Path) {
    let (mut room, disk) = (FOLDER_BYTES, real.metadata().ok().map(|about| disk_of(&about)));
    let mut waiting = VecDeque::from([(real.to_owned(), place.to_owned())]);
    while let Some((real, place)) = waiting.pop_front().filter(|_| room >= ENTRY_BYTES) {
        let entries = fs::read_dir(&real).into_iter().flatten().flatten().filter_map(|entry| {
            let about = entry.path().metadata().ok()?;
            // Another file system may be one such as `/proc`, whose files must not be read.
            let is_wanted = about.is_file() || about.is_dir() && Some(disk_of(&about)) == disk;
            is_wanted.then(|| (about.len(), about.is_file(), entry.file_name()))
        });
        for (bytes, is_file, name) in BTreeSet::from_iter(entries) {
            let is_ours = name.as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes());
            let Some(left) = room.checked_sub(bytes.max(ENTRY_BYTES)).filter(|_| !is_ours) else {
                continue;
            };
            room = left;
            plan.insert(place.join(&name), is_file.then(|| real.join(&name)));
            if !is_file && !name.as_encoded_bytes().starts_with(b".") {
                waiting.push_back((real.join(&name), place.join(&name)));
            }
        }
    }
}

/// The files and folders that `texts` name by relative paths, and those that such scripts and
/// modules name in turn. Of a path that does not exist, the folder that does exist counts.
pub(super) fn named_in(mut texts: Vec<Vec<u8>>, current: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(current).into_iter().flatten().flatten();
    let mut starts = HashSet::from([".".into(), "..".into()]);
    for name in entries.map(|entry| PathBuf::from(entry.file_name())) {
        starts.extend([name.with_extension(""), name].map(PathBuf::into_os_string));
    }
    let mut named = BTreeSet::new();
    while let Some(text) = texts.pop() {
        let is_break = |byte: &u8| byte.is_ascii_control() || b"\"'`".contains(byte);
        let is_blank = |byte: &u8| b" ,:;=<>|&()[]{}%*".contains(byte);
        let phrases = text.split(is_break).flat_map(|it| it.split(is_blank).chain([it]));
        let paths = phrases.map(|phrase| phrase.to_path_lossy());
        for path in paths.filter(|it| it.iter().next().is_some_and(|it| starts.contains(it))) {
            let path = resolved(current, &path);
            let modules = MODULE_ENDINGS.map(|ending| path.with_added_extension(ending));
            let existing = path.ancestors().find(|it| it.is_file() || it.is_dir());
            for found in modules.iter().map(|it| &**it).filter(|it| it.is_file()).chain(existing) {
                if named.contains(found) {
                    continue;
                }
                let found = &*as_listed(found, current);
                if found != current && named.insert(found.to_owned()) && may_be_code(found) {
                    texts.extend(fs::read(found));
                    // Its modules and settings lie beside it.
                    named.extend(found.parent().filter(|it| *it != current).map(Path::to_owned));
                }
            }
        }
    }
    named
}

fn resolved(current: &Path, path: &Path) -> PathBuf {
    path.components().fold(current.to_owned(), |mut place, part| {
        match part {
            Component::ParentDir => drop(place.pop()),
            Component::Normal(name) => place.push(name),
            _ => {}
        }
        place
    })
}

/// The same for two paths that differ only in letter case.
pub(super) fn folded(path: &Path) -> String {
    path.to_string_lossy().to_lowercase()
}

/// An existing `path` as its folders spell it. A disk that ignores case must not get a file twice.
fn as_listed(path: &Path, current: &Path) -> PathBuf {
    let below = path.parent().zip(path.file_name()).filter(|_| !current.starts_with(path));
    let Some((folder, name)) = below else { return path.to_owned() };
    let folder = as_listed(folder, current);
    let given = folder.join(name);
    let listed = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let alike = listed.filter(|entry| folded(entry) == folded(&given));
    alike.min_by_key(|entry| *entry != given).unwrap_or(given)
}

fn may_be_code(file: &Path) -> bool {
    let is_data =
        file.extension().is_some_and(|it| ["txt", "in", "ans"].map(OsStr::new).contains(&it));
    !is_data && file.metadata().is_ok_and(|about| about.is_file() && about.len() <= FOLDER_BYTES)
}
