//! Which values an input has, and on which lines.

pub mod block;
pub mod prose;
mod resolve;
mod spell;

use crate::formula::{Name, Term};
pub use resolve::Reference;
pub use spell::Spelling;

pub type VariableId = usize;

#[derive(Debug, Default, Clone)]
pub struct Layout {
    pub variables: Vec<Variable>,
    pub rows: Vec<Row>,
}

#[derive(Debug, Default, Clone)]
pub struct Variable {
    /// What the spec calls it.
    pub name: String,
    /// What the statement calls it, without its indices.
    pub base: String,
    /// For each of its indices in the statement, the text if that is part of the name, as the 1 of
    /// `x_{i,1}` is.
    pub marks: Vec<Option<String>>,
    /// The lists that it is in, the outermost first. The cases are not among them.
    pub spans: Vec<Span>,
    pub is_in_cases: bool,
    /// The kinds of query that have it.
    pub kinds: Vec<String>,
    pub is_word: bool,
    /// Its innermost list is the letters of a word.
    pub is_joined: bool,
    /// Its rows differ in where they start or end, as in a triangle.
    pub is_skewed: bool,
}

/// The first and the last index of a list. The last is in the spec's own terms.
#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    pub first: i128,
    pub last: String,
}

#[derive(Debug, Clone)]
pub enum Row {
    Line(Line),
    Repeat(Span, Vec<Row>),
    Cases(Span, Vec<Row>),
    /// Each line starts with its own literal.
    OneOf(Span, Vec<Line>),
}

#[derive(Debug, Clone, Default)]
pub struct Line {
    pub items: Vec<Item>,
    /// The words of the statement that it comes from.
    pub source: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Value(VariableId),
    /// It fills the variable's innermost span.
    List(VariableId),
    Literal(String),
}

/// Where a value is laid out.
#[derive(Clone, Default)]
pub struct Place {
    pub spans: Vec<Span>,
    pub is_in_cases: bool,
    pub kind: Option<String>,
}

impl Span {
    pub fn of_length(length: impl ToString) -> Self {
        Self { first: 1, last: length.to_string() }
    }

    pub fn spelled(&self) -> String {
        if self.first == 1 { self.last.clone() } else { format!("{}..{}", self.first, self.last) }
    }
}

impl Place {
    pub fn within(&self, span: Span) -> Self {
        Self { spans: [&self.spans[..], &[span]].concat(), ..self.clone() }
    }
}

impl Variable {
    /// How many indices pick one word, or one number.
    pub fn depth(&self) -> usize {
        self.spans.len() - usize::from(self.is_joined)
    }
}

impl Item {
    pub fn variable(&self) -> Option<VariableId> {
        if let Self::Value(id) | Self::List(id) = self { Some(*id) } else { None }
    }
}

impl Layout {
    /// Adds a variable. `is_running` says which of its indices are not part of its name.
    pub fn declare(
        &mut self,
        name: &Name,
        is_running: impl Fn(usize, &Term) -> bool,
        place: Place,
    ) -> Option<VariableId> {
        let mark = |(position, index): (usize, &Term)| match index {
            _ if is_running(position, index) => Some(None),
            Term::Number(text) => Some(Some(text.clone())),
            _ => Some(Some(index.plain_name()?.to_owned())),
        };
        let marks = Option::<Vec<_>>::from_iter(name.indices.iter().enumerate().map(mark))?;
        let is_shared = |other: &Variable| {
            (&other.base, &other.marks, &other.spans) == (&name.base, &marks, &place.spans)
                && !other.kinds.is_empty()
        };
        if let Some((shared, kind)) =
            self.variables.iter().position(is_shared).zip(place.kind.as_ref())
        {
            self.variables[shared].kinds.push(kind.clone());
            return Some(shared);
        }
        let spelled =
            name.base.replace('\'', "p") + &String::from_iter(marks.iter().flatten().cloned());
        let is_free = |name: &String| {
            !["in", "or", "not", "min", "max", "sum", "gcd"].contains(&&**name)
                && self.variables.iter().all(|other| other.name != *name)
        };
        let free = (1..)
            .map(|copy| if copy == 1 { spelled.clone() } else { format!("{spelled}{copy}") })
            .find(is_free)?;
        let Place { spans, is_in_cases, kind } = place;
        let (base, kinds) = (name.base.clone(), Vec::from_iter(kind));
        self.variables.push(Variable {
            name: free,
            base,
            marks,
            spans,
            is_in_cases,
            kinds,
            ..Variable::default()
        });
        Some(self.variables.len() - 1).filter(|&id| id < 200)
    }

    /// Each line that is repeated, with the span of its `repeat`.
    pub fn repeated_lines(&self) -> Vec<(&Span, &Line)> {
        fn gather<'a>(
            rows: &'a [Row],
            span: Option<&'a Span>,
            lines: &mut Vec<(&'a Span, &'a Line)>,
        ) {
            for row in rows {
                match row {
                    Row::Line(line) => lines.extend(span.zip(Some(line))),
                    Row::Repeat(span, rows) => gather(rows, Some(span), lines),
                    Row::Cases(_, rows) => gather(rows, None, lines),
                    Row::OneOf(..) => {}
                }
            }
        }
        let mut lines = Vec::new();
        gather(&self.rows, None, &mut lines);
        lines
    }

    /// Whether the variable has several values on one line.
    pub fn is_list(&self, id: VariableId) -> bool {
        let variable = &self.variables[id];
        let is_single =
            self.repeated_lines().iter().any(|(_, line)| line.items.contains(&Item::Value(id)));
        !variable.spans.is_empty() && variable.kinds.is_empty() && !is_single
    }

    /// The first two numbers of each repeated line that starts with two, and its span.
    pub fn pairs(&self) -> Vec<(&Span, [&str; 2])> {
        let pairs =
            self.repeated_lines().into_iter().filter_map(|(span, line)| match line.items[..] {
                [Item::Value(u), Item::Value(v), ..]
                    if !self.variables[u].is_word && !self.variables[v].is_word =>
                {
                    Some((span, [u, v].map(|id| self.variables[id].name.as_str())))
                }
                _ => None,
            });
        pairs.collect()
    }

    /// The literal that starts each kind of query, in order.
    pub fn kinds(&self) -> Vec<&str> {
        fn of(rows: &[Row]) -> Vec<&str> {
            let own = rows.iter().flat_map(|row| match row {
                Row::Line(_) => Vec::new(),
                Row::Repeat(_, rows) | Row::Cases(_, rows) => of(rows),
                Row::OneOf(_, lines) => lines.iter().filter_map(Line::kind).collect(),
            });
            own.collect()
        }
        of(&self.rows)
    }
}

impl Line {
    pub fn has(&self, id: VariableId) -> bool {
        self.items.iter().any(|item| item.variable() == Some(id))
    }

    pub fn kind(&self) -> Option<&str> {
        if let Item::Literal(kind) = self.items.first()? { Some(kind) } else { None }
    }
}
