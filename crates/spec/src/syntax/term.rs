//! The grammar of names and expressions, in the forms that people type or paste.

use winnow::combinator::{
    alt, cond, cut_err, delimited, fail, not, opt, peek, preceded, repeat, separated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location, Stateful};
use winnow::token::{one_of, take_till, take_while};

use super::number::{number, superscript};
use super::{Form, Term};
use crate::mistake::Place;
use crate::model::Op;
use crate::property::PROPERTIES;

pub const QUOTES: [char; 3] = ['"', '“', '”'];
pub const MINUS: [char; 3] = ['-', '−', '–'];
const FUNCTIONS: [&str; 8] =
    ["min", "max", "sum", "total", "count", "decimals", "prime", "popcount"];
/// These take no arithmetic, so `size(size-1)` is a product of a value that is called `size`.
const OF_ONE_WORD: [&str; 6] = ["words", "hidden", "occurs", "size", "add", "pop"];
const DEEPEST_TERM: usize = 24;

#[derive(Debug, Default)]
pub struct Context {
    pub line: usize,
    pub depth: usize,
    /// Among arguments, a comma in `100,200` separates two numbers.
    pub among_arguments: bool,
    /// In a layout, a blank in `100 200` does.
    pub in_layout: bool,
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
    let subscript = cond(name.ends_with('_'), braced).parse_next(input)?;
    Ok(name.to_owned() + &subscript.flatten().unwrap_or("").replace(['{', '}', ' '], ""))
}

pub fn placed<'a>(
    input: &mut Stream<'a>,
    form: impl Parser<Stream<'a>, Form, Error>,
) -> Parsed<Term> {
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
        let Some(op) = opt(alt((written, implied))).parse_next(input)? else { return Ok(left) };
        left = binary(op, left, expect("a value", factor).parse_next(input)?);
        if op != Op::Mul {
            cut_err(not(implied).context("brackets, as in `m/(2n)` or `(m/2)n`"))
                .parse_next(input)?;
        }
    }
}

/// The product in `2n` and `n(n-1)`.
fn implied(input: &mut Stream) -> Parsed<Op> {
    peek(one_of(|c: char| c == '(' || c.is_alphabetic())).value(Op::Mul).parse_next(input)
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
    if let Some(exponent) = opt(superscript).parse_next(input)? {
        return Ok(binary(Op::Pow, base, exponent));
    }
    if opt(token(alt(("^", "**")))).parse_next(input)?.is_none() {
        return Ok(base);
    }
    let is_enclosed = peek(opt(token(one_of(['{', '('])))).parse_next(input)?.is_some();
    let braced = delimited('{', sum, expect("`}`", '}'));
    let exponent = expect("an exponent", alt((braced, factor))).parse_next(input)?;
    // `n^2m` and `10^9n` are products, but in `2^2n` the exponent may go on.
    let is_small = matches!(base.form, Form::Number(..10, _));
    if !is_enclosed && (is_small || !exponent.is_number()) {
        cut_err(not(implied).context("brackets, as in `2^(2n)` or `(2^2)n`")).parse_next(input)?;
    }
    Ok(binary(Op::Pow, base, exponent))
}

fn atom(input: &mut Stream) -> Parsed<Term> {
    let text = delimited(one_of(QUOTES), take_till(0.., QUOTES), expect("`\"`", one_of(QUOTES)));
    let forms = alt((
        number,
        text.map(|text: &str| Form::Text(text.to_owned())),
        named,
        delimited('(', separated(1.., expect("a value", sum), token(',')), expect("`)`", ')')).map(
            |mut terms: Vec<Term>| match terms.len() {
                1 => terms.remove(0).form,
                _ => Form::Tuple(terms),
            },
        ),
        delimited('|', expect("a value", sum), expect("`|`", '|')).map(|t| Form::Bars(t.into())),
        delimited('{', arguments, expect("`,` or `}`", '}')).map(Form::Set),
    ));
    placed(input, forms)
}

fn named(input: &mut Stream) -> Parsed<Form> {
    let name = name(input)?;
    // In `n(n-1)`, the bracket starts the next factor of a product.
    let inside = input.split(['(', ')']).nth(1).unwrap_or_default();
    let is_one_word = inside.contains(QUOTES) || !inside.contains(MINUS) && !inside.contains('+');
    let is_call = inside.contains(',')
        || FUNCTIONS.contains(&&*name)
        || OF_ONE_WORD.contains(&&*name) && is_one_word
        || PROPERTIES.iter().any(|p| p.name == name);
    let call = delimited('(', arguments, expect("`,` or `)`", ')'));
    if let Some(arguments) = cond(is_call, opt(call)).parse_next(input)?.flatten() {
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

pub fn here(input: &Stream) -> usize {
    input.current_token_start()
}
