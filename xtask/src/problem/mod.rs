//! A problem: where its inputs come from, what makes one valid, who knows the answer, and how an
//! output is judged. A built-in game, a spec and a generator are three ways to fill it in.

mod contestant;
mod evidence;
mod examiner;
mod helpers;
mod inputs;
mod judging;
mod memory;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use engine::{
    Answer, Case, Examine, Lens, Lessons, Mode, Origin, Plan, Proposal, Replay, Stage, Strategy,
    Tally,
};
use judge::text::excerpt;
use judge::{Error, Program};
use spec::Variable;

pub use contestant::Contestant;
pub use evidence::Evidence;
pub use examiner::{Examiner, Scrutiny};
pub use helpers::{Expected, Helpers, Oracle, Reference};
pub use inputs::Inputs;
pub use judging::Judging;

pub type Finding = engine::Finding<Evidence>;
pub type Observation = engine::Observation<Evidence>;

/// So many random inputs serve as examples, and three times as many tiny ones.
const EXAMPLES: usize = 10;
/// An example that the reference cannot answer in this time is of no use.
const EXAMPLE_PATIENCE: Duration = Duration::from_millis(100);
/// Only one in this many tiny inputs does, since neighbours are much alike.
const TINY_STEP: usize = 47;

pub const USES_FILES: &str =
    "It seems to read and write files. If it does, name them with `--io INPUT,OUTPUT`.";

pub struct Problem {
    /// Its counterexamples are saved in a folder of this name.
    pub name: String,
    /// The file of its spec or its generator, which tells it from other problems of that name.
    pub defined_in: Option<PathBuf>,
    pub inputs: Box<dyn Inputs>,
    pub helpers: Helpers,
    pub judging: Judging,
}

impl Problem {
    pub fn contestant(&self, program: Program) -> Contestant<'_> {
        Contestant::new(program, &self.judging, &self.helpers)
    }

    /// Every strategy of a search for a failure of `program`, or of the built-in solvers.
    pub fn plan(&self, program: Option<&Program>) -> Plan<'_, Evidence> {
        let programs = program.into_iter().chain(self.helpers.reference().map(|it| &it.program));
        let dictionary = engine::dictionary(programs.flat_map(Program::sources).map(Vec::as_slice));
        let mut plan = with_replays(|| self.inputs.strategies());
        plan.extend(self.inputs.learning_strategies(dictionary));
        plan
    }

    /// A few small inputs, to find out how the helpers behave.
    pub fn examples(&self) -> Vec<Case> {
        let hurried = |case| Case { answer: Answer::Within(EXAMPLE_PATIENCE), ..case };
        let chosen = |mut strategy: Box<dyn Strategy<'_, _> + '_>| {
            let (step, count) = match strategy.stage() {
                Stage::Bounds | Stage::Largest => return None,
                Stage::Tiny => (TINY_STEP, 3 * EXAMPLES),
                _ => (1, EXAMPLES),
            };
            let proposals = strategy.propose(&Lessons::default()).ok()??.step_by(step).take(count);
            Some(Vec::from_iter(proposals.flat_map(Proposal::make).map(hurried)))
        };
        self.inputs.strategies().into_iter().filter_map(chosen).flatten().collect()
    }

    /// The variables that went further than the reference could, each with its highest level in an
    /// answered input and in any.
    pub fn beyond_reach<'a>(
        &'a self,
        tally: &'a Tally,
    ) -> impl Iterator<Item = (&'a Variable, u128, u128)> {
        let levels = self.inputs.variables().iter().zip(&tally.answered_levels).zip(&tally.levels);
        let levels = levels.map(|((variable, answered), any)| (variable, *answered, *any));
        levels.filter(|(_, answered, any)| tally.checked < tally.cases() && answered < any)
    }

    /// The promises about `case` that nothing has checked. A sample keeps them all.
    pub fn unchecked(&self, case: &Case) -> Vec<String> {
        let is_vouched_for =
            !self.helpers.leave_promises_open() || matches!(case.origin, Origin::Sample(_));
        if is_vouched_for { Vec::new() } else { self.inputs.unchecked().to_vec() }
    }

    /// What the user should know about the helpers, once a search is over.
    pub fn warnings(&self) -> Vec<String> {
        let crash = self.helpers.reference().and_then(Reference::warning);
        self.inputs.warnings().into_iter().chain(crash).collect()
    }

    /// Checks a text that cairn did not make. The inner error says why it is not valid.
    pub fn read(&self, text: Vec<u8>) -> Result<Result<Case, String>, Error> {
        Ok(match self.inputs.read(text) {
            Ok(case) => self.helpers.validate(&case, Mode::Cold)?.rejection.map_or(Ok(case), Err),
            invalid => invalid,
        })
    }

    /// The answer to `case` for a test on disk. The reference runs cold, with all its time.
    pub fn answer_to_keep(&self, case: &Case) -> Result<Expected, Error> {
        let case = Case { patience: Duration::MAX, ..case.clone().without_hurry() };
        let answered = self.helpers.answer(&case, Mode::Cold).and_then(|(expected, _)| {
            let is_new = expected.text().is_some() && case.answer.given().is_none();
            self.helpers.reference().filter(|_| is_new).map_or(Ok(()), |it| it.audit(&case))?;
            Ok(expected)
        });
        answered.map_err(|error| about(&case, "could not be answered", error))
    }

    /// Whether the reference's answer to `case` and a `stored` one cannot both be right.
    pub fn disowns(&self, case: &Case, stored: &[u8]) -> Result<bool, Error> {
        let (expected, _) = self.helpers.answer(case, Mode::Cold)?;
        let Some(answer) =
            expected.text().filter(|it| ***it != *stored && self.judging.interactor.is_none())
        else {
            return Ok(false);
        };
        let comparison = self.judging.comparison.cold();
        let rejects = |answer_file| comparison.check_output(answer, &case.text, Some(answer_file));
        // An answer may hold only hints for the checker, and then it is rejected either way.
        Ok(rejects(stored)?.is_some() && rejects(answer)?.is_none())
    }

    /// Fails if the checker rejects the reference's output, as well as the one in `evidence`. An
    /// answer that the checker never accepts may be a mere hint for it, and then it does not fail.
    pub fn require_agreement(&self, evidence: &Evidence) -> Result<(), engine::Error> {
        let reference = self.helpers.reference().filter(|_| evidence.is_answer_rejected);
        let Some(reference) = reference else { return Ok(()) };
        let comparison = self.judging.comparison.cold();
        let accepts_answer = |case: Case| {
            let answer = self.helpers.answer(&case, Mode::Cold).ok()?.0.text()?.clone();
            Some(comparison.check_output(&answer, &case.text, Some(&answer)).ok()?.is_none())
        };
        let is_an_output = evidence.expected.as_deref() == Some(&evidence.actual)
            || self.examples().into_iter().any(|other| accepts_answer(other) == Some(true));
        if !is_an_output {
            return Ok(());
        }
        let remarks = format!(
            "So one of the two is wrong. Of the solution, it says: {}",
            evidence.fault.detail
        );
        Err(engine::Error::Refuted(
            reference.blame("the checker rejects its answer", &remarks).to_string(),
        ))
    }
}

/// The `strategies`, after the replays and with some of all their inputs run through each lens.
pub fn with_replays<'a>(strategies: impl Fn() -> Plan<'a, Evidence>) -> Plan<'a, Evidence> {
    let plain = || {
        let mut plan = strategies();
        plan.insert(0, Box::new(Replay::default()));
        plan
    };
    let examined = [Lens::Sanitized, Lens::Traced].map(|lens| Examine::boxed(lens, plain()));
    plain().into_iter().chain(examined).collect()
}

/// A helper as it runs in `mode`, with at most this much `patience`.
pub fn in_mode(helper: &Program, mode: Mode, patience: Duration) -> Program {
    let helper = helper.with_cpu_limit(patience.min(helper.cpu_limit()));
    if mode.has_warm_helpers() { helper } else { helper.cold() }
}

/// `case`, with `answer` as the one that it is held against.
pub fn with_answer(case: Case, answer: Option<impl Into<Arc<[u8]>>>) -> Case {
    Case { answer: answer.map_or(Answer::Required, |text| Answer::Given(text.into())), ..case }
}

/// An input as a message shows it: indented, and shortened if it is long.
pub fn quoted(text: &[u8]) -> String {
    format!("  {}", excerpt(text, 20, 200).replace('\n', "\n  "))
}

/// Puts the input, where it came from, and what `happened` to it in front of `error`.
pub fn about(case: &Case, happened: &str, error: Error) -> Error {
    let shown = quoted(&case.text);
    match (error.after(format_args!("{} {happened}:\n{shown}\n", case.origin)), &case.origin) {
        (Error::Setup(message), Origin::Saved(_)) => Error::Setup(format!(
            "{message}\nIf that input was saved for another problem, give each problem a --name."
        )),
        (error, _) => error,
    }
}
