//! Chains of comparisons become rules, and their ends become the bounds that tests should reach.

use super::Lowering;
use super::element::Indexing;
use super::index::names_in;
use super::term::{Scope, Typed};
use crate::mistake::{Diagnostic, Place, Result};
use crate::model::{AxisId, AxisKind, Bound, Expr, Interval, Kind, Link, Op, Rule};
use crate::syntax::{Chain, Form, MINUS, Relation, Term};
use crate::text::decimal;

impl Lowering<'_> {
    pub fn chain(&mut self, chain: &Chain, block: AxisId) -> Result<()> {
        let lists = &chain.lists;
        self.place = chain.place;
        if let Some(kinds) = chain.call("occurs") {
            return self.occurs(kinds, block, chain.place);
        }
        if let Some(values) = chain.call("distinct") {
            let pairs = (0..values.len())
                .flat_map(|at| values[..at].iter().map(move |it| (it, &values[at])));
            let scope = Scope::new(block, None);
            return { pairs }.try_for_each(|(a, b)| self.compare(a, Relation::Unequal, b, scope));
        }
        chain.choices().try_for_each(|choice| self.check_chain(choice))?;
        if !chain.others.is_empty() || chain.relations.is_empty() {
            return self.any_of(chain, block);
        }
        for (from, to) in (1..lists.len()).flat_map(|to| (0..to).map(move |from| (from, to))) {
            let Some(relation) = combined(&chain.relations[from..to]) else { continue };
            let between = Vec::from_iter(lists[from + 1..to].iter().flatten());
            let is_one_pair = between.is_empty() && lists[from].len() == 1 && lists[to].len() == 1;
            for (left, right) in
                lists[from].iter().flat_map(|l| lists[to].iter().map(move |r| (l, r)))
            {
                let mut alternatives = self.alternatives(&[left, right], block);
                if alternatives.is_empty() && is_one_pair {
                    return Err(apart(left.place.to(right.place)));
                }
                // In `l <= r <= n`, a line that has `l` but no `r` still keeps `l <= n`.
                for &term in &between {
                    let present = self.alternatives(&[term], block);
                    alternatives.retain(|it| {
                        it.is_some() && !present.contains(&None) && !present.contains(it)
                    });
                }
                for alternative in alternatives {
                    let exact = self.names.most_decimals([left, right]) > 0;
                    let scope = Scope { exact, ..Scope::new(block, alternative) };
                    let scope = self.bind(&[left, right], &Vec::from_iter(chain.terms()), scope)?;
                    self.relate(left, relation, right, scope)?;
                }
            }
        }
        Ok(())
    }

    fn relate(&mut self, left: &Term, how: Relation, right: &Term, scope: Scope) -> Result<()> {
        let is_plain = scope.indexing == Indexing::Own
            && !matches!(left.form, Form::Tuple(_))
            && !self.compares_words(left, how, right, scope);
        match how {
            Relation::In | Relation::NotIn if let Some(multiset) = self.multiset(right) => {
                self.hold(left, multiset, how == Relation::In, scope)
            }
            _ if !is_plain => {
                self.note_trend(left, how, right, scope);
                self.require_truth(scope, |lowering, scope| lowering.truth(left, how, right, scope))
            }
            Relation::In | Relation::NotIn => {
                let Typed { expr, kind, axis, .. } = self.membership(left, right, scope)?;
                let size = match kind {
                    Kind::Letter(alphabet) => alphabet.len(),
                    Kind::Choice(words) => words.len(),
                    _ => 0,
                };
                match &expr {
                    Expr::Among(_, values) if values.len() == size && how == Relation::In => Ok(()),
                    _ => self.require_equal(
                        self.in_kind(axis, scope)?,
                        expr,
                        (how == Relation::In).into(),
                    ),
                }
            }
            Relation::AtLeast => self.compare(right, Relation::AtMost, left, scope),
            Relation::Greater => self.compare(right, Relation::Less, left, scope),
            _ => self.compare(left, how, right, scope),
        }
    }

    /// The axis of a rule. One that stands after the colon of a query holds only for that kind.
    pub fn in_kind(&self, axis: AxisId, scope: Scope) -> Result<AxisId> {
        match self.model.axes[scope.block].kind {
            AxisKind::Alternative => self.deeper(axis, scope.block, self.place),
            _ => Ok(axis),
        }
    }

    /// The alternatives that hold all names of the terms, or one `None` if no name is in any.
    pub fn alternatives(&self, terms: &[&Term], block: AxisId) -> Vec<Option<AxisId>> {
        let kind = |axis: AxisId| self.model.axes[axis].kind;
        let names = terms.iter().flat_map(|term| names_in(term, kind(block) == AxisKind::Queries));
        let mut names = Vec::from_iter(names.filter_map(|(name, _)| self.names.meanings_of(name)));
        names.retain(|meanings| kind(meanings[0].home) == AxisKind::Alternative);
        let shared = |&home: &AxisId| names.iter().all(|name| name.iter().any(|m| m.home == home));
        if kind(block) == AxisKind::Alternative {
            return Some(block).into_iter().filter(shared).map(Some).collect();
        }
        let Some(first) = names.first() else { return vec![None] };
        first.iter().map(|meaning| meaning.home).filter(shared).map(Some).collect()
    }

    /// 1 where `left` is in `right`.
    pub fn membership(&mut self, left: &Term, right: &Term, scope: Scope) -> Result<Typed> {
        if !matches!(right.form, Form::Text(_) | Form::Set(_)) {
            let help = "write it like `s in \"a-z\"` or `x in {1, 2}`";
            return right.place.refuse("expected letters in quotes, or a set", help);
        }
        let typed = self.term(left, scope)?;
        self.test(&typed, right, scope)
    }

    /// The two sides of a comparison, and the axis in whose passes they meet.
    pub fn sides(
        &mut self,
        left: &Term,
        relation: Relation,
        right: &Term,
        scope: Scope,
    ) -> Result<(Typed, Typed, AxisId)> {
        self.check_words(left, right, scope)?;
        let (low, high) = match (&left.form, &right.form) {
            (_, Form::Text(_)) => self.against_text(left, right, scope)?,
            (Form::Text(_), _) => self.against_text(right, left, scope).map(|(b, a)| (a, b))?,
            _ if relation == Relation::AtMost => {
                (self.lower_bound(left, scope)?, self.term(right, scope)?)
            }
            _ => (self.term(left, scope)?, self.term(right, scope)?),
        };
        let divides = |term: &&Term| matches!(term.form, Form::Binary(Op::Div, _));
        if !scope.exact
            && low.digits() + high.digits() > 0
            && left.all().iter().chain(&right.all()).any(divides)
        {
            return self.sides(left, relation, right, Scope { exact: true, ..scope });
        }
        let (sides, place) = ([(&low, left), (&high, right)], left.place.to(right.place));
        if !matches!((&low.kind, &high.kind), (Kind::Number { .. }, Kind::Number { .. }))
            && low.kind != high.kind
        {
            let help = "`|s|` is the length of a word, and a letter goes in quotes";
            return place.refuse("these are values of different kinds", help);
        }
        let axis = self.deeper(low.axis, high.axis, place)?;
        self.check_cancelling(sides)?;
        Ok((low, high, axis))
    }

    /// The relation is `<`, `<=`, `=` or `!=`.
    fn compare(
        &mut self,
        left: &Term,
        relation: Relation,
        right: &Term,
        scope: Scope,
    ) -> Result<()> {
        let (low, high, axis) = self.sides(left, relation, right, scope)?;
        let (sides, axis) = ([(&low, left), (&high, right)], self.in_kind(axis, scope)?);
        let digits = low.digits().max(high.digits());
        let (low_expr, high_expr) = (low.scaled(digits), high.scaled(digits));
        let gap = i128::from(relation == Relation::Less);
        if let (&Expr::Slot(left), &Expr::Slot(right)) = (&low_expr, &high_expr)
            && [left, right]
                .map(|slot| &self.model.slots[slot])
                .iter()
                .all(|it| it.axis == axis && !it.is_looked_up())
        {
            let ordered = relation != Relation::Unequal;
            let link = Link { left, right, ordered, unequal: gap > 0 || !ordered };
            let is_scalar = self.model.is_scalar(left);
            if is_scalar { &mut self.model.scalar_links } else { &mut self.model.links }.push(link);
        }
        if relation == Relation::Unequal {
            return self.require_unequal(axis, low_expr, high_expr);
        }
        self.note_limit(sides, gap, relation, scope)?;
        self.note_order(axis, &low_expr, gap, &high_expr);
        if relation == Relation::Equal {
            self.note_limit([sides[1], sides[0]], gap, relation, scope)?;
            self.note_order(axis, &high_expr, gap, &low_expr);
            return self.require(axis, low_expr, high_expr, Interval::point(0));
        }
        let tight =
            self.difference(axis, low_expr.clone(), high_expr.clone(), Interval::point(-gap));
        self.add_bounds(tight, sides, gap, digits);
        self.require(axis, low_expr, high_expr, Interval::at_most(-gap))
    }

    /// In `-n/2 <= x`, the minus applies to the rounded quotient.
    fn lower_bound(&mut self, term: &Term, scope: Scope) -> Result<Typed> {
        let place = term.place;
        let negated = |term: Term| {
            let zero = Term { form: Form::Number(0, 0), place };
            Term { form: Form::Binary(Op::Sub, Box::new([zero, term])), place }
        };
        match &term.form {
            Form::Binary(Op::Div, parts) if self.spec.quote(place).starts_with(MINUS) => {
                let parts = Box::new([negated(parts[0].clone()), parts[1].clone()]);
                self.term(&negated(Term { form: Form::Binary(Op::Div, parts), place }), scope)
            }
            _ => self.term(term, scope),
        }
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
            let is_name = !matches!(term.form, Form::Binary(..))
                && term.name().is_none_or(|name| self.names.plain(name).is_some());
            let depth = self.model.axes[typed.axis].depth;
            (typed.expr.constant().is_none(), is_name, depth, term.name().is_some())
        };
        let upward = rank(sides[0]) >= rank(sides[1]);
        let [(subject, named), (limit, spelled)] =
            if upward { sides } else { [sides[1], sides[0]] };
        let is_looked_up = self.refuse_lookups(&subject.expr, named.place).is_err();
        if is_looked_up
            || subject.expr.constant().is_some()
            || !matches!(subject.kind, Kind::Number { .. })
        {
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
