//! Random inputs for any game, from its shapes.

use rand::RngExt;

use super::{Positions, Shape};
use engine::seed::{Rng, log_uniform};

/// `cases` positions, each of any of `shapes` and at most `each` in size, and at most `total`
/// together. `total` must leave room for them all.
pub fn input<G: Positions>(
    rng: &mut Rng,
    shapes: &[Shape<G::Position>],
    cases: u64,
    each: u64,
    mut total: u64,
) -> Vec<G::Position> {
    let positions = (0..cases).rev().map(|still_to_come| {
        let shape = &shapes[rng.random_range(0..shapes.len())];
        let room = total - still_to_come * G::SIZES.smallest;
        let size = size_up_to(rng, room.min(each).min(shape.largest)).max(G::SIZES.smallest);
        total -= size;
        (shape.make)(rng, size)
    });
    positions.collect()
}

/// An input of exactly `size`, in as few cases as `shape` allows.
pub fn input_of_size<P>(rng: &mut Rng, shape: &Shape<P>, size: u64) -> Vec<P> {
    let cases = size.div_ceil(shape.largest);
    (0..cases).map(|case| (shape.make)(rng, (size + case) / cases)).collect()
}

/// Mostly small, since small cases are quick and find most bugs, but often on an edge.
fn size_up_to(rng: &mut Rng, most: u64) -> u64 {
    let size = match rng.random_range(0..16) {
        0 => most.saturating_sub(rng.random_range(0..4) / 2),
        1 => (1 << rng.random_range(0..=most.ilog2())) + rng.random_range(0..3) - 1,
        2 | 3 => rng.random_range(1..=most),
        _ => 3 + log_uniform(rng, most),
    };
    size.min(most)
}
