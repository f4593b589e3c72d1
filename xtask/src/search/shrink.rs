//! The one shrinker: edit a failing input while it still fails in the same way, and then try
//! every smaller input if there are few enough.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use judge::Error;
use rayon::prelude::*;

use super::{Failure, Found, Grain, Inputs, Search, Subject};

/// Inputs near a timeout are slow whether they pass or fail, so each costs this many runs.
const TIMEOUT_COST: u64 = 50;

/// How far shrinking got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shrunk {
    /// Not tried, or not finished.
    No,
    OutOfRuns,
    /// No edit helps, but the smaller inputs are too many to try.
    Locally,
    /// Every smaller valid input was tried.
    Minimal,
}

/// Numbered changes to one input, each worked out only when asked for.
pub struct Edits<'a, Input> {
    count: usize,
    apply: Box<dyn Fn(usize) -> Option<Input> + Sync + 'a>,
}

impl<'a, Input> Edits<'a, Input> {
    /// `apply` gives `None` for an edit that leaves no valid input.
    pub fn new<Edit: Sync + 'a>(
        edits: Vec<Edit>,
        apply: impl Fn(&Edit) -> Option<Input> + Sync + 'a,
    ) -> Self {
        Self { count: edits.len(), apply: Box::new(move |index| apply(&edits[index])) }
    }
}

/// Charged only for the runs that one thread would have made.
struct Budget {
    runs: u64,
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl<I: Inputs, S: Subject<I::Input>> Search<'_, I, S> {
    pub(super) fn shrink(&self, found: &mut Found<I::Input>) -> Result<(), Error> {
        if self.shrink_runs == 0 {
            return Ok(());
        }
        let cost = if found.failure.is_timeout() { TIMEOUT_COST } else { 1 };
        let runs = self.shrink_runs.div_ceil(cost);
        let mut budget = Budget { runs, tried: HashSet::new(), hasher: RandomState::new() };

        // For each grain, the number of edits that have not been tried on the current input.
        let mut untried = [usize::MAX; Grain::COUNT];
        while let Some(grain) = untried.iter().position(|&edits| edits > 0) {
            // After a success, the edits before it are the least likely to work, so they wait.
            let mut from = 0;
            while let Some(index) =
                self.improve(found, Grain(grain), from..untried[grain], &mut budget)?
            {
                (untried, from) = ([usize::MAX; Grain::COUNT], index);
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

    /// Applies the first edit in `range` that keeps the failure, and gives its number.
    fn improve(
        &self,
        found: &mut Found<I::Input>,
        grain: Grain,
        range: Range<usize>,
        budget: &mut Budget,
    ) -> Result<Option<usize>, Error> {
        let edits = self.inputs.edits(&found.input, grain);
        let (end, batch) = (range.end.min(edits.count), 8 * rayon::current_num_threads());
        // An edit that a helper rejects, or fails on, is merely passed over.
        let test_edited = |input: &I::Input| match self.test(input) {
            Err(Error::Setup(_)) => Ok(None),
            result => result,
        };
        let mut better = None;
        for start in (range.start..end).step_by(batch) {
            if self.runner.is_interrupted() {
                return Err(Error::Interrupted);
            }
            if budget.runs == 0 || better.is_some() {
                break;
            }
            let mut candidates: Vec<_> = (start..end.min(start + batch))
                .into_par_iter()
                .filter_map(|index| Some((index, (edits.apply)(index)?)))
                .filter(|(_, input)| self.inputs.is_simpler(input, &found.input))
                .map(|(index, input)| ((index, budget.hasher.hash_one(&input)), input))
                .collect();
            let mut in_batch = HashSet::new();
            candidates
                .retain(|((_, hash), _)| !budget.tried.contains(hash) && in_batch.insert(*hash));
            candidates.truncate(budget.runs.min(batch as u64) as usize);

            let keys: Vec<_> = candidates.iter().map(|&(key, _)| key).collect();
            better = self.first_alike(candidates.into_iter(), &found.failure, test_edited)?;
            let last = better.as_ref().map_or(usize::MAX, |((index, _), ..)| *index);
            for (_, hash) in keys.into_iter().take_while(|&(index, _)| index <= last) {
                budget.tried.insert(hash);
                budget.runs -= 1;
            }
        }
        drop(edits);
        Ok(better.map(|((index, _), input, failure)| {
            (found.input, found.failure) = (input, failure);
            index
        }))
    }

    /// Whether they were few enough. The first that fails alike replaces `found`.
    fn try_all_smaller(&self, found: &mut Found<I::Input>) -> Result<bool, Error> {
        let smaller = || self.inputs.smaller(&found.input);
        let affordable =
            smaller().is_some_and(|mut all| all.nth(self.shrink_runs as usize).is_none());
        let all = smaller().filter(|_| affordable).into_iter().flatten();
        let first = self.first_alike(all.enumerate(), &found.failure, |input| self.test(input))?;
        if let Some((_, input, failure)) = first {
            (found.input, found.failure) = (input, failure);
        }
        Ok(affordable)
    }

    /// The first candidate that fails like `wanted`.
    fn first_alike<Key: Send>(
        &self,
        candidates: impl Iterator<Item = (Key, I::Input)> + Send,
        wanted: &Failure,
        test: impl Fn(&I::Input) -> Result<Option<Failure>, Error> + Sync,
    ) -> Result<Option<(Key, I::Input, Failure)>, Error> {
        let first = self.first_failure(candidates, |(_, input)| {
            self.progress.shrink_runs.fetch_add(1, Relaxed);
            Ok(test(input)?.filter(|failure| failure.is_like(wanted)).map(|alike| ((), alike)))
        });
        first
            .map(|((key, input), result)| result.map(|((), failure)| (key, input, failure)))
            .transpose()
    }
}
