//! Builds tables one value at a time, keeping each choice within what the rules still allow.
//!
//! Generating, listing and shrinking differ only in the [`Source`] that proposes the values.

mod build;
mod narrow;
mod solver;

pub use build::{Site, Source, build};
pub use solver::Solver;
