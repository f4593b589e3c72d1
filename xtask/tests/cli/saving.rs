//! A saved input stays, belongs to one problem, and has the right answer beside it.

use std::process::Stdio;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Folder, wait_until};

/// The problem is to print the number that is read. `sol` is wrong from 50 up.
fn copying() -> Folder {
    let folder = Folder::new();
    folder.write("input.spec", "x\n1 <= x <= 1000\n");
    folder.script("sol", "read x; [ $x -lt 50 ] && echo $x || echo 0");
    folder
}

fn saved(folder: &Folder, name: &str) -> Vec<String> {
    let path = |file: &String| format!("counterexamples/{name}/{file}");
    let files = folder.list(&format!("counterexamples/{name}"));
    files.iter().filter(|file| file.ends_with(".in")).map(|file| folder.read(&path(file))).collect()
}

#[test]
fn two_problems_of_one_name_keep_their_inputs_apart() {
    let folder = Folder::new();
    folder.script("a/gen", "echo words").script("b/gen", "echo $1");
    let run = |problem: &str, solution: &str| {
        let helpers = format!("--gen {problem}/gen --ref cat --shrink-runs 0");
        folder.run(&format!("stress custom {solution} {helpers} --seed 1 --cases 3 --json"))
    };
    assert_eq!(run("a", "false").counterexample()["problem"], "gen");
    run("b", "'grep [0-9]'").exits(0).says("counterexamples/gen belongs to a/gen");
    let own = run("b", "false").counterexample()["problem"].as_str().unwrap().to_owned();
    assert_eq!([saved(&folder, "gen"), saved(&folder, &own)], [["words\n"], ["1598657311\n"]]);

    // Each still replays its own.
    folder.script("a/gen", "echo 5").script("b/gen", "echo 5");
    for problem in ["a", "b"] {
        assert_eq!(run(problem, "'grep ^5'").exits(1).json()["cases"], 1);
    }
}

#[test]
fn a_file_that_one_report_names_outlives_another_search() {
    let folder = copying();
    let wait = r#"touch "$HERE/ready"; until [ -e "$HERE/go" ]; do sleep 0.01; done"#;
    folder.script("slow", &format!("read x; [ $x = 900 ] || {{ {wait}; }}; echo 0"));
    folder.write("big.in", "900\n");
    let mut command = folder.command("stress ./slow --ref cat --shrink big.in --time-limit 100");
    command.env("TMPDIR", folder.path("")).stdout(Stdio::null()).stderr(Stdio::null());
    let mut first = command.spawn().unwrap();
    wait_until(|| folder.path("ready").exists());

    let found = folder.run("stress ./sol --ref cat --shrink-runs 0 --json").counterexample();
    folder.write("go", "");
    assert_eq!(first.wait().unwrap().code(), Some(1));
    assert_eq!(folder.read(found["path"].as_str().unwrap()), "900\n");
    assert_eq!(saved(&folder, "input").len(), 2);
}

#[test]
fn an_answer_from_a_reference_that_has_been_mended_is_renewed() {
    let folder = copying();
    let found = folder.run("stress 'sed -n p' --spec input.spec --ref ./sol --seed 1 --json");
    let answer = found.counterexample()["path"].as_str().unwrap().replace(".in", ".out");
    folder.run("judge cat counterexamples").exits(1);
    folder.test("counterexamples/input/mine", "7\n", "8\n");

    let ran = folder.run("stress 'sed -n p' --spec input.spec --ref cat --cases 9").exits(0);
    ran.says(&answer).says("disagrees with the answer in counterexamples/input/mine.out");
    let kept = [&answer, &answer.replace(".out", ".stale1"), "counterexamples/input/mine.out"];
    assert_eq!(kept.map(|file| folder.read(file)), ["50\n", "0\n", "8\n"]);
}

#[test]
fn a_suite_refuses_a_stored_answer_that_its_reference_does_not_give() {
    let folder = copying();
    folder.test("t/1", "7\n", "8\n").run("suite ./sol --ref cat --out t").exits(2).says("t/1.out");
}

#[test]
fn a_suite_saves_each_failure_at_once() {
    let folder = copying();
    folder.script("stuck", r#"read x; [ $x = 7 ] && touch "$HERE/ready" && sleep 600; echo $x"#);
    let mut command = folder.command("suite ./sol ./stuck --ref cat --out t --time-limit 100");
    let cairn = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| folder.path("ready").exists());
    kill_process(Pid::from_child(&cairn), Signal::HUP).unwrap();
    folder.finish(cairn.wait_with_output().unwrap());
    assert_eq!(saved(&folder, "input"), ["50\n"]);
}

#[test]
fn a_suite_saves_a_failure_that_cannot_be_a_test() {
    let crash = "read x; [ $x -lt 1000 ] && echo $x";
    let once = r#"mkdir "$HERE/ran" 2> /dev/null || cat"#;
    for (program, reference, input) in [(crash, "./p", "1000\n"), (once, "cat", "1\n")] {
        let folder = copying();
        let command = format!("suite ./p --ref {reference} --out t --cases 60 -j 1");
        folder.script("p", program).run(&command).exits(1).says(" as counterexamples/input/");
        assert_eq!(saved(&folder, "input"), [input]);
    }
}
