//! Calls such as `sum(a)` and `count(s, "C")`, and tests for membership of a set.

use super::comparison::apart;
use super::names::{alphabet, word};
use super::term::{Scope, Typed, number};
use super::{Lowering, Total};
use crate::mistake::{Place, Result};
use crate::model::{AxisId, Combine, Expr, Frequency, Function, Kind, Op, ROOT};
use crate::syntax::{Form, Term};

pub const FUNCTIONS: &str = "the functions are `|x|`, `min(...)`, `max(...)`, `sum(a)`, `total(n)`, \
    `count(s, \"x\")`, `gcd(a, b)` and `popcount(x)`";

/// Whether a call runs over a whole list.
pub fn is_aggregate(name: &str, arguments: &[Term]) -> bool {
    matches!((name, arguments), ("min" | "max" | "sum" | "total", [_]) | ("count", [_, _]))
}

impl Lowering<'_> {
    pub fn call(&mut self, name: &str, call: &Term, scope: Scope) -> Result<Typed> {
        let (arguments, place) = (call.parts(), call.place);
        let op = if name == "min" { Op::Min } else { Op::Max };
        match (name, arguments) {
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                rest.iter().try_fold(self.number(first, scope)?, |so_far, next| {
                    let next = self.number(next, scope)?;
                    self.arithmetic(op, so_far, next, place)
                })
            }
            ("gcd", [first, rest @ ..]) if !rest.is_empty() => {
                rest.iter().try_fold(self.whole_number(first, scope)?, |so_far, next| {
                    let next = self.whole_number(next, scope)?;
                    self.arithmetic(Op::Gcd, so_far, next, place)
                })
            }
            ("popcount", [value]) => {
                let typed = self.whole_number(value, scope)?;
                Ok(Typed { expr: Expr::Apply(Function::Popcount, typed.expr.into()), ..typed })
            }
            ("size", [set]) => self.size_of(set),
            ("degree", _) => place
                .refuse("a degree takes only an upper bound", "write it like `degree(u, v) <= 3`"),
            _ if is_aggregate(name, arguments) => self.aggregate(name, call, scope),
            _ => {
                place.refuse(format!("there is no function `{name}` of these arguments"), FUNCTIONS)
            }
        }
    }

    /// A function of a whole list, which may run through several alternatives of a `one of`.
    fn aggregate(&mut self, name: &str, call: &Term, scope: Scope) -> Result<Typed> {
        let alternatives = self.alternatives(&[&call.parts()[0]], scope.block);
        if let [Some(first), _, ..] = alternatives[..]
            && matches!(name, "sum" | "total")
            && self.model.axes[first].parent != scope.block
        {
            return self.sum_of_kinds(name == "total", call, scope);
        }
        let mut part = |alternative| self.aggregate_one(name, call, Scope { alternative, ..scope });
        let mut parts =
            Result::<Vec<_>>::from_iter(alternatives.into_iter().map(&mut part))?.into_iter();
        let first = parts.next().ok_or_else(|| apart(call.place))?;
        parts.try_fold(first, |sum, part| self.arithmetic(Op::Add, sum, part, call.place))
    }

    /// One sum through the lines of several alternatives, so that they share its limit.
    fn sum_of_kinds(&mut self, is_total: bool, call: &Term, scope: Scope) -> Result<Typed> {
        let (term, place) = (&call.parts()[0], call.place);
        let (mut parts, mut bodies) = (Vec::new(), Vec::new());
        for alternative in self.alternatives(&[term], scope.block).into_iter().flatten() {
            let scope = Scope { alternative: Some(alternative), ..scope };
            let body = self.number(term, self.bind(&[term], &[], scope)?)?;
            self.refuse_lookups(&body.expr, place)?;
            if !self.model.encloses(alternative, body.axis) {
                return Err(apart(place));
            }
            let sum = self.fold(&Combine::Budget, body.expr.clone(), body.axis, alternative)?;
            parts.push((alternative, sum));
            bodies.push(body);
        }
        let queries = self.model.axes[parts[0].0].parent;
        let within = if is_total { ROOT } else { self.common(scope.block, queries) };
        let each = self.by_kind(queries, &parts)?;
        let expr = self.fold(&Combine::Budget, each, queries, within)?;
        let typed = Typed { expr, kind: bodies[0].kind.clone(), axis: within, home: within };
        if within == ROOT && bodies.iter().all(|body| self.is_natural(&body.expr)) {
            let total =
                |body: Typed| Total { axis: body.axis, of: body.expr, sum: typed.expr.clone() };
            self.totals.extend(bodies.into_iter().map(total));
        }
        self.name_slot(&typed, place);
        Ok(typed)
    }

    fn aggregate_one(&mut self, name: &str, call: &Term, scope: Scope) -> Result<Typed> {
        let (arguments, place) = (call.parts(), call.place);
        let scope = self.bind(&Vec::from_iter(arguments), &[], scope)?;
        let body = match arguments {
            [list, _] => self.term(list, scope)?,
            _ => self.number(&arguments[0], scope)?,
        };
        self.refuse_lookups(&body.expr, place)?;
        let within = match name {
            "total" => ROOT,
            _ => self.group(&body, scope, place)?,
        };
        if name != "total" {
            self.check_rows(&arguments[0], within, scope)?;
        }
        let (how, each, kind) = match (name, arguments) {
            ("count", [_, wanted]) => {
                self.check_letters(&body.kind, wanted, false)?;
                let test = self.test(&body, wanted, scope)?;
                if test.axis != body.axis {
                    return wanted
                        .place
                        .refuse("this has many values", "count one value, or a set");
                }
                (Combine::Sum, test.expr, number(0))
            }
            ("min", _) => (Combine::Min, body.expr, body.kind),
            ("max", _) => (Combine::Max, body.expr, body.kind),
            _ => (Combine::Budget, body.expr, body.kind),
        };
        let partial = scope.alternative.is_some_and(|axis| !self.model.encloses(axis, within));
        if how.start().is_none() && partial {
            let message = format!("`{name}` cannot run through the lines of a `one of`");
            return place
                .refuse(message, "compare the name itself, which means each of its values");
        }
        let expr = self.fold(&how, each.clone(), body.axis, within)?;
        if how == Combine::Budget && within == ROOT {
            self.totals.push(Total { axis: body.axis, of: each.clone(), sum: expr.clone() });
        }
        if let (&Expr::Slot(total), Expr::Among(of, values)) = (&expr, each)
            && let Expr::Slot(of) = *of
            && self.model.slots[of].kind().is_some()
            && self.model.frequencies.iter().all(|frequency| frequency.total != total)
        {
            self.model.frequencies.push(Frequency { total, of, values });
        }
        let typed = Typed { expr, kind, axis: within, home: within };
        self.name_slot(&typed, place);
        Ok(typed)
    }

    /// The axis within each pass of which a sum or a property runs over the values of `body`.
    pub fn group(&self, body: &Typed, scope: Scope, place: Place) -> Result<AxisId> {
        let block = scope.alternative.filter(|&axis| self.model.axes[axis].parent == scope.block);
        let group = self.common(block.unwrap_or(scope.block), body.home);
        if group != body.axis {
            return Ok(group);
        }
        let help = match self.spec.quote(place).split_once('(') {
            Some(("sum", rest)) if Some(group) == self.model.cases => {
                format!("`total({rest}` adds over all the cases")
            }
            _ if self.model.encloses(group, self.model.case()) => {
                "it needs an array, or a value in a `repeat`".to_owned()
            }
            _ => "an indented constraint is about one pass of its block, so move it to the margin"
                .to_owned(),
        };
        place.refuse("there is only one such value here", help)
    }

    /// An expression that is 1 where `typed` is one of the values that `wanted` names, else 0.
    pub fn test(&mut self, typed: &Typed, wanted: &Term, scope: Scope) -> Result<Typed> {
        let is_set = matches!(wanted.form, Form::Set(_));
        let members = if is_set { wanted.parts() } else { std::slice::from_ref(wanted) };
        let (mut values, mut others, mut axis) = (Vec::new(), Vec::new(), typed.axis);
        for member in members {
            if let Kind::Number { digits, .. } = typed.kind {
                let value = self.number(member, scope)?;
                if value.digits() > digits {
                    let help = "use a plain number";
                    return member.place.refuse("this is not a value of that kind", help);
                }
                axis = self.deeper(axis, value.axis, member.place)?;
                match value.scaled(digits) {
                    Expr::Const(value) => values.push(value),
                    other => others.push(typed.expr.clone().with(Op::Sub, other).among(vec![0])),
                }
            } else {
                if is_set {
                    self.check_letters(&typed.kind, member, true)?;
                }
                values.extend(self.spellings(&typed.kind, member)?);
            }
        }
        others.extend((!values.is_empty()).then(|| typed.expr.clone().among(values)));
        let expr = if others.len() == 1 { others.remove(0) } else { Expr::Any(others) };
        Ok(Typed { expr, kind: typed.kind.clone(), axis, home: typed.home })
    }

    /// The values that a quoted text stands for: a word of a set, or each of its letters.
    pub fn spellings(&self, kind: &Kind, term: &Term) -> Result<Vec<i128>> {
        let text = word(self.spec, term)?;
        let values = match kind {
            Kind::Letter(_) => {
                alphabet(&text, term.place)?.chunks(1).map(|letter| kind.read(letter)).collect()
            }
            _ => kind.read(text.as_bytes()).map(|value| vec![value]),
        };
        let message = || format!("expected {}", kind.description());
        values
            .ok_or_else(|| term.place.diagnose(message(), "add it to the first `in` of that name"))
    }

    /// Lets messages call a computed slot what the spec calls it.
    pub fn name_slot(&mut self, typed: &Typed, place: Place) {
        if let Expr::Slot(slot) = typed.expr
            && self.model.slots[slot].kind().is_none()
        {
            let slot = &mut self.model.slots[slot];
            (slot.name, slot.spelling) = (self.spec.quote(place).to_owned(), typed.kind.clone());
        }
    }
}
