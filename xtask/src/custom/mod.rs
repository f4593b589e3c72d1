//! Any problem, from the user's own generator, reference, validator and checker.

mod layout;
mod lists;
mod repair;
mod rewrite;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use judge::text::{excerpt, fingerprint};
use judge::{Comparison, Error, Program};

use crate::search::{Edits, Failure, Grain, Inputs, Part, Stage, Subject, batch_size};
use crate::seed::Seed;

/// With no validator, how many more seeds are searched for a shorter failure.
pub const FURTHER_SEEDS: u64 = 500;
/// Where their indices start: far past those of any search.
const FIRST_FURTHER_INDEX: u64 = 1 << 30;
/// testlib's and Kattis's.
const VALID: [i32; 2] = [0, 42];

pub struct Custom {
    pub program: Program,
    /// Absent only for a replay.
    pub generator: Option<Program>,
    pub reference: Option<Program>,
    pub validator: Option<Program>,
    pub comparison: Comparison,
    pub seed: Seed,
    pub variety: Mutex<Variety>,
    /// The inputs of the latest further seeds, by index.
    pub last_batch: Mutex<BTreeMap<u64, Input>>,
}

#[derive(Debug, Clone)]
pub struct Input {
    pub text: Vec<u8>,
    pub origin: Origin,
}

impl Hash for Input {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.text.hash(state);
    }
}

#[derive(Debug, Clone)]
pub enum Origin {
    File(PathBuf),
    Generated { index: u64 },
    Edited,
}

pub enum Recipe {
    Given(Input),
    Generate { index: u64 },
}

/// Whether the generator's output has ever changed.
#[derive(Debug, Default)]
pub enum Variety {
    #[default]
    Unused,
    Constant {
        fingerprint: String,
        seeds: u64,
    },
    Varied,
}

impl Custom {
    pub fn replays<'a>(inputs: Vec<Input>) -> Part<'a, Recipe> {
        Part::new(Stage::Replayed, inputs.into_iter().map(|input| (Recipe::Given(input), 1)))
    }

    pub fn generated<'a>() -> Part<'a, Recipe> {
        let indices = 0..FIRST_FURTHER_INDEX;
        Part::new(Stage::Random, indices.map(|index| (Recipe::Generate { index }, 1)))
    }

    /// Fails if there is a validator and it does not accept `text`.
    pub fn validate(&self, text: &[u8]) -> Result<(), Error> {
        self.validator
            .iter()
            .try_for_each(|validator| validator.consult("validator", &VALID, &[], text).map(drop))
    }

    /// Where `input` came from, as a noun phrase.
    pub fn source(&self, origin: &Origin) -> String {
        match (origin, &self.generator) {
            (Origin::File(path), _) => format!("the input in {}", path.display()),
            (Origin::Generated { index }, Some(generator)) => {
                let seed = self.seed.for_generator(*index);
                format!("what the generator `{}` prints for seed {seed}", generator.name())
            }
            _ => "an edited input".to_owned(),
        }
    }

    /// A warning, if the generator has printed the same for several seeds and never anything else.
    pub fn ignored_seed(&self) -> Option<String> {
        let name = self.generator.as_ref()?.name();
        match *self.variety.lock().unwrap_or_else(PoisonError::into_inner) {
            Variety::Constant { seeds: seeds @ 3.., .. } => Some(format!(
                "the generator `{name}` printed the same input for all {seeds} seeds: \
                 it seems to ignore the seed, which is its last argument"
            )),
            _ => None,
        }
    }

    fn generate(&self, index: u64) -> Result<Input, Error> {
        let generator =
            self.generator.as_ref().ok_or(Error::Usage("there is no generator".into()))?;
        let seed = self.seed.for_generator(index).to_string();
        let run = generator.consult("generator", &[0], &[seed.as_ref()], b"");
        let printed = run.map_err(|error| error.after(format!("with seed {seed}, ")))?.stdout;
        let text = self.comparison.read(&printed[..]).unwrap_or(printed);

        let mut variety = self.variety.lock().unwrap_or_else(PoisonError::into_inner);
        match &mut *variety {
            Variety::Unused => {
                *variety = Variety::Constant { fingerprint: fingerprint(&text), seeds: 1 }
            }
            Variety::Constant { fingerprint: known, seeds } if *known == fingerprint(&text) => {
                *seeds += 1
            }
            _ => *variety = Variety::Varied,
        }
        Ok(Input { text, origin: Origin::Generated { index } })
    }

    /// The shrinker may ask for a further seed twice, but the generator is given it only once.
    fn generate_further(&self, index: u64) -> Result<Input, Error> {
        let last_batch = || self.last_batch.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(input) = last_batch().get(&index) {
            return Ok(input.clone());
        }
        let input = self.generate(index)?;
        let mut kept = last_batch();
        kept.insert(index, input.clone());
        if kept.len() > batch_size() {
            kept.pop_first();
        }
        Ok(input)
    }

    fn judge(&self, text: &[u8]) -> Result<Option<Failure>, Error> {
        let reference = self.reference.as_ref();
        let answer = reference.map(|reference| reference.consult("reference", &[0], &[], text));
        Failure::of_program(
            &self.program,
            &self.comparison,
            text,
            answer.transpose()?.map(|run| run.stdout),
        )
    }
}

impl Subject<Input> for Custom {
    fn test(&self, Input { text, origin }: &Input) -> Result<Option<Failure>, Error> {
        let quoted = |how: &str| {
            let shown = excerpt(text, 10, 200).replace('\n', "\n  ");
            format!("{} {how}:\n  {shown}\n", self.source(origin))
        };
        self.validate(text).map_err(|error| error.after(quoted("does not pass the validator")))?;
        self.judge(text).map_err(|error| error.after(quoted("could not be judged")))
    }
}

impl Inputs for Custom {
    type Input = Input;
    type Recipe = Recipe;

    fn make(&self, recipe: &Recipe, _cases: u64) -> Result<Input, Error> {
        match recipe {
            Recipe::Given(input) => Ok(input.clone()),
            Recipe::Generate { index } => self.generate(*index),
        }
    }

    fn edits<'a>(&'a self, input: &'a Input, grain: Grain) -> Edits<'a, Input> {
        if self.validator.is_some() {
            return rewrite::edits(&input.text, grain, |text| Input {
                text,
                origin: Origin::Edited,
            });
        }
        // Nothing could vouch for an invented input, so the only edit is another seed.
        let further = FIRST_FURTHER_INDEX..FIRST_FURTHER_INDEX + FURTHER_SEEDS;
        Edits::fallible(further.filter(|_| grain == Grain::COARSEST).collect(), |&next| match input
            .origin
        {
            Origin::Generated { index } if next <= index => None,
            _ => Some(self.generate_further(next)),
        })
    }

    fn is_simpler(&self, input: &Input, than: &Input) -> bool {
        rewrite::is_simpler(&input.text, &than.text)
    }

    fn smaller(&self, _than: &Input) -> Option<impl Iterator<Item = Input> + Send> {
        None::<std::iter::Empty<Input>>
    }
}
