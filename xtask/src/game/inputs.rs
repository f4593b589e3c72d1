//! The inputs that a search tries for any game, in order.

use std::iter::Peekable;
use std::marker::PhantomData;

use engine::seed::{Rng, Seed, log_uniform};
use engine::{Case, Listed, Plan, Proposal, Stage};
use judge::Error;
use rand::RngExt;
use spec::Spec;

use super::{BuiltIn, Rules, generate, values};
use crate::problem::{Evidence, Inputs};

pub trait Positions: Rules {
    const SHAPES: &[Shape<Self::Position>];
    /// The official samples and known regressions, as inputs.
    const FIXTURES: &[&str];
    /// The judge's bounds on one position.
    const BOUNDS: &[Bound<Self::Position>];

    /// The form of its inputs, with bounds far past the judge's. Shrinking takes its edits from here.
    fn spec() -> &'static Spec;

    /// Whether the judge could give this position.
    fn is_judged(position: &Self::Position) -> bool;
    /// Every position of this size, leaving out those that only reorder another.
    fn positions(size: u64) -> impl Iterator<Item = Self::Position> + Send;
    /// Every input of this size, in every order and split into cases in every way.
    fn inputs(size: u64) -> impl Iterator<Item = Vec<Self::Position>> + Send;
    /// Extreme positions of up to this size, the most extreme first.
    fn corners(size: u64) -> Vec<Self::Position>;
}

/// A bound, such as `n = 350`, and whether a position reaches it.
pub type Bound<Position> = (&'static str, fn(&Position) -> bool);

/// A family of positions.
#[derive(Clone)]
pub struct Shape<Position> {
    pub name: &'static str,
    /// The largest size that it comes in.
    pub largest: u64,
    /// Makes a position of exactly the given size.
    pub make: fn(&mut Rng, u64) -> Position,
}

/// Which of a game's inputs a search is to try.
#[derive(Debug, Clone, Copy)]
pub struct Scope {
    /// A program gets only what the real judge could give. The built-in solvers get single
    /// positions, past the judge's bounds if `max_size` says so.
    pub is_for_program: bool,
    pub max_size: Option<u64>,
    /// Every position up to this size, and nothing else.
    pub exhaustive: Option<u64>,
}

impl Scope {
    fn admits<G: Positions>(self, built_in: &BuiltIn, cases: &[G::Position]) -> bool {
        let is_fair = cases.len() as u64 <= built_in.most_cases && cases.iter().all(G::is_judged);
        G::total_size(cases) <= self.total_size() && (is_fair || !self.is_for_program)
    }

    /// The largest size of a whole input.
    fn total_size(self) -> u64 {
        self.max_size.unwrap_or(u64::MAX)
    }
}

pub struct GameInputs<G> {
    built_in: &'static BuiltIn,
    seed: Seed,
    scope: Scope,
    most_cases: u64,
    largest_tiny: u64,
    largest_position: u64,
    game: PhantomData<G>,
}

impl<G: Positions> GameInputs<G> {
    pub fn new(built_in: &'static BuiltIn, seed: Seed, scope: Scope) -> Self {
        let sizes = G::SIZES;
        let (most_cases, tiny, largest) = if scope.is_for_program {
            (built_in.most_cases, sizes.tiny_for_programs, sizes.judged)
        } else {
            let largest = if scope.max_size.is_some() { sizes.comparable } else { sizes.judged };
            (1, sizes.tiny_for_solvers, largest)
        };
        let [largest_tiny, largest_position] =
            [tiny, largest].map(|size| size.min(scope.total_size()));
        Self {
            built_in,
            seed,
            scope,
            most_cases,
            largest_tiny,
            largest_position,
            game: PhantomData,
        }
    }

    fn case(&self, cases: Vec<G::Position>) -> Case {
        values::case::<G>(self.built_in, cases)
    }

    fn proposal(&self, mut cases: Vec<G::Position>) -> Proposal<'_> {
        Proposal::of_many(cases.len() as u64, move |wanted| {
            cases.truncate(wanted as usize);
            self.case(cases)
        })
    }

    /// Every position up to `size`. The inputs grow from one case to as many as fit.
    fn up_to(&self, size: u64) -> impl Iterator<Item = Proposal<'_>> + Send {
        let mut positions = (G::SIZES.smallest..=size).flat_map(G::positions).peekable();
        let inputs = (1..).map(move |cases| self.fill(&mut positions, cases));
        inputs.take_while(|cases| !cases.is_empty()).map(|cases| self.proposal(cases))
    }

    /// Each corner alone, and then as many cases as the judge allows.
    fn extremes(&self) -> impl Iterator<Item = Proposal<'_>> + Send {
        let corners = G::corners(self.largest_position);
        let smallest: Vec<_> = G::positions(G::SIZES.smallest).collect();
        let full = [&corners[..1], &corners, &smallest].map(|positions| {
            self.fill(&mut positions.iter().cloned().cycle().peekable(), u64::MAX)
        });
        let alone = corners.into_iter().map(|corner| vec![corner]);
        alone
            .chain(full.into_iter().filter(|cases| cases.len() > 1))
            .map(|cases| self.proposal(cases))
    }

    fn random(&self) -> impl Iterator<Item = Proposal<'_>> + Send {
        let (each, total) = (self.largest_position, self.scope.total_size());
        // Few cases share a small total, or most of them would be the smallest position.
        let most_cases = self.most_cases.min(total.div_ceil(4));
        let mut counts = self.seed.rng(u64::MAX);
        (0..).map(move |index| {
            Proposal::of_many(log_uniform(&mut counts, most_cases), move |cases| {
                let rng = &mut self.seed.rng(index);
                self.case(generate::input::<G>(rng, G::SHAPES, cases, each, total))
            })
        })
    }

    /// Takes up to `cases` positions, while they fit in one input.
    fn fill(
        &self,
        positions: &mut Peekable<impl Iterator<Item = G::Position>>,
        cases: u64,
    ) -> Vec<G::Position> {
        let mut room = self.scope.total_size();
        let mut fits = |position: &G::Position| {
            room.checked_sub(G::size(position)).map(|left| room = left).is_some()
        };
        (0..cases.min(self.most_cases)).map_while(|_| positions.next_if(&mut fits)).collect()
    }

    /// The shapes that have this `name` and come in this `size`. There is at least one.
    fn shapes(
        &self,
        size: Option<u64>,
        name: Option<&str>,
    ) -> Result<Vec<Shape<G::Position>>, Error> {
        let mut shapes = G::SHAPES.to_vec();
        shapes.retain(|shape| name.is_none_or(|name| name == shape.name));
        let largest = |shape: &Shape<_>| shape.largest * self.built_in.most_cases;
        let Some(most) = shapes.iter().map(largest).max() else {
            let (game, known) = (self.built_in.name, self.built_in.shape_names().join(", "));
            let name = name.unwrap_or_default();
            return Err(Error::Usage(format!("{game} has no shape `{name}`; it has {known}")));
        };
        if let Some(size) = size {
            let least = G::SIZES.smallest;
            if !(least..=most).contains(&size) {
                let message = format!("expected a --size from {least} to {most}, found {size}");
                return Err(Error::Usage(message));
            }
            shapes.retain(|shape| size <= largest(shape));
        }
        Ok(shapes)
    }
}

impl<G: Positions> Inputs for GameInputs<G> {
    /// A game is read far more freely than its judge writes it. So a text keeps its own bytes only
    /// if it has the judge's lines and words.
    fn read(&self, text: Vec<u8>) -> Result<Case, String> {
        let cases = G::read(&text[..]).collect::<Result<_, _>>();
        let case = self.case(cases.map_err(|cause| cause.to_string())?);
        let lines = |text: &[u8]| {
            let words = |line: &str| Vec::from_iter(line.split_ascii_whitespace()).join(" ");
            Vec::from_iter(String::from_utf8_lossy(text).trim_end().lines().map(words))
        };
        let is_respaced = *case.text != text && lines(&case.text) == lines(&text);
        Ok(if is_respaced { Case { text: text.into(), ..case } } else { case })
    }

    fn objection(&self, case: &Case) -> Option<&'static str> {
        let is_admitted = self.scope.admits::<G>(self.built_in, values::positions::<G>(case));
        (!is_admitted).then_some("it is past the judge's bounds or --max-size")
    }

    fn bounds(&self) -> Vec<String> {
        let most_cases = Some(self.built_in.most_cases).filter(|&most| most > 1);
        let in_a_case = G::BOUNDS.iter().map(|(bound, _)| (*bound).to_owned());
        in_a_case.chain(most_cases.map(|most| format!("T = {most}"))).collect()
    }

    fn samples(&self) -> Vec<Case> {
        let fixtures = G::FIXTURES.iter().flat_map(|text| self.read(text.as_bytes().into()));
        fixtures.filter(|case| self.objection(case).is_none()).collect()
    }

    fn strategies(&self) -> Plan<'_, Evidence> {
        match self.scope.exhaustive {
            Some(size) => vec![Listed::boxed(Stage::Exhaustive, self.up_to(size))],
            None => vec![
                Listed::boxed(Stage::Tiny, self.up_to(self.largest_tiny)),
                Listed::boxed(Stage::Bounds, self.extremes()),
                Listed::boxed(Stage::Random, self.random()),
            ],
        }
    }

    fn generate(&self, index: u64, size: Option<u64>, shape: Option<&str>) -> Result<Case, Error> {
        let (shapes, rng) = (self.shapes(size, shape)?, &mut self.seed.rng(index));
        Ok(self.case(match size {
            Some(size) => {
                let shape = &shapes[rng.random_range(0..shapes.len())];
                generate::input_of_size(rng, shape, size)
            }
            None => {
                let cases = log_uniform(rng, self.built_in.most_cases);
                generate::input::<G>(rng, &shapes, cases, G::SIZES.judged, u64::MAX)
            }
        }))
    }
}
