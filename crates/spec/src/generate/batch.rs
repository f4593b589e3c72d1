//! Values for a whole list at once, for the properties that tie its elements together.

use foldhash::{HashSet, HashSetExt};
use rand::RngExt;
use rand::seq::SliceRandom;

use super::Rng;
use super::pattern::{Pattern, Style, pick};
use crate::model::{BRACKETS, Interval};

pub fn plain(style: &Style, range: Interval, count: usize, rng: &mut Rng) -> Vec<i128> {
    let mut values: Vec<i128> = Vec::with_capacity(count);
    for position in 0..count {
        let earlier = values.last().copied().unwrap_or(0);
        values.push(style.draw(range, position, count, earlier, rng));
    }
    values
}

/// `window`, grown until it holds `count` values: inside `preferred`, and then inside `range`.
pub fn widened(window: Interval, preferred: Interval, range: Interval, count: usize) -> Interval {
    [preferred, range].into_iter().fold(window, |window, room| {
        let missing = (count as u128).saturating_sub(window.width().saturating_add(1));
        let high = window.high.saturating_add_unsigned(missing).min(room.high);
        let low = window.low.saturating_sub_unsigned(missing - high.abs_diff(window.high));
        Interval::new(low.max(room.low), high)
    })
}

/// Distinct values in the order that the style gives, or as many as the range holds.
pub fn distinct(style: &Style, range: Interval, count: usize, rng: &mut Rng) -> Vec<i128> {
    let count = range.width().saturating_add(1).min(count as u128) as usize;
    // Sorted values of a range that is shorter by `count - 1` become distinct by adding their ranks.
    let shorter = Interval::new(range.low, range.high - (count as i128 - 1));
    let mut values = plain(style, shorter, count, rng);
    values.sort_unstable();
    if !values.is_sorted_by(|a, b| a < b) {
        values.iter_mut().zip(0..).for_each(|(value, rank)| *value += rank);
    }
    let keys = plain(&Style { grain: 1, ..*style }, Interval::new(0, (1 << 40) - 1), count, rng);
    let level = matches!(style.pattern, Pattern::Min | Pattern::Max);
    // The low bits of a key settle ties.
    let mut order = Vec::from_iter(keys.into_iter().zip(0..count).map(|(key, position)| {
        let tie = if level { position as u64 } else { rng.random_range(0..1 << 24) };
        ((key as u64) << 24 | tie, position)
    }));
    order.sort_unstable();
    let mut arranged = vec![0; count];
    order.into_iter().zip(values).for_each(|((_, position), value)| arranged[position] = value);
    arranged
}

/// Up to `count` distinct rows that `fit`, with one value from each range. Returns the columns.
pub fn tuples(
    styled: &[(Style, Interval)],
    count: usize,
    fit: impl Fn(&[i128]) -> bool,
    rng: &mut Rng,
) -> Vec<Vec<i128>> {
    let mut columns = vec![Vec::new(); styled.len()];
    let mut seen = HashSet::with_capacity(count);
    // Returns whether more rows are needed.
    let mut offer = |row: &[i128]| {
        if columns[0].len() < count && fit(row) && seen.insert(super::fingerprint(row)) {
            columns.iter_mut().zip(row).for_each(|(column, &value)| column.push(value));
        }
        columns[0].len() < count
    };
    let mut row = vec![0; styled.len()];
    // The styles give the first rows, and chance gives those that they repeat.
    let cells =
        styled.iter().fold(1_u128, |cells, (_, range)| cells.saturating_mul(range.width() + 1));
    let crowded = cells <= 8 * count as u128;
    let short = (0..if crowded { count } else { 20 * count + 50 }).all(|position| {
        for (value, (style, range)) in row.iter_mut().zip(styled) {
            *value = match position < count {
                true => style.draw(*range, position, count, *value, rng),
                false => rng.random_range(range.low..=range.high),
            };
        }
        offer(&row)
    });
    if short && crowded {
        let mut order = Vec::from_iter(0..cells as usize);
        order.shuffle(rng);
        order.into_iter().all(|mut cell| {
            for (value, (_, range)) in row.iter_mut().zip(styled) {
                let choices = range.width() as usize + 1;
                (*value, cell) = (range.low + (cell % choices) as i128, cell / choices);
            }
            offer(&row)
        });
    }
    columns
}

/// A word whose brackets match. `Max` nests them deepest, and `Min` not at all.
pub fn balanced(alphabet: &[u8], pattern: Pattern, count: usize, rng: &mut Rng) -> Vec<i128> {
    let position =
        |letter: &u8| alphabet.binary_search(letter).ok().map(|position| position as i128);
    let pairs = Vec::from_iter(
        BRACKETS.iter().filter_map(|[open, close]| position(open).zip(position(close))),
    );
    let others = Vec::from_iter(
        alphabet.iter().filter(|l| !BRACKETS.as_flattened().contains(l)).filter_map(position),
    );
    let mut awaited = Vec::new();
    let letter = |left: usize| {
        let spare = left.saturating_sub(awaited.len());
        let may_open = spare >= 2 && !pairs.is_empty();
        if spare > 0 && !others.is_empty() && (!may_open || rng.random_ratio(1, 3)) {
            return pick(rng, &others);
        }
        let opens = match pattern {
            Pattern::Max | Pattern::Peak | Pattern::Constant => true,
            Pattern::Min | Pattern::Periodic => false,
            _ => rng.random(),
        };
        if may_open && (opens || awaited.is_empty()) {
            let (open, close) = pick(rng, &pairs);
            awaited.push(close);
            return open;
        }
        awaited.pop().unwrap_or(0)
    };
    (1..=count).rev().map(letter).collect()
}

/// Changes values at random places until each set of values occurs as often as it may.
pub fn meet_counts(
    values: &mut [i128],
    range: Interval,
    counts: &[(&[i128], Interval)],
    rng: &mut Rng,
) {
    let counted = |value: &i128| counts.iter().any(|(set, _)| set.contains(value));
    let nearby = range.around(range.nearest(0), 100);
    // The places that an earlier set needs.
    let mut kept = vec![false; values.len()];
    for &(set, allowed) in counts {
        let have = values.iter().filter(|value| set.contains(value)).count();
        let wanted = allowed.nearest(have as i128).max(0) as usize;
        let mut others = Vec::from_iter(set.iter().copied().filter(|&value| range.contains(value)));
        if have > wanted {
            others =
                Vec::from_iter((nearby.low..=nearby.high).filter(|value| !set.contains(value)));
            if !others.iter().all(counted) {
                others.retain(|value| !counted(value));
            }
        }
        let may_change =
            |&place: &usize| !kept[place] && set.contains(&values[place]) == (have > wanted);
        let places = Vec::from_iter((0..values.len()).filter(may_change));
        let mut changes = if others.is_empty() { 0 } else { have.abs_diff(wanted) };
        for (left, place) in (1..=places.len()).rev().zip(places) {
            if changes > 0 && rng.random_range(0..left) < changes {
                (values[place], changes) = (pick(rng, &others), changes - 1);
            }
        }
        let holding = values.iter().zip(&mut kept).filter(|(value, _)| set.contains(value));
        holding.take(wanted.min(allowed.low.max(0) as usize)).for_each(|(_, kept)| *kept = true);
    }
}
