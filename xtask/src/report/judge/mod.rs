//! The output of `cairn judge`.

mod scorecard;
mod separation;
pub(super) mod tables;

use judge::{Error, Subtask};
use serde_json::json;

use super::{BAD, GOOD, counted, dialogue, print_json, print_text, safe, section, warn, warnings};
use crate::exit::Exit;
pub use scorecard::{Row, Scorecard};
use separation::Separation;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// A row for each test.
    OneProgram,
    /// A row for each program.
    Programs,
    /// A row for each of a package's own programs, which should do what the package declares.
    Submissions,
}

pub struct Report {
    pub layout: Layout,
    pub is_package: bool,
    pub programs: Vec<Scorecard>,
    pub subtasks: Vec<Subtask>,
    /// How many of a package's submissions could not be run.
    pub not_run: usize,
}

impl Report {
    pub fn new(layout: Layout) -> Self {
        Self { layout, is_package: false, programs: Vec::new(), subtasks: Vec::new(), not_run: 0 }
    }

    pub fn print(&self, error: Option<Error>, json: bool) -> Result<Exit, Error> {
        let failed = self.finished().any(|scorecard| !self.is_good(scorecard));
        if json {
            self.hints().iter().for_each(warn);
            return print_json(self.json(), failed, error);
        }
        let text = match self.layout {
            Layout::OneProgram => self.one_program(),
            Layout::Programs | Layout::Submissions => self.many_programs(),
        };
        print_text(&text, failed, error)
    }

    /// A program that was stopped halfway has no verdict.
    fn finished(&self) -> impl Iterator<Item = &Scorecard> {
        self.programs.iter().filter(|scorecard| scorecard.is_finished())
    }

    fn is_good(&self, scorecard: &Scorecard) -> bool {
        if self.layout == Layout::Submissions {
            scorecard.surprise.is_none()
        } else {
            scorecard.passed()
        }
    }

    /// The tests of the one program, if there is just one.
    fn rows(&self) -> &[Row] {
        let only = self.programs.first().filter(|_| self.layout == Layout::OneProgram);
        only.map_or(&[], |scorecard| &scorecard.rows)
    }

    fn hints(&self) -> Vec<String> {
        let hinted = self.rows().iter().find(|row| !row.hints.is_empty());
        let on_test = |row: &Row, hint| format!("Test {}: {}", row.name, safe(hint));
        hinted.iter().flat_map(|row| row.hints.iter().map(|hint| on_test(row, hint))).collect()
    }

    fn json(&self) -> serde_json::Value {
        let mut object = json!({});
        if self.layout == Layout::OneProgram {
            object["tests"] = json!(self.rows());
            self.finished().for_each(|only| only.add_points(&self.subtasks, &mut object));
        }
        if self.layout != Layout::OneProgram || self.is_package {
            let program = |scorecard: &Scorecard| {
                let mut program = scorecard.json(&self.subtasks);
                if self.layout == Layout::Submissions {
                    program["as_expected"] = json!(self.is_good(scorecard));
                }
                program
            };
            object["programs"] = self.finished().map(program).collect();
        }
        if let Some(separation) = Separation::of(&Vec::from_iter(self.finished()), &self.subtasks) {
            object["time_limit"] = separation.json();
        }
        object["warnings"] = json!(warnings());
        object
    }

    fn one_program(&self) -> String {
        let rows = self.rows();
        if rows.is_empty() {
            return String::new();
        }
        let mut parts = vec![tables::of_tests(rows)];
        parts.extend(rows.iter().find_map(|row| {
            Some(dialogue(&format!("Dialogue on test {}", row.name), row.transcript.as_ref()?))
        }));
        let noisy =
            rows.iter().filter(|row| !row.stderr.is_empty()).min_by_key(|row| !row.failed());
        parts.extend(
            noisy.map(|row| section(&format!("Stderr on test {}", row.name), &row.stderr, 20)),
        );
        parts.extend(self.hints().into_iter().map(|hint| hint + "\n"));

        parts.push(tables::of_points(&Vec::from_iter(self.finished()), &self.subtasks));
        parts.retain(|part| !part.is_empty());

        let tests = counted(rows.len() as u64, "test");
        parts.push(match rows.iter().filter(|row| row.failed()).count() {
            _ if self.finished().count() == 0 => format!("Stopped after {tests}.\n"),
            0 => format!("{GOOD}Passed{GOOD:#} {tests}.\n"),
            failed => format!("{BAD}Failed{BAD:#} {failed} of {tests}.\n"),
        });
        parts.join("\n")
    }

    fn many_programs(&self) -> String {
        let scorecards: Vec<_> = self.finished().collect();
        if scorecards.is_empty() {
            return String::new();
        }
        let mut parts = vec![tables::of_programs(&scorecards, |scorecard| self.is_good(scorecard))];
        parts.push(tables::of_points(&scorecards, &self.subtasks));
        parts.extend(
            Separation::of(&scorecards, &self.subtasks).map(|separation| separation.to_string()),
        );
        let surprise = |it: &&Scorecard| Some(format!("{} {}.\n", it.name, it.surprise.as_ref()?));
        parts.push(scorecards.iter().filter_map(surprise).collect());
        parts.retain(|part| !part.is_empty());

        let good = scorecards.iter().filter(|scorecard| self.is_good(scorecard)).count();
        let style = if good == scorecards.len() { GOOD } else { BAD };
        let share =
            |noun| format!("{style}{good} of {}{style:#}", counted(scorecards.len() as u64, noun));
        let mut summary = match self.layout {
            _ if scorecards.len() < self.programs.len() => {
                format!("Stopped after {}.", counted(scorecards.len() as u64, "program"))
            }
            Layout::Submissions => format!("{} did as declared.", share("submission")),
            _ => format!("{} passed every test.", share("program")),
        };
        if self.not_run > 0 {
            summary += &format!(" {} more could not be run.", self.not_run);
        }
        parts.push(summary + "\n");
        parts.join("\n")
    }
}
