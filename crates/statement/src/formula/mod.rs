//! Formulas as a statement writes them. Their names mean nothing yet.

mod chain;
mod parse;

pub use chain::{Chain, Relation};
pub use parse::{name, term, terms};

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Number(String),
    Quoted(String),
    Name(Name),
    /// `a_1, …, a_n`, by its first and its last name.
    Run(Box<[Name; 2]>),
    Dots,
    /// One of `+ - * / % ^`. A product with no sign has a blank.
    Binary(char, Box<[Term; 2]>),
    Negative(Box<Term>),
    Bars(Box<Term>),
    /// A function such as `min`, `sum` or `floor`. A spec can write only some of them.
    Call(&'static str, Vec<Term>),
    Tuple(Vec<Term>),
    Set(Vec<Term>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Name {
    pub base: String,
    pub indices: Vec<Term>,
}

impl Name {
    pub fn plain(base: &str) -> Self {
        Self { base: base.to_owned(), indices: Vec::new() }
    }

    /// The position of the last index in which two names differ.
    pub fn differs_at(&self, other: &Self) -> Option<usize> {
        (0..self.indices.len()).rfind(|&at| self.indices.get(at) != other.indices.get(at))
    }

    /// The same with `A_{ij}` or `A_{1W}` taken as two indices.
    pub fn unpacked(&self) -> Option<Self> {
        let halves = |text: &str, term: fn(&str) -> Term| {
            let (first, second) = text.split_at_checked(1).filter(|it| !it.1.is_empty())?;
            Some(vec![term(first), term(second)])
        };
        let indices = match &self.indices[..] {
            [Term::Number(digits)] => halves(digits, |digit| Term::Number(digit.to_owned()))?,
            [Term::Binary(' ', parts)] => parts.to_vec(),
            [Term::Name(Self { base, indices })] if base.len() == 2 => {
                let second = Self { base: base.get(1..)?.to_owned(), indices: indices.clone() };
                vec![Term::letter(&base[..1]), Term::Name(second)]
            }
            _ => return None,
        };
        Some(Self { base: self.base.clone(), indices })
    }
}

impl Term {
    pub fn letter(base: &str) -> Self {
        Self::Name(Name::plain(base))
    }

    pub fn number(value: impl ToString) -> Self {
        Self::Number(value.to_string())
    }

    pub fn with(self, op: char, other: Self) -> Self {
        Self::Binary(op, Box::new([self, other]))
    }

    /// The name, if this is one with no index.
    pub fn plain_name(&self) -> Option<&str> {
        match self {
            Self::Name(Name { base, indices }) if indices.is_empty() => Some(base),
            _ => None,
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Binary(_, parts) => &parts[..],
            Self::Negative(inner) | Self::Bars(inner) => std::slice::from_ref(inner),
            Self::Call(_, parts) | Self::Tuple(parts) | Self::Set(parts) => parts,
            _ => &[],
        }
    }

    /// This term and those inside it, apart from indices.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts().iter().flat_map(Self::all)).collect()
    }

    pub fn is_constant(&self) -> bool {
        self.all().iter().all(|term| !matches!(term, Self::Name(_) | Self::Run(_) | Self::Dots))
    }

    /// Its value, if that is an integer that fits.
    pub fn value(&self) -> Option<i128> {
        match self {
            Self::Number(digits) => digits.parse().ok(),
            Self::Negative(inner) => inner.value()?.checked_neg(),
            Self::Binary(op, parts) => {
                let (a, b) = (parts[0].value()?, parts[1].value()?);
                match op {
                    '+' => a.checked_add(b),
                    '-' => a.checked_sub(b),
                    '*' | ' ' => a.checked_mul(b),
                    '^' => a.checked_pow(b.try_into().ok()?),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The term without a number that is added to it, and that number.
    pub fn without_offset(&self) -> (&Self, i128) {
        match self {
            Self::Binary(op @ ('+' | '-'), parts) if let Some(by @ 0..=1000) = parts[1].value() => {
                (&parts[0], if *op == '+' { by } else { -by })
            }
            _ => (self, 0),
        }
    }

    /// What goes from this term to the `last` of a list, if they differ only in their indices.
    pub fn run_to(&self, last: &Self) -> Option<Self> {
        let zipped = || {
            let pairs = self.parts().iter().zip(last.parts());
            Option::<Vec<_>>::from_iter(pairs.map(|(first, last)| first.run_to(last)))
                .filter(|parts| parts.len() == last.parts().len())
        };
        Some(match (self, last) {
            _ if self == last => self.clone(),
            (Self::Name(a), Self::Name(b)) if a.base == b.base && !a.indices.is_empty() => {
                Self::Run(Box::new([a.clone(), b.clone()]))
            }
            (Self::Bars(_), Self::Bars(_)) => Self::Bars(zipped()?.pop()?.into()),
            (Self::Tuple(_), Self::Tuple(_)) => Self::Tuple(zipped()?),
            (Self::Binary(op, _), Self::Binary(other, _)) if op == other => {
                Self::Binary(*op, Box::new(zipped()?.try_into().ok()?))
            }
            _ => return None,
        })
    }
}

/// Replaces each `a_1, a_2, …, a_n` of a list by one term.
pub fn collapse(terms: Vec<Term>) -> Vec<Term> {
    let mut collapsed: Vec<Term> = Vec::new();
    let mut terms = terms.into_iter().peekable();
    while let Some(term) = terms.next() {
        let is_like = |one: &Term, other: &Term| one != other && one.run_to(other).is_some();
        let (Term::Dots, Some(before)) = (&term, collapsed.last().cloned()) else {
            collapsed.push(term);
            continue;
        };
        let Some(last) = std::iter::from_fn(|| terms.next_if(|next| is_like(&before, next))).last()
        else {
            collapsed.push(term);
            continue;
        };
        let first = std::iter::from_fn(|| collapsed.pop_if(|it| it.run_to(&last).is_some())).last();
        collapsed.extend(first.and_then(|first| first.run_to(&last)));
    }
    collapsed
}
