//! Common formats, each with a strict validator and a planted bug.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::support::{Strict, any_case, letters, line, numbers, shrunk, tree};
use engine::seed::Rng;

fn graph(rng: &mut Rng) -> String {
    let edges = (0..120).map(|_| {
        let from = rng.random_range(1..=60);
        line([from, (from + rng.random_range(0..59)) % 60 + 1])
    });
    line([60, 120]) + &edges.collect::<String>()
}

/// Whether restarting the sum at every negative number misses the best subarray.
fn restarts_too_soon(values: &[i64]) -> bool {
    let best = |restart: fn(i64, i64) -> bool| {
        let sums = values.iter().scan(0, |sum, &value| {
            let total = *sum + value;
            *sum = if restart(total, value) { 0 } else { total };
            Some(total)
        });
        sums.max()
    };
    best(|sum, _| sum < 0) != best(|_, value| value < 0)
}

fn array_fails(input: &mut Strict) -> Option<bool> {
    let [n] = input.header()?;
    Some(restarts_too_soon(&input.numbers(n, -1000..=1000)?))
}

fn has_triangle(input: &mut Strict) -> Option<bool> {
    let [n, m] = input.header()?;
    let edges = input.edges(m, n)?;
    let joined: HashSet<_> =
        edges.iter().flat_map(|ends| [(ends[0], ends[1]), (ends[1], ends[0])]).collect();
    Some(
        joined
            .iter()
            .any(|&(a, b)| (1..=n).any(|c| joined.contains(&(a, c)) && joined.contains(&(b, c)))),
    )
}

#[test]
fn an_array() {
    let text = shrunk(|rng| line([200]) + &numbers(rng, 200, -1000..=1000), array_fails);
    insta::assert_snapshot!(text, @"
    3
    2 -1 2
    ");
}

#[test]
fn many_cases_of_arrays() {
    let case = |rng: &mut Rng| {
        let n = rng.random_range(1..=30);
        line([n]) + &numbers(rng, n, -20..=999)
    };
    let text = shrunk(
        |rng| line([100]) + &(0..100).map(|_| case(rng)).collect::<String>(),
        any_case(array_fails),
    );
    insta::assert_snapshot!(text, @"
    1
    3
    2 -1 2
    ");
}

#[test]
fn a_grid_of_letters() {
    let generate = |rng: &mut Rng| {
        line([30, 30]) + &(0..30).map(|_| letters(rng, 30, b"..#")).collect::<String>()
    };
    let text =
        shrunk(generate, |input| {
            let [height, width] = input.header()?;
            let row = |_| {
                input.line().filter(|row| {
                    row.len() as i64 == width && row.chars().all(|c| ".#".contains(c))
                })
            };
            let rows: Vec<&str> = (0..height).map(row).collect::<Option<_>>()?;
            Some(rows.windows(2).any(|pair| {
                pair[0].match_indices("#.").any(|(at, _)| pair[1][at..].starts_with(".#"))
            }))
        });
    insta::assert_snapshot!(text, @"
    2 2
    #.
    .#
    ");
}

#[test]
fn a_square_of_numbers() {
    let generate =
        |rng: &mut Rng| line([20]) + &(0..20).map(|_| numbers(rng, 20, 0..=99)).collect::<String>();
    let text = shrunk(generate, |input| {
        let [n] = input.header()?;
        let rows: Vec<_> = (0..n).map(|_| input.numbers(n, 0..=99)).collect::<Option<_>>()?;
        Some((0..rows.len()).any(|i| (0..i).any(|j| rows[i][j] > rows[j][i] + 90)))
    });
    insta::assert_snapshot!(text, @"
    2
    0 0
    91 0
    ");
}

#[test]
fn an_edge_list() {
    let text = shrunk(graph, has_triangle);
    assert!(text.starts_with("3 3\n"), "{text}");
}

#[test]
fn many_cases_of_edge_lists() {
    let text = shrunk(
        |rng| line([8]) + &(0..8).map(|_| graph(rng)).collect::<String>(),
        any_case(has_triangle),
    );
    assert!(text.starts_with("1\n3 3\n"), "{text}");
}

#[test]
fn a_tree() {
    let text = shrunk(
        |rng| line([150]) + &tree(rng, 150),
        |input| {
            let [n] = input.header()?;
            let edges = input.tree(n)?;
            Some(
                (1..=n)
                    .any(|vertex| edges.iter().filter(|ends| ends.contains(&vertex)).count() >= 4),
            )
        },
    );
    assert!(text.starts_with("5\n"), "{text}");
}

#[test]
fn a_connected_graph_with_queries() {
    let generate = |rng: &mut Rng| {
        let edges: String = (2..=60).map(|to| line([rng.random_range(1..to), to])).collect();
        line([60, 59])
            + &edges
            + &line([20])
            + &(0..20).map(|_| numbers(rng, 2, 40..=60)).collect::<String>()
    };
    let text = shrunk(generate, |input| {
        let [n, m] = input.header()?;
        let edges = input.edges(m, n)?;
        let within = |steps, from| {
            (0..steps).fold(HashSet::from([from]), |near, _| {
                let touching =
                    edges.iter().filter(|ends| ends.iter().any(|end| near.contains(end)));
                touching.flatten().copied().chain(near.clone()).collect()
            })
        };
        (within(n, 1).len() as i64 == n).then_some(())?;
        (0..input.header::<1>()?[0]).try_fold(false, |fails, _| {
            let ends = input.numbers(2, 1..=n)?;
            Some(fails | !within(2, ends[0]).contains(&ends[1]))
        })
    });
    assert!(text.starts_with("4 3\n") && text.lines().nth(4) == Some("1"), "{text}");
}

#[test]
fn a_permutation() {
    let generate = |rng: &mut Rng| {
        let mut order: Vec<i64> = (1..=100).collect();
        order.shuffle(rng);
        line([100]) + &line(order)
    };
    let text = shrunk(generate, |input| {
        let [n] = input.header()?;
        let order = input
            .numbers(n, 1..=n)
            .filter(|order| HashSet::<&i64>::from_iter(order).len() == order.len())?;
        Some(order.windows(4).any(|four| four.is_sorted_by(|a, b| a > b)))
    });
    insta::assert_snapshot!(text, @"
    4
    4 3 2 1
    ");
}

#[test]
fn an_array_with_range_queries() {
    let generate = |rng: &mut Rng| {
        let array = numbers(rng, 100, -1000..=1000);
        let queries = (0..50).map(|_| line([rng.random_range(40..=60), rng.random_range(60..=80)]));
        line([100, 50]) + &array + &queries.collect::<String>()
    };
    let text = shrunk(generate, |input| {
        let [n, q] = input.header()?;
        let values = input.numbers(n, -1000..=1000)?;
        (0..q).try_fold(false, |fails, _| {
            let ends = input.numbers(2, 1..=n).filter(|ends| ends[0] <= ends[1])?;
            Some(fails | restarts_too_soon(&values[ends[0] as usize - 1..ends[1] as usize]))
        })
    });
    insta::assert_snapshot!(text, @"
    3 1
    2 -1 2
    1 3
    ");
}

#[test]
fn strings_with_and_without_a_length() {
    let text = shrunk(
        |rng| line([300]) + &letters(rng, 300, b"01") + &letters(rng, 500, b"abc"),
        |input| {
            let [n] = input.header()?;
            let bits = input.line().filter(|bits| bits.len() as i64 == n)?;
            Some(bits.contains("1001") && input.line()?.contains("cab"))
        },
    );
    insta::assert_snapshot!(text, @"
    4
    1001
    cab
    ");
}
