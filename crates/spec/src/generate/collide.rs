//! Numbers that make a standard hash table take quadratic time.

use crate::model::Interval;

/// The numbers of buckets that GCC's `unordered_map` grows through.
const BUCKET_COUNTS: [i128; 16] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697,
];
/// One that GCC 6 and earlier grow through.
const OLD_BUCKET_COUNT: i128 = 107_897;

/// The number at `position` in a list of `count`, or `None` if `range` has no room for the attack.
pub fn key(variant: u64, range: Interval, position: usize, count: usize) -> Option<i128> {
    let (position, count) = (position as i128, count as i128);
    match variant {
        1 => for_python(range, position, count),
        2 => multiple(OLD_BUCKET_COUNT, range, position),
        _ => {
            // There must be enough different keys to make the table grow to that many buckets.
            let is_reached =
                |pair: &&[i128]| multiples(pair[1], range).1.min(count) > pair[0] * 11 / 10;
            multiple(BUCKET_COUNTS.windows(2).rfind(is_reached)?[1], range, position)
        }
    }
}

/// The first multiple to use, as a factor, and how many there are from it on.
fn multiples(buckets: i128, Interval { low, high }: Interval) -> (i128, i128) {
    let (first, last) = (-(-low).div_euclid(buckets), high.div_euclid(buckets));
    let first = first.max(last.min(1));
    (first, last - first + 1)
}

/// All multiples of the number of buckets fall in one. They repeat before the table grows again.
fn multiple(buckets: i128, range: Interval, position: i128) -> Option<i128> {
    let (first, available) = multiples(buckets, range);
    (available > 0).then(|| (first + position % available.min(buckets)) * buckets)
}

/// A `dict` looks for the key 1 in the slots 1, 6, 31 and so on: five times the last, plus one. The
/// first keys fill those slots, and the rest of the list is ones.
fn for_python(range: Interval, position: i128, count: i128) -> Option<i128> {
    let slots = 1 << (count * 3 / 4).min(range.high - 1).checked_ilog2()?;
    range.contains(1).then(|| match position {
        0 => slots + 1,
        // The table grows once it is two thirds full.
        _ if position < slots * 2 / 3 - 1 => {
            i128::from(5_u64.wrapping_pow(position as u32 + 1) / 4) % slots
        }
        _ => 1,
    })
}
