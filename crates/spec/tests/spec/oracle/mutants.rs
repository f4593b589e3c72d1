//! A good line with one token changed is refused, or means what a person reads in it.

use std::collections::BTreeSet;

use spec::Spec;

use super::{ARRAY, accepted, arrays, assert_agrees, is_array, reader};

/// A dot stands between two tokens.
const LINES: [&str; 9] = [
    "1. <= .k. <= .n",
    "a.[.i.]. <= .i. + .1",
    "a_.k. != .a_.1",
    "a_.i. <= .a_.n",
    "k. <= .n.(.n.-.1.).^.2",
    "2.*.k. >= .n./.2. + .a",
    "sum(.a.). % .2. = .0",
    "|.a. - .k.|. < .max(.a.)",
    "-.1. <= .a. - .2.k",
];

const TOKENS: [&str; 27] = [
    "", "0", "1", "2", "n", "k", "a", "i", "j", "a_", "+", "-", "- ", "*", "/", "%", "^", "(", ")",
    "|", ".", " < ", " <= ", " = ", " != ", " >= ", "min(",
];

#[test]
fn a_mutant_is_refused_or_read_as_a_person_reads_it() {
    let mut mutants = BTreeSet::new();
    for tokens in LINES.map(|line| Vec::from_iter(line.split('.'))) {
        for (at, token) in (0..tokens.len()).flat_map(|at| TOKENS.map(|token| (at, token))) {
            mutants.insert([&tokens[..at], &[token], &tokens[at + 1..]].concat().concat());
        }
    }
    let candidates = arrays();
    let mut opened = 0;
    for line in &mutants {
        let Ok(spec) = Spec::parse("input.spec", ARRAY, std::slice::from_ref(line)) else {
            assert!(LINES.iter().all(|good| good.replace('.', "") != *line), "{line}");
            continue;
        };
        let [rounded, exact] = [true, false].map(|rounds_down| {
            let valid = candidates.iter().filter(|c| {
                let holds = || reader::holds(line, c, rounds_down);
                is_array(c) && holds().unwrap_or_else(|| panic!("`{line}` makes no sense"))
            });
            BTreeSet::from_iter(valid.map(|candidate| candidate.text.as_str()))
        });
        // A fraction such as `1/2` is exact, and any other quotient rounds down.
        let is_exact = exact != rounded && accepted(&spec, &candidates) == exact;
        assert_agrees(&spec, line, &candidates, if is_exact { &exact } else { &rounded });
        opened += 1;
    }
    assert!(opened > 250, "{opened} of {}", mutants.len());
}
