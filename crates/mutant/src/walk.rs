//! Visits a syntax tree, and keeps track of where each node stands.

use std::collections::HashSet;

use crate::syntax::{Node, parse};
use crate::{Language, Mutant, Part, constant, slips};

/// What is around a node.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// It is worked out when the program runs, and not by the compiler.
    pub is_at_run_time: bool,
    /// A number here is the length of an array, or the value of a named constant.
    pub is_a_size: bool,
    /// It is the start of a `for`.
    pub starts_a_loop: bool,
    /// It is an operand of arithmetic, so its type matters.
    pub is_an_operand: bool,
}

pub fn mutants(source: &str, language: Language) -> Vec<Mutant> {
    let Some(tree) = parse(source, language) else { return Vec::new() };
    let (mut mutants, mut assigned) = (Vec::new(), HashSet::new());
    let mut open = vec![(Node { inner: tree.root_node(), source, language }, Place::default())];
    while let Some((node, place)) = open.pop() {
        if let Some(parts) = live_parts(node) {
            open.extend(parts.into_iter().rev().map(|part| (part, place)));
            continue;
        }
        // In Python, the first assignment is no reset. Without it, the name does not exist.
        let target = node.parts().first().and_then(|it| it.assignment()).map(|it| it.0);
        let target = target.filter(|it| language == Language::Python && it.kind() == "identifier");
        let is_first = target.is_some_and(|it| assigned.insert(it.text()));
        for (slip, changed, replacement, part) in slips::at(node, place, is_first) {
            // Python needs no build, and a switch must not move the lines after it.
            let can_switch = language != Language::Python
                && place.is_at_run_time
                && !changed.text().contains('\n');
            let (line, part) = (
                changed.inner.start_position().row + 1,
                if can_switch { part } else { Part::Fixed },
            );
            mutants.push(Mutant { line, slip, span: changed.span(), replacement, part });
        }
        if constant::value(node).is_none() {
            open.extend(
                node.parts().into_iter().rev().map(|part| (part, within(node, part, place))),
            );
        }
    }
    mutants.sort_by_key(|it| (it.span.start, std::cmp::Reverse(it.span.end)));
    mutants
        .dedup_by(|one, other| (&one.span, &one.replacement) == (&other.span, &other.replacement));
    mutants
}

/// If a judge does not run all of a node, the parts that it does run. The rest helps with debugging.
fn live_parts(node: Node) -> Option<Vec<Node>> {
    if node.kind().contains("assert") || node.call().is_some_and(|it| it.0 == "assert") {
        return Some(Vec::new());
    }
    let line = node.text().lines().next().unwrap_or_default();
    let condition = node.field("condition").map_or("", Node::text);
    // Only the compiler's own names start with `_`, and the judge defines no other but one.
    let is_known =
        !line.contains(" _") && !line.contains("(_") && !line.contains(['&', '|', '<', '>', '=']);
    let is_set = line.contains("ONLINE_JUDGE") || condition.starts_with('1');
    let holds = is_set != (line.contains("ifndef") || condition.starts_with('!'));
    let other = node.field("alternative");
    let is_live = |part: &Node| other.is_some_and(|it| it.inner == part.inner) != holds;
    (is_known && node.kind().starts_with("preproc_if"))
        .then(|| node.parts().into_iter().filter(is_live).collect())
}

fn within(node: Node, part: Node, outer: Place) -> Place {
    let is = |field| node.field(field).is_some_and(|it| it.inner == part.inner);
    let head = || node.source.get(node.span().start..part.span().start).unwrap_or_default();
    let says = |words: &[&str]| head().split_whitespace().take(4).any(|word| words.contains(&word));
    let is_an_operand = node.binary().is_some_and(|it| ["+", "-", "*", "/", "<<"].contains(&it.1))
        || outer.is_an_operand && node.kind() == "parenthesized_expression";
    let mut place = Place { starts_a_loop: false, is_an_operand, ..outer };
    match node.kind() {
        "function_definition" | "method_declaration" | "constructor_declaration" => {
            place.is_at_run_time = is("body") && !says(&["constexpr", "consteval"]);
            place.is_a_size = false;
        }
        "declaration" | "field_declaration" => {
            place.is_at_run_time &= !says(&["constexpr", "static"]);
            place.is_a_size = says(&["const", "constexpr", "final"]);
        }
        "array_declarator" | "template_argument_list" => {
            place = Place { is_a_size: true, ..Place::default() }
        }
        "dimensions_expr" => place.is_a_size = true,
        "initializer_list" | "array_initializer" | "list" => place.is_a_size = false,
        "case_statement" if is("value") => place.is_at_run_time = false,
        "for_statement" => place.starts_a_loop = is("initializer") || is("init"),
        // `LIMIT = 200005`, and `[0] * 200005`.
        "assignment" => place.is_a_size = is("right") && !head().contains(char::is_lowercase),
        "binary_operator" => place.is_a_size |= head().starts_with('['),
        _ => {}
    }
    let passes_it_on = node.kind().contains("declara") || node.kind().contains("assignment");
    place.starts_a_loop |= outer.starts_a_loop && passes_it_on;
    place
}
