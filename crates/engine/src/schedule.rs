//! Decides when each stage of a search stops, and when the whole search does.

use std::time::{Duration, Instant};

use crate::{Generation, Proposal, Stage};

/// When a search that finds nothing ends.
#[derive(Debug, Clone, Copy)]
pub enum Stop {
    /// At the first of these, or else at the end of the plan.
    At {
        /// How many cases to run.
        cases: Option<u64>,
        /// How long to search.
        time: Option<Duration>,
    },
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

    pub(super) fn start_stage(&mut self) {
        self.stage_started = Instant::now();
    }

    /// The proposals of `generation`, for as long as there is room for them.
    pub(super) fn admit<'a>(
        &mut self,
        stage: Stage,
        generation: Generation<'a>,
    ) -> impl Iterator<Item = Proposal<'a>> + Send {
        generation.map_while(move |mut proposal| {
            let room = self.room_in(stage);
            if room < proposal.counts_as {
                self.cut_short.push(stage);
                proposal.counts_as = room;
            }
            self.cases += proposal.counts_as;
            (room > 0).then_some(proposal)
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

    #[test]
    fn tiny_inputs_take_at_most_half_the_time_even_with_a_count() {
        let time = Duration::from_secs(60);
        let mut schedule = Schedule::new(Stop::At { cases: Some(9), time: Some(time) });
        (schedule.started, schedule.cases) = (Instant::now() - time / 2, 1);
        assert_eq!([Stage::Tiny, Stage::Bounds].map(|stage| schedule.room_in(stage)), [0, 8]);
    }
}
