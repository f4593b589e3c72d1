//! The executor for someone's program: it runs one case once, and judges what the program did.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use engine::{
    Answer, Case, Cost, Executor, Failure, Feature, HelperTrouble, Mode, Origin, Outcome, Overrun,
    Party, Symptom, Timing,
};
use judge::{Error, Fault, Interactor, Message, Program, Run, Verdict};

use super::{Evidence, Expected, Helpers, Judging, Observation, USES_FILES, about};
use crate::errors::to_engine;

const WAITS: &str = "It was waiting, not computing. In C or C++, a write past the end of an array can \
    cause that; try --sanitize.";

pub struct Contestant<'a> {
    pub program: Program,
    judging: &'a Judging,
    cold_judging: Judging,
    pub(super) helpers: &'a Helpers,
    /// What it printed first, and whether it has printed anything else since.
    first_output: OnceLock<Vec<u8>>,
    has_varied: AtomicBool,
}

impl<'a> Contestant<'a> {
    pub fn new(program: Program, judging: &'a Judging, helpers: &'a Helpers) -> Self {
        let (first_output, has_varied) = Default::default();
        Self { program, judging, cold_judging: judging.cold(), helpers, first_output, has_varied }
    }

    /// Another build of the same program, judged in the same way.
    pub(super) fn with_program(&self, program: Program) -> Self {
        Self::new(program, self.judging, self.helpers)
    }

    pub(super) fn judging(&self, mode: Mode) -> &Judging {
        if mode.has_warm_helpers() { self.judging } else { &self.cold_judging }
    }

    /// What it printed, if that was the same for every input.
    pub fn constant_output(&self) -> Option<&[u8]> {
        self.first_output.get().filter(|_| !self.has_varied.load(Relaxed)).map(Vec::as_slice)
    }

    /// Whether every output so far was empty. Two silent programs agree, but prove nothing.
    pub fn is_silent(&self) -> bool {
        self.constant_output().is_some_and(|output| output.trim_ascii().is_empty())
    }

    /// Runs `case` once. There is no run if it is invalid. A helper that fails is an [`Error::Helper`].
    pub fn observe(&self, case: &Case, mode: Mode) -> Result<(Observation, Option<Run>), Error> {
        let validation = self.helpers.validate(case, mode)?;
        if let Some(why) = validation.rejection {
            return Ok((Outcome::Invalid(why).into(), None));
        }
        // An interactor may time the dialogue, so it is as cold as the program.
        let is_measured = mode == Mode::Measured && self.judging.interactor.is_some();
        let judging = self.judging(if is_measured { Mode::Cold } else { mode });
        let was_warm = mode == Mode::Warm
            && (self.program.is_warm()
                || judging.interactor.iter().any(|it| it.program().is_warm()));
        let early =
            judging.interactor.as_ref().map(|_| self.helpers.answer(case, mode)).transpose()?;
        let (run, transcript) = self.start(case, early.as_ref().map(|it| &it.0), mode, judging)?;
        let answer = || self.helpers.answer(&with_time_of(&run, case), mode);
        let answered = early.map_or_else(answer, Ok);
        if let Some(why) = self.helpers.broken_promise(case, &answered) {
            return Ok((Outcome::Invalid(why).into(), None));
        }
        let (expected, reference) = answered?;
        let limit = self.program.cpu_limit();
        let answer_time = if let Some(Timing::Took(time) | Timing::TookCold(time)) = reference {
            time
        } else {
            Duration::ZERO
        };
        let cost = Cost {
            cpu: run.cpu,
            memory_kib: run.memory_kib,
            is_near_limit: run.cpu > limit / 2,
            helpers: answer_time.max(validation.cpu),
            reference,
            other_build: None,
            steps: run.trace.as_ref().map(|trace| trace.steps),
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
                actual: run.stdout.clone(),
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
        Ok((Observation { outcome, cost, features: features(case, &run), was_warm }, Some(run)))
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
        expected: Option<&Expected>,
        mode: Mode,
        judging: &Judging,
    ) -> Result<(Run, Option<Vec<Message>>), Error> {
        let limit = self.program.cpu_limit();
        let program = match mode {
            Mode::Warm => &self.program,
            Mode::Measured | Mode::Cold => &self.program.cold(),
            Mode::Overtime => &self.program.cold().with_cpu_limit(Overrun::CLEAR_MARGIN * limit),
        };
        let (mut run, transcript) = match &judging.interactor {
            Some(interactor) => {
                let answer = expected.and_then(Expected::text).map(|text| &text[..]);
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
        let reference = self.helpers.reference().filter(|_| case.answer.given().is_none());
        reference.filter(|_| is_compared).inspect(|it| it.forget(case));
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
            reference.map_or(Ok(()), |reference| reference.audit(case))?;
        }
        Ok(Some(failure))
    }
}

/// `case`, with more time for the reference where the program itself needs some. A right solution
/// that serves as a reference is then never cut off for being as slow as the wrong one.
fn with_time_of(run: &Run, case: &Case) -> Case {
    let answer = match case.answer {
        Answer::Within(time) if run.fault.is_none() => {
            Answer::Within(time.saturating_add(2 * run.cpu))
        }
        ref other => other.clone(),
    };
    Case { answer, ..case.clone() }
}

fn features(case: &Case, run: &Run) -> Vec<Feature> {
    let marks = run.trace.iter().flat_map(|trace| trace.marks.iter().enumerate());
    let sites =
        marks.filter(|(_, mark)| **mark != 0).map(|(site, mark)| Feature::Site(site, *mark));
    let bounds = case.bounds_reached().into_iter().map(Feature::Bound);
    bounds.chain(Feature::of_output(&run.stdout)).chain(sites).collect()
}

/// What the engine is told of a run that gave this `result`.
pub(super) fn conclude(
    case: &Case,
    result: Result<Observation, Error>,
) -> Result<Observation, engine::Error> {
    let trouble = |happened, message: String, has_hung| {
        let report = about(case, happened, Error::Setup(message.clone())).to_string();
        Ok(Outcome::HelperFailed(Box::new(HelperTrouble { message, report, has_hung })).into())
    };
    match result {
        // A generator that breaks the rules is a broken set-up, not a case to pass over.
        Ok(Observation { outcome: Outcome::Invalid(why), .. }) if case.origin != Origin::Cairn => {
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
        conclude(case, self.observe(case, mode).map(|(seen, _)| seen))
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

    fn stay_cold(&self, party: Party) {
        let Judging { comparison, interactor } = self.judging;
        match party {
            Party::Program => interactor
                .iter()
                .map(Interactor::program)
                .chain([&self.program])
                .for_each(Program::stay_cold),
            Party::Helpers => {
                self.helpers.programs().chain(comparison.checker()).for_each(Program::stay_cold)
            }
        }
    }

    fn is_interrupted(&self) -> bool {
        self.program.runner().is_interrupted()
    }
}
