//! The extreme inputs of a spec: each shape and each bound, at a few sizes.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use rand::RngExt;
use spec::{Request, Variable};

use super::{LONG, Specified};
use crate::seed::Seed;
use crate::{Case, Error, Generation, Lessons, Observation, Outcome, Proposal, Stage, Strategy};

/// Most overflows show on inputs that are only this much larger than the smallest one.
const SMALL_EXTREMES: [u64; 2] = [6, 20];
/// At each of these sizes, only the first few extremes are tried.
const SAMPLED_SIZES: [u64; 3] = [250, 2_500, 25_000];
const SAMPLED_EXTREMES: usize = 4;
/// A spec of a few numbers has few extremes. Random inputs of the largest size make up this many.
const LEAST_LARGEST: usize = 10;
/// How often an extreme is made anew if the validator rejects it.
const RETRIES: u32 = 2;

pub struct Bounds<'a> {
    inputs: &'a Specified,
    stage: Stage,
    /// The requests of the next generation.
    waiting: Vec<Request>,
    /// Those of this generation that have not been observed yet.
    running: VecDeque<Request>,
    generations: u32,
    /// What the reference may spend on each.
    time: Duration,
}

impl<'a> Bounds<'a> {
    /// A brute force can answer many of these.
    pub fn of_smaller_inputs(inputs: &'a Specified) -> Self {
        let small = SMALL_EXTREMES.map(|more| (inputs.least + more, usize::MAX));
        let sampled = SAMPLED_SIZES.into_iter().filter(|&size| size > inputs.least);
        let sizes = small.into_iter().chain(sampled.map(|size| (size, SAMPLED_EXTREMES)));
        Self::at(inputs, Stage::Bounds, sizes.filter(|(size, _)| 2 * size < inputs.most), LONG / 2)
    }

    pub fn of_the_largest(inputs: &'a Specified) -> Self {
        let size = (inputs.most, usize::MAX);
        let mut bounds = Self::at(inputs, Stage::Largest, [size].into_iter(), LONG);
        let missing = bounds.waiting.len()..LEAST_LARGEST;
        bounds.waiting.extend(missing.map(|index| inputs.plainly_random(index)));
        bounds
    }

    /// Each of `sizes` comes with how many of its extremes are wanted.
    fn at(
        inputs: &'a Specified,
        stage: Stage,
        sizes: impl Iterator<Item = (u64, usize)>,
        time: Duration,
    ) -> Self {
        let extremes = |(size, wanted)| {
            let within = Request { seed: inputs.seed.0, size: Some(size), ..Request::default() };
            inputs.spec.extremes(&within).into_iter().take(wanted)
        };
        // Each variable goes first on its own, so that a slow reference blames the right one.
        let variables = inputs.spec.variables();
        let is_due = |&at: &usize| {
            variables.len() > 1 && variables[at].is_count == (stage == Stage::Largest)
        };
        let alone = |at: usize| {
            let mut levels = Vec::from_iter(variables.iter().map(|other| other.least + 2));
            levels[at] = variables[at].most;
            Request { levels, ..inputs.plainly_random(at) }
        };
        let alone = (0..variables.len()).filter(is_due).map(alone);
        let waiting = alone.chain(sizes.flat_map(extremes)).collect();
        Self { inputs, stage, waiting, running: VecDeque::new(), generations: 0, time }
    }
}

impl Specified {
    /// Inputs of the largest size whose numbers are all about as large as those with a smaller maximum.
    /// A limit of 10^9 on the sum of two numbers under 100 hardly ever decides anything.
    pub fn on_one_scale(&self) -> Result<Vec<Case>, Error> {
        let variables = self.spec.variables();
        let numbers = variables.iter().filter(|it| !it.is_count);
        let mut scales = BTreeSet::from_iter(numbers.map(|it| it.most));
        scales.pop_last();
        let case = |(index, &scale): (usize, &u128)| {
            let level =
                |it: &Variable| if it.is_count { it.most } else { scale.clamp(it.least, it.most) };
            let request = Request {
                levels: variables.iter().map(level).collect(),
                ..self.plainly_random(index)
            };
            Ok(self.case(self.generate(&request)?, LONG))
        };
        scales.iter().rev().cycle().take(2).enumerate().map(case).collect()
    }

    /// A request for values from their whole ranges, in lists that are as long as can be.
    fn plainly_random(&self, index: usize) -> Request {
        let (seed, shape) = (self.seed.rng(!index as u64).random(), Some("random".to_owned()));
        Request { seed, size: Some(self.most), shape, ..Request::default() }
    }
}

impl<'a, E> Strategy<'a, E> for Bounds<'a> {
    fn stage(&self) -> Stage {
        self.stage
    }

    fn propose(&mut self, _: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        if self.waiting.is_empty() || self.generations > RETRIES {
            return Ok(None);
        }
        self.generations += 1;
        self.running = self.waiting.drain(..).collect();
        let (inputs, time) = (self.inputs, self.time);
        let propose =
            move |request| Proposal::new(move || Ok(inputs.case(inputs.generate(&request)?, time)));
        Ok(Some(Box::new(self.running.clone().into_iter().map(propose))))
    }

    fn observe(&mut self, observation: &Observation<E>) {
        if let Some(request) = self.running.pop_front()
            && matches!(observation.outcome, Outcome::Invalid(_))
        {
            let seed = Seed(request.seed).rng(0).random();
            self.waiting.push(request.reseeded(seed));
        }
    }
}
