//! Reads a Kattis package, of the legacy format or the newer one.

mod groups;
mod submissions;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bstr::ByteSlice;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use yaml_serde::Value;

use super::{Package, Subtask, TimeLimit, positive, read_text, refusal, unsupported};
use crate::folder::list_files;
use crate::{BuildHints, CheckerStyle, Error, Limits, Options, Workplace};

/// What matters for judging in `problem.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct ProblemYaml {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    validation: Words,
    validator_flags: Words,
    limits: Option<StatedLimits>,
    constants: Option<BTreeMap<String, IgnoredAny>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct StatedLimits {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
    memory: Option<f64>,
    output: Option<f64>,
    validation_time: Option<f64>,
}

#[derive(Clone, Copy, Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

/// A list of words, one text that holds them all, or a map that has either as its `flags`.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Words(pub(super) Vec<String>);

impl TryFrom<Value> for Words {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let text = |value| match value {
            Value::String(text) => Ok(text),
            Value::Number(number) => Ok(number.to_string()),
            Value::Null => Ok(String::new()),
            _ => Err("expected a text or a list of texts"),
        };
        Ok(Self(match value {
            Value::Sequence(items) => items.into_iter().map(text).collect::<Result<_, _>>()?,
            Value::Mapping(mut map) => return map.remove("flags").unwrap_or_default().try_into(),
            value => text(value)?.split_whitespace().map(str::to_owned).collect(),
        }))
    }
}

impl ProblemYaml {
    fn is_legacy(&self) -> bool {
        self.problem_format_version.as_ref().is_none_or(|version| version.starts_with("legacy"))
    }

    /// Whether `type` or `validation` holds this word.
    fn is(&self, word: &str) -> bool {
        self.kind.0.iter().chain(&self.validation.0).any(|it| it == word)
    }
}

pub(super) fn read(folder: &Path) -> Result<Package, Error> {
    let file = folder.join("problem.yaml");
    let problem: ProblemYaml = read_yaml(&file)?;
    refuse_unsupported(folder, &file, &problem)?;

    let validator = output_validator(folder, &problem)?;
    let mut notes = Vec::new();
    let groups = groups::read(folder, &problem, validator.is_some(), &mut notes)?;
    // Under `score`, the validator gives each test its points.
    let subtasks = match problem.is("scoring") && !problem.is("score") {
        true => Subtask::among(groups.iter().flat_map(|group| &group.tests))?,
        false => Vec::new(),
    };
    if problem.is("scoring") && subtasks.is_empty() {
        notes.push("Scores are not worked out. Each test passes or fails.".to_owned());
    }
    let submissions = submissions::read(folder, problem.is_legacy(), &mut notes)?;
    let (checker, interactor) =
        if problem.is("interactive") { (None, validator) } else { (validator, None) };

    let time_limit = time_limit(&file, &problem)?;
    Ok(Package {
        format: "Kattis",
        groups,
        subtasks,
        time_limit,
        options: options(&file, &problem, time_limit)?,
        limits_output: true,
        checker,
        interactor,
        style: CheckerStyle::Kattis,
        submissions,
        notes,
    })
}

fn options(file: &Path, problem: &ProblemYaml, time_limit: TimeLimit) -> Result<Options, Error> {
    let (stated, usual) = (problem.limits.unwrap_or_default(), Limits::default());
    let mib = |key, size| positive(file, key, size).map(|size| size.ceil() as u64);
    let validation_time =
        positive(file, "validation_time", stated.validation_time.unwrap_or(60.0))?;
    Ok(Options {
        limits: Limits {
            cpu: time_limit.stated().unwrap_or(usual.cpu),
            memory_mib: mib("memory", stated.memory.unwrap_or(2048.0))?,
            output_mib: mib("output", stated.output.unwrap_or(8.0))?,
            limits_stderr: !problem.is_legacy(),
            ..usual
        },
        workplace: Workplace::Private,
        exact_time: true,
        helper_time: Some(Duration::from_secs_f64(validation_time)),
        hints: BuildHints { prefers_pypy: true, ..BuildHints::default() },
        ..Options::default()
    })
}

fn refuse_unsupported(folder: &Path, file: &Path, problem: &ProblemYaml) -> Result<(), Error> {
    const VERSIONS: [&str; 7] =
        ["legacy", "legacy-icpc", "draft", "2023-07-draft", "2023-07", "2025-09-draft", "2025-09"];
    const KINDS: [&str; 6] = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];

    let version = problem.problem_format_version.as_deref().unwrap_or("legacy");
    if !VERSIONS.contains(&version) {
        return Err(unsupported(file, format!("a package of version `{version}`")));
    }
    let mut kinds = problem.kind.0.iter().chain(&problem.validation.0);
    if let Some(kind) = kinds.find(|kind| !KINDS.contains(&kind.as_str())) {
        return Err(unsupported(file, format!("a `{kind}` problem")));
    }
    for (part, feature) in [
        ("include", "a problem that adds files to each solution"),
        ("static_validator", "a problem with a static validator"),
    ] {
        if !list_files(&folder.join(part))?.is_empty() {
            return Err(unsupported(&folder.join(part), feature));
        }
    }
    for name in problem.constants.iter().flat_map(BTreeMap::keys) {
        let mut files = list_files(&folder.join("data"))?;
        files.retain(|file| file.ends_with("test_group.yaml"));
        for part in ["output_validator", "output_validators", "submissions"] {
            files.extend(list_files(&folder.join(part))?);
        }
        let uses = [format!("{{{{{name}}}}}"), format!("{{{{{name}.")];
        let is_in = |text: Vec<u8>| uses.iter().any(|it| text.contains_str(it));
        if let Some(file) = files.iter().find(|file| fs::read(file).is_ok_and(is_in)) {
            return Err(unsupported(file, format!("with the constant `{name}` left to fill in")));
        }
    }
    Ok(())
}

fn time_limit(file: &Path, problem: &ProblemYaml) -> Result<TimeLimit, Error> {
    let limits = problem.limits.unwrap_or_default();
    let seconds = |file, key, value| positive(file, key, value).map(Duration::from_secs_f64);
    if let Some(limit) = limits.time_limit {
        return seconds(file, "time_limit", limit).map(TimeLimit::Stated);
    }
    // The legacy format has no key for the limit, so contests keep it in this file.
    let noted = file.with_file_name(".timelimit");
    if noted.exists() {
        let limit = read_text(&noted)?.trim().parse().map_err(|cause| refusal(&noted, cause))?;
        return seconds(&noted, "time_limit", limit).map(TimeLimit::Stated);
    }
    let multiplier = limits.time_multipliers.and_then(|it| it.ac_to_time_limit);
    let usual = if problem.is_legacy() { 5.0 } else { 2.0 };
    let multiplier = multiplier.or(limits.time_multiplier).unwrap_or(usual);
    Ok(TimeLimit::Derived {
        multiplier: positive(file, "time_multiplier", multiplier)?,
        step: seconds(file, "time_resolution", limits.time_resolution.unwrap_or(1.0))?,
    })
}

/// The checker or the interactor, which Kattis does not tell apart.
fn output_validator(folder: &Path, problem: &ProblemYaml) -> Result<Option<PathBuf>, Error> {
    let is_needed = problem.is("custom") || problem.is("interactive");
    if problem.is_legacy() && !is_needed {
        return Ok(None);
    }
    let (newer, older) = (folder.join("output_validator"), folder.join("output_validators"));
    match (&entries(&newer)?[..], &entries(&older)?[..]) {
        ([], []) if is_needed => Err(refusal(folder, "its output validator is missing")),
        ([], []) => Ok(None),
        ([only], _) if only.is_dir() => Ok(Some(only.clone())),
        ([], [only]) => Ok(Some(only.clone())),
        ([], _) => Err(unsupported(&older, "with several output validators")),
        _ => Ok(Some(newer)),
    }
}

/// The files and folders directly in `folder` that hold anything, in order.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let files = list_files(folder)?;
    let top =
        |file: &PathBuf| file.strip_prefix(folder).ok()?.iter().next().map(|it| folder.join(it));
    let mut entries: Vec<_> = files.iter().filter_map(top).collect();
    entries.dedup();
    Ok(entries)
}

/// A file that is missing or empty gives the defaults.
pub(super) fn read_yaml<T: DeserializeOwned + Default>(file: &Path) -> Result<T, Error> {
    if !file.exists() {
        return Ok(T::default());
    }
    let parsed: Result<Option<T>, _> = yaml_serde::from_str(&read_text(file)?);
    parsed.map(Option::unwrap_or_default).map_err(|cause| refusal(file, cause))
}
