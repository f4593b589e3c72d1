//! What a statement says about its values, in the terms of a spec.

mod formula;
mod sequence;
mod word;

use std::collections::BTreeSet;

use crate::formula::Chain;
use crate::layout::{Layout, VariableId};

pub use sequence::order;

pub type Letters = BTreeSet<u8>;

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    /// A constraint that stands at the margin.
    Line(String),
    /// One that holds within each repeated line that has this variable.
    Each(VariableId, String),
    /// A lower bound that only counts if the variable has no other, as from "positive".
    Floor(VariableId, String),
    Letters(VariableId, Letters),
    /// The length of a word.
    Length(VariableId, String),
}

/// What one clause of a sentence says.
#[derive(Debug, Clone)]
pub enum Claim {
    /// One of these holds.
    Any(Vec<Chain>),
    Fact(Fact),
}

impl Fact {
    /// The text of a constraint that always counts.
    pub fn line(&self) -> Option<&str> {
        if let Self::Line(line) | Self::Each(_, line) = self { Some(line) } else { None }
    }
}

impl Claim {
    pub fn line(text: String) -> Self {
        Self::Fact(Fact::Line(text))
    }

    /// The facts that say it, if it holds only where all the `conditions` do.
    pub fn facts(self, conditions: &[Chain], layout: &Layout) -> Option<Vec<Fact>> {
        match self {
            Self::Any(chains) => formula::facts(&chains, conditions, layout),
            Self::Fact(fact) => {
                conditions.iter().all(|it| formula::is_of_indices(it, layout)).then(|| vec![fact])
            }
        }
    }
}

impl From<Chain> for Claim {
    fn from(chain: Chain) -> Self {
        Self::Any(vec![chain])
    }
}

/// The quoted text that stands for these letters. Signs go last, where none can be taken for more.
pub fn alphabet(letters: &Letters) -> String {
    let (plain, mut signs): (Vec<u8>, Vec<u8>) =
        letters.iter().partition(|letter| letter.is_ascii_alphanumeric());
    signs.sort_by_key(|&sign| sign == b'-');
    let runs = plain.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, _, .., last] => vec![*first, b'-', *last],
        _ => run.to_vec(),
    });
    format!("\"{}\"", String::from_iter(runs.chain(signs).map(char::from)))
}
