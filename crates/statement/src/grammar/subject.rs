//! What a clause is about: some values, their letters, their lengths, or a sum of them.

use super::Grammar;
use crate::fact::Claim;
use crate::formula::{Name, Term, term, terms};
use crate::layout::{Reference, VariableId};
use crate::token::Words;

const DETERMINERS: &str = "each+one+of|each+of|all+of|each|every|all|both|the|these|this|given|any";
const THINGS: &str = "values|value|integers|integer|numbers|number|elements|element|pairs|pair|\
    triples|tuples|points|point|strings|string|sequences|sequence|arrays|array|words|word|\
    coordinates|names|name|lines|line|rows|row|permutation|input|numerical";
/// Where a sum is taken, as in "over all the test cases in a single input".
const SCOPE: &str = "over|across|in|for|among|of|from|on|within|all|the|a|one|each|every|single|\
    given|test|tests|cases|case|testcases|test-cases|input|inputs|data|file|sets|set|queries|query|\
    scenarios|datasets|this|values";

#[derive(Default, Clone)]
pub struct Subject {
    pub terms: Vec<Term>,
    /// It is about each letter of those words.
    pub is_letters: bool,
    /// It has an "all", so it may mean all the rows together.
    pub is_all: bool,
    /// What its own adjectives say.
    pub claims: Vec<Claim>,
}

impl Grammar<'_> {
    /// These variables, each with all of its elements.
    pub fn subject_of(self, ids: &[VariableId]) -> Subject {
        let term = |&id: &VariableId| {
            let variable = &self.layout.variables[id];
            let mut letters = ["i", "j", "k"].into_iter().cycle().map(Term::letter);
            let index = |mark: &Option<String>| match mark {
                Some(mark) if mark.parse::<u32>().is_ok() => Term::number(mark),
                Some(mark) => Term::letter(mark),
                None => letters.next().unwrap_or(Term::Dots),
            };
            Term::Name(Name {
                base: variable.base.clone(),
                indices: variable.marks.iter().map(index).collect(),
            })
        };
        Subject { terms: ids.iter().map(term).collect(), ..Subject::default() }
    }

    /// The variables of a subject that is only names.
    pub fn named(self, terms: &[Term]) -> Option<Vec<Reference>> {
        let families =
            terms.iter().map(|term| Some(self.layout.references(term)).filter(|it| !it.is_empty()));
        Some(Option::<Vec<_>>::from_iter(families)?.concat()).filter(|all| !all.is_empty())
    }

    /// The latest words, or else all of them.
    fn words_meant(self) -> Option<Vec<Term>> {
        let words = |ids: &mut dyn Iterator<Item = VariableId>| {
            Some(Vec::from_iter(ids.filter(|&id| self.layout.variables[id].is_word)))
                .filter(|it| !it.is_empty())
        };
        let ids = words(&mut self.recent.iter().copied())
            .or_else(|| words(&mut (0..self.layout.variables.len())))?;
        Some(self.subject_of(&ids).terms)
    }

    pub fn subject(self, words: &mut Words) -> Option<Subject> {
        words.attempt(|words| {
            if let Some(mut inside) =
                words.attempt(|words| words.bracketed().filter(|it| it.sees("the")))
            {
                return self.subject(&mut inside).filter(|_| inside.is_empty());
            }
            let is_all = words.sees("all");
            while words.take(DETERMINERS) {}
            let of = |terms: Vec<Term>| Subject { terms, is_all, ..Subject::default() };
            if let Some(sums) = words.attempt(|words| self.sums(words)) {
                return Some(of(sums));
            }
            if let Some(lengths) = words.attempt(|words| self.lengths(words)) {
                return Some(of(lengths));
            }
            if let Some(letter) = words.attempt(|words| self.one_letter(words)) {
                return Some(of(letter));
            }
            if words.take("its? characters|character|letters|letter|symbols|symbol|digits|digit") {
                let named = words.after("of|in", |words| self.things(words));
                return Some(Subject {
                    is_letters: true,
                    ..of(named.or_else(|| self.words_meant())?)
                });
            }
            self.things(words).map(of)
        })
    }

    /// Names, which a noun may introduce or stand for.
    fn things(self, words: &mut Words) -> Option<Vec<Term>> {
        let start = *words;
        while words.take(DETERMINERS)
            || words.take(THINGS)
            || !start.until(*words).is_empty() && words.take("of|in")
        {}
        let nouns = start.until(*words);
        // `p = (p_1, …, p_n)`.
        words.attempt(|words| {
            term(words)?
                .plain_name()
                .map(drop)
                .and_then(|()| words.need("="))
                .filter(|()| words.sees("("))
        });
        let is_known = |term: &Term| !self.layout.mentioned(term).is_empty();
        if let Some(terms) = terms(words, is_known).filter(|it| !it.contains(&Term::Dots)) {
            words.take("values?");
            words.take("over|across all the? test+cases|testcases|cases");
            return Some(terms);
        }
        if nouns.has("strings|string|words|word|names|name|lines|line|rows|row") {
            return self.words_meant();
        }
        if nouns.has("points|pairs")
            && let [(_, pair)] = self.layout.pairs()[..]
        {
            let ids = pair.map(|name| self.layout.variables.iter().position(|it| it.name == name));
            return Some(vec![Term::Tuple(
                self.subject_of(&Option::<Vec<_>>::from_iter(ids)?).terms,
            )]);
        }
        let is_pronoun =
            words.take("they|them|it") || nouns.has("these|this") && self.recent.len() == 1;
        Some(self.subject_of(self.recent).terms).filter(|it| is_pronoun && !it.is_empty())
    }

    fn lengths(self, words: &mut Words) -> Option<Vec<Term>> {
        let is_own = words.take("its|their|whose");
        words.take("string|strings?");
        words.need("lengths|length")?;
        let is_of_all = words.sees("of all|both|the|of|given|input* strings|words");
        let named = words.attempt(|words| {
            words.take("of?");
            Self { recent: if is_of_all { &[] } else { self.recent }, ..self }.things(words)
        });
        let terms = named.or_else(|| self.words_meant().filter(|_| is_own || !words.sees("of")))?;
        let is_a_list = |it: &Reference| {
            !self.layout.variables[it.id].is_word
                && self.layout.variables[it.id].spans.len() > it.indices.len()
        };
        (!self.named(&terms)?.iter().any(is_a_list))
            .then(|| terms.into_iter().map(|it| Term::Bars(it.into())).collect())
    }

    /// "The first character of s".
    fn one_letter(self, words: &mut Words) -> Option<Vec<Term>> {
        let position = words
            .ordinal()
            .map(Term::number)
            .or_else(|| term(words).filter(|_| words.take("th|st|nd|rd")))?;
        words.need("character|letter|digit of|in")?;
        let letter = |term: Term| {
            let Term::Name(Name { base, mut indices }) = term else { return None };
            indices.push(position.clone());
            Some(Term::Name(Name { base, indices }))
        };
        self.things(words)?.into_iter().map(letter).collect()
    }

    /// "The sum of n and m" could be one sum or two. As one, it never allows too much.
    fn sums(self, words: &mut Words) -> Option<Vec<Term>> {
        let (start, mut sums) = (*words, Vec::new());
        loop {
            let is_plural = words.sees("total? sums");
            words.need("total+sum|total+sums|sum|sums|total|summary|overall")?;
            words.take("value|values? of? the|all|values|value|of*");
            let parts =
                words.attempt(|words| self.lengths(words)).or_else(|| self.things(words))?;
            sums.extend(if is_plural {
                parts
            } else {
                vec![parts.into_iter().reduce(|sum, next| sum.with('+', next))?]
            });
            let is_count = |words: &mut Words| {
                term(words).filter(|_| words.sees("test|testcases|cases|queries"))
            };
            while words.take(SCOPE) || words.attempt(is_count).is_some() {}
            if !(words.sees("and|as+well+as|, and? the? sum|total")
                && words.take("and|as+well+as|, and? the?"))
            {
                break;
            }
        }
        let is_of_one_case =
            start.until(*words).has("each|every|single|one|a test+case|testcase|case");
        Some(
            sums.into_iter()
                .map(|part| {
                    let is_listed = self
                        .layout
                        .mentioned(&part)
                        .iter()
                        .flatten()
                        .any(|it| self.layout.variables[it.id].depth() > 0);
                    Term::Call(
                        if is_of_one_case && is_listed { "sum" } else { "total" },
                        vec![part],
                    )
                })
                .collect(),
        )
    }
}
