//! What each language needs, and programs that are folders.
//!
//! The ignored tests need tools that `.ci/run` installs.

use std::process::Command;

use crate::building::{detail, expecting};
use crate::support::Folder;

/// Judges `program` on two tests. Between them, the checker saves half a line over each of `files`.
fn survives_saving(folder: &Folder, program: &str, files: &[&str]) {
    let save = |file: &&str| format!("echo 'x = (' > '{}';", folder.path(file).display());
    let saves: String = files.iter().map(save).collect();
    folder.script("check", &format!(r#"{saves} cmp "$2" "$3""#));
    folder.test("t/1", "", "7\n").test("t/2", "", "7\n");
    folder.run(&format!("judge {program} t --checker ./check --jobs 1")).exits(0);
    assert_eq!(folder.read(files[0]), "x = (\n");
}

#[test]
fn python_runs_as_it_was_at_the_start() {
    let folder = Folder::new();
    let source = "'Doc.'\nfrom __future__ import annotations
import os, sys, near
from tools.deep import B
assert __name__ == '__main__' and __doc__ == 'Doc.' and sys.argv == [__file__]
print(near.A + B + int(open(os.path.dirname(__file__) + '/four').read()))";
    folder.write("src/sol.py3", source).write("src/near.py", "A = 1").write("src/four", "4");
    folder.write("src/tools/__init__.py", "").write("src/tools/deep.py", "from .deeper import B");
    folder.write("src/tools/deeper.py", "B = 2");
    survives_saving(&folder, "src/sol.py3", &["src/sol.py3", "src/near.py", "src/tools/deeper.py"]);
}

#[test]
fn a_python_traceback_names_only_the_user_s_files() {
    let folder = expecting("");
    folder.write("sol.py", "import near\nnear.fail()").write("near.py", "\n\ndef fail(): 1 / 0");
    let report = folder.run("judge sol.py t").exits(1).stdout;
    let frames = report.lines().filter(|line| line.contains("File \""));
    let frames: Vec<_> = frames.map(|line| line.rsplit_once('/').unwrap().1).collect();
    assert_eq!(frames, ["sol.py\", line 2, in <module>", "near.py\", line 3, in fail"]);
}

#[test]
fn an_exception_that_ends_a_thread_is_a_crash_but_a_handled_one_is_not() {
    let folder = expecting("");
    let python = "import sys, threading, traceback
def work():
    if sys.argv[1] == 'memory': bytearray(1 << 60)
    try: 1 // 0
    except Exception:
        if sys.argv[1] == 'throw': raise
        traceback.print_exc()
threading.Thread(target=work).start()";
    let java = r#"class Sol { public static void main(String[] a) { new Thread(() -> {
        if (a[0].equals("memory")) { long[] all = new long[Integer.MAX_VALUE]; }
        try { int zero = 0; zero /= zero; }
        catch (RuntimeException e) { if (a[0].equals("throw")) throw e; e.printStackTrace(); }
    }).start(); } }"#;
    folder.write("sol.py", python).write("sol.java", java);
    for (program, exception) in [
        ("sol.py", "ZeroDivisionError"),
        ("python3 sol.py", "ZeroDivisionError"),
        ("env python3 sol.py", "ZeroDivisionError"),
        ("sol.java", "java.lang.ArithmeticException"),
    ] {
        let judge = |mode| folder.run(&format!("judge '{program} {mode}' t --json"));
        judge("handle").exits(0);
        let crash = detail(judge("throw"));
        assert!(crash.starts_with(&format!("RE uncaught in a thread: {exception}")), "{crash}");
        assert!(detail(judge("memory")).starts_with("MLE"));
    }
    folder.run("stress custom true --gen echo --ref 'sol.py throw' --cases 1").exits(3);
}

#[test]
fn java_starts_the_public_class_or_else_main() {
    let class = |head: &str, n| {
        let body = format!("System.out.print({n}L << 40);");
        format!("{head} {{ public static void main(String[] a) {{ {body} }} }}")
    };
    let caller = "public class A { void run() { Main.main(new String[0]); } }";
    for source in [
        class("class Gen", 1) + &class("class Main", 0),
        class("public class Solution", 0) + &class("class Main", 1),
        class("class Main", 0) + caller,
    ] {
        expecting("0").write("Gen.java", source).run("judge Gen.java t").exits(0);
    }
}

#[test]
fn a_java_command_gets_its_flags_after_a_checker_s_paths() {
    let folder = expecting("");
    let source = r#"class Checker { public static void main(String[] a) {
        System.exit(a[3].equals("words.txt") ? 42 : 43); } }"#;
    folder.write("Checker.java", source).write("words.txt", "");
    let mut javac = Command::new("javac");
    javac.arg("Checker.java").current_dir(folder.path("")).env("LC_ALL", "C.UTF-8");
    assert!(javac.status().unwrap().success());
    let java = Command::new("sh").args(["-c", "command -v java"]).output().unwrap().stdout;
    let checker = format!("{} -cp . Checker words.txt", String::from_utf8(java).unwrap().trim());
    let mut judge = folder.command(&format!("judge true t --checker '{checker}'"));
    judge.args(["--checker-style", "kattis"]).env("LC_ALL", "C.UTF-8");
    folder.finish(judge.output().unwrap()).exits(0);
}

#[test]
fn rust_of_either_edition_builds() {
    let folder = expecting("");
    let chain = "if let Some(a) = Some(1) && a == 1 {}";
    for body in ["let gen = 1;", chain] {
        folder.write("sol.rs", format!("fn main() {{ {body} }}")).run("judge sol.rs t").exits(0);
    }
    let ran = folder.write("sol.rs", format!("fn main() {{ {chain} typo }}")).run("judge sol.rs t");
    assert!(!ran.exits(3).says("`typo`").stderr.contains("2024"));
}

#[test]
fn a_folder_s_sources_are_built_together() {
    let folder = expecting("7");
    let main = "#include <stdio.h>\nint seven(void);\nint main(void) { printf(\"%d\", seven()); }";
    folder.write("c/z.c", main).write("c/.#z.c", "an editor's").write("c/n.h", "#define N 7");
    folder.write("c/lib/a.c", "#include \"../n.h\"\nint seven(void) { return N; }");
    let class = |name, value| {
        let main = format!("public static void main(String[] a) {{ System.out.print({value}); }}");
        format!("public class {name} {{ static int N = 7; {main} }}")
    };
    folder.write("java/A.java", class("A", "0")).write("java/Main.java", class("Main", "A.N"));
    folder.write("py/main.py", "from a import N\nprint(N)").write("py/a.py", "N = 7");
    for program in ["c", "java/", "py"] {
        folder.run(&format!("judge {program} t")).exits(0);
    }
    folder.write("c/n.h", "#define N 8").run("judge c t").exits(1);
    folder.write("two/a.py", "").write("two/b.py", "").run("judge two t").exits(3).says("main.py");
    folder.run("judge t t").exits(3).says("no source file");
}

#[test]
fn a_folder_s_own_scripts_build_and_run_it() {
    let folder = expecting("7");
    folder.write("sol/ignored.c", "no C").write("sol/build", "#!/bin/sh\necho 7 > made");
    folder.run("judge sol t").exits(3).says("`run` script");
    folder.write("sol/run", "#!/bin/sh\ncat \"${0%/*}/made\"").run("judge sol t").exits(0);
    assert_eq!(folder.list("sol"), ["build", "ignored.c", "run"]);
    folder.write("sol/build", "#!/bin/sh\nexit 1").run("judge sol t").exits(3).says("not compile");
}

/// Checks a program that prints how deep it recursed, and the same one with a mistake.
fn recurses_deeply(name: &str, source: &str) {
    let folder = expecting("1000000");
    folder.write(name, source).run(&format!("judge {name} t --time-limit 10")).exits(0);
    folder.write(name, format!("{source}\n)"));
    folder.run(&format!("judge {name} t")).exits(3).says("does not compile");
}

#[test]
#[ignore = "needs go"]
fn go_recurses_deeply() {
    let source = "package main\nimport \"fmt\"
        func depth(n int) int { if n == 0 { return 0 }; return 1 + depth(n-1) }
        func main() { fmt.Println(depth(1000000)) }";
    recurses_deeply("a_test.go", source);
    let library = source.replace("package main", "package other");
    expecting("").write("a.go", library).run("judge a.go t").exits(3).says("package main");
}

#[test]
#[ignore = "needs kotlinc"]
fn kotlin_recurses_deeply() {
    let depth = "fun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)";
    recurses_deeply("a-1.kt", &format!("{depth}\nfun main() = println(depth(1000000))"));
}

#[test]
#[ignore = "needs node"]
fn javascript_recurses_deeply() {
    recurses_deeply("a.js", "const depth = n => n && 1 + depth(n - 1); console.log(depth(1e6))");
}

#[test]
#[ignore = "needs node"]
fn javascript_runs_as_it_was_at_the_start() {
    let folder = Folder::new();
    folder.write("sol.js", "if (require.main === module) console.log(require('./near'))");
    folder.write("near.js", "module.exports = '7'");
    survives_saving(&folder, "sol.js", &["sol.js", "near.js"]);
}

#[test]
#[ignore = "needs pypy3"]
fn python_is_pypy_when_its_first_line_asks() {
    let folder = expecting("pypy");
    folder.write("near.py", "import sys\nNAME = sys.implementation.name");
    for (first_line, code) in [("#!/usr/bin/env pypy3", 0), ("'pypy'", 1)] {
        folder.write("sol.py", format!("{first_line}\nimport near\nprint(near.NAME)"));
        folder.run("judge sol.py t").exits(code);
    }
}

#[test]
#[ignore = "needs node"]
fn an_es_module_runs() {
    let source = "import { EOL } from 'os'; console.log(7 + EOL)";
    expecting("7").write("a.mjs", source).run("judge a.mjs t").exits(0);
}
