//! Mutants are valid and near their parents, and each variable can be held to a level of its own.

use std::collections::{BTreeSet, HashSet};

use spec::{Dictionary, Mutation, Request, Spec};

use super::{assert_round_trip, corpus, mutants, parse, request, show};

fn numbers(spec: &Spec, request: &Request) -> Vec<i64> {
    let text = show(spec, &spec.generate(request).unwrap());
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn every_spec_has_many_mutants_and_all_are_valid() {
    for (name, text) in corpus() {
        let spec = parse(text);
        let input = spec.generate(&request(1, Some(30), None)).unwrap();
        let mutants = BTreeSet::from_iter(mutants(&spec, &input, 60));
        mutants.iter().for_each(|mutant| assert_round_trip(&spec, mutant));
        assert!(mutants.len() >= 10 && !mutants.contains(&input), "{name}: {}", mutants.len());
        assert!(mutants.iter().all(|mutant| mutant.size() <= 300), "{name}");
        spec.enlarge(&input, 300, 1).inspect(|large| assert_round_trip(&spec, large));
    }
}

#[test]
fn most_mutants_keep_most_of_their_parent() {
    let spec = parse("n\na[n]\n1 <= n <= 1000\n0 <= a <= 10^9");
    let input = spec.generate(&request(1, Some(30), Some("random"))).unwrap();
    let words =
        |input| BTreeSet::from_iter(show(&spec, input).split_whitespace().map(String::from));
    let mutants = mutants(&spec, &input, 200);
    let near =
        mutants.iter().filter(|mutant| words(mutant).intersection(&words(&input)).count() > 20);
    assert!(near.count() > 120);
}

#[test]
fn two_words_can_come_to_share_a_wrapping_hash() {
    let spec = parse("n\nrepeat n: s\n1 <= n <= 9\ns in \"a-z\"\n1 <= |s| <= 5000");
    let (input, dictionary) = (&spec.read(b"2\nab\nc\n").unwrap(), &Dictionary::default());
    let mutate =
        |seed| spec.mutate(input, Mutation { seed, size: 10_000, dictionary, donor: input });
    let hash =
        |word: &str| word.bytes().fold(0_u64, |h, it| h.wrapping_mul(131).wrapping_add(it.into()));
    assert!((0..300).filter_map(mutate).map(|mutant| show(&spec, &mutant)).any(|text| {
        let words = HashSet::<_>::from_iter(text.lines().skip(1));
        HashSet::<_>::from_iter(words.iter().copied().map(hash)).len() < words.len()
    }));
}

#[test]
fn an_input_comes_apart_only_into_valid_inputs() {
    let apart = |constraint: &str| {
        let spec =
            parse(&format!("t\ncases t:\n    n\n    a[n]\n{constraint}\n1 <= n <= 9\n0 <= a <= 9"));
        let parts = spec.apart(&spec.read(b"3\n1\n7\n2\n1 2\n1\n5\n").unwrap());
        parts.map(|parts| parts.map(|part| show(&spec, &part)))
    };
    assert_eq!(apart("1 <= t <= 9").unwrap(), ["2\n1\n7\n2\n1 2\n", "1\n1\n5\n"]);
    assert_eq!(apart("2 <= t <= 9"), None);
}

#[test]
fn each_variable_keeps_to_its_own_level() {
    let spec =
        parse("n q\na[n]\nrepeat q: l r\n1 <= n, q <= 500\n|a| <= 10^9\n1 <= l <= r <= 10^18");
    let names = Vec::from_iter(spec.variables().iter().map(|variable| &*variable.name));
    assert_eq!(names, ["n", "q", "a", "l", "r - l"]);
    let levels = vec![500, 3, 20, u128::MAX, 50];
    let mut highest = vec![0; levels.len()];
    for seed in 0..100 {
        let request = Request { levels: levels.clone(), ..request(seed, Some(u64::MAX), None) };
        let reached = spec.levels(&spec.generate(&request).unwrap());
        highest = highest.iter().zip(reached).map(|(highest, level)| level.max(*highest)).collect();
    }
    assert_eq!(highest, [500, 3, 20, 10_u128.pow(18), 50]);
}

#[test]
fn the_hash_shape_fills_one_bucket_of_gcc_s_table() {
    let keys = numbers(&parse("a[200000]\n1 <= a <= 10^9"), &request(0, None, Some("hash")));
    // A table of this many keys has 42,043 buckets.
    let distinct = HashSet::<_>::from_iter(&keys).len();
    assert!((20_754..=42_043).contains(&distinct) && keys.iter().all(|key| key % 42_043 == 0));
}

#[test]
fn the_hash_shape_makes_one_long_chain_in_python_s_dict() {
    let keys = numbers(&parse("a[3000]\n1 <= a <= 10^9"), &request(1, None, Some("hash")));
    let (mut table, mut probes) = (vec![None; 2048], 0);
    for key in keys.iter().map(|&key| key as usize) {
        let (mut slot, mut perturbation) = (key % table.len(), key);
        while table[slot].is_some_and(|other| other != key) {
            perturbation >>= 5;
            (slot, probes) = ((5 * slot + perturbation + 1) % table.len(), probes + 1);
        }
        table[slot] = Some(key);
    }
    // That is the size which a `dict` has for these keys.
    assert!(
        (683..=1365).contains(&table.iter().flatten().count()) && probes > 2_000_000,
        "{probes}"
    );
}
