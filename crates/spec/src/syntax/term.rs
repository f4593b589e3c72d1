//! The grammar of numbers, names and expressions, in the forms that people type or paste.

use winnow::ascii::digit1;
use winnow::combinator::{
    alt, cut_err, delimited, empty, fail, not, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location, Stateful};
use winnow::token::{one_of, take_till, take_while};

use super::{Form, Term};
use crate::mistake::Place;
use crate::model::Op;

pub const QUOTES: [char; 3] = ['"', '“', '”'];
const MINUS: [char; 3] = ['-', '−', '–'];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const DEEPEST_TERM: usize = 24;

#[derive(Debug, Default)]
pub struct Context {
    pub line: usize,
    pub depth: usize,
    /// Among arguments, a comma in `100,200` separates two numbers.
    pub among_arguments: bool,
}

pub type Stream<'a> = Stateful<LocatingSlice<&'a str>, Context>;
/// The context of an error is what was expected.
pub type Error = ErrMode<ContextError<&'static str>>;
pub type Parsed<T> = Result<T, Error>;

pub fn blanks(input: &mut Stream) -> Parsed<()> {
    take_while(0.., |c: char| c.is_whitespace() || c == '\u{200b}').void().parse_next(input)
}

pub fn token<'a, T>(
    parser: impl Parser<Stream<'a>, T, Error>,
) -> impl Parser<Stream<'a>, T, Error> {
    preceded(blanks, parser)
}

pub fn expect<'a, T>(
    what: &'static str,
    parser: impl Parser<Stream<'a>, T, Error>,
) -> impl Parser<Stream<'a>, T, Error> {
    token(cut_err(parser.context(what)))
}

pub fn keyword<'a>(word: &'static str) -> impl Parser<Stream<'a>, (), Error> {
    token(name.verify(move |name: &str| name == word)).void()
}

fn name(input: &mut Stream) -> Parsed<String> {
    let rest = take_while(0.., |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
    let name = (one_of(char::is_alphabetic), rest).take().parse_next(input)?;
    let braced = opt(('{', take_till(1.., '}'), '}').take());
    let subscript = winnow::combinator::cond(name.ends_with('_'), braced).parse_next(input)?;
    Ok(name.to_owned() + &subscript.flatten().unwrap_or("").replace(['{', '}', ',', ' '], ""))
}

fn placed<'a>(input: &mut Stream<'a>, form: impl Parser<Stream<'a>, Form, Error>) -> Parsed<Term> {
    let (form, span) = token(form.with_span()).parse_next(input)?;
    Ok(Term { form, place: Place { line: input.state.line, start: span.start, end: span.end } })
}

fn binary(op: Op, left: Term, right: Term) -> Term {
    Term { place: left.place.to(right.place), form: Form::Binary(op, Box::new([left, right])) }
}

pub fn sum(input: &mut Stream) -> Parsed<Term> {
    let mut left = product(input)?;
    let mut sign = opt(token(alt(('+'.value(Op::Add), one_of(MINUS).value(Op::Sub)))));
    while let Some(op) = sign.parse_next(input)? {
        left = binary(op, left, expect("a value", product).parse_next(input)?);
    }
    Ok(left)
}

fn product(input: &mut Stream) -> Parsed<Term> {
    let mut left = factor(input)?;
    loop {
        let times = one_of(['*', '·', '⋅', '×', '∗']).value(Op::Mul);
        let written = token(alt((times, '/'.value(Op::Div), '%'.value(Op::Rem))));
        // As in `2n` and `(n-1)(n-2)`.
        let implied = peek(one_of(|c: char| c == '(' || c.is_alphabetic())).value(Op::Mul);
        let Some(op) = opt(alt((written, implied))).parse_next(input)? else { return Ok(left) };
        left = binary(op, left, expect("a value", factor).parse_next(input)?);
    }
}

/// A power with any signs. Every recursion of the grammar passes through here.
pub fn factor(input: &mut Stream) -> Parsed<Term> {
    if input.state.depth == DEEPEST_TERM {
        return expect("an expression that is less deeply nested", fail).parse_next(input);
    }
    input.state.depth += 1;
    let term = alt((negation, power)).parse_next(input);
    input.state.depth -= 1;
    term
}

fn negation(input: &mut Stream) -> Parsed<Term> {
    let zero = placed(input, one_of(MINUS).value(Form::Number(0, 0)))?;
    Ok(binary(Op::Sub, zero, expect("a value", factor).parse_next(input)?))
}

fn power(input: &mut Stream) -> Parsed<Term> {
    let base = atom(input)?;
    let braced = delimited('{', sum, expect("`}`", '}'));
    let typed = preceded(token(alt(("^", "**"))), expect("an exponent", alt((braced, factor))));
    Ok(match opt(alt((typed, superscript))).parse_next(input)? {
        Some(exponent) => binary(Op::Pow, base, exponent),
        None => base,
    })
}

fn superscript(input: &mut Stream) -> Parsed<Term> {
    let digits = (opt('⁻'), take_while(1..4, SUPERSCRIPTS)).map(|(minus, text): (_, &str)| {
        let digits = text.chars().filter_map(|c| SUPERSCRIPTS.iter().position(|&s| s == c));
        let value = digits.fold(0, |value, digit| value * 10 + digit as i128);
        Form::Number(if minus.is_some() { -value } else { value }, 0)
    });
    placed(input, digits)
}

fn atom(input: &mut Stream) -> Parsed<Term> {
    let text = delimited(one_of(QUOTES), take_till(0.., QUOTES), expect("`\"`", one_of(QUOTES)));
    let forms = alt((
        number,
        text.map(|text: &str| Form::Text(text.to_owned())),
        named,
        delimited('(', expect("a value", sum), expect("`)`", ')')).map(|term| term.form),
        delimited('|', expect("a value", sum), expect("`|`", '|')).map(|t| Form::Bars(t.into())),
        delimited('{', arguments, expect("`,` or `}`", '}')).map(Form::Set),
    ));
    placed(input, forms)
}

fn named(input: &mut Stream) -> Parsed<Form> {
    let name = name(input)?;
    let call = delimited('(', arguments, expect("`,` or `)`", ')'));
    if let Some(arguments) = opt(call).parse_next(input)? {
        return Ok(Form::Call(name, arguments));
    }
    let brackets =
        repeat(0..=4, delimited('[', subscript, expect("`]`", ']'))).parse_next(input)?;
    Ok(Form::Name(name, brackets))
}

/// A length, or the first and the last index.
pub fn subscript(input: &mut Stream) -> Parsed<Term> {
    let first = expect("a length", sum).parse_next(input)?;
    Ok(match opt(preceded(token(".."), expect("the last index", sum))).parse_next(input)? {
        Some(last) => {
            Term { place: first.place.to(last.place), form: Form::Range(Box::new([first, last])) }
        }
        None => first,
    })
}

fn arguments(input: &mut Stream) -> Parsed<Vec<Term>> {
    let before = std::mem::replace(&mut input.state.among_arguments, true);
    let arguments = separated(1.., expect("a value", sum), token(',')).parse_next(input);
    input.state.among_arguments = before;
    arguments
}

fn number(input: &mut Stream) -> Parsed<Form> {
    let start = input.checkpoint();
    let among_arguments = input.state.among_arguments;
    let thousands = || terminated(take_while(3, '0'..='9'), not(digit1));
    let group = alt((
        ('_', digit1).void(),
        (one_of(['\u{2009}', '\u{202f}']), thousands()).void(),
        (',', thousands().verify(|group: &str| !among_arguments || group.starts_with('0'))).void(),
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

pub fn here(input: &Stream) -> usize {
    input.current_token_start()
}
