//! Checkers of both conventions, and the built-in comparisons.

use crate::support::{Folder, Ran};

/// Judges an output of `2.0` to the input `in`, whose answer is `2.001`.
fn judged(checker: &str, flags: &str) -> Ran {
    let folder = Folder::new();
    folder.write("t/1.in", "in").write("t/1.ans", "2.001").script("check", checker);
    folder.write("raises.py", "raise KeyError").run(&format!("judge 'echo 2.0' t --json {flags}"))
}

fn rejection(ran: Ran) -> String {
    ran.exits(1).json()["tests"][0]["detail"].as_str().unwrap().to_owned()
}

#[test]
fn a_testlib_checker_gets_input_output_and_answer() {
    let check = |code| {
        judged(
            &format!(r#"echo $(cat "$1") $(cat "$2") $(cat "$3") >&2; exit {code}"#),
            "--checker ./check",
        )
    };
    check(0).exits(0);
    assert_eq!([1, 2].map(|code| rejection(check(code))), ["in 2.0 2.001"; 2]);
    check(3).exits(3).says("on test 1, the testlib checker `./check` failed: exit code 3");
}

#[test]
fn a_kattis_checker_gets_input_answer_and_a_feedback_folder() {
    let script = r#"echo $(cat "$1") $(cat "$2") $(cat) > "$3"judgemessage.txt; exit"#;
    let check =
        |code| judged(&format!("{script} {code}"), "--checker ./check --checker-style kattis");
    check(42).exits(0);
    assert_eq!(rejection(check(43)), "in 2.001 2.0");
    check(0).exits(3).says("checker `./check` failed: exit code 0");
}

#[test]
fn a_kattis_checker_gets_its_own_flags_after_the_files() {
    let script = r#"echo $(cat "$1") $4 $5 > "$3"judgemessage.txt; exit 43"#;
    for command in ["./check", "sh check", "sh -e check"] {
        let flags = format!("--checker '{command} float_tolerance 1e-6' --checker-style kattis");
        assert_eq!(rejection(judged(script, &flags)), "in float_tolerance 1e-6");
    }
}

#[test]
fn a_checker_of_the_other_convention_gets_a_hint() {
    judged("exit 42", "--checker ./check").exits(3).says("style `kattis`");
    judged("exit 0", "--checker ./check --checker-style kattis").exits(3).says("style `testlib`");
}

#[test]
fn a_checker_that_crashes_is_not_a_wrong_answer() {
    judged("kill -SEGV $$", "--checker ./check").exits(3).says("SIGSEGV");
    judged("", "--checker raises.py").exits(3).says("KeyError");
}

#[test]
fn tolerance_reaches_the_comparison() {
    judged("", "--tolerance 1e-3").exits(0);
    assert_eq!(rejection(judged("", "--tolerance 1e-4")), "line 1: expected `2.001`, found `2.0`");
}
