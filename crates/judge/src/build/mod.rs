//! Turns a source file into a job, as a judge would.

mod cache;
mod compiler;
mod java;
mod native;
mod sanitizer;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use bstr::ByteSlice;

use crate::supervisor::protocol::Job;
use crate::text::printable;
use crate::{Error, Fault, Limits, Run, Runner, Verdict};
use compiler::Compiler;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    pub(crate) fn of(source: &Path) -> Option<Self> {
        let extension = source.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cpp" | "cc" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            _ => None,
        }
    }
}

/// Whose messages on stderr can explain a crash.
#[derive(Debug)]
pub(crate) enum Runtime {
    Plain,
    VirtualMachine,
    Sanitizers { source: String },
}

#[derive(Debug)]
pub(crate) struct Built {
    pub(crate) job: Job,
    pub(crate) runtime: Runtime,
    /// Keeps the built files in place.
    _entry: Option<cache::Entry>,
}

impl Built {
    pub(crate) fn command(job: Job, runtime: Runtime) -> Self {
        Self { job, runtime, _entry: None }
    }

    /// Improves on a bare signal or exit code with what the runtime said.
    pub(crate) fn amend(&self, run: &mut Run) {
        let Some(fault) = run.fault.as_mut().filter(|f| f.verdict == Verdict::RuntimeError) else {
            return;
        };
        match &self.runtime {
            Runtime::VirtualMachine if run.stderr.contains_str("java.lang.OutOfMemoryError") => {
                let detail = "java.lang.OutOfMemoryError".to_owned();
                *fault = Fault { verdict: Verdict::MemoryLimit, detail };
            }
            Runtime::Sanitizers { source } => {
                if let Some(finding) = sanitizer::finding(&printable(&run.stderr), source) {
                    fault.detail = finding;
                }
            }
            _ => {}
        }
    }
}

pub(crate) fn build(
    runner: &Runner,
    language: Language,
    source: &Path,
    limits: Limits,
    sanitize: bool,
) -> Result<Built, Error> {
    let compiler = |variable, names| Compiler::find(runner, source, variable, names);
    match language {
        Language::C => {
            let compiler = compiler(Some("CC"), &["gcc", "clang"])?;
            native::c_family(&compiler, ["-xc", "-std=gnu17"], limits, sanitize)
        }
        Language::Cpp => {
            let compiler = compiler(Some("CXX"), &["g++", "clang++"])?;
            native::c_family(&compiler, ["-xc++", "-std=gnu++2a"], limits, sanitize)
        }
        Language::Rust => native::rust(&compiler(None, &["rustc"])?, limits),
        Language::Java => {
            java::build(&compiler(None, &["javac"])?, compiler(None, &["java"])?.path(), limits)
        }
        Language::Python => python(&compiler(None, &["python3"])?, source, limits),
    }
}

/// Checks the syntax, and finds the real interpreter: a version manager's shim in front of it can
/// take longer than the run itself.
fn python(python: &Compiler, source: &Path, limits: Limits) -> Result<Built, Error> {
    const CHECK: &str = "import os, sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
sys.stdout.buffer.write(os.fsencode(sys.executable))";
    let source = Path::new(".").join(source);
    let interpreter = python.run(python.job().args(["-c", CHECK]).args([&source]))?;
    let job = Job::new(OsStr::from_bytes(&interpreter), limits).args(["-B"]).args([source]);
    Ok(Built::command(job, Runtime::Plain))
}
