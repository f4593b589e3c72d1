//! Writes a reading as a spec, with the source of each line in a comment beside it.

use super::mentions;
use crate::fact::{Fact, Letters, alphabet};
use crate::layout::{Item, Line, Row, Span, VariableId};
use crate::reading::{Reading, Stated};

/// Comments start in this column at the latest, and are cut after so many letters.
const LAST_COLUMN: usize = 34;
const LONGEST_COMMENT: usize = 72;
const LONGEST_PROMISE: usize = 500;

/// One line of the spec.
#[derive(Default)]
pub struct Written {
    pub code: String,
    pub source: String,
    /// The positions of the facts that it states.
    pub facts: Vec<usize>,
}

struct Writer<'a> {
    reading: &'a Reading,
    lines: Vec<Written>,
    /// The facts that have their place already.
    placed: Vec<usize>,
}

pub fn lines(reading: &Reading) -> Vec<Written> {
    let mut writer = Writer { reading, lines: Vec::new(), placed: Vec::new() };
    writer.rows(&reading.layout.rows, 0);
    writer.lines.push(Written::default());
    writer.constraints();
    let mut unread = Vec::new();
    for sentence in &reading.unread {
        if !unread.contains(&sentence) {
            unread.push(sentence);
        }
    }
    writer.lines.extend((!unread.is_empty()).then(Written::default));
    let promise = |text: &&String| Written {
        code: format!("? {}", shortened(text, LONGEST_PROMISE)),
        ..Written::default()
    };
    writer.lines.extend(unread.iter().map(promise));
    writer.lines
}

pub fn joined(lines: &[Written]) -> String {
    let widths = lines.iter().filter(|it| !it.source.is_empty()).map(|it| it.code.len() + 1);
    let column = widths.max().unwrap_or_default().min(LAST_COLUMN);
    let line = |(position, Written { code, source, .. }): (usize, &Written)| match &**source {
        "" => format!("{code}\n"),
        _ if position > 0 && lines[position - 1].source == *source => {
            format!("{code:column$} # the same\n")
        }
        _ => format!("{code:column$} # {}\n", shortened(source, LONGEST_COMMENT)),
    };
    lines.iter().enumerate().map(line).collect()
}

/// A statement's words stay on one line, whatever they hold.
pub fn shortened(text: &str, most: usize) -> String {
    let turns_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut letters = text
        .chars()
        .map(|c| if c.is_control() || c.is_whitespace() || turns_text(c) { ' ' } else { c });
    let start = String::from_iter(letters.by_ref().take(most));
    if letters.next().is_some() { start + "…" } else { start }
}

impl Writer<'_> {
    fn push(&mut self, depth: usize, code: String, source: &str, facts: Vec<usize>) {
        self.placed.extend(&facts);
        self.lines.push(Written {
            code: "    ".repeat(depth) + &code,
            source: source.to_owned(),
            facts,
        });
    }

    fn facts(&self) -> impl Iterator<Item = (usize, &Stated)> {
        self.reading.facts.iter().enumerate()
    }

    fn rows(&mut self, rows: &[Row], depth: usize) {
        for row in rows {
            match row {
                Row::Line(line) => {
                    let (code, facts) = self.line(line);
                    self.push(depth, code, &line.source, facts);
                }
                Row::Cases(span, rows) => {
                    self.push(depth, format!("cases {}:", span.spelled()), "", Vec::new());
                    self.rows(rows, depth + 1);
                }
                Row::Repeat(span, rows) => self.repeat(span, rows, depth),
                Row::OneOf(span, lines) => {
                    self.push(depth, format!("repeat {}, one of:", span.spelled()), "", Vec::new());
                    lines.iter().for_each(|line| self.kind(line, depth + 1));
                }
            }
        }
    }

    fn repeat(&mut self, span: &Span, rows: &[Row], depth: usize) {
        let has =
            |id: VariableId| rows.iter().any(|row| matches!(row, Row::Line(line) if line.has(id)));
        let inner = self.reading.facts.iter().enumerate().filter_map(|(position, stated)| {
            match &stated.fact {
                Fact::Each(id, code) if has(*id) => Some((position, code, &stated.source)),
                _ => None,
            }
        });
        let inner = Vec::from_iter(inner);
        if let ([Row::Line(line)], []) = (rows, &inner[..]) {
            let (code, facts) = self.line(line);
            let code = match (&line.items[..], code.split_once('[')) {
                ([Item::List(id)], Some((name, rest)))
                    if !self.reading.layout.variables[*id].is_skewed =>
                {
                    format!("{name}[{}][{rest}", span.spelled())
                }
                _ => format!("repeat {}: {code}", span.spelled()),
            };
            return self.push(depth, code, &line.source, facts);
        }
        self.push(depth, format!("repeat {}:", span.spelled()), "", Vec::new());
        self.rows(rows, depth + 1);
        inner.into_iter().for_each(|(position, code, source)| {
            self.push(depth + 1, code.clone(), source, vec![position])
        });
    }

    /// A constraint on one kind of query follows its colon, if other kinds have its names too.
    fn kind(&mut self, line: &Line, depth: usize) {
        let variables = &self.reading.layout.variables;
        let own = self.facts().filter_map(|(position, Stated { fact, kinds, .. })| {
            let Fact::Line(code) = fact else { return None };
            let mut named =
                variables.iter().filter(|it| !it.kinds.is_empty() && mentions(code, &it.name));
            let is_only_here =
                named.clone().any(|it| it.kinds.iter().all(|kind| kinds.contains(kind)));
            let is_here = |kinds: &[String]| kinds.iter().any(|kind| Some(&**kind) == line.kind());
            (is_here(kinds) && !is_only_here && named.all(|it| is_here(&it.kinds)))
                .then_some((position, code.as_str()))
        });
        let (more, codes): (Vec<_>, Vec<_>) = own.unzip();
        let (code, facts) = self.line(line);
        let code = if codes.is_empty() { code } else { format!("{code}: {}", codes.join(", ")) };
        self.push(depth, code, &line.source, [facts, more].concat());
    }

    /// Its code, and the lengths of words that went into it.
    fn line(&self, line: &Line) -> (String, Vec<usize>) {
        let (variables, mut facts) = (&self.reading.layout.variables, Vec::new());
        let items = line.items.iter().map(|item| match *item {
            Item::Literal(ref text) if text.parse::<u32>().is_ok() => text.clone(),
            Item::Literal(ref text) => {
                format!("\"{}\"", shortened(text, 40).replace(['"', '“', '”'], "'"))
            }
            Item::List(id) => format!(
                "{}[{}]",
                variables[id].name,
                variables[id].spans.last().map(Span::spelled).unwrap_or_default()
            ),
            Item::Value(id) => {
                let is_known = |length: &str| {
                    !variables[id..].iter().any(|later| mentions(length, &later.name))
                };
                let length = self.facts().find_map(|(position, stated)| match &stated.fact {
                    Fact::Length(word, length) if *word == id && is_known(length) => {
                        Some((position, length))
                    }
                    _ => None,
                });
                facts.extend(length.map(|it| it.0));
                variables[id].name.clone()
                    + &length.map(|it| format!("[{}]", it.1)).unwrap_or_default()
            }
        });
        (Vec::from_iter(items).join(" "), facts)
    }

    fn constraints(&mut self) {
        let (reading, mut lettered) = (self.reading, Vec::new());
        let name = |id: VariableId| &reading.layout.variables[id].name;
        for (position, Stated { fact, source, .. }) in reading.facts.iter().enumerate() {
            let code = match fact {
                _ if self.placed.contains(&position) => continue,
                Fact::Line(code) | Fact::Each(_, code) => code.clone(),
                Fact::Floor(id, _) if self.has_floor(name(*id)) => continue,
                Fact::Floor(_, code) => code.clone(),
                Fact::Length(id, _) if reading.layout.variables[*id].is_joined => continue,
                Fact::Length(id, length) => format!("|{}| = {length}", name(*id)),
                Fact::Letters(id, letters) if letters.is_empty() || lettered.contains(id) => {
                    continue;
                }
                Fact::Letters(id, _) => {
                    lettered.push(*id);
                    format!("{} in {}", name(*id), alphabet(&self.letters(*id)))
                }
            };
            self.push(0, code, source, vec![position]);
            if let Fact::Letters(id, _) = fact
                && self.is_list_of_words(*id)
            {
                self.push(0, format!("words({})", name(*id)), source, vec![position]);
            }
        }
    }

    /// Those that every fact about the word allows.
    fn letters(&self, word: VariableId) -> Letters {
        let all = self.facts().filter_map(|(_, stated)| match &stated.fact {
            Fact::Letters(id, letters) if *id == word && !letters.is_empty() => {
                Some(letters.clone())
            }
            _ => None,
        });
        all.reduce(|all, next| &all & &next).unwrap_or_default()
    }

    fn is_list_of_words(&self, id: VariableId) -> bool {
        self.reading.layout.is_list(id) && !self.reading.layout.variables[id].is_joined
    }

    fn has_floor(&self, name: &str) -> bool {
        self.facts().any(|(_, stated)| match &stated.fact {
            Fact::Line(code) => code.split_once(['<', '{']).is_some_and(|(low, rest)| {
                mentions(if code.contains('{') { low } else { rest }, name)
            }),
            _ => false,
        })
    }
}
