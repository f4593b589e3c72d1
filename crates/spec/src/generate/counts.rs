//! Chooses the values that decide lengths, so that the lists share the size between them.

use rand::RngExt;

use super::Topology;
use super::shape::{Shape, counts_of_a_case};
use super::{RandomChooser, Target, largest_size, log_uniform};
use crate::mistake::Place;
use crate::model::{AxisKind, Interval, MOST_VALUES, Model, Purpose, ROOT, Role, SlotId};
use crate::solve::RangeSolver;

pub struct Counts {
    /// The slots that compete for the size: every count, and the size of a line of a `one of`.
    rivals: Vec<SlotId>,
    /// The counts that decide no length, such as the number of vertices of a graph.
    free: Vec<SlotId>,
    /// The count of the edges and that of the vertices, where they are separate.
    graphs: Vec<(SlotId, SlotId)>,
    cases: Option<SlotId>,
    /// The first count of a case.
    leader: Option<SlotId>,
    /// Whether the input is held below the largest size.
    limited: bool,
}

impl Counts {
    pub fn new(model: &Model, target: &Target) -> Self {
        let counts = model.values().filter(|&slot| model.slots[slot].purpose == Purpose::Count);
        let line_sizes = (0..model.slots.len()).filter(|&slot| {
            let about = &model.slots[slot];
            let is_size = matches!(about.role, Role::Formula(_)) && about.place == Place::NOWHERE;
            is_size && model.axes[about.axis].kind == AxisKind::Queries
        });
        let edges = model.values().filter(|&slot| model.edge(slot).is_some());
        let graphs = edges.filter_map(|u| {
            Some((model.axes[model.slots[u].axis].length.shifted_slot()?.0, model.pointee(u)?))
        });
        Self {
            rivals: counts.clone().chain(line_sizes).collect(),
            free: counts.filter(|&slot| !model.decides_a_length(slot)).collect(),
            graphs: graphs.filter(|(edges, vertices)| edges != vertices).collect(),
            cases: model.cases.and_then(|axis| model.axes[axis].length.slots().pop()),
            leader: counts_of_a_case(model).next(),
            limited: target.size < largest_size(model),
        }
    }
}

impl RandomChooser<'_> {
    pub fn count(&mut self, slot: SlotId, solver: &mut RangeSolver) -> i128 {
        let (model, low) = (solver.model, solver.ranges[slot].low);
        let is_open = |&other: &SlotId| {
            other != slot
                && solver.ranges[other].single().is_none()
                && model.encloses(model.slots[slot].axis, model.slots[other].axis)
        };
        let rivals = Vec::from_iter(self.counts.rivals.iter().copied().filter(is_open));
        let wish = match self.target.shape {
            Some(shape) => self.shaped(slot, shape, &rivals, solver),
            None => self.random(slot, &rivals, solver),
        };
        // The solver's ranges can promise more room than there is.
        let wish = solver.ranges[slot].nearest(wish);
        low.saturating_add_unsigned(wish.abs_diff(low) >> self.target.caution.min(127))
    }

    /// The size does not hold a free count back, so it follows its rivals.
    fn most(&self, slot: SlotId, rivals: &[SlotId], solver: &RangeSolver) -> i128 {
        let others = self.counts.rivals.iter().filter(|other| !self.counts.free.contains(other));
        let others = others.filter(|other| rivals.is_empty() || rivals.contains(other));
        match others.map(|&other| solver.ranges[other].high).max() {
            Some(most) if self.counts.limited && self.counts.free.contains(&slot) => {
                most.saturating_add(1)
            }
            _ => solver.ranges[slot].high,
        }
    }

    /// The value that the slot has if it is level with its rivals.
    fn even(&self, slot: SlotId, rivals: &[SlotId], solver: &mut RangeSolver) -> i128 {
        let most = self.most(slot, rivals, solver);
        if rivals.is_empty() { most } else { level(&[rivals, &[slot]].concat(), solver).min(most) }
    }

    fn shaped(
        &self,
        slot: SlotId,
        shape: Shape,
        rivals: &[SlotId],
        solver: &mut RangeSolver,
    ) -> i128 {
        let range = solver.ranges[slot];
        let (is_cases, leads) = (Some(slot) == self.counts.cases, Some(slot) == self.counts.leader);
        let (graphs, most) = (&self.counts.graphs, |count: SlotId| solver.ranges[count].high);
        let vertices = graphs.iter().find(|graph| graph.0 == slot).map(|graph| most(graph.1));
        let edges = graphs.iter().find(|graph| graph.1 == slot).map(|graph| most(graph.0));
        match (shape, vertices, edges) {
            (Shape::ManyCases, ..) if is_cases => range.high,
            (Shape::LongThenShort, ..) if is_cases => 2,
            // Each case is as large as it can be, and then there are as many as fit.
            _ if is_cases => probe(solver, |solver| {
                raise(rivals, level(rivals, solver), solver);
                solver.ranges[slot].high
            }),
            (Shape::Wide, ..) if leads => 1,
            (Shape::Tall, ..) if leads => self.most(slot, rivals, solver),
            (Shape::Graph(Topology::Complete), _, Some(edges)) => {
                (8 * edges.clamp(0, MOST_VALUES as i128) + 1).isqrt().midpoint(1)
            }
            (Shape::Graph(Topology::Cycle), Some(vertices), _) => vertices,
            (Shape::Graph(Topology::Complete | Topology::Pieces), ..) => {
                self.even(slot, rivals, solver)
            }
            // A shuffled path gets further edges too.
            (Shape::Graph(topology), Some(vertices), _)
                if topology != Topology::Path || self.target.variant == 0 =>
            {
                vertices - 1
            }
            _ => self.even(slot, rivals, solver),
        }
    }

    fn random(&mut self, slot: SlotId, rivals: &[SlotId], solver: &mut RangeSolver) -> i128 {
        let (model, range) = (solver.model, solver.ranges[slot]);
        let (free, repeats) = (self.counts.free.contains(&slot), model.slots[slot].axis != ROOT);
        if rivals.is_empty() && !free {
            // The last count takes what is left, unless only its own bound limits it.
            let varies = repeats && range == model.ranges[slot] && self.rng.random();
            return if varies { self.rng.random_range(range.low..=range.high) } else { range.high };
        }
        let (most, even) = (self.most(slot, rivals, solver), self.even(slot, rivals, solver));
        let wish = match self.rng.random_range(0..8) {
            0 => log_uniform(self.rng, most.clamp(1, MOST_VALUES as i128) as u128) as i128,
            1 | 2 if free => even.max(0).saturating_mul(2).isqrt() + self.rng.random_range(1..=2),
            _ => {
                let scaled = even.saturating_mul(self.rng.random_range(8..=24));
                scaled.saturating_add(self.rng.random_range(0..16)) / 16
            }
        };
        within_reach(slot, wish, solver)
    }
}

/// The value nearest to `wish` that does not put most of the size out of reach, as too few cases
/// would, or too small an `n` in `k <= n`.
pub fn within_reach(slot: SlotId, wish: i128, solver: &mut RangeSolver) -> i128 {
    let size = solver.model.size;
    if solver.model.slots[slot].axis != ROOT {
        return wish;
    }
    probe(solver, |solver| {
        solver.assume(size, Interval::at_least(solver.ranges[size].high / 4 * 3));
        if solver.assign(slot, wish) { solver.ranges[slot].low } else { wish }
    })
}

fn probe<T>(solver: &mut RangeSolver, look: impl FnOnce(&mut RangeSolver) -> T) -> T {
    let mark = solver.mark();
    let seen = look(solver);
    solver.undo(mark);
    seen
}

/// Makes each slot at least `level`, or as large as it can be on its own.
fn raise(slots: &[SlotId], level: i128, solver: &mut RangeSolver) -> bool {
    let floors = Vec::from_iter(slots.iter().map(|&slot| level.min(solver.ranges[slot].high)));
    slots.iter().zip(floors).all(|(&slot, floor)| solver.assume(slot, Interval::at_least(floor)))
}

/// The highest level that the slots can be raised to together. One that cannot pass it even on its
/// own is left behind, like the size of each query where some query has to be short.
fn level(slots: &[SlotId], solver: &mut RangeSolver) -> i128 {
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
    let mut rising = slots.to_vec();
    if possible < top {
        rising.retain(|&slot| probe(solver, |solver| raise(&[slot], possible + 1, solver)));
    }
    if (1..slots.len()).contains(&rising.len()) {
        level(&rising, solver).max(possible)
    } else {
        possible
    }
}
