//! The names, lists and dots that a format shows on its lines.

use crate::formula::{Name, Term, name, term};
use crate::page::Paragraph;
use crate::token::{Gap, Kind, Words, tokens};

/// No format has more lines, or more items on a line.
pub const LARGEST: usize = 80;
/// The most lines that one case or one row of a list may be drawn with.
const LONGEST_PERIOD: usize = 4;
/// So many values such as `a_1 a_2 a_3` keep their own names, since each may have its own bounds.
const MOST_SINGLES: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub enum Drawn {
    Value(Name),
    /// From the first name to the last. Whether no blanks part them.
    List([Name; 2], bool),
    Literal(String),
    Dots,
}

#[derive(Clone)]
pub struct DrawnLine {
    pub items: Vec<Drawn>,
    pub source: String,
}

impl Drawn {
    pub fn ends(&self) -> Option<[&Name; 2]> {
        match self {
            Self::Value(name) => Some([name, name]),
            Self::List([first, last], _) => Some([first, last]),
            _ => None,
        }
    }
}

impl DrawnLine {
    pub fn is_dots(&self) -> bool {
        self.items.iter().all(|item| *item == Drawn::Dots)
    }

    /// The rows of one list have the same names.
    pub fn is_like(&self, other: &Self) -> bool {
        let bases = |line: &Self| {
            let names = line
                .items
                .iter()
                .filter_map(Drawn::ends)
                .map(|[name, _]| (name.base.clone(), name.indices.len()));
            let mut bases = Vec::from_iter(names);
            bases.dedup();
            bases
        };
        bases(self) == bases(other) && bases(self).first().is_some_and(|base| base.1 > 0)
    }

    pub fn starts_with_a_literal(&self) -> bool {
        matches!(self.items.first(), Some(Drawn::Literal(_)))
    }
}

/// Formats such as `1 x y`, in blocks or at the start of a paragraph.
pub fn formats_in<'a>(paragraphs: impl Iterator<Item = &'a Paragraph>) -> Vec<Vec<DrawnLine>> {
    let format = |paragraph: &Paragraph| match paragraph {
        Paragraph::Block(text) => lines(text),
        Paragraph::Prose(text) => {
            let tokens = tokens(text);
            let mut words = Words::new(&tokens);
            let _ = words.take("type|query")
                && words.next(Kind::Number).is_some()
                && words.take(":|(|—*")
                || words.take("if|for? the|a? query? is?");
            let start = words;
            words.next(Kind::Quoted).or_else(|| words.next(Kind::Number))?;
            while name(&mut words).is_some() {}
            let is_format = words.sees(":|—|)|,|.|(")
                || words.is_empty()
                || start.until(words).tokens().len() > 1;
            Some(vec![line(start.until(words)).filter(|_| is_format)?])
        }
    };
    let mut formats = Vec::<Vec<DrawnLine>>::new();
    for block in paragraphs
        .filter_map(format)
        .filter(|block| block.first().is_some_and(DrawnLine::starts_with_a_literal))
    {
        if formats.len() < LARGEST
            && formats.iter().all(|other| other[0].items[0] != block[0].items[0])
        {
            formats.push(block);
        }
    }
    formats
}

pub fn lines(text: &str) -> Option<Vec<DrawnLine>> {
    let lines = text.lines().map(tokens).filter(|tokens| !tokens.is_empty()).take(LARGEST + 1);
    let mut lines = Option::<Vec<_>>::from_iter(lines.map(|tokens| line(Words::new(&tokens))))?;
    lines.dedup_by(|one, other| one.is_dots() && other.is_dots());

    // `A_{11}` has two indices if it is the first of its name.
    let names =
        || lines.iter().flat_map(|line| &line.items).filter_map(Drawn::ends).map(|ends| ends[0]);
    let is_packed = |base: &str| {
        let first = names().find(|it| it.base == base).map(|it| &it.indices[..]);
        matches!(first, Some([Term::Number(digits)]) if ["11", "00", "12"].contains(&&**digits))
    };
    let packed = Vec::from_iter(names().map(|it| it.base.clone()).filter(|base| is_packed(base)));
    for line in &mut lines {
        for item in &mut line.items {
            if let Drawn::List(ends, _) = item
                && packed.contains(&ends[0].base)
            {
                *ends = [ends[0].unpacked()?, ends[1].unpacked()?];
            } else if let Drawn::Value(name) = item
                && packed.contains(&name.base)
            {
                *name = name.unpacked()?;
            }
        }
    }
    Some(lines).filter(|lines| lines.len() <= LARGEST)
}

fn line(mut words: Words) -> Option<DrawnLine> {
    let (source, mut items) = (words.to_string(), Vec::new());
    while let Some(token) = words.peek() {
        let item = match name(&mut words) {
            Some(name) => Drawn::Value(name),
            None => match words.skip()?.kind {
                _ if [":", ".", "…"].iter().any(|dots| token.is(dots)) => Drawn::Dots,
                _ if token.is("{") || token.is("}") => continue,
                Kind::Word if words.sign("_") => Drawn::Value(Name {
                    base: token.text.clone(),
                    indices: vec![term(&mut words)?],
                }),
                Kind::Word if token.text.len() == 1 => Drawn::Value(Name::plain(&token.text)),
                Kind::Sign if !"+-?".contains(&token.text) => return None,
                _ => Drawn::Literal(token.text.clone()),
            },
        };
        items.push((item, token.gap < Gap::Blank));
    }
    (items.len() <= LARGEST).then(|| DrawnLine { items: with_lists(&items), source })
}

/// Joins `a_1 a_2 … a_n`, and also a long row with no dots.
fn with_lists(items: &[(Drawn, bool)]) -> Vec<Drawn> {
    let (mut joined, mut rest) = (Vec::new(), items);
    while let [(item, _), ..] = rest {
        let belongs = |(other, _): &&(Drawn, bool)| match (item, other) {
            (Drawn::Value(first), Drawn::Value(next)) => {
                first.base == next.base
                    && first.indices.len() == next.indices.len()
                    && !first.indices.is_empty()
            }
            (first, next) => *next == Drawn::Dots && *first != Drawn::Dots,
        };
        let run = &rest[..rest.iter().take_while(belongs).count().max(1)];
        let has_dots = run.iter().any(|it| it.0 == Drawn::Dots);
        match (item, &run[run.len() - 1]) {
            (Drawn::Value(first), (Drawn::Value(last), is_close))
                if has_dots
                    || run.len() > 2
                        && (*is_close || run.len() > MOST_SINGLES || first.indices.len() > 1) =>
            {
                joined.push(Drawn::List([first.clone(), last.clone()], *is_close));
                rest = &rest[run.len()..];
            }
            _ => {
                joined.push(item.clone());
                rest = &rest[1..];
            }
        }
    }
    joined
}

/// If the lines start with a list of rows, how many lines one row has and how many all have.
pub fn list_of_lines(lines: &[DrawnLine]) -> Option<(usize, usize)> {
    (1..=LONGEST_PERIOD.min(lines.len())).find_map(|period| {
        let (mut length, mut shown) = (0, 0);
        for (at, line) in lines.iter().enumerate() {
            if line.is_dots() && shown % period == 0 && shown > 0 {
                continue;
            }
            if !line.is_like(&lines[shown % period]) {
                break;
            }
            shown += 1;
            length = if shown % period == 0 { at + 1 } else { length };
        }
        let has_dots = lines[..length].iter().any(DrawnLine::is_dots);
        let has_lists = lines[0].items.iter().any(|item| matches!(item, Drawn::List(..)));
        (has_dots || period == 1 && length > if has_lists { 2 } else { MOST_SINGLES })
            .then_some((period, length))
    })
}
