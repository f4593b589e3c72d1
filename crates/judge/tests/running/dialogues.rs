//! However the two sides of a dialogue end, and in whichever order, the right one is blamed.

use std::time::Duration;

use judge::{CheckerStyle, Dialogue, Error, Interactor, Runner, Side};

use crate::support::{build, hurried, shell, tests, verdict, write};

tests! {
    every_pair_of_endings_has_one_verdict,
    a_limit_is_blamed_on_the_side_that_passes_it,
    a_deadlock_is_told_from_a_sleeper,
    a_slow_interactor_costs_the_solution_nothing,
    a_testlib_interactor_gets_its_files_and_gives_a_result,
    a_kattis_interactor_gets_its_files_and_gives_a_message,
    a_million_lines_take_little_memory,
}

/// In the interactor's script, `accept` and `reject` end it as its style asks.
fn converse(
    runner: &Runner,
    style: CheckerStyle,
    solution: &str,
    jury: &str,
) -> Result<Dialogue, Error> {
    let (accept, reject) = if style == CheckerStyle::Kattis { (42, 43) } else { (0, 1) };
    let words =
        format!("accept() {{ exit {accept}; }}; reject() {{ echo no >&2; exit {reject}; }}");
    let jury =
        shell(runner, &format!("{words}; {jury}"), |it| it.limits.cpu = Duration::from_millis(400));
    let solution = shell(runner, solution, |options| {
        hurried(options);
        options.limits.output_mib = 1;
    });
    Interactor::new(jury, style).converse(&solution, b"secret\n", Some(b"answer\n"))
}

#[track_caller]
fn check(repeats: usize, cases: &[(&str, &str, &str)]) {
    let runner = &Runner::default();
    std::thread::scope(|scope| {
        for &(solution, jury, expected) in cases {
            let styles = [CheckerStyle::Testlib, CheckerStyle::Kattis].into_iter().cycle();
            scope.spawn(move || {
                for style in styles.take(repeats) {
                    let outcome = match converse(runner, style, solution, jury) {
                        Ok(dialogue) => verdict(&dialogue.run),
                        Err(Error::Helper(failure)) => format!("jury: {}", failure.fault.detail),
                        Err(other) => panic!("{other}"),
                    };
                    assert_eq!(outcome, expected, "`{solution}` against `{jury}`");
                }
            });
        }
    });
}

fn every_pair_of_endings_has_one_verdict() {
    let crash = "RE signal 11 (SIGSEGV)";
    check(
        20,
        &[
            // They end at about the same time.
            ("echo 1", "read x; accept", "AC"),
            ("echo 1", "read x; reject", "WA no"),
            ("echo 1; exit 5", "read x; accept", "RE exit code 5"),
            ("echo 1; read x; exit 5", "read x; echo -1; reject", "WA no"),
            ("echo 1; exit 5", "read x; reject", "WA no"),
            ("echo 1; exit 5", "read x; sleep 0.05; reject", "WA no"),
            ("echo 1; sleep 0.05; exit 5", "read x; reject", "WA no"),
            ("exit 5", "exit 9", "jury: exit code 9"),
            // The interactor ends first.
            ("cat", "accept", "AC"),
            ("cat; echo more", "echo 1; accept", "AC"),
            ("cat; kill -SEGV $$", "accept", crash),
            ("cat; exit 5", "reject", "WA no"),
            ("sleep 600", "reject", "WA no"),
            ("yes", "read x; reject", "WA no"),
            ("cat; exit 5", "exit 9", "jury: exit code 9"),
            ("cat", "kill -SEGV $$", "jury: signal 11 (SIGSEGV)"),
            // The solution ends first.
            ("true", "cat; accept", "AC"),
            ("true", "read x || reject", "WA no"),
            ("true", "seq 100000 && reject", "WA no"),
            ("true", "cat; exit 9", "jury: exit code 9"),
            ("exit 5", "cat; accept", "RE exit code 5"),
            ("read x; exit 5", "echo 1; cat; reject", "RE exit code 5"),
            ("kill -SEGV $$", "cat; kill -SEGV $$", crash),
            ("exit 5", "read x; while :; do :; done", "RE exit code 5"),
        ],
    );
}

fn a_limit_is_blamed_on_the_side_that_passes_it() {
    let spin = "while :; do :; done";
    check(
        1,
        &[
            (spin, "cat; reject", "TLE over 0.1 s of CPU time"),
            (spin, "accept", "TLE over 0.1 s of CPU time"),
            ("cat /dev/zero", "cat > /dev/null; reject", "OLE over 1 MiB of output"),
            ("cat /dev/zero", "accept", "OLE over 1 MiB of output"),
            ("sleep 600", "accept", "TLE over 1.3 s of wall time"),
            ("read x", spin, "jury: over 0.4 s of CPU time"),
            ("read x", "sleep 600", "jury: over 2.2 s of wall time"),
            ("true", "sleep 600", "jury: over 2.2 s of wall time"),
        ],
    );
}

fn a_deadlock_is_told_from_a_sleeper() {
    let deadlock =
        "TLE the solution and the interactor wait for each other; flush the output after each line";
    check(1, &[("sleep 600", "read x; reject", "TLE over 1.3 s of wall time")]);
    if cfg!(target_os = "linux") {
        check(2, &[("read x", "read x; reject", deadlock), ("cat | cat", "cat; exit 9", deadlock)]);
    }
}

fn a_slow_interactor_costs_the_solution_nothing() {
    if !cfg!(target_os = "linux") {
        return;
    }
    write("slow.py", "import time\nend = time.time() + 2\nwhile time.time() < end: pass\nprint(1)");
    let runner = Runner::default();
    let jury = build(&runner, "slow.py", |it| it.limits = it.limits.for_helpers());
    let solution = shell(&runner, "read x", hurried);
    let dialogue = Interactor::new(jury, CheckerStyle::Testlib).converse(&solution, b"", None);
    assert_eq!(verdict(&dialogue.unwrap().run), "AC");
}

fn a_testlib_interactor_gets_its_files_and_gives_a_result() {
    let jury = r#"cat "$1"; read x; echo "$x $(cat "$3")" > "$2""#;
    let dialogue = converse(&Runner::default(), CheckerStyle::Testlib, "read x; echo a $x", jury);
    let Dialogue { run, transcript, .. } = dialogue.unwrap();
    assert_eq!((&*verdict(&run), &run.stdout[..]), ("AC", &b"a secret answer\n"[..]));
    let lines: Vec<_> = transcript.iter().map(|line| (line.from, &*line.text)).collect();
    assert_eq!(lines, [(Side::Interactor, "secret"), (Side::Solution, "a secret")]);
}

fn a_kattis_interactor_gets_its_files_and_gives_a_message() {
    let jury = r#"cat "$1" "$2" >> "$3judgemessage.txt"; exit 43"#;
    let dialogue = converse(&Runner::default(), CheckerStyle::Kattis, "cat", jury).unwrap();
    assert_eq!(verdict(&dialogue.run), "WA secret\nanswer");
}

fn a_million_lines_take_little_memory() {
    let runner = Runner::default();
    let patient = |options: &mut judge::Options| options.limits = options.limits.for_helpers();
    let jury =
        shell(&runner, "seq 1000000 & [ $(head -n 1000000 | tail -n 1) = 1000000 ]", patient);
    let solution = build(&runner, "cat", patient);
    let dialogue = Interactor::new(jury, CheckerStyle::Testlib).converse(&solution, b"", None);
    let Dialogue { run, transcript, .. } = dialogue.unwrap();
    assert_eq!((&*verdict(&run), transcript.len()), ("AC", 201));
    assert_eq!([&transcript[0].text, &transcript[200].text], ["1", "1000000"]);
    assert!(transcript[100].text.ends_with(" more lines ..."));
    #[cfg(target_os = "linux")]
    assert!(procfs::process::Process::myself().unwrap().status().unwrap().vmhwm < Some(16 << 10));
}
