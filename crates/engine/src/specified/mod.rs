//! The cases of a problem that has a spec.

mod bounds;
mod costs;
mod dictionary;
mod mutated;
mod named;
mod random;
mod uneven;

use std::sync::Arc;
use std::time::Duration;

use spec::{Dictionary, Request, Spec};

use crate::seed::Seed;
use crate::{Answer, Case, Edit, Error, Lazy, Listed, Plan, Proposal, Stage, Values, edits_from};
use bounds::Bounds;
pub use dictionary::dictionary;
use mutated::Mutated;
use random::Random;
use uneven::Uneven;

/// What the reference may spend on one of many small inputs.
const BRIEF: Duration = Duration::from_millis(50);
/// What it may spend on one of few large ones.
const LONG: Duration = Duration::from_millis(400);
/// Taking an input apart costs as much as making it thrice, so a large one must have few cases.
const MOST_APART: (u64, u64) = (20_000, 4);

/// The inputs that searches try for one spec.
pub struct Specified {
    spec: Arc<Spec>,
    seed: Seed,
    /// The size of the smallest input.
    least: u64,
    /// The size of the largest.
    most: u64,
    needs_answers: bool,
}

impl Specified {
    /// If a problem `needs_answers`, the reference must answer every input, however long it takes.
    pub fn new(spec: Arc<Spec>, seed: Seed, max_size: Option<u64>, needs_answers: bool) -> Self {
        let least = spec.tiny().next().map_or(0, |input| input.size());
        let most = spec.largest_size().min(max_size.unwrap_or(u64::MAX));
        Self { spec, seed, least, most, needs_answers }
    }

    /// The strategies that need not know the program.
    pub fn plan<E>(&self) -> Plan<'_, E> {
        let tiny = self.spec.tiny().filter(|input| input.size() <= self.most);
        let tiny = tiny.map(|input| Proposal::new(|| Ok(case_of(&self.spec, input))));
        vec![
            Listed::boxed(Stage::Tiny, tiny),
            Box::new(Bounds::of_smaller_inputs(self)),
            Box::new(Bounds::of_the_largest(self)),
            Box::new(Random::new(self)),
        ]
    }

    /// The strategies that follow what the search learns. The `dictionary` is that of the programs.
    pub fn learning_plan<E>(&self, dictionary: Dictionary) -> Plan<'_, E> {
        let named = Listed::boxed(Stage::Uneven, self.named(&dictionary));
        vec![Box::new(Mutated::new(self, dictionary)), Box::new(Uneven::new(self)), named]
    }

    fn generate(&self, request: &Request) -> Result<spec::Input, Error> {
        self.spec.generate(request).map_err(|it| Error::Usage(it.to_string()))
    }

    /// The case for `input`, whose answer is worth this much of the reference's `time`.
    fn case(&self, input: spec::Input, time: Duration) -> Case {
        let answer = if self.needs_answers { Answer::Required } else { Answer::Within(time) };
        Case { answer, ..case_of(&self.spec, input) }
    }
}

/// The case for an `input` of `spec`.
pub fn case_of(spec: &Arc<Spec>, input: spec::Input) -> Case {
    let (text, size) = (spec.write(&input), input.size());
    Case::new(text, size, Some(Arc::new(SpecValues { spec: spec.clone(), input })))
}

struct SpecValues {
    spec: Arc<Spec>,
    input: spec::Input,
}

impl SpecValues {
    fn cases(&self, inputs: Vec<spec::Input>) -> Vec<Case> {
        inputs.into_iter().map(|input| case_of(&self.spec, input)).collect()
    }
}

impl Values for SpecValues {
    fn text(&self) -> Vec<u8> {
        self.spec.write(&self.input)
    }

    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>> {
        let Self { spec, input } = self;
        let apply = move |edit: &_| Some(case_of(spec, spec.apply(input, edit)?));
        Some(edits_from(spec.edits(input, pass)?, apply))
    }

    fn shorter(&self, most: usize) -> Option<Vec<Case>> {
        Some(self.cases(self.spec.shorter(&self.input, most)?))
    }

    fn lighter(&self, most: usize) -> Option<Vec<Case>> {
        Some(self.cases(self.spec.lighter(&self.input, most)?))
    }

    fn bounds_reached(&self) -> Vec<usize> {
        self.spec.reached(&self.input)
    }

    fn levels(&self) -> Option<Vec<u128>> {
        Some(self.spec.levels(&self.input))
    }

    fn apart(&self) -> Option<[Vec<u8>; 2]> {
        (self.input.size() <= MOST_APART.0 || self.input.cases() <= MOST_APART.1).then_some(())?;
        Some(self.spec.apart(&self.input)?.map(|part| self.spec.write(&part)))
    }
}
