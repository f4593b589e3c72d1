//! A helper's word counts only if it meant it, and a crash is known by what it was.

use judge::{Checker, CheckerStyle, Comparison, Error, Options, Program, Runner, Workplace};

use crate::support::{build, shell, tests, write};

tests! {
    only_a_deliberate_end_of_a_validator_rejects,
    a_crash_is_known_by_its_kind_and_line_but_not_by_its_values,
    only_a_sanitizer_s_own_report_is_its_finding,
    a_cms_checker_gives_a_score,
    a_checker_that_rejects_nothing_is_an_error,
    a_short_output_is_wrong_though_it_crashes_the_checker,
}

fn helper(runner: &Runner, file: &str, source: &str) -> Program {
    write(file, source);
    let options = Options::default().for_helper(Workplace::Private);
    Program::build(runner, file.as_ref(), &options).unwrap()
}

/// Each program ends in the way that its input names.
const ENDINGS: [(&str, &str); 4] = [
    (
        "a.py",
        "import random, sys
def deep(): deep()
way = input()
if way == 'exit': sys.exit('too large')
assert way != 'assert'
if way == 'throw': raise ValueError('too large')
if way == 'index' and [][0]: raise ValueError()
if way == 'library': random.randrange(0)
if way == 'deep': deep()",
    ),
    (
        "a.cpp",
        r#"#include <cassert>
        #include <iostream>
        #include <stdexcept>
        int main() {
            std::string way;
            std::cin >> way;
            if (way == "exit") return 3;
            assert(way != "assert");
            if (way == "throw") throw std::out_of_range("too large");
            if (way == "index") way.at(99);
            if (way == "library") std::stoi(way);
            if (way == "deep") *(volatile int *)0 = 1;
        }"#,
    ),
    (
        "A.java",
        r#"class A { public static void main(String[] a) {
            String way = new java.util.Scanner(System.in).next();
            if (way.equals("exit")) System.exit(1);
            assert !way.equals("assert");
            if (way.equals("throw")) throw new IllegalArgumentException("too large");
            if (way.equals("index")) a[0] = way;
            if (way.equals("library")) Integer.parseInt(way);
            if (way.equals("deep")) new Thread(null, () -> deep(), "deep", 1 << 20).start();
        } static void deep() { deep(); } }"#,
    ),
    (
        "a.rs",
        r#"fn deep(n: u64) -> u64 { std::hint::black_box(deep(n + 1)) + 1 }
        fn main() {
            let way = std::io::read_to_string(std::io::stdin()).unwrap();
            if way == "exit" { std::process::exit(43); }
            assert!(way != "assert");
            if way == "throw" { panic!("too large"); }
            if way == "index" { print!("{}", way.as_bytes()[99]); }
            if way == "library" { way.parse::<u8>().unwrap(); }
            if way == "deep" { std::thread::spawn(|| deep(0)).join().unwrap(); }
        }"#,
    ),
];

fn only_a_deliberate_end_of_a_validator_rejects() {
    let runner = Runner::default();
    for (file, source) in ENDINGS {
        let validator = helper(&runner, file, source);
        let word = |way: &str| match validator.validate(way.as_bytes()) {
            Ok(validation) => validation.rejection.map_or("valid", |_| "invalid"),
            Err(Error::Helper(_)) => "crash",
            Err(other) => panic!("{other}"),
        };
        assert_eq!(word("fine"), "valid", "{file}");
        assert_eq!(["exit", "assert", "throw"].map(word), ["invalid"; 3], "{file}");
        assert_eq!(["index", "library", "deep"].map(word), ["crash"; 3], "{file}");
    }
}

fn a_crash_is_known_by_its_kind_and_line_but_not_by_its_values() {
    let runner = Runner::default();
    let cause = |program: &Program, way: &str| {
        program.run(&[], way.as_bytes()).unwrap().fault.unwrap().cause
    };
    for ((file, source), expected) in ENDINGS.into_iter().zip([
        "exit code 1: IndexError at a.py:7",
        "signal 6 (SIGABRT): std::out_of_range",
        "exit code 1: ArrayIndexOutOfBoundsException at A.java:6",
        "exit code 101: panic at a.rs:7",
    ]) {
        let program = helper(&runner, file, source);
        assert_eq!(cause(&program, "index"), expected);
        assert!(["assert", "library"].iter().all(|way| cause(&program, way) != expected));
    }
    let program = helper(&runner, "b.py", "int(input())");
    assert_eq!(cause(&program, "x"), cause(&program, "other"));
}

fn only_a_sanitizer_s_own_report_is_its_finding() {
    let source = "#include <assert.h>\n#include <stdio.h>
        int main() { int n; scanf(\"%d\", &n); assert(n); printf(\"%d\", n * n); }";
    write("a.c", source);
    let program = build(&Runner::default(), "a.c", |it| {
        it.instrument = Some(judge::Instrument::StrictSanitizers)
    });
    let [own, one, other] =
        ["0", "70000", "99999"].map(|n| program.run(&[], n.as_bytes()).unwrap());
    assert!(own.fault.is_some() && !own.sanitizer_report.unwrap().is_harmful());
    assert!(
        one.sanitizer_report
            .unwrap()
            .to_string()
            .starts_with("a.c:3: runtime error: signed integer")
    );
    assert_eq!(one.fault.unwrap().cause, other.fault.unwrap().cause);
}

/// `source` has the texts of its three files in `files`.
fn checker(runner: &Runner, style: CheckerStyle, source: &str) -> Comparison {
    let source = format!("import sys\nfiles = [open(it).read() for it in sys.argv[1:]]\n{source}");
    Checker::new(helper(runner, "check.py", &source), style).into()
}

/// `AC`, the detail of a WA, or `error`.
fn word(runner: &Runner, comparison: &Comparison, output: &str, answer: Option<&str>) -> String {
    let run = build(runner, "cat", |_| ()).run(&[], output.as_bytes()).unwrap();
    match comparison.check(&run, b"3\n", answer.map(str::as_bytes)) {
        Ok(fault) => fault.map_or("AC".to_owned(), |fault| fault.detail),
        Err(_) => "error".to_owned(),
    }
}

fn a_cms_checker_gives_a_score() {
    let runner = &Runner::default();
    let source = "assert files[:2] == ['3\\n', 'answer']\nprint(files[2])\nsys.stderr.write('why')";
    let cms = checker(runner, CheckerStyle::Cms, source);
    let words = ["1.0", "0.5", "0", "2", "yes"].map(|it| word(runner, &cms, it, Some("answer")));
    assert_eq!(words, ["AC", "score 0.5: why", "score 0: why", "error", "error"]);
}

fn a_checker_that_rejects_nothing_is_an_error() {
    let runner = &Runner::default();
    let complaint = |source: &str, answers: &[&str]| {
        let comparison = checker(runner, CheckerStyle::Testlib, source);
        for answer in answers {
            assert_eq!(word(runner, &comparison.cold(), answer, Some(answer)), "AC");
        }
        comparison.require_discerning().err().map(|error| error.to_string())
    };
    assert!(complaint("", &["1"]).unwrap().contains("accepts plain garbage"));
    let talker = "print('OK' if int(files[1]) == 2 else 'Wrong answer')";
    assert!(complaint(talker, &["1"]).unwrap().contains("ends as if it accepted"));
    let score = "print(float(files[1] == files[2]))";
    assert!(complaint(score, &["1"]).unwrap().contains("--checker-style cms"));

    let lenient = "assert files[2] in ('', 'any') or files[1] == files[2]";
    assert_eq!(complaint(lenient, &[""]), None);
    assert_eq!(complaint(lenient, &["any", "1"]), None);
    assert_eq!(complaint("assert int(files[1]) > 0", &["1"]), None);
    assert!(complaint("int(files[1])", &["1"]).unwrap().contains("every number changed"));

    let kattis =
        Comparison::from(Checker::new(shell(runner, "exit 42", |_| ()), CheckerStyle::Kattis));
    for (output, is_sound) in [("1", true), ("2", false)] {
        assert_eq!(word(runner, &kattis, output, Some("1")), "AC");
        assert_eq!(kattis.require_discerning().is_ok(), is_sound);
    }
}

fn a_short_output_is_wrong_though_it_crashes_the_checker() {
    let runner = &Runner::default();
    let is_short = |source: &str, output, answer| {
        let word = word(runner, &checker(runner, CheckerStyle::Testlib, source), output, answer);
        assert!(word == "error" || word.starts_with("the output is too short"), "{word}");
        word != "error"
    };
    for source in [
        "a, b, c = map(int, files[1].split())",
        "words = iter(files[1].split())\nfor _ in 'abc': next(words)",
        "assert int(files[1].split()[2]) == 3",
    ] {
        for (output, answer) in [("1 2\n", Some("1 2 3\n")), ("", Some("1 2 3\n")), ("1 2\n", None)]
        {
            assert!(is_short(source, output, answer), "{source} on {output:?}");
        }
    }
    for broken in ["files[0].split()[1]", "assert len(files[1].split()) == 2\n[][0]"] {
        assert!(!is_short(broken, "1 2\n", Some("3 4\n")) && !is_short(broken, "1 2\n", None));
    }
}
