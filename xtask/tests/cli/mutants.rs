//! `cairn mutate` and `cairn suite --mutants`.

use serde_json::Value;

use crate::support::Folder;

/// The problem is to print 1 if the number is at least 500, in each language.
const SOURCES: [(&str, &str); 4] = [
    ("sol.py", "from lib import read\nprint(int(read() >= 500))\n"),
    ("sol.c", "#include \"lib/read.h\"\nint main(void) { printf(\"%d\", number() >= 500); }\n"),
    ("sol.cpp", "#include \"lib/read.h\"\nint main() { printf(\"%d\", number() >= 500); }\n"),
    (
        "Sol.java",
        "public class Sol { public static void main(String[] words) {\n\
         System.out.println(new java.util.Scanner(System.in).nextInt() >= 500 ? \"1\" : \"0\"); } }\n",
    ),
];

fn threshold() -> Folder {
    let folder = Folder::new();
    folder
        .write("input.spec", "x\n1 <= x <= 1000\n")
        .write("lib.py", "def read(): return int(input())");
    folder.write(
        "lib/read.h",
        "#include <stdio.h>\nint number(void) { int n; scanf(\"%d\", &n); return n; }",
    );
    SOURCES.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder.test("t/low", "1\n", "0\n").test("t/high", "1000\n", "1\n");
    folder
}

fn survivors(json: &Value) -> Vec<String> {
    let all = json["mutants"].as_array().unwrap().iter();
    let survivors = all.filter(|it| it["verdict"] == "AC");
    survivors.map(|it| format!("{}: {}", it["line"], it["change"].as_str().unwrap())).collect()
}

#[test]
fn a_slip_survives_until_a_test_shows_it_in_every_language() {
    for (name, text) in SOURCES {
        let folder = threshold();
        let weak = survivors(&folder.run(&format!("mutate {name} t --json")).exits(1).json());
        assert!(weak.iter().any(|it| it.starts_with("2: ") && it.ends_with(" > 500`")), "{weak:?}");
        folder.test("t/edge", "500\n", "1\n").test("t/under", "499\n", "0\n");
        assert!(folder.run(&format!("mutate {name} t")).exits(0).stdout.starts_with("No survivor"));
        assert_eq!(folder.read(name), text);
    }
}

#[test]
fn only_a_right_source_with_mutants_is_scored() {
    let folder = threshold();
    folder.run("mutate cat t").exits(2).says("C, C++, Python or Java");
    folder.write("plain.py", "print(input())").run("mutate plain.py t").exits(2).says("no mutants");
    let source = "print(int(int(input()) >= int(open(__file__ + '.txt').read())))";
    folder.write("near.py", source).write("near.py.txt", "500");
    folder.run("mutate near.py t").exits(3).says("an unchanged copy");
    folder.test("t/stale", "7\n", "1\n").run("mutate sol.py t").exits(3).says("WA on test stale");
}

#[test]
fn a_line_that_cannot_be_switched_keeps_its_mutants() {
    let folder = threshold();
    let source = "#include \"lib/read.h\"\ntemplate <bool B> int twice() { return B; }\nint main() {\n\
                  int x = number();\nint one = twice<(1 >= 1)>();\nprintf(\"%d\", x >= 500 ? one : 0);\n}";
    let json = folder.write("odd.cpp", source).run("mutate odd.cpp t --json").exits(1).json();
    assert!(survivors(&json).contains(&"6: `x >= 500` becomes `x > 500`".to_owned()), "{json}");
    assert!(json["mutants"].as_array().unwrap().iter().any(|it| it["verdict"] == "WA"), "{json}");
}

#[test]
fn a_suite_adds_what_the_mutants_need_and_lists_those_that_are_right() {
    let folder = threshold();
    folder.write("sol.py", "x = int(input())\nif x < 1: x = 1\nprint(int(x >= 500))\n");
    let suite = "suite --ref sol.py --mutants --out t --seed 1 --cases 1100 --json";
    let untold = survivors(&folder.run(suite).exits(0).json());
    assert!(untold.iter().all(|it| it.starts_with("2: ")) && !untold.is_empty(), "{untold:?}");
    assert_eq!(survivors(&folder.run("mutate sol.py t --json").exits(1).json()), untold);

    let tests = folder.list("t");
    assert!(tests.len() <= 2 * 7, "{tests:?}");
    folder.run(suite).exits(0);
    assert_eq!(folder.list("t"), tests);
}

#[test]
fn a_suite_takes_a_rare_path_that_no_mutant_asks_for() {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 1000\n");
    // Neither a `match` nor what it prints has a slip.
    folder.write(
        "sol.py",
        "x = input()\nmatch x:\n    case '37': print('rare')\n    case _: print(len(x) > 1)",
    );
    folder.write("wrong.py", "print(len(input()) > 1)");
    folder.run("suite --ref sol.py --mutants --out t --seed 1 --cases 200").exits(0);
    folder.run("judge wrong.py t").exits(1);
}

#[test]
fn a_folder_of_any_plain_tests_cannot_become_a_package() {
    let folder = threshold();
    folder.run("suite --ref sol.py --out t --package").exits(2).says("no part of a package");
}
