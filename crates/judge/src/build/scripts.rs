//! Builds a folder that has its own `build` or `run` script, as a Kattis package's may.

use std::path::Path;
use std::{fs, io};

use super::compiler::run_tool;
use super::language::UNKNOWN;
use super::source::files_in;
use super::{Built, cache, shown};
use crate::invocation::Invocation;
use crate::platform::{TEMPORARY_VARIABLE, make_executable, make_link};
use crate::text::fingerprint;
use crate::{Error, Limits, Options, Runner};

const SCRIPTS: [&str; 2] = ["build", "run"];

pub(super) fn are_in(folder: &Path) -> bool {
    SCRIPTS.iter().any(|script| folder.join(script).is_file())
}

/// Works in a copy, so the user's folder never changes. Nothing tells what a script reads, so the
/// result is not kept for later.
pub(super) fn build(runner: &Runner, folder: &Path, options: &Options) -> Result<Built, Error> {
    let name = shown(folder);
    let entry = cache::scratch(&fingerprint(name.as_bytes()))?;
    let cannot_copy = Error::cannot(format!("copy `{name}` to {}", shown(&entry.path)));
    for file in files_in(folder)? {
        copy(&folder.join(&file), &entry.path.join(&file)).map_err(&cannot_copy)?;
    }
    let [build, run] = SCRIPTS.map(|script| entry.path.join(script));
    if build.is_file() {
        let mut job = Invocation::new(build, Limits::COMPILER);
        job.folder = Some(entry.path.clone().into());
        job.env.push((TEMPORARY_VARIABLE.to_owned(), entry.path.clone().into()));
        run_tool(runner, job, &name, "build", |_| false)?;
    }
    make_executable(&run).map_err(Error::cannot(format!("use the `run` script of `{name}`")))?;
    let (code, own_files) = (Vec::from_iter(fs::read(&run)), Some(entry.path.clone()));
    Ok(Built {
        code,
        own_files,
        entry: Some(entry),
        ..Built::command(Invocation::new(run, options.limits), &UNKNOWN)
    })
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    match fs::read_link(from) {
        // It may lead to a file that `build` has yet to make.
        Ok(target) if target.is_relative() && !target.starts_with("..") || !from.exists() => {
            make_link(&target, to)
        }
        // A package that came in a zip file has lost its scripts' permissions.
        _ => fs::copy(from, to).and_then(|_| make_executable(to)),
    }
}
