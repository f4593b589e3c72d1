//! An input as a tree of rows, which is easy to change, and the way back to a valid input.

use crate::input::{Input, Table};
use crate::model::{AxisId, Interval, Model, ROOT, SlotId};
use crate::solve::{Chooser, RangeSolver, Walk, build};

/// One pass of an axis.
#[derive(Clone, PartialEq)]
pub struct Row {
    /// One for each of the axis's `values`.
    pub values: Vec<i128>,
    /// One for each of its `children`.
    pub lists: Vec<Vec<Row>>,
}

/// Where a slot's value is in its row.
pub fn column(model: &Model, slot: SlotId) -> usize {
    let values = &model.axes[model.slots[slot].axis].values;
    values.iter().position(|&other| other == slot).unwrap_or_default()
}

/// Where an axis's list is in the row above it.
fn branch(model: &Model, axis: AxisId) -> usize {
    let siblings = &model.axes[model.axes[axis].parent].children;
    siblings.iter().position(|&other| other == axis).unwrap_or_default()
}

impl Row {
    /// The root of `table`.
    pub fn of(model: &Model, table: &Table) -> Self {
        Self::at(model, table, ROOT, 0)
    }

    pub fn at(model: &Model, table: &Table, axis: AxisId, pass: usize) -> Self {
        let list = |&child: &AxisId| {
            let passes = table.list(child, pass).unwrap_or_default();
            passes.map(|pass| Self::at(model, table, child, pass)).collect()
        };
        let about = &model.axes[axis];
        let values = about.values.iter().map(|&slot| table.columns[slot][pass]).collect();
        Self { values, lists: about.children.iter().map(list).collect() }
    }

    /// How many rows it is made of.
    pub fn bulk(&self) -> usize {
        1 + self.lists.iter().flatten().map(Self::bulk).sum::<usize>()
    }

    /// All the rows of `axis` under this root.
    pub fn rows(&mut self, model: &Model, axis: AxisId) -> Vec<&mut Self> {
        if axis == ROOT {
            return vec![self];
        }
        let (parents, branch) = (self.rows(model, model.axes[axis].parent), branch(model, axis));
        parents.into_iter().flat_map(|parent| &mut parent.lists[branch]).collect()
    }

    /// All the values of `slot` under this root.
    pub fn cells(&mut self, model: &Model, slot: SlotId) -> Vec<&mut i128> {
        let (rows, column) = (self.rows(model, model.slots[slot].axis), column(model, slot));
        rows.into_iter().map(|row| &mut row.values[column]).collect()
    }

    /// Changes this row's list of `axis`. If the row holds the list's count, that follows.
    pub fn edit_list<T>(
        &mut self,
        model: &Model,
        axis: AxisId,
        edit: impl FnOnce(&mut Vec<Self>) -> T,
    ) -> T {
        let (about, list) = (&model.axes[axis], &mut self.lists[branch(model, axis)]);
        let result = edit(list);
        if let Some((count, offset)) = about.length.shifted_slot()
            && model.axes[about.parent].values.contains(&count)
        {
            self.values[column(model, count)] = list.len() as i128 - offset;
        }
        result
    }

    /// The valid input of at most `size` values that is nearest to this root. A list that is too
    /// long loses its end, and one that is too short starts again.
    pub fn rebuild(&self, model: &Model, size: u64) -> Option<Input> {
        let mut solver = RangeSolver::new(model, 50_000 + 100 * size);
        solver.assume(model.size, Interval::at_most(size.into())).then_some(())?;
        let mut rows = vec![None; model.axes.len()];
        rows[ROOT] = Some(self);
        build(&mut solver, &mut Reader { model, rows })
    }
}

struct Reader<'a> {
    model: &'a Model,
    /// The current row of each axis. It is `None` if its list is empty.
    rows: Vec<Option<&'a Row>>,
}

impl Chooser for Reader<'_> {
    fn choose(&mut self, slot: SlotId, walk: &mut Walk) -> bool {
        let row = self.rows[self.model.slots[slot].axis];
        walk.solver.assign(slot, row.map_or(0, |row| row.values[column(self.model, slot)]))
    }

    fn enter(&mut self, axis: AxisId, walk: &Walk, failures: u32) -> bool {
        if axis != ROOT {
            self.rows[axis] = self.rows[self.model.axes[axis].parent].and_then(|parent| {
                let list = &parent.lists[branch(self.model, axis)];
                list.get(walk.steps[axis].position.checked_rem(list.len())?)
            });
        }
        failures == 0
    }
}
