//! How statements speak of their values. One grammar serves lists of constraints and prose.
//!
//! ```text
//! sentence  = condition* clause (joint clause)*
//! clause    = (formula | subject attribute+ | graph) condition*
//! ```

mod alphabet;
mod arithmetic;
mod arrangement;
mod attribute;
mod choice;
mod condition;
mod graph;
mod harmless;
mod occurrence;
mod promise;
mod quantity;
mod remark;
mod subject;

use crate::fact::{Claim, Fact};
use crate::formula::{Chain, Relation, term};
use crate::layout::{Layout, VariableId};
use crate::token::Words;
pub use graph::Direction;
pub use harmless::{allows, is_harmless, is_harmless_constraint};
pub use promise::{is_open_promise, is_vague_promise};
pub use remark::Pieces;
pub use subject::Subject;

const LEADS: [&str; 6] = [
    "it|it's is? also|additionally? guaranteed|ensured ,? that?",
    "you|we may|can? assume|guarantee that?",
    "also|additionally|moreover|furthermore|similarly|here|besides|finally|note+that|that|both|\
     either|where|and|in+addition|in+other+words|that+is|i.e.|— ,|:?",
    "an? additional constraint|constraints on|to? the? input|problem? data? :|is+that?",
    "in|for|within|over a|each|every|one|the|all single? input|test file|data? case|cases? ,?",
    "in|for each|every|all the? case|cases|testcase|testcases ,?",
];

#[derive(Clone, Copy)]
pub struct Grammar<'a> {
    pub layout: &'a Layout,
    pub direction: Direction,
    /// The values that "the string" or "they" would mean.
    pub recent: &'a [VariableId],
}

/// What a sentence says.
#[derive(Default, Clone)]
pub struct Meaning {
    pub facts: Vec<Fact>,
    /// If there are any, it is only about these kinds of query.
    pub kinds: Vec<String>,
}

impl From<Vec<Fact>> for Meaning {
    fn from(facts: Vec<Fact>) -> Self {
        Self { facts, kinds: Vec::new() }
    }
}

impl Grammar<'_> {
    /// The meaning of a sentence, if all of it is understood.
    pub fn sentence(self, mut words: Words) -> Option<Meaning> {
        if let Some(inside) = words.attempt(|words| words.bracketed().filter(|_| words.is_empty()))
        {
            let full_stop = inside.positions().last().filter(|last| last.sees("."));
            let inside = full_stop.map_or(inside, |last| inside.until(last));
            let mut rest = inside;
            let is_of_indices = self.of_indices(&mut rest).is_some() && rest.is_empty();
            return if is_of_indices { Some(Meaning::default()) } else { self.sentence(inside) };
        }
        let (mut meaning, mut conditions) = (Meaning::default(), Vec::new());
        while !words.is_empty() {
            let explains = words.sees("where") && is_harmless(words)
                || words.sees("that+is|i.e.|in+other+words") && !words.has("≤|<");
            if explains && !meaning.facts.is_empty() {
                break;
            }
            let mut cases = vec![Vec::new()];
            loop {
                if let Some(any) = words.attempt(|words| self.premise(words)) {
                    (cases, conditions) = (any, Vec::new());
                } else if self.condition(&mut words, &mut conditions, &mut meaning.kinds).is_some()
                {
                    words.take(",|:? then|we+have?");
                } else if !words.take_any(&LEADS) {
                    break;
                }
            }
            let (claims, mut own) = (self.clause(&mut words)?, conditions.clone());
            while words.after(",?", |it| self.condition(it, &mut own, &mut meaning.kinds)).is_some()
            {
            }
            for case in &cases {
                for claim in claims.iter().cloned() {
                    meaning.facts.extend(claim.facts(&[&own[..], case].concat(), self.layout)?);
                }
            }
            // What follows "if …, then …, and" may or may not be under that condition.
            let may_go_on = cases[0].is_empty();
            let aside = words.attempt(|it| self.sentence(it.bracketed()?).filter(|_| may_go_on));
            meaning.facts.extend(aside.unwrap_or_default().facts);
            words.take("is+guaranteed?");
            let is_joined = words.take(",|;|:|.|— and|but?") || words.take("and|but");
            (words.is_empty() || is_joined && may_go_on).then_some(())?;
        }
        Some(meaning)
    }

    fn clause(self, words: &mut Words) -> Option<Vec<Claim>> {
        let is_over = |words: &Words| {
            words.is_empty()
                || words.sees(",|;|:|.|and|but|(|—|if|when|whenever|for|in|over|is+guaranteed")
        };
        let whole = |words: &mut Words, read: &dyn Fn(&mut Words) -> Option<Vec<Claim>>| {
            words.attempt(|words| read(words).filter(|_| is_over(words)))
        };
        whole(words, &|words| self.formulas(words))
            .or_else(|| whole(words, &|words| self.predicate(words)))
            .or_else(|| whole(words, &|words| self.graph(words)))
            .or_else(|| whole(words, &|words| self.existence(words)))
    }

    /// Comparisons with commas between them, each of which may have an `or`.
    pub fn formulas(self, words: &mut Words) -> Option<Vec<Claim>> {
        let mut all = vec![words.attempt(|words| self.alternatives(words))?];
        while let Some(next) = words.after(",|;|and and?", |words| self.alternatives(words)) {
            all.push(next);
        }
        // In "a and b or c", it is not clear what the "or" is between.
        let has_one_subject =
            |any: &Vec<Chain>| any.iter().all(|it| it.lists[0] == any[0].lists[0]);
        let is_clear = all.len() == 1 || all.iter().all(has_one_subject);
        is_clear.then(|| all.into_iter().map(Claim::Any).collect())
    }

    /// Comparisons of values, with "or" between them.
    fn alternatives(self, words: &mut Words) -> Option<Vec<Chain>> {
        let mut any = vec![Chain::read(words)?];
        while let Some(next) = words.after(",? or", Chain::read) {
            any.push(next);
        }
        words.take("holds|hold|is+satisfied?");
        let is_letter =
            |it| self.layout.letter(it).is_some() && self.layout.references(it).is_empty();
        let is_an_index = any[0].lists[0][0].is_constant() && any[0].lists[1].iter().all(is_letter);
        let is_of_values =
            any.iter().flat_map(Chain::terms).any(|it| !self.layout.mentioned(it).is_empty());
        (is_of_values && !is_an_index).then_some(any)
    }

    fn predicate(self, words: &mut Words) -> Option<Vec<Claim>> {
        let mut subject = self.subject(words)?;
        let mut claims = std::mem::take(&mut subject.claims);
        subject.is_all |= words.sees("are all");
        while self.condition(words, &mut Vec::new(), &mut Vec::new()).is_some() {}
        if let Some(chain) = words.attempt(|words| {
            Some(Chain::of(subject.terms.clone(), Relation::read(words)?, term(words)?))
        }) {
            return Some(vec![chain.into()]);
        }
        claims.extend(self.attributes(words, &subject)?);
        Some(claims)
    }
}
