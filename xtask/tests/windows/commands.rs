//! Each command, and the builds behind them.

use std::fs;
use std::process::Command;

use crate::support::{Folder, outcome, repository};

const ECHO: &str =
    "#include <cstdio>\nint main() { int x; scanf(\"%d\", &x); printf(\"%d\\n\", x); }";

#[test]
fn the_readme_s_first_example_prints_what_it_shows() {
    let folder = Folder::new();
    for name in ["statement.txt", "sol.cpp", "brute.py"] {
        folder.copy(&format!("examples/window/{name}"), name);
    }
    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let example =
        readme.split("```").nth(1).unwrap().replace("  cairn stress", "  cargo xtask stress");
    for step in example.split("$ cairn ").skip(1) {
        let (command, shown) = step.split_once('\n').unwrap();
        let both = fs::File::create(folder.path(".screen")).unwrap();
        folder.command(command).stdout(both.try_clone().unwrap()).stderr(both).status().unwrap();
        // How many tiny inputs run before the failure depends on the clock.
        let [printed, shown] = [&folder.read(".screen").replace('\\', "/"), shown].map(|text| {
            String::from_iter(
                text.split_inclusive('\n').filter(|it| !it.starts_with("Found after ")),
            )
        });
        assert_eq!(printed, shown);
    }
    assert_eq!(folder.read("counterexamples/input/70a6fbb59e7360ad.out"), "-1\n");
}

#[test]
fn undefined_behaviour_is_found_with_its_line_and_a_pass_says_what_it_lacks() {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 4\n").write("brute.py", "print(input())");
    let short = "#include <cstdio>\nint seen[4];\nint main() { int x; scanf(\"%d\", &x);\n\
                 seen[x]++; printf(\"%d\\n\", x); }";
    let found = folder.write("short.cpp", short).run("stress short.cpp --seed 1 --cases 20 --json");
    let found = found.counterexample();
    assert_eq!(found["input"], "4\n");
    assert!(
        outcome(&found).starts_with("UB short.cpp:4: runtime error: index out of bounds"),
        "{found}"
    );

    let ran = folder.write("right.cpp", ECHO).run("stress right.cpp --seed 1 --cases 6").exits(0);
    assert!(!ran.says("no address sanitizer and are not traced").stdout.contains("sanitizers"));
}

#[test]
fn a_build_is_kept_until_a_header_changes() {
    let folder = Folder::new();
    let source = "#include <cstdio>\n#include \"x.h\"\n\
                  int main(int, char **words) { printf(\"%d\", X); fputs(words[0], stderr); }";
    folder.write("a b/решение.cpp", source).write("a b/Zoë lib/x.h", "#define X 1\r\n");
    folder.test("t/1", "", "1");
    let executable = |code| {
        let mut command = folder.command(r"judge 'a b\решение.cpp' 't\1.in'");
        let ran =
            folder.finish(command.env("CXXFLAGS", "'-IZoë lib'").output().unwrap()).exits(code);
        ran.stdout.lines().find(|line| line.ends_with("program.exe")).unwrap().to_owned()
    };
    let first = executable(0);
    assert_eq!(executable(0), first);
    folder.write("a b/Zoë lib/x.h", "#define X 2\r\n");
    assert_ne!(executable(1), first);
}

#[test]
fn python_is_found_as_py_and_a_backslash_is_part_of_a_path() {
    let folder = Folder::new();
    // Like `py`, the Python of a virtual environment only starts the real one.
    let mut venv = Command::new("python");
    venv.args(["-m", "venv", "--without-pip"]).arg(folder.path("v"));
    // Under Wine, Python cannot start with a stream that is a Linux file, so it inherits none.
    folder.finish(venv.output().unwrap()).exits(0);
    fs::rename(folder.path("v/Scripts/python.exe"), folder.path("v/Scripts/py.exe")).unwrap();
    folder.write("new/sol.py", "print(input())\r\n").test("t/deep/1", "5\r\n", "5\r\n");
    for program in [r"'new\sol.py'", r"'py new\sol.py 10'"] {
        let mut command = folder.command(&format!("judge {program} t --json"));
        command.env("PATH", folder.path(r"v\Scripts")).env_remove("WINEPATH");
        assert_eq!(
            folder.finish(command.output().unwrap()).exits(0).json()["tests"][0]["name"],
            "deep/1"
        );
    }
}

#[test]
fn a_package_is_written_with_lf_and_then_judged_and_scored() {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 9\n").write("sol.py", "print(int(int(input()) >= 5))");
    folder.write("wrong.py", "print(0)");
    let groups = "--group 'small:30:x <= 6' --group full:70";
    folder
        .run(&format!(
            "suite wrong.py --ref sol.py --mutants {groups} --out p --package --seed 1 --cases 10"
        ))
        .exits(0);
    assert!(["0\n", "1\n"].contains(&&*folder.read("p/data/secret/full/001.ans")));
    folder.run("validate input.spec p --exact").exits(0);
    folder.run("judge p").exits(0);
    folder.run("mutate sol.py p").exits(0);
}

#[test]
fn an_input_that_linux_saved_is_replayed() {
    let folder = Folder::new();
    folder.write("a/input.spec", "x\n770 <= x <= 1000\n").write("a/brute.py", "print(input())");
    folder.write("a/sol.py", "x = input()\nprint(0 if x == '777' else x)");
    folder.write("counterexamples/input/.problem", "a/input.spec\n");
    folder.test("counterexamples/input/old", "777\n", "777\n");
    let found = folder.run(r"stress 'a\sol.py' --seed 1 --cases 1 --json").counterexample();
    assert_eq!(found["input"], "777\n");
    assert_eq!(folder.list("counterexamples"), ["input"]);
}

#[test]
fn the_games_are_solved_and_checked() {
    let folder = Folder::new();
    folder.run("stress --seed 1 --cases 300").exits(0);
    let solved = folder.write("in.txt", "6 2\r\nCPPCPC\r\n").run("solve pebble in.txt");
    assert_eq!(solved.exits(0).stdout, "DA\n");
}

#[test]
fn java_prints_utf_8_and_a_decimal_point() {
    let folder = Folder::new();
    let source = r#"class Main { public static void main(String[] words) { System.out.printf("Č %.1f", 0.5); } }"#;
    folder.write("Main.java", source).test("t/1", "", "Č 0.5").run("judge Main.java t").exits(0);
}
