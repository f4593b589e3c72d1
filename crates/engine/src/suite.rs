//! Chooses a few tests that fail every wrong program, and reach every bound.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use rayon::prelude::*;

use crate::corpus::LARGEST_KEPT;
use crate::{Answer, Case, Error, Executor, Feature, Mode, Observation, Origin, Outcome, confirm};

/// A suite gets this many large tests: the fewer in any case, and the more if their answers differ.
const LARGE_TESTS: (usize, usize) = (5, 8);
/// They are chosen among this many.
const LARGE_CANDIDATES: usize = 24;
/// Tests are added for their features until there are this many, with the small ones from files.
const FEATURE_TESTS: usize = 12;

/// The tests gathered so far.
pub struct Suite<'a, E> {
    programs: &'a [&'a dyn Executor<E>],
    answered: &'a dyn Fn(Case) -> Result<Option<Case>, Error>,
    /// Those that were there already come first.
    pub tests: Vec<Test<E>>,
    /// The programs that had a failure which would not happen on every judge.
    pub unsteady: BTreeSet<usize>,
    /// The size of the smallest input that got no answer. No larger one is tried on the off chance.
    too_large: u64,
}

/// A case with its answer, and what every program does on it.
pub struct Test<E> {
    /// The input, and its answer if the problem has answers.
    pub case: Case,
    /// One for each program. Only a steady failure shows as one.
    pub observations: Vec<Observation<E>>,
    bounds_reached: Vec<usize>,
}

impl<E> Test<E> {
    /// Whether the suite chose it. The others came from files, and always stay.
    pub fn is_new(&self) -> bool {
        !matches!(self.case.origin, Origin::File(_))
    }

    fn fails(&self, program: usize) -> bool {
        self.observations[program].failure().is_some()
    }
}

impl<'a, E: Send> Suite<'a, E> {
    /// `answered` gives a case with its answer, or `None` if it is too much for the reference.
    pub fn new(
        programs: &'a [&'a dyn Executor<E>],
        answered: &'a dyn Fn(Case) -> Result<Option<Case>, Error>,
    ) -> Self {
        Self {
            programs,
            answered,
            tests: Vec::new(),
            unsteady: BTreeSet::new(),
            too_large: u64::MAX,
        }
    }

    /// Whether some test fails the program with this index.
    pub fn fails(&self, program: usize) -> bool {
        self.tests.iter().any(|test| test.fails(program))
    }

    /// Adds `case`, unless it is there already or gets no answer.
    pub fn add(&mut self, case: Case) -> Result<(), Error> {
        let is_new = !matches!(case.origin, Origin::File(_));
        if is_new && self.tests.iter().any(|test| test.case.text == case.text) {
            return Ok(());
        }
        let size = case.size;
        let Some(case) = (self.answered)(case)? else {
            self.too_large = self.too_large.min(size);
            return Ok(());
        };
        let run = |&program: &&dyn Executor<E>| {
            let mut seen = program.run(&case, Mode::Overtime)?;
            let is_steady = match &seen.outcome {
                Outcome::HelperFailed(trouble) => return Err(Error::Setup(trouble.report.clone())),
                Outcome::Failed(failure) => confirm::is_steady(program, &case, failure)?,
                _ => true,
            };
            if !is_steady {
                seen.outcome = Outcome::Unchecked;
            }
            Ok((seen, is_steady))
        };
        let results = self.programs.par_iter().with_max_len(1).map(run);
        let (observations, are_steady): (_, Vec<_>) = results.collect::<Result<_, Error>>()?;
        self.unsteady.extend((0..are_steady.len()).filter(|&program| !are_steady[program]));
        self.tests.push(Test { bounds_reached: case.bounds_reached(), case, observations });
        Ok(())
    }

    /// Puts the new tests in rising size.
    pub fn sort(&mut self) {
        self.tests.sort_by_key(|it| it.is_new().then_some((it.case.size, it.case.text.len())));
    }

    /// Drops each new test whose programs all fail another test too. The largest go first.
    pub fn drop_needless(&mut self) {
        self.sort();
        for index in (0..self.tests.len()).rev() {
            let test = self.tests.remove(index);
            let is_needed = |program| test.fails(program) && !self.fails(program);
            if !test.is_new() || (0..self.programs.len()).any(is_needed) {
                self.tests.insert(index, test);
            }
        }
    }

    /// The tests of at least this `size`.
    pub fn tests_from(&self, size: u64) -> impl Iterator<Item = &Test<E>> {
        self.tests.iter().filter(move |test| test.case.size >= size)
    }

    /// Adds some of the `candidates` of at least this `size`, each of another shape, so that the
    /// large tests differ. One with a new answer goes first. `glance` gives an answer cheaply.
    pub fn vary(
        &mut self,
        candidates: &[Case],
        size: u64,
        glance: impl Fn(&Case) -> Result<Option<Arc<[u8]>>, Error>,
    ) -> Result<(), Error> {
        let mut alike = Vec::new();
        for case in candidates.iter().filter(|it| it.size >= size).take(LARGE_CANDIDATES) {
            if self.tests_from(size).count() >= LARGE_TESTS.1 || case.size >= self.too_large {
                break;
            }
            let answer = glance(case)?;
            if self.tests_from(size).any(|test| test.case.answer.given() == answer.as_deref()) {
                alike.push(case);
            } else {
                self.add(case.clone())?;
            }
        }
        for case in alike {
            if self.tests_from(size).count() < LARGE_TESTS.0 && case.size < self.too_large {
                self.add(case.clone())?;
            }
        }
        Ok(())
    }

    /// Adds the candidate with the most features that no small test has yet, for as long as one has
    /// any. Of two with as many, the shorter is taken.
    pub fn show_features(
        &mut self,
        mut candidates: Vec<Case>,
        features: impl Fn(&Case) -> Result<Vec<Feature>, Error> + Sync,
    ) -> Result<(), Error> {
        let small = self.tests.iter().filter(|test| test.case.size <= LARGEST_KEPT);
        let old = small.clone().filter(|test| !test.is_new()).count();
        if old >= FEATURE_TESTS {
            return Ok(());
        }
        let shown = Vec::from_iter(small.map(|test| &test.case)).into_par_iter().map(&features);
        let mut shown = BTreeSet::from_iter(shown.collect::<Result<Vec<_>, _>>()?.concat());

        candidates.sort_by(|one, other| (one.size, &one.text).cmp(&(other.size, &other.text)));
        candidates.dedup_by(|one, other| one.text == other.text);
        let described = candidates.into_par_iter().map(|it| Ok((features(&it)?, it)));
        let mut left: Vec<_> = described.collect::<Result<_, Error>>()?;
        for _ in old..FEATURE_TESTS {
            left.retain_mut(|(features, _)| {
                features.retain(|feature| !shown.contains(feature));
                !features.is_empty()
            });
            let Some(best) = (0..left.len()).min_by_key(|&at| Reverse(left[at].0.len())) else {
                break;
            };
            let (features, case) = left.remove(best);
            shown.extend(features);
            self.add(case)?;
        }
        Ok(())
    }

    /// Whether some test reaches the problem's bound with this index.
    pub fn reaches(&self, bound: usize) -> bool {
        self.tests.iter().any(|test| test.bounds_reached.contains(&bound))
    }

    /// Adds the candidate that reaches the most new bounds, for as long as one reaches any. Of two
    /// that reach as many, the earlier is taken. Then it adds more until there are `least` tests.
    pub fn reach_bounds(&mut self, candidates: &[Case], least: usize) -> Result<(), Error> {
        let mut left: Vec<_> = candidates.par_iter().map(|it| (it, it.bounds_reached())).collect();
        loop {
            let gain = |bounds: &[usize]| bounds.iter().filter(|&&it| !self.reaches(it)).count();
            let is_short = self.tests.len() < least;
            left.retain(|(case, bounds)| {
                (case.size < self.too_large || case.answer == Answer::Required)
                    && (is_short || gain(bounds) > 0)
            });
            let Some(best) = (0..left.len()).min_by_key(|&at| Reverse(gain(&left[at].1))) else {
                return Ok(());
            };
            self.add(left.remove(best).0.clone())?;
        }
    }
}
