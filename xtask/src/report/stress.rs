//! The output of `cairn stress`.

use std::time::Duration;

use indicatif::HumanCount;
use judge::Error;
use serde_json::json;

use super::counterexample::Counterexample;
use super::{GOOD, counted, indented, print_json, print_text, safe, size, warnings};
use crate::exit::Exit;
use crate::game::Method;
use crate::problem::Stage;
use crate::search::Coverage;
use crate::seed::Seed;

pub struct Report {
    seed: Seed,
    /// It is false when the user names the input, since then no seed matters.
    is_seeded: bool,
    pub searched: Vec<Searched>,
    pub counterexample: Option<Counterexample>,
}

/// What one problem's search covered.
pub struct Searched {
    pub problem: String,
    pub coverage: Coverage,
    pub time: Duration,
    /// The cases that each built-in solver answered. It is empty when a program was tested.
    pub answered: Vec<(Method, u64)>,
}

impl Report {
    pub fn new(seed: Seed, is_seeded: bool) -> Self {
        Self { seed, is_seeded, searched: Vec::new(), counterexample: None }
    }

    pub fn print(&self, error: Option<Error>, json: bool) -> Result<Exit, Error> {
        let failed = self.counterexample.is_some();
        if !json {
            return print_text(&self.text(error.as_ref()), failed, error);
        }
        let fields = json!({
            "seed": self.seed.0,
            "cases": self.total(Coverage::cases),
            "checked": self.total(|coverage| coverage.checked),
            "warnings": warnings(),
            "counterexample": self.counterexample.as_ref().map(Counterexample::json),
        });
        print_json(fields, failed, error)
    }

    fn total(&self, count: fn(&Coverage) -> u64) -> u64 {
        self.searched.iter().map(|searched| count(&searched.coverage)).sum()
    }

    fn text(&self, error: Option<&Error>) -> String {
        let mut tally = counted(self.total(Coverage::cases), "case");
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
        let (cases, seconds) = (counted(self.coverage.cases(), "case"), self.time.as_secs_f32());
        let heading = format!("{}: {cases} in {seconds:.1} s", safe(&self.problem));
        indented(&heading, [self.stages(), self.checks()].iter())
    }

    fn stages(&self) -> String {
        let coverage = &self.coverage;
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
        let rejected = coverage.first_rejection.as_ref().map(|why| {
            let why = why.lines().last().unwrap_or_default();
            format!(
                "and {} that the validator rejected (the first with: {why})",
                HumanCount(coverage.rejected)
            )
        });
        stages.chain(rejected).collect::<Vec<_>>().join(", ")
    }

    fn checks(&self) -> String {
        let coverage = &self.coverage;
        if !self.answered.is_empty() {
            let each = self.answered.iter();
            let each = each.map(|(method, cases)| format!("{} by {method}", HumanCount(*cases)));
            return format!("answered: {}", each.collect::<Vec<_>>().join(", "));
        }
        let runs = counted(coverage.inputs, "run") + " of the program";
        match coverage.checked {
            checked if checked == coverage.cases() => {
                format!("{runs}; answers compared up to {}", size(coverage.largest_size))
            }
            0 => {
                runs + "; its output was NOT checked, as there is no --ref or --checker, or the reference could not answer"
            }
            checked => format!(
                "answers compared on {} up to {}; {} up to {} ran only for crashes and limits",
                counted(checked, "case"),
                size(coverage.largest_checked_size),
                counted(coverage.cases() - checked, "case"),
                size(coverage.largest_size),
            ),
        }
    }
}
