//! Builds C and C++.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::native::{self, EXECUTABLE, RULE};
use super::precompiled::Header;
use super::{Built, Compiler, cache, headers, launchers, sanitizer, shown};
use crate::supervisor::protocol::Invocation;
use crate::{Error, Options, platform};

/// Words in the errors that a newer standard causes. Other errors are not worth compiling again.
const SIGNS_OF_AGE: [&str; 10] = [
    "ambiguous",
    "gets",
    "ISO C",
    "implicit",
    "register",
    "requires",
    "concept",
    "auto_ptr",
    "random_shuffle",
    "char8_t",
];

/// A compiler with the flags that decide what a source means.
#[derive(Debug, Clone)]
pub(super) struct Dialect {
    pub(super) compiler: Compiler,
    flags: Vec<&'static str>,
}

pub(super) fn build(compiler: &Compiler, options: &Options) -> Result<Built, Error> {
    let source = &compiler.source;
    let dialect = Dialect::new(compiler, options.sanitize);
    let settings = format!("{:?} {}", dialect.flags, compiler.identity()?);
    let mut header = None;
    let recipe = compiler.recipe(&(settings.clone() + &launchers::recipe_part(options.warm)));
    let entry = cache::get_or_build(&recipe, &source.folder, |out| {
        let launcher =
            || launchers::object(compiler, &settings, |out, files| dialect.job(out, files));
        let launcher = if options.warm { launcher()? } else { None };
        let linked: Vec<_> = launcher.iter().flat_map(launchers::c_family_arguments).collect();
        header = Header::wanted_by(&dialect, &settings);
        let precompiled = header.as_ref().and_then(Header::get);
        dialect
            .compile(out, precompiled.as_ref(), &linked)
            .map_err(|error| dialect.with_hint(error, out))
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
    fn new(compiler: &Compiler, sanitize: bool) -> Self {
        let language = compiler.source.language;
        let mode = if sanitize { sanitizer::FLAGS } else { &["-O2"] };
        let mut flags = [language.flags, &language.standards[..1], mode].concat();
        flags.retain(|ours| compiler.leading_flags.iter().all(|f| topic(f) != topic(ours)));
        Self { compiler: compiler.clone(), flags }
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

    fn user_flags(&self) -> impl Iterator<Item = &str> {
        self.compiler.leading_flags.iter().chain(&self.compiler.trailing_flags).map(String::as_str)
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
        let mut flags = self.flags.iter().copied().chain(self.user_flags());
        let sanitized = flags.any(|flag| flag.starts_with("-fsanitize="));
        let linking = if sanitized { platform::SANITIZER_LINK_FLAGS } else { platform::LINK_FLAGS };
        let link = |job| native::link(&self.compiler, job, linking);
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

    /// Names an older standard, if the source compiles with one.
    fn with_hint(&self, error: Error, out: &Path) -> Error {
        let Error::Compile(message) = &error else { return error };
        let Compiler { runner, source, .. } = &self.compiler;
        let compiles_with = |standard: &&&str| {
            let job = self.job(out, source.paths()).args(["-fsyntax-only", standard]);
            runner.run(job, b"").is_ok_and(|run| run.fault.is_none())
        };
        if message.lines().any(|line| {
            line.contains("error") && SIGNS_OF_AGE.iter().any(|sign| line.contains(sign))
        }) && let Some((_, variable)) = source.language.variables
            && let Some(standard) = source.language.standards[1..].iter().find(compiles_with)
        {
            let hint = format!("It compiles with an older standard. Set {variable}={standard}");
            return Error::Compile(format!("{message}\n{hint} to use that."));
        }
        error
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
