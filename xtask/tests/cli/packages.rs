//! `cairn judge` on Kattis and Polygon packages.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, outcome, without_measurements};

const ECHO: &str = "print(input())";

/// A package `p` with one test, whose answer is its input.
fn kattis(yaml: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p/problem.yaml", yaml);
    folder.write("p/data/secret/1.in", "YES 1\n").write("p/data/secret/1.ans", "YES 1\n");
    folder
}

/// A package `p` with one test, whose input is 1 and whose answer is 2.
fn polygon(judging: &str, assets: &str) -> Folder {
    let folder = Folder::new();
    let xml = format!(
        r#"<problem><judging {judging}><testset name="tests">
            <time-limit>3000</time-limit><memory-limit>268435456</memory-limit>
            <test-count>1</test-count><input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
        </testset></judging><assets>{assets}</assets></problem>"#
    );
    folder.write("p/problem.xml", xml).write("p/tests/01", "1\r\n").write("p/tests/01.a", "2\r\n");
    folder
}

#[test]
fn a_package_supplies_the_comparison_and_limits_and_flags_override_them() {
    let folder = kattis("validator_flags: float_tolerance 0.1\nlimits: {time_limit: 3, output: 1}");
    let ran = folder.run("judge 'echo yes 1.05' p").exits(0);
    assert_eq!(
        ran.stderr,
        "From the Kattis package: tokens in upper or lower case, absolute error 1e-1, relative \
         error 1e-1; 3 s of CPU time; 2048 MiB of memory; 1 MiB of output.\n"
    );
    folder.run("judge 'echo yes 1.05' p --tolerance 0.01").exits(1);
    folder.run("judge 'echo yes 1.005' p --tolerance 0.01").exits(0);
    folder.run("judge 'echo yes 1' p --exact").exits(1);

    let flood =
        |flags| outcome(&folder.run(&format!("judge yes p --json {flags}")).json()["tests"][0]);
    assert_eq!(flood(""), "OLE over 1 MiB of output");
    assert_eq!(flood("--output-limit 2"), "OLE over 2 MiB of output");
}

#[test]
fn the_package_s_checker_gets_each_test_s_flags_and_the_user_s_gets_none() {
    let folder = kattis("problem_format_version: 2025-09\nlimits: {time_limit: 3}");
    folder.write("p/output_validator/run", "#!/bin/sh\necho $4 $(cat) >&2; exit 43\n");
    folder.write("p/data/secret/test_group.yaml", "output_validator_args: [shared]");
    folder.write("p/data/secret/2.yaml", "output_validator_args: [own]\nargs: [word]");
    folder.write("p/data/secret/2.in", "").write("p/data/secret/2.ans", "");
    let tests = folder.run("judge echo p --json").exits(1).json()["tests"].take();
    assert_eq!([&tests[0], &tests[1]].map(outcome), ["WA shared", "WA own word"]);

    folder
        .script("mine", r#"[ $# = 3 ] && ! grep -q garbage "$2""#)
        .run("judge echo p --checker ./mine")
        .exits(0);
}

#[test]
fn submissions_are_held_to_their_folders() {
    let folder = kattis("limits: {time_limit: 5}");
    folder.write("p/submissions/accepted/split/main.py", "import work");
    folder.write("p/submissions/accepted/split/work.py", ECHO);
    folder.write("p/submissions/accepted/a.lisp", "");
    folder.write("p/submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 1");
    folder.write("p/submissions/wrong_answer/no.py", "print('NO')");
    folder.run("judge p").exits(0).says("accepted/a.lisp, accepted/old.py");

    folder.write("p/submissions/run_time_error/fine.py", ECHO);
    folder.write("p/submissions/accepted/crash.py", "raise SystemExit(3)");
    let _hidden = without_measurements();
    assert_snapshot!(folder.run("judge p").exits(1).stdout);

    let report = folder.run("judge p --json").exits(1).json();
    let programs = report["programs"].as_array().unwrap();
    let expected: Value = programs.iter().map(|it| it["as_expected"].clone()).collect();
    assert_eq!(expected, json!([false, true, false, true]));
}

#[test]
fn the_time_limit_follows_from_the_accepted_submissions() {
    let yaml = "problem_format_version: 2025-09\nlimits: {time_resolution: 100}";
    let folder = kattis(yaml);
    folder.run("judge cat p").exits(0).says("no accepted submission");
    folder.run("judge p").exits(3).says("no submission to run");

    folder.write("p/submissions/accepted/a.py", ECHO);
    folder.run("judge cat p").exits(0).says("The time limit is 100 s");
    folder.write("p/problem.yaml", yaml.replace("100", "0.1"));
    folder.write("p/submissions/time_limit_exceeded/a.py", "while True: pass");
    let ran = folder.run("judge p --json").exits(0);
    let limit = ran.stderr.split("limit is ").nth(1).unwrap().split(' ').next().unwrap();
    let slow = outcome(&ran.json()["programs"][1]["tests"][0]);
    assert_eq!(slow, format!("TLE over {limit} s of CPU time"));
}

#[test]
fn an_interactive_package_fails_an_empty_program_and_shows_the_dialogue() {
    let folder =
        kattis("validation: custom interactive\nvalidator_flags: 7\nlimits: {time_limit: 3}");
    let script = "#!/bin/sh\necho say $4; read reply; [ \"$reply\" = $4 ] && exit 42; exit 43\n";
    folder.write("p/output_validators/talk/run", script).write("p/data/secret/1.ans", "");
    folder.script("says", "read question; echo $1");
    folder.run("judge './says 7' p").exits(0).says("the interactor output_validators/talk");
    folder.run("judge true p").exits(1);
    let shown = folder.run("judge './says 8' p").exits(1).stdout;
    assert!(
        shown.contains("test data/secret/1\n  interactor: say 7\n  solution:   8\n"),
        "{shown}"
    );
    folder.run("judge true p --exact").exits(2).says("interactive");
}

#[test]
fn a_polygon_package_supplies_its_files_checker_and_tags() {
    let folder = polygon(
        r#"input-file="a.in" output-file="a.out""#,
        r#"<checker><source path="files/check.py"/></checker><solutions>
            <solution tag="main"><source path="solutions/files.py"/></solution>
            <solution tag="wrong-answer"><source path="solutions/less.py"/></solution></solutions>"#,
    );
    folder.write("p/files/check.py", "import sys\nassert int(open(sys.argv[2]).read()) > 1");
    let solution = "open('a.out', 'w').write(str(int(open('a.in').read()) + 5))";
    folder.write("p/solutions/files.py", solution);
    folder.write("p/solutions/less.py", solution.replace('+', "-"));
    folder.run("judge p").exits(0).says("files/check.py; the files a.in and a.out; 3 s of CPU");
}

#[test]
fn a_polygon_checker_judges_what_the_interactor_wrote() {
    let folder = polygon(
        "",
        r#"<checker><source path="check.py"/></checker>
           <interactor><source path="talk.py"/></interactor>"#,
    );
    folder.write("p/talk.py", "import sys\nopen(sys.argv[2], 'w').write(input())");
    folder.write("p/check.py", "import sys\nassert open(sys.argv[2]).read() == '2'");
    folder.run("judge 'echo 2' p").exits(0);
    folder.run("judge 'echo 3' p").exits(1);
}

#[test]
fn what_cannot_be_judged_is_never_a_pass() {
    assert!(kattis("type: multi-pass").run("judge cat p").refuses(3).contains("`multi-pass`"));
    let folder = polygon("", "");
    std::fs::remove_file(folder.path("p/tests/01.a")).unwrap();
    assert!(folder.run("judge cat p").refuses(3).contains("full package"));
}

#[test]
fn a_single_test_of_a_package_keeps_its_settings() {
    let folder = kattis("limits: {time_limit: 3}");
    folder.write("p/data/secret/2.in", "").write("p/data/secret/2.ans", "other");
    folder.run("judge 'echo yes 1' p/data/secret/1.in").exits(0).says("upper or lower case");
}

#[test]
fn a_polygon_checker_gets_the_group_after_its_files() {
    let folder = polygon("", r#"<checker><source path="check.py"/></checker>"#);
    let grouped = r#"<tests><test group="g"/></tests></testset>"#;
    folder.write("p/problem.xml", folder.read("p/problem.xml").replace("</testset>", grouped));
    folder.write("p/check.py", "import sys\nsys.exit(' '.join(sys.argv[4:]))");
    let ran = folder.run("judge cat p --json").exits(1);
    assert_eq!(outcome(&ran.json()["tests"][0]), "WA --testset tests --group g");
}

#[test]
#[ignore = "needs pypy3"]
fn a_kattis_package_runs_python_with_pypy() {
    let source = "import sys\nprint('YES', int(sys.implementation.name == 'pypy'))";
    kattis("limits: {time_limit: 3}").write("a.py", source).run("judge a.py p").exits(0);
}
