//! The paragraphs of a web page, also of one that was saved with its formulas rendered.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::Paragraph;

/// Elements that are nested deeper have no effect. It keeps the work for each tag short.
const DEEPEST: usize = 200;

const VOID: [&str; 9] = ["br", "hr", "img", "input", "link", "meta", "wbr", "col", "source"];
const BREAKING: [&str; 18] = [
    "p", "div", "li", "ul", "ol", "br", "hr", "section", "tr", "td", "th", "dt", "dd", "h1", "h2",
    "h3", "h4", "h5",
];
const UNSEEN: [&str; 11] =
    ["script", "style", "title", "nav", "textarea", "select", "button", "svg", "math", "s", "del"];
/// The other language of a page, its buttons, and the drawn copies of its formulas.
const UNSEEN_CLASSES: [&str; 8] = [
    "lang-ja",
    "btn-copy",
    "div-btn-copy",
    "input-output-copier",
    "katex-html",
    "MathJax",
    "MJX",
    "tex-font-style-striked",
];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Plain,
    Unseen,
    Formula,
    Literal,
    Block,
    /// A subscript or an exponent, after this sign.
    Script(char),
}

#[derive(Default)]
struct Reader {
    paragraphs: Vec<Paragraph>,
    text: String,
    open: Vec<(Vec<u8>, Role)>,
}

pub fn paragraphs(html: &str) -> Vec<Paragraph> {
    let (mut reader, mut emitter) = (Reader::default(), DefaultEmitter::default());
    emitter.naively_switch_states(true);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&tag.name),
            Token::String(text) if reader.is_seen() => {
                reader.text += &String::from_utf8_lossy(&text)
            }
            _ => {}
        }
    }
    reader.finish(Paragraph::Prose);
    reader.paragraphs
}

fn role(tag: &StartTag<()>) -> Role {
    let attribute = |name: &str| {
        tag.attributes
            .get(name.as_bytes())
            .map(|it| String::from_utf8_lossy(it))
            .unwrap_or_default()
    };
    let classes = attribute("class");
    let has = |wanted: &str| classes.split(' ').any(|class| class.starts_with(wanted));
    match &*String::from_utf8_lossy(&tag.name) {
        "script" if attribute("type").starts_with("math/tex") => Role::Formula,
        name if UNSEEN.contains(&name) || UNSEEN_CLASSES.into_iter().any(has) => Role::Unseen,
        "var" | "annotation" => Role::Formula,
        _ if has("tex-span") => Role::Formula,
        "code" | "tt" | "samp" => Role::Literal,
        _ if has("tex-font-style-tt") => Role::Literal,
        "pre" | "blockquote" => Role::Block,
        "sup" => Role::Script('^'),
        "sub" => Role::Script('_'),
        _ => Role::Plain,
    }
}

impl Reader {
    fn is_in(&self, wanted: Role) -> bool {
        self.open.iter().any(|(_, role)| *role == wanted)
    }

    /// A rendered formula keeps its LaTeX in an `annotation` of its `math`.
    fn is_seen(&self) -> bool {
        let has_source = self.open.iter().any(|(name, _)| name == b"annotation");
        !self
            .open
            .iter()
            .any(|(name, role)| *role == Role::Unseen && !(name == b"math" && has_source))
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name);
        let role = match role(tag) {
            nested @ (Role::Formula | Role::Literal | Role::Block) if self.is_in(nested) => {
                Role::Plain
            }
            Role::Literal if self.open.iter().any(|(name, _)| name == b"pre") => Role::Plain,
            role => role,
        };
        self.break_at(&tag.name);
        if VOID.contains(&&*name) || tag.self_closing || self.open.len() == DEEPEST {
            return;
        }
        self.open.push((tag.name.to_vec(), role));
        match role {
            _ if !self.is_seen() => {}
            Role::Formula => self.text.push('$'),
            Role::Literal => self.text.push('`'),
            Role::Script(sign) => self.text.extend([sign, '{']),
            Role::Block => self.finish(Paragraph::Prose),
            Role::Plain | Role::Unseen => {}
        }
    }

    fn end(&mut self, name: &[u8]) {
        let kept = self.open.iter().rposition(|(open, _)| open == name).unwrap_or(self.open.len());
        while self.open.len() > kept {
            let is_seen = self.is_seen();
            match self.open.pop().map(|(_, role)| role).filter(|_| is_seen) {
                Some(Role::Formula) => self.text.push('$'),
                Some(Role::Literal) => self.text.push('`'),
                Some(Role::Script(_)) => self.text.push('}'),
                Some(Role::Block) => self.finish(Paragraph::Block),
                _ => {}
            }
        }
        self.break_at(name);
    }

    /// Ends a paragraph, or a line of a block. An empty line of a sample is a `br` of its own.
    fn break_at(&mut self, name: &[u8]) {
        if !BREAKING.iter().any(|breaking| breaking.as_bytes() == name) || !self.is_seen() {
            return;
        }
        if !self.is_in(Role::Block) {
            self.finish(Paragraph::Prose);
        } else if name == b"br" || !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn finish(&mut self, paragraph: fn(String) -> Paragraph) {
        match paragraph(std::mem::take(&mut self.text)) {
            Paragraph::Prose(text) if text.trim().is_empty() => {}
            Paragraph::Prose(text) => {
                self.paragraphs.push(Paragraph::Prose(text.trim().replace('\n', " ")))
            }
            block => self.paragraphs.push(block),
        }
    }
}
