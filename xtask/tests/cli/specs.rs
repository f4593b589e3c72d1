//! A problem that is given by its spec: the short form of `stress`, `gen` and `validate`.

use serde_json::json;

use crate::support::Folder;

const ARRAY: &str = "n\na[n]\n1 <= n <= 5000\n|a| <= 10^9\n";

/// The problem is to print the largest number. `before` runs once the input is read.
fn largest(before: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ long n, a[5000], best = -2e9;
        scanf(\"%ld\", &n);
        for (int i = 0; i < n; i++) scanf(\"%ld\", a + i), best = a[i] > best ? a[i] : best;
        {before}
        printf(\"%ld\\n\", best); }}"
    )
}

fn problem(solution: &str, brute: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p/input.spec", ARRAY).write("p/sol.c", largest(solution));
    folder.write("p/brute.c", largest(brute));
    folder
}

#[test]
fn a_borrowed_spec_or_reference_brings_nothing_else_of_its_problem() {
    let folder = Folder::new();
    folder.write("a/input.spec", "n\n1 <= n <= 9").test("a/samples/1", "3", "6");
    folder.write("a/cairn.toml", "where = 'n <= 5'").write("a/checker.py", "pass");
    folder.write("a/slow.py", "print(input())").write("b/brute.py", "print(input())");
    folder.write("b/sol.py", "print(input().replace('7', '0'))");
    let found =
        |flags: &str| folder.run(&format!("stress b/sol.py {flags} --json")).counterexample();
    assert_eq!(found("--spec a/input.spec")["input"], "7\n");
    folder.write("b/input.spec", "n\n1 <= n <= 9");
    assert_eq!(found("--ref a/slow.py --out other")["input"], "7\n");
}

#[test]
fn the_short_form_takes_the_files_beside_the_solution() {
    let folder = problem("if (n > 2 && a[1] > a[0]) best++;", "");
    let ran =
        folder.run("stress p/sol.c --seed 1").says("using --spec p/input.spec --ref p/brute.c");
    let report = ran.exits(1).stdout;
    assert!(
        report.contains("Input\n  3\n") && report.contains("counterexamples/input/"),
        "{report}"
    );
    folder.run(&report.lines().last().unwrap().replace("cargo xtask", "")).exits(1);

    folder
        .write("p/sol.spec", ARRAY)
        .run("stress p/sol.c --ref p/sol.c --cases 1")
        .exits(0)
        .says("using --spec p/sol.spec\n");
    folder
        .write("p/Brute.java", "")
        .run("stress p/sol.c")
        .exits(2)
        .says("p/Brute.java and p/brute.c");
    folder.run("stress custom p/sol.c").exits(2).says("--spec or --gen");
    folder.write("q/sol.c", "").run("stress q/sol.c").exits(2).says("no input.spec");
    folder.run("stress p/sol.c --brute x").exits(2).says("--ref");
}

#[test]
fn a_reference_is_only_asked_what_it_can_answer() {
    for too_much in ["n > 100", "labs(best) > 1000"] {
        let folder = problem("", &format!("for (volatile int spin = 0; {too_much};) spin = 1;"));
        let ran = folder.run("stress p/sol.c --seed 1 --cases 160").exits(0);
        assert_eq!(ran.stderr.contains("compared only up to a = "), too_much != "n > 100");
        let report = ran.stdout;
        assert!(
            report.contains("answers compared on ") && report.contains("up to size 5,001"),
            "{report}"
        );
    }
    let folder = problem("if (n == 5000) abort();", "if (n > 100) return 1;");
    let ran = folder.run("stress p/sol.c --seed 1 --cases 160 --shrink-runs 0 --json");
    let found = ran.says("some answers were not compared").counterexample();
    assert_eq!((&found["verdict"], &found["expected"]), (&json!("RE"), &json!(null)));

    problem("", "return 1;")
        .run("stress p/sol.c")
        .exits(3)
        .says("the reference `p/brute.c` failed")
        .says("add a --validator");
}

#[test]
fn a_given_input_runs_as_its_own_bytes() {
    let folder = Folder::new();
    folder.write("input.spec", "x\ndecimals(x) <= 2\n0 <= x <= 9").write("given.in", "1.50 \n");
    folder.write("counterexamples/input/old.in", "2.50 \n").script("gen", "echo '3.50 '");
    folder.script("sol", "! grep '0 $'");
    let input = |flags: &str| {
        let ran = folder.run(&format!("stress ./sol {flags} --shrink-runs 0 --json"));
        ran.counterexample()["input"].take()
    };
    let flags = ["--replay given.in --out a", "--gen ./gen --out b", ""];
    assert_eq!(flags.map(input), ["1.50 \n", "3.50 \n", "2.50 \n"]);
}

#[test]
fn a_reference_that_overflows_is_blamed_and_its_answer_is_never_kept() {
    let folder = problem("", "volatile int twice = best; twice *= 4; best = twice / 4;");
    let blame = "the reference `p/brute.c` failed: ";
    folder.run("stress p/sol.c --seed 1 --cases 99").exits(3).says(blame).says("overflow");
    let saved = folder.list("counterexamples/input");
    assert!(saved.len() == 1 && saved[0].ends_with(".in"), "{saved:?}");
    let generate = "gen p/input.spec --shape max --size 3 --out t --ref p/brute.c";
    folder.run(generate).exits(3).says(blame);
}

#[test]
fn a_validator_that_crashes_is_an_error_and_no_filter() {
    let folder = problem("", "");
    folder.write("p/validator.py", "def deep(n): return n and deep(n - 1)\ndeep(int(input()))");
    folder.run("stress p/sol.c --seed 1 --cases 200").exits(3).says("RecursionError");
}

#[test]
fn a_pass_names_the_bounds_that_no_input_reached() {
    let folder = problem("", "");
    let report =
        |flags: &str| folder.run(&format!("stress p/sol.c --cases 150 {flags}")).exits(0).stdout;
    assert!(report("--max-size 99").contains("no input had n = 5000\n"));
    assert!(!report("").contains("no input had"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_lack_of_memory_is_an_error_and_no_abort() {
    let folder = Folder::new();
    folder.write("input.spec", "n\na[n]\n1 <= n <= 9999999\n|a| <= 10^18\ndistinct(a)");
    let mut command = std::process::Command::new("sh");
    let script = r#"ulimit -v 150000; exec "$0" gen "$1" --shape random"#;
    command.args(["-c", script, crate::support::CAIRN]).arg(folder.path("input.spec"));
    folder.finish(command.output().unwrap()).exits(3).says("ran out of memory");
}

#[test]
fn a_replay_waits_for_a_slow_reference() {
    let folder = problem("best++;", "while (clock() < 2.2 * CLOCKS_PER_SEC) {}");
    folder.write("p/brute.c", format!("#include <time.h>\n{}", folder.read("p/brute.c")));
    folder.write("one.in", "1\n5\n").run("stress p/sol.c --replay one.in").exits(1);
}

#[test]
fn a_crash_on_a_large_input_is_shrunk_until_it_has_an_answer() {
    let folder = problem("if (best == 1000000000) abort();", "if (n > 100) return 1;");
    folder.write("judge.txt", format!("500\r\n{}\r\n", "1000000000 ".repeat(500)));
    let found = folder.run("stress p/sol.c --shrink judge.txt --json").counterexample();
    assert_eq!(
        (&found["input"], &found["expected"]),
        (&json!("1\n1000000000\n"), &json!("1000000000\n"))
    );
    assert_eq!((&found["shortest"], &found["minimal"]), (&json!(true), &json!(false)));
}

#[test]
fn the_result_is_the_same_at_any_number_of_jobs() {
    let [one, many] = [1, 5].map(|jobs| {
        let folder = problem("if (n > 20 && a[3] > 1000) best = 0;", "");
        folder
            .run(&format!("stress p/sol.c --seed 2 --cases 100 --jobs {jobs} --json"))
            .exits(1)
            .json()
    });
    assert_eq!(one, many);
    assert!(one["counterexample"]["input"].as_str().unwrap().starts_with("21\n"));
}

#[test]
fn where_narrows_the_spec_and_a_validator_filters_it() {
    let folder = problem("if (best < 0) best = 0;", "");
    folder.script("positive", "! grep -q -- -");
    let run = |flags: &str| folder.run(&format!("stress p/sol.c --seed 1 --cases 60 {flags}"));
    run("--where 'a >= 0'").exits(0);
    assert!(run("--validator ./positive").exits(0).stdout.contains("that the validator rejected"));
    run("--validator false").exits(3).says("the validator rejected all");
    run("--where 'm < 3'").exits(2).says("unknown name `m`");
    run("").exits(1);
}

#[test]
fn a_generator_beside_a_spec_is_validated_and_shrunk_by_it() {
    let folder = problem("if (best == 7) best = 0;", "");
    let run = |printed: &str| {
        folder
            .script("gen", &format!("printf '{printed}'"))
            .run("stress p/sol.c --gen ./gen --json")
    };
    run(r"2\n1\n").exits(3).says("which breaks the spec: line 2");
    assert_eq!(run(r"4\n1 7 2 3\n").counterexample()["input"], "1\n7\n");
}

#[test]
fn generated_tests_are_valid_and_have_answers() {
    let folder = problem("", "");
    folder.run("gen p/input.spec --seed 1 --size 9 --out tests --cases 3 --ref p/brute.c").exits(0);
    folder.run("judge p/sol.c tests").exits(0);
    let report = folder.run("validate p/input.spec tests").exits(0).stdout;
    assert!(report.starts_with("Valid: 3 inputs.\n") && report.contains("n = 5000"), "{report}");

    let falling =
        folder.run("gen p/input.spec --seed 1 --size 4 --shape falling --where 'distinct(a)'");
    let values: Vec<i64> =
        falling.stdout.split_whitespace().map(|it| it.parse().unwrap()).collect();
    assert!(values[0] == 3 && values[1..].is_sorted_by(|a, b| a > b), "{values:?}");
    folder.run("gen p/input.spec --shape round").exits(2).says("falling");
}

#[test]
fn validate_tells_a_bad_input_from_a_bad_spec() {
    let folder = problem("", "");
    folder.write("windows.in", "\u{feff}2\r\n1  2 \r\n\r\n").write("short.in", "2\n1\n");
    folder.run("validate p/input.spec windows.in").exits(0);
    folder.run("validate p/input.spec windows.in --exact").exits(1);
    let report = folder.run("validate p/input.spec windows.in short.in").exits(1).stdout;
    assert!(
        report.starts_with("short.in: line 2") && report.ends_with("1 of 2 inputs.\n"),
        "{report}"
    );
    folder.run("validate p/input.spec").exits(1);
    folder.write("bad.spec", "n\n").run("validate bad.spec short.in").exits(2).says("bad.spec:1");
}

#[test]
fn programs_that_use_files_get_a_hint_and_then_their_files() {
    let with_files = |bug: &str| {
        let open = r#"freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout); long n = 0,"#;
        largest(bug).replace("long n,", open)
    };
    let folder = problem("", "");
    folder.write("p/sol.c", with_files(""));
    assert!(
        folder.run("stress p/sol.c --shrink-runs 0").exits(1).stdout.contains("--io INPUT,OUTPUT")
    );
    // The reference may use the streams or the files, but a solution must use the files.
    let leaves_it_empty = largest("").replace("long n,", r#"fopen("cow.out", "w"); long n,"#);
    for reference in [largest(""), leaves_it_empty, with_files("")] {
        folder.write("p/brute.c", reference);
        folder.run("stress p/sol.c --io cow.in,cow.out --cases 60 -j 4").exits(0);
    }
    folder.write("p/sol.c", largest("")).run("stress p/sol.c --io cow.in,cow.out").exits(1);
    folder.write("p/sol.c", with_files("if (n == 2) best++;"));
    let report = folder.run("stress p/sol.c --io cow.in,cow.out").exits(1).stdout;
    assert!(report.starts_with("WA") && !report.contains("seems to"), "{report}");
}

#[test]
fn an_interactor_s_input_is_searched_and_shrunk_like_any_other() {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 10^9\n");
    folder.script("ask", r#"cat "$1"; read reply; [ "$reply" = $(cat "$1") ] || exit 1"#);
    folder.script("sol", "read x; [ $x -lt 34 ] && echo $x || echo 0");
    let run = |solution: &str, more: &str| {
        folder.run(&format!("stress {solution} --interactor ./ask --seed 1 --cases 50 {more}"))
    };
    assert_eq!(run("'sed q' --spec input.spec", "--json").exits(0).json()["checked"], 50);
    assert_eq!(
        run("./sol", "--json").counterexample()["transcript"],
        json!([{ "from": "interactor", "text": "34" }, { "from": "solution", "text": "0" }])
    );
    assert!(run("./sol", "").stdout.contains("Dialogue\n  interactor: 34\n  solution:   0\n"));
}
