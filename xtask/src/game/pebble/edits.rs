//! Ways to simplify a row. Any of them also lowers k if too few reds are left.

use std::ops::Range;

use solver::pebble::{Colour, Position};

use super::shapes::fitted;
use crate::search::{Grain, steps};

pub enum Edit {
    Delete(Range<usize>),
    /// Deletes this many from each end, which keeps every red's parity from both sides in step.
    Trim(usize),
    LowerK(usize),
    /// Where no deletion keeps the failure, a plainer row often allows one again.
    Paint(Range<usize>, Colour),
}

pub fn list(position: &Position, grain: Grain) -> Vec<Edit> {
    let n = position.row().len();
    let spans = grain.spans(n);
    let mut edits: Vec<_> = spans.iter().cloned().map(Edit::Delete).collect();
    if grain == Grain::COARSEST {
        edits.extend(steps(n as u128 / 2).map(|each| Edit::Trim(each as usize)));
        edits
            .extend(steps(position.reds_to_lose() as u128 - 1).map(|by| Edit::LowerK(by as usize)));
    }
    for colour in [Colour::Red, Colour::Blue] {
        edits.extend(spans.iter().map(|span| Edit::Paint(span.clone(), colour)));
    }
    edits
}

impl Edit {
    pub fn apply(&self, position: &Position) -> Option<Position> {
        let (mut row, mut k) = (position.row().to_vec(), position.reds_to_lose());
        match self {
            Self::Delete(span) => drop(row.drain(span.clone())),
            Self::Trim(each) => row = row[*each..row.len() - each].to_vec(),
            Self::LowerK(by) => k -= by,
            Self::Paint(span, colour) => row[span.clone()].fill(*colour),
        }
        fitted(row, k)
    }
}
