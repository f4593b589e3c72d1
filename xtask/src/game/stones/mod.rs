//! Stones as a [`Game`].

mod edits;
mod enumerate;
mod picture;
mod shapes;

use std::fmt::Display;
use std::io::BufRead;
use std::time::Duration;

use judge::Limits;
use solver::stones::{self, Format, Position, dp, fast};
use solver::{ReadError, TooLarge};

use super::{Game, Method, Shape, Sizes};
use crate::search::Grain;
use shapes::{LARGEST_PILE, MOST_PILES};

/// The game on one judge.
pub struct Stones {
    name: &'static str,
    format: Format,
    most_cases: u64,
    memory_mib: u64,
}

impl Stones {
    pub const BZOJ: Self =
        Self { name: "stones", format: Format::YesNo, most_cases: 100, memory_mib: 512 };
    pub const HDU: Self =
        Self { name: "stones-hdu", format: Format::Hdu, most_cases: 4_000, memory_mib: 32 };
}

impl Game for Stones {
    type Position = Position;
    type Move = picture::Move;
    type Edit = edits::Edit;
    type Memory = (dp::Table, brute::stones::Search);

    const SIZES: Sizes = Sizes {
        smallest: 1,
        tiny_for_programs: 16,
        tiny_for_solvers: 24,
        brute_affordable: 24,
        brute_limit: 40,
        pictured: 24,
        judged: MOST_PILES * LARGEST_PILE,
        comparable: MOST_PILES * LARGEST_PILE,
    };
    const SHAPES: &[Shape<Position>] = shapes::ALL;
    const FIXTURES: &[&str] = &[include_str!("../../../../fixtures/stones/sample.in")];
    const PLAYERS: [&str; 2] = ["Alice", "Bob"];

    fn name(&self) -> &'static str {
        self.name
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.cpu, limits.memory_mib) = (Duration::from_secs(1), self.memory_mib);
        limits
    }

    fn most_cases(&self) -> u64 {
        self.most_cases
    }

    fn is_judged(position: &Position) -> bool {
        let piles = position.piles();
        piles.len() as u64 <= MOST_PILES && piles.iter().all(|&pile| pile <= LARGEST_PILE)
    }

    fn read(source: impl BufRead) -> impl Iterator<Item = Result<Position, ReadError>> {
        stones::read(source)
    }

    fn write(cases: &[Position]) -> String {
        stones::write(cases).to_string()
    }

    fn answer(&self, case: u64, first_player_wins: bool) -> impl Display {
        self.format.answer(case, first_player_wins)
    }

    fn solve(
        method: Method,
        position: &Position,
        (table, search): &mut Self::Memory,
    ) -> Result<bool, TooLarge> {
        match method {
            Method::Fast => Ok(fast::first_player_wins(position)),
            Method::Dp => table.first_player_wins(position),
            Method::Brute => {
                TooLarge::check(
                    "the number of stones",
                    position.stones(),
                    Self::SIZES.brute_limit,
                )?;
                Ok(search.mover_wins(position.piles()))
            }
        }
    }

    fn winning_move(position: &Position) -> Result<Option<Self::Move>, TooLarge> {
        Ok(fast::winning_move(position).map(picture::Move))
    }

    fn play_out(position: &Position) -> Result<Vec<String>, TooLarge> {
        Ok(picture::draw_best_play(position, Self::PLAYERS))
    }

    fn size(position: &Position) -> u64 {
        position.stones()
    }

    fn positions(size: u64) -> impl Iterator<Item = Position> + Send {
        enumerate::partitions(size).flat_map(Position::new)
    }

    fn inputs(size: u64) -> impl Iterator<Item = Vec<Position>> + Send {
        enumerate::inputs(size).map(|cases| cases.into_iter().flat_map(Position::new).collect())
    }

    fn corners(size: u64) -> Vec<Position> {
        shapes::corners(size)
    }

    fn edits(position: &Position, grain: Grain) -> Vec<Self::Edit> {
        edits::list(position, grain)
    }

    fn apply(position: &Position, edit: &Self::Edit) -> Option<Position> {
        edit.apply(position)
    }

    fn complexity(position: &Position) -> [u64; 3] {
        let piles = position.piles();
        let descents = piles.windows(2).filter(|pair| pair[0] > pair[1]).count();
        [piles.len() as u64, descents as u64, 0]
    }
}
