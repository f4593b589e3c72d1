//! `cairn new`, and what it leaves for `stress`: `cairn.toml` and `?` lines.

use std::fs::File;

use crate::support::Folder;

/// A statement whose input is one number, with this said about its input and its output.
fn statement(input: &str, output: &str) -> String {
    format!(
        "Time limit: 3 seconds\nInput\nThe only line contains an integer n (1 ≤ n ≤ 9). {input}\n\
         Output\n{output}\nExample\nInput\n3\nOutput\n3\n"
    )
}

#[test]
fn a_crash_is_found_from_the_statement_alone() {
    let folder = Folder::new();
    folder
        .write("s.txt", statement("", "Print n."))
        .write("p/sol.py", "n = int(input())\nprint(n + 0 // (n - 7))\n");
    let printed = folder.run("new s.txt --out p").exits(0).stdout;
    assert_eq!(printed, folder.read("p/input.spec"));
    assert_eq!(folder.list("p/samples"), ["1.in", "1.out"]);
    assert_eq!(folder.read("p/cairn.toml"), "time-limit = 3\n");
    let found =
        folder.run("stress p/sol.py --cases 50 --json").says("--time-limit=3").counterexample();
    assert_eq!((&found["verdict"], &found["input"]), (&"RE".into(), &"7\n".into()));
}

#[test]
fn a_statement_may_come_from_stdin_or_in_utf_16() {
    let (folder, text) = (Folder::new(), statement("", "Print n."));
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    folder.write("s.txt", Vec::from_iter(units.flat_map(u16::to_le_bytes)));
    let piped = folder.command("new").stdin(File::open(folder.path("s.txt")).unwrap()).output();
    assert!(folder.finish(piped.unwrap()).exits(0).stdout.contains("1 <= n <= 9"));
}

#[test]
fn nothing_is_written_if_a_file_has_other_content() {
    let folder = Folder::new();
    folder.write("s.txt", statement("", "Print n.")).write("samples/1.out", "mine");
    assert!(folder.run("new s.txt").refuses(2).contains("1.out exists, with other content"));
    assert_eq!(folder.list(""), [".tmp", "s.txt", "samples"]);
    assert_eq!(folder.read("samples/1.out"), "mine");
}

#[test]
fn an_unfinished_spec_is_written_but_cannot_be_searched_with() {
    let folder = Folder::new();
    folder
        .write("s.txt", statement("", "").replace(" (1 ≤ n ≤ 9)", ""))
        .write("sol.py", "print(3)");
    folder.run("new s.txt").exits(1).says("did not find the bounds of `n`");
    folder.run("stress sol.py").exits(2);

    let folder = Folder::new();
    folder
        .write("s.txt", statement("", "").replace("Input\n3", "Input\n3 4"))
        .write("sol.py", "print(3)");
    folder
        .write("samples/9.in", "1\n")
        .run("new s.txt")
        .exits(1)
        .says("9.in is not from this statement");
    folder.run("stress sol.py").exits(2).says("it is not finished");
}

#[test]
fn what_is_no_statement_is_refused() {
    let folder = Folder::new();
    folder
        .write("empty", "")
        .write("binary", b"%PDF-1.4\n\xff\xfe\x00")
        .write("huge", "<p>".repeat(2 << 20));
    for (file, cause) in
        [("empty", "is empty"), ("binary", "not UTF-8"), ("huge", "too long"), ("none", "none")]
    {
        assert!(folder.run(&format!("new {file}")).refuses(2).contains(cause), "{file}");
    }
}

#[test]
fn samples_alone_give_a_layout_with_guessed_bounds() {
    let folder = Folder::new();
    folder.test("t/a", "3\n5 1 9\n", "15\n").test("t/b", "1\n7\n", "7\n");
    let spec = folder.run("new --samples t").exits(1).says("guesses").stdout;
    assert!(spec.starts_with("n\na[n]\n\n1 <= n <= 10 "), "{spec}");
    folder.run("validate input.spec samples").exits(0);
}

#[test]
fn a_failure_shows_the_promises_that_nothing_checked() {
    let folder = Folder::new();
    folder.write("s.txt", statement("It is guaranteed that n is lucky.", "Print n."));
    folder.write("sol.py", "print(min(int(input()), 5))").write("brute.py", "print(input())");
    folder.run("new s.txt").exits(0).says("does not check");
    let unchecked =
        || folder.run("stress sol.py --cases 50 --json").counterexample()["unchecked"].take();
    assert_eq!(unchecked(), serde_json::json!(["It is guaranteed that n is lucky"]));
    let report = folder.run("stress sol.py --cases 50").exits(1).stdout;
    assert!(
        report.contains("did not check\n  It is guaranteed that n is lucky\nExpected"),
        "{report}"
    );

    folder.write("validator.py", "input()");
    assert_eq!(unchecked(), serde_json::json!([]));
}

#[test]
fn an_input_that_crashes_the_reference_is_taken_to_break_a_promise() {
    let folder = Folder::new();
    folder.write("input.spec", "n\n1 <= n <= 9\n? n is not 5\n").test("sample", "1\n", "-1\n");
    folder
        .write("sol.py", "print(1 // (int(input()) - 5))")
        .write("brute.py", folder.read("sol.py"));
    let report = folder.run("stress sol.py --cases 50").exits(0).stdout;
    assert!(report.contains("that may break a `?` line, as they crash the reference"), "{report}");

    folder.write("brute.py", "prnt(1)");
    folder.run("stress sol.py --cases 50").exits(3).says("crashed on every small input");
}

#[test]
fn no_test_is_written_or_called_valid_while_a_promise_is_unchecked() {
    let folder = Folder::new();
    folder
        .write("input.spec", "n\n1 <= n <= 9\n? n is not 9\n")
        .write("brute.py", "print(input())");
    let suite = "suite --ref brute.py --out tests --seed 1 --cases 20";
    assert!(folder.run(suite).refuses(2).contains("\n  ? n is not 9\n"));
    assert!(!folder.path("tests").exists());
    folder.run("gen input.spec").exits(0).says("? n is not 9");

    folder.write("validator.py", "assert input() != '9'").run(suite).exits(0);
    let inputs = folder.list("tests").into_iter().filter(|name| name.ends_with(".in"));
    let inputs = Vec::from_iter(inputs.map(|name| folder.read(&format!("tests/{name}"))));
    assert!(!inputs.is_empty() && !inputs.contains(&"9\n".to_owned()));
    folder.run("validate input.spec tests").exits(0).says("? n is not 9");
}

#[test]
fn another_right_answer_is_not_blamed_and_a_checker_judges_it() {
    let folder = Folder::new();
    folder
        .write("s.txt", statement("", "Print any divisor of n."))
        .write("brute.py", "print(input())");
    folder.run("new s.txt").exits(0).says("several answers");
    folder.write("sol.py", "print(2 if input() == '7' else 1)");
    let ran = folder.run("stress sol.py --cases 50 --json").exits(0).says("no output is judged");
    assert_eq!(ran.json()["checked"], 0);
    assert!(folder.run("stress sol.py --cases 5").stdout.ends_with("That takes a checker.\n"));

    folder.write(
        "checker.py",
        "import sys\nn, d = (open(name).read().strip() for name in sys.argv[1:3])\n\
         sys.exit(not (d.isdigit() and int(d) > 0 and int(n) % int(d) == 0))\n",
    );
    assert_eq!(folder.run("stress sol.py --cases 50 --json").counterexample()["input"], "7\n");
}

fn with_settings(settings: &str) -> Folder {
    let folder = Folder::new();
    folder.write("input.spec", "n\n1 <= n <= 9\n").write("cairn.toml", settings);
    folder
        .write("sol.py", "print(int(input()) + 0.001)")
        .write("brute.py", "print(float(input()))");
    folder.test("t/1", "1\n", "1.0\n");
    folder
}

#[test]
fn a_flag_wins_over_cairn_toml() {
    let folder = with_settings("\u{feff}tolerance = 0.01\r\ncases = 20\r\n");
    for command in ["stress sol.py", "judge sol.py t"] {
        folder.run(command).exits(0).says("using cairn.toml: ").says("--tolerance=0.01");
        folder.run(&format!("{command} --tolerance 1e-6")).exits(1);
        folder.run(&format!("{command} --exact")).exits(1);
    }
}

#[test]
fn cairn_toml_names_no_program_and_its_mistakes_are_named() {
    for (settings, cause) in [
        ("ref = 'touch x'", "cannot name a program"),
        ("out = '/'", "cannot name a program or a path"),
        ("time_limit = 2", "`time_limit` is no flag"),
        ("time-limit = -1", "--time-limit"),
        ("time-limit = ", "line 1"),
        ("[time-limit]", "needs a number"),
    ] {
        let message = with_settings(settings).run("stress sol.py").refuses(2);
        assert!(message.contains("cairn.toml") && message.contains(cause), "{settings}: {message}");
    }
}
