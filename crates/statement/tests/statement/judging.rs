//! What a statement says about limits and about right outputs.

use statement::Judging;

use super::draft;

fn judging(story: &str, output: &str, answer: &str) -> Judging {
    let input = "The only line contains an integer $n$ ($1 \\le n \\le 9$).";
    let samples = format!("```input1\n3\n```\n\n```output1\n{answer}\n```");
    draft(&format!("{story}\n\n## Input\n\n{input}\n\n## Output\n\n{output}\n\n{samples}\n"))
        .judging
}

#[test]
fn the_limits() {
    for (text, seconds, mebibytes) in [
        ("Time Limit: 2.5 sec / Memory Limit: 1024 MiB", Some(2.5), Some(1024)),
        (
            "time limit per test\n\n500 ms\n\nmemory limit per test\n\n1 gigabyte",
            Some(0.5),
            Some(1024),
        ),
        ("Time limit: 99999999999999999999 seconds. Memory limit: 0 MB", None, None),
    ] {
        let Judging { time_limit, memory_limit, .. } = judging(text, "", "1");
        assert_eq!((time_limit, memory_limit), (seconds, mebibytes), "{text}");
    }
}

#[test]
fn the_tolerance() {
    for (text, tolerance) in [
        ("Its absolute or relative error must be at most $10^{-6}$.", Some(1e-6)),
        ("Each number must be within $10^{-9}$ absolute or relative tolerance.", Some(1e-9)),
        ("It is accepted if it differs from the truth by at most $0.001$.", Some(1e-3)),
        ("It is correct if its absolute error does not exceed 1e-6.", Some(1e-6)),
        ("Print it with precision $5 \\cdot 10^{-4}$.", Some(5e-4)),
        ("It is correct if $\\frac{|a-b|}{\\max(1,|b|)} \\le 10^{-7}$.", Some(1e-7)),
        ("Print the absolute difference modulo $10^9+7$.", None),
    ] {
        assert_eq!(judging("", text, "1").tolerance, tolerance, "{text}");
    }
}

#[test]
fn the_letter_case() {
    for (text, is_ignored) in [
        ("You may print each letter in any case.", true),
        ("The case of the letters does not matter.", true),
        ("The judge is not case-sensitive.", true),
        ("The judge is case-sensitive.", false),
        ("Print it in uppercase.", false),
    ] {
        let judging = judging("", text, "YES");
        assert_eq!(
            (judging.ignores_case, judging.has_several_answers),
            (is_ignored, false),
            "{text}"
        );
    }
}

#[test]
fn several_answers_are_noticed_even_where_nobody_says_any() {
    for (story, output, answer, are_several) in [
        ("", "If there are multiple answers, print any of them.", "1", true),
        ("", "Print YES and then any valid painting.", "YES", true),
        ("", "Any tidy arrangement will be accepted.", "1", true),
        ("You do not have to minimize the number of moves.", "Print the moves.", "1", true),
        ("Find a permutation with no fixed point.", "Print its elements.", "2 3 1", true),
        ("It can be shown that such a row always exists.", "Print the row.", "ABA", true),
        (
            "Find a permutation with no fixed point.",
            "Print the lexicographically least.",
            "2 3 1",
            false,
        ),
        ("Find a subset with the largest sum.", "Print that sum.", "6", false),
        ("", "If there is any such number, print Yes.", "Yes", false),
        ("Find the least cost to remove the boxes in any order.", "Print it.", "6", false),
        ("", "If there are multiple answers, print the smallest one.", "6", false),
        ("", "Print YES if you can pick any of them.", "YES", false),
        ("", "Print two positive integers $a$ and $b$ such that $a + b = n$.", "1 2", true),
        ("In a move, choose any one box. Find the least cost.", "Print it.", "6", false),
        ("", "As there are many possible answers, print their number modulo 7.", "6", false),
        ("", "As there can be many possible answers, print it modulo 7.", "6", false),
        ("", "Print any valid array whose sum is 0 modulo 7.", "6", true),
        ("Count the trees of each height.", "Print the counts.", "1 2 2", false),
    ] {
        assert_eq!(
            judging(story, output, answer).has_several_answers,
            are_several,
            "{story} {output}"
        );
    }
}

#[test]
fn an_interactive_problem_has_no_samples_and_is_not_finished() {
    let draft = draft("This is an interactive problem.\nInteraction\nAsk.\nSample Input 1\n3\n");
    assert!(draft.judging.is_interactive && draft.samples.is_empty() && draft.missing.is_some());
}
