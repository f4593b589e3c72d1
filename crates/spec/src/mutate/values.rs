//! Changes to numbers and letters.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::rows::span;
use super::{Mutator, TRIES};
use crate::generate::{log_uniform, pick};
use crate::model::{Purpose, SlotId};

/// Gives one value a telling one.
pub fn replace(mutator: &mut Mutator) -> Option<()> {
    let (slot, at, _, new) = mutator.new_value()?;
    *mutator.root.cells(mutator.model, slot).swap_remove(at) = new;
    Some(())
}

/// The same, but other numbers move by as much, so that their differences stay: those of its row,
/// those of its column, or both ends of every range.
pub fn shift(mutator: &mut Mutator) -> Option<()> {
    let (model, (slot, at, old, new)) = (mutator.model, mutator.new_value()?);
    model.is_plain_number(slot).then_some(())?;
    let (takes_row, takes_column) =
        pick(mutator.rng, &[(true, false), (false, true), (true, true)]);
    let beside = model.axes[model.slots[slot].axis].values.iter().copied();
    for other in beside.filter(|&it| it == slot || takes_row && model.is_plain_number(it)) {
        let cells = mutator.root.cells(model, other).into_iter().enumerate();
        for (_, cell) in cells.filter(|(row, _)| takes_column || *row == at) {
            *cell = cell.saturating_add(new.saturating_sub(old));
        }
    }
    Some(())
}

/// Gives a span of a column one value, or evenly spaced ones.
pub fn fill(mutator: &mut Mutator) -> Option<()> {
    let (slot, _, old, new) = mutator.new_value()?;
    let (first, step) = (pick(mutator.rng, &[old, new]), pick(mutator.rng, &[0, 0, 0, 1, -1, 2]));
    let mut cells = mutator.root.cells(mutator.model, slot);
    let span = span(mutator.rng, cells.len())?;
    for (cell, steps) in cells.drain(span).zip(0..) {
        *cell = first.saturating_add(steps * step);
    }
    Some(())
}

/// Lets two values of a column change places, which keeps a permutation one.
pub fn swap(mutator: &mut Mutator) -> Option<()> {
    let slot = mutator.slot()?;
    let cells = mutator.root.cells(mutator.model, slot);
    let [one, other] = &mut cells.into_iter().sample(mutator.rng, 2)[..] else { return None };
    std::mem::swap(*one, *other);
    Some(())
}

/// Makes the numbers larger by one factor, which keeps their order and may overflow.
pub fn scale(mutator: &mut Mutator) -> Option<()> {
    let (model, only) = (mutator.model, mutator.slot().filter(|_| mutator.rng.random()));
    let is_scaled =
        |&slot: &SlotId| model.is_plain_number(slot) && only.is_none_or(|it| it == slot);
    let room = |slot| {
        let largest = mutator.root.cells(model, slot).iter().map(|it| it.unsigned_abs()).max()?;
        model.ranges[slot].abs().high.unsigned_abs().checked_div(largest)
    };
    let room = model.values().filter(is_scaled).filter_map(room).filter(|&it| it > 1).min()?;
    let factor = if mutator.rng.random() { room } else { log_uniform(mutator.rng, room) } as i128;
    for slot in model.values().filter(is_scaled) {
        for cell in mutator.root.cells(model, slot) {
            *cell = cell.saturating_mul(factor);
        }
    }
    Some(())
}

/// Writes a word of the dictionary over some letters. In a grid, it may run in any direction.
pub fn spell(mutator: &mut Mutator) -> Option<()> {
    let (model, rng) = (mutator.model, &mut *mutator.rng);
    let alphabets = model.values().filter_map(|slot| Some((slot, model.slots[slot].alphabet()?)));
    let (slot, alphabet) = alphabets.choose(rng)?;
    let letters = |word: &Vec<u8>| -> Option<Vec<usize>> {
        word.iter().map(|letter| alphabet.binary_search(letter).ok()).collect()
    };
    let word = mutator.mutation.dictionary.words.iter().filter_map(letters).choose(rng)?;
    let axis = model.slots[slot].axis;
    let mut words = mutator.root.rows(model, model.axes[axis].parent);
    let width = words.first_mut()?.edit_list(model, axis, |letters| letters.len()) as isize;
    let is_grid = words.len() > 1 && rng.random();
    let step = if is_grid { pick(rng, &[1, width - 1, width, width + 1]) } else { 1 };
    let step = if rng.random_ratio(1, 3) { -step } else { step };
    let mut cells = mutator.root.cells(model, slot);
    let first = (0..cells.len() as isize).choose(rng)?;
    for (letter, steps) in word.into_iter().zip(0..) {
        if let Some(cell) = cells.get_mut((first + steps * step) as usize) {
            **cell = letter as i128;
        }
    }
    Some(())
}

impl Mutator<'_> {
    /// A slot that can change. Long columns are chosen more often, and counts seldom.
    fn slot(&mut self) -> Option<SlotId> {
        let model = self.model;
        let weigh = |slot: SlotId| {
            let cells = self.root.cells(model, slot).len();
            let weight = if model.decides_a_length(slot) { 1 } else { 3 };
            (slot, weight * (cells + 1).ilog2())
        };
        let open = model.values().filter(|&slot| model.ranges[slot].single().is_none());
        let weighed = Vec::from_iter(open.map(weigh));
        weighed.choose_weighted(self.rng, |it| it.1).ok().map(|it| it.0)
    }

    /// A slot, one of its rows, the value there, and another that its bounds allow.
    fn new_value(&mut self) -> Option<(SlotId, usize, i128, i128)> {
        let slot = self.slot()?;
        let cells = self.root.cells(self.model, slot).into_iter().map(|cell| *cell);
        let (at, old) = cells.enumerate().choose(self.rng)?;
        let range = self.model.ranges[slot];
        let mut values = (0..TRIES).filter_map(|_| self.telling_value(slot, at, old));
        Some((slot, at, old, values.find(|&new| new != old && range.contains(new))?))
    }

    /// A value of a kind that programs tend to get wrong.
    fn telling_value(&mut self, slot: SlotId, at: usize, old: i128) -> Option<i128> {
        let (about, range) = (&self.model.slots[slot], self.model.ranges[slot]);
        let (largest, unit) = (range.abs().high.max(1).unsigned_abs(), about.unit().unwrap_or(1));
        let nudge = pick(self.rng, &[0, 0, 0, 1, -1]);
        // Most counts must stay small, or the reference could answer few of the results.
        let is_bold = about.purpose != Purpose::Count || self.rng.random_ratio(1, 4);
        let value = match self.rng.random_range(0..if is_bold { 16 } else { 3 }) {
            0 | 1 => old.checked_add(pick(self.rng, &[-2, -1, -1, 1, 1, 2]))?,
            2 => pick(self.rng, &[old / 2, old.checked_mul(2)?, old.checked_neg()?]),
            3 => {
                old.checked_add(pick(self.rng, &[-1, 1]) * log_uniform(self.rng, largest) as i128)?
            }
            4 => self.rng.random_range(range.low..=range.high),
            5 => pick(self.rng, &[range.low, range.high, range.nearest(0)]).checked_add(nudge)?,
            6 => {
                let cells = self.root.cells(self.model, slot);
                cells.get(at.wrapping_add_signed(pick(self.rng, &[-1, 1])))?.checked_add(nudge)?
            }
            7 | 8 => self.any_value()?.checked_add(nudge)?,
            9 => {
                let operations = [i128::checked_add, i128::checked_sub, i128::checked_mul];
                pick(self.rng, &operations)(self.any_value()?, self.any_value()?)?
            }
            10 => {
                let base: u128 = pick(self.rng, &[2, 2, 10]);
                base.pow(self.rng.random_range(0..=largest.ilog(base))) as i128 + nudge
            }
            // A square root in floating point first goes wrong just under a large square.
            11 => {
                let near = pick(self.rng, &[old.unsigned_abs(), largest]).isqrt() as i128;
                let root = near - self.rng.random_range(0..=near / 2);
                root * root - self.rng.random_range(0..=1)
            }
            _ => self.dictionary_value(slot)?.checked_mul(unit)?.checked_add(nudge)?,
        };
        let is_negated = range.low < 0 && self.rng.random_ratio(1, 8);
        Some(if is_negated { value.checked_neg()? } else { value })
    }

    fn any_value(&mut self) -> Option<i128> {
        let slot = self.model.values().choose(self.rng)?;
        self.root.cells(self.model, slot).into_iter().choose(self.rng).copied()
    }

    /// A number of the source that the slot can nearly take, or a multiple or the square of one.
    pub(super) fn dictionary_value(&mut self, slot: SlotId) -> Option<i128> {
        let most = self.model.ranges[slot].abs().high.saturating_add(1);
        let numbers = self.mutation.dictionary.numbers.iter();
        let number = *numbers.filter(|number| (3..=most).contains(*number)).choose(self.rng)?;
        let multiple = log_uniform(self.rng, (most / number).unsigned_abs()) as i128;
        number.checked_mul(pick(self.rng, &[1, 1, 1, 1, multiple, number]))
    }
}
