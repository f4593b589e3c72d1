//! The tokens of the words between formulas.

use super::{Gap, Kind, Piece, Token, pieces};

#[derive(Default)]
pub struct Lexer {
    pub tokens: Vec<Token>,
    pub gap: Option<Gap>,
}

/// The length of the start of `text` whose letters all pass.
pub fn run(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(is_part).len()
}

impl Lexer {
    pub fn push(&mut self, kind: Kind, text: &str) {
        self.tokens.push(Token {
            kind,
            text: text.to_owned(),
            gap: self.gap.take().unwrap_or(Gap::None),
        });
    }

    pub fn text(&mut self, mut text: &str) {
        while let Some(first) = text.chars().next() {
            let abbreviation =
                ["i.e.", "e.g.", "i. e.", "e. g.", "i.\u{a0}e.", "i.\u{2009}e.", "etc."]
                    .into_iter()
                    .find(|it| text.starts_with(it));
            let is_loose = self.gap == Some(Gap::Blank);
            let length = match first {
                _ if first.is_whitespace() || first == '\u{200b}' => {
                    self.gap = Some(Gap::Blank);
                    first.len_utf8()
                }
                _ if let Some(abbreviation) = abbreviation => {
                    self.push(Kind::Word, &abbreviation.replace(char::is_whitespace, ""));
                    abbreviation.len()
                }
                '"' | '\'' | '“' | '‘' | '«' | '”' | '’' | '»' => {
                    self.quotation(text, first.len_utf8())
                }
                _ if first.is_alphabetic() => self.word(text),
                '0'..='9' => self.number(text, true),
                // LaTeX with no `$` around it, as in a block of code.
                '\\' if let letters @ 2.. = run(&text[1..], |c| c.is_ascii_alphabetic()) => {
                    self.formula(&text[..=letters]);
                    1 + letters
                }
                // The minus of `1e-6`.
                '-' if self.tokens.last().is_some_and(|last| last.text == "e") => self.sign(text),
                // The hyphen of `$n$-digit` and of `length-$n$`.
                '-' if !is_loose
                    && !self.tokens.is_empty()
                    && !text[1..].starts_with(|c: char| c.is_ascii_digit() || c == ' ')
                    && text.len() > 1 =>
                {
                    self.blank(Gap::Blank, 1)
                }
                '-' if !is_loose
                    && self.tokens.last().is_some_and(|last| last.kind == Kind::Word) =>
                {
                    self.blank(Gap::Blank, 1)
                }
                '—' | '–' | '-' | '−'
                    if text[first.len_utf8()..].starts_with([' ', '\u{a0}']) || first == '—' =>
                {
                    self.push(Kind::Sign, "—");
                    first.len_utf8()
                }
                _ => self.sign(text),
            };
            text = &text[length..];
        }
    }

    /// A capital on its own, or a letter with a subscript, is a name that was not set as a formula.
    fn word(&mut self, text: &str) -> usize {
        let word = text[..run(text, |c| c.is_alphabetic() || "-'’".contains(c))]
            .trim_end_matches(['-', '\'', '’']);
        let is_name = matches!(word.as_bytes(), [b'B'..=b'H' | b'J'..=b'Z'])
            || text[word.len()..].starts_with("_{");
        self.push(if is_name { Kind::Name } else { Kind::Word }, &word.replace('’', "'"));
        word.len()
    }

    /// Quotes around a formula or a literal say nothing, and neither does the `'s` after one.
    fn quotation(&mut self, text: &str, mark: usize) -> usize {
        let rest = &text[mark..];
        let follows_closely =
            self.gap.is_none() && self.tokens.last().is_some_and(|last| last.kind != Kind::Sign);
        let closing = rest.char_indices().take(30).skip(1).find(|(_, c)| "\"'”’»".contains(*c));
        match closing.filter(|(end, _)| !follows_closely && !rest[..*end].contains(' ')) {
            Some((end, closing)) => {
                self.push(Kind::Quoted, &rest[..end]);
                mark + end + closing.len_utf8()
            }
            None => mark,
        }
    }

    /// One such as `1 l r` is a format.
    pub fn literal(&mut self, text: &str) {
        let text = text.trim();
        let inner = text.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']));
        let text = inner.filter(|inner| !inner.is_empty()).unwrap_or(text);
        if let all @ [_, _, ..] = &pieces(text)[..] {
            for &(piece, text) in all {
                if piece == Piece::Formula {
                    self.formula(text)
                } else {
                    self.literal(text)
                }
                self.gap = Some(Gap::Blank);
            }
            return;
        }
        for (position, word) in text.split_whitespace().enumerate() {
            self.gap = self.gap.or((position > 0).then_some(Gap::Blank));
            if position == 0 { self.push(Kind::Quoted, word) } else { self.formula(word) }
        }
    }

    /// Groups of three digits belong to it. A comma is less sure than a blank.
    pub fn number(&mut self, text: &str, takes_any_comma: bool) -> usize {
        let digits = |text| run(text, |c| c.is_ascii_digit());
        let mut end = digits(text);
        let mut number = text[..end].to_owned();
        loop {
            let rest = &text[end..];
            let separators = [
                "\\, ", "\\,", "\\ ", "\\;", "{,}", "~", ",", "\u{2009}", "\u{202f}", "\u{a0}",
                " ", "'",
            ];
            let Some(separator) = separators.into_iter().find(|it| rest.starts_with(it)) else {
                break;
            };
            let group = &rest[separator.len()..];
            let is_sure = group.starts_with('0')
                || match separator {
                    "," => takes_any_comma,
                    " " => {
                        number.len() > 3
                            || text[..end].len() < 4
                                && group.get(3..4) == Some(" ")
                                && digits(&group[4..]) == 3
                    }
                    _ => true,
                };
            if digits(group) != 3 || !is_sure {
                break;
            }
            number += &group[..3];
            end += separator.len() + 3;
        }
        let fraction =
            text[end..].strip_prefix('.').map(digits).filter(|&it| it > 0).map_or(0, |it| it + 1);
        match self.tokens.last_mut() {
            // Each group may be a formula of its own.
            Some(last)
                if last.kind == Kind::Number
                    && number.starts_with("000")
                    && number.len().is_multiple_of(3) =>
            {
                last.text += &number;
                self.gap = None;
            }
            _ => self.push(Kind::Number, &(number + &text[end..end + fraction])),
        }
        end + fraction
    }

    pub fn sign(&mut self, text: &str) -> usize {
        const SPELLINGS: [(&str, &[&str]); 12] = [
            ("≤", &["<=", "≦", "⩽", "&le;"]),
            ("≥", &[">=", "≧", "⩾", "&ge;"]),
            ("≠", &["!=", "=\u{338}"]),
            ("<", &["&lt;", "＜"]),
            (">", &["&gt;", "＞"]),
            ("…", &["....", "...", "..", "⋯", "⋮", "︙"]),
            ("×", &["*", "·", "⋅", "∗"]),
            ("-", &["−", "–"]),
            ("|", &["∣"]),
            ("∑", &["Σ"]),
            ("⇒", &["⟹", "→"]),
            (",", &["，"]),
        ];
        let first = &text[..text.ceil_char_boundary(1)];
        let spelled = |(sign, spellings): (_, &[&'static str])| {
            Some((sign, *spellings.iter().find(|it| text.starts_with(**it))?))
        };
        let (sign, spelling) = SPELLINGS.into_iter().find_map(spelled).unwrap_or((first, first));
        self.push(Kind::Sign, sign);
        spelling.len()
    }
}
