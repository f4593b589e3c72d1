//! Where cases come from.

use crate::{Case, Error, Lazy, Lens, Lessons, Observation};

/// Proposes cases, one generation at a time.
///
/// It observes a whole generation, in order, before it is asked for the next. So what it learns
/// does not depend on the number of threads.
pub trait Strategy<'a, E> {
    /// The part of the search that its cases count toward.
    fn stage(&self) -> Stage;

    /// The next generation, or `None` if it has none for now.
    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error>;

    /// What came of its next proposal.
    fn observe(&mut self, _observation: &Observation<E>) {}
}

/// The strategies of a search. See [`Stage`] for when each runs.
pub type Plan<'a, E> = Vec<Box<dyn Strategy<'a, E> + 'a>>;

/// Proposals that do not depend on one another's results. They may be endless.
pub type Generation<'a> = Lazy<'a, Proposal<'a>>;

/// The parts of a search. Each has its own count in a report. Those up to `Exhaustive` run one after
/// another, and the others then take turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Samples and saved failures.
    Replayed,
    /// The smallest inputs, in rising size.
    Tiny,
    /// The extreme inputs that are quick to run.
    Bounds,
    /// Those of the largest size. With a clock they take turns too, as they may take long.
    Largest,
    /// Every input up to some size.
    Exhaustive,
    /// Random inputs, most of them small.
    Random,
    /// Changed copies of inputs that showed something.
    Mutated,
    /// Inputs that are as large as can be in one variable, and so must be small in others.
    Uneven,
    /// Inputs of the other stages, run again through a lens. They do not count as cases again.
    Examined(Lens),
}

/// A case that is not made yet. Proposals are listed on one thread, and made on all of them.
pub struct Proposal<'a> {
    /// See [`Case::counts_as`]. A search may lower this, to stop at an exact number.
    pub(crate) counts_as: u64,
    make: Box<dyn FnOnce(u64) -> Result<Case, Error> + Send + 'a>,
}

impl<'a> Proposal<'a> {
    /// A case that counts as one.
    pub fn new(make: impl FnOnce() -> Result<Case, Error> + Send + 'a) -> Self {
        Self { counts_as: 1, make: Box::new(|_| make()) }
    }

    /// A case with up to `most` positions. `make` is told how many are wanted.
    pub fn of_many(most: u64, make: impl FnOnce(u64) -> Case + Send + 'a) -> Self {
        Self { counts_as: most, make: Box::new(|wanted| Ok(make(wanted))) }
    }

    /// A case that runs whole, as it is.
    pub fn ready(case: Case) -> Self {
        Self::of_many(case.counts_as, |_| case)
    }

    /// The same case, seen through `lens`.
    pub(crate) fn through(self, lens: Lens) -> Self {
        let Self { counts_as, make } = self;
        Self { counts_as, make: Box::new(move |wanted| Ok(Case { lens, ..make(wanted)? })) }
    }

    /// Makes the case.
    pub fn make(self) -> Result<Case, Error> {
        (self.make)(self.counts_as)
    }
}

/// A strategy that knows all its cases from the start.
pub struct Listed<'a>(Stage, Option<Generation<'a>>);

impl<'a> Listed<'a> {
    /// The strategy that makes these `proposals`, ready for a [`Plan`].
    pub fn boxed<E>(
        stage: Stage,
        proposals: impl Iterator<Item = Proposal<'a>> + Send + 'a,
    ) -> Box<dyn Strategy<'a, E> + 'a> {
        Box::new(Self(stage, Some(Box::new(proposals))))
    }
}

impl<'a, E> Strategy<'a, E> for Listed<'a> {
    fn stage(&self) -> Stage {
        self.0
    }

    fn propose(&mut self, _: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        Ok(self.1.take())
    }
}

/// Runs the samples and the saved failures once.
#[derive(Default)]
pub struct Replay {
    has_proposed: bool,
}

impl<'a, E> Strategy<'a, E> for Replay {
    fn stage(&self) -> Stage {
        Stage::Replayed
    }

    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        let is_first = !std::mem::replace(&mut self.has_proposed, true);
        let given = is_first.then(|| lessons.corpus.given().to_vec());
        Ok(given.map(|cases| Box::new(cases.into_iter().map(Proposal::ready)) as _))
    }
}
