//! Ways to simplify some piles. None takes a position out of the judges' bounds.

use std::ops::Range;

use solver::stones::Position;
use spec::cuts::{spans, steps};

use super::Stones;
use super::shapes::LARGEST_PILE;
use crate::game::Simplify;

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

impl Simplify for Stones {
    type Edit = Edit;

    fn removals(position: &Position, level: u32) -> Vec<Edit> {
        spans(position.piles().len(), level).map(Edit::Delete).collect()
    }

    fn changes(position: &Position, level: u32) -> Vec<Edit> {
        let piles = position.piles();
        let capped = |cap| spans(piles.len(), level).map(move |span| Edit::Cap(span, cap));
        let mut edits = Vec::from_iter((1..=3).flat_map(capped));
        if level == 0 {
            edits.push(Edit::Sort);
        }
        // This is the level at which the spans are single piles.
        if 1 << level == piles.len().next_power_of_two() {
            for (pile, &stones) in piles.iter().enumerate() {
                edits.extend(
                    steps(u128::from(stones - 1)).map(|by| Edit::Lower { pile, by: by as u64 }),
                );
            }
            edits.extend((0..piles.len() - 1).map(Edit::Merge));
        }
        edits
    }

    fn complexity(position: &Position) -> [u64; 3] {
        let piles = position.piles();
        let descents = piles.windows(2).filter(|pair| pair[0] > pair[1]).count();
        [piles.len() as u64, descents as u64, 0]
    }

    fn apply(position: &Position, edit: &Edit) -> Option<Position> {
        let mut piles = position.piles().to_vec();
        match *edit {
            Edit::Delete(ref span) => drop(piles.drain(span.clone())),
            Edit::Cap(ref span, cap) => {
                piles[span.clone()].iter_mut().for_each(|pile| *pile = cap.min(*pile))
            }
            Edit::Lower { pile, by } => piles[pile] -= by,
            Edit::Merge(pile) => {
                let merged = piles.remove(pile);
                piles[pile] = piles[pile].checked_add(merged).filter(|&sum| sum <= LARGEST_PILE)?;
            }
            Edit::Sort => piles.sort_unstable(),
        }
        Position::new(piles).ok()
    }
}
