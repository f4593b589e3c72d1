//! A package that `cairn suite` writes judges as cairn did, and needs none of the user's other files.

use std::fs::{self, File};
use std::process::Command;

use crate::support::{Folder, repository};

const SUITE: &str = "--spec input.spec --out p --package --seed 1 --cases 40";

/// The problem is to print the number that is read.
fn copying() -> Folder {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 1000\n").write("right.py", "print(input())");
    folder.write("wrong.py", "print(min(int(input()), 9))");
    folder
}

/// Programs that need a header above them, a module, `ONLINE_JUDGE`, or another name.
fn scattered() -> Folder {
    let folder = copying();
    folder.write("lib/read.h", "#include \"../lib/more/number.c\"");
    folder.write("lib/more/number.c", "int number(void) { int n; scanf(\"%d\", &n); return n; }");
    let right = "#include <stdio.h>\n#include \"../lib/read.h\"\n#ifdef ONLINE_JUDGE
        int main(void) { printf(\"%d\", number()); }\n#endif";
    folder.write("src/a+b.c", right).write("src/tools/cap.py", "CAP = 9");
    folder.write("src/near.py", "from tools.cap import CAP");
    folder.write("src/wrong.py", "import sys, near\nprint(min(int(input()), near.CAP))");
    folder.write("other/wrong.py", "print(1)").write("c++ fan.py", "print(2)");
    let programs = "src/wrong.py wrong.py other/wrong.py 'c++ fan.py' right.py";
    let ran = folder.run(&format!("suite {programs} --ref src/a+b.c --tolerance 0.01 {SUITE}"));
    ran.exits(1).says("`right.py` is not in the package");
    ["src", "lib"].iter().for_each(|part| fs::remove_dir_all(folder.path(part)).unwrap());
    folder
}

#[test]
fn each_program_is_whole_and_no_survivor_is_accepted() {
    let folder = scattered();
    assert_eq!(folder.list("p/submissions/accepted"), ["a_b"]);
    let wrong = ["c___fan.py", "wrong", "wrong.py", "wrong_"];
    assert_eq!(folder.list("p/submissions/wrong_answer"), wrong);
    let mut judge = folder.command("judge p");
    let ran = folder.finish(judge.env("CFLAGS", "-UONLINE_JUDGE").output().unwrap());
    assert!(ran.exits(0).stdout.contains("5 of 5 submissions"));

    // Only a real number may be a little off.
    folder.write("near.py", "print(int(input()) * 1.005)").run("judge near.py p").exits(0);
    folder.write("off.py", "print(int(int(input()) * 1.005))").run("judge off.py p").exits(1);
}

/// The exit codes of the package's output validator for these outputs, where the answer is `1 2`.
fn words<const N: usize>(checker: &str, flags: &str, outputs: [&str; N]) -> [i32; N] {
    let folder = copying();
    folder.write(
        "check.py",
        format!("import sys\ntexts = [open(it).read() for it in sys.argv[1:]]\n{checker}"),
    );
    folder
        .run(&format!("suite wrong.py --ref right.py --checker check.py {flags} {SUITE}"))
        .exits(0);
    outputs.map(|output| {
        folder.write("output.txt", output).write("answer.txt", "1 2");
        let mut run = Command::new("sh");
        run.args(["p/output_validators/validator/run", "answer.txt", "answer.txt", "."]);
        run.current_dir(folder.path("")).stdin(File::open(folder.path("output.txt")).unwrap());
        run.output().unwrap().status.code().unwrap()
    })
}

#[test]
fn a_checker_s_crash_is_its_own_failure_unless_the_output_is_unreadable() {
    let checker = "found, wanted = ([*map(int, it.split())] for it in texts[1:])
1 / found[0]
assert all(found[at] == it for at, it in enumerate(wanted))";
    assert_eq!(words(checker, "", ["1 2", "1 3", "1", "x", "0 2"]), [42, 43, 43, 43, 1]);
    let scorer =
        "print('none' if texts[2] == '?' else float(texts[1].split() == texts[2].split()))";
    assert_eq!(words(scorer, "--checker-style cms", ["1 2", "1 3", "?"]), [42, 43, 1]);
}

fn interactive() -> Folder {
    let folder = copying();
    let talk = "import sys\nx = int(open(sys.argv[1]).read())\nprint(x, flush=True)\nassert int(input()) == x";
    folder.write("talk.py", talk).write("quits.py", "raise SystemExit(3)");
    folder.run(&format!("suite quits.py wrong.py --interactor talk.py {SUITE}")).exits(0);
    folder.write("p/submissions/accepted/right.py", folder.read("right.py"));
    folder
}

#[test]
fn an_interactive_package_shows_a_right_dialogue() {
    let folder = interactive();
    assert_eq!(folder.read("p/data/sample/001.interaction"), "<1\n>1\n");
    folder.run("judge p").exits(0);
}

#[test]
fn a_package_of_release_1368a95_opens_and_can_be_extended() {
    let folder = Folder::new();
    folder.copy_all(&repository().join("xtask/tests/written-by-1368a95"));
    assert!(folder.run("judge halves").exits(0).stdout.contains("2 of 2 submissions"));

    folder.write("off.py", "n = int(input())\nprint(n + n // 900, n / 2)");
    let flags = "--gen gen.py --ref right.c --validator valid.py --tolerance 0.01 --out halves";
    folder.run(&format!("suite a+b.py off.py {flags} --package --seed 1 --cases 300")).exits(0);
    assert_eq!(folder.list("halves/submissions/wrong_answer"), ["a_b.py", "off.py"]);
    assert!(folder.run("judge halves").exits(0).stdout.contains("3 of 3 submissions"));
}

#[test]
#[ignore = "needs problemtools and pypy3"]
fn each_kind_passes_verifyproblem() {
    for folder in [scattered(), interactive()] {
        let mut verify = Command::new("verifyproblem");
        verify.arg(folder.path("p")).args(["-p", "config", "validators", "data", "submissions"]);
        let output = verify.output().unwrap();
        let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(report.contains(" 0 errors"), "{report}");
    }
}
