//! Tests of the input language, through its public interface.

#![cfg(test)]

mod emitting;
mod fuzzing;
mod generating;
mod language;
mod listing;
mod misreading;
mod mutating;
mod oracle;
mod released;
mod shrinking;

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use spec::{Dictionary, Input, Mutation, Request, Spec};

fn parse(text: &str) -> Spec {
    Spec::parse("input.spec", text, &[]).unwrap_or_else(|mistake| panic!("{mistake}\n{text}"))
}

/// Each spec of the corpus, with the name in its first line.
fn corpus() -> impl Iterator<Item = (&'static str, &'static str)> {
    let texts = include_str!("corpus.txt").split("\n\n");
    texts.map(|text| (&text.lines().next().unwrap_or_default()[2..], text))
}

fn named(name: &str) -> Spec {
    parse(corpus().find(|spec| spec.0 == name).expect("a spec of the corpus").1)
}

fn request(seed: u64, size: Option<u64>, shape: Option<&str>) -> Request {
    Request { seed, size, shape: shape.map(str::to_owned), ..Request::default() }
}

/// What this many mutations make of `input`.
fn mutants(spec: &Spec, input: &Input, count: u64) -> Vec<Input> {
    let dictionary =
        &Dictionary { numbers: vec![7, 40, 1000, i128::MAX], words: vec![b"ab".to_vec()] };
    let mutate = |seed| spec.mutate(input, Mutation { seed, size: 300, dictionary, donor: input });
    (0..count).filter_map(mutate).collect()
}

fn show(spec: &Spec, input: &Input) -> String {
    String::from_utf8_lossy(&spec.write(input)).into_owned()
}

#[track_caller]
fn assert_round_trip(spec: &Spec, input: &Input) {
    let text = show(spec, input);
    match spec.read(text.as_bytes()) {
        Ok(read) => assert!(read == *input, "{text}"),
        Err(invalid) => panic!("{invalid}\n{text}"),
    }
}

/// A runner of so many seeded cases.
fn runner(cases: u32) -> TestRunner {
    let cases =
        std::env::var("PROPTEST_CASES").ok().and_then(|more| more.parse().ok()).unwrap_or(cases);
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()))
}
