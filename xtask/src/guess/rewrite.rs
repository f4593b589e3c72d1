//! Ways to simplify an input of unknown format. The validator decides which of them are legal.

use std::collections::BTreeSet;
use std::ops::Range;

use spec::cuts::{spans, steps};

use super::layout::{Layout, Splice};
use super::lists::{self, List};
use super::repair::Repair;
use crate::problem::{Edit as LazyEdit, Input, Lazy, Parsed, edits_from};

enum Edit {
    /// Drops items of a list, and lowers the count that announces them.
    DropItems {
        list: usize,
        span: Range<usize>,
        repair: Option<Repair>,
    },
    /// Drops bytes that no count announces.
    Cut(Range<usize>),
    /// Changes a span of the data: the numbers that are not counts.
    Numbers(Range<usize>, fn(i128) -> i128),
    /// Replaces each number in the data by its rank, which keeps signs, order and ties.
    Rank,
    /// Turns a span of the letters into the least of them.
    Flatten(Range<usize>),
    Set {
        token: usize,
        value: i128,
    },
}

/// Enough levels to halve any input down to single items.
const LEVELS: u32 = 28;

pub fn parse(text: &[u8]) -> impl Parsed {
    let layout = Layout::of(text);
    let lists = lists::find(&layout);
    let is_data = |&token: &usize| {
        layout.tokens[token].number.is_some() && lists.iter().all(|list| list.count != token)
    };
    let data = (0..layout.tokens.len()).filter(is_data).collect();
    let words = layout.tokens.iter().filter(|token| token.number.is_none());
    let letters = words.flat_map(|word| word.bytes.clone()).collect();

    Rewriter { layout, lists, data, letters }
}

impl Parsed for Rewriter<'_> {
    fn edits(&self, pass: u32) -> Option<Lazy<'_, LazyEdit<'_>>> {
        let edits = match pass / LEVELS {
            0 => self.removals(pass % LEVELS),
            1 => self.changes(pass % LEVELS),
            _ => return None,
        };
        Some(edits_from(edits.into_iter(), move |edit| {
            let (old, new) = (self.layout.text, self.layout.spliced(self.splices(edit)?));
            // Simpler means shorter, or as long and earlier in the alphabet.
            ((new.len(), &new[..]) < (old.len(), old)).then(|| Input::of_text(new))
        }))
    }
}

struct Rewriter<'a> {
    layout: Layout<'a>,
    lists: Vec<List>,
    /// The tokens that are numbers but not counts.
    data: Vec<usize>,
    /// The place of each byte of the tokens that are not numbers.
    letters: Vec<usize>,
}

impl Rewriter<'_> {
    fn removals(&self, level: u32) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, list) in self.lists.iter().enumerate() {
            let repairs = Repair::for_list(&self.layout, list);
            // With an empty span, a repair just closes the gaps among the labels.
            let nothing = (level == 0).then_some(0..0);
            for span in spans(list.length, level).chain(nothing) {
                for repair in [None].into_iter().chain(repairs.iter().copied().map(Some)) {
                    edits.push(Edit::DropItems { list: index, span: span.clone(), repair });
                }
            }
        }
        edits.extend(self.cuts(level).map(Edit::Cut));
        edits
    }

    fn changes(&self, level: u32) -> Vec<Edit> {
        let mut edits = Vec::new();
        if level == 0 {
            edits.push(Edit::Rank);
        }
        let changes: [fn(i128) -> i128; 3] = [|_| 0, |_| 1, |number| number / 2];
        for span in spans(self.data.len(), level) {
            edits.extend(changes.map(|change| Edit::Numbers(span.clone(), change)));
        }
        edits.extend(spans(self.letters.len(), level).map(Edit::Flatten));
        if level == LEVELS - 1 {
            for (token, number) in self.layout.tokens.iter().map(|token| token.number).enumerate() {
                edits.extend(
                    number
                        .into_iter()
                        .flat_map(nearer_zero)
                        .map(|value| Edit::Set { token, value }),
                );
            }
        }
        edits
    }

    /// Spans of lines, of tokens within a line, and of letters within a token.
    fn cuts(&self, level: u32) -> impl Iterator<Item = Range<usize>> {
        let layout = &self.layout;
        let lines = spans(layout.lines.len(), level).map(|lines| layout.bytes_of_lines(lines));
        let tokens = spans(layout.tokens.len(), level).map(|tokens| {
            layout.bytes_of_tokens(tokens.start..tokens.end.min(layout.line_of(tokens.start).end))
        });
        // A string of digits may pass for a number, so a token alone on its line is cut too.
        let is_text = |line: &Range<usize>, token: usize| {
            layout.tokens[token].number.is_none()
                || (line.len() == 1 && layout.tokens[token].bytes.len() > 1)
        };
        let words = layout
            .lines
            .iter()
            .flat_map(|line| line.clone().filter(move |&token| is_text(line, token)));
        let places: Vec<_> = words
            .map(|token| &layout.tokens[token].bytes)
            .flat_map(|bytes| bytes.clone().map(|start| start..bytes.end))
            .collect();
        let letters = spans(places.len(), level).map(move |span| {
            let rest = &places[span.start];
            rest.start..rest.end.min(rest.start + span.len())
        });
        lines.chain(tokens).chain(letters)
    }

    fn splices(&self, edit: &Edit) -> Option<Vec<Splice>> {
        let layout = &self.layout;
        let numbers = |span: Range<usize>| {
            self.data[span].iter().filter_map(|&token| Some((token, layout.tokens[token].number?)))
        };
        Some(match edit {
            Edit::DropItems { list, span, repair } => {
                self.drop_items(&self.lists[*list], span, *repair)?
            }
            Edit::Cut(bytes) => vec![(bytes.clone(), String::new())],
            Edit::Numbers(span, change) => numbers(span.clone())
                .map(|(token, number)| layout.set(token, change(number)))
                .collect(),
            Edit::Rank => {
                let all = || numbers(0..self.data.len());
                let sizes = Vec::from_iter(
                    all().map(|(_, number)| number.abs()).chain([0]).collect::<BTreeSet<_>>(),
                );
                let rank = |number: i128| {
                    number.signum() * sizes.partition_point(|&size| size < number.abs()) as i128
                };
                all().map(|(token, number)| layout.set(token, rank(number))).collect()
            }
            Edit::Flatten(span) => {
                let places = &self.letters[span.clone()];
                let least = places.iter().map(|&at| layout.text[at]).min().filter(u8::is_ascii)?;
                places.iter().map(|&at| (at..at + 1, char::from(least).to_string())).collect()
            }
            Edit::Set { token, value } => vec![layout.set(*token, value)],
        })
    }

    fn drop_items(
        &self,
        list: &List,
        span: &Range<usize>,
        repair: Option<Repair>,
    ) -> Option<Vec<Splice>> {
        // A sequence that is one short has no item for the first of the list.
        let within = |length: usize| {
            let start = span.start.saturating_sub(list.length - length);
            Some(start..start + span.len()).filter(|span| span.end <= length)
        };
        let mut splices = vec![self.layout.set(list.count, list.length - span.len())];
        for sequence in list.sequences.iter().filter(|_| !span.is_empty()) {
            splices.push((sequence.bytes(&self.layout, within(sequence.len())?), String::new()));
        }
        if let Some(repair) = repair {
            splices.extend(repair.splices(
                &self.layout,
                list,
                within(list.sequences.first()?.len())?,
            )?);
        }
        Some(splices)
    }
}

fn nearer_zero(number: i128) -> impl Iterator<Item = i128> {
    let lowered =
        steps(number.unsigned_abs()).map(move |step| number - number.signum() * step as i128);
    let without_first_digit = number % 10_i128.pow(number.abs().max(1).ilog10());
    [0, 1, without_first_digit, number / 10, number.abs()].into_iter().chain(lowered)
}
