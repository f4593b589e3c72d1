//! Finds the tests in a folder.

mod layout;
mod writing;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use walkdir::WalkDir;

use crate::text::{printable, shown, slashed};
use crate::{Error, Package, is_source};
pub use writing::write_files;

/// One test. It may have no answer, which is enough for a checker or an interactor.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestFiles {
    /// The input's path within the folder, without a final `.in`, safe to print.
    pub name: String,
    /// The input file.
    pub input: PathBuf,
    /// The answer file, if there is one.
    pub answer: Option<PathBuf>,
}

impl TestFiles {
    fn new(folder: &Path, &layout::Pair { input, answer, .. }: &layout::Pair) -> Self {
        let answer = answer.map(|answer| locate(folder, answer));
        Self { name: name_of(input), input: locate(folder, input), answer }
    }

    /// The test whose input is `file`, if that is named as an input is. Its answer is looked for
    /// beside it, and in the folders beside its own.
    pub fn of_input(file: &Path) -> Option<Self> {
        let (input, absolute) = (slashed(file), std::path::absolute(file).ok()?);
        let folder = absolute.parent().filter(|_| file.is_file() && !is_source(file))?;
        let is_marked =
            layout::marks_inputs(folder.file_name().unwrap_or_default().as_encoded_bytes());
        let root = folder.parent().filter(|_| is_marked).unwrap_or(folder);
        let depth = 1 + usize::from(is_marked);
        let files = WalkDir::new(root).min_depth(depth).max_depth(depth).follow_links(true);
        let files: Vec<_> = files.into_iter().flatten().map(|it| it.into_path()).collect();
        let within = |path: &Path| slashed(path.strip_prefix(root).unwrap_or(path));
        let paths: Vec<_> = files.iter().map(|path| within(path)).collect();
        let paths = borrowed(&paths);
        let pair =
            layout::candidates(&paths).into_iter().find(|it| it.input == within(&absolute))?;
        let answer = pair.answer.map(|answer| locate(root, answer));
        Some(Self { name: name_of(&input), input: file.to_owned(), answer })
    }

    /// The answer file, or an error that says what it should be called.
    pub fn require_answer(&self) -> Result<&Path, Error> {
        self.answer.as_deref().ok_or_else(|| {
            // The name has the input's depth, and folders above it are no part of the layout.
            let depth = self.name.split('/').count();
            let folder = self.input.ancestors().nth(depth).unwrap_or(Path::new(""));
            let input = self.input.strip_prefix(folder).unwrap_or(&self.input);
            let wanted = bstr::join(" or ", layout::usual_answers(&slashed(input)));
            let (input, wanted) = (shown(&self.input), printable(&wanted));
            let place =
                if depth == 1 { "beside it".into() } else { format!("in {}", shown(folder)) };
            Error::Setup(format!("{input} has no answer file: expected {wanted} {place}"))
        })
    }
}

/// What a folder holds.
#[derive(Debug)]
pub struct TestFolder {
    /// In natural order. There is at least one.
    pub tests: Vec<TestFiles>,
    /// The files that look like half of a test, but are not run.
    pub strays: Vec<PathBuf>,
}

impl TestFolder {
    /// Looks at any depth in `folder`.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let mut files = Vec::new();
        let roots = Some(Package::test_folders(folder)).filter(|roots| !roots.is_empty());
        for root in roots.unwrap_or_else(|| vec![folder.to_owned()]) {
            files.extend(list_files(&root)?);
        }
        let within = files.iter().map(|file| file.strip_prefix(folder).unwrap_or(file));
        let paths: Vec<_> = within.map(slashed).collect();
        let paths = borrowed(&paths);
        let pairs = layout::pairs(&paths);
        if pairs.is_empty() {
            return Err(no_tests(folder, &paths));
        }
        let tests = in_order(folder, &pairs);
        let strays = layout::strays(&paths, &pairs).into_iter();
        Ok(Self { tests, strays: strays.map(|path| locate(folder, path)).collect() })
    }
}

/// The tests in or near `folder` whose path from there has the word `sample`. A folder below it that
/// holds a source or a spec belongs to another problem, and is left out.
pub fn find_samples(folder: &Path) -> Vec<TestFiles> {
    const DEPTH: usize = 3;
    const MOST_FILES: usize = 10_000;
    let is_problem = |folder: &Path| {
        let mut files =
            std::fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
        files.any(|file| is_source(&file) || file.extension().is_some_and(|it| it == "spec"))
    };
    let is_own = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_problem(entry.path()))
    };
    let root = Path::new(".").join(folder);
    let entries = WalkDir::new(&root).max_depth(DEPTH).follow_links(true).sort_by_file_name();
    let entries = entries.into_iter().filter_entry(is_own).flatten().take(MOST_FILES);
    let files = Vec::from_iter(entries.filter(|entry| entry.file_type().is_file()));
    let paths = files.iter().flat_map(|file| file.path().strip_prefix(&root));
    let has_the_word = |path: &Vec<u8>| {
        let path = path.to_ascii_lowercase();
        path.find_iter("sample").any(|at| !path[..at].last().is_some_and(u8::is_ascii_alphabetic))
    };
    let paths = Vec::from_iter(paths.map(slashed).filter(has_the_word));
    in_order(folder, &layout::pairs(&borrowed(&paths)))
}

fn in_order(folder: &Path, pairs: &[layout::Pair]) -> Vec<TestFiles> {
    let mut tests: Vec<_> = pairs.iter().map(|pair| TestFiles::new(folder, pair)).collect();
    tests.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    tests
}

/// The [`tests`](TestFolder::tests) of `folder`.
pub fn find_inputs(folder: &Path) -> Result<Vec<TestFiles>, Error> {
    TestFolder::read(folder).map(|found| found.tests)
}

fn name_of(input: &[u8]) -> String {
    let (stem, ending) = input.split_at(input.len().saturating_sub(3));
    printable(if ending.eq_ignore_ascii_case(b".in") { stem } else { input })
}

fn locate(folder: &Path, path: &[u8]) -> PathBuf {
    folder.join(PathBuf::from_iter(path.to_path_lossy().components()))
}

fn borrowed(paths: &[Vec<u8>]) -> Vec<&[u8]> {
    paths.iter().map(Vec::as_slice).collect()
}

fn no_tests(folder: &Path, paths: &[&[u8]]) -> Error {
    const SHOWN: usize = 6;
    let first = printable(&bstr::join(", ", paths.iter().take(SHOWN)));
    let seen = match paths.len() {
        0 => "no files".to_owned(),
        1..=SHOWN => format!("only {first}"),
        count => format!("only {first} and {} more", count - SHOWN),
    };
    Error::Setup(format!(
        "no tests in {}: found {seen}\n\
         An input has `in`, `inp` or `input` in its path, and its answer has `out`, `ans`, `sol` \
         or `output` in the same place.\n\
         Examples: 1.in and 1.out, input1.txt and output1.txt, in/1.txt and out/1.txt. \
         I.1 and O.1, and 01 and 01.a, are tests too.",
        shown(folder)
    ))
}

/// The files at any depth that are not hidden, or none if `root` does not exist. A dangling link
/// counts as a file, so that it matters only if it is a test.
pub(crate) fn list_files(root: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_hidden = |path: &Path| {
        path != root
            && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let mut files = Vec::new();
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_hidden(entry.path())) {
        let error = match entry {
            Ok(entry) => {
                files.extend(entry.file_type().is_file().then(|| entry.into_path()));
                continue;
            }
            Err(error) => error,
        };
        let path = error.path().unwrap_or(root);
        let is_missing = error.io_error().is_some_and(|cause| cause.kind() == ErrorKind::NotFound);
        if is_hidden(path) || is_missing && !path.is_symlink() {
            continue;
        }
        if !is_missing || path == root {
            let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
            return Err(Error::Setup(format!("cannot list {}: {cause}", shown(path))));
        }
        files.push(path.to_owned());
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tests among `files`, each as `name=answer`.
    fn found(files: &str) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        for file in files.split(' ').map(|file| folder.path().join(file)) {
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, "").unwrap();
        }
        let pair = |test: &TestFiles| {
            Ok(format!("{}={}", test.name, test.require_answer()?.file_name().unwrap().display()))
        };
        let pairs: Result<Vec<_>, Error> =
            find_inputs(folder.path()).and_then(|tests| tests.iter().map(pair).collect());
        pairs.map(|pairs| pairs.join(" ")).map_err(|error| error.to_string())
    }

    #[test]
    fn every_layout_is_found_in_natural_order() {
        for (files, expected) in [
            ("10.in 10.out 2.in 2.out 2.in.bak ._2.in a.out 2", "2=2.out 10=10.out"),
            ("A.IN A.OUT b.in b.out B.in B.out", "A=A.OUT B=B.out b=b.out"),
            ("data/secret/g/1.in data/secret/g/1.ans data/secret/g/1.out", "data/secret/g/1=1.ans"),
            (
                "problem.yaml data/sample/1.in data/sample/1.ans data/invalid/1.in",
                "data/sample/1=1.ans",
            ),
            (
                "t.in.1a t.out.1a t.dummy.in.1 t.dummy.out.1",
                "t.dummy.in.1=t.dummy.out.1 t.in.1a=t.out.1a",
            ),
            ("problem.xml tests/01 tests/01.a files/tests/01", "tests/01=01.a"),
        ] {
            assert_eq!(found(files).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_missing_answer_or_an_empty_folder_is_an_error() {
        for files in ["1.in 1.out 2.in", "t.in.1", "tests/01 tests/02 tests/02.a"] {
            assert!(found(files).unwrap_err().contains("has no answer file"), "{files}");
        }
        let error = found("README.md 1.txt").unwrap_err();
        assert!(error.starts_with("no tests in") && error.contains("1.txt, README.md"), "{error}");
    }
}
