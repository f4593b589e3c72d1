//! A list that rises or falls, as `a[i] < a[i+1]` or `r[i] < l[i+1]` implies.
//!
//! No spec names it, and the comparison itself is what is checked. It leaves room for later rows,
//! which a choice made one row at a time would use up.

use super::{Clause, Property, Takes, sorted};
use crate::generate::{Batch, Columns, RandomChooser};
use crate::lower::Lowering;
use crate::mistake::Result;
use crate::model::{Expr, Interval, Model, Op, SlotId};
use crate::solve::Walk;

/// Its slots are the high end of a row and then the low end, if they differ. Its amount is the
/// least gap between two rows.
pub const RISING: Property = Property {
    imply,
    limit: Some(limit),
    draw,
    arrange: sorted::SORTED.arrange,
    ordered: true,
    ..Property::new("rising", Takes::Values, |_| None)
};
pub const FALLING: Property = Property { name: "falling", arrange: fall, ..RISING };

/// The least gap between two rows, and the least width of one.
fn gaps(clause: &Clause, model: &Model) -> [i128; 2] {
    let is_wide =
        matches!(clause.slots[..], [a, b] if model.links_between([a, b]).any(|it| it.unequal));
    [clause.amount.constant().unwrap_or(0), is_wide.into()]
}

fn imply(clause: &mut Clause, lowering: &mut Lowering) -> Result<()> {
    let [gap, width] = gaps(clause, &lowering.model);
    let needed = clause.count.clone().with(Op::Mul, Expr::Const(gap + width));
    let room = lowering.choices(&clause.slots, clause.group);
    lowering.require(clause.group, needed, room, Interval::at_most((gap - 1).max(0)))
}

fn limit(clause: &Clause, walk: &Walk) -> Interval {
    let (step, range) = (walk.steps[clause.rows], walk.solver.ranges[clause.slots[0]]);
    let [gap, width] = gaps(clause, walk.solver.model);
    let later = Interval::point((gap + width) * (step.length - step.position - 1) as i128);
    range & if clause.property.name == FALLING.name { range + later } else { range - later }
}

fn draw(clause: &Clause, batch: &Batch, chooser: &mut RandomChooser) -> Option<Columns> {
    let ([gap, width], columns) = (gaps(clause, chooser.model), clause.slots.len());
    let range = clause.slots.iter().fold(Interval::EMPTY, |all, &slot| all | batch.ranges[slot]);
    let needed = (gap + width) * batch.count as i128 - gap;
    let spare = Interval::new(range.low, range.high.checked_sub(needed)?.max(range.low));
    let (style, window) = (chooser.styles[batch.slot], chooser.window(batch.slot, spare));
    let mut values = style.list(window, columns * batch.count, chooser.rng);
    values.sort_unstable();
    let column = |end: usize| {
        let rows = values.chunks(columns).zip(0..);
        rows.map(|(ends, row)| ends[end] + row * (gap + width) + end as i128 * width).collect()
    };
    Some((0..columns).rev().map(column).collect())
}

fn fall(clause: &Clause, slots: &[SlotId], columns: &mut Columns) {
    if slots.contains(&clause.slots[0]) {
        (RISING.arrange)(clause, slots, columns);
        columns.iter_mut().for_each(|column| column.reverse());
    }
}
