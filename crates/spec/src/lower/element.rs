//! Elements other than the current one: a neighbour, a mirror image, or one that values choose.

use super::Lowering;
use super::index::{Indexed, LETTERS, names_in};
use super::term::{Scope, Typed};
use crate::mistake::{Place, Result};
use crate::model::{AxisId, AxisKind, Element, Expr, Interval, ROOT, Role, SlotId};
use crate::property::trend::{FALLING, RISING};
use crate::syntax::{Relation, Term};

/// How the index letters of a comparison find their elements.
#[derive(Clone, Copy, PartialEq)]
pub enum Indexing {
    /// Each name means its value in the current pass.
    Own,
    /// As in `a[i] < a[i+1]`. The current pass is that of the last element, whose letters have these
    /// offsets.
    Shifted([i128; LETTERS.len()]),
    /// As in `g[i][j] = g[j][i]`.
    Crossed,
}

/// In each row, `now` is at least `gap` beyond what `before` was in the row before.
pub struct Trend {
    before: SlotId,
    now: SlotId,
    gap: i128,
    falls: bool,
    place: Place,
}

impl Indexing {
    pub fn lead(self, letter: usize) -> i128 {
        if let Self::Shifted(lead) = self { lead[letter] } else { 0 }
    }
}

impl Lowering<'_> {
    /// Binds the letters to the lists of the last element that the terms name, if it has them all.
    pub fn anchor(&self, terms: &[&Term], nearby: &[&Term], scope: Scope) -> Result<Option<Scope>> {
        let indexed = |terms: &[&Term]| {
            let names = terms.iter().flat_map(|term| names_in(term, false));
            Vec::from_iter(names.filter_map(|(name, _)| self.indexed(name, scope).ok()))
        };
        let names = indexed(terms);
        let order = |name: &&Indexed| {
            let axis = name.free.first().map_or(ROOT, |index| index.axis);
            (
                self.model.axes[axis].depth,
                axis,
                Vec::from_iter(name.free.iter().rev().map(|it| it.offset)),
            )
        };
        let Some(last) = names.iter().rev().max_by_key(order) else { return Ok(None) };
        let (mut lists, mut lead) = ([ROOT; LETTERS.len()], [0; LETTERS.len()]);
        for index in &last.free {
            (lists[index.letter], lead[index.letter]) = (index.axis, index.offset);
        }
        let is_unbound = |letter: usize| {
            lists[letter] == ROOT
                && !self.names.all.contains(LETTERS[letter])
                && terms.iter().any(|it| it.mentions(LETTERS[letter]))
        };
        if is_unbound(0)
            || names.iter().flat_map(|name| &name.free).any(|index| lists[index.letter] == ROOT)
        {
            return Ok(None);
        }
        if !names.iter().any(Indexed::is_shifted) {
            return Ok(Some(Scope { lists, indexing: Indexing::Crossed, ..scope }));
        }
        let offsets = |name: &Indexed| Vec::from_iter(name.free.iter().map(|it| it.offset));
        if indexed(&[terms, nearby].concat())
            .iter()
            .all(|name| name.free.is_empty() || offsets(name) == offsets(last))
        {
            let help =
                "write `a[i]` for every element, or `i = 1 or a[i] > 0` for all but the first";
            return self.place.refuse("it is not clear which elements this is about", help);
        }
        Ok(Some(Scope { lists, indexing: Indexing::Shifted(lead), ..scope }))
    }

    /// The element that a name with these indices means, where that is not the current one.
    pub fn other_element(
        &mut self,
        name: &Indexed,
        chosen: &[Typed],
        scope: Scope,
        place: Place,
    ) -> Result<Option<(Expr, AxisId)>> {
        let of = name.meaning.slot;
        let mut path = Vec::from_iter(self.model.path(self.model.slots[of].axis));
        path.reverse();
        let (mut steps, mut axis, mut may_lack) = (Vec::new(), ROOT, false);
        for (position, &list) in path.iter().enumerate() {
            let chosen = (position + chosen.len()).checked_sub(path.len()).map(|at| &chosen[at]);
            let free =
                name.free.iter().find(|index| index.axis == list).map(|it| (it.letter, it.offset));
            let letter = free.or(scope.lists.iter().position(|&it| it == list).zip(Some(0)));
            let (along, offset) = match letter.filter(|_| scope.indexing != Indexing::Own) {
                Some((letter, offset)) => {
                    (scope.lists[letter], offset - scope.indexing.lead(letter))
                }
                None => (list, 0),
            };
            let (index, along) = match chosen {
                Some(chosen) => (chosen.expr.clone(), chosen.axis),
                None if (along, offset) == (list, 0) && steps.is_empty() => continue,
                None => {
                    may_lack = true;
                    (Expr::Slot(self.index(along, "i")?).plus(offset), along)
                }
            };
            if !matches!(self.model.axes[list].kind, AxisKind::List) {
                return place.refuse("this is no list that has such an index", "leave it out");
            }
            axis = self.deeper(axis, along, place)?;
            steps.push((list, index));
        }
        let is_outer =
            |(list, index): &(AxisId, Expr)| self.is_known_in(index, self.model.axes[*list].parent);
        if !may_lack && steps.iter().all(is_outer) {
            return Ok(None);
        }
        let axis = self.deeper(axis, self.model.axes[steps[0].0].parent, place)?;
        let element = Element { of, steps };
        self.check_reachable(&element, axis, place)?;
        for (list, index) in element.steps.iter().filter(|_| !may_lack && !scope.may_lack) {
            if self.is_known_in(&self.model.axes[*list].length, axis) {
                self.keep_in_list(index.clone(), axis, *list)?;
            }
        }
        let element = self.add_slot("", axis, Role::Element(element))?;
        if may_lack {
            let presence = self.add_slot("", axis, Role::Presence(element))?;
            self.absences.push(Expr::Slot(presence).within(Interval::point(0)));
        }
        Ok(Some((Expr::Slot(element), axis)))
    }

    /// Whether the expression has one value in each pass of `axis`.
    fn is_known_in(&self, expr: &Expr, axis: AxisId) -> bool {
        expr.slots().iter().all(|&slot| self.model.encloses(self.model.slots[slot].axis, axis))
    }

    /// Values are made in the order of the layout, so they cannot be fitted to a later list.
    pub fn check_reachable(&self, element: &Element, from: AxisId, place: Place) -> Result<()> {
        let (list, model) = (element.steps[0].0, &self.model);
        match model.path(from).find(|&axis| model.axes[axis].parent == model.axes[list].parent) {
            Some(sibling) if sibling >= list => Ok(()),
            _ => place.refuse(
                "this needs values that come later in the input, or in another list",
                "put a `?` before this line, and leave it to `--validator`",
            ),
        }
    }

    pub fn refuse_lookups(&self, expr: &Expr, place: Place) -> Result<()> {
        if expr.slots().iter().any(|&slot| self.model.slots[slot].is_looked_up()) {
            let help = "put a `?` before this line, and leave it to `--validator`";
            return place.refuse("a sum or a length cannot use the values of other rows", help);
        }
        Ok(())
    }

    /// Remembers a comparison like `a[i] < a[i+1]` or `r[i] <= l[i+1]`.
    pub fn note_trend(
        &mut self,
        left: &Term,
        how: Relation,
        right: &Term,
        scope: Scope,
    ) -> Option<()> {
        let (sides, gap) = match how {
            Relation::Less | Relation::AtMost => ([left, right], how == Relation::Less),
            Relation::Greater | Relation::AtLeast => ([right, left], how == Relation::Greater),
            _ => return None,
        };
        let [low, high] = sides.map(|side| {
            let name =
                self.indexed(side, scope).ok().filter(|it| it.fixed.is_empty() && !it.is_word)?;
            let (index, outer) = name.free.split_first()?;
            let is_along =
                scope.lists[index.letter] == index.axis && outer.iter().all(|it| it.offset == 0);
            is_along.then_some((name.meaning.slot, index.offset))
        });
        let (before, now, falls) = match (low?, high?) {
            ((low, at), (high, next)) if next == at + 1 => (low, high, false),
            ((low, next), (high, at)) if next == at + 1 => (high, low, true),
            _ => return None,
        };
        self.trends.push(Trend { before, now, gap: gap.into(), falls, place: self.place });
        Some(())
    }

    /// Two slots rise together only if `now <= before` holds within each row.
    pub fn add_trends(&mut self) -> Result<()> {
        for Trend { before, now, gap, falls, place } in std::mem::take(&mut self.trends) {
            let mut links = self.model.links.iter().filter(|link| link.ordered && !falls);
            let slots = match before == now {
                true => vec![now],
                false if links.any(|link| (link.left, link.right) == (now, before)) => {
                    vec![before, now]
                }
                false => continue,
            };
            self.place = place;
            let rows = self.model.slots[now].axis;
            let lists = [rows, self.model.axes[rows].parent];
            self.add_clause(
                if falls { &FALLING } else { &RISING },
                slots,
                lists,
                Expr::Const(gap),
            )?;
        }
        Ok(())
    }
}
