//! Which letters a word has: "lowercase English letters and `?`".

use super::{Grammar, Subject};
use crate::fact::{Claim, Fact, Letters};
use crate::token::{Kind, Words};

const NOUN: &str = "letters|letter|characters|character|symbols|symbol|alphabets|alphabet";
const ADJECTIVES: &str = "lowercase|lower-case|lower+case|small|uppercase|upper-case|upper+case|\
    capital|English|Latin|decimal|or+uppercase|or+lowercase|and+uppercase|and+lowercase|\
    and+capital*";
const MADE_OF: [&str; 5] = [
    "only|entirely|solely? consisting|consists|consist|composed|formed|made|made+up|comprised only|\
     entirely|solely? of|from",
    "contains|contain|containing|has|with only",
    "only contains|contain|containing",
    "of",
    "characters|letters|symbols ,? each of+which|of+them? is|being either?",
];
const OF_A_CLASS: &str =
    "of only? lowercase|uppercase|digits|zeros|small|capital|English|Latin|characters|letters";

impl Grammar<'_> {
    /// With no `letters`, it says only that the subject is a word.
    pub fn made_of(self, subject: &Subject, letters: Letters) -> Option<Vec<Claim>> {
        self.of_each(subject, |it, _| vec![Fact::Letters(it.id, letters.clone())])
    }

    /// "A binary string", and "consisting of n digits".
    pub fn letters(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        let of = |letters| self.made_of(subject, letters);
        if words.take("binary") {
            return of(Letters::from(*b"01")).filter(|_| words.sees("string|strings|word"));
        }
        if words.take("digit sequence|string") {
            return of((b'0'..=b'9').collect());
        }
        if words
            .take("regular|correct|valid|balanced bracket|parenthesis|parentheses sequence|string")
        {
            let balanced =
                self.of_each(subject, |_, name| vec![Fact::Line(format!("balanced({name})"))]);
            return Some([of(Letters::from(*b"()"))?, balanced?].concat());
        }
        if words.take("strings|string|words|word") && !words.sees(OF_A_CLASS) {
            return of(Letters::new());
        }
        let are_words =
            self.named(&subject.terms)?.iter().all(|it| self.layout.variables[it.id].is_word);
        let names_letters = |words: &Words| words.sees("characters|letters|symbols|digits");
        let is_bare = are_words && (names_letters(words) || words.sees("lowercase|uppercase"));
        (words.take_any(&MADE_OF) || is_bare).then_some(())?;

        // "Of n `0`s and m `1`s" names all of its letters.
        let start = *words;
        if let Some(counts) =
            words.attempt(|it| self.counts(it, subject, true).filter(|_| it.is_empty()))
        {
            let quoted = start.tokens().iter().filter(|it| it.kind == Kind::Quoted);
            let letters = Letters::from_iter(quoted.flat_map(|it| it.text.bytes()));
            return Some([counts, of(Some(letters).filter(|it| it.len() > 1)?)?].concat());
        }
        let length = words.attempt(|words| self.length(words, subject)).unwrap_or_default();
        let is_a_word = are_words || !names_letters(words) || !length.is_empty();
        if let Some(letters) =
            words.attempt(|it| self.alphabet(it)).filter(|it| is_a_word || it.len() > 1)
        {
            return Some([length, of(letters)?].concat());
        }
        if !words.sees("characters|letters|symbols ,? each") {
            words.take("characters|letters|symbols");
        }
        Some(length).filter(|it| !it.is_empty())
    }

    pub fn alphabet(self, words: &mut Words) -> Option<Letters> {
        let mut letters = Letters::new();
        while let Some(more) = words.attempt(|words| {
            (letters.is_empty() || words.take(",|and|or|/ and|or|/*")).then_some(())?;
            words
                .take("either|only|the|a|an|following|of|one|from|characters|character|symbols|:*");
            let more = words
                .attempt(|words| self.class(words))
                .or_else(|| words.attempt(|words| self.range(words)))?;
            words.take("characters|character|symbols|symbol?");
            words.take("s|'s?");
            // What each letter stands for, or the same letters again.
            words.attempt(|words| {
                words.bracketed().filter(|it| {
                    let is_a_range = self.range(&mut { *it }).is_some_and(|all| all.len() > 1);
                    !it.has("≤|<|=|length|first|except")
                        && (is_a_range || !it.sees_kind(Kind::Name))
                })
            });
            Some(more)
        }) {
            letters.extend(more);
        }
        words.take("only?");
        Some(letters).filter(|letters| !letters.is_empty() && !letters.contains(&b'"'))
    }

    fn class(self, words: &mut Words) -> Option<Letters> {
        if words.take("zeros|zeroes and|or ones") || words.take("ones and|or zeros|zeroes") {
            return Some(Letters::from(*b"01"));
        }
        if words.take("opening+and+closing? round? brackets|parentheses") {
            return Some(
                words.attempt(|words| self.alphabet(words)).unwrap_or(Letters::from(*b"()")),
            );
        }
        if let Some(count) = words.after("first", Words::small_number) {
            let all = self.class(words).filter(|all| all.len() == 26)?;
            return Some(all.into_iter().take(count).collect());
        }
        let start = *words;
        words.take(ADJECTIVES);
        let is_digit = words.take("digits|digit");
        (is_digit || words.take(NOUN)).then_some(())?;
        words.take(
            "of+the+English+alphabet|of+the+Latin+alphabet|of+English+alphabet|of+Latin+alphabet?",
        );
        let said = start.until(*words);
        let narrowed = words.attempt(|words| {
            words.take("from|between?");
            self.range(words)
        });
        let (is_small, is_large) = (
            said.has("lowercase|lower-case|lower|small"),
            said.has("uppercase|upper-case|upper|capital"),
        );
        let classes = [(is_digit, b'0'..=b'9'), (is_small, b'a'..=b'z'), (is_large, b'A'..=b'Z')];
        let is_any_case = !is_digit && !is_small && !is_large && said.has("English|Latin");
        let all = classes
            .into_iter()
            .filter(|(is_named, range)| *is_named || is_any_case && !range.contains(&b'0'))
            .flat_map(|it| it.1);
        narrowed.or(Some(all.collect())
            .filter(|it: &Letters| !it.is_empty() && !words.sees("from|between")))
    }

    /// One letter, "`a` through `z`", or "`a`, `b`, …, `y` and `z`".
    fn range(self, words: &mut Words) -> Option<Letters> {
        let end_of_run = |words: &mut Words, joint, mut last: u8| {
            while words
                .after(joint, |it| self.letter(it).filter(|&next| next == last + 1))
                .is_some()
            {
                last += 1;
            }
            last
        };
        let first = self.letter(words)?;
        let last = words.attempt(|words| {
            end_of_run(words, ",", first);
            words.take_any(&["through|to|-|—", ",? … ,? and|or?"]).then_some(())?;
            let next = self.letter(words)?;
            Some(end_of_run(words, ",|and|or and|or?", next))
                .filter(|&last| last > first && last.is_ascii_alphanumeric())
        });
        Some((first..=last.unwrap_or(first)).collect())
    }

    fn letter(self, words: &mut Words) -> Option<u8> {
        words.attempt(|words| {
            let token = words.skip()?;
            let is_a_name = matches!(&*token.text, "i" | "j")
                || self.layout.variables.iter().any(|it| it.base == token.text);
            let is_literal = matches!(token.kind, Kind::Quoted | Kind::Number)
                || token.kind == Kind::Name && !is_a_name;
            let is_a_count = token.kind != Kind::Quoted
                && words.sees("≤|<|=|_|^|×|th|lowercase|uppercase|characters|letters|digits");
            let [letter] = token.text.as_bytes() else { return None };
            (is_literal && !is_a_count && letter.is_ascii_graphic()).then_some(*letter)
        })
    }
}
