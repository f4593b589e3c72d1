//! The output of `cairn stress`.

use engine::Tally;
use engine::seed::Seed;
use judge::Error;
use serde_json::json;

use super::counterexample::Counterexample;
use super::summary::Summary;
use super::{GOOD, counted, print_json, print_text, warnings};
use crate::exit::Exit;

pub struct Report {
    seed: Seed,
    /// It is false when the user names the input, since then no seed matters.
    is_seeded: bool,
    /// A brute force could then judge nothing.
    pub has_several_answers: bool,
    pub searched: Vec<Summary>,
    pub counterexample: Option<Counterexample>,
}

impl Report {
    pub fn new(seed: Seed, is_seeded: bool) -> Self {
        Self {
            seed,
            is_seeded,
            has_several_answers: false,
            searched: Vec::new(),
            counterexample: None,
        }
    }

    pub fn print(&self, error: Option<Error>, json: bool) -> Result<Exit, Error> {
        let failed = self.counterexample.is_some();
        if !json {
            return print_text(&self.text(error.as_ref()), failed, error);
        }
        // These say what a program's pass is worth. It is searched on only one problem.
        let program = self.searched.last().filter(|summary| summary.answered.is_empty() && !failed);
        let used = program.and_then(Summary::most_used);
        let bounds = program.map(|it| Vec::from_iter(it.unreached_bounds.iter().map(|it| &it.0)));
        let fields = json!({
            "seed": self.seed.0,
            "cases": self.total(Tally::cases),
            "checked": self.total(|tally| tally.checked),
            "slowest_seconds": used.map(|(seconds, _)| seconds),
            "peak_mib": used.map(|(_, mib)| mib),
            "unreached_bounds": bounds,
            "unreached_lines": program.and_then(|it| it.unreached_lines.as_ref()),
            "warnings": warnings(),
            "counterexample": self.counterexample.as_ref().map(Counterexample::json),
        });
        print_json(fields, failed, error)
    }

    fn total(&self, count: fn(&Tally) -> u64) -> u64 {
        self.searched.iter().map(|searched| count(&searched.tally)).sum()
    }

    /// A pass with no brute force must not read like one with it.
    fn unjudged(&self) -> String {
        let others = self.total(Tally::cases).saturating_sub(self.total(|tally| tally.checked));
        match self.searched.iter().any(|it| it.lacks_judge) && others > 0 {
            true => format!(
                "The output of {} was not judged. That takes {}.\n",
                counted(others, "case"),
                if self.has_several_answers { "a checker" } else { "a brute force or a checker" }
            ),
            false => String::new(),
        }
    }

    fn text(&self, error: Option<&Error>) -> String {
        let mut summary = counted(self.total(Tally::cases), "case");
        if self.is_seeded {
            summary += &format!(" with --seed {}", self.seed.0);
        }
        let covered = || self.searched.iter().map(Summary::text).collect::<String>();
        match (&self.counterexample, error) {
            (Some(counterexample), _) => counterexample.text(&summary),
            (None, None) => {
                format!("{}{GOOD}Passed{GOOD:#} {summary}.\n{}", covered(), self.unjudged())
            }
            (None, Some(Error::Interrupted)) => format!("{}Stopped after {summary}.\n", covered()),
            (None, Some(_)) => String::new(),
        }
    }
}
