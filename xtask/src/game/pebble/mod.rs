//! Pebble as a [`Game`].

mod edits;
mod picture;
mod shapes;

use std::fmt::Display;
use std::io::BufRead;
use std::time::Duration;

use judge::Limits;
use solver::pebble::{self, Colour, Position, dp, fast};
use solver::{ReadError, TooLarge};

use super::{Game, Method, Shape, Sizes};
use crate::search::Grain;

pub struct Pebble;

impl Game for Pebble {
    type Position = Position;
    type Move = picture::Move;
    type Edit = edits::Edit;
    type Memory = ();

    const SIZES: Sizes = Sizes {
        smallest: 2,
        tiny_for_programs: 9,
        tiny_for_solvers: 12,
        brute_affordable: 24,
        brute_limit: 36,
        pictured: 40,
        judged: 350,
        comparable: dp::MOST_PEBBLES,
    };
    const SHAPES: &[Shape<Position>] = shapes::ALL;
    const FIXTURES: &[&str] = &[
        include_str!("../../../../fixtures/pebble/sample-1.in"),
        include_str!("../../../../fixtures/pebble/sample-2.in"),
        include_str!("../../../../fixtures/pebble/sample-3.in"),
        include_str!("../../../../fixtures/pebble/empty-row-win.in"),
        include_str!("../../../../fixtures/pebble/empty-row-loss.in"),
    ];
    const PLAYERS: [&str; 2] = ["Antun", "Branka"];

    fn name(&self) -> &'static str {
        "pebble"
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.cpu, limits.memory_mib) = (Duration::from_secs(1), 512);
        limits
    }

    fn most_cases(&self) -> u64 {
        1
    }

    fn is_judged(position: &Position) -> bool {
        Self::size(position) <= Self::SIZES.judged
    }

    fn read(source: impl BufRead) -> impl Iterator<Item = Result<Position, ReadError>> {
        std::iter::once(pebble::read(source))
    }

    fn write(cases: &[Position]) -> String {
        cases.iter().map(Position::to_string).collect()
    }

    fn answer(&self, _case: u64, first_player_wins: bool) -> impl Display {
        pebble::answer(first_player_wins)
    }

    fn solve(method: Method, position: &Position, (): &mut ()) -> Result<bool, TooLarge> {
        match method {
            Method::Fast => fast::first_player_wins(position),
            Method::Dp => dp::first_player_wins(position),
            Method::Brute => {
                TooLarge::check("n", Self::size(position), Self::SIZES.brute_limit)?;
                let row: Vec<bool> =
                    position.row().iter().map(|&pebble| pebble == Colour::Red).collect();
                Ok(brute::pebble::mover_wins(&row, position.reds_to_lose(), 0, 0))
            }
        }
    }

    fn winning_move(position: &Position) -> Result<Option<Self::Move>, TooLarge> {
        Ok(fast::winning_move(position)?.map(picture::Move))
    }

    fn play_out(position: &Position) -> Result<Vec<String>, TooLarge> {
        Ok(picture::draw(position, fast::best_play(position)?, Self::PLAYERS))
    }

    fn size(position: &Position) -> u64 {
        position.row().len() as u64
    }

    fn positions(size: u64) -> impl Iterator<Item = Position> + Send {
        (0..1_u64 << size).flat_map(move |blues| {
            let row = shapes::row(size as usize, |at| blues >> (size as usize - 1 - at) & 1 == 0);
            (1..).map_while(move |k| Position::new(row.clone(), k).ok())
        })
    }

    fn inputs(size: u64) -> impl Iterator<Item = Vec<Position>> + Send {
        Self::positions(size).map(|position| vec![position])
    }

    fn corners(size: u64) -> Vec<Position> {
        shapes::corners(size as usize)
    }

    fn edits(position: &Position, grain: Grain) -> Vec<Self::Edit> {
        edits::list(position, grain)
    }

    fn apply(position: &Position, edit: &Self::Edit) -> Option<Position> {
        edit.apply(position)
    }

    fn complexity(position: &Position) -> [u64; 3] {
        let row = position.row();
        let runs = row.chunk_by(PartialEq::eq).count();
        [position.reds_to_lose(), runs, row.len() - shapes::reds(row)].map(|count| count as u64)
    }
}
