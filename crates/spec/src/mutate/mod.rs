//! Small random changes to an input that keep it valid.
//!
//! A change works freely on the input as a tree of rows. The solver then rebuilds an input from that
//! tree, and moves each value that no longer fits to the nearest one that does.

mod rows;
mod tree;
mod values;

use std::ops::Range;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::generate::{Rng, pick};
use crate::input::Input;
use crate::model::Model;
use crate::shrink;
use tree::Row;

/// A change may break a property such as `tree`, or change nothing. Then another is tried.
const TRIES: u32 = 12;

/// The numbers and words that a program's source holds.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dictionary {
    /// Such as a modulus, or the size of an array.
    pub numbers: Vec<i128>,
    /// The text of its strings and characters.
    pub words: Vec<Vec<u8>>,
}

/// How to change an input.
#[derive(Debug, Clone, Copy)]
pub struct Mutation<'a> {
    /// Decides every random choice.
    pub seed: u64,
    /// The result has at most this many values.
    pub size: u64,
    /// Values worth trying.
    pub dictionary: &'a Dictionary,
    /// An input to take rows from.
    pub donor: &'a Input,
}

/// One attempt at a mutation.
struct Mutator<'a> {
    model: &'a Model,
    mutation: Mutation<'a>,
    rng: &'a mut Rng,
    root: Row,
}

/// It gives `None` if the input has nothing for it to change.
type Change = fn(&mut Mutator) -> Option<()>;

/// Each change, with how often it is chosen.
const CHANGES: [(Change, u32); 11] = [
    (values::replace, 24),
    (values::shift, 6),
    (values::fill, 4),
    (values::swap, 4),
    (values::scale, 2),
    (values::spell, 5),
    (rows::reorder, 4),
    (rows::insert, 8),
    (rows::remove, 3),
    (rows::repeat, 2),
    (rows::thue_morse, 1),
];

pub fn mutate(model: &Model, input: &Input, mutation: Mutation) -> Option<Input> {
    let rng = &mut Rng::seed_from_u64(mutation.seed);
    let root = Row::of(model, &input.table);
    let attempt = |_| {
        if rng.random_ratio(1, 8) {
            return simplify(model, input, rng);
        }
        let mut mutator = Mutator { model, mutation, rng, root: root.clone() };
        for _ in 0..pick(mutator.rng, &[1, 1, 1, 2, 2, 3, 5]) {
            mutator.change();
        }
        mutator.root.rebuild(model, mutation.size)
    };
    (0..TRIES).filter_map(attempt).find(|mutant| mutant != input)
}

/// The pattern of `input`, repeated until there are up to `size` values.
pub fn enlarge(model: &Model, input: &Input, size: u64, seed: u64) -> Option<Input> {
    let mut root = Row::of(model, &input.table);
    rows::enlarge(model, &mut root, size / input.size().max(1), &mut Rng::seed_from_u64(seed))?;
    root.rebuild(model, size).filter(|large| large.size() > input.size())
}

/// The input without its last case, and that case alone.
pub fn apart(model: &Model, input: &Input) -> Option<[Input; 2]> {
    let (cases, root) = (model.cases.filter(|_| input.cases() > 1)?, Row::of(model, &input.table));
    let part = |kept: Range<usize>| {
        let mut root = root.clone();
        let parent = root.rows(model, model.axes[cases].parent).pop()?;
        parent.edit_list(model, cases, |list| *list = list.drain(kept).collect());
        // The solver would mend a part that is no valid input, and then it would be another case.
        root.rebuild(model, input.size()).filter(|part| Row::of(model, &part.table) == root)
    };
    let last = input.cases() as usize - 1;
    Some([part(0..last)?, part(last..last + 1)?])
}

/// One of shrinking's edits. They know how to take a vertex out of a graph.
fn simplify(model: &Model, input: &Input, rng: &mut Rng) -> Option<Input> {
    const FIRST_FEW: usize = 16;
    let passes = (0..).map_while(|pass| shrink::edits(model, input, pass));
    let edit = passes.flat_map(|edits| edits.take(FIRST_FEW)).choose(rng)?;
    shrink::apply(model, input, &edit)
}

impl Mutator<'_> {
    fn change(&mut self) {
        let mut attempt = |_| CHANGES.choose_weighted(self.rng, |it| it.1).ok()?.0(self);
        (0..TRIES).find_map(&mut attempt);
    }
}
