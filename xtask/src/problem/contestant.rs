//! The executor for someone's program: it runs one case once, and judges what the program did.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use engine::{
    Case, Cost, Executor, Failure, Feature, HelperTrouble, Mode, Origin, Outcome, Overrun, Symptom,
};
use judge::{Error, Fault, Message, Program, Run, Verdict};

use super::{Evidence, Expected, Helpers, Judging, Observation, USES_FILES, about};
use crate::errors::to_engine;

const WAITS: &str = "It was waiting, not computing. In C or C++, a write past the end of an array can \
    cause that; try --sanitize.";

pub struct Contestant<'a> {
    pub program: Program,
    judging: &'a Judging,
    cold_judging: Judging,
    helpers: &'a Helpers,
    /// What it printed first, and whether it has printed anything else since.
    first_output: OnceLock<Vec<u8>>,
    has_varied: AtomicBool,
}

impl<'a> Contestant<'a> {
    pub fn new(program: Program, judging: &'a Judging, helpers: &'a Helpers) -> Self {
        let (first_output, has_varied) = Default::default();
        Self { program, judging, cold_judging: judging.cold(), helpers, first_output, has_varied }
    }

    /// What it printed, if that was the same for every input.
    pub fn constant_output(&self) -> Option<&[u8]> {
        self.first_output.get().filter(|_| !self.has_varied.load(Relaxed)).map(Vec::as_slice)
    }

    /// Whether every output so far was empty. Two silent programs agree, but prove nothing.
    pub fn is_silent(&self) -> bool {
        self.constant_output().is_some_and(|output| output.trim_ascii().is_empty())
    }

    /// Runs `case` once, and gives its stderr, which an observation holds only for a failure.
    /// A helper that fails is an [`Error::Helper`].
    pub fn observe(&self, case: &Case, mode: Mode) -> Result<(Observation, Vec<u8>), Error> {
        let validation = self.helpers.validate(case, mode)?;
        if let Some(why) = validation.rejection {
            return Ok((Outcome::Invalid(why).into(), Vec::new()));
        }
        let (expected, answer_time) = self.helpers.answer(case, mode)?;
        let judging = if mode == Mode::Warm { self.judging } else { &self.cold_judging };
        let was_warm = mode == Mode::Warm
            && (self.program.is_warm()
                || judging.interactor.iter().any(|it| it.program().is_warm()));
        let (run, transcript) = self.start(case, &expected, mode, judging)?;
        let limit = self.program.cpu_limit();
        let cost = Cost {
            cpu: run.cpu,
            memory_kib: run.memory_kib,
            is_near_limit: run.cpu > limit / 2,
            helpers: answer_time.max(validation.cpu),
        };
        let is_compared = match expected {
            Expected::Known(_) => transcript.is_none() || judging.has_checker(),
            Expected::Absent => judging.has_checker(),
            Expected::OutOfReach => false,
        };
        let answer = expected.text().map(|text| &text[..]);
        let fault = match is_compared {
            true => judging.comparison.check(&run, &case.text, answer)?,
            false => run.fault.clone(),
        };
        let outcome = match fault {
            None if is_compared || transcript.is_some() => Outcome::Passed,
            None => Outcome::Unchecked,
            Some(fault) => Evidence {
                is_answer_rejected: run.fault.is_none() && rejects(judging, case, answer)?,
                expected: expected.text().cloned(),
                actual: run.stdout,
                stderr: run.stderr.clone(),
                transcript,
                ..Evidence::new(self.program.name(), fault)
            }
            .into_outcome((run.cpu > limit).then_some(Overrun { limit, used: run.cpu })),
        };
        if let (Outcome::Failed(failure), Some(reference)) = (&outcome, self.helpers.reference())
            && matches!(failure.symptom, Symptom::WrongAnswer)
            && reference.answers_elsewhere()
            && case.answer.given().is_none()
            && !judging.needs_no_answer()
        {
            return Err(reference.blame("it printed nothing", USES_FILES));
        }
        let features = case.bounds_reached().into_iter().map(Feature::Bound).collect();
        Ok((Observation { outcome, cost, features, was_warm }, run.stderr))
    }

    /// Sentences on flags that may be missing, if `failure` looks like their absence.
    pub fn hints(&self, failure: &Failure<Evidence>) -> Vec<String> {
        let Evidence { expected, actual, transcript: None, .. } = &failure.evidence else {
            return Vec::new();
        };
        let answer = expected.as_ref().filter(|_| matches!(failure.symptom, Symptom::WrongAnswer));
        let advice = answer.and_then(|answer| self.judging.comparison.advice(actual, answer));
        let is_same = |run: Run| run.stdout == *actual;
        let ignores_stdin =
            || actual.is_empty() || self.program.cold().run(&[], b"").is_ok_and(is_same);
        let uses_files = self.program.seems_to_use_files() && ignores_stdin();
        let guesses =
            [(uses_files, USES_FILES), (matches!(failure.symptom, Symptom::Stuck), WAITS)];
        let guesses = guesses.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
        advice.into_iter().chain(guesses).collect()
    }

    /// A run in overtime gets the verdict that it would have got under the real limit.
    fn start(
        &self,
        case: &Case,
        expected: &Expected,
        mode: Mode,
        judging: &Judging,
    ) -> Result<(Run, Option<Vec<Message>>), Error> {
        let limit = self.program.cpu_limit();
        let program = match mode {
            Mode::Warm => &self.program,
            Mode::Cold => &self.program.cold(),
            Mode::Overtime => &self.program.cold().with_cpu_limit(Overrun::CLEAR_MARGIN * limit),
        };
        let (mut run, transcript) = match &judging.interactor {
            Some(interactor) => {
                let answer = expected.text().map(|text| &text[..]);
                let dialogue = interactor.converse(program, &case.text, answer)?;
                (dialogue.run, Some(dialogue.transcript))
            }
            None => (program.run(&[], &case.text)?, None),
        };
        if mode == Mode::Overtime && run.cpu > limit {
            let detail = format!("over {} s of CPU time", limit.as_secs_f32());
            run.fault = Some(Fault::new(Verdict::TimeLimit, detail));
        }
        let is_new = *self.first_output.get_or_init(|| run.stdout.clone()) != run.stdout;
        self.has_varied.fetch_or(is_new || transcript.is_some(), Relaxed);
        Ok((run, transcript))
    }

    fn judge_again(
        &self,
        case: &Case,
        mut failure: Failure<Evidence>,
    ) -> Result<Option<Failure<Evidence>>, Error> {
        let evidence = &mut failure.evidence;
        let is_compared =
            matches!(failure.symptom, Symptom::WrongAnswer) && evidence.transcript.is_none();
        self.helpers.reference().filter(|_| is_compared).inspect(|it| it.forget(case));
        match self.helpers.answer(case, Mode::Cold) {
            Ok((Expected::Known(text), _)) => evidence.expected = Some(text),
            Ok(_) | Err(Error::Helper(_)) => {}
            Err(error) => return Err(error),
        }
        if is_compared {
            let (comparison, answer) =
                (&self.cold_judging.comparison, evidence.expected.as_deref());
            let fault = comparison.check_output(&evidence.actual, &case.text, answer)?;
            let Some(fault) = fault else { return Ok(None) };
            evidence.fault = fault;
            self.helpers.reference().map_or(Ok(()), |reference| reference.audit(case))?;
        }
        Ok(Some(failure))
    }
}

/// Whether the checker would reject the answer itself.
fn rejects(judging: &Judging, case: &Case, answer: Option<&[u8]>) -> Result<bool, Error> {
    let Some(output) = answer.filter(|_| judging.has_checker()) else { return Ok(false) };
    match judging.comparison.check_output(output, &case.text, answer) {
        Ok(fault) => Ok(fault.is_some()),
        // An answer may hold only hints for the checker, and not be an output at all.
        Err(Error::Helper(_)) => Ok(false),
        Err(error) => Err(error),
    }
}

impl Executor<Evidence> for Contestant<'_> {
    fn run(&self, case: &Case, mode: Mode) -> Result<Observation, engine::Error> {
        let trouble = |happened, message: String, has_hung| {
            let report = about(case, happened, Error::Setup(message.clone())).to_string();
            Ok(Outcome::HelperFailed(Box::new(HelperTrouble { message, report, has_hung })).into())
        };
        match self.observe(case, mode).map(|(seen, _)| seen) {
            // A generator that breaks the rules is a broken set-up, not a case to pass over.
            Ok(Observation { outcome: Outcome::Invalid(why), .. })
                if case.origin != Origin::Cairn =>
            {
                trouble("does not pass the validator", why, false)
            }
            Ok(observation) => Ok(observation),
            Err(Error::Helper(failure)) => {
                let has_hung = failure.fault.verdict != Verdict::RuntimeError;
                trouble("could not be judged", failure.to_string(), has_hung)
            }
            Err(error) => Err(to_engine(about(case, "could not be judged", error))),
        }
    }

    fn review(
        &self,
        case: &Case,
        failure: Failure<Evidence>,
    ) -> Result<Option<Failure<Evidence>>, engine::Error> {
        self.judge_again(case, failure).map_err(|error| match error {
            Error::Helper(failure) => engine::Error::Refuted(failure.to_string()),
            error => to_engine(error),
        })
    }

    fn stay_cold(&self) {
        let helpers = self.helpers.programs().chain(self.judging.programs());
        helpers.chain([&self.program]).for_each(Program::stay_cold);
    }

    fn is_interrupted(&self) -> bool {
        self.program.runner().is_interrupted()
    }
}
