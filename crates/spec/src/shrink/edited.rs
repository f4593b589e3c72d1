//! A table that is being edited, and the chooser that rebuilds a valid input from it.

use std::ops::Range;

use crate::input::{Input, Table};
use crate::model::{AxisId, Interval, Model, ROOT, SlotId};
use crate::solve::{Chooser, RangeSolver, Walk, build};

pub struct EditedTable<'a> {
    pub model: &'a Model,
    pub table: Table,
    /// For each axis, which passes are left out.
    pub dropped: Vec<Vec<bool>>,
    /// For each axis, the current pass of the table, and the rest of its list.
    reading: Vec<(Option<usize>, Range<usize>)>,
}

impl<'a> EditedTable<'a> {
    pub fn new(model: &'a Model, table: &Table) -> Self {
        let dropped = (0..model.axes.len()).map(|axis| vec![false; table.count(axis)]).collect();
        let mut reading = vec![(None, 0..0); model.axes.len()];
        reading[ROOT].1 = 0..1;
        Self { model, table: table.clone(), dropped, reading }
    }

    /// The passes of `inner` in one pass of `outer`.
    pub fn under(&self, outer: AxisId, pass: usize, inner: AxisId) -> Range<usize> {
        self.table.under(self.model, outer, pass, inner)
    }

    /// The pass of `outer` that holds a pass of `axis`.
    pub fn above(&self, axis: AxisId, pass: usize, outer: AxisId) -> usize {
        let path = self.model.path(axis).take_while(|&axis| axis != outer);
        path.fold(pass, |pass, axis| {
            self.table.starts[axis].partition_point(|&start| start as usize <= pass) - 1
        })
    }

    /// Drops a pass and lowers the count of its list.
    pub fn drop_row(&mut self, axis: AxisId, pass: usize, count: SlotId) {
        let at = self.above(axis, pass, self.model.slots[count].axis);
        if !std::mem::replace(&mut self.dropped[axis][pass], true)
            && let Some(value) = self.table.columns[count].get_mut(at)
        {
            *value = value.saturating_sub(1);
        }
    }

    /// A list that is too long loses its end, and one that is too short gets simple values.
    pub fn rebuild(mut self, size: u64) -> Option<Input> {
        let mut solver = RangeSolver::new(self.model, 50_000 + 100 * size);
        solver.assume(self.model.size, Interval::at_most(size.into())).then_some(())?;
        build(&mut solver, &mut self)
    }
}

impl Chooser for EditedTable<'_> {
    fn choose(&mut self, slot: SlotId, walk: &mut Walk) -> bool {
        let pass = self.reading[self.model.slots[slot].axis].0;
        walk.solver.assign(slot, pass.map_or(0, |pass| self.table.columns[slot][pass]))
    }

    fn begin(&mut self, axis: AxisId, _: &Walk) {
        let parent = self.reading[self.model.axes[axis].parent].0;
        self.reading[axis].1 =
            parent.and_then(|pass| self.table.list(axis, pass)).unwrap_or_default();
    }

    fn enter(&mut self, axis: AxisId, _: &Walk, failures: u32) -> bool {
        let (current, rest) = &mut self.reading[axis];
        *current = rest.find(|&pass| !self.dropped[axis][pass]);
        failures == 0
    }
}
