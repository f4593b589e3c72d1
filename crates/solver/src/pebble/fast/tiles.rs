//! Sweeps the grid in square tiles, one anti-diagonal of tiles after another.
//!
//! The tiles of an anti-diagonal share no row and no column, so they can be lanes of one vector
//! and tasks of different threads.

use rayon::prelude::*;

use super::grid::{BITS, Grid, Word, sweep_triangle};
use super::kernel::{Kernel, LANES};

/// Sweeps `grid` in tiles of `SIDE` words each way.
pub(super) fn sweep<const SIDE: usize>(grid: &mut Grid, kernel: Kernel, tiles_per_task: usize) {
    let blocks = grid.rows.len().div_ceil(SIDE);
    for words in [&mut grid.rows, &mut grid.columns] {
        words.resize(blocks * SIDE, Word::default());
    }
    let (rows, _) = grid.rows.as_chunks_mut::<SIDE>();
    let (columns, _) = grid.columns.as_chunks_mut::<SIDE>();

    for (rows, columns) in rows.iter_mut().zip(columns.iter_mut()) {
        sweep_triangle(rows, columns, SIDE * BITS);
    }
    let mut sweep_squares = || {
        for distance in 1..blocks {
            rows[..blocks - distance]
                .par_chunks_mut(LANES)
                .zip(columns[distance..].par_chunks_mut(LANES))
                .with_min_len(tiles_per_task.div_ceil(LANES))
                .for_each(|(rows, columns)| kernel.sweep_squares(rows, columns));
        }
    };
    if blocks > 2 * tiles_per_task {
        // Entering the pool once spares a sleep and a wake-up for every anti-diagonal.
        rayon::scope(|_| sweep_squares());
    } else {
        sweep_squares();
    }
}
