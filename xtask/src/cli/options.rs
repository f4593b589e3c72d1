//! The options that `stress` and `judge` share, and what they mean.

use std::ffi::OsString;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use judge::{CheckerStyle, Comparison, Error, Limits, Program, Runner};

/// A flag and its value, as they would be typed again.
pub type Typed = (&'static str, Option<OsString>);

pub fn typed(flag: &'static str, value: Option<impl Into<OsString>>) -> Option<Typed> {
    value.map(|value| (flag, Some(value.into())))
}

#[derive(Debug, Args)]
pub struct JobsArg {
    /// How many cases to run at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl JobsArg {
    pub fn start_threads(&self) -> Result<(), Error> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into());
        pool.build_global().map_err(|cause| Error::Setup(format!("cannot start the jobs: {cause}")))
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// CPU time [default: the problem's own, or 2]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Resident memory [default: the problem's own, or 512]
    #[arg(long, value_name = "MIB", value_parser = mebibytes(8))]
    memory_limit: Option<u64>,
    /// For stdout, and again for stderr [default: 64]
    #[arg(long, value_name = "MIB", value_parser = mebibytes(1))]
    output_limit: Option<u64>,
    /// The stack [default: all the memory]
    #[arg(long, value_name = "MIB", value_parser = mebibytes(1))]
    stack_limit: Option<u64>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    pub sanitize: bool,
}

impl LimitArgs {
    pub fn over(&self, mut limits: Limits) -> Limits {
        limits.cpu = self.time_limit.unwrap_or(limits.cpu);
        limits.memory_mib = self.memory_limit.unwrap_or(limits.memory_mib);
        limits.output_mib = self.output_limit.unwrap_or(limits.output_mib);
        limits.stack_mib = self.stack_limit.or(limits.stack_mib);
        limits
    }

    pub fn typed(&self) -> Vec<Typed> {
        let size = |flag, mib: Option<u64>| typed(flag, mib.map(|mib| mib.to_string()));
        let given = [
            typed("--time-limit", self.time_limit.map(|time| time.as_secs_f64().to_string())),
            size("--memory-limit", self.memory_limit),
            size("--output-limit", self.output_limit),
            size("--stack-limit", self.stack_limit),
            self.sanitize.then_some(("--sanitize", None)),
        ];
        given.into_iter().flatten().collect()
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Comparison (by default, of tokens)")]
pub struct ComparisonArgs {
    /// A program that accepts or rejects each output
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "exact"])]
    checker: Option<OsString>,
    /// The checker's convention [default: testlib]
    #[arg(long, value_name = "STYLE", requires = "checker")]
    checker_style: Option<Style>,
    /// Let real numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "EPS", value_parser = tolerance, conflicts_with = "exact")]
    tolerance: Option<f64>,
    /// Compare bytes, blanks and line ends included
    #[arg(long)]
    exact: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum Style {
    Testlib,
    Kattis,
}

impl ComparisonArgs {
    /// Builds the checker, if any, for a program with these limits.
    pub fn prepare(&self, runner: &Runner, limits: Limits) -> Result<Comparison, Error> {
        let style = match self.checker_style {
            None | Some(Style::Testlib) => CheckerStyle::Testlib,
            Some(Style::Kattis) => CheckerStyle::Kattis,
        };
        Ok(match (&self.checker, self.tolerance) {
            (Some(checker), _) => Comparison::Checker(
                Box::new(Program::prepare(runner, checker, limits.for_helpers(), false)?),
                style,
            ),
            (None, Some(tolerance)) => Comparison::Tolerance(tolerance),
            (None, None) if self.exact => Comparison::Exact,
            (None, None) => Comparison::Tokens,
        })
    }

    pub fn typed(&self) -> Vec<Typed> {
        let style = self.checker_style.and_then(|style| style.to_possible_value());
        let given = [
            typed("--checker", self.checker.as_ref()),
            typed("--checker-style", style.as_ref().map(|style| style.get_name())),
            typed("--tolerance", self.tolerance.map(|tolerance| format!("{tolerance:e}"))),
            self.exact.then_some(("--exact", None)),
        ];
        given.into_iter().flatten().collect()
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected 0.001 to 10000000 seconds, such as 1.5".to_owned())
}

fn mebibytes(least: u64) -> RangedU64ValueParser {
    value_parser!(u64).range(least..=1 << 20)
}

fn tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.parse().ok().filter(|tolerance| (0.0..f64::INFINITY).contains(tolerance));
    tolerance.ok_or_else(|| "expected a number from 0 up, such as 1e-6".to_owned())
}
