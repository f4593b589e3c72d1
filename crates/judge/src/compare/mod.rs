//! Decides whether an output is right.

mod checker;
mod tokens;

use std::io::Read;

use bstr::ByteSlice;

use crate::text::decoded;
use crate::{Error, Fault, Program, Run, Verdict};
pub use checker::CheckerStyle;

/// How an output is held against the answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum Comparison {
    /// The same tokens, case-sensitively, whatever the blanks between them.
    Tokens,
    /// As `Tokens`, but numbers may differ by this much, absolutely or relatively, unless both
    /// are written as integers.
    Tolerance(f64),
    /// The same bytes.
    Exact,
    /// A program decides.
    Checker(Box<Program>, CheckerStyle),
}

impl Comparison {
    /// Like [`check`](Self::check), but a checker's failure is an [`Error::Setup`].
    pub fn judge(
        &self,
        run: &Run,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Fault>, Error> {
        self.check(run, input, answer).map_err(Error::into_setup)
    }

    /// What is wrong with `run`, if anything. With no `answer`, only a checker can object to the
    /// output. A checker that fails is an [`Error::Helper`].
    pub fn check(
        &self,
        run: &Run,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Fault>, Error> {
        if run.fault.is_some() {
            return Ok(run.fault.clone());
        }
        let output = &run.stdout;
        let difference = match (self, answer) {
            (Self::Checker(checker, style), _) => {
                style.check(checker, input, output, answer.unwrap_or_default())?
            }
            (_, None) => None,
            (Self::Tokens, Some(answer)) => tokens::difference(answer, output, None),
            (Self::Tolerance(error), Some(answer)) => {
                tokens::difference(answer, output, Some(*error))
            }
            (Self::Exact, Some(answer)) => tokens::exact_difference(answer, output),
        };
        Ok(difference.map(|detail| Fault { verdict: Verdict::WrongAnswer, detail }))
    }

    /// Reads an input or an answer as a judge would hold it: UTF-8 with no byte-order mark, and LF
    /// line ends. `Exact` leaves every byte alone.
    pub fn read(&self, mut source: impl Read) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if matches!(self, Self::Exact) {
            return source.read_to_end(&mut bytes).map(|_| bytes);
        }
        decoded(source).read_to_end(&mut bytes)?;
        Ok(bytes.replace("\r\n", "\n"))
    }
}
