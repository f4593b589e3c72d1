//! The command line. The doc comments here are the text of `--help`.

mod options;
mod stress;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::game::{Method, Problem};
pub use options::{ComparisonArgs, JobsArg, LimitArgs};
pub use stress::{StressArgs, Target};

/// Finds the smallest input on which a contest solution is wrong
#[derive(Debug, Parser)]
#[command(name = "cairn", bin_name = "cairn", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  cairn stress pebble sol.cpp
  cairn stress custom sol.cpp --gen gen.py --ref slow.cpp --validator valid.py

Exit codes:
  0 passed, 1 failed, 2 bad arguments or input, 3 broken set-up, 130 interrupted")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Search for an input on which a program is wrong, and shrink it
    Stress(Box<StressArgs>),
    /// Run a program on a folder of tests
    Judge(JudgeArgs),
    /// Print the judge's answer to an input
    Solve(SolveArgs),
    /// Print a valid input, or write a folder of tests
    Gen(GenArgs),
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn judge sol.cpp tests
  cairn judge \"pypy3 sol.py\" data --time-limit 4 --checker check.cpp")]
pub struct JudgeArgs {
    /// A C, C++, Rust, Java or Python source file, an executable, or a command in quotes
    pub program: OsString,
    /// Holds NAME.in with NAME.out or NAME.ans, or tests named as COCI or Polygon names them
    pub dir: PathBuf,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub comparison: ComparisonArgs,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn solve stones input.txt
  echo 4 1 CCCP | cairn solve pebble --explain")]
pub struct SolveArgs {
    /// The game and its judge's format
    pub problem: Problem,
    /// The input [default: stdin]
    pub file: Option<PathBuf>,
    /// The solver to use
    #[arg(long, value_name = "METHOD", default_value_t = Method::Fast)]
    pub with: Method,
    /// Name a winning move, and play a small game to its end
    #[arg(long)]
    pub explain: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
#[command(after_help = gen_help())]
pub struct GenArgs {
    /// The game and its judge's format
    pub problem: Problem,
    /// The same seed gives the same inputs [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The pebbles in the row, or the stones in the whole input [default: any within the bounds]
    #[arg(long, value_name = "N")]
    pub size: Option<u64>,
    /// One of the shapes below [default: any]
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
    /// Write inputs with their answers to this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub cases: u64,
}

fn gen_help() -> String {
    use crate::game::{Game, pebble::Pebble, stones::Stones};
    format!(
        "Shapes for pebble:\n  {}\n\nShapes for stones:\n  {}\n\nExamples:\n  \
         cairn gen pebble --size 350 --shape largest-k\n  \
         cairn gen stones --seed 7 --out tests --cases 20",
        Pebble::shape_names().join("\n  "),
        Stones::shape_names().join("\n  "),
    )
}
