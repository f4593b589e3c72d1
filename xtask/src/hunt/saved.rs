//! The inputs that earlier searches saved for one problem.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use engine::{Case, Mode, Origin};
use judge::Error;
use judge::text::{fingerprint, slashed};

use crate::errors::bad_file;
use crate::files::{read_case, read_text};
use crate::problem::{Expected, Problem};
use crate::{report, store};

/// This file in a folder names the spec or the generator that its inputs belong to.
const OWNER: &str = ".problem";

pub struct SavedInputs<'a> {
    problem: &'a Problem,
    /// The folder that has the problem's name.
    usual: PathBuf,
    /// The content of its `OWNER`, and the folder to use if another problem has the usual one.
    owner: Option<(String, PathBuf)>,
}

impl<'a> SavedInputs<'a> {
    pub fn under(out: &Path, problem: &'a Problem) -> Self {
        // The path starts beside `out`, so that the two can move together.
        let owner = problem.defined_in.as_ref().and_then(|file| {
            let beside = Path::new(".").join(out.parent()?);
            let beside =
                dunce::canonicalize(&beside).or_else(|_| std::path::absolute(&beside)).ok()?;
            let owner = slashed(&pathdiff::diff_paths(dunce::canonicalize(file).ok()?, beside)?);
            let owner = String::from_utf8_lossy(&owner).into_owned();
            let spare = format!("{}-{}", problem.name, &fingerprint(owner.as_bytes())[..8]);
            Some((owner + "\n", out.join(spare)))
        });
        Self { problem, usual: out.join(&problem.name), owner }
    }

    /// The problem's folder. One that names no owner serves any problem of its name.
    fn folder(&self) -> &Path {
        let Some((owner, spare)) = &self.owner else { return &self.usual };
        let other = fs::read_to_string(self.usual.join(OWNER)).ok();
        let is_taken = other.is_some_and(|other| other.trim_end() != owner.trim_end());
        if is_taken || spare.exists() { spare } else { &self.usual }
    }

    /// The folder to save in, which from now on is this problem's alone.
    pub fn claim(&self) -> &Path {
        let Some((owner, _)) = &self.owner else { return &self.usual };
        let write = || judge::write_files([(self.folder().join(OWNER), owner.as_bytes())]);
        // Another search may have been quicker. Any other error shows when the input is saved.
        if write().is_err_and(|cause| cause.kind() == ErrorKind::AlreadyExists) {
            let _ = write();
        }
        self.folder()
    }

    /// The saved inputs that a search can use, and then the samples. The others get a warning.
    pub fn first_cases(&self) -> Result<Vec<Case>, Error> {
        let (problem, folder) = (self.problem, self.folder());
        if let (true, Ok(other)) =
            (folder != self.usual, fs::read_to_string(self.usual.join(OWNER)))
        {
            let (usual, other, folder) = (self.usual.display(), other.trim_end(), folder.display());
            report::note(format!("{usual} belongs to {other}, so this problem has {folder}"));
        }
        let files = store::saved_inputs(folder).unwrap_or_else(|cause| {
            report::warn(format!("not replaying {}: {cause}", folder.display()));
            Vec::new()
        });
        let mut cases = Vec::new();
        for file in files {
            match self.read(&file) {
                Ok(case) => cases.push(case),
                // Another search has just replaced it by a smaller one.
                Err(Error::Usage(_)) if !file.exists() => {}
                Err(Error::Usage(cause)) => report::warn(format!("not replaying {cause}")),
                Err(Error::Helper(cause)) => {
                    report::warn(format!("not replaying {}: {cause}", file.display()));
                }
                Err(error) => return Err(error),
            }
        }
        // A small input that is wrong says more than a large one that is slow, and says it sooner.
        cases.sort_by_key(|case| case.size);
        cases.extend(problem.inputs.samples());
        Ok(cases)
    }

    fn read(&self, file: &Path) -> Result<Case, Error> {
        let mut case = read_case(self.problem, file, Origin::Saved)?;
        if let Some(cause) = self.problem.inputs.objection(&case) {
            return Err(bad_file(file, cause));
        }
        if file.with_extension("out").is_file() {
            case = case.without_hurry();
        }
        match self.renew_answer(&case, file) {
            // The replay runs into the same trouble, and shows it with the input.
            Ok(()) | Err(Error::Helper(_) | Error::Setup(_) | Error::Usage(_)) => Ok(case),
            Err(error) => Err(error),
        }
    }

    /// The reference may have been mended since it gave the answer beside `file`.
    fn renew_answer(&self, case: &Case, file: &Path) -> Result<(), Error> {
        let (problem, answer_file) = (self.problem, file.with_extension("out"));
        let is_saved_by_cairn = file.to_string_lossy().contains(&fingerprint(&case.text));
        let stored =
            answer_file.is_file().then(|| read_text(&problem.judging.comparison, &answer_file));
        let stored = stored.transpose()?;
        let is_stale = match &stored {
            Some(stored) => problem.disowns(case, stored)?,
            None => {
                is_saved_by_cairn && problem.helpers.answer(case, Mode::Cold)?.0.text().is_some()
            }
        };
        let (true, shown) = (is_stale, answer_file.display()) else { return Ok(()) };
        if !is_saved_by_cairn {
            report::warn(format!("the reference disagrees with the answer in {shown}"));
            return Ok(());
        }
        let Expected::Known(answer) = problem.answer_to_keep(case)? else { return Ok(()) };
        let mut names = (1..).map(|copy| file.with_extension(format!("stale{copy}")));
        let aside = names.find(|name| !name.exists()).unwrap_or_default();
        let moved = stored.as_ref().map_or(Ok(()), |_| fs::rename(&answer_file, &aside));
        match moved.and_then(|()| judge::write_files([(answer_file.clone(), &answer[..])])) {
            Ok(()) if stored.is_none() => {}
            Ok(()) => report::warn(format!(
                "the reference has changed its answer, so {shown} was written anew; the old one is in {}",
                aside.display()
            )),
            Err(cause) => report::warn(format!("cannot renew the answer in {shown}: {cause}")),
        }
        Ok(())
    }
}
