//! From the range that an expression must lie in, back to the ranges of its slots.

use super::RangeSolver;
use crate::model::{Combine, ENDLESS, Expr, Fold, Interval, Op, SlotId, members};

const ONE: Interval = Interval::point(1);

impl RangeSolver<'_> {
    /// Returns false if the expression cannot lie in `target`.
    pub(super) fn narrow(&mut self, expr: &Expr, target: Interval) -> bool {
        match expr {
            // It works out the ranges of the parts itself.
            Expr::Any(parts) if target == ONE => self.narrow_any(parts),
            _ => self.narrow_from(expr, expr.range(&self.ranges), target),
        }
    }

    /// The same, for an expression that is known to lie in `range`.
    fn narrow_from(&mut self, expr: &Expr, range: Interval, target: Interval) -> bool {
        if target.covers(range) {
            return true;
        }
        let target = target & range;
        !target.is_empty()
            && match expr {
                Expr::Const(_) => true,
                Expr::Slot(slot) => self.restrict(*slot, target),
                Expr::Abs(inner) => {
                    let range = inner.range(&self.ranges);
                    self.narrow_from(inner, range, (range & target) | (range & -target))
                }
                Expr::Binary(op, parts) => {
                    let [a, b] = parts.each_ref().map(|part| part.range(&self.ranges));
                    let [for_a, for_b] = operands(*op, a, b, target);
                    self.narrow_from(&parts[0], a, for_a) && self.narrow_from(&parts[1], b, for_b)
                }
                Expr::Among(inner, set) => {
                    let range = inner.range(&self.ranges);
                    let target = trimmed(range, members(set, range), target.low == 1);
                    self.narrow_from(inner, range, target)
                }
                Expr::Pick(slot, parts) => {
                    let fitting = (0..).zip(parts).filter(|(position, part)| {
                        self.ranges[*slot].contains(*position)
                            && !(part.range(&self.ranges) & target).is_empty()
                    });
                    let hull =
                        fitting.fold(Interval::EMPTY, |hull, (at, _)| hull | Interval::point(at));
                    self.restrict(*slot, hull)
                        && hull.single().is_none_or(|at| self.narrow(&parts[at as usize], target))
                }
                Expr::Apply(function, inner) => {
                    self.narrow(inner, function.trim(inner.range(&self.ranges), target))
                }
                Expr::Within(inner, wanted) => target.low == 0 || self.narrow(inner, *wanted),
                Expr::Any(parts) if target == ONE => self.narrow_any(parts),
                Expr::Any(parts) => parts.iter().all(|part| self.narrow(part, target)),
            }
    }

    /// Keeps each slot within what at least one of the parts allows.
    fn narrow_any(&mut self, parts: &[Expr]) -> bool {
        let (mut open, mut last) = (0, None);
        for part in parts.iter().rev() {
            match part.range(&self.ranges) {
                ONE => return true,
                range @ Interval { high: 1.., .. } => {
                    (open, last) = (open + 1, Some((part, range)))
                }
                _ => {}
            }
        }
        if open <= 1 {
            return last.is_some_and(|(only, range)| self.narrow_from(only, range, ONE));
        }
        let mut hull: Option<Vec<(SlotId, Interval)>> = None;
        for part in parts.iter().rev() {
            let mark = self.mark();
            if self.narrow(part, ONE) {
                if self.mark() == mark {
                    return true;
                }
                for (slot, range) in hull.get_or_insert_with(|| self.narrowed_since(mark)) {
                    *range = *range | self.ranges[*slot];
                }
            }
            self.undo(mark);
        }
        hull.is_some_and(|hull| hull.into_iter().all(|(slot, range)| self.restrict(slot, range)))
    }

    pub(super) fn narrow_fold(&mut self, slot: SlotId, Fold { how, body }: &Fold) -> bool {
        let length = &self.model.axes[self.model.slots[*body].axis].length;
        let (each, count) =
            (self.ranges[*body], length.range(&self.ranges) & Interval::at_least(0));
        if how.start().is_none() {
            let limit = match how {
                Combine::Min => Interval::at_least(self.ranges[slot].low),
                Combine::Max => Interval::at_most(self.ranges[slot].high),
                _ => Interval::ALL,
            };
            return self.restrict(slot, each) && self.restrict(*body, limit);
        }
        if count.is_empty() || !self.restrict(slot, count * each) {
            return false;
        }
        let sum = self.ranges[slot];
        if sum.covers(count * each) {
            return true;
        }
        let few = Interval::at_most(sum.high).before_multiplying(Interval::point(each.low));
        let many = Interval::at_least(sum.low).before_multiplying(Interval::point(each.high));
        let others = (count & Interval::at_least(1)) - ONE;
        self.narrow(length, few & many)
            && (others.is_empty()
                || self.restrict(*body, sum - others * each)
                || self.narrow(length, Interval::point(0)))
    }
}

/// The ranges that `a` and `b` must keep to, for `a op b` to lie in `target`.
fn operands(op: Op, a: Interval, b: Interval, target: Interval) -> [Interval; 2] {
    match op {
        Op::Add => [target - b, target - a],
        Op::Sub => [target + b, a - target],
        Op::Mul => [target.before_multiplying(b), target.before_multiplying(a)],
        Op::Div | Op::Rem if b.single() == Some(0) => [Interval::EMPTY; 2],
        Op::Div if b.low > 0 => {
            let divisor = match target.low {
                1.. => a.divided(Interval::point(target.low)).high,
                _ => ENDLESS,
            };
            [target * b + a.remainder(b), Interval::at_most(divisor)]
        }
        Op::Rem if let Some(modulus @ 1..) = b.single() => {
            // Each end moves inward to the nearest value whose remainder is in the target.
            let inward = |end: i128, edge: i128, sign: i128| {
                let remainder = end.rem_euclid(modulus);
                let stays = end.abs() == ENDLESS || target.contains(remainder);
                let distance =
                    if stays { 0 } else { (sign * (edge - remainder)).rem_euclid(modulus) };
                end.saturating_add(sign * distance).max(-ENDLESS)
            };
            [Interval::new(inward(a.low, target.low, 1), inward(a.high, target.high, -1)), b]
        }
        Op::Pow if b.single() == Some(2) && target.high < ENDLESS => {
            [a.around(0, target.high.max(0).isqrt().unsigned_abs()), b]
        }
        Op::Min => {
            let unless = |other: Interval| match other.low > target.high {
                true => target,
                false => Interval::at_least(target.low),
            };
            [unless(b), unless(a)]
        }
        Op::Max => operands(Op::Min, -a, -b, -target).map(|range| -range),
        Op::Gcd if target.single().is_some_and(|divisor| divisor > 1) => {
            [a, b].map(|multiples| operands(Op::Rem, multiples, target, Interval::point(0))[0])
        }
        Op::Div | Op::Rem | Op::Pow | Op::Gcd => [a, b],
    }
}

/// `range` with its ends moved inward until both are `inside` the set, or both outside it.
fn trimmed(mut range: Interval, set: &[i128], inside: bool) -> Interval {
    if inside {
        return set.first().zip(set.last()).map_or(Interval::EMPTY, |(&a, &b)| Interval::new(a, b));
    }
    for &value in set {
        range.low = range.low.saturating_add((range.low == value).into());
    }
    for &value in set.iter().rev() {
        range.high -= i128::from(range.high == value);
    }
    range
}
