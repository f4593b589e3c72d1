//! The story may hold a promise, or say what a value is as it brings it up.

use super::Reading;
use crate::draft::mentions;
use crate::fact::{Claim, Fact};
use crate::formula::{Term, terms};
use crate::grammar::{Grammar, Subject};
use crate::layout::{Layout, Variable};
use crate::token::Words;

const PROMISE: [&str; 4] =
    ["it|it's is? also? guaranteed", "you may|can assume", "we guarantee", "guaranteed"];
const GIVEN: &str = "given|you+are+given|you're+given|you+are+also+given";
const AT_HAND: &str = "given|have|has|there+is|there+are|got|consider";
/// A sentence with one of these is about something other than the input.
const SUPPOSED: &str = "if|find|how+many|determine|construct|print|whether|called|call|define|\
    defined|say|said|recall|example|to+choose|to+select|wants|want|when";
const TASK: &str =
    "find|determine|construct|print|count|compute|calculate|how+many|output|your+task";
/// These tell of the input even where the story does not say that they are given.
const STRUCTURES: &str = "tree|permutation|convex|connected+graph|connected+undirected|\
    simple+graph|simple+undirected|acyclic|bipartite|prime+number|distinct+integers|\
    distinct+numbers|distinct+elements|distinct+points|distinct+positive|distinct+strings|\
    sorted+array|odd+length|even+length";
/// These state a fact of the input, in a sentence that neither supposes nor wishes.
const ASSERTIONS: [&str; 4] = [
    "are all|pairwise? distinct|different|unique",
    "no two",
    "sorted",
    "can+be+reached|reachable from any|every|each",
];
const WISHED: &str = "can+you|problems|version|not+guaranteed|must|should|need|needs|so+that|\
    to+make|after|becomes|become|operation|move|may|unless|good|beautiful|valid";
/// These state one too, but as often they give a rule. So the sentence must name a value of the
/// input, and have none of the words of `RULES`.
const FORMS: [&str; 2] = ["is even|odd", "<|≤ …"];
const RULES: &str = "let|let's|suppose|choose|chooses|chosen|pick|select|such+that|formally|\
    indices|subsequence|condition|holds";
/// A name comes within so many words of the start of its introduction.
const LONGEST_INTRODUCTION: usize = 14;

fn facts(claims: Vec<Claim>, layout: &Layout) -> Vec<Fact> {
    claims.into_iter().filter_map(|it| it.facts(&[], layout)).flatten().collect()
}

/// Whether a line of a spec limits a name from above. In `1 <= a <= n`, it does not limit `n`.
fn is_bound_of(line: &str, name: &str) -> bool {
    mentions(line.rsplit_once('<').map_or(line, |(lesser, _)| lesser), name)
}

impl Reading {
    /// Gives the words that describe what is given. With no list of constraints, the story `is_trusted`
    /// to hold some of them.
    pub(super) fn story<'w>(
        &mut self,
        sentence: Words<'w>,
        grammar: Grammar,
        is_trusted: bool,
    ) -> impl Iterator<Item = Words<'w>> + use<'w> {
        self.promise(sentence, grammar);
        sentence.positions().filter(|_| is_trusted).for_each(|it| _ = self.bounds(it, grammar));
        let is_stated = sentence.sees(GIVEN);
        let is_given = is_stated || sentence.has(AT_HAND) && !sentence.has(SUPPOSED);
        let given = sentence
            .positions()
            .find(|it| it.sees(TASK))
            .map_or(sentence, |end| sentence.until(end));
        for (at, start) in sentence.positions().enumerate() {
            let mut words = start;
            if is_given
                && at + 1 < given.tokens().len()
                && let Some(claims) = words.after("a|an", |words| grammar.graph_attributes(words))
            {
                self.add(facts(claims, grammar.layout).into(), start.until(words));
            } else if at == 0 || start.sees("a|an|the|two|are|and") {
                self.introduction(start, grammar, is_given);
            }
        }
        let has_lists =
            grammar.layout.variables.iter().any(|it| !it.spans.is_empty() || it.is_word);
        let is_plain = has_lists && !sentence.has(SUPPOSED) && !sentence.has(WISHED);
        let is_name = |mut it: Words| {
            terms(&mut it, |it| !grammar.layout.references(it).is_empty()).is_some()
        };
        let is_of_a_value = sentence.positions().any(is_name) && !sentence.has(RULES);
        given.positions().filter(move |it| {
            let may_apply = has_lists || it.sees("prime|coprime|even|odd|distinct|different");
            let is_asserted = is_plain
                && (it.sees_any(&ASSERTIONS) && (is_trusted || is_of_a_value)
                    || it.sees_any(&FORMS) && is_of_a_value);
            may_apply && (is_asserted || is_given && (is_stated || it.sees(STRUCTURES)))
        })
    }

    pub(super) fn promise(&mut self, sentence: Words, grammar: Grammar) {
        let promise = sentence.positions().find(|words| words.sees_any(&PROMISE));
        let is_none = sentence
            .has("under|from|by|for|with|within the|these|this? given|above? constraints")
            || sentence.has("not guaranteed");
        let Some(promise) = promise.filter(|_| !is_none) else { return };
        match grammar.sentence(promise).filter(|_| sentence.until(promise).tokens().len() < 3) {
            Some(meaning) => self.add(meaning, sentence),
            None => self.unread.push(sentence.to_string()),
        }
    }

    /// "There are n cows (1 ≤ n ≤ 100)", where nothing else bounds n.
    fn bounds(&mut self, mut words: Words, grammar: Grammar) -> Option<()> {
        let inside = words.bracketed().filter(|it| it.has("≤|<") && !it.has("if|or|for"))?;
        let meaning = grammar.sentence(inside)?;
        let is_open = |Variable { name, is_word, .. }: &Variable| {
            let bounds = |fact: &Fact| fact.line().is_some_and(|line| is_bound_of(line, name));
            !is_word
                && meaning.facts.iter().any(bounds)
                && !self.facts.iter().any(|it| bounds(&it.fact))
        };
        grammar.layout.variables.iter().any(is_open).then(|| self.add(meaning, inside))
    }

    /// "A string s of length n consisting of digits".
    fn introduction(&mut self, start: Words, grammar: Grammar, is_given: bool) -> Option<()> {
        let is_named = |term: &Term| !grammar.layout.references(term).is_empty();
        let names = start.positions().take(LONGEST_INTRODUCTION).find_map(|mut words| {
            let before = start.until(words);
            let is_introduced = before.tokens().last().is_none_or(|last| {
                let has_a_noun =
                    before.has("string|strings|permutation|permutations|integers|word");
                has_a_noun && !words.sees("th") && !last.is("length") && !last.is("of")
            });
            terms(&mut words, is_named).filter(|_| is_introduced)
        })?;
        let subject = Subject { terms: names, ..Subject::default() };
        let (mut words, mut claims) = (start, Vec::new());
        let name = |words: &mut Words| terms(words, |it| !grammar.layout.mentioned(it).is_empty());
        loop {
            match grammar.attribute(&mut words, &subject) {
                Some(more) => claims.extend(more),
                None if words.take("the|two|three|,|:|and|=") || words.attempt(name).is_some() => {}
                None => break,
            }
        }
        let mut facts = facts(claims, grammar.layout);
        facts.retain(|fact| self.is_news(fact, is_given));
        self.add(facts.into(), start.until(words));
        Some(())
    }

    /// The story is believed only about what nothing else has said.
    fn is_news(&self, fact: &Fact, is_given: bool) -> bool {
        let known = || self.facts.iter().map(|it| &it.fact);
        match fact {
            Fact::Letters(id, letters) => {
                let Variable { name, is_word, .. } = &self.layout.variables[*id];
                let has_a_length = self.lines().any(|line| line.contains(&format!("|{name}|")));
                let is_number =
                    !is_word && !has_a_length && self.lines().any(|line| mentions(line, name));
                let is_known = known().any(
                    |it| matches!(it, Fact::Letters(other, all) if other == id && !all.is_empty()),
                );
                !is_number && !is_known && !letters.is_empty()
            }
            Fact::Length(id, _) => {
                !self.lines().any(|line| mentions(line, &self.layout.variables[*id].name))
                    && !known().any(|it| matches!(it, Fact::Length(other, _) if other == id))
            }
            Fact::Line(line) => {
                is_given
                    && ["permutation(", "distinct(", "prime("].iter().any(|it| line.starts_with(it))
            }
            Fact::Each(..) | Fact::Floor(..) => false,
        }
    }
}
