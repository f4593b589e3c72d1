//! The generators, and the search on bugs planted in each game.

mod generators;
mod planted;
