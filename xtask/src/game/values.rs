//! A game's input, taken apart. The game's spec edits it, and the game itself lists the simpler ones.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use engine::{Case, Edit, Lazy, Values, edits_from};
use spec::cuts::spans;

use super::{BuiltIn, Positions, Rules};

/// The positions of one input.
pub struct Played<G: Rules> {
    built_in: &'static BuiltIn,
    positions: Vec<G::Position>,
    /// The input as the spec sees it, and as cairn writes it. `None` if it is past the spec's bounds.
    as_spec: OnceLock<Option<Box<(spec::Input, Case)>>>,
}

pub fn case<G: Positions>(built_in: &'static BuiltIn, positions: Vec<G::Position>) -> Case {
    let (text, size, count) = (G::write(&positions), G::total_size(&positions), positions.len());
    let values = Arc::new(Played::<G> { built_in, positions, as_spec: OnceLock::new() });
    Case { counts_as: count as u64, ..Case::new(text.into_bytes(), size, Some(values)) }
}

/// The positions in a case of this game.
pub fn positions<G: Positions>(case: &Case) -> &[G::Position] {
    case.values_as::<Played<G>>().map_or(&[], |played| &played.positions)
}

/// The order of simplicity: by size, then by the length of the text, then alphabetically.
fn rank(case: &Case) -> (u64, usize, Arc<[u8]>) {
    (case.size, case.text.len(), case.text.clone())
}

impl<G: Positions> Played<G> {
    fn case(&self, positions: Vec<G::Position>) -> Case {
        case::<G>(self.built_in, positions)
    }

    /// Every input of these sizes, if there are at most `most` up to the last of them.
    fn all(&self, sizes: Range<u64>, most: usize) -> Option<impl Iterator<Item = Case>> {
        let are_few = (G::SIZES.smallest..sizes.end).flat_map(G::inputs).nth(most).is_none();
        are_few.then(|| sizes.flat_map(G::inputs).map(|positions| self.case(positions)))
    }
}

impl<G: Positions> Values for Played<G> {
    fn text(&self) -> Vec<u8> {
        G::write(&self.positions).into()
    }

    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>> {
        let spec = G::spec();
        let read = || {
            let own = self.case(self.positions.clone());
            Some(Box::new((spec.read(&own.text).ok()?, own)))
        };
        let (input, own) = self.as_spec.get_or_init(read).as_deref()?;
        let is_judged = |positions: &[G::Position]| positions.iter().all(G::is_judged);
        let apply = move |edit: &_| {
            let text = spec.write(&spec.apply(input, edit)?);
            let edited = G::read(&text[..]).collect::<Result<Vec<_>, _>>().ok()?;
            let is_fair = is_judged(&edited) || !is_judged(&self.positions);
            is_fair.then(|| self.case(edited)).filter(|edited| rank(edited) < rank(own))
        };
        // A bug may need many cases, whatever is in them.
        let blank = move |span: &Range<usize>| {
            let mut positions = self.positions.clone();
            positions[span.clone()].fill(G::positions(G::SIZES.smallest).next()?);
            Some(self.case(positions)).filter(|edited| rank(edited) < rank(own))
        };
        let blanks = edits_from(spans(self.positions.len(), pass), blank);
        Some(Box::new(blanks.chain(edits_from(spec.edits(input, pass)?, apply))))
    }

    fn shorter(&self, most: usize) -> Option<Vec<Case>> {
        Some(self.all(G::SIZES.smallest..G::total_size(&self.positions), most)?.collect())
    }

    fn lighter(&self, most: usize) -> Option<Vec<Case>> {
        let own = self.case(self.positions.clone());
        // Many of them are heavier, so more are looked at than may be tried.
        let all = self.all(own.size..own.size + 1, 4 * most + 4)?;
        let mut cases = Vec::from_iter(all.filter(|it| rank(it) < rank(&own)));
        cases.sort_by_key(rank);
        (cases.len() <= most).then_some(cases)
    }

    fn bounds_reached(&self) -> Vec<usize> {
        let is_full =
            self.positions.len() > 1 && self.positions.len() as u64 == self.built_in.most_cases;
        let in_a_case = G::BOUNDS.iter().map(|(_, reaches)| self.positions.iter().any(reaches));
        (0..).zip(in_a_case.chain([is_full])).filter(|it| it.1).map(|it| it.0).collect()
    }
}
