//! Bugs that a search finds only by what it learns. Each is also shown to escape one that does not.

use std::sync::Mutex;
use std::time::Duration;

use engine::seed::Seed;
use engine::{
    Answer, Case, Executor, Feature, Lens, Mode, Observation, Outcome, Readiness, Specified, Stop,
    Timing, dictionary,
};

use crate::{ARRAY, Seen, array, counted, numbers, on_threads, search, spec, text, wrong_if};

type Program<'a> = &'a (dyn Fn(&Case, Mode) -> Seen + Sync);

struct Trial<'a> {
    spec: &'a str,
    source: &'a str,
    samples: Vec<Case>,
    stop: Stop,
}

impl<'a> Trial<'a> {
    fn of(spec: &'a str, cases: u64) -> Self {
        Self { spec, source: "", samples: Vec::new(), stop: counted(cases) }
    }

    /// The failing input, and how many cases ran.
    fn run(&self, program: Program, learns: bool) -> (Option<String>, u64) {
        let specified = Specified::new(spec(self.spec), Seed(1), None, false);
        let mut plan = specified.plan();
        plan.insert(0, Box::new(engine::Replay::default()));
        if learns {
            plan.extend(specified.learning_plan(dictionary([self.source.as_bytes()])));
        }
        let (tally, found) = search(&program, self.samples.clone(), plan, self.stop);
        (found.unwrap().map(|found| text(&found.case).to_owned()), tally.cases())
    }

    #[track_caller]
    fn needs_learning(&self, program: Program) {
        assert_eq!(
            [false, true].map(|learns| self.run(program, learns).0.is_some()),
            [false, true]
        );
    }
}

/// It is wrong if the list starts with six particular digits, and has a branch for each of them.
fn lock(case: &Case, _: Mode) -> Seen {
    let opened =
        numbers(case)[1..].iter().zip([3, 1, 4, 1, 5, 9]).take_while(|(a, b)| *a == b).count();
    let features = (0..=opened).map(|site| Feature::Site(site, 1)).collect();
    Ok(Observation { features, ..wrong_if(opened == 6)? })
}

const DIGITS: &str = "n\na[n]\n6 <= n <= 12\n0 <= a <= 15";

#[test]
fn new_branches_lead_to_a_deep_one() {
    let trial = Trial::of(DIGITS, 30_000);
    trial.needs_learning(&lock);
    let blind = |case: &Case, mode| Ok(Observation { features: Vec::new(), ..lock(case, mode)? });
    assert_eq!(trial.run(&blind, true).0, None);
}

#[test]
fn a_search_that_learns_is_the_same_on_any_threads() {
    let [one, five] =
        [1, 5].map(|threads| on_threads(threads, || Trial::of(DIGITS, 30_000).run(&lock, true)));
    assert!(one.0.is_some() && one == five, "{one:?} {five:?}");
}

#[test]
fn a_number_of_the_source_becomes_a_value_and_a_length() {
    let trial = Trial { source: "MOD = 123456789; int a[777];", ..Trial::of(ARRAY, 6_000) };
    trial.needs_learning(&|case, _| wrong_if(numbers(case).contains(&(2 * 123_456_789))));
    trial.needs_learning(&|case, _| wrong_if(numbers(case)[0] == 778));
}

#[test]
fn a_word_of_the_source_is_spelt() {
    let trial =
        Trial { source: "find(\"needle\")", ..Trial::of("s\ns in \"a-z\"\n1 <= |s| <= 50", 4_000) };
    trial.needs_learning(&|case, _| wrong_if(text(case).contains("needle")));
}

#[test]
fn a_sample_is_a_place_to_start_from() {
    let trial =
        Trial { samples: vec![array(&[70_001, 80_002, 90_003])], ..Trial::of(ARRAY, 4_000) };
    trial.needs_learning(&|case, _| {
        wrong_if(numbers(case).windows(2).any(|it| it == [80_002, 80_002]))
    });
}

#[test]
fn cost_is_climbed() {
    // Its steps grow with the number of places where the list rises by exactly 3.
    let program = |case: &Case, _| {
        let steps = numbers(case)[1..].windows(2).filter(|it| it[1] == it[0] + 3).count() as u64;
        let mut seen = wrong_if(steps >= 7)?;
        seen.cost.steps = Some(steps);
        Ok(seen)
    };
    Trial::of("a[14]\n0 <= a <= 8", 20_000).needs_learning(&program);
}

/// Runs a `case` past a reference that takes `work` seconds for it. Only then can it be `wrong`.
fn against(case: &Case, work: f64, is_wrong: bool) -> Seen {
    let time = Duration::from_secs_f64(work.min(1e6));
    let (mut seen, timing) = match case.answer {
        Answer::Skipped => (Outcome::Unchecked.into(), None),
        Answer::Within(patience) if time > patience => {
            (Outcome::Unchecked.into(), Some(Timing::GaveUp(patience)))
        }
        _ => (wrong_if(is_wrong)?, Some(Timing::Took(time))),
    };
    seen.cost.reference = timing;
    Ok(seen)
}

/// A search that follows the reference's speed. Its count ends it long before its time.
fn timed(spec: &str, cases: u64) -> Trial<'_> {
    Trial {
        stop: Stop::At { cases: Some(cases), time: Some(Duration::from_secs(600)) },
        ..Trial::of(spec, 0)
    }
}

#[test]
fn a_long_list_is_judged_with_few_queries() {
    let program = |case: &Case, _| {
        let [n, q] =
            [0, 1].map(|at| text(case).split_whitespace().nth(at).unwrap().parse::<f64>().unwrap());
        against(case, n * q * 1e-6, n > 4_500.0 && q > 10.0)
    };
    let trial = timed("n q\na[n]\nb[q]\n1 <= n, q <= 5000\n0 <= a, b <= 9", 100_000);
    assert!(trial.run(&program, true).0.is_some());
}

#[test]
fn lists_between_the_small_and_the_largest_are_judged() {
    let program = |case: &Case, _| {
        let (n, q) = (numbers(case)[0], numbers(case)[1]);
        against(case, 0.0, (2_100..6_000).contains(&n) && (2_100..6_000).contains(&q))
    };
    Trial::of("n q\na[n]\nb[q]\n1 <= n, q <= 30000\n0 <= a, b <= 9", 3_000)
        .needs_learning(&program);
}

#[test]
fn large_ends_are_judged_where_the_range_is_short() {
    let program = |case: &Case, _| {
        let [l, r] = numbers(case)[..] else { panic!() };
        against(case, (r - l) as f64 * 1e-6, (1 << 50..1 << 59).contains(&l) && r - l > 100)
    };
    assert!(timed("l r\n1 <= l <= r <= 10^18", 20_000).run(&program, true).0.is_some());
}

#[test]
fn the_inputs_of_a_repeatable_search_do_not_follow_the_reference_s_speed() {
    let tried = |pace: f64| {
        let tried = Mutex::new(Vec::new());
        let program = |case: &Case, _| {
            tried.lock().unwrap().push((text(case).to_owned(), case.answer == Answer::Skipped));
            against(case, pace * case.size as f64, false)
        };
        on_threads(1, || Trial::of(ARRAY, 3_000).run(&program, false));
        tried.into_inner().unwrap().into_iter().unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let [(fast, never_skipped), (slow, skipped)] = [1e-4, 5e-3].map(tried);
    assert!(fast == slow && !never_skipped.contains(&true));
    assert!((1..300).contains(&skipped.iter().filter(|&&it| it).count()));
}

/// Its traced build keeps a loop of n steps that the plain one has lost.
#[derive(Default)]
struct SlowWhenTraced(Mutex<Vec<Timing>>);

impl Executor<()> for SlowWhenTraced {
    fn run(&self, case: &Case, _: Mode) -> Seen {
        let (time, limit) = (Duration::from_nanos(numbers(case)[0] as u64), Duration::from_secs(4));
        let timing = if time > limit { Timing::GaveUp(limit) } else { Timing::Took(time) };
        let mut seen = wrong_if(false)?;
        seen.cost.steps = Some(1);
        seen.cost.other_build = (case.lens == Lens::Traced).then_some(timing);
        self.0.lock().unwrap().extend(seen.cost.other_build);
        Ok(seen)
    }

    fn readiness(&self, lens: Lens) -> Readiness {
        if lens == Lens::Sanitized { Readiness::Never } else { Readiness::Now }
    }
}

#[test]
fn a_build_that_times_out_is_kept_to_the_inputs_that_it_can_run() {
    let specified = Specified::new(spec("n\n1 <= n <= 10^18"), Seed(1), None, false);
    let (mut plan, program) = (specified.plan(), SlowWhenTraced::default());
    plan.extend(specified.learning_plan(dictionary([])));
    search(&program, Vec::new(), plan, counted(8_000)).1.unwrap();
    let traced = program.0.into_inner().unwrap();
    let timeouts = traced.iter().filter(|it| matches!(it, Timing::GaveUp(_))).count();
    assert!((1..20).contains(&timeouts) && traced.len() > 200, "{timeouts} of {}", traced.len());
}
