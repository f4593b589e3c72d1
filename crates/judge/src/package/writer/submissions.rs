//! Files the solutions of a package under their verdicts.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::as_program;
use super::bundle::{allowed_name, bundle};
use super::file::PackageFile;
use crate::folder::list_files;
use crate::{Error, Verdict, platform};

pub(super) const ACCEPTED: &str = "submissions/accepted";
pub(super) const PARTIAL: &str = "submissions/partially_accepted";
/// A program goes into the first folder that has one of its verdicts.
const FAILING: [(&str, &[Verdict]); 3] = [
    ("submissions/run_time_error", &[Verdict::RuntimeError, Verdict::MemoryLimit]),
    ("submissions/time_limit_exceeded", &[Verdict::TimeLimit]),
    ("submissions/wrong_answer", &[Verdict::WrongAnswer]),
];

/// One solution, as a file or as a folder.
#[derive(Debug)]
pub(super) struct Filed {
    source: PathBuf,
    /// Within the package.
    place: PathBuf,
    pub(super) files: Vec<PackageFile>,
}

/// The folder of a program that gets these `verdicts`, if they make it a wrong one.
pub(super) fn folder_for(verdicts: &[Verdict]) -> Option<&'static str> {
    let fits = |held: &[Verdict]| held.iter().any(|verdict| verdicts.contains(verdict));
    FAILING.iter().find(|(_, held)| fits(held)).map(|(folder, _)| *folder)
}

impl Filed {
    /// Gives `source` a place in `folder` that is not `taken` yet.
    pub(super) fn new(
        source: &Path,
        folder: &str,
        taken: &mut HashSet<PathBuf>,
    ) -> Result<Self, Error> {
        let mut files = bundle(source)?;
        let (folder, own) = (Path::new(folder), files[0].path.clone());
        let mut name = allowed_name(source);
        // Only a folder has room for more files, or for the name that Java needs.
        let is_alone = files.len() == 1 && own == name && taken.insert(folder.join(&name));
        if !is_alone {
            name.set_extension("");
            while !taken.insert(folder.join(&name)) {
                name.as_mut_os_string().push("_");
            }
            files = as_program(files);
        }
        let place = folder.join(name);
        let files =
            files.into_iter().map(|file| file.within(if is_alone { folder } else { &place }));
        Ok(Self { source: source.to_owned(), files: files.collect(), place })
    }

    /// New tests can change a program's verdict, so its unchanged copies in any folder go.
    pub(super) fn remove_earlier_copies(&self, root: &Path) -> io::Result<()> {
        let names = [self.source.file_name(), self.source.file_stem(), self.place.file_name()];
        let is_ours = |file: &PathBuf| {
            fs::read(file).is_ok_and(|content| self.files.iter().any(|it| it.stands_for(&content)))
        };
        for folder in FAILING.iter().map(|(folder, _)| *folder).chain([ACCEPTED, PARTIAL]) {
            for old in names.iter().flatten().map(|name| root.join(folder).join(name)) {
                if list_files(&old).is_ok_and(|all| !all.is_empty() && all.iter().all(is_ours)) {
                    platform::remove(&old)?;
                }
            }
        }
        Ok(())
    }
}
