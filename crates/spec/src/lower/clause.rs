//! A property and its arguments become a clause.

use super::Lowering;
use super::comparison::apart;
use super::derive::End;
use super::term::Scope;
use crate::mistake::Result;
use crate::model::{AxisId, Combine, Expr, Interval, Kind, Op, SlotId};
use crate::property::graph::DEGREE;
use crate::property::{Clause, PROPERTIES, Property, Takes};
use crate::syntax::{Chain, Form, Relation, Term};

impl Lowering<'_> {
    /// Whether the chain states a property of a list. `distinct(x, y, z)` of single values does not.
    pub fn is_clause(&self, chain: &Chain) -> bool {
        let is_single = |term: &Term| {
            let slot = self.names.meanings_of(term).map(|meanings| meanings[0].slot);
            slot.is_some_and(|slot| self.model.is_scalar(slot))
        };
        match (&chain.lists[..], &chain.relations[..]) {
            _ if !chain.others.is_empty()
                || chain.call("prime").or(chain.call("occurs")).is_some() =>
            {
                false
            }
            _ if let Some(values @ [_, _, ..]) = chain.call("distinct") => {
                !values.iter().all(is_single)
            }
            ([left, right], [Relation::AtMost | Relation::Less])
                if left.len() + right.len() == 2 =>
            {
                matches!(&left[0].form, Form::Call(name, _) if name == DEGREE.name)
            }
            (_, relations) => relations.is_empty(),
        }
    }

    pub fn clause(&mut self, chain: &Chain, block: AxisId) -> Result<()> {
        let place = chain.place;
        self.place = place;
        let Form::Call(name, arguments) = &chain.lists[0][0].form else {
            if let Some((name, _)) = self.spec.quote(place).split_once('(')
                && name.chars().all(char::is_alphabetic)
                && name.len() > 2
            {
                return place.refuse(format!("there is no property `{name}`"), known_properties());
            }
            let help = "a comma makes a list only between two names, as in `1 <= n, q <= 100`";
            return place.refuse("this is not compared with anything", help);
        };
        let fits = |property: &&Property| match property.takes {
            _ if property.name != name => false,
            _ if (name == DEGREE.name) == chain.relations.is_empty() => false,
            Takes::Rows => true,
            Takes::Points | Takes::Edges(_) => arguments.len() == 2,
            _ => arguments.len() == 1,
        };
        let Some(property) = PROPERTIES.into_iter().find(fits) else {
            let message = format!("there is no property `{name}` of these arguments");
            return place.refuse(message, known_properties());
        };
        let (values, lists) = self.arguments(property, &chain.lists[0][0], block)?;
        let slots = || values.iter().map(|&slot| &self.model.slots[slot]);
        let (applies, help) = match property.takes {
            Takes::Rows => (true, ""),
            Takes::Values => {
                (slots().all(|slot| slot.axis == lists[0]), "use it on numbers or letters")
            }
            Takes::Points => (slots().all(|slot| slot.unit().is_some()), "use it on numbers"),
            Takes::Word => {
                (slots().all(|s| s.alphabet().is_some()), "add a line like `s in \"()\"`")
            }
            _ => (slots().all(|slot| slot.unit() == Some(1)), "use it on integers"),
        };
        if !applies {
            return place.refuse(format!("`{name}` does not apply to such values"), help);
        }
        let amount = match chain.lists.get(1) {
            Some(limit) => self.integer(&limit[0], Scope::new(lists[1], None))?,
            None => Expr::Const(0),
        };
        let amount = amount.plus(-i128::from(chain.relations == [Relation::Less]));
        self.add_clause(property, values, lists, amount)
    }

    pub fn add_clause(
        &mut self,
        property: &'static Property,
        slots: Vec<SlotId>,
        [rows, group]: [AxisId; 2],
        amount: Expr,
    ) -> Result<()> {
        let count = self.fold(&Combine::Sum, Expr::Const(1), rows, group)?;
        let (ends, place) = ([Interval::ALL.low, Interval::ALL.high].map(Expr::Const), self.place);
        let mut clause = Clause { property, slots, rows, group, count, ends, amount, place };
        (property.imply)(&mut clause, self)?;
        self.model.clauses.push(clause);
        let rank = |clause: &Clause| {
            PROPERTIES.iter().take_while(|it| it.name != clause.property.name).count()
        };
        self.model.clauses.sort_by_key(rank);
        Ok(())
    }

    /// The slots of a property, the axis of its rows, and that of their group.
    fn arguments(
        &mut self,
        property: &'static Property,
        term: &Term,
        block: AxisId,
    ) -> Result<(Vec<SlotId>, [AxisId; 2])> {
        let (arguments, place) = (term.parts(), term.place);
        let alternative = match self.alternatives(&Vec::from_iter(arguments), block)[..] {
            [] => return Err(apart(place)),
            [only] => only,
            _ => {
                let help = "use the name in one alternative, or in all of them";
                return place.refuse("a property cannot run through only some alternatives", help);
            }
        };
        let scope = self.bind(&Vec::from_iter(arguments), &[], Scope::new(block, alternative))?;
        let (mut slots, mut lists) = (Vec::new(), None);
        for argument in arguments {
            let typed = self.term(argument, scope)?;
            let meaning = self.meaning(argument.name().unwrap_or("?"), scope, argument.place).ok();
            let meaning =
                meaning.filter(|m| typed.expr == Expr::Slot(m.slot) && !slots.contains(&m.slot));
            let Some(meaning) = meaning else {
                return argument
                    .place
                    .refuse("expected the name of another list", known_properties());
            };
            let is_word = matches!(typed.kind, Kind::Letter(_)) && meaning.lengths < 2;
            let own = match property.takes {
                Takes::Word => (typed.axis, self.model.axes[typed.axis].parent),
                _ => match self.group(&typed, scope, place)? {
                    group if is_word && group != meaning.home => (meaning.home, group),
                    group => (typed.axis, group),
                },
            };
            if own.0 == typed.axis {
                self.check_rows(argument, own.1, scope)?;
            }
            if lists.replace(own).is_some_and(|earlier| earlier != own) {
                let help = "lay them out in one `repeat`, or as arrays of the same length";
                return place
                    .refuse("these values are in different lists, so they do not pair up", help);
            }
            slots.push(meaning.slot);
        }
        Ok((slots, lists.unwrap_or_default().into()))
    }

    /// Requires that the number of rows, less `other`, is in a range.
    pub fn limit_rows(&mut self, clause: &Clause, other: Expr, within: Interval) -> Result<()> {
        self.require(clause.group, clause.count.clone(), other, within)
    }

    /// The least and the greatest value that the bounds allow for any of these slots.
    pub fn ends(&self, slots: &[SlotId], group: AxisId) -> [Expr; 2] {
        [(End::Low, Op::Min), (End::High, Op::Max)].map(|(side, op)| {
            let ends = slots.iter().map(|&slot| self.end(slot, side, group));
            ends.reduce(|a, b| a.with(op, b)).unwrap_or(Expr::Const(0))
        })
    }

    /// How many values lie between those ends.
    pub fn choices(&self, slots: &[SlotId], group: AxisId) -> Expr {
        let [low, high] = self.ends(slots, group);
        let choices = high.with(Op::Sub, low).plus(1);
        if self.is_natural(&choices) { choices } else { choices.with(Op::Max, Expr::Const(0)) }
    }
}

fn known_properties() -> String {
    let forms = PROPERTIES.map(|&Property { name, takes, .. }| match takes {
        Takes::Rows => format!("`{name}(a, ...)`"),
        Takes::Values | Takes::Integers => format!("`{name}(a)`"),
        Takes::Word => format!("`{name}(s)`"),
        Takes::Points => format!("`{name}(x, y)`"),
        Takes::Edges(_) if name == DEGREE.name => format!("`{name}(u, v) <= 3`"),
        Takes::Edges(_) => format!("`{name}(u, v)`"),
    });
    format!("the properties are {}", forms.join(", "))
}
