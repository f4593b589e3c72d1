//! Limits, crashes, trees of processes, dialogues and warm runs.

use std::collections::HashSet;
use std::fs;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use crate::support::{Folder, outcome, wait_until};

/// The first number of its input says how it misbehaves.
const MISBEHAVES: &str = r#"#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <windows.h>
void *volatile kept;
int deep(int n) { volatile char room[1000]; room[0] = 0; return n ? deep(n - 1) + room[0] : 0; }
int main() {
    volatile int zero = 0, *volatile nowhere = 0;
    int how;
    scanf("%d", &how);
    if (how == 1) for (;;) zero = 0;
    if (how == 2) Sleep(600000);
    if (how == 3) for (;;) { memset(kept = malloc(8 << 20), 1, 8 << 20); Sleep(5); }
    if (how == 4) for (;;) fwrite(calloc(1, 1 << 16), 1, 1 << 16, stdout);
    if (how == 5) *nowhere = 1;
    if (how == 6) return how / zero;
    if (how == 7) return -1;
    if (how == 8) deep(30000);
    printf("%lld\n", 1LL << 40);
}"#;

/// Leaves a grandchild that holds the file `held` open, so that nobody can delete it.
const LEAVES_A_CHILD: &str = r#"import os, subprocess, sys, time
os.chdir(os.environ["HERE"])
hold = "import time; file = open('held', 'w'); open('ready', 'w'); time.sleep(600)"
subprocess.Popen([sys.executable, "-c", hold])
while not os.path.exists("ready"): time.sleep(0.01)
time.sleep(int(input()))
"#;

/// Starts its arguments, presses Ctrl-C in their console, and ends as they do.
const PRESSES_CTRL_C: &str = r#"import ctypes, os, subprocess, sys, time
ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
ignore(None, False)
cairn = subprocess.Popen(sys.argv[1:])
ignore(None, True)
while not os.path.exists("ready") and cairn.poll() is None: time.sleep(0.01)
ctypes.windll.kernel32.GenerateConsoleCtrlEvent(0, 0)
sys.exit(cairn.wait())
"#;
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

fn outcomes(folder: &Folder, arguments: &str) -> Vec<String> {
    let json = folder.run(&format!("judge {arguments} --json")).json();
    assert_ne!(json["status"], "error", "{json}");
    json["tests"].as_array().unwrap().iter().map(outcome).collect()
}

#[test]
fn each_limit_and_each_crash_is_named() {
    let folder = Folder::new();
    folder.write("sol.cpp", MISBEHAVES);
    for how in 0..=8 {
        let tests = if how == 1 || how == 2 { "slow" } else { "t" };
        folder.test(&format!("{tests}/{how}"), format!("{how}\n"), "1099511627776\r\n");
    }
    let expected = [
        "AC ",
        "MLE over 64 MiB of memory",
        "OLE over 1 MiB of output",
        "RE exception 0xC0000005 (access violation)",
        "RE exception 0xC0000094 (integer division by zero)",
        "RE exit code -1",
        "AC ",
    ];
    let limits = "--time-limit 10 --memory-limit 64 --output-limit 1 --exact";
    assert_eq!(outcomes(&folder, &format!("sol.cpp t {limits}")), expected);
    let timeouts = ["TLE over 0.5 s of CPU time", "TLE over 2.5 s of wall time"];
    assert_eq!(outcomes(&folder, "sol.cpp slow --time-limit 0.5"), timeouts);
    // Wine lets a program whose stack runs out end with 0, so the verdict is left open.
    folder.run("judge sol.cpp t/8.in --stack-limit 8").exits(1);
}

#[test]
fn a_program_s_children_end_with_it() {
    let folder = Folder::new();
    folder.write("sol.py", LEAVES_A_CHILD).test("t/1", "0\n", "");
    folder.run("judge sol.py t --time-limit 30").exits(0);
    fs::remove_file(folder.path("held")).unwrap();
}

#[test]
fn ctrl_c_stops_everything() {
    let folder = Folder::new();
    folder.write("sol.py", LEAVES_A_CHILD).write("press.py", PRESSES_CTRL_C).test("t/1", "600", "");
    let cairn = folder.command("judge sol.py t --time-limit 100 --json");
    let mut press = Command::new("python");
    press.arg("press.py").arg(cairn.get_program()).args(cairn.get_args());
    press.envs(cairn.get_envs().filter_map(|(name, value)| Some(name).zip(value)));
    let output = press.current_dir(folder.path("")).creation_flags(CREATE_NO_WINDOW).output();
    assert_eq!(folder.finish(output.unwrap()).exits(130).json()["status"], "interrupted");
    fs::remove_file(folder.path("held")).unwrap();
}

#[test]
fn nothing_outlives_a_cairn_that_is_killed() {
    let folder = Folder::new();
    folder.write("sol.py", LEAVES_A_CHILD).test("t/1", "600", "");
    let mut command = folder.command("judge sol.py t --time-limit 100");
    let mut cairn = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| folder.path("ready").exists());
    assert!(fs::remove_file(folder.path("held")).is_err());
    cairn.kill().and_then(|()| cairn.wait()).unwrap();
    wait_until(|| fs::remove_file(folder.path("held")).is_ok());
}

#[test]
fn a_dialogue_is_judged_cold_and_warm() {
    let folder = Folder::new();
    let interactor = "import sys\nx = int(open(sys.argv[1]).read())\n\
                      for _ in range(20):\n    print(x, flush=True)\n    \
                      if sys.stdin.buffer.readline() != b'%d\\n' % (x + 1): sys.exit(1)";
    folder.write("interactor.py", interactor).write("input.spec", "x\n6 <= x <= 8\n");
    folder.write("right.py", "for _ in range(20): print(int(input()) + 1, flush=True)");
    folder.write("wrong.py", "for _ in range(20): print(min(int(input()) + 1, 7), flush=True)");
    folder.write("silent.py", "while True: input()").write("t/1.in", "3\n");

    let judged = |words| outcomes(&folder, &format!("{words} t --interactor interactor.py"));
    assert_eq!(judged("right.py --time-limit 10"), ["AC "]);
    assert_eq!(judged("silent.py --time-limit 0.5"), ["TLE over 2.5 s of wall time"]);
    let found =
        folder.run("stress wrong.py --seed 1 --cases 9 --shrink-runs 0 --json").counterexample();
    assert_eq!(found["input"], "7\n");
    assert_eq!(found["transcript"][0]["text"], "7");
}

#[test]
fn python_and_java_make_many_runs_in_few_processes() {
    let python = "import os\nopen(os.environ['HERE'] + '/runs', 'a').write(f'{os.getpid()}\\n')\n\
                  print(input())";
    // The name of the main thread lasts from one warm run to the next.
    let java = r#"public class Sol { public static void main(String[] words) throws Exception {
        String name = Thread.currentThread().getName();
        try (java.io.Writer runs = new java.io.FileWriter(System.getenv("HERE") + "/runs", true)) {
            runs.write(name.equals("main") ? System.nanoTime() + "\n" : "again\n");
        }
        Thread.currentThread().setName("used");
        System.out.println(new java.util.Scanner(System.in).next());
    } }"#;
    for (name, source) in [("sol.py", python), ("Sol.java", java)] {
        let folder = Folder::new();
        folder.write(name, source).write("brute.py", "print(input())");
        folder.write("input.spec", "x\n1 <= x <= 1000\n");
        folder.run(&format!("stress {name} --seed 1 --cases 120")).exits(0);
        let runs = folder.read("runs");
        let (processes, runs) =
            (HashSet::<&str>::from_iter(runs.lines()).len(), runs.lines().count());
        assert!(runs > 4 * processes, "{name}: {runs} runs in {processes} processes");
    }
}

#[test]
fn a_warm_run_hides_neither_lost_output_nor_a_precision_that_is_not_set() {
    let quits = "import os\nx = input()\nprint(x)\nif x == '9': os._exit(0)";
    let forgets = "from decimal import *\nx = int(input())\nif x < 9: getcontext().prec = 50\n\
                   print(int(Decimal(10**40) + x) - 10**40)";
    for source in [quits, forgets] {
        let folder = Folder::new();
        folder.write("input.spec", "x\n1 <= x <= 9\n").write("brute.py", "print(input())");
        let search = "stress sol.py --seed 1 --cases 18 --jobs 1 --shrink-runs 0 --json";
        assert_eq!(folder.write("sol.py", source).run(search).counterexample()["input"], "9\n");
    }
}

#[test]
fn two_spellings_of_a_file_are_one_file() {
    let folder = Folder::new();
    folder.write("OUTPUT.TXT", "1").write("data/one.txt", "1").test("t/1", "", "1");
    folder.write("idle.py", "pass").run("judge idle.py t --io input.txt,output.txt").exits(1);
    folder.write("sol.py", "print(open('./Data/One.txt').read())").run("judge sol.py t").exits(0);
}
