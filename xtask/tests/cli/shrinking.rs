//! A failure is saved at once, and shrinking it takes a bounded time.

use crate::support::Folder;

const HELPERS: &str = "--ref true --validator true";

/// `sol` crashes on an input with a 7 in it, after doing `first`.
fn with_sevens(first: &str) -> Folder {
    let folder = Folder::new();
    folder.write("judge.txt", "1 2 3 7 4 5 6 8\n");
    folder.script("sol", &format!("read line; {first}\ncase $line in *7*) exit 1;; esac"));
    folder
}

fn saved_inputs(folder: &Folder) -> Vec<String> {
    let names =
        folder.list("counterexamples/custom").into_iter().filter(|name| name.ends_with(".in"));
    names.map(|name| folder.read(&format!("counterexamples/custom/{name}"))).collect()
}

#[test]
fn an_input_from_elsewhere_is_shrunk_and_one_case_remains() {
    let folder = with_sevens("");
    let ran = folder.run(&format!("stress custom ./sol {HELPERS} --shrink judge.txt")).exits(1);
    ran.says("found a failure (RE, size 8) and saved it in counterexamples/custom");
    assert_eq!(saved_inputs(&folder).concat().trim(), "7");
    assert_eq!(folder.list("counterexamples/custom").len(), 2);
    assert_eq!(folder.read("judge.txt"), "1 2 3 7 4 5 6 8\n");
}

#[test]
fn shrinking_that_stops_early_gives_the_command_that_carries_on() {
    for (flag, reason) in
        [("--shrink-time 0.001", "out of time"), ("--shrink-runs 1", "out of runs")]
    {
        let folder = with_sevens("sleep 0.01");
        let ran = folder.run(&format!("stress custom ./sol {HELPERS} --shrink judge.txt {flag}"));
        let report = ran.exits(1).stdout;
        assert!(report.contains(reason), "{report}");
        let command = report.lines().skip_while(|line| *line != "To shrink it further:").nth(1);
        let command = command.unwrap().replace("cargo xtask", "") + " --json";
        assert_eq!(folder.run(&command).counterexample()["input"].as_str().unwrap().trim(), "7");
    }
}

#[test]
fn a_replay_with_a_budget_points_to_the_flag_that_shrinks() {
    let ran = with_sevens("").run("stress custom ./sol --replay judge.txt --shrink-runs 9");
    ran.exits(1).says("use --shrink FILE");
}

#[test]
fn a_validator_that_hangs_on_an_edit_is_stopped_with_a_warning() {
    let folder = with_sevens("");
    folder.script("valid", "grep -q '1 2 3 7 4 5 6 8' || while :; do :; done");
    let ran =
        folder.run("stress custom ./sol --validator ./valid --shrink judge.txt --shrink-runs 3");
    ran.exits(1)
        .says("shrinking skipped an input, because the validator `./valid` failed: over 0.");
}

#[test]
fn a_timeout_is_shrunk_only_while_it_takes_twice_the_limit() {
    let folder = Folder::new();
    folder.write(
        "spin.c",
        "#include <stdio.h>\n#include <time.h>
        // Spends 10 ms of CPU time on each number.
        int main(void) {
            long end = 0;
            for (int number; scanf(\"%d\", &number) == 1;) end += CLOCKS_PER_SEC / 100;
            while (clock() < end) {}
        }",
    );
    let report = |numbers: usize| {
        folder.write("long.txt", "1 ".repeat(numbers));
        let flags = "--validator true --time-limit 0.1 --shrink long.txt --cases 1";
        folder.run(&format!("stress custom spin.c {flags}")).exits(1).stdout
    };
    let clear = report(100);
    let numbers = clear.lines().nth(3).unwrap().split_whitespace().count();
    assert!((19..=50).contains(&numbers) && clear.contains("which is twice the limit"), "{clear}");
    let narrow = report(14);
    assert!(narrow.contains("times the limit, so a replay may pass"), "{narrow}");
    assert_eq!(narrow.lines().nth(3).unwrap().split_whitespace().count(), 14);
}

#[test]
fn a_log_shows_the_size_while_shrinking_goes_on() {
    // The first smaller input is kept at once, and the runs after that are slow.
    let folder =
        with_sevens(r#"echo >> "$HERE/runs"; [ $(wc -l < "$HERE/runs") -gt 8 ] && sleep 1"#);
    let command =
        format!("stress custom ./sol {HELPERS} --shrink judge.txt -j 1 --shrink-runs 6 --cases 1");
    folder.run(&command).exits(1).says("shrinking: now size ");
}
