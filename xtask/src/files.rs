//! Reads the inputs that users keep in files.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use engine::{Case, Origin};
use judge::{Comparison, Error};

use crate::errors::bad_file;
use crate::problem::Problem;

/// A file that the user named, or stdin for `-`.
pub fn open(file: &Path) -> Result<Box<dyn Read>, Error> {
    if file == Path::new("-") {
        return Ok(Box::new(std::io::stdin().lock()));
    }
    Ok(Box::new(File::open(file).map_err(|cause| bad_file(file, cause))?))
}

/// The text of an input or an answer, as a judge with this `comparison` would hold it.
pub fn read_text(comparison: &Comparison, file: &Path) -> Result<Vec<u8>, Error> {
    comparison.read(open(file)?).map_err(|cause| bad_file(file, cause))
}

/// The input in `file`. It is a usage error if the problem does not allow it.
pub fn read_case(
    problem: &Problem,
    file: &Path,
    origin: fn(PathBuf) -> Origin,
) -> Result<Case, Error> {
    case_in(problem, file, read_text(&problem.judging.comparison, file)?, origin)
}

/// The same, where the `text` of the file has been read.
pub fn case_in(
    problem: &Problem,
    file: &Path,
    text: Vec<u8>,
    origin: fn(PathBuf) -> Origin,
) -> Result<Case, Error> {
    let case = problem.read(text)?.map_err(|cause| bad_file(file, cause))?;
    Ok(Case { origin: origin(file.to_owned()), ..case })
}

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().ok() == other.canonicalize().ok()
}
