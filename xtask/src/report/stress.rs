//! The output of `cairn stress`.

use std::time::Duration;

use engine::seed::Seed;
use engine::{Stage, Tally};
use indicatif::HumanCount;
use judge::Error;
use serde_json::json;

use super::counterexample::Counterexample;
use super::{GOOD, counted, indented, print_json, print_text, safe, size, warnings};
use crate::exit::Exit;
use crate::game::Method;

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
    pub tally: Tally,
    pub time: Duration,
    /// The cases that each built-in solver answered. It is empty when a program was tested.
    pub answered: Vec<(Method, u64)>,
    /// The bounds that no input reached.
    pub unreached: Vec<String>,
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
            "cases": self.total(Tally::cases),
            "checked": self.total(|tally| tally.checked),
            "warnings": warnings(),
            "counterexample": self.counterexample.as_ref().map(Counterexample::json),
        });
        print_json(fields, failed, error)
    }

    fn total(&self, count: fn(&Tally) -> u64) -> u64 {
        self.searched.iter().map(|searched| count(&searched.tally)).sum()
    }

    fn text(&self, error: Option<&Error>) -> String {
        let mut summary = counted(self.total(Tally::cases), "case");
        if self.is_seeded {
            summary += &format!(" with --seed {}", self.seed.0);
        }
        let covered = || self.searched.iter().map(Searched::text).collect::<String>();
        match (&self.counterexample, error) {
            (Some(counterexample), _) => counterexample.text(&summary),
            (None, None) => format!("{}{GOOD}Passed{GOOD:#} {summary}.\n", covered()),
            (None, Some(Error::Interrupted)) => format!("{}Stopped after {summary}.\n", covered()),
            (None, Some(_)) => String::new(),
        }
    }
}

impl Searched {
    fn text(&self) -> String {
        let (cases, seconds) = (counted(self.tally.cases(), "case"), self.time.as_secs_f32());
        let heading = format!("{}: {cases} in {seconds:.1} s", safe(&self.problem));
        let unreached = (!self.unreached.is_empty())
            .then(|| safe(format!("no input had {}", self.unreached.join(", or "))));
        indented(&heading, [self.stages(), self.checks()].into_iter().chain(unreached))
    }

    fn stages(&self) -> String {
        let tally = &self.tally;
        let stages = Stage::ALL.into_iter().filter_map(|stage| {
            let cases = tally.cases_in(stage);
            let is_partial = tally.was_cut_short(stage) && stage != Stage::Random;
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
        let rejected = tally.first_rejection.as_ref().map(|why| {
            let why = why.lines().last().unwrap_or_default();
            format!(
                "and {} that the validator rejected (the first with: {why})",
                HumanCount(tally.rejected)
            )
        });
        stages.chain(rejected).collect::<Vec<_>>().join(", ")
    }

    fn checks(&self) -> String {
        let tally = &self.tally;
        if !self.answered.is_empty() {
            let each = self.answered.iter();
            let each = each.map(|(method, cases)| format!("{} by {method}", HumanCount(*cases)));
            return format!("answered: {}", each.collect::<Vec<_>>().join(", "));
        }
        let runs = counted(tally.inputs, "run") + " of the program";
        match tally.checked {
            checked if checked == tally.cases() => {
                format!("{runs}; answers compared up to {}", size(tally.largest_size))
            }
            0 => {
                runs + "; its output was NOT checked, as there is no --ref or --checker, or the reference could not answer"
            }
            checked => format!(
                "answers compared on {} up to {}; {} up to {} ran only for crashes and limits",
                counted(checked, "case"),
                size(tally.largest_checked_size),
                counted(tally.cases() - checked, "case"),
                size(tally.largest_size),
            ),
        }
    }
}
