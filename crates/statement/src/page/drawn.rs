//! A browser copies a drawn formula as many short lines, and often twice.

use unicode_normalization::UnicodeNormalization;

/// It follows a subscript that KaTeX has drawn.
const AFTER_SUBSCRIPT: &str = "\u{200b}";
/// The ways in which a `≠` arrives.
const UNEQUAL: [&str; 4] = ["\n\u{e020}\n=", "\u{e020}\n=", "\u{e020}=", "\u{338}="];
/// A formula of more tokens is not searched for its copy.
const LONGEST_COPY: usize = 90;

/// What a line shows, in plain letters.
pub fn letters(line: &str) -> Vec<char> {
    let is_visible = |c: &char| {
        !c.is_whitespace()
            && !matches!(c, '\u{200b}' | '\u{2061}'..='\u{2064}' | '\u{e020}' | '\u{338}')
    };
    line.nfkd().filter(is_visible).map(|c| if c == '∣' { '|' } else { c }).collect()
}

fn sorted(mut letters: Vec<char>) -> Vec<char> {
    letters.sort_unstable();
    letters
}

/// Drops each formula that comes a token to a line, right before or after the same as it is drawn.
pub fn without_copies<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let is_token = |line: &&&str| {
        (1..=12).contains(&line.chars().count()) && !line.contains(' ') && **line != AFTER_SUBSCRIPT
    };
    let drawn = Vec::from_iter(lines.iter().map(|line| letters(line)));
    let (mut kept, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let tokens = lines[at..].iter().take(LONGEST_COPY).take_while(is_token).count();
        let copy = |count: usize| drawn[at..at + count].concat();
        let next = |count: usize| lines.get(at + count).copied().unwrap_or_default();
        let after = |count: usize| {
            let is_a_script = next(count).starts_with(' ') || next(count) == AFTER_SUBSCRIPT;
            let rest = drawn[at + count..].iter().take(4 * LONGEST_COPY).flatten();
            Vec::from_iter(rest.copied().take(if is_a_script { 0 } else { copy(count).len() }))
        };
        let before = kept.last().filter(|_| tokens > 0).map(|line: &&str| letters(line));
        let ends_a_formula = |count| {
            before.as_ref().is_some_and(|it| it.ends_with(&copy(count)))
                && next(count).chars().next().is_none_or(|it| " ,.);:-".contains(it))
        };
        let longest = |is_copy: &dyn Fn(usize) -> bool| {
            (1..=tokens).rev().find(|&count| !copy(count).is_empty() && is_copy(count))
        };
        // A fraction is drawn from the bottom up, so its letters come in another order.
        let found = longest(&|count| after(count) == copy(count))
            .or_else(|| longest(&|count| count > 2 && sorted(after(count)) == sorted(copy(count))))
            .or_else(|| longest(&ends_a_formula));
        kept.extend(found.is_none().then_some(lines[at]));
        at += found.unwrap_or(1);
    }
    kept
}

/// KaTeX puts each subscript and exponent on a line of its own, and a blank before and after it.
pub fn with_scripts(lines: &[&str]) -> String {
    let mut done = Vec::new();
    for &line in lines {
        match line.strip_prefix(' ').zip(script(&done)) {
            Some((rest, (length, script))) => {
                done.truncate(done.len() - length);
                if let Some(base) = done.last_mut() {
                    base.truncate(base.trim_end().len());
                    base.extend([&script, rest]);
                }
            }
            None => done.push(line.to_owned()),
        }
    }
    UNEQUAL.iter().fold(done.join("\n") + "\n", |text, unequal| text.replace(unequal, "≠"))
}

/// If these lines end with a script, how many of them it takes, and its LaTeX.
fn script(lines: &[String]) -> Option<(usize, String)> {
    let is_short = |line: &String| (1..=24).contains(&line.len()) && !line.contains(' ');
    match lines {
        [.., base, low, mark] if base.ends_with(' ') && mark == AFTER_SUBSCRIPT => {
            Some((2, format!("_{{{}}}", low.trim())))
        }
        [.., base, low, high, mark]
            if base.ends_with(' ') && mark == AFTER_SUBSCRIPT && is_short(low) =>
        {
            let is_a_name = base.trim_end().ends_with(|c: char| c.is_alphabetic() || c == '∑');
            Some((
                3,
                if is_a_name {
                    format!("_{{{low}}}^{{{high}}}")
                } else {
                    format!("(({high})/({low}))")
                },
            ))
        }
        [.., base, high] if base.ends_with(' ') && is_short(high) && takes_an_exponent(base) => {
            Some((1, format!("^{{{high}}}")))
        }
        _ => None,
    }
}

/// A word before a formula does not.
fn takes_an_exponent(text: &str) -> bool {
    let last = text.trim_end().rsplit(char::is_whitespace).next().unwrap_or_default();
    last.ends_with(|c: char| c.is_alphanumeric() || ")}".contains(c))
        && (last.len() == 1 && last != "a" || !last.chars().all(|c| c.is_ascii_alphabetic()))
}
