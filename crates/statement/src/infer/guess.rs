//! A shape and its columns, as the lines of a spec.

use super::column::Column;
use super::shape::{Length, Lines, MOST_SCALARS, Part, Row, Shape};
use crate::fact::{Letters, alphabet};

const SCALAR_NAMES: [&str; 6] = ["n", "m", "k", "q", "x", "y"];

pub struct Guess<'a> {
    shape: &'a Shape,
    columns: Vec<Column>,
    /// No count is higher.
    size: f64,
}

/// The power of ten that is at least `value`.
fn round_up(value: f64) -> String {
    let digits = value.max(10.0).log10().ceil();
    if digits > 3.0 { format!("10^{digits}") } else { 10_f64.powf(digits).to_string() }
}

impl<'a> Guess<'a> {
    pub fn of(shape: &'a Shape, inputs: &[Lines]) -> Self {
        let mut columns: Vec<Column> = Vec::new();
        for input in inputs {
            shape.walk(input, |part, line, scalars| {
                let (Part { times, row }, mut words) = (shape.parts[part], input.words(line));
                let kind = if row == Row::Query { words.next() } else { None };
                let count = match row {
                    Row::List(_) => 1,
                    Row::Counted => 2,
                    Row::Values(count) => count,
                    Row::Query => input.widths[line] as usize,
                };
                let first = columns
                    .iter()
                    .position(|it| it.part == part && it.kind.as_deref() == kind)
                    .unwrap_or_else(|| {
                        let scalar = |at: usize| {
                            (times.is_none() && matches!(row, Row::Values(_)))
                                .then(|| scalars.len() - count + at)
                        };
                        columns.extend(
                            (0..count)
                                .map(|at| Column::new(part, kind.map(<[u8]>::to_vec), scalar(at))),
                        );
                        columns.len() - count
                    });
                // A query's last column stays empty. It stands for a kind that has no values.
                for (at, word) in words.enumerate() {
                    columns[first + at.min(count - 1)].see(word, scalars);
                }
            });
        }
        columns.sort_by_key(|column| column.part);
        let mut others = "abcdefghlpruvwz"
            .chars()
            .map(String::from)
            .chain((1..).map(|number| format!("a{number}")));
        for column in columns.iter_mut().filter(|column| column.count > 0 || column.kind.is_none())
        {
            let own =
                column.scalar.and_then(|at| SCALAR_NAMES.get(at)).map(|name| (*name).to_owned());
            column.name = own.or_else(|| others.next()).unwrap_or_default();
        }
        let size = columns
            .iter()
            .map(|column| column.count * if column.decimals.is_none() { column.longest } else { 1 })
            .max()
            .unwrap_or(0);
        Self { shape, columns, size: size as f64 }
    }

    fn scalar(&self, at: usize) -> &str {
        self.columns
            .iter()
            .find(|column| column.scalar == Some(at))
            .map_or("?", |column| &column.name)
    }

    fn length(&self, length: Length) -> String {
        match length {
            Length::Fixed(length) => length.to_string(),
            Length::Plus(at, 0) => self.scalar(at).to_owned(),
            Length::Plus(at, more) => format!("{}{more:+}", self.scalar(at)),
            Length::Twice(at) => format!("2*{}", self.scalar(at)),
            Length::Product(one, other) => format!("{}*{}", self.scalar(one), self.scalar(other)),
        }
    }

    fn is_listed(&self, column: &Column) -> bool {
        let last = self.columns.iter().rfind(|other| other.part == column.part);
        matches!(self.shape.parts[column.part].row, Row::List(_) | Row::Counted)
            && last.is_some_and(|last| std::ptr::eq(last, column))
    }

    /// The single value that is the length of these words. Digits of that length may be a word too.
    fn word_length(&self, column: &Column, is_strict: bool) -> Option<usize> {
        let may_be_a_word =
            column.decimals.is_none() || is_strict && column.longest > 2 && column.least >= 0.0;
        let lengths = (0..MOST_SCALARS).filter(|at| column.is_length >> at & 1 == 1);
        lengths
            .min_by_key(|&at| self.shape.counts_with(at))
            .filter(|_| may_be_a_word && column.count > 0 && !self.is_listed(column))
    }

    fn is_count(&self, at: usize, is_strict: bool) -> bool {
        self.shape.counts_with(at)
            || self.columns.iter().any(|column| self.word_length(column, is_strict) == Some(at))
    }

    pub fn layout(&self, is_strict: bool) -> String {
        let indent = if self.shape.has_cases { "    " } else { "" };
        let mut text =
            if self.shape.has_cases { "t\ncases t:\n".to_owned() } else { String::new() };
        for (at, Part { times, row }) in self.shape.parts.iter().enumerate() {
            let columns = Vec::from_iter(self.columns.iter().filter(|column| column.part == at));
            let item = |column: &&Column| match (self.word_length(column, is_strict), row) {
                (Some(length), _) => format!("{}[{}]", column.name, self.scalar(length)),
                (_, Row::List(length)) => format!("{}[{}]", column.name, self.length(*length)),
                (_, Row::Counted) if self.is_listed(column) => {
                    format!("{}[{}]", column.name, columns[0].name)
                }
                _ => column.name.clone(),
            };
            let line = |columns: &[&Column]| Vec::from_iter(columns.iter().map(item)).join(" ");
            text += &match (times.map(|times| self.length(times)), row) {
                (Some(times), Row::Query) => {
                    let kind = |columns: &[&Column]| {
                        let word =
                            String::from_utf8_lossy(columns[0].kind.as_deref().unwrap_or_default())
                                .replace('"', "'");
                        format!("{indent}    \"{word}\" {}\n", line(columns).trim_end())
                    };
                    format!(
                        "{indent}repeat {times}, one of:\n{}",
                        String::from_iter(columns.chunk_by(|a, b| a.kind == b.kind).map(kind))
                    )
                }
                (Some(times), _) => format!("{indent}repeat {times}: {}\n", line(&columns)),
                (None, Row::Values(0)) => format!("{indent}\"\"\n"),
                (None, _) => format!("{indent}{}\n", line(&columns)),
            };
        }
        text
    }

    /// The count that a column's values seem to point into.
    fn pointee(&self, column: &Column) -> Option<usize> {
        let is_plain = column.decimals == Some(0)
            && column.least >= 0.0
            && column.scalar.is_none_or(|at| !self.is_count(at, true));
        let limits = if column.least > 0.0 { column.is_limit } else { column.is_above };
        let is_ours = |&at: &usize| {
            limits >> at & 1 == 1 && (self.is_count(at, true) || at == 0 && column.scalar.is_none())
        };
        (0..MOST_SCALARS).find(is_ours).filter(|_| is_plain && column.count > 0)
    }

    /// Strict bounds start at 1 if no value is less, and end at a count if no value is more.
    /// The values of a list may be weights, so they end at a count only if `lists_point`.
    pub fn bounds(&self, is_strict: bool, lists_point: bool) -> Vec<String> {
        let mut lines = Vec::from_iter(
            self.shape.has_cases.then(|| format!("1 <= t <= {}", round_up(self.size))),
        );
        for column in self.columns.iter().filter(|column| !column.name.is_empty()) {
            let (name, length) = (&column.name, self.word_length(column, is_strict));
            let is_counted =
                self.shape.parts[column.part].row == Row::Counted && !self.is_listed(column);
            let is_count =
                is_counted || column.scalar.is_some_and(|at| self.is_count(at, is_strict));
            let (Some(decimals), None) = (column.decimals, length) else {
                let letters = Letters::from_iter(
                    (b'!'..=b'~')
                        .filter(|&letter| column.letters[usize::from(letter)] && letter != b'"'),
                );
                lines.push(format!("{name} in {}", alphabet(&letters)));
                lines.extend(
                    length.is_none().then(|| format!("|{name}| <= {}", round_up(self.size))),
                );
                lines.extend(self.is_listed(column).then(|| format!("words({name})")));
                continue;
            };
            let high = round_up(column.most.max(-column.least).max(if is_count {
                self.size
            } else {
                0.0
            }));
            let low = match column.least {
                1.0.. if is_strict => "1".to_owned(),
                0.0.. => "0".to_owned(),
                _ => format!("-{high}"),
            };
            let points = is_strict && !is_count && (lists_point || !self.is_listed(column));
            lines.push(match self.pointee(column).filter(|_| points) {
                Some(at)
                    if column.least == 0.0
                        || column.scalar.is_some() && column.is_above >> at & 1 == 1 =>
                {
                    format!("{low} <= {name} < {}", self.scalar(at))
                }
                Some(at) => format!("{low} <= {name} <= {}", self.scalar(at)),
                None => format!("{low} <= {name} <= {high}"),
            });
            lines.extend((decimals > 0).then(|| {
                format!("decimals({name}) {} {decimals}", if is_strict { "=" } else { "<=" })
            }));
        }
        lines
    }

    /// Constraints that such values often keep to. Of each list, only the first that holds counts.
    pub fn properties(&self) -> Vec<Vec<String>> {
        let lines = self.columns.chunk_by(|a, b| (a.part, &a.kind) == (b.part, &b.kind));
        let of_line = |columns: &[Column]| match columns {
            [list] if list.scalar.is_none() && list.count > 2 && self.pointee(list).is_some() => {
                Some(vec![format!("permutation({})", list.name)])
            }
            [u, v, ..]
                if u.scalar.is_none() && self.pointee(u).is_some() && self.pointee(v).is_some() =>
            {
                let (u, v) = (&u.name, &v.name);
                let is_tree =
                    matches!(self.shape.parts[columns[0].part].times, Some(Length::Plus(_, -1)));
                let whole = if is_tree { "tree" } else { "connected" };
                Some(vec![
                    format!("{whole}({u}, {v})"),
                    format!("{u} <= {v}"),
                    format!("{u} != {v}"),
                ])
            }
            _ => None,
        };
        lines.filter_map(of_line).take(4).collect()
    }
}
