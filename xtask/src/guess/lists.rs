//! Guesses which numbers in an input announce the length of what.
//!
//! A wrong guess costs only a run of the validator, so every plausible one is offered.

use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::Layout;

/// Later headers come into view as the input shrinks.
const MOST_HEADERS: usize = 24;
/// A longer line is data, though its first token may still be a count.
const WIDEST_HEADER: usize = 6;

/// A count, and the sequences that shrink together with it.
#[derive(Debug, Clone, PartialEq)]
pub struct List {
    /// The token that holds the count.
    pub count: usize,
    pub length: usize,
    /// Each has `length` items, or one fewer, as a tree's edges do.
    pub sequences: Vec<Sequence>,
    /// The lines of its case, from the count's own on.
    pub scope: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Sequence {
    /// The first line of each case, and the line after the last.
    Cases(Vec<usize>),
    Lines(Range<usize>),
    Tokens(Range<usize>),
    /// The bytes of one token.
    Letters(Range<usize>),
}

impl Sequence {
    pub fn len(&self) -> usize {
        match self {
            Self::Cases(starts) => starts.len() - 1,
            Self::Lines(items) | Self::Tokens(items) | Self::Letters(items) => items.len(),
        }
    }

    /// The bytes that these items take up.
    pub fn bytes(&self, layout: &Layout, span: Range<usize>) -> Range<usize> {
        let within = |items: &Range<usize>| items.start + span.start..items.start + span.end;
        match self {
            Self::Cases(starts) => layout.bytes_of_lines(starts[span.start]..starts[span.end]),
            Self::Lines(lines) => layout.bytes_of_lines(within(lines)),
            Self::Tokens(tokens) => layout.bytes_of_tokens(within(tokens)),
            Self::Letters(bytes) => within(bytes),
        }
    }
}

pub fn find(layout: &Layout) -> Vec<List> {
    let splits = splits_into_cases(layout);
    let of_cases = splits.iter().map(|starts| List {
        count: 0,
        length: starts.len() - 1,
        sequences: vec![Sequence::Cases(starts.clone())],
        scope: 0..layout.lines.len(),
    });
    let in_cases = splits.iter().flat_map(|starts| within_cases(layout, starts));

    let mut lists = Vec::new();
    for list in of_cases.chain(in_cases).chain(within_cases(layout, &[])) {
        if !list.sequences.is_empty() && !lists.contains(&list) {
            lists.push(list);
        }
    }
    lists
}

/// The lists in a text whose cases, if any, start at these lines.
fn within_cases(layout: &Layout, starts: &[usize]) -> Vec<List> {
    let is_header = |&line: &usize| {
        line < 2
            || starts.binary_search(&line).is_ok()
            || layout.width(line) != layout.width(line - 1)
    };
    let mut lists = Vec::new();
    for header in (0..layout.lines.len()).filter(is_header).take(MOST_HEADERS) {
        let next_case = starts.iter().find(|&&start| header > 0 && start > header);
        let scope = header..next_case.copied().unwrap_or(layout.lines.len());
        let counts = if layout.width(header) <= WIDEST_HEADER { WIDEST_HEADER } else { 1 };
        for count in layout.lines[header].clone().take(counts) {
            let Some(length @ 1..) = layout.count(count) else { continue };
            let readings = announced(layout, count, length, scope.clone()).into_iter();
            lists.extend(readings.map(|sequences| List {
                count,
                length,
                sequences,
                scope: scope.clone(),
            }));
        }
    }
    lists
}

/// The readings of one count: rows, columns, or both, as in a square grid.
fn announced(
    layout: &Layout,
    count: usize,
    length: usize,
    scope: Range<usize>,
) -> Vec<Vec<Sequence>> {
    let columns = columns(layout, count, length, scope.clone());
    let mut readings = vec![columns.clone()];
    // Two arrays may be equally long by chance.
    readings.extend([columns.first(), columns.last()].map(|one| Vec::from_iter(one.cloned())));
    for rows in rows(layout, length, scope) {
        readings.push(vec![rows.clone()]);
        readings.push([vec![rows], columns.clone()].concat());
    }
    readings
}

/// The arrays and strings of this length after `count`.
fn columns(layout: &Layout, count: usize, length: usize, scope: Range<usize>) -> Vec<Sequence> {
    let rest_of_header = count + 1..layout.lines[scope.start].end;
    let lines =
        || std::iter::once(&rest_of_header).chain(&layout.lines[scope.start + 1..scope.end]);

    let arrays =
        lines().filter(|line| line.len() == length || (line.len() + 1 == length && length > 3));
    let words = lines().flat_map(|line| {
        layout.tokens[line.clone()].iter().filter(|token| token.number.is_none() || line.len() == 1)
    });
    let strings = words.map(|word| word.bytes.clone()).filter(|bytes| bytes.len() == length);
    arrays.cloned().map(Sequence::Tokens).chain(strings.map(Sequence::Letters)).collect()
}

/// The blocks of about this many lines: even ones soon after the header, or any at the very end.
fn rows(layout: &Layout, length: usize, scope: Range<usize>) -> Vec<Sequence> {
    let body = scope.start + 1..scope.end;
    let begins_block =
        |&line: &usize| line == body.start || layout.width(line) != layout.width(line - 1);
    let mut blocks = Vec::new();
    for height in
        [length, length - 1].into_iter().filter(|height| (1..=body.len()).contains(height))
    {
        let early = body.clone().filter(begins_block).take(3).map(|start| start..start + height);
        blocks.extend(early.filter(|block| {
            block.end < body.end
                && block.clone().all(|line| layout.width(line) == layout.width(block.start))
        }));
        blocks.push(body.end - height..body.end);
    }
    blocks.into_iter().map(Sequence::Lines).collect()
}

/// If the first line is a number of cases, where they may start. A case's height is a constant,
/// or that plus one or two of the numbers on its first line.
fn splits_into_cases(layout: &Layout) -> Vec<Vec<usize>> {
    let lone_token = layout.lines.first().filter(|line| line.len() == 1);
    let Some(cases @ 1..) = lone_token.and_then(|_| layout.count(0)) else { return Vec::new() };
    let split = |summed: &[usize], constant: usize| {
        let mut starts = vec![1];
        for case in 0..cases {
            let header = layout.lines.get(starts[case])?;
            let counts = summed.iter().map(|&column| layout.count(header.clone().nth(column)?));
            let height = constant + counts.sum::<Option<usize>>()?;
            let is_one_line = summed.is_empty() && constant == 1;
            let is_regular = is_one_line || (height > 0 && header.len() == layout.width(1));
            starts.push(is_regular.then_some(starts[case] + height)?);
        }
        (starts[cases] == layout.lines.len()).then_some(starts)
    };
    let sums: [&[usize]; 7] = [&[], &[0], &[1], &[2], &[0, 1], &[1, 2], &[0, 0]];
    let rules = sums.into_iter().flat_map(|summed| (0..=6).map(move |constant| (summed, constant)));
    let splits: BTreeSet<_> =
        rules.filter_map(|(summed, constant)| split(summed, constant)).collect();
    splits.into_iter().collect()
}
