//! The `cairn` binary on Linux and macOS, used as a user would.

#![cfg(unix)]
#![allow(clippy::unwrap_used, reason = "a failed step of a test should panic")]

mod building;
mod caching;
mod checkers;
mod custom;
mod examples;
mod generate;
mod groups;
mod languages;
mod manual;
mod many_programs;
mod mutants;
mod packages;
mod passes;
mod releases;
mod running;
mod samples;
mod saving;
mod scripts;
mod shrinking;
mod solutions;
mod solve;
mod specs;
mod statements;
mod stopping;
mod stress;
mod suite;
mod support;
mod trust;
mod unanswered;
mod undefined;
mod written_packages;
