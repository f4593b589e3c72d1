//! The forms that a tree or a graph can take.

use rand::RngExt;

use super::Rng;
use super::pattern::pick;

#[derive(Clone, Copy, PartialEq)]
pub enum Topology {
    Random,
    /// Random, but with long paths.
    Deep,
    Path,
    Star,
    Caterpillar,
    Broom,
    Binary,
    Cycle,
    Complete,
    Pieces,
}

impl Topology {
    pub fn random(rng: &mut Rng) -> Self {
        use Topology::*;
        let common = [Random, Random, Deep, Pieces];
        let rare = [Star, Path, Binary, Broom, Caterpillar, Cycle];
        if rng.random_ratio(4, 7) { pick(rng, &common) } else { pick(rng, &rare) }
    }

    /// The parent of a vertex after the first, in a tree whose vertices are numbered from 0.
    pub fn parent(self, vertex: usize, vertices: usize, rng: &mut Rng) -> usize {
        match self {
            Self::Random | Self::Pieces | Self::Complete => rng.random_range(0..vertex),
            Self::Deep => rng.random_range(vertex.saturating_sub(3)..vertex),
            Self::Path | Self::Cycle => vertex - 1,
            Self::Star => 0,
            Self::Caterpillar => (vertex - 1) / 2 * 2,
            Self::Broom => (vertex - 1).min(vertices / 2),
            Self::Binary => (vertex - 1) / 2,
        }
    }
}
