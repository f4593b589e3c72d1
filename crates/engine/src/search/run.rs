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

/// What came of one proposal.
pub(crate) struct Ran<E> {
    pub(crate) seen: Observation<E>,
    pub(crate) size: u64,
    pub(crate) counts_as: u64,
    /// `None` for a sample that the spec refuses, which cannot be measured like the other inputs.
    pub(crate) levels: Option<Vec<u128>>,
    lens: Lens,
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
    stage: Stage,
    mode: Mode,
    lenses: &'t [Lens],
    lessons: &'t Lessons,
    bar: Option<Usefulness>,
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
        let terms = Terms { mode, lenses, lessons, bar: *bar, stage, too_slow, counts_time };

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
        let has_timed_out = finished.iter().any(Ran::has_timeout);
        finished.into_iter().for_each(|ran| ran.teach(lessons, counts_time));
        Ok(Turn { has_timed_out, confirming })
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
        let Some(lens) = lessons.afford(case.lens, terms.stage, &levels) else { return Ok(None) };
        case.lens = lens;
        if let (Answer::Within(time), Mode::Warm | Mode::Measured) = (&case.answer, terms.mode) {
            case.answer = lessons.ration(*time, &levels);
        }
        if !terms.lenses.contains(&case.lens) {
            case.lens = Lens::Plain;
        }

        let seen = self.executor.run(&case, terms.mode)?;
        let Case { size, counts_as, lens, .. } = case;
        let is_refused = matches!(case.origin, Origin::Sample(_)) && case.values.is_none();
        let levels = (!is_refused).then_some(levels);
        let mut ran = Ran { seen, size, counts_as, levels, lens, case: None, is_questioned: false };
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

    fn has_timeout(&self) -> bool {
        self.seen.timed_out() || matches!(self.seen.cost.reference, Some(Timing::GaveUp(_)))
    }

    fn teach(self, lessons: &mut Lessons, counts_time: bool) {
        if self.seen.failure().is_none() {
            lessons.corpus.observe(self.case.as_deref(), self.sighting(counts_time));
        }
        if let Some(levels) = &self.levels {
            lessons.learn(levels, self.lens, self.seen.cost, self.seen.timed_out());
        }
    }
}
