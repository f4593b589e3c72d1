//! One module for each command: it gathers a result, and hands it to `report`.

pub mod generate;
pub mod judge;
pub mod solve;
pub mod stress;

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use ::judge::{Error, Limits, Program, Runner};

use crate::cli::LimitArgs;
use crate::report;

/// Builds the program under test. `defaults` are the problem's own limits.
fn prepare(
    runner: &Runner,
    program: &OsStr,
    args: &LimitArgs,
    defaults: Limits,
) -> Result<Program, Error> {
    let build = || Program::prepare(runner, program, args.over(defaults), args.sanitize);
    let program = report::with_progress(|| "building".to_owned(), build)?;
    if args.sanitize && !program.is_sanitized() {
        report::warn(format!(
            "--sanitize does nothing for `{}`: it needs a C or C++ source file",
            program.name()
        ));
    }
    Ok(program)
}

/// A file that the user named, or stdin for `-`.
fn open(file: &Path) -> Result<Box<dyn Read>, Error> {
    if file == Path::new("-") {
        return Ok(Box::new(std::io::stdin().lock()));
    }
    Ok(Box::new(File::open(file).map_err(|cause| bad_file(file, cause))?))
}

fn open_text(file: &Path) -> Result<impl BufRead, Error> {
    Ok(BufReader::with_capacity(64 << 10, ::judge::text::decoded(open(file)?)))
}

fn bad_file(file: &Path, cause: impl Display) -> Error {
    let name = if file == Path::new("-") { Path::new("stdin") } else { file };
    Error::Usage(format!("{}: {cause}", name.display()))
}
