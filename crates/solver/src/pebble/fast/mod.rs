//! The bit-parallel method, in O(n + k²/63) time and O(k) extra memory.
//!
//! The game becomes a triangular grid whose differences are single bits; `docs/pebble.md` derives
//! it. A short grid is swept row by row, and a long one in tiles, on vectors and threads.

mod grid;
mod kernel;
mod tiles;

use super::{Colour, End, Position};
use crate::TooLarge;
use grid::Grid;
use kernel::Kernel;

/// The largest k that this method takes.
pub const MOST_REDS_TO_LOSE: u64 = 2_000_000;

/// A tile's side in words. Wider tiles spread each row's set-up further, but outgrow the registers.
const TILE_WORDS: usize = 12;
/// With fewer rows than this, most vector lanes would be idle.
const TILED_FROM: usize = 4_000;
/// Fewer tiles than this are not worth handing to another thread.
const TILES_PER_TASK: usize = 64;

/// Whether the first player can force a win.
///
/// ```
/// let position = solver::pebble::read("9 1 PPCPPCPPC".as_bytes())?;
/// assert!(!solver::pebble::fast::first_player_wins(&position)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn first_player_wins(position: &Position) -> Result<bool, TooLarge> {
    Ok(winning_move(position)?.is_some())
}

/// A first move that wins, or `None` if both lose.
///
/// ```
/// use solver::pebble::{self, End};
///
/// let position = pebble::read("4 1 CCCP".as_bytes())?;
/// assert_eq!(pebble::fast::winning_move(&position)?, Some(End::Right));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn winning_move(position: &Position) -> Result<Option<End>, TooLarge> {
    let k = checked_k(position)?;
    let (share, end) = least_share(position.row(), 2 * k - 1);
    Ok((share < k).then_some(end))
}

/// A whole game in which both sides play best: its last move takes the loser's k-th red.
///
/// Each move is worked out when asked for, at the cost of one [`winning_move`].
///
/// ```
/// use solver::pebble::{self, End};
///
/// let position = pebble::read("2 1 CP".as_bytes())?;
/// let game: Vec<End> = pebble::fast::best_play(&position)?.collect();
/// assert_eq!(game, [End::Right, End::Left]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn best_play(position: &Position) -> Result<impl Iterator<Item = End>, TooLarge> {
    let k = checked_k(position)?;
    let mut row = position.row();
    let (mut mover_reds, mut other_reds) = (0, 0);
    Ok(std::iter::from_fn(move || {
        if other_reds == k {
            return None;
        }
        let (_, end) = least_share(row, 2 * k - 1 - mover_reds - other_reds);
        let taken = match end {
            End::Left => row.split_off_first(),
            End::Right => row.split_off_last(),
        };
        (mover_reds, other_reds) = (other_reds, mover_reds + usize::from(*taken? == Colour::Red));
        Some(end)
    }))
}

fn checked_k(position: &Position) -> Result<usize, TooLarge> {
    let k = position.reds_to_lose();
    TooLarge::check("k", k as u64, MOST_REDS_TO_LOSE).map(|()| k)
}

/// The fewest of the next `counted` reds that the mover can get away with, and a move that does.
fn least_share(row: &[Colour], counted: usize) -> (usize, End) {
    let mut grid = Grid::new(row, counted);
    if counted < TILED_FROM {
        grid::sweep_triangle(&mut grid.rows, &mut grid.columns, counted);
    } else {
        tiles::sweep::<TILE_WORDS>(&mut grid, Kernel::best(), TILES_PER_TASK);
    }
    let end = match row {
        [Colour::Blue, ..] | [_] => End::Left,
        [.., Colour::Blue] => End::Right,
        _ if grid.right_red_is_best() => End::Right,
        _ => End::Left,
    };
    (grid.share(), end)
}

#[cfg(test)]
mod tests;
