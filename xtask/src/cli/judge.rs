//! The options of `cairn judge`.

use std::ffi::OsString;
use std::path::Path;

use clap::Args;
use judge::TestFiles;

use super::{JobsArg, JudgingArgs};

#[derive(Debug, Args)]
#[command(override_usage = "\
cairn judge [OPTIONS] <PROGRAM>... <DIR>
       cairn judge [OPTIONS] <PROGRAM>... <TEST>...
       cairn judge [OPTIONS] <PACKAGE>")]
#[command(after_help = "\
Examples:
  cairn judge sol.cpp tests
  cairn judge \"pypy3 sol.py\" data --time-limit 4 --checker check.cpp
  cairn judge sol.cpp tests/2.in tests/5.in
  cairn judge students/* tests
  cairn judge package")]
pub struct JudgeArgs {
    /// Each PROGRAM is a source file, an executable, or a command in quotes. After them comes a
    /// folder of tests, the input files of some tests, or a Kattis or Polygon package. A package
    /// alone runs its own submissions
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
    /// The programs, and then one folder or some files of tests.
    pub fn programs_and_tests(&self) -> (&[OsString], &[OsString]) {
        let is_data = |word: &&OsString| {
            let file = Path::new(word);
            let is_plain = file.is_file() && !judge::is_executable(file);
            is_plain && !judge::is_source(file) || TestFiles::of_input(file).is_some()
        };
        let files = self.words.iter().skip(1).rev().take_while(is_data).count();
        self.words.split_at(self.words.len() - files.max(1))
    }
}
