//! Whatever runs a case, and what it saw.

use std::time::Duration;

use crate::{Case, Feature, Lens, Timing};

/// Runs cases. A closure with the signature of [`run`](Self::run) is one.
pub trait Executor<E>: Sync {
    /// Runs `case` once. It never repeats a run to make sure: [`confirm`](crate::confirm) does.
    fn run(&self, case: &Case, mode: Mode) -> Result<Observation<E>, Error>;

    /// Judges the output in `failure` again, with helpers that start afresh. `None` if they accept it.
    fn review(&self, _case: &Case, failure: Failure<E>) -> Result<Option<Failure<E>>, Error> {
        Ok(Some(failure))
    }

    /// Whether a case can be run through `lens`.
    fn readiness(&self, lens: Lens) -> Readiness {
        if lens == Lens::Plain { Readiness::Now } else { Readiness::Never }
    }

    /// Makes every later run of this `party` a cold one.
    fn stay_cold(&self, _party: Party) {}

    /// Whether the user has asked to stop.
    fn is_interrupted(&self) -> bool {
        false
    }
}

impl<E, F: Fn(&Case, Mode) -> Result<Observation<E>, Error> + Sync> Executor<E> for F {
    fn run(&self, case: &Case, mode: Mode) -> Result<Observation<E>, Error> {
        self(case, mode)
    }
}

/// Who takes part in a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Party {
    /// The program under test, and an interactor that it talks with.
    Program,
    /// The reference, the validator and the checker.
    Helpers,
}

/// Whether a build is there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    /// It is.
    Now,
    /// A run would wait for it.
    Soon,
    /// A run would use the plain build.
    Never,
}

/// How a case is run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As quickly as possible, even if a judge would see something else.
    Warm,
    /// The program under test in a new process, for its true time and memory. Helpers are warm.
    Measured,
    /// Every program in a new process, as a judge would run it.
    Cold,
    /// Cold, and left to run past the time limit, up to [`Overrun::CLEAR_MARGIN`] times.
    Overtime,
}

impl Mode {
    /// Whether the reference and the other helpers may run warm.
    pub fn has_warm_helpers(self) -> bool {
        matches!(self, Self::Warm | Self::Measured)
    }
}

/// Why the work cannot go on. It is never the fault of the program under test.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// The user asked to stop.
    Interrupted,
    /// The user asked for something that cannot be done.
    Usage(String),
    /// Something around the program is broken.
    Setup(String),
    /// A failure turned out to rest on a helper's mistake.
    Refuted(String),
}

/// What one run showed.
#[derive(Debug, Clone)]
pub struct Observation<E> {
    /// The verdict.
    pub outcome: Outcome<E>,
    /// What it took.
    pub cost: Cost,
    /// What sets it apart from other runs.
    pub features: Vec<Feature>,
    /// Whether the program under test ran warm.
    pub was_warm: bool,
}

impl<E> From<Outcome<E>> for Observation<E> {
    fn from(outcome: Outcome<E>) -> Self {
        Self { outcome, cost: Cost::default(), features: Vec::new(), was_warm: false }
    }
}

impl<E> Observation<E> {
    /// How the program under test failed, if it did.
    pub fn failure(&self) -> Option<&Failure<E>> {
        if let Outcome::Failed(failure) = &self.outcome { Some(failure) } else { None }
    }

    /// Whether it shows what could be the same bug as `failure`.
    pub(crate) fn fails_like(&self, failure: &Failure<E>) -> bool {
        self.failure().is_some_and(|own| own.is_like(failure))
    }

    /// Whether the program under test passed its time limit.
    pub fn timed_out(&self) -> bool {
        self.failure().is_some_and(Failure::is_timeout)
    }
}

/// How a run ended.
#[derive(Debug, Clone)]
pub enum Outcome<E> {
    /// The output was judged, and is right.
    Passed,
    /// The program ended well, but nothing could judge its output.
    Unchecked,
    /// The validator rejected the input, with this message.
    Invalid(String),
    /// A helper failed, so nothing is known.
    HelperFailed(Box<HelperTrouble>),
    /// The program under test is wrong.
    Failed(Box<Failure<E>>),
}

/// How a helper failed.
#[derive(Debug, Clone)]
pub struct HelperTrouble {
    /// What happened, in a few lines.
    pub message: String,
    /// The same with the input and any advice, for when it ends the search.
    pub report: String,
    /// Whether it passed a limit, which is slow to find out.
    pub has_hung: bool,
}

/// What a run took.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cost {
    /// The plain build's CPU time, or zero if that did not run.
    pub cpu: Duration,
    /// Its peak memory.
    pub memory_kib: u64,
    /// Whether it used over half of its time limit.
    pub is_near_limit: bool,
    /// The CPU time of the slowest helper.
    pub helpers: Duration,
    /// What the reference took, if it was asked.
    pub reference: Option<Timing>,
    /// What the build of the case's lens took, unless that is the plain one.
    pub other_build: Option<Timing>,
    /// How many blocks of its source the program entered, if it was traced.
    pub steps: Option<u64>,
}

/// How a program got one case wrong.
#[derive(Debug, Clone)]
pub struct Failure<E> {
    /// What kind of failure it is.
    pub symptom: Symptom,
    /// What tells this bug from others with the same symptom, such as the place of a crash.
    pub identity: String,
    /// Whether it rests on other runs of the program, and not on an answer. A program that uses chance
    /// could fake that, so it counts only after a [review](Executor::review).
    pub is_inferred: bool,
    /// What a report shows.
    pub evidence: E,
}

/// The kinds of failure that are confirmed or shrunk in different ways.
#[derive(Debug, Clone, Copy)]
pub enum Symptom {
    /// The output is wrong.
    WrongAnswer,
    /// A signal, or an exit code other than 0.
    Crash,
    /// Undefined behaviour that the plain build survives.
    Undefined,
    /// Too much memory or output.
    Excess,
    /// Too much CPU time.
    Slow(Overrun),
    /// Too much wall time.
    Stuck,
}

/// How much a failure tells its author, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usefulness {
    /// A limit was passed, usually on a large input.
    Limit,
    /// The program may still be accepted, by luck.
    Undefined,
    /// It is plainly wrong.
    Wrong,
}

/// How far a program went past its limit on CPU time.
#[derive(Debug, Clone, Copy)]
pub struct Overrun {
    /// What it was allowed.
    pub limit: Duration,
    /// What it had used when it ended.
    pub used: Duration,
}

impl Overrun {
    /// A timeout this many times over the limit happens again on any replay.
    pub const CLEAR_MARGIN: u32 = 2;

    /// Whether it is over by that margin.
    pub fn is_clear(self) -> bool {
        self.used >= Self::CLEAR_MARGIN * self.limit
    }
}

impl<E> Failure<E> {
    /// Whether this could be the same bug. Shrinking must not slide from one bug to another.
    pub fn is_like(&self, other: &Self) -> bool {
        self.identity == other.identity
            && std::mem::discriminant(&self.symptom) == std::mem::discriminant(&other.symptom)
    }

    /// How much it tells the program's author.
    pub fn usefulness(&self) -> Usefulness {
        match self.symptom {
            Symptom::WrongAnswer | Symptom::Crash => Usefulness::Wrong,
            Symptom::Undefined => Usefulness::Undefined,
            Symptom::Excess | Symptom::Slow(_) | Symptom::Stuck => Usefulness::Limit,
        }
    }

    /// Whether it passed a limit on time.
    pub fn is_timeout(&self) -> bool {
        matches!(self.symptom, Symptom::Slow(_) | Symptom::Stuck)
    }

    /// Whether it is a timeout that a faster moment of the machine could turn into a pass.
    pub fn is_narrow_timeout(&self) -> bool {
        matches!(self.symptom, Symptom::Slow(overrun) if !overrun.is_clear())
    }
}
