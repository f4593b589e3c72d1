//! An input as flat columns of values, and a cursor that evaluates expressions in it.

use std::cmp::Ordering;
use std::ops::Range;

use crate::model::{AxisId, Combine, Element, Expr, Fold, Model, ROOT, Role, SlotId};
use crate::multiset::Contents;

/// An input that is valid for the spec that made it. Use it with no other spec.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Input {
    pub(crate) table: Table,
    size: u64,
    cases: u64,
    magnitude: u128,
}

impl Input {
    /// The table must have passed the check.
    pub(crate) fn new(model: &Model, table: Table) -> Self {
        let columns = || model.slots.iter().zip(&table.columns);
        let written = columns().filter(|(slot, _)| slot.is_written());
        let magnitudes = columns().filter_map(|(slot, column)| {
            let unit = slot.unit()?.unsigned_abs();
            Some(column.iter().map(|value| value.unsigned_abs()).max()?.div_ceil(unit))
        });
        Self {
            size: written.map(|(_, column)| column.len() as u64).sum(),
            cases: table.count(model.case()) as u64,
            magnitude: magnitudes.max().unwrap_or(0),
            table,
        }
    }

    /// The number of values, where a letter counts as one.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The number of cases, which is 1 for a spec with no `cases`.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// The largest absolute value among the numbers, rounded up.
    pub fn magnitude(&self) -> u128 {
        self.magnitude
    }
}

/// The simpler input comes first: by size, then by the sum of the absolute values, then value by
/// value.
impl Ord for Input {
    fn cmp(&self, other: &Self) -> Ordering {
        fn values(input: &Input) -> impl Iterator<Item = (u128, bool)> {
            input.table.columns.iter().flatten().map(|value| (value.unsigned_abs(), *value < 0))
        }
        let key = |input: &Self| (input.size, input.table.weight());
        let order = key(self).cmp(&key(other)).then_with(|| values(self).cmp(values(other)));
        order.then_with(|| self.table.starts.cmp(&other.table.starts))
    }
}

impl PartialOrd for Input {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The passes of an axis are numbered through the whole input.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Table {
    /// For each slot, its value in each pass. Computed slots have none.
    pub columns: Vec<Vec<i128>>,
    /// For each axis, where the list of each pass of its parent starts, and where the last ends.
    pub starts: Vec<Vec<u32>>,
}

impl Table {
    pub fn new(model: &Model) -> Self {
        let mut starts = vec![vec![0]; model.axes.len()];
        starts[ROOT].push(1);
        Self { columns: vec![Vec::new(); model.slots.len()], starts }
    }

    pub fn count(&self, axis: AxisId) -> usize {
        self.starts[axis].last().map_or(0, |&end| end as usize)
    }

    /// The sum of the absolute values, as far as it fits.
    pub fn weight(&self) -> u128 {
        self.columns.iter().flatten().fold(0, |sum, value| value.unsigned_abs().saturating_add(sum))
    }

    /// Starts the next list of an axis.
    pub fn open(&mut self, axis: AxisId, length: usize) -> Range<usize> {
        let start = self.count(axis);
        self.starts[axis].push((start + length) as u32);
        start..start + length
    }

    /// Adds a pass to the latest list of an axis, and gives its number.
    pub fn lengthen(&mut self, axis: AxisId) -> usize {
        self.starts[axis].last_mut().into_iter().for_each(|end| *end += 1);
        self.count(axis) - 1
    }

    /// The passes of `axis` in one pass of its parent, if that list has been opened.
    pub fn list(&self, axis: AxisId, parent_pass: usize) -> Option<Range<usize>> {
        let starts = &self.starts[axis];
        Some(*starts.get(parent_pass)? as usize..*starts.get(parent_pass + 1)? as usize)
    }

    /// The passes of `inner` that lie in one pass of `outer`, which encloses it.
    pub fn under(&self, model: &Model, outer: AxisId, pass: usize, inner: AxisId) -> Range<usize> {
        if inner == outer {
            return pass..pass + 1;
        }
        let above = self.under(model, outer, pass, model.axes[inner].parent);
        let start =
            |pass| self.starts[inner].get(pass).map_or(self.count(inner), |&at| at as usize);
        start(above.start)..start(above.end)
    }

    /// Forgets the values in the passes of `axis` from `pass` on.
    pub fn truncate(&mut self, model: &Model, axis: AxisId, pass: usize) {
        model.axes[axis].values.iter().for_each(|&slot| self.columns[slot].truncate(pass));
        for &child in &model.axes[axis].children {
            self.starts[child].truncate(pass + 1);
            self.truncate(model, child, self.count(child));
        }
    }
}

/// A position in a table: the current pass of each axis.
pub struct Cursor<'a> {
    pub model: &'a Model,
    pub at: Vec<usize>,
    /// The last value of each fold, and the pass that it was for.
    folded: Vec<Option<(usize, i128)>>,
    /// What each multiset held when it was last asked about.
    pub contents: Vec<Contents>,
}

impl<'a> Cursor<'a> {
    pub fn new(model: &'a Model) -> Self {
        let (at, folded) = (vec![0; model.axes.len()], vec![None; model.slots.len()]);
        Self { model, at, folded, contents: vec![Contents::default(); model.multisets.len()] }
    }

    pub fn list(&self, table: &Table, axis: AxisId) -> Range<usize> {
        table.list(axis, self.at[self.model.axes[axis].parent]).unwrap_or_default()
    }

    /// `None` if the expression has no value, or needs one that the table does not hold yet.
    pub fn value(&mut self, table: &Table, expr: &Expr) -> Option<i128> {
        expr.value(&mut |slot| self.slot(table, slot))
    }

    #[inline]
    pub fn slot(&mut self, table: &Table, slot: SlotId) -> Option<i128> {
        let pass = self.at[self.model.slots[slot].axis];
        table.columns[slot].get(pass).copied().or_else(|| self.compute(table, slot, pass))
    }

    fn compute(&mut self, table: &Table, slot: SlotId, pass: usize) -> Option<i128> {
        let model = self.model;
        let axis = model.slots[slot].axis;
        match (&model.slots[slot].role, self.folded[slot]) {
            (Role::Value(_), _) => None,
            (Role::Index, _) => {
                Some(model.axes[axis].first + (pass - self.list(table, axis).start) as i128)
            }
            (Role::Formula(expr), _) => self.value(table, expr),
            (Role::Fold(_), Some((known, value))) if known == pass => Some(value),
            (Role::Fold(fold), _) => {
                let value = self.fold(table, fold, pass);
                self.folded[slot] = value.map(|value| (pass, value));
                value
            }
            (Role::Element(element), _) => self.element(table, element),
            (Role::Presence(element), _) => Some(self.slot(table, *element).is_some().into()),
            (Role::Stock(stock), _) => stock.value(self, table),
        }
    }

    fn element(&mut self, table: &Table, Element { of, steps }: &Element) -> Option<i128> {
        let axes = &self.model.axes;
        let pass =
            steps.iter().try_fold(self.at[axes[steps[0].0].parent], |pass, (axis, index)| {
                let position = self.value(table, index)?.checked_sub(axes[*axis].first)?;
                table.list(*axis, pass)?.nth(position.try_into().ok()?)
            })?;
        table.columns[*of].get(pass).copied()
    }

    fn fold(&mut self, table: &Table, Fold { how, body }: &Fold, pass: usize) -> Option<i128> {
        let over = self.model.slots[*body].axis;
        let (before, mut list) = (self.at[over], table.list(over, pass)?);
        if let Combine::At(position) = how {
            let pass = list.nth(self.value(table, position)?.try_into().ok()?)?;
            list = pass..pass + 1;
        }
        let value = list.try_fold(how.start(), |so_far, pass| {
            self.at[over] = pass;
            how.step(so_far, self.slot(table, *body)?).map(Some)
        });
        self.at[over] = before;
        value?
    }
}

impl Combine {
    /// The value for an empty list.
    pub fn start(&self) -> Option<i128> {
        matches!(self, Self::Budget | Self::Sum).then_some(0)
    }

    pub fn step(&self, so_far: Option<i128>, value: i128) -> Option<i128> {
        match (self, so_far) {
            (Self::At(_), _) | (_, None) => Some(value),
            (Self::Budget | Self::Sum, Some(sum)) => crate::model::Op::Add.apply(sum, value),
            (Self::Min, Some(least)) => Some(least.min(value)),
            (Self::Max, Some(most)) => Some(most.max(value)),
        }
    }
}
