//! A layout that is drawn as a block of names and dots, as AtCoder has it.

mod drawn;

use super::{Item, Layout, Line, Place, Row, Span};
use crate::formula::{Name, Term};
use crate::page::Paragraph;
use drawn::{Drawn, DrawnLine, LARGEST, formats_in, lines, list_of_lines};

/// The layout that the blocks of an Input section draw. Kinds of query may be in the `legend`.
pub fn read(input: &[Paragraph], legend: &[Paragraph]) -> Option<Layout> {
    let blocks = input.iter().filter(|it| matches!(it, Paragraph::Block(_)));
    let blocks =
        Option::<Vec<_>>::from_iter(blocks.take(LARGEST).map(|block| lines(block.text())))?;
    let mut blocks = blocks.into_iter().filter(|block| !block.is_empty());
    let (first, mut later) = (blocks.next()?, Vec::from_iter(blocks));
    if later.is_empty() {
        later = formats_in(input.iter().chain(legend));
    }
    let mut reader = Reader { layout: Layout::default(), later, legend };
    let mut rows = reader.rows(&first, &Place::default())?;

    // The cases or the queries may be left out of the first block.
    let has_own_blocks = input.iter().filter(|it| matches!(it, Paragraph::Block(_))).count() > 1;
    if has_own_blocks && !reader.later.is_empty() {
        let variables = &reader.layout.variables;
        let count = variables.iter().rfind(|it| {
            it.spans.is_empty() && (variables.len() == 1 || it.name.eq_ignore_ascii_case("q"))
        })?;
        rows.push(reader.placeholder(Span::of_length(&count.name), &Place::default())?);
    }
    Some(Layout { rows, ..reader.layout })
}

struct Reader<'a> {
    layout: Layout,
    /// The blocks after the first, which draw a case or the kinds of query.
    later: Vec<Vec<DrawnLine>>,
    legend: &'a [Paragraph],
}

impl Reader<'_> {
    fn rows(&mut self, mut lines: &[DrawnLine], place: &Place) -> Option<Vec<Row>> {
        let mut rows = Vec::new();
        while let [first, rest @ ..] = lines {
            let Some((period, length)) = list_of_lines(lines) else {
                rows.push(Row::Line(self.line(first, None, place)?));
                lines = rest;
                continue;
            };
            let list =
                Vec::from_iter(lines[..length].iter().filter(|line| !line.is_dots()).cloned());
            rows.push(self.repeat(&list, period, place)?);
            lines = &lines[length..];
        }
        Some(rows)
    }

    /// The `lines` are those of a few rows, and each row has `period` of them.
    fn repeat(&mut self, lines: &[DrawnLine], period: usize, place: &Place) -> Option<Row> {
        let (top, bottom) = (&lines[..period], &lines[lines.len() - period..]);
        let [first, last] =
            [top, bottom].map(|row| Some(row[0].items.iter().find_map(Drawn::ends)?[0]));
        let (first, last) = first.zip(last)?;
        let at =
            (0..first.indices.len()).find(|&at| first.indices.get(at) != last.indices.get(at))?;
        let span = self.span(&first.indices[at], last.indices.get(at)?)?;
        if matches!(top, [only] if only.items.len() == 1)
            && first.base.len() > 2
            && !self.later.is_empty()
        {
            return self.placeholder(span, place);
        }
        let place = place.within(span.clone());
        let rows = (0..period).map(|line| {
            let is_list =
                |it: &&DrawnLine| it.items.iter().any(|item| matches!(item, Drawn::List(..)));
            // A triangle's first row is no list yet, or its last row is none any more.
            let shown = [&top[line], &bottom[line]].into_iter().find(is_list).unwrap_or(&top[line]);
            Some(Row::Line(self.line(shown, Some([&top[line], &bottom[line]]), &place)?))
        });
        Some(Row::Repeat(span, Option::from_iter(rows)?))
    }

    /// What a line such as `query_1` stands for.
    fn placeholder(&mut self, span: Span, place: &Place) -> Option<Row> {
        if self.later.first()?[0].starts_with_a_literal() {
            let kinds = std::mem::take(&mut self.later).concat().into_iter().map(|line| {
                let Drawn::Literal(kind) = line.items.first()? else { return None };
                self.line(
                    &line,
                    None,
                    &Place { kind: Some(kind.clone()), ..place.within(span.clone()) },
                )
            });
            let kinds = Option::from_iter(kinds)?;
            return Some(Row::OneOf(span, kinds));
        }
        let block = self.later.remove(0);
        if self.layout.variables.len() > 1 || place.is_in_cases {
            return Some(Row::Repeat(span.clone(), self.rows(&block, &place.within(span))?));
        }
        if self.later.is_empty() {
            self.later = formats_in(self.legend.iter());
        }
        let rows = self.rows(&block, &Place { is_in_cases: true, ..place.clone() })?;
        self.later.clear();
        Some(Row::Cases(span, rows))
    }

    fn span(&self, first: &Term, last: &Term) -> Option<Span> {
        // A format may write the `N` of its first line as `n`.
        let in_capitals = || self.layout.spell(&Term::letter(&last.plain_name()?.to_uppercase()));
        Some(Span { first: first.value()?, last: self.layout.spell(last).or_else(in_capitals)? })
    }

    /// `ends` are the first and the last line of its list, if it is in one.
    fn line(
        &mut self,
        line: &DrawnLine,
        ends: Option<[&DrawnLine; 2]>,
        place: &Place,
    ) -> Option<Line> {
        let mut items = Vec::new();
        for (position, item) in line.items.iter().enumerate() {
            // The same item in the first row and in the last.
            let across = ends.and_then(|lines| {
                let [top, bottom] =
                    lines.map(|line| line.items.get(position).or(line.items.last())?.ends());
                Some([top?, bottom?])
            });
            let is_of_rows = |at: usize| {
                across.is_some_and(|[top, bottom]| {
                    top[0].indices.get(at) != bottom[0].indices.get(at)
                })
            };
            items.push(match item {
                Drawn::Dots => return None,
                Drawn::Literal(text) => Item::Literal(text.clone()),
                Drawn::Value(name) => {
                    let is_running = |at, index: &Term| {
                        is_of_rows(at) || !place.spans.is_empty() && index.plain_name() == Some("i")
                    };
                    Item::Value(self.layout.declare(name, is_running, place.clone())?)
                }
                Drawn::List([first, last], is_close) => {
                    let at = first.differs_at(last)?;
                    let triangle = across.and_then(|across| self.triangle(across, at));
                    // The first row ends at `k_1`, and each row at its own `k`.
                    let is_of_a_row = |name: &Name| {
                        let mut lists =
                            self.layout.variables.iter().filter(|it| !it.spans.is_empty());
                        across.is_some()
                            && !name.indices.is_empty()
                            && lists.any(|it| it.base == name.base)
                    };
                    let last_index = match last.indices.get(at)? {
                        Term::Name(name) if is_of_a_row(name) => Term::letter(&name.base),
                        index => index.clone(),
                    };
                    let span =
                        triangle.clone().or_else(|| self.span(&first.indices[at], &last_index))?;
                    let id = self.layout.declare(
                        first,
                        |other, _| other == at || is_of_rows(other),
                        place.within(span),
                    )?;
                    let variable = &mut self.layout.variables[id];
                    (variable.is_joined, variable.is_skewed) = (*is_close, triangle.is_some());
                    Item::List(id)
                }
            });
        }
        Some(Line { items, source: line.source.clone() })
    }

    /// The span of row `i`, if the rows grow or shrink.
    fn triangle(&self, [top, bottom]: [[&Name; 2]; 2], at: usize) -> Option<Span> {
        let index = |name: &Name, at: usize| name.indices.get(at).cloned();
        let row = index(top[0], at.checked_sub(1)?)?.value()?;
        let (start, end) = (index(top[0], at)?, index(top[1], at)?);
        let shifted =
            |text: &str, by: i128| if by == 0 { text.to_owned() } else { format!("{text}{by:+}") };
        if index(bottom[0], at)? != start {
            let (last, offset) = end.without_offset();
            let length = format!("{}-i", self.layout.spell(last)?);
            return Some(Span::of_length(shifted(&length, offset + row - start.value()? + 1)));
        }
        let length =
            end.value().filter(|_| index(bottom[1], at) != Some(end.clone()))? - start.value()? + 1;
        Some(Span::of_length(shifted("i", length - row)))
    }
}
