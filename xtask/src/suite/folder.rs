//! The folder of a suite or of one group: the tests that it holds already, and the names of new ones.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use engine::{Case, Origin};
use judge::{Error, Subtask, TestFiles};

use super::Suite;
use crate::cli::GroupArg;
use crate::errors::{bad_file, cannot_write, from_engine};
use crate::files::{read_case, read_text};
use crate::problem::{Problem, with_answer};
use crate::store;

#[derive(Clone, Copy)]
pub struct Folder<'a> {
    /// The `--out`.
    root: &'a Path,
    is_package: bool,
    /// Only the tests whose names start with these parts are its own.
    within: [&'a str; 2],
}

impl<'a> Folder<'a> {
    pub fn whole(root: &'a Path, is_package: bool) -> Self {
        Self { root, is_package, within: [""; 2] }
    }

    pub fn of_group(self, name: &'a str) -> Self {
        Self { within: [if self.is_package { "secret" } else { "" }, name], ..self }
    }

    fn of_samples(self) -> Self {
        Self { within: ["", "sample"], ..self }
    }

    /// A package with no groups needs one test as its sample, and another that is secret.
    pub fn least_tests(self) -> usize {
        if self.takes_sample() { 2 } else { 1 }
    }

    /// A package and a plain folder keep their tests in different places, so neither can become the other.
    pub fn require_own_kind(self) -> Result<(), Error> {
        let was_package = self.root.join("problem.yaml").exists();
        let is_plain_test = |it: &TestFiles| !it.name.starts_with("data/");
        let was_plain =
            || judge::find_inputs(self.root).is_ok_and(|it| it.iter().any(is_plain_test));
        let cause = match (self.is_package, was_package) {
            (false, true) => "it is a package, so add --package",
            (true, false) if was_plain() => {
                "its tests would be no part of a package, so choose another --out"
            }
            _ => return Ok(()),
        };
        Err(bad_file(self.root, cause))
    }

    /// Refuses a folder whose tests are in other groups than these.
    pub fn require_groups(self, groups: &'a [GroupArg]) -> Result<(), Error> {
        let tests = self.tests()?;
        let folders =
            groups.iter().map(|group| self.of_group(&group.name)).chain([self.of_samples()]);
        let folders = Vec::from_iter(folders.map(Self::path));
        let is_stray = |test: &&TestFiles| folders.iter().all(|it| test.input.parent() != Some(it));
        let has_groups = !groups.is_empty() || !Subtask::among(&tests)?.is_empty();
        match tests.iter().find(is_stray).filter(|_| has_groups) {
            Some(stray) => Err(bad_file(
                &stray.input,
                "it is in no group that --group names; name its group, move it, or choose another --out",
            )),
            None => Ok(()),
        }
    }

    /// Gives a new package the statement's samples.
    pub fn take_samples(self, cases: &[Case]) -> Result<(), Error> {
        if !self.is_package || has_files(&self.path()) {
            return Ok(());
        }
        let valid =
            cases.iter().filter_map(|it| Some((it.values.as_ref()?.text(), it.answer.given()?)));
        for (number, (input, answer)) in (1..).zip(valid) {
            self.write_test(&format!("sample/{number:03}"), &input, Some(answer))?;
        }
        Ok(())
    }

    /// The samples belong to no group, but they must be right too.
    pub fn check_samples(self, problem: &Problem) -> Result<(), Error> {
        self.of_samples().read(problem, &mut Suite::new(&[], &|case| Ok(Some(case))))
    }

    /// Adds its tests to `suite`. An invalid input or a stale answer is an error, since it could
    /// fail a right program.
    pub fn read(self, problem: &Problem, suite: &mut Suite) -> Result<(), Error> {
        for files in self.tests()? {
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
        }
        Ok(())
    }

    /// Writes the new tests from the smallest, numbered after those that are there. It gives the
    /// name of every test of `suite`.
    pub fn write(self, suite: &mut Suite) -> Result<Vec<String>, Error> {
        let old = self.tests()?.into_iter().map(|it| (it.input, self.prefix() + &it.name));
        let old = HashMap::<_, _>::from_iter(old);
        let number_of = |name: &String| name.rsplit('/').next()?.parse::<u64>().ok();
        let mut number = old.values().filter_map(number_of).max().unwrap_or(0);
        suite.sort();
        let names = suite.tests.iter().map(|test| {
            if let Origin::File(file) = &test.case.origin {
                return old
                    .get(file)
                    .cloned()
                    .ok_or_else(|| bad_file(file, "it has just been removed"));
            }
            number += 1;
            let (input, answer) = (&test.case.text[..], test.case.answer.given());
            let prefix = match self.takes_sample() {
                true => if number == 1 { "sample/" } else { "secret/" }.to_owned(),
                false => self.prefix(),
            };
            // A sample gives no points, so a group keeps its own copy.
            if self.is_package && !self.takes_sample() && !has_files(&self.of_samples().path()) {
                self.write_test("sample/001", input, answer)?;
            }
            let name = format!("{prefix}{number:03}");
            self.write_test(&name, input, answer).map(|()| name)
        });
        names.collect()
    }

    pub fn mark(self, subtask: &Subtask) -> Result<(), Error> {
        subtask.mark(&self.path()).map_err(cannot_write(self.root))
    }

    fn write_test(self, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<(), Error> {
        let file = |extension| self.root.join(format!("data/{name}.{extension}"));
        let written = match self.is_package {
            true => {
                judge::write_files([(file("ans"), answer.unwrap_or_default()), (file("in"), input)])
            }
            false => store::write_test(self.root, name, input, answer).map(drop),
        };
        written.map_err(cannot_write(self.root))
    }

    fn takes_sample(self) -> bool {
        self.is_package && self.prefix().is_empty()
    }

    /// What the names of its tests start with.
    fn prefix(self) -> String {
        self.within.iter().filter(|part| !part.is_empty()).flat_map(|part| [part, "/"]).collect()
    }

    fn path(self) -> PathBuf {
        let data = self.is_package.then_some("data").into_iter();
        let parts = data.chain(self.within).filter(|part| !part.is_empty());
        parts.fold(self.root.to_owned(), |path, part| path.join(part))
    }

    fn tests(self) -> Result<Vec<TestFiles>, Error> {
        if has_files(&self.path()) { judge::find_inputs(&self.path()) } else { Ok(Vec::new()) }
    }
}

/// Whether there is anything but notes and settings in `folder`, at any depth.
fn has_files(folder: &Path) -> bool {
    let mut entries =
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_note = |path: &Path| path.extension().is_none_or(|it| it == "md" || it == "yaml");
    entries.any(|path| if path.is_dir() { has_files(&path) } else { !is_note(&path) })
}
