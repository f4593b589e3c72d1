//! The one search loop: run the planned inputs until one fails, then shrink it.
//!
//! It knows no game and no process, and it prints nothing. For a given plan and number of cases,
//! its result does not depend on the number of threads.

mod edits;
mod failure;
mod grain;
mod queue;
mod schedule;
mod shrink;
#[cfg(test)]
pub mod testing;

use std::hash::Hash;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use judge::{Error, Runner};

pub use edits::Edits;
pub use failure::Failure;
pub use grain::{Grain, steps};
use queue::Queue;
pub use schedule::{Coverage, Part, Stage, Stop};
use schedule::{Planned, Schedule};
pub use shrink::{Shrunk, batch_size};

/// What a problem supplies: inputs, and ways to make one smaller.
pub trait Inputs: Sync {
    /// All that a [`Subject`] is given in one run.
    type Input: Clone + Hash + Send + Sync;
    /// Stands for an input in the plan. Planning is serial, so this is cheap to produce.
    type Recipe: Send;

    /// The input for `recipe`, with no more than `cases` cases.
    fn make(&self, recipe: &Self::Recipe, cases: u64) -> Result<Self::Input, Error>;

    /// The changes of this size that may simplify `input`.
    fn edits<'a>(&'a self, input: &'a Self::Input, grain: Grain) -> Edits<'a, Self::Input>;

    /// A strict order with no endless descent.
    fn is_simpler(&self, input: &Self::Input, than: &Self::Input) -> bool;

    /// Every valid input of a smaller size, smallest first, if they can be listed.
    fn smaller(&self, than: &Self::Input) -> Option<impl Iterator<Item = Self::Input> + Send>;
}

/// Who is being tested, together with whatever knows the right answer.
pub trait Subject<Input>: Sync {
    /// An error is never the subject's fault.
    fn test(&self, input: &Input) -> Result<Option<Failure>, Error>;
}

/// A failing input.
#[derive(Debug, Clone)]
pub struct Found<Input> {
    pub input: Input,
    pub failure: Failure,
    pub shrunk: Shrunk,
    pub flaky: bool,
}

/// All that a search learned.
#[derive(Debug)]
pub struct Outcome<Input> {
    /// Up to and including the first failing input.
    pub coverage: Coverage,
    pub found: Option<Found<Input>>,
    /// What cut the search or the shrinking short.
    pub error: Option<Error>,
}

/// Counters that another thread may read while a search runs.
#[derive(Debug, Default)]
pub struct Progress {
    pub cases: AtomicU64,
    pub shrink_runs: AtomicU64,
    /// Timeouts that went away when the input ran alone.
    pub false_timeouts: AtomicU64,
}

pub struct Search<'a, I, S> {
    pub inputs: &'a I,
    pub subject: &'a S,
    pub runner: &'a Runner,
    pub progress: &'a Progress,
    /// The most runs for editing a failure, and again for trying all smaller inputs.
    pub shrink_runs: u64,
}

/// A failure with whatever its test adds, or the error that kept the test from a verdict.
type Hit<Extra> = Result<(Extra, Failure), Error>;

/// How often the final input must fail again. A coin-flip bug passes this once in 64 times.
const FINAL_REPEATS: usize = 6;

impl<I: Inputs, S: Subject<I::Input>> Search<'_, I, S> {
    pub fn run(&self, plan: Vec<Part<'_, I::Recipe>>, stop: Stop) -> Outcome<I::Input> {
        let mut schedule = Schedule::new(plan, stop, &self.progress.cases);
        let test = |planned: &Planned<I::Recipe>| {
            let input = self.inputs.make(&planned.recipe, planned.cases)?;
            Ok(self.test(&input)?.map(|failure| (input, failure)))
        };
        // Stages differ widely in cost, so each starts afresh with small helpings.
        while let Some(first) = schedule.next_stage().map(|stage| self.first_failure(stage, test)) {
            match first {
                None => {}
                Some((planned, Err(error))) => {
                    return Outcome { coverage: planned.before, found: None, error: Some(error) };
                }
                Some((planned, Ok((input, failure)))) => {
                    let mut found = Found { input, failure, shrunk: Shrunk::No, flaky: false };
                    let error = self.pin_down(&mut found).err();
                    return Outcome { coverage: planned.after(), found: Some(found), error };
                }
            }
        }
        Outcome { coverage: schedule.coverage(), found: None, error: None }
    }

    /// Leaves the best that is known in `found`, even on an error.
    fn pin_down(&self, found: &mut Found<I::Input>) -> Result<(), Error> {
        found.flaky = !self.repeats(&found.input, &found.failure, 1)?;
        if found.flaky {
            return Ok(());
        }
        let original = found.clone();
        self.shrink(found)?;
        found.flaky = !self.repeats(&found.input, &found.failure, FINAL_REPEATS)?;
        // A large input that always fails is worth more than a small one that failed by chance.
        if found.flaky && self.repeats(&original.input, &original.failure, FINAL_REPEATS)? {
            *found = Found { shrunk: Shrunk::Undone, ..original };
        }
        Ok(())
    }

    fn repeats(&self, input: &I::Input, failure: &Failure, times: usize) -> Result<bool, Error> {
        // Repeating a timeout is left to `first_failure`.
        for _ in (0..times).filter(|_| !failure.is_timeout()) {
            if !self.test(input)?.is_some_and(|again| again.is_like(failure)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The earliest item on which `test` fails or errs. A timeout counts only if it happens again
    /// with nothing else of ours running.
    fn first_failure<T: Send, Extra: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        test: impl Fn(&T) -> Result<Option<(Extra, Failure)>, Error> + Sync,
    ) -> Option<(T, Hit<Extra>)> {
        // Ctrl-C must not lose a failure that was only waiting for an earlier, slower item.
        let was_cut_off = |hit: &Hit<Extra>| matches!(hit, Err(Error::Interrupted));
        let mut queue = Queue::new(items);
        loop {
            let (item, result) = queue.find_map(|item| test(item).transpose(), was_cut_off)?;
            if !result.as_ref().is_ok_and(|(_, failure)| failure.is_timeout()) {
                return Some((item, result));
            }
            if let Some(alone) = test(&item).transpose() {
                return Some((item, alone));
            }
            self.progress.false_timeouts.fetch_add(1, Relaxed);
        }
    }

    fn test(&self, input: &I::Input) -> Result<Option<Failure>, Error> {
        self.unless_interrupted()?;
        self.subject.test(input)
    }

    fn unless_interrupted(&self) -> Result<(), Error> {
        if self.runner.is_interrupted() { Err(Error::Interrupted) } else { Ok(()) }
    }
}
