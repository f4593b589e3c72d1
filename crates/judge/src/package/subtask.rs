//! Groups of tests that are worth points. Each is a folder with a `testdata.yaml`, as in Kattis.

use std::io;
use std::path::Path;

use serde::Deserialize;

use super::kattis::{Words, read_yaml};
use super::writer::PackageFile;
use crate::text::shown;
use crate::{Error, TestFiles};

const SETTINGS: &str = "testdata.yaml";

/// Tests that give their points only to a program that passes them all.
#[derive(Debug, Clone, PartialEq)]
pub struct Subtask {
    /// The name of its folder, safe to print.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// The names of its tests.
    pub tests: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ScoreYaml {
    accept_score: Words,
    reject_score: Words,
    grader_flags: Words,
}

impl ScoreYaml {
    fn in_folder(folder: &Path) -> Result<Self, Error> {
        read_yaml(&folder.join(SETTINGS))
    }

    fn has_flag(&self, flags: &[&str]) -> bool {
        self.grader_flags.0.iter().any(|flag| flags.contains(&flag.as_str()))
    }

    /// `None` unless it gives all its points or none.
    fn points(&self) -> Option<f64> {
        let number =
            |words: &Words| words.0.first()?.parse().ok().filter(|it: &f64| it.is_finite());
        let is_whole = self.has_flag(&["min"]) && number(&self.reject_score).unwrap_or(0.0) == 0.0;
        number(&self.accept_score).filter(|_| is_whole)
    }
}

impl Subtask {
    /// The subtasks of `tests`. There are none unless their points add up to a program's score: every
    /// test but the samples is in one, and their folders lie side by side.
    pub fn among<'a>(tests: impl IntoIterator<Item = &'a TestFiles>) -> Result<Vec<Self>, Error> {
        let (mut subtasks, mut folders) = (Vec::<Self>::new(), Vec::<&Path>::new());
        for test in tests {
            let folder = test.input.parent().unwrap_or(Path::new(""));
            if let Some(known) = folders.iter().position(|it| *it == folder) {
                subtasks[known].tests.push(test.name.clone());
            } else if !folder.ends_with("sample") {
                let above = folder.parent().unwrap_or(folder);
                let Some(points) = ScoreYaml::in_folder(folder)?.points() else {
                    return Ok(Vec::new());
                };
                if folders.iter().any(|it| it.parent() != Some(above))
                    || ScoreYaml::in_folder(above)?.has_flag(&["min", "max", "avg"])
                {
                    return Ok(Vec::new());
                }
                let name = shown(folder.file_name().unwrap_or_default().as_ref());
                subtasks.push(Self { name, points, tests: vec![test.name.clone()] });
                folders.push(folder);
            }
        }
        Ok(subtasks)
    }

    /// Marks `folder` as that of this subtask.
    pub fn mark(&self, folder: &Path) -> io::Result<()> {
        let Self { name, points, .. } = self;
        let text = format!(
            "on_reject: continue\ngrader_flags: min\naccept_score: {points}\nrange: 0 {points}\n\
             input_validator_flags: --group {name}\n"
        );
        PackageFile::generated(SETTINGS, "#", &text).write(folder)
    }
}
