//! Notices a test file that changes while programs are being judged on it.
//!
//! A private folder cannot stop every write, such as one to an absolute path.

use std::path::Path;
use std::time::SystemTime;

use judge::text::printable;
use judge::{Error, TestFiles};

/// Each file with its stamp from before the first run.
pub struct Seal<'a>(Vec<(&'a Path, Option<Stamp>)>);

/// A file's length, and the time of its last change.
type Stamp = (u64, SystemTime);

impl<'a> Seal<'a> {
    pub fn on(tests: impl Iterator<Item = &'a TestFiles>) -> Self {
        let files = tests.flat_map(|test| std::iter::once(&test.input).chain(&test.answer));
        Self(files.map(|file| (file.as_path(), stamp(file))).collect())
    }

    pub fn require_unbroken(&self) -> Result<(), Error> {
        let Some((file, _)) = self.0.iter().find(|(file, before)| stamp(file) != *before) else {
            return Ok(());
        };
        Err(Error::Setup(format!(
            "{} changed while the programs ran, so the verdicts may be wrong. \
             If a program wrote to it, restore it before you judge again",
            printable(file.as_os_str().as_encoded_bytes())
        )))
    }
}

fn stamp(file: &Path) -> Option<Stamp> {
    let about = file.metadata().ok()?;
    Some((about.len(), about.modified().ok()?))
}
