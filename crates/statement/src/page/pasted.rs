//! Text that was copied from a browser. Only its headings and line ends show its parts.

use super::drawn::{with_scripts, without_copies};
use super::unflatten::Unflattener;
use super::{Page, Paragraph, Section, has_several_problems};

pub fn page(text: &str) -> Page {
    // Codeforces has no blank between this label and its number.
    let text = text.replace(" limit per test", " limit per test ");
    let mut sections = vec![(Section::Legend, Vec::new())];
    for line in text.lines() {
        let last = sections.len() - 1;
        match Section::headed(line, sections[last].0) {
            Some(section) => sections.push((section, Vec::new())),
            None => sections[last].1.push(line),
        }
    }
    let is_sample = |section| matches!(section, Section::SampleInput | Section::SampleOutput);
    let mended = sections.iter().map(|(section, lines)| match is_sample(*section) {
        true => String::new(),
        false => with_scripts(&without_copies(lines)),
    });
    let mended = Vec::from_iter(mended);
    let mut unflattener = Unflattener::new(&mended.concat());
    let has_several_problems = has_several_problems(text.lines());
    let mut page = Page { has_several_problems, ..Page::default() };
    for ((section, lines), text) in sections.iter().zip(&mended) {
        page.open(*section);
        let paragraphs = match section {
            Section::SampleInput | Section::SampleOutput => {
                Vec::from_iter(sample(lines, *section).map(Paragraph::Block))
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
    page
}

/// An explanation may follow an output with no empty line between. It starts like a sentence, or
/// else nobody can say where.
fn sample(lines: &[&str], section: Section) -> Option<String> {
    let lines =
        Vec::from_iter(lines.iter().copied().skip_while(|it| matches!(it.trim(), "" | "Copy")));
    let is_prose = |line: &&str| {
        let words =
            line.split(' ').filter(|word| word.len() > 1 && word.chars().all(char::is_lowercase));
        let is_worded = words.count() > 1 && line.trim_end().ends_with(['.', ':', ',']);
        !line.is_ascii()
            || is_worded
            || line.ends_with(' ')
                && line.contains(char::is_lowercase)
                && line.starts_with(char::is_uppercase)
    };
    if section == Section::SampleInput {
        return Some(lines.join("\n"));
    }
    let lines = lines.split(|line| line.is_empty()).next().unwrap_or_default();
    match lines.iter().position(is_prose) {
        None => Some(lines.join("\n")),
        Some(end) => {
            let starts_a_sentence = lines[end].starts_with(|c: char| c.is_ascii_uppercase())
                && lines[end][1..].starts_with(|c: char| c.is_lowercase() || c == ' ');
            (end > 0 && starts_a_sentence).then(|| lines[..end].join("\n"))
        }
    }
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
