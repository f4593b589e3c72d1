//! Finds the tests in a folder, in the layouts of oj, BZOJ, Kattis, COCI and Polygon.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;
use crate::text::printable;

/// One input and its answer.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The input's path within the folder, without a final `.in`, safe to print.
    pub name: String,
    /// The input file.
    pub input: PathBuf,
    /// The answer file.
    pub answer: PathBuf,
}

/// The tests at any depth in `folder`, in natural order. It is an error if there are none, or if
/// an input has no answer.
pub fn find_tests(folder: &Path) -> Result<Vec<Test>, Error> {
    let files = list_files(folder)?;
    let by_name: HashMap<_, _> = files.iter().map(|file| (caseless(file), file)).collect();
    let answers = by_name.keys().filter(|(_, name)| name.ends_with(".a"));
    let polygon_folders: HashSet<_> = answers.map(|&(folder, _)| folder).collect();

    let mut tests = Vec::new();
    for input in &files {
        let (parent, file_name) = caseless(input);
        let candidates = answer_names(&file_name);
        // Away from Polygon's answers, a file named `1` is more likely built from `1.cpp`.
        let is_stray = !file_name.contains('.') && !polygon_folders.contains(&parent);
        if candidates.is_empty() || is_stray {
            continue;
        }
        let path = input.strip_prefix(folder).unwrap_or(input);
        let name = if file_name.ends_with(".in") { path.with_extension("") } else { path.into() };
        // Inputs that differ only in case each have an answer of their own case.
        let same_case = answer_names(&input.file_name().unwrap_or_default().to_string_lossy());
        let exact =
            same_case.iter().map(|name| input.with_file_name(name)).find(|file| file.is_file());
        let loose = || candidates.iter().find_map(|name| by_name.get(&(parent, name.clone())));
        let answer = exact.or_else(|| loose().map(|&file| file.clone())).ok_or_else(|| {
            let (input, wanted) = (input.display(), candidates.join(" or "));
            Error::Setup(format!("{input} has no answer file: expected {wanted} beside it"))
        })?;
        let name = printable(name.as_os_str().as_encoded_bytes());
        tests.push(Test { name, input: input.clone(), answer });
    }
    if tests.is_empty() {
        return Err(Error::Setup(format!(
            "no tests in {}: expected NAME.in with NAME.out or NAME.ans, task.in.1 with \
             task.out.1, or 01 with 01.a",
            folder.display()
        )));
    }
    tests.sort_by(|a, b| alphanumeric_sort::compare_str(&a.name, &b.name));
    Ok(tests)
}

/// What the answer to this file may be called, best first. Nothing, if it is not an input.
fn answer_names(file_name: &str) -> Vec<String> {
    let is_digit = |c: char| c.is_ascii_digit();
    if let Some(stem) = file_name.strip_suffix(".in") {
        vec![format!("{stem}.ans"), format!("{stem}.out")]
    } else if let Some((task, number)) = file_name.rsplit_once(".in.")
        && number.starts_with(is_digit)
    {
        vec![format!("{task}.out.{number}")]
    } else if file_name.chars().all(is_digit) {
        vec![format!("{file_name}.a")]
    } else {
        Vec::new()
    }
}

fn caseless(file: &Path) -> (Option<&Path>, String) {
    (file.parent(), file.file_name().unwrap_or_default().to_string_lossy().to_lowercase())
}

/// Skips hidden files, and the parts of a Kattis or Polygon package that are not its tests.
fn list_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_polygon = folder.join("problem.xml").is_file();
    let is_kattis = folder.join("problem.yaml").is_file();
    let roots = match (is_kattis, is_polygon) {
        (true, _) => vec![folder.join("data/sample"), folder.join("data/secret")],
        (_, true) => vec![folder.join("pretests"), folder.join("tests")],
        _ => vec![folder.to_owned()],
    };
    let mut files = Vec::new();
    for root in roots.iter().filter(|root| root.is_dir()) {
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        }) {
            let entry =
                entry.map_err(|cause| Error::Setup(format!("cannot list the tests: {cause}")))?;
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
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
        let tests = find_tests(folder.path()).map_err(|error| error.to_string())?;
        let pair =
            |test: &Test| format!("{}={}", test.name, test.answer.file_name().unwrap().display());
        Ok(tests.iter().map(pair).collect::<Vec<_>>().join(" "))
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
        assert!(found("README.md").unwrap_err().starts_with("no tests in"));
    }
}
