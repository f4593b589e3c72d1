//! Terms become integer expressions. A decimal is a whole count of its last place.

use super::Lowering;
use super::names::Meaning;
use crate::mistake::{Place, Result};
use crate::model::{Axis, AxisId, AxisKind, Combine, Expr, Kind, Model, Op, ROOT};
use crate::syntax::{Form, Term};

/// `|s|` stands for the length of `s`, so expressions could double with each line.
const MOST_NODES: usize = 100;

/// Where a term stands.
#[derive(Clone, Copy)]
pub struct Scope {
    pub block: AxisId,
    /// The alternative of a `one of` whose names are meant.
    pub alternative: Option<AxisId>,
    /// The list that `i` counts in, or the root if there is none.
    pub counted: AxisId,
}

impl Scope {
    pub fn of_length(model: &Model, block: AxisId) -> Self {
        let alternative =
            model.path(block).find(|&axis| model.axes[axis].kind == AxisKind::Alternative);
        Self { block, alternative, counted: block }
    }
}

#[derive(Clone)]
pub struct Typed {
    pub expr: Expr,
    pub kind: Kind,
    /// It has one value in each pass of this axis.
    pub axis: AxisId,
    /// The innermost block that lays out one of its names.
    pub home: AxisId,
}

pub const fn number(digits: u32) -> Kind {
    Kind::Number { digits, padded: false }
}

impl Typed {
    fn constant(value: i128, digits: u32) -> Self {
        Self { expr: Expr::Const(value), kind: number(digits), axis: ROOT, home: ROOT }
    }

    pub fn digits(&self) -> u32 {
        if let Kind::Number { digits, .. } = self.kind { digits } else { 0 }
    }

    /// The expression as a count of a decimal place that is at least as fine as its own.
    pub fn scaled(&self, digits: u32) -> Expr {
        let unit = Expr::Const(10).with(Op::Pow, Expr::Const((digits - self.digits()).into()));
        self.expr.clone().with(Op::Mul, unit)
    }
}

impl Lowering<'_> {
    pub fn integer(&mut self, term: &Term, scope: Scope) -> Result<Expr> {
        let typed = self.number(term, scope)?;
        if typed.digits() > 0 {
            return term.place.refuse("expected an integer", "use a value that has no decimals");
        }
        if !self.model.encloses(typed.axis, scope.block) {
            let help = "use one value, or `sum(...)` of the list";
            return term.place.refuse("this has many values, and one is needed here", help);
        }
        Ok(typed.expr)
    }

    pub fn number(&mut self, term: &Term, scope: Scope) -> Result<Typed> {
        let typed = self.term(term, scope)?;
        if let Kind::Number { .. } = typed.kind {
            return Ok(typed);
        }
        let help = "`|s|` is the length of a word, and `count(s, \"x\")` counts a letter";
        term.place.refuse("expected a number, found a word", help)
    }

    pub fn term(&mut self, term: &Term, scope: Scope) -> Result<Typed> {
        let place = term.place;
        match &term.form {
            &Form::Number(value, digits) => Ok(Typed::constant(value, digits)),
            Form::Name(name, _) if name == "i" && !self.names.all.contains("i") => {
                let is_list = |&axis: &AxisId| self.model.axes[axis].kind != AxisKind::Alternative;
                let Some(axis) = self.model.path(scope.counted).find(is_list) else {
                    let help = "compare it with a value of a list, as in `p < i`; a list needs no `1 <= i <= n`";
                    return place
                        .refuse("`i` is the index in a list, and there is none here", help);
                };
                let expr = Expr::Slot(self.index(axis)?);
                Ok(Typed { expr, kind: number(0), axis, home: ROOT })
            }
            // As in `a_0` and `a_n`.
            Form::Name(name, _)
                if self.names.plain(name).is_none()
                    && let Some((list, index)) = name.rsplit_once('_')
                    && self.names.all.contains(list) =>
            {
                let named = || Form::Name(index.to_owned(), Vec::new());
                let form = index.parse().map_or_else(|_| named(), |number| Form::Number(number, 0));
                self.element(list, &[Term { form, place }], scope, place)
            }
            Form::Name(name, subscripts) => self.element(name, subscripts, scope, place),
            Form::Bars(inner) => {
                let typed = self.term(inner, scope)?;
                let Axis { length, parent, .. } = &self.model.axes[typed.axis];
                let (expr, kind, axis) = match typed.kind {
                    Kind::Letter(_) => (length.clone(), number(0), *parent),
                    kind @ Kind::Number { .. } => (Expr::Abs(typed.expr.into()), kind, typed.axis),
                    _ => {
                        return place.refuse("one of a set of words has no length", "leave it out");
                    }
                };
                Ok(Typed { expr, kind, axis, home: typed.home })
            }
            Form::Binary(op, parts) => {
                let (left, right) =
                    (self.number(&parts[0], scope)?, self.number(&parts[1], scope)?);
                self.arithmetic(*op, left, right, place)
            }
            Form::Call(name, _) => self.call(name, term, scope),
            Form::Text(_) | Form::Set(_) | Form::Range(_) => {
                let help = "write it like `s in \"a-z\"`, `x in {1, 2}` or `1 <= x <= 9`";
                place.refuse("expected a number or a name", help)
            }
        }
    }

    pub fn meaning(&self, name: &str, scope: Scope, place: Place) -> Result<Meaning> {
        let plain = self.names.plain(name).ok_or_else(|| self.names.unknown(name, place))?;
        let Some(meanings) = self.names.meanings.get(plain) else {
            let help = "a length can use only the values that come before it";
            return place.refuse(format!("`{plain}` is read later than this list"), help);
        };
        let chosen = meanings.iter().find(|meaning| Some(meaning.home) == scope.alternative);
        Ok(*chosen.unwrap_or(&meanings[0]))
    }

    /// A name, where `a[i]` means every element and `a[1]` means one.
    fn element(
        &mut self,
        name: &str,
        subscripts: &[Term],
        scope: Scope,
        place: Place,
    ) -> Result<Typed> {
        let Meaning { slot, home, .. } = self.meaning(name, scope, place)?;
        let about = &self.model.slots[slot];
        let kind = about.kind().cloned().unwrap_or(number(0));
        let mut typed = Typed { expr: Expr::Slot(slot), kind, axis: about.axis, home };
        let is_free = |position: usize| {
            let fresh = |name: &&str| !self.names.all.contains(*name);
            subscripts[position].name().filter(fresh).is_some_and(|name| {
                ["i", "j", "k"].contains(&name)
                    && subscripts[..position].iter().all(|s| s.name() != Some(name))
            })
        };
        let free = (0..subscripts.len()).take_while(|&position| is_free(position)).count();
        for subscript in subscripts[free..].iter().rev() {
            let list = &self.model.axes[typed.axis];
            let (parent, first) = (list.parent, list.first);
            if typed.axis == ROOT || list.kind != AxisKind::List {
                return subscript
                    .place
                    .refuse(format!("`{name}` has no such index"), "leave it out");
            }
            if free == 0 && !self.names.all.contains("i") && subscript.mentions("i") {
                let help = "for a rising list, write `sorted(a)` and `distinct(a)`";
                return subscript
                    .place
                    .refuse("an element cannot be compared with its neighbours", help);
            }
            let index =
                self.integer(subscript, Scope { block: parent, counted: parent, ..scope })?;
            self.keep_in_list(index.clone(), parent, typed.axis)?;
            typed.expr =
                self.fold(&Combine::At(index.plus(-first)), typed.expr, typed.axis, parent)?;
            (typed.axis, typed.home) = (parent, self.common(typed.home, parent));
            self.name_slot(&typed, place);
        }
        Ok(typed)
    }

    pub fn arithmetic(&mut self, op: Op, left: Typed, right: Typed, place: Place) -> Result<Typed> {
        let axis = self.deeper(left.axis, right.axis, place)?;
        let home = self.deeper(left.home, right.home, place)?;
        let finer = left.digits().max(right.digits());
        let (a, b, digits) = match (op, left.expr.constant(), right.expr.constant()) {
            (Op::Pow, Some(10), Some(exponent @ -38..0)) if finer == 0 => {
                return Ok(Typed::constant(1, -exponent as u32));
            }
            (Op::Pow, _, Some(exponent @ 0..=38)) if right.digits() == 0 => {
                (left.expr.clone(), right.expr, left.digits() * exponent as u32)
            }
            (Op::Pow, ..) if finer > 0 => {
                return place
                    .refuse("this power has no exact value", "raise to a whole number, such as 2");
            }
            (Op::Mul, ..) => {
                (left.expr.clone(), right.expr.clone(), left.digits() + right.digits())
            }
            _ => (left.scaled(finer), right.scaled(finer), if op == Op::Div { 0 } else { finer }),
        };
        let constant = a.constant().and(b.constant()).is_some();
        let expr = a.with(op, b);
        if digits > 38 || constant && expr.constant().is_none() {
            let help = "numbers have at most 38 digits; lay out a longer one as a word, with `s in \"0-9\"`";
            return place.refuse("this has no value that fits in 128 bits", help);
        }
        if expr.nodes() > MOST_NODES {
            let message = format!("this expression has more than {MOST_NODES} parts");
            return place.refuse(message, "use an array and `sum(...)` in place of many names");
        }
        Ok(Typed { expr, kind: number(digits), axis, home })
    }

    pub fn deeper(&self, one: AxisId, other: AxisId, place: Place) -> Result<AxisId> {
        match self.common(one, other) {
            common if common == one => Ok(other),
            common if common == other => Ok(one),
            _ => place.refuse(
                "these values are in different lists, so they do not pair up",
                "give the lists the same length, or use `min(...)`, `max(...)` or `sum(...)` of one",
            ),
        }
    }
}
