//! An input of unknown format, seen as lines of tokens.
//!
//! A token and a line cost four bytes each, because an input may hold millions of single digits.

use std::ops::Range;
use std::sync::Arc;

pub struct Layout {
    pub text: Arc<[u8]>,
    /// The first byte of each token, and then the end of the text.
    token_starts: Vec<u32>,
    /// The first token of each line that has any, and then the number of tokens.
    line_starts: Vec<u32>,
}

impl Layout {
    /// `None` for a text of 4 GiB or more.
    pub fn of(text: Arc<[u8]>) -> Option<Self> {
        let end = u32::try_from(text.len()).ok()?;
        let (mut token_starts, mut line_starts) = (Vec::new(), Vec::new());
        let (mut is_in_token, mut is_in_line) = (false, false);
        for (at, byte) in (0..end).zip(&*text) {
            if !is_in_token && !byte.is_ascii_whitespace() {
                if !std::mem::replace(&mut is_in_line, true) {
                    line_starts.push(token_starts.len() as u32);
                }
                token_starts.push(at);
            }
            is_in_token = !byte.is_ascii_whitespace();
            is_in_line &= *byte != b'\n';
        }
        line_starts.push(token_starts.len() as u32);
        token_starts.push(end);
        Some(Self { text, token_starts, line_starts })
    }

    pub fn tokens(&self) -> Range<usize> {
        0..self.token_starts.len() - 1
    }

    pub fn lines(&self) -> Range<usize> {
        0..self.line_starts.len() - 1
    }

    /// The tokens of a line.
    pub fn line(&self, line: usize) -> Range<usize> {
        self.tokens_of_lines(line..line + 1)
    }

    pub fn tokens_of_lines(&self, lines: Range<usize>) -> Range<usize> {
        self.line_starts[lines.start] as usize..self.line_starts[lines.end] as usize
    }

    /// The tokens of the line that `token` is on.
    pub fn line_of(&self, token: usize) -> Range<usize> {
        self.line(self.line_starts.partition_point(|&start| start as usize <= token) - 1)
    }

    pub fn width(&self, line: usize) -> usize {
        self.line(line).len()
    }

    fn start(&self, token: usize) -> usize {
        self.token_starts[token] as usize
    }

    pub fn bytes(&self, token: usize) -> Range<usize> {
        self.start(token)..self.start(token) + self.word(token).len()
    }

    fn word(&self, token: usize) -> &[u8] {
        self.text[self.start(token)..self.start(token + 1)].trim_ascii_end()
    }

    /// The token's value, if it is an integer whose digits fit in 64 bits. `007` and `+7` are left
    /// as strings, since writing their value back would change them.
    pub fn number(&self, token: usize) -> Option<i128> {
        let (sign, digits) = match self.word(token) {
            b"0" => return Some(0),
            [b'-', digits @ ..] => (-1, digits),
            digits => (1, digits),
        };
        digits.first().filter(|&&first| first != b'0')?;
        let magnitude = digits.iter().try_fold(0_u64, |value, &digit| {
            value.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
        });
        Some(sign * i128::from(magnitude?))
    }

    /// The token's value, if it is a number from 0 to `most`.
    pub fn up_to(&self, token: usize, most: usize) -> Option<usize> {
        self.number(token)?.try_into().ok().filter(|&value| value <= most)
    }

    /// The token's value, if it could be the length of something in this text.
    pub fn count(&self, token: usize) -> Option<usize> {
        self.up_to(token, self.text.len())
    }

    /// The bytes of these lines, with their line breaks and any blank lines after them.
    pub fn bytes_of_lines(&self, lines: Range<usize>) -> Range<usize> {
        let tokens = self.tokens_of_lines(lines);
        self.start(tokens.start)..self.start(tokens.end)
    }

    /// The bytes of these tokens of one line, with the blanks on one side.
    pub fn bytes_of_tokens(&self, tokens: Range<usize>) -> Range<usize> {
        let line = self.line_of(tokens.start);
        if tokens.end < line.end {
            self.start(tokens.start)..self.start(tokens.end)
        } else if tokens.start > line.start {
            self.bytes(tokens.start - 1).end..self.bytes(tokens.end - 1).end
        } else {
            self.start(tokens.start)..self.bytes(tokens.end - 1).end
        }
    }
}
