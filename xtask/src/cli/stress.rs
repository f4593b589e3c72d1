//! The options of `cairn stress`, and which of them go together.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, value_parser};
use judge::Error;

use super::options::{ComparisonArgs, JobsArg, LimitArgs, Typed, seconds, typed};
use crate::game::Problem;
use crate::search::Stop;

const DEFAULT_OUT: &str = "counterexamples";
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn stress pebble sol.cpp
  cairn stress stones \"pypy3 sol.py\" --seed 7 --cases 20000
  cairn stress custom sol.cpp --gen gen.py --ref slow.cpp --validator valid.py
  cairn stress")]
pub struct StressArgs {
    /// What to solve [default: both games]
    pub problem: Option<Target>,
    /// A C, C++, Rust, Java or Python source file, an executable, or a command in quotes
    /// [default: the built-in solvers, against one another]
    pub program: Option<OsString>,
    /// The same seed and --cases give the same result [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Stop searching after this many cases
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop searching after this long [default: 10, if there is no --cases]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time: Option<Duration>,
    /// The most pebbles, or stones, in one input [default: the judge's bounds]
    #[arg(long, value_name = "N")]
    pub max_size: Option<u64>,
    /// Try every position up to this size, and nothing else
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["max_size", "replay"])]
    pub exhaustive: Option<u64>,
    /// Run this one input, and nothing else
    #[arg(long, value_name = "FILE", requires = "problem")]
    pub replay: Option<PathBuf>,
    /// The budget for shrinking [default: 5000 for a program]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=10_000_000))]
    shrink_runs: Option<u64>,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Where counterexamples are saved, and replayed from
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: LimitArgs,
    #[command(flatten)]
    pub custom: CustomArgs,
    #[command(flatten)]
    pub comparison: ComparisonArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Custom problems")]
pub struct CustomArgs {
    /// Prints an input, given a seed as its last argument
    #[arg(long = "gen", value_name = "PROGRAM")]
    pub generator: Option<OsString>,
    /// Prints the right answer [default: look only for crashes, limits and rejections]
    #[arg(long = "ref", value_name = "PROGRAM")]
    pub reference: Option<OsString>,
    /// Exits with 0 or 42 on a valid input; lets cairn shrink the text itself
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Option<OsString>,
    /// The folder under --out [default: the generator's file stem]
    #[arg(long, value_parser = folder_name)]
    pub name: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Game(Problem),
    Custom,
}

impl ValueEnum for Target {
    fn value_variants<'a>() -> &'a [Self] {
        use Problem::{Pebble, Stones, StonesHdu};
        &[Self::Game(Pebble), Self::Game(Stones), Self::Game(StonesHdu), Self::Custom]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Game(problem) => problem.to_possible_value(),
            Self::Custom => Some(PossibleValue::new("custom").help("Your own, from --gen")),
        }
    }
}

impl StressArgs {
    /// Refuses options that would silently do nothing.
    pub fn check(&self) -> Result<(), Error> {
        let refuse = |given: Vec<Typed>, reason: &str| match given.first() {
            Some((flag, _)) => Err(Error::Usage(format!("{flag} {reason}"))),
            None => Ok(()),
        };
        if self.program.is_none() {
            refuse(self.limits.typed(), "needs a PROGRAM to apply to")?;
        }
        if self.problem != Some(Target::Custom) {
            return refuse(
                [self.custom.typed(), self.comparison.typed()].concat(),
                "is only for `stress custom`",
            );
        }
        let sizes = [self.max_size.map(|_| "--max-size"), self.exhaustive.map(|_| "--exhaustive")];
        refuse(
            sizes.into_iter().flatten().map(|flag| (flag, None)).collect(),
            "is only for the built-in problems",
        )?;
        let mut comparison = self.comparison.typed();
        comparison
            .retain(|(flag, _)| self.custom.reference.is_none() && !flag.starts_with("--checker"));
        refuse(comparison, "needs --ref, for an answer to compare with")
    }

    /// When the search stops that is number `index` of `searches`, which share time and cases.
    pub fn stop(&self, index: u32, searches: u32) -> Stop {
        let is_finite = self.exhaustive.is_some() || self.replay.is_some();
        match (self.cases, self.time) {
            _ if self.replay.is_some() => Stop::At { cases: None, time: None },
            (None, None) if !is_finite => Stop::AfterAbout(DEFAULT_TIME / searches),
            (cases, time) => Stop::At {
                cases: cases.map(|cases| {
                    cases / u64::from(searches)
                        + u64::from(u64::from(index) < cases % u64::from(searches))
                }),
                time: time.map(|time| time / searches),
            },
        }
    }

    pub fn shrink_runs(&self) -> u64 {
        let default = if self.program.is_some() { 5_000 } else { 2_000_000 };
        if self.replay.is_some() { 0 } else { self.shrink_runs.unwrap_or(default) }
    }

    /// The arguments that run the input in `file` again, with the same programs and limits.
    pub fn replay_arguments(&self, problem: &str, file: &Path) -> Vec<OsString> {
        let problem = if self.problem == Some(Target::Custom) { "custom" } else { problem };
        let out = typed("--out", Some(&self.out).filter(|&out| out != Path::new(DEFAULT_OUT)));
        let place = out.into_iter().chain(typed("--replay", Some(file))).collect();
        let flags = [self.custom.typed(), self.comparison.typed(), self.limits.typed(), place];

        let mut arguments = vec!["stress".into(), problem.into()];
        arguments.extend(self.program.as_deref().map(not_a_flag));
        for (flag, value) in flags.concat() {
            match value {
                Some(value) if value.as_encoded_bytes().starts_with(b"-") => {
                    arguments.push([flag.as_ref(), OsStr::new("="), &value].into_iter().collect());
                }
                value => arguments.extend(std::iter::once(flag.into()).chain(value)),
            }
        }
        arguments
    }
}

impl CustomArgs {
    fn typed(&self) -> Vec<Typed> {
        let given = [
            typed("--gen", self.generator.as_ref()),
            typed("--ref", self.reference.as_ref()),
            typed("--validator", self.validator.as_ref()),
            typed("--name", self.name.as_ref()),
        ];
        given.into_iter().flatten().collect()
    }
}

fn not_a_flag(program: &OsStr) -> OsString {
    let prefix = if program.as_encoded_bytes().starts_with(b"-") { "./" } else { "" };
    [prefix.as_ref(), program].into_iter().collect()
}

fn folder_name(text: &str) -> Result<String, String> {
    let is_plain = Path::new(text).file_name().is_some_and(|name| name == text);
    is_plain
        .then(|| text.to_owned())
        .ok_or_else(|| "expected one folder's name, with no `/`".to_owned())
}
