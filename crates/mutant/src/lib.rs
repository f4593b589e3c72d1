//! Makes wrong programs from a right one, with the slips that people make. It opens no file.
//!
//! ```
//! use mutant::{Language, Source};
//!
//! let source = Source::parse("print(a < b)".to_owned(), Language::Python);
//! assert_eq!(source.with(&source.mutants()[0]), "print(a <= b)");
//! ```
//!
//! `walk` visits the syntax tree, and `slips` says what could go wrong at each node. `switch` puts
//! many mutants into one program, so that one build serves them all.

mod constant;
mod slips;
mod switch;
mod syntax;
mod walk;

use std::fmt::{self, Display};
use std::ops::Range;
use std::path::Path;

pub use switch::VARIABLE;

/// The languages that have mutants.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Language {
    C,
    Cpp,
    Java,
    Python,
}

impl Language {
    /// The language of a file, by its extension.
    pub fn of(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_str()? {
            "c" => Self::C,
            "cc" | "cpp" | "cxx" | "c++" | "C" | "CPP" => Self::Cpp,
            "java" => Self::Java,
            "py" | "py3" => Self::Python,
            _ => return None,
        })
    }
}

/// The kinds of mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "`Display` describes each")]
pub enum Slip {
    Comparison,
    OffByOne,
    LostCondition,
    NarrowerType,
    SmallerSize,
    LostModulus,
    LostReset,
    SmallerInfinity,
}

impl Display for Slip {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Comparison => "another comparison",
            Self::OffByOne => "off by one",
            Self::LostCondition => "a lost condition",
            Self::NarrowerType => "a narrower type",
            Self::SmallerSize => "a smaller size",
            Self::LostModulus => "a lost modulus",
            Self::LostReset => "a lost reset",
            Self::SmallerInfinity => "a smaller infinity",
        })
    }
}

/// One change to a source.
#[derive(Debug, Clone)]
pub struct Mutant {
    /// Where the change starts, from 1.
    pub line: usize,
    /// What kind of mistake it is.
    pub slip: Slip,
    /// The bytes that it replaces.
    span: Range<usize>,
    replacement: String,
    part: Part,
}

/// What a mutant replaces.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Part {
    /// A whole expression, which a running program can choose between.
    Expression,
    /// A statement that it leaves out, which a running program can skip.
    Statement,
    /// Something that the compiler must know, such as a type.
    Fixed,
}

impl Mutant {
    /// Whether it can be part of a [switchable](Source::switchable) program.
    pub fn is_switchable(&self) -> bool {
        self.part != Part::Fixed
    }
}

/// A program and its mutants.
pub struct Source {
    text: String,
    language: Language,
    mutants: Vec<Mutant>,
}

impl Source {
    /// What the parser cannot make sense of has no mutants.
    pub fn parse(text: String, language: Language) -> Self {
        Self { mutants: walk::mutants(&text, language), text, language }
    }

    /// With no change.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// In the order of the text.
    pub fn mutants(&self) -> &[Mutant] {
        &self.mutants
    }

    /// The whole text of one mutant. It may not compile.
    pub fn with(&self, Mutant { span, replacement, .. }: &Mutant) -> String {
        [&self.text[..span.start], replacement, &self.text[span.end..]].concat()
    }

    /// A program that acts as the mutant whose position, from 1, is in the environment [`VARIABLE`],
    /// if that is among the `chosen` positions. Otherwise it acts as the source. Lines keep their
    /// numbers.
    pub fn switchable(&self, chosen: &[usize]) -> String {
        switch::program(self, chosen)
    }

    /// Such as "`i < n` becomes `i <= n`". Code that its line has twice is told by the words before it.
    pub fn change(&self, mutant @ Mutant { span, replacement, part, .. }: &Mutant) -> String {
        let short = |code: &str| Vec::from_iter(code.split_whitespace()).join(" ");
        let old = short(&self.text[span.clone()]);
        let before = self.text[..span.start].rsplit('\n').next().unwrap_or_default();
        let before = Vec::from_iter(before.split_whitespace());
        let old = match before[before.len().saturating_sub(3)..].join(" ") {
            words if words.is_empty() || self.line(mutant).matches(&old).count() < 2 => {
                format!("`{old}`")
            }
            words => format!("`{old}` after `{words}`"),
        };
        match (part, replacement.as_str()) {
            (Part::Statement, _) | (_, ";" | "pass") => format!("{old} is left out"),
            _ => format!("{old} becomes `{}`", short(replacement)),
        }
    }

    /// The line that it starts in, as the source has it.
    pub fn line(&self, mutant: &Mutant) -> &str {
        self.text.lines().nth(mutant.line - 1).unwrap_or_default().trim()
    }
}
