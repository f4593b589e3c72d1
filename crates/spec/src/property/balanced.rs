//! `balanced(s)`: the brackets of each word match.

use rand::RngExt;

use super::{Clause, Flaw, Property, Rows, Takes};
use crate::generate::{Batch, Columns, Pattern, RandomChooser, pick};
use crate::lower::Lowering;
use crate::mistake::Result;
use crate::model::{Expr, Op};

pub const BALANCED: Property =
    Property { imply, draw, rigid: true, ..Property::new("balanced", Takes::Word, check) };

const BRACKETS: [[u8; 2]; 4] = [*b"()", *b"[]", *b"{}", *b"<>"];

fn is_bracket(letter: &u8) -> bool {
    BRACKETS.as_flattened().contains(letter)
}

fn check(rows: &Rows) -> Option<Flaw> {
    let alphabet = rows.model.slots[rows.clause.slots[0]].alphabet()?;
    let letter = |row: usize| alphabet[rows.column(0)[row] as usize];
    let mut open = Vec::new();
    for row in rows.passes.clone().filter(|&row| is_bracket(&letter(row))) {
        match BRACKETS.iter().find(|pair| pair[1] == letter(row)) {
            None => open.push(row),
            Some(pair) if open.pop().map(letter) == Some(pair[0]) => {}
            Some(_) => return Some(Flaw::at(row, "has no opening bracket to match")),
        }
    }
    open.pop().map(|row| Flaw::at(row, "is left open"))
}

/// A word of only brackets has an even length.
fn imply(clause: &mut Clause, lowering: &mut Lowering) -> Result<()> {
    let alphabet = lowering.model.slots[clause.slots[0]].alphabet().unwrap_or_default();
    if !alphabet.iter().all(is_bracket) {
        return Ok(());
    }
    lowering.require_equal(clause.group, clause.count.clone().with(Op::Rem, Expr::Const(2)), 0)
}

/// `Max` nests the brackets deepest, and `Min` not at all.
fn draw(_: &Clause, batch: &Batch, chooser: &mut RandomChooser) -> Option<Columns> {
    let (alphabet, rng) = (chooser.model.slots[batch.slot].alphabet()?, &mut *chooser.rng);
    let position = |letter: &u8| alphabet.binary_search(letter).ok().map(|at| at as i128);
    let pairs = BRACKETS.iter().filter_map(|[open, close]| position(open).zip(position(close)));
    let others = alphabet.iter().filter(|letter| !is_bracket(letter)).filter_map(position);
    let (pairs, others, mut awaited) = (Vec::from_iter(pairs), Vec::from_iter(others), Vec::new());
    let letter = |left: usize| {
        let spare = left.saturating_sub(awaited.len());
        let may_open = spare >= 2 && !pairs.is_empty();
        if spare > 0 && !others.is_empty() && (!may_open || rng.random_ratio(1, 3)) {
            return pick(rng, &others);
        }
        let opens = match chooser.styles[batch.slot].pattern {
            Pattern::Max | Pattern::Peak | Pattern::Constant => true,
            Pattern::Min | Pattern::Periodic => false,
            _ => rng.random(),
        };
        if may_open && (opens || awaited.is_empty()) {
            let (open, close) = pick(rng, &pairs);
            awaited.push(close);
            return open;
        }
        awaited.pop().unwrap_or(0)
    };
    Some(vec![(1..=batch.count).rev().map(letter).collect()])
}
