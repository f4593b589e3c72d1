//! A warm run is held to the same rules as a cold one.

use std::process::Command;
use std::time::Duration;

use judge::{CheckerStyle, Error, Interactor, Program, Runner, Workplace};

use crate::support::{build, eventually, output, read, tests, verdict, warm, write};

tests! {
    only_a_source_that_asks_for_it_is_warm,
    a_fault_takes_one_run,
    a_launcher_that_dies_gives_way_to_cold_runs,
    limits_hold,
    a_dialogue_runs_warm,
    arguments_may_vary_in_number_and_hold_anything,
    named_files_work,
    the_sanitizers_work,
    runs_that_share_a_process_start_afresh,
    an_interruption_ends_a_warm_run,
    a_launcher_dies_with_its_owner,
}

/// A Python program that notes each run in a log, as `w` if it is warm and `c` if it is cold.
fn logging(runner: &Runner, file: &str, body: &str) -> Program {
    let log = std::env::current_dir().unwrap().join("runs");
    let start = "import os, sys\nwarm = sys._getframe().f_back is not None";
    let note = format!("with open({log:?}, 'a') as log: log.write('cw'[warm])");
    warm(runner, file, &format!("{start}\n{note}\n{body}"))
}

fn only_a_source_that_asks_for_it_is_warm() {
    let runner = Runner::default();
    let program = logging(&runner, "a.py", "");
    let clone = program.with_cpu_limit(Duration::from_secs(9));
    assert!(!build(&runner, "cat", |options| options.warm = true).is_warm());
    for program in [&program, &program.cold(), &build(&runner, "a.py", |_| ()), &clone] {
        output(program, "");
    }
    program.stay_cold();
    output(&clone, "");
    assert_eq!((&*read("runs"), clone.is_warm()), ("wccwc", false));
}

fn runs_that_share_a_process_start_afresh() {
    write("own.py", "calls = []");
    for (reading, printing) in [
        ("input()", "print(text)"),
        ("open(0).readline()", "print(text); exit()"),
        ("sys.stdin.buffer.read(3).decode()", "out = open(1, 'w'); out.write(text)"),
        (
            "os.read(0, 3).decode()",
            "sys.stdout = io.TextIOWrapper(sys.stdout.detach()); print(text)",
        ),
        ("input()", "import atexit; atexit.register(print, text)"),
        ("input()", "import threading; threading.Timer(0.01, print, [text]).start()"),
        (
            "input()",
            "from threading import *; Thread(target=Event().wait, daemon=True).start(); print(text)",
        ),
        ("input()", "print(text, flush=True); os._exit(0)"),
    ] {
        let start = "import io, os, own, sys\nassert 'text' not in globals() and not own.calls";
        let text = format!("text = '%d %d' % (6 // int({reading}), os.getpid())");
        write("a.py", format!("{start}\nown.calls.append(1)\n{text}\n{printing}"));
        let program =
            build(&Runner::default(), "a.py", |it| (it.warm, it.shares_process) = (true, true));
        let first = output(&program, "  2\nunread");
        let process = first.trim().strip_prefix("3 ").unwrap();
        assert_eq!(verdict(&program.run(&[], b"  0\n").unwrap()), "RE exit code 1", "{printing}");
        assert_eq!(output(&program, "  1\n").trim(), format!("6 {process}"), "{printing}");
    }
}

fn a_fault_takes_one_run() {
    let program = logging(&Runner::default(), "a.py", "1 / int(input())");
    assert_eq!(verdict(&program.run(&[], b"0").unwrap()), "RE exit code 1");
    assert_eq!((&*output(&program, "1"), &*read("runs")), ("", "ww"));
}

fn a_launcher_that_dies_gives_way_to_cold_runs() {
    let program = logging(&Runner::default(), "a.py", "if warm: os.kill(os.getppid(), 9)");
    (0..2).for_each(|_| drop(output(&program, "")));
    assert_eq!((&*read("runs"), program.is_warm()), ("wcc", false));
}

fn limits_hold() {
    let spin = "class A { public static void main(String[] a) { while (true); } }";
    for (file, source, expected) in [
        ("a.py", "while True: pass", "TLE over 0.3 s of CPU time"),
        ("A.java", spin, "TLE over 1.3 s of CPU time"),
        ("a.py", "import time\ntime.sleep(600)", "TLE over 1.9 s of wall time"),
        ("a.py", "x = b'x' * (70 << 20)", "MLE over 64 MiB of memory"),
        ("a.py", "print('x' * (2 << 20))", "OLE over 1 MiB of output"),
    ] {
        write(file, source);
        let program = build(&Runner::default(), file, |options| {
            options.warm = true;
            options.limits.cpu = Duration::from_millis(300);
            (options.limits.memory_mib, options.limits.output_mib) = (64, 1);
        });
        assert!(program.is_warm());
        assert_eq!(verdict(&program.run(&[], b"").unwrap()), expected);
    }
}

fn a_dialogue_runs_warm() {
    let runner = Runner::default();
    let jury = r#"#include <stdio.h>
        int main(int argc, char **argv) {
            int secret, guess;
            fscanf(fopen(argv[1], "r"), "%d", &secret);
            printf("%d\n", secret), fflush(stdout);
            return scanf("%d", &guess) != 1 || guess != secret || scanf("%d", &guess) != EOF;
        }"#;
    let interactor = Interactor::new(warm(&runner, "jury.c", jury), CheckerStyle::Testlib);
    let solution = logging(&runner, "a.py", "print(input())");
    for input in ["1", "2", "3", "4"] {
        let dialogue = interactor.converse(&solution, input.as_bytes(), None).unwrap();
        assert_eq!((&*verdict(&dialogue.run), &*dialogue.transcript[1].text), ("AC", input));
    }
    assert_eq!(read("runs"), "wwww");
}

fn arguments_may_vary_in_number_and_hold_anything() {
    let c = r#"#include <stdio.h>
        int main(int argc, char **argv) { while (*++argv) printf("%s|", *argv); }"#;
    let java = r#"class A { public static void main(String[] all) {
        for (String one : all) System.out.print(one + "|"); } }"#;
    let python = "import sys\nfor one in sys.argv[1:]: print(one, end='|')";
    for (file, source) in [("a.c", c), ("A.java", java), ("a.py", python)] {
        let program = warm(&Runner::default(), file, source);
        for words in [&["1", "2"][..], &["é \n", ""], &["-c"], &["longer than before", "@x"]] {
            let arguments: Vec<_> = words.iter().map(AsRef::as_ref).collect();
            let run = program.run(&arguments, b"").unwrap();
            assert_eq!(String::from_utf8(run.stdout).unwrap(), words.join("|") + "|", "{file}");
        }
        assert!(program.is_warm());
    }
}

fn named_files_work() {
    write("a.py", "out = open('o', 'a')\nout.write(open('i').read())");
    let program = build(&Runner::default(), "a.py", |options| {
        options.warm = true;
        options.workplace = Workplace::Files { input: "i".into(), output: "o".into() };
    });
    assert_eq!(["1", "2", "3"].map(|input| output(&program, input)), ["1", "2", "3"]);
    assert!(program.is_warm());
}

fn the_sanitizers_work() {
    write("a.c", "#include <stdio.h>\nint a[3];\nint main() { return a[getchar() - '0']; }");
    let program = build(&Runner::default(), "a.c", |it| {
        (it.warm, it.instrument) = (true, Some(judge::Instrument::StrictSanitizers))
    });
    output(&program, "2");
    assert!(verdict(&program.run(&[], b"3").unwrap()).starts_with("RE a.c:3: "));
    assert!(program.is_warm());
}

fn an_interruption_ends_a_warm_run() {
    let runner = Runner::default();
    let program = logging(&runner, "a.py", "import time\ntime.sleep(600)");
    std::thread::scope(|scope| {
        let run = scope.spawn(|| program.run(&[], b""));
        eventually(|| std::fs::read("runs").is_ok_and(|log| log == b"w"));
        runner.interrupt();
        assert!(matches!(run.join().unwrap(), Err(Error::Interrupted)));
    });
}

fn a_launcher_dies_with_its_owner() {
    if std::env::var_os("VICTIM").is_some() {
        let program = warm(&Runner::default(), "a.py", "import os\nprint(os.getppid(), end='')");
        write("launcher.new", output(&program, ""));
        std::fs::rename("launcher.new", "launcher").unwrap();
        std::thread::sleep(Duration::from_secs(600));
    }
    let mut owner =
        Command::new(std::env::current_exe().unwrap()).env("VICTIM", "").spawn().unwrap();
    eventually(|| std::fs::exists("launcher").unwrap());
    let is_alive = || std::fs::exists(format!("/proc/{}", read("launcher"))).unwrap();
    assert!(is_alive());
    owner.kill().unwrap();
    owner.wait().unwrap();
    eventually(|| !is_alive() && std::env::temp_dir().read_dir().unwrap().count() == 0);
}
