//! A PROGRAM argument, made ready to run.

mod helper;
mod running;
mod variant;
mod words;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use tempfile::TempDir;

use crate::build::{self, Built};
use crate::invocation::Invocation;
use crate::platform::TOOLS;
use crate::text::printable;
use crate::warm::Launchers;
use crate::workplace::{self, Furnishing};
use crate::{Error, Limits, Runner, Sites};
pub use helper::{HelperFailure, Validation};
pub(crate) use running::Seat;

/// How a program is built and run.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The limits of each run, before any allowance for the language.
    pub limits: Limits,
    /// What is built into it, if its language allows that.
    pub instrument: Option<Instrument>,
    /// Where the program runs.
    pub workplace: Workplace,
    /// Starts a C, C++, Rust, Python or Java source once, and makes its runs from that process.
    /// They are much quicker, but their time and memory are not a judge's. Confirm any fault with
    /// [`Program::cold`].
    pub warm: bool,
    /// Lets the warm runs of a Python source share one process, which is quicker still. One run can
    /// then disturb the next, so it suits only a program whose word is confirmed.
    pub shares_process: bool,
    /// Turns on Java's `assert`, which is off on a judge.
    pub assertions: bool,
    /// Gives a runtime that starts slowly no more CPU time than any other.
    pub exact_time: bool,
    /// The CPU time of its helpers, if that is not to follow from `limits`.
    pub helper_time: Option<Duration>,
    /// What a package says about how the source is built.
    pub hints: BuildHints,
}

impl Options {
    /// The options of a generator, reference, validator or checker of a solution with these.
    #[must_use]
    pub fn for_helper(&self, workplace: Workplace) -> Self {
        let mut limits = self.limits.for_helpers();
        limits.cpu = self.helper_time.unwrap_or(limits.cpu);
        // No judge runs a helper, so a brute force need not follow the rule about files.
        let workplace = match workplace {
            Workplace::Files { input, output } => Workplace::FilesOrStreams { input, output },
            other => other,
        };
        Self { limits, workplace, warm: self.warm, assertions: true, ..Self::default() }
    }
}

/// What makes a run tell more than its output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Instrument {
    /// The address and undefined-behaviour sanitizers, for C and C++. A run goes on after a harmless
    /// report.
    Sanitizers,
    /// The same, but every report ends the run.
    StrictSanitizers,
    /// Each run gives a [`Trace`](crate::Trace). It is for Python, and for C and C++ under GCC on
    /// Linux. Those are not optimised, and what they have not set holds a *fill* of 0xfe.
    Trace,
    /// The same build of C or C++ with a fill of zeros. A run can differ only by reading the fill.
    ZeroedTrace,
}

/// What a package says about one program, and its files do not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct BuildHints {
    /// The C++ standard to try first, such as `17`.
    pub cpp_standard: Option<u32>,
    /// Runs Python with PyPy, if that is installed.
    pub prefers_pypy: bool,
    /// The file or the class that it starts in.
    pub entry_point: Option<String>,
}

/// The folder that a program runs in, and how it gets its input there.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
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
    /// The same, but it may use stdin and stdout. Its output is the file, unless that is empty.
    FilesOrStreams {
        /// The name of the file that holds a copy of the input.
        input: String,
        /// The name of the file that it may write its answer to.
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
    furnishing: Furnishing,
    /// Whether its source seems to open files by name.
    mentions_files: bool,
    built_at: Instant,
    /// Its PROGRAM, its options, and when its file was last saved.
    request: Arc<(OsString, Options, Option<SystemTime>)>,
    /// `None` if its runs are cold.
    pool: Option<Arc<Launchers>>,
    variable: Option<(String, OsString)>,
    /// Keeps its source in place, if that is not the user's file.
    _copy: Option<Arc<TempDir>>,
}

impl Program {
    /// Reads `argument` as an existing file, or else as shell words whose first is a file or a
    /// command. No shell runs. A [source file](crate::is_source), or a folder of them, is built or
    /// taken from the cache. A source that the compiler refuses is an [`Error::Compile`].
    pub fn build(runner: &Runner, argument: &OsStr, options: &Options) -> Result<Self, Error> {
        let request = Arc::new((argument.to_owned(), options.clone(), saved_at(argument)));
        let name = printable(argument.as_encoded_bytes());
        let words = words::split(argument);
        let words = words.map_err(|cause| Error::Usage(format!("`{name}`: {cause}")))?;
        let Some(first) = words.first() else {
            return Err(Error::Usage("expected a file or a command, found nothing".to_owned()));
        };
        let program = words::program_among(&words);
        let (command, flags) = words.split_at(program.map_or(words.len(), |at| at + 1));
        let file = program.map(|at| &words[at]).filter(|w| w.is_file() || build::is_source(w));

        let mut built = if words::needs_building(first) {
            build::build(runner, first, options)?
        } else {
            let is_java = first.file_stem().is_some_and(|it| it == "java");
            let job = Invocation::new(words::locate(first)?, options.limits);
            let own = build::LOCALE.into_iter().chain(options.assertions.then_some("-ea"));
            let job = job.args(own.filter(|_| is_java));
            let mut built = Built::command(job, build::runtime_of(first));
            built.code.extend(file.and_then(|file| fs::read(file).ok()));
            if let (true, [interpreter, script]) = (options.warm, command) {
                built.borrow_launcher(runner, interpreter, script, options);
            }
            built
        };
        built.job = built.job.args(&command[1..]);
        if options.exact_time && !built.is_sanitized() {
            built.job.limits.cpu = options.limits.cpu;
        }
        let is_script = words::needs_building(first) || file.is_some_and(|it| build::is_source(it));
        let mentions_files = is_script && built.code.iter().any(build::mentions_files);
        if options.workplace != Workplace::Current {
            let arguments = words[1..].iter().map(|it| it.as_os_str().as_encoded_bytes().to_vec());
            workplace::expect(runner, built.code.iter().cloned().chain(arguments).collect());
        }
        built.code.retain(|_| is_script);
        let own_files = built.own_files.clone();
        Ok(Self {
            mentions_files,
            runner: runner.clone(),
            name,
            stem: file.unwrap_or(first).file_stem().unwrap_or_default().display().to_string(),
            cpu_limit: built.job.limits.cpu,
            pool: built.launcher.take().map(|launcher| Arc::new(Launchers::new(launcher))),
            built: Arc::new(built),
            flags: flags.to_vec(),
            furnishing: Furnishing { workplace: options.workplace.clone(), own_files },
            built_at: Instant::now(),
            request,
            variable: None,
            _copy: None,
        })
    }

    /// Whether its language allows a build with `instrument`.
    pub fn allows(&self, instrument: Instrument) -> bool {
        self.built.instruments.contains(&instrument)
    }

    /// Another build of the same source, which must [allow](Self::allows) the `instrument`. The
    /// compiler runs under `builder`, so interrupting that gives up the build and nothing else.
    pub fn with_instrument(&self, instrument: Instrument, builder: &Runner) -> Result<Self, Error> {
        let (argument, options, first_saved_at) = &*self.request;
        // Whatever such a build does wrong is tried again with the plain one.
        let options =
            Options { instrument: Some(instrument), shares_process: true, ..options.clone() };
        let built = Self::build(builder, argument, &options);
        if saved_at(argument) != *first_saved_at {
            return Err(Error::Setup(format!("`{}` was edited while cairn ran", self.name)));
        }
        Ok(Self { runner: self.runner.clone(), flags: self.flags.clone(), ..built? })
    }

    /// The first line that the compiler suspects of reading a variable that is not set. It takes as
    /// long as a build, and is only for a source that [allows](Self::allows) a zeroed trace.
    pub fn suspected_unset_read(&self) -> Option<u32> {
        let (argument, options, _) = &*self.request;
        build::suspected_unset_read(&self.runner, words::split(argument).ok()?.first()?, options)
    }

    /// The contents of its source files, or of the script that its command names.
    pub fn sources(&self) -> &[Vec<u8>] {
        &self.built.code
    }

    /// The places that its traces tell of, if it is a traced build.
    pub fn sites(&self) -> Option<&Sites> {
        self.built.sites.as_ref()
    }

    /// The argument as given, safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A short name: `gen` for `./gen`, `gen.cpp` or `python3 gen.py 10`.
    pub fn stem(&self) -> &str {
        &self.stem
    }

    /// Why this system cannot watch it as closely as others can.
    pub fn shortfall(&self) -> Option<&'static str> {
        TOOLS.shortfall.filter(|_| self.allows(Instrument::Sanitizers))
    }

    /// Whether it was built with the sanitizers.
    pub fn is_sanitized(&self) -> bool {
        self.built.is_sanitized()
    }

    /// Whether its source seems to open a file by name, as with `freopen`. This is a guess from the
    /// text, good only for a hint. It is false once its workplace names the files.
    pub fn seems_to_use_files(&self) -> bool {
        self.mentions_files
            && matches!(self.furnishing.workplace, Workplace::Current | Workplace::Private)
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

fn saved_at(file: &OsStr) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}
