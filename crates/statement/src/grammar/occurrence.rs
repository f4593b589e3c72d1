//! How often something occurs: a letter in a word, a value in a list, or a kind of query.

use super::quantity::COMPARISONS;
use super::{Grammar, Subject};
use crate::fact::{Claim, Fact};
use crate::formula::{Relation, Term, term};
use crate::layout::Reference;
use crate::token::{Kind, Token, Words};

impl Grammar<'_> {
    /// "At least one `#`", of each of some words or lists.
    pub fn counts(
        self,
        words: &mut Words,
        subject: &Subject,
        is_of_each: bool,
    ) -> Option<Vec<Claim>> {
        let (references, mut claims) = (self.named(&subject.terms)?, Vec::new());
        while let Some(more) = words.attempt(|words| {
            words.take(if claims.is_empty() { "also?" } else { ",|and*" });
            let how = COMPARISONS
                .into_iter()
                .find(|it| words.take(it.0))
                .map_or(Relation::Equal, |it| it.1);
            let times = if words.take("no") { Term::number(0) } else { self.amount(words)? };
            words.take("occurrence|occurrences|character|characters? of?");
            let literal = words.skip().filter(|it| {
                it.kind == Kind::Quoted && it.text.len() == 1 || it.kind == Kind::Number
            })?;
            words.take("s|'s?");
            let each = references.iter().map(|it| self.count(it, literal, how, &times, is_of_each));
            Option::<Vec<_>>::from_iter(each).filter(|_| is_of_each || references.len() == 1)
        }) {
            claims.extend(more);
        }
        Some(claims).filter(|claims| !claims.is_empty())
    }

    fn count(
        self,
        of: &Reference,
        literal: &Token,
        how: Relation,
        times: &Term,
        is_of_each: bool,
    ) -> Option<Claim> {
        let variable = &self.layout.variables[of.id];
        let is_quoted = variable.is_word || literal.text.parse::<u64>().is_err();
        let literal = if is_quoted {
            Term::Quoted(literal.text.clone())
        } else {
            Term::number(&literal.text)
        };
        let line = format!(
            "count({}, {}) {} {}",
            variable.name,
            self.layout.spell(&literal)?,
            how.spelled(),
            self.layout.spell(times)?
        );
        let is_in_rows = is_of_each
            && variable.depth() > 0
            && variable.is_word
            && (1..=variable.depth()).contains(&of.indices.len());
        Some(Claim::Fact(if is_in_rows { Fact::Each(of.id, line) } else { Fact::Line(line) }))
    }

    /// "There is at least one query of the second type", and "there is exactly one `S` in s".
    pub fn existence(self, words: &mut Words) -> Option<Vec<Claim>> {
        if !words.take("there is|are|exists|exist|will+be") {
            return self.once(words);
        }
        if let Some(kinds) = words.after("at+least+one|a|an", |words| self.kinds(words)) {
            words.take("in the? input|test?");
            let literal = |kind: String| {
                if kind.parse::<u32>().is_ok() { Term::Number(kind) } else { Term::Quoted(kind) }
            };
            let mut kinds = Vec::from_iter(kinds.into_iter().map(literal));
            let any = if kinds.len() == 1 { kinds.remove(0) } else { Term::Set(kinds) };
            return Some(vec![Claim::line(format!("occurs({})", self.layout.spell(&any)?))]);
        }
        if let Some(claim) = words.attempt(|words| self.witness(words)) {
            return Some(vec![claim]);
        }
        let end = words.positions().find(|it| it.sees("in|among"))?;
        let mut counted = std::mem::replace(words, end).until(end);
        let subject = words.after("in|among", |words| self.subject(words))?;
        self.counts(&mut counted, &subject, false).filter(|_| counted.is_empty())
    }

    /// "Each of `S` and `T` appears exactly once in the grid A".
    fn once(self, words: &mut Words) -> Option<Vec<Claim>> {
        let letter = |words: &mut Words| {
            words.skip().filter(|it| it.kind == Kind::Quoted && it.text.len() == 1).cloned()
        };
        let mut letters = vec![words.after("each+of|both? the? character|characters?", letter)?];
        letters.extend(std::iter::from_fn(|| words.after(",|and and?", letter)));
        let subject = words.after(
            "each? exists|exist|appears|appear|occurs|occur exactly once in|among",
            |it| self.subject(it),
        )?;
        let [whole] = &self.named(&subject.terms)?[..] else { return None };
        let is_one_row = (1..self.layout.variables[whole.id].depth() + 1)
            .contains(&whole.indices.len())
            && self.layout.variables[whole.id].is_word;
        letters
            .iter()
            .map(|it| self.count(whole, it, Relation::Equal, &Term::number(1), is_one_row))
            .collect()
    }

    /// "Exactly one i such that a_i = 0", and "an i such that a_i > 0".
    fn witness(self, words: &mut Words) -> Option<Claim> {
        let times =
            if words.take("exactly+one|a+unique") { Relation::Equal } else { Relation::AtLeast };
        let indices = words.after("at+least+one|one+or+more|an|a? pair|index|integer?", term)?;
        words.bracketed();
        let [element] = &self.named(&[words.after("such+that", term)?])?[..] else { return None };
        // With an index left over, it would be about each row.
        let is_bound = |it: &Term| self.layout.is_index(it) && indices.all().contains(&it);
        (!element.indices.is_empty() && element.indices.iter().all(is_bound)).then_some(())?;
        let how = Relation::read(words)?;
        let value = words
            .skip()
            .filter(|it| matches!(it.kind, Kind::Quoted | Kind::Number) && words.is_empty())?;
        if how == Relation::Equal {
            return self.count(element, value, times, &Term::number(1), false);
        }
        let (extreme, list) =
            (if how.rises()? { "min" } else { "max" }, &self.layout.variables[element.id]);
        let is_plain = times == Relation::AtLeast && value.kind == Kind::Number;
        is_plain.then(|| {
            Claim::line(format!("{extreme}({}) {} {}", list.name, how.spelled(), value.text))
        })
    }
}
