//! Builds C and C++.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use bstr::ByteSlice;

use super::native::{self, RULE};
use super::precompiled::Header;
use super::tracing::Fill;
use super::{Built, Compiler, cache, headers, launchers, sanitizer, shown, tracing};
use crate::invocation::Invocation;
use crate::platform::{Linking, TOOLS, plain_path};
use crate::trace::SITES;
use crate::{Error, Instrument, Options};

/// The first two need no more than GCC or Clang.
pub(super) const INSTRUMENTS: &[Instrument] = &[
    Instrument::Sanitizers,
    Instrument::StrictSanitizers,
    Instrument::Trace,
    Instrument::ZeroedTrace,
];

/// Judges raise these. That can make a build slow, so it is done only for a source that needs it.
const GCC_CONSTEXPR: &[&str] = &[
    "-fconstexpr-depth=2147483647",
    "-fconstexpr-loop-limit=2147483647",
    "-fconstexpr-ops-limit=2147483647",
];
const CLANG_CONSTEXPR: &[&str] = &["-fconstexpr-depth=2147483647", "-fconstexpr-steps=2147483647"];

/// A compiler with the flags that decide what a source means.
#[derive(Debug, Clone)]
pub(super) struct Dialect {
    pub(super) compiler: Compiler,
    flags: Vec<String>,
    pub(super) is_gcc: bool,
    link_flags: Linking,
    /// `None` unless the build is traced.
    fill: Option<Fill>,
}

/// The arguments that add cairn's own code to a program.
struct Linked {
    launcher: Vec<OsString>,
    /// What takes the calls of its instrument.
    library: Vec<OsString>,
}

pub(super) fn build(compiler: &Compiler, options: &Options) -> Result<Built, Error> {
    let source = &compiler.source;
    let identity = compiler.identity()?;
    let dialect = Dialect::new(compiler, options, &identity);
    let settings = format!("{:?} {identity}", dialect.flags);
    let mut header = None;
    let (linking, launcher) = (&dialect.link_flags, launchers::recipe_part(options.warm));
    let fill = dialect.fill;
    let library =
        options.instrument.and(fill.map_or(TOOLS.sanitizers.library, |_| Some(tracing::TRACER)));
    let recipe =
        compiler.recipe(&format!("{settings} {linking:?} {launcher} {fill:?} {library:?}"));
    let entry = cache::get_or_build(&recipe, &source.folder, |out| {
        let plain = Dialect::new(compiler, &Options::default(), &identity);
        let object = |file| match file {
            Some(file) => {
                launchers::object(compiler, &identity, file, |out, it| plain.job(out, it))
            }
            None => Ok(None),
        };
        let launcher = object(options.warm.then_some(launchers::NATIVE))?;
        let library = object(library)?;
        let linked = Linked {
            launcher: launcher.iter().flat_map(launchers::c_family_arguments).collect(),
            library: library.iter().flat_map(launchers::linking).collect(),
        };
        header = Header::wanted_by(&dialect, &settings);
        let precompiled = header.as_ref().and_then(Header::get);
        let (mut tried, mut result) =
            (dialect.clone(), dialect.compile(out, precompiled.as_ref(), &linked));
        // A source may need both higher limits and another standard.
        for _ in 0..2 {
            let Some(other) = result.as_ref().err().and_then(|it| tried.that_may_accept(it, out))
            else {
                break;
            };
            (result, tried) = (other.compile(out, None, &linked), other);
        }
        result
    })?;

    let mut built = native::executable(compiler, entry, options);
    built._background = header.and_then(Header::build_in_background);
    if !(TOOLS.shortfall.is_none() && dialect.is_gcc && source.files.len() == 1) {
        built.instruments = &INSTRUMENTS[..2];
    }
    if let Some(instrument) = options.instrument.filter(|_| dialect.fill.is_none()) {
        built.job.limits = options.limits.with_sanitizer_allowance();
        let options = sanitizer::options(instrument);
        built.job.env.extend(options.iter().map(|(name, value)| native::variable((name, value))));
        let names = dialect.sources().filter_map(|path| Some(shown(path.file_name()?.as_ref())));
        built.sanitized = Some(names.collect());
    }
    Ok(built)
}

pub(super) fn suspected_unset_read(compiler: &Compiler, options: &Options) -> Option<u32> {
    let options = Options { instrument: None, ..options.clone() };
    let dialect = Dialect::new(compiler, &options, &compiler.identity().ok()?);
    let (scratch, source) = (compiler.runner.temporary_folder().ok()?, &compiler.source);
    let job =
        dialect.job(scratch.path(), source.paths()).args(["-S", "-o", "-", "-Wuninitialized"]);
    let warnings = compiler.runner.run(job.args(["-Wmaybe-uninitialized"]), b"").ok()?.stderr;
    let name = format!("{}:", source.main_file().ok()?.path.display());
    let mut warnings = warnings.lines().filter(|line| line.ends_with(b"uninitialized]"));
    warnings
        .find_map(|line| line.to_str().ok()?.strip_prefix(&name)?.split(':').next()?.parse().ok())
}

impl Dialect {
    /// The user's flags win. The trailing ones do so by their place, but the leading ones must stay
    /// first, so any flag of ours that would overrule them is left out.
    fn new(compiler: &Compiler, options: &Options, identity: &str) -> Self {
        let language = compiler.source.language;
        let fill = Fill::of(options.instrument);
        let mode = match options.instrument {
            None => vec!["-O2"],
            Some(_) if fill.is_some() => tracing::FLAGS.to_vec(),
            Some(instrument) => sanitizer::flags(instrument, &compiler.source.files),
        };
        let hinted = options.hints.cpp_standard.filter(|_| language.tools.contains(&"g++"));
        let hinted = hinted.map(|year| format!("-std=gnu++{year}"));
        let is_gcc = identity.contains("Free Software Foundation");
        let standard = match hinted.as_deref().unwrap_or(language.standards[0]) {
            "-std=gnu++2a" if is_gcc && is_before_gcc_8(identity) => "-std=gnu++1z",
            "-std=gnu17" if is_gcc && is_before_gcc_8(identity) => "-std=gnu11",
            standard => standard,
        };
        let mut flags = [language.flags, TOOLS.c_flags, &[standard], &mode].concat();
        flags.retain(|ours| compiler.leading_flags.iter().all(|f| topic(f) != topic(ours)));

        let mut all = flags.iter().copied().chain(compiler.user_flags());
        let is_sanitized = all.any(|flag| flag.starts_with("-fsanitize="));
        Self {
            compiler: compiler.clone(),
            flags: flags.into_iter().map(String::from).collect(),
            is_gcc,
            link_flags: (TOOLS.c_linking)(is_sanitized, options.limits.stack_size_mib()),
            fill,
        }
    }

    fn with(&self, flags: &[&str]) -> Self {
        let mut other = self.clone();
        other.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        other
    }

    /// The source files, by names that the compiler can open.
    fn sources(&self) -> impl Iterator<Item = PathBuf> {
        let source = &self.compiler.source;
        source.paths().map(|path| {
            let whole = source.folder.join(path);
            let is_plain = path.as_os_str().is_ascii() || plain_path(&whole) == whole;
            if is_plain { path.to_owned() } else { plain_path(&whole) }
        })
    }

    /// A job in the source's folder. Libraries among the user's flags come after `arguments`.
    pub(super) fn job<T: Into<OsString>>(
        &self,
        out: &Path,
        arguments: impl IntoIterator<Item = T>,
    ) -> Invocation {
        let compiler = &self.compiler;
        let job = compiler.job_in(&compiler.source.folder, out).args(&self.flags);
        job.args(arguments).args(&compiler.trailing_flags)
    }

    /// Fills `out`, and lists the build's inputs.
    fn compile(
        &self,
        out: &Path,
        header: Option<&cache::Entry>,
        linked: &Linked,
    ) -> Result<Vec<PathBuf>, Error> {
        let source = &self.compiler.source;
        let mut job =
            self.job(out, self.sources()).args(["-MD".into(), "-MF".into(), out.join(RULE)]);
        job = job.args(header.iter().flat_map(|header| ["-I".as_ref(), &*header.path]));
        let job = match self.fill {
            Some(fill) => self.assemble_traced(job, out, fill),
            None => Ok(job),
        };
        let job = job.map(|job| job.args(&linked.library));
        let link = |job| native::link(&self.compiler, job, &self.link_flags);
        let job = job.map(|job| job.args(["-lm".into(), "-o".into(), native::executable_in(out)]));
        match job.and_then(|job| launchers::link_in(out, job, &linked.launcher, link)) {
            // The precompiled header is only a short cut, and must never be why a build fails.
            Err(error) if header.is_some() && Header::is_blamed_by(&error) => {
                return self.compile(out, None, linked);
            }
            other => other?,
        }

        // Each source file writes over the rule of the one before it.
        let rules = match source.files.len() {
            1 => native::read_rule(out),
            _ => self.compiler.run(self.job(out, self.sources()).args(["-M"]))?,
        };
        let mut read = headers::in_rules(&rules);
        read.extend(source.paths().map(Path::to_owned));
        read.retain(|file| header.is_none_or(|header| !file.starts_with(&header.path)));
        let mut inputs = self.inputs(out, read)?;
        inputs.extend(header.iter().flat_map(|header| header.inputs.clone()));
        Ok(inputs)
    }

    /// Has `job` write assembly, and marks the sites in that. Gives the job that builds the result.
    fn assemble_traced(
        &self,
        job: Invocation,
        out: &Path,
        fill: Fill,
    ) -> Result<Invocation, Error> {
        let (assembly, source) = (out.join("program.s"), &self.compiler.source);
        let job = job.args(tracing::FLAGS).args(tracing::LAST_FLAGS);
        let job = job.args(["-S".as_ref(), "-o".as_ref(), &*assembly]);
        match self.compiler.run(job.clone().args([fill.flag])) {
            // Before version 12, GCC cannot fill variables.
            Err(Error::Setup(message)) if message.contains(fill.flag) => self.compiler.run(job)?,
            other => other?,
        };
        let text = fs::read(&assembly).map_err(Error::cannot("read the compiler's output"))?;
        let (marked, sites) =
            tracing::mark_sites(&String::from_utf8_lossy(&text), &source.main_file()?.path, fill);
        launchers::save(out, (SITES, &sites))?;
        Ok(self.job(out, ["-xassembler".into(), launchers::save(out, ("program.s", &marked))?]))
    }

    /// The files that were `read`, and every place where a new file would be read instead.
    pub(super) fn inputs(&self, out: &Path, read: Vec<PathBuf>) -> Result<Vec<PathBuf>, Error> {
        let Compiler { runner, source, .. } = &self.compiler;
        let report = runner.run(self.job(out, ["-E", "-v", "-"]), b"")?.stderr;
        let mut inputs = headers::places(&source.folder, &read, &headers::search_folders(&report));
        inputs.extend(read);
        Ok(inputs.into_iter().collect())
    }

    /// After a `refusal`: higher limits if it names them, or else another standard that takes the
    /// source, unless the user chose one.
    fn that_may_accept(&self, refusal: &Error, out: &Path) -> Option<Self> {
        let Error::Compile(message) = refusal else { return None };
        let Compiler { runner, source, .. } = &self.compiler;
        let limits = ["-fconstexpr-", "maximum step limit", "exceeded maximum depth"];
        let raised = self.with(if self.is_gcc { GCC_CONSTEXPR } else { CLANG_CONSTEXPR });
        if limits.iter().any(|words| message.contains(words)) {
            return Some(raised);
        }
        if message.contains("ld returned")
            || self.compiler.user_flags().any(|it| topic(it) == "-std")
        {
            return None;
        }
        let accepts = |other: &Self| {
            let job = other.job(out, self.sources()).args(["-fsyntax-only", "-Wfatal-errors"]);
            runner.run(job, b"").is_ok_and(|run| run.fault.is_none())
        };
        let standards = source.language.standards.iter();
        let others = standards.filter(|it| !self.flags.iter().any(|flag| flag == *it));
        // Side by side, since the user of a source with a plain mistake waits for all of them.
        thread::scope(|scope| {
            let start = |standard: &&str| {
                let other = raised.with(&[standard]);
                thread::Builder::new().spawn_scoped(scope, || Some(other).filter(accepts)).ok()
            };
            let tries: Vec<_> = others.filter_map(start).collect();
            tries.into_iter().find_map(|it| it.join().ok()?)
        })
    }
}

/// Such a GCC has other names for the standards. Many copies of MinGW are that old.
fn is_before_gcc_8(identity: &str) -> bool {
    let banner = identity.lines().next().unwrap_or_default();
    // The version follows the maker's name, as in `g++ (MinGW.org GCC-6.3.0-1) 6.3.0`.
    let mut versions = banner.rsplit(") ").filter_map(|rest| rest.split_once('.')?.0.parse().ok());
    versions.next().is_some_and(|major: u32| major < 8)
}

/// What a flag decides. Of two flags on one topic, the compiler obeys the later.
fn topic(flag: &str) -> &str {
    match flag {
        _ if flag.starts_with("-O") => "-O",
        _ if flag.trim_start_matches('-').starts_with("std=") || flag == "-ansi" => "-std",
        _ => match flag.strip_prefix("-D").or(flag.strip_prefix("-U")) {
            Some(definition) => definition.split('=').next().unwrap_or(definition),
            None => flag,
        },
    }
}
