//! Sentences that describe the input or allow something, and demand nothing.

use super::promise::{is_open_promise, is_vague_promise};
use crate::token::{Kind, Words};

const ALLOWING: &str = "may|might|can|could|possible|possibly|not+necessarily|allowed|\
    not+guaranteed|won't+fit|not+fit|not+bounded|not+limited|hacks";
const DEMANDING: &str = "guaranteed+that|assume|only|at+most|at+least|cannot|can+not|reached|reach|\
    travel|get|but|up+to|may+not|might+not|not+allowed|possible+to|divided|fits|obtained|always|no|\
    exactly";
const DESCRIBING: &str = "format|formats|follow|follows|following|denotes|denote|denoting|\
    represents|represent|representing|describes|describe|described|description|descriptions|means|\
    meaning|indicates|corresponds|numbered|indexed|separated|refers|standard+input|is+the|are+the|\
    multiple|several|test+cases|constraints|type|types|see|quotes|independent|independently";
const LOOSE: &str = "may|might not be? necessarily? distinct|different|unique|connected|sorted|fit";
const UNLIMITED: &str =
    "no additional? bound|bounds|limit|limits|constraint|constraints|restriction|restrictions on";
const OF_INTEGERS: &str = "all|the|input|inputs|values|value|numbers|number|in|are|is|an|integers|\
    integer|given|numerical|numeric|of|every|each|other|except|for|and|,|_|coordinates|variables";

/// Whether a sentence plainly demands nothing of an input.
pub fn is_harmless(words: Words) -> bool {
    let is_index =
        |it: Words| it.tokens().get(1).is_some_and(|it| matches!(&*it.text, "i" | "j" | "k"));
    let bounds = || words.positions().filter(|it| it.sees("≤"));
    let has_bounds = bounds().count() > 2 * bounds().filter(|&it| is_index(it)).count();
    let promises = |it| is_vague_promise(it) && !it.sees("≤") || is_open_promise(it, &[], &[]);
    let allows = words.has(ALLOWING) && !words.has(DEMANDING) || words.has(LOOSE);
    let describes = words.has(DESCRIBING) && !words.positions().any(promises);
    let warns_of_overflow =
        words.has("64-bit|32-bit|bit+integer") && words.has("may|might|can|not|use|overflow");
    words.has(UNLIMITED)
        || warns_of_overflow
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
