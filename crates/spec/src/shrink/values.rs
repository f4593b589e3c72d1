//! Edits of values. Each moves numbers or letters toward the simplest that their bounds allow.

use std::ops::Range;

use super::edited::EditedTable;
use super::{Changes, LEVELS};
use crate::cuts::{spans, steps};
use crate::input::Table;
use crate::model::{Model, Purpose, SlotId};

/// Edits of pairs, or of all values by one, are offered only among this many values of a slot.
const FIRST_FEW: usize = 12;

/// A slot and one of its passes.
type Cell = (SlotId, usize);

#[derive(Debug, Clone)]
pub enum ValueEdit {
    Reset(SlotId, Range<usize>),
    /// Replaces the values of a slot by their ranks, which keeps every comparison among them.
    Rank(SlotId),
    /// Divides all plain numbers.
    Divide(i128),
    /// Takes an amount off a value.
    Step(Cell, i128, Companions),
    Swap(SlotId, usize, usize),
}

/// What else moves by the same amount.
#[derive(Debug, Clone, Copy)]
pub enum Companions {
    Nothing,
    /// The equal values of the same kind.
    Equals,
    /// The values of the same kind that are at least as far out, so that differences stay.
    Beyond,
    Partner(Cell),
    /// This value moves the other way, so that the sum stays.
    Receiver(Cell),
}

/// The value that a slot's values move toward.
fn origin(model: &Model, slot: SlotId) -> i128 {
    model.ranges[slot].nearest(0)
}

/// Lengths are lowered by removals.
fn movable(model: &Model) -> impl Iterator<Item = SlotId> + Clone + Send {
    model.values().filter(|&slot| !model.decides_a_length(slot))
}

/// Whether lowering one value nearly always breaks a property, as in a tree or a permutation.
fn is_rigid(model: &Model, table: &Table, slot: SlotId) -> bool {
    let Some(count) = model.pointee(slot) else {
        return model.slots[slot].purpose == Purpose::Rank || model.has(slot, |p| p.rigid);
    };
    let things =
        table.columns[count].iter().fold(0_i128, |sum, &things| sum.saturating_add(things));
    let spare = table.columns[slot].len() as i128 - things;
    spare == 0 && model.has(slot, |p| p.unique)
        || spare < 0 && things > FIRST_FEW as i128 && model.is_vertex(slot)
}

/// The amounts by which a value can move toward its origin, with their sign.
fn amounts(
    model: &Model,
    table: &Table,
    (slot, pass): Cell,
) -> impl Iterator<Item = i128> + Send + use<> {
    let (value, origin) = (table.columns[slot][pass], origin(model, slot));
    // A decimal also loses its last digits, one more each time.
    let units = (1..=model.slots[slot].unit().unwrap_or(1).ilog10()).rev();
    let rounded =
        units.map(move |digits| value % 10_i128.pow(digits)).filter(|&amount| amount != 0);
    let mut plain = steps(value.abs_diff(origin)).map(move |step| step as i128 * value.signum());
    plain.next().into_iter().chain(rounded).chain(plain)
}

pub fn edits<'a>(model: &'a Model, table: &'a Table, pass: u32) -> Option<Changes<'a, ValueEdit>> {
    let slots = movable(model).filter(move |&slot| !is_rigid(model, table, slot));
    let cells = move |most: usize| {
        slots.clone().flat_map(move |slot| {
            (0..table.columns[slot].len().min(most)).map(move |pass| (slot, pass))
        })
    };
    let value = move |(slot, pass): Cell| table.columns[slot][pass];
    let stepping = move |cell: Cell, with: Companions| {
        amounts(model, table, cell).map(move |amount| ValueEdit::Step(cell, amount, with))
    };
    let plain = move |slot: SlotId| model.is_plain_number(slot);
    let free = movable(model)
        .filter(move |&slot| !model.is_vertex(slot) && !model.has(slot, |p| p.unique || p.rigid));

    Some(match pass.checked_sub(LEVELS) {
        None => Box::new(free.flat_map(move |slot| {
            let column = &table.columns[slot];
            let changes = move |span: &Range<usize>| {
                column[span.clone()].iter().any(|&value| value != origin(model, slot))
            };
            spans(column.len(), pass).filter(changes).map(move |span| ValueEdit::Reset(slot, span))
        })),
        Some(0) => {
            let ranked =
                movable(model).filter(move |&slot| plain(slot) && table.columns[slot].len() > 1);
            let largest =
                cells(usize::MAX).filter(|cell| plain(cell.0)).map(|cell| value(cell).abs()).max();
            let divisors = [1 << 32, 1 << 16, 1000, 10, 2]
                .into_iter()
                .filter(move |&divisor| Some(divisor) <= largest);
            Box::new(ranked.map(ValueEdit::Rank).chain(divisors.map(ValueEdit::Divide)))
        }
        Some(stage @ (1 | 2)) => Box::new(cells(FIRST_FEW).flat_map(move |cell| {
            let with = if stage == 1 { Companions::Beyond } else { Companions::Equals };
            let mut group =
                cells(FIRST_FEW).filter(|&other| with.includes(model, table, cell, other));
            let leads = group.clone().find(|&other| value(other) == value(cell)) == Some(cell);
            let worthwhile = leads && group.nth(1).is_some();
            stepping(cell, with).take(if worthwhile { usize::MAX } else { 0 })
        })),
        Some(3) => {
            Box::new(cells(usize::MAX).flat_map(move |cell| stepping(cell, Companions::Nothing)))
        }
        Some(4) => {
            let numbers = cells(FIRST_FEW).filter(move |cell| plain(cell.0)).take(FIRST_FEW);
            Box::new(numbers.clone().flat_map(move |cell| {
                numbers.clone().filter(move |&other| other > cell).flat_map(move |other| {
                    let together = stepping(cell, Companions::Partner(other))
                        .filter(move |_| value(other) != origin(model, other.0));
                    let across = stepping(cell, Companions::Receiver(other));
                    together.chain(across.take(usize::from(other.0 == cell.0)))
                })
            }))
        }
        Some(5) => {
            let distinct = movable(model).filter(move |&slot| model.has(slot, |p| p.unique));
            Box::new(distinct.flat_map(move |slot| swaps(slot, &table.columns[slot])))
        }
        Some(_) => return None,
    })
}

/// Each brings a smaller value forward.
fn swaps(slot: SlotId, column: &[i128]) -> impl Iterator<Item = ValueEdit> + Send {
    let earlier =
        |later: usize| (later.saturating_sub(FIRST_FEW)..later).map(move |at| (at, later));
    let pairs = (1..column.len()).flat_map(earlier);
    let falling = pairs.filter(|&(earlier, later)| column[earlier].abs() > column[later].abs());
    falling.map(move |(earlier, later)| ValueEdit::Swap(slot, earlier, later))
}

impl Companions {
    /// Whether `other` moves with `cell`, which moves too.
    fn includes(self, model: &Model, table: &Table, cell: Cell, other: Cell) -> bool {
        let (a, b) = (&model.slots[cell.0], &model.slots[other.0]);
        let (value, theirs) = (table.columns[cell.0][cell.1], table.columns[other.0][other.1]);
        let alike = || a.kind() == b.kind() && a.purpose == b.purpose;
        match self {
            Self::Equals => theirs == value && alike(),
            Self::Beyond => {
                theirs.signum() == value.signum() && theirs.abs() >= value.abs() && alike()
            }
            Self::Nothing | Self::Partner(_) | Self::Receiver(_) => other == cell,
        }
    }
}

impl ValueEdit {
    pub fn apply(&self, edited: &mut EditedTable) {
        let (model, table) = (edited.model, &mut edited.table);
        match *self {
            Self::Reset(slot, ref span) => {
                table.columns[slot][span.clone()].fill(origin(model, slot))
            }
            Self::Rank(slot) => {
                let column = &mut table.columns[slot];
                let (mut sorted, origin) = (column.clone(), origin(model, slot));
                sorted.push(origin);
                sorted.sort_unstable();
                sorted.dedup();
                let rank = |value: i128| sorted.partition_point(|&other| other < value) as i128;
                column.iter_mut().for_each(|value| *value = origin + rank(*value) - rank(origin));
            }
            Self::Divide(divisor) => {
                for slot in model.values().filter(|&slot| model.is_plain_number(slot)) {
                    table.columns[slot].iter_mut().for_each(|value| *value /= divisor);
                }
            }
            Self::Step(cell, amount, with) => {
                let all = movable(model)
                    .flat_map(|slot| (0..table.columns[slot].len()).map(move |pass| (slot, pass)));
                let moving =
                    Vec::from_iter(all.filter(|&other| with.includes(model, table, cell, other)));
                moving.into_iter().for_each(|(slot, pass)| table.columns[slot][pass] -= amount);
                if let Companions::Partner((slot, pass)) | Companions::Receiver((slot, pass)) = with
                {
                    let value = &mut table.columns[slot][pass];
                    *value = value.saturating_add(match with {
                        Companions::Partner(_) => -amount.abs() * value.signum(),
                        _ => amount,
                    });
                }
            }
            Self::Swap(slot, one, other) => table.columns[slot].swap(one, other),
        }
    }
}
