//! How a subject got one input wrong.

use judge::{Comparison, Error, Fault, Program, Verdict};

#[derive(Debug, Clone)]
pub struct Failure {
    /// The program, or the built-in solver, that was wrong.
    pub solver: String,
    pub fault: Fault,
    pub expected: Option<Vec<u8>>,
    pub actual: Vec<u8>,
    /// Whatever else is worth showing, each under a heading.
    pub evidence: Vec<(String, Vec<u8>)>,
}

impl Failure {
    /// Runs `program` on `input`, and says how it fails, if it does.
    pub fn of_program(
        program: &Program,
        comparison: &Comparison,
        input: &[u8],
        expected: Option<Vec<u8>>,
    ) -> Result<Option<Self>, Error> {
        let run = program.run(&[], input)?;
        Ok(comparison.judge(&run, input, expected.as_deref())?.map(|fault| {
            let stderr = Some(run.stderr).filter(|text| !text.is_empty());
            let evidence = Vec::from_iter(stderr.map(|text| ("Its stderr".to_owned(), text)));
            Self {
                solver: program.name().to_owned(),
                fault,
                expected,
                actual: run.stdout,
                evidence,
            }
        }))
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.solver == other.solver && self.fault.verdict == other.fault.verdict
    }

    pub(super) fn is_timeout(&self) -> bool {
        self.fault.verdict == Verdict::TimeLimit
    }
}
