//! The published method: a table over the remaining interval and the mover's reds.

use super::{Colour, Position};
use crate::TooLarge;

/// The longest row that this method takes.
pub const MOST_PEBBLES: u64 = 2_000;

/// Whether the first player can force a win, in O(n²k) time and O(nk) memory.
///
/// ```
/// let position = solver::pebble::read("2 1 CP".as_bytes())?;
/// assert!(solver::pebble::dp::first_player_wins(&position)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn first_player_wins(position: &Position) -> Result<bool, TooLarge> {
    let (row, k) = (position.row(), position.reds_to_lose());
    let n = row.len();
    TooLarge::check("n", n as u64, MOST_PEBBLES)?;

    let mut reds_before = vec![0; n + 1];
    for (index, &colour) in row.iter().enumerate() {
        reds_before[index + 1] = reds_before[index] + usize::from(colour == Colour::Red);
    }

    // `wins[left * k + mine]` is for the interval of the current length that starts at `left`,
    // and `shorter` is the same table for one pebble fewer.
    let mut shorter = vec![false; (n + 1) * k];
    let mut wins = shorter.clone();
    for length in 1..=n {
        std::mem::swap(&mut wins, &mut shorter);
        for left in 0..=n - length {
            let right = left + length - 1;
            let taken = reds_before[n] - (reds_before[right + 1] - reds_before[left]);
            // The game is still on only while both players hold fewer than k reds. As the mover's
            // reds run up through this range, the opponent's run down through it.
            let held = taken.saturating_sub(k - 1).min(k)..k.min(taken + 1);
            let opponent_wins = |rest: usize| shorter[rest * k..][held.clone()].iter().rev();
            let replies = opponent_wins(left + 1).zip(opponent_wins(left));
            let entries = &mut wins[left * k..][held.clone()];
            for (entry, (after_left, after_right)) in entries.iter_mut().zip(replies) {
                *entry = !after_left | !after_right;
            }
            // One red short of k, the mover survives only by taking a blue.
            if held.contains(&(k - 1)) {
                let wins_by = |pebble: usize, rest: usize| {
                    row[pebble] == Colour::Blue && !shorter[rest * k + held.start]
                };
                wins[left * k + k - 1] = wins_by(left, left + 1) || wins_by(right, left);
            }
        }
    }
    Ok(wins[0])
}
