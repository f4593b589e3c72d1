//! How large a value is, and how long a word is.

use super::{Grammar, Subject};
use crate::fact::Claim;
use crate::formula::{Chain, Relation, Term, term};
use crate::token::Words;

pub const COMPARISONS: [(&str, Relation); 7] = [
    (
        "at+most|up+to|no+more+than|not+more+than|no+greater+than|not+greater+than|no+larger+than|\
         no+longer+than|not+longer+than|less+than+or+equal+to|less+or+equal+to|bounded+by",
        Relation::AtMost,
    ),
    (
        "does+not|do+not|doesn't|don't|will+not|won't|not|never|cannot exceed|exceeding|exceeds",
        Relation::AtMost,
    ),
    (
        "at+least|no+less+than|not+less+than|no+shorter+than|greater+than+or+equal+to",
        Relation::AtLeast,
    ),
    ("strictly? less|smaller than", Relation::Less),
    ("strictly? greater|larger|more than", Relation::Greater),
    ("not+equal+to|different+from", Relation::Unequal),
    ("equal+to|equals+to|equals|exactly", Relation::Equal),
];
const OF_LENGTH: &str =
    "of|with|has|have|having|whose|its|their? a|the? length|lengths|size of|is|are|each|both*";

impl Grammar<'_> {
    pub fn amount(self, words: &mut Words) -> Option<Term> {
        let is_known =
            |term: &Term| !matches!(term, Term::Quoted(_)) && self.layout.spell(term).is_some();
        let length = |words: &mut Words| {
            self.subject(words).filter(|it| matches!(it.terms[..], [Term::Bars(_)]))?.terms.pop()
        };
        words
            .number_word()
            .map(Term::number)
            .or_else(|| words.attempt(|words| term(words).filter(is_known)))
            .or_else(|| words.attempt(length))
    }

    /// "Between 1 and n" or "at most 9", said of some terms.
    pub fn size(self, words: &mut Words, terms: &[Term]) -> Option<Chain> {
        let between = |words: &mut Words| {
            let is_open = words.take("in+the+range|in+range|in+the+interval|within|ranging")
                | words.take("between|from");
            let is_bracketed = is_open && words.sign("[");
            let low = self.amount(words)?;
            words.need(if is_bracketed {
                ",|;"
            } else if is_open {
                "and|to|through"
            } else {
                "to"
            })?;
            let high = self.amount(words).filter(|_| !is_bracketed || words.sign("]"))?;
            let _ = words.take("( both? inclusive )") || words.take(",? inclusive|inclusively");
            Some(Chain::between(low, terms.to_vec(), high))
        };
        let compared = |words: &mut Words| {
            let (_, how) = COMPARISONS.into_iter().find(|it| words.take(it.0))?;
            Some(Chain::of(terms.to_vec(), how, self.amount(words)?))
        };
        words.attempt(between).or_else(|| words.attempt(compared))
    }

    /// "Of length n", and "whose length is at least 1 and at most 9".
    pub fn length(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        let lengths = Vec::from_iter(subject.terms.iter().map(|it| Term::Bars(it.clone().into())));
        let references = self.named(&subject.terms)?;
        if words.take("of|with|has|have|having? an|a? even|odd length") {
            return None;
        }
        let is_announced = words.take(OF_LENGTH);
        let mut chains =
            Vec::from_iter(self.size(words, &lengths).or_else(|| {
                Some(Chain::of(lengths.clone(), Relation::Equal, self.amount(words)?))
            }));
        chains.extend(words.after("and|but", |words| self.size(words, &lengths)));
        // In "n lowercase letters", the noun also says which letters they are.
        let is_of_letters = words.sees(
            "lowercase|uppercase|small|capital|English|Latin* characters|letters|symbols|digits",
        );
        (!chains.is_empty() && (is_announced || is_of_letters)).then_some(())?;
        let is_list = references.iter().all(|it| {
            self.layout.is_list(it.id)
                && (self.layout.variables[it.id].is_joined || !self.layout.variables[it.id].is_word)
        });
        let is_laid_out = is_list && chains[0].relations == [Relation::Equal];
        Some(chains.into_iter().filter(|_| !is_laid_out).map(Claim::from).collect())
    }
}
