//! Whether a table keeps every rule and property. Each input passes here, however it was made.

use std::ops::Range;

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use petgraph::graph::DiGraph;
use petgraph::unionfind::UnionFind;

use crate::input::{Cursor, Table};
use crate::mistake::Place;
use crate::model::{AxisId, BRACKETS, Kind, Model, Property, ROOT, Rule, SlotId, Test};

/// A constraint that does not hold.
pub struct Breach {
    pub place: Place,
    /// The pass of each axis where it was found.
    pub at: Vec<usize>,
    /// The slots whose values there show it.
    pub slots: Vec<SlotId>,
    pub remark: String,
}

impl Breach {
    pub fn of(rule: &Rule, cursor: &Cursor) -> Self {
        let slots = rule.expr.slots();
        Self { place: rule.place, at: cursor.at.clone(), slots, remark: String::new() }
    }
}

pub fn check(model: &Model, table: &Table) -> Result<(), Breach> {
    let mut rules = vec![Vec::new(); model.axes.len()];
    model.rules.iter().for_each(|rule| rules[rule.axis].push(rule));
    Checker { model, table, rules, cursor: Cursor::new(model) }.pass(ROOT)
}

/// Whether the rule holds in some pass of its axis.
pub fn holds_somewhere(model: &Model, table: &Table, rule: &Rule) -> bool {
    fn search(path: &[AxisId], cursor: &mut Cursor, table: &Table, rule: &Rule) -> bool {
        let Some((&axis, rest)) = path.split_last() else { return holds(cursor, table, rule) };
        cursor.list(table, axis).any(|pass| {
            cursor.at[axis] = pass;
            search(rest, cursor, table, rule)
        })
    }
    search(&Vec::from_iter(model.path(rule.axis)), &mut Cursor::new(model), table, rule)
}

fn holds(cursor: &mut Cursor, table: &Table, rule: &Rule) -> bool {
    cursor.value(table, &rule.expr).is_some_and(|value| rule.within.contains(value))
}

/// What a property compares in one of its rows: a value or a whole word for each slot.
pub fn row<'a>(
    model: &'a Model,
    table: &'a Table,
    property: &'a Property,
    pass: usize,
) -> impl Iterator<Item = &'a [i128]> {
    property.slots.iter().map(move |&slot| {
        &table.columns[slot][table.under(model, property.rows, pass, model.slots[slot].axis)]
    })
}

struct Checker<'a> {
    model: &'a Model,
    table: &'a Table,
    rules: Vec<Vec<&'a Rule>>,
    cursor: Cursor<'a>,
}

/// The row where a property fails, if one row is to blame, and what to say about it.
type Failure = (Option<usize>, String);

impl Checker<'_> {
    /// Properties come last, so that they may rely on the rules.
    fn pass(&mut self, axis: AxisId) -> Result<(), Breach> {
        let (model, table) = (self.model, self.table);
        if let Some(rule) = self.rules[axis].iter().find(|r| !holds(&mut self.cursor, table, r)) {
            return Err(Breach::of(rule, &self.cursor));
        }
        for &child in &model.axes[axis].children {
            for pass in self.cursor.list(table, child) {
                self.cursor.at[child] = pass;
                self.pass(child)?;
            }
        }
        for property in model.properties.iter().filter(|property| property.group == axis) {
            let rows = table.under(model, axis, self.cursor.at[axis], property.rows);
            if let Some((row, remark)) = self.failure(property, rows) {
                let mut at = self.cursor.at.clone();
                let mut slots = Vec::new();
                for (row, &slot) in row.into_iter().cycle().zip(&property.slots) {
                    let axis = model.slots[slot].axis;
                    at[axis] = table.under(model, property.rows, row, axis).start;
                    slots.push(slot);
                }
                return Err(Breach { place: property.place, at, slots, remark });
            }
        }
        Ok(())
    }

    fn failure(&mut self, property: &Property, mut rows: Range<usize>) -> Option<Failure> {
        let (model, table) = (self.model, self.table);
        let column = |position: usize| &table.columns[property.slots[position]];
        let edge = |row: usize| (column(0)[row], column(1)[row]);
        let blame =
            |row: Option<usize>, remark: &str| row.map(|row| (Some(row), remark.to_owned()));
        let plain = property.slots.iter().all(|&slot| model.slots[slot].axis == property.rows);
        match &property.test {
            Test::Distinct | Test::Simple => {
                let repeated = match property.slots.len() {
                    _ if property.test == Test::Simple => first_repeat(rows, |row| {
                        (edge(row).0.min(edge(row).1), edge(row).0.max(edge(row).1))
                    }),
                    1 if plain => {
                        first_repeated_value(&column(0)[rows.clone()]).map(|at| rows.start + at)
                    }
                    2 if plain => first_repeat(rows, edge),
                    _ => {
                        first_repeat(rows, |pass| Vec::from_iter(row(model, table, property, pass)))
                    }
                };
                blame(repeated, "a repeat")
            }
            Test::Sorted => {
                let fall = rows.skip(1).find(|&row| column(0)[row] < column(0)[row - 1]);
                blame(fall, "less than the value before it")
            }
            Test::Balanced => {
                let Some(Kind::Letter(alphabet)) = model.slots[property.slots[0]].kind() else {
                    return None;
                };
                let (mut awaited, last) = (Vec::new(), rows.clone().last());
                let stray = rows.find(|&row| {
                    let letter = alphabet[column(0)[row] as usize];
                    awaited.extend(BRACKETS.iter().filter(|pair| pair[0] == letter).map(|p| p[1]));
                    BRACKETS.iter().any(|pair| pair[1] == letter) && awaited.pop() != Some(letter)
                });
                blame(stray, "a closing bracket has no match")
                    .or(blame(last.filter(|_| !awaited.is_empty()), "a bracket is left open"))
            }
            Test::Connected(ends) => {
                let [first, last] = ends.each_ref().map(|end| self.cursor.value(table, end));
                // A rule has made sure that there is at most one vertex more than there are edges.
                let (first, vertices) = (first?, usize::try_from(last? - first? + 1).ok()?);
                let mut pieces = UnionFind::<usize>::new(vertices);
                for (u, v) in rows.map(edge) {
                    pieces.union((u - first) as usize, (v - first) as usize);
                }
                let apart = first + (1..vertices).find(|&vertex| !pieces.equiv(0, vertex))? as i128;
                Some((None, format!("no path joins {first} and {apart}")))
            }
            Test::Acyclic => {
                let mut numbers = HashMap::new();
                let mut number = |vertex| {
                    let next = numbers.len() as u32;
                    *numbers.entry(vertex).or_insert(next)
                };
                let edges = rows.map(edge).map(|(u, v)| (number(u), number(v)));
                let graph = DiGraph::<(), ()>::from_edges(edges);
                let cycle = petgraph::algo::toposort(&graph, None).err();
                cycle.map(|_| (None, "the edges form a cycle".to_owned()))
            }
        }
    }
}

fn first_repeat<Key: Eq + std::hash::Hash>(
    mut rows: Range<usize>,
    key: impl Fn(usize) -> Key,
) -> Option<usize> {
    let mut seen = HashSet::with_capacity(rows.len());
    rows.find(|&row| !seen.insert(key(row)))
}

/// Values that lie close together, as in a permutation, need no hashing.
fn first_repeated_value(values: &[i128]) -> Option<usize> {
    let (least, most) = (*values.iter().min()?, *values.iter().max()?);
    if most.abs_diff(least) > 16 * values.len() as u128 {
        return first_repeat(0..values.len(), |at| values[at]);
    }
    let mut seen = vec![false; (most - least) as usize + 1];
    values.iter().position(|value| std::mem::replace(&mut seen[(value - least) as usize], true))
}
