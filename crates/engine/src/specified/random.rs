//! Small random inputs, each as large as the programs can afford.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;
use spec::{Request, Variable};

use super::costs::{Budget, Costs, shuffled};
use super::{BRIEF, Specified};
use crate::seed::{Rng, Seed};
use crate::{Error, Generation, Lessons, Proposal, Stage, Strategy};

/// Random inputs are at most this much larger than the smallest one, in this many of 100 cases.
const SIZES: [(u64, u32); 4] = [(12, 40), (40, 40), (250, 17), (2_000, 3)];
/// The work of both programs that a random input aims at. Thousands must fit in a search.
const QUICK: Duration = Duration::from_millis(5);
/// Some references can answer only for numbers up to about this.
const SMALL_NUMBERS: u128 = 10;

impl Specified {
    /// A request for a small random input.
    pub(super) fn small_request(&self, rng: &mut Rng, costs: &Costs) -> Request {
        let more = SIZES.choose_weighted(rng, |it| it.1).map_or(0, |it| it.0);
        let most = self.least.saturating_add(more).min(self.most);
        let size = rng.random_range(self.least.min(most).midpoint(most) / 2..=most);
        let variables = self.spec.variables();
        let is_plain = costs.are_unknown() && rng.random_ratio(1, 3);
        let wanted = |variable: &Variable| match variable.is_count {
            true => variable.most.min(size.max(self.least).into()).max(variable.least),
            false if is_plain => SMALL_NUMBERS,
            false => variable.most,
        };
        let wanted = Vec::from_iter(variables.iter().map(wanted));
        let mut levels = wanted.clone();
        costs.fit(variables, &mut levels, &shuffled(variables.len(), rng), Budget::Both(QUICK));
        // The size holds the counts back well enough, unless the programs are slow.
        for (at, variable) in variables.iter().enumerate() {
            if variable.is_count && levels[at] == wanted[at] {
                levels[at] = variable.most;
            }
        }
        Request { seed: rng.random(), size: Some(size), levels, ..Request::default() }
    }

    /// The seed of one stage, so that no two draw the same inputs.
    pub(super) fn stream(&self, stage: Stage) -> Seed {
        Seed(self.seed.rng(u64::from(stage == Stage::Uneven)).random())
    }
}

/// Endless small inputs.
pub struct Random<'a> {
    inputs: &'a Specified,
    proposed: u64,
}

impl<'a> Random<'a> {
    const GENERATION: u64 = 128;

    pub fn new(inputs: &'a Specified) -> Self {
        Self { inputs, proposed: 0 }
    }
}

impl<'a, E> Strategy<'a, E> for Random<'a> {
    fn stage(&self) -> Stage {
        Stage::Random
    }

    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        let (inputs, costs, first) = (self.inputs, Costs::of(lessons), self.proposed);
        self.proposed += Self::GENERATION;
        Ok(Some(Box::new((first..self.proposed).map(move |index| {
            let costs = costs.clone();
            Proposal::new(move || {
                let request = inputs.small_request(&mut inputs.seed.rng(index), &costs);
                Ok(inputs.case(inputs.generate(&request)?, BRIEF))
            })
        }))))
    }
}
