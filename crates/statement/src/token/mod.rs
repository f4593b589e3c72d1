//! Words and formulas become one stream of tokens, since a statement mixes them freely.

mod latex;
mod lexer;
mod words;

use lexer::Lexer;
pub use words::Words;

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    /// What parts it from the token before.
    pub gap: Gap,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    /// Letters in a formula.
    Name,
    Number,
    Sign,
    Quoted,
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Gap {
    None,
    /// A blank within a formula, which LaTeX does not show.
    Unseen,
    Blank,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Text,
    Formula,
    Literal,
}

impl Piece {
    pub fn delimiter(self) -> &'static str {
        match self {
            Self::Text => "",
            Self::Formula => "$",
            Self::Literal => "`",
        }
    }
}

/// Cuts a text at the ends of its formulas and literals.
pub fn pieces(mut text: &str) -> Vec<(Piece, &str)> {
    const DELIMITERS: [(&str, &str, Piece); 5] = [
        ("$$$", "$$$", Piece::Formula),
        ("$$", "$$", Piece::Formula),
        ("$", "$", Piece::Formula),
        ("\\(", "\\)", Piece::Formula),
        ("`", "`", Piece::Literal),
    ];
    // A delimiter that is not closed once is not searched for again.
    let (mut pieces, mut delimiters, mut from) = (Vec::new(), Vec::from(DELIMITERS), 0);
    while let Some(start) = text[from..].find(['$', '`', '\\']).map(|at| from + at) {
        from = start + 1;
        let Some(found) = delimiters.iter().position(|it| text[start..].starts_with(it.0)) else {
            continue;
        };
        let (open, close, piece) = delimiters[found];
        match text[start + open.len()..].split_once(close) {
            Some((inside, rest)) => {
                pieces.extend([(Piece::Text, &text[..start]), (piece, inside)]);
                (text, from) = (rest, 0);
            }
            None => _ = delimiters.remove(found),
        }
    }
    pieces.push((Piece::Text, text));
    pieces
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut lexer = Lexer::default();
    for (piece, text) in pieces(text) {
        match piece {
            Piece::Text => lexer.text(text),
            Piece::Formula => lexer.formula(text),
            Piece::Literal => lexer.literal(text),
        }
    }
    lexer.tokens
}

/// The sentences of a paragraph, without their full stops.
pub fn sentences(tokens: &[Token]) -> Vec<Words<'_>> {
    let (mut sentences, mut start, mut depth) = (Vec::new(), 0, 0_u32);
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Sign) {
        match &*token.text {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            "." | "!"
                if depth == 0
                    || tokens.get(at + 1).is_some_and(|it| {
                        it.kind == Kind::Word && it.text.starts_with(char::is_uppercase)
                    }) =>
            {
                sentences.push(Words::new(&tokens[start..at]));
                (start, depth) = (at + 1, 0);
            }
            _ => {}
        }
    }
    sentences.push(Words::new(&tokens[start..]));
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
