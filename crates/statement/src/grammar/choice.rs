//! What a value may be: "`L` or `R`", "a lowercase letter", "not `0`".

use super::{Grammar, Subject};
use crate::fact::Claim;
use crate::formula::{Chain, Name, Relation, Term, term};
use crate::token::{Kind, Words};

impl Grammar<'_> {
    pub fn choice(self, words: &mut Words, subject: &Subject, is_not: bool) -> Option<Vec<Claim>> {
        let is_announced =
            words.take("either|one+of the? following? characters|strings|letters? :?");
        if subject.is_letters && !is_not {
            return self.made_of(subject, self.alphabet(words)?);
        }
        let named = |it: &Term| if subject.is_letters { self.each_letter(it) } else { it.clone() };
        let terms = Vec::from_iter(subject.terms.iter().map(named));
        let is = |how, what| Claim::from(Chain::of(terms.clone(), how, what));
        Some(match words.attempt(|words| self.literals(words, is_announced)) {
            Some(choices) if is_not => {
                choices.into_iter().map(|it| is(Relation::Unequal, it)).collect()
            }
            Some(mut choices) if choices.len() == 1 => vec![is(Relation::Equal, choices.pop()?)],
            Some(choices) => vec![is(Relation::In, Term::Set(choices))],
            None => {
                let letters = self.alphabet(words).filter(|it| !is_not && it.len() > 1)?;
                let choices = letters.into_iter().map(|it| Term::Quoted(char::from(it).into()));
                vec![is(Relation::In, Term::Set(choices.collect()))]
            }
        })
    }

    /// "`L`, `R` or `U`". After "one of", an "and" joins them too.
    fn literals(self, words: &mut Words, is_announced: bool) -> Option<Vec<Term>> {
        let literal = |words: &mut Words| {
            words.take("equal+to?");
            let choice =
                term(words).filter(|it| self.is_literal(it) && !Relation::follows(*words))?;
            // What it stands for.
            words.attempt(|words| words.bracketed().filter(|it| it.sees_kind(Kind::Word)));
            Some(choice)
        };
        let joint = if is_announced { ",|or|nor|and or|and|nor?" } else { ",|or|nor or|and|nor?" };
        let mut choices = vec![literal(words)?];
        while let Some(choice) = words.after(joint, literal) {
            choices.push(choice);
        }
        let goes_on = words.sees(",? or? …|a|an|lowercase|uppercase")
            || words.sees("th|st|nd|rd|through|to|digits|if|when");
        let is_whole = choices[0].is_constant() && (words.is_empty() || words.sees(",|(|and"));
        (!goes_on && (choices.len() > 1 || is_whole)).then_some(choices)
    }

    /// A letter that names no value and no index stands for itself.
    fn is_literal(self, term: &Term) -> bool {
        let is_free = term.plain_name().is_some_and(|name| !matches!(name, "i" | "j"));
        term.is_constant() || is_free && self.layout.references(term).is_empty()
    }

    /// The name of a word, with indices down to its letters.
    fn each_letter(self, term: &Term) -> Term {
        let (Term::Name(name), [word, ..]) = (term, &self.layout.references(term)[..]) else {
            return term.clone();
        };
        let more: &[_] =
            match self.layout.variables[word.id].depth().checked_sub(word.indices.len()) {
                None => &[],
                Some(0) => &["z"],
                Some(_) => &["j", "z"],
            };
        let indices = name.indices.iter().cloned().chain(more.iter().map(|it| Term::letter(it)));
        Term::Name(Name { indices: indices.collect(), ..name.clone() })
    }
}
