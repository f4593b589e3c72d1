//! The values that a slot's own rules allow, numbered without gaps.
//!
//! Drawing a number of the scale gives each value of `x in {1, 2, 1000}` the same chance, and keeps
//! distinct numbers distinct under `a % 2 = 0`.

use std::sync::LazyLock;

use crate::model::{Expr, Function, Interval, Model, Op, SlotId};

#[derive(Clone, Copy)]
pub enum Scale<'a> {
    Whole,
    Steps {
        modulus: i128,
        remainder: i128,
    },
    Set(&'a [i128]),
    /// Each number stands for the nearest prime that is not above it.
    Primes,
}

impl<'a> Scale<'a> {
    pub fn of(model: &'a Model, slot: SlotId) -> Self {
        let rules = model.rules.iter().filter(|rule| rule.axis == model.slots[slot].axis);
        let mut scales = rules.filter_map(|rule| match (&rule.expr, rule.within.single()?) {
            (Expr::Among(inner, set), 1) if **inner == Expr::Slot(slot) => Some(Self::Set(set)),
            (Expr::Binary(Op::Rem, parts), remainder) if parts[0] == Expr::Slot(slot) => {
                Some(Self::Steps {
                    modulus: parts[1].constant().filter(|&modulus| modulus > 0)?,
                    remainder,
                })
            }
            (expr, 1) if is_primality(expr, slot) => Some(Self::of_primes(model, slot)),
            _ => None,
        });
        scales.next().unwrap_or(Self::Whole)
    }

    /// Large primes are found near a wish. For distinct ones, wishes are kept so far apart that few
    /// share a prime.
    fn of_primes(model: &Model, slot: SlotId) -> Self {
        const LISTED: i128 = 1 << 21;
        static PRIMES: LazyLock<Vec<i128>> = LazyLock::new(|| {
            (2..LISTED).filter(|&it| Function::Prime.value(it) == Some(1)).collect()
        });
        match model.ranges[slot].high {
            ..LISTED => Self::Set(&PRIMES),
            most if model.has(slot, |it| it.unique) => {
                Self::Steps { modulus: 2 * i128::from(most.ilog2()), remainder: 1 }
            }
            _ => Self::Primes,
        }
    }

    /// The numbers of the values in `range`, or of one value near it if it holds none.
    pub fn numbers(self, range: Interval) -> Interval {
        let last_up_to = |value: i128| match self {
            Self::Whole | Self::Primes => value,
            Self::Steps { modulus, remainder } => {
                value.saturating_sub(remainder).div_euclid(modulus)
            }
            Self::Set(set) => set.partition_point(|&member| member <= value) as i128 - 1,
        };
        let low = last_up_to(range.low - 1) + 1;
        Interval::new(low, last_up_to(range.high).max(low))
    }

    pub fn value(self, number: i128) -> i128 {
        match self {
            Self::Whole => number,
            Self::Primes => {
                Function::Prime.trim(Interval::new(2, number.max(2)), Interval::point(1)).high
            }
            Self::Steps { modulus, remainder } => {
                number.saturating_mul(modulus).saturating_add(remainder)
            }
            Self::Set(set) => set.get(number as usize).or(set.last()).copied().unwrap_or(0),
        }
    }
}

fn is_primality(expr: &Expr, slot: SlotId) -> bool {
    match expr {
        Expr::Any(parts) => matches!(&parts[..], [only] if is_primality(only, slot)),
        _ => matches!(expr, Expr::Apply(Function::Prime, of) if **of == Expr::Slot(slot)),
    }
}
