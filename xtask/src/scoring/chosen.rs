//! The tests that the words of `cairn judge` choose: a whole folder, or single inputs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge::text::{excerpt, printable};
use judge::{Error, Package, TestFiles, TestFolder, TestGroup};

use crate::errors::bad_file;
use crate::files::is_same_file;
use crate::report;

/// The tests in `folder`. It warns of any file that looks like half of one.
pub fn folder(folder: &Path) -> Result<Vec<TestFiles>, Error> {
    let TestFolder { tests, strays } = TestFolder::read(folder)?;
    if !strays.is_empty() {
        let names = strays.iter().map(|it| printable(it.as_os_str().as_encoded_bytes()) + "\n");
        let names = excerpt(String::from_iter(names).as_bytes(), 20, 200).replace('\n', ", ");
        report::warn(format!("these files look like parts of tests, but are not run: {names}"));
    }
    Ok(tests)
}

/// The tests whose inputs are among `words`. Their answers may be there too, as after `A_*`.
pub fn files(words: &[OsString]) -> Result<Vec<TestFiles>, Error> {
    let files = || words.iter().map(Path::new);
    let tests: Vec<_> = files().filter_map(TestFiles::of_input).collect();
    let used = Vec::from_iter(tests.iter().flat_map(|it| it.answer.iter().chain([&it.input])));
    match files().find(|file| !used.iter().any(|used| is_same_file(file, used))) {
        Some(file) => Err(bad_file(file, "expected a folder of tests, or an input such as 1.in")),
        None => Ok(tests),
    }
}

/// The package that the first of `tests` belongs to. Its settings hold for a single test too.
pub fn package_around(tests: &[TestFiles]) -> Option<PathBuf> {
    let input = std::path::absolute(&tests.first()?.input).ok()?;
    let holds =
        |folder: &&Path| Package::test_folders(folder).iter().any(|it| input.starts_with(it));
    input.ancestors().skip(1).find(holds).map(Path::to_owned)
}

/// Leaves only the tests of `files` in a package's `groups`.
pub fn keep_only(files: &[TestFiles], groups: &mut Vec<TestGroup>) -> Result<(), Error> {
    let is_among = |test: &TestFiles, all: &[TestFiles]| {
        all.iter().any(|it| is_same_file(&it.input, &test.input))
    };
    groups.iter_mut().for_each(|group| group.tests.retain(|test| is_among(test, files)));
    groups.retain(|group| !group.tests.is_empty());
    match files.iter().find(|file| !groups.iter().any(|group| is_among(file, &group.tests))) {
        Some(other) => Err(bad_file(&other.input, "it is not a test of the package")),
        None => Ok(()),
    }
}
