//! Planted bugs are caught, blamed on the right solver, and shrunk.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use judge::{Error, Verdict};
use proptest::prelude::*;
use solver::pebble::Colour::Blue;
use solver::{pebble, stones};

use super::{built_in, posed};
use crate::game::solvers::{Solve, Solvers};
use crate::game::{Method, Positions, Rules, Scope, pebble::Pebble, stones::Stones};
use crate::problem::{Judging, Mode, Subject, Test, Trial};
use crate::search::testing::{Planted, on_threads, only, proptest_config, search, wrong_if};
use crate::search::{Found, Shrunk};
use crate::seed::Seed;

type Cases<G> = Vec<<G as Rules>::Position>;

fn cases_of<G: Rules>(found: &Found) -> Cases<G> {
    G::cases(&found.test.input.text)
}

fn planted<G: Rules>(bug: impl Fn(&Cases<G>) -> Option<Verdict> + Sync) -> impl Subject {
    Planted(move |text: &[u8]| bug(&G::cases(text)))
}

fn among_solvers<G: Rules>(name: &str, solve: Solve<G>) -> Found {
    let scope = Scope { is_for_program: false, max_size: None, exhaustive: None };
    let problem = built_in(name).problem(Seed(1), scope, Judging::default());
    let solvers = Solvers::<G>::new(built_in(name), solve, G::SIZES.brute_affordable);
    search(&problem, &solvers, problem.plan(Vec::new())).found.unwrap()
}

/// Skips to the random inputs, whose failures are large and untidy.
fn in_program<G: Rules>(
    name: &str,
    seed: u64,
    bug: impl Fn(&Cases<G>) -> Option<Verdict> + Sync,
) -> Found {
    let problem = posed(name, seed, None);
    let random = problem.plan(Vec::new()).split_off(3);
    let found = search(&problem, &planted::<G>(bug), random).found.unwrap();
    assert_eq!(problem.format.objection(&found.test.input), None);
    found
}

fn shrunk_from(
    cases: Cases<Pebble>,
    bug: impl Fn(&Cases<Pebble>) -> Option<Verdict> + Sync,
) -> Found {
    let plan = only(Pebble::input(&cases));
    search(&posed("pebble", 1, None), &planted::<Pebble>(bug), plan).found.unwrap()
}

fn antun_wins(position: &pebble::Position) -> bool {
    pebble::fast::first_player_wins(position).unwrap()
}

fn leading_blues(position: &pebble::Position) -> usize {
    position.row().iter().take_while(|&&pebble| pebble == Blue).count()
}

#[test]
fn a_wrong_solver_is_named_and_its_input_made_minimal() {
    let found = among_solvers::<Pebble>("pebble", |method, position, memory| {
        let flips =
            method == Method::Dp && position.reds_to_lose() == 3 && leading_blues(position) > 1;
        Ok(Pebble::solve(method, position, memory)? ^ flips)
    });
    assert_eq!(found.text(), "7 3\nPPCCCCC\n");
    assert_eq!((found.failure.solver.as_str(), found.shrunk), ("dp", Shrunk::Minimal));
    assert_eq!(
        (&*found.failure.expected.unwrap(), &*found.failure.actual),
        (&b"NE\n"[..], &b"DA\n"[..])
    );
    assert_eq!(found.failure.other_outputs.len(), 2);
}

#[test]
fn a_solver_that_panics_is_a_runtime_error() {
    let found = among_solvers::<Stones>("stones", |method, position, memory| {
        assert!(method != Method::Fast || position.piles().len() < 50, "planted");
        Stones::solve(method, position, memory)
    });
    assert_eq!(cases_of::<Stones>(&found)[0].piles(), [1; 50]);
    let fault = found.failure.fault;
    assert_eq!((fault.verdict, fault.detail.as_str()), (Verdict::RuntimeError, "panic: planted"));
    assert_eq!((found.failure.solver.as_str(), found.shrunk), ("fast", Shrunk::Locally));
}

#[test]
fn a_large_pebble_failure_ends_within_five_percent_of_the_smallest() {
    type Bug = fn(&pebble::Position) -> bool;
    let bugs: [(Bug, u64); 7] = [
        (|position| position.reds_to_lose() >= 128, 255),
        (|position| position.reds_to_lose() >= 128 && antun_wins(position), 256),
        (|position| position.reds_to_lose() >= 128 && !antun_wins(position), 255),
        (|position| leading_blues(position) >= 64, 65),
        (|position| leading_blues(position) >= 64 && antun_wins(position), 66),
        (|position| leading_blues(position) >= 64 && !antun_wins(position), 65),
        (
            |position| {
                leading_blues(position) >= 20
                    && position.reds_to_lose() >= 33
                    && antun_wins(position)
            },
            86,
        ),
    ];
    for ((bug, smallest), seed) in
        bugs.into_iter().flat_map(|bug| (1..=12).map(move |seed| (bug, seed)))
    {
        let found = in_program::<Pebble>("pebble", seed, |cases| wrong_if(bug(&cases[0])));
        assert!(found.test.input.size * 100 <= smallest * 105, "{smallest}: {}", found.text());
    }
}

#[test]
fn a_stones_failure_keeps_only_the_cases_it_needs() {
    let wins = stones::fast::first_player_wins;
    type Bug<'a> = &'a (dyn Fn(&[stones::Position]) -> bool + Sync);
    let bugs: [(Bug, usize, u64); 5] = [
        (&|cases| cases.iter().any(|case| case.piles().len() >= 30 && !wins(case)), 1, 30),
        (
            &|cases| {
                cases.iter().any(|case| case.piles().iter().any(|&pile| pile > 255) && wins(case))
            },
            1,
            257,
        ),
        (
            &|cases| cases.windows(2).any(|pair| pair[0].stones() > 99 && pair[1].piles() == [1]),
            2,
            101,
        ),
        (&|cases| cases.len() >= 1000, 1000, 1000),
        (&|cases| cases.iter().skip(999).any(|case| !wins(case)), 1000, 1001),
    ];
    for ((bug, cases, size), seed) in
        bugs.into_iter().flat_map(|bug| (1..=4).map(move |seed| (bug, seed)))
    {
        let found = in_program::<Stones>("stones-hdu", seed, |cases| wrong_if(bug(cases)));
        assert_eq!(cases_of::<Stones>(&found).len(), cases, "seed {seed}");
        assert!(found.test.input.size * 100 <= size * 105, "seed {seed}");
    }
}

#[test]
fn shrinking_keeps_the_verdict() {
    let found =
        shrunk_from(vec![Pebble::corners(350).remove(0)], |cases| {
            match Pebble::total_size(cases) {
                40.. => Some(Verdict::RuntimeError),
                _ => Some(Verdict::WrongAnswer),
            }
        });
    assert_eq!(found.test.input.size, 40);
}

#[test]
fn an_input_is_not_minimal_if_a_smaller_one_could_not_be_run() {
    struct BreaksWhenSmall;
    impl Subject for BreaksWhenSmall {
        fn run(&self, test: &Test, mode: Mode) -> Result<Trial, Error> {
            match test.input.size {
                2 if mode == Mode::Quick => Err(Error::Setup("cannot run".to_owned())),
                size => Planted(|_: &[u8]| wrong_if(size > 3)).run(test, mode),
            }
        }
    }
    let problem = posed("pebble", 1, None);
    let outcome = search(&problem, &BreaksWhenSmall, problem.plan(Vec::new()));
    assert_eq!(
        (outcome.found.unwrap().shrunk, outcome.error.is_some()),
        (Shrunk::Unfinished, true)
    );
}

#[test]
fn a_chance_failure_does_not_replace_a_reliable_one() {
    // Short rows fail only the first few times that they run.
    for (chances, size) in [(1, 50), (3, 350)] {
        let runs = Mutex::new(HashMap::new());
        let bug = |cases: &Cases<Pebble>| {
            let times = *runs
                .lock()
                .unwrap()
                .entry(cases.clone())
                .and_modify(|times| *times += 1)
                .or_insert(1);
            wrong_if(Pebble::total_size(cases) >= 50 || times <= chances)
        };
        let found = shrunk_from(vec![Pebble::corners(350).remove(0)], bug);
        assert_eq!((found.test.input.size, found.flaky), (size, false));
    }
}

#[test]
fn edits_that_time_out_use_up_the_budget_sooner() {
    let row = vec![pebble::read(format!("300 1 {}", "CCP".repeat(100)).as_bytes()).unwrap()];
    let shrunk = |others: Option<Verdict>| {
        shrunk_from(row.clone(), |cases| wrong_if(*cases == row).or(others)).shrunk
    };
    assert_eq!([None, Some(Verdict::TimeLimit)].map(shrunk), [Shrunk::Locally, Shrunk::OutOfRuns]);
}

#[test]
fn a_failure_that_stops_repeating_is_flaky_unless_it_was_a_timeout() {
    let failing_first = |times: usize, verdict: Verdict| {
        let runs = AtomicUsize::new(0);
        let bug = |_: &Cases<Pebble>| (runs.fetch_add(1, Relaxed) < times).then_some(verdict);
        let problem = posed("pebble", 1, Some(4));
        let outcome =
            on_threads(1, || search(&problem, &planted::<Pebble>(bug), problem.plan(Vec::new())));
        outcome.found.map(|found| found.flaky).ok_or(outcome.coverage.cases())
    };
    assert_eq!(
        [1, 3, usize::MAX].map(|times| failing_first(times, Verdict::WrongAnswer)),
        [Ok(true), Ok(true), Ok(false)]
    );
    assert_eq!(
        [1, 2].map(|times| failing_first(times, Verdict::TimeLimit)),
        [Err(30_000), Ok(false)]
    );
}

/// Fails on a scattering of inputs from some size up, so that edits give no smooth path down.
fn scattered_bug<G: Rules>(from_size: u64, salt: u64) -> impl Fn(&Cases<G>) -> bool + Sync {
    move |cases| {
        let hash = G::write(cases)
            .bytes()
            .fold(salt, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        G::total_size(cases) >= from_size && (hash >> 32) % 9 == 0
    }
}

fn check_shrinking<G: Positions>(name: &str, seed: u64, from_size: u64) {
    let bug = scattered_bug::<G>(from_size, seed);
    let [one, many] = [1, 5].map(|threads| {
        on_threads(threads, || in_program::<G>(name, seed, |cases| wrong_if(bug(cases))))
    });
    assert_eq!((one.text(), one.shrunk), (many.text(), many.shrunk));
    assert!(bug(&cases_of::<G>(&one)));
    if one.shrunk == Shrunk::Minimal {
        assert!(
            !(G::SIZES.smallest..one.test.input.size).flat_map(G::inputs).any(|cases| bug(&cases))
        );
    }
}

proptest! {
    #![proptest_config(proptest_config(24))]

    #[test]
    fn a_shrunk_input_is_valid_still_fails_and_is_the_same_on_any_threads(seed: u64, from_size in 1..24_u64) {
        check_shrinking::<Pebble>("pebble", seed, from_size);
        check_shrinking::<Stones>("stones", seed, from_size);
    }
}
