//! Edits of structure. A count says how many things there are: elements, vertices, rows or cases.
//! Removing some lowers the count, shortens each list of them and renumbers what points at them.

use std::ops::Range;

use petgraph::unionfind::UnionFind;

use super::draft::Draft;
use super::{Edits, LEVELS};
use crate::cuts::spans;
use crate::input::Table;
use crate::model::{AxisId, AxisKind, Expr, Model, SlotId, Test, Usage};

/// Plain removals at each level, then the other ways at each level, then merges.
pub const PASSES: u32 = 2 * LEVELS + 1;
/// A count that is larger than this has no list, and is lowered as a plain number.
const MOST_THINGS: i128 = 2 * crate::model::MOST_VALUES as i128;

#[derive(Debug, Clone)]
pub enum Removal {
    Things {
        count: SlotId,
        pass: usize,
        span: Range<usize>,
        way: Way,
    },
    /// Joins the lists of a pass and of the next.
    Merge {
        axis: AxisId,
        pass: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    /// What pointed at a removed thing points at a neighbour. Edges are contracted.
    Redirect,
    /// The rows that pointed at a removed thing go too.
    Cascade,
    /// Pointers keep their values, for they may be mere numbers.
    KeepValues,
    /// A neighbour takes over the removed numbers.
    Absorb,
    /// The numbers that remain become as large as they can be.
    Inflate,
}

pub fn edits<'a>(model: &'a Model, table: &'a Table, pass: u32) -> Edits<'a, Removal> {
    if pass == 2 * LEVELS {
        return merges(model, table);
    }
    let level = pass % LEVELS;
    let is_count = |&slot: &SlotId| {
        model.slots[slot].usage == Usage::Count || pointers(model, slot).next().is_some()
    };
    Box::new(model.values().filter(is_count).flat_map(move |count| {
        let ways = ways(model, count, pass >= LEVELS);
        let things =
            table.columns[count].iter().enumerate().filter(|(_, n)| (1..MOST_THINGS).contains(n));
        things.flat_map(move |(pass, &things)| {
            let spare = things - model.ranges[count].low;
            let spans =
                spans(things as usize, level).filter(move |span| span.len() as i128 <= spare);
            let ways = ways.clone();
            spans.flat_map(move |span| {
                ways.clone().into_iter().map(move |way| Removal::Things {
                    count,
                    pass,
                    span: span.clone(),
                    way,
                })
            })
        })
    }))
}

fn ways(model: &Model, count: SlotId, further: bool) -> Vec<Way> {
    let is_vertex = |slot| model.properties_of(slot).any(|property| property.is_of_edges());
    let in_rows = |slot: SlotId| other_count(model, model.slots[slot].axis, count).is_some();
    let numbers = lists(model, count).any(|axis| plain_numbers(model, axis).next().is_some());
    let ways = match further {
        false => vec![
            (Way::Redirect, true),
            (Way::Cascade, pointers(model, count).any(|(slot, _)| in_rows(slot))),
        ],
        true => vec![
            (Way::KeepValues, pointers(model, count).any(|(slot, _)| !is_vertex(slot))),
            (Way::Absorb, numbers),
            (Way::Inflate, numbers),
        ],
    };
    ways.into_iter().filter_map(|(way, useful)| useful.then_some(way)).collect()
}

fn merges<'a>(model: &'a Model, table: &'a Table) -> Edits<'a, Removal> {
    let joins = move |&axis: &AxisId| {
        let about = &model.axes[axis];
        about.kind != AxisKind::Queries
            && about.length.shifted_slot().is_some()
            && about.values.iter().any(|&slot| model.slots[slot].usage == Usage::Count)
    };
    Box::new((1..model.axes.len()).filter(joins).flat_map(move |axis| {
        let lists = table.starts[axis].windows(2);
        lists.flat_map(move |ends| {
            (ends[0] + 1..ends[1]).map(move |next| Removal::Merge { axis, pass: next as usize - 1 })
        })
    }))
}

/// The slots that point at the things of a count, each with the number of the first thing.
fn pointers(model: &Model, of: SlotId) -> impl Iterator<Item = (SlotId, i128)> {
    model.values().filter_map(move |slot| match model.slots[slot].usage {
        Usage::Pointer { count, base } if count == of => Some((slot, base)),
        _ => None,
    })
}

fn lists(model: &Model, count: SlotId) -> impl Iterator<Item = AxisId> {
    (1..model.axes.len()).filter(move |&axis| model.axes[axis].length.slots().contains(&count))
}

fn plain_numbers(model: &Model, axis: AxisId) -> impl Iterator<Item = SlotId> {
    let plain = |&slot: &SlotId| {
        model.slots[slot].unit().is_some() && model.slots[slot].usage == Usage::Plain
    };
    model.axes[axis].values.iter().copied().filter(plain)
}

/// The nearest list at or above `axis` and the count that it has, if that is not `count`.
fn other_count(model: &Model, axis: AxisId, count: SlotId) -> Option<(AxisId, SlotId)> {
    let rows = model.path(axis).find(|&axis| model.axes[axis].kind != AxisKind::Alternative)?;
    let (other, _) = model.axes[rows].length.shifted_slot()?;
    let is_own =
        model.slots[other].axis == model.axes[rows].parent && model.slots[other].kind().is_some();
    (other != count && is_own && model.depth(other) >= model.depth(count)).then_some((rows, other))
}

impl Removal {
    pub fn apply(&self, draft: &mut Draft) -> Option<()> {
        match *self {
            Self::Things { count, pass, ref span, way } => {
                let things = *draft.table.columns.get(count)?.get(pass)?;
                (span.end as i128 <= things).then_some(())?;
                Cut { count, pass, things: things as usize, span: span.clone(), way }.apply(draft);
                Some(())
            }
            Self::Merge { axis, pass } => merge(draft, axis, pass),
        }
    }
}

fn merge(draft: &mut Draft, axis: AxisId, pass: usize) -> Option<()> {
    let model = draft.model;
    *draft.dropped.get_mut(axis)?.get_mut(pass + 1)? = true;
    drop_row(draft, axis, pass + 1, model.axes[axis].length.shifted_slot()?.0);
    for &count in
        model.axes[axis].values.iter().filter(|&&slot| model.slots[slot].usage == Usage::Count)
    {
        let shift = draft.table.columns[count][pass];
        for (slot, _) in pointers(model, count) {
            let second = draft.under(axis, pass + 1, model.slots[slot].axis);
            draft.table.columns[slot][second]
                .iter_mut()
                .for_each(|value| *value = value.saturating_add(shift));
        }
        draft.table.columns[count][pass] =
            shift.saturating_add(draft.table.columns[count][pass + 1]);
    }
    for &child in &model.axes[axis].children {
        draft.table.starts[child][pass + 1] = draft.table.starts[child][pass + 2];
    }
    Some(())
}

/// The pass of `outer` that holds a pass of `axis`.
fn above(draft: &Draft, axis: AxisId, pass: usize, outer: AxisId) -> usize {
    let path = draft.model.path(axis).take_while(|&axis| axis != outer);
    path.fold(pass, |pass, axis| {
        draft.table.starts[axis].partition_point(|&start| start as usize <= pass) - 1
    })
}

/// Drops a pass and lowers the count of its list.
fn drop_row(draft: &mut Draft, axis: AxisId, pass: usize, count: SlotId) {
    draft.dropped[axis][pass] = true;
    let at = above(draft, axis, pass, draft.model.slots[count].axis);
    if let Some(value) = draft.table.columns[count].get_mut(at) {
        *value -= 1;
    }
}

/// The removal of a span of the things, which are numbered from 0 here.
struct Cut {
    count: SlotId,
    pass: usize,
    things: usize,
    span: Range<usize>,
    way: Way,
}

impl Cut {
    fn passes(&self, draft: &Draft, axis: AxisId) -> Range<usize> {
        draft.under(draft.model.slots[self.count].axis, self.pass, axis)
    }

    fn apply(&self, draft: &mut Draft) {
        let model = draft.model;
        let mut graphs: Vec<AxisId> = Vec::new();
        let mut heirs = None;
        for (slot, base) in pointers(model, self.count) {
            let edges = model.properties_of(slot).find(|property| property.is_of_edges());
            let ends = edges
                .map(|edges| [edges.slots[0], edges.slots[1]])
                .or(crate::generate::edge(model, slot));
            if let Some(ends) = ends.filter(|_| {
                heirs.is_none() && self.way == Way::Redirect
                    || edges.is_some() && heirs.is_none() && self.way != Way::Cascade
            }) {
                graphs.push(model.slots[slot].axis);
                heirs = Some(self.contract(draft, ends, base));
            } else if heirs.is_none()
                && self.way != Way::KeepValues
                && crate::generate::is_parent(model, slot)
            {
                heirs = Some(self.ancestors(draft, slot, base));
            }
        }
        for axis in lists(model, self.count).filter(|axis| !graphs.contains(axis)) {
            for parent_pass in self.passes(draft, model.axes[axis].parent) {
                self.shorten(draft, axis, parent_pass);
            }
        }
        for (slot, base) in pointers(model, self.count) {
            self.renumber(draft, slot, base, heirs.as_deref());
        }
        draft.table.columns[self.count][self.pass] -= self.span.len() as i128;
        for property in
            model.properties.iter().filter(|p| matches!(p.test, Test::Simple | Test::Distinct))
        {
            if property
                .slots
                .iter()
                .any(|&slot| pointers(model, self.count).any(|pointer| pointer.0 == slot))
            {
                self.drop_repeats(draft, property);
            }
        }
    }

    /// Drops as many passes of one list as the lower count takes from its length.
    fn shorten(&self, draft: &mut Draft, axis: AxisId, parent_pass: usize) {
        let (model, about) = (draft.model, &draft.model.axes[axis]);
        let list = draft.table.list(axis, parent_pass).unwrap_or_default();
        let (start, length) = match about.length {
            Expr::Slot(_) => (self.span.start, self.span.len()),
            // In `p[2..n]`, the first thing has no element.
            _ if let Some((_, offset)) = about.length.shifted_slot() => (
                self.span.start.saturating_sub(usize::from(offset < 0 && about.first > 1)),
                self.span.len(),
            ),
            _ => (
                self.span.start * list.len() / self.things,
                self.span.len() * list.len() / self.things,
            ),
        };
        let length = length.min(list.len());
        let start = list.start + start.min(list.len() - length);
        let gone = start..start + length;
        draft.dropped[axis][gone.clone()].fill(true);
        for slot in plain_numbers(model, axis) {
            let column = &mut draft.table.columns[slot];
            let neighbour = if gone.start > list.start { gone.start - 1 } else { gone.end };
            match self.way {
                Way::Absorb if list.contains(&neighbour) => {
                    column[neighbour] = column[gone.clone()]
                        .iter()
                        .fold(column[neighbour], |sum, &value| sum.saturating_add(value));
                }
                Way::Inflate => column[list.clone()].iter_mut().for_each(|value| {
                    *value =
                        if *value < 0 { model.ranges[slot].low } else { model.ranges[slot].high };
                }),
                _ => {}
            }
        }
    }

    fn thing(&self, value: i128, base: i128) -> Option<usize> {
        usize::try_from(value - base).ok().filter(|&thing| thing < self.things)
    }

    /// Merges each removed vertex into a neighbour and drops the edge between them.
    /// Returns, for each removed vertex, the one that takes its place.
    fn contract(&self, draft: &mut Draft, [u, v]: [SlotId; 2], base: i128) -> Vec<Option<usize>> {
        let axis = draft.model.slots[u].axis;
        let mut pieces = UnionFind::<usize>::new(self.span.len());
        let mut heirs = vec![None; self.span.len()];
        let loops =
            !draft.model.links.iter().any(|link| link.unequal && [u, v].contains(&link.left));
        for pass in self.passes(draft, axis) {
            let [Some(a), Some(b)] =
                [u, v].map(|end| self.thing(draft.table.columns[end][pass], base))
            else {
                continue;
            };
            // An end is a vertex that stays, or a piece of removed ones that has no heir yet.
            let mut resolve = |vertex: usize| match self.span.contains(&vertex) {
                true => {
                    let piece = pieces.find_mut(vertex - self.span.start);
                    heirs[piece].ok_or(piece)
                }
                false => Ok(vertex),
            };
            match (resolve(a), resolve(b)) {
                (Ok(one), Ok(other)) if one != other || loops => continue,
                (Ok(_), Ok(_)) => {}
                (Ok(heir), Err(piece)) | (Err(piece), Ok(heir)) => heirs[piece] = Some(heir),
                (Err(one), Err(other)) => drop(pieces.union(one, other)),
            }
            self.drop_pointing(draft, axis, pass);
            draft.dropped[axis][pass] = true;
        }
        (0..self.span.len()).map(|vertex| heirs[pieces.find(vertex)]).collect()
    }

    /// For each removed vertex of a tree that is given by parents, its nearest ancestor that stays.
    fn ancestors(&self, draft: &Draft, slot: SlotId, base: i128) -> Vec<Option<usize>> {
        let parents = &draft.table.columns[slot][self.passes(draft, draft.model.slots[slot].axis)];
        let mut heirs: Vec<Option<usize>> = Vec::new();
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

    /// Drops a row of a list that has a count of its own.
    fn drop_pointing(&self, draft: &mut Draft, axis: AxisId, pass: usize) {
        if let Some((rows, count)) = other_count(draft.model, axis, self.count) {
            let row = above(draft, axis, pass, rows);
            if !draft.dropped[rows][row] {
                drop_row(draft, rows, row, count);
            }
        }
    }

    fn renumber(
        &self,
        draft: &mut Draft,
        slot: SlotId,
        base: i128,
        heirs: Option<&[Option<usize>]>,
    ) {
        let (model, axis) = (draft.model, draft.model.slots[slot].axis);
        let passes = self.passes(draft, axis);
        let is_vertex = model.properties_of(slot).any(|property| property.is_of_edges());
        if self.way == Way::KeepValues && !is_vertex
            || model.has(slot, &Test::Distinct) && passes.len() == self.things
        {
            return self.keep_order(draft, slot, base);
        }
        let shifted =
            |thing: usize| if thing < self.span.start { thing } else { thing - self.span.len() };
        let opens = model.opens_range(slot) && !is_vertex && heirs.is_none();
        for pass in passes {
            let Some(thing) = self.thing(draft.table.columns[slot][pass], base) else { continue };
            let heir = if self.span.contains(&thing) {
                if self.way == Way::Cascade {
                    self.drop_pointing(draft, axis, pass);
                }
                let neighbour = self.span.start.saturating_sub(usize::from(!opens));
                heirs.and_then(|heirs| heirs[thing - self.span.start]).map_or(neighbour, shifted)
            } else {
                shifted(thing)
            };
            draft.table.columns[slot][pass] = heir as i128 + base;
        }
    }

    /// Closes the gaps in a permutation. Other values stay as they are.
    fn keep_order(&self, draft: &mut Draft, slot: SlotId, base: i128) {
        let axis = draft.model.slots[slot].axis;
        let passes = self.passes(draft, axis);
        if draft.model.has(slot, &Test::Distinct) && passes.len() == self.things {
            let mut kept = Vec::from_iter(passes.filter(|&pass| !draft.dropped[axis][pass]));
            let column = &mut draft.table.columns[slot];
            kept.sort_by_key(|&pass| column[pass]);
            kept.into_iter().zip(base..).for_each(|(pass, rank)| column[pass] = rank);
        }
    }

    /// Drops the rows that renumbering has made equal to an earlier one.
    fn drop_repeats(&self, draft: &mut Draft, property: &crate::model::Property) {
        let mut seen = foldhash::HashSet::default();
        if !draft.model.encloses(draft.model.slots[self.count].axis, property.group) {
            return;
        }
        for group in self.passes(draft, property.group) {
            seen.clear();
            for pass in draft.under(property.group, group, property.rows) {
                let mut row = Vec::from_iter(
                    crate::check::row(draft.model, &draft.table, property, pass).flatten().copied(),
                );
                if property.test == Test::Simple {
                    row.sort_unstable();
                }
                if !draft.dropped[property.rows][pass] && !seen.insert(row) {
                    self.drop_pointing(draft, property.rows, pass);
                }
            }
        }
    }
}
