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
        "Each value can appear once.",
        "The values are not necessarily sorted and their sum is a cube.",
        "Their sum is a cube and the values are not necessarily sorted.",
        "It is not guaranteed that the array is sorted, though its sum is a cube.",
        "The values are not necessarily distinct and form a palindrome.",
        "The values are not necessarily distinct, with an even sum.",
        "The values are not necessarily sorted and sum to a cube.",
        "The values are not limited to primes but must contain a 1.",
        "The values can be split into two parts with equal sums.",
        "The values may be equal, and their product is a cube.",
        "The answer can be stored in a 32-bit integer.",
        "It is guaranteed that the answer fits in a 32-bit integer, so you may use int.",
        "The total length in all test cases stays below $50$.",
        "$a_1$ is the minimum of the array.",
        "The values form a progression, as described in the statement.",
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
fn words_after_the_values_are_a_promise_unless_they_plainly_explain() {
    let input = "## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 9$).\n\n\
        The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$)";
    for (rest, is_promise) in [
        (" from smallest to largest", true),
        (", separated by spaces, a rearrangement of the weights", true),
        (" with equally many ones and twos", true),
        (" that start with 1", true),
        (" whose sum is even", true),
        (" of the same parity", true),
        (", separated by spaces", false),
        (" that describe the shelves", false),
        (", which are the weights of the parcels", false),
        (" — weights from the last weighing", false),
    ] {
        let spec = draft(&format!("{input}{rest}.")).spec;
        let (promises, lines): (Vec<_>, Vec<_>) =
            code(&spec).into_iter().partition(|it| it.starts_with('?'));
        assert_eq!(lines, ["n", "a[n]", "1 <= n <= 9", "1 <= a <= 9"], "{rest}");
        assert_eq!(promises.len(), usize::from(is_promise), "{spec}");
        assert!(promises.iter().all(|it| it.ends_with(rest)), "{spec}");
    }
    let pasted = "Input\nThe first line contains an integer n (1≤n≤9).\n\
        The second line contains n integers d1,d2,…,dn (1≤di≤9).";
    assert_eq!(code(&draft(pasted).spec), ["n", "d[n]", "1 <= n <= 9", "1 <= d <= 9"]);
}

#[test]
fn latex_is_read_in_a_block_of_code_too() {
    let text =
        "## Constraints\n\n- $1 \\le N, A_i \\le 9$\n\n## Input\n\n```\nN\nA_1\n\\vdots\nA_N\n```";
    assert_eq!(draft(text).spec, draft(&text.replace("\\vdots", "⋮")).spec);
    assert!(draft(text).missing.is_none());
}

#[test]
fn what_is_only_allowed_is_no_promise() {
    let input = "## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 9$).\n\n\
        The second line contains $n$ integers $a_1, \\dots, a_n$ ($1 \\le a_i \\le 9$)";
    for rest in [
        ", not necessarily distinct.",
        ", which may not be sorted.",
        ". Two values can be equal.",
        ". The sum may not fit in a 32-bit integer.",
    ] {
        let spec = draft(&format!("{input}{rest}")).spec;
        assert_eq!(code(&spec), ["n", "a[n]", "1 <= n <= 9", "1 <= a <= 9"], "{rest}");
    }
    let hedged = draft(&format!("{input}, possibly distinct.")).spec;
    assert!(!hedged.contains("distinct(") && hedged.contains("\n? "), "{hedged}");
}

#[test]
fn a_draft_that_may_allow_too_much_is_not_clean() {
    let edges = "The first line contains an integer n (2 ≤ n ≤ 9). \
        Each of the next n-1 lines contains two integers u and v (1 ≤ u, v ≤ n)";
    let word = "The only line contains a string s (1 ≤ |s| ≤ 9) consisting of";
    let pair = "The only line contains two integers n and m";
    for (story, input) in [
        ("The roads keep the land in one piece.", format!("{edges}.")),
        ("You are given a tree.", format!("{edges}, meaning that u is the parent of v.")),
        (
            "Some roads are one-way, and the others two-way.",
            format!("{edges}. One can travel between any two cities."),
        ),
        ("", format!("{edges}. All u and v are distinct.")),
        ("", format!("{edges}. The values u_i and v_i are all distinct.")),
        (
            "Some roads are one-way, and the others can be used in both directions.",
            format!("{edges}. There are no multiple edges."),
        ),
        ("", format!("{edges}. All the values of u_i and v_i are different.")),
        ("", format!("{word} digits, with no leading zeros.")),
        ("", format!("{word} lowercase letters other than z.")),
        ("Xor is written a^b.", format!("{pair} (1≤n≤2⋅105, 1≤m≤9).")),
        ("", format!("{pair} (2≤n≤99, 0≤m≤n+12).")),
        ("", format!("{pair} (1 ≤ n, m ≤ 9).\nConstraints\nn and m represent a date.")),
        ("", "The only line contains a real number x (0 ≤ x ≤ 9).".to_owned()),
    ] {
        let draft = draft(&format!("{story}\nInput\n{input}"));
        assert!(draft.spec.contains("\n? "), "{input}\n{}", draft.spec);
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
        ("The weights are all different.", true),
        ("Luckily, n is odd.", true),
        ("The boxes weigh a₁ < a₂ < … < aₙ.", true),
        ("Any shelf is reachable from any other.", true),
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
