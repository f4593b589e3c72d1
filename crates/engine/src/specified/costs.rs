//! Lowers the levels of an input until the programs can afford it.

use std::sync::Arc;
use std::time::Duration;

use rand::seq::SliceRandom;
use spec::Variable;

use crate::Lessons;
use crate::reach::{Reach, height, heights};
use crate::seed::Rng;

/// What the two programs were known to take when a generation began.
pub struct Costs(Option<[Reach; 2]>);

/// What an input may cost.
#[derive(Clone, Copy)]
pub enum Budget {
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

    /// A repeatable search may assume nothing of the programs.
    pub fn are_unknown(&self) -> bool {
        self.0.is_none()
    }

    /// Lowers the `wanted` levels until their work is within `budget`. The variables at the start of
    /// `order` are the last to give way.
    pub fn fit(&self, all: &[Variable], wanted: &mut [u128], order: &[usize], budget: Budget) {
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

/// A random order of so many variables.
pub fn shuffled(count: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.shuffle(rng);
    order
}
