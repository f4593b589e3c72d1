//! The options of `cairn suite`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::SearchArgs;

#[derive(Debug, Args)]
#[command(override_usage = "cairn suite [PROBLEM] PROGRAM... --out DIR [OPTIONS]")]
#[command(after_help = "\
Examples:
  cairn suite wrong/* --spec input.spec --ref sol.cpp --out tests
  cairn suite pebble wrong/* --out pebble --package")]
pub struct SuiteArgs {
    /// The programs that the tests should fail, after a PROBLEM as for `stress`
    #[arg(required = true, value_name = "PROGRAM")]
    pub words: Vec<OsString>,
    /// The folder of tests. Those that are there already are kept
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Write a Kattis package, with the tests, limits, validators and submissions
    #[arg(long)]
    pub package: bool,
    #[command(flatten)]
    pub search: SearchArgs,
}
