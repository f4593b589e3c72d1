//! Inputs that are large in some variables, and as large in the rest as the reference allows.

use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;
use spec::{Request, Variable};

use super::costs::{Budget, Costs, shuffled};
use super::{BRIEF, LONG, Specified};
use crate::seed::Rng;
use crate::{Case, Error, Generation, Lens, Lessons, Proposal, Stage, Strategy};

/// The lengths of lists in a medium input.
const MEDIUM: Range<u128> = 1_000..6_000;
/// So many medium inputs go with each uneven one.
const MEDIUM_FOR_EACH: u64 = 6;

impl Specified {
    /// The longest that any list can be.
    fn longest(&self) -> Option<u128> {
        self.spec.variables().iter().filter(|it| it.is_count).map(|it| it.most).max()
    }

    /// An input whose lists are longer than random ones, and far shorter than the longest. It is cheap,
    /// passes thresholds such as 1,024, and shows how the reference's time grows.
    fn medium(&self, index: u64, costs: &Costs, shapes: &[Request]) -> Result<Case, Error> {
        let (variables, rng) = (self.spec.variables(), &mut self.stream(Stage::Uneven).rng(!index));
        let (length, are_like_counts) = (rng.random_range(MEDIUM), rng.random());
        let level = |it: &Variable| match it.is_count || are_like_counts {
            true => length.clamp(it.least, it.most),
            false => it.most,
        };
        let mut levels = Vec::from_iter(variables.iter().map(level));
        costs.fit(variables, &mut levels, &shuffled(variables.len(), rng), Budget::Both(BRIEF / 4));
        Ok(self.case(self.shaped(levels, shapes, index, rng)?, BRIEF))
    }

    /// The uneven input with this number. In turn, each variable is the one that goes furthest.
    fn uneven(&self, index: u64, costs: &Costs, shapes: &[Request]) -> Result<Case, Error> {
        let (variables, rng) = (self.spec.variables(), &mut self.stream(Stage::Uneven).rng(index));
        let turns = variables.len().max(1) as u64;
        let (favoured, round) = ((index % turns) as usize, index / turns);
        let mut order = shuffled(variables.len(), rng);
        order.sort_by_key(|&variable| variable != favoured);

        // A number that is compared with a length or a distance matters only if it is about as large.
        let like_a_count = self.longest().filter(|_| round % 2 == 0);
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
        let input = self.shaped(levels, shapes, round, rng)?;
        let lens = if !is_answered && rng.random() { Lens::Sanitized } else { Lens::Plain };
        Ok(Case { lens, ..self.case(input, LONG) })
    }

    /// An input with these `levels`, in the shape for this `round`.
    fn shaped(
        &self,
        levels: Vec<u128>,
        shapes: &[Request],
        round: u64,
        rng: &mut Rng,
    ) -> Result<spec::Input, Error> {
        // Depth breaks more programs on graphs than all other shapes do.
        let path = shapes.iter().find(|it| it.shape.as_deref() == Some("path"));
        let shaped = path
            .filter(|_| round.is_multiple_of(3))
            .or_else(|| shapes.choose(rng).filter(|_| rng.random_ratio(2, 3)));
        let request = shaped.cloned().unwrap_or_default().reseeded(rng.random());
        self.generate(&Request { size: Some(self.most), levels, ..request })
    }
}

/// Endless inputs at the edge of the reference's reach. Medium ones lead up to them.
pub struct Uneven<'a> {
    inputs: &'a Specified,
    shapes: Arc<[Request]>,
    proposed: u64,
    /// Whether the latest generation was of medium inputs.
    is_medium: bool,
}

impl<'a> Uneven<'a> {
    pub fn new(inputs: &'a Specified) -> Self {
        let within = Request { size: Some(inputs.most), ..Request::default() };
        let mut shapes = inputs.spec.extremes(&within);
        shapes.retain(|request| request.bound.is_none());
        Self { inputs, shapes: shapes.into(), proposed: 0, is_medium: false }
    }
}

impl<'a, E> Strategy<'a, E> for Uneven<'a> {
    fn stage(&self) -> Stage {
        Stage::Uneven
    }

    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        let (inputs, costs, first) = (self.inputs, Costs::of(lessons), self.proposed);
        // The first ones teach the most about the reach, so generations start short.
        let end = first + (first / 8).clamp(3, 64);
        self.is_medium = !self.is_medium && inputs.longest() > Some(MEDIUM.end);
        let shapes = self.shapes.clone();
        let indices = if self.is_medium {
            first * MEDIUM_FOR_EACH..end * MEDIUM_FOR_EACH
        } else {
            self.proposed = end;
            first..end
        };
        let make = if self.is_medium { Specified::medium } else { Specified::uneven };
        Ok(Some(Box::new(indices.map(move |index| {
            let (costs, shapes) = (costs.clone(), shapes.clone());
            Proposal::new(move || make(inputs, index, &costs, &shapes))
        }))))
    }
}
