//! Text that parses, but may well mean something else to whoever typed it. All of it is refused.

use super::Lowering;
use super::term::Typed;
use crate::mistake::{Place, Result};
use crate::model::{Expr, Kind, Op};
use crate::syntax::{Chain, Form, Relation, Term};

impl Lowering<'_> {
    pub fn check_chain(&mut self, chain: &Chain) -> Result<()> {
        if chain.terms().all(Term::is_constant) {
            return chain
                .place
                .refuse("this names no value of the input", "write it like `n <= 100`");
        }
        for (relations, lists) in chain.relations.windows(2).zip(chain.lists.windows(3)) {
            if relations == [Relation::Unequal; 2]
                && !lists[0][0].is_constant()
                && !lists[2][0].is_constant()
            {
                let help = "write each pair that differs, as in `x != y, y != z, x != z`";
                return chain.place.refuse("it is not clear whether the two ends differ too", help);
            }
        }
        for term in chain.lists[1..chain.lists.len() - 1].iter().flatten() {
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
        let is_bound =
            !chain.relations.iter().all(|r| matches!(r, Relation::In | Relation::Unequal));
        for term in chain.terms().flat_map(Term::all) {
            self.check_term(term, decimals, chain)?;
            if is_bound {
                self.check_pasted_power(term)?;
            }
        }
        Ok(())
    }

    fn check_term(&self, term: &Term, decimals: u32, chain: &Chain) -> Result<()> {
        let (place, typed) = (term.place, self.spec.quote(term.place));
        // As the `500` in `1,500`.
        let goes_on = |term: &Term| {
            let before = self.spec.around(term.place).0.strip_suffix(',');
            let digits = self.spec.quote(term.place).split(',').next().unwrap_or_default();
            term.is_number()
                && digits.len() == 3
                && before.is_some_and(|text| text.ends_with(|c: char| c.is_ascii_digit()))
        };
        let is_listed = chain.relations.iter().all(|r| matches!(r, Relation::In | Relation::Equal));
        let (message, help) = match (&term.form, term.parts()) {
            (Form::Number(..), _)
                if matches!(typed.as_bytes(), [b'0', b'0'..=b'9' | b',' | b' ', ..]) =>
            {
                (
                    "a number cannot start with 0",
                    "write decimals with a point, and digits that keep their zeros as a word: `s \
                        in \"0-9\"`",
                )
            }
            (Form::Number(1000.., 3), _) if decimals < 3 && !typed.contains(['e', 'E']) => (
                "this point could group thousands, or stand for a product",
                "write it like `200000`, `2*10^5` or `1.5`",
            ),
            (Form::Number(..), _)
                if ["e", "E"].iter().any(|e| {
                    self.names.all.contains(*e)
                        && typed.split_once(e).is_some_and(|(_, rest)| rest.starts_with(['-', '+']))
                }) =>
            {
                (
                    "this could be one number, or use the value `e`",
                    "write it like `2*e - 1` or `2*10^-1`",
                )
            }
            (Form::Binary(Op::Pow, _), [base, _])
                if base.is_number() && self.spec.quote(base.place).ends_with(".10") =>
            {
                ("this point could stand for a product", "write it like `2*10^5` or `2.1^5`")
            }
            (Form::Binary(Op::Sub, _), [low, high])
                if is_listed
                    && let (Form::Number(low, _), Form::Number(high, _)) =
                        (&low.form, &high.form)
                    && low < high
                    && typed.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                ("this could be a range or a difference", "write a range like `1 <= x <= 9`")
            }
            (Form::Binary(Op::Sub, _), [power, one])
                if matches!(
                    (&power.form, &one.form),
                    (Form::Number(230..=232 | 260 | 263 | 264, 0), Form::Number(1, 0))
                ) =>
            {
                ("a browser copies 2^31 as 231", "write it like `2^31 - 1`, or give the difference")
            }
            (Form::Call(..) | Form::Set(_), parts)
                if parts.windows(2).any(|pair| {
                    let is_set = matches!(term.form, Form::Set(_));
                    pair[0].is_number()
                        && goes_on(&pair[1])
                        && (!is_set || self.spec.quote(pair[1].place).contains(','))
                }) =>
            {
                (
                    "these commas could group thousands",
                    "put no comma in a number here, and a blank after the others",
                )
            }
            _ => return Ok(()),
        };
        place.refuse(message, help)
    }

    /// What is typed after `--where` is not pasted, so it only gets a warning.
    fn check_pasted_power(&mut self, term: &Term) -> Result<()> {
        let Form::Number(value @ (103..=109 | 1010..=1018), 0) = term.form else { return Ok(()) };
        if self.spec.quote(term.place).trim_matches(['(', ')']) != value.to_string() {
            return Ok(());
        }
        let power = format!("10^{}", &value.to_string()[2..]);
        let help = format!("write `{power}` if you mean that, or `{value}e0` to keep {value}");
        let doubt = term.place.diagnose(format!("a browser copies {power} as {value}"), help);
        if self.spec.is_in_file(term.place) {
            return Err(doubt);
        }
        self.warnings.push(doubt);
        Ok(())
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
        let help = "check the names; for a rising list, write `sorted(a)` and `distinct(a)`";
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

/// `l <= a, b <= r` is one chain, and `x1 <= x2, y1 <= y2` is two. Only the first bounds its
/// middle.
pub fn check_commas(chain: &Chain, all: &[&Chain]) -> Result<()> {
    let [first, middle, last] = &chain.lists[..] else { return Ok(()) };
    let is_bounded = |term: &Term| {
        all.iter().any(|other| {
            let is_range = other.lists.len() > 2 && other.terms().any(Term::is_constant);
            is_range && other.terms().any(|named| named.name() == term.name())
        })
    };
    let are_names = chain.terms().all(|term| term.name().is_some());
    if !(are_names
        && [first.len(), middle.len(), last.len()] == [1, 2, 1]
        && middle.iter().all(is_bounded))
    {
        return Ok(());
    }
    let help = "put each comparison on a line of its own";
    chain.place.refuse("this could be one chain with a list in it, or two constraints", help)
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
        || ["a-Z", "A-z", "'-'"].iter().any(|range| text.contains(range))
    {
        let help = "write letters like `\"a-zA-Z\"` or `\"LR\"`, and put signs that are letters \
            too at the end";
        return place.refuse("it is not clear whether the signs in here are letters", help);
    }
    Ok(())
}

/// Where one letter is expected, `"ab"` could be a word or a choice of letters.
pub fn check_one_letter(kind: &Kind, term: &Term) -> Result<()> {
    match (kind, &term.form) {
        (Kind::Letter(_), Form::Text(text))
            if text.len() > 1 && !text.trim_matches('-').contains('-') =>
        {
            let help =
                "a spec cannot look for a word; for any of some letters, write `{\"a\", \"b\"}`";
            term.place.refuse("this could be a word, or any of its letters", help)
        }
        _ => Ok(()),
    }
}
