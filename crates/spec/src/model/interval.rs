//! Ranges of integers, with arithmetic whose result holds every value that could come out.

use std::ops::{Add, BitAnd, BitOr, Mul, Neg, Sub};

/// As the end of an interval, this and its negative mean that there is no end.
pub const ENDLESS: i128 = i128::MAX;

/// The integers from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self::new(-ENDLESS, ENDLESS);
    pub const EMPTY: Self = Self::new(ENDLESS, -ENDLESS);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(low: i128) -> Self {
        Self::new(low, ENDLESS)
    }

    pub const fn at_most(high: i128) -> Self {
        Self::new(-ENDLESS, high)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    /// The distance between the ends.
    pub fn width(self) -> u128 {
        self.high.abs_diff(self.low)
    }

    pub fn middle(self) -> i128 {
        self.low.saturating_add_unsigned(self.width() / 2)
    }

    /// The part that lies within `distance` of `centre`.
    pub fn around(self, centre: i128, distance: u128) -> Self {
        let low = centre.saturating_sub_unsigned(distance);
        self & Self::new(low, centre.saturating_add_unsigned(distance))
    }

    pub fn abs(self) -> Self {
        Self::new(self.nearest(0).saturating_abs(), self.high.max(self.low.saturating_neg()))
    }

    /// The values that can give a product in `self` when multiplied by some value of `factor`.
    pub fn before_multiplying(self, factor: Self) -> Self {
        if factor.contains(0) && self.contains(0) {
            return Self::ALL;
        }
        let by_positive = |product: Self, factor: Self| {
            let factor = factor & Self::at_least(1);
            if factor.is_empty() {
                return Self::EMPTY;
            }
            let most = |end: i128| divide(end, if end >= 0 { factor.low } else { factor.high });
            Self::new(-most(-product.low), most(product.high))
        };
        by_positive(self, factor) | by_positive(-self, -factor)
    }

    /// Rounds down.
    pub fn divided(self, divisor: Self) -> Self {
        let by_positive = |dividend: Self, divisor: Self| {
            let Self { low, high } = divisor & Self::at_least(1);
            if low > high {
                return Self::EMPTY;
            }
            Self::new(
                divide(dividend.low, if dividend.low >= 0 { high } else { low }),
                divide(dividend.high, if dividend.high >= 0 { low } else { high }),
            )
        };
        let quotient = by_positive(self, divisor) | by_positive(-self, -divisor);
        if quotient.is_empty() { Self::ALL } else { quotient }
    }

    /// A remainder is never negative.
    pub fn remainder(self, divisor: Self) -> Self {
        let divisor = divisor.abs();
        match divisor.single() {
            Some(divisor @ 1..)
                if self.abs().high < ENDLESS
                    && self.low.div_euclid(divisor) == self.high.div_euclid(divisor) =>
            {
                Self::new(self.low.rem_euclid(divisor), self.high.rem_euclid(divisor))
            }
            _ if divisor.high == ENDLESS => Self::at_least(0),
            _ => Self::new(0, divisor.high.max(1) - 1),
        }
    }

    pub fn power(self, exponent: Self) -> Self {
        let raise = |base: i128, exponent: i128| {
            base.saturating_pow(exponent.clamp(0, u32::MAX.into()) as u32).max(-ENDLESS)
        };
        if let (Some(base), Some(exponent)) = (self.single(), exponent.single()) {
            return Self::point(raise(base, exponent));
        }
        let most = raise(self.abs().high, exponent.high).max(1);
        match self.low {
            1.. => Self::new(raise(self.low, exponent.low), most),
            0 => Self::new(0, most),
            _ => Self::new(-most, most),
        }
    }
}

fn divide(end: i128, positive: i128) -> i128 {
    if end.saturating_abs() == ENDLESS || positive == 1 { end } else { end.div_euclid(positive) }
}

impl BitAnd for Interval {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }
}

/// The smallest interval that covers both.
impl BitOr for Interval {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.low.min(other.low), self.high.max(other.high)),
        }
    }
}

impl Neg for Interval {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(self.high.saturating_neg(), self.low.saturating_neg())
    }
}

impl Add for Interval {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let end = |a: i128, b: i128, endless: i128| {
            if a == endless || b == endless { endless } else { a.saturating_add(b).max(-ENDLESS) }
        };
        Self::new(end(self.low, other.low, -ENDLESS), end(self.high, other.high, ENDLESS))
    }
}

impl Sub for Interval {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let times = |a: i128, b: i128| a.saturating_mul(b).max(-ENDLESS);
        let (lows, highs) = (times(self.low, other.low), times(self.high, other.high));
        if self.low >= 0 && other.low >= 0 {
            return Self::new(lows, highs);
        }
        let (one, another) = (times(self.low, other.high), times(self.high, other.low));
        Self::new(lows.min(highs).min(one).min(another), lows.max(highs).max(one).max(another))
    }
}
