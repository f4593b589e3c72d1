//! Runs the cases of one turn on all threads, and then learns from them in order.
//!
//! Nothing is learned while cases run, so no result depends on which thread was quicker.

use std::time::{Duration, Instant};

use super::{Course, End, Interest, Search};
use crate::corpus::Sighting;
use crate::reach::heights;
use crate::schedule::Schedule;
use crate::{
    Answer, Case, Error, Failure, Finding, Lens, Lessons, Mode, Observation, Ordered, Origin,
    Outcome, Overrun, Proposal, Readiness, Recurrence, Stage, Strategy, Symptom, Tally, Timing,
    Usefulness,
};

/// A run cannot be stopped much sooner than this.
const LEAST_PATIENCE: Duration = Duration::from_millis(100);
/// What the reference gets in a repeatable search. Few inputs take about this long, so the noise of
/// a clock seldom changes which are answered.
const FIXED_PATIENCE: Duration = Duration::from_millis(500);

/// A traced run is several times slower, so it is not made where the plain one takes this long.
const LONGEST_TRACED: Duration = Duration::from_millis(300);
/// Mutation leads somewhere only if it has many runs. A program that takes this long on every input
/// is not traced for it, and a mutant that would take this much more is dropped.
const LONGEST_MUTANT: Duration = Duration::from_millis(40);

/// What came of one proposal.
pub(crate) struct Ran<E> {
    pub(crate) seen: Observation<E>,
    pub(crate) size: u64,
    pub(crate) counts_as: u64,
    /// `None` for a sample that the spec refuses, which cannot be measured like the other inputs.
    pub(crate) levels: Option<Vec<u128>>,
    /// Thousands of results may be waiting, so it is kept only to be confirmed, or for the corpus.
    case: Option<Box<Case>>,
    is_questioned: bool,
}

/// How a turn went.
pub(super) struct Turn {
    /// Whether the program or the reference did.
    pub(super) has_timed_out: bool,
    /// The time that went into confirming failures.
    pub(super) confirming: Duration,
}

/// How the cases of one turn are run.
struct Terms<'t> {
    mode: Mode,
    lenses: &'t [Lens],
    lessons: &'t Lessons,
    bar: Option<Usefulness>,
    /// Whether the cases have run before, through no lens.
    is_examining: bool,
    /// An input on which the program should take longer is not run.
    too_slow: Option<Duration>,
    /// Whether CPU time stands in for steps.
    counts_time: bool,
}

impl<E: Clone + Send> Search<'_, E> {
    /// Runs up to `length` proposals.
    pub(super) fn run_turn<'p>(
        &self,
        mut next: impl FnMut(&Schedule) -> Option<Proposal<'p>> + Send,
        length: usize,
        lenses: &[Lens],
        strategy: &mut dyn Strategy<'p, E>,
        course: &mut Course<E>,
    ) -> Result<Turn, End<E>> {
        let stage = strategy.stage();
        let Course { schedule, lessons, tally, bar, timeouts, time_limit, interest } = course;
        let mode = match stage {
            Stage::Replayed => Mode::Cold,
            // Time and memory matter at the bounds, so those must be what a judge would measure.
            Stage::Bounds | Stage::Largest => Mode::Measured,
            _ => Mode::Warm,
        };
        let is_untraced = self.executor.readiness(Lens::Traced) == Readiness::Never;
        let counts_time = is_untraced && !lessons.is_repeatable;
        let too_slow = time_limit.filter(|_| bar.is_some()).map(|limit| limit / 2);
        let terms = Terms {
            mode,
            lenses,
            lessons,
            bar: *bar,
            is_examining: matches!(stage, Stage::Examined(_)),
            too_slow,
            counts_time,
        };

        let (schedule, mut finished, mut confirming) = (&*schedule, Vec::new(), Duration::ZERO);
        let proposals = std::iter::from_fn(|| next(schedule)).take(length);
        let is_urgent = |ran: &Result<Option<Ran<E>>, _>| match ran {
            Ok(ran) => ran.as_ref().is_some_and(|ran| ran.is_questioned),
            Err(_) => true,
        };
        let mut results = Ordered::new(proposals, length, |it| self.run(it, &terms), is_urgent);
        while let Some(result) = results.next() {
            let Some(mut result) = result.transpose() else {
                strategy.observe(&Outcome::Unchecked.into());
                continue;
            };
            let started = Instant::now();
            let recurrence = match &mut result {
                Ok(ran) if ran.is_below(*bar) => Ok(Recurrence::Unknown),
                Ok(ran) => self.confirm(ran, mode, tally),
                Err(error) => Err(error.clone()),
            };
            // Ctrl-C must not lose a failure that was only waiting for its turn.
            if recurrence == Err(Error::Interrupted) {
                let later = results.into_finished().flatten().flatten();
                let mut waiting = result.into_iter().chain(later).filter(|ran| !ran.is_below(*bar));
                let is_sure = |it: &Failure<E>| !it.is_timeout() && !it.is_inferred;
                let failed = waiting.find(|ran| ran.seen.failure().is_some_and(is_sure));
                let ran = failed.ok_or(Error::Interrupted)?;
                tally.add(stage, &ran);
                let found = ran.finding(Recurrence::Unknown).ok_or(Error::Interrupted)?;
                return Err(End::Found(Box::new(found)));
            }
            let (recurrence, ran) = (recurrence?, result?);
            if ran.seen.failure().is_some() {
                confirming += started.elapsed();
            }
            tally.add(stage, &ran);
            strategy.observe(&ran.seen);
            if ran.is_below(*bar) {
                *timeouts += u32::from(ran.seen.timed_out());
            } else if let Some(found) = ran.finding(recurrence) {
                match interest(&found)? {
                    Interest::Final => return Err(End::Found(Box::new(found))),
                    Interest::UnlessBetter => *bar = Some(found.failure.usefulness()),
                    Interest::None => {}
                }
            }
            if let Some(Symptom::Slow(Overrun { limit, .. })) =
                ran.seen.failure().map(|it| it.symptom)
            {
                *time_limit = Some(limit);
            }
            finished.push(ran);
        }
        drop(results);
        let timed_out = finished.into_iter().map(|ran| ran.teach(lessons, counts_time));
        Ok(Turn { has_timed_out: timed_out.filter(|&timed_out| timed_out).count() > 0, confirming })
    }

    /// It gives `None` for an input that is not worth its time.
    fn run(&self, proposal: Proposal, terms: &Terms) -> Result<Option<Ran<E>>, Error> {
        if self.executor.is_interrupted() {
            return Err(Error::Interrupted);
        }
        let (mut case, lessons) = (proposal.make()?, terms.lessons);
        let levels = case.levels();
        if terms.too_slow.is_some_and(|time| lessons.program.rules_out(&heights(&levels), time)) {
            return Ok(None);
        }
        if case.lens == Lens::Traced && !lessons.is_repeatable {
            let Lessons { program, .. } = lessons;
            match (program.work(&heights(&levels)), terms.is_examining) {
                (work, true) if work + program.floor() > LONGEST_TRACED => return Ok(None),
                (work, false) if work > LONGEST_MUTANT.max(program.floor()) => return Ok(None),
                (_, false) if program.floor() > LONGEST_MUTANT => case.lens = Lens::Plain,
                _ => {}
            }
        }
        if let (Answer::Within(time), Mode::Warm | Mode::Measured) = (&case.answer, terms.mode) {
            case.answer = lessons.ration(*time, &levels);
        }
        if !terms.lenses.contains(&case.lens) {
            case.lens = Lens::Plain;
        }

        let seen = self.executor.run(&case, terms.mode)?;
        let (size, counts_as) = (case.size, case.counts_as);
        let is_refused = matches!(case.origin, Origin::Sample(_)) && case.values.is_none();
        let levels = (!is_refused).then_some(levels);
        let mut ran = Ran { seen, size, counts_as, levels, case: None, is_questioned: false };
        ran.is_questioned =
            !ran.is_below(terms.bar) && self.confirmer.questions(&ran.seen, terms.mode);
        // The plain build has failed by itself, so no other is needed to show that.
        if ran.seen.failure().is_none_or(|it| !matches!(it.symptom, Symptom::Undefined)) {
            case.lens = Lens::Plain;
        }
        let is_wanted = || lessons.corpus.wants(&case, ran.sighting(terms.counts_time));
        ran.case = (ran.is_questioned || is_wanted()).then(|| Box::new(case));
        Ok(Some(ran))
    }

    /// Puts the observation that counts into `ran`. A helper's failure is an error.
    fn confirm(
        &self,
        ran: &mut Ran<E>,
        mode: Mode,
        tally: &mut Tally,
    ) -> Result<Recurrence, Error> {
        let Some(case) = ran.case.as_deref().filter(|_| ran.is_questioned) else {
            return Ok(Recurrence::Always);
        };
        let (seen, recurrence) = self.confirmer.confirm(case, mode, &ran.seen, tally.inputs)?;
        if let Outcome::HelperFailed(trouble) = seen.outcome {
            return Err(Error::Setup(trouble.report));
        }
        tally.false_timeouts += u64::from(ran.seen.timed_out() && seen.failure().is_none());
        ran.seen = seen;
        Ok(recurrence)
    }
}

impl Lessons {
    /// What to ask of the reference, where a strategy would spend `time` on an input of these `levels`.
    /// A reference may always take about as long as the program does.
    fn ration(&self, time: Duration, levels: &[u128]) -> Answer {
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
}

impl<E: Clone> Ran<E> {
    fn is_below(&self, bar: Option<Usefulness>) -> bool {
        self.seen.failure().is_some_and(|failure| Some(failure.usefulness()) <= bar)
    }

    fn finding(&self, recurrence: Recurrence) -> Option<Finding<E>> {
        let (failure, mut case) = (self.seen.failure()?.clone(), *self.case.clone()?);
        if matches!(self.seen.cost.reference, Some(Timing::GaveUp(_) | Timing::Crashed)) {
            case.answer = Answer::Skipped;
        }
        Some(Finding::new(case, failure, self.seen.cost, recurrence))
    }

    fn sighting(&self, counts_time: bool) -> Sighting<'_> {
        let Observation { outcome, features, cost, .. } = &self.seen;
        let millis = Some(cost.cpu.as_millis() as u64).filter(|&millis| counts_time && millis > 0);
        let is_judged = matches!(outcome, Outcome::Passed);
        Sighting { features, is_judged, effort: cost.steps.or(millis) }
    }

    /// It says whether the program or the reference timed out.
    fn teach(self, lessons: &mut Lessons, counts_time: bool) -> bool {
        let (cost, has_passed) = (self.seen.cost, self.seen.failure().is_none());
        if has_passed {
            lessons.corpus.observe(self.case.as_deref(), self.sighting(counts_time));
        }
        let own = match self.seen.timed_out() {
            true => Some(Timing::GaveUp(cost.cpu)),
            false => Some(Timing::Took(cost.cpu)).filter(|_| !cost.cpu.is_zero()),
        };
        let mut has_timed_out = false;
        for (reach, timing) in
            [(&mut lessons.program, own), (&mut lessons.reference, cost.reference)]
        {
            has_timed_out |= matches!(timing, Some(Timing::GaveUp(_)));
            if let Some((timing, levels)) = timing.zip(self.levels.as_ref()) {
                reach.learn(heights(levels), timing, lessons.is_repeatable);
            }
        }
        has_timed_out
    }
}
