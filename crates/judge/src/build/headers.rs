//! Lists the files that a build depends on: those that it read, and those that would hide them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::platform::path_of;

/// The files after the colon in rules for `make`, as compilers write them.
pub(super) fn in_rules(rules: &[u8]) -> Vec<PathBuf> {
    // NUL cannot be in a path, so it can stand in for an escaped space.
    let escapes = [("\r\n", "\n"), ("\\\n", " "), ("\\ ", "\0"), ("\\#", "#"), ("$$", "$")];
    let rules = escapes.iter().fold(rules.to_vec(), |text, (from, to)| text.replace(from, to));
    let lists = rules.lines().filter_map(|line| Some(line.split_once_str(": ")?.1));
    let files = lists.flat_map(|list| list.split_str(" ")).filter(|file| !file.is_empty());
    files.map(|file| path_of(&file.replace("\0", " "))).collect()
}

/// Where a C compiler looks for headers, from what it prints with `-v`. A folder that does not
/// exist yet counts too.
pub(super) fn search_folders(report: &[u8]) -> Vec<PathBuf> {
    let listed = report.lines().skip_while(|line| !line.ends_with(b"search starts here:"));
    let listed = listed.take_while(|line| !line.starts_with(b"End of search list"));
    let absent = report.lines().filter_map(|line| {
        line.strip_prefix(b"ignoring nonexistent directory \"")?.strip_suffix(b"\"")
    });
    let folders = listed.filter_map(|line| line.strip_prefix(b" ")).chain(absent);
    folders.map(path_of).collect()
}

/// Every place where the compiler may look for a header that one of `files` names. Relative paths
/// are in `folder`.
pub(super) fn places(folder: &Path, files: &[PathBuf], searched: &[PathBuf]) -> BTreeSet<PathBuf> {
    let mut places = BTreeSet::new();
    for file in files {
        let text = fs::read(folder.join(file)).unwrap_or_default();
        for (name, is_quoted) in names_included(&text) {
            let beside = file.parent().filter(|_| is_quoted);
            let parents = searched.iter().map(PathBuf::as_path).chain(beside);
            places.extend(parents.map(|parent| parent.join(&name)));
        }
    }
    // One absent folder stands for all the places inside it.
    let shorten = |place: &PathBuf| {
        let absent = place.ancestors().take_while(|path| !folder.join(path).exists());
        absent.last().unwrap_or(place).to_owned()
    };
    places.iter().map(shorten).collect()
}

/// The names in `#include` and `__has_include`, and whether they are in quotes. One in a comment
/// is listed too, which does no harm.
fn names_included(text: &[u8]) -> impl Iterator<Item = (PathBuf, bool)> {
    text.find_iter("include").filter_map(|at| {
        let rest = &text[at + "include".len()..];
        let rest = rest.strip_prefix(b"_next").unwrap_or(rest).trim_ascii_start();
        let rest = rest.strip_prefix(b"(").unwrap_or(rest).trim_ascii_start();
        let is_quoted = rest.starts_with(b"\"");
        let name = rest.strip_prefix(if is_quoted { b"\"" } else { b"<" })?;
        Some((path_of(&name[..name.find_byteset(b"\">\n\0")?]), is_quoted))
    })
}
