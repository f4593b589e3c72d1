//! The grammar of one line: a block's header, a layout, or constraints.

use winnow::ascii::digit1;
use winnow::combinator::{alt, eof, fail, opt, peek, repeat, terminated};
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Stateful};
use winnow::token::{one_of, take_till};

use super::term::{
    Context, MINUS, Parsed, QUOTES, Stream, expect, factor, here, keyword, subscript, sum, token,
};
use super::{BlockKind, Chain, Relation, Statement, Term};
use crate::mistake::{Place, Result};

pub fn parse(line: usize, code: &str) -> Result<Statement> {
    if let Some(start) = doubtful_dash(code) {
        let place = Place { line, start, end: code.ceil_char_boundary(start + 1) };
        let help = "take a bullet out, and write a minus with no blank after it";
        return place.refuse("this dash could be the bullet of a list, or a minus", help);
    }
    let state = Context { line, ..Context::default() };
    let mut input = Stateful { input: LocatingSlice::new(code), state };
    statement(&mut input).map_err(|error| {
        let error = error.into_inner().unwrap_or_default();
        let expected = error.context().next().unwrap_or(&"something else");
        let start = here(&input);
        let end = code.ceil_char_boundary(start + 1);
        Place { line, start, end }.diagnose(format!("expected {expected}"), way_out(code))
    })
}

/// Pages have blanks after a minus too. It is one in `- 5 <= x <= 5`, in `- 8 <= x <= 8 - 1` and
/// in `- 5 <= x <= - 1`. It is harmless before 0, and `−` is never a bullet.
fn doubtful_dash(code: &str) -> Option<usize> {
    let after = code.trim_start().strip_prefix(['-', '–'])?.strip_prefix(char::is_whitespace)?;
    let packed = after.replace(", ", "<").replace(char::is_whitespace, "").replace(MINUS, "-");
    let mut parts = packed.split(['<', '=', '≤', '⩽']);
    let low = parts.next()?;
    let is_number = |part: &&str| part.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    let high = parts.clone().find(is_number).or(parts.next_back()).unwrap_or_default();
    let is_minus = low == "0"
        || low == high.trim_end_matches("-1")
        || is_number(&low) && !low.starts_with('-') && high.starts_with('-');
    (!is_minus).then_some(code.len() - code.trim_start().len())
}

/// Advice for a line that cannot be parsed, from the habit of statements that it shows.
fn way_out(code: &str) -> &'static str {
    let has_any = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
    if has_any(&["...", "…", "dots"]) {
        "write a list as `a[n]`, and several lines as `repeat m: u v`"
    } else if has_any(&["∑", "Σ", "\\sum", "sum of"]) {
        "add over all cases with `total(n) <= 2*10^5`, and over one list with `sum(a) <= 10^9`"
    } else if has_any(&["\\", "$"]) {
        "write it without LaTeX, as in `1 <= n <= 2*10^5`"
    } else if has_any(&[".000"]) {
        "write a large number like `1000000` or `10^6`"
    } else if has_any(&["(1", "(0", "for "]) && is_constraint(code) {
        "a bound holds for every element, so `1 <= a <= 100` needs no range of `i`"
    } else {
        "a line is a layout like `n a[n]`, a block like `repeat m: u v`, \
         or a constraint like `1 <= n <= 100`"
    }
}

fn statement(input: &mut Stream) -> Parsed<Statement> {
    let word =
        alt((keyword("repeat").value(BlockKind::Repeat), keyword("cases").value(BlockKind::Cases)));
    // A value may be called `cases` too, so only a line with a colon opens a block.
    let opening = terminated(word, peek((take_till(0.., ':'), ':')));
    let Some(mut header) = opt(opening).parse_next(input)? else { return plain(input) };
    let count = subscript(input)?;
    let one_of = (token(','), expect("`one of`", (keyword("one"), keyword("of"))));
    if header == BlockKind::Repeat && opt(one_of).parse_next(input)?.is_some() {
        header = BlockKind::OneOf;
    }
    expect("`:`", ':').parse_next(input)?;
    let body = alt((token(eof).value(()).map(|()| None), plain.map(Some))).parse_next(input)?;
    Ok(Statement::Block { header, count, body: Vec::from_iter(body) })
}

fn plain(input: &mut Stream) -> Parsed<Statement> {
    let mut is_quoted = false;
    let before_colon = input.split(|c| {
        is_quoted ^= QUOTES.contains(&c);
        c == ':' && !is_quoted
    });
    let mut constraints = terminated(chains, expect("a comparison or the end of the line", eof));
    if is_constraint({ before_colon }.next().unwrap_or_default()) {
        // The bullet or the number of a pasted list.
        let bullet = alt((
            one_of(['*', '+', '•', '·', '◦', '‣']).void(),
            (digit1, one_of(['.', ')'])).void(),
        ));
        opt(token((bullet, one_of(char::is_whitespace)))).parse_next(input)?;
        return constraints.map(Statement::Constraints).parse_next(input);
    }
    input.state.in_layout = true;
    let terms = repeat(0.., factor).parse_next(input)?;
    input.state.in_layout = false;
    let has_colon = expect("a name", alt((eof.value(false), ':'.value(true)))).parse_next(input)?;
    let chains = if has_colon { constraints.parse_next(input)? } else { Vec::new() };
    Ok(Statement::Layout(terms, chains))
}

fn is_constraint(code: &str) -> bool {
    let unquoted = Vec::from_iter(code.split(QUOTES).step_by(2)).join(" ");
    let before_lengths = unquoted.split('[').next().unwrap_or_default();
    unquoted.contains(['<', '>', '=', '≤', '≥', '≠', '⩽', '⩾', '∈', '∉'])
        || unquoted.split([' ', '\t', '{']).skip(1).any(|word| word == "in")
        || before_lengths.contains('(')
}

fn relation(input: &mut Stream) -> Parsed<Relation> {
    token(alt((
        alt(("<=", "≤", "⩽")).value(Relation::AtMost),
        alt((">=", "≥", "⩾")).value(Relation::AtLeast),
        alt(("!=", "≠")).value(Relation::Unequal),
        alt(("==", "=")).value(Relation::Equal),
        '<'.value(Relation::Less),
        '>'.value(Relation::Greater),
        alt((keyword("in"), '∈'.void())).value(Relation::In),
        alt(((keyword("not"), keyword("in")).void(), '∉'.void())).value(Relation::NotIn),
    )))
    .parse_next(input)
}

/// Chains with commas between them, or with `or`. A line with both could group them in two ways.
fn chains(input: &mut Stream) -> Parsed<Vec<Chain>> {
    let is_single = |chains: &[Chain]| matches!(chains, [only] if only.lists.iter().all(|list| list.len() == 1));
    let mut chains = with_commas(input)?;
    while opt(keyword("or")).parse_next(input)?.is_some() {
        let start = input.checkpoint();
        let next = with_commas(input)?;
        if !is_single(&chains) || !is_single(&next) {
            input.reset(&start);
            return expect("no comma in a line with `or`", fail).parse_next(input);
        }
        chains[0].place = chains[0].place.to(next[0].place);
        chains[0].others.extend(next);
    }
    Ok(chains)
}

fn with_commas(input: &mut Stream) -> Parsed<Vec<Chain>> {
    let start = |term: Term| Chain {
        place: term.place,
        lists: vec![vec![term]],
        relations: Vec::new(),
        others: Vec::new(),
    };
    let mut done = Vec::new();
    let mut chain = start(expect("a value", sum).parse_next(input)?);
    let mut joint = opt(alt((relation.map(Some), token(',').value(None))));
    while let Some(joint) = joint.parse_next(input)? {
        let term = expect("a value", sum).parse_next(input)?;
        let place = chain.place.to(term.place);
        let joins = continues(&chain, &term, peek(opt(relation)).parse_next(input)?);
        match (joint, chain.lists.last_mut()) {
            (Some(relation), _) => {
                chain.relations.push(relation);
                chain.lists.push(vec![term]);
            }
            (None, Some(list)) if joins => list.push(term),
            (None, _) => {
                done.push(std::mem::replace(&mut chain, start(term)));
                continue;
            }
        }
        chain.place = place;
    }
    done.push(chain);
    Ok(done)
}

/// Whether a term after a comma joins the chain's last list. `next` is the relation after it.
///
/// In `1 <= u, v <= n, u != v` the second comma is between two names too, but a chain neither
/// comes back to a name nor changes its direction.
fn continues(chain: &Chain, term: &Term, next: Option<Relation>) -> bool {
    let direction = |relation: &Relation| match relation {
        Relation::Less | Relation::AtMost => Some(true),
        Relation::Greater | Relation::AtLeast => Some(false),
        _ => None,
    };
    let turns = chain.relations.last().zip(next).is_some_and(|(last, next)| {
        direction(last).is_none() || direction(last) != direction(&next)
    });
    let Some(name) = term.without_bars().name() else { return false };
    let mut earlier = chain.terms();
    let returns =
        earlier.any(|term| term.without_bars().name() == Some(name) && term.parts().is_empty());
    let after_a_name = chain
        .lists
        .last()
        .is_some_and(|list| list.iter().all(|term| term.without_bars().name().is_some()));
    after_a_name && !turns && !(returns && next.is_some())
}
