//! Edits that make an input simpler and keep it valid.
//!
//! An edit changes a copy of the table freely. The solver then rebuilds the input from that copy,
//! and moves each value that no longer fits to the nearest one that does.

mod cut;
mod edited;
mod remove;
mod values;

use crate::input::Input;
use crate::model::{AxisId, Model};
pub use cut::Cut;
pub use edited::EditedTable;
pub use remove::Mending;

/// Enough levels of [`spans`](crate::cuts::spans) to reach single items in the largest input.
const LEVELS: u32 = crate::model::MOST_VALUES.ilog2() + 2;

/// One way to simplify the input that it was listed for.
#[derive(Debug, Clone)]
pub struct Edit(Change);

#[derive(Debug, Clone)]
enum Change {
    Cut(Cut),
    Merge(AxisId, usize),
    Values(values::ValueEdit),
}

type Changes<'a, T = Change> = Box<dyn Iterator<Item = T> + Send + 'a>;

pub fn edits<'a>(model: &'a Model, input: &'a Input, pass: u32) -> Option<Changes<'a, Edit>> {
    Some(match pass.checked_sub(remove::PASSES) {
        None => Box::new(remove::edits(model, &input.table, pass).map(Edit)),
        Some(pass) => {
            Box::new(values::edits(model, &input.table, pass)?.map(Change::Values).map(Edit))
        }
    })
}

pub fn apply(model: &Model, input: &Input, Edit(change): &Edit) -> Option<Input> {
    let mut edited = EditedTable::new(model, &input.table);
    match change {
        Change::Cut(cut) => cut.apply(&mut edited),
        &Change::Merge(axis, pass) => remove::merge(&mut edited, axis, pass)?,
        Change::Values(edit) => edit.apply(&mut edited),
    }
    edited.rebuild(input.size()).filter(|edited| edited < input)
}
