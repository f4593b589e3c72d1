//! Random values and rows that are distinct by construction.

use foldhash::{HashSet, HashSetExt};
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::generate::{Batch, Columns, Pattern, RandomChooser, Rng, Style, fingerprint};
use crate::model::{Interval, Link, SlotId};
use crate::property::Clause;

pub fn draw(clause: &Clause, batch: &Batch, chooser: &mut RandomChooser) -> Option<Columns> {
    let [slot] = clause.slots[..] else {
        return (!clause.is_of_words(chooser.model)).then(|| tuples(&clause.slots, batch, chooser));
    };
    let (range, scale) = (batch.ranges[slot], chooser.scales[slot]);
    let rooms = [chooser.allowed(slot, range), range].map(|room| scale.numbers(room));
    let numbers = widened(scale.numbers(chooser.window(slot, range)), rooms, batch.count);
    let numbers = values(&chooser.styles[slot], numbers, batch.count, chooser.rng);
    Some(vec![numbers.into_iter().map(|number| scale.value(number)).collect()])
}

/// `window`, grown inside one room and then the next until it holds `count` values.
fn widened(window: Interval, rooms: [Interval; 2], count: usize) -> Interval {
    rooms.into_iter().fold(window, |window, room| {
        let missing = (count as u128).saturating_sub(window.width().saturating_add(1));
        let high = window.high.saturating_add_unsigned(missing).min(room.high);
        let low = window.low.saturating_sub_unsigned(missing - high.abs_diff(window.high));
        Interval::new(low.max(room.low), high)
    })
}

/// Distinct values in the order that the style gives, or as many as the range holds.
fn values(style: &Style, range: Interval, count: usize, rng: &mut Rng) -> Vec<i128> {
    let count = range.width().saturating_add(1).min(count as u128) as usize;
    // Sorted values of a range that is shorter by `count - 1` become distinct by adding their
    // ranks.
    let shorter = Interval::new(range.low, range.high - (count as i128 - 1));
    let mut values = style.list(shorter, count, rng);
    values.sort_unstable();
    if !values.is_sorted_by(|a, b| a < b) {
        values.iter_mut().zip(0..).for_each(|(value, rank)| *value += rank);
    }
    let keys = Style { grain: 1, ..*style }.list(Interval::new(0, (1 << 40) - 1), count, rng);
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

fn tuples(slots: &[SlotId], batch: &Batch, chooser: &mut RandomChooser) -> Columns {
    let position = |slot| slots.iter().position(|&other| other == slot);
    let placed = |link: &Link| Some((position(link.left)?, position(link.right)?, *link));
    let links = Vec::from_iter(chooser.model.links.iter().filter_map(placed));
    let fit = |row: &[i128]| {
        links.iter().all(|&(a, b, link)| {
            !(link.ordered && row[a] > row[b] || link.unequal && row[a] == row[b])
        })
    };
    // The windows grow until they hold enough rows.
    let mut side = 1;
    loop {
        let grown = |&slot: &SlotId| {
            let (style, range) = (chooser.styles[slot], batch.ranges[slot]);
            let mut window = chooser.window(slot, range);
            match style.pattern {
                Pattern::Min => window.high = window.low,
                Pattern::Max => window.low = window.high,
                _ => {}
            }
            (style, widened(window, [chooser.allowed(slot, range), range], side))
        };
        let columns = rows(&Vec::from_iter(slots.iter().map(grown)), batch.count, fit, chooser.rng);
        if columns[0].len() == batch.count || side > batch.count {
            return columns;
        }
        side = if side == 1 { batch.count.isqrt() + 1 } else { side * 4 };
    }
}

/// Up to `count` distinct rows that `fit`, with one value from each range. Returns the columns.
fn rows(
    styled: &[(Style, Interval)],
    count: usize,
    fit: impl Fn(&[i128]) -> bool,
    rng: &mut Rng,
) -> Columns {
    let mut columns = vec![Vec::new(); styled.len()];
    let mut seen = HashSet::with_capacity(count);
    // Returns whether more rows are needed.
    let mut offer = |row: &[i128]| {
        if columns[0].len() < count && fit(row) && seen.insert(fingerprint(row)) {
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
