//! Random inputs, each as large as the programs can afford in the variables that it favours.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use spec::{Request, Variable};

use super::{BRIEF, LONG, Specified};
use crate::reach::{Reach, height, heights};
use crate::seed::{Rng, Seed};
use crate::{Case, Error, Generation, Lens, Lessons, Proposal, Stage, Strategy};

/// Random inputs are at most this much larger than the smallest one, in this many of 100 cases.
const SIZES: [(u64, u32); 4] = [(12, 40), (40, 40), (250, 17), (2_000, 3)];
/// The work of both programs that a random input aims at. Thousands must fit in a search.
const QUICK: Duration = Duration::from_millis(5);
/// Some references can answer only for numbers up to about this.
const SMALL_NUMBERS: u128 = 10;

/// What the two programs were known to take when a generation began.
pub struct Costs(Option<[Reach; 2]>);

/// What an input may cost.
#[derive(Clone, Copy)]
enum Budget {
    /// The work of the two programs together.
    Both(Duration),
    /// What the reference needs beyond the solution, however slow that is.
    Reference(Duration),
}

impl Costs {
    pub fn of(lessons: &Lessons) -> Arc<Self> {
        let known = || [lessons.reference.clone(), lessons.program.clone()];
        Arc::new(Self((!lessons.is_repeatable).then(known)))
    }

    /// Lowers the `wanted` levels until their work is within `budget`. The variables at the start of
    /// `order` are the last to give way.
    fn fit(&self, all: &[Variable], wanted: &mut [u128], order: &[usize], budget: Budget) {
        let Some(reaches) = &self.0 else { return };
        let (floor, [reference, program]) =
            (reaches.iter().map(Reach::floor).sum::<Duration>(), reaches);
        let fits = |at: &[f32]| match budget {
            Budget::Both(time) => reference.work(at) + program.work(at) <= time.max(floor / 2),
            Budget::Reference(time) => {
                reference.work(at) <= time.max(floor / 2) + 2 * program.work(at)
            }
        };
        let goal = heights(wanted);
        if fits(&goal) {
            return;
        }
        let mut reached = Vec::from_iter(all.iter().map(|variable| height(variable.least)));
        // Each rises a little first, so that the favoured one does not leave the rest at their least.
        for ceiling in [2.0, f32::MAX] {
            for &variable in order {
                let mut step = goal[variable].min(reached[variable] + ceiling) - reached[variable];
                for attempt in 0..8 {
                    reached[variable] += step;
                    match fits(&reached) {
                        true if attempt == 0 => break,
                        true => {}
                        false => reached[variable] -= step,
                    }
                    step /= 2.0;
                }
            }
        }
        for ((level, reached), goal) in wanted.iter_mut().zip(reached).zip(goal) {
            if reached < goal - 0.001 {
                *level = (reached.exp2() - 1.0).round() as u128;
            }
        }
    }
}

impl Specified {
    /// A request for a small random input.
    pub(super) fn small_request(&self, rng: &mut Rng, costs: &Costs) -> Request {
        let more = SIZES.choose_weighted(rng, |it| it.1).map_or(0, |it| it.0);
        let most = self.least.saturating_add(more).min(self.most);
        let size = rng.random_range(self.least.min(most).midpoint(most) / 2..=most);
        let variables = self.spec.variables();
        // A repeatable search may assume nothing of the reference.
        let is_plain = costs.0.is_none() && rng.random_ratio(1, 3);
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

    /// The uneven input with this number. In turn, each variable is the one that goes furthest.
    fn uneven(&self, index: u64, costs: &Costs, shapes: &[Request]) -> Result<Case, Error> {
        let (variables, rng) = (self.spec.variables(), &mut self.stream(Stage::Uneven).rng(index));
        let turns = variables.len().max(1) as u64;
        let (favoured, round) = ((index % turns) as usize, index / turns);
        let mut order = shuffled(variables.len(), rng);
        order.sort_by_key(|&variable| variable != favoured);

        // A number that is compared with a length or a distance matters only if it is about as large.
        let longest = variables.iter().filter(|it| it.is_count).map(|it| it.most).max();
        let like_a_count = longest.filter(|_| round % 2 == 0);
        let level = |(at, variable): (usize, &Variable)| match like_a_count {
            _ if at == favoured => variable.most,
            Some(count) if !variable.is_count => count.clamp(variable.least, variable.most),
            _ if round < 2 || rng.random_ratio(2, 3) => variable.most,
            _ => (variable.most >> rng.random_range(0..=variable.most.ilog2())).max(variable.least),
        };
        let mut levels = Vec::from_iter(variables.iter().enumerate().map(level));
        // Every fifth is for the checks that need no answer.
        let is_answered = index % 5 < 4;
        if is_answered {
            let budget = match round % 4 {
                0 | 1 => Budget::Reference(LONG / 2),
                2 => Budget::Both(LONG / 4),
                _ => Budget::Both(LONG / 16),
            };
            costs.fit(variables, &mut levels, &order, budget);
        }

        // Depth breaks more programs on graphs than all other shapes do.
        let path = shapes.iter().find(|it| it.shape.as_deref() == Some("path"));
        let shaped = path
            .filter(|_| round % 3 == 0)
            .or_else(|| shapes.choose(rng).filter(|_| rng.random_ratio(2, 3)));
        let request = shaped.cloned().unwrap_or_default().reseeded(rng.random());
        let request = Request { size: Some(self.most), levels, ..request };
        let lens = if !is_answered && rng.random() { Lens::Sanitized } else { Lens::Plain };
        Ok(Case { lens, ..self.case(self.generate(&request)?, LONG) })
    }

    /// The seed of one stage, so that no two draw the same inputs.
    pub(super) fn stream(&self, stage: Stage) -> Seed {
        Seed(self.seed.rng(u64::from(stage == Stage::Uneven)).random())
    }
}

fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.shuffle(rng);
    order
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

/// Endless inputs at the edge of the reference's reach.
pub struct Uneven<'a> {
    inputs: &'a Specified,
    shapes: Arc<[Request]>,
    proposed: u64,
}

impl<'a> Uneven<'a> {
    pub fn new(inputs: &'a Specified) -> Self {
        let within = Request { size: Some(inputs.most), ..Request::default() };
        let mut shapes = inputs.spec.extremes(&within);
        shapes.retain(|request| request.bound.is_none());
        Self { inputs, shapes: shapes.into(), proposed: 0 }
    }
}

impl<'a, E> Strategy<'a, E> for Uneven<'a> {
    fn stage(&self) -> Stage {
        Stage::Uneven
    }

    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        let (inputs, costs, first) = (self.inputs, Costs::of(lessons), self.proposed);
        // The first ones teach the most about the reach, so generations start short.
        self.proposed += (first / 8).clamp(3, 64);
        let shapes = self.shapes.clone();
        Ok(Some(Box::new((first..self.proposed).map(move |index| {
            let (costs, shapes) = (costs.clone(), shapes.clone());
            Proposal::new(move || inputs.uneven(index, &costs, &shapes))
        }))))
    }
}
