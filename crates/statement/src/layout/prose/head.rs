//! How prose says which lines it is about: "the first line", "each of the next n lines".

use crate::formula::{Term, name, term};
use crate::layout::{Layout, Span};
use crate::token::{Kind, Words};

pub const CASE: &str = "test+cases|test+case|testcases|testcase|test-cases|test-case|cases|case|\
    input+data+sets|input+data+set|sets+of+input+data|set+of+input+data|datasets|dataset|scenarios|\
    scenario|test+sets|test+set|input+sets|input+set|tests";
const VERB: &str = "contains|contain|containing|consists+of|consist+of|consisting+of|has|have|\
    there+is|there+are|there+will+be|holds|gives|give|includes|with|describes|describe|describing|\
    represents|represent|follows|follow|is|are|specifies|defines|denotes|denote|starts+with|\
    begins+with|you+are+given|provides";

#[derive(Debug, Clone, PartialEq)]
pub enum Head {
    /// One more line. It may be the first of each case, or of each query.
    One {
        starts_a_part: bool,
    },
    Many(Span),
    /// Each of the lines that were announced.
    Each,
}

/// How many there are: "three", or a term of values that are known.
pub fn count(words: &mut Words, layout: &Layout) -> Option<String> {
    let spelled = |words: &mut Words| {
        layout.spell(&term(words).filter(|it| !matches!(it, Term::Quoted(_) | Term::Tuple(_)))?)
    };
    words.number_word().map(|number| number.to_string()).or_else(|| words.attempt(spelled))
}

/// Reads a head and its verb.
pub fn head(words: &mut Words, layout: &Layout) -> Option<Head> {
    words.attempt(|words| {
        let head = words
            .attempt(|words| many(words, layout))
            .or_else(|| words.attempt(one))
            .or_else(|| words.attempt(each))?;
        let start = *words;
        // What the lines are of, as in "of each test case".
        while !words.sees(VERB)
            && start.until(*words).tokens().len() < 12
            && !words.is_empty()
            && !words.sees("—|:|;|and")
        {
            words.bracketed().map(drop).or_else(|| words.skip().map(drop));
        }
        // "In each query, no point has …" is a promise, and lays nothing out.
        (!start.until(*words).has("no|not|never|guaranteed")).then_some(())?;
        let is_of_each = start.until(*words).has("of|in|for each|every|a|the|this")
            && !start.until(*words).has("input|file")
            || start.until(*words).has(CASE);
        if !words.take(VERB) {
            *words = start;
            return Some(head).filter(|head| {
                matches!(head, Head::Many(_)) || start.is_empty() || start.sees("—|:|,")
            });
        }
        Some(match head {
            Head::One { starts_a_part } => Head::One {
                starts_a_part: starts_a_part && (is_of_each || !layout.rows.is_empty()),
            },
            head => head,
        })
    })
}

/// "The i-th".
fn ith(words: &mut Words) -> bool {
    words
        .attempt(|words| {
            words.take("the?");
            name(words).map(drop).or_else(|| term(words).map(drop))?;
            words.need("th")
        })
        .is_some()
}

fn many(words: &mut Words, layout: &Layout) -> Option<Head> {
    words.take("on|in?");
    let _ = words.take("each|every line? of") || ith(words) && words.take("line? of|in|among");
    words.take("the|these|those? next|following|subsequent|last|remaining|first|other|exactly*");
    let count = count(words, layout)?;
    words.need("next|following|subsequent|more|other|non-empty* lines|rows|line")?;
    Some(if count == "1" {
        Head::One { starts_a_part: false }
    } else {
        Head::Many(Span::of_length(count))
    })
}

fn one(words: &mut Words) -> Option<Head> {
    words.take("on|in? the|a|its?");
    let start = *words;
    while words.ordinal().is_some()
        || words.take("next|last|only|single|following|final|sole|and+the|and|(|)|,")
    {}
    let ordinals = start.until(*words);
    let starts_a_part = ordinals.has("first|only|single|sole");
    match ordinals.is_empty() || ordinals.sees("and|(|)|,") {
        true => words.need("input data|file?").filter(|()| words.sees("contains|consists")),
        false => words.need("input? line|row|one").or(words.sees("contains").then_some(())),
    }
    .map(|()| Head::One { starts_a_part })
}

fn each(words: &mut Words) -> Option<Head> {
    words.take("on|in?");
    if !(words.take("each|every") || ith(words)) {
        return words
            .take("a|the")
            .then(|| words.need(CASE).or_else(|| words.need("query")))?
            .filter(|()| words.sees("contains|consists|is"))
            .map(|()| Head::Each);
    }
    let is_about_lines = words
        .take("of? the|these|those|such|next|following* lines|line|them|which|rows|row|one")
        || words.take(CASE)
        || words.take("query|queries|description|edge|operation|request|event|test|set");
    (is_about_lines
        || words.sees("contains|containing|consisting|with|describing")
        || words.peek()?.kind == Kind::Word
            && words
                .positions()
                .nth(1)?
                .sees("is|are described|given|represented|specified|denoted|defined"))
    .then_some(Head::Each)
}
