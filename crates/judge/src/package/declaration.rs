//! What a package says of its own solutions, and whether their verdicts bear it out.

use std::path::{Path, PathBuf};

use globset::GlobMatcher;

use crate::Verdict::{
    self, Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::folder::list_files;
use crate::{BuildHints, is_source};

pub(super) const FAILURES: [Verdict; 5] =
    [WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit];

/// One of a package's own solutions.
#[derive(Debug, Clone)]
pub struct Submission {
    /// Its path within the package's folder of solutions, safe to print.
    pub name: String,
    /// A source file, or a folder of sources.
    pub source: PathBuf,
    /// Its folder or tag, such as `wrong_answer`, safe to print.
    pub label: String,
    /// Whether a derived time limit has to leave room for it.
    pub sets_time_limit: bool,
    /// How it is built.
    pub hints: BuildHints,
    /// Such a file ends in `.py` too, but would fail as Python 3 through no fault of its own.
    pub(super) is_python2: bool,
    pub(super) claims: Vec<Claim>,
}

impl Submission {
    /// Whether it is written in a language that a [`Program`](crate::Program) can be built from.
    pub fn has_known_language(&self) -> bool {
        let is_buildable =
            |file: &PathBuf| is_source(file) || file.ends_with("build") || file.ends_with("run");
        // If the files cannot be listed, building gives the cause.
        let files = list_files(&self.source).unwrap_or_default();
        !self.is_python2 && (files.is_empty() || files.iter().any(is_buildable))
    }

    /// Whether it is declared to pass every test.
    pub fn is_right(&self) -> bool {
        let is_all = |it: &&Claim| it.tests.is_none();
        self.claims.iter().filter(is_all).any(|it| it.permitted.as_deref() == Some(&[Accepted]))
    }

    /// Whether it is declared to pass the time limit.
    pub fn is_too_slow(&self) -> bool {
        self.claims.iter().any(|it| it.required.as_deref() == Some(&[TimeLimit]))
    }

    /// How these verdicts, each with its test's name, go against what the package declares.
    pub fn surprise(&self, verdicts: &[(&str, Verdict)]) -> Option<String> {
        self.claims.iter().find_map(|claim| claim.surprise(verdicts))
    }
}

/// A claim about the verdicts of some tests.
#[derive(Debug, Clone, Default)]
pub(super) struct Claim {
    /// `None` stands for all tests.
    pub tests: Option<GlobMatcher>,
    /// Every verdict is one of these.
    pub permitted: Option<Vec<Verdict>>,
    /// Some verdict is one of these.
    pub required: Option<Vec<Verdict>>,
}

impl Claim {
    /// Some test gets one of `required`, unless that is empty. The others pass or get `allowed`.
    pub fn new(required: &[Verdict], allowed: &[Verdict]) -> Self {
        Self {
            tests: None,
            permitted: Some([&[Accepted], required, allowed].concat()),
            required: (!required.is_empty()).then(|| required.to_vec()),
        }
    }

    pub fn rules_out_timeouts(&self) -> bool {
        self.tests.is_none() && self.permitted.as_ref().is_some_and(|it| !it.contains(&TimeLimit))
    }

    fn surprise(&self, verdicts: &[(&str, Verdict)]) -> Option<String> {
        let is_covered = |name| self.tests.as_ref().is_none_or(|tests| covers(tests, name));
        let covered = || verdicts.iter().filter(|(name, _)| is_covered(Path::new(name)));
        if let Some(permitted) = &self.permitted
            && let Some((test, verdict)) = covered().find(|(_, it)| !permitted.contains(it))
        {
            return Some(format!("it gets {verdict} on {test}"));
        }
        let required = self.required.as_ref()?;
        if covered().any(|(_, verdict)| required.contains(verdict)) {
            return None;
        }
        let required: Vec<_> = required.iter().map(Verdict::to_string).collect();
        let within = self.tests.as_ref().map(|tests| format!(" in {}", tests.glob()));
        Some(format!("no test{} gives it {}", within.unwrap_or_default(), required.join(" or ")))
    }
}

/// A pattern that matches a folder covers all that is in it.
pub(super) fn covers(pattern: &GlobMatcher, path: &Path) -> bool {
    path.ancestors().any(|path| pattern.is_match(path))
}
