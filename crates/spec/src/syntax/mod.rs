//! A spec as it is typed: lines, nested by their indentation. Names mean nothing yet.

mod line;
mod number;
mod term;

use crate::mistake::{Place, Result, SpecText};
use crate::model::Op;
pub use term::MINUS;

const MOST_BYTES: usize = 20_000;
const MOST_BYTES_IN_A_LINE: usize = 500;
const DEEPEST_BLOCK: usize = 8;

#[derive(Debug, Clone)]
pub struct Term {
    pub form: Form,
    pub place: Place,
}

#[derive(Debug, Clone)]
pub enum Form {
    /// Digits, and how many of them stand after the point.
    Number(i128, u32),
    Text(String),
    /// A name and what stands in square brackets after it.
    Name(String, Vec<Term>),
    Call(String, Vec<Term>),
    Bars(Box<Term>),
    Binary(Op, Box<[Term; 2]>),
    Set(Vec<Term>),
    Tuple(Vec<Term>),
    /// `first..last`, in square brackets.
    Range(Box<[Term; 2]>),
}

impl Term {
    pub fn parts(&self) -> &[Term] {
        match &self.form {
            Form::Number(..) | Form::Text(_) => &[],
            Form::Name(_, parts) | Form::Call(_, parts) => parts,
            Form::Set(parts) | Form::Tuple(parts) => parts,
            Form::Bars(inner) => std::slice::from_ref(inner),
            Form::Binary(_, parts) | Form::Range(parts) => &parts[..],
        }
    }

    /// Whether this name or function occurs anywhere in the term.
    pub fn mentions(&self, wanted: &str) -> bool {
        matches!(&self.form, Form::Name(name, _) | Form::Call(name, _) if name == wanted)
            || self.parts().iter().any(|part| part.mentions(wanted))
    }

    /// This term and all those inside it.
    pub fn all(&self) -> Vec<&Term> {
        std::iter::once(self).chain(self.parts().iter().flat_map(Term::all)).collect()
    }

    pub fn is_number(&self) -> bool {
        matches!(self.form, Form::Number(..))
    }

    pub fn is_constant(&self) -> bool {
        self.all().iter().all(|term| term.name().is_none())
    }

    /// The `x` of `-x`.
    pub fn negated(&self) -> Option<&Term> {
        let Form::Binary(Op::Sub, parts) = &self.form else { return None };
        matches!(parts[0].form, Form::Number(0, 0)).then_some(&parts[1])
    }

    /// The term between the bars of `|s|`, or this one if it has none.
    pub fn without_bars(&self) -> &Term {
        if let Form::Bars(inner) = &self.form { inner } else { self }
    }

    pub fn name(&self) -> Option<&str> {
        if let Form::Name(name, _) = &self.form { Some(name) } else { None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    In,
    NotIn,
}

/// Lists of terms with a relation between each two. A property is one term with no relation.
#[derive(Debug)]
pub struct Chain {
    pub lists: Vec<Vec<Term>>,
    pub relations: Vec<Relation>,
    /// The chains that follow it, each after an `or`.
    pub others: Vec<Chain>,
    pub place: Place,
}

impl Chain {
    pub fn terms(&self) -> impl Iterator<Item = &Term> + Clone {
        self.choices().flat_map(|chain| chain.lists.iter().flatten())
    }

    /// This chain and those after an `or`.
    pub fn choices(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.others)
    }

    /// The arguments, if the whole chain is one call of this name.
    pub fn call(&self, wanted: &str) -> Option<&[Term]> {
        match (&self.lists[..], &self.lists[0][0].form) {
            ([_], Form::Call(name, arguments)) if name == wanted && self.others.is_empty() => {
                Some(arguments)
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Repeat,
    OneOf,
    Cases,
}

#[derive(Debug)]
pub enum Statement {
    /// The values of a line, and what stands after its colon.
    Layout(Vec<Term>, Vec<Chain>),
    /// The text after a `?`.
    Promise(String),
    Constraints(Vec<Chain>),
    Block {
        header: BlockKind,
        count: Term,
        body: Vec<Statement>,
    },
}

pub fn parse(spec: &SpecText) -> Result<Vec<Statement>> {
    let (mut lines, mut promises) = (Vec::new(), Vec::new());
    let mut bytes = 0;
    for (line, text) in spec.lines.iter().enumerate() {
        let start = Place { line, start: 0, end: 0 };
        let promise = text.trim().strip_prefix('?').map(str::trim);
        let code = if promise.is_some() { "" } else { without_comment(text).trim_end() };
        bytes += text.len() + 1;
        if bytes > MOST_BYTES {
            let message = format!("the spec is longer than {MOST_BYTES} bytes");
            return start.refuse(message, "a spec describes the input, and holds no tests");
        }
        promises.extend(promise.map(|text| Statement::Promise(text.to_owned())));
        if code.len() > MOST_BYTES_IN_A_LINE {
            let message = format!("this line is longer than {MOST_BYTES_IN_A_LINE} bytes");
            return start.refuse(message, "put each constraint on a line of its own");
        }
        if code.contains('\0') {
            return start.refuse("the spec is not UTF-8 text", "save the file as UTF-8");
        }
        if !code.is_empty() {
            let blanks = code.chars().take_while(|c| c.is_whitespace());
            let indent = blanks.fold(0, |at, c| if c == '\t' { at / 4 * 4 + 4 } else { at + 1 });
            lines.push((indent, Place { end: code.len(), ..start }, line::parse(line, code)?));
        }
    }
    // Lines from `--where` stand at the margin, even if the whole file is indented.
    let margin = lines.first().map_or(0, |line| line.0);
    let lines = lines.into_iter().map(|(indent, place, line)| (indent.max(margin), place, line));
    let statements = block(&mut Vec::from_iter(lines).into_iter().peekable(), margin, 0)?;
    Ok(statements.into_iter().chain(promises).collect())
}

fn without_comment(line: &str) -> &str {
    let mut quoted = false;
    let comment = line.find(|c| {
        quoted ^= term::QUOTES.contains(&c);
        c == '#' && !quoted
    });
    &line[..comment.unwrap_or(line.len())]
}

type Lines = std::iter::Peekable<std::vec::IntoIter<(usize, Place, Statement)>>;

fn block(lines: &mut Lines, margin: usize, depth: usize) -> Result<Vec<Statement>> {
    let mut statements = Vec::new();
    while let Some((indent, place, mut statement)) = lines.next_if(|line| line.0 >= margin) {
        if indent > margin {
            let help = "line it up with the lines above; only `repeat` and `cases` open a block";
            return place.refuse("this line is indented too far", help);
        }
        if let Statement::Block { body, .. } = &mut statement {
            if depth == DEEPEST_BLOCK {
                let message = format!("blocks are nested more than {DEEPEST_BLOCK} deep");
                return place.refuse(message, "use fewer blocks");
            }
            if let Some(inner) = lines.peek().map(|line| line.0).filter(|&inner| inner > margin) {
                body.extend(block(lines, inner, depth + 1)?);
            }
        }
        statements.push(statement);
    }
    Ok(statements)
}
