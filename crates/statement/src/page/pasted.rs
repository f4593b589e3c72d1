//! Text that was copied from a browser. Only its headings and line ends show its parts.

use super::drawn::{with_scripts, without_copies};
use super::sample::{Vocabulary, without_button};
use super::unflatten::Unflattener;
use super::{Page, Paragraph, Section};

type Symptom = fn(&str) -> bool;

/// What copying has damaged beyond repair.
const UNREADABLE: [(Symptom, &str); 2] = [
    (
        |text| text.lines().any(is_table),
        "The samples stand side by side, so the text does not show where each input ends.",
    ),
    (
        |text| text.contains("\\le") && !text.contains(['$', '`']) && !text.contains("\\("),
        "The formulas are mixed up with their LaTeX.",
    ),
];

fn is_table(line: &str) -> bool {
    line.starts_with("Sample Input") && line.contains("Sample Output")
}

pub fn page(text: &str) -> Page {
    // Codeforces has no blank between this label and its number.
    let text = text.replace(" limit per test", " limit per test ");
    let mut sections = vec![(Section::Legend, Vec::new())];
    for line in text.lines() {
        let last = sections.len() - 1;
        match is_table(line).then_some(Section::Other).or(Section::headed(line, sections[last].0)) {
            Some(section) => sections.push((section, Vec::new())),
            None => sections[last].1.push(line),
        }
    }
    let is_sample = |section| matches!(section, Section::SampleInput(_) | Section::SampleOutput(_));
    let mended = sections.iter().map(|(section, lines)| match is_sample(*section) {
        true => String::new(),
        false => with_scripts(&without_copies(lines)),
    });
    let mended = Vec::from_iter(mended);
    let mut unflattener = Unflattener::new(&mended.concat());
    let mut page = Page::with_limits(&Vec::from_iter(text.lines()));
    let text_of = |wanted: fn(Section) -> bool| {
        let parts = sections.iter().filter(|(section, _)| wanted(*section));
        parts
            .map(|(_, lines)| {
                lines.join(
                    "
",
                ) + "
"
            })
            .collect()
    };
    let vocabulary = Vocabulary {
        of_outputs: text_of(|it| matches!(it, Section::Output | Section::SampleInput(_))),
        of_the_story: text_of(|it| it == Section::Legend),
    };
    for ((section, lines), text) in sections.iter().zip(&mended) {
        page.open(*section);
        let paragraphs = match section {
            Section::SampleInput(_) => vec![Paragraph::Block(without_button(lines).join("\n"))],
            Section::SampleOutput(_) => {
                Vec::from_iter(vocabulary.output(lines).map(Paragraph::Block))
            }
            Section::Input => with_formats(text, &mut unflattener),
            _ => joined(text).map(|line| Paragraph::Prose(unflattener.prose(&line))).collect(),
        };
        paragraphs.into_iter().for_each(|paragraph| page.add(*section, paragraph));
        let doubts = std::mem::take(&mut unflattener.doubts);
        page.doubts.extend(
            doubts.into_iter().filter(|_| matches!(section, Section::Input | Section::Constraints)),
        );
    }
    page.notes.extend(unflattener.note());
    page.notes.extend(
        UNREADABLE
            .iter()
            .filter(|it| it.0(&text))
            .map(|it| format!("{} Save the page as HTML instead.", it.1)),
    );
    page
}

/// The paragraphs of a text in which a line may also end just before or after a formula.
fn joined(text: &str) -> impl Iterator<Item = String> {
    let mut paragraphs = vec![String::new()];
    for line in text.lines() {
        let last = paragraphs.len() - 1;
        let before = &paragraphs[last];
        let is_wrapped = before.ends_with(|c: char| c.is_alphabetic() || c == ',')
            && line
                .split(' ')
                .next()
                .is_some_and(|word| word.len() > 2 && word.chars().all(char::is_lowercase));
        let goes_on = before.ends_with([' ', '(', '-'])
            && !before.trim_end().ends_with(['.', ':'])
            && !line.is_empty()
            || line.starts_with([' ', '\u{a0}', ',', '.', ')', ';', ':', '-'])
                && !line.starts_with("- ")
                && !line.starts_with("  ");
        match (goes_on, is_wrapped) {
            (true, _) => paragraphs[last] += line,
            (_, true) => paragraphs[last] += &format!(" {line}"),
            _ => paragraphs.push(line.to_owned()),
        }
    }
    paragraphs.into_iter().filter(|paragraph| !paragraph.trim().is_empty())
}

/// A format has no words, and follows a sentence that announces it.
fn with_formats(text: &str, unflattener: &mut Unflattener) -> Vec<Paragraph> {
    let (mut paragraphs, mut is_announced) = (Vec::new(), false);
    for chunk in text.split("\n\n") {
        let mut block: Option<String> = None;
        for line in
            joined(&chunk.replace("⋮ \n", "⋮\n").replace("\n:", "\n⋮").replace("\n...", "\n⋮"))
        {
            let is_word =
                |word: &&str| word.len() > 2 && word.chars().all(|c| c.is_ascii_lowercase());
            if is_announced && line.split(' ').filter(is_word).count() < 2 {
                *block.get_or_insert_default() += &(unflattener.format(&line) + "\n");
                continue;
            }
            is_announced = line.contains("format") || line.contains("follow");
            paragraphs.extend(block.take().map(Paragraph::Block));
            paragraphs.push(Paragraph::Prose(unflattener.prose(&line)));
        }
        paragraphs.extend(block.map(Paragraph::Block));
    }
    paragraphs
}
