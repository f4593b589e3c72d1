//! Adjusts the numbers that remain after some items of a list are dropped.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::layout::{Layout, Splice};
use super::lists::{List, Sequence};

#[derive(Debug, Clone, Copy)]
pub enum Repair {
    /// The list is a permutation, or edges: close the gaps among the labels that are left.
    Renumber,
    /// The same, after joining the two ends of each dropped edge. A tree stays a tree.
    Contract,
    /// Later lines hold positions in the list, as range queries do: move them along.
    Shift,
    /// Adds the dropped numbers to the one before them, which keeps every sum across them.
    Absorb,
}

impl Repair {
    /// The repairs that could make sense for `list`.
    pub fn for_list(layout: &Layout, list: &List) -> Vec<Self> {
        let has_labels = labelled(layout, list).is_some();
        let has_later_lines = list.scope.len() > 2;
        let first = list.sequences.first();
        let is_on_one_line = matches!(first, Some(Sequence::Tokens(_) | Sequence::Letters(_)));
        let repairs = [
            (Self::Renumber, has_labels),
            (Self::Contract, has_labels && !is_on_one_line),
            (Self::Shift, has_later_lines && is_on_one_line),
            (Self::Absorb, matches!(first, Some(Sequence::Tokens(_)))),
        ];
        repairs.into_iter().filter_map(|(repair, applies)| applies.then_some(repair)).collect()
    }

    /// `dropped` counts within the list's first sequence.
    pub fn splices(
        self,
        layout: &Layout,
        list: &List,
        dropped: Range<usize>,
    ) -> Option<Vec<Splice>> {
        match self {
            Self::Renumber => renumber(layout, list, dropped, false),
            Self::Contract => renumber(layout, list, dropped, true),
            Self::Shift => Some(shift(layout, list, dropped)),
            Self::Absorb => absorb(layout, list, dropped),
        }
    }
}

/// The token that bounds the labels, and each item's label tokens, if they are all within it.
fn labelled(layout: &Layout, list: &List) -> Option<(usize, Vec<Range<usize>>)> {
    let (bound, items): (_, Vec<_>) = match list.sequences.first()? {
        Sequence::Tokens(tokens) => {
            (list.count, tokens.clone().map(|token| token..token + 1).collect())
        }
        Sequence::Lines(lines) => {
            let ends =
                |line: &Range<usize>| (line.len() >= 2).then_some(line.start..line.start + 2);
            let items = layout.lines[lines.clone()].iter().map(ends).collect::<Option<_>>()?;
            (layout.lines[list.scope.start].start, items)
        }
        _ => return None,
    };
    let labels = 0..=layout.tokens[bound].number?;
    let is_label =
        |token: usize| layout.tokens[token].number.is_some_and(|label| labels.contains(&label));
    items.iter().cloned().flatten().all(is_label).then_some((bound, items))
}

fn renumber(
    layout: &Layout,
    list: &List,
    dropped: Range<usize>,
    contract: bool,
) -> Option<Vec<Splice>> {
    let (bound, mut items) = labelled(layout, list)?;
    let label = |token: usize| layout.tokens[token].number.unwrap_or_default();
    let first = items.iter().cloned().flatten().map(label).min()?.min(1);

    let mut joined = HashMap::new();
    let root = |joined: &HashMap<i128, i128>, token| {
        std::iter::successors(Some(label(token)), |label| joined.get(label).copied()).last()
    };
    for ends in items.drain(dropped).filter(|_| contract) {
        let (one, other) = (root(&joined, ends.start)?, root(&joined, ends.end - 1)?);
        if one != other {
            joined.insert(one.max(other), one.min(other));
        }
    }
    let kept: Vec<_> = items
        .into_iter()
        .flatten()
        .filter_map(|token| Some((token, root(&joined, token)?)))
        .collect();
    let labels = Vec::from_iter(kept.iter().map(|&(_, label)| label).collect::<BTreeSet<_>>());
    let rank = |label| first + labels.partition_point(|&other| other < label) as i128;

    // A query about a vertex that is gone turns to the next one, or to the last.
    let last = first + labels.len() as i128 - 1;
    let queries = queries(layout, list).filter(|&token| label(token) <= label(bound));
    let queries = queries.filter_map(|token| Some((token, root(&joined, token)?)));
    let renamed = kept.into_iter().chain(queries.filter(|&(_, label)| label >= first));
    let mut splices: Vec<_> =
        renamed.map(|(token, label)| layout.set(token, rank(label).min(last))).collect();
    if bound != list.count {
        splices.push(layout.set(bound, labels.len().max(1)));
    }
    Some(splices)
}

/// The numbers on later lines of the list's case, which may name its items. A lone number that
/// counts the lines after it does not.
fn queries(layout: &Layout, list: &List) -> impl Iterator<Item = usize> {
    let end_of_list = list.sequences.first().map(|items| items.bytes(layout, 0..items.len()).end);
    let lines = list.scope.clone().filter(move |&line| {
        let first = layout.lines[line].start;
        let is_count =
            layout.width(line) == 1 && layout.count(first) == Some(list.scope.end - line - 1);
        Some(layout.tokens[first].bytes.start) >= end_of_list && !is_count
    });
    lines
        .flat_map(|line| layout.lines[line].clone())
        .filter(|&token| layout.tokens[token].number.is_some())
}

fn shift(layout: &Layout, list: &List, dropped: Range<usize>) -> Vec<Splice> {
    let moved = queries(layout, list).filter_map(|token| {
        let position =
            layout.count(token).filter(|position| (1..=list.length).contains(position))?;
        let gone_up_to_it = position.clamp(dropped.start, dropped.end) - dropped.start;
        Some(layout.set(token, (position - gone_up_to_it).max(1)))
    });
    moved.collect()
}

fn absorb(layout: &Layout, list: &List, dropped: Range<usize>) -> Option<Vec<Splice>> {
    let Sequence::Tokens(tokens) = list.sequences.first()? else { return None };
    let keeper = tokens.start + dropped.start.checked_sub(1)?;
    let numbers =
        layout.tokens[keeper..tokens.start + dropped.end].iter().map(|token| token.number);
    Some(vec![layout.set(keeper, numbers.sum::<Option<i128>>()?)])
}
