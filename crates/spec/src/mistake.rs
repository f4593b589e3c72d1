//! What can be wrong with a spec or an input, and how it is shown.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A spec that is badly written or cannot be met. It displays the place and a way out.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{drawn}")]
pub struct Mistake {
    /// The line of the spec that is to blame, from 0.
    pub line: usize,
    /// What is wrong, with no picture of the line.
    pub message: String,
    pub(crate) drawn: String,
}

/// Why a text is not an input of a spec.
#[derive(Debug, Clone, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct Invalid {
    pub(crate) line: usize,
    pub(crate) reason: String,
    /// The line of the spec that it breaks, from 0. It is `None` if the text lacks the layout.
    pub constraint: Option<usize>,
}

/// A range of bytes in one of the lines of a [`SpecText`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub start: usize,
    pub end: usize,
}

impl Place {
    /// For what no line of the spec asks for, such as the size of an input.
    pub const NOWHERE: Self = Self { line: 0, start: 0, end: 0 };

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start.min(last.start), end: self.end.max(last.end), ..self }
    }

    pub fn diagnose(self, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
        Diagnostic { place: self, message: message.into(), help: help.into() }
    }

    pub fn refuse<T>(self, message: impl Into<String>, help: impl Into<String>) -> Result<T> {
        Err(self.diagnose(message, help))
    }
}

pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// A mistake or a warning that is not drawn yet.
#[derive(Debug)]
pub struct Diagnostic {
    place: Place,
    message: String,
    help: String,
}

/// The lines of a spec's file, followed by those that `--where` adds.
#[derive(Debug)]
pub struct SpecText {
    name: String,
    pub lines: Vec<String>,
    in_file: usize,
}

impl SpecText {
    pub fn new(name: &str, text: &str, more: &[String]) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n");
        let mut lines = Vec::from_iter(text.split(['\n', '\r']).map(str::to_owned));
        let in_file = lines.len();
        lines.extend(more.iter().flat_map(|more| more.lines()).map(|line| line.trim().to_owned()));
        Self { name: name.to_owned(), lines, in_file }
    }

    pub fn quote(&self, place: Place) -> &str {
        self.lines[place.line].get(place.start..place.end).unwrap_or_default().trim()
    }

    pub fn is_in_file(&self, place: Place) -> bool {
        place.line < self.in_file
    }

    /// The text of the line on either side of the place.
    pub fn around(&self, place: Place) -> (&str, &str) {
        let line = &self.lines[place.line];
        (&line[..place.start], &line[place.end..])
    }

    pub fn mistake(&self, doubt: Diagnostic) -> Mistake {
        Mistake { drawn: self.draw(&doubt), line: doubt.place.line, message: doubt.message }
    }

    /// The caller puts "error:" or "warning:" in front.
    pub fn draw(&self, Diagnostic { place, message, help }: &Diagnostic) -> String {
        let (path, number) = match place.line.checked_sub(self.in_file) {
            Some(added) => ("--where", added + 1),
            None => (self.name.as_str(), place.line + 1),
        };
        let snippet = Snippet::source(&self.lines[place.line])
            .path(path)
            .line_start(number)
            .annotation(AnnotationKind::Primary.span(place.start..place.end));
        let report = Group::with_title(Level::ERROR.no_name().primary_title(message))
            .element(snippet)
            .element(Level::HELP.message(help));
        Renderer::plain().render(&[report])
    }
}
