//! Turns a source file, or a folder of them, into a job, as a judge would.
//!
//! `language` holds the table of languages. Each row names the function that builds it.

mod c_family;
mod cache;
mod class_file;
mod compiler;
mod headers;
mod interpreted;
mod jvm;
mod language;
mod launchers;
mod native;
mod precompiled;
mod runtime;
mod sanitizer;
mod scripts;
mod source;
mod stamp;
mod tracing;

use std::path::{Path, PathBuf};

use crate::crash::Crash;
use crate::invocation::Invocation;
use crate::platform::TOOLS;
use crate::text::{excerpt, printable, shown};
use crate::warm::Launcher;
use crate::{BuildHints, Error, Instrument, Options, Run, Runner, Sites, Verdict};
use compiler::Compiler;
pub(crate) use jvm::LOCALE;
pub use language::is_source;
pub(crate) use language::{known_extensions, runtime_of, shows_a_crash};
pub(crate) use runtime::{Runtime, assertion};
pub use sanitizer::{SANITIZERS, SanitizerReport};
use source::Sources;
pub(crate) use source::mentions_files;

/// A program that is ready to run. Every path in its job is absolute.
#[derive(Debug)]
pub(crate) struct Built {
    pub(crate) job: Invocation,
    runtime: &'static Runtime,
    /// The names of the source files, if they were built with the sanitizers.
    sanitized: Option<Vec<String>>,
    /// Those that another build of its source may have.
    pub(crate) instruments: &'static [Instrument],
    /// `None` unless it is traced.
    pub(crate) sites: Option<Sites>,
    /// The contents of its source files, or of the file that its command starts.
    pub(crate) code: Vec<Vec<u8>>,
    /// Its folder, if that has files which it may read as it runs.
    pub(crate) own_files: Option<PathBuf>,
    /// `None` if it can only run cold.
    pub(crate) launcher: Option<Launcher>,
    /// Keeps the built files in place.
    entry: Option<cache::Entry>,
    /// The state of those files, unless the program may change them itself.
    stamps: Option<Vec<String>>,
    /// Keeps the launcher's files in place, if it has any of its own.
    _launcher_entry: Option<cache::Entry>,
    /// Work for later builds, which may go on for as long as this program is in use.
    _background: Option<precompiled::Background>,
}

impl Built {
    /// Adds the runtime's allowance to the job's limits.
    pub(crate) fn command(mut job: Invocation, runtime: &'static Runtime) -> Self {
        if runtime.starts_slowly {
            job.limits = job.limits.with_start_up_allowance();
        }
        Self {
            job,
            runtime,
            sanitized: None,
            instruments: &[],
            sites: None,
            code: Vec::new(),
            own_files: None,
            entry: None,
            stamps: None,
            launcher: None,
            _launcher_entry: None,
            _background: None,
        }
    }

    fn new(job: Invocation, compiler: &Compiler, entry: cache::Entry) -> Self {
        let Sources { language, files, folder, has_data, .. } = &compiler.source;
        Self {
            code: files.iter().map(|file| file.content.clone()).collect(),
            own_files: has_data.then(|| folder.clone()),
            instruments: language.instruments,
            sites: Sites::of_build(&entry.path),
            stamps: Some(entry.stamps()),
            entry: Some(entry),
            ..Self::command(job, language.runtime)
        }
    }

    /// Gives a command such as `pypy3 sol.py` the warm runs that its script would have alone.
    pub(crate) fn borrow_launcher(
        &mut self,
        runner: &Runner,
        interpreter: &Path,
        script: &Path,
        options: &Options,
    ) {
        let is_pypy = runtime_of(interpreter).commands == language::PYPY.commands;
        let hints = BuildHints { prefers_pypy: true, ..BuildHints::default() };
        let source = is_pypy.then(|| Sources::read(script, &hints).ok()).flatten();
        let source = source.filter(|source| source.language.tools.contains(&"pypy3"));
        let compiler = source.map(|source| Compiler::at(runner, source, self.job.program.as_ref()));
        if let Some(Ok(alone)) = compiler.map(|compiler| build_with(&compiler, options)) {
            (self.launcher, self._launcher_entry) = (alone.launcher, alone.entry);
        }
    }

    pub(crate) fn is_sanitized(&self) -> bool {
        self.sanitized.is_some()
    }

    /// Improves on a bare signal or exit code with what the runtime said. A crash of a build that
    /// has been damaged meanwhile is no verdict, and nor is a runtime that cannot start.
    pub(crate) fn amend(&self, run: &mut Run) -> Result<(), Error> {
        if let Some(sites) = &self.sites {
            (run.trace, run.compared_fill_at) = sites.take_from(&mut run.stderr);
        }
        let has_crashed = run.fault.as_ref().is_some_and(|it| it.verdict == Verdict::RuntimeError);
        let report =
            |sources: &Vec<_>| sanitizer::report(&printable(&run.stderr), has_crashed, sources);
        run.sanitizer_report = self.sanitized.as_ref().and_then(report);
        self.runtime.amend(run);
        let has_not_started = run.exit_code != Some(0) && language::could_not_start(run);
        let Some(fault) = run.fault.as_mut().filter(|f| f.verdict == Verdict::RuntimeError) else {
            return Ok(());
        };
        if let (Some(entry), Some(stamps)) = (&self.entry, &self.stamps)
            && entry.stamps() != *stamps
        {
            let folder = shown(&entry.path);
            return Err(Error::Setup(format!(
                "the build in {folder} was changed or deleted while it was in use; run cairn again"
            )));
        }
        if has_not_started {
            let (program, said) = (shown(self.job.program.as_ref()), [&*run.stderr, &run.stdout]);
            let said = excerpt(&said.concat(), 12, 300);
            return Err(Error::Setup(format!("{program} cannot start the program\n{said}")));
        }
        if let Some(report) = &run.sanitizer_report {
            fault.cause += &format!(": {}", report.identity());
            fault.detail = report.to_string();
        } else if let Some(crash) = Crash::read(&run.stderr) {
            fault.cause += &format!(": {}", crash.identity());
        }
        Ok(())
    }
}

/// Builds a source file or a folder, or takes it from the cache.
pub(crate) fn build(runner: &Runner, path: &Path, options: &Options) -> Result<Built, Error> {
    if scripts::are_in(path) {
        return scripts::build(runner, path, options);
    }
    build_with(&Compiler::find(runner, Sources::read(path, &options.hints)?)?, options)
}

/// The first line of a C or C++ source that its compiler suspects of reading an unset variable.
pub(crate) fn suspected_unset_read(runner: &Runner, path: &Path, options: &Options) -> Option<u32> {
    let compiler = Compiler::find(runner, Sources::read(path, &options.hints).ok()?).ok()?;
    c_family::suspected_unset_read(&compiler, options)
}

fn build_with(compiler: &Compiler, options: &Options) -> Result<Built, Error> {
    let language = compiler.source.language;
    let launcher = language.launcher.filter(|it| options.warm && it.needs <= TOOLS.warm_runs);
    let options = Options { warm: launcher.is_some(), ..options.clone() };
    let mut built = (language.build)(compiler, &options)?;
    launcher.map_or(Ok(()), |it| (it.attach)(compiler, &options, &mut built))?;
    Ok(built)
}
