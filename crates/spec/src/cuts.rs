//! How much to take from a sequence or a number while shrinking, from the most to the least.

use std::ops::Range;

/// The parts of a sequence of this `length` that edits work on at one `level`.
///
/// Level 0 takes the whole, and then ever less from either end, which bisects a bug that needs
/// some length. Level 1 takes halves, level 2 quarters, and so on down to single items. Later
/// levels are empty.
///
/// ```
/// assert_eq!(Vec::from_iter(spec::cuts::spans(7, 1)), [0..4, 4..7]);
/// ```
pub fn spans(length: usize, level: u32) -> impl Iterator<Item = Range<usize>> + Clone + Send {
    let widths = steps(if level == 0 { length as u128 } else { 0 }).map(|width| width as usize);
    // The whole sequence is both the first suffix and the first prefix.
    let ends = widths.flat_map(move |width| [length - width..length, 0..width]).skip(1);

    let width = length.next_power_of_two().checked_shr(level).filter(|_| level > 0);
    let (starts, stride) = match width {
        None | Some(0) => (0, 1),
        // Parity often matters, so pairs are tried at every offset.
        Some(width @ 1..=2) => (length + 1 - width, 1),
        Some(width) => (length, width),
    };
    let block = move |start: usize| start..length.min(start + width.unwrap_or(0));
    ends.chain((0..starts).step_by(stride).map(block))
}

/// Amounts to take off `value`: all of it, then even amounts that about halve, then 3, 2 and 1.
/// Bugs often depend on a remainder by 2 or 3, and these leave one or the other alone.
///
/// ```
/// assert_eq!(Vec::from_iter(spec::cuts::steps(21)), [21, 10, 4, 3, 2, 1]);
/// ```
pub fn steps(value: u128) -> impl Iterator<Item = u128> + Clone + Send {
    let next =
        |&step: &u128| if step <= 4 { step.checked_sub(1) } else { Some((step / 4 * 2).max(4)) };
    std::iter::successors(Some(value), next).take_while(|&step| step > 0)
}
