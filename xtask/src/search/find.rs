//! Runs the planned inputs until one fails.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use judge::Error;

use super::schedule::Schedule;
use super::{Found, Ordered, Search, Shrunk, Stop};
use crate::problem::{Invalid, Mode, Part, Recipe, Stage, Test, Trial, about};

/// How many inputs are run ahead of the count.
const ROUND_LENGTH: usize = 16_384;

/// What a search ran, up to and including the first failing input.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Coverage {
    cases: [u64; Stage::ALL.len()],
    cut_short: Vec<Stage>,
    /// How many inputs the subject was given.
    pub inputs: u64,
    /// How many cases had their output judged.
    pub checked: u64,
    /// How many inputs the validator filtered out.
    pub rejected: u64,
    /// What it said of the first one. That may show that it crashed instead.
    pub first_rejection: Option<String>,
    /// How many timeouts went away when the input ran alone.
    pub false_timeouts: u64,
    pub largest_size: u64,
    pub largest_checked_size: u64,
}

impl Coverage {
    pub fn cases(&self) -> u64 {
        self.cases.iter().sum()
    }

    pub fn cases_in(&self, stage: Stage) -> u64 {
        self.cases[stage as usize]
    }

    /// Whether the search stopped with some of this stage still to run.
    pub fn was_cut_short(&self, stage: Stage) -> bool {
        self.cut_short.contains(&stage)
    }

    fn add(&mut self, stage: Stage, cases: u64, size: u64, is_checked: bool) {
        self.cases[stage as usize] += cases;
        self.inputs += 1;
        self.largest_size = self.largest_size.max(size);
        if is_checked {
            self.checked += cases;
            self.largest_checked_size = self.largest_checked_size.max(size);
        }
    }
}

#[derive(Debug)]
pub struct Finding {
    pub coverage: Coverage,
    pub found: Result<Option<Found>, Error>,
}

/// What came of one input, with the number of its cases.
enum Outcome {
    Pass { cases: u64, size: u64, is_checked: bool },
    Fail { cases: u64, test: Arc<Test>, trial: Box<Trial> },
    Invalid(Invalid),
}

impl Search<'_> {
    pub fn find(&self, plan: Vec<Part>, stop: Stop) -> Finding {
        let (mut schedule, mut coverage) = (Schedule::new(stop), Coverage::default());
        let mut stages = plan.into_iter();
        let found = stages.find_map(|part| {
            self.find_in(part.stage, schedule.admit(part), &mut coverage).transpose()
        });
        // After a failure, how far the other threads had got is a matter of chance.
        if !matches!(found, Some(Ok(_))) {
            coverage.cut_short = schedule.cut_short;
        }
        Finding { coverage, found: found.transpose() }
    }

    fn find_in<'a>(
        &self,
        stage: Stage,
        recipes: impl Iterator<Item = Recipe<'a>> + Send,
        coverage: &mut Coverage,
    ) -> Result<Option<Found>, Error> {
        // Time and memory matter at the bounds, so those must be what a judge would measure.
        let is_cold = matches!(stage, Stage::Replayed | Stage::Bounds);
        let mode = if is_cold { Mode::Cold } else { Mode::Quick };
        let recipes = recipes.inspect(|recipe| _ = self.cases.fetch_add(recipe.cases, Relaxed));
        let is_urgent = |outcome: &_| matches!(outcome, Ok(Outcome::Fail { .. }) | Err(_));
        let mut outcomes =
            Ordered::new(recipes, ROUND_LENGTH, |recipe| self.try_one(recipe, mode), is_urgent);

        while let Some(outcome) = outcomes.next() {
            match outcome.and_then(|outcome| self.count(stage, outcome, coverage)) {
                Ok(None) => {}
                // Ctrl-C must not lose a failure that was only waiting for an earlier, slower input.
                Err(Error::Interrupted) => {
                    let is_certain = |outcome: &Outcome| matches!(outcome, Outcome::Fail { trial, .. } if !trial.timed_out());
                    let waiting = outcomes.into_finished().flatten().find(is_certain);
                    return self.count(stage, waiting.ok_or(Error::Interrupted)?, coverage);
                }
                result => return result,
            }
        }
        Ok(None)
    }

    fn try_one(&self, recipe: Recipe, mode: Mode) -> Result<Outcome, Error> {
        self.unless_interrupted()?;
        let cases = recipe.cases;
        let test = match self.problem.test(recipe.make()?)? {
            Ok(test) => test,
            Err(invalid) => return Ok(Outcome::Invalid(invalid)),
        };
        let trial = self.subject.run(&test, mode);
        let trial = trial.map_err(|error| about(&test.input, "could not be judged", error))?;
        Ok(match trial.failure {
            Some(_) => Outcome::Fail { cases, test: Arc::new(test), trial: Box::new(trial) },
            None => Outcome::Pass { cases, size: test.input.size, is_checked: trial.is_checked },
        })
    }

    /// Adds `outcome` to the coverage, and gives its failure if that is confirmed.
    fn count(
        &self,
        stage: Stage,
        outcome: Outcome,
        coverage: &mut Coverage,
    ) -> Result<Option<Found>, Error> {
        match outcome {
            Outcome::Pass { cases, size, is_checked } => {
                coverage.add(stage, cases, size, is_checked)
            }
            Outcome::Invalid(Invalid(why)) => {
                coverage.rejected += 1;
                coverage.first_rejection.get_or_insert(why);
            }
            Outcome::Fail { cases, test, trial } => {
                let mode = trial.failure.as_deref().map_or(Mode::Cold, Mode::to_repeat);
                let trial = self.subject.confirm(&test, *trial, mode)?;
                coverage.add(stage, cases, test.input.size, trial.is_checked);
                coverage.false_timeouts += u64::from(trial.failure.is_none());
                return Ok(trial.failure.map(|failure| Found {
                    test,
                    failure: *failure,
                    shrunk: Shrunk::No,
                    flaky: false,
                    setback: None,
                }));
            }
        }
        Ok(None)
    }
}
