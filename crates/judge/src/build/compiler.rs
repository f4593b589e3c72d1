//! Finds a language's tool, runs it, and tells a refusal from a breakdown.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};
use std::{env, fs};

use bstr::ByteSlice;

use super::{Sources, shown, stamp};
use crate::invocation::Invocation;
use crate::platform::{TEMPORARY_VARIABLE, TOOLS, split_words};
use crate::text::{excerpt, fingerprint, printable};
use crate::{Error, Limits, Run, Runner};

/// The environment variables that change what a compiler reads.
const SEARCH_PATHS: [&str; 6] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT", "CLASSPATH"];

/// What tools print, in lower case, when the trouble is not in the source.
const BREAKDOWNS: [&str; 19] = [
    "no space left on device",
    "not enough space on the disk",
    "disk quota exceeded",
    "file size limit exceeded",
    "file too large",
    "read-only file system",
    "too many open files",
    "resource temporarily unavailable",
    "cannot allocate memory",
    "out of memory",
    "outofmemoryerror",
    "signal terminated program",
    "terminated with signal",
    "signal: killed",
    "unable to execute command",
    "cannot execute",
    "internal compiler error",
    "unrecognized command-line option",
    "error: unknown argument",
];

#[derive(Debug, Clone)]
pub(super) struct Compiler {
    pub(super) runner: Runner,
    pub(super) source: Sources,
    path: PathBuf,
    /// What follows the command in a variable such as `CXX`. It may be a wrapped compiler's name.
    pub(super) leading_flags: Vec<String>,
    /// The words of a variable such as `CXXFLAGS`.
    pub(super) trailing_flags: Vec<String>,
}

impl Compiler {
    pub(super) fn find(runner: &Runner, source: Sources) -> Result<Self, Error> {
        let (mut leading_flags, trailing_flags) = match source.language.variables {
            Some((tool, flags)) => (words_of(tool), words_of(flags)),
            None => Default::default(),
        };
        let path = if leading_flags.is_empty() {
            let text = bstr::concat(source.files.iter().map(|file| &file.content));
            let names = source.language.tools.iter().flat_map(|tool| (TOOLS.names)(tool, &text));
            find_tool(&source, &Vec::from_iter(names))?
        } else {
            find_tool(&source, &[&leading_flags.remove(0)])?
        };
        Ok(Self { runner: runner.clone(), source, path, leading_flags, trailing_flags })
    }

    /// The tool at `path`, with no flags of the user's.
    pub(super) fn at(runner: &Runner, source: Sources, path: &Path) -> Self {
        let (leading_flags, trailing_flags) = Default::default();
        Self { runner: runner.clone(), source, path: path.into(), leading_flags, trailing_flags }
    }

    /// The tool `name` from the same installation, or else from `PATH`.
    pub(super) fn sibling(&self, name: &str) -> Result<PathBuf, Error> {
        let real = dunce::canonicalize(&self.path);
        let real = real.map(|path| path.with_file_name(name).with_extension(EXE_EXTENSION));
        real.ok().filter(|it| it.is_file()).map_or_else(|| find_tool(&self.source, &[name]), Ok)
    }

    pub(super) fn user_flags(&self) -> impl Iterator<Item = &str> {
        self.leading_flags.iter().chain(&self.trailing_flags).map(String::as_str)
    }

    /// A job in the current folder.
    pub(super) fn job(&self) -> Invocation {
        Invocation::new(&self.path, Limits::COMPILER).args(&self.leading_flags)
    }

    /// A job that runs in `folder`. Its temporary files go to `scratch`, so that killing it leaves
    /// none behind.
    pub(super) fn job_in(&self, folder: &Path, scratch: &Path) -> Invocation {
        let mut job = self.job();
        job.folder = Some(folder.into());
        job.env.push((TEMPORARY_VARIABLE.to_owned(), scratch.into()));
        job
    }

    /// Tells this tool and its settings from any other, and from itself after an upgrade.
    pub(super) fn identity(&self) -> Result<String, Error> {
        let version = self.version()?.unwrap_or_else(|complaint| complaint);
        let (file, search_paths) = (stamp::of_metadata(&self.path), SEARCH_PATHS.map(env::var_os));
        let flags = (&self.leading_flags, self.source.language.flags, &self.trailing_flags);
        Ok(format!("{:?} {file} {flags:?} {search_paths:?} {version}", self.path))
    }

    /// Names the build of this source with these settings.
    pub(super) fn recipe(&self, settings: &str) -> String {
        let files = self.source.files.iter();
        let files: Vec<_> = files.map(|file| (&file.path, fingerprint(&file.content))).collect();
        fingerprint(format!("{settings} {files:?}").as_bytes())
    }

    /// The tool's version, or else its complaint.
    fn version(&self) -> Result<Result<String, String>, Error> {
        let language = self.source.language;
        let from_file = language.version_file.and_then(|name| {
            fs::read_to_string(self.path.canonicalize().ok()?.parent()?.with_file_name(name)).ok()
        });
        if let Some(version) = from_file {
            return Ok(Ok(version));
        }
        let mut job = self.job().args([language.version_argument]);
        job.folder = Some(self.source.folder.clone().into());
        let run = self.runner.run(job, b"")?;
        let text = printable(&output_of(&run));
        Ok(if run.fault.is_none() { Ok(text) } else { Err(text) })
    }

    /// Its stdout. Only the tool's own refusal of the source is an [`Error::Compile`].
    pub(super) fn run(&self, job: Invocation) -> Result<Vec<u8>, Error> {
        let tool = shown(self.path.file_name().unwrap_or_default().as_ref());
        let in_source = |words: &str| {
            let mut files = self.source.files.iter();
            files.any(|file| file.content.to_ascii_lowercase().contains_str(words))
        };
        match run_tool(&self.runner, job, &self.source.name, &tool, in_source) {
            Err(Error::Compile(message)) => Err(match self.version()? {
                Ok(_) => Error::Compile(format!("{message}{}", self.encoding_hint(&message))),
                Err(complaint) => Error::Setup(format!(
                    "`{}` needs {tool}, which does not work\n{}",
                    self.source.name,
                    excerpt(complaint.as_bytes(), 12, 400),
                )),
            }),
            other => other,
        }
    }

    fn encoding_hint(&self, refusal: &str) -> &'static str {
        let mut starts = self.source.files.iter().map(|file| file.content.get(..2));
        if starts.any(|start| matches!(start, Some(b"\xff\xfe" | b"\xfe\xff"))) {
            "\nThe source is saved as UTF-16. Save it as UTF-8."
        } else if refusal.contains("unmappable character") {
            "\nThe source is not UTF-8. Save it as UTF-8."
        } else {
            ""
        }
    }
}

/// Runs one step of building `program`. A compiler quotes the source, so words that are
/// `in_source` are no sign of a breakdown.
pub(super) fn run_tool(
    runner: &Runner,
    job: Invocation,
    program: &str,
    tool: &str,
    in_source: impl Fn(&str) -> bool,
) -> Result<Vec<u8>, Error> {
    let run = runner.run(job, b"")?;
    let Some(fault) = &run.fault else { return Ok(run.stdout) };
    let output = output_of(&run);
    let lower_case = output.to_ascii_lowercase();
    let breakdown = BREAKDOWNS.iter().find(|w| lower_case.contains_str(w) && !in_source(w));
    // From 126 up, a shell says that the real tool could not start or was killed.
    let refused = breakdown.is_none() && run.exit_code.is_some_and(|code| code < 126);
    let (cause, output) = (breakdown.map_or(&*fault.detail, |w| w), excerpt(&output, 60, 400));
    Err(if refused {
        Error::Compile(format!("`{program}` does not compile ({tool}: {cause})\n{output}"))
    } else {
        let message = format!("{tool} could not finish building `{program}`: {cause}\n{output}");
        Error::Setup(message.trim_end().to_owned())
    })
}

fn find_tool(source: &Sources, names: &[&str]) -> Result<PathBuf, Error> {
    TOOLS.find(names).ok_or_else(|| {
        let (name, tools) = (&source.name, names.join(" or "));
        Error::Setup(format!("`{name}` needs {tools}, which is not installed or not on PATH"))
    })
}

fn words_of(variable: &str) -> Vec<String> {
    let setting = env::var(variable).unwrap_or_default();
    split_words(&setting).unwrap_or_else(|_| vec![setting])
}

fn output_of(run: &Run) -> Vec<u8> {
    [&run.stdout[..], &run.stderr].concat()
}
