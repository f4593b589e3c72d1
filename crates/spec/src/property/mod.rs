//! Properties such as `sorted(a)`. Each has one module, and one row in [`PROPERTIES`].

mod balanced;
mod convex;
mod distinct;
pub mod graph;
mod permutation;
mod sorted;
pub mod trend;

use std::ops::Range;

use crate::generate::{Batch, Columns, RandomChooser};
use crate::input::Table;
use crate::lower::Lowering;
use crate::mistake::{Place, Result};
use crate::model::{AxisId, Expr, Interval, Model, SlotId};
use crate::shrink::{Cut, EditedTable};
use crate::solve::Walk;

/// Where several properties could draw a list, the first one does.
pub const PROPERTIES: [&Property; 10] = [
    &balanced::BALANCED,
    &convex::CONVEX,
    &permutation::PERMUTATION,
    &distinct::DISTINCT,
    &sorted::SORTED,
    &graph::SIMPLE,
    &graph::TREE,
    &graph::CONNECTED,
    &graph::ACYCLIC,
    &graph::DEGREE,
];

/// `check` alone says what a property means. The rest helps to find inputs that pass it.
#[derive(Debug)]
pub struct Property {
    pub name: &'static str,
    pub takes: Takes,
    pub check: fn(&Rows) -> Option<Flaw>,
    /// Adds the rules that follow from it, so that the solver leaves room for it.
    pub imply: fn(&mut Clause, &mut Lowering) -> Result<()>,
    /// A range that the value of the next row must be in.
    pub limit: Option<fn(&Clause, &Walk) -> Interval>,
    /// Makes random values for all the rows, with a column for each slot.
    pub draw: fn(&Clause, &Batch, &mut RandomChooser) -> Option<Columns>,
    /// Reorders the rows of a batch of these slots.
    pub arrange: fn(&Clause, &[SlotId], &mut Columns),
    /// Restores it after shrinking has taken things out.
    pub mend: fn(&Clause, &Cut, &mut EditedTable),
    /// No row comes twice.
    pub unique: bool,
    /// The rows cannot change places.
    pub ordered: bool,
    /// Changing one value nearly always breaks it.
    pub rigid: bool,
}

/// The arguments of a property.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Takes {
    /// Any number of lists, of values or of whole words.
    Rows,
    /// One list of numbers or letters.
    Values,
    Integers,
    /// The letters of each word.
    Word,
    /// The two coordinates of each point.
    Points,
    /// The two ends of each edge of such a graph.
    Edges(graph::Demands),
}

impl Property {
    const fn new(name: &'static str, takes: Takes, check: fn(&Rows) -> Option<Flaw>) -> Self {
        Self {
            name,
            takes,
            check,
            imply: |_, _| Ok(()),
            limit: None,
            draw: |_, _, _| None,
            arrange: |_, _, _| {},
            mend: |_, _, _| {},
            unique: false,
            ordered: false,
            rigid: false,
        }
    }
}

/// A property as a spec states it. It holds of the slots' values within each pass of `group`.
#[derive(Debug)]
pub struct Clause {
    pub property: &'static Property,
    pub slots: Vec<SlotId>,
    /// The axis whose passes are compared. It is above a slot that stands for whole words.
    pub rows: AxisId,
    pub group: AxisId,
    /// The number of rows in a group.
    pub count: Expr,
    /// The first and the last of the values that it is about, such as the vertices of a graph.
    pub ends: [Expr; 2],
    /// The number that goes with it, such as the 3 in `degree(u, v) <= 3`.
    pub amount: Expr,
    pub place: Place,
}

impl Clause {
    /// A value or a whole word for each slot.
    pub fn row<'a>(
        &'a self,
        model: &'a Model,
        table: &'a Table,
        pass: usize,
    ) -> impl Iterator<Item = &'a [i128]> {
        let passes =
            move |slot: SlotId| table.under(model, self.rows, pass, model.slots[slot].axis);
        self.slots.iter().map(move |&slot| &table.columns[slot][passes(slot)])
    }

    pub fn is_of_words(&self, model: &Model) -> bool {
        self.slots.iter().any(|&slot| model.slots[slot].axis != self.rows)
    }

    pub fn is_of_edges(&self) -> bool {
        matches!(self.property.takes, Takes::Edges(_))
    }
}

/// The rows of one group, to be checked.
pub struct Rows<'a> {
    pub model: &'a Model,
    pub table: &'a Table,
    pub clause: &'a Clause,
    pub passes: Range<usize>,
    pub ends: Interval,
    pub amount: i128,
}

impl Rows<'_> {
    fn column(&self, argument: usize) -> &[i128] {
        &self.table.columns[self.clause.slots[argument]]
    }

    fn pair(&self, row: usize) -> [i128; 2] {
        [self.column(0)[row], self.column(1)[row]]
    }
}

/// Why a property does not hold.
pub struct Flaw {
    /// The row that is to blame, if there is one. The remark goes on from its values.
    pub row: Option<usize>,
    pub remark: String,
    /// An earlier row, whose values end the sentence.
    pub other: Option<usize>,
}

impl Flaw {
    fn at(row: usize, remark: impl Into<String>) -> Self {
        Self { row: Some(row), remark: remark.into(), other: None }
    }
}
