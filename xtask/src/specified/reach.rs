//! Finds out how large an input the reference can answer.
//!
//! A brute force may be slow in the size of an input or in its values, so both are raised in turn.
//! Nothing here depends on a clock until the reference reaches its limit.

use std::time::Duration;

use judge::Error;
use spec::Request;

use super::{SpecFormat, bad_spec};
use crate::problem::{Answer, Input, Need, Problem};

/// On top of its start-up, the reference gets this much CPU time for an input that is not tiny.
const PATIENCE: Duration = Duration::from_millis(500);
/// Once the reference has used this much CPU time here, it counts as having reached its limit.
const BUDGET: Duration = Duration::from_secs(3);
/// An answer that takes less than this is cheap enough to ask for thousands of times.
const QUICK: Duration = Duration::from_millis(20);
/// The first rung of each ladder.
const SMALL_SIZE: u64 = 6;
const SMALL_MAGNITUDE: u128 = 10;

/// The inputs of up to this size, with numbers up to this magnitude.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub size: u64,
    pub magnitude: u128,
}

impl Extent {
    pub fn request(self, seed: u64) -> Request {
        let mut request = Request::default();
        (request.seed, request.size, request.magnitude) =
            (seed, Some(self.size), Some(self.magnitude));
        request
    }
}

#[derive(Debug, Clone)]
pub struct Reach {
    /// The reference answers these quickly. There is at least one.
    pub quick: Vec<Extent>,
    /// It answers these too, but slowly.
    pub slow: Vec<Extent>,
    /// What to ask of it for inputs in either.
    pub need: Need,
}

impl Reach {
    /// `whole` is the extent of all the inputs.
    pub fn measure(problem: &Problem, format: &SpecFormat, whole: Extent) -> Result<Self, Error> {
        // An interactor may read the answer, so it cannot run without one.
        if problem.reference().is_none() || problem.judging.interactor.is_some() {
            return Ok(Self { quick: vec![whole], slow: Vec::new(), need: Need::Required });
        }
        let small = Extent {
            size: SMALL_SIZE.min(whole.size),
            magnitude: SMALL_MAGNITUDE.min(whole.magnitude),
        };
        let mut prober =
            Prober { problem, format, start_up: Duration::ZERO, spent: Duration::ZERO };
        prober.start_up = prober
            .time(Extent { size: 1, ..small }, Need::Within(Duration::MAX))?
            .unwrap_or_default();

        // Few references mind large values, so the largest are tried first.
        let largest_values = Extent { magnitude: whole.magnitude, ..small };
        let mut by_value = prober.climb([largest_values].into_iter(), small)?;
        if by_value.slow.is_some() {
            let magnitudes = ladder(small.magnitude, whole.magnitude, |it| it.saturating_mul(10));
            by_value =
                prober.climb(magnitudes.map(|magnitude| Extent { magnitude, ..small }), small)?;
        }
        let mut reach = Self { quick: Vec::new(), slow: Vec::new(), need: prober.need() };
        // Where large values slow it down, small ones may let it go much further in size.
        let starts = if by_value.slow.is_some() {
            vec![by_value.quick, small]
        } else {
            vec![by_value.quick]
        };
        reach.slow.extend(by_value.slow);
        for start in starts {
            let grow = |size: u64| if size < 32 { size + size / 2 } else { size.saturating_mul(3) };
            let sizes = ladder(start.size, whole.size, grow).map(|size| Extent { size, ..start });
            let by_size = prober.climb(sizes, start)?;
            reach.quick.push(by_size.quick);
            reach.slow.extend(by_size.slow);
        }
        reach.quick.dedup();
        reach.slow.retain(|extent| !reach.quick.contains(extent));
        Ok(reach)
    }
}

/// From `first` to exactly `last`.
fn ladder<T: Ord + Copy>(first: T, last: T, grow: impl Fn(T) -> T) -> impl Iterator<Item = T> {
    std::iter::successors(Some(first), move |&rung| (rung < last).then(|| grow(rung).min(last)))
}

struct Prober<'a> {
    problem: &'a Problem,
    format: &'a SpecFormat,
    /// What the reference takes on the smallest input.
    start_up: Duration,
    spent: Duration,
}

struct Climb {
    quick: Extent,
    /// The last rung that was answered, if a later one was not.
    slow: Option<Extent>,
}

impl Prober<'_> {
    fn need(&self) -> Need {
        Need::Within(PATIENCE + 2 * self.start_up)
    }

    /// If every rung is answered, the last one counts as quick.
    fn climb(
        &mut self,
        rungs: impl Iterator<Item = Extent>,
        ground: Extent,
    ) -> Result<Climb, Error> {
        let (mut quick, mut answered) = (ground, ground);
        for rung in rungs {
            let time = if self.spent < BUDGET { self.time(rung, self.need())? } else { None };
            match time {
                Some(time) if time <= QUICK + 2 * self.start_up => (quick, answered) = (rung, rung),
                Some(_) => answered = rung,
                None => return Ok(Climb { quick, slow: Some(answered) }),
            }
        }
        Ok(Climb { quick: answered, slow: None })
    }

    /// The time that the reference takes on the slowest of a few inputs that fill `extent`. `None`
    /// if it cannot answer one of them.
    fn time(&mut self, extent: Extent, need: Need) -> Result<Option<Duration>, Error> {
        let (spec, random) = (&self.format.spec, [1, 2, 3].map(|seed| extent.request(seed)));
        let mut slowest = Duration::ZERO;
        for request in spec.extremes(&random[0]).iter().take(1).chain(&random) {
            let input = self.format.input(&spec.generate(request).map_err(bad_spec)?);
            match self.problem.test(Input { need, ..input })? {
                Ok(test) if test.answer == Answer::OutOfReach => return Ok(None),
                Ok(test) => {
                    self.spent += test.helper_time;
                    slowest = slowest.max(test.helper_time);
                }
                Err(_filtered_out) => {}
            }
        }
        Ok(Some(slowest))
    }
}
