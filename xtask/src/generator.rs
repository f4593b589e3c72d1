//! The user's generator as a source of inputs.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge::{Error, Program};

use crate::problem::{Input, Origin, Part, Problem, Recipe, Source, Stage, Wish};
use crate::seed::Seed;

/// How many further seeds are searched for a shorter failure, when the input cannot be edited.
const FURTHER_SEEDS: u64 = 500;
/// Their indices start here, far past those of any search.
const FIRST_FURTHER_INDEX: u64 = 1 << 30;
/// The variety of a generator is judged on this many of its first inputs.
const SAMPLE: usize = 1000;

/// Checks what a generator printed, and gives it in its clean form.
pub type Clean = dyn Fn(Vec<u8>) -> Result<Input, Error> + Sync;

pub struct Generator {
    program: Program,
    seed: Seed,
    clean: Box<Clean>,
    hasher: RandomState,
    /// The index and the hash of each of the first inputs.
    sample: Mutex<Vec<(u64, u64)>>,
}

impl Generator {
    pub fn new(program: Program, seed: Seed, clean: Box<Clean>) -> Self {
        Self { program, seed, clean, hasher: RandomState::new(), sample: Mutex::default() }
    }

    /// What it prints for the seed at `index`, and that seed.
    fn print(&self, index: u64) -> Result<Input, Error> {
        let seed = self.seed.for_generator(index);
        let run = self.program.ask("generator", &[0], &[seed.to_string().as_ref()], b"");
        let input = run.and_then(|run| (self.clean)(run.stdout));
        let input = input.map_err(|error| error.after(format_args!("with seed {seed}, ")))?;
        Ok(Input { origin: Origin::Generator { seed }, ..input })
    }

    fn recipes(&self, indices: std::ops::Range<u64>) -> impl Iterator<Item = Recipe<'_>> + Send {
        indices.map(move |index| Recipe::new(move || self.generate(index, &Wish::default())))
    }

    fn sample(&self) -> MutexGuard<'_, Vec<(u64, u64)>> {
        self.sample.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Generator {
    fn stages<'a>(&'a self, _problem: &'a Problem) -> Vec<Part<'a>> {
        vec![Part::new(Stage::Random, self.recipes(0..FIRST_FURTHER_INDEX))]
    }

    fn generate(&self, index: u64, _wish: &Wish) -> Result<Input, Error> {
        let input = self.print(index)?;
        let mut sample = self.sample();
        if sample.len() < SAMPLE {
            sample.push((index, self.hasher.hash_one(&input.text)));
        }
        Ok(input)
    }

    fn further(&self) -> Vec<Recipe<'_>> {
        self.recipes(FIRST_FURTHER_INDEX..FIRST_FURTHER_INDEX + FURTHER_SEEDS).collect()
    }

    fn warnings(&self) -> Vec<String> {
        let (name, sample) = (self.program.name(), self.sample().clone());
        let Some(&(index, hash)) = sample.iter().min() else { return Vec::new() };
        let has_changed = |again: Input| self.hasher.hash_one(again.text) != hash;
        let is_unseeded = self.print(index).is_ok_and(has_changed);
        let (inputs, distinct) =
            (sample.len(), sample.iter().map(|(_, hash)| hash).collect::<HashSet<_>>().len());

        let advice =
            "It should take its last argument as the seed, as in srand(atoi(argv[argc - 1]))";
        let warning = if distinct == 1 && inputs >= 3 {
            format!(
                "printed the same input for all {inputs} seeds: it seems to ignore the seed. {advice}"
            )
        } else if distinct * 10 <= inputs {
            let cause = if is_unseeded {
                format!("It seems to take its seed from the clock. {advice}")
            } else {
                "It has few inputs to choose from, or takes its seed from the clock".to_owned()
            };
            format!("printed only {distinct} distinct inputs for {inputs} seeds. {cause}")
        } else if is_unseeded {
            format!(
                "printed two different inputs for one seed, so --seed cannot repeat this search. {advice}"
            )
        } else {
            return Vec::new();
        };
        vec![format!("the generator `{name}` {warning}")]
    }
}
