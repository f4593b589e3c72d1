//! Runs the cases that strategies propose, until one fails.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock};

use crate::confirm::Confirmer;
use crate::schedule::Schedule;
use crate::{
    Case, Corpus, Error, Executor, Finding, Mode, Observation, Ordered, Outcome, Plan, Proposal,
    Recurrence, Stage, Stop, Strategy,
};

/// How many cases are run ahead of the one that is observed next.
const ROUND_LENGTH: usize = 8_192;

/// What a search ran, up to and including the first failing case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Tally {
    cases: [u64; Stage::ALL.len()],
    cut_short: Vec<Stage>,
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
    /// The size of the largest input.
    pub largest_size: u64,
    /// The size of the largest input whose output was judged.
    pub largest_checked_size: u64,
}

impl Tally {
    /// The cases of all stages.
    pub fn cases(&self) -> u64 {
        self.cases.iter().sum()
    }

    /// The cases of one stage.
    pub fn cases_in(&self, stage: Stage) -> u64 {
        self.cases[stage as usize]
    }

    /// Whether the search stopped with some of this stage still to run.
    pub fn was_cut_short(&self, stage: Stage) -> bool {
        self.cut_short.contains(&stage)
    }

    fn add<E>(&mut self, stage: Stage, ran: &Ran<E>) {
        if let Outcome::Invalid(why) = &ran.seen.outcome {
            self.rejected += 1;
            self.first_rejection.get_or_insert_with(|| why.clone());
            return;
        }
        self.cases[stage as usize] += ran.counts_as;
        self.inputs += 1;
        self.largest_size = self.largest_size.max(ran.size);
        if !matches!(ran.seen.outcome, Outcome::Unchecked) {
            self.checked += ran.counts_as;
            self.largest_checked_size = self.largest_checked_size.max(ran.size);
        }
    }
}

/// What came of one proposal.
struct Ran<E> {
    seen: Observation<E>,
    size: u64,
    counts_as: u64,
    /// Thousands of results may be waiting, so it is kept only to be confirmed, or for the corpus.
    case: Option<Box<Case>>,
    is_questioned: bool,
}

/// One search for a failure.
pub struct Search<'a, E> {
    executor: &'a dyn Executor<E>,
    confirmer: Confirmer<'a, E>,
    corpus: RwLock<Corpus>,
    started: AtomicU64,
}

/// Says whether a failure ends the search.
type IsWanted<'a, E> = &'a mut dyn FnMut(&Finding<E>) -> Result<bool, Error>;

impl<'a, E: Clone + Send> Search<'a, E> {
    /// A search that has run nothing yet.
    pub fn new(executor: &'a dyn Executor<E>, corpus: Corpus) -> Self {
        let confirmer = Confirmer::new(executor);
        Self { executor, confirmer, corpus: corpus.into(), started: 0.into() }
    }

    /// How many cases have started, for another thread to show.
    pub fn progress(&self) -> u64 {
        self.started.load(Relaxed)
    }

    /// What it has learned.
    pub fn into_corpus(self) -> Corpus {
        self.corpus.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the `plan` until a confirmed failure `is_wanted`, or until `stop`.
    pub fn find(
        &self,
        plan: Plan<'_, E>,
        stop: Stop,
        mut is_wanted: impl FnMut(&Finding<E>) -> Result<bool, Error>,
    ) -> (Tally, Result<Option<Finding<E>>, Error>) {
        let (mut schedule, mut tally) = (Schedule::new(stop), Tally::default());
        let found = plan.into_iter().find_map(|mut strategy| {
            self.follow(&mut *strategy, &mut schedule, &mut tally, &mut is_wanted).transpose()
        });
        // After a failure, how far the other threads had got is a matter of chance.
        if !matches!(found, Some(Ok(_))) {
            tally.cut_short = schedule.cut_short;
        }
        (tally, found.transpose())
    }

    fn follow(
        &self,
        strategy: &mut dyn Strategy<'_, E>,
        schedule: &mut Schedule,
        tally: &mut Tally,
        is_wanted: IsWanted<E>,
    ) -> Result<Option<Finding<E>>, Error> {
        let stage = strategy.stage();
        // Time and memory matter at the bounds, so those must be what a judge would measure.
        let is_cold = matches!(stage, Stage::Replayed | Stage::Bounds);
        let mode = if is_cold { Mode::Cold } else { Mode::Warm };
        schedule.start_stage();
        while !schedule.cut_short.contains(&stage) {
            let Some(generation) = self.with_corpus(|corpus| strategy.propose(corpus))? else {
                break;
            };
            let count = |it: &Proposal| _ = self.started.fetch_add(it.counts_as, Relaxed);
            let proposals = schedule.admit(stage, generation).inspect(count);
            let is_urgent =
                |ran: &Result<Ran<E>, _>| !ran.as_ref().is_ok_and(|it| !it.is_questioned);
            let run = |proposal| self.run(proposal, mode);
            let mut results = Ordered::new(proposals, ROUND_LENGTH, run, is_urgent);
            while let Some(mut result) = results.next() {
                let recurrence = match &mut result {
                    Ok(ran) => self.confirm(ran, mode, tally),
                    Err(error) => Err(error.clone()),
                };
                // Ctrl-C must not lose a failure that was only waiting for its turn.
                if recurrence == Err(Error::Interrupted) {
                    let mut waiting = result.into_iter().chain(results.into_finished().flatten());
                    let failed =
                        waiting.find(|ran| ran.seen.failure().is_some_and(|it| !it.is_timeout()));
                    let ran = failed.ok_or(Error::Interrupted)?;
                    tally.add(stage, &ran);
                    return Ok(ran.into_finding(Recurrence::Unknown));
                }
                let (recurrence, ran) = (recurrence?, result?);
                tally.add(stage, &ran);
                strategy.observe(&ran.seen);
                if !ran.seen.features.is_empty() {
                    let mut corpus = self.corpus.write().unwrap_or_else(PoisonError::into_inner);
                    corpus.observe(ran.case.as_deref(), &ran.seen.features);
                }
                if let Some(finding) = ran.into_finding(recurrence)
                    && is_wanted(&finding)?
                {
                    return Ok(Some(finding));
                }
            }
        }
        Ok(None)
    }

    fn with_corpus<T>(&self, look: impl FnOnce(&Corpus) -> T) -> T {
        look(&self.corpus.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn run(&self, proposal: Proposal, mode: Mode) -> Result<Ran<E>, Error> {
        if self.executor.is_interrupted() {
            return Err(Error::Interrupted);
        }
        let case = proposal.make()?;
        let seen = self.executor.run(&case, mode)?;
        let is_questioned = self.confirmer.questions(&seen, mode);
        let is_kept = is_questioned
            || !seen.features.is_empty()
                && self.with_corpus(|corpus| corpus.wants(&case, &seen.features));
        let (size, counts_as) = (case.size, case.counts_as);
        Ok(Ran { seen, size, counts_as, case: is_kept.then(|| Box::new(case)), is_questioned })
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

impl<E> Ran<E> {
    fn into_finding(self, recurrence: Recurrence) -> Option<Finding<E>> {
        let Outcome::Failed(failure) = self.seen.outcome else { return None };
        Some(Finding::new(*self.case?, *failure, self.seen.cost, recurrence))
    }
}
