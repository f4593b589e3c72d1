//! Reads plain numbers 64 bytes at a time, with no branch on their lengths.
//!
//! This is only a shortcut. It stops before anything unusual (a zero, a sign, a long number, a
//! non-ASCII blank, the end of the buffer) and leaves that token to the scanner.

use wide::u8x16;

const WINDOW: usize = 64;
/// The digits that one load converts.
const GROUP: usize = 8;
const MOST_DIGITS: usize = 19;

/// How far the shortcut got: up to the last digit of the last number it took.
#[derive(Default)]
pub(super) struct Taken {
    pub(super) bytes: usize,
    pub(super) line_breaks: u64,
}

/// Appends positive numbers from the start of `text` until `numbers` holds `count`.
#[inline]
pub(super) fn take_numbers(text: &[u8], numbers: &mut Vec<u64>, count: usize) -> Taken {
    let mut taken = Taken::default();
    while let Some(window) = text[taken.bytes..].first_chunk::<{ WINDOW + GROUP }>() {
        let digits = mask(window, |b| (b - u8x16::splat(b'0')).simd_le(u8x16::splat(9)));
        let is = |bytes: u8x16, wanted| bytes.simd_eq(u8x16::splat(wanted));
        let breaks = mask(window, |b| is(b, b'\n'));
        let blanks = breaks | mask(window, |b| is(b, b' ') | is(b, b'\r'));
        let unusual = !(digits | blanks);
        let before_unusual = unusual.wrapping_sub(1) & !unusual;

        let mut starts = digits & !(digits << 1);
        let mut ends = blanks & (digits << 1) & before_unusual;
        let mut reached = 0;
        while ends != 0 && numbers.len() < count {
            let (start, end) = (starts.trailing_zeros() as usize, ends.trailing_zeros() as usize);
            let Some(number @ 1..) = value(window, start % WINDOW, end - start) else {
                break;
            };
            numbers.push(number);
            reached = end;
            starts &= starts - 1;
            ends &= ends - 1;
        }
        if reached == 0 {
            break;
        }
        taken.bytes += reached;
        taken.line_breaks += u64::from((breaks << (WINDOW - reached)).count_ones());
    }
    taken
}

/// One bit for each byte of the window that passes `test`.
#[inline]
fn mask(window: &[u8; WINDOW + GROUP], test: impl Fn(u8x16) -> u8x16) -> u64 {
    let (quarters, _) = window.as_chunks::<16>();
    quarters.iter().rev().fold(0, |mask, &quarter| {
        mask << 16 | u64::from(test(u8x16::from_array(quarter)).to_bitmask())
    })
}

/// The number that the `length` digits at `start` spell.
#[inline]
fn value(window: &[u8], start: usize, length: usize) -> Option<u64> {
    if length > GROUP {
        let digits = window[start..][..length].iter().map(|digit| u64::from(digit - b'0'));
        return (length <= MOST_DIGITS)
            .then(|| digits.fold(0, |number, digit| number * 10 + digit));
    }
    // Shifting out the bytes after the number shifts in leading zeros. Each multiplication then
    // joins neighbours: digits into pairs, pairs into fours, fours into the number.
    let digits = u64::from_le_bytes(*window[start..].first_chunk()?) << (8 * (GROUP - length));
    let pairs = (digits & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8;
    let fours = (pairs & 0x00ff_00ff_00ff_00ff).wrapping_mul(100 << 16 | 1) >> 16;
    Some((fours & 0x0000_ffff_0000_ffff).wrapping_mul(10_000 << 32 | 1) >> 32)
}
