//! Edits a failing input, pass by pass, for as long as it still fails in the same way.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{PoisonError, RwLock};

use super::{ROUND_LENGTH, Shrinker, is_urgent};
use crate::confirm::Likeness;
use crate::{Edit, Error, Finding, Lazy, Ordered, Shrunk};

/// Work is counted in bytes of input, and one run costs this many. So an edit that leads nowhere
/// is nearly free on a small input, but the work on a large one stays near linear.
const RUN: u64 = 64 << 10;
/// An edit on which a program times out costs as much as 50 runs.
const SLOW_RUN: u64 = 50 * RUN;
/// After this many narrow timeouts, the input is about as small as a clear timeout can be.
const MOST_NARROW_TIMEOUTS: u32 = 2;

/// What editing has spent. Edits are charged in their order, as if one thread had tried them.
#[derive(Default)]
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
    Step(usize),
    Exhausted,
    Stopped(Shrunk),
}

impl<E: Clone + Send + Sync> Shrinker<'_, E> {
    /// Says why editing ended.
    pub(super) fn edit(&self, found: &mut Finding<E>) -> Result<Shrunk, Error> {
        let mut ledger = Ledger { work_left: self.runs * RUN, ..Ledger::default() };
        let (mut pass, mut first_edit) = (0, 0);
        let (mut size_before_pass, mut has_changed) = (found.case.size, false);
        while let Some(values) = found.case.values.clone() {
            let Some(edits) = values.edits(pass) else {
                if !std::mem::take(&mut has_changed) {
                    break;
                }
                pass = 0;
                continue;
            };
            match self.try_pass(edits, first_edit, found, &mut ledger)? {
                // The edits before the one that worked have just failed, so they wait for a turn.
                PassEnd::Step(index) => (first_edit, has_changed) = (index, true),
                PassEnd::Stopped(ended) => return Ok(ended),
                PassEnd::Exhausted => {
                    // Once something is removed, the coarse removals go again before any value.
                    let has_shrunk = found.case.size < size_before_pass;
                    has_changed &= !has_shrunk;
                    (pass, first_edit) = (if has_shrunk { 0 } else { pass + 1 }, 0);
                    size_before_pass = found.case.size;
                }
            }
        }
        Ok(Shrunk::Finished)
    }

    fn try_pass(
        &self,
        edits: Lazy<Edit>,
        first_edit: usize,
        found: &mut Finding<E>,
        ledger: &mut Ledger,
    ) -> Result<PassEnd, Error> {
        let Ledger { work_left, narrow_timeouts, tried, hasher } = ledger;
        let was_tried = |hash| tried.read().unwrap_or_else(PoisonError::into_inner).contains(&hash);
        let try_edit = |edit: Edit| {
            if self.executor.is_interrupted() {
                return (None, Err(Error::Interrupted));
            }
            if self.is_late() {
                return (None, Ok(None));
            }
            let edited = edit().map(|case| (hasher.hash_one(&case.text), case));
            match edited.filter(|&(hash, _)| !was_tried(hash)) {
                Some((hash, case)) => (Some(hash), self.attempt(case)),
                None => (None, Ok(Some((Likeness::Unlike, None)))),
            }
        };
        let round_length = ROUND_LENGTH.min(work_left.div_ceil(RUN) as usize);
        let mut results =
            Ordered::new(edits.skip(first_edit), round_length, try_edit, |(_, it)| is_urgent(it));
        for index in first_edit.. {
            if *work_left == 0 {
                return Ok(PassEnd::Stopped(Shrunk::OutOfRuns));
            }
            let Some((hash, result)) = results.next() else { break };
            let Some(step) = result? else { return Ok(PassEnd::Stopped(Shrunk::OutOfTime)) };
            let mut tried = tried.write().unwrap_or_else(PoisonError::into_inner);
            let cost = match &step.0 {
                _ if !hash.is_some_and(|hash| tried.insert(hash)) => {
                    RUN.min(1 + found.case.text.len() as u64)
                }
                Likeness::Alike(..) => {
                    *work_left = work_left.saturating_sub(RUN);
                    self.replace(found, step);
                    return Ok(PassEnd::Step(index));
                }
                Likeness::NarrowTimeout => {
                    *narrow_timeouts += 1;
                    if *narrow_timeouts == MOST_NARROW_TIMEOUTS {
                        return Ok(PassEnd::Stopped(Shrunk::NearTheLimit));
                    }
                    SLOW_RUN
                }
                Likeness::HelperFailed(trouble) if trouble.has_hung => {
                    let setback =
                        format!("shrinking skipped an input, because {}", trouble.message);
                    found.setback.get_or_insert(setback);
                    SLOW_RUN
                }
                Likeness::Slow => SLOW_RUN,
                // A helper may well crash on an edit that breaks the form of the input.
                Likeness::Unlike | Likeness::Unsure | Likeness::HelperFailed(_) => RUN,
            };
            *work_left = work_left.saturating_sub(cost);
        }
        Ok(PassEnd::Exhausted)
    }
}
