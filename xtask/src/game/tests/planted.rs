//! Planted bugs are caught, blamed on the right solver, and shrunk.

use engine::seed::Seed;
use engine::{Proof, Shrunk};
use judge::{Runner, Verdict};
use proptest::prelude::*;
use solver::pebble::Colour::Blue;
use solver::{pebble, stones};

use super::{built_in, posed};
use crate::game::solvers::{Solve, Solvers};
use crate::game::values::positions;
use crate::game::{Method, Positions, Rules, Scope, pebble::Pebble, stones::Stones};
use crate::problem::{Finding, Judging};
use crate::testing::{planted, proptest_config, search, text};

fn among_solvers<G: Positions>(name: &str, solve: Solve<G>) -> Finding {
    let scope = Scope { is_for_program: false, max_size: None, exhaustive: None };
    let problem = built_in(name).problem(Seed(1), scope, Judging::default());
    let solvers =
        Solvers::<G>::new(built_in(name), solve, G::SIZES.brute_affordable, Runner::default());
    search(&solvers, problem.plan(None)).1.unwrap()
}

/// Skips to the random inputs, whose failures are large and untidy.
fn in_program<G: Positions>(
    name: &str,
    seed: u64,
    bug: impl Fn(&[G::Position]) -> bool + Sync,
) -> Finding {
    let problem = posed(name, seed, None);
    let random = problem.plan(None).split_off(3);
    let found = search(&planted(|case| bug(positions::<G>(case))), random).1.unwrap();
    assert_eq!(problem.inputs.objection(&found.case), None);
    found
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
    assert_eq!(text(&found), "7 3\nPPCCCCC\n");
    assert_eq!((found.failure.evidence.solver.as_str(), found.proof), ("dp", Proof::Minimal));
    assert_eq!(
        (&*found.failure.evidence.expected.unwrap(), &*found.failure.evidence.actual),
        (&b"NE\n"[..], &b"DA\n"[..])
    );
    assert_eq!(found.failure.evidence.other_outputs.len(), 2);
}

#[test]
fn a_solver_that_panics_is_a_runtime_error() {
    let found = among_solvers::<Stones>("stones", |method, position, memory| {
        assert!(method != Method::Fast || position.piles().len() < 50, "planted");
        Stones::solve(method, position, memory)
    });
    assert_eq!(positions::<Stones>(&found.case)[0].piles(), [1; 50]);
    let fault = found.failure.evidence.fault;
    assert_eq!((fault.verdict, fault.detail.as_str()), (Verdict::RuntimeError, "panic: planted"));
    assert_eq!((found.failure.evidence.solver.as_str(), found.shrunk), ("fast", Shrunk::Finished));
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
        let found = in_program::<Pebble>("pebble", seed, |cases| bug(&cases[0]));
        assert!(found.case.size * 100 <= smallest * 105, "{smallest}: {}", text(&found));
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
        let found = in_program::<Stones>("stones-hdu", seed, bug);
        assert_eq!(positions::<Stones>(&found.case).len(), cases, "seed {seed}");
        assert!(found.case.size * 100 <= size * 105, "{size}, seed {seed}: {}", found.case.size);
    }
}

/// Fails on a scattering of inputs from some size up, so that edits give no smooth path down.
fn scattered_bug<G: Rules>(from_size: u64, salt: u64) -> impl Fn(&[G::Position]) -> bool + Sync {
    move |cases| {
        let hash = G::write(cases)
            .bytes()
            .fold(salt, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        G::total_size(cases) >= from_size && (hash >> 32) % 9 == 0
    }
}

fn check_shrinking<G: Positions>(name: &str, seed: u64, from_size: u64) {
    let bug = scattered_bug::<G>(from_size, seed);
    let found = in_program::<G>(name, seed, &bug);
    assert!(bug(positions::<G>(&found.case)));
    let mut shorter = (G::SIZES.smallest..found.case.size).flat_map(G::inputs);
    assert!(found.proof == Proof::Nothing || !shorter.any(|cases| bug(&cases)));
}

proptest! {
    #![proptest_config(proptest_config(24))]

    #[test]
    fn a_shrunk_input_is_valid_and_still_fails(seed: u64, from_size in 1..24_u64) {
        check_shrinking::<Pebble>("pebble", seed, from_size);
        check_shrinking::<Stones>("stones", seed, from_size);
    }
}
