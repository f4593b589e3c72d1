//! Reads plain numbers 64 bytes at a time, with no branch on the length of a short one.
//!
//! This is only a shortcut. It stops before anything unusual (a leading zero, a sign, twenty
//! digits, a non-ASCII blank, the end of the buffer) and leaves that token to the scanner.

use wide::u8x16;

const WINDOW: usize = 64;
/// The digits that one load converts: enough for any pile that a judge gives.
const SHORT: usize = 4;

/// With room for a load that starts at its last byte.
type Window = [u8; WINDOW + SHORT];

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

        let mut end = 0;
        let spans = (0..(count - numbers.len()).min(ends.count_ones() as usize)).map(|_| {
            end = pop_lowest(&mut ends);
            (pop_lowest(&mut starts), end)
        });
        if fifth_digits == 0 {
            numbers.extend(spans.map(|(start, end)| short_value(window, start, end)));
        } else {
            numbers.extend(spans.map(|(start, end)| value(&window[start..end])));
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

fn short_value(window: &Window, start: usize, end: usize) -> u64 {
    // Shifting out the bytes after the number shifts in leading zeros. Each multiplication then
    // joins neighbours: digits into pairs, and the pairs into the number.
    let bytes = u32::from_le_bytes(std::array::from_fn(|at| window[start + at]));
    let digits = bytes << (8 * (SHORT + start - end)) & 0x0f0f_0f0f;
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
    u64::from(pairs.wrapping_mul(100 << 16 | 1) >> 16)
}
