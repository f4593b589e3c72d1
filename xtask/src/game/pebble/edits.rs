//! Ways to simplify a row. Any of them also lowers k if too few reds are left.

use std::ops::Range;

use solver::pebble::{Colour, Position};
use spec::cuts::{spans, steps};

use super::Pebble;
use super::shapes::{fitted, reds};
use crate::game::Simplify;

pub enum Edit {
    Delete(Range<usize>),
    /// Deletes this many from each end, which keeps every red's parity from both sides in step.
    Trim(usize),
    LowerK(usize),
    /// Where no deletion keeps the failure, a plainer row often allows one again.
    Paint(Range<usize>, Colour),
}

impl Simplify for Pebble {
    type Edit = Edit;

    fn removals(position: &Position, level: u32) -> Vec<Edit> {
        let n = position.row().len();
        let trims = steps(if level == 0 { n as u128 / 2 } else { 0 });
        spans(n, level)
            .map(Edit::Delete)
            .chain(trims.map(|each| Edit::Trim(each as usize)))
            .collect()
    }

    fn changes(position: &Position, level: u32) -> Vec<Edit> {
        let spare = if level == 0 { position.reds_to_lose() as u128 - 1 } else { 0 };
        let painted =
            |colour| spans(position.row().len(), level).map(move |span| Edit::Paint(span, colour));
        let lowered = steps(spare).map(|by| Edit::LowerK(by as usize));
        lowered.chain(painted(Colour::Red)).chain(painted(Colour::Blue)).collect()
    }

    fn apply(position: &Position, edit: &Edit) -> Option<Position> {
        let (mut row, mut k) = (position.row().to_vec(), position.reds_to_lose());
        match edit {
            Edit::Delete(span) => drop(row.drain(span.clone())),
            Edit::Trim(each) => row = row[*each..row.len() - each].to_vec(),
            Edit::LowerK(by) => k -= by,
            Edit::Paint(span, colour) => row[span.clone()].fill(*colour),
        }
        fitted(row, k)
    }

    fn complexity(position: &Position) -> [u64; 3] {
        let row = position.row();
        let runs = row.chunk_by(PartialEq::eq).count();
        [position.reds_to_lose(), runs, row.len() - reds(row)].map(|count| count as u64)
    }
}
