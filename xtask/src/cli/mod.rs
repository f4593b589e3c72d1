//! The command line. The doc comments here are the text of `--help`.

pub mod defaults;
pub mod flags;
mod judge;
mod mutate;
mod options;
mod stress;
mod suite;

use std::ffi::OsString;
use std::path::PathBuf;

use ::judge::Error;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::errors::bad_file;
use crate::game::{BUILT_IN, BuiltIn, Method};
use crate::report;
pub use flags::Flags;
pub use judge::JudgeArgs;
pub use mutate::MutateArgs;
pub use options::{JobsArg, JudgingArgs, Style};
pub use stress::{OwnArgs, SAVED_INPUTS, SearchArgs, StressArgs};
pub use suite::{GroupArg, SuiteArgs};

/// Finds the smallest input on which a contest solution is wrong
#[derive(Debug, Parser)]
#[command(name = "cairn", bin_name = "cairn", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  cairn new statement.html    (writes input.spec and the samples)
  cairn stress sol.cpp        (with those beside it, and perhaps a brute.py)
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
    /// Turn a problem's statement into a spec, samples and limits
    New(NewArgs),
    /// Search for an input on which a program is wrong, and shrink it
    Stress(Box<StressArgs>),
    /// Run programs on a folder of tests, or check a package
    Judge(Box<JudgeArgs>),
    /// Build a small set of tests that fails every given program
    Suite(Box<SuiteArgs>),
    /// Score a set of tests, by the slips in a right solution that it lets through
    Mutate(Box<MutateArgs>),
    /// Print the judge's answer to an input
    Solve(SolveArgs),
    /// Print a valid input, or write a folder of tests
    Gen(GenArgs),
    /// Check inputs against a spec
    Validate(ValidateArgs),
}

impl Command {
    pub fn runs_a_solution(&self) -> bool {
        matches!(self, Self::Stress(_) | Self::Suite(_) | Self::Judge(_) | Self::Mutate(_))
    }
}

impl Cli {
    /// The command with what `cairn.toml` adds, and its flags as they were typed. On a bad command
    /// line, or for `--help`, it prints a message and exits.
    pub fn from_command_line() -> Result<(Command, Flags), Error> {
        let cairn = Self::command();
        // The shells of Windows leave `wrong/*` to the program.
        let mut words = Vec::from_iter(wild::args_os());
        let matches = cairn.clone().get_matches_from(&words);
        let cli = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let chosen =
            matches.subcommand().and_then(|(name, it)| Some((cairn.find_subcommand(name)?, it)));
        let flags = chosen.map(|(command, typed)| Flags::given(command, typed)).unwrap_or_default();
        let Some((command, typed)) = chosen.filter(|_| cli.command.runs_a_solution()) else {
            return Ok((cli.command, flags));
        };
        let Some(file) = defaults::file(typed) else { return Ok((cli.command, flags)) };

        let added = defaults::flags(&file, &cairn, command, typed)?;
        if !added.is_empty() {
            report::note(format!(
                "using {}: {}",
                file.display(),
                added.join(" ".as_ref()).display()
            ));
        }
        words.splice(2..2, added);
        let cli = Self::try_parse_from(words).map_err(|error| {
            let message = error.to_string();
            bad_file(
                &file,
                message.trim_start_matches("error: ").lines().next().unwrap_or_default(),
            )
        })?;
        Ok((cli.command, flags))
    }
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn new statement.html
  cairn new --out problem-b     (then paste the statement)
  cairn new --samples tests

It exits with 1 if the spec is not finished.")]
pub struct NewArgs {
    /// A saved web page, Markdown, or text that was copied from a browser [default: stdin]
    pub statement: Option<PathBuf>,
    /// A folder of samples to use. With no STATEMENT, the layout is guessed from them
    #[arg(long, value_name = "DIR")]
    pub samples: Option<PathBuf>,
    /// The folder to write to [default: the current one]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn solve stones input.txt
  echo 4 1 CCCP | cairn solve pebble --explain")]
pub struct SolveArgs {
    /// The game and its judge's format
    #[arg(value_parser = built_in())]
    pub problem: &'static BuiltIn,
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
    #[arg(value_name = "SPEC", help = spec_help())]
    pub problem: PathBuf,
    /// One more line for the spec; may repeat
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true)]
    pub more: Vec<String>,
    /// The same seed gives the same inputs [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The values, pebbles or stones in the whole input [default: any within the bounds]
    #[arg(long, value_name = "N")]
    pub size: Option<u64>,
    /// A kind of input; a wrong name lists the right ones [default: any]
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
    /// Write inputs with their answers to this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// How many inputs to write
    #[arg(long, value_name = "N", requires = "out", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pub cases: u64,
    /// Prints the answers to a spec's inputs [default: write no answers]
    #[arg(long = "ref", value_name = "PROGRAM", requires = "out")]
    pub reference: Option<OsString>,
}

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  cairn validate input.spec sample.in
  cairn validate input.spec tests
  cairn validate input.spec --emit cpp > validator.cpp")]
pub struct ValidateArgs {
    #[arg(help = spec_help())]
    pub spec: PathBuf,
    /// Inputs, or folders of tests. For a folder, also lists the bounds that no test reaches
    /// [default: stdin]
    #[arg(value_name = "FILE|DIR")]
    pub inputs: Vec<PathBuf>,
    /// One more line for the spec; may repeat
    #[arg(long = "where", value_name = "CONSTRAINT", allow_hyphen_values = true)]
    pub more: Vec<String>,
    /// Also refuse extra blanks, CRLF and leading zeros, as a judge's own tests should
    #[arg(long)]
    pub exact: bool,
    /// Print a validator that checks as --exact does, and needs no cairn
    #[arg(long, value_name = "LANGUAGE", value_parser = ["cpp"], conflicts_with = "inputs")]
    pub emit: Option<String>,
}

fn spec_help() -> String {
    format!("A .spec file, or a built-in problem: {}", BuiltIn::names())
}

fn built_in() -> impl TypedValueParser<Value = &'static BuiltIn> {
    let names = BUILT_IN.iter().map(|problem| PossibleValue::new(problem.name).help(problem.about));
    PossibleValuesParser::new(names).try_map(|name| BuiltIn::named(&name).ok_or("no such problem"))
}

fn gen_help() -> String {
    let shapes = BuiltIn::one_of_each_game().map(|problem| {
        format!("Shapes for {}:\n  {}\n\n", problem.name, problem.shape_names().join("\n  "))
    });
    shapes.collect::<String>()
        + "\
Examples:
  cairn gen input.spec --size 10
  cairn gen input.spec --out tests --ref brute.py
  cairn gen pebble --size 350 --shape largest-k
  cairn gen stones --seed 7 --out tests --cases 20"
}
