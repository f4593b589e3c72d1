//! Gives a run the folder that its [`Workplace`] asks for.

mod mirror;
mod plan;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::environment::LIBRARY_PATHS;
use crate::invocation::Invocation;
use crate::runner::{OutputFile, cannot_use_temporary_folder, require_space};
use crate::text::printable;
use crate::{Error, Runner, Workplace};
use mirror::Mirror;

impl Workplace {
    /// The names of the input and the output file. A standard stream has the empty name.
    fn file_names(&self) -> [&str; 2] {
        match self {
            Self::Files { input, output } | Self::FilesOrStreams { input, output } => {
                [input, output]
            }
            Self::Current | Self::Private => ["", ""],
        }
    }
}

/// What sets one program's private folder apart from another's.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Furnishing {
    pub(crate) workplace: Workplace,
    /// A folder of the program's own data files, which it expects where it runs.
    pub(crate) own_files: Option<PathBuf>,
}

/// The private folders of one runner.
#[derive(Debug, Default)]
pub(crate) struct Mirrors {
    idle: Vec<Mirror>,
    /// The real files and folders that its programs name.
    named: BTreeSet<PathBuf>,
}

/// Makes later private folders hold what a program's `texts` name: its command and its code.
pub(crate) fn expect(runner: &Runner, mut texts: Vec<Vec<u8>>) {
    let libraries = LIBRARY_PATHS.into_iter().filter_map(std::env::var_os);
    texts.extend(libraries.map(|paths| paths.into_encoded_bytes()));
    let named = std::env::current_dir().map(|current| plan::named_in(texts, &current));
    runner.mirrors().named.extend(named.unwrap_or_default());
}

/// The use of a folder to run in, for one run at a time.
#[derive(Debug)]
pub(crate) struct Tenancy {
    runner: Runner,
    /// `None` is the current folder.
    mirror: Option<Mirror>,
    /// Whether the folder may hold what a run has written.
    is_soiled: bool,
}

impl Tenancy {
    /// A private folder shows the current folder as it was at some time after `since`.
    pub(crate) fn take(
        runner: &Runner,
        furnishing: &Furnishing,
        since: Instant,
    ) -> Result<Self, Error> {
        let tenancy = |mirror| Self { runner: runner.clone(), mirror, is_soiled: false };
        let workplace = &furnishing.workplace;
        if *workplace == Workplace::Current {
            return Ok(tenancy(None));
        }
        let mut mirrors = runner.mirrors();
        let (idle, is_alike) = (&mut mirrors.idle, |it: &Mirror| it.furnishing == *furnishing);
        if let Some(index) = idle.iter().rposition(|it| is_alike(it) && it.made >= since) {
            return Ok(tenancy(Some(idle.swap_remove(index))));
        }
        // The new one takes the place of one that is too old.
        let _stale = idle.iter().position(is_alike).map(|index| idle.swap_remove(index));
        let (made, named) = (Instant::now(), mirrors.named.clone());
        drop(mirrors);

        let is_path = |name: &&str| {
            name.contains('\0') || Path::new(name).file_name().unwrap_or_default() != *name
        };
        if let Some(name) = workplace.file_names().into_iter().find(is_path) {
            let name = printable(name.as_bytes());
            return Err(Error::Usage(format!("`{name}` must be a file's name, with no folder")));
        }
        let current = std::env::current_dir().map_err(Error::cannot("find the current folder"))?;
        let mut plan = plan::plan(&current, &named, furnishing.own_files.as_deref());
        for name in workplace.file_names().into_iter().filter(|name| !name.is_empty()) {
            // On many disks, an old `OUTPUT.TXT` would pass for the program's `output.txt`.
            let file = plan::folded(&current.join(name));
            plan.retain(|path, _| plan::folded(path) != file);
        }
        let root = runner.temporary_folder()?;
        let mirror = Mirror::new(root, (plan, made), &current, furnishing.clone());
        Ok(tenancy(Some(mirror.map_err(cannot_use_temporary_folder)?)))
    }

    /// Makes `job` run here. Call [`tidy`](Self::tidy) when it has ended.
    pub(crate) fn admit(&mut self, job: &mut Invocation) {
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
        Ok(if self.keeps_streams() { input } else { &[] })
    }

    /// The file that takes the place of stdout, if any.
    pub(crate) fn output_file(&self) -> Option<OutputFile> {
        let [_, output] = self.files();
        output.map(|path| OutputFile { path, is_optional: self.keeps_streams() })
    }

    fn keeps_streams(&self) -> bool {
        let workplace = self.mirror.as_ref().map(|it| &it.furnishing.workplace);
        matches!(workplace, Some(Workplace::FilesOrStreams { .. }))
    }

    fn files(&self) -> [Option<PathBuf>; 2] {
        let Some(mirror) = &self.mirror else { return [None, None] };
        let place = |name: &str| (!name.is_empty()).then(|| mirror.path.join(name));
        mirror.furnishing.workplace.file_names().map(place)
    }
}

impl Drop for Tenancy {
    fn drop(&mut self) {
        if let Some(mirror) = self.mirror.take().filter(|_| !self.is_soiled) {
            self.runner.mirrors().idle.push(mirror);
        }
    }
}
