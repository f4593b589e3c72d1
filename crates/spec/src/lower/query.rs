//! What the kinds of a `one of` do to a multiset and ask of it, and `occurs`.

use super::Lowering;
use super::names::word;
use super::term::{Scope, Typed, number};
use crate::mistake::{Place, Result};
use crate::model::{AxisId, AxisKind, Combine, Expr, Frequency, Interval, Role, SlotId};
use crate::multiset::{Change, Multiset, Stock};
use crate::syntax::{Chain, Form, Term};

impl<'a> Lowering<'a> {
    /// What stands after the colon of one kind of query.
    pub fn effects(&mut self, chains: &'a [Chain], kind: AxisId) -> Result<()> {
        for chain in chains {
            self.place = chain.place;
            let call = |name| Some((name, chain.call(name)?.split_first()?));
            let Some((name, (set, values))) = ["add", "remove", "pop"].into_iter().find_map(call)
            else {
                self.constraints.push((kind, chain));
                continue;
            };
            let multiset = self.open_multiset(set, kind)?;
            let entry = self.entry(values, kind)?;
            let change = match (name, values) {
                ("add", _) => Change::Add(entry),
                ("remove", [_, ..]) => Change::Remove(entry),
                ("pop", []) => Change::Pop,
                _ => return self.place.refuse("these are the wrong arguments", EXAMPLES),
            };
            self.change(multiset, kind, change)?;
        }
        Ok(())
    }

    fn open_multiset(&mut self, set: &Term, kind: AxisId) -> Result<usize> {
        let queries = self.model.axes[kind].parent;
        let is_free = |name: &&str| self.names.plain(name).is_none() && set.parts().is_empty();
        match (self.multiset(set), set.name().filter(is_free)) {
            (Some(known), _) if self.model.multisets[known].queries == queries => Ok(known),
            (None, Some(name)) => {
                let name = name.to_owned();
                self.model.multisets.push(Multiset { name, queries, changes: Vec::new() });
                Ok(self.model.multisets.len() - 1)
            }
            _ => set.place.refuse("a multiset needs a name of its own", EXAMPLES),
        }
    }

    pub fn multiset(&self, term: &Term) -> Option<usize> {
        self.model.multisets.iter().position(|multiset| Some(&*multiset.name) == term.name())
    }

    /// The slots of some single values on a line of this `kind`.
    fn entry(&self, values: &[Term], kind: AxisId) -> Result<Vec<SlotId>> {
        let slot = |value: &Term| {
            let name = value.name().filter(|_| value.parts().is_empty()).unwrap_or("?");
            let slot = self.meaning(name, Scope::new(kind, Some(kind)), value.place)?.slot;
            if [kind, self.model.axes[kind].parent].contains(&self.model.slots[slot].axis) {
                return Ok(slot);
            }
            value.place.refuse("a multiset holds single values of the query's own line", EXAMPLES)
        };
        values.iter().map(slot).collect()
    }

    /// A query takes out before it puts in, and needs what it takes out to be there.
    fn change(&mut self, multiset: usize, kind: AxisId, change: Change) -> Result<()> {
        let changes = &mut self.model.multisets[multiset].changes;
        let is_taking = |it: &&(AxisId, Change)| it.0 == kind && !matches!(it.1, Change::Add(_));
        let taken = changes.iter().filter(is_taking).count() as i128;
        let (needed, entry) = match &change {
            Change::Add(_) => (0, None),
            Change::Remove(_) if taken > 0 => {
                return self.place.refuse("a query can remove only one entry", EXAMPLES);
            }
            Change::Remove(entry) => (1, Some(entry.clone())),
            Change::Pop => (taken + 1, None),
        };
        changes.insert(if needed > 0 { 0 } else { changes.len() }, (kind, change));
        let size = self.stock(multiset, Vec::new(), kind)?;
        self.require(kind, size, Expr::Const(needed), Interval::at_least(0))?;
        let Some(entry) = entry else { return Ok(()) };
        let copies = self.stock(multiset, entry, kind)?;
        self.require(kind, copies, Expr::Const(1), Interval::at_least(0))
    }

    fn stock(&mut self, multiset: usize, entry: Vec<SlotId>, kind: AxisId) -> Result<Expr> {
        let Multiset { name, queries, .. } = &self.model.multisets[multiset];
        let names = Vec::from_iter(entry.iter().map(|&slot| self.model.slots[slot].name.as_str()));
        let (name, axis) = match entry.is_empty() {
            true => (format!("size({name})"), *queries),
            false => (format!("count({name}, {})", names.join(", ")), kind),
        };
        let slot = self.add_slot(&name, axis, Role::Stock(Stock { multiset, entry }))?;
        self.check_multisets().map(|()| Expr::Slot(slot))
    }

    /// Entries that are compared must be alike, and nobody knows which ones a `pop` leaves.
    fn check_multisets(&self) -> Result<()> {
        let kinds = |entry: &[SlotId]| {
            Vec::from_iter(entry.iter().map(|&slot| &self.model.slots[slot].spelling))
        };
        for slot in &self.model.slots {
            let Role::Stock(Stock { multiset, entry }) = &slot.role else { continue };
            for (_, change) in
                self.model.multisets[*multiset].changes.iter().filter(|_| !entry.is_empty())
            {
                let (message, help) = match change {
                    Change::Pop => (
                        "`pop` takes out any entry, so it is not known which ones are left",
                        "ask only for `size`, or use `remove`",
                    ),
                    Change::Add(other) if kinds(other) != kinds(entry) => {
                        ("the entries of this multiset are not alike", "give each the same values")
                    }
                    _ => continue,
                };
                return self.place.refuse(message, help);
            }
        }
        Ok(())
    }

    pub fn size_of(&mut self, set: &Term) -> Result<Typed> {
        let Some(multiset) = self.multiset(set) else {
            return set.place.refuse("no query adds to a multiset of this name", EXAMPLES);
        };
        let axis = self.model.multisets[multiset].queries;
        Ok(Typed {
            expr: self.stock(multiset, Vec::new(), axis)?,
            kind: number(0),
            axis,
            home: axis,
        })
    }

    /// Requires that a value or a tuple is in a multiset, or that it is not.
    pub fn hold(
        &mut self,
        values: &Term,
        multiset: usize,
        is_in: bool,
        scope: Scope,
    ) -> Result<()> {
        let Some(kind) = scope.alternative.filter(|&kind| kind == scope.block) else {
            return self.place.refuse("this is about one kind of query", EXAMPLES);
        };
        let is_tuple = matches!(values.form, Form::Tuple(_));
        let entry =
            self.entry(if is_tuple { values.parts() } else { std::slice::from_ref(values) }, kind)?;
        let within = if is_in { Interval::at_least(1) } else { Interval::at_most(0) };
        let copies = self.stock(multiset, entry, kind)?;
        self.require(kind, copies, Expr::Const(0), within)?;
        let size = self.stock(multiset, Vec::new(), kind)?;
        self.require(kind, size, Expr::Const(is_in.into()), Interval::at_least(0))
    }

    /// `occurs(2)`: some query is of this kind, or of one in a set of kinds.
    pub fn occurs(&mut self, arguments: &[Term], block: AxisId, place: Place) -> Result<()> {
        let help = "write `occurs(2)` for one kind, or `occurs({2, 3})` for either of two";
        let kinds = match arguments {
            [Term { form: Form::Set(kinds), .. }] => kinds,
            [_] => arguments,
            _ => return place.refuse("this could mean all of them, or any of them", help),
        };
        let words = Result::<Vec<_>>::from_iter(kinds.iter().map(|kind| word(self.spec, kind)))?;
        let model = &self.model;
        let lists = (0..model.axes.len()).filter(|&axis| {
            model.axes[axis].kind == AxisKind::Queries && model.encloses(block, axis)
        });
        let lists = lists.filter_map(|axis| {
            let tag = model.axes[axis].values[0];
            let values = words.iter().map(|word| model.slots[tag].spelling.read(word.as_bytes()));
            Some((axis, tag, Option::<Vec<_>>::from_iter(values)?))
        });
        let Ok([(queries, of, values)]) = <[_; 1]>::try_from(Vec::from_iter(lists)) else {
            let help = "name a kind that one `one of` has, or indent this line under it";
            return place.refuse("it is not clear which queries this is about", help);
        };
        let within = self.common(block, model.axes[queries].parent);
        let count =
            self.fold(&Combine::Sum, Expr::Slot(of).among(values.clone()), queries, within)?;
        if let Expr::Slot(total) = count {
            self.model.frequencies.push(Frequency { total, of, values });
        }
        self.require(within, count, Expr::Const(1), Interval::at_least(0))
    }
}

const EXAMPLES: &str =
    "after the colon of a query, write `add(S, x)`, `remove(S, x)`, `pop(S)` or `x not in S`";
