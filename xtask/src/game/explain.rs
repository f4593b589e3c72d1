//! Says why an answer is right.

use std::fmt::Display;

use serde::Serialize;
use solver::TooLarge;

use super::Rules;

pub trait Explain: Rules {
    /// It displays as an instruction, and serialises as in `--json`.
    type Move: Display + Serialize;

    /// The names of the first player and the second.
    const PLAYERS: [&str; 2];
    /// Up to this size an explanation plays the game out.
    const LARGEST_PICTURED: u64;

    fn winning_move(position: &Self::Position) -> Result<Option<Self::Move>, TooLarge>;
    /// A whole game of best play, as a picture with a line for each move.
    fn play_out(position: &Self::Position) -> Result<Vec<String>, TooLarge>;
}

/// The most cases that a counterexample's report explains.
const MOST_CASES: usize = 3;

/// The verdict on `winning_move`, and for a small position a game of best play under it.
pub fn position<G: Explain>(position: &G::Position, winning_move: Option<&G::Move>) -> Vec<String> {
    let [first, second] = G::PLAYERS;
    let verdict = match winning_move {
        Some(winning) => format!("{first} moves first and wins: {winning}."),
        None => format!("{first} moves first, and every move loses to {second}."),
    };
    let game =
        is_small::<G>(position).then(|| G::play_out(position)).into_iter().flatten().flatten();
    std::iter::once(verdict).chain(game.map(|line| format!("  {line}"))).collect()
}

/// Explains each case of a small input. A large input gets no explanation.
pub fn input<G: Explain>(cases: &[G::Position]) -> Vec<String> {
    if cases.len() > MOST_CASES || !cases.iter().all(is_small::<G>) {
        return Vec::new();
    }
    let explained = (1..).zip(cases).filter_map(|(number, case)| {
        let mut lines = position::<G>(case, G::winning_move(case).ok()?.as_ref());
        if cases.len() > 1 {
            lines[0] = format!("Case {number}: {}", lines[0]);
        }
        Some(lines)
    });
    explained.flatten().collect()
}

fn is_small<G: Explain>(position: &G::Position) -> bool {
    G::size(position) <= G::LARGEST_PICTURED
}
