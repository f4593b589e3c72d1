//! The user's shell, which is PowerShell or cmd: its words, and Ctrl-C.

use std::io;
use std::iter::repeat_n;

use shell_words::ParseError;

/// The keys that end what is typed or pasted.
pub const END_OF_INPUT: &str = "Enter, Ctrl-Z and Enter";

/// Between double quotes, one of the two shells would still act on these.
const SPECIAL: [char; 7] = ['$', '`', '%', '"', '“', '”', '„'];
/// PowerShell takes each of these for a single quote.
const APOSTROPHES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// The words of a PROGRAM or of a variable such as `CXX`. Quotes keep words together, and a
/// backslash is part of a path.
pub fn split_words(text: &str) -> Result<Vec<String>, ParseError> {
    // No argument holds a NUL, so that can stand in for a backslash.
    let words = shell_words::split(&text.replace('\\', "\0"))?;
    Ok(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

pub(crate) fn join_words(words: &[String]) -> String {
    let quoted = words.iter().map(|word| format!("'{}'", word.replace('\'', r#"'"'"'"#)));
    Vec::from_iter(quoted).join(" ")
}

/// A command to paste into the user's shell. It is the same for both, unless a word needs more
/// than double quotes or the first word needs any.
pub fn command_line(words: &[String]) -> String {
    // Only cmd sets this.
    let is_cmd = std::env::var_os("PROMPT").is_some();
    let mut words = words.to_vec();
    // PowerShell starts a command by its whole path, however it was typed.
    if let (Some(first), Ok(on_path)) = (words.first_mut(), which::which("cairn"))
        && on_path.as_os_str().eq_ignore_ascii_case(&*first)
    {
        "cairn".clone_into(first);
    }
    let line = Vec::from_iter(words.iter().map(|word| quoted(word, is_cmd))).join(" ");
    match is_cmd {
        true => with_carets(&line),
        false if line.starts_with(['"', '\'']) => format!("& {line}"),
        false => line,
    }
}

/// For cmd, an escaped quote ends a quotation too. The operators after it then need an escape.
fn with_carets(line: &str) -> String {
    let escaped = |part: &str| {
        "^&|<>".chars().fold(part.to_owned(), |part, c| part.replace(c, &format!("^{c}")))
    };
    let parts = line.split('"').enumerate();
    Vec::from_iter(parts.map(|(at, it)| if at % 2 == 0 { escaped(it) } else { it.into() }))
        .join("\"")
}

fn quoted(word: &str, is_cmd: bool) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || r"-_./\:=+".contains(c)) {
        return word.to_owned();
    }
    if !is_cmd && word.contains(SPECIAL) {
        let escaped = |c| repeat_n(c, 1 + usize::from(APOSTROPHES.contains(&c)));
        return format!("'{}'", String::from_iter(word.chars().flat_map(escaped)));
    }
    let (mut text, mut backslashes) = (String::from('"'), 0);
    for c in word.chars() {
        // Before a quote, and only there, a backslash must be doubled.
        match c {
            '"' => text.extend(repeat_n('\\', backslashes).chain(r#"\""#.chars())),
            // With a quote at each end, what lies between two of these is no variable's name.
            '%' => text.extend(repeat_n('\\', backslashes).chain(r#""%""#.chars())),
            _ => text.push(c),
        }
        backslashes = if c == '\\' { backslashes + 1 } else { 0 };
    }
    text.extend(repeat_n('\\', backslashes).chain(['"']));
    text
}

/// Calls `handler` on another thread at Ctrl-C, or when the console is closed.
pub fn on_interrupt(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}
