//! Values for a whole list at once, where a property or a count ties its elements together.

use rand::RngExt;

use super::pattern::pick;
use super::{RandomChooser, Rng, Shape};
use crate::model::{Interval, SlotId};
use crate::property::graph;
use crate::solve::Walk;

pub type Columns = Vec<Vec<i128>>;

/// The next `count` values of a slot are wanted.
pub struct Batch<'a> {
    pub slot: SlotId,
    pub count: usize,
    /// The range of each slot over the whole list.
    pub ranges: &'a [Interval],
}

impl RandomChooser<'_> {
    /// Makes the values of a slot ahead, with those of its partners.
    pub(super) fn prepare(&mut self, slot: SlotId, walk: &Walk) {
        let (model, ranges) = (self.model, &walk.solver.ranges[..]);
        let (axis, edge) = (model.slots[slot].axis, model.edge(slot));
        let mut clauses = Vec::from_iter(model.clauses_of(slot).filter(|c| c.rows == axis));
        clauses.sort_by_key(|clause| clause.slots.len());
        let frequencies = model.frequencies.iter().filter(|frequency| frequency.of == slot);
        let counted_in = frequencies.clone().map(|frequency| model.slots[frequency.total].axis);
        let group = clauses.iter().map(|clause| clause.group).chain(counted_in).max();
        let Some(group) = group.or(edge.map(|_| model.axes[axis].parent)) else { return };
        let (done, all) = self.position(walk, axis, group);
        let batch = Batch { slot, count: all - done, ranges };

        let drawn = match edge.filter(|_| model.is_vertex(slot) || self.wants_graph()) {
            Some(ends) => Some((ends.to_vec(), graph::draw(ends, &batch, self))),
            None => clauses.iter().find_map(|clause| {
                Some((clause.slots.clone(), (clause.property.draw)(clause, &batch, self)?))
            }),
        };
        if drawn.is_none() && edge.is_some() {
            return;
        }
        let (slots, mut columns) = drawn.unwrap_or_else(|| {
            let (window, scale) = (self.window(slot, ranges[slot]), self.scales[slot]);
            let mut values = self.styles[slot].list(scale.numbers(window), batch.count, self.rng);
            values.iter_mut().for_each(|value| *value = scale.value(*value));
            let counts = frequencies.filter(|frequency| model.slots[frequency.total].axis == group);
            let counts = counts.map(|frequency| (&frequency.values[..], ranges[frequency.total]));
            meet_counts(&mut values, ranges[slot], &Vec::from_iter(counts), self.rng);
            (vec![slot], vec![values])
        });
        for clause in &model.clauses {
            (clause.property.arrange)(clause, &slots, &mut columns);
        }
        for (slot, mut column) in slots.into_iter().zip(columns) {
            column.reverse();
            if self.batches[slot].0.is_empty() {
                self.batches[slot] = (column, group);
            }
        }
    }

    /// Whether two values that could be an edge, but have no property, are made as one.
    fn wants_graph(&mut self) -> bool {
        match self.target.shape {
            Some(shape) => matches!(shape, Shape::Graph(_)),
            None => self.rng.random_ratio(1, 3),
        }
    }
}

/// Changes values at random places until each set of values occurs as often as it may.
fn meet_counts(
    values: &mut [i128],
    range: Interval,
    counts: &[(&[i128], Interval)],
    rng: &mut Rng,
) {
    let counted = |value: &i128| counts.iter().any(|(set, _)| set.contains(value));
    let nearby = range.around(range.nearest(0), 100);
    // The places that an earlier set needs.
    let mut kept = vec![false; values.len()];
    for &(set, allowed) in counts {
        let have = values.iter().filter(|value| set.contains(value)).count();
        let wanted = allowed.nearest(have as i128).max(0) as usize;
        let mut others = Vec::from_iter(set.iter().copied().filter(|&value| range.contains(value)));
        if have > wanted {
            others =
                Vec::from_iter((nearby.low..=nearby.high).filter(|value| !set.contains(value)));
            if !others.iter().all(counted) {
                others.retain(|value| !counted(value));
            }
        }
        let may_change =
            |&place: &usize| !kept[place] && set.contains(&values[place]) == (have > wanted);
        let places = Vec::from_iter((0..values.len()).filter(may_change));
        let mut changes = if others.is_empty() { 0 } else { have.abs_diff(wanted) };
        for (left, place) in (1..=places.len()).rev().zip(places) {
            if changes > 0 && rng.random_range(0..left) < changes {
                (values[place], changes) = (pick(rng, &others), changes - 1);
            }
        }
        let holding = values.iter().zip(&mut kept).filter(|(value, _)| set.contains(value));
        holding.take(wanted.min(allowed.low.max(0) as usize)).for_each(|(_, kept)| *kept = true);
    }
}
