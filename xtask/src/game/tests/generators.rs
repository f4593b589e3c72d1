//! Generated inputs are valid, are what their shape says, and reach every bound.

use std::collections::HashSet;
use std::sync::Mutex;

use engine::seed::Seed;
use engine::{Case, Stage};
use proptest::prelude::*;
use solver::pebble::Colour::{Blue, Red};

use super::{built_in, posed};
use crate::game::{Positions, Rules, pebble::Pebble, stones::Stones, values};
use crate::testing::{planted, proptest_config, search};

fn check_shapes<G: Positions>(seed: u64, size: u64) {
    for shape in G::SHAPES {
        let largest = shape.largest.min(G::SIZES.judged);
        for size in [size, largest - size % 3].map(|size| size.clamp(G::SIZES.smallest, largest)) {
            let cases = [(shape.make)(&mut Seed(seed).rng(0), size)];
            assert_eq!(G::size(&cases[0]), size, "{}", shape.name);
            assert!(G::is_judged(&cases[0]), "{}: {cases:?}", shape.name);
            assert_eq!(G::read(G::write(&cases).as_bytes()).flatten().collect::<Vec<_>>(), cases);
        }
    }
}

/// Every input that a program is given in a search, after checking that the judge could give it.
fn inputs_given<G: Positions>(
    name: &str,
    max_size: Option<u64>,
    random: bool,
) -> Vec<Vec<G::Position>> {
    let problem = posed(name, 1, max_size);
    let mut plan = problem.plan(None);
    plan.truncate(if random { 4 } else { 3 });
    let given = Mutex::new(Vec::new());
    let record = |case: &Case| {
        let cases = G::read(&case.text[..]).collect::<Result<Vec<_>, _>>().unwrap();
        assert_eq!(cases, values::positions::<G>(case));
        assert!(
            cases.iter().all(G::is_judged)
                && (1..=built_in(name).most_cases).contains(&(cases.len() as u64))
        );
        given.lock().unwrap().push(cases);
        false
    };
    assert!(!search(&planted(record), plan).0.was_cut_short(Stage::Bounds));
    given.into_inner().unwrap()
}

fn shape_of<G: Positions>(name: &str, seed: u64, size: u64) -> G::Position {
    let shape = G::SHAPES.iter().find(|shape| shape.name == name).unwrap();
    (shape.make)(&mut Seed(seed).rng(0), size)
}

proptest! {
    #![proptest_config(proptest_config(1000))]

    #[test]
    fn every_shape_makes_a_valid_position_of_the_size_asked(seed: u64, size in prop_oneof![1..9_u64, 1..400_u64, 1..50_001_u64]) {
        check_shapes::<Pebble>(seed, size);
        check_shapes::<Stones>(seed, size);
    }

    #[test]
    fn shapes_are_what_their_names_say(seed: u64, size in 2..=50_u64) {
        let row = |name| shape_of::<Pebble>(name, seed, size);
        let spare_reds = |name| {
            let position = row(name);
            position.row().iter().filter(|&&pebble| pebble == Red).count() + 1 - 2 * position.reds_to_lose()
        };
        prop_assert_eq!(spare_reds("exact-reds"), 0);
        prop_assert!(spare_reds("largest-k") <= 1);
        prop_assert_eq!(row("k-one").reds_to_lose(), 1);
        prop_assert_eq!(row("blue-left").row()[0], Blue);
        prop_assert_eq!(row("blue-right").row()[size as usize - 1], Blue);
        prop_assert!(row("alternating").row().windows(2).all(|pair| pair[0] != pair[1]));

        let piles = |name| shape_of::<Stones>(name, seed, size).piles().len() as u64;
        prop_assert_eq!(["all-singles", "singles-and-a-pair", "one-pile"].map(piles), [size, size - 1, 1]);
    }
}

#[test]
fn enumerations_have_each_position_once() {
    fn distinct<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> usize {
        let mut seen = HashSet::new();
        items.map(|item| assert!(seen.insert(item))).count()
    }
    assert_eq!(distinct((2..=12).flat_map(Pebble::positions)), 12 * (1 << 11) - 1);
    assert_eq!(distinct((1..=32).flat_map(Stones::positions)), 43_819);
    assert_eq!(distinct(Stones::inputs(8)), 3_usize.pow(7));
    assert!(Stones::inputs(8).all(|cases| Stones::total_size(&cases) == 8));
    assert!(Stones::positions(20).all(|position| position.stones() == 20));
}

#[test]
fn the_bounds_are_reached_alone_and_together_before_anything_random() {
    let rows: HashSet<_> = inputs_given::<Pebble>("pebble", None, false)
        .iter()
        .map(|cases| Pebble::write(cases))
        .collect();
    let run = |pebble: &str, length| pebble.repeat(length);
    for row in [
        format!("350 175\n{}\n", run("C", 350)),
        format!("350 175\nP{}\n", run("C", 349)),
        format!("350 1\n{}C\n", run("P", 349)),
        format!("350 1\nC{}\n", run("P", 349)),
    ] {
        assert!(rows.contains(&row), "{row}");
    }
    for game in ["stones", "stones-hdu"].map(built_in) {
        let inputs = inputs_given::<Stones>(game.name, None, false);
        let has = |cases: u64, pile| {
            inputs.iter().any(|input| {
                input.len() as u64 == cases && input.iter().any(|case| case.piles() == [pile; 50])
            })
        };
        assert!(has(1, 1) && has(1, 1000) && has(game.most_cases, 1));
        assert!(inputs.iter().any(|input| Stones::total_size(input) == game.most_cases * 50_000));
    }
}

#[test]
fn no_input_is_over_the_largest_size_asked_for() {
    fn largest<G: Positions>(name: &str, max_size: u64) -> Option<u64> {
        inputs_given::<G>(name, Some(max_size), true).iter().map(|cases| G::total_size(cases)).max()
    }
    for max_size in [2, 3, 4, 13, 70] {
        assert_eq!(
            [largest::<Pebble>("pebble", max_size), largest::<Stones>("stones-hdu", max_size)],
            [Some(max_size); 2]
        );
    }
    assert_eq!(
        [largest::<Stones>("stones", 1), largest::<Pebble>("pebble", 9_999)],
        [Some(1), Some(350)]
    );
}
