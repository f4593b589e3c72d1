//! A node of a syntax tree. The parsers of the four languages name some things differently.

use std::ops::Range;

use crate::Language;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub inner: tree_sitter::Node<'a>,
    pub source: &'a str,
    pub language: Language,
}

pub fn parse(text: &str, language: Language) -> Option<tree_sitter::Tree> {
    let grammar = match language {
        Language::C => tree_sitter_c::LANGUAGE,
        Language::Cpp => tree_sitter_cpp::LANGUAGE,
        Language::Java => tree_sitter_java::LANGUAGE,
        Language::Python => tree_sitter_python::LANGUAGE,
    };
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&grammar.into()).ok()?;
    parser.parse(text, None)
}

impl<'a> Node<'a> {
    pub fn kind(self) -> &'a str {
        self.inner.kind()
    }

    pub fn span(self) -> Range<usize> {
        self.inner.byte_range()
    }

    pub fn text(self) -> &'a str {
        self.source.get(self.span()).unwrap_or_default()
    }

    /// Its text without the comment that the parser leaves at the end of a macro.
    pub fn code(self) -> &'a str {
        let comment = (self.kind() == "preproc_arg").then(|| self.text().split_once("//"));
        comment.flatten().map_or(self.text(), |it| it.0).trim()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.inner.child_by_field_name(name).map(|inner| Self { inner, ..self })
    }

    /// Those that are neither punctuation nor comments.
    pub fn parts(self) -> Vec<Self> {
        let mut cursor = self.inner.walk();
        let parts =
            self.inner.named_children(&mut cursor).filter(|it| !it.is_extra() || it.is_error());
        parts.map(|inner| Self { inner, ..self }).collect()
    }

    /// Its two operands and its operator, if it has just those.
    pub fn binary(self) -> Option<(Self, &'a str, Self)> {
        const KINDS: [&str; 4] =
            ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];
        let [left, right] = self.parts()[..] else { return None };
        let operator = self.source.get(left.span().end..right.span().start)?.trim();
        KINDS.contains(&self.kind()).then_some((left, operator, right))
    }

    /// Its target, its operator and its value.
    pub fn assignment(self) -> Option<(Self, &'a str, Self)> {
        let (left, right) = self.field("left").zip(self.field("right"))?;
        let operator = self.source.get(left.span().end..right.span().start)?.trim();
        self.kind().contains("assignment").then_some((left, operator, right))
    }

    /// The last word of the function's name, and the arguments.
    pub fn call(self) -> Option<(&'a str, Vec<Self>)> {
        let name = self.field("function").or(self.field("name"))?.text();
        let arguments = self.field("arguments")?.parts();
        Some((name.rsplit(['.', ':', '>']).next()?, arguments))
    }

    /// Its text, with that of a node inside it replaced.
    pub fn with(self, inner: Self, replacement: &str) -> String {
        let (outer, inner) = (self.span(), inner.span());
        [&self.source[outer.start..inner.start], replacement, &self.source[inner.end..outer.end]]
            .concat()
    }
}
