//! The options of `cairn stress`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::UnknownArgumentValueParser;
use clap::{Args, value_parser};

use super::options::{JobsArg, JudgingArgs, plain_name, seconds};
use crate::game::BUILT_IN;

/// The folder that failing inputs are saved in by default.
pub const SAVED_INPUTS: &str = "counterexamples";

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn stress sol.cpp        (with input.spec and brute.py beside it)
  cairn stress sol.cpp --where \"n <= 100\"
  cairn stress custom sol.cpp --gen gen.py --ref slow.cpp --validator valid.py
  cairn stress pebble sol.cpp
  cairn stress stones \"pypy3 sol.py\" --seed 7 --cases 20000
  cairn stress")]
pub struct StressArgs {
    #[arg(help = problem_help())]
    pub problem: Option<OsString>,
    /// A source file, an executable, or a command in quotes
    /// [default: the built-in solvers, against one another]
    pub program: Option<OsString>,
    /// Run this one input, and nothing else
    #[arg(long, value_name = "FILE", requires = "problem", conflicts_with = "exhaustive")]
    pub replay: Option<PathBuf>,
    /// Shrink this failing input, with no search
    #[arg(long, value_name = "FILE", requires = "problem")]
    #[arg(conflicts_with_all = ["exhaustive", "replay"])]
    pub shrink: Option<PathBuf>,
    /// The statement's samples, which run first
    /// [default: the tests beside the solution with `sample` in their path]
    #[arg(long, value_name = "DIR")]
    pub samples: Option<PathBuf>,
    /// Do not look for undefined behaviour in C and C++
    #[arg(long, conflicts_with = "sanitize")]
    pub no_sanitize: bool,
    /// Where counterexamples are saved, and replayed from
    #[arg(long, value_name = "DIR", default_value = SAVED_INPUTS)]
    pub out: PathBuf,
    #[command(flatten)]
    pub search: SearchArgs,
}

impl StressArgs {
    /// The one input to run, if the user named one.
    pub fn file(&self) -> Option<&Path> {
        self.replay.as_deref().or(self.shrink.as_deref())
    }
}

/// The options of every command that searches for failures.
#[derive(Debug, Args)]
pub struct SearchArgs {
    /// The same seed and --cases give the same result [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop searching after this many cases
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// Stop searching after this long [default: 13, if there is no --cases]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// The most values, pebbles or stones in one input [default: the problem's bounds]
    #[arg(long, value_name = "N")]
    pub max_size: Option<u64>,
    /// Try every position of a game up to this size, and nothing else
    #[arg(long, value_name = "SIZE", conflicts_with = "max_size")]
    pub exhaustive: Option<u64>,
    /// Stop shrinking after this long [default: 20, or no limit with --cases and no --time]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub shrink_time: Option<Duration>,
    /// Stop shrinking after this many runs [default: 5000 for a program]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=10_000_000))]
    pub shrink_runs: Option<u64>,
    /// Start a new process for every run, which is slower
    #[arg(long)]
    pub cold: bool,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub own: OwnArgs,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Your own problem")]
pub struct OwnArgs {
    /// Describes the inputs, so that cairn can generate, validate and shrink them
    #[arg(long, value_name = "FILE")]
    pub spec: Option<PathBuf>,
    /// One more line for the spec; may repeat
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true)]
    pub more: Vec<String>,
    /// Prints an input, given a seed as its last argument
    #[arg(long = "gen", value_name = "PROGRAM")]
    pub generator: Option<OsString>,
    /// Prints the right answer [default: look only for crashes, limits and rejections]
    #[arg(long = "ref", value_name = "PROGRAM")]
    pub reference: Option<OsString>,
    /// Exits with 0 or 42 on a valid input; lets cairn shrink the text itself
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Option<OsString>,
    /// More than one output can be right, so compare none unless there is a checker
    #[arg(long)]
    pub several_answers: bool,
    /// The folder under --out [default: the file stem of the spec or the generator]
    #[arg(long, value_parser = plain_name)]
    pub name: Option<String>,
    #[arg(long, hide = true, value_parser = UnknownArgumentValueParser::suggest_arg("--ref"))]
    brute: Option<String>,
}

pub(super) fn problem_help() -> String {
    let games = BUILT_IN.iter().map(|problem| format!("\n- {}: {}", problem.name, problem.about));
    format!(
        "What to solve [default: both games]{}\n- custom: Your own problem, from the flags below\n\
         Or put your solution here: the files beside it then stand in for those flags",
        games.collect::<String>()
    )
}
