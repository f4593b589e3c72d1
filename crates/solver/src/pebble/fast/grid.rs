//! The grid of `docs/pebble.md`, packed into words, and its portable row-by-row sweep.

use crate::pebble::Colour;

/// Bits used in a word. The top bit stays clear, so that a subtraction leaves its borrow there.
pub(super) const BITS: usize = 63;

/// `BITS` neighbouring rows, or columns, of the grid.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Word {
    /// ¬s for a row and t for a column, so that σ is their exclusive or.
    pub(super) parity: u64,
    /// u for a row and v for a column, at the last cell swept.
    pub(super) difference: u64,
}

/// Row x is bit x of `rows`, and column y is bit m − 1 − y of `columns`, where m is `counted`.
///
/// Row x thus meets the column bits from x up. Bits from m up are padding: nothing flows from
/// them to a lower bit.
#[derive(Debug, Clone)]
pub(super) struct Grid {
    pub(super) rows: Vec<Word>,
    pub(super) columns: Vec<Word>,
    counted: usize,
}

impl Grid {
    /// The unswept grid for the next `counted` reds, which `row` must hold.
    pub(super) fn new(row: &[Colour], counted: usize) -> Self {
        let mut rows = vec![Word::default(); counted.div_ceil(BITS)];
        let mut columns = rows.clone();
        for (x, s) in (0..counted).zip(parities(row.iter())) {
            rows[x / BITS].parity |= (s ^ 1) << (x % BITS);
        }
        for (bit, t) in (0..counted).rev().zip(parities(row.iter().rev())) {
            columns[bit / BITS].parity |= t << (bit % BITS);
        }
        Self { rows, columns, counted }
    }

    /// G(0, 0), once swept.
    pub(super) fn share(&self) -> usize {
        let starts = (0..self.counted).step_by(BITS);
        let words = starts.zip(&self.columns).map(|(start, word)| {
            let padding = 64 - BITS.min(self.counted - start);
            (word.difference << padding).count_ones() as usize
        });
        words.sum()
    }

    /// Whether G(0, 0) = 1 + G(0, 1), once swept.
    pub(super) fn right_red_is_best(&self) -> bool {
        let bit = self.counted - 1;
        self.columns[bit / BITS].difference >> (bit % BITS) & 1 == 1
    }
}

/// For each red, the parity of the number of pebbles before it.
fn parities<'a>(row: impl Iterator<Item = &'a Colour>) -> impl Iterator<Item = u64> {
    (0..).zip(row).filter(|&(_, &colour)| colour == Colour::Red).map(|(before, _)| before % 2)
}

/// Copies a 0 or 1 to all `BITS` places.
#[inline(always)]
pub(super) fn spread(bit: u64) -> u64 {
    bit.wrapping_neg() >> 1
}

/// Moves a row across a word of columns. The borrows of this subtraction are the row's u: the
/// last one is left in the top bit, and the new v is the `majority` of v, σ and the result.
#[inline(always)]
pub(super) fn subtract(v: u64, sigma: u64, u: u64) -> u64 {
    v.wrapping_sub(sigma).wrapping_sub(u)
}

#[inline(always)]
pub(super) fn majority(a: u64, b: u64, c: u64) -> u64 {
    (a & b) | ((a | b) & c)
}

/// Sweeps the first `count` rows, each from the column on the diagonal to the last.
pub(super) fn sweep_triangle(rows: &mut [Word], columns: &mut [Word], count: usize) {
    for x in (0..count).rev() {
        let (row, bit) = (&mut rows[x / BITS], x % BITS);
        let parity = spread(row.parity >> bit & 1);
        // Below the diagonal v is still 0, and with σ masked to 0 it stays so and lends nothing.
        let mut inside = u64::MAX << bit;
        let mut u = 0;
        for Word { parity: t, difference: v } in &mut columns[x / BITS..] {
            let sigma = (*t ^ parity) & inside;
            let rest = subtract(*v, sigma, u);
            *v = majority(*v, sigma, rest);
            u = rest >> BITS;
            inside = u64::MAX;
        }
        row.difference |= u << bit;
    }
}
