//! Every random choice, derived from a run's seed and an index.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A named generator, since `StdRng` may change between releases of `rand`.
pub type Rng = Xoshiro256PlusPlus;

/// Generators read their seed with `atoi`, so the seeds that cairn picks stay below 2³¹ − 1.
const LARGEST_PICKED: u64 = (1 << 31) - 2;

/// The number that decides every random choice of a run.
#[derive(Debug, Clone, Copy)]
pub struct Seed(pub u64);

impl Seed {
    /// The `given` seed, or else a random one.
    pub fn given_or_fresh(given: Option<u64>) -> Self {
        Self(given.unwrap_or_else(|| rand::random_range(1..=LARGEST_PICKED)))
    }

    /// The randomness of the input at `index`, whichever thread makes it.
    pub fn rng(self, index: u64) -> Rng {
        // Multiplying by a large odd number keeps the streams of nearby seeds apart.
        Rng::seed_from_u64(self.0.wrapping_mul(0x2545_f491_4f6c_dd1d).wrapping_add(index))
    }

    /// The seed to pass to a generator. The first `LARGEST_PICKED` of them are distinct.
    pub fn for_generator(self, index: u64) -> u64 {
        // Coprime to the modulus, and large, because close seeds start alike in `rand()`.
        const STRIDE: u64 = 1_327_217_887;
        let offset = self.rng(0).random_range(0..LARGEST_PICKED);
        1 + (offset + index % LARGEST_PICKED * STRIDE) % LARGEST_PICKED
    }
}

/// A number from 1 to `most`, with each doubling about as likely as the next.
pub fn log_uniform(rng: &mut Rng, most: u64) -> u64 {
    let least = 1 << rng.random_range(0..=most.ilog2());
    rng.random_range(least..=most.min(2 * least - 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generator_seeds_fit_an_int_and_do_not_repeat() {
        // A stride with a factor in common with the modulus would repeat at one of these indices.
        let periods = [2, 3, 7, 11, 31, 151, 331].map(|prime| LARGEST_PICKED / prime);
        let seeds: std::collections::HashSet<u64> =
            (0..10_000).chain(periods).map(|index| Seed(u64::MAX).for_generator(index)).collect();
        assert_eq!(seeds.len(), 10_007);
        assert!(seeds.iter().all(|seed| (1..i32::MAX as u64).contains(seed)));
    }
}
