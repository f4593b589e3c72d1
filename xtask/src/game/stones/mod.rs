//! Stones as a built-in game.

mod enumerate;
mod picture;
mod shapes;

use std::io::BufRead;
use std::sync::LazyLock;

use solver::stones::{self, Position, dp, fast};
use solver::{ReadError, TooLarge};
use spec::Spec;

use super::{Bound, Explain, Method, Positions, Rules, Shape, Sizes};
use shapes::{LARGEST_PILE, MOST_PILES};

pub struct Stones;

impl Rules for Stones {
    type Position = Position;
    type Memory = (dp::Table, brute::stones::Search);

    const SIZES: Sizes = Sizes {
        smallest: 1,
        tiny_for_programs: 16,
        tiny_for_solvers: 24,
        brute_affordable: 24,
        brute_limit: 40,
        judged: MOST_PILES * LARGEST_PILE,
        comparable: MOST_PILES * LARGEST_PILE,
    };

    fn read(source: impl BufRead) -> impl Iterator<Item = Result<Position, ReadError>> {
        stones::read(source)
    }

    fn write(cases: &[Position]) -> String {
        stones::write(cases).to_string()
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

    fn size(position: &Position) -> u64 {
        position.stones()
    }
}

impl Explain for Stones {
    type Move = picture::Move;

    const PLAYERS: [&str; 2] = ["Alice", "Bob"];
    const LARGEST_PICTURED: u64 = 24;

    fn winning_move(position: &Position) -> Result<Option<Self::Move>, TooLarge> {
        Ok(fast::winning_move(position).map(picture::Move))
    }

    fn play_out(position: &Position) -> Result<Vec<String>, TooLarge> {
        Ok(picture::draw_best_play(position, Self::PLAYERS))
    }
}

impl Positions for Stones {
    const SHAPES: &[Shape<Position>] = shapes::ALL;
    const FIXTURES: &[&str] = &[include_str!("../../../../fixtures/stones/sample.in")];
    const BOUNDS: &[Bound<Position>] = &[
        ("N = 1", |position| position.piles().len() == 1),
        ("N = 50", |position| position.piles().len() as u64 == MOST_PILES),
        ("a pile of 1", |position| position.piles().contains(&1)),
        ("a pile of 1000", |position| position.piles().contains(&LARGEST_PILE)),
    ];

    fn spec() -> &'static Spec {
        const TEXT: &str = "t\ncases t:\n  n\n  a[n]\n1 <= t, n <= 10^6\n1 <= a <= 10^12";
        static SPEC: LazyLock<Spec> =
            LazyLock::new(|| Spec::parse("stones", TEXT, &[]).expect("it is a good spec"));
        &SPEC
    }

    fn is_judged(position: &Position) -> bool {
        let piles = position.piles();
        piles.len() as u64 <= MOST_PILES && piles.iter().all(|&pile| pile <= LARGEST_PILE)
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
}
