//! The output of `cairn new`: the spec on stdout, and what to do about it on stderr.

use std::path::{Path, PathBuf};

use judge::Error;
use statement::Draft;

use super::{counted, note, print_plain, safe, warn};
use crate::exit::Exit;

const INTERACTIVE: &str =
    "The problem is interactive. Put an interactor.* beside the solution; it gets the input.";
const SEVERAL: &str = "The statement seems to allow several answers, so outputs are judged only if a \
    checker.* is beside the solution. If only one is right, take `several-answers` out of cairn.toml.";
const UNCHECKED: &str = "cairn does not check the lines that start with `?`. Rewrite each as a \
    constraint, or delete it if it demands nothing.";
const NEXT: &str = "Compare the spec with the statement. Then run `cairn stress` on your solution.";

/// The `files` are those that were written in `folder`.
pub fn print(draft: &Draft, folder: &Path, files: &[PathBuf]) -> Result<Exit, Error> {
    let Draft { spec, missing, samples, judging, notes } = draft;
    let shown = |name: &Path| folder.join(name).display().to_string();
    print_plain(safe(spec).as_bytes())?;
    let mut written =
        Vec::from_iter(files.iter().filter(|it| !it.starts_with("samples")).map(|it| shown(it)));
    if !samples.is_empty() {
        written.push(format!(
            "{} in {}",
            counted(samples.len() as u64, "sample"),
            shown("samples".as_ref())
        ));
    }
    note(format!("\nWrote {}.", written.join(", ")));
    notes.iter().for_each(note);
    if judging.is_interactive {
        note(INTERACTIVE);
    } else if samples.is_empty() {
        warn("the statement has no samples, so nothing has checked the layout");
    }
    for (number, _) in (1..).zip(samples).filter(|(_, sample)| sample.output.is_none()) {
        let file = shown(format!("samples/{number}.out").as_ref());
        warn(format!("the answer to sample {number} was not found; put it in {file}"));
    }
    if judging.has_several_answers && !judging.is_interactive {
        note(SEVERAL);
    }
    if spec.lines().any(|line| line.starts_with('?')) {
        note(UNCHECKED);
    }
    let file = shown("input.spec".as_ref());
    match missing {
        Some(why) => {
            warn(format!("the spec is not finished: {why}. Mend {file} before you search"))
        }
        None => note(NEXT),
    }
    Ok(Exit::of(missing.is_some(), None))
}
