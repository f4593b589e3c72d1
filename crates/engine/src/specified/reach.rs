//! Finds out how large an input the reference can answer.
//!
//! A brute force may be slow in the size of an input or in its values, so both are raised in turn.

use std::sync::Arc;
use std::time::Duration;

use spec::{Request, Spec};

use super::case_of;
use crate::{Answer, Case, Error};

/// On top of its start-up, the reference gets this much CPU time for an input that is not tiny.
const PATIENCE: Duration = Duration::from_millis(500);
/// Once the reference has used this much CPU time here, it counts as having reached its limit.
const BUDGET: Duration = Duration::from_secs(3);
/// An answer that takes less than this is cheap enough to ask for thousands of times.
const QUICK: Duration = Duration::from_millis(20);
/// The first rung of each ladder.
pub const SMALL: Extent = Extent { size: 6, magnitude: 10 };

/// Gives the CPU time in which the reference answers a case, or `None` if it cannot.
pub type Stopwatch<'a> = dyn Fn(&Case) -> Result<Option<Duration>, Error> + Send + Sync + 'a;

/// The inputs of up to this size, with numbers up to this magnitude.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub size: u64,
    pub magnitude: u128,
}

impl Extent {
    pub fn request(self, seed: u64) -> Request {
        Request {
            seed,
            size: Some(self.size),
            magnitude: Some(self.magnitude),
            ..Request::default()
        }
    }

    pub fn within(self, whole: Self) -> Self {
        Self { size: self.size.min(whole.size), magnitude: self.magnitude.min(whole.magnitude) }
    }
}

#[derive(Debug, Clone)]
pub struct Reach {
    /// The reference answers these quickly. There is at least one.
    pub quick: Vec<Extent>,
    /// It answers these too, but slowly.
    pub slow: Vec<Extent>,
    /// What to ask of it for inputs in either.
    answer: Answer,
}

impl Reach {
    /// Every input must be answered.
    pub fn unlimited(whole: Extent) -> Self {
        Self { quick: vec![whole], slow: Vec::new(), answer: Answer::Required }
    }

    /// `whole` is the extent of all the inputs.
    pub fn measure(spec: &Arc<Spec>, whole: Extent, stopwatch: &Stopwatch) -> Result<Self, Error> {
        let mut small = SMALL.within(whole);
        let mut prober =
            Prober { spec, stopwatch, start_up: Duration::ZERO, spent: Duration::ZERO };
        let smallest = Extent { size: 1, ..small };
        prober.start_up = prober.time(smallest, Duration::MAX)?.unwrap_or_default();
        // If even this size is too much, it must not look as if the values were.
        while small.size > 1 && prober.time(small, prober.patience())?.is_none() {
            small.size -= 1;
        }

        // Few references mind large values, so the largest are tried first.
        let largest_values = Extent { magnitude: whole.magnitude, ..small };
        let (mut by_value, mut slow) = prober.climb([largest_values].into_iter(), small)?;
        if slow.is_some() {
            let magnitudes = ladder(small.magnitude, whole.magnitude, |it| it.saturating_mul(10));
            let rungs = magnitudes.map(|magnitude| Extent { magnitude, ..small });
            (by_value, slow) = prober.climb(rungs, small)?;
        }
        let answer = Answer::Within(prober.patience());
        let mut reach = Self { quick: Vec::new(), slow: Vec::from_iter(slow), answer };
        // Where large values slow it down, small ones may let it go much further in size.
        for start in std::iter::once(by_value).chain(slow.map(|_| small)) {
            let grow = |size: u64| {
                if size < 32 { size + (size / 2).max(1) } else { size.saturating_mul(3) }
            };
            let sizes = ladder(start.size, whole.size, grow).map(|size| Extent { size, ..start });
            let (quick, slow) = prober.climb(sizes, start)?;
            reach.quick.push(quick);
            reach.slow.extend(slow);
        }
        reach.quick.dedup();
        reach.slow.retain(|extent| !reach.quick.contains(extent));
        Ok(reach)
    }

    pub fn answered(&self) -> impl Iterator<Item = Extent> {
        self.quick.iter().chain(&self.slow).copied()
    }

    /// What to ask of the reference for an input of this `extent`.
    pub fn answer(&self, extent: Extent) -> Answer {
        let is_within = self.answered().any(|answered| extent.within(answered) == extent);
        if is_within || self.answer == Answer::Required {
            self.answer.clone()
        } else {
            Answer::Skipped
        }
    }
}

/// From `first` to exactly `last`.
pub fn ladder<T: Ord + Copy>(first: T, last: T, grow: impl Fn(T) -> T) -> impl Iterator<Item = T> {
    std::iter::successors(Some(first), move |&rung| (rung < last).then(|| grow(rung).min(last)))
}

struct Prober<'a> {
    spec: &'a Arc<Spec>,
    stopwatch: &'a Stopwatch<'a>,
    /// What the reference takes on the smallest input.
    start_up: Duration,
    spent: Duration,
}

impl Prober<'_> {
    fn patience(&self) -> Duration {
        PATIENCE + 2 * self.start_up
    }

    /// The last quick rung, and the last one that was answered if a later one was not. If every
    /// rung is answered, the last one counts as quick.
    fn climb(
        &mut self,
        rungs: impl Iterator<Item = Extent>,
        ground: Extent,
    ) -> Result<(Extent, Option<Extent>), Error> {
        let (mut quick, mut answered) = (ground, ground);
        for rung in rungs {
            let time = if self.spent < BUDGET { self.time(rung, self.patience())? } else { None };
            match time {
                Some(time) if time <= QUICK + 2 * self.start_up => (quick, answered) = (rung, rung),
                Some(_) => answered = rung,
                None => return Ok((quick, Some(answered))),
            }
        }
        Ok((answered, None))
    }

    /// The time that the reference takes on the slowest of a few inputs that fill `extent`. `None`
    /// if it cannot answer one of them.
    fn time(&mut self, extent: Extent, patience: Duration) -> Result<Option<Duration>, Error> {
        let random = [1, 2, 3].map(|seed| extent.request(seed));
        let mut slowest = Duration::ZERO;
        for request in self.spec.extremes(&random[0]).iter().take(1).chain(&random) {
            let input = self.spec.generate(request).map_err(|it| Error::Usage(it.to_string()))?;
            let case = Case { answer: Answer::Within(patience), ..case_of(self.spec, input) };
            let Some(time) = (self.stopwatch)(&case)? else { return Ok(None) };
            self.spent += time;
            slowest = slowest.max(time);
        }
        Ok(Some(slowest))
    }
}
