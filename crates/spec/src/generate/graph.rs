//! Edges that have the properties of a graph by construction.

use foldhash::{HashSet, HashSetExt};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::Rng;
use super::pattern::pick;
use crate::model::{Interval, Model, SlotId, Test};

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
        match rng.random_range(0..14) {
            0..4 => Self::Random,
            4..6 => Self::Deep,
            6..8 => Self::Pieces,
            _ => pick(
                rng,
                &[
                    Self::Star,
                    Self::Path,
                    Self::Binary,
                    Self::Broom,
                    Self::Caterpillar,
                    Self::Cycle,
                ],
            ),
        }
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

/// What the edges must keep to.
pub struct Graph {
    connected: bool,
    acyclic: bool,
    /// No edge twice, and whether an edge and its reverse count as the same.
    unique: bool,
    undirected: bool,
    loops: bool,
    /// Whether the first end must be the lower one, or the higher one.
    rising: Option<bool>,
}

impl Graph {
    pub fn new(model: &Model, [u, v]: [SlotId; 2]) -> Self {
        let has = |test: fn(&Test) -> bool| {
            model
                .properties_of(u)
                .any(|p| p.slots.contains(&v) && p.slots.len() == 2 && test(&p.test))
        };
        let links = || model.links_between([u, v]);
        let rising = links().find(|link| link.ordered).map(|link| link.left == u);
        let acyclic = has(|test| *test == Test::Acyclic);
        Self {
            connected: has(|test| matches!(test, Test::Connected(_))),
            acyclic,
            unique: has(|test| matches!(test, Test::Simple | Test::Distinct)),
            undirected: acyclic || rising.is_some() || has(|test| *test == Test::Simple),
            loops: !links().any(|link| link.unequal),
            rising,
        }
    }

    /// Gives fewer than `count` edges only if no more are possible. A `tidy` graph keeps its
    /// labels, the order of its edges and their directions as they were made.
    pub fn edges(
        &self,
        labels: Interval,
        count: usize,
        topology: Topology,
        tidy: bool,
        rng: &mut Rng,
    ) -> Vec<[i128; 2]> {
        // Any further vertices would have no edge.
        let vertices = labels.width().min(2 * count as u128) as usize + 1;
        let mut edges = self.backbone(vertices, count, topology, rng);
        self.thicken(&mut edges, vertices, count, topology, rng);

        let stride = labels.width() / (vertices as u128 - 1).max(1);
        let stride = if tidy { 1 } else { stride };
        let mut names = Vec::from_iter(
            (0..vertices as u128).map(|v| labels.low.saturating_add_unsigned(v * stride)),
        );
        let [rename, reorder, turn] = [(); 3].map(|()| !tidy && rng.random_ratio(3, 4));
        if rename {
            names.shuffle(rng);
        }
        if reorder {
            edges.shuffle(rng);
        }
        let direct = |[u, v]: [usize; 2]| {
            let turned = match self.rising {
                Some(rising) => (names[u] < names[v]) != rising,
                None if self.acyclic => u > v,
                None => turn && (self.undirected || !self.unique) && rng.random(),
            };
            if turned { [names[v], names[u]] } else { [names[u], names[v]] }
        };
        edges.into_iter().map(direct).collect()
    }

    /// A tree, a forest or a cycle.
    fn backbone(
        &self,
        vertices: usize,
        count: usize,
        topology: Topology,
        rng: &mut Rng,
    ) -> Vec<[usize; 2]> {
        if !self.connected
            && matches!(topology, Topology::Random | Topology::Pieces | Topology::Complete)
        {
            return Vec::new();
        }
        let spanned =
            vertices.min(count + usize::from(topology != Topology::Cycle || self.connected));
        let mut edges = Vec::from_iter(
            (1..spanned).map(|vertex| [topology.parent(vertex, spanned, rng), vertex]),
        );
        if topology == Topology::Cycle && spanned > 2 && edges.len() < count {
            edges.push([spanned - 1, 0]);
        }
        edges
    }

    fn thicken(
        &self,
        edges: &mut Vec<[usize; 2]>,
        vertices: usize,
        count: usize,
        topology: Topology,
        rng: &mut Rng,
    ) {
        if edges.len() >= count {
            return;
        }
        let key = |[u, v]: [usize; 2]| if self.undirected { [u.min(v), u.max(v)] } else { [u, v] };
        let mut seen = HashSet::new();
        seen.extend(edges.iter().map(|&edge| key(edge)));
        let mut offer = |edges: &mut Vec<_>, edge @ [u, v]: [usize; 2], unique: bool| {
            if edges.len() < count && (self.loops || u != v) && (!unique || seen.insert(key(edge)))
            {
                edges.push(edge);
            }
        };
        let all_pairs = || (0..vertices).flat_map(|v| (0..=v).flat_map(move |u| [[u, v], [v, u]]));
        if topology == Topology::Complete {
            all_pairs().take(4 * count + 4).for_each(|edge| offer(edges, edge, true));
        }
        // Further edges of a named shape join near vertices, so that a path stays long.
        let near = count / vertices * 4 + 4;
        let pieces = rng.random_range(2..=4);
        for attempt in 0..8 * count + 50 {
            let u = rng.random_range(0..vertices);
            let v = match topology {
                _ if attempt > 3 * count => rng.random_range(0..vertices),
                Topology::Pieces => {
                    (rng.random_range(0..vertices) / pieces * pieces + u % pieces).min(vertices - 1)
                }
                Topology::Path | Topology::Deep => {
                    rng.random_range(u.saturating_sub(near)..vertices.min(u + near))
                }
                _ => rng.random_range(0..vertices),
            };
            offer(edges, [u, v], self.unique);
            if edges.len() == count {
                return;
            }
        }
        // Chance does not find the last free pairs of a graph that is nearly complete.
        all_pairs().take(8 * count).for_each(|edge| offer(edges, edge, self.unique));
    }
}
