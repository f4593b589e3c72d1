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
fn a_bound_of_105_stays_where_other_exponents_have_survived() {
    let spec =
        draft("Input\nThe only line contains two integers x and y (0 ≤ x ≤ 105, 0 ≤ y ≤ 10^9).")
            .spec;
    assert!(code(&spec).contains(&"0 <= x <= 105e0"), "{spec}");
}
