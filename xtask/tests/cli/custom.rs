//! `cairn stress custom`.

use std::collections::HashSet;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::Folder;

/// The problem is to copy a line. `sol` fails on a line with a 7 in it.
fn copying() -> Folder {
    let folder = Folder::new();
    folder.script("gen", "echo $1 >> seeds; echo $(($1 % 1000))").script("sol", "exec tr 7 1");
    folder
}

/// The seeds that the generator of [`copying`] was given. Only one may have come twice,
/// to see whether the generator obeys its seed.
fn distinct_seeds(folder: &Folder) -> HashSet<u64> {
    let log = folder.read("seeds");
    let seeds: HashSet<u64> = log.lines().map(|seed| seed.parse().unwrap()).collect();
    assert_eq!(seeds.len() + 1, log.lines().count(), "a seed was repeated");
    seeds
}

#[test]
fn with_no_validator_the_shortest_generated_failure_is_reported() {
    let [one, many] = [1, 4].map(|jobs| {
        let folder = copying();
        let ran = folder
            .run(&format!("stress custom ./sol --gen ./gen --ref cat --seed 1 --jobs {jobs}"));
        let saved = folder.list("counterexamples/gen").remove(0);
        let input: u64 =
            folder.read(&format!("counterexamples/gen/{saved}")).trim().parse().unwrap();
        assert!(distinct_seeds(&folder).iter().any(|seed| seed % 1000 == input));
        ran.exits(1).stdout
    });
    assert_eq!(one, many);
    assert_snapshot!(one);
}

#[test]
fn validators_of_both_conventions_guard_shrinking_and_replay() {
    for (valid, invalid) in [(0, 1), (42, 43)] {
        let folder = copying();
        folder
            .script("gen", "echo 9 9 87 9")
            .script("valid", &format!("grep -q '^9 ' && exit {valid}; exit {invalid}"));
        folder.write("counterexamples/copy/old.in", "7\n");
        let command =
            "stress custom ./sol --gen ./gen --ref cat --validator ./valid --name copy --json";
        let found =
            folder.run(command).says("not replaying counterexamples/copy/old.in").counterexample();
        assert_eq!(
            (&found["input"], &found["problem"], &found["minimal"]),
            (&json!("9 7\n"), &json!("copy"), &json!(false))
        );
        folder.run(&format!("{command} --replay counterexamples/copy/old.in")).exits(2);
    }
}

#[test]
fn a_step_that_the_reference_cannot_answer_is_not_kept() {
    let folder = copying();
    folder.script("gen", "echo 5 6 7 8").script("ref", "read a b c && [ $b ] && echo $a $b $c");
    let found = folder
        .run("stress custom ./sol --gen ./gen --ref ./ref --validator true --json")
        .counterexample();
    assert_eq!(found["input"].as_str().unwrap().split(' ').count(), 2);
}

#[test]
fn with_no_reference_only_crashes_and_rejections_count() {
    let folder = copying();
    let run = |more: &str| {
        folder.run(&format!(
            "stress custom {more} --gen ./gen --seed 1 --cases 50 --shrink-runs 9 --json"
        ))
    };
    run("./sol").exits(0);
    assert_eq!(distinct_seeds(&folder).len(), 50);

    let passed = folder.run("stress custom ./sol --gen ./gen --cases 1").exits(0);
    assert!(passed.stdout.contains("NOT checked"));

    let found = run("'grep -v 7'").counterexample();
    assert_eq!((&found["verdict"], &found["expected"]), (&json!("RE"), &json!(null)));
    assert_eq!(folder.list("counterexamples/gen").len(), 1);
    folder.script("check", r#"cmp -s "$1" "$2""#);
    assert_eq!(run("./sol --checker ./check").counterexample()["verdict"], "WA");
}

#[test]
fn a_failing_helper_is_blamed_with_its_seed() {
    let folder = copying();
    folder.script("broken", "echo out of order >&2; exit 3");
    let helpers = [
        "--gen ./broken",
        "--gen yes",
        "--gen ./gen --ref ./broken",
        "--gen ./gen --validator ./broken",
        "--gen ./gen --checker ./broken",
        "--gen ./gen --ref ./absent",
    ];
    let messages = helpers
        .map(|helpers| folder.run(&format!("stress custom ./sol --seed 1 {helpers}")).refuses(3));
    assert_snapshot!(messages.join("\n"));
    assert!(!folder.path("counterexamples").exists());
}

#[test]
fn a_generator_that_hangs_is_blamed_too() {
    let ran = copying()
        .script("gen", "while :; do :; done")
        .run("stress custom ./sol --gen ./gen --jobs 1");
    ran.exits(3).says("with seed ").says("the generator `./gen` failed: over ");
}

#[test]
fn a_generator_that_fails_on_a_further_seed_is_blamed_and_the_failure_kept() {
    let folder = copying();
    folder.script("gen", "mkdir ran && echo 77");
    let ran = folder.run("stress custom ./sol --gen ./gen --ref cat --jobs 1 --json");
    assert_eq!(
        ran.says("the generator `./gen` failed").exits(3).json()["counterexample"]["input"],
        "77\n"
    );
}
