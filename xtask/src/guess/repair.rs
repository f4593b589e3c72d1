//! Drops some items of a list, and adjusts what depends on them.

use std::ops::Range;

use super::labels::Labelled;
use super::layout::Layout;
use super::lists::{List, MOST_FIXED_LINES, Sequence, WIDEST_HEADER, columns};
use super::sketch::Sketch;

#[derive(Debug, Clone, Copy)]
pub enum Repair {
    /// Only lowers the count.
    Plain,
    /// Lowers this token as far as the count, which keeps `k ≤ n` true.
    Follow(usize),
    /// The list is a permutation, or edges: close the gaps among the labels that are left.
    Renumber,
    /// The same, after joining the two ends of each dropped edge. A tree stays a tree.
    Contract,
    /// Later lines hold positions in the list, as range queries do: move them along.
    Shift,
    /// Adds the dropped numbers to the one before them, which keeps every sum across them.
    Absorb,
    /// Shares the sum evenly among the numbers that are left, so that none grows past its bound.
    Share,
    /// The items are lists themselves. The one before the dropped ones takes their rows.
    MergeRows,
    /// The same for lists that are written along a line.
    MergeColumns,
}

impl Repair {
    /// The repairs that could make sense for `list`.
    pub fn for_list(layout: &Layout, list: &List) -> Vec<Self> {
        let has_labels = Labelled::guess(layout, list).is_some();
        let is_array = matches!(list.items, Sequence::Tokens(_));
        let is_on_one_line = is_array || matches!(list.items, Sequence::Letters(_));
        let holds_lists = match &list.items {
            Sequence::Lines(lines) => is_whole_list(layout, lines.start),
            items => matches!(items, Sequence::Cases(_)),
        };
        let repairs = [
            (Self::Plain, true),
            (Self::Renumber, has_labels),
            (Self::Contract, has_labels && !is_on_one_line),
            (Self::Shift, list.scope.len() > 2 && is_on_one_line),
            (Self::Absorb, is_array),
            (Self::Share, is_array),
            (Self::MergeRows, matches!(list.items, Sequence::Cases(_))),
            (Self::MergeColumns, holds_lists),
        ];
        let items_start = list.items.all_bytes(layout).start;
        let followers = layout.tokens_of_lines(list.scope.clone()).take(WIDEST_HEADER);
        let followers = followers.filter(|&token| {
            let is_bounded = matches!(layout.up_to(token, list.length), Some(2..));
            is_bounded && token != list.count && layout.bytes(token).start < items_start
        });
        let repairs = repairs.into_iter().filter_map(|(repair, applies)| applies.then_some(repair));
        repairs.chain(followers.map(Self::Follow)).collect()
    }

    /// Whether dropping `span` with this repair can differ from the edits that come before it.
    pub fn suits(self, layout: &Layout, list: &List, span: &Range<usize>) -> bool {
        match self {
            // With an empty span, this just closes the gaps among the labels.
            Self::Renumber => true,
            _ if span.is_empty() => false,
            Self::Follow(token) => layout.count(token) >= Some(list.length - span.len()),
            Self::Share => span.start > 0 && span.end == list.length,
            Self::Absorb | Self::MergeRows | Self::MergeColumns => span.start > 0,
            Self::Plain | Self::Contract | Self::Shift => true,
        }
    }

    pub fn drop_items(self, sketch: &mut Sketch, list: &List, span: Range<usize>) -> Option<()> {
        let layout = sketch.layout;
        // A sequence that is one short has no item for the first of the list.
        let within = |items: &Sequence| {
            let start = span.start.saturating_sub(list.length - items.len());
            Some(start..start + span.len()).filter(|span| span.end <= items.len())
        };
        let dropped = within(&list.items)?;
        if !span.is_empty() {
            sketch.set(list.count, (list.length - span.len()) as i128);
            sketch.cut(list.items.bytes(layout, dropped.clone()));
            let columns =
                list.has_columns.then(|| columns(layout, list.count, list.length, &list.scope));
            for column in columns.into_iter().flatten() {
                sketch.cut(column.bytes(layout, within(&column)?));
            }
        }
        match self {
            Self::Plain => {}
            Self::Follow(token) => {
                sketch.set(token, (layout.number(token)? - span.len() as i128).max(1));
            }
            Self::Renumber => Labelled::guess(layout, list)?.renumber(sketch, dropped, false)?,
            Self::Contract => Labelled::guess(layout, list)?.renumber(sketch, dropped, true)?,
            Self::Shift => shift(sketch, list, dropped),
            Self::Absorb => {
                let tokens = list.items.parts(dropped.start.checked_sub(1)?..dropped.end);
                sketch.set(tokens.start, sum(layout, tokens)?);
            }
            Self::Share => share(sketch, &list.items, dropped.start)?,
            Self::MergeRows => merge(sketch, &list.items, dropped, append_rows)?,
            Self::MergeColumns => merge(sketch, &list.items, dropped, append_columns)?,
        }
        Some(())
    }
}

/// The tokens on later lines of the list's case, which may name its items. A lone number that
/// counts the lines after it does not.
pub fn queries(layout: &Layout, list: &List) -> impl Iterator<Item = usize> {
    let end_of_list = list.items.all_bytes(layout).end;
    let lines = list.scope.clone().filter(move |&line| {
        let first = layout.line(line).start;
        let is_count =
            || layout.width(line) == 1 && layout.count(first) == Some(list.scope.end - line - 1);
        layout.bytes(first).start >= end_of_list && !is_count()
    });
    lines.flat_map(|line| layout.line(line))
}

fn shift(sketch: &mut Sketch, list: &List, dropped: Range<usize>) {
    for token in queries(sketch.layout, list) {
        if let Some(position @ 1..) = sketch.layout.up_to(token, list.length) {
            let gone_up_to_it = position.clamp(dropped.start, dropped.end) - dropped.start;
            sketch.set(token, (position - gone_up_to_it).max(1) as i128);
        }
    }
}

fn sum(layout: &Layout, tokens: impl Iterator<Item = usize>) -> Option<i128> {
    tokens.map(|token| layout.number(token)).sum()
}

/// The first `kept` numbers are written anew, as one insertion, since each of them may grow.
fn share(sketch: &mut Sketch, items: &Sequence, kept: usize) -> Option<()> {
    let (layout, last) = (sketch.layout, kept.checked_sub(1)?);
    let total = sum(layout, items.parts(0..items.len()))?;
    let tokens = items.parts(0..last);
    let place = layout.bytes(tokens.start).start..layout.bytes(tokens.end).end;
    let (least, larger) = (total.div_euclid(kept as i128), total.rem_euclid(kept as i128) as usize);
    let shares =
        format!("{least} ").repeat(kept - larger) + &format!("{} ", least + 1).repeat(larger);
    sketch.insert(place.start, shares.trim_end().as_bytes());
    sketch.cut(place);
    Some(())
}

/// Whether the line is a count, and then that many items.
fn is_whole_list(layout: &Layout, line: usize) -> bool {
    layout.count(layout.line(line).start) == Some(layout.width(line) - 1)
}

/// Gives the items of the `dropped` lists to the list before them. Each starts with its count.
fn merge(
    sketch: &mut Sketch,
    lists: &Sequence,
    dropped: Range<usize>,
    append: fn(&mut Sketch, Range<usize>, Range<usize>) -> Option<()>,
) -> Option<()> {
    let (layout, keeper) = (sketch.layout, dropped.start.checked_sub(1)?);
    let lines = |list: usize| lists.parts(list..list + 1);
    let count = |list: usize| layout.line(lines(list).start).start;
    sketch.set(count(keeper), sum(layout, (keeper..dropped.end).map(count))?);
    dropped.into_iter().try_for_each(|list| append(sketch, lines(keeper), lines(list)))
}

fn append_rows(sketch: &mut Sketch, keeper: Range<usize>, lines: Range<usize>) -> Option<()> {
    let layout = sketch.layout;
    let rows = Some(lines.start + 1..lines.end).filter(|rows| !rows.is_empty())?;
    sketch.insert(layout.bytes_of_lines(keeper).end, &layout.text[layout.bytes_of_lines(rows)]);
    Some(())
}

fn append_columns(sketch: &mut Sketch, keeper: Range<usize>, lines: Range<usize>) -> Option<()> {
    let layout = sketch.layout;
    (keeper.len() == lines.len() && lines.len() <= MOST_FIXED_LINES).then_some(())?;
    for (target, line) in keeper.zip(lines.clone()) {
        let mut tokens = layout.line(line);
        if line == lines.start {
            tokens.start = if lines.len() == 1 { tokens.start + 1 } else { tokens.end };
        }
        if !tokens.is_empty() {
            let end = layout.bytes(layout.line(target).end - 1).end;
            let is_string = tokens.len() == 1 && layout.number(tokens.start).is_none();
            let items = layout.bytes(tokens.start).start..layout.bytes(tokens.end - 1).end;
            sketch.insert(end, if is_string { b"" } else { b" " });
            sketch.insert(end, &layout.text[items]);
        }
    }
    Some(())
}
