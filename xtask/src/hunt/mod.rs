//! Runs the engine on one problem: shows its progress, and saves what it finds.

pub mod cautions;
mod keeper;
pub mod sanitizers;
mod saved;

use std::path::PathBuf;

use engine::{Budget, Case, Corpus, Executor, Feature, Plan, Search, Shrinking, Stop, Symptom};
use judge::Error;

use crate::errors::from_engine;
use crate::problem::{Evidence, Finding, Problem};
use crate::report::stress::Searched;
use crate::report::{self, counted};
use crate::threads;
use keeper::Keeper;
pub use saved::SavedInputs;

pub struct Hunt<'a> {
    pub problem: &'a Problem,
    pub executor: &'a dyn Executor<Evidence>,
    pub saved: &'a SavedInputs<'a>,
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
        let (corpus, bounds) = (search.into_corpus(), self.problem.inputs.bounds().into_iter());
        let unreached =
            bounds.enumerate().filter(|(index, _)| !corpus.has_seen(Feature::Bound(*index)));
        let unreached = unreached.map(|(_, bound)| bound).collect();
        (
            Searched { problem, tally, time, answered: Vec::new(), unreached },
            found.map_err(from_engine),
        )
    }

    /// Saves `found` at once, shrinks it, and says where the best failure is. That is in `found`
    /// even if shrinking is cut short.
    pub fn shrink(
        &self,
        found: &mut Finding,
        budget: Budget,
    ) -> (Option<PathBuf>, Result<(), engine::Error>) {
        let folder = self.saved.claim();
        let keeper = Keeper::new(folder);
        let saved = keeper.keep(found).then(|| format!(" and saved it in {}", folder.display()));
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
        let is_wrong = matches!(found.failure.symptom, Symptom::WrongAnswer);
        let reference = self.problem.helpers.reference().filter(|_| is_wrong);
        // The reference's second build is needed at the end.
        let shrink = || report::with_reported_progress(status, || shrinking.shrink(found));
        let (_, shrunk) = threads::both(|| reference.map(|it| it.sanitized()), shrink);
        let shrunk = shrunk.and_then(|()| self.problem.require_agreement(&found.failure.evidence));
        if matches!(shrunk, Err(engine::Error::Refuted(_))) {
            found.failure.evidence.expected = None;
        }
        found.setback.iter().for_each(report::warn);
        (keeper.finish(found), shrunk)
    }

    /// Saves `found` as it is, and says where.
    pub fn save(&self, found: &Finding) -> Option<PathBuf> {
        Keeper::new(self.saved.claim()).finish(found)
    }
}
