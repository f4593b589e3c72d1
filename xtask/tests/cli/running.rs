//! Each run gets its one true verdict, and `cairn judge` shows it.

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{CAIRN, Folder, outcome, without_measurements};

/// A folder of one test for each behaviour of `misbehave.c`.
fn asking_for(behaviours: &[&str]) -> Folder {
    let folder = Folder::new();
    folder.write("misbehave.c", include_str!("misbehave.c"));
    for behaviour in behaviours {
        folder.test(&format!("t/{behaviour}"), behaviour, "ok");
    }
    folder
}

fn tests(folder: &Folder, flags: &str) -> Vec<Value> {
    let ran = folder.run(&format!("judge misbehave.c t --json {flags}"));
    ran.json()["tests"].as_array().unwrap().clone()
}

#[track_caller]
fn check(flags: &str, expected: &[(&str, &str)]) {
    let behaviours: Vec<_> = expected.iter().map(|&(behaviour, _)| behaviour).collect();
    let tests = tests(&asking_for(&behaviours), flags);
    for (behaviour, verdict) in expected {
        let test = tests.iter().find(|test| test["name"] == *behaviour).unwrap();
        assert_eq!(outcome(test).trim_end(), *verdict, "{behaviour}");
    }
}

#[test]
fn endless_work_passes_the_cpu_limit() {
    check("--time-limit 0.05", &[("spins", "TLE over 0.05 s of CPU time")]);
}

#[test]
fn endless_waiting_passes_the_wall_limit() {
    let verdict = "TLE over 1.15 s of wall time";
    check("--time-limit 0.05", &[("sleeps", verdict), ("stops", verdict)]);
}

#[test]
fn endless_printing_is_ole() {
    let verdict = "OLE over 2 MiB of output";
    check("--output-limit 2", &[("floods", verdict), ("floods-stderr", verdict)]);
}

#[test]
fn too_much_memory_is_mle_however_the_program_ends() {
    let verdict = "MLE over 64 MiB of memory";
    check(
        "--memory-limit 64",
        &[
            ("allocates", verdict),
            ("peaks", verdict),
            ("recurses-for-ever", verdict),
            ("fits", "AC"),
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_leaves_the_session_still_counts() {
    check("--time-limit 0.05", &[("child-spins", "TLE over 0.05 s of CPU time")]);
    check("--memory-limit 64", &[("child-allocates", "MLE over 64 MiB of memory")]);
}

#[test]
fn a_crash_or_an_exit_code_is_re_and_nothing_else() {
    check(
        "",
        &[
            ("crashes", "RE signal 11 (SIGSEGV)"),
            ("aborts", "RE signal 6 (SIGABRT)"),
            ("exits", "RE exit code 3"),
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_may_use_all_the_memory_unless_limited() {
    check("", &[("recurses", "AC")]);
    check("--stack-limit 8", &[("recurses", "RE signal 11 (SIGSEGV)")]);
}

#[test]
fn large_inputs_neither_block_nor_count_against_later_runs() {
    let folder = asking_for(&["fits"]);
    let bulk = "0123456789 ".repeat(4 << 20);
    folder.test("t/1", format!("ignores {bulk}"), "ok");
    folder.test("t/2", format!("echoes {bulk}"), format!("{bulk} ok"));
    folder.test("t/3", "behaves", "ok");
    let tests = tests(&folder, "--jobs 1 --memory-limit 50 --time-limit 20");
    assert!(tests.iter().all(|test| test["verdict"] == "AC"), "{tests:?}");
    let mib: Vec<_> = tests.iter().map(|test| test["memory_kib"].as_u64().unwrap() >> 10).collect();
    assert!(matches!(mib[..], [0..16, 0..16, 0..16, 40..50]), "{mib:?}");
}

#[test]
fn cairn_stays_small_under_endless_printing() {
    let folder = asking_for(&["floods", "floods-stderr"]);
    folder.run("judge misbehave.c t --output-limit 1").exits(1);
    // An outer cairn holds the inner one, with all its processes, to half the output limit.
    folder.script(
        "inner",
        &format!(
            "'{CAIRN}' judge misbehave.c t -j 1 --output-limit 128 --time-limit 20 | grep -c OLE"
        ),
    );
    folder.test("outer/1", "", "2");
    folder.run("judge ./inner outer --memory-limit 64 --time-limit 60").exits(0);
}

#[test]
fn a_timeout_that_does_not_repeat_alone_is_no_failure() {
    let folder = asking_for(&["behaves"]);
    folder.script(
        "slow-once",
        &format!("mkdir \"$HERE/ran\" 2>/dev/null && sleep 60; [ $1 ] && exec '{CAIRN}' solve $1; echo ok"),
    );
    folder.run("judge ./slow-once t --time-limit 0.2").exits(0);
    std::fs::remove_dir(folder.path("ran")).unwrap();
    let ran = folder.run("stress pebble './slow-once pebble' --time-limit 0.2 --cases 9 --json");
    assert_eq!(ran.says("1 timeout did not repeat").exits(0).json()["cases"], 9);
}

#[test]
fn test_files_may_be_saved_on_windows() {
    let folder = Folder::new();
    let utf16: Vec<u8> = "\u{feff}a  b \r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder.test("t/1", "\u{feff}a b\r\n", &utf16);
    folder.test("t/2", &utf16, "\u{feff}a b\r\n\r\n");
    // `cat -v` would show a byte-order mark or a CR that reached the program.
    folder.run("judge 'cat -v' t").exits(0);
    folder.run("judge 'cat -v' t --exact").exits(1);
}

#[test]
fn the_table_shows_first_differences_and_only_a_failing_test_s_stderr() {
    let _hidden = without_measurements();
    let folder = asking_for(&["chats"]);
    for (name, input, answer) in [
        ("10", &b"echoes ab"[..], "a b ok"),
        ("9", b"echoes \x1b[1m\xff", "ok"),
        ("8", b"behaves", "ok more"),
        ("7", b"echoes ok", "ok"),
        ("é 6", b"chats", "OK"),
    ] {
        folder.test(&format!("t/{name}"), input, answer);
    }
    assert_snapshot!(folder.run("judge misbehave.c t").exits(1).stdout);
}

#[test]
fn missing_tests_are_never_a_pass() {
    let folder = asking_for(&["behaves"]);
    let messages = [
        folder.write("empty/README", "").run("judge cat empty").refuses(3),
        folder.write("t/2.in", "").run("judge cat t").refuses(3),
        folder.run("judge cat nowhere").refuses(2),
    ];
    assert_snapshot!(messages.concat());
    assert_eq!(folder.run("judge cat t --json").exits(3).json()["status"], "error");
}

#[test]
fn a_passing_test_s_stderr_is_shown_if_no_failure_has_any() {
    let folder = Folder::new();
    folder.test("t/1", "", "").script("sol", "echo note >&2");
    assert!(folder.run("judge ./sol t").exits(0).stdout.contains("Stderr on test 1\n  note"));
}

#[test]
fn half_a_test_is_run_or_named() {
    let folder = Folder::new();
    folder.test("t/1", "1", "1").write("t/3.out", "3").run("judge cat t").exits(0).says("t/3.out");
    folder.write("t/2.in.txt", "2").write("t/2.out", "other").run("judge cat t").exits(1);
}

#[test]
fn single_tests_may_be_given() {
    let folder = Folder::new();
    folder.write("A_input0.txt", "1").write("A_output0.txt", "1").test("B", "1", "2");
    folder.write("in/1.txt", "3").write("out/1.txt", "3").write("notes.txt", "");
    let ran = folder.run("judge cat A_input0.txt A_output0.txt in/1.txt").exits(0);
    assert!(ran.stdout.ends_with("Passed 2 tests.\n"), "{}", ran.stdout);
    assert!(folder.run("judge cat 'echo 2' B.in").exits(1).stdout.contains("1 of 2 programs"));
    folder.run("judge cat B.in notes.txt").exits(2).says("notes.txt");
    folder.write("C.in", "").run("judge cat C.in").exits(3).says("has no answer file");
}
