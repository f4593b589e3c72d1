//! Numbers, in the forms that people type or paste.

use winnow::ascii::digit1;
use winnow::combinator::{alt, empty, fail, not, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::term::{Context, Parsed, Stream, expect, placed};
use super::{Form, Term};

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub fn number(input: &mut Stream) -> Parsed<Form> {
    let start = input.checkpoint();
    let Context { among_arguments, in_layout, .. } = input.state;
    let thousands = || terminated(take_while(3, '0'..='9'), not(digit1));
    let joins = |group: &str| !among_arguments || group.starts_with('0');
    // `2 105` is more likely a paste of 2·10⁵.
    let spaced = |group: &str| joins(group) && !in_layout && !("103"..="109").contains(&group);
    let group = alt((
        ('_', digit1).void(),
        (one_of(['\u{2009}', '\u{202f}', '\'', '’']), thousands()).void(),
        (one_of([' ', '\u{a0}']), thousands().verify(spaced)).void(),
        (',', thousands().verify(joins)).void(),
    ));
    let whole = (digit1, repeat::<_, _, (), _, _>(0.., group)).take();
    let fraction = alt((preceded('.', digit1), empty.value("")));
    let exponent = preceded(one_of(['e', 'E']), (opt(one_of(['-', '+'])), digit1).take());
    let (whole, fraction, exponent) = (whole, fraction, opt(exponent)).parse_next(input)?;

    let digits = String::from_iter(whole.chars().filter(char::is_ascii_digit)) + fraction;
    let exact = || {
        let digits: i128 = digits.parse().ok()?;
        let shift = i32::from(exponent.unwrap_or("0").parse::<i16>().ok()?) - fraction.len() as i32;
        let unit = 10_i128.checked_pow(shift.unsigned_abs())?;
        Some(match shift {
            0.. => Form::Number(digits.checked_mul(unit)?, 0),
            _ => Form::Number(digits, shift.unsigned_abs()),
        })
    };
    if let Some(number) = exact() {
        return Ok(number);
    }
    input.reset(&start);
    expect("a number of at most 38 digits", fail).parse_next(input)
}

pub fn superscript(input: &mut Stream) -> Parsed<Term> {
    let digits = (opt('⁻'), take_while(1..4, SUPERSCRIPTS)).map(|(minus, text): (_, &str)| {
        let digits = text.chars().filter_map(|c| SUPERSCRIPTS.iter().position(|&s| s == c));
        let value = digits.fold(0, |value, digit| value * 10 + digit as i128);
        Form::Number(if minus.is_some() { -value } else { value }, 0)
    });
    placed(input, digits)
}
