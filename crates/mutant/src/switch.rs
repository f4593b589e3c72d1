//! Puts many mutants into one program, which chooses among them when it runs.

use std::iter::Peekable;
use std::ops::Range;

use crate::{Language, Mutant, Part, Source};

/// The environment variable that says which mutant to be.
pub const VARIABLE: &str = "CAIRN_MUTANT";

/// The priority puts it before the program's own constructors.
const C_SWITCH: &str = r#"
#include <stdlib.h>
static short cairn_mutant;
__attribute__((constructor(101))) static void cairn_choose(void) {
    if (getenv("CAIRN_MUTANT")) cairn_mutant = atoi(getenv("CAIRN_MUTANT"));
}
"#;
const JAVA_SWITCH: &str = r#"
final class CairnMutant {
    static final int chosen = Integer.parseInt(System.getenv().getOrDefault("CAIRN_MUTANT", "0"));
}
"#;
const EVERYTHING: &str = "<bits/stdc++.h>";

struct Writer<'a, Mutants: Iterator> {
    text: &'a str,
    switch: &'a str,
    /// Each with its number. One that holds another comes first.
    mutants: Peekable<Mutants>,
}

pub fn program(source: &Source, chosen: &[usize]) -> String {
    let switch =
        if source.language == Language::Java { "CairnMutant.chosen" } else { "cairn_mutant" };
    let mutants = chosen.iter().map(|&at| (at + 1, &source.mutants[at])).peekable();
    let text = Writer { text: &source.text, switch, mutants }.span(0..source.text.len());
    if source.language == Language::Java {
        return text + JAVA_SWITCH;
    }
    // The precompiled header must stay first, and a `#define int` must come later.
    let text = text.trim_start_matches('\u{feff}');
    let mut lines =
        text.split_inclusive('\n').skip_while(|it| it.trim().is_empty() || it.starts_with("//"));
    let first = lines.next().filter(|line| line.contains(EVERYTHING));
    let (head, rest) =
        text.split_at(first.and_then(|line| Some(text.find(line)? + line.len())).unwrap_or(0));
    format!("{head}{C_SWITCH}#line {}\n{rest}", head.lines().count() + 1)
}

impl<'a, Mutants: Iterator<Item = (usize, &'a Mutant)>> Writer<'a, Mutants> {
    /// A part of the text, with the mutants that lie in it.
    fn span(&mut self, Range { mut start, end }: Range<usize>) -> String {
        let (mut code, switch) = (String::new(), self.switch);
        while let Some((number, mutant)) = self.mutants.next_if(|(_, it)| it.span.end <= end) {
            code += &self.text[start..mutant.span.start];
            let rest = self.span(mutant.span.clone());
            code += &match mutant.part {
                Part::Statement => format!("{{ if ({switch} != {number}) {rest} }}"),
                _ => format!("({switch} == {number} ? ({}) : ({rest}))", mutant.replacement),
            };
            start = mutant.span.end;
        }
        code + &self.text[start..end]
    }
}
