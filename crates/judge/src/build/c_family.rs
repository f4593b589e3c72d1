//! Builds C and C++.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::thread;

use super::native::{self, EXECUTABLE, RULE};
use super::precompiled::Header;
use super::{Built, Compiler, cache, headers, launchers, sanitizer, shown};
use crate::supervisor::protocol::Invocation;
use crate::{Error, Options, platform};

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
    link_flags: Vec<String>,
}

pub(super) fn build(compiler: &Compiler, options: &Options) -> Result<Built, Error> {
    let source = &compiler.source;
    let identity = compiler.identity()?;
    let dialect = Dialect::new(compiler, options, &identity);
    let settings = format!("{:?} {identity}", dialect.flags);
    let mut header = None;
    let (linking, launcher) = (&dialect.link_flags, launchers::recipe_part(options.warm));
    let recipe = compiler.recipe(&format!("{settings} {linking:?} {launcher}"));
    let entry = cache::get_or_build(&recipe, &source.folder, |out| {
        let launcher =
            || launchers::object(compiler, &settings, |out, files| dialect.job(out, files));
        let launcher = if options.warm { launcher()? } else { None };
        let linked: Vec<_> = launcher.iter().flat_map(launchers::c_family_arguments).collect();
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
    if options.sanitize {
        built.job.limits = options.limits.with_sanitizer_allowance();
        built.job.env.extend(sanitizer::OPTIONS.map(native::variable));
        let names = source.paths().filter_map(Path::file_name);
        built.sanitized = Some(names.map(|name| shown(name.as_ref())).collect());
    }
    Ok(built)
}

impl Dialect {
    /// The user's flags win. The trailing ones do so by their place, but the leading ones must stay
    /// first, so any flag of ours that would overrule them is left out.
    fn new(compiler: &Compiler, options: &Options, identity: &str) -> Self {
        let language = compiler.source.language;
        let mode = if options.sanitize { sanitizer::FLAGS } else { &["-O2"] };
        let hinted = options.hints.cpp_standard.filter(|_| language.tools.contains(&"g++"));
        let hinted = hinted.map(|year| format!("-std=gnu++{year}"));
        let standard = hinted.as_deref().unwrap_or(language.standards[0]);
        let mut flags = [language.flags, &[standard], mode].concat();
        flags.retain(|ours| compiler.leading_flags.iter().all(|f| topic(f) != topic(ours)));

        let mut all = flags.iter().copied().chain(compiler.user_flags());
        let is_sanitized = all.any(|flag| flag.starts_with("-fsanitize="));
        Self {
            compiler: compiler.clone(),
            flags: flags.into_iter().map(String::from).collect(),
            is_gcc: identity.contains("Free Software Foundation"),
            link_flags: platform::link_flags(is_sanitized, options.limits.stack_size_mib()),
        }
    }

    fn with(&self, flags: &[&str]) -> Self {
        let mut other = self.clone();
        other.flags.extend(flags.iter().map(|&flag| flag.to_owned()));
        other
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
        launcher: &[OsString],
    ) -> Result<Vec<PathBuf>, Error> {
        let source = &self.compiler.source;
        let mut job = self.job(out, source.paths()).args(["-lm", "-MD", "-MF"]);
        job = job.args([out.join(RULE), "-o".into(), out.join(EXECUTABLE)]);
        job = job.args(header.iter().flat_map(|header| ["-I".as_ref(), &*header.path]));
        let link = |job| native::link(&self.compiler, job, &self.link_flags);
        match launchers::link_in(out, job, launcher, link) {
            // The precompiled header is only a short cut, and must never be why a build fails.
            Err(error) if header.is_some() && Header::is_blamed_by(&error) => {
                return self.compile(out, None, launcher);
            }
            other => other?,
        }

        // Each source file writes over the rule of the one before it.
        let rules = match source.files.len() {
            1 => native::read_rule(out),
            _ => self.compiler.run(self.job(out, source.paths()).args(["-M"]))?,
        };
        let mut read = headers::in_rules(&rules);
        read.extend(source.paths().map(Path::to_owned));
        read.retain(|file| header.is_none_or(|header| !file.starts_with(&header.path)));
        let mut inputs = self.inputs(out, read)?;
        inputs.extend(header.iter().flat_map(|header| header.inputs.clone()));
        Ok(inputs)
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
            let job = other.job(out, source.paths()).args(["-fsyntax-only", "-Wfatal-errors"]);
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
