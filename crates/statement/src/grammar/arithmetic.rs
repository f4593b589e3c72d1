//! What is said of a number: that it is small, even, prime or a multiple of another.

use super::{Grammar, Subject};
use crate::fact::{Claim, Fact};
use crate::formula::{Chain, Relation, Term, term};
use crate::token::{Kind, Words};

/// After a bound, any other word is what the bound counts, as in "at most 9 queries".
const AFTER_A_BOUND: &str = "and|or|for|in|over|if|when|where|inclusive|denoting|representing|\
    describing|each|such|by|separated";

/// Compares something of each term with a number.
fn each(terms: &[Term], of: impl Fn(Term) -> Term, how: Relation, number: i128) -> Vec<Claim> {
    terms
        .iter()
        .map(|it| Chain::of(vec![of(it.clone())], how, Term::number(number)).into())
        .collect()
}

impl Grammar<'_> {
    pub fn arithmetic(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        let (terms, is_exact) = (&subject.terms, words.sees("exactly"));
        if let Some(chain) = self.size(words, terms) {
            let counts_things = words.sees_kind(Kind::Word) && !words.sees(AFTER_A_BOUND);
            let is_a_bound =
                !subject.is_letters && !counts_things && (!is_exact || words.is_empty());
            return is_a_bound.then(|| vec![chain.into()]);
        }
        let floor = |least| {
            self.of_each(subject, |it, name| vec![Fact::Floor(it.id, format!("{name} >= {least}"))])
        };
        if words.take("positive") {
            floor(1)
        } else if words.take("non-negative|nonnegative") {
            floor(0)
        } else if words.take("non-zero|nonzero") {
            Some(each(terms, |it| it, Relation::Unequal, 0))
        } else if words.take("prime|primes") {
            self.of_each(subject, |_, name| vec![Fact::Line(format!("prime({name})"))])
        } else if words.take("coprime|relatively+prime") {
            let divisor = [Term::Call("gcd", terms.clone())];
            (terms.len() == 2).then(|| each(&divisor, |it| it, Relation::Equal, 1))
        } else if words.take("power of") {
            let is_of_two = words.take("two") || term(words)?.value() == Some(2);
            is_of_two
                .then(|| each(terms, |it| Term::Call("popcount", vec![it]), Relation::Equal, 1))
        } else if words.take("equal|the+same") {
            // "The same parity" says less.
            let has_noun = words.sees_kind(Kind::Word) && !words.sees("and|but|for|if|or");
            let (first, rest) =
                terms.split_first().filter(|(_, rest)| !rest.is_empty() && !has_noun)?;
            Some(vec![Chain::of(rest.to_vec(), Relation::Equal, first.clone()).into()])
        } else {
            words.take("of|with|has|have? an?");
            words.attempt(|words| parity(words, terms)).or_else(|| multiple(words, terms))
        }
    }
}

/// "Even", and "of odd length".
fn parity(words: &mut Words, terms: &[Term]) -> Option<Vec<Claim>> {
    let remainder = words.sees("odd|odd-length").into();
    let is_of_length = words.take("even-length|odd-length|even+length|odd+length");
    (is_of_length || words.take("even|odd") && !words.sees("string|number+of")).then_some(())?;
    let half =
        |it: Term| if is_of_length { Term::Bars(it.into()) } else { it }.with('%', Term::number(2));
    Some(each(terms, half, Relation::Equal, remainder))
}

fn multiple(words: &mut Words, terms: &[Term]) -> Option<Vec<Claim>> {
    let how = if words.take("not a?") { Relation::Unequal } else { Relation::Equal };
    let divisor = words.after("multiple+of|multiples+of|divisible+by", term)?;
    Some(each(terms, |it| it.with('%', divisor.clone()), how, 0))
}
