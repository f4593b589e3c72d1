//! Markdown with LaTeX becomes HTML.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, html};

pub fn to_html(markdown: &str) -> String {
    let (protected, mut html) = (protect_formulas(markdown), String::new());
    // A fence such as ```input1 is its own heading.
    let events = Parser::new(&protected).flat_map(|event| {
        let heading = match &event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(label))) => heading(label),
            _ => None,
        };
        // Converters from HTML leave these escaped in code.
        let event = match event {
            Event::Code(code) => Event::Code(
                code.replace("&amp;", "&").replace("&lt;", "<").replace("&gt;", ">").into(),
            ),
            other => other,
        };
        heading.into_iter().chain([event])
    });
    html::push_html(&mut html, events);
    html
}

fn heading(label: &str) -> Option<Event<'static>> {
    let word = ["input", "output"].into_iter().find(|word| label.starts_with(word))?;
    let number = String::from_iter(label[word.len()..].chars().take_while(char::is_ascii_digit));
    Some(Event::Html(format!("<h3>sample {word} {number}</h3>").into()))
}

/// Markdown would take the `_`, `*` and `\` of a formula for its own signs, and HTML the `<`.
fn protect_formulas(markdown: &str) -> String {
    let (mut protected, mut is_fenced) = (String::new(), false);
    for line in markdown.lines() {
        let is_fence = line.trim_start().starts_with("```");
        is_fenced ^= is_fence;
        if is_fenced || is_fence {
            protected += line;
        } else {
            for (piece, text) in crate::token::pieces(line) {
                let is_formula = piece == crate::token::Piece::Formula;
                protected += piece.delimiter();
                for c in text.chars() {
                    match c {
                        '\\' | '_' | '*' | '[' | ']' | '<' | '>' | '`' if is_formula => {
                            protected += &format!("&#{};", c as u32)
                        }
                        _ => protected.push(c),
                    }
                }
                protected += piece.delimiter();
            }
        }
        protected.push('\n');
    }
    protected
}
