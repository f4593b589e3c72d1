//! Indices. `a[i]` and `a_i` mean every element, and `a[1]`, `a_n` and `g[i][i]` mean one.

use super::Lowering;
use super::names::Meaning;
use super::term::{Scope, Typed, number};
use crate::mistake::Result;
use crate::model::{AxisId, AxisKind, Combine, Expr, ROOT};
use crate::syntax::{Form, Term};

pub const LETTERS: [&str; 3] = ["i", "j", "k"];

/// A name with its indices.
pub struct Indexed {
    pub meaning: Meaning,
    /// Each leading letter, as its position in [`LETTERS`], and the list that it runs through.
    free: Vec<(usize, AxisId)>,
    /// The indices after those, each of which picks one element.
    pub fixed: Vec<Term>,
    /// It stands for words, and no index runs through their letters.
    pub is_word: bool,
}

impl Indexed {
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
            let letter = LETTERS.iter().position(|&letter| index.name() == Some(letter));
            let is_value = self.names.all.contains(index.name().unwrap_or_default());
            match letter.filter(|letter| !letters.contains(letter) && index.parts().is_empty()) {
                Some(letter) if !is_value || position < stands_for_all => letters.push(letter),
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
        Ok(Indexed {
            meaning,
            free: letters.into_iter().rev().zip(outer).collect(),
            fixed,
            is_word,
        })
    }

    /// The indices in `a_n`, `g_ij` and `g_{1,2}`.
    fn suffix_indices(&self, suffix: &str, term: &Term) -> Vec<Term> {
        let suffix = suffix.replace('ᵢ', "i").replace('ⱼ', "j");
        let are_letters =
            suffix.chars().all(|c| "ijk".contains(c)) && !self.names.all.contains(&suffix);
        let index = |text: &str| {
            let name = |_| Form::Name(text.to_owned(), Vec::new());
            Term {
                form: text.parse().map_or_else(name, |value| Form::Number(value, 0)),
                place: term.place,
            }
        };
        let texts = suffix.split(if are_letters { "" } else { "," });
        texts.filter(|text| !text.is_empty()).map(index).collect()
    }

    /// Finds the list that each index letter runs through in these terms. An `i` that is no name's
    /// index counts in the innermost list of their names, or of those in `nearby`.
    pub fn bind(&self, terms: &[&Term], nearby: &[&Term], scope: Scope) -> Result<Scope> {
        let (mut free, mut innermost) = (Vec::new(), ROOT);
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
                    free.extend(indexed.free);
                }
            }
        }
        let mut names = terms.iter().flat_map(|term| names_in(term, false));
        if names.any(|(name, _)| name.name() == Some("i"))
            && !self.names.all.contains("i")
            && free.iter().all(|&(letter, _)| letter != 0)
        {
            free.push((0, self.innermost_list(innermost)));
        }
        free.sort_by_key(|&(_, axis)| self.model.axes[axis].depth);
        let mut lists = [ROOT; LETTERS.len()];
        for &(letter, axis) in &free {
            if let Some((other, _)) = free.iter().find(|other| other.1 == axis && other.0 != letter)
            {
                let message = format!(
                    "`{}` and `{}` run through the same list, and a spec cannot compare every \
                        pair of its elements",
                    LETTERS[letter], LETTERS[*other]
                );
                let help = "write `distinct(a)` or `sorted(a)`, use one index for elements that \
                    go together, or leave the line to `--validator`";
                return self.place.refuse(message, help);
            }
            lists[letter] = axis;
        }
        Ok(Scope { lists, ..scope })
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

    pub fn innermost_list(&self, axis: AxisId) -> AxisId {
        let is_list = |&axis: &AxisId| self.model.axes[axis].kind != AxisKind::Alternative;
        self.model.path(axis).find(is_list).unwrap_or(ROOT)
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
            let expr = Expr::Slot(self.index(axis, name)?);
            return Ok(Typed { expr, kind: number(0), axis, home: ROOT });
        }
        let Indexed { meaning, free, fixed, .. } = self.indexed(term, scope)?;
        let Meaning { slot, home, lengths } = meaning;
        let plain = self.model.slots[slot].name.clone();
        if !fixed.is_empty() && free.len() + fixed.len() < lengths {
            let help =
                format!("write `{plain}[1][1]` for one element, or `{plain}[i][1]` for a column");
            return term.place.refuse(format!("`{plain}` needs {lengths} indices"), help);
        }
        let about = &self.model.slots[slot];
        let kind = about.kind().cloned().unwrap_or(number(0));
        let mut typed = Typed { expr: Expr::Slot(slot), kind, axis: about.axis, home };
        let mut lists = [ROOT; LETTERS.len()];
        free.into_iter().for_each(|(letter, axis)| lists[letter] = axis);
        for index in fixed.iter().rev() {
            let list = &self.model.axes[typed.axis];
            let (parent, first) = (list.parent, list.first);
            if typed.axis == ROOT || list.kind != AxisKind::List {
                return index.place.refuse(format!("`{plain}` has no such index"), "leave it out");
            }
            if lists[0] == ROOT && !self.names.all.contains("i") && index.mentions("i") {
                let help = "for a rising list, write `sorted(a)` and `distinct(a)`";
                return index
                    .place
                    .refuse("an element cannot be compared with its neighbours", help);
            }
            let index = self.integer(index, Scope { block: parent, lists, ..scope })?;
            self.keep_in_list(index.clone(), parent, typed.axis)?;
            typed.expr =
                self.fold(&Combine::At(index.plus(-first)), typed.expr, typed.axis, parent)?;
            (typed.axis, typed.home) = (parent, self.common(typed.home, parent));
            self.name_slot(&typed, term.place);
        }
        Ok(typed)
    }
}

/// The names in a term, and whether each stands in bars. Those that a sum or a count runs over are
/// left out, unless `with_sums`. Those in a `total` always are.
pub fn names_in(term: &Term, with_sums: bool) -> Vec<(&Term, bool)> {
    match &term.form {
        Form::Name(..) => vec![(term, false)],
        Form::Bars(inner) if inner.name().is_some() => vec![(inner, true)],
        Form::Call(name, _) if name == "total" => Vec::new(),
        Form::Call(name, parts) if !with_sums && (name == "count" || parts.len() == 1) => {
            Vec::new()
        }
        _ => term.parts().iter().flat_map(|part| names_in(part, with_sums)).collect(),
    }
}
