//! Finds the tests of a Kattis package, with the settings that each inherits from its folders.

use std::path::Path;

use serde::Deserialize;

use super::{ProblemYaml, Words, read_yaml};
use crate::package::{TestGroup, add_test, refusal, unsupported};
use crate::{Error, Rules, find_inputs};

/// The grader's flags that let a solution pass although it fails a test.
const LENIENT_GRADING: [&str; 3] = ["always_accept", "accept_if_any_accepted", "ignore_sample"];

/// What matters for judging in `testdata.yaml`, `test_group.yaml` or a test's own file.
#[derive(Default, Deserialize)]
struct GroupYaml {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,
    args: Option<Words>,
    grading: Option<Words>,
    grader_flags: Option<Words>,
}

pub(super) fn read(
    folder: &Path,
    problem: &ProblemYaml,
    has_validator: bool,
    notes: &mut Vec<String>,
) -> Result<Vec<TestGroup>, Error> {
    let mut groups: Vec<TestGroup> = Vec::new();
    for test in find_inputs(folder)? {
        // The format allows no other names, so such a file is no part of the package.
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte);
        if test.answer.is_none() && !test.name.bytes().all(is_allowed) {
            notes.push(format!("{}.in is left out, since no test may have that name.", test.name));
            continue;
        }
        let extra_files = test.input.with_extension("files");
        if extra_files.is_dir() {
            return Err(unsupported(&extra_files, "a test that gives files to the solution"));
        }
        // An empty file in the answer's place could make a validator accept anything.
        if !problem.is("interactive") {
            test.require_answer()?;
        }
        let (flags, arguments) = inherited(folder, &test.input, problem)?;
        let flags = [&problem.validator_flags.0[..], &flags].concat();
        let (rules, checker_flags) = match has_validator {
            true => (Rules::default(), flags),
            false => (rules(&flags).map_err(|cause| refusal(&test.input, cause))?, Vec::new()),
        };
        add_test(
            &mut groups,
            test,
            TestGroup { tests: Vec::new(), rules, checker_flags, arguments },
        );
    }
    if groups.is_empty() {
        return Err(refusal(folder, "the package has no tests"));
    }
    Ok(groups)
}

/// The validator's flags and the solution's arguments, each from the nearest file that sets it.
fn inherited(
    folder: &Path,
    input: &Path,
    problem: &ProblemYaml,
) -> Result<(Vec<String>, Vec<String>), Error> {
    let folders = input.ancestors().skip(1).take_while(|&ancestor| ancestor != folder);
    let shared =
        folders.flat_map(|it| ["test_group.yaml", "testdata.yaml"].map(|name| it.join(name)));
    let (mut flags, mut arguments) = (None, None);
    for file in [input.with_extension("yaml")].into_iter().chain(shared) {
        let settings: GroupYaml = read_yaml(&file)?;
        let grading = [settings.grading, settings.grader_flags];
        let mut grading = grading.iter().flatten().flat_map(|words| &words.0);
        let changes_verdicts = |word: &&String| {
            *word == "custom" || !problem.is("scoring") && LENIENT_GRADING.contains(&word.as_str())
        };
        if let Some(word) = grading.find(changes_verdicts) {
            return Err(unsupported(&file, format!("with the grading `{word}`")));
        }
        flags = flags.or(settings.output_validator_args);
        arguments = arguments.or(settings.args);
    }
    Ok((flags.unwrap_or_default().0, arguments.unwrap_or_default().0))
}

/// Reads the flags of Kattis's default validator.
fn rules(flags: &[String]) -> Result<Rules, String> {
    let mut rules = Rules { ignore_case: true, ..Rules::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let number = flags.next().and_then(|word| word.parse::<f64>().ok());
            let number = number.filter(|number| number.is_finite() && *number >= 0.0);
            number.ok_or(format!("its validator flag `{flag}` needs a number after it")).map(Some)
        };
        match flag.as_str() {
            "case_sensitive" => rules.ignore_case = false,
            "space_change_sensitive" => rules.exact_blanks = true,
            "float_absolute_tolerance" => rules.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => rules.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                rules.absolute_tolerance = tolerance()?;
                rules.relative_tolerance = rules.absolute_tolerance;
            }
            _ => return Err(format!("its validator flag `{flag}` is unknown")),
        }
    }
    Ok(rules)
}
