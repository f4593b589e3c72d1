//! The inner loop over square tiles, compiled once for each instruction set.

use std::array::from_fn;

use super::grid::{BITS, Word, majority, spread, subtract};

/// The tiles swept side by side, one to a vector lane.
pub(super) const LANES: usize = 8;

/// Rows that cross a tile together, so that one works while another waits for its borrow.
const IN_FLIGHT: usize = 3;
const _: () = assert!(BITS.is_multiple_of(IN_FLIGHT));

type Vector = [u64; LANES];

/// An instruction set that this processor has: only `available` makes one.
#[derive(Debug, Clone, Copy)]
pub(super) struct Kernel(InstructionSet);

#[derive(Debug, Clone, Copy)]
enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    /// From the slowest to the fastest.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        let sets = [
            Some(InstructionSet::Portable),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx2").then_some(InstructionSet::Avx2),
            #[cfg(target_arch = "x86_64")]
            is_x86_feature_detected!("avx512f").then_some(InstructionSet::Avx512),
        ];
        sets.into_iter().flatten().map(Self)
    }

    pub(super) fn best() -> Self {
        Self::available().last().unwrap_or(Self(InstructionSet::Portable))
    }

    /// Moves each block of rows across the block of columns at its index, up to `LANES` of them.
    #[allow(unsafe_code)]
    pub(super) fn sweep_squares<const SIDE: usize>(
        self,
        rows: &mut [[Word; SIDE]],
        columns: &mut [[Word; SIDE]],
    ) {
        match self.0 {
            InstructionSet::Portable => sweep_squares(rows, columns, lanewise_majority),
            // SAFETY: `available` saw that the processor has AVX2.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => unsafe { with_avx2(rows, columns) },
            // SAFETY: `available` saw that the processor has AVX-512F.
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => unsafe { with_avx512(rows, columns) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<const SIDE: usize>(rows: &mut [[Word; SIDE]], columns: &mut [[Word; SIDE]]) {
    sweep_squares(rows, columns, lanewise_majority);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn with_avx512<const SIDE: usize>(rows: &mut [[Word; SIDE]], columns: &mut [[Word; SIDE]]) {
    use bytemuck::must_cast;
    use std::arch::x86_64::_mm512_ternarylogic_epi64;

    // The compiler does not see that this is one instruction.
    const MAJORITY: i32 = 0b1110_1000;
    sweep_squares(rows, columns, |a, b, c| {
        must_cast(_mm512_ternarylogic_epi64::<MAJORITY>(must_cast(a), must_cast(b), must_cast(c)))
    });
}

#[inline(always)]
fn lanewise_majority(a: Vector, b: Vector, c: Vector) -> Vector {
    from_fn(|lane| majority(a[lane], b[lane], c[lane]))
}

/// The step of `sweep_triangle` on every lane at once. Each `from_fn` is one vector operation.
#[inline(always)]
fn sweep_squares<const SIDE: usize>(
    rows: &mut [[Word; SIDE]],
    columns: &mut [[Word; SIDE]],
    majority: impl Fn(Vector, Vector, Vector) -> Vector,
) {
    let (mut row_lanes, mut column_lanes) = (Lanes::gather(rows), Lanes::gather(columns));
    for row in row_lanes.iter_mut().rev() {
        for _ in 0..BITS / IN_FLIGHT {
            // The next rows' bits leave at the top, and their new u come back in at the bottom.
            let (mut parities, mut borrows) = ([[0; LANES]; IN_FLIGHT], [[0; LANES]; IN_FLIGHT]);
            for (parity, u) in parities.iter_mut().zip(&mut borrows) {
                row.parity = row.parity.map(|bits| bits << 1);
                row.difference = row.difference.map(|bits| bits << 1);
                *parity = row.parity.map(|bits| spread(bits >> BITS));
                *u = row.difference.map(|bits| bits >> BITS);
            }
            for Lanes { parity: t, difference: v } in &mut column_lanes {
                for (parity, u) in parities.iter().zip(&mut borrows) {
                    let sigma: Vector = from_fn(|lane| t[lane] ^ parity[lane]);
                    let rest: Vector = from_fn(|lane| subtract(v[lane], sigma[lane], u[lane]));
                    *v = majority(*v, sigma, rest);
                    *u = rest.map(|bits| bits >> BITS);
                }
            }
            for (bit, u) in borrows.iter().rev().enumerate() {
                row.difference = from_fn(|lane| row.difference[lane] | u[lane] << bit);
            }
        }
    }
    Lanes::scatter(&row_lanes, rows);
    Lanes::scatter(&column_lanes, columns);
}

/// The same word of `LANES` blocks.
#[repr(align(64))]
struct Lanes {
    parity: Vector,
    difference: Vector,
}

impl Lanes {
    #[inline(always)]
    fn gather<const SIDE: usize>(blocks: &[[Word; SIDE]]) -> [Self; SIDE] {
        let mut lanes = [const { Self { parity: [0; LANES], difference: [0; LANES] } }; SIDE];
        for (lane, block) in blocks.iter().enumerate() {
            for (word, lanes) in block.iter().zip(&mut lanes) {
                (lanes.parity[lane], lanes.difference[lane]) = (word.parity, word.difference);
            }
        }
        lanes
    }

    #[inline(always)]
    fn scatter<const SIDE: usize>(lanes: &[Self; SIDE], blocks: &mut [[Word; SIDE]]) {
        for (lane, block) in blocks.iter_mut().enumerate() {
            for (word, lanes) in block.iter_mut().zip(lanes) {
                word.difference = lanes.difference[lane];
            }
        }
    }
}
