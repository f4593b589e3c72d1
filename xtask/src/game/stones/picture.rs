//! Stones' moves in words and pictures. Piles are counted from 1.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;
use solver::stones::Move::{Merge, Take};
use solver::stones::{self, Position, fast};

pub struct Move(pub stones::Move);

impl Move {
    fn words(&self) -> (&'static str, String) {
        match self.0 {
            Take(pile) => ("take", format!("a stone from pile {}", pile + 1)),
            Merge(first, second) => ("merge", format!("piles {} and {}", first + 1, second + 1)),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, object) = self.words();
        write!(f, "{verb} {object}")
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Take(pile) => json!({ "take": pile + 1 }),
            Merge(first, second) => json!({ "merge": [first + 1, second + 1] }),
        }
        .serialize(serializer)
    }
}

/// The piles after each move of a game in which the winner makes no mistake.
pub fn draw_best_play(position: &Position, mut players: [&str; 2]) -> Vec<String> {
    let picture = |piles: &[u64]| {
        piles.iter().map(|&pile| "o".repeat(pile as usize)).collect::<Vec<_>>().join(" ")
    };
    let mut piles = position.piles().to_vec();
    let width = picture(&piles).len();
    let mut lines = vec![picture(&piles)];
    while let Ok(position) = Position::new(piles.clone()) {
        // Every move of the loser's loses, so any will do.
        let chosen = fast::winning_move(&position).unwrap_or(Take(0));
        match chosen {
            Take(pile) => piles[pile] -= 1,
            Merge(first, second) => piles[first] += std::mem::take(&mut piles[second]),
        }
        piles.retain(|&pile| pile > 0);
        let (verb, object) = Move(chosen).words();
        lines.push(format!("{:width$}  {} {verb}s {object}", picture(&piles), players[0]));
        players.reverse();
    }
    lines.push(format!("{:width$}  {} cannot move, and loses", "", players[0]));
    lines
}
