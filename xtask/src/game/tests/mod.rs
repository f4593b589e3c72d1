//! Tests of the games' inputs and of the search on them.

mod generators;
mod planted;

use engine::seed::Seed;

use super::{BuiltIn, Scope};
use crate::problem::{Judging, Problem};

fn built_in(name: &str) -> &'static BuiltIn {
    BuiltIn::named(name).unwrap()
}

/// The problem as a program gets it.
fn posed(name: &str, seed: u64, max_size: Option<u64>) -> Problem {
    let scope = Scope { is_for_program: true, max_size, exhaustive: None };
    built_in(name).problem(Seed(seed), scope, Judging::default())
}
