//! Source files are built as a judge would.

use std::process::Command;

use crate::support::{Folder, Ran, outcome};

pub fn expecting(answer: &str) -> Folder {
    let folder = Folder::new();
    folder.test("t/1", "", answer);
    folder
}

pub fn run_with(folder: &Folder, arguments: &str, variables: &[(&str, &std::path::Path)]) -> Ran {
    folder.finish(folder.command(arguments).envs(variables.iter().copied()).output().unwrap())
}

pub fn detail(ran: Ran) -> String {
    outcome(&ran.exits(1).json()["tests"][0])
}

#[test]
fn a_compile_error_shows_the_compiler_s_message() {
    for name in ["sol.c", "sol.cpp", "sol.rs", "sol.java", "sol.py"] {
        let ran = expecting("").write(name, "this is ) no program").run(&format!("judge {name} t"));
        ran.exits(3).says(&format!("`{name}` does not compile")).says("this is ) no program");
    }
}

#[test]
fn whatever_is_missing_is_named() {
    let folder = expecting("");
    folder.write("sol.cpp", "").write("sol.rb", "");
    run_with(&folder, "judge sol.cpp t", &[("PATH", &folder.path("t"))]).exits(3).says("needs g++");
    folder.run("judge typo.cpp t").exits(3).says("no file or command `typo.cpp`");
    folder.run("judge sol.rb t").exits(3).says("is not executable").says(".go, .java, .kt");
    let mut write = Command::new("sh");
    write.args(["-c", r"printf '#!/bin/sh\r\n' > crlf; chmod +x crlf"]);
    assert!(write.current_dir(folder.path("")).status().unwrap().success());
    folder.run("judge crlf t").exits(3).says("not CRLF");
}

#[test]
fn no_shell_reads_a_command() {
    expecting("$HOME ; * `id`").run("judge 'echo $HOME ; * `id`' t").exits(0);
}

#[test]
fn the_sanitizers_name_the_line_that_is_right_by_luck() {
    let folder = expecting("");
    let program = |statement: &str| {
        format!("#include <vector>\nint main(int one, char **) {{\n{statement}\n}}\n")
    };
    for (statement, finding) in [
        (
            "int *p = new int[one + 1](); volatile int x = p[one + 1];",
            "AddressSanitizer: heap-buffer-overflow",
        ),
        ("volatile int x = 2147483647 + one;", "runtime error: signed integer overflow"),
        #[cfg(target_os = "linux")]
        ("std::vector<int> v; v.reserve(9); volatile int x = v[one];", "Assertion"),
    ] {
        folder.write("sol.cpp", program(statement)).run("judge sol.cpp t").exits(0);
        let detail = detail(folder.run("judge sol.cpp t --sanitize --json"));
        assert!(detail.starts_with(&format!("RE sol.cpp:3: {finding}")), "{detail}");
    }
    folder
        .write("sol.cpp", program("new int[one];"))
        .run("judge sol.cpp t --sanitize --memory-limit 8")
        .exits(0);
    folder.run("judge true t --sanitize").exits(0).says("--sanitize does nothing");
}

#[test]
fn java_gets_an_allowance_a_large_stack_and_a_true_mle() {
    let folder = expecting("1000000");
    folder.write(
        "sol.java",
        "\u{feff}package a.b;
        class Other { static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); } }
        class Solution { public static void main(String[] args) {
            byte[] table = new byte[Integer.parseInt(args[0]) << 20];
            System.out.println(Other.depth(1000000) + table[0]);
        } }",
    );
    folder.run("judge 'sol.java 1' t --time-limit 0.5 --memory-limit 128").exits(0);
    assert_eq!(
        detail(folder.run("judge 'sol.java 400' t --memory-limit 128 --json")),
        "MLE java.lang.OutOfMemoryError"
    );
}

#[test]
fn a_java_command_out_of_memory_is_mle_too() {
    let folder = expecting("");
    folder.write(
        "Big.java",
        "class Big { public static void main(String[] a) { var b = new long[1 << 28]; } }",
    );
    let ran = run_with(
        &folder,
        "judge 'java -Xmx64m Big.java' t --time-limit 20 --json",
        &[("LC_ALL", "C.UTF-8".as_ref())],
    );
    assert_eq!(detail(ran), "MLE java.lang.OutOfMemoryError");
}

#[test]
fn java_builds_from_and_into_non_ascii_paths_in_any_locale() {
    let folder = expecting("");
    folder.write("é.java", "class Main { public static void main(String[] a) {} }");
    run_with(&folder, "judge é.java t", &[("XDG_CACHE_HOME", &folder.path("cache"))]).exits(0);
}

#[test]
fn threads_start_under_any_memory_limit() {
    let source = "#include <thread>\nint main() { std::thread([] {}).join(); }";
    expecting("").write("sol.cpp", source).run("judge sol.cpp t --memory-limit 1000000").exits(0);
}

#[test]
fn a_compiler_that_breaks_down_does_not_blame_the_source() {
    let folder = expecting("");
    folder.write("sol.c", "int main(void) { /* never built */ }");
    for (trouble, words) in [
        ("kill -9 $$", "SIGKILL"),
        ("echo 'cc: Killed signal terminated program cc1' >&2; exit 1", "could not finish"),
        ("echo 'ld: No space left on device' >&2; exit 1", "Free some space"),
        ("exec no-such-compiler", "exit code 127"),
    ] {
        folder.script("cc", &format!(r#"[ "$1" = --version ] && exit; {trouble}"#));
        let ran = run_with(&folder, "judge sol.c t", &[("CC", "./cc".as_ref())]);
        assert!(!ran.exits(3).says(words).stderr.contains("does not compile"));
    }
    run_with(&folder, "judge sol.c t", &[("CC", "false".as_ref())]).exits(3).says("does not work");
    run_with(&folder, "judge sol.c t", &[("CFLAGS", "-ftypo".as_ref())]).says("could not finish");
    folder.write("sol.c", r#"int main(void) { puts("No space left on device") }"#);
    folder.run("judge sol.c t").exits(3).says("does not compile");
}

#[test]
fn the_user_s_flags_win() {
    let folder = expecting("199901 plain");
    let source = r#"#include <stdio.h>
        int main(void) { printf("%ld", __STDC_VERSION__);
        #if !defined ONLINE_JUDGE && !defined __OPTIMIZE__
            puts(" plain");
        #endif
        }"#;
    folder.write("sol.c", source).run("judge sol.c t").exits(1);
    for (variable, value) in
        [("CC", "env cc -std=c99 -O0 -UONLINE_JUDGE"), ("CFLAGS", "-std=c99 -O0 -UONLINE_JUDGE")]
    {
        run_with(&folder, "judge sol.c t", &[(variable, value.as_ref())]).exits(0);
    }
}

#[test]
fn a_source_gets_a_standard_that_works_unless_the_user_chose_one() {
    let folder = expecting("");
    let source = "#include <array>\nusing namespace std; int data; int main() { return data; }";
    folder.write("sol.cpp", source).run("judge sol.cpp t").exits(0);
    run_with(&folder, "judge sol.cpp t", &[("CXXFLAGS", "-std=gnu++17".as_ref())]).exits(3);
    folder.write("sol.cpp", format!("{source} typo")).run("judge sol.cpp t").exits(3).says("typo");
}

#[test]
fn a_data_file_is_not_taken_for_the_program() {
    let folder = expecting("");
    let check = r#"[ "$4" = words.txt ] && grep -q stone "$4" && exit 42"#;
    folder.script("check", check).write("words.txt", "stone");
    for checker in ["./check", "sh check", "/bin/sh -e check"] {
        let options = format!("--checker '{checker} words.txt' --checker-style kattis");
        folder.run(&format!("judge true t {options}")).exits(0);
    }
    folder.script("gen", r#"cat "$1""#);
    folder.run("stress custom false --gen './gen words.txt' --ref true --cases 1").exits(1);
    assert_eq!(folder.list("counterexamples"), ["gen"]);
}
