//! Searches with a planted bug as their executor, for the tests of each kind of input.

use engine::{
    Budget, Case, Corpus, Executor, Interest, Listed, Mode, Outcome, Plan, Proposal, Search,
    Searched, Shrinking, Stage, Stop, Tally,
};
use judge::{Fault, Verdict};

use crate::problem::{Evidence, Finding};

/// Gives a wrong answer wherever this function of the case says.
pub fn planted(is_wrong: impl Fn(&Case) -> bool + Sync) -> impl Executor<Evidence> {
    let wrong =
        || Evidence::new("planted", Fault::new(Verdict::WrongAnswer, "")).into_outcome(None);
    move |case: &Case, _: Mode| Ok(if is_wrong(case) { wrong() } else { Outcome::Passed }.into())
}

/// A plan of these cases.
pub fn only<'a>(cases: impl Iterator<Item = Case> + Send + 'a) -> Plan<'a, Evidence> {
    vec![Listed::boxed(Stage::Random, cases.map(Proposal::ready))]
}

/// Runs up to 30,000 cases of `plan`, and shrinks with a program's default number of runs.
pub fn search(executor: &dyn Executor<Evidence>, plan: Plan<Evidence>) -> (Tally, Option<Finding>) {
    let stop = Stop::At { cases: Some(30_000), time: None };
    let Searched { tally, found, .. } =
        Search::new(executor).find(Corpus::default(), plan, stop, |_| Ok(Interest::Final));
    let mut found = found.unwrap();
    if let Some(found) = &mut found {
        let budget = Budget { runs: 5_000, time: None };
        Shrinking { executor, budget, others: Vec::new(), keep: &|_| {} }.shrink(found).unwrap();
    }
    (tally, found)
}

pub fn text(found: &Finding) -> &str {
    str::from_utf8(&found.case.text).unwrap()
}

/// Seeded, so that a run is the same everywhere.
pub fn proptest_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
