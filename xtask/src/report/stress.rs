//! The output of `cairn stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use indicatif::HumanCount;
use judge::text::printable;
use judge::{Error, Fault};
use serde_json::{Value, json};

use super::{BAD, BOLD, Body, GOOD, conclude, counted, indented, safe, section};
use crate::exit::Exit;
use crate::game::Method;
use crate::search::{Coverage, Failure, Shrunk, Stage};
use crate::seed::Seed;

/// Where `actual` is cut in JSON.
const ACTUAL_BYTES: usize = 64 << 10;
/// The most lines shown of an input or an output.
const LINES: usize = 24;

pub struct Report {
    seed: Seed,
    /// False for a replay, which no seed affects.
    is_seeded: bool,
    pub searched: Vec<Searched>,
    pub counterexample: Option<Counterexample>,
}

/// What one problem's search covered.
pub struct Searched {
    pub problem: String,
    pub coverage: Coverage,
    pub time: Duration,
    pub checked: Checked,
}

/// What the cases were put to.
pub enum Checked {
    /// With the cases that each one answered.
    Solvers(Vec<(Method, u64)>),
    Program,
    /// With no reference and no checker.
    ProgramButNotItsOutput,
}

pub struct Counterexample {
    pub problem: String,
    pub input: Vec<u8>,
    pub failure: Failure,
    pub shrunk: Shrunk,
    pub flaky: bool,
    pub explanation: Vec<String>,
    /// Stands in for the usual word on how small the input is.
    pub remark: Option<String>,
    /// `None` if it could not be saved.
    pub saved: Option<Saved>,
}

pub struct Saved {
    pub path: PathBuf,
    /// The arguments that run it again.
    pub replay: Vec<OsString>,
}

impl Report {
    pub fn new(seed: Seed, is_seeded: bool) -> Self {
        Self { seed, is_seeded, searched: Vec::new(), counterexample: None }
    }

    pub fn print(&self, error: Option<Error>, json: bool) -> Result<Exit, Error> {
        let body =
            if json { Body::Json(self.json()) } else { Body::Text(self.text(error.as_ref())) };
        conclude(body, self.counterexample.is_some(), error)
    }

    fn cases(&self) -> u64 {
        self.searched.iter().map(|searched| searched.coverage.cases()).sum()
    }

    fn json(&self) -> Value {
        let counterexample = self.counterexample.as_ref().map(Counterexample::json);
        json!({ "seed": self.seed.0, "cases": self.cases(), "counterexample": counterexample })
    }

    fn text(&self, error: Option<&Error>) -> String {
        let mut tally = counted(self.cases(), "case");
        if self.is_seeded {
            tally += &format!(" with --seed {}", self.seed.0);
        }
        let covered = || self.searched.iter().map(Searched::text).collect::<String>();
        match (&self.counterexample, error) {
            (Some(counterexample), _) => counterexample.text(&tally),
            (None, None) => format!("{}{GOOD}Passed{GOOD:#} {tally}.\n", covered()),
            (None, Some(Error::Interrupted)) => format!("{}Stopped after {tally}.\n", covered()),
            (None, Some(_)) => String::new(),
        }
    }
}

impl Searched {
    fn text(&self) -> String {
        let Self { problem, coverage, time, checked } = self;
        let stages = Stage::ALL.into_iter().filter_map(|stage| {
            let cases = coverage.cases_in(stage);
            let is_partial = coverage.was_cut_short(stage) && stage != Stage::Random;
            let name = match stage {
                Stage::Replayed => "replayed",
                Stage::Tiny => "tiny",
                Stage::Bounds => "at the bounds",
                Stage::Random => "random",
                Stage::Exhaustive => "in order of size",
            };
            let note = if is_partial { " (not all)" } else { "" };
            (cases > 0 || is_partial).then(|| format!("{} {name}{note}", HumanCount(cases)))
        });
        let runs = counted(coverage.inputs, "run") + " of the program";
        let checked = match checked {
            Checked::Solvers(answered) => {
                let each = answered
                    .iter()
                    .map(|(method, cases)| format!("{} by {method}", HumanCount(*cases)));
                format!("answered: {}", each.collect::<Vec<_>>().join(", "))
            }
            Checked::Program => runs,
            Checked::ProgramButNotItsOutput => {
                runs + "; its output was NOT checked, as there is no --ref or --checker"
            }
        };
        let lines = [stages.collect::<Vec<_>>().join(", "), checked];
        let (cases, seconds) = (counted(coverage.cases(), "case"), time.as_secs_f32());
        indented(&format!("{}: {cases} in {seconds:.1} s", safe(problem)), lines.iter())
    }
}

impl Counterexample {
    fn json(&self) -> Value {
        let Failure { solver, fault, expected, actual, .. } = &self.failure;
        let actual = String::from_utf8_lossy(&actual[..actual.len().min(ACTUAL_BYTES)]);
        json!({
            "problem": self.problem,
            "solver": solver,
            "verdict": fault.verdict,
            "detail": fault.detail,
            "input": String::from_utf8_lossy(&self.input),
            "expected": expected.as_deref().map(String::from_utf8_lossy),
            "actual": actual[..actual.floor_char_boundary(ACTUAL_BYTES)],
            "minimal": self.shrunk == Shrunk::Minimal && !self.flaky,
            "flaky": self.flaky,
            "path": self.saved.as_ref().map(|saved| saved.path.to_string_lossy()),
        })
    }

    fn text(&self, tally: &str) -> String {
        let Failure { solver, fault, expected, actual, evidence } = &self.failure;
        let Fault { verdict, detail } = fault;
        let mut text = format!("{BAD}{verdict}{BAD:#} {BOLD}{solver}{BOLD:#}: {detail}\n\n");
        text += &match self.saved {
            Some(_) => section("Input", &self.input, LINES),
            // This is the only copy, so none of it is left out.
            None => indented("Input", printable(&self.input).lines()),
        };
        text.extend(expected.iter().map(|expected| section("Expected", expected, LINES)));
        text += &section(&format!("Output of {solver}"), actual, LINES);
        text.extend(evidence.iter().map(|(heading, content)| section(heading, content, LINES)));
        if !self.explanation.is_empty() {
            text += &indented("Why", self.explanation.iter());
        }

        text += &format!("\nFound after {tally}.\n");
        text.extend(self.standing().map(|standing| safe(standing) + "\n"));
        text + &match &self.saved {
            Some(Saved { path, replay }) => {
                format!("Saved as {}. To replay it:\n  {}\n", safe(path.display()), safe(command_line(replay)))
            }
            None => "It could not be saved. To replay it, put the input in a file and add --replay FILE.\n".to_owned(),
        }
    }

    /// How small the input is known to be.
    fn standing(&self) -> Option<&str> {
        if self.flaky {
            return Some(
                "It is flaky: the same input does not always fail this way. Look for uninitialised \
                 memory, a read out of bounds (try --sanitize), or a clock.",
            );
        }
        self.remark.as_deref().or(match self.shrunk {
            Shrunk::No => None,
            Shrunk::Undone => {
                Some("It is not shrunk: the smaller input that was found fails only by chance.")
            }
            Shrunk::OutOfRuns => {
                Some("Shrinking ran out of runs; a larger --shrink-runs may get further.")
            }
            Shrunk::Locally => {
                Some("It is shrunk as far as edits go; a smaller failing input may exist.")
            }
            Shrunk::Minimal => {
                Some("It is minimal: every smaller input was tried, and none fails this way.")
            }
        })
    }
}

/// `arguments` after the way that cairn was started, quoted for a shell.
fn command_line(arguments: &[OsString]) -> String {
    let through_cargo =
        std::env::var_os("CARGO_PKG_NAME").is_some_and(|package| package == "xtask");
    let start = if through_cargo {
        vec!["cargo".into(), "xtask".into()]
    } else {
        Vec::from_iter(std::env::args_os().next())
    };
    shell_words::join(start.iter().chain(arguments).map(|word| word.to_string_lossy()))
}
