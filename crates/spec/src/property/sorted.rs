//! `sorted(a)`: no value is less than the one before it.

use super::{Clause, Flaw, Property, Rows, Takes};
use crate::generate::Columns;
use crate::model::{Interval, SlotId};
use crate::solve::Walk;

pub const SORTED: Property = Property {
    limit: Some(limit),
    arrange,
    ordered: true,
    ..Property::new("sorted", Takes::Values, check)
};

fn check(rows: &Rows) -> Option<Flaw> {
    let values = rows.column(0);
    let fall = rows.passes.clone().skip(1).find(|&row| values[row] < values[row - 1])?;
    Some(Flaw { other: Some(fall - 1), ..Flaw::at(fall, "is less than") })
}

/// Values that are also distinct rise with each row, so they leave room for the later rows.
fn limit(&Clause { ref slots, rows, group, .. }: &Clause, walk: &Walk) -> Interval {
    let (model, slot, step) = (walk.solver.model, slots[0], walk.steps[rows]);
    let rise = i128::from(model.clauses.iter().any(|other| {
        other.property.unique
            && (&other.slots, other.rows) == (slots, rows)
            && model.encloses(other.group, group)
    }));
    let mut limit = walk.solver.ranges[slot];
    limit.high = limit.high.saturating_sub(rise * (step.length - step.position - 1) as i128);
    if step.pass > walk.table.under(model, group, walk.steps[group].pass, rows).start {
        limit.low = walk.table.columns[slot][step.pass - 1] + rise;
    }
    limit
}

fn arrange(clause: &Clause, slots: &[SlotId], columns: &mut Columns) {
    let Some(key) = slots.iter().position(|&slot| slot == clause.slots[0]) else { return };
    let mut order = Vec::from_iter(0..columns[key].len());
    order.sort_by_key(|&row| columns[key][row]);
    for column in columns {
        *column = order.iter().map(|&row| column[row]).collect();
    }
}
