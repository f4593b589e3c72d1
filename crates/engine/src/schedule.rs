//! Decides how much of a search each stage gets, and when the search ends.

use std::time::{Duration, Instant};

use crate::{Lens, Stage};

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
    /// After this long, but never before the bounds have run and the later stages have had most of it.
    AfterAbout(Duration),
}

impl Stop {
    /// Whether no clock is involved, so that the search must be the same each time.
    pub fn is_repeatable(self) -> bool {
        matches!(self, Self::At { time: None, .. })
    }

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

/// The parts of a search, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// The stages that have an end run one after another.
    Opening,
    /// All take turns.
    Shared,
    /// The search is over, but a pass would be worth too little without these.
    Owed,
}

pub(super) struct Schedule {
    stop: Stop,
    started: Instant,
    phase: Phase,
    /// When the shared phase is over, if there is a clock.
    end: Option<Duration>,
    /// The cases handed out so far.
    pub(super) cases: u64,
}

impl Schedule {
    pub(super) fn new(stop: Stop) -> Self {
        Self { stop, started: Instant::now(), phase: Phase::Opening, end: None, cases: 0 }
    }

    pub(super) fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        if phase == Phase::Shared {
            self.end = match self.stop {
                Stop::At { time, .. } => time,
                // Small inputs find most bugs, so they get their time however long the opening took.
                Stop::AfterAbout(time) => Some(time.max(self.started.elapsed() + time * 2 / 3)),
            };
        }
    }

    /// Gives the default search back the `time` that it took to confirm a failure.
    pub(super) fn excuse(&mut self, time: Duration) {
        if matches!(self.stop, Stop::AfterAbout(_)) {
            self.started += time;
        }
    }

    /// What a strategy of `stage` counts as having spent when the shared phase begins. Small inputs
    /// find most bugs, and one large input can take seconds, so the small ones get a head start.
    pub(super) fn handicap(&self, stage: Stage) -> f64 {
        match stage {
            _ if self.stop.is_repeatable() => 0.0,
            Stage::Largest | Stage::Uneven => 0.15,
            Stage::Examined(_) => 0.3,
            _ => 0.0,
        }
    }

    /// How large a share of the shared phase a strategy of `stage` gets. A repeatable search shares
    /// out runs and not time, so there the costly stages must get far fewer.
    pub(super) fn share(&self, stage: Stage) -> f64 {
        let (of_time, of_runs) = match stage {
            Stage::Mutated => (5.0, 120.0),
            Stage::Largest => (4.0, 1.0),
            Stage::Uneven => (3.0, 1.0),
            Stage::Examined(Lens::Sanitized) => (4.0, 4.0),
            Stage::Examined(_) => (1.0, 4.0),
            _ => (3.0, 80.0),
        };
        if self.stop.is_repeatable() { of_runs } else { of_time }
    }

    /// How many more cases a strategy of `stage` may run. It is at this `generation`, counted from 1,
    /// and has `spent` this much of its share.
    pub(super) fn room_in(&self, stage: Stage, generation: u32, spent: f64) -> u64 {
        let is_default = matches!(self.stop, Stop::AfterAbout(_));
        let (cases, time) = match self.stop {
            Stop::At { cases, time } => (cases, time),
            Stop::AfterAbout(time) => (None, Some(time)),
        };
        let part = |divisor: u32| time.map(|time| time / divisor);
        let (cases, time) = match (self.phase, stage) {
            (Phase::Opening, Stage::Replayed) => (cases, time.filter(|_| !is_default)),
            // A short search, or a slow program, must still reach the bounds.
            (Phase::Opening, Stage::Tiny) => (cases.map(|cases| cases / 2), part(8)),
            (Phase::Opening, Stage::Bounds) => (cases, part(4)),
            (Phase::Opening, Stage::Largest) if time.is_none() => (cases, None),
            (Phase::Opening, Stage::Exhaustive) => (cases, time),
            (Phase::Opening, _) | (Phase::Shared, Stage::Tiny) => return 0,
            (Phase::Shared, _) => (cases, self.end),
            (Phase::Owed, Stage::Bounds | Stage::Largest) if is_default => (None, None),
            // Small inputs find most bugs, so a few slow large ones must not crowd them out.
            (Phase::Owed, Stage::Random | Stage::Mutated) if is_default => {
                let owed = part(5).unwrap_or_default().max(self.started.elapsed() / 6);
                return if spent * self.share(stage) < owed.as_secs_f64() { u64::MAX } else { 0 };
            }
            (Phase::Owed, Stage::Examined(_)) if generation <= 1 => (None, None),
            (Phase::Owed, _) => return 0,
        };
        let is_late = time.is_some_and(|time| self.started.elapsed() >= time);
        if is_late && self.cases > 0 {
            return 0;
        }
        cases.map_or(u64::MAX, |cases| cases.saturating_sub(self.cases))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiny_inputs_leave_time_for_the_bounds_even_with_a_count() {
        let time = Duration::from_secs(60);
        let mut schedule = Schedule::new(Stop::At { cases: Some(9), time: Some(time) });
        (schedule.started, schedule.cases) = (Instant::now() - time / 6, 1);
        assert_eq!(
            [Stage::Tiny, Stage::Bounds].map(|stage| schedule.room_in(stage, 1, 0.0)),
            [0, 8]
        );
    }
}
