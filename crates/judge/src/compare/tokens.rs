//! Finds the first difference between an answer and an output.

use bstr::ByteSlice;

use super::Rules;
use crate::text::excerpt;

/// The first difference that matters under `rules`, with its place in the output.
pub(super) fn difference(answer: &[u8], output: &[u8], rules: &Rules) -> Option<String> {
    if answer == output {
        return None;
    }
    let blanks = || rules.exact_blanks.then(|| blank_difference(answer, output))?;
    token_difference(answer, output, rules).or_else(blanks)
}

fn token_difference(answer: &[u8], output: &[u8], rules: &Rules) -> Option<String> {
    let (mut expected, mut found) = (tokens(answer), tokens(output));
    loop {
        let ((line, column), expected, found) = match (expected.next(), found.next()) {
            (None, None) => return None,
            (Some((_, a)), Some((_, b))) if rules.accept(a, b) => continue,
            (expected, Some((place, found))) => {
                (place, expected.map(|(_, token)| token), Some(found))
            }
            (Some((place, expected)), None) => (place, Some(expected), None),
        };
        let token = if column == 1 { String::new() } else { format!(", token {column}") };
        return Some(format!("line {line}{token}: {}", contrast(expected, found)));
    }
}

/// The tokens already match, so the output should be its own tokens with the answer's blanks.
fn blank_difference(answer: &[u8], output: &[u8]) -> Option<String> {
    let mut found = tokens(output).map(|(_, token)| token);
    let runs = answer.chunk_by(|a, b| is_blank(a) == is_blank(b));
    let expected = runs.filter_map(|run| if is_blank(&run[0]) { Some(run) } else { found.next() });
    exact_difference(&bstr::concat(expected), output)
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
        let tokens = text.split(is_blank).filter(|token| !token.is_empty());
        (1..).zip(tokens).map(move |(column, token)| ((line, column), token))
    })
}

/// What `isspace` in C accepts: a space, tab, LF, VT, FF or CR.
fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blanks_do_not_matter_and_everything_else_does() {
        let check =
            |answer: &str, output: &[u8]| difference(answer.as_bytes(), output, &Rules::default());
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
    fn exact_blanks_leave_the_other_rules_in_force() {
        let rules = Rules { exact_blanks: true, ignore_case: true, ..Rules::default() };
        let check = |output: &str| difference(b"a b\n", output.as_bytes(), &rules);
        assert_eq!(check("A B\n"), None);
        assert_eq!(check("A  B\n").unwrap(), "line 1: expected `A B\\n`, found `A  B\\n`");
        assert!([" a b\n", "a b", "a\nb\n", "a c\n"].map(check).iter().all(Option::is_some));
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
