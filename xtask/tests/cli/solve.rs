//! `cairn solve`, and the help.

use std::fmt::Write;
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Folder, Ran, repository};

fn solve(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    Folder::new().write("input.txt", input).run(&format!("solve {arguments} input.txt"))
}

#[test]
fn every_fixture_through_every_solver() {
    let mut answers = String::new();
    for problem in ["pebble", "stones", "stones-hdu"] {
        for test in judge::find_inputs(&repository().join("fixtures").join(problem)).unwrap() {
            for method in ["fast", "dp", "brute"] {
                let ran = solve(
                    &format!("{problem} --with {method}"),
                    std::fs::read(&test.input).unwrap(),
                );
                assert_eq!(
                    ran.stdout,
                    std::fs::read_to_string(test.answer.as_ref().unwrap()).unwrap()
                );
                writeln!(answers, "{problem} {} {method}: {:?}", test.name, ran.exits(0).stdout)
                    .unwrap();
            }
        }
    }
    assert_snapshot!(answers);
}

#[test]
fn help() {
    let pages = ["", "stress", "judge", "mutate", "solve", "gen"]
        .map(|command| Folder::new().run(&format!("{command} -h")).exits(0).stdout);
    assert!(pages.iter().all(|page| page.contains("Examples:")));
    assert_snapshot!(pages.join("\n"));
}

#[test]
fn a_file_as_people_save_it_gives_the_clean_answer() {
    for (problem, clean, expected) in
        [("pebble", "8 2\nPCPPCCCC\n", "DA\n"), ("stones", "2\n3\n1 1 2\n2\n3 4\n", "YES\nNO\n")]
    {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{}", clean.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \n\n"),
            clean.replace('\n', " "),
            clean.replace(' ', "\t"),
            clean.replace(' ', "\u{a0}"),
            clean.replace('C', "c ").replace('P', "p "),
            clean.trim_end().to_owned(),
            format!("\u{feff}{clean}"),
        ];
        for bytes in texts
            .map(Vec::from)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(solve(problem, &bytes).exits(0).stdout, expected, "{bytes:?}");
        }
    }
}

#[test]
fn bad_input_is_refused_with_its_line() {
    let cases: [(&str, &[u8]); 19] = [
        ("pebble", b""),
        ("pebble", b"4 1\nCCP\n"),
        ("pebble", b"4 1\nCCCPP\n"),
        ("pebble", b"4 1\nCCXP\n"),
        ("pebble", "4 1\nC\u{421}CP\n".as_bytes()),
        ("pebble", b"4 2\nCCPP\n"),
        ("pebble", b"4 0\nCCCP\n"),
        ("pebble", b"4 4\nCCCC\n"),
        ("pebble", b"2 1\nCP\n2 1\nCP\n"),
        ("pebble", b"99999999 1\nCP\n"),
        ("pebble", b"4\0 \x001\0"),
        ("stones", b"1\n2\n3 0\n"),
        ("stones", b"1\n2\n3 -4\n"),
        ("stones", b"1\n1\n18446744073709551616\n"),
        ("stones", b"1\n0\n"),
        ("stones", b"1\n49999999\n1 2\n"),
        ("stones", b"18446744073709551615\n1\n1\n"),
        ("stones", b"2\n3\n1 1 2\n2\n3 4\n3\n2 3 5\n"),
        ("stones", b"1\n2\n1\xa02\n"),
    ];
    let messages = cases.map(|(problem, input)| {
        format!("{}\n  {}", input.escape_ascii(), solve(problem, input).refuses(2))
    });
    assert_snapshot!(messages.concat());
}

#[test]
fn each_method_refuses_past_its_limit() {
    let row = |n: usize| format!("{n} {}\n{}\n", n.div_ceil(2), "C".repeat(n));
    let messages = [
        solve("pebble --with brute", row(37)),
        solve("pebble --with dp", row(2_001)),
        solve("pebble", row(4_000_001)),
        solve("stones --with brute", "2 1 1 2 40 1"),
        solve("stones --with dp", "1 2 18446744073709551615 7"),
        solve("stones --with dp", format!("1 201 {}", "1 ".repeat(201))),
    ];
    assert_snapshot!(messages.map(|ran| ran.refuses(2)).concat());
}

#[test]
fn fast_goes_far_past_the_bounds() {
    // With no blue the first player takes k of the 2k - 1 reds. One blue at an end turns that round.
    let reds = "C".repeat(99_999);
    assert_eq!(solve("pebble", format!("99999 50000 {reds}")).stdout, "NE\n");
    assert_eq!(solve("pebble", format!("100000 50000 {reds}P")).stdout, "DA\n");
    assert_eq!(
        solve("stones", format!("1 1000 {}", "1000000000000000000 ".repeat(1000))).stdout,
        "YES\n"
    );
}

#[test]
fn explanations() {
    let runs = [
        solve("pebble --explain", "8 2 PCPPCCCC"),
        solve("pebble --explain --with dp", "3 1 CPP"),
        solve("pebble --explain", format!("41 1 {}P", "C".repeat(40))),
        solve("stones-hdu --explain", "3  3 1 1 2  1 2  3 500 1 500"),
    ];
    assert_snapshot!(runs.map(|ran| ran.exits(0).stdout).join("\n"));
}

#[test]
fn json() {
    let cases = |arguments, input| solve(arguments, input).exits(0).json();
    assert_eq!(
        cases("pebble --json", "2 1 CC"),
        json!({ "version": 1, "status": "passed", "cases": [{ "first_player_wins": false }] })
    );
    assert_eq!(cases("pebble --json --explain", "2 1 CP")["cases"][0]["move"], "right");
    assert_eq!(
        cases("stones --json --explain", "3  2 5 5  2 1 3  1 2")["cases"],
        json!([
            { "first_player_wins": true, "move": { "take": 1 } },
            { "first_player_wins": true, "move": { "merge": [1, 2] } },
            { "first_player_wins": false, "move": null },
        ])
    );
    let error = solve("stones --json", "2 1 1").exits(2).json();
    assert_eq!((&error["status"], error["error"].is_string()), (&json!("error"), true));
}

#[test]
fn colour_is_for_terminals_and_no_color_turns_it_off() {
    let folder = Folder::new();
    folder.write("row", "2 1 CP");
    let has_colour = |variables: &[(&str, &str)]| {
        let output =
            folder.command("solve pebble row --explain").envs(variables.iter().copied()).output();
        output.unwrap().stdout.contains(&0x1b)
    };
    let forced = ("CLICOLOR_FORCE", "1");
    assert_eq!(
        [&[][..], &[forced], &[forced, ("NO_COLOR", "1")]].map(has_colour),
        [false, true, false]
    );
}

#[test]
fn stdin_is_read_and_a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let input = std::fs::File::open(
        folder.write("piles", format!("99999 {}", "1 1 ".repeat(99_999))).path("piles"),
    );
    let mut command = folder.command("solve stones");
    let mut child = command
        .stdin(input.unwrap())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(folder.finish(child.wait_with_output().unwrap()).exits(0).stderr, "");
}
