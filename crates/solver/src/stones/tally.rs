//! The two numbers, a and b in `docs/stones.md`, that decide a position.

/// Wide enough that no list of 64-bit piles overflows it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Tally {
    piles: usize,
    singles: usize,
    stones: u128,
}

impl Tally {
    pub(super) fn of(piles: &[u64]) -> Self {
        let (mut singles, mut stones) = (0, 0);
        // The halves of the piles are summed apart, since a carry would not vectorise.
        for chunk in piles.chunks(u32::MAX as usize) {
            let (mut high, mut low) = (0, 0);
            for &pile in chunk {
                singles += usize::from(pile == 1);
                high += pile >> 32;
                low += pile & 0xffff_ffff;
            }
            stones += (u128::from(high) << 32) + u128::from(low);
        }
        Self { piles: piles.len(), singles, stones }
    }

    /// The tally after the piles `old` become one pile of `new` stones, or none if that is 0.
    pub(super) fn replacing(self, old: &[u64], new: u128) -> Self {
        let old = Self::of(old);
        Self {
            piles: self.piles - old.piles + usize::from(new > 0),
            singles: self.singles - old.singles + usize::from(new == 1),
            stones: self.stones - old.stones + new,
        }
    }

    /// a: the piles of one stone.
    pub(super) fn singles(self) -> usize {
        self.singles
    }

    /// b: the moves it takes to merge the other piles and then empty the result.
    pub(super) fn other_moves(self) -> u128 {
        let (piles, stones) = (self.piles - self.singles, self.stones - self.singles as u128);
        (stones + piles as u128).saturating_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::Tally;

    #[test]
    fn both_halves_of_a_pile_count() {
        let tally = Tally::of(&[1, (1 << 32) + 1, u64::MAX, u64::MAX]);
        assert_eq!((tally.singles(), tally.other_moves()), (1, (1 << 65) + (1 << 32) + 1));
    }
}
