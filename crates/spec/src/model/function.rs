//! `prime`, `popcount` and `gcd`: their values, and the nearest arguments that give a wanted one.

use std::cell::Cell;

use num_integer::Integer;

use super::{ENDLESS, Interval};

/// A function of one integer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    /// 1 for a prime, and 0 for any other integer.
    Prime,
    /// The number of ones in binary. A negative number has none that can be counted.
    Popcount,
}

impl Function {
    pub fn value(self, of: i128) -> Option<i128> {
        match self {
            Self::Prime => Some(is_prime(of).into()),
            Self::Popcount => (of >= 0).then(|| of.count_ones().into()),
        }
    }

    pub fn range(self, of: Interval) -> Interval {
        match (of.single().and_then(|only| self.value(only)), self) {
            (Some(value), _) => Interval::point(value),
            (None, Self::Prime) => Interval::new(0, 1),
            (None, Self::Popcount) => Interval::new(0, i128::from(of.high.max(1).ilog2()) + 1),
        }
    }

    /// `range`, with both ends moved inward to where the function's value is in `target`.
    pub fn trim(self, range: Interval, target: Interval) -> Interval {
        let range = range & Interval::at_least(0);
        let Interval { low, high } = range;
        match self {
            Self::Prime if target.contains(0) => Interval::ALL,
            _ if range.is_empty() => range,
            Self::Prime => {
                let is_end = |&value: &i128| value == ENDLESS || is_prime(value);
                let ends = (low..=high).find(is_end).zip((low..=high).rfind(is_end));
                ends.map_or(Interval::EMPTY, |(low, high)| Interval::new(low, high))
            }
            Self::Popcount if high == ENDLESS => range,
            Self::Popcount => {
                // Flipping every bit turns the least such number into the greatest.
                let zeros = Interval::point(ENDLESS.count_ones().into()) - target;
                let ends = at_most(ENDLESS - low, zeros).zip(at_most(high, target));
                ends.map_or(Interval::EMPTY, |(low, high)| Interval::new(ENDLESS - low, high))
            }
        }
    }
}

/// Narrowing asks about the same few primes again and again, so the latest ones are kept.
fn is_prime(value: i128) -> bool {
    thread_local!(static KNOWN: [Cell<u64>; 61] = const { [const { Cell::new(2) }; 61] });
    let Ok(small) = u64::try_from(value) else {
        return value > 0 && machine_prime::is_prime_128(value.unsigned_abs());
    };
    KNOWN.with(|all| {
        let known = &all[(small % all.len() as u64) as usize];
        if known.get() != small && machine_prime::is_prime(small) {
            known.set(small);
        }
        known.get() == small
    })
}

/// The greatest natural number up to `most` whose number of ones is in `ones`.
fn at_most(most: i128, ones: Interval) -> Option<i128> {
    if ones.contains(most.count_ones().into()) {
        return Some(most);
    }
    // It agrees with `most` down to a one that it lacks. Below that, its ones stand highest.
    (0..127).filter(|bit| most >> bit & 1 == 1).find_map(|bit| {
        let upper = most >> bit >> 1 << 1 << bit;
        let more = (ones - Interval::point(upper.count_ones().into())) & Interval::new(0, bit);
        (!more.is_empty()).then(|| upper | ((1 << more.high) - 1) << (bit - more.high))
    })
}

pub fn gcd_range(a: Interval, b: Interval) -> Interval {
    let (a, b) = (a.abs(), b.abs());
    match (a.single(), b.single()) {
        (Some(a), Some(b)) => Interval::point(a.gcd(&b)),
        _ => {
            let most = |own: Interval| if own.low > 0 { own.high } else { a.high.max(b.high) };
            Interval::new((a.low > 0 || b.low > 0).into(), most(a).min(most(b)))
        }
    }
}
