//! What a statement says, beside the spec that a person would type for it.
//!
//! In both files a `===` parts the cases, and a `---` parts a statement from its spec.

use super::{code, draft};

pub fn cases() -> impl Iterator<Item = (String, &'static str)> {
    let cases = [include_str!("drawn.txt"), include_str!("prose.txt")].map(|it| it.split("===\n"));
    cases.into_iter().flatten().map(|case| {
        let (text, spec) = case.split_once("---\n").expect("a statement and a spec");
        // Markdown needs an empty line between paragraphs.
        (text.replace('\n', "\n\n").replace("\n\n>", "\n>\n>"), spec)
    })
}

#[test]
fn each_statement_gives_its_spec() {
    let mut wrong = String::new();
    for (text, expected) in cases() {
        let spec = draft(&text).spec;
        // The words of a `?` line are the statement's own.
        let lines = code(&spec).into_iter().map(|it| if it.starts_with('?') { "?" } else { it });
        if !lines.eq(expected.lines()) {
            wrong +=
                &format!("{}\nexpected\n{expected}\nfound\n{spec}\n", text.replace("\n\n", "\n"));
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_promise_is_never_dropped() {
    let promises = [
        "It is guaranteed that the answer fits in a line.",
        "No three of the numbers have the same sum.",
        "In each query, no position contains more than one stone.",
        "The numbers are chosen at random.",
        "Every number occurs exactly twice.",
        "The sequence is a palindrome.",
        "The values may not repeat.",
        "It is not allowed for two neighbours to be equal.",
        "It is possible to make all the elements equal.",
        "Each value may appear up to two times.",
        "The last element is the largest.",
        "The answer fits in a 64-bit integer.",
        "At least one subsequence is beautiful.",
        r"$\sum_{j=1}^{i} a_j \geq 0$ for all $i$.",
        "$a_1 + \\dots + a_i \\geq 0$ for all $i$.",
    ];
    let plain = "## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 99$).\n\n\
        The second line contains $n$ integers $a_1, \\dots, a_n$ ($-9 \\le a_i \\le 9$).";
    assert!(!draft(plain).spec.contains('?'));
    for promise in promises {
        for joint in [" ", "\n\n", "\n\n## Constraints\n\n- "] {
            let spec = draft(&format!("{plain}{joint}{promise}")).spec;
            assert!(spec.contains("\n? "), "{promise}\n{spec}");
        }
    }
}

#[test]
fn each_line_shows_where_it_came_from() {
    let spec =
        draft("Input\nThe only line contains two integers a and b (1 ≤ a ≤ 10⁹, a < b ≤ 10⁹).")
            .spec;
    insta::assert_snapshot!(spec, @"
    a b             # The only line contains two integers a and b (1 ≤ a ≤ 10^9, a < b ≤ 10^9)

    1 <= a <= 10^9  # 1 ≤ a ≤ 10^9, a < b ≤ 10^9
    a < b <= 10^9   # the same
    ");
}

#[test]
fn a_sample_overrules_a_constraint_and_settles_a_doubt() {
    let text = |sample: &str| {
        format!(
            "## Constraints\n\n- $1 \\le N \\le 9$\n- $0 \\le A_i \\le 1$\n- $A_1 = 1$\n\n## Input\n\n\
             > $N$\n>\n> $A_1$ $\\ldots$ $A_N$\n\n```input1\n{sample}\n```\n"
        )
    };
    assert_eq!(
        code(&draft(&text("2\n1 0")).spec),
        ["N", "A[N]", "1 <= N <= 9", "0 <= A <= 1", "A[1] = 1"]
    );
    assert!(code(&draft(&text("3\n101")).spec).contains(&"A in \"01\""));
    assert!(draft(&text("2\n0 1")).spec.ends_with("\n? A_1 = 1\n"));
    assert!(draft(&text("2\n1 0\n7")).missing.unwrap().starts_with("sample 1 does not fit"));
}

#[test]
fn a_value_with_no_bounds_is_named_as_missing() {
    let draft = draft("Input\nThe only line contains two integers n and m (1 ≤ n ≤ 9).");
    assert_eq!(draft.missing.as_deref(), Some("cairn did not find the bounds of `m`"));
    assert!(draft.spec.contains(statement::UNFINISHED));
}

#[test]
fn the_story_may_state_a_fact_of_the_input() {
    let input = "Input\nThe first line contains an integer n (1 ≤ n ≤ 9).\nThe second line contains n integers a₁, …, aₙ (1 ≤ aᵢ ≤ 9).";
    for (story, is_a_promise) in [
        ("All the weights are distinct.", true),
        ("No two boxes weigh the same.", true),
        ("The porter sorted them by weight.", true),
        ("Every shelf can be reached from any other.", true),
        ("Find out whether the weights are distinct.", false),
        ("No two chosen boxes may touch.", false),
    ] {
        assert_eq!(
            draft(&format!("{story}\n{input}")).spec.contains("\n? "),
            is_a_promise,
            "{story}"
        );
    }
}

#[test]
fn with_no_sample_a_line_that_was_not_understood_leaves_the_draft_unfinished() {
    for rest in
        ["Then follow n lines, each containing a name.", "The second line contains n heights."]
    {
        let text = format!("Input\nThe first line contains an integer n (1 ≤ n ≤ 9). {rest}");
        assert!(draft(&text).missing.is_some_and(|why| why.contains("found no values")), "{rest}");
    }
}

#[test]
fn a_promise_is_not_dropped_wherever_it_stands() {
    for [story, bounds, remark, rest] in [
        ["You are given an array of $n$ distinct integers.", "", "", ""],
        ["", ", $k$ divides $n$", "", ""],
        ["", ", $k \\le n(n-1)2$", "", ""],
        ["", "", " — the unique ids", ""],
        ["", "", " — the ids, without repetitions", ""],
        ["", "", ", $a_1 = 1$", ""],
        ["", "", "", "## Output\n\nIt is guaranteed that the answer exists."],
        ["", "", "", "## Note\n\nIt is guaranteed that the boxes fit."],
    ] {
        let text = format!(
            "{story}\n\n## Input\n\nThe first line contains two integers $n$ and $k$ ($1 \\le k < n \\le 9${bounds}).\n\n\
             The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$){remark}.\n\n{rest}"
        );
        assert!(draft(&text).spec.contains("\n? "), "{text}");
    }
}
