//! Bugs that survive only if several parts of the input change at once.

use rand::RngExt;

use super::support::{Strict, any_case, is_connected, letters, line, numbers, shrunk, tree};
use engine::seed::Rng;

const BILLION: i64 = 1_000_000_000;

#[test]
fn a_number_bounded_by_the_count_falls_with_it() {
    let text = shrunk(
        |rng| line([900, 900]) + &numbers(rng, 900, 1..=BILLION),
        |input| {
            let [n, k] = input.header()?;
            let values = input.numbers(n, 1..=BILLION).filter(|_| k <= n)?;
            Some(k == n && values.iter().any(|&value| value >= 999_000_000))
        },
    );
    assert_eq!(text, "1 1\n999000000\n");
}

#[test]
fn a_bounded_number_may_have_a_line_of_its_own() {
    let text = shrunk(
        |rng| line([900]) + &line([899]) + &letters(rng, 900, b"abc"),
        |input| {
            let ([n], [k]) = (input.header()?, input.header()?);
            let word = input.line().filter(|word| word.len() as i64 == n && k < n)?;
            Some(k + 1 == n && word.contains("cab"))
        },
    );
    assert_eq!(text, "3\n2\ncab\n");
}

/// Whether an edge joins a vertex of weight 0 to one of weight 9.
fn has_steep_edge(weights: &[i64], edges: &[Vec<i64>]) -> bool {
    let weight = |vertex: i64| weights[vertex as usize - 1];
    edges.iter().any(|ends| weight(ends[0]).abs_diff(weight(ends[1])) == 9)
}

#[test]
fn a_spare_leaf_takes_its_weight_and_its_label_along() {
    let text = shrunk(
        |rng| line([100, 99]) + &numbers(rng, 100, 0..=9) + &tree(rng, 100),
        |input| {
            let [n, m] = input.header()?;
            let weights = input.numbers(n, 0..=9)?;
            let edges = input.edges(m, n).filter(|edges| is_connected(n, edges))?;
            Some(has_steep_edge(&weights, &edges))
        },
    );
    assert!(text.starts_with("2 1\n"), "{text}");
}

#[test]
fn a_tree_keeps_the_weights_of_the_vertices_that_stay() {
    let text = shrunk(
        |rng| line([100]) + &numbers(rng, 100, 0..=9) + &tree(rng, 100),
        |input| {
            let [n] = input.header()?;
            Some(has_steep_edge(&input.numbers(n, 0..=9)?, &input.tree(n)?))
        },
    );
    assert!(text.starts_with("2\n"), "{text}");
}

/// Shrinks an array in which two large numbers differ by `gap`. Its bounds rule out small ranks.
fn pair_with_gap(gap: i64) -> String {
    let generate = |rng: &mut Rng| {
        let mut values = Vec::from_iter((0..100).map(|_| rng.random_range(1000..BILLION / 2)));
        values[20] = values[70] + gap;
        line([100]) + &line(values)
    };
    shrunk(generate, |input| {
        let [n] = input.header()?;
        let values = input.numbers(n, 1000..=BILLION)?;
        Some((0..values.len()).any(|at| values[..at].contains(&(values[at] + gap))))
    })
}

#[test]
fn two_numbers_keep_their_difference() {
    assert_eq!(pair_with_gap(0), "2\n1000 1000\n");
    assert_eq!(pair_with_gap(1), "2\n1001 1000\n");
    assert_eq!(pair_with_gap(500), "2\n1500 1000\n");
}

#[test]
fn two_numbers_move_together_below_one_that_cannot() {
    for gap in [0, 1] {
        let generate = |rng: &mut Rng| {
            let value = rng.random_range(1000..BILLION / 2);
            line([value, value + gap, BILLION])
        };
        let text = shrunk(generate, |input| {
            let values = input.numbers(3, 1000..=BILLION)?;
            Some(values[1] - values[0] == gap && values[2] == BILLION)
        });
        assert_eq!(text, line([1000, 1000 + gap, BILLION]));
    }
}

/// Shrinks six short lists under a bug that needs 11 items in all.
fn eleven_items(
    write: fn(&mut Rng, i64) -> String,
    read: fn(&mut Strict) -> Option<i64>,
) -> String {
    let list = |rng: &mut Rng| {
        let length = rng.random_range(1..=4);
        write(rng, length)
    };
    shrunk(
        |rng| line([6]) + &String::from_iter((0..6).map(|_| list(rng))),
        |input| Some((0..input.header::<1>()?[0]).map(|_| read(input)).sum::<Option<i64>>()? >= 11),
    )
}

#[test]
fn cases_of_arrays_and_strings_merge() {
    let text = eleven_items(
        |rng, n| line([n]) + &numbers(rng, n, 0..=99) + &letters(rng, n as usize, b"a"),
        |input| {
            let [n] = input.header()?;
            input.numbers(n, 0..=99)?;
            (input.line()? == "a".repeat(n as usize)).then_some(n)
        },
    );
    assert_eq!(text, format!("1\n11\n{}aaaaaaaaaaa\n", line([0; 11])));
}

#[test]
fn cases_of_rows_merge() {
    let text = eleven_items(
        |rng, n| line([n]) + &String::from_iter((0..n).map(|_| numbers(rng, 2, 0..=99))),
        |input| {
            let [n] = input.header()?;
            (0..n).all(|_| input.numbers(2, 0..=99).is_some()).then_some(n)
        },
    );
    assert_eq!(text, format!("1\n11\n{}", "0 0\n".repeat(11)));
}

#[test]
fn lists_of_one_line_each_merge() {
    let text = eleven_items(
        |rng, n| format!("{n} {}", numbers(rng, n, 0..=99)),
        |input| {
            let words = input.line()?.split(' ').map(|word| word.parse().ok());
            let values: Vec<i64> = words.collect::<Option<_>>()?;
            Some(values[0]).filter(|&n| n > 0 && n + 1 == values.len() as i64)
        },
    );
    assert_eq!(text, format!("1\n11 {}", line([0; 11])));
}

fn overflows(input: &mut Strict) -> Option<bool> {
    let [n] = input.header()?;
    Some(input.numbers(n, 1..=BILLION)?.iter().sum::<i64>() > i32::MAX.into())
}

#[test]
fn a_sum_that_overflows_needs_three_numbers() {
    // No two of these numbers can be added up within the bound.
    let array = |rng: &mut Rng| line([50]) + &numbers(rng, 50, 500_000_001..=600_000_000);
    let alone = shrunk(array, overflows);
    let in_cases = shrunk(|rng| line([2]) + &array(rng) + &array(rng), any_case(overflows));
    for text in [&alone[..], in_cases.strip_prefix("1\n").unwrap()] {
        let values = text.strip_prefix("3\n").unwrap().split_whitespace();
        assert_eq!(values.map(|value| value.parse::<i64>().unwrap()).sum::<i64>(), 1 << 31);
    }
}
