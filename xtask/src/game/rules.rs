//! How a game's positions are read, written and solved.

use std::fmt::{self, Debug, Display};
use std::io::BufRead;

use clap::ValueEnum;
use solver::{ReadError, TooLarge};

/// An input is a list of positions, which are called its cases.
pub trait Rules: Send + Sync + 'static {
    type Position: Clone + Debug + Eq + Send + Sync;
    /// What the solvers keep from one position to the next.
    type Memory: Default + Send;

    const SIZES: Sizes;

    fn read(source: impl BufRead) -> impl Iterator<Item = Result<Self::Position, ReadError>>;
    fn write(cases: &[Self::Position]) -> String;
    fn size(position: &Self::Position) -> u64;
    fn solve(
        method: Method,
        position: &Self::Position,
        memory: &mut Self::Memory,
    ) -> Result<bool, TooLarge>;

    fn total_size(cases: &[Self::Position]) -> u64 {
        cases.iter().map(Self::size).fold(0, u64::saturating_add)
    }
}

/// The solvers, from the fastest to the most literal.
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
    /// Up to here the built-in solvers get every position before any other.
    pub tiny_for_solvers: u64,
    /// Up to here `brute` is cheap enough for every random case.
    pub brute_affordable: u64,
    /// `brute` refuses anything larger, and so does `--exhaustive`.
    pub brute_limit: u64,
    /// The judge gives nothing larger.
    pub judged: u64,
    /// Up to here at least two solvers can answer, so they can be compared.
    pub comparable: u64,
}
