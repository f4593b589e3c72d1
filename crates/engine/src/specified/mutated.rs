//! Changes the inputs that showed something: samples, rare paths, odd outputs and high costs.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use spec::{Dictionary, Mutation};

use super::costs::Costs;
use super::{BRIEF, LONG, SpecValues, Specified};
use crate::corpus::LARGEST_KEPT;
use crate::seed::Rng;
use crate::{Case, Corpus, Error, Generation, Lens, Lessons, Proposal, Stage, Strategy};

const GENERATION: u64 = 96;
/// One generation in this many starts with a costly input, made as large as the bounds allow.
const ENLARGING: u64 = 16;

pub struct Mutated<'a> {
    inputs: &'a Specified,
    dictionary: Arc<Dictionary>,
    proposed: u64,
}

/// How one input is to be made.
struct Breeding {
    /// With none, a new random input is changed.
    parent: Option<Case>,
    donor: Option<Case>,
    size: u64,
    /// What the reference may spend on the result.
    time: Duration,
    rng: Rng,
}

impl<'a> Mutated<'a> {
    pub fn new(inputs: &'a Specified, dictionary: Dictionary) -> Self {
        Self { inputs, dictionary: Arc::new(dictionary), proposed: 0 }
    }

    fn choose(&self, corpus: &Corpus, index: u64) -> Breeding {
        let mut rng = self.inputs.stream(Stage::Mutated).rng(index);
        let (mut size, mut time) = (self.inputs.most.min(LARGEST_KEPT), BRIEF);
        let parent = match rng.random_range(0..20) {
            0..4 => corpus.given().choose(&mut rng).or_else(|| corpus.rare(&mut rng)),
            4..13 => corpus.rare(&mut rng),
            // It must get costlier by its content, and not by growing.
            13..15 => corpus.costliest().take(9).choose(&mut rng).inspect(|case| {
                size = size.min(case.size.next_power_of_two());
            }),
            15 => corpus.suspect(&mut rng).inspect(|_| time = LONG / 4),
            _ => None,
        };
        let usable = |case: Option<&Case>| case.filter(|case| case.size <= size).cloned();
        Breeding { parent: usable(parent), donor: corpus.rare(&mut rng).cloned(), size, time, rng }
    }

    /// The pattern of a costly input at the largest size.
    fn enlarged(&self, corpus: &Corpus, index: u64) -> Option<Proposal<'a>> {
        let (inputs, rng) = (self.inputs, &mut self.inputs.stream(Stage::Mutated).rng(!index));
        let is_due = index / GENERATION % ENLARGING == ENLARGING - 1 && inputs.most > LARGEST_KEPT;
        let parent = corpus.costliest().rev().take(6).choose(rng).filter(|_| is_due)?;
        let (parent, seed) = (parent.values_as::<SpecValues>()?.input.clone(), rng.random());
        Some(Proposal::new(move || {
            Ok(inputs
                .case(inputs.spec.enlarge(&parent, inputs.most, seed).unwrap_or(parent), BRIEF))
        }))
    }
}

impl Breeding {
    fn make(
        mut self,
        inputs: &Specified,
        dictionary: &Dictionary,
        costs: &Costs,
    ) -> Result<Case, Error> {
        let rng = &mut self.rng;
        let new = |rng: &mut Rng| inputs.generate(&inputs.small_request(rng, costs));
        let parent = input_of(&self.parent).map_or_else(|| new(rng).map(Cow::Owned), Ok)?;
        let donor = &*input_of(&self.donor).unwrap_or(Cow::Borrowed(&parent));
        let mutation = Mutation { seed: rng.random(), size: self.size, dictionary, donor };
        let mutant = inputs.spec.mutate(&parent, mutation).map_or_else(|| new(rng), Ok)?;
        Ok(inputs.case(mutant, self.time))
    }
}

fn input_of(case: &Option<Case>) -> Option<Cow<'_, spec::Input>> {
    Some(Cow::Borrowed(&case.as_ref()?.values_as::<SpecValues>()?.input))
}

impl<'a, E> Strategy<'a, E> for Mutated<'a> {
    fn stage(&self) -> Stage {
        Stage::Mutated
    }

    fn propose(&mut self, lessons: &Lessons) -> Result<Option<Generation<'a>>, Error> {
        let (inputs, costs, first) = (self.inputs, Costs::of(lessons), self.proposed);
        self.proposed += GENERATION;
        let mutant = |index| {
            let breeding = self.choose(&lessons.corpus, index);
            let (dictionary, costs) = (self.dictionary.clone(), costs.clone());
            Proposal::new(move || breeding.make(inputs, &dictionary, &costs)).through(Lens::Traced)
        };
        let enlarged = self.enlarged(&lessons.corpus, first);
        let proposals =
            Vec::from_iter(enlarged.into_iter().chain((first..self.proposed).map(mutant)));
        Ok(Some(Box::new(proposals.into_iter())))
    }
}
