//! Which tests a suite chooses.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use engine::{Answer, Case, Executor, Origin, Suite};

use crate::{case, numbers, slow, wrong_if};

fn number(value: i64) -> Case {
    case("x\n1 <= x <= 1000", &format!("{value}\n"))
}

fn chosen(suite: &Suite<()>) -> Vec<i64> {
    suite.tests.iter().map(|test| numbers(&test.case)[0]).collect()
}

#[test]
fn only_needed_tests_stay_and_the_bounds_are_added() {
    let programs = [5, 50].map(|from| move |case: &Case, _| wrong_if(numbers(case)[0] >= from));
    let programs = programs.each_ref().map(|it| it as &dyn Executor<()>);
    let mut suite = Suite::new(&programs, &|case| Ok(Some(case)));
    suite.add(Case { origin: Origin::File("old".into()), ..number(2) }).unwrap();
    [5, 50, 50].into_iter().try_for_each(|value| suite.add(number(value))).unwrap();
    suite.drop_needless();
    assert_eq!(chosen(&suite), [2, 50]);
    suite.reach_bounds(&[7, 1, 8, 1000].map(number), 0).unwrap();
    assert_eq!(chosen(&suite), [2, 50, 1, 1000]);
    suite.reach_bounds(&[7, 1, 8].map(number), 5).unwrap();
    assert_eq!(chosen(&suite), [2, 50, 1, 1000, 7]);
}

#[test]
fn a_failure_counts_only_if_every_judge_would_see_it() {
    let runs = AtomicU32::new(0);
    let moody = |_: &Case, _| wrong_if(runs.fetch_add(1, Relaxed) != 4);
    let programs: [&dyn Executor<()>; 3] =
        [&moody, &|_: &Case, _| slow(1.5), &|_: &Case, _| slow(2.0)];
    let mut suite = Suite::new(&programs, &|case| Ok(Some(case)));
    suite.add(number(1)).unwrap();
    assert_eq!([0, 1, 2].map(|program| suite.fails(program)), [false, false, true]);
    assert_eq!(Vec::from_iter(suite.unsteady), [0, 1]);
}

#[test]
fn large_tests_with_new_answers_go_first() {
    let large_tests = |answer: fn(i64) -> i64| {
        let text = move |case: &Case| Arc::from(answer(numbers(case)[0]).to_string().as_bytes());
        let answered = |case| Ok(Some(Case { answer: Answer::Given(text(&case)), ..case }));
        let mut suite = Suite::new(&[], &answered);
        suite.vary(&Vec::from_iter((1..99).map(number)), 1, |case| Ok(Some(text(case)))).unwrap();
        chosen(&suite)
    };
    assert_eq!(large_tests(|x| x / 2), [1, 2, 4, 6, 8, 10, 12, 14]);
    assert_eq!(large_tests(|x| x / 20), [1, 20, 2, 3, 4]);
}
