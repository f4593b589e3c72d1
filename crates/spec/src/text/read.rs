//! Reads a text in the spec's layout, and says on which line it stops being valid.

use std::ops::Range;

use crate::check::{Breach, check};
use crate::input::{Cursor, Input, Table};
use crate::mistake::{Invalid, SpecText};
use crate::model::{AxisId, Closing, Kind, MOST_VALUES, Model, Node, OpenEnd, Purpose, SlotId};

pub fn read(model: &Model, spec: &SpecText, text: &[u8]) -> Result<Input, Invalid> {
    if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = text {
        let reason = "expected UTF-8 text, found UTF-16".to_owned();
        return Err(Invalid { line: 1, reason, constraint: None });
    }
    let mut reader = InputReader {
        model,
        spec,
        rest: text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text),
        line: 1,
        size: 0,
        size_before_line: 0,
        table: Table::new(model),
        lines: vec![Vec::new(); model.slots.len()],
        cursor: Cursor::new(model),
    };
    reader.nodes(&model.layout)?;
    while !reader.rest.is_empty() {
        reader.end_line("the end of the input")?;
    }
    match check(&reader.table, &mut reader.cursor) {
        Ok(()) => Ok(Input::new(model, reader.table)),
        Err(breach) => Err(reader.explain(breach)),
    }
}

pub struct InputReader<'a> {
    pub model: &'a Model,
    pub spec: &'a SpecText,
    rest: &'a [u8],
    line: usize,
    size: usize,
    size_before_line: usize,
    pub table: Table,
    /// The line of each value in the table.
    pub lines: Vec<Vec<u32>>,
    pub cursor: Cursor<'a>,
}

impl<'a> InputReader<'a> {
    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Invalid> {
        nodes.iter().try_for_each(|node| match *node {
            Node::Value(slot) => {
                let token = self.take();
                self.store(slot, token, None)
            }
            Node::List(slot) => self.each(self.model.slots[slot].axis, |reader, position| {
                let token = reader.take();
                reader.store(slot, token, position)
            }),
            Node::Word { letters, length } => self.word(letters, length),
            // The line of an empty array may be missing.
            Node::EndOfLine if self.size == self.size_before_line && !self.peek().is_empty() => {
                Ok(())
            }
            Node::EndOfLine => self.end_line("the end of the line"),
            Node::Repeat(axis, ref body) => self.each(axis, |reader, _| reader.nodes(body)),
        })
    }

    /// Reads each pass of a list. `read` gets its position and the length, if that is known.
    fn each(
        &mut self,
        axis: AxisId,
        mut read: impl FnMut(&mut Self, Option<(usize, usize)>) -> Result<(), Invalid>,
    ) -> Result<(), Invalid> {
        let Some(OpenEnd { count, closing }) = self.open_end(axis) else {
            let passes = self.open(axis)?;
            return (1..).zip(passes.clone()).try_for_each(|(position, pass)| {
                self.cursor.at[axis] = pass;
                read(self, Some((position, passes.len())))
            });
        };
        let first = self.table.open(axis, 0).start;
        let mut left = usize::MAX;
        while !self.is_at(closing)
            && self.rest.len() < std::mem::replace(&mut left, self.rest.len())
        {
            self.cursor.at[axis] = self.table.lengthen(axis);
            read(self, None)?;
        }
        self.push(*count, (self.table.count(axis) - first) as i128)
    }

    /// Where a list ends, unless an earlier list of its axis has shown the length.
    fn open_end(&self, axis: AxisId) -> Option<&'a OpenEnd> {
        let about = &self.model.axes[axis];
        about
            .open_end
            .as_ref()
            .filter(|_| self.table.list(axis, self.cursor.at[about.parent]).is_none())
    }

    fn is_at(&mut self, closing: &Closing) -> bool {
        let line = || self.rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let words = || line().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        match closing {
            Closing::EndOfLine => self.peek().is_empty(),
            Closing::Line(last) if words().eq(last.iter().map(String::as_bytes)) => true,
            _ => self.rest.trim_ascii_start().is_empty(),
        }
    }

    fn word(&mut self, letters: SlotId, length: Option<SlotId>) -> Result<(), Invalid> {
        let slot = &self.model.slots[letters];
        if let Some(length) = length.or(self.open_end(slot.axis).map(|end| end.count)) {
            let found = self.peek().len();
            if found == 0 && self.model.ranges[length].low > 0 {
                return Err(self.expected(&format!("a word for `{}`", slot.name), &[]));
            }
            self.push(length, found as i128)?;
        }
        let length = self.open(slot.axis)?.len();
        let word = if length == 0 { &[] } else { self.take() };
        if word.len() != length {
            let expected = format!("a word of length {length} for `{}`", slot.name);
            let Invalid { reason, .. } = self.expected(&expected, word);
            return Err(self.invalid(format!("{reason} ({})", word.len())));
        }
        (1..).zip(word.chunks(1)).try_for_each(|(position, letter)| {
            self.store(letters, letter, Some((position, length)))
        })
    }

    fn open(&mut self, axis: AxisId) -> Result<Range<usize>, Invalid> {
        let about = &self.model.axes[axis];
        if let Some(shared) = self.table.list(axis, self.cursor.at[about.parent]) {
            return Ok(shared);
        }
        let length = self.cursor.value(&self.table, &about.length);
        match length.and_then(|length| usize::try_from(length).ok()) {
            Some(length) if length > MOST_VALUES - self.table.count(axis) => Err(self.too_large()),
            Some(length) => Ok(self.table.open(axis, length)),
            None => {
                let length = self.spec.quote(about.place);
                Err(self.invalid(format!("the length `{length}` is negative or has no value")))
            }
        }
    }

    fn store(
        &mut self,
        slot: SlotId,
        token: &[u8],
        position: Option<(usize, usize)>,
    ) -> Result<(), Invalid> {
        let about = &self.model.slots[slot];
        let kind = &about.spelling;
        let Some(value) = kind.read(token) else {
            let mut expected = kind.description();
            if !matches!(kind, Kind::Choice(_)) {
                expected += &format!(" for `{}`", about.name);
            }
            if let Some((position, length)) = position {
                expected += &format!(" ({position} of {length})");
            }
            return Err(self.expected(&expected, token));
        };
        self.size += 1;
        if self.size > MOST_VALUES { Err(self.too_large()) } else { self.push(slot, value) }
    }

    fn push(&mut self, slot: SlotId, value: i128) -> Result<(), Invalid> {
        self.table.columns[slot].push(value);
        self.lines[slot].push(self.line as u32);
        let (about, range) = (&self.model.slots[slot], self.model.ranges[slot]);
        if about.purpose != Purpose::Count || range.contains(value) {
            return Ok(());
        }
        // A wrong count would derail the reading, so it is reported at once.
        let mut rules =
            self.model.rules[..self.model.stated].iter().filter(|r| r.axis == about.axis);
        let broken = rules.find(|rule| {
            self.cursor.value(&self.table, &rule.expr).is_some_and(|v| !rule.within.contains(v))
        });
        broken.map_or(Ok(()), |rule| Err(self.explain(Breach::Rule(rule))))
    }

    /// The next token of this line, which is empty at its end.
    fn peek(&mut self) -> &'a [u8] {
        while let [b' ' | b'\t' | b'\r', rest @ ..] = self.rest {
            self.rest = rest;
        }
        let end = self.rest.iter().position(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        &self.rest[..end.unwrap_or(self.rest.len())]
    }

    fn take(&mut self) -> &'a [u8] {
        let token = self.peek();
        self.rest = &self.rest[token.len()..];
        token
    }

    fn end_line(&mut self, expected: &str) -> Result<(), Invalid> {
        let extra = self.peek();
        if !extra.is_empty() {
            return Err(self.expected(expected, extra));
        }
        self.rest = self.rest.get(1..).unwrap_or_default();
        (self.line, self.size_before_line) = (self.line + 1, self.size);
        Ok(())
    }

    fn expected(&self, what: &str, token: &[u8]) -> Invalid {
        const SHOWN: usize = 45;
        let found = match token.len() {
            0 if self.rest.trim_ascii().is_empty() => "the end of the input".to_owned(),
            0 => "the end of the line".to_owned(),
            1..=SHOWN => format!("`{}`", token.escape_ascii()),
            _ => format!("`{}...`", token[..SHOWN].escape_ascii()),
        };
        self.invalid(format!("expected {what}, found {found}"))
    }

    fn invalid(&self, reason: String) -> Invalid {
        Invalid { line: self.line, reason, constraint: None }
    }

    fn too_large(&self) -> Invalid {
        self.invalid(format!("the input has more than {MOST_VALUES} values, which is the limit"))
    }
}
