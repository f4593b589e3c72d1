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
    check(0).exits(3).says("accepts plain garbage");
    judged(r#"grep -q 2.0 "$2""#, "--checker ./check").exits(0);
    assert_eq!([1, 2].map(|code| rejection(check(code))), ["in 2.0 2.001"; 2]);
    check(3).exits(3).says("on test 1, the testlib checker `./check` failed: exit code 3");
}

#[test]
fn a_kattis_checker_gets_input_answer_and_a_feedback_folder() {
    let script = r#"echo $(cat "$1") $(cat "$2") $(cat) > "$3"judgemessage.txt; exit"#;
    let check =
        |code| judged(&format!("{script} {code}"), "--checker ./check --checker-style kattis");
    judged("grep -q 2.0 && exit 42; exit 43", "--checker ./check --checker-style kattis").exits(0);
    check(42).exits(3).says("accepts plain garbage");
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
    judged("", "--checker raises.py").exits(3).says("KeyError").says("was given:\n  2.0");
}

#[test]
fn tolerance_reaches_the_comparison() {
    judged("", "--tolerance 1e-3").exits(0);
    assert_eq!(rejection(judged("", "--tolerance 1e-4")), "line 1: expected `2.001`, found `2.0`");
}

/// Judges as `judged` does, with a testlib checker made of this one file.
fn judged_by(command: &str, file: &str, source: &str) -> Ran {
    let folder = Folder::new();
    folder.test("t/1", "in", "2.001").write(file, source);
    folder.run(&format!("judge 'echo 2.0' t --json --checker '{command}'"))
}

#[test]
fn a_checker_that_never_ran_is_not_a_wrong_answer() {
    for (command, file, source, cause) in [
        ("python3 typo.py", "check.py", "", "typo.py"),
        ("python3 -m typo", "check.py", "", "No module named"),
        ("python3 check.py", "check.py", "if", "SyntaxError"),
        ("python3 check.py", "check.py", " pass", "IndentationError"),
        ("python3 check.py", "check.py", "import typo", "ModuleNotFoundError"),
        ("java Typo", "Check.java", "", "main class"),
        ("sh typo.sh", "check.sh", "", "typo.sh"),
        ("awk -f typo.awk", "check.awk", "", "typo.awk"),
        ("sh check.sh", "check.sh", "if", "yntax error"),
        ("bash check.sh", "check.sh", "fi", "syntax error"),
    ] {
        judged_by(command, file, source).exits(3).says(cause);
    }
}

#[test]
fn a_failed_assertion_rejects_and_other_exceptions_are_the_checker_s_own() {
    let check = |source: &str| judged_by("check.py", "check.py", source);
    assert_eq!(rejection(check("assert 1 > 2, 'too\\nsmall'")), "too\nsmall");
    assert_eq!(rejection(check("assert 1 > 2")), "assert 1 > 2");
    check("try: assert False\nexcept Exception: [][0]").exits(3).says("IndexError");
    check("raise ValueError('x\\nAssertionError: y')").exits(3).says("ValueError");
}

#[test]
fn partial_points_are_a_wrong_answer_that_shows_them() {
    let check =
        |text, code| judged(&format!("echo '{text}' >&2; exit {code}"), "--checker ./check");
    assert_eq!(rejection(check("points 0.5 half", 7)), "points 0.5 half");
    assert_eq!(rejection(check("partially correct (0) no", 0)), "partially correct (0) no");
    check("cannot connect", 7).exits(3);
}

#[test]
fn a_checker_may_quote_a_solution_that_prints_like_a_crash() {
    let ran = judged("echo 'wrong answer found SyntaxError: x' >&2; exit 1", "--checker ./check");
    assert_eq!(rejection(ran), "wrong answer found SyntaxError: x");
}

#[test]
fn a_cms_checker_needs_its_style_and_is_never_a_pass_without_it() {
    let script = r#"cmp -s "$2" "$3" && echo 1.0 || echo 0.0"#;
    let ran = judged(script, "--checker ./check").exits(3).says("--checker-style cms");
    assert_eq!(ran.json()["tests"], serde_json::json!([]));
    assert_eq!(rejection(judged(script, "--checker ./check --checker-style cms")), "score 0");
}

#[test]
fn a_java_checker_s_assertions_are_on_and_a_solution_s_are_off() {
    let source = r#"class Check { public static void main(String[] a) { assert false : "no"; } }"#;
    for command in ["Check.java", "java Check.java"] {
        assert_eq!(rejection(judged_by(command, "Check.java", source)), "no");
    }
    Folder::new().test("t/1", "", "").write("A.java", source).run("judge A.java t").exits(0);
}
