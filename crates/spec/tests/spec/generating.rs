//! Generated inputs are valid, as large as asked, and reach the corners.

use std::collections::BTreeSet;

use spec::{Request, Spec};

use super::{assert_round_trip, corpus, named, parse, request, show};

/// The corpus with its largest counts cut down, so that its real extremes are quick to make.
fn shrunken_corpus() -> impl Iterator<Item = (&'static str, Spec)> {
    corpus().map(|(name, text)| {
        let cuts = [
            ("10^5", "200"),
            ("10^4", "20"),
            ("10^6", "900"),
            ("1000", "30"),
            ("17", "7"),
            ("500", "20"),
            ("300", "9"),
        ];
        (name, parse(&cuts.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))))
    })
}

fn extreme_texts(spec: &Spec, within: &Request) -> Vec<String> {
    spec.extremes(within)
        .iter()
        .map(|request| show(spec, &spec.generate(request).unwrap()))
        .collect()
}

#[test]
fn whatever_is_generated_reads_back_the_same() {
    for (_, text) in corpus() {
        let spec = parse(text);
        let random = (0..100).map(|seed| request(seed, None, None));
        for request in random.chain(spec.extremes(&request(0, Some(200), None))) {
            assert_round_trip(&spec, &spec.generate(&request).unwrap());
        }
        spec.tiny().take(200).for_each(|input| assert_round_trip(&spec, &input));
    }
}

#[test]
fn a_size_is_a_limit_that_is_mostly_reached() {
    for (name, text) in corpus() {
        let spec = parse(text);
        let limit = spec.largest_size().min(300);
        let size = |seed| spec.generate(&request(seed, Some(limit), None)).unwrap().size();
        let sizes = Vec::from_iter((0..40).map(size));
        let mean = sizes.iter().sum::<u64>() / 40;
        assert!(
            sizes.iter().all(|&size| size <= limit) && mean > limit * 2 / 5,
            "{name}: {sizes:?}"
        );
    }
}

#[test]
fn a_magnitude_limits_all_numbers_but_the_structure() {
    for name in ["array", "cases", "queries", "graph", "decimals", "pairs", "dag"] {
        let spec = named(name);
        let mut within = request(0, Some(20), None);
        within.magnitude = Some(25);
        let random = (0..100).map(|seed| {
            let mut random = within.clone();
            random.seed = seed;
            random
        });
        for request in random.chain(spec.extremes(&within)) {
            assert!(spec.generate(&request).unwrap().magnitude() <= 25, "{name}: {request:?}");
        }
    }
}

#[test]
fn the_extremes_reach_every_bound_and_about_the_largest_size() {
    for (name, spec) in shrunken_corpus() {
        let requests = spec.extremes(&Request::default());
        let inputs = Vec::from_iter(
            requests
                .iter()
                .map(|request| spec.generate(request).unwrap())
                .chain(spec.tiny().take(50)),
        );
        let reached = BTreeSet::from_iter(inputs.iter().flat_map(|input| spec.reached(input)));
        let missed = Vec::from_iter(
            spec.bounds().into_iter().enumerate().filter(|(bound, _)| !reached.contains(bound)),
        );
        assert!(missed.is_empty() && requests.len() <= 60, "{name}: {missed:?}");
        let largest = inputs.iter().map(|input| input.size()).max().unwrap();
        assert!((largest..=3 * largest).contains(&spec.largest_size()), "{name}: {largest}");
    }
}

#[test]
fn bounds_are_named_as_the_statement_names_them() {
    assert_eq!(
        named("array").bounds(),
        ["k = 1", "k = n", "n = 200000", "a = -1000000000", "a = 1000000000"]
    );
    assert_eq!(named("cases").bounds().last().unwrap(), "total(n) = 200000");
    assert_eq!(
        named("pebble").bounds(),
        ["k = 1", "k = n - 1", "n = 350", "count(s, \"C\") = 2*k - 1"]
    );
    assert_eq!(named("array").reached(&named("array").read(b"2 2\n0 1000000000").unwrap()), [1, 4]);
}

#[test]
fn the_extremes_hold_the_shapes_that_break_solutions() {
    for (name, size, wanted) in [
        ("array", 5, "3 3\n1000000000 1000000000 1000000000\n"),
        ("array", 40, "\n59 118 177 "),
        ("permutation", 6, "5\n5 4 3 2 1\n"),
        ("tree", 14, "\n1 2\n2 3\n3 4\n4 5\n"),
        ("parents", 5, "5\n1 1 1 1\n"),
        ("directed", 10, "5 4\n1 2\n2 3\n3 4\n4 5\n"),
        ("queries", 20, "1000000000 1000000000\n2 1 3\n|1000000000 1000000000\n1 1 3 1000000000\n"),
        ("maze", 7, "1 5\n"),
        ("string", 8, "abbabaab\n"),
        ("cases", 13, "4\n1 1\n"),
    ] {
        let texts = extreme_texts(&named(name), &request(0, Some(size), None));
        assert!(
            texts.iter().any(|text| wanted.split('|').any(|part| text.contains(part))),
            "{name}: {texts:?}"
        );
    }
}

#[test]
fn corners_that_rejection_would_miss_are_met() {
    for (name, corner) in [
        ("pebble", "n = 350, k = 175"),
        ("graph", "n = 100, m = 4950"),
        ("dag", "n = 60, m = 1770"),
        ("rising", "n = 1000"),
        ("decimals", "n = 900, 0 <= x, y < 0.3"),
        ("cases", "t = 7, total(n) = 5000"),
        ("sum", "n = 1000, s = 10^12 - 1"),
        ("maze", "h*w = 2"),
        ("words", "n = 26, |s| = 1"),
    ] {
        let text = corpus().find(|spec| spec.0 == name).unwrap().1;
        let spec = Spec::parse(name, text, &[corner.to_owned()])
            .unwrap_or_else(|mistake| panic!("{mistake}"));
        let inputs = BTreeSet::from_iter(
            (0..6).map(|seed| show(&spec, &spec.generate(&request(seed, None, None)).unwrap())),
        );
        assert!(inputs.len() > 1 || name == "rising", "{name}");
    }
}

#[test]
fn an_unknown_shape_is_answered_with_the_known_ones() {
    let mistake = named("scalars").generate(&request(0, None, Some("path"))).unwrap_err();
    assert_eq!(
        mistake.to_string(),
        "this spec has no shape `path`; its shapes are max, random, min"
    );
}

#[test]
fn distinct_primes_fill_the_longest_list() {
    for most in ["10^6", "10^9"] {
        let spec =
            parse(&format!("n\np[n]\n1 <= n <= 50000\n1 <= p <= {most}\nprime(p)\ndistinct(p)"));
        assert_eq!(spec.generate(&request(1, None, Some("max"))).unwrap().size(), 50_001, "{most}");
    }
}
