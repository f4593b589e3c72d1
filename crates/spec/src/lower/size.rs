//! The size of an input becomes a slot, so that the solver can keep to a size as to any rule.

use super::Lowering;
use crate::mistake::{Place, Result};
use crate::model::{Axis, AxisId, AxisKind, Combine, Expr, Fold, Interval, Op, ROOT, Role};

impl Lowering<'_> {
    pub fn add_size(&mut self) -> Result<()> {
        self.place = Place::NOWHERE;
        let size = self.size(ROOT)?;
        self.model.size = self.add_slot("", ROOT, Role::Formula(size))?;
        self.propagate()?;
        // The solver does not see that a limit on `total(n)` limits the sum of `n + 2`.
        let most = self.most(&Expr::Slot(self.model.size), ROOT);
        let size = &mut self.model.ranges[self.model.size];
        *size = *size & Interval::at_most(most);
        Ok(())
    }

    /// The number of values in one pass of the axis.
    fn size(&mut self, axis: AxisId) -> Result<Expr> {
        let about = &self.model.axes[axis];
        let own = about.values.iter().filter(|&&slot| self.model.slots[slot].is_written()).count();
        let parts = about.children.clone().into_iter().map(|child| Ok((child, self.size(child)?)));
        let parts = Result::<Vec<_>>::from_iter(parts)?;
        if self.model.axes[axis].kind == AxisKind::Queries {
            return Ok(self.by_kind(axis, &parts)?.plus(own as i128));
        }
        parts.into_iter().try_fold(Expr::Const(own as i128), |sum, (child, each)| {
            // An even share of the size would rule out the longer alternatives.
            let is_even = self.model.axes[child].kind != AxisKind::Queries;
            let how = if is_even { Combine::Budget } else { Combine::Sum };
            Ok(self.fold(&how, each, child, axis)?.with(Op::Add, sum))
        })
    }

    /// For a line of a `one of`, the part that belongs to its alternative, or 0 if none does.
    pub fn by_kind(&mut self, queries: AxisId, parts: &[(AxisId, Expr)]) -> Result<Expr> {
        let mut picks = Vec::new();
        for alternative in self.model.axes[queries].children.clone() {
            let part = parts.iter().find(|part| part.0 == alternative);
            let part = part.map_or(Expr::Const(0), |part| part.1.clone());
            let least = Expr::Const(self.known_range(&part).low);
            picks.push(match part {
                Expr::Const(_) => part,
                // The sum alone may be 0 for as long as the kind of the line is open.
                _ => self.fold(&Combine::Sum, part, alternative, queries)?.with(Op::Max, least),
            });
        }
        Ok(Expr::Pick(self.model.axes[queries].values[0], picks))
    }

    /// A bound on the sum of `expr`, which is never negative, over all the passes of `axis`.
    fn most(&self, expr: &Expr, axis: AxisId) -> i128 {
        let model = &self.model;
        let Axis { length, parent, .. } = &model.axes[axis];
        let passes = if axis == ROOT { 1 } else { self.most(length, *parent) };
        let rules = model.rules.iter().filter(|rule| model.encloses(rule.axis, axis));
        let rules = rules.filter(|rule| self.includes(&rule.expr, expr));
        let each =
            rules.map(|rule| rule.within.high).fold(expr.range(&model.ranges).high, i128::min);
        let plain = passes.saturating_mul(each);
        let stated =
            self.totals.iter().filter(|total| total.axis == axis && self.includes(&total.of, expr));
        let stated = stated.map(|total| total.sum.range(&model.ranges).high).min();
        plain.min(stated.unwrap_or(plain)).min(self.most_by_parts(expr, axis).unwrap_or(plain))
    }

    fn most_by_parts(&self, expr: &Expr, axis: AxisId) -> Option<i128> {
        let model = &self.model;
        match expr {
            Expr::Binary(op, parts) if parts.iter().all(|part| self.is_natural(part)) => match op {
                Op::Add | Op::Max => {
                    Some(self.most(&parts[0], axis).saturating_add(self.most(&parts[1], axis)))
                }
                Op::Mul => Some(self.most(&parts[0], axis).saturating_mul(parts[1].constant()?)),
                _ => None,
            },
            Expr::Pick(_, parts) => {
                Some(parts.iter().fold(0, |sum, part| self.most(part, axis).saturating_add(sum)))
            }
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

    pub fn is_natural(&self, expr: &Expr) -> bool {
        self.known_range(expr).low >= 0
    }

    /// Slots that were added since the last propagation have no range yet.
    fn known_range(&self, expr: &Expr) -> Interval {
        let mut ranges = self.model.ranges.clone();
        ranges.resize(self.model.slots.len(), Interval::ALL);
        expr.range(&ranges)
    }
}
