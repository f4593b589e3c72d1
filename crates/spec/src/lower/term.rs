//! Terms become integer expressions. A decimal is a whole count of its last place.

use super::Lowering;
use super::names::{Meaning, alphabet, word};
use crate::mistake::{Fault, Place};
use crate::model::{AxisId, AxisKind, Combine, Expr, Kind, Model, Op, ROOT, Tally};
use crate::syntax::{Form, Term};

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

const fn number(digits: u32) -> Kind {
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
    pub(super) fn integer(&mut self, term: &Term, scope: Scope) -> Result<Expr, Fault> {
        let typed = self.number(term, scope)?;
        if typed.digits() > 0 {
            return Err(term
                .place
                .fault("expected an integer", "use a value that has no decimals"));
        }
        if !self.model.encloses(typed.axis, scope.block) {
            let help = "use one value, or `sum(...)` of the list";
            return Err(term.place.fault("this has many values, and one is needed here", help));
        }
        Ok(typed.expr)
    }

    pub(super) fn number(&mut self, term: &Term, scope: Scope) -> Result<Typed, Fault> {
        let typed = self.term(term, scope)?;
        if let Kind::Number { .. } = typed.kind {
            return Ok(typed);
        }
        let help = "`|s|` is the length of a word, and `count(s, \"x\")` counts a letter";
        Err(term.place.fault("expected a number, found a word", help))
    }

    pub(super) fn term(&mut self, term: &Term, scope: Scope) -> Result<Typed, Fault> {
        let place = term.place;
        match &term.form {
            &Form::Number(value, digits) => Ok(Typed::constant(value, digits)),
            Form::Name(name, _) if name == "i" && !self.names.all.contains("i") => {
                let is_list = |&axis: &AxisId| self.model.axes[axis].kind != AxisKind::Alternative;
                let Some(axis) = self.model.path(scope.counted).find(is_list) else {
                    let help = "compare it with a value of a list, as in `p < i`; a list needs no `1 <= i <= n`";
                    return Err(
                        place.fault("`i` is the index in a list, and there is none here", help)
                    );
                };
                let expr = Expr::Slot(self.index(axis, place)?);
                Ok(Typed { expr, kind: number(0), axis, home: ROOT })
            }
            Form::Name(name, subscripts) => self.element(name, subscripts, scope, place),
            Form::Bars(inner) => {
                let typed = self.term(inner, scope)?;
                let list = &self.model.axes[typed.axis];
                match typed.kind {
                    Kind::Letter(_) => Ok(Typed {
                        expr: list.length.clone(),
                        kind: number(0),
                        axis: list.parent,
                        ..typed
                    }),
                    Kind::Number { .. } => {
                        Ok(Typed { expr: Expr::Abs(typed.expr.into()), ..typed })
                    }
                    _ => {
                        Err(place
                            .fault("one of a set of words has no length", "leave this bound out"))
                    }
                }
            }
            Form::Binary(op, parts) => {
                let (left, right) =
                    (self.number(&parts[0], scope)?, self.number(&parts[1], scope)?);
                self.arithmetic(*op, left, right, place)
            }
            Form::Call(name, arguments) => self.call(name, arguments, scope, place),
            Form::Text(_) | Form::Set(_) | Form::Range(_) => {
                let help = "write it like `s in \"a-z\"`, `x in {1, 2}` or `1 <= x <= 9`";
                Err(place.fault("expected a number or a name", help))
            }
        }
    }

    pub(super) fn meaning(&self, name: &str, scope: Scope, place: Place) -> Result<Meaning, Fault> {
        let plain = self.names.plain(name).ok_or_else(|| self.names.unknown(name, place))?;
        let Some(meanings) = self.names.meanings.get(plain) else {
            let help = "a length can use only the values that come before it";
            return Err(place.fault(format!("`{plain}` is read later than this list"), help));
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
    ) -> Result<Typed, Fault> {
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
                return Err(subscript
                    .place
                    .fault(format!("`{name}` has no such index"), "leave it out"));
            }
            if free == 0 && !self.names.all.contains("i") && mentions(subscript, "i") {
                let help = "for a rising list, write `sorted(a)` and `distinct(a)`";
                return Err(subscript
                    .place
                    .fault("an element cannot be compared with its neighbours", help));
            }
            let index =
                self.integer(subscript, Scope { block: parent, counted: parent, ..scope })?;
            self.keep_in_list(index.clone(), parent, typed.axis, place)?;
            typed.expr =
                self.fold(&Combine::At(index.plus(-first)), typed.expr, typed.axis, parent, place)?;
            (typed.axis, typed.home) = (parent, self.common(typed.home, parent));
            self.christen(&typed.expr, place);
        }
        Ok(typed)
    }

    fn arithmetic(
        &mut self,
        op: Op,
        left: Typed,
        right: Typed,
        place: Place,
    ) -> Result<Typed, Fault> {
        let (axis, home) = (
            self.deeper(left.axis, right.axis, place)?,
            self.deeper(left.home, right.home, place)?,
        );
        let finer = left.digits().max(right.digits());
        let (a, b, digits) = match (op, left.expr.constant(), right.expr.constant()) {
            (Op::Pow, Some(10), Some(exponent @ -38..0)) if finer == 0 => {
                return Ok(Typed::constant(1, -exponent as u32));
            }
            (Op::Pow, _, Some(exponent @ 0..=38)) if right.digits() == 0 => {
                (left.expr.clone(), right.expr, left.digits() * exponent as u32)
            }
            (Op::Pow, ..) if finer > 0 => {
                return Err(place
                    .fault("this power has no exact value", "raise to a whole number, such as 2"));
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
            return Err(place.fault("this has no value that fits in 128 bits", help));
        }
        Ok(Typed { expr, kind: number(digits), axis, home })
    }

    pub(super) fn deeper(&self, one: AxisId, other: AxisId, place: Place) -> Result<AxisId, Fault> {
        match self.common(one, other) {
            common if common == one => Ok(other),
            common if common == other => Ok(one),
            _ => Err(place.fault(
                "these values are in different lists, so they do not pair up",
                "give the lists the same length, or use `min(...)`, `max(...)` or `sum(...)` of one",
            )),
        }
    }

    fn call(
        &mut self,
        name: &str,
        arguments: &[Term],
        scope: Scope,
        place: Place,
    ) -> Result<Typed, Fault> {
        let op = if name == "min" { Op::Min } else { Op::Max };
        match (name, arguments) {
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                rest.iter().try_fold(self.number(first, scope)?, |so_far, next| {
                    let next = self.number(next, scope)?;
                    self.arithmetic(op, so_far, next, place)
                })
            }
            ("min" | "max" | "sum" | "total", [_]) | ("count", [_, _]) => {
                let alternatives = self.alternatives(&[&arguments[0]], scope.block);
                let mut result = None;
                for alternative in alternatives {
                    let part = self.aggregate(name, arguments, Scope { alternative, ..scope }, place)?;
                    result = Some(match result {
                        Some(so_far) => self.arithmetic(Op::Add, so_far, part, place)?,
                        None => part,
                    });
                }
                result.ok_or_else(|| super::comparison::apart(place))
            }
            // As in `n(n-1)/2`.
            (_, [factor]) if self.names.all.contains(name) => {
                let left = self.number(&Term { form: Form::Name(name.to_owned(), Vec::new()), place }, scope)?;
                let right = self.number(factor, scope)?;
                self.arithmetic(Op::Mul, left, right, place)
            }
            _ => Err(place.fault(
                format!("there is no function `{name}` of these arguments"),
                "the functions are `|x|`, `min(...)`, `max(...)`, `sum(a)`, `total(n)` and `count(s, \"x\")`",
            )),
        }
    }

    fn aggregate(
        &mut self,
        name: &str,
        arguments: &[Term],
        scope: Scope,
        place: Place,
    ) -> Result<Typed, Fault> {
        let scope = Scope { counted: self.counted(&[&arguments[0]], scope), ..scope };
        let body = match arguments {
            [list, _] => self.term(list, scope)?,
            _ => self.number(&arguments[0], scope)?,
        };
        let within = match name {
            "total" => ROOT,
            _ => self.group(&body, scope, place)?,
        };
        let (how, each, kind) = match (name, arguments) {
            ("count", [_, wanted]) => (Combine::Sum, self.test(&body, wanted, scope)?, number(0)),
            ("min", _) => (Combine::Min, body.expr, body.kind),
            ("max", _) => (Combine::Max, body.expr, body.kind),
            _ => (Combine::Budget, body.expr, body.kind),
        };
        let partial = scope.alternative.is_some_and(|axis| !self.model.encloses(axis, within));
        if how.start().is_none() && partial {
            let message = format!("`{name}` cannot run through the lines of a `one of`");
            return Err(
                place.fault(message, "compare the name itself, which means each of its values")
            );
        }
        let expr = self.fold(&how, each.clone(), body.axis, within, place)?;
        if let (&Expr::Slot(total), Expr::Among(of, values)) = (&expr, each)
            && let Expr::Slot(of) = *of
            && self.model.slots[of].kind().is_some()
            && self.model.tallies.iter().all(|tally| tally.total != total)
        {
            self.model.tallies.push(Tally { total, of, values });
        }
        self.christen(&expr, place);
        Ok(Typed { expr, kind, axis: within, home: within })
    }

    /// The axis within each pass of which a sum or a property runs over the values of `body`.
    pub(super) fn group(&self, body: &Typed, scope: Scope, place: Place) -> Result<AxisId, Fault> {
        let block = scope.alternative.filter(|&axis| self.model.axes[axis].parent == scope.block);
        let group = self.common(block.unwrap_or(scope.block), body.home);
        if group != body.axis {
            return Ok(group);
        }
        let help = match self.listing.quote(place).split_once('(') {
            Some(("sum", rest)) if Some(group) == self.model.cases => {
                format!("`total({rest}` adds over all the cases")
            }
            _ if self.model.encloses(group, self.model.case()) => {
                "it needs an array, or a value in a `repeat`".to_owned()
            }
            _ => "an indented constraint is about one pass of its block, so move it to the margin"
                .to_owned(),
        };
        Err(place.fault("there is only one such value here", help))
    }

    /// An expression that is 1 where `typed` is one of the values that `wanted` names, else 0.
    pub(super) fn test(
        &mut self,
        typed: &Typed,
        wanted: &Term,
        scope: Scope,
    ) -> Result<Expr, Fault> {
        let members = if let Form::Set(members) = &wanted.form {
            members
        } else {
            std::slice::from_ref(wanted)
        };
        let mut values = Vec::new();
        for member in members {
            if let Kind::Number { digits, .. } = typed.kind {
                let value = self.number(member, scope)?;
                match (value.scaled(digits.max(value.digits())), value.digits() <= digits, members)
                {
                    (Expr::Const(value), true, _) => values.push(value),
                    (value_expr, true, [_]) if self.model.encloses(value.axis, typed.axis) => {
                        return Ok(typed.expr.clone().with(Op::Sub, value_expr).among(vec![0]));
                    }
                    _ => {
                        return Err(member
                            .place
                            .fault("this is not a value of that kind", "use a plain number"));
                    }
                }
            } else {
                values.extend(self.spellings(&typed.kind, member)?);
            }
        }
        Ok(typed.expr.clone().among(values))
    }

    /// The values that a quoted text stands for: a word of a set, or each of its letters.
    pub(super) fn spellings(&self, kind: &Kind, term: &Term) -> Result<Vec<i128>, Fault> {
        let text = word(self.listing, term)?;
        let values = match kind {
            Kind::Letter(_) => {
                alphabet(&text, term.place)?.chunks(1).map(|letter| kind.read(letter)).collect()
            }
            _ => kind.read(text.as_bytes()).map(|value| vec![value]),
        };
        let message = || format!("expected {}", kind.description());
        values.ok_or_else(|| term.place.fault(message(), "add it to the first `in` of that name"))
    }

    /// Lets messages call a computed slot what the spec calls it.
    fn christen(&mut self, expr: &Expr, place: Place) {
        if let &Expr::Slot(slot) = expr
            && self.model.slots[slot].kind().is_none()
        {
            self.model.slots[slot].name = self.listing.quote(place).to_owned();
        }
    }
}

fn mentions(term: &Term, name: &str) -> bool {
    term.name() == Some(name) || term.parts().iter().any(|part| mentions(part, name))
}
