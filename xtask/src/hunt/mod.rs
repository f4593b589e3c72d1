//! Runs the engine on one problem: shows its progress, and saves what it finds.

pub mod cautions;
mod keeper;
mod sanitizers;

use std::path::{Path, PathBuf};

use engine::{Budget, Case, Corpus, Executor, Origin, Plan, Search, Shrinking, Stop};
use judge::Error;

use crate::errors::{bad_file, from_engine};
use crate::files::read_case;
use crate::problem::{Evidence, Finding, Problem};
use crate::report::stress::Searched;
use crate::report::{self, counted};
use crate::store;
use keeper::Keeper;
pub use sanitizers::SanitizedBuild;

pub struct Hunt<'a> {
    pub problem: &'a Problem,
    pub executor: &'a dyn Executor<Evidence>,
    /// Where its failures are saved.
    pub folder: &'a Path,
    /// What its messages start with, if several programs are hunted.
    pub label: String,
}

impl Hunt<'_> {
    /// Searches from these first `cases`, until a failure `is_wanted`.
    pub fn find(
        &self,
        cases: Vec<Case>,
        plan: Plan<Evidence>,
        stop: Stop,
        is_wanted: impl FnMut(&Finding) -> Result<bool, engine::Error>,
    ) -> (Searched, Result<Option<Finding>, Error>) {
        let (search, started) =
            (Search::new(self.executor, Corpus::new(cases)), std::time::Instant::now());
        let status = || format!("{}searching: {}", self.label, counted(search.progress(), "case"));
        let (tally, found) = report::with_progress(status, || search.find(plan, stop, is_wanted));
        let (problem, time) = (self.problem.name.clone(), started.elapsed());
        (Searched { problem, tally, time, answered: Vec::new() }, found.map_err(from_engine))
    }

    /// Saves `found` at once, shrinks it, and says where the best failure is. That is in `found`
    /// even if shrinking is cut short.
    pub fn shrink(
        &self,
        found: &mut Finding,
        budget: Budget,
    ) -> (Option<PathBuf>, Result<(), engine::Error>) {
        let keeper = Keeper::new(self.folder);
        let saved =
            keeper.keep(found).then(|| format!(" and saved it in {}", self.folder.display()));
        if budget.runs > 0 {
            let (verdict, size) =
                (found.failure.evidence.fault.verdict, report::size(found.case.size));
            let (label, saved) = (&self.label, saved.unwrap_or_default());
            report::note(format!(
                "{label}found a failure ({verdict}, {size}){saved}; shrinking it"
            ));
        }
        let (others, keep) = (self.problem.inputs.others(), &|found: &_| _ = keeper.keep(found));
        let shrinking = Shrinking { executor: self.executor, budget, others, keep };
        let status = || format!("{}shrinking: now {}", self.label, report::size(keeper.size()));
        let shrunk = report::with_reported_progress(status, || shrinking.shrink(found));
        found.setback.iter().for_each(report::warn);
        (keeper.finish(found), shrunk)
    }

    /// Saves `found` as it is, and says where.
    pub fn save(&self, found: &Finding) -> Option<PathBuf> {
        Keeper::new(self.folder).finish(found)
    }
}

/// The inputs saved in `folder` that a search can use, and then the samples. The other saved
/// inputs get a warning.
pub fn first_cases(problem: &Problem, folder: &Path) -> Result<Vec<Case>, Error> {
    let files = store::saved_inputs(folder).unwrap_or_else(|cause| {
        report::warn(format!("not replaying {}: {cause}", folder.display()));
        Vec::new()
    });
    let mut cases = Vec::new();
    for file in files {
        let case = read_case(problem, &file, Origin::Saved).and_then(|case| {
            problem.inputs.objection(&case).map_or(Ok(case), |cause| Err(bad_file(&file, cause)))
        });
        match case {
            Ok(case) if file.with_extension("out").is_file() => {
                cases.push(Case { answer: case.answer.without_hurry(), ..case });
            }
            Ok(case) => cases.push(case),
            // Another search has just replaced it by a smaller one.
            Err(Error::Usage(_)) if !file.exists() => {}
            Err(Error::Usage(cause)) => report::warn(format!("not replaying {cause}")),
            Err(Error::Helper(cause)) => {
                report::warn(format!("not replaying {}: {cause}", file.display()));
            }
            Err(error) => return Err(error),
        }
    }
    cases.extend(problem.inputs.samples());
    Ok(cases)
}
