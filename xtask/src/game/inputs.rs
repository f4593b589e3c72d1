//! The inputs that a search tries for any game, in order, and how a list of cases shrinks.

use std::marker::PhantomData;
use std::ops::Range;

use judge::Error;

use super::{Game, generate};
use crate::search::{Edits, Grain, Inputs, Part, Stage};
use crate::seed::{Seed, log_uniform};

/// A game's inputs for one kind of subject.
pub struct GameInputs<G> {
    seed: Seed,
    /// A program may depend on the order of piles and on earlier cases. A function cannot.
    for_program: bool,
    most_cases: u64,
    tiny: u64,
    /// The largest size of one position.
    each: u64,
    /// The largest size of a whole input.
    total: u64,
    game: PhantomData<G>,
}

pub enum Recipe<Position> {
    Given(Vec<Position>),
    Random { index: u64 },
}

enum Edit<InCase> {
    Drop(Range<usize>),
    /// Makes each of these cases the smallest position.
    Blank(Range<usize>),
    InCase(usize, InCase),
}

impl<G: Game> GameInputs<G> {
    /// Inputs that the real judge could give.
    pub fn for_program(game: &G, seed: Seed, max_size: Option<u64>) -> Self {
        let total = max_size.unwrap_or(u64::MAX);
        Self {
            seed,
            for_program: true,
            most_cases: game.most_cases(),
            tiny: total.min(G::SIZES.tiny_for_programs),
            each: total.min(G::SIZES.judged),
            total,
            game: PhantomData,
        }
    }

    /// Single positions, past the judge's bounds if `max_size` says so.
    pub fn for_solvers(seed: Seed, max_size: Option<u64>) -> Self {
        let total = max_size.unwrap_or(u64::MAX);
        Self {
            seed,
            for_program: false,
            most_cases: 1,
            tiny: total.min(G::SIZES.tiny_for_solvers),
            each: max_size.unwrap_or(G::SIZES.judged).min(G::SIZES.comparable),
            total,
            game: PhantomData,
        }
    }

    /// Whether a stored input is within the sizes asked for, and fair to the subject.
    pub fn admits(&self, cases: &[G::Position]) -> bool {
        let is_fair = cases.len() as u64 <= self.most_cases && cases.iter().all(G::is_judged);
        G::total_size(cases) <= self.total && (is_fair || !self.for_program)
    }

    /// `saved` and the fixtures, the tiny positions, the bounds, and then random inputs for ever.
    pub fn plan(&self, saved: Vec<Vec<G::Position>>) -> Vec<Part<'_, Recipe<G::Position>>> {
        let fixtures = G::FIXTURES.iter().map(|text| G::read(text.as_bytes()).flatten().collect());
        let fixtures: Vec<Vec<_>> = fixtures.filter(|cases: &Vec<_>| self.admits(cases)).collect();

        // Few cases share a small total, or most of them would be the smallest position.
        let most_cases = self.most_cases.min(self.total.div_ceil(4));
        let mut counts = self.seed.rng(u64::MAX);
        let random = (0..)
            .map(move |index| (Recipe::Random { index }, log_uniform(&mut counts, most_cases)));
        vec![
            Self::given(Stage::Replayed, saved.into_iter().chain(fixtures)),
            Self::given(Stage::Tiny, self.up_to(self.tiny)),
            Self::given(Stage::Bounds, self.bounds().into_iter()),
            Part::new(Stage::Random, random),
        ]
    }

    pub fn exhaustive(&self, size: u64) -> Part<'_, Recipe<G::Position>> {
        Self::given(Stage::Exhaustive, self.up_to(size))
    }

    pub fn given<'a>(
        stage: Stage,
        inputs: impl Iterator<Item = Vec<G::Position>> + Send + 'a,
    ) -> Part<'a, Recipe<G::Position>> {
        let recipes = inputs.map(|cases| (cases.len() as u64, cases));
        Part::new(stage, recipes.map(|(count, cases)| (Recipe::Given(cases), count)))
    }

    /// Every position up to `size`. The inputs grow from one case to as many as fit.
    fn up_to(&self, size: u64) -> impl Iterator<Item = Vec<G::Position>> + Send {
        let mut positions = (G::SIZES.smallest..=size).flat_map(G::positions).peekable();
        (1..)
            .map(move |cases| self.fill(&mut positions, cases))
            .take_while(|input| !input.is_empty())
    }

    /// Each corner alone, and then as many cases as the judge allows.
    fn bounds(&self) -> Vec<Vec<G::Position>> {
        let corners = G::corners(self.each);
        let smallest: Vec<_> = G::positions(G::SIZES.smallest).collect();
        let full = [&corners[..1], &corners, &smallest].map(|positions| {
            self.fill(&mut positions.iter().cloned().cycle().peekable(), u64::MAX)
        });
        let alone = corners.into_iter().map(|corner| vec![corner]);
        alone.chain(full.into_iter().filter(|input| input.len() > 1)).collect()
    }

    /// Takes up to `cases` positions, while they fit in one input.
    fn fill(
        &self,
        positions: &mut std::iter::Peekable<impl Iterator<Item = G::Position>>,
        cases: u64,
    ) -> Vec<G::Position> {
        let mut room = self.total;
        let mut fits = |position: &G::Position| {
            room.checked_sub(G::size(position)).map(|left| room = left).is_some()
        };
        (0..cases.min(self.most_cases)).map_while(|_| positions.next_if(&mut fits)).collect()
    }
}

impl<G: Game> Inputs for GameInputs<G> {
    type Input = Vec<G::Position>;
    type Recipe = Recipe<G::Position>;

    fn make(&self, recipe: &Self::Recipe, cases: u64) -> Result<Self::Input, Error> {
        Ok(match recipe {
            Recipe::Given(positions) => positions[..cases as usize].to_vec(),
            Recipe::Random { index } => generate::input::<G>(
                &mut self.seed.rng(*index),
                G::SHAPES,
                cases,
                self.each,
                self.total,
            ),
        })
    }

    fn edits<'a>(&'a self, input: &'a Self::Input, grain: Grain) -> Edits<'a, Self::Input> {
        let spans = grain.spans(input.len());
        let mut edits: Vec<_> = spans.iter().cloned().map(Edit::Drop).collect();
        edits.extend(spans.into_iter().map(Edit::Blank));
        // Work inside the cases waits until the list of them has had its turn at every grain.
        if let Some(grain) = grain.after(input.len()) {
            for (case, position) in input.iter().enumerate() {
                edits.extend(
                    G::edits(position, grain).into_iter().map(|edit| Edit::InCase(case, edit)),
                );
            }
        }
        Edits::new(edits, move |edit| {
            let (span, new) = match edit {
                Edit::Drop(span) => (span.clone(), Vec::new()),
                Edit::Blank(span) => {
                    (span.clone(), vec![G::positions(G::SIZES.smallest).next()?; span.len()])
                }
                Edit::InCase(case, edit) => (*case..case + 1, vec![G::apply(&input[*case], edit)?]),
            };
            let changes = input[span.clone()] != new;
            let cases =
                changes.then(|| [&input[..span.start], &new, &input[span.end..]].concat())?;
            (!cases.is_empty()).then_some(cases)
        })
    }

    fn is_simpler(&self, input: &Self::Input, than: &Self::Input) -> bool {
        let complexity = |cases: &Self::Input| {
            let add = |sum: [u64; 3], more: [u64; 3]| std::array::from_fn(|at| sum[at] + more[at]);
            (G::total_size(cases), cases.iter().map(G::complexity).fold([0; 3], add))
        };
        complexity(input) < complexity(than)
    }

    fn smaller(&self, than: &Self::Input) -> Option<impl Iterator<Item = Self::Input> + Send> {
        let for_program = self.for_program;
        let sizes = G::SIZES.smallest..G::total_size(than);
        Some(sizes.flat_map(move |size| -> Box<dyn Iterator<Item = _> + Send> {
            if for_program {
                Box::new(G::inputs(size))
            } else {
                Box::new(G::positions(size).map(|position| vec![position]))
            }
        }))
    }
}
