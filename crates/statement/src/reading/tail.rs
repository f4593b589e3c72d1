//! The words that follow the values of a line, as in "n integers a_i, from smallest to largest".
//!
//! There is no end to the ways of restricting a value there, so only what plainly explains is trusted.

use crate::formula::{Term, name};
use crate::grammar::allows;
use crate::layout::Layout;
use crate::layout::prose::Remark;
use crate::token::{Kind, Words};

/// These say only how the values are written.
const SPACING: [&str; 2] = [
    "and|separated|divided|by|space|spaces|whitespace|whitespaces|one|per|line|each|characters|\
     letters|symbols|digits|decimal|respectively|inclusive|followed|then|follow|listed|written|on|\
     separate|exactly|spaced|containing|consisting",
    "with|without a|any? single? space|spaces|whitespace|whitespaces",
];
/// Each of these starts to say what the values stand for.
const NAMING: [&str; 4] = [
    "which|that|it|each? represent|represents|mean|means|denote|denotes|describe|describes|define|\
     defines|indicate|indicates|determine|determines|specify|specifies|correspond|corresponds",
    "which|that? is|are|equals the",
    "standing|saying|defining|being|elements|coordinates|sizes|number|length|for|as+described|the",
    "in|with the? following? format|form",
];

/// Whether the `unread` words of a `remark` may restrict its values.
pub fn may_restrict(remark: &Remark, unread: &[Words], layout: &Layout) -> bool {
    let is_of_subject = |it: &Words| {
        let meant = name(&mut { *it }).map(|name| layout.references(&Term::Name(name)));
        meant.iter().flatten().any(|it| remark.subject.contains(&it.id))
    };
    let is_a_name = |it: &Words| it.sees_kind(Kind::Name);
    let start = match remark.is_gloss {
        true => remark.words.sees("that|which").then_some(0),
        false => unread.iter().position(is_of_subject).or(unread.iter().position(is_a_name)),
    };
    let tail = start.filter(|_| !remark.subject.is_empty()).map_or(&[][..], |at| &unread[at..]);
    // In pasted text, the last name of `d1, …, dn` looks like a word.
    let ends_a_run = |it: &Words| {
        tail.iter().copied().any(|mut rest| rest.take("… ,?") && rest.tokens() == it.tokens())
    };
    let first = tail
        .iter()
        .find(|it| it.sees_kind(Kind::Word) && !it.sees_any(&SPACING) && !ends_a_run(it));
    first.is_some_and(|&it| it.sees("the same") || !it.sees_any(&NAMING) && !allows(it))
}
