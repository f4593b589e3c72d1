//! A PROGRAM argument, made ready to run.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::build::{self, Built, Language, Runtime};
use crate::supervisor::protocol::Job;
use crate::text::{excerpt, printable};
use crate::{Error, Fault, Limits, Run, Runner, Verdict};

/// Commands that start a virtual machine, and so get the start-up allowance.
const SLOW_STARTERS: [&str; 8] =
    ["java", "kotlin", "scala", "pypy", "pypy3", "node", "dotnet", "mono"];

/// A command or a built source file, with its limits.
#[derive(Debug)]
pub struct Program {
    runner: Runner,
    name: String,
    stem: String,
    built: Built,
    /// The words after the program's file: `10` in `python3 gen.py 10`.
    flags: Vec<PathBuf>,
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
        Ok(Self { runner: runner.clone(), name, stem, built, flags: flags.to_vec() })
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

    /// Runs it once, with `args` after its own and `input` on stdin.
    pub fn run(&self, args: &[&OsStr], input: &[u8]) -> Result<Run, Error> {
        self.run_with(&[], args, input)
    }

    /// Runs it with arguments on either side of its own flags.
    pub(crate) fn run_with(
        &self,
        before: &[&OsStr],
        after: &[&OsStr],
        input: &[u8],
    ) -> Result<Run, Error> {
        let job = self.built.job.clone().args(before).args(&self.flags).args(after);
        let mut run = self.runner.run(job, input)?;
        if let Some(fault) = run.fault.as_mut().filter(|f| f.verdict == Verdict::RuntimeError) {
            self.diagnose(fault, &run.stderr);
        }
        Ok(run)
    }

    /// Runs it as a helper, whose word counts only if it ends with one of `exit_codes`. Any other
    /// end is an error that names it as the `role`.
    pub fn consult(
        &self,
        role: &str,
        exit_codes: &[i32],
        args: &[&OsStr],
        input: &[u8],
    ) -> Result<Run, Error> {
        self.trust(role, exit_codes, self.run(args, input)?)
    }

    /// A helper's `run`, if its word counts.
    pub(crate) fn trust(&self, role: &str, exit_codes: &[i32], run: Run) -> Result<Run, Error> {
        // An uncaught exception exits with 1, which could pass for a checker's rejection.
        let raised = |banner| run.stderr.contains_str(banner) && run.exit_code == Some(1);
        let crashed = raised("Traceback (most recent call last)") || raised("Exception in thread");
        if !crashed && run.exit_code.is_some_and(|code| exit_codes.contains(&code)) {
            return Ok(run);
        }
        let detail = run.fault.map_or_else(|| "exit code 0".to_owned(), |fault| fault.detail);
        let said = excerpt(&run.stderr, 12, 300);
        let message = format!("the {role} `{}` failed: {detail}\n{said}", self.name);
        Err(Error::Setup(message.trim_end().to_owned()))
    }

    /// Improves on a bare signal or exit code with what the runtime said.
    fn diagnose(&self, fault: &mut Fault, stderr: &[u8]) {
        match &self.built.runtime {
            Runtime::VirtualMachine if stderr.contains_str("java.lang.OutOfMemoryError") => {
                let detail = "java.lang.OutOfMemoryError".to_owned();
                *fault = Fault { verdict: Verdict::MemoryLimit, detail };
            }
            Runtime::Sanitizers { source } => {
                if let Some(finding) = build::sanitizer_finding(&printable(stderr), source) {
                    fault.detail = finding;
                }
            }
            _ => {}
        }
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
