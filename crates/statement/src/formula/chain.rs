//! Chains of comparisons, such as `1 ≤ l, r ≤ n`.

use super::{Term, collapse, term};
use crate::token::Words;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    In,
    NotIn,
}

/// Lists of terms, with a relation between each two.
#[derive(Debug, Clone, PartialEq)]
pub struct Chain {
    pub lists: Vec<Vec<Term>>,
    pub relations: Vec<Relation>,
}

/// Each relation, its sign in a statement and in a spec, and its opposite.
const RELATIONS: [(Relation, &str, &str, Relation); 8] = [
    (Relation::Less, "<", "<", Relation::AtLeast),
    (Relation::AtMost, "≤", "<=", Relation::Greater),
    (Relation::Equal, "=", "=", Relation::Unequal),
    (Relation::Unequal, "≠", "!=", Relation::Equal),
    (Relation::AtLeast, "≥", ">=", Relation::Less),
    (Relation::Greater, ">", ">", Relation::AtMost),
    (Relation::In, "∈", "in", Relation::NotIn),
    (Relation::NotIn, "∉", "not in", Relation::In),
];

impl Relation {
    pub fn read(words: &mut Words) -> Option<Self> {
        RELATIONS.into_iter().find(|row| words.sign(row.1)).map(|row| row.0)
    }

    /// Whether the next token is a relation.
    pub fn follows(mut words: Words) -> bool {
        Self::read(&mut words).is_some()
    }

    pub fn spelled(self) -> &'static str {
        RELATIONS[self as usize].2
    }

    pub fn opposite(self) -> Self {
        RELATIONS[self as usize].3
    }

    /// Whether the left side is the lesser, if it is an order.
    pub fn rises(self) -> Option<bool> {
        match self {
            Self::Less | Self::AtMost => Some(true),
            Self::Greater | Self::AtLeast => Some(false),
            _ => None,
        }
    }
}

fn is_name(term: &Term) -> bool {
    match term {
        Term::Bars(inner) => is_name(inner),
        _ => matches!(term, Term::Name(_) | Term::Dots),
    }
}

impl Chain {
    pub fn of(left: Vec<Term>, relation: Relation, right: Term) -> Self {
        Self { lists: vec![left, vec![right]], relations: vec![relation] }
    }

    pub fn between(low: Term, terms: Vec<Term>, high: Term) -> Self {
        Self { lists: vec![vec![low], terms, vec![high]], relations: vec![Relation::AtMost; 2] }
    }

    pub fn read(words: &mut Words) -> Option<Self> {
        words.attempt(|words| {
            let mut chain = Self { lists: vec![vec![term(words)?]], relations: Vec::new() };
            loop {
                if let Some(next) = words.attempt(|words| chain.more_of_list(words)) {
                    chain.lists.last_mut()?.extend(next);
                } else if let Some((relation, next)) = words.attempt(link) {
                    chain.relations.push(relation);
                    chain.lists.push(vec![next]);
                } else {
                    break;
                }
            }
            chain.lists = chain.lists.into_iter().map(collapse).collect();
            (!chain.relations.is_empty()).then(|| chain.with_interval(words))?
        })
    }

    /// What follows a comma, if it belongs to the last list. A chain neither changes its direction
    /// nor comes back to a name, so `1 ≤ u, v ≤ n, u ≠ v` is two.
    fn more_of_list(&self, words: &mut Words) -> Option<Vec<Term>> {
        let list = self.lists.last()?;
        let mut more = Vec::new();
        while let Some(next) = words.attempt(|words| {
            let is_parted = words.sign(",") || words.sees("…") || more.last() == Some(&Term::Dots);
            term(words).filter(|next| is_parted && (is_name(next) || self.relations.is_empty()))
        }) {
            more.push(next);
        }
        let (after, next) = link(&mut { *words }).unzip();
        let before = self.relations.last();
        let is_ahead =
            |term: &Term| more.contains(term) || next.as_ref() == Some(term) && is_name(term);
        let returns = self.terms().any(|earlier| *earlier != Term::Dots && is_ahead(earlier));
        let belongs = match (before, after) {
            (None, _) => true,
            _ if returns || list.iter().any(Term::is_constant) => false,
            (Some(before), Some(after)) => {
                before.rises().is_some() && before.rises() == after.rises()
            }
            (Some(_), None) => self.lists.len() == 2 && self.lists[0][0].is_constant(),
        };
        (belongs && !more.is_empty()).then_some(more)
    }

    /// `x ∈ [1, n]` is a chain of two steps.
    fn with_interval(mut self, words: &mut Words) -> Option<Self> {
        if let [Term::Call("interval", ends)] = &self.lists.last()?[..] {
            let [low, high] = ends.clone().try_into().ok()?;
            return Some(Self::between(low, self.lists.swap_remove(0), high));
        }
        // In `c = 1, 2 or 3`, the constants are choices.
        let ([_, last], [Relation::Equal]) = (&mut self.lists[..], &self.relations[..]) else {
            return Some(self);
        };
        while let Some(choice) = words.attempt(|words| {
            (words.take(", or?") || words.take("or"))
                .then(|| term(words))?
                .filter(|it| it.is_constant() && !Relation::follows(*words))
        }) {
            last.push(choice);
        }
        if last.len() > 1 {
            (*last, self.relations) = (vec![Term::Set(std::mem::take(last))], vec![Relation::In]);
        }
        Some(self)
    }

    pub fn terms(&self) -> impl Iterator<Item = &Term> + Clone {
        self.lists.iter().flatten()
    }

    /// Each comparison of two terms that it makes.
    pub fn pairs(&self) -> impl Iterator<Item = (&Term, Relation, &Term)> {
        self.lists.windows(2).zip(&self.relations).flat_map(|(lists, &relation)| {
            lists[0]
                .iter()
                .flat_map(move |left| lists[1].iter().map(move |right| (left, relation, right)))
        })
    }
}

/// A relation and its right side.
fn link(words: &mut Words) -> Option<(Relation, Term)> {
    let relation = Relation::read(words)?;
    if relation != Relation::In || !words.sign("[") {
        return Some((relation, term(words)?));
    }
    let ends = [term(words)?, words.need(",|;").and_then(|()| term(words))?];
    words.sign("]").then(|| (relation, Term::Call("interval", ends.into())))
}
