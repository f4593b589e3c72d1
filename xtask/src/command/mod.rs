//! One module for each command: it gathers the flags, has the work done, and hands over to `report`.

pub mod generate;
pub mod judge;
pub mod mutate;
pub mod new;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod validate;
