//! Numbers in a source that may be an infinity or the size of an array.

use crate::syntax::{Node, parse};
use crate::{Language, Slip};

const MODULI: [f64; 3] = [998_244_353.0, 1_000_000_007.0, 1_000_000_009.0];
/// No array is this long.
const LEAST_INFINITY: f64 = 5e8;
/// A smaller number counts something, such as directions, and is seldom got wrong.
const LEAST_SIZE: f64 = 8.0;

/// The value of an expression of numbers alone.
pub fn value(node: Node) -> Option<f64> {
    if let Some((left, operator, right)) = node.binary() {
        // A chain this long is no constant that anybody types.
        let (a, b) = (node.span().len() < 100).then(|| value(left).zip(value(right)))??;
        return match operator {
            "+" => Some(a + b),
            "-" => Some(a - b),
            "*" => Some(a * b),
            "**" => Some(a.powf(b)),
            "<<" => Some(a * b.exp2()),
            _ => None,
        };
    }
    match node.kind() {
        "parenthesized_expression" if node.span().len() < 100 => value(*node.parts().first()?),
        "cast_expression" if node.span().len() < 100 => value(node.field("value")?),
        _ => literal(node.text()).or_else(|| named(node.text())),
    }
}

fn literal(text: &str) -> Option<f64> {
    let text = Some(text).filter(|it| {
        it.len() < 40 && it.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
    })?;
    let digits = text.replace(['\'', '_'], "").to_lowercase();
    let digits = digits.trim_end_matches(['l', 'u']);
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => u64::from_str_radix(hexadecimal, 16).ok().map(|it| it as f64),
        None => digits.parse().ok(),
    }
}

fn named(text: &str) -> Option<f64> {
    Some(match text.strip_prefix("std::").unwrap_or(text) {
        "INT_MAX" | "INT32_MAX" | "Integer.MAX_VALUE" | "numeric_limits<int>::max()" => 2e9,
        "INT_MIN" | "INT32_MIN" | "Integer.MIN_VALUE" | "numeric_limits<int>::min()" => -2e9,
        "LLONG_MIN" | "LONG_MIN" | "INT64_MIN" | "Long.MIN_VALUE" => -9e18,
        "LLONG_MAX" | "LONG_MAX" | "INT64_MAX" | "Long.MAX_VALUE" | "sys.maxsize" => 9e18,
        "numeric_limits<long long>::max()" | "numeric_limits<ll>::max()" => 9e18,
        "math.inf" | "float('inf')" | "float(\"inf\")" => f64::MAX,
        _ => return None,
    })
}

/// What somebody might write for this constant. A number `is_a_size` if it has a name, or is the
/// length of an array.
pub fn smaller(
    text: &str,
    value: f64,
    is_a_size: bool,
    language: Language,
) -> Option<(Slip, String)> {
    if MODULI.contains(&value) {
        return None;
    }
    if value.abs() < LEAST_INFINITY {
        let size = if value < 1000.0 { value * 7.0 / 8.0 } else { value / 2.0 };
        return (is_a_size && value >= LEAST_SIZE)
            .then(|| (Slip::SmallerSize, size.floor().to_string()));
    }
    let (sign, is_long) = (if value < 0.0 { "-" } else { "" }, value.abs() > 5e9);
    let exponent = if is_long { 9 } else { 6 };
    // It keeps its type, since `min` needs two of one.
    let number = match language {
        Language::Python => format!("10**{exponent}"),
        _ if literal(text).is_some() && text.contains(['e', 'E']) && !text.contains('x') => {
            format!("1e{exponent}")
        }
        Language::Java if is_long => "1000000000L".to_owned(),
        _ if is_long => "1000000000LL".to_owned(),
        _ => "1000000".to_owned(),
    };
    Some((Slip::SmallerInfinity, format!("{sign}{number}")))
}

/// The value of a macro's text, which the parser leaves whole.
pub fn of_macro(text: &str) -> Option<f64> {
    let (source, language) = (&format!("int it = {text};"), Language::C);
    let tree = parse(source, language).filter(|tree| !tree.root_node().has_error())?;
    let declaration = *Node { inner: tree.root_node(), source, language }.parts().first()?;
    value(declaration.field("declarator")?.field("value")?)
}
