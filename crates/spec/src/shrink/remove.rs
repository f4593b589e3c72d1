//! Edits of structure. A count says how many things there are: elements, vertices, rows or cases.
//! Removing some lowers the count, shortens each list of them and renumbers what points at them.

use super::cut::Cut;
use super::edited::EditedTable;
use super::{Change, Changes, LEVELS};
use crate::cuts::spans;
use crate::input::Table;
use crate::model::{AxisId, AxisKind, Model, Purpose, SlotId};

/// Plain removals at each level, then the other ways at each level, then merges.
pub const PASSES: u32 = 2 * LEVELS + 1;
/// A count that is larger than this has no list, and is lowered as a plain number.
const MOST_THINGS: i128 = 2 * crate::model::MOST_VALUES as i128;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mending {
    /// What pointed at a removed thing points at a neighbour. Edges are contracted.
    Redirect,
    /// The rows that pointed at a removed thing go too.
    Cascade,
    /// Pointers keep their values, for they may be mere numbers.
    KeepValues,
    /// A neighbour takes over the removed numbers.
    Absorb,
    /// The numbers that remain become as large as they can be.
    Inflate,
}

pub fn edits<'a>(model: &'a Model, table: &'a Table, pass: u32) -> Changes<'a> {
    if pass == 2 * LEVELS {
        return merges(model, table);
    }
    let level = pass % LEVELS;
    let is_count = |&slot: &SlotId| {
        model.slots[slot].purpose == Purpose::Count || pointers(model, slot).next().is_some()
    };
    Box::new(model.values().filter(is_count).flat_map(move |count| {
        let mendings = mendings(model, count, pass >= LEVELS);
        let things =
            table.columns[count].iter().enumerate().filter(|(_, n)| (1..MOST_THINGS).contains(n));
        things.flat_map(move |(pass, &things)| {
            let spare = things - model.ranges[count].low;
            let spans =
                spans(things as usize, level).filter(move |span| span.len() as i128 <= spare);
            let (things, mendings) = (things as usize, mendings.clone());
            spans.flat_map(move |span| {
                let cut = move |mending| Cut { count, pass, things, span: span.clone(), mending };
                mendings.clone().into_iter().map(cut).map(Change::Cut)
            })
        })
    }))
}

fn mendings(model: &Model, count: SlotId, further: bool) -> Vec<Mending> {
    let in_rows = |slot: SlotId| other_count(model, model.slots[slot].axis, count).is_some();
    let numbers = lists(model, count).any(|axis| plain_numbers(model, axis).next().is_some());
    let mendings = match further {
        false => vec![
            (Mending::Redirect, true),
            (Mending::Cascade, pointers(model, count).any(|(slot, _)| in_rows(slot))),
        ],
        true => vec![
            (Mending::KeepValues, pointers(model, count).any(|(slot, _)| !model.is_vertex(slot))),
            (Mending::Absorb, numbers),
            (Mending::Inflate, numbers),
        ],
    };
    mendings.into_iter().filter_map(|(mending, useful)| useful.then_some(mending)).collect()
}

fn merges<'a>(model: &'a Model, table: &'a Table) -> Changes<'a> {
    let joins = move |&axis: &AxisId| {
        let about = &model.axes[axis];
        about.kind != AxisKind::Queries
            && about.length.shifted_slot().is_some()
            && about.values.iter().any(|&slot| model.slots[slot].purpose == Purpose::Count)
    };
    Box::new((1..model.axes.len()).filter(joins).flat_map(move |axis| {
        let lists = table.starts[axis].windows(2);
        lists.flat_map(move |ends| {
            (ends[0] + 1..ends[1]).map(move |next| Change::Merge(axis, next as usize - 1))
        })
    }))
}

/// The slots that point at the things of a count, each with the number of the first thing.
pub fn pointers(model: &Model, of: SlotId) -> impl Iterator<Item = (SlotId, i128)> {
    model.values().filter_map(move |slot| match model.slots[slot].purpose {
        Purpose::Pointer { count, base } if count == of => Some((slot, base)),
        _ => None,
    })
}

pub fn lists(model: &Model, count: SlotId) -> impl Iterator<Item = AxisId> {
    (1..model.axes.len()).filter(move |&axis| model.axes[axis].length.slots().contains(&count))
}

pub fn plain_numbers(model: &Model, axis: AxisId) -> impl Iterator<Item = SlotId> {
    model.axes[axis].values.iter().copied().filter(|&slot| model.is_plain_number(slot))
}

/// The nearest list at or above `axis` and the count that it has, if that is not `count`.
pub fn other_count(model: &Model, axis: AxisId, count: SlotId) -> Option<(AxisId, SlotId)> {
    let rows = model.path(axis).find(|&axis| model.axes[axis].kind != AxisKind::Alternative)?;
    let (other, _) = model.axes[rows].length.shifted_slot()?;
    let is_own =
        model.slots[other].axis == model.axes[rows].parent && model.slots[other].kind().is_some();
    (other != count && is_own && model.depth(other) >= model.depth(count)).then_some((rows, other))
}

/// Joins the lists of a pass and of the next.
pub fn merge(edited: &mut EditedTable, axis: AxisId, pass: usize) -> Option<()> {
    let model = edited.model;
    edited.drop_row(axis, pass + 1, model.axes[axis].length.shifted_slot()?.0);
    for &count in
        model.axes[axis].values.iter().filter(|&&slot| model.slots[slot].purpose == Purpose::Count)
    {
        let shift = edited.table.columns[count][pass];
        for (slot, _) in pointers(model, count) {
            let second = edited.under(axis, pass + 1, model.slots[slot].axis);
            edited.table.columns[slot][second]
                .iter_mut()
                .for_each(|value| *value = value.saturating_add(shift));
        }
        edited.table.columns[count][pass] =
            shift.saturating_add(edited.table.columns[count][pass + 1]);
    }
    for &child in &model.axes[axis].children {
        edited.table.starts[child][pass + 1] = edited.table.starts[child][pass + 2];
    }
    Some(())
}
