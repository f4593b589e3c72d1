//! The options of `cairn judge`.

use std::ffi::OsString;
use std::path::Path;

use clap::Args;

use super::{JobsArg, JudgingArgs};

#[derive(Debug, Args)]
#[command(override_usage = "\
cairn judge [OPTIONS] <PROGRAM>... <DIR>
       cairn judge [OPTIONS] <PACKAGE>")]
#[command(after_help = "\
Examples:
  cairn judge sol.cpp tests
  cairn judge \"pypy3 sol.py\" data --time-limit 4 --checker check.cpp
  cairn judge students/* tests
  cairn judge package")]
pub struct JudgeArgs {
    /// Each PROGRAM is a source file, an executable, or a command in quotes. The last word is a
    /// folder of tests, or a Kattis or Polygon package. A package alone runs its own submissions
    #[arg(required = true, value_name = "PROGRAM|DIR")]
    words: Vec<OsString>,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub judging: JudgingArgs,
}

impl JudgeArgs {
    pub fn programs(&self) -> &[OsString] {
        self.words.split_last().map_or(&[], |(_, programs)| programs)
    }

    pub fn folder(&self) -> &Path {
        self.words.last().map_or(Path::new(""), Path::new)
    }
}
