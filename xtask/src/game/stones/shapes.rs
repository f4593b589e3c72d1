//! Piles that find bugs, all within the judges' bounds. Uniform ones hardly ever hold a single.

use rand::RngExt;
use rand::seq::SliceRandom;
use solver::stones::Position;

use crate::game::Shape;
use engine::seed::Rng;

pub const MOST_PILES: u64 = 50;
pub const LARGEST_PILE: u64 = 1_000;
const MOST_STONES: u64 = MOST_PILES * LARGEST_PILE;

const fn shape(
    name: &'static str,
    largest: u64,
    make: fn(&mut Rng, u64) -> Position,
) -> Shape<Position> {
    Shape { name, largest, make }
}

pub const ALL: &[Shape<Position>] = &[
    shape("random", MOST_STONES, |rng, stones| any_count(rng, stones, LARGEST_PILE)),
    shape("small-piles", 3 * MOST_PILES, |rng, stones| any_count(rng, stones, 3)),
    shape("all-singles", MOST_PILES, |_, stones| position(vec![1; stones as usize])),
    shape("singles-and-a-pair", MOST_PILES + 1, |rng, stones| {
        let singles = stones.saturating_sub(2);
        with_singles(rng, singles, stones - singles, 1)
    }),
    shape("singles-and-a-pile", MOST_PILES - 1 + LARGEST_PILE, |rng, stones| {
        let singles = rng.random_range(stones.saturating_sub(LARGEST_PILE)..stones.min(MOST_PILES));
        with_singles(rng, singles, stones - singles, 1)
    }),
    shape("some-singles", MOST_STONES - LARGEST_PILE + 1, |rng, stones| {
        let most =
            ((MOST_STONES - stones) / (LARGEST_PILE - 1)).min(MOST_PILES - 1).min(stones - 1);
        let singles = rng.random_range(most.min(1)..=most);
        let rest = stones - singles;
        let others = rng
            .random_range(rest.div_ceil(LARGEST_PILE)..=rest.div_ceil(2).min(MOST_PILES - singles));
        with_singles(rng, singles, rest, others)
    }),
    shape("one-pile", LARGEST_PILE, |_, stones| position(vec![stones])),
    shape("most-piles", MOST_STONES, |rng, stones| {
        with_singles(rng, 0, stones, stones.min(MOST_PILES))
    }),
    shape("maximum", MOST_STONES, |_, stones| position(even(stones, stones.min(MOST_PILES)))),
];

/// The most piles, the fullest piles and the most singles, alone and together, in both parities.
pub fn corners(most_stones: u64) -> Vec<Position> {
    let mut corners = Vec::new();
    let full = LARGEST_PILE;
    for (singles, others, each) in [
        (0, 50, full),
        (50, 0, 0),
        (49, 1, full),
        (49, 1, 2),
        (49, 0, 0),
        (48, 1, 2),
        (48, 2, 2),
        (0, 50, 2),
        (0, 1, full),
        (1, 49, full),
        (2, 48, full),
        (25, 25, full),
    ] {
        let singles = most_stones.saturating_sub(2 * u64::from(others > 0)).min(singles);
        let rest = (others * each).min(most_stones - singles);
        for rest in [rest, rest.saturating_sub(1)] {
            let piles =
                [vec![1; singles as usize], even(rest, others.min(rest.div_ceil(2)))].concat();
            corners.extend(Position::new(piles).ok().filter(|corner| !corners.contains(corner)));
        }
    }
    corners
}

fn position(piles: Vec<u64>) -> Position {
    Position::new(piles).expect("every shape deals out at least one pile, and none is empty")
}

fn even(stones: u64, piles: u64) -> Vec<u64> {
    (0..piles).map(|pile| (stones + pile) / piles).collect()
}

fn any_count(rng: &mut Rng, stones: u64, largest: u64) -> Position {
    let piles = rng.random_range(stones.div_ceil(largest)..=stones.min(MOST_PILES));
    position(uneven(rng, stones, piles, largest))
}

/// `singles` single stones, shuffled among `rest` stones in `others` piles.
fn with_singles(rng: &mut Rng, singles: u64, rest: u64, others: u64) -> Position {
    let mut piles = uneven(rng, rest, others, LARGEST_PILE);
    piles.extend((0..singles).map(|_| 1));
    piles.shuffle(rng);
    position(piles)
}

/// Starts even, and then deals random pairs of piles out afresh.
fn uneven(rng: &mut Rng, stones: u64, count: u64, largest: u64) -> Vec<u64> {
    let mut piles = even(stones, count);
    for one in 0..piles.len() {
        let other = rng.random_range(0..piles.len());
        if other != one {
            let both = piles[one] + piles[other];
            piles[one] =
                rng.random_range(both.saturating_sub(largest).max(1)..=largest.min(both - 1));
            piles[other] = both - piles[one];
        }
    }
    piles
}
