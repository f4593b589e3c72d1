//! Programs that differ a little from one that is built.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Program, words};
use crate::package::write_variant;
use crate::platform::join_words;
use crate::warm::Launchers;
use crate::{Error, is_source};

impl Program {
    /// Its source file, if it has just one: `sol.py` in `pypy3 sol.py`.
    pub fn source_file(&self) -> Option<PathBuf> {
        let (mut words, at) = self.words()?;
        Some(words.swap_remove(at))
    }

    /// The program that is built and started in the same way, but from `text` in the place of its
    /// [source file](Self::source_file). The user's files are not touched.
    pub fn with_source(&self, text: &str) -> Result<Self, Error> {
        let no_source = || Error::Usage(format!("`{}` is not one source file", self.name));
        let (mut words, at) = self.words().ok_or_else(no_source)?;
        let folder = self.runner.temporary_folder()?;
        words[at] = write_variant(&words[at], text, folder.path())?;
        let argument: OsString = match &words[..] {
            [only] => only.into(),
            _ => {
                join_words(&Vec::from_iter(words.iter().map(|it| it.display().to_string()))).into()
            }
        };
        let built = Self::build(&self.runner, &argument, &self.request.1)?;
        Ok(Self { name: self.name.clone(), _copy: Some(Arc::new(folder)), ..built })
    }

    /// The same build under another `name`, with one more variable in its environment. It has
    /// launchers of its own, which end when it and its clones are dropped.
    #[must_use]
    pub fn with_variable(&self, name: String, variable: (&str, String)) -> Self {
        let variable = (variable.0.to_owned(), OsString::from(variable.1));
        let pool = self.pool.as_ref().map(|pool| {
            let mut launcher = pool.launcher.clone();
            launcher.job.env.push(variable.clone());
            Arc::new(Launchers::new(launcher))
        });
        Self { name, pool, variable: Some(variable), ..self.clone() }
    }

    /// The words of its PROGRAM, and which of them is a source file.
    fn words(&self) -> Option<(Vec<PathBuf>, usize)> {
        let words = words::split(&self.request.0).ok()?;
        let at = words::program_among(&words)?;
        (words[at].is_file() && is_source(&words[at])).then_some((words, at))
    }
}
