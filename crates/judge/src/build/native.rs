//! Builds C, C++ and Rust.

use std::path::Path;

use super::compiler::Compiler;
use super::{Built, Runtime, cache, sanitizer};
use crate::supervisor::protocol::Job;
use crate::text::printable;
use crate::{Error, Limits, platform};

const EXECUTABLE: &str = "program";
/// Where the compiler lists the files that it read, as a rule for `make`.
const RULE: &str = "program.d";

pub(super) fn c_family(
    compiler: &Compiler,
    language: [&str; 2],
    limits: Limits,
    sanitize: bool,
) -> Result<Built, Error> {
    let (mode, linking) = if sanitize {
        (sanitizer::FLAGS, platform::SANITIZER_LINK_FLAGS)
    } else {
        (&["-O2"][..], platform::LINK_FLAGS)
    };
    let flags = [&language, mode, &["-DONLINE_JUDGE", "-pthread", "-MMD"]].concat();
    let mut built = build(compiler, &flags, linking, &["-lm"], limits)?;
    if sanitize {
        built.job.limits = limits.with_sanitizer_allowance();
        built.job.env = sanitizer::OPTIONS.map(|(name, value)| (name.into(), value.into())).into();
        built.runtime =
            Runtime::Sanitizers { source: printable(compiler.file_name().as_encoded_bytes()) };
    }
    Ok(built)
}

pub(super) fn rust(compiler: &Compiler, limits: Limits) -> Result<Built, Error> {
    let flags = ["-O", "--edition=2021", "--crate-name=program", "--emit=link,dep-info"];
    build(compiler, &flags, &["-Ctarget-feature=+crt-static"], &[], limits)
}

/// Builds with `linking` if the system has the libraries for that, and else without.
fn build(
    compiler: &Compiler,
    flags: &[&str],
    linking: &[&str],
    libraries: &[&str],
    limits: Limits,
) -> Result<Built, Error> {
    let entry = cache::get_or_build(compiler, &[flags, linking, libraries].concat(), |out| {
        let job = compiler.job_in(&compiler.folder(), out).args(flags);
        let job = job.args([compiler.local_source(), "-o".into(), out.join(EXECUTABLE)]);
        let job = job.args(libraries);
        compiler.run(job.clone().args(linking)).or_else(|_| compiler.run(job))?;
        Ok(files_read(&out.join(RULE)))
    })?;
    let job = Job::new(entry.path().join(EXECUTABLE), limits);
    Ok(Built { job, runtime: Runtime::Plain, _entry: Some(entry) })
}

fn files_read(rule: &Path) -> Vec<String> {
    let rule =
        String::from_utf8_lossy(&std::fs::read(rule).unwrap_or_default()).replace("\\\n", " ");
    let files = rule.lines().find_map(|line| line.split_once(": ")).unwrap_or_default().1;
    // NUL cannot be in a path, so it can stand in for an escaped space.
    let files = files.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    files.split_ascii_whitespace().map(|file| file.replace('\0', " ")).collect()
}
