//! `tree`, `connected`, `simple`, `acyclic` and `degree`. The vertices are all that the bounds allow.

mod draw;

use foldhash::{HashMap, HashMapExt};
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;

use super::{Clause, Flaw, Property, Rows, Takes, distinct};
use crate::lower::Lowering;
use crate::mistake::Result;
use crate::model::{Expr, Interval, Link, Op, Purpose};
pub use draw::draw;

/// What a property asks of a graph.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Demands {
    Tree,
    Connected,
    Simple,
    Acyclic,
    /// No vertex is an end of more edges than the clause's amount. A loop counts twice.
    Degree,
}

pub const TREE: Property = graph("tree", Demands::Tree, |rows| join(rows, true));
pub const CONNECTED: Property = graph("connected", Demands::Connected, |rows| join(rows, false));
pub const ACYCLIC: Property = graph("acyclic", Demands::Acyclic, edge_on_a_cycle);
pub const DEGREE: Property = graph("degree", Demands::Degree, edge_too_many);
pub const SIMPLE: Property = Property {
    mend: distinct::mend,
    unique: true,
    ..graph("simple", Demands::Simple, loop_or_repeat)
};

const fn graph(name: &'static str, demands: Demands, check: fn(&Rows) -> Option<Flaw>) -> Property {
    Property { imply, ..Property::new(name, Takes::Edges(demands), check) }
}

fn edge_too_many(rows: &Rows) -> Option<Flaw> {
    let mut degrees = HashMap::<i128, i128>::new();
    rows.passes.clone().find_map(|row| {
        let full = rows.pair(row).into_iter().find(|&end| {
            *degrees.entry(end).and_modify(|degree| *degree += 1).or_insert(1) > rows.amount
        })?;
        Some(Flaw::at(row, format!("is one edge too many at {full}")))
    })
}

fn loop_or_repeat(rows: &Rows) -> Option<Flaw> {
    let undirected = |[u, v]: [i128; 2]| [u.min(v), u.max(v)];
    let looped = rows.passes.clone().find(|&row| rows.column(0)[row] == rows.column(1)[row]);
    let repeat = || distinct::first_repeat(rows, |row| undirected(rows.pair(row)));
    looped.map(|row| Flaw::at(row, "is a loop")).or_else(repeat)
}

/// Joins the ends of each edge, and then looks for a vertex that is left apart.
fn join(rows: &Rows, is_tree: bool) -> Option<Flaw> {
    let (Interval { low, high }, edges) = (rows.ends, rows.passes.len());
    let whole = |remark: String| Some(Flaw { row: None, remark, other: None });
    if rows.ends.is_empty() {
        return whole("there is no vertex".to_owned()).filter(|_| is_tree);
    }
    if rows.ends.width() > 2 * edges as u128 + 1 {
        return whole(format!("there are too few edges to join {low} to {high}"));
    }
    let mut pieces = UnionFind::<usize>::new(rows.ends.width() as usize + 1);
    for row in rows.passes.clone() {
        let [u, v] = rows.pair(row).map(|end| end.wrapping_sub(low) as usize);
        if pieces.try_union(u, v) == Ok(false) && is_tree {
            return Some(Flaw::at(row, "closes a cycle"));
        }
    }
    let apart = (1..pieces.len()).find(|&vertex| !pieces.equiv(0, vertex))?;
    whole(format!("no path joins {low} and {}", low + apart as i128))
}

fn edge_on_a_cycle(rows: &Rows) -> Option<Flaw> {
    let mut numbers = HashMap::new();
    let mut number = |vertex| {
        let next = numbers.len() as u32;
        *numbers.entry(vertex).or_insert(next)
    };
    let edges = rows.passes.clone().map(|row| rows.pair(row).map(&mut number));
    let graph = DiGraph::<(), ()>::from_edges(edges.map(<(u32, u32)>::from));
    petgraph::algo::toposort(&graph, None).err()?;
    let mut parts = vec![0; graph.node_count()];
    for (part, vertices) in petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate() {
        vertices.into_iter().for_each(|vertex| parts[vertex.index()] = part);
    }
    let mut edges = graph.raw_edges().iter();
    let last = edges.rposition(|e| parts[e.source().index()] == parts[e.target().index()])?;
    Some(Flaw::at(rows.passes.start + last, "closes a cycle"))
}

/// Whether there may be loops, and how many edges go with the number of vertices.
fn imply(clause: &mut Clause, lowering: &mut Lowering) -> Result<()> {
    let (Takes::Edges(demands), &[u, v]) = (clause.property.takes, &clause.slots[..]) else {
        return Ok(());
    };
    clause.ends = lowering.ends(&[u, v], clause.group);
    let vertices = lowering.choices(&[u, v], clause.group);
    for slot in vertices.slots() {
        lowering.model.slots[slot].purpose = Purpose::Count;
    }
    if !matches!(demands, Demands::Connected | Demands::Degree) {
        lowering.require_unequal(clause.rows, Expr::Slot(u), Expr::Slot(v))?;
        lowering.model.links.push(Link { left: u, right: v, ordered: false, unequal: true });
    }
    match demands {
        Demands::Tree => lowering.limit_rows(clause, vertices.plus(-1), Interval::point(0)),
        Demands::Connected => lowering.limit_rows(clause, vertices.plus(-1), Interval::at_least(0)),
        Demands::Simple if vertices.range(&lowering.model.ranges).high < 1 << 62 => {
            lowering.limit_rows(clause, distinct::pairs(vertices, true, true), Interval::at_most(0))
        }
        Demands::Degree => {
            let ends = vertices.with(Op::Mul, clause.amount.clone().with(Op::Max, Expr::Const(0)));
            lowering.limit_rows(clause, ends.with(Op::Div, Expr::Const(2)), Interval::at_most(0))
        }
        _ => Ok(()),
    }
}
