//! Edits that make an input simpler and keep it valid.
//!
//! An edit changes a copy of the table freely. The solver then rebuilds the input from that draft,
//! and moves each value that no longer fits to the nearest one that does.

mod cut;
mod draft;
mod lower;
mod remove;

use std::cmp::Ordering;

use crate::input::Input;
use crate::model::Model;
use draft::Draft;

/// Enough levels of [`spans`](crate::cuts::spans) to reach single items in the largest input.
const LEVELS: u32 = crate::model::MOST_VALUES.ilog2() + 2;

/// One way to simplify the input that it was listed for.
#[derive(Debug, Clone)]
pub struct Edit(Change);

#[derive(Debug, Clone)]
enum Change {
    Structure(remove::Removal),
    Values(lower::Lowering),
}

type Edits<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

pub fn edits<'a>(model: &'a Model, input: &'a Input, pass: u32) -> Option<Edits<'a, Edit>> {
    Some(match pass.checked_sub(remove::PASSES) {
        None => Box::new(remove::edits(model, &input.table, pass).map(Change::Structure).map(Edit)),
        Some(pass) => {
            Box::new(lower::edits(model, &input.table, pass)?.map(Change::Values).map(Edit))
        }
    })
}

pub fn apply(model: &Model, input: &Input, Edit(change): &Edit) -> Option<Input> {
    let mut draft = Draft::new(model, &input.table);
    match change {
        Change::Structure(removal) => removal.apply(&mut draft)?,
        Change::Values(lowering) => lowering.apply(&mut draft)?,
    }
    draft.rebuild(input.size()).filter(|edited| compare(edited, input).is_lt())
}

/// The order of simplicity: by size, then by the sum of the absolute values, then value by value.
fn compare(one: &Input, other: &Input) -> Ordering {
    fn values(input: &Input) -> impl Iterator<Item = (u128, bool)> {
        input.table.columns.iter().flatten().map(|value| (value.unsigned_abs(), *value < 0))
    }
    let key = |input: &Input| (input.size(), input.table.weight());
    key(one).cmp(&key(other)).then_with(|| values(one).cmp(values(other)))
}
