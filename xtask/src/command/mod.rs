//! One module for each command: it gathers a result, and hands it to `report`.

pub mod generate;
pub mod judge;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod validate;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use ::judge::Error;

use crate::problem::{Input, Invalid, Origin, Problem, Recipe};
use crate::{report, store};

/// A file that the user named, or stdin for `-`.
fn open(file: &Path) -> Result<Box<dyn Read>, Error> {
    if file == Path::new("-") {
        return Ok(Box::new(std::io::stdin().lock()));
    }
    Ok(Box::new(File::open(file).map_err(|cause| bad_file(file, cause))?))
}

fn bad_file(file: &Path, cause: impl Display) -> Error {
    let name = if file == Path::new("-") { Path::new("stdin") } else { file };
    Error::Usage(format!("{}: {cause}", name.display()))
}

/// For `map_err`: tests could not be written to the `folder` that `--out` names.
fn cannot_write(folder: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Error::Usage(format!("{cause}; move it, or choose another --out"))
        }
        _ => Error::Setup(format!("cannot write to {}: {cause}", folder.display())),
    }
}

/// The input in `file`. It is a usage error if the problem does not allow it.
fn read_input(
    problem: &Problem,
    file: &Path,
    origin: fn(PathBuf) -> Origin,
) -> Result<Input, Error> {
    let text =
        problem.judging.comparison.read(open(file)?).map_err(|cause| bad_file(file, cause))?;
    let input = problem.read(text)?.map_err(|Invalid(cause)| bad_file(file, cause))?;
    let is_answered = file.with_extension("out").is_file();
    let need = if is_answered { input.need.without_hurry() } else { input.need };
    Ok(Input { origin: origin(file.to_owned()), need, ..input })
}

/// The inputs saved in `folder` that a search can use. The others get a warning.
fn saved_inputs(problem: &Problem, folder: &Path) -> Result<Vec<Recipe<'static>>, Error> {
    let files = store::saved_inputs(folder).unwrap_or_else(|cause| {
        report::warn(format!("not replaying {}: {cause}", folder.display()));
        Vec::new()
    });
    let mut recipes = Vec::new();
    for file in files {
        let input = read_input(problem, &file, Origin::Saved).and_then(|input| {
            problem.format.objection(&input).map_or(Ok(input), |cause| Err(bad_file(&file, cause)))
        });
        match input {
            Ok(input) => recipes.push(problem.format.recipe(input)),
            Err(Error::Usage(cause)) => report::warn(format!("not replaying {cause}")),
            Err(Error::Helper(cause)) => {
                report::warn(format!("not replaying {}: {cause}", file.display()))
            }
            Err(error) => return Err(error),
        }
    }
    Ok(recipes)
}
