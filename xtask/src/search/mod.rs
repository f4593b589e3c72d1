//! The one search: `find` runs inputs until one fails, and `shrink` makes that one smaller.
//!
//! It knows no game and no process, and it prints nothing. Results are taken in the order of their
//! inputs, so they do not depend on the number of threads.

mod edit;
mod find;
mod ordered;
mod schedule;
mod shrink;
#[cfg(test)]
pub mod testing;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use judge::{Error, Runner};

use crate::problem::{Failure, Problem, Subject, Test};
pub use find::Coverage;
pub use ordered::Ordered;
pub use schedule::Stop;
pub use shrink::{Budget, Shrunk};

pub struct Search<'a> {
    pub problem: &'a Problem,
    pub subject: &'a dyn Subject,
    pub runner: &'a Runner,
    /// Counts the cases as they start, for another thread to show.
    pub cases: &'a AtomicU64,
}

/// A failing test.
#[derive(Debug, Clone)]
pub struct Found {
    pub test: Arc<Test>,
    pub failure: Failure,
    pub shrunk: Shrunk,
    /// The same input does not always fail in this way.
    pub flaky: bool,
    /// The first failure of a helper that made shrinking pass over an input.
    pub setback: Option<String>,
}

impl Search<'_> {
    fn unless_interrupted(&self) -> Result<(), Error> {
        if self.runner.is_interrupted() { Err(Error::Interrupted) } else { Ok(()) }
    }
}
