//! What a built-in game supplies, and the list of the built-in problems.

pub mod explain;
pub mod generate;
pub mod inputs;
pub mod pebble;
pub mod stones;
pub mod subjects;
#[cfg(test)]
mod tests;

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::io::BufRead;

use clap::ValueEnum;
use judge::Limits;
use serde::Serialize;
use solver::{ReadError, TooLarge};

use crate::search::Grain;
use crate::seed::Rng;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Problem {
    /// Take pebbles from the ends of a row; answers DA or NE
    Pebble,
    /// Remove a stone or merge two piles; answers YES or NO
    Stones,
    /// Stones, with answers like "Case #1: Alice"
    StonesHdu,
}

/// Evaluates `$body` with `$game` as the [`Game`] of a [`Problem`].
macro_rules! with_game {
    ($problem:expr, |$game:ident| $body:expr) => {{
        use $crate::game::{Problem, pebble::Pebble, stones::Stones};
        match $problem {
            Problem::Pebble => {
                let $game = &Pebble;
                $body
            }
            Problem::Stones => {
                let $game = &Stones::BZOJ;
                $body
            }
            Problem::StonesHdu => {
                let $game = &Stones::HDU;
                $body
            }
        }
    }};
}
pub(crate) use with_game;

/// From the fastest to the most literal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Method {
    /// Bit-parallel for Pebble, a closed form for Stones
    Fast,
    /// The published dynamic programme
    Dp,
    /// Every move tried
    Brute,
}

impl Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fast => "fast",
            Self::Dp => "dp",
            Self::Brute => "brute",
        })
    }
}

/// Sizes of one position: pebbles in the row, or stones in the piles.
pub struct Sizes {
    pub smallest: u64,
    /// Up to here a program gets every position before any other.
    pub tiny_for_programs: u64,
    /// The same for the built-in solvers.
    pub tiny_for_solvers: u64,
    /// Up to here `brute` is cheap enough for every random case.
    pub brute_affordable: u64,
    /// The limit of `brute`, and so of `--exhaustive`.
    pub brute_limit: u64,
    /// Up to here an explanation plays the game out.
    pub pictured: u64,
    /// The judge's bound.
    pub judged: u64,
    /// Up to here generated positions suit two solvers.
    pub comparable: u64,
}

/// A family of positions.
#[derive(Clone)]
pub struct Shape<Position> {
    pub name: &'static str,
    /// The largest size that it comes in.
    pub largest: u64,
    /// A position of exactly the given size.
    pub make: fn(&mut Rng, u64) -> Position,
}

/// A game, as one judge poses it. An input is a list of positions, called its cases.
pub trait Game: Sync + 'static {
    type Position: Clone + Debug + Eq + Hash + Send + Sync;
    /// Displays as an instruction, and serialises as in `--json`.
    type Move: Display + Serialize;
    type Edit: Sync;
    /// What the solvers keep from one position to the next.
    type Memory: Default + Send;

    const SIZES: Sizes;
    const SHAPES: &[Shape<Self::Position>];
    /// The official samples and known regressions, as inputs.
    const FIXTURES: &[&str];
    /// The first player and the second.
    const PLAYERS: [&str; 2];

    fn name(&self) -> &'static str;
    fn limits(&self) -> Limits;
    /// The judge's bound on the cases in one input.
    fn most_cases(&self) -> u64;
    /// Whether the judge could give this position.
    fn is_judged(position: &Self::Position) -> bool;

    fn read(source: impl BufRead) -> impl Iterator<Item = Result<Self::Position, ReadError>>;
    fn write(cases: &[Self::Position]) -> String;
    /// The judge's line for the case with this number, counted from 1.
    fn answer(&self, case: u64, first_player_wins: bool) -> impl Display;

    fn solve(
        method: Method,
        position: &Self::Position,
        memory: &mut Self::Memory,
    ) -> Result<bool, TooLarge>;
    fn winning_move(position: &Self::Position) -> Result<Option<Self::Move>, TooLarge>;
    /// A whole game of best play, as a picture with a line for each move.
    fn play_out(position: &Self::Position) -> Result<Vec<String>, TooLarge>;

    fn size(position: &Self::Position) -> u64;
    /// Every position of this size, leaving out those that only reorder another.
    fn positions(size: u64) -> impl Iterator<Item = Self::Position> + Send;
    /// Every input of this size, in every order and split into cases in every way.
    fn inputs(size: u64) -> impl Iterator<Item = Vec<Self::Position>> + Send;
    /// Extreme positions of up to this size, the most extreme first.
    fn corners(size: u64) -> Vec<Self::Position>;

    fn edits(position: &Self::Position, grain: Grain) -> Vec<Self::Edit>;
    fn apply(position: &Self::Position, edit: &Self::Edit) -> Option<Self::Position>;
    /// Compared in order between positions of one size; less is simpler.
    fn complexity(position: &Self::Position) -> [u64; 3];

    /// The judge's whole output for these results.
    fn output(&self, results: impl IntoIterator<Item = bool>) -> String {
        let lines = (1..).zip(results).map(|(case, wins)| format!("{}\n", self.answer(case, wins)));
        lines.collect()
    }

    /// The judge's whole output for this input.
    fn expected(&self, cases: &[Self::Position]) -> Result<String, TooLarge> {
        let mut memory = Self::Memory::default();
        let results = cases.iter().map(|case| Self::solve(Method::Fast, case, &mut memory));
        Ok(self.output(results.collect::<Result<Vec<_>, _>>()?))
    }

    fn shape_names() -> Vec<&'static str> {
        Self::SHAPES.iter().map(|shape| shape.name).collect()
    }

    fn total_size(cases: &[Self::Position]) -> u64 {
        cases.iter().map(Self::size).fold(0, u64::saturating_add)
    }
}
