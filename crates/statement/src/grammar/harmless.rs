//! Sentences that describe the input or allow something, and demand nothing.

use super::promise::{is_open_promise, is_vague_promise};
use crate::token::{Kind, Words};

const ALLOWING: &str = "may|might|can|could|possible|possibly|not+necessarily|allowed|\
    not+guaranteed|doesn't+have+to|does+not+have+to";
/// What a spec allows unless it says otherwise. "Can" with anything else may well be a promise.
const FREEDOMS: &str = "equal|same|coincide|duplicates|repeat|repeated|intersect|overlap|share|\
    multiple|several|more+than+one|both|loops|self-loops|cycles|disconnected|leading|arbitrary|\
    arbitrarily|any+order|empty|negative|starts+with|replaced";
/// A freedom comes within so many words of what allows it.
const REACH: usize = 10;
const DEMANDING: &str = "guaranteed+that|assume|only|at+most|at+least|cannot|can+not|but|up+to|\
    may+not|might+not|not+allowed|possible+to|always|no|exactly|made|make|into";
pub const LOOSE: [&str; 2] = [
    "may|might not be? necessarily? distinct|different|unique|connected|sorted",
    "not+necessarily|doesn't+have+to|does+not+have+to be? pairwise? distinct|different|unique|\
     connected|sorted",
];
const UNLIMITED: [&str; 3] = [
    "no additional? bound|bounds|limit|limits|constraint|constraints|restriction|restrictions on",
    "not bounded|limited",
    "not guaranteed",
];
const VERBS: &str = "is|are|has|have|contains|contain|must|will|does|doesn't|may|might|can";
/// These announce what comes next, or how it is written.
const ANNOUNCING: &str = "format|formats|forms|follow|follows|following|describes|describe|\
    description|descriptions|numbered|indexed|separated|standard+input|types|hacks|quotes|\
    independent|independently";
/// These say what a value stands for.
const EXPLAINING: &str = "denotes|denote|denoting|represents|represent|representing|means|meaning|\
    indicates|corresponds|refers|is+the|are+the|see";
const OF_INTEGERS: &str = "all|the|input|inputs|values|value|numbers|number|in|are|is|an|integers|\
    integer|given|numerical|numeric|of|every|each|other|except|for|and|,|_|coordinates|variables";

/// Whether a sentence of prose plainly demands nothing of an input.
pub fn is_harmless(words: Words) -> bool {
    is_harmless_constraint(words) || words.has(EXPLAINING) && !may_promise(words)
}

/// The same for an item in a list of constraints. Nobody explains a value there, so "M and D
/// represent a date" is a promise.
pub fn is_harmless_constraint(words: Words) -> bool {
    let is_heading =
        words.has("constraints") && words.positions().last().is_some_and(|it| it.sees(":"));
    let is_of_cases = words.has("test+cases") && (words.sees("let") || !words.has("sum|total"));
    (words.has(ANNOUNCING) || is_heading || is_of_cases) && !may_promise(words)
        || is_about_integers(words)
        || clauses(words).into_iter().all(allows)
}

fn may_promise(words: Words) -> bool {
    let promises = |it| is_vague_promise(it) && !it.sees("≤") || is_open_promise(it, &[], &[]);
    has_bounds(words) || words.positions().any(promises)
}

/// The range of an index is no bound.
fn has_bounds(words: Words) -> bool {
    let is_index =
        |it: Words| it.tokens().get(1).is_some_and(|it| matches!(&*it.text, "i" | "j" | "k"));
    let bounds = || words.positions().filter(|it| it.sees("≤"));
    bounds().count() > 2 * bounds().filter(|&it| is_index(it)).count()
}

/// One clause may allow something, and the next demand something.
fn clauses(mut words: Words) -> Vec<Words> {
    let mut clauses = Vec::new();
    let parts = |before: Words, after: Words| {
        after.sees(",+and|;|but|though|although|however|yet")
            || after.sees("and|,|while")
                && before.has(VERBS)
                && after.has(VERBS)
                && !after.sees(", so")
    };
    while let Some(end) = words.positions().skip(1).find(|&it| parts(words.until(it), it)) {
        clauses.push(words.until(end));
        words = end;
    }
    clauses.push(words);
    clauses
}

/// Whether it only says what an input may be like.
pub fn allows(clause: Words) -> bool {
    let frees =
        |it: Words| it.sees(ALLOWING) && it.positions().take(REACH).any(|it| it.sees(FREEDOMS));
    let only_frees = |it: Words| it.positions().any(frees) && !it.has(DEMANDING);
    let is_loose = |mut rest: Words| {
        rest.take_any(&LOOSE) && (!rest.has("and|with|,") || only_frees(rest) && !has_bounds(rest))
    };
    let is_free = only_frees(clause) || clause.positions().any(is_loose);
    let warns_of_overflow = clause.has("64-bit|32-bit|bit+integer")
        && clause.has("not+fit|won't+fit|overflow|may+exceed|might+exceed|can+exceed");
    is_free && !has_bounds(clause) || warns_of_overflow || clause.has_any(&UNLIMITED)
}

/// "All values in the input are integers", as a spec assumes.
fn is_about_integers(words: Words) -> bool {
    let belongs = |it: Words| {
        let is_excepted = words.has("except") && !it.sees_kind(Kind::Word);
        it.sees(OF_INTEGERS) || it.sees_kind(Kind::Name) || is_excepted
    };
    words.has("integers|integer") && words.positions().all(belongs)
}
