//! Looks for a smaller input that fails in the same way, and checks that the failure repeats.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use judge::{Error, HelperFailure, Verdict};

use super::{Found, Ordered, Search};
use crate::problem::{Answer, Failure, Input, Mode, Need, Recipe, Test};

/// How often the final input must fail again. A coin-flip bug passes this once in 64 times.
const FINAL_REPEATS: usize = 6;
/// Past this size, nobody reads the answer to an input that crashes.
const LARGEST_ANSWERED: u64 = 1000;
/// How many inputs are tried ahead of the one whose result is needed next.
pub(super) const ROUND_LENGTH: usize = 256;

/// The most that shrinking may spend.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// For editing the input, and again for trying all smaller inputs.
    pub runs: u64,
    pub time: Option<Duration>,
}

/// How far shrinking got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shrunk {
    /// It was not tried.
    No,
    /// Ctrl-C or an error stopped it.
    Unfinished,
    OutOfRuns,
    OutOfTime,
    /// It led to an input that fails only by chance, and was undone.
    Undone,
    /// Smaller inputs time out narrowly, or not at all.
    NearTheLimit,
    /// The input cannot be edited. It is the shortest failure among this many further seeds.
    AmongSeeds(usize),
    /// No edit helps, but the smaller inputs are too many to try.
    Locally,
    /// Every smaller valid input was tried.
    Minimal,
}

/// What came of trying one smaller input.
pub(super) enum Attempt {
    FailsAlike(Box<(Test, Failure)>),
    /// It passes, is invalid, or fails in another way.
    Miss,
    /// It times out, where the failure that is being shrunk does not.
    SlowMiss,
    /// It times out, but not by a clear margin.
    NarrowTimeout,
    HelperFailed(Box<HelperFailure>),
    /// The time for shrinking was over, so it did not run.
    TooLate,
}

pub(super) struct Shrinker<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) runs: u64,
    deadline: Option<Instant>,
    original: Found,
    keep: &'a (dyn Fn(&Found) + Sync),
}

impl Search<'_> {
    /// Calls `keep` with each smaller failure. It leaves the best one in `found`, even on an error.
    pub fn shrink(
        &self,
        found: &mut Found,
        budget: Budget,
        keep: &(dyn Fn(&Found) + Sync),
    ) -> Result<(), Error> {
        let deadline = budget.time.map(|time| Instant::now() + time);
        let original = found.clone();
        let shrinker = Shrinker { search: self, runs: budget.runs, deadline, original, keep };

        found.shrunk = if budget.runs == 0 { Shrunk::No } else { Shrunk::Unfinished };
        found.flaky = !shrinker.repeats(found, 1)?;
        if found.flaky {
            found.shrunk = Shrunk::No;
            return Ok(());
        }
        if budget.runs > 0 {
            found.shrunk = shrinker.reduce(found)?;
            shrinker.add_answer(found)?;
        }
        found.flaky = !shrinker.repeats(found, FINAL_REPEATS)?;
        // A large input that always fails is worth more than a small one that failed by chance.
        if found.flaky && shrinker.repeats(&shrinker.original, FINAL_REPEATS)? {
            *found = Found { shrunk: Shrunk::Undone, ..shrinker.original };
            keep(found);
        }
        Ok(())
    }
}

impl Shrinker<'_> {
    fn reduce(&self, found: &mut Found) -> Result<Shrunk, Error> {
        if found.failure.is_narrow_timeout() {
            return Ok(Shrunk::NearTheLimit);
        }
        match self.edit(found)? {
            None => self.find_shorter(found),
            Some(ended @ (Shrunk::Locally | Shrunk::OutOfRuns)) => {
                Ok(self.try_all_smaller(found)?.unwrap_or(ended))
            }
            Some(ended) => Ok(ended),
        }
    }

    /// `None` if there are too many to try. The first that fails alike replaces `found`.
    fn try_all_smaller(&self, found: &mut Found) -> Result<Option<Shrunk>, Error> {
        let test = found.test.clone();
        let parsed = self.search.problem.format.parse(&test.input);
        let smaller = parsed.as_ref().and_then(|parsed| parsed.smaller(self.runs as usize));
        let Some(smaller) = smaller else { return Ok(None) };
        for attempt in Ordered::new(smaller, ROUND_LENGTH, |input| self.attempt(input), is_urgent) {
            match attempt? {
                Attempt::FailsAlike(step) => {
                    self.replace(found, *step);
                    break;
                }
                Attempt::Miss => {}
                Attempt::TooLate => return Ok(Some(Shrunk::OutOfTime)),
                // Nobody knows whether this input fails alike, so nothing is proved.
                Attempt::SlowMiss | Attempt::NarrowTimeout | Attempt::HelperFailed(_) => {
                    return Ok(None);
                }
            }
        }
        Ok(Some(Shrunk::Minimal))
    }

    /// A second search, through further seeds, for a failure with a shorter text.
    fn find_shorter(&self, found: &mut Found) -> Result<Shrunk, Error> {
        let mut further = self.search.problem.source.further();
        further.truncate(self.runs as usize);
        let (seeds, shortest) = (further.len(), AtomicUsize::new(found.test.input.text.len()));
        let try_seed = |recipe: Recipe| {
            if self.is_late() {
                return Ok((0, Attempt::TooLate));
            }
            let input = recipe.make()?;
            let length = input.text.len();
            let is_shorter = length < shortest.load(Relaxed);
            Ok((length, if is_shorter { self.attempt(input)? } else { Attempt::Miss }))
        };
        let is_urgent = |tried: &Result<_, Error>| !matches!(tried, Ok((_, Attempt::Miss)));
        for tried in Ordered::new(further.into_iter(), ROUND_LENGTH, try_seed, is_urgent) {
            match tried? {
                (_, Attempt::TooLate) => return Ok(Shrunk::OutOfTime),
                (length, _) if length >= shortest.load(Relaxed) => {}
                (length, Attempt::FailsAlike(step)) => {
                    shortest.store(length, Relaxed);
                    self.replace(found, *step);
                }
                (_, Attempt::HelperFailed(failure)) => {
                    found.setback.get_or_insert(format!("on a further seed, {failure}"));
                }
                _ => {}
            }
        }
        Ok(Shrunk::AmongSeeds(seeds))
    }

    /// An input that was too large for the reference may now be small enough to get its answer.
    fn add_answer(&self, found: &mut Found) -> Result<(), Error> {
        if found.test.answer != Answer::OutOfReach || found.test.input.size > LARGEST_ANSWERED {
            return Ok(());
        }
        let input = Input { need: Need::Within(Duration::MAX), ..found.test.input.clone() };
        if let Ok(test) = self.search.problem.simpler_test(input, &found.test)? {
            let expected = test.answer.text().map(Arc::from);
            self.replace(found, (test, Failure { expected, ..found.failure.clone() }));
        }
        Ok(())
    }

    pub(super) fn replace(&self, found: &mut Found, (test, failure): (Test, Failure)) {
        (found.test, found.failure) = (Arc::new(test), failure);
        (self.keep)(found);
    }

    pub(super) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub(super) fn attempt(&self, input: Input) -> Result<Attempt, Error> {
        self.search.unless_interrupted()?;
        if self.is_late() {
            return Ok(Attempt::TooLate);
        }
        match self.run_twice(input) {
            Err(Error::Helper(failure)) => Ok(Attempt::HelperFailed(failure)),
            attempt => attempt,
        }
    }

    /// A smaller input counts only if it fails alike twice, or times out by a clear margin.
    fn run_twice(&self, mut input: Input) -> Result<Attempt, Error> {
        let Found { test: original, failure: wanted, .. } = &self.original;
        // A crash or a timeout shows without an answer, and a brute force may be slow to give one.
        let is_wrong = wanted.fault.verdict == Verdict::WrongAnswer;
        let needs_answer = is_wrong || original.input.need == Need::Required;
        input.need = if needs_answer { Need::Required } else { Need::Skipped };
        let Ok(test) = self.search.problem.simpler_test(input, original)? else {
            return Ok(Attempt::Miss);
        };
        let mode = if wanted.is_timeout() { Mode::to_repeat(wanted) } else { Mode::Quick };
        Ok(match self.search.subject.run(&test, mode)?.failure {
            Some(failure) if failure.is_like(wanted) && failure.is_narrow_timeout() => {
                Attempt::NarrowTimeout
            }
            Some(failure)
                if failure.is_like(wanted)
                    && (failure.is_repeated || self.fails_again(&test, wanted)?) =>
            {
                Attempt::FailsAlike(Box::new((test, *failure)))
            }
            Some(failure) if failure.is_timeout() => Attempt::SlowMiss,
            _ => Attempt::Miss,
        })
    }

    /// Whether `found` fails alike this many `times` more. After the deadline, it gets a second.
    fn repeats(&self, found: &Found, times: usize) -> Result<bool, Error> {
        let started = Instant::now();
        for _ in 0..times {
            if !self.fails_again(&found.test, &found.failure)? {
                return Ok(false);
            }
            if self.is_late() && started.elapsed() > Duration::from_secs(1) {
                break;
            }
        }
        Ok(true)
    }

    /// A timeout is not repeated here. It has been confirmed, or it has a clear margin.
    fn fails_again(&self, test: &Test, failure: &Failure) -> Result<bool, Error> {
        if failure.is_timeout() {
            return Ok(true);
        }
        self.search.unless_interrupted()?;
        let again = self.search.subject.run(test, Mode::Cold)?.failure;
        Ok(again.is_some_and(|again| again.is_like(failure)))
    }
}

pub(super) fn is_urgent(attempt: &Result<Attempt, Error>) -> bool {
    !matches!(attempt, Ok(Attempt::Miss))
}
