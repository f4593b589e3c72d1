//! Stones: players remove one stone or merge two piles in turn, and whoever cannot move loses.

pub mod dp;
pub mod fast;
mod tally;
mod text;

pub use text::{Format, read, write};

/// One or more piles, none of them empty.
///
/// ```
/// use solver::stones::Position;
///
/// assert_eq!(Position::new(vec![1, 1, 2])?.piles(), [1, 1, 2]);
/// assert!(Position::new(vec![1, 0]).is_err());
/// # Ok::<(), solver::stones::InvalidPosition>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position {
    piles: Vec<u64>,
}

/// The rule that a list of piles breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPosition {
    /// The list is empty.
    #[error("there must be at least one pile")]
    NoPiles,
    /// A pile has size 0.
    #[error("every pile must hold at least one stone")]
    EmptyPile,
}

/// A move, with piles named by their index in [`Position::piles`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    /// Remove one stone from this pile.
    Take(usize),
    /// Merge these two piles; the lower index comes first.
    Merge(usize, usize),
}

impl Position {
    /// A game on piles of these sizes.
    pub fn new(piles: Vec<u64>) -> Result<Self, InvalidPosition> {
        if piles.is_empty() {
            return Err(InvalidPosition::NoPiles);
        }
        if piles.contains(&0) {
            return Err(InvalidPosition::EmptyPile);
        }
        Ok(Self { piles })
    }

    /// The size of each pile.
    pub fn piles(&self) -> &[u64] {
        &self.piles
    }

    /// The stones in all piles together, or `u64::MAX` if there are more.
    pub fn stones(&self) -> u64 {
        self.piles.iter().fold(0, |sum, &pile| sum.saturating_add(pile))
    }
}
