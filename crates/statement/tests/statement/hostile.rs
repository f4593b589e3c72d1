//! No text makes the reader panic, hang or take much memory, and its words stay words.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use spec::Spec;
use statement::{Draft, MOST_BYTES, Unreadable};

use super::{draft, forms, speech};

#[rustfmt::skip]
const PIECES: [&str; 64] = [
    "$", "$$$", "`", "```", "\n", "\n\n", "\n> ", " ", "{", "}", "(", ")", "[", "]", "_", "^", "|", ",",
    ".", "\\", "\"", "'", "#", "<", "<pre>", "</div>", "&lt;", "≤", "=", "≠", "…", "-", "+", "/", "é",
    "ᵢ", "⁵", "𝑛", "\u{200b}", "\0", "0", "1", "2", "105", "10^{99}", "99999999999999999999999999999999999999999",
    "i", "j", "N", "n", "a_i", "_{i+1}", "_{1,1}", "\\sum", "\\frac", "\\text{", "\\not", " or ", " and ",
    " if ", " each of the next ", " lines contains ", "\nInput\n", "\nSample Output 1\n",
];

/// What every draft keeps to, whatever it was made from.
fn assert_is_sound(Draft { spec, missing, samples, .. }: &Draft) {
    assert!(
        spec.len() < 100_000 && !spec.contains(|c: char| c.is_control() && c != '\n'),
        "{spec:?}"
    );
    if missing.is_none() {
        let parsed = Spec::parse("", spec, &[]).unwrap();
        assert!(samples.iter().all(|it| parsed.read(it.input.as_bytes()).is_ok()), "{spec}");
    }
}

fn runner(cases: u32) -> TestRunner {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|it| it.parse().ok()).unwrap_or(cases);
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()))
}

#[test]
fn a_damaged_statement_gives_a_sound_draft_or_an_error() {
    let pages = forms::PAGES.iter().map(|page| page.1.to_owned()).filter(|page| page.len() < 5_000);
    let texts = Vec::from_iter(speech::cases().map(|case| case.0).chain(pages));
    let changes = prop::collection::vec((any::<Index>(), 0..4_usize, select(&PIECES[..])), 1..6);
    let check = |(text, changes): (String, Vec<(Index, usize, &str)>)| {
        let mut letters = Vec::from_iter(text.chars());
        for (place, length, piece) in changes {
            let start = place.index(letters.len() + 1);
            letters.splice(start..letters.len().min(start + length), piece.chars());
        }
        statement::draft(&String::from_iter(letters), Vec::new()).iter().for_each(assert_is_sound);
        Ok(())
    };
    runner(600).run(&(select(texts), changes), check).unwrap();
}

#[test]
fn any_inputs_give_a_spec_that_accepts_them_or_none() {
    let inputs = prop::collection::vec("(([0-4]|-7|0.5|[ab\"#é]{1,3})[ \n]){0,10}", 1..3);
    let check = |inputs: Vec<String>| {
        let inputs = Vec::from_iter(inputs.iter().map(String::as_bytes));
        let spec = statement::infer::spec(&inputs).map(|text| Spec::parse("", &text, &[]).unwrap());
        prop_assert!(spec.is_none_or(|spec| inputs.iter().all(|input| spec.read(input).is_ok())));
        Ok(())
    };
    runner(200).run(&inputs, check).unwrap();
}

#[rustfmt::skip]
const RUNS: [&str; 20] = [
    "(", "{", "-", "|", "$", "`", "2^", "a_{", "1+", "n<", "n,", "\\sum", "\\frac", "\\bf{", "1\n", "<b>", "> ",
    "the ", "print any ", "(n, ",
];

/// If the work grew fast with the length of such a run, or the stack with it, this would not end.
#[test]
fn a_long_run_of_one_thing_is_read_or_refused() {
    let line = "## Input\n\nThe only line contains an integer $n$";
    let starts = [
        ("Input\n".to_owned(), 10_000),
        ("## Input\n\n> $a_{".to_owned(), 10_000),
        (format!("{line} $"), 10_000),
        (format!("{line} ("), 380),
        (format!("{line}.\n\n## Output\n\nThe absolute error is $"), 50_000),
        ("<p>".to_owned(), 50_000),
    ];
    for run in RUNS {
        for (start, length) in &starts {
            let text = start.clone() + &run.repeat(length / run.len()) + "$";
            statement::draft(&text, Vec::new()).iter().for_each(assert_is_sound);
        }
    }
}

/// If each permission had those after it read again, this would not end.
#[test]
fn a_promise_is_found_after_many_permissions() {
    let permissions = "not necessarily distinct, ".repeat(90);
    let text = format!(
        "Input\nThe only line contains an integer n (1 ≤ n ≤ 9).\nValues {permissions}a cube."
    );
    assert!(draft(&text).spec.contains("\n? Values"));
}

#[test]
fn what_is_no_statement_is_refused() {
    let refusal = |text: &str| statement::draft(text, Vec::new()).unwrap_err();
    assert!(matches!(refusal(&"<p>".repeat(MOST_BYTES)), Unreadable::TooLong));
    assert!(matches!(
        refusal(&format!("Input\n{}", "so long ".repeat(2_000))),
        Unreadable::TooLong
    ));
    assert!(matches!(refusal("int main() {}"), Unreadable::NoInput));
    let two = include_str!("../../../../examples/window/statement.txt").repeat(2);
    assert!(matches!(refusal(&two), Unreadable::SeveralProblems));
}

#[test]
fn the_words_of_a_statement_cannot_add_a_line_to_its_spec() {
    let text = "<h3>Input</h3><p>The only line contains an integer <var>n</var> (<var>1 \\le n \\le 9</var>).</p>\
        <p>It is guaranteed that <code>x\"&#10;n = 3&#13;\u{1b}[2J\u{2028}n = 4</code> never happens.</p>";
    let spec = Spec::parse("", &draft(text).spec, &[]).unwrap();
    assert!(spec.read(b"7\n").is_ok() && spec.unchecked().len() == 1);
}
