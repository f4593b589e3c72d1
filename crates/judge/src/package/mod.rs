//! Reads and writes problem packages: their tests, their limits, and how they judge.

mod declaration;
mod kattis;
mod polygon;
mod subtask;
#[cfg(test)]
mod tests;
mod writer;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::text::{decoded, printable, shown};
use crate::{CheckerStyle, Error, Options, Rules, TestFiles};
pub use declaration::Submission;
pub use subtask::Subtask;
pub(crate) use writer::write_variant;
pub use writer::{PackageDescription, PackageWriter, RightSolution};

/// A Kattis or Polygon package. Reading one builds and runs nothing.
#[derive(Debug, Clone)]
pub struct Package {
    /// `Kattis` or `Polygon`.
    pub format: &'static str,
    /// Every test, in order.
    pub groups: Vec<TestGroup>,
    /// Empty unless they make up the score.
    pub subtasks: Vec<Subtask>,
    /// The CPU time of one run.
    pub time_limit: TimeLimit,
    /// How a solution is built and run. The CPU limit in it holds only if `time_limit` states it.
    pub options: Options,
    /// Whether the output limit in `options` is the package's own.
    pub limits_output: bool,
    /// A source file, or a folder of sources.
    pub checker: Option<PathBuf>,
    /// A source file, or a folder of sources.
    pub interactor: Option<PathBuf>,
    /// The convention of the checker and the interactor.
    pub style: CheckerStyle,
    /// The package's own solutions, right and wrong.
    pub submissions: Vec<Submission>,
    /// Sentences about what the package says that was left out. None of it changes a test's verdict.
    pub notes: Vec<String>,
}

/// Neighbouring tests that are judged in the same way.
#[derive(Debug, Clone)]
pub struct TestGroup {
    /// At least one.
    pub tests: Vec<TestFiles>,
    /// The comparison, if the package has no checker or interactor.
    pub rules: Rules,
    /// The flags of the checker or the interactor.
    pub checker_flags: Vec<String>,
    /// The arguments of the solution.
    pub arguments: Vec<String>,
}

impl From<Vec<TestFiles>> for TestGroup {
    /// Tests with no settings of their own.
    fn from(tests: Vec<TestFiles>) -> Self {
        Self { tests, rules: Rules::default(), checker_flags: Vec::new(), arguments: Vec::new() }
    }
}

/// How a package sets its time limit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TimeLimit {
    /// The package gives it.
    Stated(Duration),
    /// It follows from the slowest run of a submission that must not be too slow.
    Derived {
        /// That run's time is multiplied by this.
        multiplier: f64,
        /// The product is rounded up to a multiple of this.
        step: Duration,
    },
}

impl TimeLimit {
    fn stated(self) -> Option<Duration> {
        if let Self::Stated(limit) = self { Some(limit) } else { None }
    }

    /// The limit, if the slowest run that counts takes `slowest`.
    pub fn given(self, slowest: Duration) -> Duration {
        match self {
            Self::Stated(limit) => limit,
            Self::Derived { multiplier, step } => {
                step * ((slowest.div_duration_f64(step) * multiplier).ceil() as u32).max(1)
            }
        }
    }
}

impl Package {
    /// Where `folder` keeps its tests if it is a package, and else nothing.
    pub fn test_folders(folder: &Path) -> Vec<PathBuf> {
        let kinds = [
            ("problem.yaml", ["data/sample", "data/secret"]),
            ("problem.xml", ["pretests", "tests"]),
        ];
        let parts = kinds.into_iter().find(|(file, _)| folder.join(file).is_file());
        parts.iter().flat_map(|(_, parts)| parts.map(|part| folder.join(part))).collect()
    }

    /// `None` if `folder` has neither a `problem.yaml` nor a `problem.xml`. A package that would be
    /// misjudged, such as one that runs a solution twice, is an error that names the cause.
    pub fn read(folder: &Path) -> Result<Option<Self>, Error> {
        if folder.join("problem.yaml").exists() {
            kattis::read(folder).map(Some)
        } else if folder.join("problem.xml").exists() {
            polygon::read(folder).map(Some)
        } else {
            Ok(None)
        }
    }
}

/// Adds `test` to the last of `groups` if that has the same `settings`, and else starts a group.
fn add_test(groups: &mut Vec<TestGroup>, test: TestFiles, settings: TestGroup) {
    let is_alike = |group: &TestGroup| {
        (group.rules, &group.checker_flags, &group.arguments)
            == (settings.rules, &settings.checker_flags, &settings.arguments)
    };
    match groups.last_mut().filter(|group| is_alike(group)) {
        Some(group) => group.tests.push(test),
        None => groups.push(TestGroup { tests: vec![test], ..settings }),
    }
}

/// The error for something in `file` that stops the package from being judged.
fn refusal(file: &Path, cause: impl Display) -> Error {
    Error::Setup(format!("{}: {}", shown(file), printable(cause.to_string().as_bytes())))
}

fn unsupported(file: &Path, feature: impl Display) -> Error {
    refusal(file, format!("cairn cannot judge {feature}"))
}

fn read_text(file: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|source| decoded(source).read_to_end(&mut bytes))
        .map_err(|cause| refusal(file, cause))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Checks a limit or a multiplier. The bound keeps all later arithmetic from overflowing.
fn positive(file: &Path, key: &str, value: f64) -> Result<f64, Error> {
    if (0.001..=1e6).contains(&value) {
        return Ok(value);
    }
    Err(refusal(file, format!("`{key}` is out of range")))
}
