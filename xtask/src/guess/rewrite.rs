//! Ways to simplify an input of unknown format. The validator decides which of them are legal.
//!
//! Naming an edit takes constant time, and making it takes about one reading of the input.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use engine::{Lazy, edits_from};
use spec::cuts::{spans, steps};

use super::layout::Layout;
use super::lists::{self, List};
use super::repair::Repair;
use super::sketch::Sketch;

enum Edit<'a> {
    /// Drops items of a list, and lowers the count that announces them.
    DropItems(&'a List, Range<usize>, Repair),
    /// These three drop a span that no count announces, within one line or token if need be.
    CutLines(Range<usize>),
    CutTokens(Range<usize>),
    CutLetters(Range<usize>),
    /// Changes a span of the data.
    Numbers(Range<usize>, fn(i128) -> i128),
    /// Replaces each number in the data by its rank, which keeps signs, order and ties.
    Rank,
    /// Turns a span of the letters into the least of them.
    Flatten(Range<usize>),
    /// Moves a token toward zero, and with it all data whose magnitude is in a range.
    Together {
        token: usize,
        magnitudes: RangeInclusive<i128>,
        step: i128,
    },
    Set {
        token: usize,
        value: i128,
    },
}

/// Enough levels to halve any input down to single items.
const LEVELS: u32 = 28;

pub struct Rewriter {
    layout: Layout,
    lists: Vec<(List, Vec<Repair>)>,
    /// The tokens that announce a list, in order.
    counts: Vec<usize>,
}

impl Rewriter {
    pub fn edits(&self, pass: u32) -> Option<Lazy<'_, engine::Edit<'_>>> {
        let edits: Lazy<Edit> = match (pass / LEVELS, pass % LEVELS) {
            (0, level) => Box::new(self.drops(level).chain(self.cuts(level))),
            (1, level) => Box::new(self.changes(level)),
            (2, 0) => Box::new(self.joint_steps()),
            (2, 1) => Box::new(self.single_steps()),
            _ => return None,
        };
        Some(edits_from(edits, move |edit| {
            let (old, new) = (&self.layout.text[..], self.apply(edit)?);
            // Simpler means shorter, or as long and earlier in the alphabet.
            ((new.len(), &new[..]) < (old.len(), old)).then(|| super::case(new))
        }))
    }

    pub fn of(text: Arc<[u8]>) -> Option<Self> {
        let layout = Layout::of(text)?;
        let lists = lists::find(&layout);
        let mut counts = Vec::from_iter(lists.iter().map(|list| list.count));
        counts.sort_unstable();
        counts.dedup();
        let lists = lists.into_iter().map(|list| (Repair::for_list(&layout, &list), list));
        let lists = lists.map(|(repairs, list)| (list, repairs)).collect();
        Some(Self { layout, lists, counts })
    }

    fn numbers(&self) -> impl Iterator<Item = (usize, i128)> + Send {
        self.layout.tokens().filter_map(|token| Some((token, self.layout.number(token)?)))
    }

    /// The numbers that are not counts, each after its token.
    fn data(&self) -> impl Iterator<Item = (usize, i128)> {
        self.numbers().filter(|(token, _)| self.counts.binary_search(token).is_err())
    }

    /// The place of each byte of the tokens that are not numbers.
    fn letters(&self) -> impl Iterator<Item = usize> {
        let words = self.layout.tokens().filter(|&token| self.layout.number(token).is_none());
        words.flat_map(|token| self.layout.bytes(token))
    }

    /// The same, but with each longer number that is alone on its line: it may be a string of digits.
    fn letters_to_cut(&self) -> impl Iterator<Item = usize> {
        let layout = &self.layout;
        let words = layout.lines().flat_map(move |line| {
            layout.line(line).filter(move |&token| {
                layout.number(token).is_none_or(|number| layout.width(line) == 1 && number > 9)
            })
        });
        words.flat_map(|token| layout.bytes(token))
    }

    /// The lists take turns, so that a wrong guess cannot hold up the right one for long.
    fn drops(&self, level: u32) -> impl Iterator<Item = Edit<'_>> + Send {
        let mut queue = VecDeque::from_iter(self.lists.iter().map(|(list, repairs)| {
            (list, repairs, spans(list.length, level).chain((level == 0).then_some(0..0)))
        }));
        let turns = std::iter::from_fn(move || {
            loop {
                let (list, repairs, mut spans) = queue.pop_front()?;
                if let Some(span) = spans.next() {
                    queue.push_back((list, repairs, spans));
                    return Some((list, repairs, span));
                }
            }
        });
        turns.flat_map(move |(list, repairs, span)| {
            repairs.iter().filter_map(move |&repair| {
                let suits = repair.suits(&self.layout, list, &span);
                suits.then(|| Edit::DropItems(list, span.clone(), repair))
            })
        })
    }

    fn cuts(&self, level: u32) -> impl Iterator<Item = Edit<'_>> + Send {
        let lines = spans(self.layout.lines().len(), level).map(Edit::CutLines);
        let tokens = spans(self.layout.tokens().len(), level).map(Edit::CutTokens);
        // The letters are counted only if the pass gets as far as them.
        let letters = std::iter::once_with(move || spans(self.letters_to_cut().count(), level));
        lines.chain(tokens).chain(letters.flatten().map(Edit::CutLetters))
    }

    fn changes(&self, level: u32) -> impl Iterator<Item = Edit<'_>> + Send {
        let changes: [fn(i128) -> i128; 3] = [|_| 0, |_| 1, |number| number / 2];
        let numbers = spans(self.data().count(), level)
            .flat_map(move |span| changes.map(|change| Edit::Numbers(span.clone(), change)));
        let letters = spans(self.letters().count(), level).map(Edit::Flatten);
        (level == 0).then_some(Edit::Rank).into_iter().chain(numbers).chain(letters)
    }

    /// Keeps the differences among the larger numbers, among neighbours, or among equal ones.
    ///
    /// Every number tries its long steps before any tries a short one. Otherwise two numbers that
    /// differ by 1 could step over each other, and go all the way down in short steps.
    fn joint_steps(&self) -> impl Iterator<Item = Edit<'_>> + Send {
        let largest = self.numbers().map(|(_, number)| number.unsigned_abs()).max().unwrap_or(0);
        (0..steps(largest).count()).flat_map(move |nth| {
            let moves = self.numbers().filter_map(move |(token, number)| {
                Some((token, number.abs(), steps(number.unsigned_abs()).nth(nth)? as i128))
            });
            moves.flat_map(|(token, least, step)| {
                [i128::MAX, least + 1, least].map(|most| Edit::Together {
                    token,
                    magnitudes: least..=most,
                    step,
                })
            })
        })
    }

    fn single_steps(&self) -> impl Iterator<Item = Edit<'_>> + Send {
        self.numbers().flat_map(|(token, number)| {
            nearer_zero(number).map(move |value| Edit::Set { token, value })
        })
    }

    fn apply(&self, edit: &Edit) -> Option<Vec<u8>> {
        let (layout, mut sketch) = (&self.layout, Sketch::of(&self.layout));
        match edit {
            Edit::DropItems(list, span, repair) => {
                repair.drop_items(&mut sketch, list, span.clone())?;
            }
            Edit::CutLines(lines) => sketch.cut(layout.bytes_of_lines(lines.clone())),
            Edit::CutTokens(tokens) => {
                let end = tokens.end.min(layout.line_of(tokens.start).end);
                sketch.cut(layout.bytes_of_tokens(tokens.start..end));
            }
            Edit::CutLetters(span) => {
                let start = self.letters_to_cut().nth(span.start)?;
                let rest = layout.text[start..].iter().take(span.len());
                sketch.cut(
                    start..start + rest.take_while(|byte| !byte.is_ascii_whitespace()).count(),
                );
            }
            Edit::Numbers(span, change) => {
                for (token, number) in self.data().take(span.end).skip(span.start) {
                    sketch.set(token, change(number));
                }
            }
            Edit::Rank => self.rank(&mut sketch),
            Edit::Flatten(span) => {
                let places = || self.letters().take(span.end).skip(span.start);
                let least = places().map(|at| layout.text[at]).min().filter(u8::is_ascii)?;
                places().for_each(|at| sketch.set_letter(at, least));
            }
            Edit::Together { token, magnitudes, step } => {
                let mut others = self
                    .data()
                    .filter(|(other, number)| other != token && magnitudes.contains(&number.abs()))
                    .peekable();
                others.peek()?;
                for (token, number) in others.chain([(*token, layout.number(*token)?)]) {
                    sketch.set(token, number - number.signum() * step);
                }
            }
            Edit::Set { token, value } => sketch.set(*token, *value),
        }
        Some(sketch.finish())
    }

    fn rank(&self, sketch: &mut Sketch) {
        let magnitude = |number: i128| number.unsigned_abs() as u64;
        let mut known = Vec::from_iter(self.data().map(|(_, number)| magnitude(number)).chain([0]));
        known.sort_unstable();
        known.dedup();
        for (token, number) in self.data() {
            let rank = known.partition_point(|&other| other < magnitude(number));
            sketch.set(token, number.signum() * rank as i128);
        }
    }
}

fn nearer_zero(number: i128) -> impl Iterator<Item = i128> {
    let lowered =
        steps(number.unsigned_abs()).map(move |step| number - number.signum() * step as i128);
    let without_first_digit = number % 10_i128.pow(number.abs().max(1).ilog10());
    [0, 1, without_first_digit, number / 10, number.abs()].into_iter().chain(lowered)
}
