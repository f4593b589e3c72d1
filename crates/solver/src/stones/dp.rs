//! The published method: a table over a, the singles, and b, the moves left in the other piles.

use super::Position;
use super::tally::Tally;
use crate::TooLarge;

/// The most piles that this method takes.
pub const MOST_PILES: u64 = 200;
/// The most stones, in all piles together, that this method takes.
pub const MOST_STONES: u64 = 200_000;

/// The table, which grows as needed and serves any number of positions.
///
/// ```
/// use solver::stones::{Position, dp::Table};
///
/// let mut table = Table::default();
/// assert!(table.first_player_wins(&Position::new(vec![1, 1, 2])?)?);
/// assert!(!table.first_player_wins(&Position::new(vec![2, 3, 5])?)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Table {
    /// `wins[a][b]`: whether the mover wins.
    wins: Vec<Vec<bool>>,
}

impl Table {
    /// Whether the first player can force a win. Filling the table takes O(ab) time and memory.
    pub fn first_player_wins(&mut self, position: &Position) -> Result<bool, TooLarge> {
        TooLarge::check("the number of piles", position.piles().len() as u64, MOST_PILES)?;
        TooLarge::check("the number of stones", position.stones(), MOST_STONES)?;
        let tally = Tally::of(position.piles());
        let (a, b) = (tally.singles(), tally.other_moves() as usize);

        self.wins.resize(self.wins.len().max(a + 1), Vec::new());
        for singles in 0..=a {
            // Each single that goes adds at most two to b.
            while self.wins[singles].len() <= b + 2 * (a - singles) {
                let wins = self.decide(singles, self.wins[singles].len());
                self.wins[singles].push(wins);
            }
        }
        Ok(self.wins[a][b])
    }

    fn decide(&self, a: usize, b: usize) -> bool {
        // b = 1 is one more single, and no other pile.
        let (a, b) = if b == 1 { (a + 1, 0) } else { (a, b) };
        let loses = |a: usize, b: usize| !self.wins[a][b];
        (a >= 1 && loses(a - 1, b))
            || (a >= 1 && b > 0 && loses(a - 1, b + 1))
            || (a >= 2 && loses(a - 2, if b == 0 { 2 } else { b + 3 }))
            || (b > 0 && loses(a, b - 1))
    }
}
