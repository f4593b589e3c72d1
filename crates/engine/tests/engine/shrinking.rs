//! What shrinking finds, and what it claims.

use std::collections::HashMap;
use std::sync::Mutex;

use engine::{
    Budget, Case, Error, Executor, Failure, HelperTrouble, Mode, Outcome, Proof, Recurrence,
    Shrinking, Shrunk, Symptom,
};
use proptest::prelude::*;

use crate::{
    array, case, fails, find, numbers, on_threads, passes, shrunk, slow, text, try_to_shrink,
    wrong_if,
};

#[test]
fn minimal_is_said_only_when_the_smaller_values_were_tried_too() {
    let ends = |runs| {
        let multiples = |case: &Case, _| wrong_if(numbers(case)[0] % 9973 == 0);
        let found = shrunk(multiples, case("n\n1 <= n <= 10^9", "19946\n"), runs);
        (numbers(&found.case)[0], found.proof)
    };
    assert_eq!(ends(1), (19946, Proof::Shortest));
    assert_eq!(ends(30_000), (9973, Proof::Minimal));
}

#[test]
fn nothing_is_proved_if_a_simpler_input_could_not_be_judged() {
    let broken = || {
        let trouble =
            HelperTrouble { message: String::new(), report: String::new(), has_hung: false };
        Ok(Outcome::HelperFailed(Box::new(trouble)).into())
    };
    let only_warm = |mode| wrong_if(mode == Mode::Warm);
    let odd_ones: [&(dyn Fn(Mode) -> crate::Seen + Sync); 4] =
        [&|_| passes(), &|_| broken(), &|_| slow(3.0), &only_warm];
    let proofs = odd_ones.map(|odd| {
        let executor = |case: &Case, mode| match numbers(case)[0] {
            3 => odd(mode),
            n => wrong_if(n > 6),
        };
        shrunk(executor, case("n\n1 <= n <= 99", "50\n"), 500).proof
    });
    assert_eq!(proofs, [Proof::Minimal, Proof::Shortest, Proof::Shortest, Proof::Shortest]);
}

#[test]
fn a_bug_that_shows_only_cold_is_shrunk_cold() {
    let executor = |case: &Case, mode| wrong_if(mode != Mode::Warm && numbers(case)[0] > 6);
    let mut found = find(&|_: &Case, _| wrong_if(true), vec![case("n\n1 <= n <= 99", "50\n")])
        .1
        .unwrap()
        .unwrap();
    let budget = Budget { runs: 500, time: None };
    Shrinking { executor: &executor, budget, others: Vec::new(), keep: &|_| {} }
        .shrink(&mut found)
        .unwrap();
    assert_eq!((text(&found.case), found.proof), ("7\n", Proof::Minimal));
}

#[test]
fn nothing_is_proved_of_a_bug_that_needs_an_odd_spelling() {
    let given = Case { text: b"2\n0 0 \n"[..].into(), ..array(&[0, 0]) };
    let found = shrunk(|case, _| wrong_if(text(case).contains(" \n")), given.clone(), 500);
    assert_eq!((text(&found.case), found.proof), ("2\n0 0 \n", Proof::Nothing));
    let found = shrunk(|case, _| wrong_if(case.size > 2), given, 500);
    assert_eq!(text(&found.case), "2\n0 0\n");
}

#[test]
fn a_sound_failure_is_not_given_up_for_one_of_the_reference_s() {
    struct WrongAtZero;
    impl Executor<()> for WrongAtZero {
        fn run(&self, _: &Case, _: Mode) -> crate::Seen {
            wrong_if(true)
        }

        fn review(&self, case: &Case, failure: Failure<()>) -> Result<Option<Failure<()>>, Error> {
            Ok((text(case) != "1\n0\n").then_some(failure))
        }
    }
    let (found, result) = try_to_shrink(&WrongAtZero, array(&[4, 5]), 99);
    assert_eq!((text(&found.case), found.shrunk, result), ("2\n4 5\n", Shrunk::Undone, Ok(())));
}

#[test]
fn an_error_leaves_the_best_failure_so_far() {
    let breaks_when_small = |case: &Case, _| match case.size {
        ..=2 => Err(Error::Setup(String::new())),
        _ => wrong_if(true),
    };
    let (found, result) = try_to_shrink(&breaks_when_small, array(&[5; 40]), 500);
    assert!(result.is_err() && found.case.size > 2);
    assert_eq!((found.shrunk, found.proof), (Shrunk::Unfinished, Proof::Nothing));
}

#[test]
fn shrinking_keeps_to_the_bug_that_was_found() {
    for (symptom, identity) in [(Symptom::WrongAnswer, "line 7"), (Symptom::Crash, "line 9")] {
        let two_bugs = |case: &Case, _| match case.size {
            40.. => fails(Symptom::Crash, "line 7"),
            _ => fails(symptom, identity),
        };
        assert_eq!(shrunk(two_bugs, array(&[5; 300]), 5000).case.size, 40);
    }
}

#[test]
fn a_chance_failure_does_not_replace_a_reliable_one() {
    // Short arrays fail only the first few times that they run.
    for (chances, size, ended) in [(1, 50, Shrunk::Finished), (3, 301, Shrunk::Undone)] {
        let runs = Mutex::new(HashMap::<_, u32>::new());
        let bug = |case: &Case, _| {
            let times = *runs
                .lock()
                .unwrap()
                .entry(case.text.clone())
                .and_modify(|it| *it += 1)
                .or_insert(1);
            wrong_if(case.size >= 50 || times <= chances)
        };
        let found = shrunk(bug, array(&[0; 300]), 5000);
        assert_eq!(
            (found.case.size, found.shrunk, found.recurrence),
            (size, ended, Recurrence::Always)
        );
    }
}

#[test]
fn edits_that_time_out_use_up_the_budget_sooner() {
    let original = array(&Vec::from_iter(0..40));
    let ended = [passes as fn() -> _, || slow(3.0)].map(|others| {
        let bug =
            |case: &Case, _| if case.text == original.text { wrong_if(true) } else { others() };
        shrunk(bug, original.clone(), 5000).shrunk
    });
    assert_eq!(ended, [Shrunk::Finished, Shrunk::OutOfRuns]);
}

#[test]
fn a_timeout_keeps_its_clear_margin() {
    let linear =
        |case: &Case, _| if case.size > 50 { slow(case.size as f64 / 50.0) } else { passes() };
    let found = shrunk(linear, array(&[0; 999]), 5000);
    assert!((100..300).contains(&found.case.size) && found.shrunk == Shrunk::NearTheLimit);
}

/// Every array of up to three digits below 4, with its length first.
fn small_arrays() -> impl Iterator<Item = Vec<i64>> {
    (1..=3_u32).flat_map(|n| {
        let digits = move |code: i64| (0..n).map(move |at| code >> (2 * at) & 3);
        (0..4_i64.pow(n)).map(move |code| std::iter::once(n.into()).chain(digits(code)).collect())
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The bug is a scattering of inputs, so edits give no smooth path down.
    #[test]
    fn every_claim_holds_and_is_the_same_on_any_threads(salt: u64, runs in 1..120_u64) {
        let is_wrong = |values: &[i64]| {
            let hash = values.iter().fold(salt, |hash, &it| (hash ^ it as u64).wrapping_mul(0x100_0000_01b3).rotate_left(29));
            values == [3; 4] || hash % 11 == 0
        };
        let start = case("n\na[n]\n1 <= n <= 3\n0 <= a <= 3", "3\n3 3 3\n");
        let [one, many] = [1, 4].map(|threads| {
            on_threads(threads, || shrunk(|case, _| wrong_if(is_wrong(&numbers(case))), start.clone(), runs))
        });
        prop_assert_eq!((text(&one.case), one.proof, one.shrunk), (text(&many.case), many.proof, many.shrunk));
        let rank = |values: &[i64]| (values.len(), values.iter().sum::<i64>());
        let best = small_arrays().filter(|it| is_wrong(it)).map(|it| rank(&it)).min().unwrap();
        let found = numbers(&one.case);
        prop_assert!(is_wrong(&found));
        prop_assert!(one.proof < Proof::Shortest || rank(&found).0 == best.0);
        prop_assert!(one.proof < Proof::Minimal || rank(&found) == best);
        prop_assert!(runs < 90 || one.proof == Proof::Minimal);
    }
}
