//! The built-in problems. Each is a game as one judge poses it.
//!
//! A game implements three traits, one for each job: [`Rules`], [`Positions`] and [`Explain`].

pub mod explain;
mod generate;
mod inputs;
pub mod pebble;
mod rules;
mod solvers;
pub mod stones;
#[cfg(test)]
mod tests;
mod values;

use std::fmt::{self, Display};
use std::time::Duration;

use engine::Case;
use engine::seed::Seed;
use judge::{Error, Limits, Runner};
use solver::stones::Format as Wording;

pub use explain::Explain;
pub use inputs::Scope;
use inputs::{Bound, GameInputs, Positions, Shape};
use rules::Sizes;
pub use rules::{Method, Rules};
pub use solvers::{SolverCounts, Solvers};

use crate::problem::{Helpers, Judging, Oracle, Problem};

#[derive(Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub about: &'static str,
    pub game: Game,
    /// The judge's bound on the cases in one input.
    pub most_cases: u64,
    memory_mib: u64,
    /// A right solution in C++, for a package.
    pub solution: &'static str,
    /// Its inputs as a spec, for a validator.
    pub spec: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub enum Game {
    Pebble,
    Stones(Wording),
}

pub static BUILT_IN: [BuiltIn; 3] = [
    BuiltIn {
        name: "pebble",
        about: "Take pebbles from the ends of a row; answers DA or NE",
        game: Game::Pebble,
        most_cases: 1,
        solution: include_str!("../../../fixtures/pebble/solutions/right.cpp"),
        spec: include_str!("../../../fixtures/pebble/input.spec"),
        memory_mib: 512,
    },
    BuiltIn {
        name: "stones",
        about: "Remove a stone or merge two piles; answers YES or NO",
        game: Game::Stones(Wording::YesNo),
        most_cases: 100,
        solution: include_str!("../../../fixtures/stones/solutions/right.cpp"),
        spec: include_str!("../../../fixtures/stones/input.spec"),
        memory_mib: 512,
    },
    BuiltIn {
        name: "stones-hdu",
        about: "Stones, with answers like \"Case #1: Alice\"",
        game: Game::Stones(Wording::Hdu),
        most_cases: 4_000,
        solution: include_str!("../../../fixtures/stones-hdu/solutions/right.cpp"),
        spec: include_str!("../../../fixtures/stones-hdu/input.spec"),
        memory_mib: 32,
    },
];

/// Evaluates `$body` with `$G` as the type that implements a built-in problem's game.
macro_rules! with_game {
    ($built_in:expr, $G:ident => $body:expr) => {
        match $built_in.game {
            $crate::game::Game::Pebble => {
                type $G = $crate::game::pebble::Pebble;
                $body
            }
            $crate::game::Game::Stones(_) => {
                type $G = $crate::game::stones::Stones;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl BuiltIn {
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.iter().find(|built_in| built_in.name == name)
    }

    /// All their names, with commas between them.
    pub fn names() -> String {
        BUILT_IN.each_ref().map(|built_in| built_in.name).join(", ")
    }

    /// The first problem of each game.
    pub fn one_of_each_game() -> impl Iterator<Item = &'static Self> {
        let game = |built_in: &Self| std::mem::discriminant(&built_in.game);
        BUILT_IN.chunk_by(move |a, b| game(a) == game(b)).map(|problems| &problems[0])
    }

    pub fn limits(&self) -> Limits {
        Limits { cpu: Duration::from_secs(1), memory_mib: self.memory_mib, ..Limits::default() }
    }

    /// The judge's line for the case with this number, counted from 1.
    pub fn answer(&self, case: u64, first_player_wins: bool) -> impl Display {
        let game = self.game;
        fmt::from_fn(move |f| match game {
            Game::Pebble => f.write_str(solver::pebble::answer(first_player_wins)),
            Game::Stones(wording) => wording.answer(case, first_player_wins).fmt(f),
        })
    }

    /// The judge's whole output for these results.
    fn output(&self, results: impl IntoIterator<Item = bool>) -> String {
        (1..).zip(results).map(|(case, wins)| format!("{}\n", self.answer(case, wins))).collect()
    }

    /// The judge's whole output for this input.
    fn solve<G: Positions>(&self, case: &Case) -> Result<String, Error> {
        let mut memory = G::Memory::default();
        let cases = values::positions::<G>(case).iter();
        let results: Result<Vec<_>, _> =
            cases.map(|case| G::solve(Method::Fast, case, &mut memory)).collect();
        Ok(self.output(results.map_err(|refusal| Error::Usage(refusal.to_string()))?))
    }

    /// Refuses a scope that the game has no inputs for.
    pub fn check(&self, scope: Scope) -> Result<(), Error> {
        let (name, sizes) = (self.name, with_game!(self, G => G::SIZES));
        let (least, most) = (sizes.smallest, sizes.brute_limit);
        match (scope.exhaustive, scope.max_size) {
            (Some(size), _) if !(least..=most).contains(&size) => Err(Error::Usage(format!(
                "expected --exhaustive from {least} to {most} for {name}, found {size}; \
                 --max-size samples larger inputs"
            ))),
            (_, Some(size)) if size < least => Err(Error::Usage(format!(
                "expected --max-size of at least {least} for {name}, found {size}"
            ))),
            _ => Ok(()),
        }
    }

    pub fn problem(&'static self, seed: Seed, scope: Scope, judging: Judging) -> Problem {
        with_game!(self, G => {
            // The built-in solvers check one another, so only a program asks for these answers.
            let oracle = Oracle::BuiltIn(Box::new(|case| self.solve::<G>(case)));
            let inputs = Box::new(GameInputs::<G>::new(self, seed, scope));
            Problem { name: self.name.to_owned(), defined_in: None, inputs, helpers: Helpers::new(None, oracle, false), judging }
        })
    }

    /// The built-in solvers as an executor. `brute` skips the larger inputs unless `is_thorough`.
    pub fn solvers(&'static self, is_thorough: bool, runner: Runner) -> Box<dyn SolverCounts> {
        with_game!(self, G => {
            let sizes = G::SIZES;
            let brute_up_to = if is_thorough { sizes.brute_limit } else { sizes.brute_affordable };
            Box::new(Solvers::<G>::new(self, G::solve, brute_up_to, runner))
        })
    }

    pub fn shape_names(&self) -> Vec<&'static str> {
        with_game!(self, G => G::SHAPES.iter().map(|shape| shape.name).collect())
    }

    /// Why the answer to a small input is right. It is empty for a large one.
    pub fn explain(&self, case: &Case) -> Vec<String> {
        with_game!(self, G => explain::input::<G>(values::positions::<G>(case)))
    }
}
