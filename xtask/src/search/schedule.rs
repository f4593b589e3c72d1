//! Walks through a plan, and decides when each of its stages and the whole search stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Where an input comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Replayed,
    Tiny,
    Bounds,
    Random,
    Exhaustive,
}

impl Stage {
    pub const ALL: [Self; 5] =
        [Self::Replayed, Self::Tiny, Self::Bounds, Self::Random, Self::Exhaustive];
}

/// One stage of a plan: recipes, each with its number of cases.
pub struct Part<'a, Recipe> {
    stage: Stage,
    recipes: Box<dyn Iterator<Item = (Recipe, u64)> + Send + 'a>,
}

impl<'a, Recipe> Part<'a, Recipe> {
    pub fn new(stage: Stage, recipes: impl Iterator<Item = (Recipe, u64)> + Send + 'a) -> Self {
        Self { stage, recipes: Box::new(recipes) }
    }
}

/// When a search that finds nothing ends.
#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// At the first of these, or else at the end of the plan.
    At { cases: Option<u64>, time: Option<Duration> },
    /// After this long, but never before the replays and the bounds have run.
    AfterAbout(Duration),
}

/// What has been run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Coverage {
    cases: [u64; Stage::ALL.len()],
    cut_short: [bool; Stage::ALL.len()],
    pub inputs: u64,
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
        self.cut_short[stage as usize]
    }
}

pub(super) struct Planned<Recipe> {
    pub(super) recipe: Recipe,
    pub(super) cases: u64,
    pub(super) before: Coverage,
    stage: Stage,
}

impl<Recipe> Planned<Recipe> {
    pub(super) fn after(&self) -> Coverage {
        let mut coverage = self.before;
        coverage.cases[self.stage as usize] += self.cases;
        coverage.inputs += 1;
        coverage
    }
}

pub(super) struct Schedule<'a, Recipe> {
    parts: std::vec::IntoIter<Part<'a, Recipe>>,
    stop: Stop,
    started: Instant,
    coverage: Coverage,
    progress: &'a AtomicU64,
}

impl<'a, Recipe> Schedule<'a, Recipe> {
    pub(super) fn new(plan: Vec<Part<'a, Recipe>>, stop: Stop, progress: &'a AtomicU64) -> Self {
        Self {
            parts: plan.into_iter(),
            stop,
            started: Instant::now(),
            coverage: Coverage::default(),
            progress,
        }
    }

    pub(super) fn coverage(&self) -> Coverage {
        self.coverage
    }

    /// The inputs of the next stage, for as long as there is room for them.
    pub(super) fn next_stage(&mut self) -> Option<impl Iterator<Item = Planned<Recipe>> + Send>
    where
        Recipe: Send,
    {
        let Part { stage, recipes } = self.parts.next()?;
        Some(recipes.map_while(move |(recipe, wanted)| {
            let cases = wanted.min(self.room_in(stage));
            self.coverage.cut_short[stage as usize] |= cases < wanted;
            (cases > 0).then(|| {
                let planned = Planned { recipe, cases, before: self.coverage, stage };
                self.progress.store(self.coverage.cases(), Relaxed);
                self.coverage = planned.after();
                planned
            })
        }))
    }

    /// How many more cases `stage` may run. Tiny inputs get half of everything, so that a short
    /// search, or a slow program, still reaches the bounds.
    fn room_in(&self, stage: Stage) -> u64 {
        let share: u32 = if stage == Stage::Tiny { 2 } else { 1 };
        let (cases, time) = match self.stop {
            Stop::AfterAbout(_) if matches!(stage, Stage::Replayed | Stage::Bounds) => (None, None),
            Stop::AfterAbout(time) => (None, Some(time)),
            Stop::At { cases, time } => (cases, time),
        };
        let is_late = time.is_some_and(|time| self.started.elapsed() >= time / share);
        if is_late && self.coverage.inputs > 0 {
            return 0;
        }
        let cases = cases.map_or(u64::MAX, |cases| cases / u64::from(share));
        cases.saturating_sub(self.coverage.cases())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cases run in each stage of a plan with 3 replayed, 100 tiny and 20 at the bounds.
    fn cases_run(stop: Stop) -> [u64; 4] {
        let part =
            |stage, inputs, cases| Part::new(stage, std::iter::repeat_n(((), cases), inputs));
        let plan = vec![
            part(Stage::Replayed, 3, 1),
            part(Stage::Tiny, 100, 1),
            part(Stage::Bounds, 2, 10),
            part(Stage::Random, usize::MAX, 7),
        ];
        let progress = AtomicU64::new(0);
        let mut schedule = Schedule::new(plan, stop, &progress);
        let mut planned = 0;
        while let Some(stage) = schedule.next_stage() {
            planned += stage.map(|planned| planned.cases).sum::<u64>();
        }
        assert_eq!(planned, schedule.coverage().cases());
        std::array::from_fn(|stage| schedule.coverage().cases[stage])
    }

    #[test]
    fn a_count_is_met_exactly_and_tiny_inputs_take_at_most_half() {
        let counted = |cases| cases_run(Stop::At { cases: Some(cases), time: None });
        assert_eq!(counted(1), [1, 0, 0, 0]);
        assert_eq!(counted(30), [3, 12, 15, 0]);
        assert_eq!(counted(1000), [3, 100, 20, 877]);
    }

    #[test]
    fn tiny_inputs_take_at_most_half_the_time_even_with_a_count() {
        let (time, progress) = (Duration::from_secs(60), AtomicU64::new(0));
        let mut schedule = Schedule::<()>::new(
            Vec::new(),
            Stop::At { cases: Some(9), time: Some(time) },
            &progress,
        );
        (schedule.started, schedule.coverage.inputs) = (Instant::now() - time / 2, 1);
        assert_eq!([Stage::Tiny, Stage::Bounds].map(|stage| schedule.room_in(stage)), [0, 9]);
    }

    #[test]
    fn only_the_default_stop_waits_for_the_bounds() {
        assert_eq!(cases_run(Stop::AfterAbout(Duration::ZERO)), [3, 0, 20, 0]);
        assert_eq!(cases_run(Stop::At { cases: None, time: Some(Duration::ZERO) }), [1, 0, 0, 0]);
    }
}
