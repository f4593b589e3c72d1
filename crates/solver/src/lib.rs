//! Exact solvers for two contest games, [`pebble`] and [`stones`].
//!
//! Each game has a `Position` that is valid by construction, the judges' text format, and two
//! methods: `dp`, the published one, and `fast`. The proofs are in `docs/pebble.md` and
//! `docs/stones.md`. Nothing here opens a file or prints.
//!
//! ```
//! use solver::{pebble, stones};
//!
//! let row = pebble::read("4 1\nCCCP\n".as_bytes())?;
//! assert!(pebble::fast::first_player_wins(&row)?);
//!
//! let piles = stones::Position::new(vec![3, 4])?;
//! assert!(!stones::fast::first_player_wins(&piles));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod limit;
pub mod pebble;
pub mod stones;
mod text;

pub use limit::TooLarge;
pub use text::ReadError;
