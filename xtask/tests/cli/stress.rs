//! `cairn stress` on the built-in problems: reports, JSON, saving and replay.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, without_measurements};

const SAVED: &str = "counterexamples/pebble/77ec4a40983ed64d.in";

fn with_solution(name: &str) -> Folder {
    let folder = Folder::new();
    folder.copy(&format!("fixtures/pebble/solutions/{name}.cpp"), &format!("{name}.cpp"));
    folder
}

#[test]
fn the_built_in_solvers_agree() {
    let _hidden = without_measurements();
    let runs = ["--cases 1001", "--exhaustive 10"]
        .map(|stop| Folder::new().run(&format!("stress --seed 1 {stop}")).exits(0).stdout);
    assert_snapshot!(runs.join("\n"));
}

#[test]
fn a_counterexample_is_shown_saved_and_replayed() {
    let folder = with_solution("empty_row");
    let report =
        folder.run("stress pebble empty_row.cpp --seed 1 --time-limit 1.5").exits(1).stdout;
    assert_snapshot!(report);
    assert_eq!(
        [SAVED, &SAVED.replace(".in", ".out")].map(|file| folder.read(file)),
        ["2 1\nCP\n", "DA\n"]
    );

    let replay = report.lines().last().unwrap().replace("cargo xtask", "");
    assert_eq!(folder.run(&format!("{replay} --json")).exits(1).json()["cases"], 1);
    assert_eq!(
        folder.run("stress pebble empty_row.cpp --seed 5 --json").exits(1).json(),
        json!({ "version": 1, "status": "failed", "seed": 5, "cases": 1, "checked": 1,
            "slowest_seconds": null, "peak_mib": null, "unreached_bounds": null, "unreached_lines": null,
            "warnings": [], "counterexample": {
            "problem": "pebble", "solver": "empty_row.cpp", "verdict": "WA",
            "detail": "line 1: expected `DA`, found `NE`", "input": "2 1\nCP\n", "expected": "DA\n",
            "actual": "NE\n", "minimal": true, "shortest": true, "flaky": false, "unchecked": [], "others": [], "path": SAVED,
        }})
    );
    assert_eq!(folder.list("counterexamples/pebble").len(), 2);
    folder.run("judge empty_row.cpp counterexamples").exits(1);
}

#[test]
fn a_different_file_is_never_overwritten_and_a_broken_one_is_named() {
    let folder = with_solution("empty_row");
    let ran = folder.write(SAVED, "my notes").run("stress pebble empty_row.cpp --json").says(SAVED);
    assert_eq!(ran.counterexample()["path"], SAVED.replace(".in", "-2.in"));
    assert_eq!(folder.read(SAVED), "my notes");
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_shown() {
    let folder = with_solution("empty_row");
    let run = |more| {
        folder
            .write("counterexamples", "")
            .run(&format!("stress pebble empty_row.cpp {more}"))
            .says("cannot save")
    };
    assert!(run("").exits(1).stdout.contains("2 1\n  CP"));
    assert_eq!(run("--json").counterexample()["path"], json!(null));
}

#[test]
fn the_result_is_the_same_at_any_number_of_jobs() {
    let [one, many] = [1, 5].map(|jobs| {
        let command =
            format!("stress pebble narrow_counter.cpp --seed 3 --cases 200 --jobs {jobs} --json");
        with_solution("narrow_counter").run(&command).exits(1).json()
    });
    assert_eq!(one, many);
}

#[test]
fn a_spent_budget_names_the_flag_that_raises_it() {
    let ran = with_solution("narrow_counter")
        .run("stress pebble narrow_counter.cpp --seed 1 --cases 200 --shrink-runs 3");
    assert!(ran.exits(1).stdout.contains("a larger --shrink-runs"));
}

#[test]
fn one_wrong_case_among_a_hundred_is_shown_alone() {
    let folder = Folder::new();
    folder.copy("fixtures/stones/solutions/one_row_short.cpp", "one_row_short.cpp");
    let singles = format!("50\n{}1\n", "1 ".repeat(49));
    folder.write(
        "counterexamples/stones/many.in",
        format!("100\n{}{singles}{}", "1 7 ".repeat(60), "2 3 4 ".repeat(39)),
    );
    let ran = folder.run("stress stones one_row_short.cpp --cases 100 --json");
    assert_eq!(ran.counterexample()["input"], format!("1\n{singles}"));
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_its_input_is_kept() {
    let folder = with_solution("right");
    folder.script(
        "once",
        &format!(
            "mkdir \"$HERE/ran\" 2>/dev/null && exit 1; exec '{}' solve pebble",
            crate::support::CAIRN
        ),
    );
    let found = folder.run("stress pebble ./once --jobs 1 --json").counterexample();
    assert_eq!((&found["flaky"], &found["minimal"]), (&json!(true), &json!(false)));
    assert_eq!(folder.read(found["path"].as_str().unwrap()), "4 1\nCCCP\n");
}

#[test]
fn the_replay_command_quotes_and_the_report_escapes() {
    let folder = Folder::new();
    folder.script("it's $(odd)", r"printf '\033[2J\377'; printf 'debug \033[1m' >&2");
    assert_snapshot!(
        folder.run(r#"stress pebble "it's \$(odd)" --seed 1 "--out=-a b""#).exits(1).stdout
    );
}

#[test]
fn options_that_make_no_sense_are_refused() {
    let requests = [
        "pebble --time-limit 1",
        "pebble cat --gen cat",
        "pebble cat --exact",
        "pebble --exhaustive 37",
        "--max-size 1",
        "pebble --replay missing.in",
        "pebble \"'cat\"",
        "pebble ''",
        "custom cat",
        "custom cat --gen echo --max-size 5",
        "custom cat --gen echo --tolerance 0.1",
        "custom cat --gen echo --name ../up",
        "--time NaN",
        "--cases 0",
    ];
    let messages = requests.map(|request| {
        format!(
            "{request}\n  {}\n",
            Folder::new().run(&format!("stress {request}")).refuses(2).lines().next().unwrap()
        )
    });
    assert_snapshot!(messages.concat());
    assert_eq!(Folder::new().run("stress custom cat --json").exits(2).json()["status"], "error");
}
