//! Terms become integer expressions. A decimal is a whole count of its last place.

use super::Lowering;
use super::call::FUNCTIONS;
use super::element::Indexing;
use super::names::Meaning;
use crate::mistake::{Place, Result};
use crate::model::{Axis, AxisId, Expr, Kind, Op, ROOT};
use crate::syntax::{Form, Term};

/// `|s|` stands for the length of `s`, so expressions could double with each line.
const MOST_NODES: usize = 100;

/// Where a term stands.
#[derive(Clone, Copy)]
pub struct Scope {
    pub block: AxisId,
    /// The alternative of a `one of` whose names are meant.
    pub alternative: Option<AxisId>,
    /// The list that each of `i`, `j` and `k` counts in, or the root if there is none.
    pub lists: [AxisId; 3],
    pub indexing: Indexing,
    /// Whether `/` gives the exact quotient, and does not round down.
    pub exact: bool,
    /// Whether an element may be missing, since it is on one side of an `or`.
    pub may_lack: bool,
}

impl Scope {
    pub fn new(block: AxisId, alternative: Option<AxisId>) -> Self {
        Self {
            block,
            alternative,
            lists: [ROOT; 3],
            indexing: Indexing::Own,
            exact: false,
            may_lack: false,
        }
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
    pub fn whole_number(&mut self, term: &Term, scope: Scope) -> Result<Typed> {
        let typed = self.number(term, Scope { exact: false, ..scope })?;
        if typed.digits() > 0 {
            return term.place.refuse("expected an integer", "use a value that has no decimals");
        }
        Ok(typed)
    }

    /// A whole number that has one value in each pass of the block.
    pub fn integer(&mut self, term: &Term, scope: Scope) -> Result<Expr> {
        let typed = self.whole_number(term, scope)?;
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
            Form::Name(..) => self.name(term, scope),
            Form::Bars(inner) => {
                let typed = self.term(inner, scope)?;
                let Axis { length, parent, .. } = &self.model.axes[typed.axis];
                let (expr, kind, axis) = match typed.kind {
                    Kind::Letter(_) if self.indexed(inner, scope)?.is_shifted() => {
                        let help = "put a `?` before this line, and leave it to `--validator`";
                        return place
                            .refuse("a spec cannot compare the lengths of neighbours", help);
                    }
                    Kind::Letter(_) if !self.indexed(inner, scope)?.fixed.is_empty() => {
                        let help = "`|s|` is the length of each word";
                        return place.refuse("this is one letter, which has no length", help);
                    }
                    Kind::Letter(_) => (length.clone(), number(0), *parent),
                    kind @ Kind::Number { .. } => (Expr::Abs(typed.expr.into()), kind, typed.axis),
                    _ => {
                        return place.refuse("one of a set of words has no length", "leave it out");
                    }
                };
                Ok(Typed { expr, kind, axis, home: typed.home })
            }
            Form::Binary(op, parts) => self.binary(*op, parts, place, scope),
            Form::Call(name, _) => self.call(name, term, scope),
            Form::Tuple(_) => {
                let help = "write it like `(x1, y1) != (x2, y2)`, or `distinct(x, y)` for all rows";
                place.refuse("a tuple can only be equal or unequal to one as long", help)
            }
            Form::Text(_) | Form::Set(_) | Form::Range(_) => {
                let help = "write it like `s in \"a-z\"`, `x in {1, 2}` or `1 <= x <= 9`";
                place.refuse("expected a number or a name", help)
            }
        }
    }

    pub fn meaning(&self, name: &str, scope: Scope, place: Place) -> Result<Meaning> {
        let Some(plain) = self.names.plain(name) else {
            if self.spec.around(place).1.starts_with('(') {
                return place.refuse(format!("there is no function or value `{name}`"), FUNCTIONS);
            }
            return Err(self.names.unknown(name, place));
        };
        let Some(meanings) = self.names.meanings.get(plain) else {
            let help = "a length can use only the values that come before it";
            return place.refuse(format!("`{plain}` is read later than this list"), help);
        };
        let chosen = meanings.iter().find(|meaning| Some(meaning.home) == scope.alternative);
        Ok(*chosen.unwrap_or(&meanings[0]))
    }

    fn binary(&mut self, op: Op, parts: &[Term; 2], place: Place, scope: Scope) -> Result<Typed> {
        // In `3/2 * n` and `n^(1/2)`, the fraction is meant.
        let mut operand = |term: &Term| {
            let is_fraction = matches!(term.form, Form::Binary(Op::Div, _)) && term.is_constant();
            let exact = scope.exact || is_fraction && matches!(op, Op::Mul | Op::Pow);
            self.number(term, Scope { exact, ..scope })
        };
        let (left, right) = (operand(&parts[0])?, operand(&parts[1])?);
        let constants = left.expr.constant().zip(right.expr.constant());
        let below_one =
            left.digits() == right.digits() && constants.is_some_and(|(a, b)| a.abs() < b.abs());
        match op {
            Op::Div if scope.exact || below_one => self.exact_quotient(left, &right, place),
            Op::Sub => {
                self.check_cancelling([(&left, &parts[0]), (&right, &parts[1])])?;
                self.arithmetic(op, left, right, place)
            }
            _ => self.arithmetic(op, left, right, place),
        }
    }

    /// A quotient that has finitely many decimals is a product.
    fn exact_quotient(&mut self, left: Typed, right: &Typed, place: Place) -> Result<Typed> {
        let (dividend, rest) = match left.expr {
            Expr::Const(value) => (value, Typed::constant(1, left.digits())),
            _ => (1, left),
        };
        let factor = (0..=18).find_map(|digits| {
            let dividend = dividend.checked_mul(10_i128.checked_pow(digits + right.digits())?)?;
            let divisor = right.expr.constant()?;
            (dividend.checked_rem(divisor)? == 0)
                .then(|| Typed::constant(dividend / divisor, digits))
        });
        let Some(factor) = factor else {
            let help = "multiply the other side instead, as in `3*p <= 1` for `p <= 1/3`";
            return place.refuse("this quotient has no exact value", help);
        };
        self.arithmetic(Op::Mul, rest, factor, place)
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
            let help = "numbers have at most 38 digits; lay out a longer one as a word, with `s \
                in \"0-9\"`";
            return place.refuse("this has no value that fits in 128 bits", help);
        }
        if expr.nodes() > MOST_NODES {
            let message = format!("this expression has more than {MOST_NODES} parts");
            return place.refuse(message, "use an array and `sum(...)` in place of many names");
        }
        // `1.5*10^5` is an integer.
        let (mut expr, mut digits) = (expr, digits);
        while let (Expr::Const(value), 1..) = (&mut expr, digits)
            && *value % 10 == 0
        {
            (*value, digits) = (*value / 10, digits - 1);
        }
        Ok(Typed { expr, kind: number(digits), axis, home })
    }

    pub fn deeper(&self, one: AxisId, other: AxisId, place: Place) -> Result<AxisId> {
        match self.common(one, other) {
            common if common == one => Ok(other),
            common if common == other => Ok(one),
            _ => place.refuse(
                "these values are in different lists, so they do not pair up",
                "give the lists the same length, or use `min(...)`, `max(...)` or `sum(...)` of \
                    one",
            ),
        }
    }
}
