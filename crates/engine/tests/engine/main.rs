//! Tests of the engine, with closures in place of programs.

#![allow(clippy::unwrap_used, reason = "a failed step of a test should panic")]

mod confirming;
mod learning;
mod searching;
mod shrinking;
mod suites;

use std::sync::Arc;
use std::time::Duration;

use engine::{
    Budget, Case, Corpus, Error, Executor, Failure, Finding, Interest, Listed, Mode, Observation,
    Outcome, Overrun, Plan, Proposal, Search, Shrinking, Stage, Stop, Symptom, Tally, case_of,
};
use spec::Spec;

const ARRAY: &str = "n\na[n]\n1 <= n <= 1000\n0 <= a <= 10^9";
const NO_STOP: Stop = Stop::At { cases: None, time: None };

type Seen = Result<Observation<()>, Error>;

fn spec(text: &str) -> Arc<Spec> {
    Arc::new(Spec::parse("test", text, &[]).unwrap())
}

fn case(spec_text: &str, text: &str) -> Case {
    let spec = spec(spec_text);
    case_of(&spec, spec.read(text.as_bytes()).unwrap())
}

fn array(values: &[i64]) -> Case {
    let line = Vec::from_iter(values.iter().map(i64::to_string)).join(" ");
    case(ARRAY, &format!("{}\n{line}\n", values.len()))
}

fn text(case: &Case) -> &str {
    str::from_utf8(&case.text).unwrap()
}

fn numbers(case: &Case) -> Vec<i64> {
    text(case).split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn passes() -> Seen {
    Ok(Outcome::Passed.into())
}

fn fails(symptom: Symptom, identity: &str) -> Seen {
    let failure =
        Failure { symptom, identity: identity.to_owned(), is_inferred: false, evidence: () };
    Ok(Outcome::Failed(Box::new(failure)).into())
}

fn wrong_if(is_wrong: bool) -> Seen {
    if is_wrong { fails(Symptom::WrongAnswer, "") } else { passes() }
}

/// A timeout after this many times the limit.
fn slow(times: f64) -> Seen {
    let limit = Duration::from_secs(1);
    fails(Symptom::Slow(Overrun { limit, used: limit.mul_f64(times) }), "")
}

/// Searches through `cases`, as a stage that runs warm.
fn find(
    executor: &dyn Executor<()>,
    cases: Vec<Case>,
) -> (Tally, Result<Option<Finding<()>>, Error>) {
    let plan = vec![Listed::boxed(Stage::Random, cases.into_iter().map(Proposal::ready))];
    search(executor, Vec::new(), plan, NO_STOP)
}

/// Searches from the `given` cases until any failure.
fn search(
    executor: &dyn Executor<()>,
    given: Vec<Case>,
    plan: Plan<()>,
    stop: Stop,
) -> (Tally, Result<Option<Finding<()>>, Error>) {
    let searched =
        Search::new(executor).find(Corpus::new(given), plan, stop, |_| Ok(Interest::Final));
    (searched.tally, searched.found)
}

fn counted(cases: u64) -> Stop {
    Stop::At { cases: Some(cases), time: None }
}

fn try_to_shrink(
    executor: &dyn Executor<()>,
    case: Case,
    runs: u64,
) -> (Finding<()>, Result<(), Error>) {
    let mut found = find(executor, vec![case]).1.unwrap().unwrap();
    let budget = Budget { runs, time: None };
    let result =
        Shrinking { executor, budget, others: Vec::new(), keep: &|_| {} }.shrink(&mut found);
    (found, result)
}

fn shrunk(executor: impl Fn(&Case, Mode) -> Seen + Sync, case: Case, runs: u64) -> Finding<()> {
    let (found, result) = try_to_shrink(&executor, case, runs);
    result.map(|()| found).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
