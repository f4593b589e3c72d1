//! A multiset that the queries of a `one of` add to, take from and ask about.
//!
//! What a query requires of it is a rule on a [`Stock`], so it is checked and solved as any other.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use crate::input::{Cursor, Table};
use crate::model::{AxisId, Expr, Model, Role, SlotId};
use crate::shrink::EditedTable;

/// It is empty before the first query of each list.
#[derive(Debug)]
pub struct Multiset {
    pub name: String,
    pub queries: AxisId,
    /// What each kind of query does to it.
    pub changes: Vec<(AxisId, Change)>,
}

#[derive(Debug)]
pub enum Change {
    Add(Vec<SlotId>),
    Remove(Vec<SlotId>),
    /// Takes out some entry. Nobody knows which, so nothing may ask for one after that.
    Pop,
}

/// What a multiset holds just before a query.
#[derive(Debug, PartialEq)]
pub struct Stock {
    pub multiset: usize,
    /// The values whose copies are counted. With none, all entries are.
    pub entry: Vec<SlotId>,
}

#[derive(Clone, Default)]
pub struct Contents {
    pub copies: IndexMap<Vec<i128>, u32, FixedState>,
    size: i128,
    /// The query that comes next.
    next: usize,
}

impl Stock {
    pub fn value(&self, cursor: &mut Cursor, table: &Table) -> Option<i128> {
        let (model, multiset) = (cursor.model, &cursor.model.multisets[self.multiset]);
        let (query, first) =
            (cursor.at[multiset.queries], cursor.list(table, multiset.queries).start);
        let contents = &mut cursor.contents[self.multiset];
        if !(first + 1..=query).contains(&contents.next) {
            *contents = Contents { next: first, ..Contents::default() };
        }
        for earlier in contents.next..query {
            contents.change(model, table, multiset, earlier);
        }
        contents.next = query;
        self.in_contents(contents, model, table, query)
    }

    fn in_contents(
        &self,
        all: &Contents,
        model: &Model,
        table: &Table,
        query: usize,
    ) -> Option<i128> {
        if self.entry.is_empty() {
            return Some(all.size);
        }
        let entry =
            entry(model, table, model.multisets[self.multiset].queries, query, &self.entry)?;
        Some(all.copies.get(&entry).map_or(0, |&copies| copies.into()))
    }
}

/// The values of these slots in one query, as far as the table holds them.
fn entry(
    model: &Model,
    table: &Table,
    queries: AxisId,
    query: usize,
    slots: &[SlotId],
) -> Option<Vec<i128>> {
    let value = |&slot: &SlotId| {
        let pass = table.under(model, queries, query, model.slots[slot].axis).next()?;
        table.columns[slot].get(pass).copied()
    };
    slots.iter().map(value).collect()
}

fn is_of_kind(table: &Table, query: usize, kind: AxisId) -> bool {
    table.list(kind, query).is_some_and(|passes| !passes.is_empty())
}

impl Contents {
    fn change(&mut self, model: &Model, table: &Table, multiset: &Multiset, query: usize) {
        let entry = |slots| entry(model, table, multiset.queries, query, slots).unwrap_or_default();
        for (_, change) in multiset.changes.iter().filter(|it| is_of_kind(table, query, it.0)) {
            self.size += if let Change::Add(_) = change { 1 } else { -1 };
            match change {
                Change::Add(slots) => *self.copies.entry(entry(slots)).or_default() += 1,
                Change::Remove(slots) => match self.copies.get_full_mut(&entry(slots)) {
                    Some((position, _, 1)) => _ = self.copies.swap_remove_index(position),
                    Some((.., copies)) => *copies -= 1,
                    None => {}
                },
                Change::Pop => {}
            }
        }
    }
}

/// Drops each query that has lost what it needs, now that shrinking has taken others out.
pub fn mend(edited: &mut EditedTable) {
    let model = edited.model;
    for (position, multiset @ &Multiset { queries, .. }) in model.multisets.iter().enumerate() {
        let Some((count, _)) = model.axes[queries].length.shifted_slot() else { continue };
        let needs = model.rules.iter().filter_map(|rule| match rule.expr {
            Expr::Slot(slot) if let Role::Stock(stock) = &model.slots[slot].role => {
                (stock.multiset == position).then_some((rule, stock))
            }
            _ => None,
        });
        let needs = Vec::from_iter(needs);
        for list in 0..edited.table.count(model.axes[queries].parent) {
            let mut contents = Contents::default();
            for query in edited.table.list(queries, list).unwrap_or_default() {
                let table = &edited.table;
                let is_allowed = needs.iter().all(|(rule, stock)| {
                    let held = || stock.in_contents(&contents, model, table, query);
                    !is_of_kind(table, query, rule.axis)
                        || held().is_some_and(|held| rule.within.contains(held))
                });
                if !is_allowed {
                    edited.drop_row(queries, query, count);
                } else if !edited.dropped[queries][query] {
                    contents.change(model, table, multiset, query);
                }
            }
        }
    }
}
