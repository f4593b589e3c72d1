//! The one policy on when a run is believed.
//!
//! | First sight | What counts |
//! |---|---|
//! | a timeout | a second run, made alone, since a busy machine can cause one; if that is far quicker, many more look for a rare hang |
//! | a failure inferred from other runs of the program | a review, which makes sure that chance plays no part; then as below |
//! | any other failure | it does, unless a helper or the warm run was at fault; it may be flaky |
//! | a warm helper fails or rejects, or a warm run nears its limit | a cold run |
//! | a simpler input fails alike | it must do so again, cold, or time out by a clear margin |
//! | the input that is reported, or a test of a suite | it must fail several times in a row |

use std::mem::discriminant;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::{
    Case, Cost, Error, Executor, Failure, HelperTrouble, Mode, Observation, Ordered, Outcome,
    Overrun, Party, Recurrence, Symptom,
};

/// How often a failure must happen again to be steady. A coin-flip bug does so once in 64 times.
pub(crate) const REPEATS: usize = 6;
/// How many cold runs look for a failure that only a warm run has shown.
const COLD_TRIES: usize = 24;
/// A busy machine does not multiply a program's CPU time by this much.
const BEYOND_LOAD: u32 = 10;
/// How many quick runs look for a second timeout on one input.
const HANG_TRIES: usize = 500;
/// A validator that agrees with itself on this many rejections is believed from then on.
const REJECTIONS_CONFIRMED: u64 = 8;

/// Confirms what one search observes.
pub(crate) struct Confirmer<'a, E> {
    executor: &'a dyn Executor<E>,
    rejections: AtomicU64,
    runs_near_limit: AtomicU64,
    /// Whether warm runs have been caught making up a failure.
    has_acquitted: AtomicBool,
}

impl<'a, E: Clone> Confirmer<'a, E> {
    pub(crate) fn new(executor: &'a dyn Executor<E>) -> Self {
        Self {
            executor,
            rejections: 0.into(),
            runs_near_limit: 0.into(),
            has_acquitted: false.into(),
        }
    }

    /// Whether `seen` must be confirmed.
    pub(crate) fn questions(&self, seen: &Observation<E>, mode: Mode) -> bool {
        match seen.outcome {
            Outcome::Failed(_) | Outcome::HelperFailed(_) => true,
            Outcome::Invalid(_) => {
                mode.has_warm_helpers() && self.rejections.load(Relaxed) < REJECTIONS_CONFIRMED
            }
            Outcome::Passed | Outcome::Unchecked => seen.was_warm && seen.cost.is_near_limit,
        }
    }

    /// The observation that counts, when the search has made this many `runs` before. Call it while
    /// nothing else is running.
    pub(crate) fn confirm(
        &self,
        case: &Case,
        mode: Mode,
        seen: &Observation<E>,
        runs: u64,
    ) -> Result<(Observation<E>, Recurrence), Error> {
        let again = match &seen.outcome {
            Outcome::Failed(failure) if failure.is_timeout() => {
                let again = self.executor.run(case, mode_to_repeat(failure))?;
                if again.timed_out() {
                    return Ok((again, Recurrence::Always));
                }
                if let Symptom::Slow(Overrun { limit, .. }) = failure.symptom
                    && again.failure().is_none()
                    && again.cost.cpu * BEYOND_LOAD < limit
                    && self.hangs_again(case, mode, limit)?
                {
                    return self.seek_again(case, seen, failure);
                }
                again
            }
            Outcome::Failed(failure) => {
                if failure.is_inferred && self.executor.review(case, *failure.clone())?.is_none() {
                    let doubtful = Observation { outcome: Outcome::Unchecked, ..seen.clone() };
                    return Ok((doubtful, Recurrence::Always));
                }
                return self.seek_again(case, seen, failure);
            }
            _ if !mode.has_warm_helpers() => return Ok((seen.clone(), Recurrence::Always)),
            outcome => {
                let again = self.executor.run(case, Mode::Cold)?;
                let is_rejection = matches!(outcome, Outcome::Invalid(_));
                self.rejections.fetch_add(is_rejection.into(), Relaxed);
                if !seen.cost.is_near_limit && discriminant(outcome) != discriminant(&again.outcome)
                {
                    self.executor.stay_cold(Party::Helpers);
                }
                again
            }
        };
        // A slow warm run is made twice, so a program that is mostly slow is better off cold.
        let is_slow = seen.was_warm && (seen.cost.is_near_limit || seen.timed_out());
        if is_slow && self.runs_near_limit.fetch_add(1, Relaxed) >= 2.max(runs / 2) {
            self.executor.stay_cold(Party::Program);
        }
        self.confirm(case, Mode::Cold, &again, runs)
    }

    /// Whether one of many quick runs of `case` times out too. One timeout alone proves nothing,
    /// since the whole machine can stall.
    fn hangs_again(&self, case: &Case, mode: Mode, limit: Duration) -> Result<bool, Error> {
        let mut spent = Duration::ZERO;
        for _ in 0..HANG_TRIES {
            let again = self.executor.run(case, mode)?;
            spent += again.cost.cpu;
            if again.timed_out() || spent > limit {
                return Ok(again.timed_out());
            }
        }
        Ok(false)
    }

    /// Looks for the `failure` in cold runs. If none has it, it finds out who is to blame.
    fn seek_again(
        &self,
        case: &Case,
        seen: &Observation<E>,
        failure: &Failure<E>,
    ) -> Result<(Observation<E>, Recurrence), Error> {
        let run = |mode| self.executor.run(case, mode);
        let acquit = |cold, culprit| {
            self.executor.stay_cold(culprit);
            self.has_acquitted.store(true, Relaxed);
            Ok((cold, Recurrence::Always))
        };
        let (mut flaky, mut warm_failures) = (seen.clone(), 0);
        for attempt in 0..COLD_TRIES {
            let cold = run(Mode::Cold)?;
            match &cold.outcome {
                Outcome::Failed(_) if failure.is_timeout() => return Ok((cold, Recurrence::Flaky)),
                Outcome::Failed(again) if !again.is_timeout() => {
                    let is_steady = attempt == 0 && (seen.was_warm || again.is_like(failure));
                    return Ok((
                        cold,
                        if is_steady { Recurrence::Always } else { Recurrence::Flaky },
                    ));
                }
                Outcome::Invalid(_) | Outcome::HelperFailed(_) => {
                    return acquit(cold, Party::Helpers);
                }
                Outcome::Failed(again) if seen.was_warm => {
                    let again = run(mode_to_repeat(again))?;
                    if again.timed_out() {
                        return Ok((again, Recurrence::Always));
                    }
                }
                Outcome::Failed(_) | Outcome::Passed | Outcome::Unchecked => {}
            }
            if attempt == 0 {
                match self.executor.review(case, failure.clone())? {
                    Some(upheld) => flaky.outcome = Outcome::Failed(Box::new(upheld)),
                    None => return acquit(cold, Party::Helpers),
                }
            }
            if !seen.was_warm {
                break;
            }
            // Chance would treat warm and cold runs alike. A launcher's memory is not a judge's.
            let warm = run(Mode::Warm)?;
            warm_failures += usize::from(warm.failure().is_some());
            let is_excess = matches!(failure.symptom, Symptom::Excess);
            if warm_failures == REPEATS || is_excess || self.has_acquitted.load(Relaxed) {
                return acquit(cold, Party::Program);
            }
        }
        Ok((flaky, Recurrence::Flaky))
    }
}

fn mode_to_repeat<E>(failure: &Failure<E>) -> Mode {
    if matches!(failure.symptom, Symptom::Slow(_)) { Mode::Overtime } else { Mode::Cold }
}

/// The result of each of `tests`, in order, as a judge would give it: only a timeout gets a second
/// run, which is made alone.
pub fn as_judged<T: Sync, R: Send, Trouble: Send>(
    tests: &[T],
    run: &(impl Fn(&T) -> Result<R, Trouble> + Sync),
    timed_out: fn(&R) -> bool,
) -> impl Iterator<Item = Result<R, Trouble>> {
    const ROUND_LENGTH: usize = 64;
    let first_tries = Ordered::new(tests.iter(), ROUND_LENGTH, run, Result::is_err);
    let settle = move |(test, first): (_, Result<R, _>)| {
        first.and_then(|first| if timed_out(&first) { run(test) } else { Ok(first) })
    };
    tests.iter().zip(first_tries).map(settle)
}

/// The result of a helper's `work` outside a case, such as generating one. Only a cold error counts.
pub fn helper<T>(work: impl Fn(Mode) -> Result<T, Error>) -> Result<T, Error> {
    match work(Mode::Warm) {
        Err(Error::Setup(_)) => work(Mode::Cold),
        result => result,
    }
}

/// Whether a failure that has just been seen would happen on any judge.
pub fn is_steady<E>(
    executor: &dyn Executor<E>,
    case: &Case,
    failure: &Failure<E>,
) -> Result<bool, Error> {
    if matches!(failure.symptom, Symptom::Stuck) {
        return Ok(executor.run(case, Mode::Cold)?.timed_out());
    }
    Ok(!failure.is_narrow_timeout() && repeats(executor, case, failure, 0..REPEATS)?)
}

/// Whether `case` fails alike in one cold run for each of `tries`. A timeout is not repeated, since
/// it has been run alone or has a clear margin.
pub(crate) fn repeats<E>(
    executor: &dyn Executor<E>,
    case: &Case,
    failure: &Failure<E>,
    tries: impl Iterator,
) -> Result<bool, Error> {
    for _ in tries.take_while(|_| !failure.is_timeout()) {
        if !executor.run(case, Mode::Cold)?.fails_like(failure) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How a simpler case compares with the failure that is being shrunk.
pub(crate) enum Likeness<E> {
    Alike(Box<Failure<E>>, Cost),
    /// It passes, is invalid, or fails in another way.
    Unlike,
    /// It failed alike, but not twice.
    Unsure,
    /// It times out, where the failure that is being shrunk does not.
    Slow,
    /// It times out alike, but not by a clear margin.
    NarrowTimeout,
    HelperFailed(Box<HelperTrouble>),
}

/// The quickest mode that shows `failure`. Some bugs, such as unset memory, show only cold.
pub(crate) fn mode_to_show<E>(
    executor: &dyn Executor<E>,
    case: &Case,
    failure: &Failure<E>,
) -> Result<Mode, Error> {
    let shows_warm = !failure.is_timeout() && executor.run(case, Mode::Warm)?.fails_like(failure);
    Ok(if shows_warm { Mode::Warm } else { mode_to_repeat(failure) })
}

pub(crate) fn likeness<E>(
    executor: &dyn Executor<E>,
    case: &Case,
    mode: Mode,
    wanted: &Failure<E>,
) -> Result<Likeness<E>, Error> {
    let mut seen = executor.run(case, mode)?;
    if !wanted.is_timeout() && seen.fails_like(wanted) {
        seen = executor.run(case, Mode::Cold)?;
        if !seen.fails_like(wanted) {
            return Ok(Likeness::Unsure);
        }
    }
    Ok(match seen.outcome {
        Outcome::Failed(failure) if failure.is_like(wanted) && failure.is_narrow_timeout() => {
            Likeness::NarrowTimeout
        }
        Outcome::Failed(failure) if failure.is_like(wanted) => Likeness::Alike(failure, seen.cost),
        Outcome::Failed(failure) if failure.is_timeout() => Likeness::Slow,
        Outcome::HelperFailed(trouble) => Likeness::HelperFailed(trouble),
        _ => Likeness::Unlike,
    })
}
