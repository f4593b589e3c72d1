//! The options of `cairn mutate`.

use std::ffi::OsString;

use clap::Args;

use super::{JobsArg, JudgingArgs};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn mutate sol.cpp tests
  cairn mutate \"pypy3 sol.py\" tests --checker check.cpp
  cairn mutate sol.cpp package

It exits with 1 if a mutant passes every test.")]
pub struct MutateArgs {
    /// A right solution in C, C++, Python or Java
    pub program: OsString,
    /// A folder of tests, the input files of some tests, or a Kattis or Polygon package
    #[arg(required = true, value_name = "TESTS")]
    pub tests: Vec<OsString>,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub judging: JudgingArgs,
}
