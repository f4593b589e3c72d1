//! Ways to simplify some piles. None takes a position out of the judges' bounds.

use std::ops::Range;

use solver::stones::Position;

use super::shapes::LARGEST_PILE;
use crate::search::{Grain, steps};

pub enum Edit {
    Delete(Range<usize>),
    /// Cuts these piles down to 1, 2 or 3: a single, or the least pile of either parity.
    Cap(Range<usize>, u64),
    Lower {
        pile: usize,
        by: u64,
    },
    /// Merges a pile into the next.
    Merge(usize),
    /// Brings like piles together, where one edit can take them all.
    Sort,
}

pub fn list(position: &Position, grain: Grain) -> Vec<Edit> {
    let piles = position.piles();
    let spans = grain.spans(piles.len());
    let mut edits: Vec<_> = spans.iter().cloned().map(Edit::Delete).collect();
    for cap in 1..=3 {
        edits.extend(spans.iter().map(|span| Edit::Cap(span.clone(), cap)));
    }
    if grain == Grain::COARSEST {
        edits.push(Edit::Sort);
    }
    if grain.after(piles.len()) == Some(Grain::COARSEST) {
        for (pile, &stones) in piles.iter().enumerate() {
            edits.extend(
                steps(u128::from(stones - 1)).map(|by| Edit::Lower { pile, by: by as u64 }),
            );
        }
        edits.extend((0..piles.len() - 1).map(Edit::Merge));
    }
    edits
}

impl Edit {
    pub fn apply(&self, position: &Position) -> Option<Position> {
        let mut piles = position.piles().to_vec();
        match *self {
            Self::Delete(ref span) => drop(piles.drain(span.clone())),
            Self::Cap(ref span, cap) => {
                piles[span.clone()].iter_mut().for_each(|pile| *pile = cap.min(*pile))
            }
            Self::Lower { pile, by } => piles[pile] -= by,
            Self::Merge(pile) => {
                let merged = piles.remove(pile);
                piles[pile] = piles[pile].checked_add(merged).filter(|&sum| sum <= LARGEST_PILE)?;
            }
            Self::Sort => piles.sort_unstable(),
        }
        Position::new(piles).ok()
    }
}
