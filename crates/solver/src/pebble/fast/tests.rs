//! Every sweep, with its thresholds lowered so that rows short enough for `dp` reach it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::pebble::{dp, reds};

fn random_position(rng: &mut Xoshiro256PlusPlus, length: usize) -> Position {
    let density = [0.5, 0.9, 0.99][rng.random_range(0..3)];
    let mut colour = || {
        if rng.random_bool(density) { Colour::Red } else { Colour::Blue }
    };
    let mut row: Vec<Colour> = (0..length).map(|_| colour()).collect();
    row[length / 2] = Colour::Red;
    let largest = reds(&row).div_ceil(2);
    let k = if rng.random() { largest } else { rng.random_range(1..=largest) };
    Position::new(row, k).unwrap()
}

/// The share, after checking that all sweeps find the same one and the same best end.
fn share_by_every_sweep(position: &Position) -> usize {
    let counted = 2 * position.reds_to_lose() - 1;
    let result = |sweep: &dyn Fn(&mut Grid)| {
        let mut grid = Grid::new(position.row(), counted);
        sweep(&mut grid);
        (grid.share(), grid.right_red_is_best())
    };
    let by_rows = result(&|grid| grid::sweep_triangle(&mut grid.rows, &mut grid.columns, counted));
    for kernel in Kernel::available() {
        for tiles_per_task in [1, TILES_PER_TASK] {
            let by_tiles = [
                result(&|grid| tiles::sweep::<1>(grid, kernel, tiles_per_task)),
                result(&|grid| tiles::sweep::<3>(grid, kernel, tiles_per_task)),
                result(&|grid| tiles::sweep::<TILE_WORDS>(grid, kernel, tiles_per_task)),
            ];
            assert_eq!(by_tiles, [by_rows; 3], "{kernel:?} on {position}");
        }
    }
    by_rows.0
}

#[test]
fn every_sweep_agrees_with_dp() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut wins = 0;
    let lengths: Vec<usize> = (2..260).chain(500..515).chain([700, 1_100, 1_200]).collect();
    for &length in &lengths {
        let position = random_position(&mut rng, length);
        let expected = dp::first_player_wins(&position).unwrap();
        assert_eq!(
            share_by_every_sweep(&position) < position.reds_to_lose(),
            expected,
            "{position}"
        );
        wins += usize::from(expected);
    }
    assert!((50..lengths.len() - 50).contains(&wins), "the sample is one-sided: {wins}");
}

/// G(0, 0) straight from its recurrence, with no bits.
fn share_by_recurrence(position: &Position) -> usize {
    let (row, counted) = (position.row(), 2 * position.reds_to_lose() - 1);
    let reds: Vec<usize> = (0..row.len()).filter(|&index| row[index] == Colour::Red).collect();
    let mut shares = vec![0; counted + 1];
    for taken in (0..counted).rev() {
        for x in 0..=taken {
            let gone = reds[x] + (row.len() - 1 - reds[reds.len() - 1 - (taken - x)]);
            let (left, right) = (shares[x + 1], shares[x]);
            shares[x] = if gone.is_multiple_of(2) { 1 + left.min(right) } else { left.max(right) };
        }
    }
    shares[0]
}

#[test]
fn every_sweep_finds_the_exact_share_of_a_long_row() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for length in (4_000..14_000).step_by(997) {
        let position = random_position(&mut rng, length);
        let expected = share_by_recurrence(&position);
        assert_eq!(share_by_every_sweep(&position), expected);
        assert_eq!(least_share(position.row(), 2 * position.reds_to_lose() - 1).0, expected);
    }
}
