//! Which problem a command is about.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge::{Error, Limits};
use spec::Spec;

use crate::cli::OwnArgs;
use crate::errors::bad_file;
use crate::game::{BuiltIn, Scope};
use crate::own::load_spec;
use crate::report;

pub enum Choice {
    Game(&'static BuiltIn, Scope),
    Own(Box<Own>),
}

/// The user's own problem.
pub struct Own {
    pub args: OwnArgs,
    pub spec: Option<Arc<Spec>>,
    pub max_size: Option<u64>,
    /// The folder of the short form, where samples are looked for.
    pub folder: Option<PathBuf>,
}

impl Choice {
    /// The problem of a command that takes a built-in problem's name or a spec's file.
    pub fn of_game_or_spec(
        word: &Path,
        more: &[String],
        reference: Option<OsString>,
    ) -> Result<Self, Error> {
        match word.to_str().and_then(BuiltIn::named) {
            Some(_) if !more.is_empty() || reference.is_some() => {
                Err(Error::Usage("--where and --ref are only for a spec".to_owned()))
            }
            Some(built_in) => Ok(Self::Game(
                built_in,
                Scope { is_for_program: true, max_size: None, exhaustive: None },
            )),
            None if !is_spec(word) => Err(Error::Usage(format!(
                "expected a .spec file or one of {}, found `{}`",
                BuiltIn::names(),
                word.display()
            ))),
            None => {
                let mut args = OwnArgs::default();
                (args.spec, args.more, args.reference) =
                    (Some(word.into()), more.into(), reference);
                Self::own(args, None, None)
            }
        }
    }

    /// The spec is read here, so that a mistake in it does not wait for a compiler.
    pub(super) fn own(
        args: OwnArgs,
        max_size: Option<u64>,
        folder: Option<PathBuf>,
    ) -> Result<Self, Error> {
        let spec = args.spec.as_ref().map(|file| load_spec(file, &args.more)).transpose()?;
        spec.iter().flat_map(|spec| spec.warnings()).for_each(report::warn);
        Ok(Self::Own(Box::new(Own { args, spec, max_size, folder })))
    }

    /// A search with a draft that is not finished could blame a right solution.
    pub(super) fn require_finished(&self) -> Result<(), Error> {
        let Self::Own(own) = self else { return Ok(()) };
        let mut lines = own.spec.iter().flat_map(|spec| spec.lines());
        match lines.find(|line| line.starts_with(statement::UNFINISHED)).zip(own.args.spec.as_ref())
        {
            Some((line, file)) => Err(bad_file(file, format!("it is not finished:\n{line}"))),
            None => Ok(()),
        }
    }

    /// The limits that hold where no flag sets one.
    pub fn limits(&self) -> Limits {
        match self {
            Self::Game(built_in, _) => built_in.limits(),
            Self::Own(_) => Limits::default(),
        }
    }
}

pub(super) fn is_spec(word: &Path) -> bool {
    word.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("spec"))
}
