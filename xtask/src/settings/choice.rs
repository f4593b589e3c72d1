//! Which problem a command is about.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge::{Error, Limits};
use spec::Spec;

use crate::cli::OwnArgs;
use crate::errors::bad_file;
use crate::game::{BuiltIn, Scope};
use crate::own::{bad_spec, load_spec};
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
    pub fn require_finished(&self) -> Result<(), Error> {
        let Self::Own(own) = self else { return Ok(()) };
        let mut lines = own.spec.iter().flat_map(|spec| spec.lines());
        match lines.find(|line| line.starts_with(statement::UNFINISHED)).zip(own.args.spec.as_ref())
        {
            Some((line, file)) => Err(bad_file(file, format!("it is not finished:\n{line}"))),
            None => Ok(()),
        }
    }

    /// The same problem, with one more line in its spec.
    pub fn narrowed(&self, constraint: Option<&String>) -> Result<Self, Error> {
        let refusal = |message: &str| Err(Error::Usage(format!("--group {message}")));
        let Self::Own(own) = self else { return refusal("is only for a problem with a spec") };
        let mut args = own.args.clone();
        args.more.extend(constraint.cloned());
        let spec = match (&args.spec, &args.generator) {
            (Some(file), None) => Some(load_spec(file, &args.more)?),
            _ => return refusal("needs a spec and no generator, to make inputs at its own bounds"),
        };
        Ok(Self::Own(Box::new(Own { args, spec, max_size: own.max_size, folder: None })))
    }

    /// Its spec as a C++ program, which also knows these named `groups`.
    pub fn validator(&self, groups: &[(&str, &Self)]) -> Result<Option<String>, Error> {
        let specs = groups.iter().map(|(name, group)| Ok(Some(*name).zip(group.spec()?)));
        let specs = specs.collect::<Result<Vec<_>, Error>>()?;
        let groups = Vec::from_iter(specs.iter().flatten().map(|(name, spec)| (*name, &**spec)));
        Ok(self.spec()?.map(|spec| spec.validator(&groups)))
    }

    fn spec(&self) -> Result<Option<Arc<Spec>>, Error> {
        Ok(match self {
            Self::Game(game, _) => {
                Some(Arc::new(Spec::parse(game.name, game.spec, &[]).map_err(bad_spec)?))
            }
            Self::Own(own) => own.spec.clone(),
        })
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
