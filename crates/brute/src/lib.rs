//! Pebble and Stones, decided by trying every legal move.
//!
//! This is the yardstick for the real solvers, so it knows the rules and nothing else. Its time
//! is exponential: callers keep the positions small.

pub mod pebble;
pub mod stones;
