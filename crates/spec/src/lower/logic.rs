//! Constraints that are more than one comparison of two values: `or`, tuples and `prime`.
//!
//! Each becomes its *truth*, an expression that is 1 where it holds and 0 where it does not.

use super::Lowering;
use super::comparison::apart;
use super::element::Indexing;
use super::term::{Scope, Typed, number};
use crate::mistake::Result;
use crate::model::{AxisId, Expr, Function, Interval, Op};
use crate::syntax::{Chain, Form, Relation, Term};

impl Lowering<'_> {
    /// A line with `or`, or a `prime(p)`.
    pub fn any_of(&mut self, chain: &Chain, block: AxisId) -> Result<()> {
        let terms = Vec::from_iter(chain.terms());
        let alternatives = self.alternatives(&terms, block);
        if alternatives.is_empty() {
            return Err(apart(chain.place));
        }
        if let Some(each @ [_, _, ..]) = chain.call("prime") {
            return each[1].place.refuse("`prime` takes one value", "write `prime(p), prime(q)`");
        }
        for alternative in alternatives {
            let scope = self.bind(&terms, &terms, Scope::new(block, alternative))?;
            let scope = Scope { may_lack: chain.choices().count() > 1, ..scope };
            self.require_truth(scope, |lowering, scope| {
                let each = chain.choices().map(|choice| lowering.chain_truth(choice, scope));
                let each = Result::from_iter(each)?;
                lowering.combine(each, Expr::Any)
            })?;
        }
        Ok(())
    }

    /// Requires what `truth` builds, wherever the elements that it needs exist.
    pub fn require_truth(
        &mut self,
        scope: Scope,
        truth: impl Fn(&mut Self, Scope) -> Result<Typed>,
    ) -> Result<()> {
        let require = |lowering: &mut Self, scope: Scope, excuse: Option<Expr>| {
            lowering.absences = Vec::from_iter(excuse);
            let Typed { expr, mut axis, .. } = truth(lowering, scope)?;
            let mut choices = std::mem::take(&mut lowering.absences);
            for slot in Vec::from_iter(choices.iter().flat_map(Expr::slots)) {
                axis = lowering.deeper(axis, lowering.model.slots[slot].axis, lowering.place)?;
            }
            choices.push(expr);
            lowering.require_equal(lowering.in_kind(axis, scope)?, Expr::Any(choices), 1)
        };
        require(self, scope, None)?;
        let (Indexing::Crossed, [rows, columns, third]) = (scope.indexing, scope.lists) else {
            return Ok(());
        };
        // An element is chosen with only the earlier ones known. So it is told what the mirrored
        // pair demands of it, and what holds where it is its own mirror image.
        if self.model.axes[rows].length == self.model.axes[columns].length
            && self.model.axes[rows].first == self.model.axes[columns].first
        {
            let _ = require(self, Scope { lists: [columns, rows, third], ..scope }, None);
            if matches!(&self.model.rules[..], [.., rule, mirrored] if rule == mirrored) {
                self.model.rules.pop();
            }
            let [i, j] = [self.index(rows, "i")?, self.index(columns, "j")?].map(Expr::Slot);
            let off_diagonal = i.with(Op::Sub, j).among(vec![0]).among(vec![0]);
            let _ = require(self, Scope { indexing: Indexing::Own, ..scope }, Some(off_diagonal));
        }
        Ok(())
    }

    fn chain_truth(&mut self, chain: &Chain, scope: Scope) -> Result<Typed> {
        match (&chain.lists[0][0], &chain.relations[..]) {
            (Term { form: Form::Call(name, values), .. }, []) if name == "prime" => {
                let typed = self.whole_number(&values[0], scope)?;
                Ok(Typed { expr: Expr::Apply(Function::Prime, typed.expr.into()), ..typed })
            }
            (term, []) => term.place.refuse(
                "this is not compared with anything",
                "`or` joins comparisons, as in `k = -1 or k >= 3`",
            ),
            _ => {
                let pairs = chain.lists.windows(2).zip(&chain.relations);
                let each =
                    pairs.map(|(pair, &how)| self.truth(&pair[0][0], how, &pair[1][0], scope));
                let each = Result::from_iter(each)?;
                self.combine(each, Expr::all)
            }
        }
    }

    pub fn truth(
        &mut self,
        left: &Term,
        how: Relation,
        right: &Term,
        scope: Scope,
    ) -> Result<Typed> {
        let gap = match (how, &left.form, &right.form) {
            (Relation::Equal | Relation::Unequal, Form::Tuple(lefts), Form::Tuple(rights))
                if lefts.len() == rights.len() =>
            {
                let each = lefts.iter().zip(rights).map(|(l, r)| self.truth(l, how, r, scope));
                let each = Result::from_iter(each)?;
                return self
                    .combine(each, if how == Relation::Equal { Expr::all } else { Expr::Any });
            }
            _ if self.compares_words(left, how, right, scope) => {
                return self.words_truth([left, right], how == Relation::Equal, scope);
            }
            (Relation::In | Relation::NotIn, ..) => {
                let typed = self.membership(left, right, scope)?;
                return Ok(Typed {
                    expr: typed.expr.among(vec![(how == Relation::In).into()]),
                    ..typed
                });
            }
            (Relation::AtLeast, ..) => return self.truth(right, Relation::AtMost, left, scope),
            (Relation::Greater, ..) => return self.truth(right, Relation::Less, left, scope),
            (Relation::Equal | Relation::Unequal, ..) => None,
            (Relation::AtMost, ..) => Some(0),
            (Relation::Less, ..) => Some(1),
        };
        let scope = Scope { exact: self.names.most_decimals([left, right]) > 0, ..scope };
        let (low, high, axis) = self.sides(left, how, right, scope)?;
        let digits = low.digits().max(high.digits());
        let difference = low.scaled(digits).with(Op::Sub, high.scaled(digits));
        let expr = match gap {
            Some(gap) => difference.within(Interval::at_most(-gap)),
            None if how == Relation::Equal => difference.within(Interval::point(0)),
            None => difference.among(vec![0]).within(Interval::point(0)),
        };
        Ok(Typed { expr, kind: number(0), axis, home: axis })
    }

    fn combine(&self, truths: Vec<Typed>, join: fn(Vec<Expr>) -> Expr) -> Result<Typed> {
        let axis = truths
            .iter()
            .try_fold(truths[0].axis, |axis, truth| self.deeper(axis, truth.axis, self.place))?;
        let expr = join(truths.into_iter().map(|truth| truth.expr).collect());
        Ok(Typed { expr, kind: number(0), axis, home: axis })
    }
}
