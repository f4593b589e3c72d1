//! Edits a failing input, pass by pass, for as long as it still fails in the same way.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{PoisonError, RwLock};

use judge::{Error, Verdict};

use super::shrink::{Attempt, ROUND_LENGTH, Shrinker};
use super::{Found, Ordered, Shrunk};
use crate::problem::{Edit, Failure, Lazy, Test};

/// Work is counted in bytes of input, and one run costs this many. So an edit that leads nowhere
/// is nearly free on a small input, but the work on a large one stays near linear.
const RUN: u64 = 64 << 10;
/// An edit on which a program times out costs as much as 50 runs.
const SLOW_RUN: u64 = 50 * RUN;
/// After this many narrow timeouts, the input is about as small as a clear timeout can be.
const MOST_NARROW_TIMEOUTS: u32 = 2;

/// What editing has spent. Edits are charged in their order, as if one thread had tried them.
struct Ledger {
    work_left: u64,
    narrow_timeouts: u32,
    /// The hashes of the inputs that have been charged.
    tried: RwLock<HashSet<u64>>,
    hasher: RandomState,
}

/// How the trying of one pass ended.
enum PassEnd {
    /// The edit with this index kept the failure.
    Step(usize, Box<(Test, Failure)>),
    Stopped(Shrunk),
}

impl Shrinker<'_> {
    /// Says why editing ended, or `None` if the input cannot be edited.
    pub(super) fn edit(&self, found: &mut Found) -> Result<Option<Shrunk>, Error> {
        let mut ledger = Ledger {
            work_left: self.runs * RUN,
            narrow_timeouts: 0,
            tried: RwLock::default(),
            hasher: RandomState::new(),
        };
        let (mut pass, mut first_edit) = (0, 0);
        let (mut size_before_pass, mut has_changed) = (found.test.input.size, false);
        loop {
            let test = found.test.clone();
            let Some(parsed) = self.search.problem.format.parse(&test.input) else {
                return Ok(None);
            };
            let (index, step) = loop {
                let Some(edits) = parsed.edits(pass) else {
                    if !std::mem::take(&mut has_changed) {
                        return Ok(Some(Shrunk::Locally));
                    }
                    pass = 0;
                    continue;
                };
                match self.try_pass(edits, first_edit, found, &mut ledger)? {
                    Break(PassEnd::Step(index, step)) => break (index, step),
                    Break(PassEnd::Stopped(ended)) => return Ok(Some(ended)),
                    Continue(()) => {}
                }
                // Once something is removed, the coarse removals get another turn before any value.
                let has_shrunk = test.input.size < size_before_pass;
                has_changed &= !has_shrunk;
                (pass, first_edit) = (if has_shrunk { 0 } else { pass + 1 }, 0);
                size_before_pass = test.input.size;
            };
            // The edits before the one that worked have just failed, so they wait for the next turn.
            (first_edit, has_changed) = (index, true);
            self.replace(found, *step);
        }
    }

    fn try_pass(
        &self,
        edits: Lazy<Edit>,
        first_edit: usize,
        found: &mut Found,
        ledger: &mut Ledger,
    ) -> Result<ControlFlow<PassEnd>, Error> {
        let Ledger { work_left, narrow_timeouts, tried, hasher } = ledger;
        let was_tried = |hash| tried.read().unwrap_or_else(PoisonError::into_inner).contains(&hash);
        let try_edit = |edit: Edit| {
            self.search.unless_interrupted()?;
            if self.is_late() {
                return Ok((None, Attempt::TooLate));
            }
            let edited = edit().map(|input| (hasher.hash_one(&input.text), input));
            match edited.filter(|&(hash, _)| !was_tried(hash)) {
                Some((hash, input)) => Ok((Some(hash), self.attempt(input)?)),
                None => Ok((None, Attempt::Miss)),
            }
        };
        let is_urgent = |tried: &Result<_, Error>| match tried {
            Ok((_, Attempt::HelperFailed(failure))) => {
                failure.fault.verdict != Verdict::RuntimeError
            }
            Ok((_, attempt)) => !matches!(attempt, Attempt::Miss),
            Err(_) => true,
        };
        let round_length = ROUND_LENGTH.min(work_left.div_ceil(RUN) as usize);
        let mut attempts = Ordered::new(edits.skip(first_edit), round_length, try_edit, is_urgent);

        for index in first_edit.. {
            if *work_left == 0 {
                return Ok(Break(PassEnd::Stopped(Shrunk::OutOfRuns)));
            }
            let Some((hash, attempt)) = attempts.next().transpose()? else { break };
            let mut tried = tried.write().unwrap_or_else(PoisonError::into_inner);
            let is_new = hash.is_some_and(|hash| tried.insert(hash));
            let cost = match attempt {
                Attempt::TooLate => return Ok(Break(PassEnd::Stopped(Shrunk::OutOfTime))),
                _ if !is_new => RUN.min(1 + found.test.input.text.len() as u64),
                Attempt::FailsAlike(step) => {
                    *work_left = work_left.saturating_sub(RUN);
                    return Ok(Break(PassEnd::Step(index, step)));
                }
                Attempt::NarrowTimeout if *narrow_timeouts + 1 == MOST_NARROW_TIMEOUTS => {
                    return Ok(Break(PassEnd::Stopped(Shrunk::NearTheLimit)));
                }
                Attempt::NarrowTimeout => {
                    *narrow_timeouts += 1;
                    SLOW_RUN
                }
                // A reference may well crash on an edit that the validator should have rejected.
                Attempt::HelperFailed(failure)
                    if failure.fault.verdict != Verdict::RuntimeError =>
                {
                    found
                        .setback
                        .get_or_insert(format!("shrinking skipped an input, because {failure}"));
                    SLOW_RUN
                }
                Attempt::SlowMiss => SLOW_RUN,
                Attempt::Miss | Attempt::HelperFailed(_) => RUN,
            };
            *work_left = work_left.saturating_sub(cost);
        }
        Ok(Continue(()))
    }
}
