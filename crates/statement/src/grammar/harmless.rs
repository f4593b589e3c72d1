//! Tells words that may promise something about the input from those that only describe it.

use crate::token::{Kind, Words};

/// Each of these promises something, unless the spec has one of the texts that go with it.
const PROMISES: [(&str, &[&str]); 10] = [
    (
        "guarantee|guaranteed|guarantees|always|never|must|cannot|exceed|exceeds|at+least|at+most|\
         no|none|not|doesn't|don't|valid|correct|only|exists|exist|random|randomly|encoded|\
         encrypted|hexadecimal|except|exactly|once|<|≤|≠|>|≥|∈|≡",
        &[],
    ),
    ("distinct|different|unique", &["distinct(", "permutation(", "!=", "simple(", "tree(", " < "]),
    ("permutation|permutations", &["permutation("]),
    ("tree|trees|forest", &["tree(", "< i", "<= i-1"]),
    (
        "connected+graph|connected+undirected|connected+weighted|connected+simple|is+connected",
        &["connected(", "tree("],
    ),
    (
        "simple+graph|simple+undirected|simple+directed|simple+connected|acyclic|bipartite|cactus|\
         planar",
        &["simple(", "acyclic(", "distinct("],
    ),
    (
        "sorted|increasing|decreasing|ascending|descending|non-decreasing|non-increasing|\
         chronological",
        &["sorted(", "[i+1]"],
    ),
    ("convex|polygon|clockwise|counterclockwise|counter-clockwise|collinear", &["convex("]),
    (
        "prime|coprime|palindrome|symmetric|balanced|regular",
        &["prime(", "gcd(", "balanced(", "[j][i]"],
    ),
    (
        "even+integer|odd+integer|even+number|odd+number|is+even|is+odd|even+length|odd+length|\
         divisible|multiple+of",
        &["%"],
    ),
];

const ALLOWING: &str = "may|might|can|could|possible|possibly|not+necessarily|allowed|\
    not+guaranteed|won't+fit|not+fit|not+bounded|not+limited|hacks";
const DEMANDING: &str = "guaranteed+that|assume|only|at+most|at+least|cannot|can+not|reached|reach|\
    travel|get|obtained|always|no|exactly";
const DESCRIBING: &str = "format|formats|follow|follows|following|denotes|denote|denoting|\
    represents|represent|representing|describes|describe|described|description|descriptions|means|\
    meaning|indicates|corresponds|numbered|indexed|separated|refers|standard+input|is+the|are+the|\
    multiple|several|test+cases|constraints|type|types|see|quotes|independent|independently";
const UNLIMITED: [&str; 2] = [
    "no additional? bound|bounds|limit|limits|constraint|constraints|restriction|restrictions on",
    "64-bit|32-bit|bit+integer",
];
const OF_INTEGERS: &str = "all|the|input|inputs|values|value|numbers|number|in|are|is|an|integers|\
    integer|given|numerical|numeric|of|every|each|other|except|for|and|,|_|coordinates|variables";

/// Whether the next word promises something that the lines of the `spec` do not say.
/// Of the story, only what is said about the structure counts.
pub fn promised(words: Words, spec: &[&str], is_story: bool) -> bool {
    let is_open = |(pattern, signs): &(&str, &[&str])| {
        words.sees(pattern) && !signs.iter().any(|sign| spec.iter().any(|line| line.contains(sign)))
    };
    let is_idle = words.sees("only line|integer|one|a|the")
        || words.sees("not necessarily")
        || words.sees("no spaces|whitespaces|separators|leading");
    !is_idle && PROMISES[usize::from(is_story)..].iter().any(is_open)
}

/// Whether a sentence plainly demands nothing of an input.
pub fn is_harmless(words: Words) -> bool {
    let is_index =
        |it: Words| it.tokens().get(1).is_some_and(|it| matches!(&*it.text, "i" | "j" | "k"));
    let bounds = || words.positions().filter(|it| it.sees("≤"));
    let has_bounds = bounds().count() > 2 * bounds().filter(|&it| is_index(it)).count();
    let allows = words.has(ALLOWING) && !words.has(DEMANDING);
    let describes = words.has(DESCRIBING)
        && !words.positions().any(|it| promised(it, &[], false) && !it.sees("≤"));
    UNLIMITED.iter().any(|it| words.has(it))
        || is_about_integers(words)
        || (allows || describes) && !has_bounds
}

/// "All values in the input are integers", as a spec assumes.
fn is_about_integers(words: Words) -> bool {
    let belongs = |it: Words| {
        let is_excepted = words.has("except") && !it.sees_kind(Kind::Word);
        it.sees(OF_INTEGERS) || it.sees_kind(Kind::Name) || is_excepted
    };
    words.has("integers|integer") && words.positions().all(belongs)
}
