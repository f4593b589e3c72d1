//! Finds a compiler, and runs it on one source file.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::supervisor::protocol::Job;
use crate::text::{excerpt, printable};
use crate::{Error, Limits, Runner};

pub(super) struct Compiler<'a> {
    runner: &'a Runner,
    source: &'a Path,
    path: PathBuf,
    /// What followed the command in its environment variable.
    flags: Vec<String>,
}

impl<'a> Compiler<'a> {
    /// The command in the environment `variable`, or else the first of `names` on `PATH`.
    pub(super) fn find(
        runner: &'a Runner,
        source: &'a Path,
        variable: Option<&str>,
        names: &[&str],
    ) -> Result<Self, Error> {
        let setting = variable.and_then(|name| std::env::var(name).ok()).unwrap_or_default();
        let mut flags = shell_words::split(&setting).unwrap_or_else(|_| vec![setting]);
        let chosen = (!flags.is_empty()).then(|| flags.remove(0));
        let names = chosen.as_deref().map_or_else(|| names.to_vec(), |name| vec![name]);
        match names.iter().find_map(|name| which::which(name).ok()) {
            Some(path) => Ok(Self { runner, source, path, flags }),
            None => Err(Error::Setup(format!(
                "`{}` needs {}, which is not installed or not on PATH",
                source.display(),
                names.join(" or "),
            ))),
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn source(&self) -> &Path {
        self.source
    }

    /// The source's folder, which includes are relative to.
    pub(super) fn folder(&self) -> PathBuf {
        Path::new(".").join(self.source.parent().unwrap_or(self.source))
    }

    pub(super) fn file_name(&self) -> &OsStr {
        self.source.file_name().unwrap_or_default()
    }

    /// The source as seen from its folder, and never mistaken for a flag.
    pub(super) fn local_source(&self) -> PathBuf {
        Path::new(".").join(self.file_name())
    }

    pub(super) fn job(&self) -> Job {
        Job::new(&self.path, Limits::COMPILER).args(&self.flags)
    }

    /// A job that runs in `folder`. Its temporary files go to `scratch`, so that killing it leaves
    /// none behind.
    pub(super) fn job_in(&self, folder: &Path, scratch: &Path) -> Job {
        let env = vec![("TMPDIR".to_owned(), scratch.into())];
        Job { folder: Some(folder.into()), env, ..self.job() }
    }

    /// Tells this compiler from any other, and from itself after an upgrade.
    pub(super) fn identity(&self) -> Result<String, Error> {
        let job = Job { folder: Some(self.folder().into()), ..self.job().args(["--version"]) };
        let run = self.runner.run(job, b"")?;
        let version = printable(&[run.stdout, run.stderr].concat());
        Ok(format!("{:?} {:?} {version}", self.path, self.flags))
    }

    /// Its stdout, or a compile error with its message.
    pub(super) fn run(&self, job: Job) -> Result<Vec<u8>, Error> {
        let run = self.runner.run(job, b"")?;
        match run.fault {
            None => Ok(run.stdout),
            Some(fault) => Err(Error::Compile(format!(
                "`{}` does not compile ({}: {})\n{}",
                self.source.display(),
                self.path.file_name().unwrap_or_default().display(),
                fault.detail,
                excerpt(&[run.stdout, run.stderr].concat(), 60, 400),
            ))),
        }
    }
}
