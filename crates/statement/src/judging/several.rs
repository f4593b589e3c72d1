//! Whether more than one output can be right.
//!
//! To miss that would blame a right solution, so a mere hint is enough where the output has parts.

use super::is_about_case;
use crate::page::Sample;
use crate::token::Words;

const SHOW: &str = "print|output|provide|present";
const FIND: &str = "find|construct|come+up+with";

/// Each of these says so outright.
const STATED: [&str; 8] = [
    "more+than+one optimal|valid|such|possible",
    "multiple|several|many|more+than+one possible|valid|optimal|correct|such|different* solutions|\
     answers|solution|answer|outputs",
    "print|output|return|provide|present|find|construct any|either of|one|such|valid|\
     possible|optimal|solution|answer|suitable|correct",
    "choose any|either of+them|valid|optimal|solution|answer|suitable|correct",
    "print|output|find|construct|show|present|provide|give one such|of+them|example|possible|way|\
     solution|method|instance",
    "not|don't need|have|necessary|required to minimize|maximize|minimise|be+minimal|be+minimum|\
     be+minimized",
    "need not minimize|maximize|be+minimal|be+minimum|be+minimized",
    "not|don't need|have to be the? minimum|smallest|shortest",
];
/// These do where the sentence is about printing.
const FREE: [&str; 2] = ["in any|arbitrary|an+arbitrary order", "any|either of them"];
const ACCEPTED: &str =
    "accepted|acceptable|considered+correct|judged+correct|judged+as+correct|will+do";

/// What an output can be one of many of.
const THINGS: &str = "way|solution|example|method|sequence|permutation|set|subset|subsequence|\
    array|matrix|grid|table|string|tree|graph|path|route|cycle|matching|coloring|colouring|order|\
    ordering|partition|division|pair|triple|tuple|assignment|arrangement|placement|configuration|\
    construction|strategy|plan|schedule|integers|numbers|integer|number|points|point";
const EXTREME: &str =
    "number+of|minimum|maximum|minimal|maximal|smallest|largest|least|greatest|all|if";
/// These leave only one answer.
const UNIQUE: &str = "lexicographically|uniquely|is+unique|unique+answer|unique+solution|\
    unique+such|the+only+one|exactly+one+such|only+one+such";

pub fn are_right(legend: &[Words], output: &[Words], samples: &[Sample]) -> bool {
    let asks = |it: &&Words| it.has_any(&[SHOW, FIND, ACCEPTED, "minimize|suitable"]);
    let tasks = || {
        output.iter().chain(legend.iter().filter(asks)).copied().filter(|&it| !is_about_case(it))
    };
    let is_stated = tasks().any(|it| is_stated(it) && !picks_one(it) && !is_counted(it));
    let is_described = |it: &Words| {
        it.sees(SHOW) && it.has("such that") && it.has("integers|numbers") && !it.has(EXTREME)
    };
    let is_hinted = output.iter().any(is_described)
        || tasks().any(asks_for_one)
        || output.iter().chain(legend).any(|&it| is_solvable(it));
    let is_unique = output.iter().chain(legend).any(|it| it.has(UNIQUE));
    is_stated || is_hinted && !is_unique && has_parts(output, samples)
}

fn is_stated(sentence: Words) -> bool {
    let is_printed = |free: Words| {
        let verb = sentence.until(free).positions().filter(|it| it.sees(SHOW)).last();
        verb.map_or(free.has(ACCEPTED) || free.has("printed|suitable|correct|fine"), |verb| {
            !verb.has("if|whether")
        })
    };
    let is_free = |words: Words| words.sees_any(&FREE) && is_printed(words);
    sentence.has_any(&STATED) || sentence.positions().any(is_free) || takes_any(sentence)
}

/// "As there are many possible answers, print their number modulo 7".
fn is_counted(sentence: Words) -> bool {
    sentence.has("modulo") && !sentence.has("any|one")
}

/// "If there are several answers, print the smallest".
fn picks_one(sentence: Words) -> bool {
    sentence.has("if") && !sentence.has("any|arbitrary")
        && sentence.has("print|output|choose|find the one+with+the|one+that+is|answer+with+the? lexicographically|smallest|largest|least|greatest|minimum|maximum|first|earliest")
}

/// "Print YES and any right colouring", and "any good way will be accepted".
fn takes_any(sentence: Words) -> bool {
    sentence.positions().filter(|it| it.sees("any") && !it.has("rejected")).any(|any| {
        let before = sentence.until(any);
        match before.positions().last() {
            Some(last) if last.sees(SHOW) || last.sees(FIND) => true,
            Some(last) if !last.sees("and|then|,|—") => false,
            _ => before.has(SHOW) || any.has(ACCEPTED),
        }
    })
}

/// "Find a matching of weight k", and "print the moves".
fn asks_for_one(sentence: Words) -> bool {
    sentence.positions().any(|mut words| {
        let is_built = words.sees("construct") && !sentence.has("will|we|can|he|she");
        let is_asked = words.take_any(&[FIND, SHOW])
            && !words.sees("a|the? minimum|maximum|total|single? number|integer|line|string");
        let names = |things| words.positions().take(5).any(|it| it.sees(things));
        let is_one = words.sees("a|an|one|some|such") && names(THINGS);
        is_built
            || is_asked
                && (is_one || names("steps|moves|swaps|operations") && !names("of|after|in"))
    })
}

/// "It can be shown that an answer always exists".
fn is_solvable(sentence: Words) -> bool {
    ["exists|exist", "answer|solution|such", "prove|proved|proven|shown|show|guaranteed|always"]
        .iter()
        .all(|it| sentence.has(it))
}

/// Whether an answer is more than one number, or one word such as `Yes` that the statement names.
fn has_parts(output: &[Words], samples: &[Sample]) -> bool {
    let is_named = |line: &str| {
        output.iter().flat_map(|it| it.tokens()).any(|it| it.text.eq_ignore_ascii_case(line))
    };
    let mut lines = samples.iter().flat_map(|it| &it.output).flat_map(|it| it.lines()).take(100);
    !lines.all(|line| line.parse::<f64>().is_ok() || is_named(line))
        || output.iter().any(|it| it.has("second|next|following|two line|lines|format"))
}
