//! A position in a sentence, and the small patterns that the grammar is written in.
//!
//! A pattern is a row of parts with blanks between them. A part lists its choices with `|`, and the
//! words of one choice with `+`. It may be left out if it ends in `?`, and may also repeat if it
//! ends in `*`. So `the? sum|total+length of` matches "sum of" and "the total length of".

use std::fmt::{self, Display};

use super::{Gap, Kind, Token};

/// A longer sentence is not read, since the work grows faster than its length.
const LONGEST_SENTENCE: usize = 400;

const NUMBERS: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];
const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// The tokens that are still to be read.
#[derive(Clone, Copy, Default)]
pub struct Words<'a>(&'a [Token]);

impl Token {
    pub fn is(&self, word: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Sign) && self.text.eq_ignore_ascii_case(word)
    }
}

impl<'a> Words<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        Self(tokens)
    }

    pub fn tokens(self) -> &'a [Token] {
        self.0
    }

    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn is_short(self) -> bool {
        self.0.len() <= LONGEST_SENTENCE
    }

    pub fn peek(self) -> Option<&'a Token> {
        self.0.first()
    }

    pub fn skip(&mut self) -> Option<&'a Token> {
        self.0.split_off_first()
    }

    /// The text of the next token, if it is of this kind.
    pub fn next(&mut self, kind: Kind) -> Option<&'a str> {
        self.peek().filter(|token| token.kind == kind)?;
        self.skip().map(|token| token.text.as_str())
    }

    /// Reads one sign, which may be one of those that a pattern is written with.
    pub fn sign(&mut self, sign: &str) -> bool {
        self.peek().is_some_and(|token| token.is(sign)) && self.skip().is_some()
    }

    /// Reads the pattern, or else nothing.
    pub fn take(&mut self, pattern: &str) -> bool {
        let all = |words: &mut Self| {
            pattern
                .split(' ')
                .all(|part| {
                    match part.split_at(part.len() - usize::from(part.ends_with(['?', '*']))) {
                        (choices, "") => words.one_of(choices),
                        (choices, times) => {
                            while words.one_of(choices) && times == "*" {}
                            true
                        }
                    }
                })
                .then_some(())
        };
        self.attempt(all).is_some()
    }

    /// Like `take`, for use with `?`.
    pub fn need(&mut self, pattern: &str) -> Option<()> {
        self.take(pattern).then_some(())
    }

    pub fn take_any(&mut self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.take(pattern))
    }

    fn one_of(&mut self, choices: &str) -> bool {
        choices.split('|').any(|choice| {
            let mut words = *self;
            let is_found = choice.split('+').all(|word| words.sign(word));
            *self = if is_found { words } else { *self };
            is_found
        })
    }

    pub fn sees(mut self, pattern: &str) -> bool {
        self.take(pattern)
    }

    pub fn sees_any(mut self, patterns: &[&str]) -> bool {
        self.take_any(patterns)
    }

    /// Each position from here to the last token.
    pub fn positions(self) -> impl Iterator<Item = Self> {
        (0..self.0.len()).map(move |start| Self(&self.0[start..]))
    }

    /// Whether the pattern occurs anywhere.
    pub fn has(self, pattern: &str) -> bool {
        self.positions().any(|words| words.sees(pattern))
    }

    pub fn has_any(self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.has(pattern))
    }

    /// Reads with `read`, or reads nothing if that fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut words = *self;
        let result = read(&mut words)?;
        *self = words;
        Some(result)
    }

    /// Reads the pattern and then with `read`, or reads nothing.
    pub fn after<T>(
        &mut self,
        pattern: &str,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        self.attempt(|words| words.take(pattern).then(|| read(words))?)
    }

    pub fn sees_kind(self, kind: Kind) -> bool {
        self.peek().is_some_and(|token| token.kind == kind)
    }

    /// The tokens from here to a `later` position.
    pub fn until(self, later: Self) -> Self {
        Self(&self.0[..self.0.len() - later.0.len()])
    }

    /// Reads a pair of round brackets, and gives what is between them.
    pub fn bracketed(&mut self) -> Option<Self> {
        self.attempt(|words| {
            words.need("(")?;
            let (start, mut depth) = (*words, 1);
            loop {
                let end = *words;
                let token = words.skip()?;
                depth += i32::from(token.is("(") || token.is("["))
                    - i32::from(token.is(")") || token.is("]"));
                if depth == 0 {
                    return Some(start.until(end));
                }
            }
        })
    }

    /// A number such as "three".
    pub fn number_word(&mut self) -> Option<usize> {
        NUMBERS.iter().position(|word| self.sign(word))
    }

    /// "Three" or "3".
    pub fn small_number(&mut self) -> Option<usize> {
        self.number_word().or_else(|| self.next(Kind::Number)?.parse().ok())
    }

    /// A number such as "third".
    pub fn ordinal(&mut self) -> Option<usize> {
        ORDINALS.iter().position(|word| self.sign(word)).map(|position| position + 1)
    }
}

/// Much as the statement shows it.
impl Display for Words<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut before = None::<&Token>;
        let is_script = |token: &Token| token.is("_") || token.is("^");
        // One token needs no braces.
        let is_wrapped = |at: usize| match &self.0[at..] {
            [sign, open, _, close, ..] => is_script(sign) && open.is("{") && close.is("}"),
            _ => false,
        };
        for (at, token) in self.0.iter().enumerate() {
            if [1, 3].into_iter().any(|back| at.checked_sub(back).is_some_and(is_wrapped)) {
                continue;
            }
            let is_close = before.is_none_or(is_script) || is_script(token);
            let blank = if token.gap == Gap::None || is_close { "" } else { " " };
            let text = String::from_iter(token.text.chars().filter(|c| !c.is_control()));
            match token.kind {
                Kind::Quoted => write!(out, "{blank}\"{text}\"")?,
                Kind::Word if text == "th" => write!(out, "-th")?,
                _ => write!(out, "{blank}{text}")?,
            }
            before = Some(token);
        }
        Ok(())
    }
}
