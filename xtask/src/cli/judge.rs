//! The options of `cairn judge`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::{JobsArg, JudgingArgs};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn judge sol.cpp tests
  cairn judge \"pypy3 sol.py\" data --time-limit 4 --checker check.cpp")]
pub struct JudgeArgs {
    /// A source file, an executable, or a command in quotes
    pub program: OsString,
    /// Holds NAME.in with NAME.out or NAME.ans, or tests named as COCI or Polygon names them
    pub dir: PathBuf,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub judging: JudgingArgs,
}
