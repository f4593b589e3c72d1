//! Guesses which numbers in an input announce the length of what.
//!
//! A wrong guess costs only a run of the validator, so every plausible one is offered.

use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::Layout;

/// Later headers come into view as the input shrinks.
const MOST_HEADERS: usize = 24;
/// A longer line is data, though its first token may still be a count.
pub const WIDEST_HEADER: usize = 6;
/// The most lines that a case has, apart from those which its numbers announce.
pub const MOST_FIXED_LINES: usize = 6;

/// A count, and the items that it announces.
#[derive(Debug, PartialEq)]
pub struct List {
    /// The token that holds the count.
    pub count: usize,
    pub length: usize,
    /// There are `length` of them, or one fewer, as with a tree's edges.
    pub items: Sequence,
    /// Whether all the [`columns`] of this length shrink together with the items.
    pub has_columns: bool,
    /// The lines of its case, from the count's own on.
    pub scope: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Sequence {
    /// The first line of each case, and the line after the last.
    Cases(Vec<u32>),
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

    /// The lines, tokens or bytes that these items consist of.
    pub fn parts(&self, span: Range<usize>) -> Range<usize> {
        match self {
            Self::Cases(starts) => starts[span.start] as usize..starts[span.end] as usize,
            Self::Lines(items) | Self::Tokens(items) | Self::Letters(items) => {
                items.start + span.start..items.start + span.end
            }
        }
    }

    /// The bytes that these items take up.
    pub fn bytes(&self, layout: &Layout, span: Range<usize>) -> Range<usize> {
        match self {
            Self::Cases(_) | Self::Lines(_) => layout.bytes_of_lines(self.parts(span)),
            Self::Tokens(_) => layout.bytes_of_tokens(self.parts(span)),
            Self::Letters(_) => self.parts(span),
        }
    }

    pub fn all_bytes(&self, layout: &Layout) -> Range<usize> {
        self.bytes(layout, 0..self.len())
    }
}

pub fn find(layout: &Layout) -> Vec<List> {
    let splits = splits_into_cases(layout);
    let in_cases = Vec::from_iter(splits.iter().flat_map(|starts| within_cases(layout, starts)));
    let of_cases = splits.into_iter().map(|starts| List {
        count: 0,
        length: starts.len() - 1,
        items: Sequence::Cases(starts),
        has_columns: false,
        scope: layout.lines(),
    });

    let mut lists = Vec::new();
    for list in of_cases.chain(in_cases).chain(within_cases(layout, &[])) {
        if !lists.contains(&list) {
            lists.push(list);
        }
    }
    lists
}

/// The lists in a text whose cases, if any, start at these lines.
fn within_cases(layout: &Layout, starts: &[u32]) -> Vec<List> {
    let is_header = |&line: &usize| {
        line < 2
            || starts.binary_search(&(line as u32)).is_ok()
            || layout.width(line) != layout.width(line - 1)
    };
    let mut lists = Vec::new();
    for header in layout.lines().filter(is_header).take(MOST_HEADERS) {
        let next_case = starts.iter().find(|&&start| header > 0 && start as usize > header);
        let scope = header..next_case.map_or(layout.lines().end, |&start| start as usize);
        let counts = if layout.width(header) <= WIDEST_HEADER { WIDEST_HEADER } else { 1 };
        for count in layout.line(header).take(counts) {
            let Some(length @ 1..) = layout.count(count) else { continue };
            for (items, has_columns) in readings(layout, count, length, &scope) {
                lists.push(List { count, length, items, has_columns, scope: scope.clone() });
            }
        }
    }
    lists
}

/// What one count may announce: rows, columns, or both, as in a square grid.
fn readings(
    layout: &Layout,
    count: usize,
    length: usize,
    scope: &Range<usize>,
) -> Vec<(Sequence, bool)> {
    let mut columns = columns(layout, count, length, scope);
    let (first, last) = (columns.next(), columns.next_back());
    let mut readings = Vec::from_iter(first.clone().map(|first| (first, last.is_some())));
    // Two arrays may be equally long by chance.
    readings.extend(first.iter().chain(&last).map(|column| (column.clone(), false)));
    for rows in rows(layout, length, scope) {
        readings.extend([(rows.clone(), false), (rows, first.is_some())]);
    }
    readings
}

/// The arrays and strings of this length after `count`. A narrow grid has millions of them.
pub fn columns(
    layout: &Layout,
    count: usize,
    length: usize,
    scope: &Range<usize>,
) -> impl DoubleEndedIterator<Item = Sequence> {
    let rest_of_header = count + 1..layout.line(scope.start).end;
    let body = (scope.start + 1..scope.end).map(|line| layout.line(line));
    let lines = std::iter::once(rest_of_header).chain(body);

    let is_array =
        move |line: &Range<usize>| line.len() == length || (line.len() + 1 == length && length > 3);
    let strings = lines.clone().flat_map(move |line| {
        let is_alone = line.len() == 1;
        line.filter(move |&token| {
            layout.bytes(token).len() == length && (is_alone || layout.number(token).is_none())
        })
    });
    let strings = strings.map(|token| Sequence::Letters(layout.bytes(token)));
    lines.filter(is_array).map(Sequence::Tokens).chain(strings)
}

/// The blocks of about this many lines: even ones soon after the header, or any at the very end.
fn rows(layout: &Layout, length: usize, scope: &Range<usize>) -> Vec<Sequence> {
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
fn splits_into_cases(layout: &Layout) -> BTreeSet<Vec<u32>> {
    let mut splits = BTreeSet::new();
    let lone_token = layout.lines().next().filter(|&line| layout.width(line) == 1);
    let Some(cases @ 1..) = lone_token.and_then(|_| layout.count(0)) else { return splits };
    let split = |summed: &[usize], constant: usize| {
        let (mut starts, mut line) = (vec![1], 1);
        for _ in 0..cases {
            let header = layout.lines().contains(&line).then(|| layout.line(line))?;
            let counts = summed.iter().map(|&column| layout.count(header.clone().nth(column)?));
            let height = constant + counts.sum::<Option<usize>>()?;
            let is_one_line = summed.is_empty() && constant == 1;
            let is_regular = is_one_line || (height > 0 && header.len() == layout.width(1));
            line += is_regular.then_some(height)?;
            starts.push(line as u32);
        }
        (line == layout.lines().end).then_some(starts)
    };
    let sums: [&[usize]; 7] = [&[], &[0], &[1], &[2], &[0, 1], &[1, 2], &[0, 0]];
    for summed in sums {
        splits.extend((0..=MOST_FIXED_LINES).filter_map(|constant| split(summed, constant)));
    }
    splits
}
