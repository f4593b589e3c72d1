//! The output of `cairn suite`.

use std::path::Path;

use engine::seed::Seed;
use indicatif::HumanCount;
use judge::{Error, Subtask, Verdict};
use serde_json::json;

use super::judge::{Scorecard, tables};
use super::mutants::{self, MutantRow};
use super::{BAD, BOLD, GOOD, counted, indented, print_json, print_text, safe, warnings};
use crate::exit::Exit;

pub struct Report {
    seed: Seed,
    folder: String,
    pub tests: Vec<Line>,
    pub programs: Vec<Scorecard>,
    /// The bounds that no test reaches.
    pub unreached: Vec<String>,
    pub subtasks: Vec<Subtask>,
    /// Empty without `--mutants`.
    pub mutants: Vec<MutantRow>,
}

/// One test of the suite.
pub struct Line {
    pub name: String,
    pub size: u64,
    pub is_new: bool,
    /// The programs that it fails.
    pub victims: Vec<(String, Verdict)>,
}

impl Report {
    pub fn new(seed: Seed, folder: &Path) -> Self {
        let folder = safe(folder.display());
        let (tests, programs, unreached, subtasks, mutants) = Default::default();
        Self { seed, folder, tests, programs, unreached, subtasks, mutants }
    }

    pub fn print(&self, error: Option<Error>, json: bool) -> Result<Exit, Error> {
        let failed = self.survivors().next().is_some();
        if json {
            let programs = Vec::from_iter(self.programs.iter().map(|it| it.json(&self.subtasks)));
            let mut fields =
                json!({ "seed": self.seed.0, "programs": programs, "warnings": warnings() });
            if !self.mutants.is_empty() {
                fields["mutants"] = json!(self.mutants);
            }
            return print_json(fields, failed, error);
        }
        let points = tables::of_points(&Vec::from_iter(self.compiled()), &self.subtasks);
        let parts = [self.table(), points, self.untold(), self.summary()];
        let parts = parts.into_iter().filter(|part| !part.is_empty() && error.is_none());
        print_text(&Vec::from_iter(parts).join("\n"), failed, error)
    }

    fn compiled(&self) -> impl Iterator<Item = &Scorecard> {
        self.programs.iter().filter(|scorecard| scorecard.compile_error.is_none())
    }

    fn survivors(&self) -> impl Iterator<Item = &Scorecard> {
        self.compiled().filter(|scorecard| scorecard.passed())
    }

    fn table(&self) -> String {
        let width = self.tests.iter().map(|line| line.name.chars().count()).fold(4, usize::max);
        let mut text = format!("{BOLD}{:width$}  {:>9}  Fails{BOLD:#}\n", "Test", "Size");
        for Line { name, size, victims, .. } in &self.tests {
            let victims = victims
                .iter()
                .map(|(program, verdict)| format!("{BAD}{verdict:3}{BAD:#} {program}"));
            let next_line = format!("\n{:1$}", "", width + 13);
            let victims =
                Some(victims.collect::<Vec<_>>().join(&next_line)).filter(|it| !it.is_empty());
            let size = HumanCount(*size).to_string();
            text +=
                &format!("{name:width$}  {size:>9}  {}\n", victims.as_deref().unwrap_or("none"));
        }
        text
    }

    fn untold(&self) -> String {
        let listed = mutants::listed(&self.mutants);
        let heading = "cairn found no test that these mutants fail every time. They may be right.";
        if listed.is_empty() { listed } else { format!("{heading}\n{listed}") }
    }

    fn summary(&self) -> String {
        let (tests, new) =
            (self.tests.len() as u64, self.tests.iter().filter(|line| line.is_new).count());
        let mut text = format!(
            "{} holds {}, {new} of them new, from --seed {}.\n",
            self.folder,
            counted(tests, "test"),
            self.seed.0
        );
        if !self.unreached.is_empty() {
            text += &indented("No test reaches", self.unreached.iter().map(safe));
        }
        if !self.subtasks.is_empty() {
            let each = self.subtasks.iter().map(|it| format!("{} {}", it.name, it.points));
            let total: f64 = self.subtasks.iter().map(|it| it.points).sum();
            text += &format!(
                "The groups are worth {total} points: {}.\n",
                Vec::from_iter(each).join(", ")
            );
        }
        if !self.mutants.is_empty() {
            let failed = self.mutants.len() - mutants::survivors(&self.mutants).count();
            let mutants = counted(self.mutants.len() as u64, "mutant");
            text += &format!("They fail {failed} of {mutants}.\n");
        }
        let programs = counted(self.compiled().count() as u64, "program");
        text + &match self.survivors().count() {
            _ if self.programs.is_empty() => String::new(),
            0 => format!("{GOOD}No survivor{GOOD:#} among {programs}.\n"),
            survivors => {
                let names = self.survivors().map(|scorecard| &scorecard.name);
                indented(&format!("{survivors} of {programs} survived every test"), names)
            }
        }
    }
}
