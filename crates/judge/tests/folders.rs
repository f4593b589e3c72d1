//! Folders of tests with links and with names that only Linux allows.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used)]

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use judge::{TestFiles, find_inputs};

#[test]
fn a_dangling_link_does_not_stop_the_search_and_a_loop_gives_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let link = |name, target| std::os::unix::fs::symlink(target, folder.path().join(name));
    for name in [".#sol.cpp", "sol.cpp", "1.in"] {
        link(name, "nowhere").unwrap();
    }
    let tests = find_inputs(folder.path()).unwrap();
    assert_eq!(tests.iter().map(|test| &test.name).collect::<Vec<_>>(), ["1"]);

    link("again", "again").unwrap();
    let error = find_inputs(folder.path()).unwrap_err().to_string();
    assert!(error.contains("again: Too many levels of symbolic links"), "{error}");
}

#[test]
fn names_that_are_not_utf8_keep_their_own_answers() {
    let folder = tempfile::tempdir().unwrap();
    for name in [&b"\xfe.in"[..], b"\xfe.out", b"\xff.in", b"\xff.out"] {
        std::fs::write(folder.path().join(OsStr::from_bytes(name)), "").unwrap();
    }
    let tests = find_inputs(folder.path()).unwrap();
    let is_own = |test: &TestFiles| test.answer == Some(test.input.with_extension("out"));
    assert_eq!(tests.iter().map(is_own).collect::<Vec<_>>(), [true; 2]);
}
