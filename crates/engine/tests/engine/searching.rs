//! What a search runs, and what its strategies are told.

use std::sync::Mutex;
use std::time::Duration;

use engine::seed::Seed;
use engine::{
    Case, Corpus, Error, Examine, Executor, Feature, Finding, Generation, Interest, Lens, Lessons,
    Listed, Mode, Observation, Outcome, Plan, Proposal, Readiness, Replay, Search, Specified,
    Stage, Stop, Strategy, Symptom,
};

use crate::{
    ARRAY, NO_STOP, Seen, array, counted, fails, numbers, on_threads, passes, search, slow, spec,
    text, wrong_if,
};

/// The cases run in each stage of a plan with 3 replayed, 100 tiny and 20 at the bounds.
fn cases_run(stop: Stop) -> [u64; 4] {
    let stages = [(Stage::Tiny, 100, 1), (Stage::Bounds, 2, 10), (Stage::Random, u64::MAX, 7)];
    let mut plan: Plan<()> = vec![Box::new(Replay::default())];
    plan.extend(stages.map(|(stage, inputs, each)| {
        let make = |counts_as| Case { counts_as, ..Case::of_text(*b"") };
        Listed::boxed(stage, (0..inputs).map(move |_| Proposal::of_many(each, make)))
    }));
    let (tally, _) = search(&|_: &Case, _| passes(), vec![array(&[1]); 3], plan, stop);
    [Stage::Replayed, Stage::Tiny, Stage::Bounds, Stage::Random].map(|it| tally.cases_in(it))
}

#[test]
fn a_count_is_met_exactly_and_tiny_inputs_take_at_most_half() {
    assert_eq!(cases_run(counted(1)), [1, 0, 0, 0]);
    assert_eq!(cases_run(counted(30)), [3, 12, 15, 0]);
    assert_eq!(cases_run(counted(1000)), [3, 100, 20, 877]);
}

#[test]
fn only_the_default_stop_waits_for_the_bounds() {
    assert_eq!(cases_run(Stop::AfterAbout(Duration::ZERO))[..3], [3, 0, 20]);
    assert_eq!(cases_run(Stop::At { cases: None, time: Some(Duration::ZERO) }), [3, 0, 0, 0]);
}

/// Adds each digit in turn to the newest case of the corpus.
struct Extend;

impl<'a> Strategy<'a, ()> for Extend {
    fn stage(&self) -> Stage {
        Stage::Random
    }

    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        let start =
            lessons.corpus.holders().pop_last().map_or("", |(_, case)| text(case)).to_owned();
        let cases = (0..10).map(move |digit| Case::of_text(format!("{start}{digit}").into_bytes()));
        Ok(Some(Box::new(cases.map(Proposal::ready))))
    }
}

#[test]
fn a_strategy_that_learns_finds_the_same_needle_on_any_threads() {
    const NEEDLE: &str = "314159265358";
    let executor = |case: &Case, _| {
        let features = NEEDLE.starts_with(text(case)).then_some(Feature::Bound(case.text.len()));
        Ok(Observation { features: Vec::from_iter(features), ..wrong_if(text(case) == NEEDLE)? })
    };
    for threads in [1, 5] {
        let (tally, found) = on_threads(threads, || {
            search(&executor, Vec::new(), vec![Box::new(Extend)], counted(1000))
        });
        assert_eq!((text(&found.unwrap().unwrap().case), tally.cases()), (NEEDLE, 119));
    }
}

#[test]
fn a_search_goes_on_past_a_failure_that_is_not_wanted() {
    let cases = (1..9).map(|value| Proposal::ready(array(&[value])));
    let executor = |case: &Case, _| wrong_if(numbers(case)[1] % 2 == 0);
    let plan = vec![Listed::boxed(Stage::Random, cases)];
    let interest = |found: &Finding<()>| {
        Ok(if numbers(&found.case)[1] > 4 { Interest::Final } else { Interest::None })
    };
    let found = Search::new(&executor).find(Corpus::default(), plan, NO_STOP, interest).found;
    assert_eq!(text(&found.unwrap().unwrap().case), "1\n6\n");
}

/// The values of the failures that the caller hears of, where it always hopes for a better one.
fn failures_heard(
    values: impl Iterator<Item = i64> + Send,
    executor: &dyn Executor<()>,
) -> (Vec<i64>, u64) {
    let (plan, mut heard) = (values.map(|value| Proposal::ready(array(&[value]))), Vec::new());
    let hope = |found: &Finding<()>| {
        heard.push(numbers(&found.case)[1]);
        Ok(Interest::UnlessBetter)
    };
    let searched = Search::new(executor).find(
        Corpus::default(),
        vec![Listed::boxed(Stage::Random, plan)],
        NO_STOP,
        hope,
    );
    assert!(searched.found.unwrap().is_none());
    (heard, searched.tally.cases())
}

#[test]
fn after_a_failure_only_a_more_useful_one_is_heard_of() {
    let executor = |case: &Case, _| match numbers(case)[1] {
        1 | 2 | 6 => fails(Symptom::Excess, ""),
        3 | 4 | 8 => fails(Symptom::Undefined, ""),
        value => wrong_if(value >= 7),
    };
    assert_eq!(failures_heard(0..10, &executor), (vec![1, 3, 7], 10));
}

#[test]
fn a_program_that_keeps_timing_out_is_not_searched_for_ever() {
    let stuck = |_: &Case, _| fails(Symptom::Stuck, "");
    assert!(matches!(failures_heard(0.., &stuck), (heard, ..=20) if heard == [0]));
    assert!(
        matches!(failures_heard(0..500, &|_: &Case, _| slow(2.0)), (heard, ..=20) if heard == [0])
    );
}

/// It has undefined behaviour on inputs of this size, and notes the lens of each run.
struct Lensed(u64, Mutex<Vec<Lens>>);

impl Executor<()> for Lensed {
    fn run(&self, case: &Case, _: Mode) -> Seen {
        self.1.lock().unwrap().push(case.lens);
        if case.lens == Lens::Sanitized && case.size == self.0 {
            fails(Symptom::Undefined, "")
        } else {
            passes()
        }
    }

    fn readiness(&self, lens: Lens) -> Readiness {
        if lens == Lens::Traced { Readiness::Never } else { Readiness::Soon }
    }
}

#[test]
fn even_the_shortest_search_examines_the_largest_inputs_and_counts_none_twice() {
    let specified = Specified::new(spec(ARRAY), Seed(1), None, false);
    let examined = |size| {
        let (executor, mut plan) = (Lensed(size, Mutex::default()), specified.plan());
        plan.extend(
            [Lens::Sanitized, Lens::Traced].map(|lens| Examine::boxed(lens, specified.plan())),
        );
        let (tally, found) = search(&executor, Vec::new(), plan, counted(3));
        assert!(tally.cases() == 3 && !executor.1.lock().unwrap().contains(&Lens::Traced));
        found.unwrap().map(|found| found.case.lens)
    };
    assert_eq!([examined(1001), examined(1002)], [Some(Lens::Sanitized), None]);
}

#[test]
fn an_extreme_that_the_validator_rejects_is_made_anew() {
    let at_the_bounds = |rejects: fn(&Case) -> bool| {
        let executor = |case: &Case, _: Mode| {
            if rejects(case) { Ok(Outcome::Invalid(String::new()).into()) } else { passes() }
        };
        let specified = Specified::new(spec(ARRAY), Seed(1), None, true);
        let mut plan = specified.plan();
        plan.retain(|strategy| matches!(strategy.stage(), Stage::Bounds | Stage::Largest));
        let (tally, _) = search(&executor, Vec::new(), plan, NO_STOP);
        (tally.cases(), tally.rejected)
    };
    let (all, _) = at_the_bounds(|_| false);
    assert_eq!(at_the_bounds(|_| true), (0, 3 * all));
    let (accepted, rejected) = at_the_bounds(|case| numbers(case)[1] % 2 == 1);
    assert!(accepted <= all && accepted + rejected > all);
}
