//! Lets the strategies take turns, until a failure ends the search.

mod run;

use std::iter::Peekable;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::confirm::Confirmer;
use crate::schedule::{Phase, Schedule};
use crate::{
    Corpus, Error, Executor, Finding, Generation, Lens, Lessons, Plan, Proposal, Readiness, Stage,
    Stop, Strategy, Tally, Usefulness,
};
pub(crate) use run::Ran;
use run::Turn;

/// With a clock, a turn takes no more cases after this long.
const TURN_TIME: Duration = Duration::from_millis(150);
/// A turn has this many cases at first, and after a timeout. That doubles with each other turn.
const TURN_LENGTHS: (usize, usize) = (6, 8_192);
/// Once a timeout has been found, this many more end the search for something better.
const MOST_TIMEOUTS: u32 = 8;

/// What the caller of a search makes of a failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interest {
    /// It ends the search.
    Final,
    /// The search goes on, but only for a more [useful](Usefulness) failure.
    UnlessBetter,
    /// The search goes on as before.
    None,
}

/// One search for a failure.
pub struct Search<'a, E> {
    executor: &'a dyn Executor<E>,
    confirmer: Confirmer<'a, E>,
    started: AtomicU64,
}

/// How a search went.
pub struct Searched<E> {
    /// What it ran.
    pub tally: Tally,
    /// What it kept.
    pub corpus: Corpus,
    /// The failure that ended it.
    pub found: Result<Option<Finding<E>>, Error>,
}

/// A strategy, and how far it has come.
struct Player<'p, E> {
    strategy: Box<dyn Strategy<'p, E> + 'p>,
    generation: Peekable<Generation<'p>>,
    generations: u32,
    turn_length: usize,
    /// Its runs or its seconds in the shared phase, divided by its share.
    spent: f64,
}

/// All that changes during a search.
struct Course<'c, E> {
    schedule: Schedule,
    lessons: Lessons,
    tally: Tally,
    /// A failure that is no more useful than this is passed over.
    bar: Option<Usefulness>,
    /// How many timeouts were passed over.
    timeouts: u32,
    /// The time after which the program last timed out.
    time_limit: Option<Duration>,
    interest: &'c mut dyn FnMut(&Finding<E>) -> Result<Interest, Error>,
}

/// Why a search ends before its time.
enum End<E> {
    Found(Box<Finding<E>>),
    /// The program is too slow for any better failure to be found.
    Hopeless,
    Error(Error),
}

impl<E> From<Error> for End<E> {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl<'a, E: Clone + Send> Search<'a, E> {
    /// A search that has run nothing yet.
    pub fn new(executor: &'a dyn Executor<E>) -> Self {
        Self { executor, confirmer: Confirmer::new(executor), started: 0.into() }
    }

    /// How many cases have started, for another thread to show.
    pub fn progress(&self) -> u64 {
        self.started.load(Relaxed)
    }

    /// Runs the `plan` until `stop`, or until the caller's `interest` in a confirmed failure is final.
    pub fn find(
        &self,
        corpus: Corpus,
        plan: Plan<'_, E>,
        stop: Stop,
        mut interest: impl FnMut(&Finding<E>) -> Result<Interest, Error>,
    ) -> Searched<E> {
        let mut course = Course {
            schedule: Schedule::new(stop),
            lessons: Lessons::new(corpus, stop.is_repeatable()),
            tally: Tally::default(),
            bar: None,
            timeouts: 0,
            time_limit: None,
            interest: &mut interest,
        };
        let found = match self.play(plan.into_iter().map(Player::new).collect(), &mut course) {
            Ok(()) | Err(End::Hopeless) => Ok(None),
            Err(End::Found(found)) => Ok(Some(*found)),
            Err(End::Error(error)) => Err(error),
        };
        Searched { tally: course.tally, corpus: course.lessons.corpus, found }
    }

    fn play(&self, mut players: Vec<Player<E>>, course: &mut Course<E>) -> Result<(), End<E>> {
        for player in &mut players {
            while self.turn(player, course, false)? {}
        }
        course.schedule.enter(Phase::Shared);
        for player in &mut players {
            player.spent = course.schedule.handicap(player.strategy.stage());
        }
        self.take_turns(&mut players, course, false)?;
        course.schedule.enter(Phase::Owed);
        self.take_turns(&mut players, course, true)?;
        for player in &mut players {
            if player.has_more(&course.lessons)? {
                course.tally.cut_short.insert(player.strategy.stage());
            }
        }
        Ok(())
    }

    /// The one that has spent the least of its share goes next, until none has anything to run.
    fn take_turns(
        &self,
        players: &mut [Player<E>],
        course: &mut Course<E>,
        may_wait: bool,
    ) -> Result<(), End<E>> {
        'turns: loop {
            players.sort_by(|one, other| one.spent.total_cmp(&other.spent));
            for player in &mut *players {
                if self.turn(player, course, may_wait)? {
                    continue 'turns;
                }
            }
            return Ok(());
        }
    }

    /// Runs some cases of `player`, and says whether there were any. Only a search that `may_wait`
    /// stands still for a build.
    fn turn(
        &self,
        player: &mut Player<E>,
        course: &mut Course<E>,
        may_wait: bool,
    ) -> Result<bool, End<E>> {
        let (stage, started) = (player.strategy.stage(), Instant::now());
        let is_repeatable = course.lessons.is_repeatable;
        let is_usable = |lens| {
            let is_there = match self.executor.readiness(lens) {
                Readiness::Now => true,
                Readiness::Soon => may_wait || is_repeatable,
                Readiness::Never => false,
            };
            is_there && course.bar < Some(Usefulness::Undefined)
        };
        let lenses =
            Vec::from_iter([Lens::Traced, Lens::Sanitized].into_iter().filter(|&it| is_usable(it)));
        let is_blind = matches!(stage, Stage::Examined(lens) if !lenses.contains(&lens));
        // The largest inputs could only pass the same limit again.
        let is_settled = stage == Stage::Largest && course.bar == Some(Usefulness::Limit);
        if is_blind
            || is_settled
            || course.schedule.room_in(stage, player.generations, player.spent) == 0
            || !player.has_more(&course.lessons)?
        {
            return Ok(false);
        }

        let (mut taken, mut cases, mut is_trimmed) = (0, 0, false);
        let Player { strategy, generation, generations, turn_length, spent } = player;
        let next = |schedule: &Schedule| {
            let room = schedule.room_in(stage, *generations, *spent).saturating_sub(cases);
            let is_over = taken > 0 && !is_repeatable && started.elapsed() > TURN_TIME;
            let mut proposal: Proposal = generation.next_if(|_| room > 0 && !is_over)?;
            taken += 1;
            if !matches!(stage, Stage::Examined(_)) {
                is_trimmed |= room < proposal.counts_as;
                proposal.counts_as = proposal.counts_as.min(room);
                cases += proposal.counts_as;
                self.started.fetch_add(proposal.counts_as, Relaxed);
            }
            Some(proposal)
        };
        let length = if is_repeatable { *turn_length } else { TURN_LENGTHS.1 };
        let Turn { has_timed_out, confirming } =
            self.run_turn(next, length, &lenses, &mut **strategy, course)?;

        course.schedule.cases += cases;
        course.schedule.excuse(confirming);
        course.tally.cut_short.extend(is_trimmed.then_some(stage));
        *turn_length = if has_timed_out { TURN_LENGTHS.0 } else { TURN_LENGTHS.1.min(2 * length) };
        let spent = if is_repeatable {
            f64::from(taken)
        } else {
            (started.elapsed() - confirming).as_secs_f64()
        };
        player.spent += spent / course.schedule.share(stage);
        if course.timeouts >= MOST_TIMEOUTS { Err(End::Hopeless) } else { Ok(taken > 0) }
    }
}

impl<'p, E> Player<'p, E> {
    fn new(strategy: Box<dyn Strategy<'p, E> + 'p>) -> Self {
        let generation = (Box::new(std::iter::empty()) as Generation).peekable();
        Self { strategy, generation, generations: 0, turn_length: TURN_LENGTHS.0, spent: 0.0 }
    }

    /// Asks for the next generation if this one is used up.
    fn has_more(&mut self, lessons: &Lessons) -> Result<bool, Error> {
        while self.generation.peek().is_none() {
            let Some(generation) = self.strategy.propose(lessons)? else { return Ok(false) };
            (self.generation, self.generations) = (generation.peekable(), self.generations + 1);
        }
        Ok(true)
    }
}
