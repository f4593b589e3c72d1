//! Changes to lists: the order of their rows, and how many there are.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Mutator;
use super::tree::Row;
use crate::generate::{Rng, log_uniform, pick};
use crate::model::{AxisId, AxisKind, Model, ROOT};

/// Just past the lengths at which a narrow counter wraps, or a small table ends.
const LONG_LISTS: [usize; 5] = [33, 65, 130, 260, 1030];
/// Two complementary Thue–Morse words of this length have the same polynomial hash modulo 2⁶⁴.
const THUE_MORSE_LENGTH: usize = 2048;

/// Some rows in a row, out of `length`. Short spans are likelier.
pub fn span(rng: &mut Rng, length: usize) -> Option<Range<usize>> {
    let taken = (length > 0).then(|| log_uniform(rng, length as u128) as usize)?;
    let start = rng.random_range(0..=length - taken);
    Some(start..start + taken)
}

pub fn reorder(mutator: &mut Mutator) -> Option<()> {
    let axis = mutator.axis()?;
    mutator.edit_list(axis, |list, rng| {
        let span = if rng.random() { 0..list.len() } else { span(rng, list.len())? };
        let rows = Some(&mut list[span]).filter(|rows| rows.len() > 1)?;
        match rng.random_range(0..4) {
            0 => rows.reverse(),
            1 => rows.rotate_left(1),
            2 => rows.swap(0, rows.len() - 1),
            _ => rows.sort_by(|one, other| one.values.cmp(&other.values)),
        }
        Some(())
    })
}

/// Adds a few rows of the donor or of the list itself, or writes them over others.
pub fn insert(mutator: &mut Mutator) -> Option<()> {
    const MOST: usize = 8;
    let (model, axis, donor) = (mutator.model, mutator.axis()?, &mutator.mutation.donor.table);
    mutator.edit_list(axis, |list, rng| {
        let rows: Vec<Row> = if rng.random() {
            let passes = span(rng, donor.count(axis))?.take(MOST);
            passes.map(|pass| Row::at(model, donor, axis, pass)).collect()
        } else {
            list[span(rng, list.len())?].iter().take(MOST).cloned().collect()
        };
        let at = rng.random_range(0..=list.len());
        let replaced = if rng.random_ratio(1, 3) { rows.len().min(list.len() - at) } else { 0 };
        list.splice(at..at + replaced, rows);
        Some(())
    })
}

pub fn remove(mutator: &mut Mutator) -> Option<()> {
    let axis = mutator.axis()?;
    mutator.edit_list(axis, |list, rng| {
        list.drain(span(rng, list.len().checked_sub(1)?)?);
        Some(())
    })
}

/// Repeats a few rows many times. The numbers of each copy may be a step further than the last.
pub fn repeat(mutator: &mut Mutator) -> Option<()> {
    let (model, axis, room) = (mutator.model, mutator.axis()?, mutator.mutation.size as usize);
    let count = model.axes[axis].length.slots().pop()?;
    let named = mutator.dictionary_value(count).filter(|_| mutator.rng.random_ratio(1, 3));
    mutator.edit_list(axis, |list, rng| {
        let span = span(rng, list.len())?;
        let rows = &list[span.start..span.end.min(span.start + 3)];
        let copies = named.map_or_else(|| pick(rng, &LONG_LISTS), |it| it.min(1 << 30) as usize);
        let copies = copies.min(room / rows.iter().map(Row::bulk).sum::<usize>());
        let step = pick(rng, &[0, 0, 1]);
        let copy =
            |steps: usize| rows.iter().map(move |row| drifted(model, axis, row, steps * step));
        let copies = Vec::from_iter((0..copies).flat_map(copy));
        list.splice(span.start..span.start, copies);
        Some(())
    })
}

/// Makes two words complementary Thue–Morse words.
pub fn thue_morse(mutator: &mut Mutator) -> Option<()> {
    let (model, rng) = (mutator.model, &mut *mutator.rng);
    let mut words = Vec::new();
    for slot in model.values().filter(|&slot| model.slots[slot].alphabet().is_some()) {
        let axis = model.slots[slot].axis;
        let rows = mutator.root.rows(model, model.axes[axis].parent).len();
        words.extend((0..rows).filter(|_| axis != ROOT).map(|row| (axis, row)));
    }
    (!words.is_empty()).then_some(())?;
    for (flip, (axis, row)) in (0..).zip(words.into_iter().sample(rng, 2)) {
        let parent = mutator.root.rows(model, model.axes[axis].parent).into_iter().nth(row)?;
        parent.edit_list(model, axis, |letters| {
            let first = letters.first()?.clone();
            let letter = |at: usize| Row {
                values: vec![i128::from((at.count_ones() + flip) % 2); first.values.len()],
                ..first.clone()
            };
            *letters = (0..THUE_MORSE_LENGTH).map(letter).collect();
            Some(())
        })?;
    }
    Some(())
}

/// Makes the lists of one case about `factor` times as long, by repeating either each row or all.
pub fn enlarge(model: &Model, root: &mut Row, factor: u64, rng: &mut Rng) -> Option<()> {
    let repeats_each_row = rng.random();
    for &axis in &model.axes[model.case()].children {
        root.rows(model, model.case()).into_iter().next()?.edit_list(model, axis, |list| {
            let (length, factor) = (list.len(), factor as usize);
            let source = |at: usize| if repeats_each_row { at / factor } else { at % length };
            *list = (0..length * factor).map(|at| list[source(at)].clone()).collect();
        });
    }
    Some(())
}

fn drifted(model: &Model, axis: AxisId, row: &Row, amount: usize) -> Row {
    let mut row = row.clone();
    for (value, &slot) in row.values.iter_mut().zip(&model.axes[axis].values) {
        if model.slots[slot].unit().is_some() && !model.decides_a_length(slot) {
            *value = value.saturating_add(amount as i128);
        }
    }
    row
}

impl Mutator<'_> {
    fn axis(&mut self) -> Option<AxisId> {
        let axes = &self.model.axes;
        (1..axes.len()).filter(|&axis| axes[axis].kind != AxisKind::Alternative).choose(self.rng)
    }

    /// Changes one of the lists of `axis`.
    fn edit_list(
        &mut self,
        axis: AxisId,
        edit: impl FnOnce(&mut Vec<Row>, &mut Rng) -> Option<()>,
    ) -> Option<()> {
        let parents = self.root.rows(self.model, self.model.axes[axis].parent);
        let parent = parents.into_iter().choose(self.rng)?;
        parent.edit_list(self.model, axis, |list| edit(list, self.rng))
    }
}
