//! Says why an answer is right.

use super::Game;

/// The most cases that a counterexample's report explains.
const MOST_CASES: usize = 3;

/// The verdict on `winning_move`, and for a small position a game of best play under it.
pub fn position<G: Game>(position: &G::Position, winning_move: Option<&G::Move>) -> Vec<String> {
    let [first, second] = G::PLAYERS;
    let verdict = match winning_move {
        Some(winning) => format!("{first} moves first and wins: {winning}."),
        None => format!("{first} moves first, and every move loses to {second}."),
    };
    let game =
        is_small::<G>(position).then(|| G::play_out(position)).into_iter().flatten().flatten();
    std::iter::once(verdict).chain(game.map(|line| format!("  {line}"))).collect()
}

/// The same for each case of a small input. Nothing, for a large one.
pub fn input<G: Game>(cases: &[G::Position]) -> Vec<String> {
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

fn is_small<G: Game>(position: &G::Position) -> bool {
    G::size(position) <= G::SIZES.pictured
}
