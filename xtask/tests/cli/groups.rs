//! Subtasks, their points, the time limit, and a package that needs no cairn.

use std::fs::File;
use std::process::Command;

use serde_json::json;

use crate::support::Folder;

const GROUPS: &str = "--group 'small:30:x <= 9' --group full:70";
const PACKAGE: &str = "--ref sol.cpp --out p --package --seed 1 --cases 60";

/// The problem is to print two numbers whose sum is x. The solutions and the checker share a header.
fn splitting() -> Folder {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 1000\n");
    folder.write(
        "common/io.h",
        "#include <cstdio>\nint next(FILE *f) { int n = -9999; fscanf(f, \"%d\", &n); return n; }",
    );
    let source = |name, main: &str| {
        _ = folder.write(name, format!("#include \"common/io.h\"\nint main{main}\n"))
    };
    source("sol.cpp", "() { printf(\"0 %d\", next(stdin)); }");
    source("digit.cpp", "() { printf(\"%d 0\", next(stdin) % 10); }");
    source(
        "checker.cpp",
        "(int, char **v) { FILE *out = fopen(v[2], \"r\"); return next(out) + next(out) != next(fopen(v[1], \"r\")); }",
    );
    folder.write("never.py", "print(0, 0)");
    folder
}

fn package() -> Folder {
    let folder = splitting();
    folder.run(&format!("suite digit.cpp never.py {GROUPS} {PACKAGE}")).exits(0);
    folder
}

#[test]
fn each_group_has_its_own_bounds_and_a_small_solution_scores_just_its_own() {
    let folder = splitting();
    let suite = |groups: &str| {
        folder.run(&format!("suite digit.cpp --ref sol.cpp --out t --seed 1 --cases 60 {groups}"))
    };
    assert!(suite(GROUPS).exits(0).stdout.contains("digit.cpp     30     0      30\n"));
    let small = folder.run("validate input.spec t/small --where 'x <= 9' --exact").exits(0);
    assert!(!small.stdout.contains("No test reaches"), "{}", small.stdout);

    let judged =
        folder.run("judge sol.cpp digit.cpp never.py t --checker checker.cpp --json").json();
    assert_eq!(
        [0, 1, 2].map(|at| judged["programs"][at]["points"].as_f64()),
        [100.0, 30.0, 0.0].map(Some)
    );
    let alone = folder.run("judge digit.cpp t --checker checker.cpp --json").exits(1).json();
    assert_eq!(alone["groups"][1], json!({ "name": "small", "points": 30.0, "passed": true }));

    suite("--group 'small:45:x <= 9' --group full:55").exits(0);
    assert!(folder.run("judge digit.cpp t --checker checker.cpp").stdout.contains("  45\n"));
    suite("--group full:100").exits(2).says("in no group that --group names");
    suite("").exits(2).says("in no group that --group names");
    suite("--group 'small:30:x <= 5' --group full:70").exits(2).says("t/small/");
    suite("--group ../up:1").exits(2).says("a name has letters");
    suite("--group a:1 --group A:2").exits(2).says("two groups");
}

#[test]
fn a_failure_counts_in_every_group_that_allows_its_input() {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 1000\n");
    folder.script("odd", "read x; [ $x != 731 ] && echo $x");
    let groups = "--group a:1 --group 'b:2:x <= 731' --group c:4 --group 'd:8:x <= 9'";
    folder.run(&format!("suite ./odd --ref cat {groups} --out t --seed 1 --cases 30")).exits(0);
    assert_eq!(folder.run("judge ./odd t --json").json()["points"], 8.0);
}

#[test]
fn a_large_test_has_its_numbers_on_one_scale() {
    let folder = Folder::new();
    folder.write("input.spec", "n c\nw[n]\n1 <= n <= 200\n1 <= c <= 10^9\n1 <= w <= 100\n");
    let reading = "n, c, *w = map(int, open(0).read().split())\n";
    folder.write("sol.py", format!("{reading}print(sum(x for x in w if x <= c))"));
    folder.write(
        "lax.py",
        format!("{reading}print(sum(x for x in w if x <= c or c > 3 and n > 99))"),
    );
    folder.run("suite --ref sol.py --out t --seed 1 --cases 9").exits(0);
    folder.run("judge lax.py t").exits(1);
}

#[test]
fn a_folder_keeps_its_kind() {
    let folder = splitting();
    let suite =
        |flags: &str| folder.run(&format!("suite --ref sol.cpp --seed 1 --cases 9 {flags}"));
    suite("--out t").exits(0);
    suite("--out t --package").exits(2).says("no part of a package");
    suite("--out p --package").exits(0);
    suite("--out p").exits(2).says("add --package");
    suite("--out p --package --group all:1").exits(2).says("cannot gain or lose its groups");
    suite("--out p --package --time-limit 5").exits(0).says("keeps its own limits");
    suite("--out u --group 'a:1:y < 5'").exits(2).says("--group a");
}

#[test]
fn a_package_carries_its_groups_and_a_validator_that_knows_them() {
    let folder = package();
    assert_eq!(folder.list("p/submissions/partially_accepted"), ["digit"]);
    let judged = folder.run("judge p --json").exits(0).json();
    assert_eq!(
        [0, 1, 2].map(|at| judged["programs"][at]["points"].as_f64()),
        [100.0, 30.0, 0.0].map(Some)
    );

    assert_eq!(folder.list("p/input_validators"), ["spec.cpp"]);
    folder.write("own.cpp", folder.run("validate input.spec --emit cpp").exits(0).stdout);
    let codes = |source: &str, arguments: &[&str]| {
        let mut compiler = Command::new("g++");
        assert!(
            compiler
                .args([source, "-o", "v"])
                .current_dir(folder.path(""))
                .status()
                .unwrap()
                .success()
        );
        ["9\n", "10\n", "9 \n"].map(|input| {
            let input = File::open(folder.write("x", input).path("x")).unwrap();
            Command::new(folder.path("v"))
                .args(arguments)
                .stdin(input)
                .output()
                .unwrap()
                .status
                .code()
                .unwrap()
        })
    };
    assert_eq!(codes("own.cpp", &[]), [0, 0, 3]);
    assert_eq!(codes("p/input_validators/spec.cpp", &["--group", "small"]), [42, 43, 43]);
}

#[test]
fn judge_says_whether_a_time_limit_separates_right_from_slow() {
    let folder = Folder::new();
    let works_for =
        |seconds| format!("import time\nwhile time.process_time() < {seconds}: pass\nprint(1)");
    folder.write("p/problem.yaml", "").write("p/.timelimit", "0.5");
    folder.write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "1");
    folder.write("p/submissions/accepted/right.py", works_for(0.3));
    let compared = |seconds| {
        folder.write("p/submissions/time_limit_exceeded/slow.py", works_for(seconds));
        let limit = folder.run("judge p --json").json()["time_limit"].take();
        [&limit["separable"], &limit["fastest_too_slow"]["stopped"]].map(|it| it.as_bool().unwrap())
    };
    assert_eq!([9.0, 0.7, 0.0].map(compared), [[true, true], [true, false], [false, false]]);
    assert!(folder.run("judge p").stdout.contains("No time limit separates them."));
}

#[test]
#[ignore = "needs problemtools and pypy3"]
fn a_package_with_groups_passes_verifyproblem_with_no_cairn() {
    let folder = package();
    std::fs::remove_dir_all(folder.path("common")).unwrap();
    let path = std::env::var_os("PATH").unwrap();
    let path = std::env::split_paths(&path).filter(|it| !it.join("cairn").exists());
    let mut verify = Command::new("verifyproblem");
    verify.arg(folder.path("p")).args(["-p", "config", "validators", "data", "submissions"]);
    let output = verify.env("PATH", std::env::join_paths(path).unwrap()).output().unwrap();
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(report.contains(" 0 errors") && report.contains("AC (30"), "{report}");

    let mut search = Command::new("grep");
    search
        .args(["-rF", "-e", env!("CARGO_BIN_EXE_cairn"), "-e"])
        .args([folder.path(""), folder.path("p")]);
    assert_eq!(
        search.status().unwrap().code(),
        Some(1),
        "the package names a path of this machine"
    );
}
