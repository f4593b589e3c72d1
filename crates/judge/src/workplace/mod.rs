//! Gives a run the folder that its [`Workplace`] asks for.

mod mirror;
mod plan;

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use crate::runner::{cannot_use_temporary_folder, require_space};
use crate::supervisor::protocol::Job;
use crate::text::printable;
use crate::{Error, Runner, Workplace};
pub(crate) use mirror::Mirror;

impl Workplace {
    /// The names of the input and the output file. A standard stream has the empty name.
    fn file_names(&self) -> [&str; 2] {
        match self {
            Self::Files { input, output } => [input, output],
            Self::Current | Self::Private => ["", ""],
        }
    }
}

/// The use of a folder to run in, for one run at a time.
#[derive(Debug)]
pub(crate) struct Site {
    runner: Runner,
    /// `None` is the current folder.
    mirror: Option<Mirror>,
    /// Whether the folder may hold what a run has written.
    is_soiled: bool,
}

impl Site {
    /// A private folder shows the current folder as it was at some time after `since`.
    pub(crate) fn take(
        runner: &Runner,
        workplace: &Workplace,
        since: Instant,
    ) -> Result<Self, Error> {
        let site = |mirror| Self { runner: runner.clone(), mirror, is_soiled: false };
        if *workplace == Workplace::Current {
            return Ok(site(None));
        }
        let mut idle = runner.idle_mirrors();
        let fits = idle.iter().rposition(|it| it.workplace == *workplace && it.made >= since);
        if let Some(index) = fits {
            return Ok(site(Some(idle.swap_remove(index))));
        }
        // The new one takes the place of one that is too old.
        let stale = idle.iter().position(|mirror| mirror.workplace == *workplace);
        let _stale = stale.map(|index| idle.swap_remove(index));
        drop(idle);

        let is_path = |name: &&str| name.contains(['/', '\0']) || [".", ".."].contains(name);
        if let Some(name) = workplace.file_names().into_iter().find(is_path) {
            let name = printable(name.as_bytes());
            return Err(Error::Usage(format!("`{name}` must be a file's name, with no folder")));
        }
        let current = std::env::current_dir().map_err(Error::cannot("find the current folder"))?;
        let mirror = Mirror::new(runner.temporary_folder()?, &current, workplace.clone());
        Ok(site(Some(mirror.map_err(cannot_use_temporary_folder)?)))
    }

    /// Makes `job` run here. Call [`tidy`](Self::tidy) when it has ended.
    pub(crate) fn admit(&mut self, job: &mut Job) {
        self.is_soiled = true;
        if let Some(mirror) = &self.mirror {
            job.folder = Some(mirror.path.clone().into());
        }
    }

    /// Undoes what a run has written, if that is possible.
    pub(crate) fn tidy(&mut self) -> Result<(), Error> {
        self.is_soiled = false;
        let Some(mirror) = &mut self.mirror else { return Ok(()) };
        let changes = mirror.changes();
        if changes.is_empty() {
            return Ok(());
        }
        // A program seldom notices that a write has failed.
        let space = require_space(&mirror.path, 0);
        self.is_soiled = mirror.restore(&changes).is_err();
        space.map_err(|_| cannot_use_temporary_folder(std::io::ErrorKind::StorageFull.into()))
    }

    pub(crate) fn is_tidy(&self) -> bool {
        !self.is_soiled
    }

    /// Writes `input` to its file, if there is one. Gives what is left for stdin.
    pub(crate) fn provide<'a>(&self, input: &'a [u8]) -> Result<&'a [u8], Error> {
        let [Some(file), _] = self.files() else { return Ok(input) };
        fs::write(file, input).map_err(cannot_use_temporary_folder)?;
        Ok(&[])
    }

    /// The file that takes the place of stdout, if any.
    pub(crate) fn output_file(&self) -> Option<PathBuf> {
        let [_, output] = self.files();
        output
    }

    fn files(&self) -> [Option<PathBuf>; 2] {
        let Some(mirror) = &self.mirror else { return [None, None] };
        let place = |name: &str| (!name.is_empty()).then(|| mirror.path.join(name));
        mirror.workplace.file_names().map(place)
    }
}

impl Drop for Site {
    fn drop(&mut self) {
        if let Some(mirror) = self.mirror.take().filter(|_| !self.is_soiled) {
            self.runner.idle_mirrors().push(mirror);
        }
    }
}
