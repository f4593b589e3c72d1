//! `distinct(a)` and `distinct(x, y)`: no value, word or row comes twice.

mod draw;

use std::hash::Hash;

use foldhash::{HashSet, HashSetExt};

use super::{Clause, Flaw, Property, Rows, Takes, permutation};
use crate::lower::Lowering;
use crate::mistake::Result;
use crate::model::{Expr, Interval, Op};
use crate::shrink::{Cut, EditedTable};

pub const DISTINCT: Property = Property {
    imply,
    draw: draw::draw,
    mend,
    unique: true,
    ..Property::new("distinct", Takes::Rows, check)
};

fn check(rows @ &Rows { model, table, clause, .. }: &Rows) -> Option<Flaw> {
    match (clause.slots.len(), clause.is_of_words(model)) {
        (1, false) if are_close_and_distinct(&rows.column(0)[rows.passes.clone()]) => None,
        (1, false) => first_repeat(rows, |row| rows.column(0)[row]),
        (2, false) => first_repeat(rows, |row| rows.pair(row)),
        _ => first_repeat(rows, |row| Vec::from_iter(clause.row(model, table, row))),
    }
}

pub fn first_repeat<Key: Eq + Hash>(rows: &Rows, key: impl Fn(usize) -> Key) -> Option<Flaw> {
    let mut seen = HashSet::with_capacity(rows.passes.len());
    let repeat = rows.passes.clone().find(|&row| !seen.insert(key(row)))?;
    let other = rows.passes.clone().find(|&row| key(row) == key(repeat));
    Some(Flaw { other, ..Flaw::at(repeat, "repeats") })
}

/// Values that lie close together, as in a permutation, need no hashing.
fn are_close_and_distinct(values: &[i128]) -> bool {
    let range = values.iter().fold(Interval::EMPTY, |hull, &value| hull | Interval::point(value));
    range.width() < 16 * values.len() as u128 && {
        let mut seen = vec![false; range.width() as usize + 1];
        values.iter().all(|value| !std::mem::replace(&mut seen[(value - range.low) as usize], true))
    }
}

/// There are at most as many rows as the bounds allow different ones.
fn imply(clause: &mut Clause, lowering: &mut Lowering) -> Result<()> {
    let each = clause.slots.iter().map(|&slot| lowering.choices(&[slot], clause.group));
    let mut room = each.fold(Expr::Const(1), |product, choices| product.with(Op::Mul, choices));
    if let [u, v] = clause.slots[..] {
        let links = || lowering.model.links_between([u, v]);
        let (ordered, unequal) = (links().any(|l| l.ordered), links().any(|l| l.unequal));
        if ordered || unequal {
            let values = lowering.choices(&[u, v], clause.group);
            room = room.with(Op::Min, pairs(values, ordered, unequal));
        }
    }
    // With more room than any input has rows, the limit says nothing and might overflow.
    if clause.is_of_words(&lowering.model) || room.range(&lowering.model.ranges).high >= 1 << 126 {
        return Ok(());
    }
    lowering.limit_rows(clause, room, Interval::at_most(0))
}

/// The number of pairs of so many values.
pub fn pairs(values: Expr, ordered: bool, unequal: bool) -> Expr {
    let both_ways = values.clone().with(Op::Mul, values.plus(if unequal { -1 } else { 1 }));
    both_ways.with(Op::Div, Expr::Const(if ordered { 2 } else { 1 }))
}

/// Drops the rows that renumbering has made equal to an earlier one.
pub fn mend(clause: &Clause, cut: &Cut, edited: &mut EditedTable) {
    if cut.is_permutation(edited, clause) {
        return permutation::mend(clause, cut, edited);
    }
    if !clause.slots.iter().any(|&slot| edited.model.pointee(slot) == Some(cut.count)) {
        return;
    }
    for group in cut.passes(edited, clause.group) {
        let mut seen = HashSet::new();
        for pass in edited.under(clause.group, group, clause.rows) {
            let row = clause.row(edited.model, &edited.table, pass);
            let mut values = Vec::from_iter(row.flatten().copied());
            if clause.is_of_edges() {
                values.sort_unstable();
            }
            if !edited.dropped[clause.rows][pass] && !seen.insert(values) {
                cut.drop_pointing(edited, clause.rows, pass);
            }
        }
    }
}
