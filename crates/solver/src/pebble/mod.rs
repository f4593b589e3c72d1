//! Pebble (COCI "Kamenčići"): players take a pebble from either end of a row in turn, and whoever
//! first holds k reds loses.

pub mod dp;
pub mod fast;
mod text;

pub use text::{answer, read};

/// A pebble's colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Written `C`.
    Red,
    /// Written `P`.
    Blue,
}

/// A move: the end of the row to take from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    /// The first pebble.
    Left,
    /// The last pebble.
    Right,
}

/// The start of a game: 1 ≤ k < n, with at least 2k − 1 reds so that someone must lose.
///
/// It displays as the judge's input.
///
/// ```
/// use solver::pebble::{Colour::*, Position};
///
/// assert_eq!(Position::new(vec![Red, Blue], 1)?.to_string(), "2 1\nCP\n");
/// assert!(Position::new(vec![Blue, Blue], 1).is_err());
/// # Ok::<(), solver::pebble::InvalidPosition>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    row: Vec<Colour>,
    reds_to_lose: usize,
}

/// The rule that a row and its k break.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPosition {
    /// k is 0, or not below n.
    #[error("k must be at least 1 and less than the number of pebbles")]
    RedsToLoseOutOfRange,
    /// The row has fewer than 2k − 1 reds.
    #[error("the row must hold at least 2k-1 reds")]
    TooFewReds,
}

impl Position {
    /// A game on `row` in which holding `reds_to_lose` (k) reds loses.
    pub fn new(row: Vec<Colour>, reds_to_lose: usize) -> Result<Self, InvalidPosition> {
        if !(1..row.len()).contains(&reds_to_lose) {
            return Err(InvalidPosition::RedsToLoseOutOfRange);
        }
        if reds(&row) < 2 * reds_to_lose - 1 {
            return Err(InvalidPosition::TooFewReds);
        }
        Ok(Self { row, reds_to_lose })
    }

    /// The pebbles, from left to right.
    pub fn row(&self) -> &[Colour] {
        &self.row
    }

    /// k: the number of reds that loses the game.
    pub fn reds_to_lose(&self) -> usize {
        self.reds_to_lose
    }
}

fn reds(row: &[Colour]) -> usize {
    row.iter().filter(|&&colour| colour == Colour::Red).count()
}
