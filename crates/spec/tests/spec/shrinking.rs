//! Edits keep inputs valid, and shrinking ends at the true smallest size of planted bugs.

use spec::{Input, Spec};

use super::{assert_round_trip, corpus, named, parse, request, show};

/// The loop of a shrinker: it goes through a pass, and starts again after one that helped.
pub fn shrink(spec: &Spec, mut input: Input, mut fails: impl FnMut(&Input) -> bool) -> Input {
    let (mut pass, mut skipped, mut helped, mut runs) = (0, 0, false, 0);
    while runs < 5000 {
        let Some(edits) = spec.edits(&input, pass) else { break };
        let mut edited = edits
            .enumerate()
            .skip(skipped)
            .filter_map(|(at, edit)| Some((at, spec.apply(&input, &edit)?)));
        let found = edited.find(|(_, candidate)| {
            runs += 1;
            fails(candidate)
        });
        drop(edited);
        match found {
            Some((at, simpler)) => (input, skipped, helped) = (simpler, at, true),
            None => (pass, skipped, helped) = (if helped { 0 } else { pass + 1 }, 0, false),
        }
    }
    input
}

#[test]
fn every_edit_gives_a_valid_input_that_is_no_larger() {
    for (_, text) in corpus() {
        let spec = parse(text);
        for seed in 0..4 {
            let input = spec.generate(&request(seed, Some(25), None)).unwrap();
            let edits = (0..).map_while(|pass| spec.edits(&input, pass)).flatten();
            for edited in edits.step_by(3).filter_map(|edit| spec.apply(&input, &edit)) {
                assert!(edited.size() <= input.size() && edited != input);
                assert_round_trip(&spec, &edited);
            }
        }
    }
}

#[test]
fn a_bug_that_always_shows_shrinks_to_the_least_size() {
    for (name, text) in corpus() {
        let spec = parse(text);
        for seed in 0..4 {
            let start = spec.generate(&request(seed, Some(200), None)).unwrap();
            let end = shrink(&spec, start, |_| true);
            // No edit turns one kind of query into a shorter kind.
            let slack = if text.contains("one of") { 7 } else { 0 };
            assert!(
                end.size() <= spec.tiny().next().unwrap().size() + slack,
                "{name}: {}",
                show(&spec, &end)
            );
        }
    }
}

type Lines = [Vec<f64>];

/// Shrinks the first twenty random inputs on which the bug shows.
#[track_caller]
fn assert_text_shrinks_to(name: &str, least: u64, bug: impl Fn(&str) -> bool) {
    let spec = named(name);
    let fails = |input: &Input| bug(&show(&spec, input));
    let inputs = (0..2000)
        .map(|seed| spec.generate(&request(seed, Some(60 + seed % 5 * 40), None)).unwrap());
    let ends =
        Vec::from_iter(inputs.filter(fails).take(20).map(|input| shrink(&spec, input, fails)));
    let misses =
        Vec::from_iter(ends.iter().filter(|end| end.size() != least).map(|end| show(&spec, end)));
    assert!(ends.len() == 20 && misses.is_empty(), "{} found, {misses:#?}", ends.len());
}

#[track_caller]
fn assert_shrinks_to(name: &str, least: u64, bug: impl Fn(&Lines) -> bool) {
    let numbers =
        |line: &str| line.split_whitespace().map(|token| token.parse().unwrap()).collect();
    assert_text_shrinks_to(name, least, |text| bug(&Vec::from_iter(text.lines().map(numbers))));
}

fn degrees(edges: &Lines) -> Vec<usize> {
    let mut degrees = vec![0; 300];
    edges.iter().flat_map(|edge| &edge[..2]).for_each(|&end| degrees[end as usize] += 1);
    degrees
}

#[test]
fn state_left_from_a_longer_case_needs_two_cases() {
    assert_shrinks_to("cases", 8, |lines| {
        Vec::from_iter(lines[2..].iter().step_by(2))
            .windows(2)
            .any(|pair| pair[0].len() > pair[1].len())
    });
}

#[test]
fn an_overflowing_sum_needs_three_numbers() {
    assert_shrinks_to("array", 5, |lines| lines[1].iter().sum::<f64>() > 2_147_483_647.0);
}

#[test]
fn two_values_that_differ_by_a_constant_are_lowered_together() {
    let spec = named("array");
    let differ = |input: &Input| {
        let values = Vec::from_iter(
            show(&spec, input).split_whitespace().skip(2).map(|v| v.parse::<i64>().unwrap()),
        );
        values.iter().any(|value| values.contains(&(value + 7)))
    };
    let start = spec.read(b"4 3\n5 900000007 -31 900000000").unwrap();
    assert_eq!(show(&spec, &shrink(&spec, start, differ)), "2 1\n0 7\n");
}

#[test]
fn an_update_inside_a_later_question_keeps_both_queries() {
    assert_shrinks_to("queries", 11, |lines| {
        let inside = |update: &Vec<f64>, ask: &Vec<f64>| {
            update[0] == 1.0 && ask[0] == 2.0 && ask[1] < update[1] && update[2] <= ask[2]
        };
        (2..lines.len()).any(|ask| lines[2..ask].iter().any(|update| inside(update, &lines[ask])))
    });
}

#[test]
fn a_tree_keeps_only_the_vertex_of_degree_three() {
    assert_shrinks_to("tree", 11, |lines| degrees(&lines[2..]).iter().any(|&degree| degree >= 3));
}

#[test]
fn a_tree_of_parents_keeps_only_its_deep_path() {
    assert_shrinks_to("parents", 5, |lines| {
        let mut depths = vec![0, 0];
        lines[1].iter().for_each(|&parent| depths.push(depths[parent as usize] + 1));
        depths.contains(&4)
    });
}

#[test]
fn a_connected_graph_with_a_cycle_becomes_a_triangle() {
    assert_shrinks_to("graph", 11, |lines| lines[0][1] >= lines[0][0]);
}

#[test]
fn a_permutation_keeps_only_its_pattern() {
    assert_shrinks_to("permutation", 4, |lines| {
        let p = &lines[1];
        (0..p.len()).any(|j| p[..j].iter().any(|a| *a < p[j] && p[j..].iter().any(|c| c < a)))
    });
}

#[test]
fn a_permutation_keeps_only_its_cycle_of_three() {
    assert_shrinks_to("permutation", 4, |lines| {
        let next = |at: usize| lines[1][at - 1] as usize;
        (1..=lines[1].len()).any(|at| next(at) != at && next(next(at)) != at)
    });
}

#[test]
fn a_maze_keeps_only_the_wall_between_its_ends() {
    assert_text_shrinks_to("maze", 5, |text| {
        text.lines().any(|row| {
            row.find('S').zip(row.find('E')).is_some_and(|(s, e)| s < e && row[s..e].contains('#'))
        })
    });
}

#[test]
fn a_word_keeps_only_its_palindrome() {
    assert_text_shrinks_to("string", 3, |text| {
        text.as_bytes().windows(3).any(|w| w[0] == w[2] && w[0] != w[1])
    });
}

#[test]
fn decimals_keep_only_the_two_points_that_round_alike() {
    assert_shrinks_to("decimals", 5, |lines| {
        (1..lines.len()).any(|j| {
            lines[1..j].iter().any(|p| p[0] != lines[j][0] && p[0].floor() == lines[j][0].floor())
        })
    });
}

#[test]
fn lists_merge_when_a_bug_needs_only_their_total_length() {
    assert_shrinks_to("cases", 9, |lines| {
        lines[2..].iter().step_by(2).map(Vec::len).sum::<usize>() >= 6
    });
}
