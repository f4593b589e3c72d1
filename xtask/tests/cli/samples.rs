//! The samples run first, and hold the reference to account too.

use crate::support::Folder;

const SEARCH: &str = "stress sol.py --seed 1 --cases 20 --json";

/// A problem that asks for 2n, and a solution that is wrong only for n = 777,777.
fn doubling() -> Folder {
    let folder = Folder::new();
    folder.write("input.spec", "n\n1 <= n <= 10^6").write("brute.py", "print(2 * int(input()))");
    folder.write("sol.py", "n = input()\nprint(0 if n.count('7') == 6 else 2 * int(n))");
    folder
}

#[test]
fn the_usual_layouts_are_found_and_other_tests_are_not() {
    for (input, answer, is_taken) in [
        ("sample.in", "sample.out", true),
        ("Samples/1.in", "Samples/1.ans", true),
        ("test/sample-1.in", "test/sample-1.out", true),
        ("sample_input_1.txt", "sample_output_1.txt", true),
        ("tests/1.in", "tests/1.out", false),
        ("resampled.in", "resampled.out", false),
        ("b/sample.in", "b/sample.out", false),
        ("c-hard-sample.in", "c-hard-sample.out", false),
    ] {
        let folder = doubling();
        folder.write("b/sol.py", "").write("c_hard.spec", "");
        folder.write(input, "\u{feff}777777\r\n").write(answer, "1555554\r\n");
        let report = folder.run(&format!("{SEARCH} --shrink-runs 0")).exits(is_taken.into()).json();
        assert_eq!(report["cases"], if is_taken { 1 } else { 20 }, "{input}");
    }
}

#[test]
fn a_flag_names_others() {
    let folder = doubling();
    folder.test("tests/1", "777777", "1555554").test("sample", "1", "wrong");
    folder.run(&format!("{SEARCH} --samples tests --shrink-runs 0")).exits(1);
    folder.run(&format!("{SEARCH} --samples nowhere")).exits(2).says("for --samples");
}

#[test]
fn one_that_only_where_rules_out_is_left_out() {
    doubling()
        .test("sample", "777777", "1555554")
        .run(&format!("{SEARCH} --where 'n <= 9'"))
        .exits(0);
}

#[test]
fn a_reference_that_fails_one_is_a_broken_set_up() {
    let folder = doubling();
    folder.test("sample", "4", "9");
    folder.run(SEARCH).exits(3).says("sample.in").says("the reference `brute.py` failed");
    assert!(!folder.path("counterexamples").exists());
}

#[test]
fn a_reference_that_cannot_answer_one_is_not() {
    let folder = doubling();
    folder
        .write("brute.py", "n = int(input())\nwhile n > 999: pass\nprint(2 * n)")
        .test("sample", "777777", "1555554");
    let ran = folder.run("stress sol.py").exits(1);
    assert!(ran.stdout.contains("needs a reference that can answer it"), "{}", ran.stdout);
}

#[test]
fn one_that_the_spec_refuses_still_runs_and_replays() {
    let folder = doubling();
    folder.test("sample", "7777770", "15555540");
    std::fs::remove_file(folder.path("brute.py")).unwrap();
    let found = folder.run(SEARCH).says("not a valid input").says("10^6").counterexample();
    assert_eq!((&found["input"], &found["minimal"]), (&"7777770".into(), &false.into()));
    folder.run(&format!("stress sol.py --replay {}", found["path"])).exits(1);
}
