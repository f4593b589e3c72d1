//! Questions about a model: how its axes nest, and what part each value plays.

use super::{AxisId, AxisKind, Link, Model, Purpose, ROOT, SlotId};
use crate::property::{Clause, Property};

impl Model {
    /// `axis` and those above it, without the root.
    pub fn path(&self, axis: AxisId) -> impl Iterator<Item = AxisId> {
        std::iter::successors(Some(axis), |&axis| Some(self.axes[axis].parent))
            .take_while(|&axis| axis != ROOT)
    }

    pub fn encloses(&self, outer: AxisId, inner: AxisId) -> bool {
        outer == ROOT || self.path(inner).any(|axis| axis == outer)
    }

    /// `axis`, or the queries if it is one kind of them.
    pub fn innermost_list(&self, axis: AxisId) -> AxisId {
        self.path(axis).find(|&axis| self.axes[axis].kind != AxisKind::Alternative).unwrap_or(ROOT)
    }

    pub fn depth(&self, slot: SlotId) -> usize {
        self.axes[self.slots[slot].axis].depth
    }

    /// The axis of one case, which is the root if there are no `cases`.
    pub fn case(&self) -> AxisId {
        self.cases.unwrap_or(ROOT)
    }

    /// Whether the slot has one value in a case.
    pub fn is_scalar(&self, slot: SlotId) -> bool {
        self.encloses(self.slots[slot].axis, self.case())
    }

    /// False if the constraints leave the slot's list empty in every input.
    pub fn occurs(&self, slot: SlotId) -> bool {
        self.path(self.slots[slot].axis)
            .all(|axis| self.axes[axis].length.range(&self.ranges).high > 0)
    }

    pub fn is_tag(&self, slot: SlotId) -> bool {
        let axis = &self.axes[self.slots[slot].axis];
        axis.kind == AxisKind::Queries && axis.values.first() == Some(&slot)
    }

    pub fn values(&self) -> impl Iterator<Item = SlotId> + Clone {
        (0..self.slots.len()).filter(|&slot| self.slots[slot].kind().is_some())
    }

    /// The clauses that name this slot.
    pub fn clauses_of(&self, slot: SlotId) -> impl Iterator<Item = &Clause> + Clone {
        self.clauses.iter().filter(move |clause| clause.slots.contains(&slot))
    }

    /// Whether such a property holds of this slot on its own.
    pub fn has(&self, slot: SlotId, such: fn(&Property) -> bool) -> bool {
        self.clauses_of(slot).any(|clause| such(clause.property) && clause.slots.len() == 1)
    }

    /// Whether the slot is the left end of a range, like `l` in `l <= r`.
    pub fn opens_range(&self, slot: SlotId) -> bool {
        self.links.iter().any(|link| link.ordered && link.left == slot) && !self.is_parent(slot)
    }

    /// Whether the slot is the right end of a range.
    pub fn closes_range(&self, slot: SlotId) -> bool {
        self.links.iter().any(|link| link.ordered && link.right == slot)
    }

    pub fn links_between(&self, ends: [SlotId; 2]) -> impl Iterator<Item = &Link> {
        self.links
            .iter()
            .filter(move |link| ends == [link.left, link.right] || ends == [link.right, link.left])
    }

    /// Whether the slot is a number with no part in the structure.
    pub fn is_plain_number(&self, slot: SlotId) -> bool {
        self.slots[slot].unit().is_some() && self.slots[slot].purpose == Purpose::Plain
    }

    pub fn decides_a_length(&self, slot: SlotId) -> bool {
        self.axes.iter().any(|axis| axis.length.slots().contains(&slot))
    }

    /// Whether a property says that the slot is an end of an edge.
    pub fn is_vertex(&self, slot: SlotId) -> bool {
        self.clauses_of(slot).any(Clause::is_of_edges)
    }

    /// Whether the slot names an earlier element of its own list, as in `p < i`.
    pub fn is_parent(&self, slot: SlotId) -> bool {
        let axis = &self.axes[self.slots[slot].axis];
        let below_index =
            |link: &Link| link.ordered && link.left == slot && Some(link.right) == axis.index;
        axis.kind == AxisKind::List && self.links.iter().any(below_index)
    }

    /// The two ends of an edge, if this slot is the one that is laid out first.
    /// Two values of a row that point at the same things may be an edge even with no property.
    pub fn edge(&self, slot: SlotId) -> Option<[SlotId; 2]> {
        if let Some(clause) = self.clauses_of(slot).find(|clause| clause.is_of_edges()) {
            let ends = [clause.slots[0], clause.slots[1]];
            return (slot == ends[0].min(ends[1])).then_some(ends);
        }
        let (purpose, axis) = (self.slots[slot].purpose, &self.axes[self.slots[slot].axis]);
        let mut alike = axis.values.iter().filter(|&&other| self.slots[other].purpose == purpose);
        let ends = [*alike.next()?, *alike.next()?];
        let is_pair =
            |slots: &[SlotId]| slots.len() == 2 && ends.iter().all(|end| slots.contains(end));
        // With `l < r`, the things are the elements of a list if there is one, and else vertices.
        let ranges = self.pointee(slot).is_some_and(|count| self.decides_a_length(count))
            || self.links_between(ends).all(|link| !link.unequal);
        let free = |&end: &SlotId| {
            !(ranges && self.opens_range(end)) && self.clauses_of(end).all(|p| is_pair(&p.slots))
        };
        let listed = axis.kind == AxisKind::List && !self.is_scalar(slot);
        let points = matches!(purpose, Purpose::Pointer { .. });
        (listed && points && ends[0] == slot && ends.iter().all(free)).then_some(ends)
    }

    /// The count of the things that the slot points at.
    pub fn pointee(&self, slot: SlotId) -> Option<SlotId> {
        if let Purpose::Pointer { count, .. } = self.slots[slot].purpose {
            Some(count)
        } else {
            None
        }
    }
}
