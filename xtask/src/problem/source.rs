//! Where a problem's inputs come from, and the order in which a search tries them.

use judge::Error;

use super::{Input, Lazy, Problem};

pub trait Source: Sync {
    /// The inputs that every search replays, after those that the user has saved.
    fn samples(&self) -> Vec<Recipe<'_>> {
        Vec::new()
    }

    /// The stages of a search that follow the replays.
    fn stages<'a>(&'a self, problem: &'a Problem) -> Vec<Part<'a>>;

    /// The input with this number that `cairn gen` makes.
    fn generate(&self, index: u64, wish: &Wish) -> Result<Input, Error>;

    /// Inputs that no search tries. A failure that cannot be edited looks here for a shorter one.
    fn further(&self) -> Vec<Recipe<'_>> {
        Vec::new()
    }

    /// What the user should know about the inputs made so far.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// What `cairn gen` was asked for.
#[derive(Debug, Default)]
pub struct Wish {
    pub size: Option<u64>,
    pub shape: Option<String>,
}

impl Wish {
    pub fn unknown_shape(&self, problem: &str, known: &[&str]) -> Error {
        let (name, known) = (self.shape.as_deref().unwrap_or_default(), known.join(", "));
        Error::Usage(format!("{problem} has no shape `{name}`; it has {known}"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Replayed,
    Tiny,
    Bounds,
    Random,
    Exhaustive,
}

impl Stage {
    pub const ALL: [Self; 5] =
        [Self::Replayed, Self::Tiny, Self::Bounds, Self::Random, Self::Exhaustive];
}

/// One stage of a search, with its inputs.
pub struct Part<'a> {
    pub stage: Stage,
    pub recipes: Lazy<'a, Recipe<'a>>,
}

impl<'a> Part<'a> {
    pub fn new(stage: Stage, recipes: impl Iterator<Item = Recipe<'a>> + Send + 'a) -> Self {
        Self { stage, recipes: Box::new(recipes) }
    }
}

/// An input that is not made yet. Recipes are listed on one thread, and made on all of them.
pub struct Recipe<'a> {
    /// How many cases it counts as. A search may lower this, to stop at an exact number.
    pub cases: u64,
    make: Box<dyn FnOnce(u64) -> Result<Input, Error> + Send + 'a>,
}

impl<'a> Recipe<'a> {
    /// `make` is told how many of the cases are wanted.
    pub fn of_cases(cases: u64, make: impl FnOnce(u64) -> Input + Send + 'a) -> Self {
        Self { cases, make: Box::new(|cases| Ok(make(cases))) }
    }

    /// An input that counts as one case.
    pub fn new(make: impl FnOnce() -> Result<Input, Error> + Send + 'a) -> Self {
        Self { cases: 1, make: Box::new(|_| make()) }
    }

    pub fn ready(input: Input) -> Self {
        Self::new(|| Ok(input))
    }

    pub fn make(self) -> Result<Input, Error> {
        (self.make)(self.cases)
    }
}

/// The source of a problem whose only input is a file that the user names.
pub struct NoSource;

impl Source for NoSource {
    fn stages<'a>(&'a self, _problem: &'a Problem) -> Vec<Part<'a>> {
        Vec::new()
    }

    fn generate(&self, _index: u64, _wish: &Wish) -> Result<Input, Error> {
        Err(Error::Usage("the problem has no spec and no generator".to_owned()))
    }
}
