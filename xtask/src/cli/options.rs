//! The options of every command that runs a solution.

use std::ffi::OsString;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum, value_parser};
use judge::{CheckerStyle, Error, Limits, Workplace};

#[derive(Debug, Args)]
pub struct JobsArg {
    /// How many cases to run at once, up to two for each core [default: enough for all cores]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

impl JobsArg {
    /// A job that runs warm programs often waits for a moment, so more such jobs than cores fit.
    pub fn start_threads(&self, is_warm: bool) -> Result<(), Error> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let default = if is_warm { cores + cores / 2 } else { cores };
        // Every case that has started must finish, so more jobs would only make a search end late.
        let jobs = self.jobs.map_or(default, usize::from).min(2 * cores);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs);
        pool.build_global().map_err(|cause| Error::Setup(format!("cannot start the jobs: {cause}")))
    }
}

/// How a solution is run, and how its output is judged.
#[derive(Debug, Clone, Default, Args)]
pub struct JudgingArgs {
    #[command(flatten)]
    pub running: RunningArgs,
    #[command(flatten)]
    pub comparison: ComparisonArgs,
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Running the solution")]
pub struct RunningArgs {
    /// CPU time [default: the problem's own, or 2]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Resident memory [default: the problem's own, or 512]
    #[arg(long, value_name = "MIB", value_parser = mebibytes(8))]
    memory_limit: Option<u64>,
    /// For stdout, and again for stderr [default: 64]
    #[arg(long, value_name = "MIB", value_parser = mebibytes(1))]
    output_limit: Option<u64>,
    /// The stack [default: all the memory]
    #[arg(long, value_name = "MIB", value_parser = mebibytes(1))]
    stack_limit: Option<u64>,
    /// Check every run of C or C++ for undefined behaviour, and count that as RE
    #[arg(long)]
    pub sanitize: bool,
    /// The files that it reads and writes instead of stdin and stdout, such as cow.in,cow.out
    #[arg(long, value_name = "INPUT,OUTPUT", value_parser = file_names)]
    pub io: Option<Workplace>,
}

impl RunningArgs {
    /// The problem's own `limits`, changed as the flags say.
    pub fn over(&self, mut limits: Limits) -> Limits {
        limits.cpu = self.time_limit.unwrap_or(limits.cpu);
        limits.memory_mib = self.memory_limit.unwrap_or(limits.memory_mib);
        limits.output_mib = self.output_limit.unwrap_or(limits.output_mib);
        limits.stack_mib = self.stack_limit.or(limits.stack_mib);
        limits
    }
}

#[derive(Debug, Clone, Default, Args)]
#[command(next_help_heading = "Judging its output (by default, token by token)")]
pub struct ComparisonArgs {
    /// A program that accepts or rejects each output
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "exact", "ignore_case"])]
    pub checker: Option<OsString>,
    /// A program that talks with the solution, and gets the input instead of it
    #[arg(long, value_name = "PROGRAM")]
    #[arg(conflicts_with_all = ["tolerance", "exact", "ignore_case", "io"])]
    pub interactor: Option<OsString>,
    /// The convention of the checker and the interactor [default: testlib]
    #[arg(long, value_name = "STYLE")]
    pub checker_style: Option<Style>,
    /// Let real numbers differ by this much, absolutely or relatively
    #[arg(long, value_name = "EPS", value_parser = tolerance, conflicts_with = "exact")]
    pub tolerance: Option<f64>,
    /// Take Yes for YES
    #[arg(long, conflicts_with = "exact")]
    pub ignore_case: bool,
    /// Compare bytes, blanks and line ends included
    #[arg(long)]
    pub exact: bool,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum Style {
    Testlib,
    Kattis,
    Cms,
}

impl ComparisonArgs {
    pub fn style(&self) -> CheckerStyle {
        match self.checker_style {
            None | Some(Style::Testlib) => CheckerStyle::Testlib,
            Some(Style::Kattis) => CheckerStyle::Kattis,
            Some(Style::Cms) => CheckerStyle::Cms,
        }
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

fn file_names(text: &str) -> Result<Workplace, String> {
    let name = |text: &str| plain_name(text.trim()).ok();
    match text.split(',').map(name).collect::<Option<Vec<_>>>().as_deref() {
        Some([input, output]) if input != output => {
            Ok(Workplace::Files { input: input.clone(), output: output.clone() })
        }
        _ => {
            Err("expected two different file names with no `/`, such as cow.in,cow.out".to_owned())
        }
    }
}

pub fn plain_name(text: &str) -> Result<String, String> {
    let is_plain = std::path::Path::new(text).file_name().is_some_and(|name| name == text);
    is_plain
        .then(|| text.to_owned())
        .ok_or_else(|| "expected one folder's name, with no `/`".to_owned())
}
