//! Where a clause holds: for some indices, for some values, or in some kinds of query.

use super::{Grammar, is_harmless};
use crate::formula::{Chain, Relation, Term, term, terms};
use crate::token::{Kind, Words};

const QUERY: &str = "query|queries|operation|operations|event|events";
const COMMENT: &str =
    "i.e.|that+is|in+other+words|added|fixed|inclusive|both+inclusive|including|=";
const FOR_ALL: &str =
    "for all|each|every|any? valid|integer|integers|index|indices|pair|pairs|of|distinct|two*";

impl Grammar<'_> {
    /// "If x = 1 or y = 1, then". Gives each case in which the rest holds.
    pub fn premise(self, words: &mut Words) -> Option<Vec<Vec<Chain>>> {
        if !words.take("if|when") {
            return Some(vec![vec![Chain::read(words)?]]).filter(|_| words.sign("⇒"));
        }
        let mut cases = vec![vec![before_comma(words)?]];
        loop {
            if words.take("and") {
                cases.last_mut()?.push(before_comma(words)?);
            } else if words.take("or") {
                cases.push(vec![before_comma(words)?]);
            } else {
                return (words.take(", then?") || words.take("then")).then_some(cases);
            }
        }
    }

    /// Reads one condition, and adds it to the `conditions` or the `kinds`.
    pub fn condition(
        self,
        words: &mut Words,
        conditions: &mut Vec<Chain>,
        kinds: &mut Vec<String>,
    ) -> Option<()> {
        let found = (words.attempt(|words| self.in_brackets(words.bracketed()?)))
            .or_else(|| words.after("if|when|whenever", on_values))
            .or_else(|| words.after(FOR_ALL, |words| self.for_all(words)))
            .or_else(|| words.after("in|for each|every|all|any the?", everywhere));
        match found {
            Some(chains) => conditions.extend(chains),
            None => {
                kinds.extend(words.after("in|for each|every|all|any|a|the*", |it| self.kinds(it))?)
            }
        }
        Some(())
    }

    /// `(1 ≤ i ≤ n)`, or a comment that sets no condition.
    fn in_brackets(self, mut inside: Words) -> Option<Vec<Chain>> {
        let explains = inside.has("represents|denotes") && !inside.has("≤|<");
        if explains || inside.sees(COMMENT) || is_harmless(inside) {
            return Some(Vec::new());
        }
        inside.take("for|if|where? all|each|every|any?");
        self.of_indices(&mut inside).filter(|_| inside.is_empty())
    }

    /// What follows "for all": `1 ≤ i < j ≤ n`, "i from 1 to n", or "i and j such that i ≠ j".
    fn for_all(self, words: &mut Words) -> Option<Vec<Chain>> {
        if let Some(chains) = words.attempt(|words| self.of_indices(words)) {
            return Some(chains);
        }
        let is_letter = |term: &Term| {
            term.all()
                .iter()
                .all(|it| self.layout.letter(it).is_some() || matches!(it, Term::Tuple(_)))
        };
        let two = |words: &mut Words| {
            terms(words, is_letter)
                .filter(|it| it.len() < 3 && words.sees("such|with|satisfying|from|("))
        };
        if words.attempt(two).is_none() {
            term(words).filter(is_letter)?;
        }
        words.after("from", |words| term(words).and_then(|_| words.after("to|through", term)));
        if words.take("such+that|with|satisfying") {
            self.of_indices(words)
        } else {
            Some(Vec::new())
        }
    }

    /// Chains such as `1 ≤ i < j ≤ n`. The `i = 1, 2, …, n` of every index gives none.
    pub fn of_indices(self, words: &mut Words) -> Option<Vec<Chain>> {
        let is_index = |term: &Term| match term {
            Term::Tuple(parts) => parts.iter().all(|it| self.layout.is_index(it)),
            _ => self.layout.is_index(term),
        };
        // The index stands first, or between its bounds. In `p_i < i` it is a bound itself.
        let is_of_indices = |chain: &Chain| {
            chain.lists[0].iter().any(is_index)
                || chain.lists[0][0].is_constant() && chain.lists[1].iter().any(is_index)
        };
        let (mut chains, mut joint) = (Vec::new(), "for?");
        while let Some(chain) = words.after(joint, |it| before_comma(it).filter(is_of_indices)) {
            let is_every =
                words.take(",? …") || chain.terms().any(|it| it.all().contains(&&Term::Dots));
            if is_every {
                words.after(",?", |words| term(words).filter(|_| !Relation::follows(*words)));
            }
            chains.push(Some(chain).filter(|_| !is_every));
            joint = ",|;|and*";
        }
        (!chains.is_empty()).then(|| chains.into_iter().flatten().collect())
    }

    /// "Queries of the first and second types", and "type-2 query".
    pub fn kinds(self, words: &mut Words) -> Option<Vec<String>> {
        let (all, mut kinds, start) = (self.layout.kinds(), Vec::new(), *words);
        let literal = |words: &mut Words| {
            let token =
                words.skip().filter(|it| it.kind != Kind::Word && all.contains(&&*it.text))?;
            (!Relation::follows(*words)).then(|| token.text.clone())
        };
        loop {
            if let Some(position) = words.ordinal() {
                kinds.push((*all.get(position - 1)?).to_owned());
            } else if let Some(kind) = words.attempt(literal) {
                kinds.push(kind);
            } else if !words
                .take_any(&[QUERY, "of|in|the|type|types|kind|kinds|format|formats|form|and|or"])
            {
                return Some(kinds)
                    .filter(|kinds| !kinds.is_empty() && start.until(*words).has(QUERY));
            }
        }
    }
}

/// What follows an "if" at the end of a clause.
fn on_values(words: &mut Words) -> Option<Vec<Chain>> {
    let chain = Chain::read(words.bracketed().as_mut().unwrap_or(words))?;
    (!words.sees(", then") && !words.sees("then|or|and")).then(|| vec![chain])
}

/// "In every query" sets no condition.
fn everywhere(words: &mut Words) -> Option<Vec<Chain>> {
    (words.take_any(&[QUERY, "test cases|case"]) && !words.sees("of|in|with")).then(Vec::new)
}

/// A chain that does not run on past a comma, as it could in "if i < j, a_i < a_j".
fn before_comma(words: &mut Words) -> Option<Chain> {
    let whole = *words;
    let ends = whole.positions().filter(|it| it.sees(",") && whole.until(*it).has("<|≤|=|≠|>|≥|∈"));
    for end in ends.take(3) {
        let mut part = whole.until(end);
        let is_whole = |it: &Chain, rest: Words| {
            rest.is_empty() && it.lists.last().is_some_and(|last| last.len() == 1)
        };
        let Some(chain) = Chain::read(&mut part).filter(|it| is_whole(it, part)) else { continue };
        // The comma may be that of `1 ≤ i, j ≤ n`, or that of `t = 1, 2`.
        let is_cut_list = matches!(chain.relations[..], [only] if only.rises().is_some())
            && chain.lists[0][0].is_constant();
        let mut next = end;
        let is_cut_choice =
            next.after(",", term).is_some_and(|it| it.is_constant()) && !Relation::follows(next);
        if !is_cut_list && !is_cut_choice {
            *words = end;
            return Some(chain);
        }
    }
    Chain::read(words)
}
