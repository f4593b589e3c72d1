//! Looks for a simpler input that fails in the same way, and says what it proved.

mod edit;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::confirm::{self, Likeness, REPEATS};
use crate::{
    Answer, Case, Error, Executor, Finding, Mode, Ordered, Origin, Proof, Proposal, Recurrence,
    Shrunk, Symptom,
};

/// Past this size, nobody reads the answer to an input that crashes.
const LARGEST_ANSWERED: u64 = 1000;
/// How long the reference gets to show that it can answer a sample.
const SAMPLE_PATIENCE: Duration = Duration::from_secs(1);
/// How many inputs are tried ahead of the one whose result is needed next.
const ROUND_LENGTH: usize = 256;

/// The most that shrinking may spend.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    /// For editing the input, and again for trying all simpler inputs.
    pub runs: u64,
    /// For both together.
    pub time: Option<Duration>,
}

/// How to shrink a finding.
pub struct Shrinking<'a, E> {
    /// What showed the failure.
    pub executor: &'a dyn Executor<E>,
    /// The most to spend.
    pub budget: Budget,
    /// Where to look for a shorter failure if the input cannot be edited.
    pub others: Vec<Proposal<'a>>,
    /// It is told of each simpler failure as soon as that is found.
    pub keep: &'a (dyn Fn(&Finding<E>) + Sync),
}

impl<E: Clone + Send + Sync> Shrinking<'_, E> {
    /// Leaves the best failure in `found`, even on an error.
    pub fn shrink(self, found: &mut Finding<E>) -> Result<(), Error> {
        let Self { executor, budget, others, keep } = self;
        let deadline = budget.time.map(|time| Instant::now() + time);
        let (runs, original) = (budget.runs, found.clone());
        let mut shrinker = Shrinker { executor, mode: Mode::Cold, runs, deadline, original, keep };
        if found.recurrence == Recurrence::Unknown {
            return Err(Error::Interrupted);
        }
        if found.recurrence == Recurrence::Always {
            if budget.runs > 0 {
                found.shrunk = Shrunk::Unfinished;
                shrinker.mode = confirm::mode_to_show(executor, &found.case, &found.failure)?;
                found.shrunk = shrinker.reduce(found, others)?;
            }
            shrinker.repeat(found)?;
        }
        match shrinker.review(found) {
            // Shrinking may have slid from the program's bug to one of the reference's.
            Err(Error::Refuted(cause)) if found.case.text != shrinker.original.case.text => {
                let mut first = Finding { shrunk: Shrunk::Undone, ..shrinker.original.clone() };
                shrinker.review(&mut first).map_err(|_| Error::Refuted(cause.clone()))?;
                let setback = format!("shrinking led to an input on which {cause}");
                *found = Finding { setback: Some(setback), ..first };
                Ok(())
            }
            reviewed => reviewed,
        }
    }
}

struct Shrinker<'a, E> {
    executor: &'a dyn Executor<E>,
    /// How simpler inputs are run at first.
    mode: Mode,
    runs: u64,
    deadline: Option<Instant>,
    original: Finding<E>,
    keep: &'a (dyn Fn(&Finding<E>) + Sync),
}

/// What came of one simpler input. It is `None` if the time for shrinking was over.
type Tried<E> = Option<(Likeness<E>, Option<Box<Case>>)>;

/// How the trying of a whole list ended.
#[derive(PartialEq)]
enum Listing {
    /// An input fails alike, and is known to be the first that does.
    Replaced,
    NoneFails,
    /// Nobody knows whether some input fails alike.
    Unsure,
    TooLate,
}

impl<E: Clone + Send + Sync> Shrinker<'_, E> {
    fn reduce(&self, found: &mut Finding<E>, others: Vec<Proposal>) -> Result<Shrunk, Error> {
        if found.failure.is_narrow_timeout() {
            return Ok(Shrunk::NearTheLimit);
        }
        if found.case.values.is_none() {
            return self.find_shorter(found, others);
        }
        // A sample brings its answer. If the reference cannot match that, no edit could be judged.
        if found.case.answer.given().is_some() && self.needs_answer() {
            let asked = Case { answer: Answer::Within(SAMPLE_PATIENCE), ..found.case.clone() };
            if self.executor.run(&asked, self.mode)?.failure().is_none() {
                return Ok(Shrunk::Unanswerable);
            }
        }
        let mut ended = self.edit(found)?;
        if !matches!(ended, Shrunk::Finished | Shrunk::OutOfRuns) {
            return Ok(ended);
        }
        // Simpler inputs are tried only as cairn writes them, and a bug may need another spelling.
        let plain = found.case.values.as_ref().map(|values| values.text());
        if let Some(text) = plain.filter(|text| *text != *found.case.text) {
            let plain = Case { text: text.into(), origin: Origin::Cairn, ..found.case.clone() };
            if self.try_all(vec![plain], found)? != Listing::Replaced {
                return Ok(ended);
            }
        }
        let mut runs = self.runs as usize;
        for proof in [Proof::Shortest, Proof::Minimal] {
            let simpler = found.case.values.as_ref().and_then(|values| match proof {
                Proof::Shortest => values.shorter(runs),
                _ => values.lighter(runs),
            });
            let Some(simpler) = simpler else { return Ok(ended) };
            runs -= simpler.len();
            match self.try_all(simpler, found)? {
                Listing::Replaced if proof == Proof::Shortest => ended = self.edit(found)?,
                Listing::Replaced | Listing::NoneFails => {}
                Listing::Unsure => return Ok(ended),
                Listing::TooLate => return Ok(Shrunk::OutOfTime),
            }
            found.proof = proof;
        }
        Ok(Shrunk::Finished)
    }

    /// The first of `cases` that fails alike replaces `found`.
    fn try_all(&self, cases: Vec<Case>, found: &mut Finding<E>) -> Result<Listing, Error> {
        let attempt = |case| self.attempt(case);
        for tried in Ordered::new(cases.into_iter(), ROUND_LENGTH, attempt, is_urgent) {
            match tried? {
                None => return Ok(Listing::TooLate),
                Some((Likeness::Unlike, _)) => {}
                Some(step @ (Likeness::Alike(..), _)) => {
                    self.replace(found, step);
                    return Ok(Listing::Replaced);
                }
                Some(_) => return Ok(Listing::Unsure),
            }
        }
        Ok(Listing::NoneFails)
    }

    /// A second search, through `others`, for a failure with a shorter text.
    fn find_shorter(
        &self,
        found: &mut Finding<E>,
        mut others: Vec<Proposal>,
    ) -> Result<Shrunk, Error> {
        others.truncate(self.runs as usize);
        let (count, shortest) = (others.len(), AtomicUsize::new(found.case.text.len()));
        let is_shorter = |case: &Case| case.text.len() < shortest.load(Relaxed);
        let attempt = |proposal: Proposal| {
            let Some(case) = (!self.is_late()).then(|| proposal.make()).transpose()? else {
                return Ok(None);
            };
            if is_shorter(&case) { self.attempt(case) } else { Ok(Some((Likeness::Unlike, None))) }
        };
        for tried in Ordered::new(others.into_iter(), ROUND_LENGTH, attempt, is_urgent) {
            match tried? {
                None => return Ok(Shrunk::OutOfTime),
                // Another thread may have found a shorter one meanwhile.
                Some((_, Some(case))) if !is_shorter(&case) => {}
                Some((Likeness::HelperFailed(trouble), _)) => {
                    found.setback.get_or_insert(format!("on a further seed, {}", trouble.message));
                }
                Some(step) => self.replace(found, step),
            }
            shortest.store(found.case.text.len(), Relaxed);
        }
        Ok(Shrunk::AmongOthers(count))
    }

    fn attempt(&self, mut case: Case) -> Result<Tried<E>, Error> {
        if self.executor.is_interrupted() {
            return Err(Error::Interrupted);
        }
        if self.is_late() {
            return Ok(None);
        }
        let Finding { case: original, failure: wanted, cost, .. } = &self.original;
        case.answer = if self.needs_answer() { Answer::Required } else { Answer::Skipped };
        case.lens = original.lens;
        case.patience = Duration::from_millis(500) + 4 * cost.helpers;
        let likeness = confirm::likeness(self.executor, &case, self.mode, wanted)?;
        let is_needed = !matches!(likeness, Likeness::Unlike);
        Ok(Some((likeness, is_needed.then(|| Box::new(case)))))
    }

    /// Most failures show without an answer, and a brute force may be slow to give one.
    fn needs_answer(&self) -> bool {
        let Finding { case, failure, .. } = &self.original;
        let is_compared = matches!(failure.symptom, Symptom::WrongAnswer);
        case.answer == Answer::Required || is_compared && case.answer != Answer::Skipped
    }

    /// Takes a case that fails alike as the best so far.
    fn replace(&self, found: &mut Finding<E>, step: (Likeness<E>, Option<Box<Case>>)) {
        if let (Likeness::Alike(failure, cost), Some(case)) = step {
            (found.case, found.failure, found.cost) = (*case, *failure, cost);
            (self.keep)(found);
        }
    }

    /// Makes sure that the failure happens every time. After the deadline, that gets a second.
    fn repeat(&self, found: &mut Finding<E>) -> Result<(), Error> {
        let repeats = |Finding { case, failure, .. }: &Finding<E>| {
            let started = Instant::now();
            let has_time = |_: &_| !self.is_late() || started.elapsed() < Duration::from_secs(1);
            let case = Case { patience: Duration::MAX, ..case.clone() };
            confirm::repeats(self.executor, &case, failure, (0..REPEATS).take_while(has_time))
        };
        if repeats(found)? {
            return Ok(());
        }
        (found.recurrence, found.proof) = (Recurrence::Flaky, Proof::Nothing);
        // A large input that always fails is worth more than a small one that failed by chance.
        if found.case.text != self.original.case.text && repeats(&self.original)? {
            *found = Finding { shrunk: Shrunk::Undone, ..self.original.clone() };
            (self.keep)(found);
        }
        Ok(())
    }

    /// Has the helpers stand by the verdict. An input that was too large for the reference may now
    /// be small enough to get its answer.
    fn review(&self, found: &mut Finding<E>) -> Result<(), Error> {
        if found.case.answer == Answer::Skipped && found.case.size <= LARGEST_ANSWERED {
            found.case.answer = Answer::Within(Duration::from_secs(1));
        }
        let refuted = "the reference or the checker judges the same output differently each time";
        let reviewed = self.executor.review(&found.case, found.failure.clone())?;
        found.failure = reviewed.ok_or_else(|| Error::Refuted(refuted.to_owned()))?;
        Ok(())
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Whether the caller may want no more results after this one.
fn is_urgent<E>(tried: &Result<Tried<E>, Error>) -> bool {
    match tried {
        Ok(Some((Likeness::Unlike, _))) => false,
        Ok(Some((Likeness::HelperFailed(trouble), _))) => trouble.has_hung,
        _ => true,
    }
}
