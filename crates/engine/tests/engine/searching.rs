//! What a search runs, and what its strategies are told.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use engine::seed::Seed;
use engine::{
    Answer, Case, Corpus, Error, Feature, Generation, Listed, Mode, Observation, Outcome, Plan,
    Proposal, Replay, Search, Specified, Stage, Stop, Stopwatch, Strategy,
};

use crate::{ARRAY, NO_STOP, array, numbers, on_threads, passes, spec, text, wrong_if};

/// The cases run in each stage of a plan with 3 replayed, 100 tiny and 20 at the bounds.
fn cases_run(stop: Stop) -> [u64; 4] {
    let stages = [(Stage::Tiny, 100, 1), (Stage::Bounds, 2, 10), (Stage::Random, u64::MAX, 7)];
    let mut plan: Plan<()> = vec![Box::new(Replay::default())];
    plan.extend(stages.map(|(stage, inputs, each)| {
        let make = |counts_as| Case { counts_as, ..Case::of_text(*b"") };
        Listed::boxed(stage, (0..inputs).map(move |_| Proposal::of_many(each, make)))
    }));
    let (executor, saved) = (|_: &Case, _| passes(), Corpus::new(vec![array(&[1]); 3]));
    let (tally, _) = Search::new(&executor, saved).find(plan, stop, |_| Ok(true));
    [Stage::Replayed, Stage::Tiny, Stage::Bounds, Stage::Random].map(|it| tally.cases_in(it))
}

#[test]
fn a_count_is_met_exactly_and_tiny_inputs_take_at_most_half() {
    let counted = |cases| cases_run(Stop::At { cases: Some(cases), time: None });
    assert_eq!(counted(1), [1, 0, 0, 0]);
    assert_eq!(counted(30), [3, 12, 15, 0]);
    assert_eq!(counted(1000), [3, 100, 20, 877]);
}

#[test]
fn only_the_default_stop_waits_for_the_bounds() {
    assert_eq!(cases_run(Stop::AfterAbout(Duration::ZERO)), [3, 0, 20, 0]);
    assert_eq!(cases_run(Stop::At { cases: None, time: Some(Duration::ZERO) }), [1, 0, 0, 0]);
}

/// Adds each digit in turn to the newest case of the corpus.
struct Extend;

impl<'a> Strategy<'a, ()> for Extend {
    fn stage(&self) -> Stage {
        Stage::Random
    }

    fn propose(&mut self, corpus: &Corpus) -> Result<Option<Generation<'a>>, Error> {
        let start = corpus.cases().last().map_or("", text).to_owned();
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
            let stop = Stop::At { cases: Some(1000), time: None };
            Search::new(&executor, Corpus::default())
                .find(vec![Box::new(Extend)], stop, |_| Ok(true))
        });
        assert_eq!((text(&found.unwrap().unwrap().case), tally.cases()), (NEEDLE, 119));
    }
}

#[test]
fn a_search_goes_on_past_a_failure_that_is_not_wanted() {
    let cases = (1..9).map(|value| Proposal::ready(array(&[value])));
    let executor = |case: &Case, _| wrong_if(numbers(case)[1] % 2 == 0);
    let search = Search::new(&executor, Corpus::default());
    let plan = vec![Listed::boxed(Stage::Random, cases)];
    let (_, found) = search.find(plan, NO_STOP, |found| Ok(numbers(&found.case)[1] > 4));
    assert_eq!(text(&found.unwrap().unwrap().case), "1\n6\n");
}

/// The inputs of a search, each with whether the reference is asked. It takes `pace` for each value.
fn inputs_tried(is_repeatable: bool, pace: Duration) -> Vec<(String, bool)> {
    let stopwatch: Arc<Stopwatch> = Arc::new(move |case: &Case| {
        let time = pace * case.size as u32;
        Ok(matches!(case.answer, Answer::Within(patience) if time < patience).then_some(time))
    });
    let (specified, tried) =
        (Specified::new(spec(ARRAY), Seed(1), None, is_repeatable), Mutex::new(Vec::new()));
    let record = |case: &Case, _| {
        tried.lock().unwrap().push((text(case).to_owned(), case.answer != Answer::Skipped));
        passes()
    };
    let stop = Stop::At { cases: Some(600), time: None };
    on_threads(1, || {
        let plan = specified.plan(Some(stopwatch));
        Search::new(&record, Corpus::default()).find(plan, stop, |_| Ok(true)).1.unwrap();
    });
    tried.into_inner().unwrap()
}

#[test]
fn the_inputs_of_a_repeatable_search_do_not_follow_the_reference_s_speed() {
    let paces = [1, 5].map(Duration::from_millis);
    let texts = |tried: Vec<(String, bool)>| Vec::from_iter(tried.into_iter().map(|it| it.0));
    let [fast, slow] = paces.map(|pace| inputs_tried(true, pace));
    assert!(slow.iter().all(|(text, is_asked)| !is_asked || text.split_whitespace().count() < 110));
    assert!(slow.iter().filter(|it| it.1).count() > 450);
    assert_eq!(texts(fast), texts(slow));
    let [fast, slow] = paces.map(|pace| texts(inputs_tried(false, pace)));
    assert_ne!(fast, slow);
}

#[test]
fn a_reference_that_answers_only_short_inputs_still_gets_large_values() {
    let stopwatch: Arc<Stopwatch> =
        Arc::new(|case: &Case| Ok((case.size < 5).then_some(Duration::ZERO)));
    let specified = Specified::new(spec(ARRAY), Seed(1), None, false);
    let executor =
        |case: &Case, _| wrong_if(case.answer != Answer::Skipped && numbers(case)[1] > 1000);
    let stop = Stop::At { cases: Some(100), time: None };
    let (_, found) = Search::new(&executor, Corpus::default()).find(
        specified.plan(Some(stopwatch)),
        stop,
        |_| Ok(true),
    );
    assert!(found.unwrap().is_some() && specified.magnitude_answered().is_none());
}

#[test]
fn an_extreme_that_the_validator_rejects_is_made_anew() {
    let at_the_bounds = |rejects: fn(&Case) -> bool| {
        let executor = |case: &Case, _: Mode| {
            if rejects(case) { Ok(Outcome::Invalid(String::new()).into()) } else { passes() }
        };
        let specified = Specified::new(spec(ARRAY), Seed(1), None, true);
        let mut plan = specified.plan(None);
        plan.retain(|strategy| strategy.stage() == Stage::Bounds);
        let (tally, _) =
            Search::new(&executor, Corpus::default()).find(plan, NO_STOP, |_| Ok(true));
        (tally.cases(), tally.rejected)
    };
    let (all, _) = at_the_bounds(|_| false);
    assert_eq!(at_the_bounds(|_| true), (0, 3 * all));
    let (accepted, rejected) = at_the_bounds(|case| numbers(case)[1] % 2 == 1);
    assert!(accepted <= all && accepted + rejected > all);
}
