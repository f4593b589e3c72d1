//! A PROGRAM argument, made ready to run.

mod helper;
mod running;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::build::{self, Built, Language, Runtime};
use crate::supervisor::protocol::Job;
use crate::text::printable;
use crate::{Error, Limits, Runner};
pub use helper::HelperFailure;
pub(crate) use running::Seat;

/// Commands that start a virtual machine, and so get the start-up allowance.
const SLOW_STARTERS: [&str; 8] =
    ["java", "kotlin", "scala", "pypy", "pypy3", "node", "dotnet", "mono"];

/// How a program is built and run.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The limits of each run, before any allowance for the language.
    pub limits: Limits,
    /// Builds C and C++ with the sanitizers.
    pub sanitize: bool,
    /// Where the program runs.
    pub workplace: Workplace,
}

/// The folder that a program runs in, and how it gets its input there.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Workplace {
    /// The current folder, which all runs share.
    #[default]
    Current,
    /// A folder of its own. It can read the current folder's files there, but not change them.
    Private,
    /// A folder of its own, where it reads and writes named files instead of stdin and stdout.
    Files {
        /// The name of the file that holds the input.
        input: String,
        /// The name of the file that it writes its answer to.
        output: String,
    },
}

/// A command or a built source file, with its limits.
#[derive(Debug, Clone)]
pub struct Program {
    runner: Runner,
    name: String,
    stem: String,
    built: Arc<Built>,
    cpu_limit: Duration,
    /// The words after the program's file: `10` in `python3 gen.py 10`.
    flags: Vec<PathBuf>,
    workplace: Workplace,
    built_at: std::time::Instant,
}

impl Program {
    /// Reads `argument` as an existing file, or else as shell words whose first is a file or a
    /// command. No shell runs. A C, C++, Rust, Java or Python source file is built, or taken from
    /// the cache; `sanitize` affects C and C++ only.
    pub fn prepare(
        runner: &Runner,
        argument: &OsStr,
        limits: Limits,
        sanitize: bool,
    ) -> Result<Self, Error> {
        let options = Options { limits, sanitize, ..Options::default() };
        Self::build(runner, argument, &options).map_err(Error::into_setup)
    }

    /// Like [`prepare`](Self::prepare), with more options. A source that the compiler refuses is
    /// an [`Error::Compile`].
    pub fn build(runner: &Runner, argument: &OsStr, options: &Options) -> Result<Self, Error> {
        let Options { limits, sanitize, .. } = *options;
        let name = printable(argument.as_encoded_bytes());
        let words = split(argument).map_err(|cause| Error::Usage(format!("`{name}`: {cause}")))?;
        let Some(first) = words.first() else {
            return Err(Error::Usage("expected a file or a command, found nothing".to_owned()));
        };

        let mut built = match Language::of(first).filter(|_| first.is_file()) {
            Some(language) => build::build(runner, language, first, limits, sanitize)?,
            None if SLOW_STARTERS.iter().any(|command| first.ends_with(command)) => {
                let job = Job::new(locate(first)?, limits.with_start_up_allowance());
                Built::command(job, Runtime::VirtualMachine)
            }
            None => Built::command(Job::new(locate(first)?, limits), Runtime::Plain),
        };

        let source = words.iter().position(|word| Language::of(word).is_some());
        let file = source.or_else(|| words.iter().rposition(|word| word.is_file()));
        let stem = words[file.unwrap_or(0)].file_stem().unwrap_or_default().display().to_string();
        let (command, flags) = words.split_at(file.map_or(words.len(), |file| file + 1));
        built.job = built.job.args(&command[1..]);
        let (cpu_limit, built) = (built.job.limits.cpu, Arc::new(built));
        let (flags, workplace) = (flags.to_vec(), options.workplace.clone());
        let (runner, built_at) = (runner.clone(), std::time::Instant::now());
        Ok(Self { runner, name, stem, built, cpu_limit, flags, workplace, built_at })
    }

    /// The argument as given, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A short name: `gen` for `./gen`, `gen.cpp` or `python3 gen.py 10`.
    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// Whether it was built with the sanitizers.
    pub fn is_sanitized(&self) -> bool {
        matches!(self.built.runtime, Runtime::Sanitizers { .. })
    }

    /// The CPU time that a run may take, including any allowance for its language.
    pub fn cpu_limit(&self) -> Duration {
        self.cpu_limit
    }

    /// The same program with another [`cpu_limit`](Self::cpu_limit).
    #[must_use]
    pub fn with_cpu_limit(&self, cpu_limit: Duration) -> Self {
        Self { cpu_limit, ..self.clone() }
    }
}

fn split(argument: &OsStr) -> Result<Vec<PathBuf>, shell_words::ParseError> {
    match argument.to_str() {
        Some(text) if !Path::new(argument).is_file() => {
            Ok(shell_words::split(text)?.into_iter().map(PathBuf::from).collect())
        }
        _ => Ok(vec![argument.into()]),
    }
}

/// The absolute path of an executable file, or of a command on `PATH`.
fn locate(word: &Path) -> Result<OsString, Error> {
    let as_file = || which::which(Path::new(".").join(word));
    as_file().or_else(|_| which::which(word)).map(Into::into).map_err(|_| {
        let name = printable(word.as_os_str().as_encoded_bytes());
        Error::Setup(if word.is_file() {
            format!(
                "`{name}` is not executable, nor a .c, .cpp, .rs, .java or .py file; \
                 give the whole command in quotes, such as \"bash {name}\""
            )
        } else {
            format!("there is no file or command `{name}`")
        })
    })
}
