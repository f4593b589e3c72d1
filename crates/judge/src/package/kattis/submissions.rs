//! Finds the submissions of a Kattis package, with what their folders and `submissions.yaml` claim.

use std::collections::BTreeMap;
use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;
use yaml_serde::Value;

use super::{entries, read_yaml};
use crate::Verdict::{
    self, Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::package::declaration::{Claim, FAILURES, covers};
use crate::package::{Submission, read_text, refusal};
use crate::text::shown;
use crate::{BuildHints, Error};

/// What `submissions.yaml` says under one pattern.
#[derive(Default, Deserialize)]
struct PatternYaml {
    permitted: Option<Vec<KattisVerdict>>,
    required: Option<Vec<KattisVerdict>>,
    use_for_time_limit: Option<Value>,
    entrypoint: Option<String>,
    language: Option<String>,
    /// Among these are the patterns for tests, each with an entry of its own.
    #[serde(flatten)]
    other_keys: BTreeMap<String, Value>,
}

/// Kattis knows four verdicts. Judges differ on where too much output belongs.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum KattisVerdict {
    Ac,
    Wa,
    Tle,
    Rte,
}

impl KattisVerdict {
    fn verdicts(self) -> &'static [Verdict] {
        match self {
            Self::Ac => &[Accepted],
            Self::Wa => &[WrongAnswer, OutputLimit],
            Self::Tle => &[TimeLimit],
            Self::Rte => &[RuntimeError, MemoryLimit, OutputLimit],
        }
    }
}

pub(super) fn read(
    package: &Path,
    is_legacy: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<Submission>, Error> {
    let root = package.join("submissions");
    let file = root.join("submissions.yaml");
    let patterns: BTreeMap<String, Option<PatternYaml>> = read_yaml(&file)?;
    let patterns: Vec<_> =
        patterns.iter().filter_map(|(key, it)| Some((key, it.as_ref()?))).collect();
    for key in ["message", "score"] {
        if patterns.iter().any(|(_, entry)| entry.other_keys.contains_key(key)) {
            notes.push(format!("`{key}` in submissions.yaml is not checked."));
        }
    }

    let mut submissions = Vec::new();
    for folder in entries(&root)?.iter().filter(|entry| entry.is_dir()) {
        let label = shown(folder.strip_prefix(&root).unwrap_or(folder));
        for source in entries(folder)? {
            let path = source.strip_prefix(&root).unwrap_or(&source).to_owned();
            let mut submission = Submission {
                name: shown(&path),
                is_python2: asks_for_python2(&source),
                source,
                label: label.clone(),
                sets_time_limit: false,
                hints: BuildHints { prefers_pypy: true, ..BuildHints::default() },
                claims: vec![folder_claim(&label, is_legacy)],
            };
            let mut use_for_time_limit = None;
            for (pattern, entry) in &patterns {
                if covers(&glob(pattern).map_err(|it| refusal(&file, it))?, &path) {
                    amend(&mut submission, pattern, entry).map_err(|it| refusal(&file, it))?;
                    use_for_time_limit = entry.use_for_time_limit.as_ref().or(use_for_time_limit);
                }
            }
            submission.sets_time_limit = match use_for_time_limit {
                Some(choice) if choice.as_bool() != Some(true) => choice == "lower",
                _ if is_legacy => label == "accepted",
                _ => submission.claims.iter().any(Claim::rules_out_timeouts),
            };
            if submission
                .claims
                .iter()
                .any(|claim| claim.permitted.is_some() || claim.required.is_some())
            {
                submissions.push(submission);
            } else {
                notes.push(format!(
                    "{} is left out, since nothing says how it should do.",
                    submission.name
                ));
            }
        }
    }
    Ok(submissions)
}

fn asks_for_python2(source: &Path) -> bool {
    let text = read_text(source).unwrap_or_default();
    text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
}

fn folder_claim(folder: &str, is_legacy: bool) -> Claim {
    let (wrong, crash) = (KattisVerdict::Wa.verdicts(), KattisVerdict::Rte.verdicts());
    match folder {
        "accepted" => Claim::new(&[], &[]),
        "wrong_answer" => Claim::new(wrong, &[]),
        "time_limit_exceeded" => Claim::new(&[TimeLimit], if is_legacy { wrong } else { &[] }),
        "run_time_error" => Claim::new(crash, if is_legacy { &FAILURES } else { &[] }),
        "rejected" => Claim::new(&FAILURES, &[]),
        "brute_force" => Claim::new(&[&[TimeLimit], crash].concat(), &[]),
        // Its score may be low although it passes every test.
        "partially_accepted" => Claim::new(&[Accepted], &FAILURES),
        _ => Claim::default(),
    }
}

/// Adds what `entry` says to a submission that its `pattern` covers.
fn amend(
    submission: &mut Submission,
    pattern: &str,
    entry: &PatternYaml,
) -> Result<(), Box<dyn std::error::Error>> {
    let claim = entry.claim(None);
    // The folder's own name replaces its claim, while any other pattern adds to it.
    if pattern == submission.label {
        let usual = &mut submission.claims[0];
        usual.permitted = claim.permitted.or(usual.permitted.take());
        usual.required = claim.required.or(usual.required.take());
    } else {
        submission.claims.push(claim);
    }
    for (tests, nested) in &entry.other_keys {
        if nested.is_mapping() && tests != "authors" {
            let nested = PatternYaml::deserialize(nested)?;
            submission.claims.push(nested.claim(Some(glob(&format!("data/{tests}"))?)));
        }
    }
    submission.is_python2 |= entry.language.as_deref() == Some("python2");
    let hints = &mut submission.hints;
    hints.entry_point = entry.entrypoint.clone().or(hints.entry_point.take());
    // This is the name of CPython with its libraries.
    hints.prefers_pypy &= entry.language.as_deref() != Some("python3numpy");
    Ok(())
}

impl PatternYaml {
    fn claim(&self, tests: Option<GlobMatcher>) -> Claim {
        let [permitted, required] = [&self.permitted, &self.required].map(|outcomes| {
            Some(outcomes.as_ref()?.iter().flat_map(|it| it.verdicts()).copied().collect())
        });
        Claim { tests, permitted, required }
    }
}

fn glob(pattern: &str) -> Result<GlobMatcher, globset::Error> {
    let mut builder = GlobBuilder::new(pattern.trim_end_matches('/'));
    Ok(builder.literal_separator(true).empty_alternates(true).build()?.compile_matcher())
}
