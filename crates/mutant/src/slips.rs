//! What somebody could have written in the place of one node.

use crate::syntax::Node;
use crate::walk::Place;
use crate::{Language, Part, Slip, constant};

/// The kind of mistake, the node that changes, its new text, and what kind of part that is.
pub type Change<'a> = (Slip, Node<'a>, String, Part);

const COMPARISONS: [(&str, &str); 6] =
    [("<", "<="), ("<=", "<"), (">", ">="), (">=", ">"), ("==", "!="), ("!=", "==")];
const TYPES: [&str; 6] = [
    "sized_type_specifier",
    "primitive_type",
    "type_identifier",
    "integral_type",
    "floating_point_type",
    "preproc_arg",
];
/// Each narrow type, after the usual names of the types that are one step wider.
const NARROWER: [(&[&str], &str); 5] = [
    (&["long long", "long long int", "long", "int64_t", "ll", "LL", "lint", "i64"], "int"),
    (&["unsigned long long", "uint64_t", "ull", "ULL", "u64"], "unsigned"),
    (&["__int128", "__int128_t", "i128"], "long long"),
    (&["long double", "ld"], "double"),
    (&["double"], "float"),
];
const RESETS: [&str; 4] = ["clear", "memset", "fill", "assign"];
const START_VALUES: [&str; 9] =
    ["true", "false", "True", "False", "None", "[]", "{}", "\"\"", "-1"];
/// The usual names of a macro for a loop, in lower case.
const LOOPS: [&str; 5] = ["rep", "for", "forn", "fore", "rep1"];

/// A statement `is_first` if it is the first to give its variable a value.
pub fn at(node: Node, place: Place, is_first: bool) -> Vec<Change> {
    let of_any_node =
        [of_constant(node, place), of_type(node), of_branch(node), of_statement(node, is_first)];
    of_any_node.into_iter().flatten().chain(of_operator(node, place)).chain(of_loop(node)).collect()
}

fn of_constant(node: Node, place: Place) -> Option<Change> {
    let (text, is_a_macro) = (node.code(), node.kind() == "preproc_arg");
    let value = if is_a_macro { constant::of_macro(text) } else { constant::value(node) }?;
    if place.starts_a_loop {
        return Some((Slip::OffByOne, node, (value + 1.0).to_string(), Part::Expression));
    }
    let (slip, smaller) =
        constant::smaller(text, value, place.is_a_size || is_a_macro, node.language)?;
    Some((slip, node, smaller, if place.is_a_size { Part::Fixed } else { Part::Expression }))
}

fn of_type(node: Node) -> Option<Change> {
    let name = Vec::from_iter(node.code().split_whitespace().take(4)).join(" ");
    let (_, narrower) =
        NARROWER.iter().find(|it| TYPES.contains(&node.kind()) && it.0.contains(&&*name))?;
    Some((Slip::NarrowerType, node, (*narrower).to_owned(), Part::Fixed))
}

/// A special case that nobody thought of.
fn of_branch(node: Node) -> Option<Change> {
    let condition = node
        .field("condition")
        .filter(|_| node.kind() == "if_statement" && node.field("alternative").is_none())?;
    let (condition, never) = match node.language {
        Language::Python => (condition, "False"),
        Language::C => (*condition.parts().first()?, "0"),
        Language::Cpp | Language::Java => (*condition.parts().last()?, "false"),
    };
    // Without these the program would not start, or would never end.
    let is_vital = condition.text().contains("__name__") || node.text().contains("scanf");
    (!is_vital && condition.kind() != "declaration")
        .then(|| (Slip::LostCondition, condition, never.to_owned(), Part::Expression))
}

fn of_statement(node: Node, is_first: bool) -> Option<Change> {
    let [expression] = Some(node).filter(|it| it.kind() == "expression_statement")?.parts()[..]
    else {
        return None;
    };
    let is_a_start =
        |value: Node| constant::value(value).is_some() || START_VALUES.contains(&value.text());
    let slip = match expression.assignment() {
        Some((_, "%=", _)) => Slip::LostModulus,
        Some((_, "=", value)) if is_a_start(value) && !is_first => Slip::LostReset,
        _ => RESETS.contains(&expression.call()?.0).then_some(Slip::LostReset)?,
    };
    let nothing = if node.language == Language::Python { "pass" } else { ";" };
    Some((slip, node, nothing.to_owned(), Part::Statement))
}

fn of_operator(node: Node, place: Place) -> Vec<Change> {
    let Some((left, operator, right)) = node.binary().filter(|_| constant::value(node).is_none())
    else {
        return Vec::new();
    };
    let (a, b) = (left.text(), right.text());
    let becomes = |slip, text: &str| (slip, node, text.to_owned(), Part::Expression);
    // Both sides of a switch get the wider type, which would hide what the narrower one does.
    let loses_right = |slip| {
        let may_narrow = place.is_an_operand && b != "1";
        (slip, node, a.to_owned(), if may_narrow { Part::Fixed } else { Part::Expression })
    };
    match operator {
        _ if a == "__name__" => Vec::new(),
        _ if let Some((_, other)) = COMPARISONS.iter().find(|it| it.0 == operator) => {
            vec![becomes(Slip::Comparison, &format!("{a} {other} {b}"))]
        }
        "+" | "-" if constant::value(right) == Some(1.0) => vec![loses_right(Slip::OffByOne)],
        "&&" | "||" | "and" | "or" => {
            vec![becomes(Slip::LostCondition, a), becomes(Slip::LostCondition, b)]
        }
        "%" if constant::value(right).is_none_or(|it| it > 100.0) && left.kind() != "string" => {
            vec![loses_right(Slip::LostModulus)]
        }
        "//" => vec![becomes(Slip::NarrowerType, &format!("int({a} / {b})"))],
        // The `1LL` that makes a product or a shift wide.
        "*" | "<<" => {
            let is_wide = |it: &Node| {
                it.text().ends_with(['l', 'L']) && constant::value(*it).is_some_and(|it| it < 2e9)
            };
            let narrowed = |it: Node| {
                (
                    Slip::NarrowerType,
                    node,
                    node.with(it, it.text().trim_end_matches(['l', 'L'])),
                    Part::Fixed,
                )
            };
            [left, right].into_iter().filter(is_wide).map(narrowed).collect()
        }
        _ => Vec::new(),
    }
}

/// `range(n)` and `rep(i, n)` hide their comparison.
fn of_loop(node: Node) -> Vec<Change> {
    let moved = |bound: Node, by: &str| {
        let is_plain = bound.parts().is_empty()
            || bound.call().is_some()
            || bound.binary().is_some_and(|it| "+-*//".contains(it.1));
        if is_plain { format!("{} {by}", bound.text()) } else { format!("({}) {by}", bound.text()) }
    };
    let in_range =
        |bound, text: String| (Slip::OffByOne, node, node.with(bound, &text), Part::Fixed);
    let Some((name, arguments)) = node.call() else { return Vec::new() };
    match (name, &arguments[..]) {
        ("range", &[end]) => {
            vec![in_range(end, moved(end, "- 1")), in_range(end, format!("1, {}", end.text()))]
        }
        ("range", &[start, end]) => {
            vec![in_range(end, moved(end, "- 1")), in_range(start, moved(start, "+ 1"))]
        }
        (_, &[_, .., end]) if LOOPS.contains(&&*name.to_lowercase()) => {
            vec![(Slip::OffByOne, end, moved(end, "- 1"), Part::Expression)]
        }
        _ => Vec::new(),
    }
}
