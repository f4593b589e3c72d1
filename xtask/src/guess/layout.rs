//! An input of unknown format, seen as lines of tokens.

use std::ops::Range;

pub struct Layout<'a> {
    pub text: &'a [u8],
    pub tokens: Vec<Token>,
    /// The tokens of each line that has any.
    pub lines: Vec<Range<usize>>,
}

pub struct Token {
    pub bytes: Range<usize>,
    /// Its value, if it is an integer written in the usual way.
    pub number: Option<i128>,
}

/// Replaces some bytes of the text.
pub type Splice = (Range<usize>, String);

impl<'a> Layout<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let (mut tokens, mut lines, mut at) = (Vec::new(), Vec::new(), 0);
        for line in text.split(|&byte| byte == b'\n') {
            let first = tokens.len();
            for word in line.split(u8::is_ascii_whitespace) {
                if !word.is_empty() {
                    tokens.push(Token { bytes: at..at + word.len(), number: integer(word) });
                }
                at += word.len() + 1;
            }
            if tokens.len() > first {
                lines.push(first..tokens.len());
            }
        }
        Self { text, tokens, lines }
    }

    pub fn width(&self, line: usize) -> usize {
        self.lines[line].len()
    }

    /// The token's value, if it could be the length of something in this text.
    pub fn count(&self, token: usize) -> Option<usize> {
        self.tokens[token].number?.try_into().ok().filter(|&count| count <= self.text.len())
    }

    /// The bytes of these lines, with their line breaks and any blank lines after them.
    pub fn bytes_of_lines(&self, lines: Range<usize>) -> Range<usize> {
        let start = |line: usize| {
            self.lines.get(line).map_or(self.text.len(), |line| self.tokens[line.start].bytes.start)
        };
        start(lines.start)..start(lines.end)
    }

    /// The bytes of these tokens of one line, with the blanks on one side.
    pub fn bytes_of_tokens(&self, tokens: Range<usize>) -> Range<usize> {
        let line = self.line_of(tokens.start);
        let bytes = |token: usize| &self.tokens[token].bytes;
        if tokens.end < line.end {
            bytes(tokens.start).start..bytes(tokens.end).start
        } else if tokens.start > line.start {
            bytes(tokens.start - 1).end..bytes(tokens.end - 1).end
        } else {
            bytes(tokens.start).start..bytes(tokens.end - 1).end
        }
    }

    /// The tokens of the line that `token` is on.
    pub fn line_of(&self, token: usize) -> Range<usize> {
        self.lines[self.lines.partition_point(|line| line.end <= token)].clone()
    }

    pub fn set(&self, token: usize, value: impl ToString) -> Splice {
        (self.tokens[token].bytes.clone(), value.to_string())
    }

    /// Of two splices that overlap, the earlier or wider one decides what is written.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> Vec<u8> {
        splices.sort_by_key(|(bytes, _)| (bytes.start, std::cmp::Reverse(bytes.end)));
        let (mut text, mut at) = (Vec::with_capacity(self.text.len()), 0);
        for (bytes, replacement) in splices {
            if bytes.start >= at {
                text.extend(&self.text[at..bytes.start]);
                text.extend(replacement.as_bytes());
            }
            at = at.max(bytes.end);
        }
        text.extend(&self.text[at..]);
        text
    }
}

/// `007` and `+7` are left as strings, since writing their value back would change them.
fn integer(word: &[u8]) -> Option<i128> {
    let word = str::from_utf8(word).ok().filter(|word| word.len() <= 20)?;
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = word == "0" || !digits.starts_with(['0', '+']);
    word.parse().ok().filter(|_| is_plain)
}
