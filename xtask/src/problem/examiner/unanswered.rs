//! Judges an output for which the reference gives no answer.
//!
//! A checker can often tell that an output is wrong by itself. It is given that output as the answer
//! too, so it objects only to what is wrong with any answer. Without a checker, the cases of an input
//! must have the same answers when they run apart. Before either check counts, it must pass the
//! program on small inputs where the reference says that it is right.

use std::sync::atomic::Ordering::Relaxed;

use engine::{Answer, Case, Mode, Outcome};
use judge::{Error, Fault, Run, Verdict};

use super::Examiner;
use crate::problem::{Evidence, Problem};

pub const UNSOUND: &str = "the output looked wrong without an answer, but the reference agrees with it. \
    If a case may depend on the ones before it, write `repeat` for `cases` in the spec";

/// What a check made of an output.
enum Opinion {
    /// It does not apply.
    None,
    Accepts,
    Objects(Box<Evidence>),
}

impl Examiner<'_> {
    pub(super) fn judge_unanswered(
        &self,
        case: &Case,
        mode: Mode,
        run: &Run,
    ) -> Result<Option<Outcome<Evidence>>, Error> {
        let is_ruled_out = self.is_check_sound.get() == Some(&false)
            || self.is_comparing_useless.load(Relaxed)
            || self.plain.helpers.reference().is_none();
        let Some(problem) = self.problem.filter(|_| !is_ruled_out) else { return Ok(None) };
        let Opinion::Objects(evidence) = self.opinion(case, mode, run)? else { return Ok(None) };
        if !self.is_check_sound.get_or_init(|| self.try_check(problem).unwrap_or(false)) {
            return Ok(None);
        }
        let mut outcome = evidence.into_outcome(None);
        if let Outcome::Failed(failure) = &mut outcome {
            failure.is_inferred = true;
        }
        Ok(Some(outcome))
    }

    /// Whether the check accepts some right outputs, and objects to none.
    fn try_check(&self, problem: &Problem) -> Result<bool, Error> {
        let mut has_accepted = false;
        for example in problem.examples() {
            let (seen, run) = self.plain.observe(&example, Mode::Warm)?;
            let (Outcome::Passed, Some(run)) = (seen.outcome, run) else { continue };
            match self.opinion(&example, Mode::Warm, &run)? {
                Opinion::None => {}
                Opinion::Accepts => has_accepted = true,
                Opinion::Objects(_) => return Ok(false),
            }
        }
        Ok(has_accepted)
    }

    fn opinion(&self, case: &Case, mode: Mode, run: &Run) -> Result<Opinion, Error> {
        let (comparison, output) = (&self.plain.judging(mode).comparison, &run.stdout[..]);
        let apart = match comparison.checker() {
            Some(_) => None,
            None => match self.output_apart(case, mode)? {
                None => return Ok(Opinion::None),
                apart => apart,
            },
        };
        let fault = match comparison.check_output(
            output,
            &case.text,
            Some(apart.as_deref().unwrap_or(output)),
        ) {
            Ok(Some(fault)) => fault,
            Ok(None) => return Ok(Opinion::Accepts),
            Err(Error::Helper(_)) => return Ok(Opinion::None),
            Err(error) => return Err(error),
        };
        let changes =
            "its output changes when the last case runs alone, so one of the two is wrong";
        let fault = if apart.is_some() { Fault::new(Verdict::WrongAnswer, changes) } else { fault };
        let other_outputs = apart.map(|output| ("the cases run apart".to_owned(), output));
        Ok(Opinion::Objects(Box::new(Evidence {
            actual: output.to_vec(),
            other_outputs: Vec::from_iter(other_outputs),
            ..Evidence::new(self.plain.program.name(), fault)
        })))
    }

    /// What it prints for the earlier cases of `case`, and then for the last one alone.
    fn output_apart(&self, case: &Case, mode: Mode) -> Result<Option<Vec<u8>>, Error> {
        let Some(parts) = case.values.as_ref().and_then(|values| values.apart()) else {
            return Ok(None);
        };
        let mut output = Vec::new();
        for part in parts {
            let part = Case { answer: Answer::Skipped, ..Case::of_text(part) };
            let run = self.plain.observe(&part, mode)?.1.filter(|run| run.fault.is_none());
            let Some(run) = run else { return Ok(None) };
            output.extend(run.stdout);
            if !output.ends_with(b"\n") {
                output.push(b'\n');
            }
        }
        Ok(Some(output))
    }
}
