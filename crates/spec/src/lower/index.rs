//! Indices. `a[i]` and `a_i` mean every element, and `a[1]`, `a_n` and `g[i][i]` mean one.

use super::Lowering;
use super::call::is_aggregate;
use super::element::Indexing;
use super::names::Meaning;
use super::term::{Scope, Typed, number};
use crate::mistake::Result;
use crate::model::{Axis, AxisId, AxisKind, Combine, Expr, Kind, Op, ROOT};
use crate::syntax::{Form, Term};

pub const LETTERS: [&str; 3] = ["i", "j", "k"];

/// A name with its indices.
pub struct Indexed {
    pub meaning: Meaning,
    /// The leading indices that run through their lists, the innermost first.
    pub free: Vec<Running>,
    /// The indices after those, each of which picks one element.
    pub fixed: Vec<Term>,
    /// It stands for words, and no index runs through their letters.
    pub is_word: bool,
}

/// An index such as `i` or `j+1`.
pub struct Running {
    /// Its position in [`LETTERS`].
    pub letter: usize,
    pub offset: i128,
    pub axis: AxisId,
}

impl Indexed {
    pub fn is_shifted(&self) -> bool {
        self.free.iter().any(|index| index.offset != 0)
    }

    pub fn is_bare(&self) -> bool {
        self.free.is_empty() && self.fixed.is_empty()
    }
}

impl Lowering<'_> {
    pub fn indexed(&self, term: &Term, scope: Scope) -> Result<Indexed> {
        let (name, model) = (term.name().unwrap_or_default(), &self.model);
        let meaning = self.meaning(name, scope, term.place)?;
        let (plain, suffix) = self.names.split(name).unwrap_or_default();
        let mut indices = self.suffix_indices(suffix, term);
        // If `k` is a value, `a_k` is one element, unless `a` has its bounds only in that spelling.
        let spellings = self.names.spellings.get(plain).into_iter().flatten();
        let stands_for_all = if spellings.eq([name]) { indices.len() } else { 0 };
        indices.extend_from_slice(term.parts());

        let mut letters = Vec::new();
        for (position, index) in indices.iter().enumerate() {
            let (index, offset) = without_offset(index);
            let letter = LETTERS.iter().position(|&letter| index.name() == Some(letter));
            let is_value = self.names.all.contains(index.name().unwrap_or_default());
            let is_new = |letter: &usize| letters.iter().all(|(other, _)| other != letter);
            match letter.filter(|letter| is_new(letter) && index.parts().is_empty()) {
                Some(letter) if !is_value || position < stands_for_all => {
                    letters.push((letter, offset))
                }
                _ => break,
            }
        }
        let fixed = indices.split_off(letters.len());

        // The last index belongs to the innermost list, but in a list of words `s_i` is a word.
        let slot = &model.slots[meaning.slot];
        let lists = model.path(slot.axis).filter(|&a| model.axes[a].kind != AxisKind::Alternative);
        let lists = Vec::from_iter(lists);
        let depth = lists.iter().filter(|&&axis| Some(axis) != model.cases).count();
        let is_word = slot.alphabet().is_some() && fixed.is_empty() && letters.len() < depth;
        let outer = lists.into_iter().skip(fixed.len() + usize::from(is_word));
        let free = letters.into_iter().rev().zip(outer);
        let free = free.map(|((letter, offset), axis)| Running { letter, offset, axis }).collect();
        Ok(Indexed { meaning, free, fixed, is_word })
    }

    /// The indices in `a_n`, `g_ij` and `g_{1,2}`.
    fn suffix_indices(&self, suffix: &str, term: &Term) -> Vec<Term> {
        let suffix = suffix.replace('ᵢ', "i").replace('ⱼ', "j");
        let are_letters =
            suffix.chars().all(|c| "ijk".contains(c)) && !self.names.all.contains(&suffix);
        let at = |form| Term { form, place: term.place };
        let plain = |text: &str| {
            let name = |_| Form::Name(text.to_owned(), Vec::new());
            at(text.parse().map_or_else(name, |value| Form::Number(value, 0)))
        };
        let index = |text: &str| match text.split_once(['+', '-']).filter(|it| !it.0.is_empty()) {
            Some((left, right)) if !right.contains(['+', '-']) => {
                let op = if text.contains('+') { Op::Add } else { Op::Sub };
                at(Form::Binary(op, Box::new([plain(left), plain(right)])))
            }
            _ => plain(text),
        };
        let texts = suffix.split(if are_letters { "" } else { "," });
        texts.filter(|text| !text.is_empty()).map(index).collect()
    }

    /// Finds the list that each index letter runs through in these terms. An `i` that is no name's
    /// index counts in the innermost list of their names, or of those in `nearby`.
    pub fn bind(&self, terms: &[&Term], nearby: &[&Term], scope: Scope) -> Result<Scope> {
        let (mut free, mut innermost, mut is_shifted) = (Vec::new(), ROOT, false);
        for (position, term) in terms.iter().chain(nearby).enumerate() {
            for (name, is_length) in names_in(term, false) {
                let Ok(indexed) = self.indexed(name, scope) else { continue };
                let Meaning { slot, home, .. } = indexed.meaning;
                if self.model.axes[home].kind == AxisKind::Alternative
                    && Some(home) != scope.alternative
                {
                    continue;
                }
                let slot = &self.model.slots[slot];
                let skipped =
                    indexed.fixed.len() + usize::from(is_length && slot.alphabet().is_some());
                let axis = self.model.path(slot.axis).nth(skipped).unwrap_or(ROOT);
                if self.model.encloses(innermost, axis) {
                    innermost = axis;
                }
                if position < terms.len() {
                    is_shifted |= indexed.is_shifted();
                    free.extend(indexed.free.iter().map(|index| (index.letter, index.axis)));
                }
            }
        }
        let mut names = terms.iter().flat_map(|term| names_in(term, false));
        if names.any(|(name, _)| name.name() == Some("i"))
            && !self.names.all.contains("i")
            && free.iter().all(|&(letter, _)| letter != 0)
        {
            free.push((0, self.model.innermost_list(innermost)));
        }
        free.sort_by_key(|&(_, axis)| self.model.axes[axis].depth);
        let clashes = |one: &(usize, AxisId)| free.iter().any(|it| it.1 == one.1 && it.0 != one.0);
        if is_shifted || free.iter().any(clashes) {
            let message = "two indices run through the same list, and a spec cannot compare every \
                pair of its elements";
            let help = "write `distinct(a)` or `sorted(a)`, use one index for elements that go \
                together, or leave the line to `--validator`";
            return self
                .anchor(terms, nearby, scope)?
                .ok_or_else(|| self.place.diagnose(message, help));
        }
        let mut lists = [ROOT; LETTERS.len()];
        free.into_iter().for_each(|(letter, axis)| lists[letter] = axis);
        Ok(Scope { lists, indexing: Indexing::Own, ..scope })
    }

    /// In `sum(g[i])` and `count(s_i, "a")`, a reader sees one row, so `group` must be no more.
    pub fn check_rows(&mut self, term: &Term, group: AxisId, scope: Scope) -> Result<()> {
        for (name, _) in names_in(term, false).into_iter().filter(|(_, is_length)| !is_length) {
            let Ok(Indexed { meaning, free, fixed, is_word }) = self.indexed(name, scope) else {
                continue;
            };
            let is_row =
                !free.is_empty() && (is_word || free.len() + fixed.len() < meaning.lengths);
            let slot = &self.model.slots[meaning.slot];
            if is_row && group != self.model.axes[slot.axis].parent {
                let help = format!(
                    "for each row, lay the rows out under a `repeat` and indent this line there; \
                        for all of them, write `{}` with no index",
                    slot.name
                );
                let doubt =
                    name.place.diagnose("this could be about each row, or about all of them", help);
                if !is_word {
                    return Err(doubt);
                }
                self.word_doubts.unless_short.push((slot.axis, doubt));
            }
        }
        Ok(())
    }

    /// A laid-out name with its indices, or an index letter.
    pub fn name(&mut self, term: &Term, scope: Scope) -> Result<Typed> {
        let name = term.name().unwrap_or_default();
        if let Some(letter) = LETTERS.iter().position(|&letter| letter == name)
            && !self.names.all.contains(name)
            && term.parts().is_empty()
            && (letter == 0 || scope.lists[letter] != ROOT)
        {
            let axis = scope.lists[letter];
            if axis == ROOT {
                let help = "compare it with a value of a list, as in `p < i`; a list needs no `1 \
                    <= i <= n`";
                return term
                    .place
                    .refuse("`i` is the index in a list, and there is none here", help);
            }
            let expr = Expr::Slot(self.index(axis, name)?).plus(-scope.indexing.lead(letter));
            return Ok(Typed { expr, kind: number(0), axis, home: ROOT });
        }
        let indexed @ Indexed { meaning, free, fixed, .. } = &self.indexed(term, scope)?;
        let Meaning { slot, home, lengths } = *meaning;
        let plain = self.model.slots[slot].name.clone();
        let lengths = if self.names.word_lists.contains(name) { lengths.max(2) } else { lengths };
        if !fixed.is_empty() && free.len() + fixed.len() < lengths {
            let help =
                format!("write `{plain}[1][1]` for one element, or `{plain}[i][1]` for a column");
            return term.place.refuse(format!("`{plain}` needs {lengths} indices"), help);
        }
        let about = &self.model.slots[slot];
        let kind = about.kind().filter(|&kind| *kind != Kind::Length).cloned().unwrap_or(number(0));
        let mut typed = Typed { expr: Expr::Slot(slot), kind, axis: about.axis, home };
        let lists = self
            .model
            .path(about.axis)
            .take_while(|&it| self.model.axes[it].kind == AxisKind::List);
        if let Some(index) = fixed.iter().rev().nth(lists.count()) {
            return index.place.refuse(format!("`{plain}` has no such index"), "leave it out");
        }
        if indexed.is_shifted() && scope.indexing == Indexing::Own {
            let help = "put a `?` before this line, and leave it to `--validator`";
            return term
                .place
                .refuse("only a comparison can use the neighbours of an element", help);
        }
        let mut inner = Scope { exact: false, ..scope };
        for index in free.iter().filter(|_| scope.indexing == Indexing::Own) {
            inner.lists[index.letter] = index.axis;
        }
        let chosen =
            Result::<Vec<_>>::from_iter(fixed.iter().map(|it| self.whole_number(it, inner)))?;
        if let Some((expr, axis)) = self.other_element(indexed, &chosen, scope, term.place)? {
            typed = Typed { expr, axis, home: axis, ..typed };
            self.name_slot(&typed, term.place);
            return Ok(typed);
        }
        for Typed { expr: index, .. } in chosen.into_iter().rev() {
            let Axis { parent, first, .. } = self.model.axes[typed.axis];
            if !scope.may_lack {
                self.keep_in_list(index.clone(), parent, typed.axis)?;
            }
            typed.expr =
                self.fold(&Combine::At(index.plus(-first)), typed.expr, typed.axis, parent)?;
            (typed.axis, typed.home) = (parent, self.common(typed.home, parent));
            self.name_slot(&typed, term.place);
        }
        Ok(typed)
    }
}

/// The `i` and the -1 of `i-1`.
fn without_offset(index: &Term) -> (&Term, i128) {
    match &index.form {
        Form::Binary(op @ (Op::Add | Op::Sub), parts)
            if let Form::Number(by @ ..=1000, 0) = parts[1].form =>
        {
            (&parts[0], if *op == Op::Add { by } else { -by })
        }
        _ => (index, 0),
    }
}

/// The names in a term, and whether each stands in bars. Those that a sum or a count runs over are
/// left out, unless `with_sums`. Those in a `total` always are.
pub fn names_in(term: &Term, with_sums: bool) -> Vec<(&Term, bool)> {
    match &term.form {
        Form::Name(_, indices) => {
            let inside = indices.iter().flat_map(|index| names_in(index, with_sums));
            let is_value =
                |(name, _): &(&Term, _)| !LETTERS.contains(&name.name().unwrap_or_default());
            std::iter::once((term, false)).chain(inside.filter(is_value)).collect()
        }
        Form::Bars(inner) if inner.name().is_some() => vec![(inner, true)],
        Form::Call(name, _) if name == "total" => Vec::new(),
        Form::Call(name, parts) if !with_sums && is_aggregate(name, parts) => Vec::new(),
        _ => term.parts().iter().flat_map(|part| names_in(part, with_sums)).collect(),
    }
}
