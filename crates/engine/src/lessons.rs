//! What a search has learned so far, and what that means for the next case.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::reach::{Reach, heights};
use crate::{Answer, Corpus, Cost, Lens, Stage, Timing};

/// A run cannot be stopped much sooner than this.
const LEAST_PATIENCE: Duration = Duration::from_millis(100);
/// What the reference gets in a repeatable search. Few inputs take about this long, so the noise of
/// a clock seldom changes which are answered.
const FIXED_PATIENCE: Duration = Duration::from_millis(500);
/// A traced run is several times slower, so it is not made where the plain one takes this long.
const LONGEST_TRACED: Duration = Duration::from_millis(300);
/// Another build can be endlessly slower, as with a loop that only the optimiser removes. Once it has
/// timed out, it is not used where it should take this long.
const LONGEST_THROUGH_A_LENS: Duration = Duration::from_secs(2);
/// Mutation leads somewhere only if it has many runs. A program that takes this long on every input
/// is not traced for it, and a mutant that would take this much more is dropped.
const LONGEST_MUTANT: Duration = Duration::from_millis(40);
/// The same in steps, which a repeatable search can count too.
const MOST_STEPS: u64 = 1_000_000;
/// So many traced runs show how few steps a program can take.
const FIRST_TRACED: u32 = 6;

/// What a search has learned so far.
#[derive(Default)]
pub struct Lessons {
    /// The cases that showed something.
    pub corpus: Corpus,
    pub(crate) reference: Reach,
    pub(crate) program: Reach,
    other_builds: BTreeMap<Lens, Reach>,
    /// Whether the inputs must depend on the seed alone, and not on how long anything takes.
    pub(crate) is_repeatable: bool,
    traced_runs: u32,
    has_short_trace: bool,
}

impl Lessons {
    pub(crate) fn new(corpus: Corpus, is_repeatable: bool) -> Self {
        Self { corpus, is_repeatable, ..Self::default() }
    }

    /// What to ask of the reference, where a strategy would spend `time` on an input of these
    /// `levels`. A reference may always take about as long as the program does.
    pub(crate) fn ration(&self, time: Duration, levels: &[u128]) -> Answer {
        let (heights, reference) = (heights(levels), &self.reference);
        let (time, patience) = match self.is_repeatable {
            true => (FIXED_PATIENCE, FIXED_PATIENCE),
            false => (
                time.saturating_add(2 * self.program.work(&heights) + reference.floor() / 2),
                time.saturating_add(time / 2).max(LEAST_PATIENCE),
            ),
        };
        if reference.rules_out(&heights, time) {
            return Answer::Skipped;
        }
        Answer::Within(patience.saturating_add(2 * reference.start_up()))
    }

    /// The lens for an input that `stage` would run through `wanted`, or `None` if it is not worth a
    /// run at all.
    pub(crate) fn afford(&self, wanted: Lens, stage: Stage, levels: &[u128]) -> Option<Lens> {
        let lens =
            if wanted == Lens::Traced { self.afford_tracing(stage, levels)? } else { wanted };
        match self.other_builds.get(&lens) {
            Some(build) if build.rules_out(&heights(levels), LONGEST_THROUGH_A_LENS) => {
                (stage != Stage::Examined(lens)).then_some(Lens::Plain)
            }
            _ => Some(lens),
        }
    }

    fn afford_tracing(&self, stage: Stage, levels: &[u128]) -> Option<Lens> {
        let [work, floor] = match self.is_repeatable {
            true => [Duration::ZERO; 2],
            false => [self.program.work(&heights(levels)), self.program.floor()],
        };
        let is_long = self.traced_runs >= FIRST_TRACED && !self.has_short_trace;
        match stage {
            Stage::Examined(_) => (work + floor <= LONGEST_TRACED).then_some(Lens::Traced),
            _ if work > LONGEST_MUTANT.max(floor) => None,
            _ if is_long || floor > LONGEST_MUTANT => Some(Lens::Plain),
            _ => Some(Lens::Traced),
        }
    }

    /// Learns from the `cost` of a run through `lens`, in which the program may have `timed_out`.
    pub(crate) fn learn(&mut self, levels: &[u128], lens: Lens, cost: Cost, timed_out: bool) {
        self.traced_runs += u32::from(lens == Lens::Traced);
        self.has_short_trace |= cost.steps.is_some_and(|steps| steps <= MOST_STEPS);
        let own = if timed_out { Timing::GaveUp(cost.cpu) } else { Timing::Took(cost.cpu) };
        let own = Some(own).filter(|_| timed_out || !cost.cpu.is_zero());
        let timings = [
            own.map(|it| (&mut self.program, it)),
            cost.reference.map(|it| (&mut self.reference, it)),
            cost.other_build.map(|it| (self.other_builds.entry(lens).or_default(), it)),
        ];
        for (reach, timing) in timings.into_iter().flatten() {
            reach.learn(heights(levels), timing, self.is_repeatable);
        }
    }
}
