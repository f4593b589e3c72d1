//! Puts the lines that prose has named into their cases, repeats and kinds of query.

use super::Prose;
use super::head::{CASE, Head, count};
use super::values::Noun;
use crate::formula::{Name, name};
use crate::layout::{Item, Line, Place, Row, Span, Variable};
use crate::token::{Gap, Kind, Words};

impl Prose<'_> {
    pub(super) fn rows(&mut self) -> &mut Vec<Row> {
        match self.blocks.last_mut() {
            Some(Row::Repeat(_, rows) | Row::Cases(_, rows)) => rows,
            _ => &mut self.layout.rows,
        }
    }

    /// The first value while there is no other, as it may count the cases.
    fn only_value(&self) -> Option<&Variable> {
        let [only] = &self.layout.variables[..] else { return None };
        self.blocks.is_empty().then_some(only)
    }

    /// A count of cases, or "then q queries follow".
    pub(super) fn notice_parts(&mut self, sentence: Words) -> Option<()> {
        let only = self.only_value();
        if let Some(count) =
            only.filter(|it| it.spans.is_empty() && !it.is_word && sentence.has(CASE))
        {
            (self.announced, self.are_cases) = (Some(Span::of_length(&count.name)), true);
        } else if self.announced.is_none()
            && sentence.has("follow|follows|following|next")
            && !sentence.has(CASE)
        {
            let parts = |mut words: Words| {
                count(&mut words, &self.layout).filter(|_| {
                    words.sees("queries|descriptions|operations|events|edges|blocks|requests")
                })
            };
            self.announced = sentence
                .positions()
                .find_map(parts)
                .filter(|_| !sentence.has("lines"))
                .map(Span::of_length);
        }
        Some(())
    }

    pub(super) fn place(&self) -> Place {
        let spans = self.blocks.iter().filter_map(|block| {
            if let Row::Repeat(span, _) = block { Some(span.clone()) } else { None }
        });
        let own = self.line.as_ref().and_then(|line| {
            if let Head::Many(span) = &line.0 { Some(span.clone()) } else { None }
        });
        let is_in_cases = matches!(self.blocks.first(), Some(Row::Cases(..)));
        Place { spans: spans.chain(own).collect(), is_in_cases, kind: None }
    }

    /// A head that has no values, as in "then n lines follow", only announces the next one.
    pub(super) fn start_line(&mut self, head: Head, sentence: Words) -> Option<()> {
        let is_same =
            self.line.as_ref().is_some_and(|line| line.1.items.is_empty()) && self.noun.is_some();
        if head == Head::Each
            && (is_same
                || self.announced.is_none()
                    && self.line.as_ref().is_some_and(|line| !line.1.items.is_empty())
                    && self.layout.variables.len() > 1)
        {
            return Some(());
        }
        self.end_line()?;
        self.line = Some((head, Line { items: Vec::new(), source: sentence.to_string() }));
        self.group = (Vec::new(), self.remarks.len());
        Some(())
    }

    /// Settles which blocks the line is in, now that it is known to have values.
    pub(super) fn open_line(&mut self) -> Option<()> {
        let all_cases = self.only_value().map(|it| Span::of_length(&it.name));
        let (head, line) = self.line.as_mut()?;
        if !line.items.is_empty() {
            return Some(());
        }
        let announced = self.announced.take();
        let is_number = announced.as_ref().is_some_and(|span| span.last.parse::<u32>().is_ok());
        match (&*head, announced) {
            (Head::Many(span), _) if self.are_cases && all_cases.as_ref() == Some(span) => {
                *head = Head::Each
            }
            (Head::Each, Some(span)) if !self.are_cases || all_cases.as_ref() != Some(&span) => {
                *head = Head::Many(span)
            }
            (Head::One { starts_a_part: true }, Some(span))
                if !is_number && all_cases.is_none() =>
            {
                self.blocks.push(Row::Repeat(span, Vec::new()))
            }
            _ => {}
        }
        let starts_cases =
            self.are_cases || matches!(head, Head::Each | Head::One { starts_a_part: true });
        self.blocks
            .extend(all_cases.filter(|_| starts_cases).map(|span| Row::Cases(span, Vec::new())));
        Some(())
    }

    /// Values that never got a name get one here.
    pub(super) fn end_line(&mut self) -> Option<()> {
        if let Some(Noun { count, is_word, is_letters }) =
            self.noun.take().filter(|_| self.group.0.is_empty())
        {
            let letters = if is_word || is_letters { "stuvw" } else { "abcde" };
            let free = letters.split("").find(|letter| {
                !letter.is_empty() && self.layout.variables.iter().all(|it| it.base != *letter)
            })?;
            let (name, span) = (Name::plain(free), count.map(Span::of_length));
            self.declare(&name, span, is_word || is_letters, is_letters)?;
        }
        match self.line.take() {
            Some((Head::Many(span), line)) if line.items.is_empty() => {
                (self.announced, self.announcement) = (Some(span), Some(line.source))
            }
            Some((Head::Each, line)) if line.items.is_empty() => {}
            Some((_, line)) if line.items.is_empty() => _ = self.lost.get_or_insert(line.source),
            Some((Head::Many(span), line)) => {
                self.rows().push(Row::Repeat(span, vec![Row::Line(line)]))
            }
            Some((_, line)) => self.rows().push(Row::Line(line)),
            None => {}
        }
        Some(())
    }

    /// One kind of query, such as `1 l r`. Gives its literal.
    pub(super) fn format(&mut self, words: &mut Words, sentence: Words) -> Option<String> {
        let (start, is_first) = (*words, sentence.until(*words).is_empty());
        let first = words.skip().filter(|it| {
            matches!(it.kind, Kind::Number | Kind::Quoted) || it.is("+") || it.is("-") || it.is("?")
        })?;
        let is_apart = words.peek().is_some_and(|next| next.gap > Gap::None);
        let names = Vec::from_iter(std::iter::from_fn(|| name(words)));
        let is_closed = words.is_empty() || words.sees("—|(|:|,|;|where|or|if");
        (is_closed
            && if names.is_empty() { is_first && first.kind != Kind::Sign } else { is_apart })
        .then_some(())?;
        let is_waiting =
            self.line.as_ref().is_some_and(|line| line.1.items.is_empty()) && self.noun.is_none();
        if is_waiting || self.announced.is_some() {
            self.end_line()?;
        }
        if let Some(span) = self.announced.take_if(|_| !self.are_cases || !self.blocks.is_empty()) {
            self.rows().push(Row::OneOf(span, Vec::new()));
        }
        let Some(Row::OneOf(span, lines)) =
            self.rows().last().cloned().filter(|_| self.line.is_none())
        else {
            return None;
        };
        if lines.iter().all(|line| line.kind() != Some(&first.text)) {
            let place = Place { kind: Some(first.text.clone()), ..self.place().within(span) };
            let values = names.iter().map(|name| {
                self.layout
                    .declare(
                        name,
                        |_, index| matches!(index.plain_name(), Some("i" | "j")),
                        place.clone(),
                    )
                    .map(Item::Value)
            });
            let items = Option::from_iter(
                [Some(Item::Literal(first.text.clone()))].into_iter().chain(values),
            )?;
            let line = Line { items, source: start.until(*words).to_string() };
            self.group =
                (line.items.iter().filter_map(Item::variable).collect(), self.remarks.len());
            if let Some(Row::OneOf(_, lines)) = self.rows().last_mut() {
                lines.push(line);
            }
        }
        Some(first.text.clone())
    }
}
