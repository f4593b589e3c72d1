//! Generators and validators as functions, so that shrinking needs no process.

use std::ops::RangeInclusive;

use judge::Error;
use rand::RngExt;

use crate::custom::rewrite;
use crate::search::testing::{Planted, search, wrong_if};
use crate::search::{Edits, Grain, Inputs, Part, Stage};
use crate::seed::{Rng, Seed};

pub struct Texts<'a>(pub &'a (dyn Fn(&mut Rng) -> String + Sync));

impl Inputs for Texts<'_> {
    type Input = Vec<u8>;
    type Recipe = u64;

    fn make(&self, &index: &u64, _cases: u64) -> Result<Vec<u8>, Error> {
        Ok(self.0(&mut Seed(1).rng(index)).into())
    }

    fn edits<'a>(&'a self, text: &'a Vec<u8>, grain: Grain) -> Edits<'a, Vec<u8>> {
        rewrite::edits(text, grain, |text| text)
    }

    fn is_simpler(&self, text: &Vec<u8>, than: &Vec<u8>) -> bool {
        rewrite::is_simpler(text, than)
    }

    fn smaller(&self, _: &Vec<u8>) -> Option<impl Iterator<Item = Vec<u8>> + Send> {
        None::<std::iter::Empty<_>>
    }
}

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
}

/// The longest of five shrunk failures. `fails` gives `None` for an invalid input.
pub fn shrunk(
    generate: impl Fn(&mut Rng) -> String + Sync,
    fails: impl Fn(&mut Strict) -> Option<bool> + Sync,
) -> String {
    let bug = |text: &Vec<u8>| {
        let mut reader = Strict(str::from_utf8(text).ok()?);
        wrong_if(fails(&mut reader)? && reader.0.is_empty())
    };
    let results = (0..5).map(|round| {
        let plan = vec![Part::new(Stage::Random, (round * 1000..).map(|index| (index, 1)))];
        String::from_utf8(search(&Texts(&generate), &Planted(bug), plan).found.unwrap().input)
            .unwrap()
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
