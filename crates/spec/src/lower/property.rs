//! Properties such as `tree(u, v)`. Whatever part of one is arithmetic becomes a rule, so that the
//! solver leaves room for the rest: a tree is a connected graph with one edge less than vertices.

use super::comparison::{apart, unequal};
use super::derive::End;
use super::term::Scope;
use super::{Lowering, difference};
use crate::mistake::{Place, Result};
use crate::model::{
    AxisId, BRACKETS, Combine, Expr, Interval, Kind, Link, Op, Property, Purpose, ROOT, SlotId,
    Test,
};
use crate::syntax::{Chain, Form, Term};

const PROPERTIES: &str = "the properties are `distinct(a, ...)`, `sorted(a)`, `permutation(p)`, \
    `balanced(s)`, and `tree`, `connected`, `simple` and `acyclic` of `(u, v)`";

/// What a property is about.
struct Subject {
    slots: Vec<SlotId>,
    rows: AxisId,
    group: AxisId,
    /// The number of rows in a group.
    count: Expr,
    place: Place,
}

impl Lowering<'_> {
    pub(super) fn property(&mut self, chain: &Chain, block: AxisId) -> Result<()> {
        let place = chain.place;
        let Form::Call(name, arguments) = &chain.lists[0][0].form else {
            let help = "a comma makes a list only between two names, as in `1 <= n, q <= 100`";
            return place.refuse("this is not compared with anything", help);
        };
        let arity = match name.as_str() {
            "distinct" => arguments.len(),
            "sorted" | "permutation" | "balanced" => 1,
            "tree" | "connected" | "simple" | "acyclic" => 2,
            _ => 0,
        };
        if arity != arguments.len() {
            return place
                .refuse(format!("there is no property `{name}` of these arguments"), PROPERTIES);
        }
        let subject = self.subject(name, arguments, block, place)?;
        let kinds = Vec::from_iter(
            subject.slots.iter().filter_map(|&s| self.model.slots[s].kind().cloned()),
        );
        let words = subject.slots.iter().any(|&slot| self.model.slots[slot].axis != subject.rows);
        let integers = kinds.iter().all(|kind| matches!(kind, Kind::Number { digits: 0, .. }));
        match (name.as_str(), &kinds[..]) {
            ("distinct", _) => self.distinct(&subject, words),
            ("sorted", _) if !words => self.add_property(Test::Sorted, &subject),
            ("balanced", [Kind::Letter(alphabet)]) => self.balanced(&subject, alphabet),
            ("permutation", _) if integers => self.permutation(&subject),
            ("tree" | "connected" | "simple" | "acyclic", _) if integers => {
                self.graph(name, &subject)
            }
            ("balanced", _) => place.refuse("only a word can be balanced", "add `s in \"()\"`"),
            _ => place
                .refuse(format!("`{name}` does not apply to such values"), "use it on integers"),
        }
    }

    fn subject(
        &mut self,
        name: &str,
        arguments: &[Term],
        block: AxisId,
        place: Place,
    ) -> Result<Subject> {
        let alternative = match self.alternatives(&Vec::from_iter(arguments), block)[..] {
            [] => return Err(apart(place)),
            [only] => only,
            _ => {
                let help = "use the name in one alternative, or in all of them";
                return place.refuse("a property cannot run through only some alternatives", help);
            }
        };
        let scope = Scope { block, alternative, counted: ROOT };
        let (mut slots, mut shape) = (Vec::new(), None);
        for argument in arguments {
            let typed = self.term(argument, scope)?;
            let meaning = self.meaning(argument.name().unwrap_or("?"), scope, argument.place);
            let Some(meaning) = meaning
                .ok()
                .filter(|m| typed.expr == Expr::Slot(m.slot) && !slots.contains(&m.slot))
            else {
                return argument.place.refuse("expected the name of another list", PROPERTIES);
            };
            let group = match name {
                "balanced" => self.model.axes[typed.axis].parent,
                _ => self.group(&typed, scope, place)?,
            };
            let is_word = matches!(typed.kind, Kind::Letter(_)) && meaning.lengths < 2;
            let rows = if is_word && group != meaning.home && name != "balanced" {
                meaning.home
            } else {
                typed.axis
            };
            if shape.replace((rows, group)).is_some_and(|earlier| earlier != (rows, group)) {
                let help = "lay them out in one `repeat`, or as arrays of the same length";
                return place
                    .refuse("these values are in different lists, so they do not pair up", help);
            }
            slots.push(meaning.slot);
        }
        let (rows, group) = shape.unwrap_or_default();
        let count = self.fold(&Combine::Sum, Expr::Const(1), rows, group, place)?;
        Ok(Subject { slots, rows, group, count, place })
    }

    fn add_property(&mut self, test: Test, subject: &Subject) -> Result<()> {
        let &Subject { rows, group, place, .. } = subject;
        self.model.properties.push(Property {
            test,
            slots: subject.slots.clone(),
            rows,
            group,
            place,
        });
        Ok(())
    }

    /// Requires that the number of rows, less `other`, is in a range.
    fn limit_rows(&mut self, subject: &Subject, other: Expr, within: Interval) -> Result<()> {
        self.add_rule(difference(
            subject.group,
            subject.count.clone(),
            other,
            within,
            subject.place,
        ))
    }

    /// The least and the greatest value that the bounds allow for any of these slots.
    fn ends(&self, slots: &[SlotId], group: AxisId) -> [Expr; 2] {
        [(End::Low, Op::Min), (End::High, Op::Max)].map(|(side, op)| {
            let ends = slots.iter().map(|&slot| self.end(slot, side, group));
            ends.reduce(|a, b| a.with(op, b)).unwrap_or(Expr::Const(0))
        })
    }

    /// How many values lie between those ends.
    fn choices(&self, slots: &[SlotId], group: AxisId) -> Expr {
        let [low, high] = self.ends(slots, group);
        let choices = high.with(Op::Sub, low).plus(1);
        match choices.range(&self.model.ranges).low {
            0.. => choices,
            _ => choices.with(Op::Max, Expr::Const(0)),
        }
    }

    fn distinct(&mut self, subject: &Subject, words: bool) -> Result<()> {
        let each = subject.slots.iter().map(|&slot| self.choices(&[slot], subject.group));
        let mut room = each.fold(Expr::Const(1), |product, choices| product.with(Op::Mul, choices));
        if let [u, v] = subject.slots[..] {
            let links = || self.model.links_between([u, v]);
            let (ordered, unequal) = (links().any(|l| l.ordered), links().any(|l| l.unequal));
            if ordered || unequal {
                room = room
                    .with(Op::Min, pairs(self.choices(&[u, v], subject.group), ordered, unequal));
            }
        }
        // With more room than any input has rows, the limit says nothing and might overflow.
        if !words && room.range(&self.model.ranges).high < 1 << 126 {
            self.limit_rows(subject, room, Interval::at_most(0))?;
        }
        self.add_property(Test::Distinct, subject)
    }

    fn permutation(&mut self, subject: &Subject) -> Result<()> {
        let (slot, place) = (subject.slots[0], subject.place);
        let first = i128::from(self.model.ranges[slot].low != 0);
        self.model.slots[slot].purpose = Purpose::Rank;
        self.require_at_most(subject.rows, Expr::Const(first), Expr::Slot(slot), place)?;
        self.require_at_most(
            subject.rows,
            Expr::Slot(slot),
            subject.count.clone().plus(first - 1),
            place,
        )?;
        self.add_property(Test::Distinct, subject)
    }

    fn balanced(&mut self, subject: &Subject, alphabet: &[u8]) -> Result<()> {
        if alphabet.iter().all(|letter| BRACKETS.as_flattened().contains(letter)) {
            let odd = subject.count.clone().with(Op::Rem, Expr::Const(2));
            self.add_rule(difference(
                subject.group,
                odd,
                Expr::Const(0),
                Interval::point(0),
                subject.place,
            ))?;
        }
        self.add_property(Test::Balanced, subject)
    }

    fn graph(&mut self, name: &str, subject: &Subject) -> Result<()> {
        let (u, v) = (subject.slots[0], subject.slots[1]);
        let ends = self.ends(&[u, v], subject.group);
        let vertices = self.choices(&[u, v], subject.group);
        for slot in vertices.slots() {
            self.model.slots[slot].purpose = Purpose::Count;
        }
        if name != "connected" {
            self.add_rule(unequal(subject.rows, Expr::Slot(u), Expr::Slot(v), subject.place))?;
            self.model.links.push(Link { left: u, right: v, ordered: false, unequal: true });
        }
        match name {
            "tree" => self.limit_rows(subject, vertices.plus(-1), Interval::point(0))?,
            "connected" => self.limit_rows(subject, vertices.plus(-1), Interval::at_least(0))?,
            "simple" if vertices.range(&self.model.ranges).high < 1 << 62 => {
                self.limit_rows(subject, pairs(vertices, true, true), Interval::at_most(0))?;
            }
            _ => {}
        }
        let test = match name {
            "simple" => Test::Simple,
            "acyclic" => Test::Acyclic,
            _ => Test::Connected(ends),
        };
        self.add_property(test, subject)
    }
}

/// The number of pairs of so many values.
fn pairs(values: Expr, ordered: bool, unequal: bool) -> Expr {
    let both_ways = values.clone().with(Op::Mul, values.plus(if unequal { -1 } else { 1 }));
    both_ways.with(Op::Div, Expr::Const(if ordered { 2 } else { 1 }))
}
