//! The one shrinker: edit a failing input while it still fails in the same way, and then try
//! every smaller input if there are few enough.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use judge::Error;
use rayon::prelude::*;

use super::{Edits, Failure, Found, Grain, Inputs, Search, Subject};

/// An edit that times out costs this many runs. So does any edit of a timeout, since inputs near
/// one are slow whether they pass or fail.
const TIMEOUT_COST: u64 = 50;

/// How many edits are worked out together. Those after one that succeeds are asked for again.
pub fn batch_size() -> usize {
    8 * rayon::current_num_threads()
}

/// How far shrinking got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shrunk {
    /// Not tried, or not finished.
    No,
    /// It led to an input that fails only by chance, and was undone.
    Undone,
    OutOfRuns,
    /// No edit helps, but the smaller inputs are too many to try.
    Locally,
    /// Every smaller valid input was tried.
    Minimal,
}

/// Charged only for the runs that one thread would have made.
struct Budget {
    runs: u64,
    tried: HashSet<u64>,
    hasher: RandomState,
}

/// A simpler input that has not been tried.
struct Candidate<Input> {
    edit: usize,
    hash: u64,
    input: Input,
    timed_out: AtomicBool,
}

/// The number of an edit that keeps the failure, and what it leads to.
type Step<Input> = (usize, Input, Failure);

impl<I: Inputs, S: Subject<I::Input>> Search<'_, I, S> {
    pub(super) fn shrink(&self, found: &mut Found<I::Input>) -> Result<(), Error> {
        if self.shrink_runs == 0 {
            return Ok(());
        }
        let budget = &mut Budget {
            runs: self.shrink_runs,
            tried: HashSet::new(),
            hasher: RandomState::new(),
        };

        // For each grain, the number of edits that have not been tried on the current input.
        let mut untried = [usize::MAX; Grain::COUNT];
        while let Some(grain) = untried.iter().position(|&edits| edits > 0) {
            // After a success, the edits before it are the least likely to work, so they wait.
            let mut from = 0;
            while let Some(step) =
                self.next_step(found, Grain(grain), from..untried[grain], budget)?
            {
                (from, found.input, found.failure) = step;
                untried = [usize::MAX; Grain::COUNT];
            }
            untried[grain] = from;
        }

        found.shrunk = match (self.try_all_smaller(found)?, budget.runs) {
            (true, _) => Shrunk::Minimal,
            (false, 0) => Shrunk::OutOfRuns,
            (false, _) => Shrunk::Locally,
        };
        Ok(())
    }

    /// The first edit in `range` that keeps the failure. Edits are tried a batch at a time, and
    /// the size of a batch changes nothing but the speed.
    fn next_step(
        &self,
        found: &Found<I::Input>,
        grain: Grain,
        range: Range<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Step<I::Input>>, Error> {
        let edits = self.inputs.edits(&found.input, grain);
        let (end, size) = (range.end.min(edits.count), batch_size());
        for start in (range.start..end).step_by(size) {
            self.unless_interrupted()?;
            if budget.runs == 0 {
                break;
            }
            let (batch, error) =
                self.candidates(&edits, start..end.min(start + size), &found.input, budget);
            if let Some(step) = self.try_batch(batch, &found.failure, budget)? {
                return Ok(Some(step));
            }
            error.filter(|_| budget.runs > 0).map_or(Ok(()), Err)?;
        }
        Ok(None)
    }

    /// What the edits in `range` lead to, up to the first that gives an error.
    fn candidates(
        &self,
        edits: &Edits<I::Input>,
        range: Range<usize>,
        current: &I::Input,
        budget: &Budget,
    ) -> (Vec<Candidate<I::Input>>, Option<Error>) {
        let edited: Vec<_> =
            range.into_par_iter().filter_map(|edit| Some((edit, (edits.apply)(edit)?))).collect();
        let mut batch: Vec<Candidate<_>> = Vec::new();
        for (edit, input) in edited {
            let input = match input {
                Ok(input) => input,
                Err(error) => return (batch, Some(error)),
            };
            let hash = budget.hasher.hash_one(&input);
            let is_new =
                !budget.tried.contains(&hash) && batch.iter().all(|other| other.hash != hash);
            if is_new && self.inputs.is_simpler(&input, current) {
                batch.push(Candidate { edit, hash, input, timed_out: AtomicBool::new(false) });
            }
        }
        (batch, None)
    }

    fn try_batch(
        &self,
        batch: Vec<Candidate<I::Input>>,
        wanted: &Failure,
        budget: &mut Budget,
    ) -> Result<Option<Step<I::Input>>, Error> {
        let first = self.first_failure(batch.iter(), |candidate| {
            match self.fails_alike(&candidate.input, wanted, &candidate.timed_out) {
                // An edit that a helper rejects, or fails on, is merely passed over.
                Err(Error::Setup(_)) => Ok(None),
                result => result,
            }
        });
        let mut hit = first
            .map(|(candidate, hit)| hit.map(|((), failure)| (candidate.edit, failure)))
            .transpose()?;
        for Candidate { edit, hash, input, timed_out } in batch {
            if budget.runs == 0 {
                break;
            }
            let cost = if wanted.is_timeout() || timed_out.into_inner() { TIMEOUT_COST } else { 1 };
            budget.runs = budget.runs.saturating_sub(cost);
            budget.tried.insert(hash);
            if let Some((_, failure)) = hit.take_if(|(at, _)| *at == edit) {
                return Ok(Some((edit, input, failure)));
            }
        }
        Ok(None)
    }

    /// Whether they were few enough. The first that fails alike replaces `found`.
    fn try_all_smaller(&self, found: &mut Found<I::Input>) -> Result<bool, Error> {
        let smaller = || self.inputs.smaller(&found.input);
        let are_few = smaller().is_some_and(|mut all| all.nth(self.shrink_runs as usize).is_none());
        let all = smaller().filter(|_| are_few).into_iter().flatten();
        let test = |input: &_| self.fails_alike(input, &found.failure, &AtomicBool::new(false));
        if let Some((input, hit)) = self.first_failure(all, test) {
            let ((), failure) = hit?;
            (found.input, found.failure) = (input, failure);
        }
        // An interruption may have skipped an earlier input.
        self.unless_interrupted().map(|()| are_few)
    }

    /// The failure on `input`, if it is like `wanted` twice in a row.
    fn fails_alike(
        &self,
        input: &I::Input,
        wanted: &Failure,
        timed_out: &AtomicBool,
    ) -> Result<Option<((), Failure)>, Error> {
        self.progress.shrink_runs.fetch_add(1, Relaxed);
        let Some(failure) = self.test(input)? else { return Ok(None) };
        timed_out.store(failure.is_timeout(), Relaxed);
        Ok((failure.is_like(wanted) && self.repeats(input, wanted, 1)?).then_some(((), failure)))
    }
}
