//! Rows that find bugs. Uniform ones rarely empty the row, or reach a large k or a long run.

use rand::RngExt;
use rand::seq::SliceRandom;
use solver::pebble::{Colour, Position};

use crate::game::Shape;
use engine::seed::{Rng, log_uniform};

const fn shape(name: &'static str, make: fn(&mut Rng, u64) -> Position) -> Shape<Position> {
    Shape { name, largest: 1_000_000, make }
}

pub const ALL: &[Shape<Position>] = &[
    shape("random", |rng, n| any_k(scattered(rng, n), rng)),
    shape("exact-reds", |rng, n| {
        let k = rng.random_range(1..=n.div_ceil(2)) as usize;
        with_k(shuffled(rng, n, 2 * k - 1), k)
    }),
    shape("k-one", |rng, n| with_k(scattered(rng, n), 1)),
    shape("largest-k", |rng, n| {
        let blues = log_uniform(rng, n) - 1;
        with_k(shuffled(rng, n, (n - blues) as usize), usize::MAX)
    }),
    shape("blue-left", |rng, n| blue_ends(rng, n, |_, blues| blues)),
    shape("blue-right", |rng, n| blue_ends(rng, n, |_, _| 0)),
    shape("blue-ends", |rng, n| blue_ends(rng, n, |rng, blues| rng.random_range(0..=blues))),
    shape("alternating", |rng, n| {
        let phase = rng.random_range(0..2_usize);
        any_k(row(n as usize, |at| at % 2 == phase), rng)
    }),
    shape("runs", |rng, n| {
        let (mut red, length) = (rng.random::<bool>(), 1 + log_uniform(rng, n.div_ceil(2)) as u32);
        let row = row(n as usize, |_| {
            red ^= rng.random_ratio(1, length);
            red
        });
        any_k(row, rng)
    }),
    shape("word-boundary", |rng, n| {
        // 2k − 1 lands next to a multiple of a word of 8 to 64 bits, or of the solver's 63.
        let word = [8, 32, 63, 64][rng.random_range(0..4_usize)];
        let near = word * rng.random_range(1..=(n / word).max(1)) + rng.random_range(0..4) - 2;
        let counted = near.min(n) as usize;
        let reds = rng.random_range(counted..=n as usize);
        with_k(shuffled(rng, n, reds), counted.div_ceil(2))
    }),
    shape("maximum", |_, n| with_k(row(n as usize, |_| true), usize::MAX)),
];

/// The longest rows, with few, half or all pebbles red, in one or two runs, at the extremes of k.
pub fn corners(n: usize) -> Vec<Position> {
    let mut rows = Vec::new();
    for (n, reds) in
        [(n, n), (n, 1), (n, n - 1), (n, (n / 2) | 1), (n, 2), (n, 3), (n - 1, n - 1), (n - 1, 1)]
    {
        let blues = n.saturating_sub(reds);
        for start in [0, blues, blues / 2] {
            rows.push(row(n, |at| (start..start + reds).contains(&at)));
        }
        rows.push(row(n, |at| !(reds / 2..reds / 2 + blues).contains(&at)));
    }
    rows.extend([0, 1].map(|phase| row(n, |at| at % 2 == phase)));

    let mut corners = Vec::new();
    for k in [usize::MAX, 1] {
        for position in rows.iter().filter_map(|row| fitted(row.clone(), k)) {
            if !corners.contains(&position) {
                corners.push(position);
            }
        }
    }
    corners
}

pub fn row(n: usize, mut is_red: impl FnMut(usize) -> bool) -> Vec<Colour> {
    (0..n).map(|at| if is_red(at) { Colour::Red } else { Colour::Blue }).collect()
}

fn reds(row: &[Colour]) -> usize {
    row.iter().filter(|&&pebble| pebble == Colour::Red).count()
}

/// The position on `row` with `k`, or with the largest k that its reds allow.
fn fitted(row: Vec<Colour>, k: usize) -> Option<Position> {
    let k = k.min(reds(&row).div_ceil(2));
    Position::new(row, k).ok()
}

/// Like `fitted`, for a row of at least two pebbles, one of which turns red if none is.
fn with_k(mut row: Vec<Colour>, k: usize) -> Position {
    if !row.contains(&Colour::Red) {
        row[0] = Colour::Red;
    }
    fitted(row, k).expect("two pebbles, one of them red, make a game")
}

/// The row can empty only at the largest k, so that one is picked often.
fn any_k(row: Vec<Colour>, rng: &mut Rng) -> Position {
    let k = rng.random_range(1..=1 + reds(&row) * 3 / 4);
    with_k(row, k)
}

fn scattered(rng: &mut Rng, n: u64) -> Vec<Colour> {
    let reds = rng.random_range(1..=n as usize);
    shuffled(rng, n, reds)
}

fn shuffled(rng: &mut Rng, n: u64, reds: usize) -> Vec<Colour> {
    let mut row = row(n as usize, |at| at < reds);
    row.shuffle(rng);
    row
}

/// Scattered pebbles between blue runs; `on_left` says how many of the blues come first.
fn blue_ends(rng: &mut Rng, n: u64, on_left: fn(&mut Rng, usize) -> usize) -> Position {
    let middle = log_uniform(rng, n - 1);
    let mut row = scattered(rng, middle);
    row.resize(n as usize, Colour::Blue);
    row.rotate_right(on_left(rng, (n - middle) as usize));
    any_k(row, rng)
}
