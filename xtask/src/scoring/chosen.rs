//! The tests that the words of `judge` or `mutate` choose: a whole folder, or single inputs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge::text::{excerpt, printable};
use judge::{Error, Options, Package, Runner, Subtask, TestFiles, TestFolder, TestGroup};

use super::{TestSet, package};
use crate::cli::JudgingArgs;
use crate::errors::bad_file;
use crate::files::is_same_file;
use crate::report::{self, judge::Scorecard};

pub struct Chosen {
    pub tests: TestSet,
    pub package: Option<Package>,
    /// The package's submissions that passed while its time limit was worked out.
    pub measured: Vec<Scorecard>,
}

impl Chosen {
    /// `words` are one folder, or some files of tests. There is at least one.
    pub fn by(words: &[OsString], args: &JudgingArgs, runner: &Runner) -> Result<Self, Error> {
        let first = Path::new(&words[0]);
        let files = (words.len() > 1 || !first.is_dir()).then(|| files(words)).transpose()?;
        let root = files.as_deref().map_or(Some(first.to_owned()), package_around);
        let package = root.as_deref().map(Package::read).transpose()?.flatten();
        let Some((package, root)) = package.zip(root) else {
            let is_whole = files.is_none();
            let files = files.map_or_else(|| folder(first), Ok)?;
            let subtasks = Subtask::among(files.iter().filter(|_| is_whole))?;
            let tests = TestSet::new(vec![files.into()], subtasks, args, Options::default());
            return Ok(Self { tests, package: None, measured: Vec::new() });
        };
        let (mut tests, measured) = package::test_set(&package, &root, args, runner)?;
        if let Some(files) = files {
            keep_only(&files, &mut tests.groups)?;
            tests.subtasks.clear();
        }
        Ok(Self { tests, package: Some(package), measured })
    }
}

/// The tests in `folder`. It warns of any file that looks like half of one.
fn folder(folder: &Path) -> Result<Vec<TestFiles>, Error> {
    let TestFolder { tests, strays } = TestFolder::read(folder)?;
    if !strays.is_empty() {
        let names = strays.iter().map(|it| printable(it.as_os_str().as_encoded_bytes()) + "\n");
        let names = excerpt(String::from_iter(names).as_bytes(), 20, 200).replace('\n', ", ");
        report::warn(format!("these files look like parts of tests, but are not run: {names}"));
    }
    Ok(tests)
}

/// The tests whose inputs are among `words`. Their answers may be there too, as after `A_*`.
fn files(words: &[OsString]) -> Result<Vec<TestFiles>, Error> {
    let files = || words.iter().map(Path::new);
    let tests: Vec<_> = files().filter_map(TestFiles::of_input).collect();
    let used = Vec::from_iter(tests.iter().flat_map(|it| it.answer.iter().chain([&it.input])));
    match files().find(|file| !used.iter().any(|used| is_same_file(file, used))) {
        Some(file) => Err(bad_file(file, "expected a folder of tests, or an input such as 1.in")),
        None => Ok(tests),
    }
}

/// The package that the first of `tests` belongs to. Its settings hold for a single test too.
fn package_around(tests: &[TestFiles]) -> Option<PathBuf> {
    let input = std::path::absolute(&tests.first()?.input).ok()?;
    let holds =
        |folder: &&Path| Package::test_folders(folder).iter().any(|it| input.starts_with(it));
    input.ancestors().skip(1).find(holds).map(Path::to_owned)
}

/// Leaves only the tests of `files` in a package's `groups`.
fn keep_only(files: &[TestFiles], groups: &mut Vec<TestGroup>) -> Result<(), Error> {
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
