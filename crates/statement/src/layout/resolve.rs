//! Finds the variables that a statement's names mean.

use super::{Layout, Variable, VariableId};
use crate::formula::{Name, Term};

#[derive(Debug, Clone, PartialEq)]
pub struct Reference {
    pub id: VariableId,
    /// The indices that pick an element, the outermost first.
    pub indices: Vec<Term>,
}

impl Layout {
    /// The letter of an index that runs through a list, such as the `i` of `i+1`.
    pub fn letter<'t>(&self, index: &'t Term) -> Option<&'t str> {
        let is_declared = |letter: &str| {
            self.variables
                .iter()
                .any(|it| it.base == letter && it.marks.iter().all(Option::is_none))
        };
        let is_free = |letter: &&str| {
            letter.len() == 1 && (matches!(*letter, "i" | "j") || !is_declared(letter))
        };
        index.without_offset().0.plain_name().filter(is_free)
    }

    /// The layout as a remark on these variables sees it, where two lists have one name.
    pub fn near(&self, subject: &[VariableId]) -> Self {
        let (mut layout, known) =
            (self.clone(), subject.iter().max().map_or(usize::MAX, |last| last + 1));
        for (id, variable) in self.variables.iter().enumerate().filter(|_| !subject.is_empty()) {
            let is_namesake = |other: &Variable| {
                other.base == variable.base
                    && other.marks.iter().flatten().eq(variable.marks.iter().flatten())
                    && other.spans.is_empty() == variable.spans.is_empty()
            };
            if self
                .variables
                .iter()
                .take(known)
                .rposition(is_namesake)
                .is_some_and(|latest| latest != id)
            {
                layout.variables[id].base.clear();
            }
        }
        layout
    }

    /// Whether the term is a letter that only counts, and names no value outside the queries.
    pub fn is_index(&self, term: &Term) -> bool {
        self.letter(term).is_some()
            && self
                .references(term.without_offset().0)
                .iter()
                .all(|it| !self.variables[it.id].kinds.is_empty())
    }

    /// `a_1, …, a_n` as `a_i`.
    fn running_name(&self, [first, last]: &[Name; 2]) -> Name {
        let [first, last] = [first, last].map(|name| self.aligned(name));
        let taken = Vec::from_iter(first.indices.iter().filter_map(|index| self.letter(index)));
        let mut letters = ["i", "j", "k"].into_iter().filter(|letter| !taken.contains(letter));
        let indices =
            first.indices.iter().zip(&last.indices).map(|(first, last)| match first == last {
                true => first.clone(),
                false => Term::letter(letters.next().unwrap_or("i")),
            });
        Name { base: first.base.clone(), indices: indices.collect() }
    }

    /// The name with `A_{ij}` as two indices, if the layout has it so.
    fn aligned(&self, name: &Name) -> Name {
        let has_two = |it: &Variable| {
            it.base == name.base && it.marks.len() + usize::from(it.is_word && !it.is_joined) == 2
        };
        let is_a_value = |index: &Term| {
            index.plain_name().is_some_and(|name| self.variables.iter().any(|it| it.base == name))
        };
        let unpacked = name
            .unpacked()
            .filter(|_| self.variables.iter().any(has_two) && !is_a_value(&name.indices[0]));
        unpacked.unwrap_or_else(|| name.clone())
    }

    /// What a name or a run of names means. It is several variables if it leaves out what tells
    /// them apart.
    pub fn references(&self, term: &Term) -> Vec<Reference> {
        let name = match term {
            Term::Name(name) => self.aligned(name),
            Term::Run(ends) => self.running_name(ends),
            _ => return Vec::new(),
        };
        let fits = self.variables.iter().enumerate().filter_map(|(id, variable)| {
            let (misfit, indices) = self.fit(&name, variable)?;
            Some((misfit, Reference { id, indices }))
        });
        let fits = Vec::from_iter(fits);
        let best = fits.iter().map(|fit| fit.0).min();
        fits.into_iter().filter(|fit| Some(fit.0) == best).map(|fit| fit.1).collect()
    }

    /// How badly a name fits a variable, and the indices that are left to pick an element.
    fn fit(&self, name: &Name, variable: &Variable) -> Option<(usize, Vec<Term>)> {
        let text = |index: &Term| match index {
            Term::Number(digits) => Some(digits.clone()),
            _ => index.plain_name().map(str::to_owned),
        };
        let whole = name.base.clone() + &String::from_iter(name.indices.iter().filter_map(text));
        if variable.base != name.base {
            let is_same =
                variable.name == whole && name.indices.iter().all(|it| it.value().is_some());
            return is_same.then(|| (9, Vec::new()));
        }
        let (mut misfit, mut indices) =
            (name.indices.len().abs_diff(variable.marks.len()), Vec::new());
        let marks = match variable.marks.iter().flatten().count() == name.indices.len() {
            true => Vec::from_iter(variable.marks.iter().filter(|mark| mark.is_some())),
            false => Vec::from_iter(&variable.marks),
        };
        for (position, index) in name.indices.iter().enumerate() {
            match marks.get(position).and_then(|mark| mark.as_ref()) {
                Some(mark) if text(index).as_ref() == Some(mark) => {}
                Some(_) => misfit += self.letter(index).map(|_| 3)?,
                None => indices.push(index.clone()),
            }
        }
        // A statement may also index a value by its case or its query.
        let may_have_letters =
            variable.is_word || !variable.is_in_cases && variable.kinds.is_empty();
        let extra = indices.len().saturating_sub(variable.depth() + usize::from(may_have_letters));
        let is_dropped = indices
            .drain(..extra)
            .all(|it| it.plain_name().is_some() && self.letter(&it).is_some());
        is_dropped.then_some((misfit, indices))
    }

    /// `nm` as the product of `n` and `m`, if the layout has those.
    pub fn factors(&self, name: &Name) -> Option<Term> {
        let (first, rest) =
            name.base.split_at_checked(1).filter(|it| !it.1.is_empty() && it.1.len() < 4)?;
        let rest = Name { base: rest.to_owned(), indices: name.indices.clone() };
        let is_known = |term: &Term| !self.references(term).is_empty();
        let last =
            Some(Term::Name(rest.clone())).filter(is_known).or_else(|| self.factors(&rest))?;
        Some(Term::letter(first)).filter(is_known).map(|first| first.with('*', last))
    }

    /// Every reference in a term, with those in its indices.
    pub fn mentioned(&self, term: &Term) -> Vec<Vec<Reference>> {
        let of_name = |term: &Term| {
            let family = self.references(term);
            match (term, family.first()) {
                (_, Some(first)) => {
                    let inner = first
                        .indices
                        .iter()
                        .filter(|it| self.letter(it).is_none())
                        .flat_map(|it| self.mentioned(it));
                    Vec::from_iter(inner).into_iter().chain([family]).collect()
                }
                (Term::Name(name), None) => {
                    self.factors(name).map(|it| self.mentioned(&it)).unwrap_or_default()
                }
                _ => Vec::new(),
            }
        };
        term.all().into_iter().flat_map(of_name).collect()
    }
}
