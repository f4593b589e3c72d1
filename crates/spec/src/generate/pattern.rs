//! How the values of one slot run along its list, and which part of their range they use.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Topology;
use super::{Rng, collide, log_uniform};
use crate::model::Interval;

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Random,
    Min,
    Max,
    /// Large values that differ a little, which floating point may not tell apart.
    NearMax,
    Middle,
    /// At or next to either end, or zero.
    Ends,
    Constant,
    /// The value that the salt counts to.
    Salted,
    Few,
    Rising,
    Falling,
    Zigzag,
    Peak,
    /// Powers of two and their neighbours.
    Powers,
    /// Every number of digits is as likely as the next.
    Digits,
    /// Equal or next to an earlier value.
    Echo,
    /// Keys that collide in a hash table. The salt says whose.
    Colliding,
    Periodic,
    Palindrome,
    ThueMorse,
    /// One value is common and the others are rare.
    Skewed,
    Parents(Topology),
}

impl Pattern {
    pub fn for_scalar(rng: &mut Rng) -> Self {
        use Pattern::*;
        pick(rng, &[Random, Random, Random, Random, Digits, Ends, Ends, Powers, Echo])
    }

    pub fn for_list(rng: &mut Rng) -> Self {
        use Pattern::*;
        let plain = [Random, Random, Random, Random, Few, Ends, Digits, Skewed, Echo];
        let rare = [
            Min, Max, Constant, Rising, Falling, Zigzag, Peak, Powers, Periodic, Palindrome,
            ThueMorse,
        ];
        if rng.random_ratio(2, 3) { pick(rng, &plain) } else { pick(rng, &rare) }
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    *choices.choose(rng).unwrap_or(&choices[0])
}

/// The values within `radius` of the allowed value that is nearest to `centre`.
#[derive(Clone, Copy)]
pub struct Window {
    pub centre: i128,
    pub radius: u128,
}

impl Window {
    pub const WHOLE: Self = Self { centre: 0, radius: u128::MAX };

    /// A few values near zero. `unit` stands for 1.
    pub fn narrow(rng: &mut Rng, unit: i128) -> Self {
        Self { centre: 0, radius: pick(rng, &[1, 2, 3, 5, 10, 20]) * unit.unsigned_abs() }
    }

    /// Narrow, wide, or near an end.
    pub fn random(rng: &mut Rng, range: Interval, unit: i128) -> Self {
        let radius = log_uniform(rng, range.width().max(1));
        match rng.random_range(0..10) {
            0..2 => Self::narrow(rng, unit),
            2..4 => Self { centre: 0, radius },
            4 => Self { centre: range.high, ..Self::narrow(rng, 1) },
            5 => Self { centre: pick(rng, &[range.low, range.high]), radius },
            _ => Self::WHOLE,
        }
    }

    pub fn of(self, range: Interval) -> Interval {
        range.around(range.nearest(self.centre), self.radius)
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub pattern: Pattern,
    pub window: Window,
    /// Values are rounded to a multiple of this, so that decimals are sometimes short.
    pub grain: i128,
    /// Fixes the choices that hold for the whole list, such as its period.
    pub salt: u64,
}

impl Style {
    pub fn whole(pattern: Pattern, salt: u64) -> Self {
        Self { pattern, window: Window::WHOLE, grain: 1, salt }
    }

    pub fn list(&self, range: Interval, count: usize, rng: &mut Rng) -> Vec<i128> {
        let mut values: Vec<i128> = Vec::with_capacity(count);
        for position in 0..count {
            let earlier = values.last().copied().unwrap_or(0);
            values.push(self.draw(range, position, count, earlier, rng));
        }
        values
    }

    /// The value in `range` for one position of `count`. `earlier` is some value drawn before.
    pub fn draw(
        &self,
        range: Interval,
        position: usize,
        count: usize,
        earlier: i128,
        rng: &mut Rng,
    ) -> i128 {
        let Interval { low, high } = range;
        let uniform = |rng: &mut Rng| rng.random_range(low..=high);
        // The same key always gives the same value.
        let keyed = |key: usize| {
            uniform(&mut <Rng as rand::SeedableRng>::seed_from_u64(self.salt ^ key as u64))
        };
        let ramp = |step: usize, steps: usize| {
            let (step, steps, width) = (step as u128, steps.max(2) as u128 - 1, range.width());
            low.saturating_add_unsigned(width / steps * step + width % steps * step / steps)
        };
        let signed = |size: u128, rng: &mut Rng| match low < 0 && (high <= 0 || rng.random()) {
            true => -(size as i128),
            false => size as i128,
        };
        let (mirrored, largest) = (count - 1 - position, range.abs().high.max(1).unsigned_abs());
        let value = match self.pattern {
            Pattern::Random => uniform(rng),
            Pattern::Min => low,
            Pattern::Max => high,
            Pattern::NearMax => high - rng.random_range(0..=range.width().isqrt().min(99)) as i128,
            Pattern::Middle => range.middle(),
            Pattern::Ends => pick(rng, &[low, low, high, high, low + 1, high - 1, 0]),
            Pattern::Constant => keyed(0),
            Pattern::Salted => low + (u128::from(self.salt) % (range.width() + 1)) as i128,
            Pattern::Few => keyed(rng.random_range(0..2 + self.salt as usize % 3)),
            Pattern::Rising => ramp(position, count),
            Pattern::Falling => ramp(mirrored, count),
            Pattern::Zigzag if position.is_multiple_of(2) => ramp(position / 2, count),
            Pattern::Zigzag => ramp(count - 1 - position / 2, count),
            Pattern::Peak => ramp((2 * position).min(2 * mirrored + 1), count),
            Pattern::Powers => {
                signed(1 << rng.random_range(0..=largest.ilog2()), rng) + rng.random_range(-1..=1)
            }
            Pattern::Digits => signed(log_uniform(rng, largest), rng),
            Pattern::Echo
                if position == 0 && !range.contains(earlier) || rng.random_ratio(1, 4) =>
            {
                uniform(rng)
            }
            Pattern::Echo => earlier.saturating_add(pick(rng, &[-1, 0, 0, 1])),
            Pattern::Colliding => {
                collide::key(self.salt, range, position, count).unwrap_or_else(|| uniform(rng))
            }
            Pattern::Periodic => match 2 + self.salt as usize % 4 {
                2 => ramp(position % 2, 2),
                period => keyed(position % period),
            },
            Pattern::Palindrome => keyed(position.min(mirrored)),
            Pattern::ThueMorse => low + i128::from(position.count_ones() % 2),
            Pattern::Skewed
                if rng.random_ratio(1, 4 << (self.salt % u64::from(count.ilog2() + 1))) =>
            {
                uniform(rng)
            }
            Pattern::Skewed => keyed(0),
            Pattern::Parents(topology) => {
                let vertex = range.width().min(count as u128) as usize + 1;
                low + topology.parent(vertex, count + 1, rng) as i128
            }
        };
        range.nearest(if self.grain == 1 { value } else { value / self.grain * self.grain })
    }
}
