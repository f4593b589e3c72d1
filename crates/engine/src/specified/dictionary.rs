//! Reads the numbers and words out of a source, in any of the usual languages.

use std::collections::BTreeSet;

use spec::Dictionary;

/// A table in the source must not crowd out its few telling numbers, which tend to come first.
const MOST_ENTRIES: usize = 200;
const LONGEST_WORD: usize = 32;

/// The literals of the `sources`. A constant such as `1e9 + 7` or `1 << 20` counts with its value.
pub fn dictionary<'a>(sources: impl IntoIterator<Item = &'a [u8]>) -> Dictionary {
    let (mut numbers, mut words) = (BTreeSet::new(), BTreeSet::new());
    for source in sources {
        let text = String::from_utf8_lossy(source);
        for (at, letter) in text.char_indices() {
            let is_in_a_name =
                text[..at].ends_with(|it: char| it.is_alphanumeric() || "_.".contains(it));
            match letter {
                '0'..='9' if !is_in_a_name && numbers.len() < MOST_ENTRIES => {
                    numbers.extend(values(&text[at..]));
                }
                '"' | '\'' if words.len() < MOST_ENTRIES => words.extend(word(&text[at..], letter)),
                _ => {}
            }
        }
    }
    Dictionary { numbers: numbers.into_iter().collect(), words: words.into_iter().collect() }
}

/// The number that `text` starts with, and the value after each operation that follows it.
fn values(text: &str) -> impl Iterator<Item = i128> {
    std::iter::successors(power(text), |&(value, rest)| operate(value, rest)).map(|it| it.0).take(4)
}

/// Applies the operation that `text` starts with to `value`.
fn operate(value: i128, text: &str) -> Option<(i128, &str)> {
    let text = text.trim_start_matches([' ', ')']);
    let sign = ["<<", "*", "+", "-"].into_iter().find(|sign| text.starts_with(sign))?;
    let (operand, rest) = power(text[sign.len()..].trim_start())?;
    let result = match sign {
        "<<" => value.checked_mul(2_i128.checked_pow(operand.try_into().ok()?)?),
        "*" => value.checked_mul(operand),
        "+" => value.checked_add(operand),
        _ => value.checked_sub(operand),
    };
    Some((result?, rest))
}

/// A literal, or one raised to another with `**`.
fn power(text: &str) -> Option<(i128, &str)> {
    let (base, rest) = literal(text)?;
    match rest.trim_start().strip_prefix("**").and_then(|rest| literal(rest.trim_start())) {
        Some((power, rest)) => Some((base.checked_pow(power.try_into().ok()?)?, rest)),
        None => Some((base, rest)),
    }
}

/// A whole number such as `1_000`, `0x3f3f`, `2e5` or `7LL`, and the text after it.
fn literal(text: &str) -> Option<(i128, &str)> {
    let end = text.find(|it: char| !it.is_ascii_alphanumeric() && !"_'.".contains(it));
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let digits = word.trim_end_matches(['l', 'L', 'u', 'U']).replace(['_', '\''], "");
    let real = || digits.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && *it < 1e30);
    let value = match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hex) => i128::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok().or_else(|| real().map(|real| real as i128)),
    };
    Some((value?, rest))
}

/// What stands between the `quote` that `text` starts with and the next, if it could be in an input.
fn word(text: &str, quote: char) -> Option<Vec<u8>> {
    let rest = &text.as_bytes()[1..];
    let word = &rest[..rest.iter().take(LONGEST_WORD + 1).position(|&it| it == quote as u8)?];
    (!word.is_empty() && word.iter().all(u8::is_ascii_graphic)).then(|| word.to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_are_read_as_their_languages_spell_them() {
        let source =
            "M=1e9+7; a[(1<<20)+5], x2 = 0x3B9ACA01, 998'244'353LL; 2*10**5+2; 1.5 '#' \"snuke\"";
        let Dictionary { numbers, words } = dictionary([source.as_bytes()]);
        for number in [1_000_000_007, 1_048_581, 1_000_000_001, 998_244_353, 200_000, 200_002] {
            assert!(numbers.contains(&number), "{number} in {numbers:?}");
        }
        assert!(words.contains(&b"snuke".to_vec()) && words.contains(&b"#".to_vec()));
        assert_eq!(dictionary([&b"x2 1.5 a.7 1e999 \xff\" "[..]]), Dictionary::default());
    }
}
