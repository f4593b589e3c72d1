//! One problem, saved and copied in each of the ways that people do, gives one draft.
//!
//! The files with `katex` or `mathjax` in their names come from `drawn.html` and `prose.html`, as
//! Chromium saves and copies them after those libraries have set the formulas.

use statement::Sample;

use super::{code, draft};

macro_rules! pages {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("pages/", $name)))),*] };
}

pub const PAGES: [(&str, &str); 10] = pages!(
    "drawn.md",
    "drawn.html",
    "drawn-katex.html",
    "drawn-katex.txt",
    "drawn-flat.txt",
    "prose.html",
    "prose-mathjax.html",
    "prose-mathjax.txt",
    "prose-flat.txt",
    "prose-doubled.txt"
);

const SPEC: [&str; 7] = [
    "n q",
    "a[n]",
    "repeat q: l r",
    "1 <= n, q <= 2*10^5",
    "-10^9 <= a <= 10^9",
    "1 <= l <= r <= n",
    "l != r",
];

#[test]
fn every_form_gives_the_same_draft() {
    let samples = [("3 2\n5 -1 105\n1 2\n1 3\n", "4\n109\n"), ("2 1\n0 0\n1 2\n", "0\n")];
    let samples =
        samples.map(|(input, output)| Sample { input: input.into(), output: Some(output.into()) });
    for (name, page) in PAGES {
        for text in [page.to_owned(), format!("\u{feff}{}", page.replace('\n', "\r\n"))] {
            let draft = draft(&text);
            assert_eq!(code(&draft.spec), SPEC, "{name}");
            assert_eq!(draft.samples, samples, "{name}");
            assert_eq!(
                (draft.judging.time_limit, draft.judging.memory_limit),
                (Some(3.0), Some(512)),
                "{name}"
            );
            assert_eq!(
                draft.notes.is_empty(),
                !name.ends_with("txt") || name.contains("katex"),
                "{name}"
            );
        }
    }
}

#[test]
fn a_number_that_may_have_been_a_power_of_two_is_a_doubt() {
    let spec = draft("Input\nThe only line contains an integer x (0≤x<230).").spec;
    assert!(spec.ends_with("\n? 230 is meant, and not 2^30\n"), "{spec}");
}

#[test]
fn a_bound_of_105_is_a_doubt_where_other_exponents_have_survived() {
    let spec =
        draft("Input\nThe only line contains two integers x and y (0≤x≤105, 0≤y≤10^9).").spec;
    assert!(
        code(&spec).contains(&"0 <= x <= 105e0") && spec.contains("\n? 105 is meant"),
        "{spec}"
    );
}

const PLAIN: &str =
    "Input\nThe only line contains an integer n (1 ≤ n ≤ 9).\nOutput\nPrint Yes or the winner.\n";

#[test]
fn what_follows_the_last_output_is_no_part_of_it() {
    for (rest, output) in [
        ("7\nYes\nTerms of service\nPrivacy", Some("7\nYes\n")),
        ("7\nLanguage\nC++ 20\nSubmit", Some("7\n")),
        ("abc\nxyz\nProblem credits: nobody", Some("abc\nxyz\n")),
        ("6\n6\n6 is the least.", Some("6\n")),
        ("13\n(\n5\n,\n1\n)\n(5,1) is the goal.", Some("13\n")),
        ("0\n\n2\n1 3 \n", Some("0\n\n2\n1 3\n")),
        ("7\nabc is the longest.", None),
        ("7\nAlice\nSubmit", None),
    ] {
        let text = format!("A game of Alice.\n{PLAIN}Example\nInput:\n3\nOutput:\n{rest}");
        assert_eq!(draft(&text).samples[0].output.as_deref(), output, "{rest}");
    }
}

#[test]
fn other_judges_have_other_habits() {
    let farm = "There are N pens (1≤N≤105).\nINPUT FORMAT (file pens.in):\nThe first line contains N.\n\
        SAMPLE INPUT:\n3\nSAMPLE OUTPUT:\n6\n\nCPU Time limit 1.50 s";
    let farm = draft(farm);
    assert_eq!(
        (code(&farm.spec), farm.judging.time_limit),
        (vec!["N", "1 <= N <= 10^5"], Some(1.5))
    );

    let table = "<h2>Input</h2><p>The only line contains an integer $n$ ($1 \\le n \\le 9$).</p><table>\
        <tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>\
        <tr><td><pre>3\n</pre></td><td><pre>6\n</pre></td></tr></table>";
    assert_eq!(draft(table).samples, farm.samples);
    let pasted = draft(&format!("{PLAIN}Sample Input 1\tSample Output 1\n3\n6\n"));
    assert!(pasted.samples.is_empty() && pasted.notes[0].contains("side by side"));
}
