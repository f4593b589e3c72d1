//! Writes a statement's terms as a spec does.

use super::{Layout, Reference};
use crate::formula::Term;

/// How to write a term.
#[derive(Clone, Copy, Default)]
pub struct Spelling<'a> {
    /// Which one is meant, where `x_i` stands for each of `x_1` and `x_2`.
    pub member: usize,
    /// The statement's letters that become `i` and `j`. With none, a name stands for every element.
    pub letters: &'a [String],
}

impl Layout {
    /// A term that has one value, such as a length.
    pub fn spell(&self, term: &Term) -> Option<String> {
        self.spell_as(term, Spelling::default())
    }

    pub fn spell_as(&self, term: &Term, how: Spelling) -> Option<String> {
        let list = |terms: &[Term]| {
            Some(
                Option::<Vec<_>>::from_iter(terms.iter().map(|it| self.spell_as(it, how)))?
                    .join(", "),
            )
        };
        let operand = |term: &Term, least: u8| {
            let text = self.spell_as(term, how)?;
            Some(if self.strength(term) < least { format!("({text})") } else { text })
        };
        Some(match term {
            // A spec warns of these, as a browser copies 10⁵ as 105.
            Term::Number(digits) if matches!(term.value(), Some(103..=109 | 1010..=1018)) => {
                format!("{digits}e0")
            }
            Term::Number(digits) => digits.clone(),
            Term::Quoted(text) => quoted(text)?,
            Term::Name(_) | Term::Run(_) => return self.spell_name(term, how),
            Term::Dots => return None,
            Term::Binary('^', parts)
                if let Some(Term::Binary('*', factors)) = self.product(&parts[0]) =>
            {
                let [first, last] = *factors;
                return self.spell_as(&first.with('*', last.with('^', parts[1].clone())), how);
            }
            Term::Binary(op, parts) => {
                let (own, sign) = (self.strength(term), if *op == ' ' { '*' } else { *op });
                let is_grouped = *op == '^';
                format!(
                    "{}{sign}{}",
                    operand(&parts[0], own + u8::from(is_grouped))?,
                    operand(&parts[1], own + 1)?
                )
            }
            Term::Negative(inner) => format!("-{}", operand(inner, 2)?),
            Term::Bars(inner) => match &self.references(inner)[..] {
                [Reference { id, indices }] if self.variables[*id].is_word => {
                    let is_each = indices
                        .iter()
                        .all(|it| it.plain_name().is_some() && self.letter(it).is_some());
                    is_each.then(|| format!("|{}|", self.variables[*id].name))?
                }
                _ => format!("|{}|", self.spell_as(inner, how)?),
            },
            Term::Call("floor", parts) => format!("({})", list(parts)?),
            Term::Call("ceil", parts) if let [Term::Binary('/', parts)] = &parts[..] => {
                let raised =
                    parts[0].clone().with('+', parts[1].clone()).with('-', Term::number(1));
                format!("({})", self.spell_as(&raised.with('/', parts[1].clone()), how)?)
            }
            Term::Call(name @ ("sum" | "total"), parts) => {
                let mut variables = self
                    .mentioned(&parts[0])
                    .into_iter()
                    .flatten()
                    .map(|it| &self.variables[it.id]);
                let is_total = variables.clone().any(|it| it.is_in_cases)
                    && (*name == "total" || variables.all(|it| it.depth() == 0));
                let body = self.spell_as(&parts[0], Spelling { letters: &[], ..how })?;
                format!("{}({body})", if is_total { "total" } else { "sum" })
            }
            Term::Call(name @ ("min" | "max" | "gcd" | "popcount"), parts) => {
                format!("{name}({})", list(parts)?)
            }
            Term::Call(..) => return None,
            Term::Tuple(parts) => format!("({})", list(parts)?),
            Term::Set(parts) => format!("{{{}}}", list(parts)?),
        })
    }

    fn product(&self, term: &Term) -> Option<Term> {
        let Term::Name(name) = term else { return None };
        self.factors(name).filter(|_| self.references(term).is_empty())
    }

    /// How tightly a term holds together.
    fn strength(&self, term: &Term) -> u8 {
        match term {
            Term::Binary('+' | '-', _) | Term::Negative(_) => 1,
            Term::Binary('^', _) => 3,
            Term::Binary(..) => 2,
            _ if self.product(term).is_some() => 2,
            _ => 4,
        }
    }

    fn spell_name(&self, term: &Term, how: Spelling) -> Option<String> {
        if let Some(position) =
            how.letters.iter().position(|letter| term.plain_name() == Some(letter))
        {
            let is_free = |letter: &&&str| self.variables.iter().all(|it| it.name != **letter);
            return ["i", "j"].get(position).filter(is_free).map(|letter| (*letter).to_owned());
        }
        let family = self.references(term);
        let Some(Reference { id, indices }) = family.get(how.member % family.len().max(1)) else {
            return self.spell_as(&self.product(term)?, how);
        };
        let variable = &self.variables[*id];
        let is_every =
            indices.iter().all(|it| it.plain_name().is_some() && self.letter(it).is_some());
        if is_every && (how.letters.is_empty() || indices.is_empty() || !variable.kinds.is_empty())
        {
            return Some(variable.name.clone());
        }
        // The last index of a spec is that of the innermost list, so none may be left out.
        let is_whole_word = variable.is_word && is_every && indices.len() == variable.depth();
        if variable.is_skewed
            || indices.len() < variable.depth() + usize::from(variable.is_word) && !is_whole_word
        {
            return None;
        }
        let indices = indices.iter().map(|index| Some(format!("[{}]", self.spell_as(index, how)?)));
        Some(variable.name.clone() + &Option::<String>::from_iter(indices)?)
    }
}

/// A literal as a spec writes it. One with a quote, a blank or a special letter cannot be.
fn quoted(text: &str) -> Option<String> {
    text.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"').then(|| format!("\"{text}\""))
}
