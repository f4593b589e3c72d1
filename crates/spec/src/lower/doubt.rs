//! Text that parses, but may well mean something else to whoever typed it.
//!
//! It is refused, unless its literal meaning is a likely one too. Then it gets a warning.

use std::collections::BTreeSet;

use super::Lowering;
use super::term::Typed;
use crate::mistake::{Place, Result};
use crate::model::{Expr, Kind, Op, SlotId};
use crate::syntax::{Chain, Form, Relation, Term};

const ZEROS: &str =
    "write decimals with a point, and digits that keep their zeros as a word: `s in \"0-9\"`";

impl Lowering<'_> {
    pub fn check_chain(&mut self, chain: &Chain) -> Result<()> {
        self.check_commas(chain)?;
        if chain.terms().all(Term::is_constant) {
            return chain
                .place
                .refuse("this names no value of the input", "write it like `n <= 100`");
        }
        for (relations, lists) in chain.relations.windows(2).zip(chain.lists.windows(3)) {
            // `x != y != z != x` names each pair.
            let is_ring = matches!(&chain.lists[..], [a, _, _, b] if a[0].name() == b[0].name());
            if relations == [Relation::Unequal; 2]
                && !(is_ring || lists[0][0].is_constant() || lists[2][0].is_constant())
            {
                let help = "write each pair that differs, as in `x != y, y != z, x != z`";
                return chain.place.refuse("it is not clear whether the two ends differ too", help);
            }
        }
        for term in chain.lists.iter().skip(1).rev().skip(1).flatten() {
            let typed = self.spec.quote(term.place);
            if term.is_number() && typed.contains(',') && !typed.contains(",0") {
                let help = "put a blank after a comma between constraints, and none in a number";
                return term.place.refuse("this could be one number or two", help);
            }
        }
        let decimals = self.names.most_decimals(chain.terms());
        if let Some(term) = chain.terms().find(|term| decimals == 0 && is_fraction(term)) {
            let help = "add a line like `decimals(x) <= 2`, or write a whole number with no point";
            return term.place.refuse("this has decimals, but is compared with an integer", help);
        }
        for term in chain.terms().flat_map(Term::all) {
            self.check_term(term, decimals, chain)?;
            self.warn_of_number(term, chain);
        }
        Ok(())
    }

    fn check_term(&self, term: &Term, decimals: u32, chain: &Chain) -> Result<()> {
        let (place, typed) = (term.place, self.spec.quote(term.place));
        let is_digit = |c: char| c.is_ascii_digit();
        // As `1` and `500` are in `1,500`. A set is often typed like `{100,200}`.
        let is_one_number = |pair: &[Term]| {
            let before = self.spec.around(pair[1].place).0.strip_suffix(',');
            let next = self.spec.quote(pair[1].place);
            pair.iter().all(Term::is_number)
                && before.is_some_and(|text| text.ends_with(is_digit))
                && next.find(',').unwrap_or(next.len()) == 3
                && (next.contains(',') || !matches!(term.form, Form::Set(_)))
        };
        let is_listed = chain.relations.iter().all(|r| matches!(r, Relation::In | Relation::Equal));
        let uses_e = |e| {
            let signed = typed.split_once(e).is_some_and(|(_, rest)| rest.starts_with(['-', '+']));
            signed && self.names.all.contains(e)
        };
        let number = |at: usize| match term.parts()[at].form {
            Form::Number(value, digits) => Some((value, digits)),
            _ => None,
        };
        match &term.form {
            Form::Number(..)
                if typed.starts_with("0,") || typed == "000" || is_listed && is_padded(typed) =>
            {
                place.refuse("a number cannot start with 0", ZEROS)
            }
            Form::Number(1000.., 3) if decimals < 3 && !typed.contains(['e', 'E']) => {
                let help = "write it like `200000`, `2*10^5` or `1.5`";
                place.refuse("this point could group thousands, or stand for a product", help)
            }
            Form::Number(..) if uses_e("e") || uses_e("E") => {
                let help = "write it like `2*e - 1` or `2*10^-1`";
                place.refuse("this could be one number, or use the value `e`", help)
            }
            Form::Binary(Op::Pow, parts)
                if parts[0].is_number() && self.spec.quote(parts[0].place).ends_with(".10") =>
            {
                let help = "write it like `2*10^5` or `2.1^5`";
                place.refuse("this point could stand for a product", help)
            }
            Form::Binary(Op::Sub, _) => match number(0).zip(number(1)) {
                Some(((low, _), (high, _)))
                    if is_listed && low < high && typed.starts_with(is_digit) =>
                {
                    let help = "write a range like `1 <= x <= 9`";
                    place.refuse("this could be a range or a difference", help)
                }
                Some(((230..=232 | 260 | 263 | 264, 0), (1, 0))) => {
                    let help = "write it like `2^31 - 1`, or give the difference";
                    place.refuse("a browser copies 2^31 as 231", help)
                }
                _ => Ok(()),
            },
            Form::Call(_, parts) | Form::Set(parts) if parts.windows(2).any(is_one_number) => {
                let help = "put no comma in a number here, and a blank after the others";
                place.refuse("these commas could group thousands", help)
            }
            _ => Ok(()),
        }
    }

    fn warn_of_number(&mut self, term: &Term, chain: &Chain) {
        let Form::Number(value, 0) = term.form else { return };
        let typed = self.spec.quote(term.place).trim_matches(['(', ')']);
        let is_bound = !chain
            .relations
            .iter()
            .all(|r| matches!(r, Relation::In | Relation::NotIn | Relation::Unequal));
        if is_padded(typed) {
            self.warnings.push(term.place.diagnose("inputs have no zeros in front", ZEROS));
        } else if is_bound && matches!(value, 103..=109 | 1010..=1018) && typed == value.to_string()
        {
            let power = format!("10^{}", &typed[2..]);
            let help = format!("write `{power}` if you mean that, or `{value}e0` to keep {value}");
            let message = format!("a browser copies {power} as {value}");
            self.warnings.push(term.place.diagnose(message, help));
        }
    }

    /// Where one letter is expected, `"ab"` stands for any of its letters. It is surely a word if
    /// it repeats a letter or holds them all, and so it is in a set.
    pub fn check_letters(&mut self, kind: &Kind, term: &Term, is_in_set: bool) -> Result<()> {
        let (Kind::Letter(alphabet), Form::Text(text)) = (kind, &term.form) else { return Ok(()) };
        if text.len() < 2 || text.trim_matches('-').contains('-') {
            return Ok(());
        }
        let help = "a spec cannot look for a word; for any of some letters, write `{\"a\", \"b\"}`";
        let letters = BTreeSet::from_iter(text.bytes()).len();
        if is_in_set || letters < text.len() || letters == alphabet.len() {
            return term.place.refuse("this could be a word, or any of its letters", help);
        }
        self.warnings.push(term.place.diagnose("this counts each of these letters", help));
        Ok(())
    }

    /// `l <= a, b <= r` is one chain, and `x1 <= x2, y1 <= y2` is two. It is one if its middle has
    /// no other bounds, or if the layout has both of its ends on one side of the middle.
    fn check_commas(&self, chain: &Chain) -> Result<()> {
        let slot = |term: &Term| Some(self.names.meanings_of(term.without_bars())?[0].slot);
        let is_bounded = |name: SlotId| {
            self.constraints.iter().any(|(_, other)| {
                other.terms().any(Term::is_constant)
                    && other.terms().any(|term| slot(term) == Some(name))
                    && other.relations != [Relation::Unequal]
            })
        };
        let slots =
            chain.lists.iter().map(|list| Option::<Vec<_>>::from_iter(list.iter().map(slot)));
        let is_doubtful = |lists: &[Vec<SlotId>]| {
            let (&[.., l], &[a, b], &[r, ..]) = (&lists[0][..], &lists[1][..], &lists[2][..])
            else {
                return false;
            };
            l.max(r) > a.min(b) && l.min(r) < a.max(b) && is_bounded(a) && is_bounded(b)
        };
        if !Option::<Vec<_>>::from_iter(slots).is_some_and(|all| all.windows(3).any(is_doubtful)) {
            return Ok(());
        }
        let help = "put each comparison on a line of its own";
        chain.place.refuse("this could be one chain with a list in it, or two constraints", help)
    }

    /// Refuses a difference in which a name cancels itself, as in `a_i < a_i+1`. That is how a
    /// browser copies the next element.
    pub fn check_cancelling(&self, sides: [(&Typed, &Term); 2]) -> Result<()> {
        let [one, other] = sides.map(|(typed, term)| {
            let expr = match &typed.expr {
                Expr::Binary(Op::Add, parts) if parts[1].constant().is_some() => &parts[0],
                expr => expr,
            };
            (expr, Vec::from_iter(self.names.spelled(term.all())))
        });
        if one != other || one.0.constant().is_some() {
            return Ok(());
        }
        let help = "check the names; for the next element, write `a[i+1]`";
        let place = sides[0].1.place.to(sides[1].1.place);
        place.refuse("both sides have the same value in them, so it cancels out", help)
    }
}

/// Whether the term is a number like `0.5`, `-1.0` or `10^-6`.
fn is_fraction(term: &Term) -> bool {
    let is_negative =
        |term: &Term| matches!(term.form, Form::Number(..0, _)) || term.negated().is_some();
    match (&term.form, term.parts()) {
        (Form::Number(_, digits), _) => *digits > 0,
        (Form::Binary(Op::Pow, _), [_, exponent]) => term.is_constant() && is_negative(exponent),
        _ => term.negated().is_some_and(is_fraction),
    }
}

fn is_padded(typed: &str) -> bool {
    matches!(typed.as_bytes(), [b'0', b'0'..=b'9' | b' ', ..])
}

/// Refuses ways to write a set of letters that would make their signs letters too.
pub fn check_alphabet(text: &str, place: Place) -> Result<()> {
    let bytes = text.as_bytes();
    let joins = |sign: &[u8]| {
        bytes.windows(sign.len() + 2).any(|part| {
            part[1..=sign.len()] == *sign
                && [part[0], part[sign.len() + 1]].iter().all(u8::is_ascii_alphanumeric)
        })
    };
    let is_class = text.starts_with('[')
        && text.trim_end_matches(['+', '*']).ends_with(']')
        && bytes[1].is_ascii_alphanumeric();
    if is_class
        || [",", "|", "..", "..."].iter().any(|sign| joins(sign.as_bytes()))
        || ["a-Z", "A-z", "!-~", "'-'"].iter().any(|range| text.contains(range))
    {
        let help = "write letters like `\"a-zA-Z\"` or `\"LR\"`, and put signs that are letters \
            too at the end";
        return place.refuse("it is not clear whether the signs in here are letters", help);
    }
    Ok(())
}
