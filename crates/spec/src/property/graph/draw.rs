//! Edges that have the properties of a graph by construction.

use foldhash::{HashSet, HashSetExt};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::Demands;
use crate::generate::{Batch, Columns, RandomChooser, Rng, Shape, Topology};
use crate::model::{Interval, SlotId};
use crate::property::Takes;

/// Edges that keep all the properties of these two ends at once. They may have none.
pub fn draw([u, v]: [SlotId; 2], batch: &Batch, chooser: &mut RandomChooser) -> Columns {
    let (model, rng) = (chooser.model, &mut *chooser.rng);
    let (topology, tidy) = match chooser.target.shape {
        Some(Shape::Graph(topology)) => (topology, chooser.target.variant == 0),
        Some(Shape::Everything(_)) => (Topology::Path, true),
        Some(_) => (Topology::Random, false),
        None => (Topology::random(rng), rng.random_ratio(1, 6)),
    };
    let clauses = || model.clauses_of(u).filter(|c| c.slots.contains(&v) && c.slots.len() == 2);
    let has = |demands| clauses().any(|clause| clause.property.takes == Takes::Edges(demands));
    let links = || model.links_between([u, v]);
    let rising = links().find(|link| link.ordered).map(|link| link.left == u);
    let limits = clauses().filter(|clause| clause.property.takes == Takes::Edges(Demands::Degree));
    let degree = limits.map(|clause| clause.amount.range(batch.ranges).high).min();
    let graph = Graph {
        topology,
        degree: degree.and_then(|degree| degree.try_into().ok()).unwrap_or(usize::MAX),
        count: batch.count,
        connected: has(Demands::Tree) || has(Demands::Connected),
        acyclic: has(Demands::Acyclic),
        unique: clauses().any(|clause| clause.property.unique),
        undirected: has(Demands::Acyclic) || rising.is_some() || has(Demands::Simple),
        loops: !links().any(|link| link.unequal),
        rising,
    };
    let edges = graph.edges(batch.ranges[u] | batch.ranges[v], tidy, rng);
    Vec::from([0, 1].map(|end| edges.iter().map(|edge| edge[end]).collect()))
}

/// What the edges must keep to.
struct Graph {
    topology: Topology,
    count: usize,
    /// The most edges at one vertex.
    degree: usize,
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
    /// Gives fewer than `count` edges only if no more are possible. A `tidy` graph keeps its
    /// labels, the order of its edges and their directions as they were made.
    fn edges(&self, labels: Interval, tidy: bool, rng: &mut Rng) -> Vec<[i128; 2]> {
        // Any further vertices would have no edge.
        let vertices = labels.width().min(2 * self.count as u128) as usize + 1;
        let mut edges = self.backbone(vertices, rng);
        self.thicken(&mut edges, vertices, rng);
        if edges.len() < self.count && self.degree < vertices {
            edges = self.ring(vertices);
        }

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
    fn backbone(&self, vertices: usize, rng: &mut Rng) -> Vec<[usize; 2]> {
        let Self { topology, count, .. } = *self;
        if !self.connected
            && matches!(topology, Topology::Random | Topology::Pieces | Topology::Complete)
        {
            return Vec::new();
        }
        let spanned =
            vertices.min(count + usize::from(topology != Topology::Cycle || self.connected));
        let (mut degrees, mut first_open) = (vec![0; spanned], 0);
        let edge = |vertex: usize| {
            while degrees[first_open] >= self.degree && first_open + 1 < vertex {
                first_open += 1;
            }
            let parent = topology.parent(vertex, spanned, rng);
            let parent = if degrees[parent] < self.degree { parent } else { first_open };
            (degrees[parent], degrees[vertex]) = (degrees[parent] + 1, 1);
            [parent, vertex]
        };
        let mut edges = Vec::from_iter((1..spanned).map(edge));
        if topology == Topology::Cycle && spanned > 2 && edges.len() < count {
            edges.push([spanned - 1, 0]);
        }
        if self.degree < 2 && !self.connected { Vec::new() } else { edges }
    }

    /// Joins near vertices of a ring, and opposite ones. This fills every vertex to its degree.
    fn ring(&self, vertices: usize) -> Vec<[usize; 2]> {
        let near = (1..=self.degree / 2)
            .flat_map(|step| (0..vertices).map(move |u| [u, (u + step) % vertices]));
        let opposite = (0..vertices / 2).map(|u| [u, u + vertices / 2]);
        near.chain(opposite).take(self.count).collect()
    }

    fn thicken(&self, edges: &mut Vec<[usize; 2]>, vertices: usize, rng: &mut Rng) {
        let Self { topology, count, .. } = *self;
        if edges.len() >= count {
            return;
        }
        let key = |[u, v]: [usize; 2]| if self.undirected { [u.min(v), u.max(v)] } else { [u, v] };
        let mut seen = HashSet::new();
        seen.extend(edges.iter().map(|&edge| key(edge)));
        let mut degrees = vec![0; vertices];
        edges.iter().flatten().for_each(|&end| degrees[end] += 1);
        let mut offer = |edges: &mut Vec<_>, edge @ [u, v]: [usize; 2], unique: bool| {
            if edges.len() < count
                && (self.loops || u != v)
                && degrees[u].max(degrees[v]) + usize::from(u == v) < self.degree
                && (!unique || seen.insert(key(edge)))
            {
                edges.push(edge);
                edge.into_iter().for_each(|end| degrees[end] += 1);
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
