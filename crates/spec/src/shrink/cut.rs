//! Takes a span of things out of a table, and mends what pointed at them.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

use super::edited::EditedTable;
use super::remove::{Mending, lists, other_count, plain_numbers, pointers};
use crate::model::{AxisId, Purpose, SlotId};
use crate::property::Clause;

/// The things are numbered from 0 here.
#[derive(Debug, Clone)]
pub struct Cut {
    pub count: SlotId,
    pub pass: usize,
    pub things: usize,
    pub span: Range<usize>,
    pub mending: Mending,
}

/// For each removed thing, the one that takes its place, if there is one.
type Heirs = Vec<Option<usize>>;

impl Cut {
    pub fn apply(&self, edited: &mut EditedTable) {
        let model = edited.model;
        let mut pointers = Vec::from_iter(pointers(model, self.count));
        pointers.sort_by_key(|&(slot, _)| !model.is_vertex(slot));
        let edges = pointers.iter().find_map(|&(slot, base)| {
            let [u, v] = model.edge(slot)?;
            // Where edges are as many as the things, only a tree can lose just the right ones.
            let counted = other_count(model, model.slots[u].axis, self.count).is_some();
            let contracts =
                if counted { self.mending == Mending::Redirect } else { model.is_vertex(u) };
            contracts.then_some(([u, v], base))
        });
        let parents = pointers
            .iter()
            .find(|(slot, _)| model.is_parent(*slot) && self.mending != Mending::KeepValues);
        let heirs = match (edges, parents) {
            (Some((ends, base)), _) => self.contract(edited, ends, base),
            (_, Some(&(slot, base))) => self.ancestors(edited, slot, base),
            _ => Vec::new(),
        };
        let contracted = edges.map(|([u, _], _)| model.slots[u].axis);
        for axis in lists(model, self.count).filter(|&axis| Some(axis) != contracted) {
            for parent_pass in self.passes(edited, model.axes[axis].parent) {
                self.shorten(edited, axis, parent_pass);
            }
        }
        for &(slot, base) in &pointers {
            let permuted = model.clauses_of(slot).any(|clause| self.is_permutation(edited, clause));
            if !permuted && (self.mending != Mending::KeepValues || model.is_vertex(slot)) {
                self.renumber(edited, slot, base, &heirs);
            }
        }
        edited.table.columns[self.count][self.pass] -= self.span.len() as i128;
        model.clauses.iter().for_each(|clause| (clause.property.mend)(clause, self, edited));
        crate::multiset::mend(edited);
    }

    pub fn passes(&self, edited: &EditedTable, axis: AxisId) -> Range<usize> {
        let outer = edited.model.slots[self.count].axis;
        if edited.model.encloses(outer, axis) { edited.under(outer, self.pass, axis) } else { 0..0 }
    }

    pub fn thing(&self, value: i128, base: i128) -> Option<usize> {
        usize::try_from(value - base).ok().filter(|&thing| thing < self.things)
    }

    /// The new number of a thing that stays.
    fn shifted(&self, thing: usize) -> usize {
        if thing < self.span.end { thing } else { thing - self.span.len() }
    }

    /// Drops as many passes of one list as the lower count takes from its length.
    fn shorten(&self, edited: &mut EditedTable, axis: AxisId, parent_pass: usize) {
        let (model, about) = (edited.model, &edited.model.axes[axis]);
        let list = edited.table.list(axis, parent_pass).unwrap_or_default();
        let (start, length) = match about.length.shifted_slot() {
            // In `p[2..n]`, the first thing has no element.
            Some((_, ..0))
                if about.first > 1 || about.values.iter().any(|&slot| model.is_parent(slot)) =>
            {
                (self.span.start.saturating_sub(1), self.span.len())
            }
            Some(_) => (self.span.start, self.span.len()),
            None => [self.span.start, self.span.len()].map(|n| n * list.len() / self.things).into(),
        };
        let length = length.min(list.len());
        let start = list.start + start.min(list.len() - length);
        let gone = start..start + length;
        edited.dropped[axis][gone.clone()].fill(true);
        for slot in plain_numbers(model, axis) {
            let (column, range) = (&mut edited.table.columns[slot], model.ranges[slot]);
            let neighbour = if gone.start > list.start { gone.start - 1 } else { gone.end };
            match self.mending {
                Mending::Absorb if list.contains(&neighbour) => {
                    let taken = column[gone.clone()].iter();
                    column[neighbour] =
                        taken.fold(column[neighbour], |sum, &value| sum.saturating_add(value));
                }
                Mending::Inflate => column[list.clone()].iter_mut().for_each(|value| {
                    *value = if *value < 0 { range.low } else { range.high };
                }),
                _ => {}
            }
        }
    }

    /// Merges each removed vertex into a neighbour and drops the edge between them.
    fn contract(&self, edited: &mut EditedTable, ends: [SlotId; 2], base: i128) -> Heirs {
        let axis = edited.model.slots[ends[0]].axis;
        let mut pieces = UnionFind::<usize>::new(self.span.len());
        let mut heirs = vec![None; self.span.len()];
        let loops = !edited.model.links_between(ends).any(|link| link.unequal);
        for pass in self.passes(edited, axis) {
            let things = ends.map(|end| self.thing(edited.table.columns[end][pass], base));
            let [Some(u), Some(v)] = things else { continue };
            // An end is a vertex that stays, or a piece of removed ones that has no heir yet.
            let mut resolve = |vertex: usize| match self.span.contains(&vertex) {
                true => {
                    let piece = pieces.find_mut(vertex - self.span.start);
                    heirs[piece].ok_or(piece)
                }
                false => Ok(vertex),
            };
            match (resolve(u), resolve(v)) {
                (Ok(one), Ok(other)) if one != other || loops => continue,
                (Ok(_), Ok(_)) => {}
                (Ok(heir), Err(piece)) | (Err(piece), Ok(heir)) => heirs[piece] = Some(heir),
                (Err(one), Err(other)) => _ = pieces.union(one, other),
            }
            self.drop_pointing(edited, axis, pass);
            edited.dropped[axis][pass] = true;
        }
        (0..self.span.len()).map(|vertex| heirs[pieces.find_mut(vertex)]).collect()
    }

    /// In a tree that is given by parents, the heir is the nearest ancestor that stays.
    fn ancestors(&self, edited: &EditedTable, slot: SlotId, base: i128) -> Heirs {
        let parents =
            &edited.table.columns[slot][self.passes(edited, edited.model.slots[slot].axis)];
        let mut heirs = Heirs::new();
        for vertex in self.span.clone() {
            let position = (vertex + parents.len()).checked_sub(self.things);
            let parent = position.and_then(|position| self.thing(*parents.get(position)?, base));
            heirs.push(parent.and_then(|parent| match parent.checked_sub(self.span.start) {
                Some(removed) => heirs.get(removed).copied().flatten(),
                None => Some(parent),
            }));
        }
        heirs
    }

    /// Drops a row, if its list has a count of its own.
    pub fn drop_pointing(&self, edited: &mut EditedTable, axis: AxisId, pass: usize) {
        if let Some((rows, count)) = other_count(edited.model, axis, self.count) {
            edited.drop_row(rows, edited.above(axis, pass, rows), count);
        }
    }

    fn renumber(&self, edited: &mut EditedTable, slot: SlotId, base: i128, heirs: &Heirs) {
        let (model, axis) = (edited.model, edited.model.slots[slot].axis);
        // A range keeps the things that remain of it.
        let neighbour = self.span.start.saturating_sub(usize::from(!model.opens_range(slot)));
        for pass in self.passes(edited, axis) {
            let Some(thing) = self.thing(edited.table.columns[slot][pass], base) else { continue };
            let mut number = self.shifted(thing);
            if self.span.contains(&thing) {
                let heir = heirs.get(thing - self.span.start).copied().flatten();
                number = heir.map_or(neighbour, |heir| self.shifted(heir));
                if self.mending == Mending::Cascade {
                    self.drop_pointing(edited, axis, pass);
                }
            }
            edited.table.columns[slot][pass] = number as i128 + base;
        }
    }

    /// Whether the clause makes a slot take each value of its range once.
    pub fn is_permutation(&self, edited: &EditedTable, clause: &Clause) -> bool {
        let (true, &[slot]) = (clause.property.unique, &clause.slots[..]) else { return false };
        let groups = self.passes(edited, clause.group).len();
        match edited.model.slots[slot].purpose {
            Purpose::Pointer { count, .. } if count == self.count => {
                self.passes(edited, clause.rows).len() == groups * self.things
            }
            purpose => purpose == Purpose::Rank,
        }
    }
}
