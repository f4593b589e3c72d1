//! Generators and validators as functions, so that shrinking needs no process.

use std::ops::RangeInclusive;

use engine::Case;
use engine::seed::{Rng, Seed};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::own::guessed;
use crate::testing::{only, planted, search, text};

/// Reads as testlib does: single spaces, and LF after every line.
pub struct Strict<'a>(&'a str);

impl<'a> Strict<'a> {
    pub fn line(&mut self) -> Option<&'a str> {
        let (line, rest) = self.0.split_once('\n')?;
        self.0 = rest;
        Some(line)
    }

    pub fn numbers(&mut self, count: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        let number = |word: &str| {
            word.parse().ok().filter(|n: &i64| range.contains(n) && n.to_string() == word)
        };
        let numbers: Vec<i64> = self.line()?.split(' ').map(number).collect::<Option<_>>()?;
        (numbers.len() as i64 == count).then_some(numbers)
    }

    pub fn header<const N: usize>(&mut self) -> Option<[i64; N]> {
        self.numbers(N as i64, 1..=1000)?.try_into().ok()
    }

    pub fn edges(&mut self, count: i64, vertices: i64) -> Option<Vec<Vec<i64>>> {
        (0..count)
            .map(|_| self.numbers(2, 1..=vertices).filter(|ends| ends[0] != ends[1]))
            .collect()
    }

    pub fn tree(&mut self, vertices: i64) -> Option<Vec<Vec<i64>>> {
        self.edges(vertices - 1, vertices).filter(|edges| is_connected(vertices, edges))
    }
}

pub fn is_connected(vertices: i64, edges: &[Vec<i64>]) -> bool {
    let mut part = Vec::from_iter(0..=vertices);
    for ends in edges {
        let (from, to) = (part[ends[0] as usize], part[ends[1] as usize]);
        part.iter_mut().filter(|part| **part == from).for_each(|part| *part = to);
    }
    part[1..].iter().all(|&other| other == part[1])
}

/// `inner` for each case of a file that starts with their number.
pub fn any_case(inner: fn(&mut Strict) -> Option<bool>) -> impl Fn(&mut Strict) -> Option<bool> {
    move |input| {
        (0..input.header::<1>()?[0]).try_fold(false, |fails, _| Some(inner(input)? | fails))
    }
}

/// The longest of five shrunk failures. `fails` gives `None` for an invalid input.
pub fn shrunk(
    generate: impl Fn(&mut Rng) -> String + Sync,
    fails: impl Fn(&mut Strict) -> Option<bool> + Sync,
) -> String {
    let bug = planted(|case: &Case| {
        let mut reader = Strict(str::from_utf8(&case.text).unwrap());
        fails(&mut reader) == Some(true) && reader.0.is_empty()
    });
    let results = (0..5).map(|round| {
        let cases =
            (round * 1000..).map(|index| guessed::case(generate(&mut Seed(1).rng(index)).into()));
        text(&search(&bug, only(cases)).1.unwrap()).to_owned()
    });
    results.max_by_key(String::len).unwrap()
}

pub fn line(items: impl IntoIterator<Item = i64>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

pub fn numbers(rng: &mut Rng, count: i64, range: RangeInclusive<i64>) -> String {
    line((0..count).map(|_| rng.random_range(range.clone())))
}

pub fn letters(rng: &mut Rng, count: usize, alphabet: &[u8]) -> String {
    (0..count)
        .map(|_| char::from(alphabet[rng.random_range(0..alphabet.len())]))
        .chain(['\n'])
        .collect()
}

/// The edges of a random tree, in any order.
pub fn tree(rng: &mut Rng, vertices: i64) -> String {
    let mut labels = Vec::from_iter(1..=vertices);
    labels.shuffle(rng);
    let edge = |child| line([labels[rng.random_range(0..child)], labels[child]]);
    let mut edges = Vec::from_iter((1..labels.len()).map(edge));
    edges.shuffle(rng);
    edges.concat()
}
