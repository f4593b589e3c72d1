//! The statements that check the rules, the multisets and the properties.

use super::code::{Code, braced, quoted};
use crate::mistake::Place;
use crate::model::{AxisId, SlotId};
use crate::multiset::Change;
use crate::property::{Clause, PROPERTIES, Takes, graph::Demands};

impl Code<'_> {
    /// Properties come last, so that they may rely on the bounds of their values.
    pub fn check(&mut self, axis: AxisId) {
        let model = self.model;
        for rule in model.rules[..model.stated].iter().filter(|rule| rule.axis == axis) {
            let condition = self.condition(&rule.expr, rule.within);
            self.require(&condition, rule.place, axis);
        }
        let multisets = || model.multisets.iter().enumerate();
        for &child in &model.axes[axis].children {
            let own = multisets().filter(|(_, it)| it.queries == child);
            self.add(own.map(|(number, _)| format!("Multiset multiset{number};")));
            self.for_each(child, |code| code.check(child));
        }
        for (number, multiset) in multisets().filter(|(_, it)| it.queries == axis) {
            for (kind, change) in &multiset.changes {
                let call = match change {
                    Change::Add(slots) => format!("add({})", self.entry(slots)),
                    Change::Remove(slots) => format!("remove({})", self.entry(slots)),
                    Change::Pop => "pop()".to_owned(),
                };
                self.for_each(*kind, |code| code.add([format!("multiset{number}.{call};")]));
            }
        }
        // The other clauses only help to make inputs, and check nothing.
        let is_stated =
            |clause: &Clause| PROPERTIES.iter().any(|it| it.name == clause.property.name);
        for clause in model.clauses.iter().filter(|it| it.group == axis && is_stated(it)) {
            self.clause(clause);
        }
    }

    fn require(&mut self, condition: &str, place: Place, axis: AxisId) {
        let places = match &self.counters(axis)[..] {
            [] => String::new(),
            counters => format!(", {{{}}}", counters.join(", ")),
        };
        self.add([format!("require({condition}, {}{places});", quoted(self.spec.quote(place)))]);
    }

    /// Some values of the current pass, in braces.
    pub fn entry(&mut self, slots: &[SlotId]) -> String {
        let values = slots.iter().map(|&slot| self.member(slot, self.model.slots[slot].axis));
        format!("{{{}}}", Vec::from_iter(values).join(", "))
    }

    fn clause(&mut self, clause: &Clause) {
        let more = match (clause.property.takes, &clause.ends) {
            (Takes::Integers | Takes::Edges(Demands::Tree | Demands::Connected), [first, last]) => {
                format!(", {}, {}", self.value(first), self.value(last))
            }
            (Takes::Edges(Demands::Degree), _) => format!(", {}", self.value(&clause.amount)),
            (Takes::Word, _) => format!(", {}", self.alphabet(clause.slots[0])),
            _ => String::new(),
        };
        let lines = self.block(clause.group, |code| {
            code.add(["Rows rows;".to_owned()]);
            code.gather(clause, clause.group);
            code.require(
                &format!("is_{}(rows{more})", clause.property.name),
                clause.place,
                clause.group,
            );
        });
        self.add(braced("", &lines, ""));
    }

    /// Collects the rows of a clause that lie in the current pass of `axis`.
    fn gather(&mut self, clause: &Clause, axis: AxisId) {
        let model = self.model;
        if let Some(inner) = model.path(clause.rows).find(|&it| model.axes[it].parent == axis) {
            return self.for_each(inner, |code| code.gather(clause, inner));
        }
        let part = |&slot: &SlotId| match model.slots[slot].axis == axis {
            true => self.entry(&[slot]),
            false => self.member(slot, axis),
        };
        let row = match clause.is_of_words(model) {
            true => {
                format!("joined({{{}}})", Vec::from_iter(clause.slots.iter().map(part)).join(", "))
            }
            false => self.entry(&clause.slots),
        };
        self.add([format!("rows.push_back({row});")]);
    }
}
