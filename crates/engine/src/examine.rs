//! Runs some of the search's inputs again through a lens, which is too slow for all of them.

use std::iter::Take;

use crate::{Error, Generation, Lens, Lessons, Plan, Proposal, Stage, Strategy};

/// It takes at most this many inputs from each strategy.
const MOST_OF_EACH: usize = 64;
/// A generation has this many from each strategy, and as many that the corpus has kept.
const AT_A_TIME: usize = 4;

/// Each generation has a few inputs of every kind, so even the first alone is a fair check.
pub struct Examine<'a, E> {
    lens: Lens,
    /// They are asked for their first generations once, when those are first needed.
    strategies: Plan<'a, E>,
    sources: Vec<Take<Generation<'a>>>,
    /// The cases that the corpus admitted before this many have had their turn.
    next_kept: u64,
}

impl<'a, E: 'a> Examine<'a, E> {
    /// The strategy that takes its inputs from these, which nothing else may use.
    pub fn boxed(lens: Lens, strategies: Plan<'a, E>) -> Box<dyn Strategy<'a, E> + 'a> {
        Box::new(Self { lens, strategies, sources: Vec::new(), next_kept: 0 })
    }
}

impl<'a, E> Strategy<'a, E> for Examine<'a, E> {
    fn stage(&self) -> Stage {
        Stage::Examined(self.lens)
    }

    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        let mut proposals = Vec::new();
        for mut strategy in self.strategies.drain(..) {
            let generation = strategy.propose(lessons)?;
            match strategy.stage() {
                Stage::Replayed => proposals.extend(generation.into_iter().flatten()),
                _ => self.sources.extend(generation.map(|it| it.take(MOST_OF_EACH))),
            }
        }
        proposals.extend(self.sources.iter_mut().flat_map(|source| source.take(AT_A_TIME)));
        // Most of what the corpus keeps has been traced already.
        if self.lens == Lens::Sanitized && !self.sources.is_empty() {
            for (serial, &case) in lessons.corpus.holders().range(self.next_kept..).take(AT_A_TIME)
            {
                proposals.push(Proposal::ready(case.clone()));
                self.next_kept = serial + 1;
            }
        }
        let (lens, is_empty) = (self.lens, proposals.is_empty());
        let proposals = proposals.into_iter().map(move |proposal| proposal.through(lens));
        Ok((!is_empty).then(|| Box::new(proposals) as _))
    }
}
