//! What a search ran.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use crate::search::Ran;
use crate::{Outcome, Stage, Timing};

/// What a search ran, up to and including the failing case that ended it.
#[derive(Debug, Clone, Default)]
pub struct Tally {
    cases: BTreeMap<Stage, u64>,
    pub(crate) cut_short: BTreeSet<Stage>,
    /// How many inputs the program under test was given.
    pub inputs: u64,
    /// How many cases had their output judged.
    pub checked: u64,
    /// How many inputs the validator filtered out.
    pub rejected: u64,
    /// What it said of the first one.
    pub first_rejection: Option<String>,
    /// How many timeouts went away when the input ran alone.
    pub false_timeouts: u64,
    /// How many runs through a lens timed out where the plain build did not.
    pub lens_timeouts: u64,
    /// The size of the largest input.
    pub largest_size: u64,
    /// The size of the largest input whose output was judged.
    pub largest_checked_size: u64,
    /// The highest of each of the [levels](crate::Case::levels) in any input.
    pub levels: Vec<u128>,
    /// The same, among those that the reference answered.
    pub answered_levels: Vec<u128>,
    /// The most CPU time that the plain build took.
    pub slowest: Duration,
    /// The most memory that it used.
    pub peak_kib: u64,
}

impl Tally {
    /// The cases of all stages. Those that were examined again count once.
    pub fn cases(&self) -> u64 {
        self.stages().filter(|it| !matches!(it.0, Stage::Examined(_))).map(|it| it.1).sum()
    }

    /// The cases of one stage. For a lens, they are the runs that it finished.
    pub fn cases_in(&self, stage: Stage) -> u64 {
        self.cases.get(&stage).copied().unwrap_or(0)
    }

    /// Each stage that ran anything, in order, with its cases.
    pub fn stages(&self) -> impl Iterator<Item = (Stage, u64)> {
        self.cases.iter().map(|(stage, cases)| (*stage, *cases))
    }

    /// Whether the search stopped with some of this stage still to run.
    pub fn was_cut_short(&self, stage: Stage) -> bool {
        self.cut_short.contains(&stage)
    }

    pub(crate) fn add<E>(&mut self, stage: Stage, ran: &Ran<E>) {
        let (cost, is_examined) = (ran.seen.cost, matches!(stage, Stage::Examined(_)));
        match &ran.seen.outcome {
            Outcome::Invalid(_) if is_examined => return,
            Outcome::Invalid(why) => {
                self.rejected += 1;
                self.first_rejection.get_or_insert_with(|| why.clone());
                return;
            }
            _ => {}
        }
        self.slowest = self.slowest.max(cost.cpu);
        self.peak_kib = self.peak_kib.max(cost.memory_kib);
        let has_lens_timed_out = matches!(cost.other_build, Some(Timing::GaveUp(_)));
        self.lens_timeouts += u64::from(has_lens_timed_out && !ran.seen.timed_out());
        *self.cases.entry(stage).or_default() +=
            if is_examined { u64::from(!has_lens_timed_out) } else { ran.counts_as };
        // A lens can come to a large input first, so it counts for how far the search went.
        let levels = ran.levels.as_deref().unwrap_or_default();
        self.inputs += u64::from(!is_examined);
        self.largest_size = self.largest_size.max(ran.size);
        raise(&mut self.levels, levels);
        if !matches!(ran.seen.outcome, Outcome::Unchecked) {
            self.checked += if is_examined { 0 } else { ran.counts_as };
            self.largest_checked_size = self.largest_checked_size.max(ran.size);
        }
        if let Some(Timing::Took(_) | Timing::TookCold(_)) = cost.reference {
            raise(&mut self.answered_levels, levels);
        }
    }
}

fn raise(highest: &mut Vec<u128>, levels: &[u128]) {
    highest.resize(highest.len().max(levels.len()), 0);
    highest.iter_mut().zip(levels).for_each(|(highest, level)| *highest = *level.max(highest));
}
