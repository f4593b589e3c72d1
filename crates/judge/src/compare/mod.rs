//! Decides whether an output is right.

mod checker;
mod rules;
mod shortage;
mod style;
mod tokens;

use std::io::Read;

use bstr::ByteSlice;

use crate::text::decoded;
use crate::{Error, Fault, Program, Run, Verdict};
pub use checker::Checker;
pub use rules::Rules;
pub use style::CheckerStyle;

/// The errors that problems allow, largest first. A larger difference is a mistake, not rounding.
const USUAL_TOLERANCES: [f64; 5] = [1e-2, 1e-3, 1e-4, 1e-6, 1e-9];

/// How an output is held against the answer.
#[derive(Debug, Clone)]
pub enum Comparison {
    /// The same tokens under these rules.
    Rules(Rules),
    /// The same bytes.
    Exact,
    /// A program decides.
    Checker(Box<Checker>),
}

/// The same tokens, case-sensitively, whatever the blanks between them.
impl Default for Comparison {
    fn default() -> Self {
        Self::Rules(Rules::default())
    }
}

impl From<Checker> for Comparison {
    fn from(checker: Checker) -> Self {
        Self::Checker(Box::new(checker))
    }
}

impl Comparison {
    /// The checker's program, if a checker decides.
    pub fn checker(&self) -> Option<&Program> {
        if let Self::Checker(checker) = self { Some(checker.program()) } else { None }
    }

    /// The same comparison with a [cold](Program::cold) checker.
    #[must_use]
    pub fn cold(&self) -> Self {
        if let Self::Checker(checker) = self { checker.cold().into() } else { self.clone() }
    }

    /// Fails if the checker has rejected nothing, not even the garbage that [`check`](Self::check)
    /// tries on it now and then. Call it before reporting a pass.
    pub fn require_discerning(&self) -> Result<(), Error> {
        if let Self::Checker(checker) = self { checker.require_discerning() } else { Ok(()) }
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
        self.check_output(&run.stdout, input, answer)
    }

    /// Like [`check`](Self::check), for the `output` of a run that ended well.
    pub fn check_output(
        &self,
        output: &[u8],
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<Fault>, Error> {
        let difference = match (self, answer) {
            (Self::Checker(checker), _) => checker.check(input, output, answer)?,
            (_, None) => None,
            (Self::Rules(rules), Some(answer)) => tokens::difference(answer, output, rules),
            (Self::Exact, Some(answer)) => tokens::exact_difference(answer, output),
        };
        Ok(difference.map(|detail| Fault::new(Verdict::WrongAnswer, detail)))
    }

    /// A sentence that names the flags which would accept this wrong `output`, if there are any.
    pub fn advice(&self, output: &[u8], answer: &[u8]) -> Option<String> {
        let &Self::Rules(rules) = self else { return None };
        let accept = |rules: &Rules| tokens::difference(answer, output, rules).is_none();
        if accept(&rules) {
            return None;
        }
        if accept(&Rules { ignore_case: true, ..rules }) {
            let advice = "Only upper and lower case differ. If the problem allows that, add";
            return Some(format!("{advice} `--ignore-case`."));
        }
        rules.tolerance.is_none().then_some(())?;
        let rounded = |tolerance: &f64| accept(&Rules { tolerance: Some(*tolerance), ..rules });
        let enough = USUAL_TOLERANCES.into_iter().take_while(rounded).last()?;
        Some(format!(
            "The numbers differ by at most {enough:e}. If the problem allows an error, give its \
             size with `--tolerance EPS`."
        ))
    }

    /// Reads an input or an answer as a judge would hold it: UTF-8 with no byte-order mark, and LF
    /// line ends. `Exact` changes a file no more than it does a program's output.
    pub fn read(&self, mut source: impl Read) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if matches!(self, Self::Exact) {
            return source.read_to_end(&mut bytes).map(|_| crate::platform::as_text(bytes));
        }
        decoded(source).read_to_end(&mut bytes)?;
        if bytes.contains(&b'\r') {
            // A CRLF file that is converted a second time has the first of these.
            bytes =
                ["\r\r\n", "\r\n", "\r"].iter().fold(bytes, |text, end| text.replace(end, "\n"));
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_is_read_as_lf_unless_bytes_are_compared() {
        let text = &b"1\r2\r\n3\r\r\n4\n\r5\r"[..];
        assert_eq!(Comparison::default().read(text).unwrap(), b"1\n2\n3\n4\n\n5\n");
        assert_eq!(Comparison::Exact.read(text).unwrap(), text);
    }

    #[test]
    fn advice_names_a_flag_only_if_that_flag_would_accept_the_whole_output() {
        let advice = |output: &str| Comparison::default().advice(output.as_bytes(), b"YES 0.5 7");
        assert!(advice("Yes 0.5 7").unwrap().contains("`--ignore-case`"));
        assert!(advice("YES 0.50003 7").unwrap().contains("at most 1e-4. If"));
        assert!(advice("YES 0.50 7").unwrap().contains("`--tolerance EPS`"));
        for output in ["YES 0.5 7", "Yes 0.5 8", "YES 0.6 7", "YES 0.50", "NO 0.5 7"] {
            assert_eq!(advice(output), None, "{output}");
        }
        let tolerant = Comparison::Rules(Rules { tolerance: Some(1e-6), ..Rules::default() });
        assert_eq!(tolerant.advice(b"0.50003", b"0.5"), None);
        assert_eq!(Comparison::Exact.advice(b"Yes", b"YES"), None);
    }
}
