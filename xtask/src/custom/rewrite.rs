//! Ways to simplify an input of unknown format. The validator decides which of them are legal.

use std::collections::BTreeSet;
use std::ops::Range;

use super::layout::{Layout, Splice};
use super::lists::{self, List};
use super::repair::Repair;
use crate::search::{Edits, Grain, steps};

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

/// Shorter, or as long and earlier in the alphabet.
pub fn is_simpler(text: &[u8], than: &[u8]) -> bool {
    (text.len(), text) < (than.len(), than)
}

pub fn edits<'a, Input: 'a>(
    text: &'a [u8],
    grain: Grain,
    wrap: fn(Vec<u8>) -> Input,
) -> Edits<'a, Input> {
    let layout = Layout::of(text);
    let lists = lists::find(&layout);
    let is_data = |&token: &usize| {
        layout.tokens[token].number.is_some() && lists.iter().all(|list| list.count != token)
    };
    let data = (0..layout.tokens.len()).filter(is_data).collect();
    let words = layout.tokens.iter().filter(|token| token.number.is_none());
    let letters = words.flat_map(|word| word.bytes.clone()).collect();

    let rewriter = Rewriter { layout, lists, data, letters };
    Edits::new(rewriter.edits(grain), move |edit| {
        Some(wrap(rewriter.layout.spliced(rewriter.splices(edit)?)))
    })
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
    /// Dropping comes first, since whatever is dropped need not be simplified.
    fn edits(&self, grain: Grain) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, list) in self.lists.iter().enumerate() {
            let repairs = Repair::for_list(&self.layout, list);
            // With an empty span, a repair just closes the gaps among the labels.
            let nothing = (grain == Grain::COARSEST).then_some(0..0);
            for span in grain.spans(list.length).into_iter().chain(nothing) {
                for repair in [None].into_iter().chain(repairs.iter().copied().map(Some)) {
                    edits.push(Edit::DropItems { list: index, span: span.clone(), repair });
                }
            }
        }
        edits.extend(self.cuts(grain).map(Edit::Cut));

        if grain == Grain::COARSEST {
            edits.push(Edit::Rank);
        }
        let changes: [fn(i128) -> i128; 3] = [|_| 0, |_| 1, |number| number / 2];
        for span in grain.spans(self.data.len()) {
            edits.extend(changes.map(|change| Edit::Numbers(span.clone(), change)));
        }
        edits.extend(grain.spans(self.letters.len()).into_iter().map(Edit::Flatten));
        if grain == Grain::FINEST {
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
    fn cuts(&self, grain: Grain) -> impl Iterator<Item = Range<usize>> {
        let layout = &self.layout;
        let lines =
            grain.spans(layout.lines.len()).into_iter().map(|lines| layout.bytes_of_lines(lines));
        let tokens = grain.spans(layout.tokens.len()).into_iter().map(|tokens| {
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
        let letters = grain.spans(places.len()).into_iter().map(move |span| {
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
