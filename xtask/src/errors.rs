//! Errors that several commands share, and the way between the engine's and the judge's.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

use judge::Error;

/// A file that the user named is at fault. `-` stands for stdin.
pub fn bad_file(file: &Path, cause: impl Display) -> Error {
    let name = if file == Path::new("-") { Path::new("stdin") } else { file };
    Error::Usage(format!("{}: {cause}", name.display()))
}

/// For `map_err`: tests could not be written to the `folder` that `--out` names.
pub fn cannot_write(folder: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Error::Usage(format!("{cause}; move it, or choose another --out"))
        }
        _ => Error::Setup(format!("cannot write to {}: {cause}", folder.display())),
    }
}

pub fn to_engine(error: Error) -> engine::Error {
    match error {
        Error::Interrupted => engine::Error::Interrupted,
        Error::Usage(cause) => engine::Error::Usage(cause),
        other => engine::Error::Setup(other.to_string()),
    }
}

pub fn from_engine(error: engine::Error) -> Error {
    match error {
        engine::Error::Interrupted => Error::Interrupted,
        engine::Error::Usage(cause) => Error::Usage(cause),
        engine::Error::Setup(cause) | engine::Error::Refuted(cause) => Error::Setup(cause),
    }
}
