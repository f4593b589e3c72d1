//! What can be said of a subject: "is a string of length n consisting of `0` and `1`".

use super::{Grammar, Subject};
use crate::fact::{Claim, Fact};
use crate::formula::{Chain, Relation, Term};
use crate::layout::Reference;
use crate::token::Words;

/// These say nothing that a spec would not assume.
const FILLER: &str = "is|are|will+be|a|an|all|each|both|also|always|which|that|given|itself|\
    integers|integer|numbers|number|values|sequences|sequence|arrays|array|natural|non-empty|\
    nonempty|pairwise|mutually|space-separated|in+input|in+the+input|without+leading+zeros|\
    without+leading+zeroes|has+no+leading+zeros|in+decimal+notation|form|forms|single|respectively|\
    valid|real|indeed|guaranteed+to|be";
/// These nouns say more of the same subject, though they could start a clause.
const PREDICATES: &str = "string|strings|integer|integers|number|numbers|digit|digits|sequence|\
    permutation|whose|length|characters|character|letter|letters|its+length";

type Reader<'a> = fn(Grammar<'a>, &mut Words, &Subject) -> Option<Vec<Claim>>;

impl<'a> Grammar<'a> {
    pub fn attributes(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        let mut claims = self.attribute(words, subject)?;
        let further = |words: &mut Words| {
            // "And the length of s is" starts a clause of its own.
            let starts_a_clause =
                self.subject(&mut { *words }).is_some() && !words.sees(PREDICATES);
            self.attribute(words, subject).filter(|_| !starts_a_clause)
        };
        while let Some(more) =
            self.attribute(words, subject).or_else(|| words.after(",|and|but*", further))
        {
            claims.extend(more);
        }
        Some(claims)
    }

    pub fn attribute(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        let readers: [Reader<'a>; 7] = [
            Self::length,
            Self::letters,
            Self::arithmetic,
            Self::arrangement,
            Self::contents,
            Self::decimals,
            Self::equation,
        ];
        let found =
            readers.into_iter().find_map(|read| words.attempt(|words| read(self, words, subject)));
        found.or_else(|| words.take(FILLER).then(Vec::new))
    }

    /// A bare value says something only after a verb.
    fn equation(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        if words.take("such+that|satisfying|satisfies|with") {
            return self.formulas(words);
        }
        if words.take("none of them is|are") {
            return self.choice(words, subject, true);
        }
        words.need("is|are|be|being|will+be all|both|each|a|an|always*")?;
        let are_lengths = subject.terms.iter().all(|it| matches!(it, Term::Bars(_)));
        let length = |words: &mut Words| {
            self.amount(words)
                .filter(|_| are_lengths && (words.is_empty() || words.sees(",|(|and")))
        };
        words
            .attempt(length)
            .map(|it| vec![Chain::of(subject.terms.clone(), Relation::Equal, it).into()])
            .or_else(|| {
                let is_not = words.take("not|neither");
                self.choice(words, subject, is_not)
            })
    }

    /// One claim for each variable of the subject.
    pub fn of_each(
        self,
        subject: &Subject,
        fact: impl Fn(&Reference, &str) -> Vec<Fact>,
    ) -> Option<Vec<Claim>> {
        let references = self.named(&subject.terms)?;
        let is_every =
            |it: &Reference| it.indices.iter().all(|index| self.layout.letter(index).is_some());
        references.iter().all(is_every).then_some(())?;
        Some(
            references
                .iter()
                .flat_map(|it| fact(it, &self.layout.variables[it.id].name))
                .map(Claim::Fact)
                .collect(),
        )
    }

    fn contents(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        if words.take("does+not|doesn't|do+not begin|start with a?") {
            let letter = self
                .layout
                .spell(&Term::Quoted(words.skip().filter(|it| it.text.len() == 1)?.text.clone()))?;
            return self
                .of_each(subject, |_, name| vec![Fact::Line(format!("{name}[1] != {letter}"))]);
        }
        words.need("contains|contain|containing|has|have|with")?;
        self.counts(words, subject, true)
    }

    /// "With at most 4 digits after the decimal point".
    fn decimals(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        words
            .take("decimal|decimals|real? number|numbers|fraction? with|has|have|having|to|using?");
        let how = if words.take("at+most|up+to|no+more+than|not+more+than") { "<=" } else { "=" };
        words.take("exactly?");
        let digits = words.small_number()?;
        let is_of_places = words.take("decimal places|digits");
        (words.take("digits|digit? after|past the? decimal? point") || is_of_places)
            .then_some(())?;
        self.of_each(subject, |_, name| {
            vec![Fact::Line(format!("decimals({name}) {how} {digits}"))]
        })
    }
}
