//! Chains of comparisons become rules, and their ends become the bounds that tests should reach.

use super::names::{Meaning, is_decimals};
use super::term::{Scope, Typed};
use super::{Inequality, Lowering};
use crate::mistake::{Diagnostic, Place, Result};
use crate::model::{AxisId, AxisKind, Bound, Expr, Interval, Kind, Link, ROOT, Rule};
use crate::syntax::{Chain, Form, Relation, Term};
use crate::text::decimal;

impl Lowering<'_> {
    pub fn chain(&mut self, chain: &Chain, block: AxisId) -> Result<()> {
        if is_decimals(chain) {
            return Ok(());
        }
        let lists = &chain.lists;
        self.place = chain.place;
        lists.iter().flatten().for_each(|term| self.warn_of_pasted_powers(term));
        for (from, to) in (1..lists.len()).flat_map(|to| (0..to).map(move |from| (from, to))) {
            let Some(relation) = combined(&chain.relations[from..to]) else { continue };
            let between = Vec::from_iter(lists[from + 1..to].iter().flatten());
            for (left, right) in
                lists[from].iter().flat_map(|l| lists[to].iter().map(move |r| (l, r)))
            {
                let alternatives = self.alternatives(&[left, right], block);
                if alternatives.is_empty()
                    && [from, to].iter().all(|&at| lists[at].len() == 1)
                    && between.is_empty()
                {
                    return Err(apart(left.place.to(right.place)));
                }
                for alternative in alternatives {
                    // In `l <= r <= n`, a line that has `l` but no `r` still keeps `l <= n`.
                    let absent = |term: &&Term| {
                        let present = self.alternatives(&[term], block);
                        alternative.is_some()
                            && !present.contains(&None)
                            && !present.contains(&alternative)
                    };
                    if between.iter().all(absent) {
                        let scope = Scope { block, alternative, counted: ROOT };
                        let pair = self.counted(&[left, right], scope);
                        let whole = self.counted(&Vec::from_iter(lists.iter().flatten()), scope);
                        let counted = if self.model.encloses(pair, whole) { whole } else { pair };
                        self.compare(left, relation, right, Scope { counted, ..scope })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The meanings of each name in the terms. Those inside a sum count only if `everywhere`.
    fn mentioned(&self, terms: &[&Term], everywhere: bool) -> Vec<&[Meaning]> {
        let mut found = Vec::new();
        for term in terms {
            let (name, looks_inside) = match &term.form {
                Form::Name(name, _) => (Some(name), false),
                Form::Call(name, parts) if !self.names.all.contains(name) => {
                    (None, everywhere && name != "total" || name != "count" && parts.len() > 1)
                }
                Form::Call(name, _) => (Some(name), true),
                _ => (None, true),
            };
            let meanings = name.and_then(|name| self.names.meanings.get(self.names.plain(name)?));
            found.extend(meanings.map(Vec::as_slice));
            if looks_inside {
                found.extend(self.mentioned(&Vec::from_iter(term.parts()), everywhere));
            }
        }
        found
    }

    /// The alternatives that hold all names of the terms, or one `None` if no name is in any.
    pub fn alternatives(&self, terms: &[&Term], block: AxisId) -> Vec<Option<AxisId>> {
        let kind = |axis: AxisId| self.model.axes[axis].kind;
        let mut names = self.mentioned(terms, kind(block) == AxisKind::Queries);
        names.retain(|meanings| kind(meanings[0].home) == AxisKind::Alternative);
        let Some(first) = names.first() else { return vec![None] };
        let shared = |&home: &AxisId| names.iter().all(|name| name.iter().any(|m| m.home == home));
        first.iter().map(|meaning| meaning.home).filter(shared).map(Some).collect()
    }

    /// The innermost list of the terms' names.
    pub fn counted(&self, terms: &[&Term], scope: Scope) -> AxisId {
        let fits = |meaning: &&Meaning| {
            self.model.axes[meaning.home].kind != AxisKind::Alternative
                || Some(meaning.home) == scope.alternative
        };
        let slots = self.mentioned(terms, false).into_iter().flatten().filter(fits).map(|m| m.slot);
        let deepest = slots.max_by_key(|&slot| self.model.depth(slot));
        deepest.map_or(ROOT, |slot| self.model.slots[slot].axis)
    }

    fn compare(
        &mut self,
        left: &Term,
        relation: Relation,
        right: &Term,
        scope: Scope,
    ) -> Result<()> {
        let is_text = |term: &Term| matches!(term.form, Form::Text(_));
        if relation == Relation::In {
            if !matches!(right.form, Form::Text(_) | Form::Set(_)) {
                let help = "write it like `s in \"a-z\"` or `x in {1, 2}`";
                return right.place.refuse("expected letters in quotes, or a set", help);
            }
            let typed = self.term(left, scope)?;
            let expr = self.test(&typed, right, scope)?;
            let size = match &typed.kind {
                Kind::Letter(alphabet) => alphabet.len(),
                Kind::Choice(words) => words.len(),
                _ => 0,
            };
            if matches!(&expr, Expr::Among(_, values) if values.len() == size) {
                return Ok(());
            }
            return self.require_equal(typed.axis, expr, 1);
        }
        let (a, b) = match (is_text(left), is_text(right)) {
            (false, true) => self.against_text(left, right, scope)?,
            (true, false) => self.against_text(right, left, scope).map(|(b, a)| (a, b))?,
            _ => (self.term(left, scope)?, self.term(right, scope)?),
        };
        let place = left.place.to(right.place);
        match (&a.kind, &b.kind) {
            (Kind::Number { .. }, Kind::Number { .. }) => {}
            (one, other) if one == other => {}
            _ => {
                let help = "`|s|` is the length of a word, and a letter goes in quotes";
                return place.refuse("these are values of different kinds", help);
            }
        }
        let axis = self.deeper(a.axis, b.axis, place)?;
        let ([low, high], [low_term, high_term]) = match relation {
            Relation::AtLeast | Relation::Greater => ([b, a], [right, left]),
            _ => ([a, b], [left, right]),
        };
        let digits = low.digits().max(high.digits());
        let (low_expr, high_expr) = (low.scaled(digits), high.scaled(digits));
        let gap = i128::from(matches!(relation, Relation::Less | Relation::Greater));
        if let (&Expr::Slot(left), &Expr::Slot(right)) = (&low_expr, &high_expr)
            && self.model.slots[left].axis == self.model.slots[right].axis
            && !self.model.is_scalar(left)
        {
            let ordered = relation != Relation::Unequal;
            self.model.links.push(Link { left, right, ordered, unequal: gap > 0 || !ordered });
        }
        let mut order = |low: &Expr, high: &Expr| {
            self.inequalities.push(Inequality { axis, low: low.clone(), gap, high: high.clone() })
        };
        let within = match relation {
            Relation::Unequal => return self.require_unequal(axis, low_expr, high_expr),
            Relation::Equal => {
                order(&low_expr, &high_expr);
                order(&high_expr, &low_expr);
                Interval::point(0)
            }
            _ => {
                order(&low_expr, &high_expr);
                let tight = self.difference(
                    axis,
                    low_expr.clone(),
                    high_expr.clone(),
                    Interval::point(-gap),
                );
                self.add_bounds(tight, [(&low, low_term), (&high, high_term)], gap, digits);
                Interval::at_most(-gap)
            }
        };
        self.require(axis, low_expr, high_expr, within)
    }

    fn against_text(&mut self, term: &Term, text: &Term, scope: Scope) -> Result<(Typed, Typed)> {
        let typed = self.term(term, scope)?;
        match (&typed.kind, &self.spellings(&typed.kind, text)?[..]) {
            (Kind::Letter(_) | Kind::Choice(_), &[value]) => {
                Ok((typed.clone(), Typed { expr: Expr::Const(value), ..typed }))
            }
            _ => text.place.refuse(
                "only one letter, or one word of a set, can be compared",
                "for whole words, write `s in {\"yes\", \"no\"}`",
            ),
        }
    }

    /// `tight` holds where the low side comes as near to the high side as it may.
    fn add_bounds(&mut self, tight: Rule, sides: [(&Typed, &Term); 2], gap: i128, digits: u32) {
        let rank = |(typed, term): (&Typed, &Term)| {
            let is_name = !matches!(term.form, Form::Binary(..)) && term.name() != Some("i");
            let depth = self.model.axes[typed.axis].depth;
            (typed.expr.constant().is_none(), is_name, depth, term.name().is_some())
        };
        let upward = rank(sides[0]) >= rank(sides[1]);
        let [(subject, named), (limit, spelled)] =
            if upward { sides } else { [sides[1], sides[0]] };
        if subject.expr.constant().is_some() || !matches!(subject.kind, Kind::Number { .. }) {
            return;
        }
        let show = |value| decimal(value, digits, false);
        let mut bounds = Vec::new();
        match (&tight.expr, &named.form, limit.expr.constant()) {
            (Expr::Abs(signed), Form::Bars(inner), Some(_)) => {
                for value in [-tight.within.low, tight.within.low] {
                    let rule =
                        Rule { expr: (**signed).clone(), within: Interval::point(value), ..tight };
                    bounds.push((&**inner, show(value), rule));
                }
            }
            (.., Some(_)) => bounds.push((named, show(tight.within.low), tight)),
            _ => {
                let step = format!(" {} {}", if upward { '-' } else { '+' }, show(1));
                let value =
                    self.spec.quote(spelled.place).to_owned() + if gap > 0 { &step } else { "" };
                bounds.push((named, value, tight));
            }
        }
        for (named, value, rule) in bounds {
            let text = format!("{} = {value}", self.spec.quote(named.place));
            match self.model.bounds.iter_mut().find(|bound| bound.text == text) {
                Some(known) => known.rules.push(rule),
                None => self.model.bounds.push(Bound { text, rules: vec![rule] }),
            }
        }
    }

    fn warn_of_pasted_powers(&mut self, term: &Term) {
        if let Form::Number(value @ (104..=109 | 1018), 0) = term.form {
            let power = format!("10^{}", &value.to_string()[2..]);
            let help = format!("write `{power}` if you mean that, or `{value}e0` to keep {value}");
            if self.spec.quote(term.place) == value.to_string() {
                self.warnings.push(
                    term.place.diagnose(format!("a browser copies {power} as {value}"), help),
                );
            }
        }
        term.parts().iter().for_each(|part| self.warn_of_pasted_powers(part));
    }
}

pub fn apart(place: Place) -> Diagnostic {
    place.diagnose("no line of the input holds all of these names", "use names of one alternative")
}

/// What holds between the ends of a chain, if anything does.
fn combined(relations: &[Relation]) -> Option<Relation> {
    use Relation::{AtLeast, AtMost, Equal, Greater, Less};
    relations[1..].iter().try_fold(relations[0], |so_far, &next| match (so_far, next) {
        (Equal, other @ (Less | AtMost | Equal | AtLeast | Greater)) => Some(other),
        (AtMost, AtMost | Equal) | (AtLeast, AtLeast | Equal) => Some(so_far),
        (Less | AtMost, Less | AtMost | Equal) => Some(Less),
        (Greater | AtLeast, Greater | AtLeast | Equal) => Some(Greater),
        _ => None,
    })
}
