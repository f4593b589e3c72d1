//! Splits a stream of UTF-8 into tokens, in constant memory, keeping count of the lines.

use std::fmt::Display;
use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;

use super::{ReadError, bulk, describe};

/// Longer than any 64-bit number. Stopping here refuses an endless token at once.
const LONGEST_TOKEN: usize = 40;

#[derive(Debug)]
pub(crate) struct Scanner<R> {
    source: R,
    line: u64,
    /// The line of the last visible character, where errors point.
    token_line: u64,
    token: String,
}

impl<R: BufRead> Scanner<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, line: 1, token_line: 1, token: String::new() }
    }

    /// The next character that is not blank.
    #[inline]
    pub(crate) fn visible(&mut self) -> io::Result<Option<char>> {
        while let Some(next) = self.char()? {
            if !is_blank(next) {
                self.token_line = self.line;
                return Ok(Some(next));
            }
        }
        Ok(None)
    }

    /// The next token, as a number in `range`.
    pub(crate) fn number(
        &mut self,
        what: impl Display,
        range: RangeInclusive<u64>,
    ) -> Result<u64, ReadError> {
        let Some(token) = self.token()? else {
            return Err(self.invalid(what, "the end of the input"));
        };
        match token.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => {
                let (found, (least, most)) = (describe(token), range.into_inner());
                Err(self.invalid(format_args!("{what}, a number from {least} to {most}"), found))
            }
        }
    }

    /// The next `count` tokens, as positive numbers; `what` names the one at an index.
    pub(crate) fn positive_numbers<D: Display>(
        &mut self,
        count: usize,
        what: impl Fn(usize) -> D,
    ) -> Result<Vec<u64>, ReadError> {
        // `count` is only a claim, so the list grows with the numbers that really arrive.
        let mut numbers = Vec::with_capacity(64);
        while numbers.len() < count {
            let taken = bulk::take_numbers(self.source.fill_buf()?, &mut numbers, count);
            if taken.bytes == 0 {
                numbers.push(self.number(what(numbers.len()), 1..=u64::MAX)?);
            } else {
                self.source.consume(taken.bytes);
                self.line += taken.line_breaks;
                self.token_line = self.line;
            }
        }
        Ok(numbers)
    }

    /// Checks that only blanks remain.
    pub(crate) fn end(&mut self, after: impl Display) -> Result<(), ReadError> {
        match self.token()?.map(describe) {
            None => Ok(()),
            Some(found) => {
                Err(self.invalid(format_args!("the end of the input after {after}"), found))
            }
        }
    }

    pub(crate) fn invalid(&self, expected: impl Display, found: impl Display) -> ReadError {
        ReadError::Invalid {
            line: self.token_line,
            expected: expected.to_string(),
            found: found.to_string(),
        }
    }

    fn token(&mut self) -> io::Result<Option<&str>> {
        self.token.clear();
        let mut next = self.visible()?;
        while let Some(part) = next.filter(|&c| !is_blank(c)) {
            if self.token.len() >= LONGEST_TOKEN {
                self.token.push_str("...");
                break;
            }
            self.token.push(part);
            next = self.char()?;
        }
        Ok(Some(self.token.as_str()).filter(|token| !token.is_empty()))
    }

    #[inline]
    fn char(&mut self) -> io::Result<Option<char>> {
        let Some(&first) = self.source.fill_buf()?.first() else {
            return Ok(None);
        };
        if !first.is_ascii() {
            return self.wide_char(first.leading_ones());
        }
        self.source.consume(1);
        self.line += u64::from(first == b'\n');
        Ok(Some(char::from(first)))
    }

    /// A character of several bytes, which may straddle the end of the source's buffer.
    #[cold]
    fn wide_char(&mut self, width: u32) -> io::Result<Option<char>> {
        let mut bytes = Vec::new();
        (&mut self.source).take(width.into()).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).chars().next())
    }
}

/// White space, and the invisible marks that come along when a sample is copied from a page.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}
