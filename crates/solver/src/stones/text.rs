//! The judges' formats: T and then T lists of piles in, one line for each case out.

use std::fmt::{self, Display};
use std::io::BufRead;

use super::Position;
use crate::text::{ReadError, Scanner};

/// One case is held in memory whole, at eight bytes a pile.
const MOST_PILES: u64 = 50_000_000;

/// Reads the cases of an input from UTF-8, one at a time, and ends after the first error.
///
/// The judges' bounds do not apply: T and the piles may take 64 bits, and a case may have 5·10⁷
/// piles. The input is valid only if the iterator ends without an error.
///
/// ```
/// let cases: Vec<_> = solver::stones::read("2\n1\n7\n".as_bytes()).collect();
/// assert_eq!(cases[0].as_ref().unwrap().piles(), [7]);
/// assert_eq!(
///     cases[1].as_ref().unwrap_err().to_string(),
///     "line 3: expected N (the number of piles) for case 2 of 2, found the end of the input",
/// );
/// ```
pub fn read(source: impl BufRead) -> impl Iterator<Item = Result<Position, ReadError>> {
    let mut reader = Some(Reader { scanner: Scanner::new(source), total: None, done: 0 });
    std::iter::from_fn(move || {
        let next = reader.as_mut()?.next_case().transpose();
        if !matches!(next, Some(Ok(_))) {
            reader = None;
        }
        next
    })
}

struct Reader<R> {
    scanner: Scanner<R>,
    total: Option<u64>,
    done: u64,
}

impl<R: BufRead> Reader<R> {
    fn next_case(&mut self) -> Result<Option<Position>, ReadError> {
        let total = match self.total {
            Some(total) => total,
            None => {
                *self.total.insert(self.scanner.number("T (the number of cases)", 1..=u64::MAX)?)
            }
        };
        if self.done == total {
            return self.scanner.end(format_args!("case {total} of {total}")).map(|()| None);
        }
        self.done += 1;
        let case = self.done;
        let what = format_args!("N (the number of piles) for case {case} of {total}");
        let count = self.scanner.number(what, 1..=MOST_PILES)?;
        let piles = self.scanner.positive_numbers(count as usize, |index| {
            fmt::from_fn(move |f| write!(f, "pile {} of {count} in case {case}", index + 1))
        })?;
        Ok(Some(Position { piles }))
    }
}

/// The judge's input that holds `cases`.
///
/// ```
/// let cases = [solver::stones::Position::new(vec![3, 4])?];
/// assert_eq!(solver::stones::write(&cases).to_string(), "1\n2\n3 4\n");
/// # Ok::<(), solver::stones::InvalidPosition>(())
/// ```
pub fn write(cases: &[Position]) -> impl Display {
    fmt::from_fn(move |f| {
        writeln!(f, "{}", cases.len())?;
        for Position { piles } in cases {
            write!(f, "{}", piles.len())?;
            for (index, pile) in piles.iter().enumerate() {
                f.write_str(if index == 0 { "\n" } else { " " })?;
                pile.fmt(f)?;
            }
            writeln!(f)?;
        }
        Ok(())
    })
}

/// How a judge wants its answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `YES` or `NO`, as on BZOJ and AcWing.
    YesNo,
    /// `Case #1: Alice` or `Case #1: Bob`, as on HDU, UVa and SPOJ.
    Hdu,
}

impl Format {
    /// The output for the case with this number, counted from 1, without its line break.
    ///
    /// ```
    /// use solver::stones::Format;
    ///
    /// assert_eq!(Format::Hdu.answer(2, false).to_string(), "Case #2: Bob");
    /// ```
    pub fn answer(self, case: u64, first_player_wins: bool) -> impl Display {
        fmt::from_fn(move |f| match (self, first_player_wins) {
            (Self::YesNo, true) => f.write_str("YES"),
            (Self::YesNo, false) => f.write_str("NO"),
            (Self::Hdu, true) => write!(f, "Case #{case}: Alice"),
            (Self::Hdu, false) => write!(f, "Case #{case}: Bob"),
        })
    }
}
