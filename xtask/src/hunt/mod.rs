//! Runs the engine on one problem: shows its progress, and saves what it finds.

pub mod cautions;
mod keeper;
pub mod samples;
mod saved;

use std::path::PathBuf;

use engine::{
    Budget, Case, Corpus, Executor, Interest, Plan, Search, Searched, Shrinking, Stop, Symptom,
};

use crate::problem::{Evidence, Finding, Problem};
use crate::report::{self, counted};
use crate::threads;
pub use keeper::Keeper;
pub use saved::SavedInputs;

pub struct Hunt<'a> {
    pub problem: &'a Problem,
    pub executor: &'a dyn Executor<Evidence>,
    pub saved: &'a SavedInputs<'a>,
    /// What its messages start with, if several programs are hunted.
    pub label: String,
}

impl<'a> Hunt<'a> {
    /// Searches from these first `cases`, until the `interest` in a failure is final.
    pub fn find(
        &self,
        cases: Vec<Case>,
        plan: Plan<Evidence>,
        stop: Stop,
        interest: impl FnMut(&Finding) -> Result<Interest, engine::Error>,
    ) -> Searched<Evidence> {
        let search = Search::new(self.executor);
        let status = || format!("{}searching: {}", self.label, counted(search.progress(), "case"));
        report::with_progress(status, || search.find(Corpus::new(cases), plan, stop, interest))
    }

    /// Saves `found` at once, shrinks it, and says where the best failure is. That is in `found`
    /// even if shrinking is cut short.
    pub fn shrink(
        &self,
        found: &mut Finding,
        keeper: Keeper,
        budget: Budget,
    ) -> (Option<PathBuf>, Result<(), engine::Error>) {
        let folder = self.saved.claim();
        let saved = keeper.keep(found).then(|| format!(" and saved it in {}", folder.display()));
        if budget.runs > 0 && !self.executor.is_interrupted() {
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
        let is_wrong =
            matches!(found.failure.symptom, Symptom::WrongAnswer) && !found.failure.is_inferred;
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

    /// What saves one failure, and each step of shrinking it.
    pub fn keeper(&self) -> Keeper<'a> {
        Keeper::new(self.saved.claim())
    }
}
