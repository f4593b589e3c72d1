//! Decides when each stage of a search stops, and when the whole search does.

use std::time::{Duration, Instant};

use crate::problem::{Part, Recipe, Stage};

/// When a search that finds nothing ends.
#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// At the first of these, or else at the end of the plan.
    At { cases: Option<u64>, time: Option<Duration> },
    /// After this long, but never before the replays, the bounds and some random inputs have run.
    AfterAbout(Duration),
}

impl Stop {
    /// The fair share of search number `index`, when `searches` of them run one after another.
    pub fn share(self, index: u32, searches: u32) -> Self {
        let share_of = |cases: u64| (cases + u64::from(searches - 1 - index)) / u64::from(searches);
        match self {
            Self::AfterAbout(time) => Self::AfterAbout(time / searches),
            Self::At { cases, time } => Self::At {
                cases: cases.map(|cases| share_of(cases.min(u64::MAX / 2))),
                time: time.map(|time| time / searches),
            },
        }
    }
}

pub(super) struct Schedule {
    stop: Stop,
    started: Instant,
    stage_started: Instant,
    /// The cases handed out so far.
    cases: u64,
    /// The stages that were stopped with some of their inputs still to run.
    pub(super) cut_short: Vec<Stage>,
}

impl Schedule {
    pub(super) fn new(stop: Stop) -> Self {
        let started = Instant::now();
        Self { stop, started, stage_started: started, cases: 0, cut_short: Vec::new() }
    }

    /// The recipes of `part`, for as long as there is room for them.
    pub(super) fn admit<'a>(&mut self, part: Part<'a>) -> impl Iterator<Item = Recipe<'a>> + Send {
        let Part { stage, recipes } = part;
        self.stage_started = Instant::now();
        recipes.map_while(move |mut recipe| {
            let room = self.room_in(stage);
            if room < recipe.cases {
                self.cut_short.push(stage);
                recipe.cases = room;
            }
            self.cases += recipe.cases;
            (room > 0).then_some(recipe)
        })
    }

    /// How many more cases `stage` may run. Tiny inputs get at most half of the search, so that a
    /// short search, or a slow program, still reaches the bounds.
    fn room_in(&self, stage: Stage) -> u64 {
        let share: u32 = if stage == Stage::Tiny { 2 } else { 1 };
        let (cases, time) = match (self.stop, stage) {
            (Stop::At { cases, time }, _) => (cases, time.map(|time| time / share)),
            (Stop::AfterAbout(_), Stage::Replayed | Stage::Bounds) => (None, None),
            (Stop::AfterAbout(time), Stage::Tiny) => (None, Some(time / 5)),
            // Small random inputs find most bugs, so they get their time however long the bounds took.
            (Stop::AfterAbout(time), _) if self.stage_started.elapsed() < time * 2 / 5 => {
                (None, None)
            }
            (Stop::AfterAbout(time), _) => (None, Some(time)),
        };
        let is_late = time.is_some_and(|time| self.started.elapsed() >= time);
        if is_late && self.cases > 0 {
            return 0;
        }
        cases.map_or(u64::MAX, |cases| cases / u64::from(share)).saturating_sub(self.cases)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Input;

    /// The cases run in each stage of a plan with 3 replayed, 100 tiny and 20 at the bounds.
    fn cases_run(stop: Stop) -> [u64; 4] {
        let mut schedule = Schedule::new(stop);
        let plan = [
            (Stage::Replayed, 3, 1),
            (Stage::Tiny, 100, 1),
            (Stage::Bounds, 2, 10),
            (Stage::Random, u64::MAX, 7),
        ];
        plan.map(|(stage, inputs, cases)| {
            let recipes = (0..inputs).map(move |_| Recipe::of_cases(cases, |_| Input::new("", 0)));
            schedule.admit(Part::new(stage, recipes)).map(|recipe| recipe.cases).sum()
        })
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
        let time = Duration::from_secs(60);
        let mut schedule = Schedule::new(Stop::At { cases: Some(9), time: Some(time) });
        (schedule.started, schedule.cases) = (Instant::now() - time / 2, 1);
        assert_eq!([Stage::Tiny, Stage::Bounds].map(|stage| schedule.room_in(stage)), [0, 8]);
    }

    #[test]
    fn only_the_default_stop_waits_for_the_bounds() {
        assert_eq!(cases_run(Stop::AfterAbout(Duration::ZERO)), [3, 0, 20, 0]);
        assert_eq!(cases_run(Stop::At { cases: None, time: Some(Duration::ZERO) }), [1, 0, 0, 0]);
    }
}
