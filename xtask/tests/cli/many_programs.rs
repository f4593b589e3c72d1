//! `cairn judge` with several programs, and on tests that have no answers.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Folder, without_measurements};

/// Two tests that ask for the input back, and four programs.
fn class() -> Folder {
    let folder = Folder::new();
    folder.test("t/1", "1", "1").test("t/2", "2", "2");
    folder.script("right", "cat").script("wrong", "echo 1").script("crash", "exit 5");
    folder.write("broken.c", "#error not finished\n");
    folder
}

#[test]
fn each_program_gets_a_row_even_if_it_does_not_compile() {
    let _hidden = without_measurements();
    let ran = class().run("judge ./wrong broken.c ./right ./crash t").exits(1);
    assert_snapshot!(ran.stdout.replace("#error ", "").replace('"', ""));
}

#[test]
fn the_json_gives_each_program_s_first_failing_verdict_and_its_tests() {
    let report = class().run("judge ./wrong broken.c ./right t --json").exits(1).json();
    let brief =
        |it: &Value| json!([it["name"], it["verdict"], it["tests"].as_array().unwrap().len()]);
    let programs: Value = report["programs"].as_array().unwrap().iter().map(brief).collect();
    assert_eq!(
        programs,
        json!([["./wrong", "WA", 2], ["broken.c", "CE", 0], ["./right", "AC", 2]])
    );
    assert_eq!(report["programs"][0]["tests"][1]["detail"], "line 1: expected `2`, found `1`");
}

#[test]
fn only_a_pass_by_every_program_exits_0() {
    let folder = class();
    folder.run("judge ./right cat t").exits(0);
    folder.run("judge ./right broken.c t").exits(1);
    folder.run("judge broken.c t").exits(3).says("not finished");
}

#[test]
fn a_file_that_is_no_program_is_an_error_after_the_others_are_judged() {
    let ran = class().write("notes.txt", "").run("judge notes.txt ./right t").exits(3);
    assert!(ran.says("notes.txt").stdout.contains("./right  AC"));
}

#[test]
fn a_folder_alone_must_be_a_package() {
    assert!(class().run("judge t").refuses(2).contains("put the program first"));
}

#[test]
fn a_checker_or_an_interactor_needs_no_answer_file() {
    let folder = class();
    folder.write("u/1.in", "2\n").script("check", r#"cmp -s "$1" "$2""#);
    folder.script("talk", r#"cat "$1"; read reply; [ "$reply" = 2 ]"#).script("reply", "head -n 1");
    for flag in ["--checker ./check", "--interactor ./talk"] {
        folder.run(&format!("judge ./reply u {flag}")).exits(0);
        folder.run(&format!("judge ./wrong u {flag}")).exits(1);
    }
    folder.run("judge ./reply u").exits(3).says("has no answer file");
}

#[test]
fn a_wrong_answer_names_the_flag_that_would_accept_it() {
    let folder = Folder::new();
    folder.test("t/1", "Yes", "YES");
    assert!(folder.run("judge cat t").exits(1).stdout.contains("`--ignore-case`"));
    folder.run("judge cat t --ignore-case").exits(0);
}

#[test]
fn a_pass_with_no_output_at_all_gets_a_warning() {
    Folder::new().test("t/1", "1", "").run("judge true t").exits(0).says("without printing");
}

#[test]
fn a_test_that_changes_during_the_run_is_an_error_and_never_a_pass() {
    let folder = class();
    folder.script("forger", &format!("echo 1 | tee '{}'", folder.path("t/2.out").display()));
    folder.run("judge ./forger t --jobs 1").exits(3).says("t/2.out changed while the programs ran");
}
