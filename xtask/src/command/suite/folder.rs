//! The folder of a suite: the tests that it holds already, and the names of new ones.

use std::path::{Path, PathBuf};
use std::time::Duration;

use judge::{Error, TestFiles};

use super::pool::Entry;
use crate::command::{bad_file, cannot_write, open, read_input};
use crate::problem::{Answer, Invalid, Origin, Problem, Test};
use crate::store;

pub struct Folder<'a> {
    path: &'a Path,
    is_package: bool,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path, is_package: bool) -> Self {
        Self { path, is_package }
    }

    /// Each test with its name. An invalid one is an error, since it could fail a right program.
    pub fn tests(
        &self,
        problem: &Problem,
    ) -> Result<impl Iterator<Item = Result<(String, Test), Error>>, Error> {
        let root = if self.is_package { self.path.join("data") } else { self.path.to_owned() };
        let files = if has_files(&root) { judge::find_inputs(&root)? } else { Vec::new() };
        Ok(files.into_iter().map(|files| Ok((files.name.clone(), read(problem, &files)?))))
    }

    /// Writes the new entries from the smallest, numbered after the tests that are there.
    pub fn write(&self, entries: &mut [Entry]) -> Result<(), Error> {
        let number_of =
            |entry: &Entry| entry.name.as_ref()?.rsplit('/').next()?.parse::<u64>().ok();
        let last = entries.iter().filter_map(number_of).max().unwrap_or(0);
        entries.sort_by_key(|Entry { is_new, test, .. }| {
            is_new.then_some((test.input.size, test.input.text.len()))
        });

        for (number, entry) in (last + 1..).zip(entries.iter_mut().filter(|entry| entry.is_new)) {
            let (input, answer) = (&entry.test.input.text[..], entry.test.answer.text());
            let (name, written) = if self.is_package {
                let name = format!("{}/{number:03}", if number == 1 { "sample" } else { "secret" });
                let file = |extension| self.path.join(format!("data/{name}.{extension}"));
                let files: [(PathBuf, _); 2] =
                    [(file("ans"), answer.unwrap_or_default()), (file("in"), input)];
                (name, store::write_files(files).map(drop))
            } else {
                let name = format!("{number:03}");
                let written = store::write_test(self.path, &name, input, answer).map(drop);
                (name, written)
            };
            written.map_err(cannot_write(self.path))?;
            entry.name = Some(name);
        }
        Ok(())
    }
}

/// Whether there is anything but notes and settings in `folder`, at any depth.
fn has_files(folder: &Path) -> bool {
    let mut entries =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_note = |path: &Path| path.extension().is_none_or(|it| it == "md" || it == "yaml");
    entries.any(|path| if path.is_dir() { has_files(&path) } else { !is_note(&path) })
}

/// A stored answer is used as it is, because that is what a judge will use.
fn read(problem: &Problem, files: &TestFiles) -> Result<Test, Error> {
    let input = read_input(problem, &files.input, Origin::File)?;
    let Some(file) = &files.answer else {
        return problem
            .test_to_keep(input)?
            .map_err(|Invalid(cause)| bad_file(&files.input, cause));
    };
    let answer =
        problem.judging.comparison.read(open(file)?).map_err(|cause| bad_file(file, cause))?;
    Ok(Test { input, answer: Answer::Known(answer.into()), helper_time: Duration::ZERO })
}
