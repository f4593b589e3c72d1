//! Builds tables one value at a time, keeping each choice within what the rules still allow.
//!
//! Generating, listing and shrinking differ only in the [`Chooser`] that proposes the values.

mod narrow;
mod solver;
mod walk;

pub use solver::RangeSolver;
pub use walk::{Chooser, Walk, build};
