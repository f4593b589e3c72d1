//! Integer expressions over slots: their exact values, and the ranges that they can take.

use num_integer::Integer;

use super::function::gcd_range;
use super::{Function, Interval, SlotId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
}

impl Op {
    /// `None` if the result does not exist or does not fit.
    #[inline(always)]
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div if b < 0 => a.checked_neg()?.checked_div_euclid(b.checked_neg()?),
            Self::Div => a.checked_div_euclid(b),
            Self::Rem => a.checked_rem_euclid(b),
            Self::Pow => a.checked_pow(b.try_into().ok()?),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => Some(a.gcd(&b)),
        }
        .filter(|&value| value != i128::MIN)
    }

    #[inline(always)]
    pub fn range(self, a: Interval, b: Interval) -> Interval {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a.divided(b),
            Self::Rem => a.remainder(b),
            Self::Pow => a.power(b),
            Self::Min => Interval::new(a.low.min(b.low), a.high.min(b.high)),
            Self::Max => Interval::new(a.low.max(b.low), a.high.max(b.high)),
            Self::Gcd => gcd_range(a, b),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Expr {
    Const(i128),
    Slot(SlotId),
    Abs(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    /// 1 if the value is one of these, which are sorted, and 0 if not.
    Among(Box<Expr>, Vec<i128>),
    /// The expression whose position is the slot's value.
    Pick(SlotId, Vec<Expr>),
    Apply(Function, Box<Expr>),
    /// 1 if there is a value and it is in this range, and 0 if not. No rule wants it to be 0.
    Within(Box<Expr>, Interval),
    /// 1 if one of these is 1, and 0 if all are 0. The likeliest comes last, and is tried first.
    Any(Vec<Expr>),
}

impl Expr {
    /// Folds constants, so that two ways to write a length such as `n - 1` come out equal.
    pub fn with(self, op: Op, other: Self) -> Self {
        if let (&Self::Const(a), &Self::Const(b)) = (&self, &other)
            && let Some(value) = op.apply(a, b)
        {
            return Self::Const(value);
        }
        match (op, self, other) {
            (Op::Add, same, Self::Const(0)) | (Op::Mul | Op::Div, same, Self::Const(1)) => same,
            (Op::Sub, a, Self::Const(b)) => a.plus(-b),
            (Op::Sub, a, b) if a == b => Self::Const(0),
            (Op::Min | Op::Max, a, b) if a == b => a,
            (Op::Add | Op::Mul, a @ Self::Const(_), b) if b.constant().is_none() => b.with(op, a),
            (Op::Add | Op::Mul, Self::Slot(a), Self::Slot(b)) if a > b => {
                Self::Slot(b).with(op, Self::Slot(a))
            }
            (Op::Add, a, Self::Const(b))
                if let Some((slot, offset)) = a.shifted_slot()
                    && offset != 0
                    && let Some(offset) = op.apply(offset, b) =>
            {
                Self::Slot(slot).plus(offset)
            }
            (_, a, b) => Self::Binary(op, Box::new([a, b])),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        self.with(Op::Add, Self::Const(amount))
    }

    pub fn among(self, mut values: Vec<i128>) -> Self {
        values.sort_unstable();
        values.dedup();
        Self::Among(Box::new(self), values)
    }

    /// Folds a constant, and makes `a = b` and `b = a` come out equal.
    pub fn within(self, range: Interval) -> Self {
        match self {
            Self::Binary(Op::Add, parts) if let Self::Const(offset) = parts[1] => {
                let [rest, _] = *parts;
                rest.within(range - Interval::point(offset))
            }
            Self::Binary(Op::Sub, parts)
                if let [Self::Slot(a), Self::Slot(b)] = *parts
                    && a > b
                    && range == -range =>
            {
                Self::Slot(b).with(Op::Sub, Self::Slot(a)).within(range)
            }
            _ => Self::Within(Box::new(self), range),
        }
    }

    /// 1 if all of these are 1, and 0 if one is 0.
    pub fn all(truths: impl IntoIterator<Item = Self>) -> Self {
        truths.into_iter().reduce(|all, next| all.with(Op::Min, next)).unwrap_or(Self::Const(1))
    }

    pub fn constant(&self) -> Option<i128> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    /// The slot and the constant, if this is their sum.
    pub fn shifted_slot(&self) -> Option<(SlotId, i128)> {
        match self {
            Self::Slot(slot) => Some((*slot, 0)),
            Self::Binary(Op::Add, parts) => match **parts {
                [Self::Slot(slot), Self::Const(offset)] => Some((slot, offset)),
                _ => None,
            },
            _ => None,
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Const(_) | Self::Slot(_) => &[],
            Self::Abs(inner)
            | Self::Among(inner, _)
            | Self::Apply(_, inner)
            | Self::Within(inner, _) => std::slice::from_ref(inner),
            Self::Binary(_, parts) => &parts[..],
            Self::Pick(_, parts) | Self::Any(parts) => parts,
        }
    }

    pub fn slots(&self) -> Vec<SlotId> {
        let own =
            if let Self::Slot(slot) | Self::Pick(slot, _) = self { Some(*slot) } else { None };
        self.parts().iter().flat_map(Self::slots).chain(own).collect()
    }

    /// The number of operations and operands.
    pub fn nodes(&self) -> usize {
        1 + self.parts().iter().map(Self::nodes).sum::<usize>()
    }

    /// Most expressions are leaves, and a call would cost more than they do.
    #[inline(always)]
    pub fn value(&self, of: &mut impl FnMut(SlotId) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Const(value) => Some(*value),
            Self::Slot(slot) => of(*slot),
            _ => self.compound_value(of),
        }
    }

    fn compound_value(&self, of: &mut impl FnMut(SlotId) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Const(_) | Self::Slot(_) => self.value(of),
            Self::Abs(inner) => inner.value(of)?.checked_abs(),
            Self::Binary(op, parts) => op.apply(parts[0].value(of)?, parts[1].value(of)?),
            Self::Among(inner, set) => Some(set.binary_search(&inner.value(of)?).is_ok().into()),
            Self::Pick(slot, parts) => parts.get(of(*slot)? as usize)?.value(of),
            Self::Apply(function, inner) => function.value(inner.value(of)?),
            Self::Within(inner, range) => {
                Some(inner.value(of).is_some_and(|value| range.contains(value)).into())
            }
            Self::Any(parts) => {
                Some(parts.iter().rev().any(|part| part.value(of) == Some(1)).into())
            }
        }
    }

    /// Covers every value that this can have while each slot stays in its range.
    #[inline(always)]
    pub fn range(&self, ranges: &[Interval]) -> Interval {
        match self {
            Self::Const(value) => Interval::point(*value),
            Self::Slot(slot) => ranges[*slot],
            _ => self.compound_range(ranges),
        }
    }

    fn compound_range(&self, ranges: &[Interval]) -> Interval {
        match self {
            Self::Const(_) | Self::Slot(_) => self.range(ranges),
            Self::Abs(inner) => inner.range(ranges).abs(),
            Self::Binary(op, parts) => op.range(parts[0].range(ranges), parts[1].range(ranges)),
            Self::Among(inner, set) => {
                let range = inner.range(ranges);
                let inside = members(set, range).len() as u128;
                Interval::new((inside > range.width()).into(), (inside > 0).into())
            }
            Self::Pick(slot, parts) => (0..)
                .zip(parts)
                .filter(|(position, _)| ranges[*slot].contains(*position))
                .fold(Interval::EMPTY, |hull, (_, part)| hull | part.range(ranges)),
            Self::Apply(function, inner) => function.range(inner.range(ranges)),
            Self::Within(inner, wanted) => {
                let range = inner.range(ranges);
                Interval::new(wanted.covers(range).into(), (!(*wanted & range).is_empty()).into())
            }
            Self::Any(parts) => {
                let each = parts.iter().map(|part| part.range(ranges));
                each.fold(Interval::point(0), |any, next| Op::Max.range(any, next))
            }
        }
    }
}

/// The part of a sorted set that lies in a range, which must not be empty.
pub fn members(set: &[i128], range: Interval) -> &[i128] {
    let rest = &set[set.partition_point(|&value| value < range.low)..];
    &rest[..rest.partition_point(|&value| value <= range.high)]
}
