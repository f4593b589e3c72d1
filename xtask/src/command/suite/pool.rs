//! The tests gathered so far, each with what every program does on it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use judge::Error;
use rayon::prelude::*;

use super::Steady;
use crate::problem::{Answer, Input, Mode, Problem, Subject, Test, Trial};
use crate::report;

pub struct Pool<'a> {
    problem: &'a Problem,
    pub subjects: &'a [Steady<'a>],
    pub entries: Vec<Entry>,
    /// The size of the smallest input that the reference could not answer.
    too_large: u64,
}

pub struct Entry {
    pub test: Test,
    /// A new test gets its name when it is written.
    pub name: Option<String>,
    pub is_new: bool,
    /// One for each subject.
    pub trials: Vec<Trial>,
    bounds_reached: Vec<usize>,
}

impl Entry {
    fn victims(&self) -> impl Iterator<Item = usize> {
        (0..self.trials.len()).filter(|&subject| self.fails(subject))
    }

    fn fails(&self, subject: usize) -> bool {
        self.trials[subject].failure.is_some()
    }
}

impl<'a> Pool<'a> {
    pub fn new(problem: &'a Problem, subjects: &'a [Steady<'a>]) -> Self {
        Self { problem, subjects, entries: Vec::new(), too_large: u64::MAX }
    }

    /// Whether some test fails the subject with this index.
    pub fn fails(&self, subject: usize) -> bool {
        self.entries.iter().any(|entry| entry.fails(subject))
    }

    pub fn has_only_empty_answers(&self) -> bool {
        self.entries
            .iter()
            .all(|entry| entry.test.answer.text().unwrap_or_default().trim_ascii().is_empty())
    }

    /// A test that has a `name` is in the folder already.
    pub fn add(&mut self, test: Test, name: Option<String>) -> Result<(), Error> {
        let run = |subject: &Steady| {
            let mut trial = subject.run(&test, Mode::Overtime)?;
            trial.failure.iter_mut().for_each(|failure| failure.actual = Vec::new());
            Ok(trial)
        };
        let trials =
            self.subjects.par_iter().with_max_len(1).map(run).collect::<Result<_, Error>>()?;
        let bounds_reached = self.problem.format.bounds_reached(&test.input);
        self.entries.push(Entry { test, is_new: name.is_none(), name, trials, bounds_reached });
        Ok(())
    }

    /// Adds `input`, unless it is there already, is invalid, or gets no answer.
    pub fn add_answered(&mut self, input: Input) -> Result<(), Error> {
        if self.entries.iter().any(|entry| entry.test.input.text == input.text) {
            return Ok(());
        }
        let Ok(test) = self.problem.test_to_keep(input)? else { return Ok(()) };
        if test.answer == Answer::OutOfReach {
            self.too_large = self.too_large.min(test.input.size);
            let size = report::size(test.input.size);
            report::warn(format!(
                "leaving out a test of {size}, which the reference cannot answer; give a faster --ref"
            ));
            return Ok(());
        }
        self.add(test, None)
    }

    /// Drops each new test whose programs all fail another test too. The largest go first.
    pub fn drop_needless(&mut self) {
        self.entries
            .sort_by_key(|entry| (entry.is_new, entry.is_new.then_some(entry.test.input.size)));
        for index in (0..self.entries.len()).rev() {
            let entry = self.entries.remove(index);
            if !entry.is_new || !entry.victims().all(|subject| self.fails(subject)) {
                self.entries.insert(index, entry);
            }
        }
    }

    /// The indices of the problem's bounds that no test reaches.
    pub fn unreached(&self) -> BTreeSet<usize> {
        let is_reached =
            |bound: &usize| self.entries.iter().any(|entry| entry.bounds_reached.contains(bound));
        (0..self.problem.format.bounds().len()).filter(|bound| !is_reached(bound)).collect()
    }

    /// Adds the candidate that reaches the most new bounds, for as long as one reaches any. Of two
    /// that reach as many, the earlier is taken.
    pub fn reach_bounds(&mut self, candidates: &[Input]) -> Result<(), Error> {
        let with_bounds = |input| (input, self.problem.format.bounds_reached(input));
        let mut left: Vec<_> = candidates.par_iter().map(with_bounds).collect();
        loop {
            let unreached = self.unreached();
            let gain =
                |bounds: &[usize]| bounds.iter().filter(|bound| unreached.contains(bound)).count();
            left.retain(|(input, bounds)| gain(bounds) > 0 && input.size < self.too_large);
            let Some(best) = (0..left.len()).min_by_key(|&at| Reverse(gain(&left[at].1))) else {
                return Ok(());
            };
            self.add_answered(left.remove(best).0.clone())?;
        }
    }

    /// Adds candidates until there are `least` tests.
    pub fn fill_up(&mut self, least: usize, candidates: &[Input]) -> Result<(), Error> {
        for input in candidates {
            if self.entries.len() < least && input.size < self.too_large {
                self.add_answered(input.clone())?;
            }
        }
        Ok(())
    }
}
