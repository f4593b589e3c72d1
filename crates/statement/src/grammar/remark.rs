//! What stands beside a value where prose lays it out. Much of it only explains, so it is read in
//! pieces.

use super::harmless::LOOSE;
use super::{Grammar, Meaning, Subject, is_harmless};
use crate::formula::name;
use crate::token::{Gap, Words};

/// A clause is looked for up to so many of the last commas and dashes.
const MOST_ENDS: usize = 12;
const EXPLANATION: &str = "where|—|i.e.|that+is|here|note";
/// An adjective that follows one of these in its clause is not said to hold, or not of the subject.
const HEDGES: &str =
    "not|aren't|isn't|may|might|can|could|possibly|perhaps|almost|if|whether|whose|first|last";

#[derive(Default)]
pub struct Pieces<'w> {
    /// Each meaning, after the words that have it.
    pub read: Vec<(Words<'w>, Meaning)>,
    /// The position of each word that was passed over.
    pub unread: Vec<Words<'w>>,
    /// Whether some of what stands among bounds was passed over. That is surely a promise.
    pub has_lost_a_bound: bool,
}

impl Grammar<'_> {
    /// Bare adjectives are about the `subject`.
    pub fn remark<'w>(self, mut words: Words<'w>, subject: Option<&Subject>) -> Pieces<'w> {
        let (mut pieces, mut may_start, mut is_hedged) = (Pieces::default(), true, false);
        while !words.is_empty() {
            let start = words;
            if let Some(inside) = words.bracketed() {
                let Pieces { read, unread, has_lost_a_bound } = match self.sentence(inside) {
                    Some(meaning) => Pieces { read: vec![(inside, meaning)], ..Pieces::default() },
                    None => self.remark(inside, None),
                };
                let explains = |it: &Words| it.sees(EXPLANATION) && is_harmless(*it);
                let is_lost = unread
                    .iter()
                    .take_while(|it| !explains(it))
                    .any(|it| !it.sees(",|;|.|and|inclusive"));
                let has_bounds = read
                    .iter()
                    .any(|(source, meaning)| source.has("≤|<") && !meaning.facts.is_empty());
                pieces.has_lost_a_bound |= has_lost_a_bound || has_bounds && is_lost;
                pieces.read.extend(read);
                let is_restated = inside.sees("i.e.|that+is|in+other+words");
                pieces.unread.extend(unread.into_iter().filter(|_| !is_restated));
            } else if words.take_any(&LOOSE) {
            } else if let Some(meaning) = (words
                .attempt(|it| may_start.then(|| self.longest_clause(it))?))
            .or_else(|| words.attempt(|it| self.adjective(it, subject.filter(|_| !is_hedged)?)))
            {
                pieces.read.push((start.until(words), meaning));
            } else {
                is_hedged = words.sees(HEDGES) || is_hedged && !words.sees(",|;|—|:");
                pieces.unread.push(words);
                name(&mut words).map(drop).or_else(|| words.skip().map(drop));
            }
            may_start = start.sees(",|;|—|:|and|where|that|(") || words.sees("each|all|every|it");
        }
        pieces
    }

    fn adjective(self, words: &mut Words, subject: &Subject) -> Option<Meaning> {
        let facts =
            self.attribute(words, subject)?.into_iter().map(|it| it.facts(&[], self.layout));
        Some(Option::<Vec<_>>::from_iter(facts)?.concat().into())
    }

    fn longest_clause(self, words: &mut Words) -> Option<Meaning> {
        let start = *words;
        let is_an_aside =
            |it: Words| it.sees("(") && it.peek().is_some_and(|it| it.gap == Gap::Blank);
        let ends =
            start.positions().skip(1).filter(|&it| it.sees(",|;|—|:|and") || is_an_aside(it));
        let ends = Vec::from_iter(ends.chain([Words::default()]));
        let says_something = |it: &Meaning| !it.facts.is_empty() || !start.has("=");
        let clause = |&end| Some((end, self.sentence(start.until(end)).filter(says_something)?));
        let (end, meaning) = ends.iter().rev().take(MOST_ENDS).find_map(clause)?;
        *words = end;
        // "Where a_i = 1" explains a value, and does not demand it.
        let explains =
            start.until(end).has("=") && !start.until(end).has("or") && !start.sees("such+that");
        (!explains).then_some(meaning)
    }
}
