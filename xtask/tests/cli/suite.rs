//! `cairn suite`.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Folder, repository};

/// The problem is to print the number that is read. Each script is wrong from some number up.
fn copying() -> Folder {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 1000\n");
    for from in [5, 50] {
        folder.script(
            &format!("from-{from}"),
            &format!("read x; [ $x -lt {from} ] && echo $x || echo 0"),
        );
    }
    folder.script("at-3", "read x; [ $x != 3 ] && echo $x");
    folder
}

fn suite(programs: &str) -> String {
    format!("suite {programs} --ref cat --out t --seed 1 --cases 100")
}

fn inputs(folder: &Folder) -> Vec<String> {
    let names = folder.list("t").into_iter().filter(|name| name.ends_with(".in"));
    names.map(|name| folder.read(&format!("t/{name}")).trim().to_owned()).collect()
}

#[test]
fn few_small_tests_fail_every_program_and_a_second_run_only_adds() {
    let folder = copying();
    // The test for `from-5` becomes needless, since the one for `from-50` fails both.
    let report = folder.run(&suite("./from-5 ./from-50")).exits(0).stdout;
    assert_eq!(inputs(&folder), ["1", "50", "1000"]);
    assert!(report.contains("002           1  WA  ./from-5\n"), "{report}");
    assert_eq!(folder.read("t/002.out"), "50\n");

    let ran = folder.run(&suite("./from-5 ./from-50 ./at-3 cat")).exits(1);
    assert_eq!(inputs(&folder), ["1", "50", "1000", "3"]);
    assert!(ran.stdout.ends_with("1 of 4 programs survived every test\n  cat\n"), "{}", ran.stdout);
}

#[test]
fn programs_in_a_subfolder_get_the_problem_s_spec_settings_and_checker() {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 9\n").write("cairn.toml", "ignore-case = true");
    folder.write("sol.py", "print('yes')").write("others/upper.py", "print('YES')");
    let run = |flags: &str| {
        folder.run(&format!("suite others/upper.py --ref sol.py --out t --cases 9 {flags}"))
    };
    for flags in ["", "--spec input.spec"] {
        assert!(run(flags).exits(1).stdout.ends_with("every test\n  others/upper.py\n"));
    }
    folder.run("judge others/upper.py t").exits(0);

    let checker = "import sys\nsys.exit(open(sys.argv[2]).read().lower() != 'yes\\n')";
    folder.write("cairn.toml", "").write("checker.py", checker);
    run("").exits(1).says("--checker checker.py");
}

#[test]
fn a_reference_that_fails_a_sample_writes_no_test() {
    let folder = copying();
    folder.test("samples/1", "70", "70");
    folder.run("suite --ref ./from-50 --out t --cases 9").exits(3).says("the set-up is broken");
    assert!(!folder.list(".").contains(&"t".to_owned()));
}

#[test]
fn it_is_no_success_if_no_program_compiles() {
    copying().write("bad.c", "int").run(&suite("bad.c")).exits(3).says("no PROGRAM compiles");
}

fn answers(folder: &Folder, is_wanted: impl Fn(usize) -> bool) -> BTreeSet<String> {
    let numbered = (1..).zip(inputs(folder));
    let wanted = numbered.filter(|(_, input)| is_wanted(input.split_whitespace().count()));
    wanted.map(|(number, _)| folder.read(&format!("t/{number:03}.out"))).collect()
}

#[test]
fn large_tests_differ_and_a_rare_answer_is_found() {
    let run = |answer: &str, cases: u32| {
        let folder = Folder::new();
        folder.write("input.spec", "n\na[n]\n1 <= n <= 40\n1 <= a <= 1000\n");
        folder
            .write("sol.py", format!("_, *a = map(int, open(0).read().split())\nprint({answer})"));
        let ran = folder.run(&format!("suite --ref sol.py --out t --seed 1 --cases {cases}"));
        (
            ran.exits(0).stderr,
            answers(&folder, |values| values >= 20).len(),
            answers(&folder, |_| true).len(),
        )
    };
    assert_eq!(run("sum(a)", 9).1, 8);
    let (_, among_large, among_all) = run("sum(a) % 101 == 77", 3000);
    assert_eq!((among_large, among_all), (2, 2));
    assert_eq!(run("a == [2, 1, 2]", 3000).2, 2);
    assert!(run("0", 9).0.contains("one output passes every test"));
}

#[test]
fn a_different_file_is_never_overwritten() {
    let folder = copying();
    folder.test("t/mine", "1\n", "1\n").write("t/001.out", "notes");
    folder.run(&suite("./from-5")).exits(2).says("t/001.out exists");
    assert_eq!(folder.read("t/001.out"), "notes");
}

#[test]
fn a_reference_that_prints_nothing_makes_no_tests() {
    let folder = copying();
    folder.run("suite ./from-5 --ref true --out t --cases 9").exits(3).says("printed nothing");
    assert!(!folder.path("t").exists());
}

#[test]
fn a_failure_that_does_not_happen_every_time_does_not_count() {
    let folder = copying();
    folder.write("runs", "").write("broken.c", "int main(");
    folder.script(
        "moody",
        r#"echo >> "$HERE/runs"; [ $(($(wc -l < "$HERE/runs") % 3)) = 0 ] || cat"#,
    );
    let ran = folder.run(&(suite("./moody broken.c") + " -j 1 --json")).says("not every time");
    let programs = ran.exits(1).json()["programs"].take();
    assert_eq!([&programs[0]["verdict"], &programs[1]["verdict"]], ["CE", "AC"]);
}

#[test]
fn one_small_suite_for_each_game_fails_the_wrong_fixtures_and_no_others() {
    for (problem, cases) in [("pebble", 300), ("stones", 700), ("stones-hdu", 13_000)] {
        let (folder, fixtures) = (Folder::new(), repository().join("fixtures").join(problem));
        folder.copy_all(&fixtures.join("solutions"));
        let is_wrong = |name: &String| {
            let source = folder.read(name);
            let mut declared =
                source.lines().map_while(|line| Some(line.split_once(" expect: ")?.1));
            declared.any(|outcome| !outcome.starts_with("AC") && !outcome.contains(" with "))
        };
        let sources = folder.list("").into_iter().filter(|name| !name.starts_with('.'));
        let (wrong, right): (Vec<_>, Vec<_>) = sources.partition(is_wrong);

        let command =
            format!("suite {problem} {} --out t --seed 1 --cases {cases}", wrong.join(" "));
        assert!(!folder.run(&command).exits(0).stdout.contains("No test reaches"));
        assert!(inputs(&folder).len() <= wrong.len() + 11);
        let judged =
            folder.run(&format!("judge {} true t --json", wrong.join(" "))).exits(1).json();
        assert!(judged["programs"].as_array().unwrap().iter().all(|it| it["verdict"] != "AC"));
        folder.run(&format!("judge {} t", right.join(" "))).exits(0);
    }
}

/// A package of the example that has a spec, a validator and a checker.
fn package() -> Folder {
    let folder = Folder::new();
    folder.copy_example("checker").write("crashes.py", "raise SystemExit(1)");
    folder
        .run(
            "suite sol.cpp crashes.py --where 'n <= 50' --out pairs --package --seed 1 --cases 200",
        )
        .exits(0);
    folder
}

#[test]
fn a_package_does_what_it_declares() {
    let folder = package();
    assert_eq!(folder.list("pairs/submissions"), ["accepted", "run_time_error", "wrong_answer"]);
    assert!(
        folder.run("judge pairs").exits(0).stdout.contains("3 of 3 submissions did as declared")
    );

    folder.write("pairs/problem_statement/problem.en.tex", "mine");
    folder.run("suite sol.cpp --where 'n <= 50' --out pairs --package --cases 200").exits(0);
    assert_eq!(fs::read(folder.path("pairs/problem_statement/problem.en.tex")).unwrap(), b"mine");
    folder.run("suite sol.cpp --out My-Package --package").exits(2).says("only a-z and 0-9");
}

#[test]
#[ignore = "needs problemtools and pypy3"]
fn a_package_passes_verifyproblem() {
    let folder = package();
    let mut verify = std::process::Command::new("verifyproblem");
    verify.arg(folder.path("pairs")).args(["-p", "config", "validators", "data", "submissions"]);
    let output = verify.output().unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(report.contains("0 errors, 0 warnings"), "{report}");
}
