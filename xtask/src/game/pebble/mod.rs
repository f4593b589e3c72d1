//! Pebble as a built-in game.

mod picture;
mod shapes;

use std::io::BufRead;
use std::sync::LazyLock;

use solver::pebble::{self, Colour, Position, dp, fast};
use solver::{ReadError, TooLarge};
use spec::Spec;

use super::{Bound, Explain, Method, Positions, Rules, Shape, Sizes};

pub struct Pebble;

impl Rules for Pebble {
    type Position = Position;
    type Memory = ();

    const SIZES: Sizes = Sizes {
        smallest: 2,
        tiny_for_programs: 9,
        tiny_for_solvers: 12,
        brute_affordable: 24,
        brute_limit: 36,
        judged: 350,
        comparable: dp::MOST_PEBBLES,
    };

    fn read(source: impl BufRead) -> impl Iterator<Item = Result<Position, ReadError>> {
        std::iter::once(pebble::read(source))
    }

    fn write(cases: &[Position]) -> String {
        cases.iter().map(Position::to_string).collect()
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

    fn size(position: &Position) -> u64 {
        position.row().len() as u64
    }
}

impl Explain for Pebble {
    type Move = picture::Move;

    const PLAYERS: [&str; 2] = ["Antun", "Branka"];
    const LARGEST_PICTURED: u64 = 40;

    fn winning_move(position: &Position) -> Result<Option<Self::Move>, TooLarge> {
        Ok(fast::winning_move(position)?.map(picture::Move))
    }

    fn play_out(position: &Position) -> Result<Vec<String>, TooLarge> {
        Ok(picture::draw(position, fast::best_play(position)?, Self::PLAYERS))
    }
}

impl Positions for Pebble {
    const SHAPES: &[Shape<Position>] = shapes::ALL;
    const FIXTURES: &[&str] = &[
        include_str!("../../../../fixtures/pebble/sample-1.in"),
        include_str!("../../../../fixtures/pebble/sample-2.in"),
        include_str!("../../../../fixtures/pebble/sample-3.in"),
        include_str!("../../../../fixtures/pebble/empty-row-win.in"),
        include_str!("../../../../fixtures/pebble/empty-row-loss.in"),
    ];
    const BOUNDS: &[Bound<Position>] = &[
        ("n = 2", |position| position.row().len() == 2),
        ("n = 350", |position| position.row().len() == 350),
        ("k = 1", |position| position.reds_to_lose() == 1),
        ("k = 175", |position| position.reds_to_lose() == 175),
    ];

    fn spec() -> &'static Spec {
        const TEXT: &str = "n k\ns[n]\n1 <= k < n <= 10^6\ns in \"CP\"\ncount(s, \"C\") >= 2*k - 1";
        static SPEC: LazyLock<Spec> =
            LazyLock::new(|| Spec::parse("pebble", TEXT, &[]).expect("it is a good spec"));
        &SPEC
    }

    fn is_judged(position: &Position) -> bool {
        Self::size(position) <= Self::SIZES.judged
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
}
