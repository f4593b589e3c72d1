//! In pasted text, nothing marks the end of a sample's output. An explanation or a menu may follow.

use super::drawn::letters;

/// No statement shows a longer output.
const MOST_LINES: usize = 1000;

/// The parts of a statement that tell which words an output can have.
pub struct Vocabulary {
    /// Its Output section, and the inputs of its samples.
    pub of_outputs: String,
    pub of_the_story: String,
}

pub fn without_button<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    &lines[lines.iter().take_while(|it| matches!(it.trim(), "" | "Copy")).count()..]
}

/// Words such as `Submit`.
fn capitalised(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| {
        matches!(word.as_bytes(), [b'A'..=b'Z', rest @ ..] if rest.len() > 1 && rest.iter().all(u8::is_ascii_lowercase))
    })
}

/// Whether it is part of a sentence, or of a formula that was cut into lines.
fn is_prose(line: &str) -> bool {
    let words =
        line.split(' ').filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
    let is_worded = words.count() > 0 && line.contains(' ') && line.ends_with(['.', ':', ',', ' ']);
    let ends_a_sentence =
        line.strip_suffix('.').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_digit()));
    let meets_a_formula =
        line.ends_with(' ') && matches!(line.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]);
    !line.is_ascii()
        || is_worded
        || ends_a_sentence
        || meets_a_formula
        || matches!(line, "," | "(" | "=")
}

/// Where an explanation starts that starts with a formula. That comes twice: a token to a line, and
/// then as it is drawn.
fn start_of_copy(lines: &[&str], prose: usize) -> Option<usize> {
    let drawn = (prose..lines.len())
        .find(|&at| lines[at].contains(' ') || lines[at].len() > 1 && lines[at].ends_with('.'))?;
    let rest = Vec::from_iter(lines[drawn..].iter().take(100).flat_map(|line| letters(line)));
    let is_copy = |&start: &usize| rest.starts_with(&letters(&lines[start..drawn].concat()));
    (drawn.saturating_sub(100)..drawn.min(prose + 1)).find(is_copy)
}

impl Vocabulary {
    /// The output at the start of `lines`, unless nobody can say where it ends.
    pub fn output(&self, lines: &[&str]) -> Option<String> {
        let lines = without_button(lines);
        let is_foreign = |word: &str| !self.of_outputs.contains(word) && !lines[0].contains(word);
        let is_other = |line: &&str| is_prose(line) || capitalised(line).any(is_foreign);
        let end = match lines.iter().take(MOST_LINES).position(is_other) {
            None => lines.len(),
            Some(other) if self.starts_a_sentence(lines[other]) => other,
            Some(other) => start_of_copy(lines, other)
                .or(lines[..other].iter().position(|it| it.is_empty()))?,
        };
        Some(lines[..end].join("\n")).filter(|_| end > 0 || lines.is_empty())
    }

    /// A name from the story does not, as it may well be an answer.
    fn starts_a_sentence(&self, line: &str) -> bool {
        let story = &self.of_the_story;
        let is_a_name =
            !line.contains(' ') && story.contains(line) && !story.lines().any(|it| it == line);
        matches!(line.as_bytes(), [b'A'..=b'Z', b'a'..=b'z' | b' ', ..]) && !is_a_name
    }
}
