//! The size of an input becomes a slot, so that the solver can keep to a size as to any rule.

use super::Lowering;
use crate::mistake::{Fault, Place};
use crate::model::{AxisId, AxisKind, Combine, Expr, Fold, Interval, Op, ROOT, Role};

impl Lowering<'_> {
    pub(super) fn add_size(&mut self) -> Result<(), Fault> {
        let size = self.size(ROOT)?;
        self.model.size = self.add_slot("", ROOT, Role::Formula(size), Place::NOWHERE)?;
        self.propagate()?;
        // The solver does not see that a limit on `total(n)` limits the sum of `n + 2`.
        let most = self.most(&Expr::Slot(self.model.size), ROOT);
        let size = &mut self.model.ranges[self.model.size];
        *size = *size & Interval::at_most(most);
        Ok(())
    }

    /// The number of values in one pass of the axis.
    fn size(&mut self, axis: AxisId) -> Result<Expr, Fault> {
        let about = &self.model.axes[axis];
        let own = about.values.iter().filter(|&&slot| self.model.slots[slot].is_written()).count();
        let tag = about.values.first().copied().filter(|_| about.kind == AxisKind::Queries);
        let mut parts = Vec::new();
        for child in about.children.clone() {
            let (each, kind) = (self.size(child)?, self.model.axes[child].kind);
            parts.push(match kind {
                AxisKind::Alternative if each.constant().is_some() => each,
                // An even share of the size would rule out the longer alternatives.
                AxisKind::Queries => self.fold(&Combine::Sum, each, child, axis, Place::NOWHERE)?,
                _ => self.fold(&Combine::Budget, each, child, axis, Place::NOWHERE)?,
            });
        }
        let lists = match tag {
            Some(tag) => Expr::Pick(tag, parts),
            None => parts.into_iter().fold(Expr::Const(0), |sum, part| sum.with(Op::Add, part)),
        };
        Ok(lists.plus(own as i128))
    }

    /// A bound on the sum of `expr`, which is never negative, over all the passes of `axis`.
    fn most(&self, expr: &Expr, axis: AxisId) -> i128 {
        let model = &self.model;
        let passes = if axis == ROOT {
            1
        } else {
            self.most(&model.axes[axis].length, model.axes[axis].parent)
        };
        let plain = passes.saturating_mul(expr.range(&model.ranges).high);
        let stated =
            self.totals.iter().filter(|total| total.axis == axis && self.includes(&total.of, expr));
        let stated = stated.map(|total| total.sum.range(&model.ranges).high).min();
        plain.min(stated.unwrap_or(plain)).min(self.most_by_parts(expr, axis).unwrap_or(plain))
    }

    fn most_by_parts(&self, expr: &Expr, axis: AxisId) -> Option<i128> {
        let model = &self.model;
        match expr {
            Expr::Binary(op, parts) if parts.iter().all(|part| self.is_natural(part)) => match op {
                Op::Add => {
                    Some(self.most(&parts[0], axis).saturating_add(self.most(&parts[1], axis)))
                }
                Op::Mul => Some(self.most(&parts[0], axis).saturating_mul(parts[1].constant()?)),
                _ => None,
            },
            Expr::Slot(slot) if model.slots[*slot].axis == axis => match &model.slots[*slot].role {
                Role::Formula(formula) => Some(self.most(formula, axis)),
                Role::Fold(Fold { how: Combine::Budget | Combine::Sum, body })
                    if self.is_natural(&Expr::Slot(*body)) =>
                {
                    Some(self.most(&Expr::Slot(*body), model.slots[*body].axis))
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether `whole` is `part` with only natural numbers added.
    fn includes(&self, whole: &Expr, part: &Expr) -> bool {
        whole == part
            || matches!(whole, Expr::Binary(Op::Add, terms)
                if terms.iter().all(|term| self.is_natural(term)) && terms.iter().any(|term| self.includes(term, part)))
    }

    fn is_natural(&self, expr: &Expr) -> bool {
        expr.range(&self.model.ranges).low >= 0
    }
}
