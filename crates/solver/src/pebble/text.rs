//! The judge's format: `n k` and a row of `C` and `P` in, `DA` or `NE` out.

use std::fmt::{self, Write};
use std::io::BufRead;

use super::{Colour, Position, reds};
use crate::text::{ReadError, Scanner, describe};

const MOST_PEBBLES: u64 = 100_000_000;

/// Reads one position of up to 10⁸ pebbles from UTF-8. Blanks and letter case do not matter.
///
/// ```
/// let position = solver::pebble::read("4 1  c c c p".as_bytes())?;
/// assert_eq!(position.to_string(), "4 1\nCCCP\n");
///
/// let error = solver::pebble::read("4 1\nCCP\n".as_bytes()).unwrap_err();
/// assert_eq!(error.to_string(), "line 2: expected n = 4 pebbles, found 3");
/// # Ok::<(), solver::ReadError>(())
/// ```
pub fn read(source: impl BufRead) -> Result<Position, ReadError> {
    let mut scanner = Scanner::new(source);
    let length = scanner.number("n (the number of pebbles)", 2..=MOST_PEBBLES)?;
    let reds_to_lose = scanner.number("k (the reds that lose)", 1..=length - 1)? as usize;

    let mut row = Vec::new();
    let mut found = 0;
    while found <= MOST_PEBBLES
        && let Some(letter) = scanner.visible()?
    {
        let colour = match letter {
            'C' | 'c' => Colour::Red,
            'P' | 'p' => Colour::Blue,
            _ => {
                let expected = if found < length {
                    format!("`C` or `P` for pebble {}", found + 1)
                } else {
                    format!("the end of the input after n = {length} pebbles")
                };
                return Err(scanner.invalid(expected, describe(&letter.to_string())));
            }
        };
        found += 1;
        if found <= length {
            row.push(colour);
        }
    }
    if found != length {
        let or_more = if found > MOST_PEBBLES { " or more" } else { "" };
        return Err(scanner.invalid(format!("n = {length} pebbles"), format!("{found}{or_more}")));
    }

    let (reds, needed) = (reds(&row), 2 * reds_to_lose - 1);
    Position::new(row, reds_to_lose)
        .map_err(|_| scanner.invalid(format!("at least 2k-1 = {needed} reds (`C`)"), reds))
}

/// The judge's output, without its line break.
pub fn answer(first_player_wins: bool) -> &'static str {
    if first_player_wins { "DA" } else { "NE" }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(match self {
            Self::Red => 'C',
            Self::Blue => 'P',
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.row.len(), self.reds_to_lose)?;
        self.row.iter().try_for_each(|colour| colour.fmt(f))?;
        writeln!(f)
    }
}
