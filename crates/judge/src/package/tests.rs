//! Small packages on disk, and what is read from them.

use super::*;
use crate::Verdict::{self, *};
use crate::Workplace;

const ONE_TEST: [(&str, &str); 2] = [("data/secret/1.in", ""), ("data/secret/1.ans", "")];
const NEWER: &str = "problem_format_version: 2025-09\n";

/// The package made of these files, with paths that start from its folder.
fn read(files: &[(&str, &str)]) -> Result<Package, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    let mut package = Package::read(folder.path()).map_err(|error| error.to_string())?.unwrap();
    for path in package.checker.iter_mut().chain(&mut package.interactor) {
        *path = path.strip_prefix(folder.path()).unwrap().into();
    }
    Ok(package)
}

fn kattis(yaml: &str, files: &[(&str, &str)]) -> Result<Package, String> {
    read(&[&[("problem.yaml", yaml)], &ONE_TEST[..], files].concat())
}

/// A Polygon package, after replacing `old` with `new` in its `problem.xml`.
fn polygon(old: &str, new: &str) -> Result<Package, String> {
    let xml = r#"<?xml version="1.0" encoding="utf-8"?><problem>
        <judging input-file="" output-file=""><testset name="tests">
            <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
            <test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        </testset></judging>
        <assets><checker><source path="files/check.cpp"/><copy path="check.cpp"/></checker>
            <solutions><solution tag="main"><source path="solutions/a.cpp"/></solution></solutions>
        </assets></problem>"#;
    read(&[("problem.xml", &xml.replace(old, new)), ("tests/01", ""), ("tests/01.a", "")])
}

fn fits(submission: &Submission, verdicts: &[Verdict]) -> bool {
    let named: Vec<_> =
        ["data/sample/1", "data/secret/1"].into_iter().zip(verdicts.to_vec()).collect();
    submission.surprise(&named).is_none()
}

#[test]
fn a_time_limit_is_stated_or_follows_from_the_slowest_accepted_run() {
    let limit = |yaml: &str, files| {
        kattis(yaml, files).unwrap().time_limit.given(Duration::from_millis(700)).as_millis()
    };
    assert_eq!(limit("# nothing", &[]), 4000);
    assert_eq!(limit("\u{feff}limits:\r\n  time_multiplier: 10\r\n", &[]), 7000);
    assert_eq!(limit("limits:", &[(".timelimit", "2.5\n")]), 2500);
    assert_eq!(limit(NEWER, &[]), 2000);
    assert_eq!(limit(&format!("{NEWER}limits: {{time_limit: 0.5}}"), &[]), 500);
    let finer = "limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 3}}";
    assert_eq!(limit(&format!("{NEWER}{finer}"), &[]), 2250);
    assert_eq!(kattis("", &[]).unwrap().time_limit.given(Duration::ZERO).as_secs(), 1);
}

#[test]
fn each_test_takes_its_flags_from_the_nearest_file_that_sets_them() {
    let files = [
        ("output_validators/check.py", ""),
        ("data/testdata.yaml", "output_validator_flags: top 1"),
        ("data/secret/testdata.yaml", "on_reject: break"),
        ("data/secret/g/test_group.yaml", "output_validator_args: [a b, 2]"),
        ("data/secret/g/2.yaml", "output_validator_args: []\nargs: [x]"),
        ("data/secret/g/1.in", ""),
        ("data/secret/g/1.ans", ""),
        ("data/secret/g/2.in", ""),
        ("data/secret/g/2.ans", ""),
    ];
    let package = kattis("validation: custom\nvalidator_flags: all", &files).unwrap();
    let show =
        |group: &TestGroup| format!("{} {}", group.checker_flags.join(","), group.arguments.len());
    let groups: Vec<_> = package.groups.iter().map(show).collect();
    assert_eq!(groups, ["all,top,1 0", "all,a b,2 0", "all 1"]);
}

#[test]
fn the_default_validator_s_flags_become_rules() {
    let rules = |flags| kattis(&format!("validator_flags: {flags}"), &[]).unwrap().groups[0].rules;
    assert_eq!(rules(""), Rules { ignore_case: true, ..Rules::default() });
    let expected = Rules {
        exact_blanks: true,
        absolute_tolerance: Some(1e-3),
        relative_tolerance: Some(0.5),
        ..Rules::default()
    };
    let flags =
        "case_sensitive space_change_sensitive float_tolerance 1e-3 float_relative_tolerance .5";
    assert_eq!(rules(flags), expected);
}

#[test]
fn the_output_validator_is_found_wherever_either_version_keeps_it() {
    let helpers = |yaml: &str, folder: &str| {
        let files = [format!("{folder}/a.cc"), format!("{folder}/a.h")];
        let package = kattis(yaml, &[(&files[0], ""), (&files[1], "")]).unwrap();
        [package.checker, package.interactor].map(|path| shown(&path.unwrap_or_default()))
    };
    assert_eq!(helpers("validation: custom", "output_validators/v"), ["output_validators/v", ""]);
    assert_eq!(helpers("validation: default", "output_validators/v"), ["", ""]);
    assert_eq!(helpers(NEWER, "output_validator"), ["output_validator", ""]);
    let interactive = format!("{NEWER}type: [scoring, interactive]");
    assert_eq!(helpers(&interactive, "output_validator/v"), ["", "output_validator/v"]);
}

#[test]
fn what_would_be_misjudged_is_refused_by_name() {
    let two = [("output_validators/a.py", ""), ("output_validators/b.py", "")];
    for (yaml, files, cause) in [
        ("type: [interactive, multi-pass]", &[][..], "`multi-pass`"),
        ("type: submit-answer", &[], "`submit-answer`"),
        ("problem_format_version: 2099-01", &[], "`2099-01`"),
        ("validation: custom interactive", &[], "validator is missing"),
        ("validation: custom", &two, "several"),
        ("validator_flags: fuzzy", &[], "`fuzzy`"),
        ("validator_flags: float_tolerance", &[], "needs a number"),
        ("limits: {memory: -1}", &[], "`memory`"),
        ("limits: {time_limit: .inf}", &[], "`time_limit`"),
        ("limits: [", &[], "problem.yaml: "),
        ("constants: {n: 5}", &[("submissions/accepted/a.py", "{{n}}")], "constant `n`"),
        ("", &[("include/cpp/main.cc", "")], "adds files"),
        ("", &[("data/secret/1.files/a", "")], "gives files"),
        ("", &[("data/secret/2.in", "")], "has no answer file"),
        ("", &[("data/testdata.yaml", "grader_flags: always_accept")], "`always_accept`"),
        ("type: scoring", &[("data/testdata.yaml", "grading: custom")], "`custom`"),
    ] {
        let error = kattis(yaml, files).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    for (old, new, cause) in [
        ("<judging", r#"<judging run-count="2""#, "multi-pass"),
        ("count>1", "count>99999999999", "tests/02 is missing"),
        ("count>1", "count>0", "no tests"),
        ("%02d.a", "%02d.ans", "tests/01.ans is missing"),
        ("1500", "soon", "`time-limit`"),
        (r#"input-file="""#, r#"input-file="a.in""#, "only one"),
        ("<assets>", r#"<assets><asset name="solution"/>"#, "adds files"),
        ("</problem>", "", "problem.xml: "),
    ] {
        let error = polygon(old, new).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_folder_declares_the_verdicts_of_its_submissions() {
    for (yaml, folder, good, bad) in [
        ("", "accepted", [Accepted, Accepted], [Accepted, WrongAnswer]),
        ("", "wrong_answer", [Accepted, WrongAnswer], [TimeLimit, WrongAnswer]),
        ("", "time_limit_exceeded", [WrongAnswer, TimeLimit], [RuntimeError, TimeLimit]),
        (NEWER, "time_limit_exceeded", [Accepted, TimeLimit], [WrongAnswer, TimeLimit]),
        ("", "run_time_error", [TimeLimit, MemoryLimit], [Accepted, WrongAnswer]),
        (NEWER, "run_time_error", [Accepted, RuntimeError], [TimeLimit, RuntimeError]),
        (NEWER, "rejected", [TimeLimit, WrongAnswer], [Accepted, Accepted]),
        (NEWER, "brute_force", [TimeLimit, RuntimeError], [TimeLimit, WrongAnswer]),
    ] {
        let package = kattis(yaml, &[(&format!("submissions/{folder}/a/main.c"), "")]).unwrap();
        let [submission] = &package.submissions[..] else { panic!("{package:?}") };
        assert!(fits(submission, &good) && !fits(submission, &bad), "{folder}");
    }
}

#[test]
fn submissions_yaml_replaces_a_folder_s_claim_and_adds_its_own() {
    let yaml = "
        wrong_answer: {permitted: [AC, WA, TLE], authors: {name: A}}
        '*/{a,z}.py': {sample: {permitted: [AC]}}
        accepted/*: {use_for_time_limit: false}";
    let names = ["accepted/b.py", "other/b.py", "wrong_answer/a.py", "wrong_answer/b.py"];
    let names = names.map(|name| format!("submissions/{name}"));
    let mut files = vec![("submissions/submissions.yaml", yaml)];
    files.extend(names.iter().map(|name| (name.as_str(), "")));
    let package = kattis(NEWER, &files).unwrap();
    let [accepted, a, b] = &package.submissions[..] else { panic!("{package:?}") };
    assert!(!accepted.sets_time_limit && package.notes[0].starts_with("other/b.py is left out"));
    assert!(fits(b, &[TimeLimit, WrongAnswer]) && !fits(b, &[Accepted, TimeLimit]));
    assert!(fits(a, &[Accepted, WrongAnswer]) && !fits(a, &[TimeLimit, WrongAnswer]));
}

#[test]
fn a_polygon_package_gives_its_limits_checker_files_and_tags() {
    let package = polygon(r#"-file="""#, r#"-file="f""#).unwrap();
    assert_eq!(
        (package.time_limit.given(Duration::ZERO).as_millis(), package.options.limits.memory_mib),
        (1500, 256)
    );
    assert_eq!(package.checker, Some("files/check.cpp".into()));
    assert_eq!(
        package.options.workplace,
        Workplace::Files { input: "f".into(), output: "f".into() }
    );
    assert_eq!(package.groups[0].tests[0].name, "tests/01");

    for (tag, good, bad) in [
        ("main", Accepted, TimeLimit),
        ("presentation-error", WrongAnswer, Accepted),
        ("memory-limit-exceeded", MemoryLimit, RuntimeError),
        ("time-limit-exceeded-or-accepted", Accepted, WrongAnswer),
        ("rejected", RuntimeError, Accepted),
    ] {
        let submission = polygon("main", tag).unwrap().submissions.remove(0);
        assert!(fits(&submission, &[good]) && !fits(&submission, &[bad]), "{tag}");
    }
    assert!(polygon("main", "do-not-run").unwrap().submissions.is_empty());
}

#[test]
fn a_polygon_source_s_type_and_a_test_s_group_are_followed() {
    let hints = |kind: &str| {
        let package = polygon("a.cpp\"", &format!("a.cpp\" type=\"{kind}\"")).unwrap();
        (package.submissions[0].hints.cpp_standard, package.submissions[0].hints.prefers_pypy)
    };
    let kinds =
        ["cpp.g++14", "cpp.msys2-mingw64-9-g++17", "cpp.g++", "python.pypy3-64", "python.3"];
    let expected =
        [(Some(14), false), (Some(17), false), (None, false), (None, true), (None, false)];
    assert_eq!(kinds.map(hints), expected);

    let grouped = polygon("</testset>", r#"<tests><test group="2"/></tests></testset>"#).unwrap();
    assert_eq!(grouped.groups[0].checker_flags, ["--testset", "tests", "--group", "2"]);
    assert!(polygon("main", "main").unwrap().groups[0].checker_flags.is_empty());
}

#[test]
fn only_the_newer_format_takes_its_time_limit_from_wrong_submissions_too() {
    let folders = ["accepted", "rejected", "run_time_error", "time_limit_exceeded", "wrong_answer"];
    let names = folders.map(|folder| format!("submissions/{folder}/a.c"));
    let counted = |yaml| {
        let package = kattis(yaml, &names.each_ref().map(|name| (&**name, ""))).unwrap();
        let counted = package.submissions.into_iter().filter(|it| it.sets_time_limit);
        counted.map(|it| it.label).collect::<Vec<_>>()
    };
    assert_eq!(counted(""), ["accepted"]);
    assert_eq!(counted(NEWER), ["accepted", "run_time_error", "wrong_answer"]);
}

#[test]
fn the_rarer_forms_of_a_kattis_package_are_read() {
    let files = [
        ("data/testdata.yaml", "output_validator_flags: {name: v, flags: float_tolerance 1}"),
        ("data/secret/1 copy.in", ""),
    ];
    let yaml = "problem_format_version: draft\nlimits: {validation_time: 3}";
    let package = kattis(yaml, &files).unwrap();
    let [group] = &package.groups[..] else { panic!("{package:?}") };
    assert_eq!((group.tests.len(), group.rules.absolute_tolerance), (1, Some(1.0)));
    assert!(package.notes[0].starts_with("data/secret/1 copy.in is left out"));
    assert_eq!(package.options.for_helper(Workplace::Private).limits.cpu.as_secs(), 3);
}
