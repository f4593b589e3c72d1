//! Pebble's moves in words and pictures.

use std::fmt;

use anstyle::{AnsiColor, Style};
use serde::{Serialize, Serializer};
use solver::pebble::{Colour, End, Position};

pub struct Move(pub End);

fn side(end: End) -> &'static str {
    match end {
        End::Left => "left",
        End::Right => "right",
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "take the {} pebble", side(self.0))
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(side(self.0))
    }
}

/// The row after each move of `game`, with a dot for each pebble that is gone.
pub fn draw(
    position: &Position,
    game: impl Iterator<Item = End>,
    players: [&str; 2],
) -> Vec<String> {
    let (row, k) = (position.row(), position.reds_to_lose());
    let picture = |left: &std::ops::Range<usize>| -> String {
        let pebble = |at| if left.contains(&at) { painted(row[at]) } else { ".".to_owned() };
        (0..row.len()).map(pebble).collect()
    };
    let (mut left, mut reds) = (0..row.len(), [0, 0]);
    let mut lines = vec![format!("{}  C is red, P is blue; k = {k}", picture(&left))];
    for (turn, end) in [0, 1].into_iter().cycle().zip(game) {
        let taken = if end == End::Left { left.next() } else { left.next_back() };
        let what = if taken.is_some_and(|at| row[at] == Colour::Red) {
            reds[turn] += 1;
            format!("red {} of {k}", reds[turn])
        } else {
            "a blue".to_owned()
        };
        let fate = if reds[turn] == k { ", and loses" } else { "" };
        lines.push(format!(
            "{}  {} takes {what} from the {}{fate}",
            picture(&left),
            players[turn],
            side(end)
        ));
    }
    lines
}

fn painted(pebble: Colour) -> String {
    let style: Style = match pebble {
        Colour::Red => AnsiColor::Red.on_default(),
        Colour::Blue => AnsiColor::Blue.on_default(),
    };
    format!("{style}{pebble}{style:#}")
}
