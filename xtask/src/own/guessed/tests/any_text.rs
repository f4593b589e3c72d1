//! What holds for every text, however odd or large.

use proptest::prelude::*;

use super::support::line;
use crate::own::guessed::{self, complexity};
use crate::testing::{only, planted, proptest_config, search, text};

const DEBRIS: &str =
    "(([0-4]|[1-3]|-7|00|[a#é]{1,3}|18446744073709551615)([ \n]|\r\n|  |\n\n)){0,12}";

proptest! {
    #![proptest_config(proptest_config(300))]

    #[test]
    fn all_that_a_bug_does_not_need_is_removed(before in DEBRIS, after in DEBRIS) {
        let plan = only([guessed::case(format!("{before}!{after}").into())].into_iter());
        let found = search(&planted(|case| case.text.contains(&b'!')), plan).1.unwrap();
        prop_assert_eq!(text(&found).trim(), "!");
    }

    #[test]
    fn every_edit_gives_a_simpler_text_or_none(text in DEBRIS) {
        let input = guessed::case(text.into());
        let parsed = input.values.clone().unwrap();
        for edited in (0..).map_while(|pass| parsed.edits(pass)).flatten().filter_map(|edit| edit()) {
            prop_assert!(complexity(&edited.text) < complexity(&input.text));
        }
    }
}

/// If one edit were quadratic, this would take minutes.
#[test]
fn a_long_path_listed_from_its_far_end_is_halved_with_its_queries() {
    let path = |n: i64| {
        let edges = String::from_iter((1..n).rev().map(|vertex| line([vertex, vertex + 1])));
        line([n]) + &edges + &line([10_000]) + &line([1, n]).repeat(10_000)
    };
    let values = guessed::case(path(100_000).into()).values.unwrap();
    let mut halves = (0..2).flat_map(|pass| values.edits(pass).unwrap()).filter_map(|edit| edit());
    assert!(halves.any(|half| *half.text == *path(50_000).as_bytes()));
}
