//! Reads plain numbers 64 bytes at a time, with no branch on the length of a short one.
//!
//! This is only a shortcut. It stops before anything unusual (a leading zero, a sign, twenty
//! digits, a non-ASCII blank, the end of the buffer) and leaves that token to the scanner.

use bytemuck::must_cast;
use wide::{i16x8, u8x16, u16x8, u32x4};

const WINDOW: usize = 64;
/// The digits that one vector lane converts: enough for any pile that a judge gives.
const SHORT: usize = 4;

type Window = [u8; WINDOW];

/// How far the shortcut got: up to the last digit of the last number it took.
#[derive(Default)]
pub(super) struct Taken {
    pub(super) bytes: usize,
    pub(super) line_breaks: u64,
}

/// Appends positive numbers from the start of `text` until `numbers` holds `count`.
pub(super) fn take_numbers(text: &[u8], numbers: &mut Vec<u64>, count: usize) -> Taken {
    let mut taken = Taken::default();
    while numbers.len() < count
        && let Some(window) = text[taken.bytes..].first_chunk()
    {
        let is = |bytes: u8x16, wanted| bytes.simd_eq(u8x16::splat(wanted));
        let digits = mask(window, |b| (b - u8x16::splat(b'0')).simd_le(u8x16::splat(9)));
        let zeros = mask(window, |b| is(b, b'0'));
        let breaks = mask(window, |b| is(b, b'\n'));
        let blanks = breaks | mask(window, |b| is(b, b' ') | is(b, b'\r'));

        let fifth_digits = run_ends::<{ SHORT + 1 }>(digits, 1);
        let twentieth_digits = run_ends::<4>(fifth_digits, SHORT + 1);
        let mut starts = digits & !(digits << 1);
        let unusual = !(digits | blanks) | (starts & zeros) | twentieth_digits;
        let mut ends = blanks & (digits << 1) & unusual.wrapping_sub(1) & !unusual;
        if ends == 0 {
            break;
        }

        let missing = count - numbers.len();
        if ends.count_ones() as usize > missing {
            ends ^= (0..missing).fold(ends, |later, _| later & (later - 1));
        }
        let end = ends.ilog2() as usize;
        if fifth_digits == 0 {
            push_short(numbers, window, ends);
        } else {
            while ends != 0 {
                numbers.push(value(&window[pop_lowest(&mut starts)..pop_lowest(&mut ends)]));
            }
        }
        taken.bytes += end;
        if breaks != 0 {
            taken.line_breaks += u64::from((breaks << (WINDOW - end)).count_ones());
        }
    }
    taken
}

/// One bit for each byte of the window that passes `test`.
#[inline(always)]
fn mask(window: &Window, test: impl Fn(u8x16) -> u8x16) -> u64 {
    let (quarters, _) = window.as_chunks::<16>();
    let bits = quarters.iter().map(|&quarter| test(u8x16::from_array(quarter)).to_bitmask());
    bits.rev().fold(0, |mask, bits| mask << 16 | u64::from(bits))
}

/// The bits that are the last of `LENGTH` set bits, `stride` apart.
fn run_ends<const LENGTH: usize>(bits: u64, stride: usize) -> u64 {
    (1..LENGTH).fold(bits, |ends, back| ends & bits << (back * stride))
}

fn pop_lowest(bits: &mut u64) -> usize {
    // The top bit tells the compiler that the result is within the window.
    let lowest = (*bits | 1 << 63).trailing_zeros();
    *bits &= bits.wrapping_sub(1);
    lowest as usize
}

fn value(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |number, digit| number * 10 + u64::from(digit - b'0'))
}

/// Appends the short numbers that stop just before the bits of `ends`, four at a time.
fn push_short(numbers: &mut Vec<u64>, window: &Window, mut ends: u64) {
    let length = numbers.len() + ends.count_ones() as usize;
    let mut padded = [b' '; SHORT + WINDOW];
    padded[SHORT..].copy_from_slice(window);
    while ends != 0 {
        let tails = std::array::from_fn(|_| {
            let end = pop_lowest(&mut ends);
            u32::from_le_bytes(std::array::from_fn(|at| padded[end + at]))
        });
        numbers.extend(short_values(u32x4::from_array(tails)).map(u64::from));
    }
    // The last four may have had lanes to spare.
    numbers.truncate(length);
}

/// The number that each lane's four bytes end with.
fn short_values(tails: u32x4) -> [u32; 4] {
    // A blank, and all that comes before it, turns into leading zeros.
    let mut outside: u32x4 = must_cast(must_cast::<_, u8x16>(tails).simd_le(u8x16::splat(b' ')));
    outside |= outside >> 8;
    outside |= outside >> 16;
    let digits: u16x8 = must_cast(tails & !outside & u32x4::splat(0x0f0f_0f0f));
    // Each multiplication joins neighbours: digits into pairs, and the pairs into the number.
    let pairs: i16x8 = must_cast::<u16x8, _>((digits * u16x8::splat(10 << 8 | 1)) >> 8);
    must_cast(pairs.dot(must_cast(u32x4::splat(1 << 16 | 100))))
}
