//! Searches for a failing input, confirms the failure, shrinks the input, and chooses tests.
//!
//! It starts no process, opens no file and prints nothing. An [`Executor`] runs the cases, and the
//! type parameter `E` is whatever evidence it attaches to a failure. Results are taken in the order
//! of their cases, so they do not depend on the number of threads.
//!
//! ```text
//! Strategy --propose--> Case --> Executor --> Observation --observe--> Strategy, Corpus
//!                                                  |
//!                                     a failure -> confirm -> shrink -> Finding
//! ```

mod case;
pub mod confirm;
mod corpus;
mod examine;
mod executor;
mod feature;
mod finding;
mod lessons;
mod ordered;
mod reach;
mod schedule;
mod search;
pub mod seed;
mod shrink;
mod specified;
mod strategy;
mod suite;
mod tally;

pub use case::{Answer, Case, Edit, Lazy, Lens, Origin, Values, edits_from};
pub use corpus::Corpus;
pub use examine::Examine;
pub use executor::{
    Cost, Error, Executor, Failure, HelperTrouble, Mode, Observation, Outcome, Overrun, Party,
    Readiness, Symptom, Usefulness,
};
pub use feature::{Feature, Oddity, Token};
pub use finding::{Finding, Proof, Recurrence, Shrunk};
pub use lessons::Lessons;
use ordered::Ordered;
pub use reach::Timing;
pub use schedule::Stop;
pub use search::{Interest, Search, Searched};
pub use shrink::{Budget, Shrinking};
pub use specified::{Specified, case_of, dictionary};
pub use strategy::{Generation, Listed, Plan, Proposal, Replay, Stage, Strategy};
pub use suite::{Suite, Test};
pub use tally::Tally;
