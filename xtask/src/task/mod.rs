//! The maintainers' tasks. They need a checkout, are in no help text, and may change at any time.

mod bench;
mod dist;

use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::{Parser, Subcommand};
use judge::{Error, Runner};

use crate::exit::Exit;

#[derive(Debug, Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
pub enum Task {
    /// Measure cairn beside its baselines
    Bench,
    /// Pack cairn, its completions, manual and licences into target/dist
    Dist,
}

impl Task {
    pub fn from_args() -> Option<Self> {
        let name = std::env::args_os().nth(1)?;
        Self::has_subcommand(name.to_str()?).then(Self::parse)
    }

    pub fn run(self, runner: &Runner) -> Result<Exit, Error> {
        let (checkout, cairn) = (checkout()?, std::env::current_exe().map_err(failed)?);
        match self {
            Self::Bench => bench::run(runner, &checkout, &cairn),
            Self::Dist => dist::run(&checkout),
        }
        .map(|()| Exit::Passed)
    }
}

/// The checkout that the current folder is in.
fn checkout() -> Result<PathBuf, Error> {
    let here = std::env::current_dir().map_err(failed)?;
    let root = here.ancestors().find(|folder| folder.join("xtask/src/task").is_dir());
    root.map(Path::to_owned).ok_or_else(|| failed("this task runs in a checkout of cairn"))
}

fn failed(cause: impl ToString) -> Error {
    Error::Setup(cause.to_string())
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy_tree(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
