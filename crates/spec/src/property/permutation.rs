//! `permutation(p)`: each number from 1 to the length comes once, or from 0 if the bounds say so.

use super::distinct::DISTINCT;
use super::{Clause, Flaw, Property, Rows, Takes};
use crate::lower::Lowering;
use crate::mistake::Result;
use crate::model::{Expr, Purpose};
use crate::shrink::{Cut, EditedTable, Mending};

pub const PERMUTATION: Property =
    Property { name: "permutation", takes: Takes::Integers, check, imply, ..DISTINCT };

fn check(rows: &Rows) -> Option<Flaw> {
    let stray = rows.passes.clone().find(|&row| !rows.ends.contains(rows.column(0)[row]));
    let remark = || format!("is not between {} and {}", rows.ends.low, rows.ends.high);
    stray.map(|row| Flaw::at(row, remark())).or_else(|| (DISTINCT.check)(rows))
}

fn imply(clause: &mut Clause, lowering: &mut Lowering) -> Result<()> {
    let (slot, rows) = (clause.slots[0], clause.rows);
    let first = i128::from(lowering.model.ranges[slot].low != 0);
    clause.ends = [Expr::Const(first), clause.count.clone().plus(first - 1)];
    lowering.model.slots[slot].purpose = Purpose::Rank;
    lowering.require_at_most(rows, clause.ends[0].clone(), Expr::Slot(slot))?;
    lowering.require_at_most(rows, Expr::Slot(slot), clause.ends[1].clone())
}

/// The elements that stay keep their order, or their cycles, and close the gaps between them.
pub fn mend(clause: &Clause, cut: &Cut, edited: &mut EditedTable) {
    let (model, slot, axis) = (edited.model, clause.slots[0], clause.rows);
    // Two clauses may say the same, and the values are renumbered only once.
    let first = model.clauses_of(slot).find(|other| cut.is_permutation(edited, other));
    if !first.is_some_and(|first| std::ptr::eq(first, clause)) {
        return;
    }
    if let Purpose::Pointer { base, .. } = model.slots[slot].purpose
        && cut.mending == Mending::KeepValues
    {
        let passes = cut.passes(edited, axis);
        for permutation in edited.table.columns[slot][passes].chunks_exact_mut(cut.things) {
            keep_cycles(permutation, cut, base);
        }
    }
    for group in cut.passes(edited, clause.group) {
        let stays = |&pass: &usize| {
            model.path(axis).all(|outer| !edited.dropped[outer][edited.above(axis, pass, outer)])
        };
        let mut kept = Vec::from_iter(edited.under(clause.group, group, axis).filter(stays));
        let column = &mut edited.table.columns[slot];
        kept.sort_by_key(|&pass| column[pass]);
        kept.into_iter().zip(model.ranges[slot].low..).for_each(|(pass, rank)| column[pass] = rank);
    }
}

/// What pointed at a removed element points where that element did.
fn keep_cycles(permutation: &mut [i128], cut: &Cut, base: i128) {
    let removed = |value| cut.thing(value, base).filter(|thing| cut.span.contains(thing));
    for kept in (0..cut.span.start).chain(cut.span.end..cut.things) {
        while let Some(removed) = removed(permutation[kept]) {
            permutation[kept] = permutation[removed];
        }
    }
}
