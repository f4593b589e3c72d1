//! The quantities that a program's time can depend on, each on its own.
//!
//! A brute force may manage a huge `n` with one query, or a huge `l` with a small `r - l`. One size
//! and one magnitude for the whole input cannot say that.

use crate::input::Table;
use crate::model::{Model, Purpose, SlotId};

/// A count, a number, or the distance between the two ends of a range. Its *level* in an input is
/// the largest absolute value that it has there.
#[derive(Debug, Clone)]
pub struct Variable {
    /// Such as `n` or `r - l`.
    pub name: String,
    /// Whether it decides a length, or the number of vertices.
    pub is_count: bool,
    /// No input has a lower level.
    pub least: u128,
    /// No input has a higher one.
    pub most: u128,
    slot: SlotId,
    /// The left end, if this is a distance.
    from: Option<SlotId>,
    /// What stands for 1.
    unit: u128,
}

/// How far one slot's values should go, in the slot's own steps.
#[derive(Clone, Copy)]
pub struct Limit {
    /// From zero.
    pub magnitude: u128,
    /// From the left end of its range.
    pub distance: u128,
}

pub fn variables(model: &Model) -> Vec<Variable> {
    let of_slot = |slot: SlotId| {
        let (about, range) = (&model.slots[slot], model.ranges[slot].abs());
        let unit = about.unit().unwrap_or(1).unsigned_abs();
        let [least, most] = [range.low, range.high].map(|end| end.unsigned_abs().div_ceil(unit));
        let (name, is_count) = (about.name.clone(), about.purpose == Purpose::Count);
        Variable { name, is_count, least, most, slot, from: None, unit }
    };
    let is_measured =
        |&slot: &SlotId| model.is_plain_number(slot) || model.slots[slot].purpose == Purpose::Count;
    let mut variables = Vec::from_iter(model.values().filter(is_measured).map(of_slot));
    let links = model.links.iter().chain(&model.scalar_links);
    for link in links.filter(|link| link.ordered && link.left < link.right) {
        let [left, right] = [link.left, link.right].map(of_slot);
        if model.is_plain_number(link.left)
            && model.is_plain_number(link.right)
            && left.unit == right.unit
        {
            let width = (model.ranges[link.left] | model.ranges[link.right]).width();
            let (name, most) = (format!("{} - {}", right.name, left.name), width / right.unit);
            // The right end follows from the other two, and could not rise on its own.
            variables.retain(|other| other.slot != link.right || other.from.is_some());
            variables.push(Variable { name, least: 0, most, from: Some(link.left), ..right });
        }
    }
    variables.retain(|variable| variable.least < variable.most && model.occurs(variable.slot));
    variables
}

impl Variable {
    pub(crate) fn level(&self, table: &Table) -> u128 {
        let column = table.columns[self.slot].iter();
        let level = match self.from {
            Some(left) => column.zip(&table.columns[left]).map(|(r, l)| r.abs_diff(*l)).max(),
            None => column.map(|value| value.unsigned_abs()).max(),
        };
        level.unwrap_or(0).div_ceil(self.unit)
    }
}

/// The limit of each slot, if each variable is to stay at or below its level.
pub fn limits(model: &Model, levels: &[u128]) -> Vec<Limit> {
    let mut limits = vec![Limit { magnitude: u128::MAX, distance: u128::MAX }; model.slots.len()];
    for (variable, &level) in
        variables(model).iter().zip(levels).filter(|(it, level)| **level < it.most)
    {
        let Limit { magnitude, distance } = &mut limits[variable.slot];
        let limit = if variable.from.is_some() { distance } else { magnitude };
        *limit = level.max(variable.least).saturating_mul(variable.unit).min(*limit);
    }
    limits
}
