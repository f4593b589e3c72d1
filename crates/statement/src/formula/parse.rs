//! The grammar of terms.

use super::{Name, Term, collapse};
use crate::token::{Gap, Kind, Words};

const DEEPEST: u32 = 10;
/// A term of more tokens is not read, so that no tree is deep.
const LONGEST: usize = 200;

pub fn term(words: &mut Words) -> Option<Term> {
    words.attempt(|words| sum(words, 0))
}

/// Terms with commas or "and" between them.
pub fn terms(words: &mut Words, is_wanted: impl Fn(&Term) -> bool) -> Option<Vec<Term>> {
    let next =
        |words: &mut Words| term(words).filter(|term| *term == Term::Dots || is_wanted(term));
    let mut terms = vec![words.attempt(next)?];
    while let Some(term) = words.attempt(|words| {
        let is_parted = words.take(", and?") || words.take("and");
        next(words)
            .filter(|term| is_parted || *term == Term::Dots || terms.last() == Some(&Term::Dots))
    }) {
        terms.push(term);
    }
    Some(collapse(terms))
}

/// One name with its indices, as a format has them.
pub fn name(words: &mut Words) -> Option<Name> {
    words.attempt(|words| named(words, 0))
}

fn sum(words: &mut Words, depth: u32) -> Option<Term> {
    let start = *words;
    let mut terms = vec![product(words, depth)?];
    let signed = |words: &mut Words| {
        let sign = ['+', '-'].into_iter().find(|sign| words.sign(sign.encode_utf8(&mut [0; 4])))?;
        Some((sign, product(words, depth)?))
    };
    let mut signs = Vec::new();
    while let Some((sign, term)) = words.attempt(signed) {
        terms.push(term);
        signs.push(sign);
        (start.until(*words).tokens().len() <= LONGEST).then_some(())?;
    }
    if terms.len() > 1 && terms.contains(&Term::Dots) {
        let run = collapse(terms).into_iter().map(summed);
        return run.reduce(|sum, next| sum.with('+', next)).filter(|_| !signs.contains(&'-'));
    }
    let mut terms = terms.into_iter();
    let first = terms.next()?;
    Some(signs.into_iter().zip(terms).fold(first, |sum, (sign, next)| sum.with(sign, next)))
}

/// A term of `a_1 + … + a_n + k`. Its dots may run through only one row, or only up to an index.
fn summed(term: Term) -> Term {
    let ends = term
        .all()
        .into_iter()
        .find_map(|it| if let Term::Run(ends) = it { Some(ends) } else { None });
    let is_index = |index: &Term| matches!(index.without_offset().0.plain_name(), Some("i" | "j"));
    match ends.map(|ends| ends[1].indices.iter().any(is_index)) {
        Some(true) => Term::Call("partial sum", vec![term]),
        Some(false) => Term::Call("sum", vec![term]),
        None => term,
    }
}

fn product(words: &mut Words, depth: u32) -> Option<Term> {
    let start = *words;
    let mut product = power(words, depth)?;
    let next = |words: &mut Words, before: &Term| {
        if let Some((_, op)) =
            [("×", '*'), ("/", '/'), ("%", '%')].into_iter().find(|it| words.sign(it.0))
        {
            return Some((op, power(words, depth)?));
        }
        let token = words.peek().filter(|token| token.gap < Gap::Blank)?;
        let follows_a_letter =
            token.kind == Kind::Number && token.gap == Gap::None && before.plain_name().is_some();
        let starts =
            token.kind == Kind::Name || token.is("(") || token.is("frac") || follows_a_letter;
        let is_factor =
            |term: &Term| !matches!(term, Term::Tuple(_) | Term::Dots | Term::Quoted(_));
        Some((' ', (starts && is_factor(before)).then(|| power(words, depth))?.filter(is_factor)?))
    };
    while let Some((op, factor)) = words.attempt(|words| next(words, &product)) {
        product = product.with(op, factor);
        (start.until(*words).tokens().len() <= LONGEST).then_some(())?;
    }
    Some(product)
}

fn power(words: &mut Words, depth: u32) -> Option<Term> {
    let depth = Some(depth + 1).filter(|&depth| depth < DEEPEST)?;
    if words.sign("-") {
        return Some(Term::Negative(power(words, depth)?.into()));
    }
    let base = atom(words, depth)?;
    Some(if words.sign("^") { base.with('^', power(words, depth)?) } else { base })
}

fn atom(words: &mut Words, depth: u32) -> Option<Term> {
    if let Some(function) = ["min", "max", "gcd"]
        .into_iter()
        .find(|it| words.peek().is_some_and(|token| token.text == *it))
    {
        words.skip();
        return match atom(words, depth + 1)? {
            Term::Tuple(arguments) | Term::Set(arguments) => Some(Term::Call(function, arguments)),
            argument => Some(Term::Call(function, vec![argument])),
        };
    }
    if let Some(name) = words.attempt(|words| named(words, depth)) {
        return Some(Term::Name(name));
    }
    let token = words.skip().filter(|_| depth < DEEPEST)?;
    let mut closed = |end: &str| sum(words, depth).filter(|_| words.sign(end));
    Some(match (token.kind, &*token.text) {
        (Kind::Number, digits) => Term::Number(digits.to_owned()),
        (Kind::Quoted, text) => Term::Quoted(text.to_owned()),
        (Kind::Sign, "…") => Term::Dots,
        (Kind::Sign, "|") => Term::Bars(closed("|")?.into()),
        (Kind::Sign, "⌊") => Term::Call("floor", vec![closed("⌋")?]),
        (Kind::Sign, "⌈") => Term::Call("ceil", vec![closed("⌉")?]),
        (Kind::Sign, "frac") => atom(words, depth + 1)?.with('/', atom(words, depth + 1)?),
        (Kind::Sign, "∑") => sigma(words, depth)?,
        (Kind::Sign, open @ ("(" | "{")) => {
            let mut inside = list(words, depth)?;
            words.sign(if open == "(" { ")" } else { "}" }).then_some(())?;
            match (inside.len(), open) {
                (1, _) => inside.remove(0),
                (_, "(") => Term::Tuple(inside),
                _ => Term::Set(inside),
            }
        }
        _ => return None,
    })
}

/// What follows a `∑`. It is a `sum` if it covers whole lists, and else a `partial sum`.
fn sigma(words: &mut Words, depth: u32) -> Option<Term> {
    let (mut letters, mut is_cut) = (Vec::new(), false);
    loop {
        if words.sign("_") {
            letters.extend(script(words)?.tokens().iter().map(|it| it.text.as_str()));
        } else if words.sign("^") {
            is_cut |= script(words)?.tokens().iter().all(|it| "{ij}".contains(&it.text));
        } else if !words.sign("∑") {
            break;
        }
    }
    let body = product(words, depth)?;
    let is_free = |index: &Term| {
        index.plain_name().is_some_and(|it| matches!(it, "i" | "j") && !letters.contains(&it))
    };
    let is_of_a_row =
        |term: &Term| matches!(term, Term::Name(it) if it.indices.iter().any(is_free));
    is_cut |= !letters.is_empty() && body.all().into_iter().any(is_of_a_row);
    Some(Term::Call(if is_cut { "partial sum" } else { "sum" }, vec![body]))
}

/// One token, or a group in braces.
fn script<'a>(words: &mut Words<'a>) -> Option<Words<'a>> {
    let (start, mut depth) = (*words, 0);
    loop {
        let token = words.skip()?;
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        if depth <= 0 {
            return Some(start.until(*words));
        }
    }
}

fn list(words: &mut Words, depth: u32) -> Option<Vec<Term>> {
    let mut terms = vec![sum(words, depth)?];
    while words.sign(",")
        || words.sees("…")
        || terms.last() == Some(&Term::Dots) && !words.sees(")|}")
    {
        terms.push(sum(words, depth)?);
    }
    Some(collapse(terms))
}

fn named(words: &mut Words, depth: u32) -> Option<Name> {
    let depth = Some(depth + 1).filter(|&depth| depth < DEEPEST)?;
    let braced = |words: &mut Words| {
        words.need("{")?;
        let name = Name::plain(words.next(Kind::Name)?);
        with_indices(name, words, depth).filter(|_| words.sign("}"))
    };
    let name = words.attempt(braced).or_else(|| words.next(Kind::Name).map(Name::plain))?;
    with_indices(name, words, depth)
}

fn with_indices(mut name: Name, words: &mut Words, depth: u32) -> Option<Name> {
    // In `w^1_i`, the 1 is part of the name.
    let mark = |words: &mut Words| {
        words.need("^ {? (?")?;
        let mark = words.next(Kind::Number)?.to_owned();
        (words.take(")? }?") && words.sees("_")).then_some(mark)
    };
    name.base.extend(words.attempt(mark));
    loop {
        let is_close = words.peek().is_some_and(|token| token.gap < Gap::Blank);
        let closing = match () {
            () if words.take("_ {") => "}",
            () if is_close && words.sign("[") => "]",
            () if words.sign("_") => {
                let token =
                    words.skip().filter(|it| matches!(it.kind, Kind::Name | Kind::Number))?;
                name.indices.push(if token.kind == Kind::Name {
                    Term::letter(&token.text)
                } else {
                    Term::number(&token.text)
                });
                continue;
            }
            () => return Some(name),
        };
        name.indices.extend(list(words, depth)?);
        words.sign(closing).then_some(())?;
    }
}
