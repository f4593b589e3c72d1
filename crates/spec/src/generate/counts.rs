//! Chooses the values that decide lengths, so that the lists share the size between them.

use rand::RngExt;

use super::shape::Shape;
use super::{Rng, log_uniform};
use crate::model::{AxisKind, Interval, MOST_VALUES, Model, ROOT, Role, SlotId, Usage};
use crate::solve::Solver;

pub struct Counts {
    /// The slots that compete for the size: every count, and the size of a line of a `one of`.
    rivals: Vec<SlotId>,
    /// The counts that decide no length, such as the number of vertices of a graph.
    free: Vec<SlotId>,
    cases: Option<SlotId>,
    shape: Option<Shape>,
    /// The size that the input is held to, if that is less than the largest.
    limit: Option<i128>,
}

impl Counts {
    pub fn new(model: &Model, shape: Option<Shape>, size: u64) -> Self {
        let counts = model.values().filter(|&slot| model.slots[slot].usage == Usage::Count);
        let line_sizes = (0..model.slots.len()).filter(|&slot| {
            let about = &model.slots[slot];
            let is_size =
                matches!(about.role, Role::Formula(_)) && about.place == Default::default();
            is_size && model.axes[about.axis].kind == AxisKind::Queries
        });
        let lengths = Vec::from_iter(model.axes.iter().flat_map(|axis| axis.length.slots()));
        Self {
            rivals: counts.clone().chain(line_sizes).collect(),
            free: counts.filter(|slot| !lengths.contains(slot)).collect(),
            cases: model.cases.and_then(|axis| model.axes[axis].length.slots().pop()),
            shape,
            limit: Some(size.into()).filter(|&size| size < model.ranges[model.size].high),
        }
    }

    pub fn wish(&self, slot: SlotId, solver: &mut Solver, rng: &mut Rng) -> i128 {
        let (model, range) = (solver.model, solver.ranges[slot]);
        let axis = model.slots[slot].axis;
        let open = |&other: &SlotId| {
            other != slot
                && solver.ranges[other].single().is_none()
                && model.encloses(axis, model.slots[other].axis)
        };
        let mut rivals = Vec::from_iter(self.rivals.iter().copied().filter(open));
        let is_cases = Some(slot) == self.cases;
        let free = self.free.contains(&slot);
        let leads = !is_cases && !rivals.is_empty() && self.is_first_of_a_case(model, slot);
        match self.shape {
            Some(Shape::ManyCases) if is_cases => return range.high,
            Some(Shape::LongThenShort) if is_cases => return 2,
            Some(Shape::Wide) if leads => return range.low.max(1),
            Some(Shape::Tall) if leads => return self.limit.filter(|_| free).unwrap_or(range.high),
            Some(Shape::Graph(super::graph::Topology::Complete)) if free => {
                let edges = rivals.iter().map(|&rival| solver.ranges[rival].high).max();
                return (8 * edges.unwrap_or(0).clamp(0, MOST_VALUES as i128) + 1)
                    .isqrt()
                    .midpoint(1);
            }
            // Each case is as large as it can be, and then there are as many as fit.
            Some(_) if is_cases => {
                let level = level(&rivals, solver);
                return probe(solver, |solver| {
                    raise(&rivals, level, solver);
                    solver.ranges[slot].high
                });
            }
            _ if rivals.is_empty() && !free => return self.last(slot, solver, rng),
            _ => {}
        }
        // A free count would outgrow the others, as the size does not hold it back.
        let most = rivals
            .iter()
            .map(|&rival| solver.ranges[rival].high)
            .max()
            .unwrap_or(0)
            .saturating_add(1);
        let cap = if free && self.limit.is_some() { most } else { range.high };
        rivals.push(slot);
        let even = level(&rivals, solver).min(cap);
        if self.shape.is_some() {
            return even;
        }
        let wish = match rng.random_range(0..8) {
            0 => log_uniform(rng, cap.clamp(1, MOST_VALUES as i128) as u128) as i128,
            1 | 2 if free => (2 * even.max(0)).isqrt() + rng.random_range(1..=2),
            _ => (even.saturating_mul(rng.random_range(8..=24)) + rng.random_range(0..16)) / 16,
        };
        // Too few cases or rows would leave the size out of reach.
        let mostly = Interval::at_least(solver.ranges[model.size].high / 4 * 3);
        probe(solver, |solver| {
            if axis == ROOT {
                solver.assume(model.size, mostly);
            }
            wish.max(solver.ranges[slot].low)
        })
    }

    /// The last count of a pass takes what is left, unless nothing limits it but its own bound.
    fn last(&self, slot: SlotId, solver: &Solver, rng: &mut Rng) -> i128 {
        let range = solver.ranges[slot];
        let repeats = solver.model.slots[slot].axis != ROOT;
        let varies = self.shape.is_none() && repeats && range == solver.model.ranges[slot];
        if varies && rng.random() { rng.random_range(range.low..=range.high) } else { range.high }
    }

    fn is_first_of_a_case(&self, model: &Model, slot: SlotId) -> bool {
        self.rivals.iter().find(|&&rival| model.encloses(model.case(), model.slots[rival].axis))
            == Some(&slot)
    }
}

fn probe<T>(solver: &mut Solver, look: impl FnOnce(&mut Solver) -> T) -> T {
    let mark = solver.mark();
    let seen = look(solver);
    solver.undo(mark);
    seen
}

/// Makes each slot at least `level`, or as large as it can be on its own.
fn raise(slots: &[SlotId], level: i128, solver: &mut Solver) -> bool {
    let floors = Vec::from_iter(slots.iter().map(|&slot| level.min(solver.ranges[slot].high)));
    slots.iter().zip(floors).all(|(&slot, floor)| solver.assume(slot, Interval::at_least(floor)))
}

/// The highest level that all the slots can be raised to together.
fn level(slots: &[SlotId], solver: &mut Solver) -> i128 {
    let top = slots.iter().map(|&slot| solver.ranges[slot].high).max().unwrap_or(0);
    let (mut possible, mut unknown, mut next) = (0, top, top);
    while possible < unknown {
        if probe(solver, |solver| raise(slots, next, solver)) {
            possible = next;
        } else {
            unknown = next - 1;
        }
        next = unknown - (unknown - possible) / 2;
    }
    possible
}
