//! `s != t` and `s = "end"` compare whole words: their lengths, and how many letters agree.

use super::Lowering;
use super::term::{Scope, Typed, number};
use crate::mistake::Result;
use crate::model::{AxisId, Combine, Element, Expr, Interval, Op, Role, SlotId};
use crate::syntax::{Form, Relation, Term};

/// No alphabet has more.
const LETTERS: i128 = 128;

impl Lowering<'_> {
    /// The slot of the letters, if the term stands for whole words.
    fn whole_word(&self, term: &Term, scope: Scope) -> Option<SlotId> {
        let word = self.indexed(term, scope).ok().filter(|it| it.is_word && !it.is_shifted())?;
        (word.meaning.lengths < 2 || !word.is_bare()).then_some(word.meaning.slot)
    }

    /// One quoted letter is not enough, since `s != "0"` could be about each letter.
    pub fn compares_words(&self, left: &Term, how: Relation, right: &Term, scope: Scope) -> bool {
        let is_quoted = |term: &Term| matches!(&term.form, Form::Text(text) if text.len() > 1);
        let axis = |term| Some(self.model.slots[self.whole_word(term, scope)?].axis);
        match (axis(left), how, axis(right)) {
            (Some(_), Relation::Equal | Relation::Unequal, None) => is_quoted(right),
            (None, Relation::Equal | Relation::Unequal, Some(_)) => is_quoted(left),
            (Some(_), Relation::Equal | Relation::Unequal, Some(_)) => true,
            _ => false,
        }
    }

    /// 1 where the two words are equal, or where they are not.
    pub fn words_truth(
        &mut self,
        sides: [&Term; 2],
        are_equal: bool,
        scope: Scope,
    ) -> Result<Typed> {
        let mut words = Vec::from_iter(sides.iter().filter_map(|it| self.whole_word(it, scope)));
        words.sort_by_key(|&slot| (self.model.depth(slot), self.model.slots[slot].axis));
        let last = words[words.len() - 1];
        let axis = self.model.axes[self.model.slots[last].axis].parent;
        let expr = match sides.map(|side| &side.form) {
            [Form::Text(text), _] | [_, Form::Text(text)] => {
                self.is_spelled(last, text, are_equal)?
            }
            _ => self.is_copy(last, words[0], are_equal)?,
        };
        Ok(Typed { expr, kind: number(0), axis, home: axis })
    }

    pub fn is_spelled(&mut self, word: SlotId, text: &str, are_equal: bool) -> Result<Expr> {
        let about = &self.model.slots[word];
        let (axis, letters) =
            (about.axis, text.as_bytes().chunks(1).map(|it| about.spelling.read(it)));
        let Some(letters) = Option::<Vec<_>>::from_iter(letters) else {
            return Ok(Expr::Const((!are_equal).into()));
        };
        // One number stands for a position and its letter.
        let index = Expr::Slot(self.index(axis, "i")?);
        let code = index.with(Op::Mul, Expr::Const(LETTERS)).with(Op::Add, Expr::Slot(word));
        let codes = letters.into_iter().zip(self.model.axes[axis].first..);
        let agrees = code.among(codes.map(|(letter, at)| at * LETTERS + letter).collect());
        self.is_equal(axis, agrees, Expr::Const(text.len() as i128), are_equal)
    }

    fn is_copy(&mut self, word: SlotId, of: SlotId, are_equal: bool) -> Result<Expr> {
        let [axis, other] = [word, of].map(|slot| self.model.slots[slot].axis);
        if self.model.slots[word].spelling != self.model.slots[of].spelling {
            let help = "give both the same letters, as in `s, t in \"a-z\"`";
            return self.place.refuse("these words are of different letters", help);
        }
        let letter = if axis == other {
            Expr::Slot(of)
        } else {
            let shift = self.model.axes[other].first - self.model.axes[axis].first;
            let steps = vec![(other, Expr::Slot(self.index(axis, "i")?).plus(shift))];
            let element = Element { of, steps };
            self.check_reachable(&element, axis, self.place)?;
            Expr::Slot(self.add_slot("", axis, Role::Element(element))?)
        };
        let agrees = Expr::Slot(word).with(Op::Sub, letter).within(Interval::point(0));
        // Where the other word is shorter, its missing letters agree with none.
        let reaches = Expr::Slot(self.index(axis, "i")?).plus(-self.model.axes[axis].first);
        let length = self.model.axes[other].length.clone();
        let reaches = reaches.with(Op::Sub, length.clone()).within(Interval::at_most(-1));
        let is_agreeing = Expr::all([reaches, agrees]);
        self.is_equal(axis, is_agreeing, length, are_equal)
    }

    /// Whether the word along `axis` has this `length`, and each of its letters `agrees`.
    fn is_equal(
        &mut self,
        axis: AxisId,
        agrees: Expr,
        length: Expr,
        are_equal: bool,
    ) -> Result<Expr> {
        let (own, parent) = (self.model.axes[axis].length.clone(), self.model.axes[axis].parent);
        let agreeing = self.fold(&Combine::Sum, agrees, axis, parent)?;
        let differences = [length, agreeing].map(|other| own.clone().with(Op::Sub, other));
        let truths = differences.map(|it| it.among(vec![0]).among(vec![are_equal.into()]));
        Ok(if are_equal { Expr::all(truths) } else { Expr::Any(truths.into()) })
    }
}
