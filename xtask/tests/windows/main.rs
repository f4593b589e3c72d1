//! The `cairn` binary on Windows, used as a user would. `.ci/wine` runs these tests on Linux.

#![cfg(windows)]
#![allow(clippy::unwrap_used, reason = "a failed step of a test should panic")]

mod commands;
mod running;
mod shell;
#[allow(dead_code, reason = "the tests for Unix use the rest")]
#[path = "../cli/support.rs"]
mod support;
