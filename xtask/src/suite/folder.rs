//! The folder of a suite: the tests that it holds already, and the names of new ones.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use engine::Origin;
use judge::Error;

use super::Suite;
use crate::errors::{bad_file, cannot_write, from_engine};
use crate::files::{read_case, read_text};
use crate::problem::{Problem, with_answer};
use crate::store;

pub struct Folder<'a> {
    path: &'a Path,
    is_package: bool,
    /// The name of each test that was there, by its input's file.
    names: HashMap<PathBuf, String>,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path, is_package: bool) -> Self {
        Self { path, is_package, names: HashMap::new() }
    }

    /// Adds its tests to `suite`. An invalid input or a stale answer is an error, since it could
    /// fail a right program.
    pub fn read(&mut self, problem: &Problem, suite: &mut Suite) -> Result<(), Error> {
        let root = if self.is_package { self.path.join("data") } else { self.path.to_owned() };
        for files in if has_files(&root) { judge::find_inputs(&root)? } else { Vec::new() } {
            let case = read_case(problem, &files.input, Origin::File)?;
            let read = |file| read_text(&problem.judging.comparison, file);
            let answer = files.answer.as_deref().map(read).transpose()?;
            if let Some((file, answer)) = files.answer.as_ref().zip(answer.as_ref())
                && problem.disowns(&case, answer).unwrap_or(false)
            {
                let advice = "mend the reference, or remove that test";
                return Err(bad_file(
                    file,
                    format!("the reference gives another answer; {advice}"),
                ));
            }
            suite.add(with_answer(case, answer)).map_err(from_engine)?;
            self.names.insert(files.input, files.name);
        }
        Ok(())
    }

    /// Writes the new tests from the smallest, numbered after those that are there. It gives the
    /// name of every test.
    pub fn write(&self, suite: &mut Suite) -> Result<Vec<String>, Error> {
        let number_of = |name: &String| name.rsplit('/').next()?.parse::<u64>().ok();
        let mut number = self.names.values().filter_map(number_of).max().unwrap_or(0);
        suite.sort();
        let names = suite.tests.iter().map(|test| {
            if let Origin::File(file) = &test.case.origin {
                return Ok(self.names[file].clone());
            }
            number += 1;
            let (input, answer) = (&test.case.text[..], test.case.answer.given());
            if !self.is_package {
                let name = format!("{number:03}");
                return store::write_test(self.path, &name, input, answer).map(|_| name);
            }
            let name = format!("{}/{number:03}", if number == 1 { "sample" } else { "secret" });
            let file = |extension| self.path.join(format!("data/{name}.{extension}"));
            let files = [(file("ans"), answer.unwrap_or_default()), (file("in"), input)];
            judge::write_files(files).map(|()| name)
        });
        names.collect::<Result<_, _>>().map_err(cannot_write(self.path))
    }
}

/// Whether there is anything but notes and settings in `folder`, at any depth.
fn has_files(folder: &Path) -> bool {
    let mut entries =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_note = |path: &Path| path.extension().is_none_or(|it| it == "md" || it == "yaml");
    entries.any(|path| if path.is_dir() { has_files(&path) } else { !is_note(&path) })
}
