//! Decides whether an output is right.

mod checker;
mod rules;
mod tokens;

use std::io::Read;

use bstr::ByteSlice;

use crate::text::decoded;
use crate::{Error, Fault, Program, Run, Verdict};
pub use checker::CheckerStyle;
pub use rules::Rules;

/// The errors that problems allow, largest first. A larger difference is a mistake, not rounding.
const USUAL_TOLERANCES: [f64; 5] = [1e-2, 1e-3, 1e-4, 1e-6, 1e-9];

/// How an output is held against the answer.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Comparison {
    /// The same tokens, case-sensitively, whatever the blanks between them.
    Tokens,
    /// As `Tokens`, but numbers may differ by this much, absolutely or relatively, unless both
    /// are written as integers.
    Tolerance(f64),
    /// The same tokens under these rules. `Tokens` and `Tolerance` are two special cases.
    Rules(Rules),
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
            (_, Some(answer)) => match self.rules() {
                Some(rules) => tokens::difference(answer, output, &rules),
                None => tokens::exact_difference(answer, output),
            },
        };
        Ok(difference.map(|detail| Fault { verdict: Verdict::WrongAnswer, detail }))
    }

    /// A sentence that names the flags which would accept this wrong `output`, if there are any.
    pub fn advice(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        let rules = self.rules()?;
        let accept = |rules: &Rules| tokens::difference(answer, output, rules).is_none();
        if accept(&rules) {
            return None;
        }
        if accept(&Rules { ignore_case: true, ..rules }) {
            let advice = "Only upper and lower case differ. If the problem allows that, add";
            return Some(format!("{advice} `--ignore-case`."));
        }
        let rounded = |tolerance: &f64| accept(&Rules { tolerance: Some(*tolerance), ..rules });
        let enough = USUAL_TOLERANCES.into_iter().take_while(rounded).last()?;
        Some(format!(
            "The numbers differ by at most {enough:e}. If the problem allows an error, give its \
             size with `--tolerance EPS`."
        ))
    }

    /// `None` unless tokens are compared.
    fn rules(&self) -> Option<Rules> {
        match *self {
            Self::Tokens => Some(Rules::default()),
            Self::Tolerance(error) => Some(Rules { tolerance: Some(error), ..Rules::default() }),
            Self::Rules(rules) => Some(rules),
            Self::Exact | Self::Checker(..) => None,
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_names_a_flag_only_if_that_flag_would_accept_the_whole_output() {
        let advice = |output: &str| Comparison::Tokens.advice(output.as_bytes(), b"YES 0.5 7");
        assert!(advice("Yes 0.5 7").unwrap().contains("`--ignore-case`"));
        assert!(advice("YES 0.50003 7").unwrap().contains("at most 1e-4. If"));
        assert!(advice("YES 0.50 7").unwrap().contains("`--tolerance EPS`"));
        for output in ["YES 0.5 7", "Yes 0.5 8", "YES 0.6 7", "YES 0.50", "NO 0.5 7"] {
            assert_eq!(advice(output), None, "{output}");
        }
        assert_eq!(Comparison::Exact.advice(b"Yes", b"YES"), None);
    }
}
