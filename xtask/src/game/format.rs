//! How a list of cases is read and simplified, for any game.

use std::marker::PhantomData;
use std::ops::Range;

use spec::cuts::spans;

use super::{BuiltIn, Positions, Rules, Scope};
use crate::problem::{Edit, Format, Input, Invalid, Lazy, Parsed, Recipe, edits_from};

/// Enough levels to halve any list down to single items.
const LEVELS: u32 = 28;

/// A `level` says how fine the edits are, as in [`spans`].
pub trait Simplify: Rules {
    type Edit: Send;

    /// The edits that take parts of a position away.
    fn removals(position: &Self::Position, level: u32) -> Vec<Self::Edit>;
    /// The edits that make its parts plainer.
    fn changes(position: &Self::Position, level: u32) -> Vec<Self::Edit>;
    fn apply(position: &Self::Position, edit: &Self::Edit) -> Option<Self::Position>;
    /// Of two positions of one size, the one with the lesser complexity is simpler.
    fn complexity(position: &Self::Position) -> [u64; 3];
}

pub struct GameFormat<G> {
    built_in: &'static BuiltIn,
    scope: Scope,
    game: PhantomData<G>,
}

impl<G> GameFormat<G> {
    pub fn new(built_in: &'static BuiltIn, scope: Scope) -> Self {
        Self { built_in, scope, game: PhantomData }
    }
}

impl<G: Positions + Simplify> Format for GameFormat<G> {
    fn read(&self, text: Vec<u8>) -> Result<Input, Invalid> {
        let cases: Result<Vec<_>, _> = G::read(&text[..]).collect();
        Ok(G::input(&cases.map_err(|cause| Invalid(cause.to_string()))?))
    }

    fn objection(&self, input: &Input) -> Option<&'static str> {
        let is_admitted = self.scope.admits::<G>(self.built_in, &G::cases(&input.text));
        (!is_admitted).then_some("it is past the judge's bounds or --max-size")
    }

    fn bounds(&self) -> Vec<String> {
        let most_cases = Some(self.built_in.most_cases).filter(|&most| most > 1);
        let in_a_case = G::BOUNDS.iter().map(|(bound, _)| (*bound).to_owned());
        in_a_case.chain(most_cases.map(|most| format!("T = {most}"))).collect()
    }

    fn bounds_reached(&self, input: &Input) -> Vec<usize> {
        let cases = G::cases(&input.text);
        let is_full = cases.len() > 1 && cases.len() as u64 == self.built_in.most_cases;
        let in_a_case = G::BOUNDS.iter().map(|(_, reaches)| cases.iter().any(reaches));
        (0..)
            .zip(in_a_case.chain([is_full]))
            .filter_map(|(at, is_reached)| is_reached.then_some(at))
            .collect()
    }

    fn recipe(&self, input: Input) -> Recipe<'static> {
        let cases = G::cases(&input.text);
        Recipe::of_cases(cases.len() as u64, move |wanted| Input {
            origin: input.origin,
            ..G::input(&cases[..wanted as usize])
        })
    }

    fn parse<'a>(&'a self, input: &'a Input) -> Option<Box<dyn Parsed + 'a>> {
        let cases = G::cases(&input.text);
        Some(Box::new(Cases::<G> { cases, is_for_program: self.scope.is_for_program }))
    }
}

struct Cases<G: Rules> {
    cases: Vec<G::Position>,
    is_for_program: bool,
}

enum CaseEdit<InCase> {
    Drop(Range<usize>),
    /// Makes each of these cases the smallest position.
    Blank(Range<usize>),
    InCase(usize, InCase),
}

impl<G: Positions + Simplify> Cases<G> {
    fn apply(&self, edit: &CaseEdit<G::Edit>) -> Option<Input> {
        let (span, new) = match edit {
            CaseEdit::Drop(span) => (span.clone(), Vec::new()),
            CaseEdit::Blank(span) => {
                (span.clone(), vec![G::positions(G::SIZES.smallest).next()?; span.len()])
            }
            CaseEdit::InCase(case, edit) => {
                (*case..case + 1, vec![G::apply(&self.cases[*case], edit)?])
            }
        };
        let is_simpler = Self::complexity(&new) < Self::complexity(&self.cases[span.clone()]);
        let (before, after) = (&self.cases[..span.start], &self.cases[span.end..]);
        let cases = is_simpler.then(|| [before, &new, after].concat())?;
        (!cases.is_empty()).then(|| G::input(&cases))
    }

    fn complexity(cases: &[G::Position]) -> (u64, [u64; 3]) {
        let add = |sum: [u64; 3], more: [u64; 3]| std::array::from_fn(|at| sum[at] + more[at]);
        (G::total_size(cases), cases.iter().map(G::complexity).fold([0; 3], add))
    }
}

impl<G: Positions + Simplify> Parsed for Cases<G> {
    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>> {
        let (level, apply) = (pass % LEVELS, |edit: &_| self.apply(edit));
        let in_cases = |list: fn(&G::Position, u32) -> Vec<G::Edit>| {
            self.cases.iter().enumerate().flat_map(move |(case, position)| {
                list(position, level).into_iter().map(move |edit| CaseEdit::InCase(case, edit))
            })
        };
        let spans = spans(self.cases.len(), level);
        Some(match pass / LEVELS {
            0 => {
                let blanked = spans.clone().map(CaseEdit::Blank);
                edits_from(spans.map(CaseEdit::Drop).chain(blanked), apply)
            }
            1 => edits_from(in_cases(G::removals), apply),
            2 => edits_from(in_cases(G::changes), apply),
            _ => return None,
        })
    }

    fn smaller(&self, most: usize) -> Option<Lazy<'_, Input>> {
        // A program may depend on the order of piles and on earlier cases. A solver cannot.
        let of_size = |size| -> Lazy<Vec<G::Position>> {
            if self.is_for_program {
                Box::new(G::inputs(size))
            } else {
                Box::new(G::positions(size).map(|position| vec![position]))
            }
        };
        let all = move || (G::SIZES.smallest..G::total_size(&self.cases)).flat_map(of_size);
        let are_few = all().nth(most).is_none();
        are_few.then(|| Box::new(all().map(|cases| G::input(&cases))) as Lazy<_>)
    }
}
