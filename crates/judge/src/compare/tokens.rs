//! Finds the first difference between an answer and an output.

use bstr::ByteSlice;

use crate::text::excerpt;

/// The first token that differs, with its place in the output.
pub(super) fn difference(answer: &[u8], output: &[u8], tolerance: Option<f64>) -> Option<String> {
    if answer == output {
        return None;
    }
    let (mut expected, mut found) = (tokens(answer), tokens(output));
    loop {
        let ((line, column), expected, found) = match (expected.next(), found.next()) {
            (None, None) => return None,
            (Some((_, a)), Some((_, b))) if a == b || is_close(a, b, tolerance) == Some(true) => {
                continue;
            }
            (expected, Some((place, found))) => {
                (place, expected.map(|(_, token)| token), Some(found))
            }
            (Some((place, expected)), None) => (place, Some(expected), None),
        };
        let token = if column == 1 { String::new() } else { format!(", token {column}") };
        return Some(format!("line {line}{token}: {}", contrast(expected, found)));
    }
}

/// The first line that differs, shown from shortly before its first differing byte.
pub(super) fn exact_difference(answer: &[u8], output: &[u8]) -> Option<String> {
    if answer == output {
        return None;
    }
    let same = answer.iter().zip(output).take_while(|(a, b)| a == b).count();
    let line = answer[..same].iter().filter(|&&byte| byte == b'\n').count() + 1;
    let line_start = answer[..same].rfind_byte(b'\n').map_or(0, |at| at + 1);
    let start = line_start.max(same.saturating_sub(20));
    let [expected, found] = [answer, output].map(|text| {
        let rest = text[start..].lines_with_terminator().next()?;
        Some(rest[..rest.len().min(40)].replace("\n", "\\n").replace("\t", "\\t"))
    });
    Some(format!("line {line}: {}", contrast(expected.as_deref(), found.as_deref())))
}

fn contrast(expected: Option<&[u8]>, found: Option<&[u8]>) -> String {
    let [expected, found] = [expected, found].map(|text| match text {
        Some(text) => format!("`{}`", excerpt(text, 1, 80)),
        None => "the end of the output".to_owned(),
    });
    format!("expected {expected}, found {found}")
}

/// Each token with its line and its number in that line, both from 1.
fn tokens(text: &[u8]) -> impl Iterator<Item = ((usize, usize), &[u8])> {
    (1..).zip(text.lines()).flat_map(|(line, text)| {
        let tokens = text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
        (1..).zip(tokens).map(move |(column, token)| ((line, column), token))
    })
}

/// `None` where no tolerance applies.
fn is_close(expected: &[u8], found: &[u8], tolerance: Option<f64>) -> Option<bool> {
    let tolerance = tolerance?;
    let (expected_text, found_text) = (expected.to_str().ok()?, found.to_str().ok()?);
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite());
    let (expected, found) = (number(expected_text)?, number(found_text)?);

    // A count or an index must be exact, however large. A real number may print as `-0`.
    let is_integer = |text: &str| !text.contains(['.', 'e', 'E']);
    if is_integer(expected_text) && is_integer(found_text) {
        return Some(expected == 0.0 && found == 0.0);
    }
    Some((expected - found).abs() <= tolerance * expected.abs().max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_do_not_matter_and_everything_else_does() {
        let check = |answer: &str, output: &[u8]| difference(answer.as_bytes(), output, None);
        assert_eq!(check("a b\n", b"\n a\t\r\nb  "), None);
        for (output, expected) in [
            (&b"ab"[..], "line 1: expected `a`, found `ab`"),
            (b"a B", "line 1, token 2: expected `b`, found `B`"),
            (b"a", "line 1, token 2: expected `b`, found the end of the output"),
            (b"a b\nc", "line 2: expected the end of the output, found `c`"),
            (b"\x1b[1ma\xff b", "line 1: expected `a`, found `\\x1b[1ma\\xff`"),
        ] {
            assert_eq!(check("a b\n", output).as_deref(), Some(expected));
        }
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_only_for_real_numbers() {
        let accepts = |(answer, output): (&str, &str)| {
            difference(answer.as_bytes(), output.as_bytes(), Some(1e-6)).is_none()
        };
        let close = [("0.0", "1e-7"), ("1e9", "1000000500"), ("2", "2.0000001"), ("0", "-0")];
        let far = [("0.0", "2e-6"), ("1e9", "1000002000"), ("10000000", "10000001"), ("a", "A")];
        let not_numbers = [("1.0", "NaN"), ("1.0", "inf"), ("inf", "infinity"), ("1e999", "1.0")];
        assert_eq!(close.map(accepts), [true; 4]);
        assert_eq!(far.map(accepts), [false; 4]);
        assert_eq!(not_numbers.map(accepts), [false; 4]);
    }

    #[test]
    fn exact_shows_the_blank_that_differs() {
        let check = |output: &str| exact_difference(b"1\n2\n", output.as_bytes());
        assert_eq!(check("1\n2\n"), None);
        assert_eq!(check("1\n2 \n").unwrap(), "line 2: expected `2\\n`, found `2 \\n`");
        assert_eq!(check("1\r\n").unwrap(), "line 1: expected `1\\n`, found `1\\r\\n`");
        assert_eq!(check("1\n").unwrap(), "line 2: expected `2\\n`, found the end of the output");
    }
}
