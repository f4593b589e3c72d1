//! How prose names the values of a line: "and n distinct integers a_1, …, a_n".

use super::Prose;
use super::head::count;
use crate::formula::{Name, Term, collapse, name};
use crate::layout::{Item, Reference, Span};
use crate::token::Words;

const ADJECTIVE: &str = "single|space-separated|space+separated|positive|non-negative|nonnegative|\
    distinct|different|pairwise|non-empty|nonempty|binary|lowercase|uppercase|small|capital|\
    English|Latin|integer|real|natural|more|even|odd|unique|non-zero|prime|decimal|,";
const NUMBERS: &str = "integers|numbers|values|elements|integer|number|value";
const LETTERS: &str = "characters|letters|symbols|chars|digits";
const WORDS: &str = "strings|words|string|word|character|letter";

/// What a noun has announced, as in "n integers".
#[derive(Clone, Default)]
pub struct Noun {
    pub count: Option<String>,
    pub is_word: bool,
    pub is_letters: bool,
}

impl Prose<'_> {
    /// Whether a noun here would announce values, and not only explain some.
    pub(super) fn takes_more(&self, words: Words, is_gloss: bool, has_head: bool) -> bool {
        let is_empty = self.line.as_ref().is_some_and(|line| line.1.items.is_empty());
        match self.line {
            None => self.announced.is_some(),
            Some(_) if is_empty => self
                .noun
                .as_ref()
                .is_none_or(|noun| noun.count.is_none() && !is_gloss && !noun.is_word),
            Some(_) => has_head && words.sees("and|followed+by|then|,"),
        }
    }

    /// As in "and n distinct integers".
    pub(super) fn noun(&self, words: &mut Words, is_gloss: bool) -> Option<Noun> {
        let is_further = words.take("and|followed+by|then|, and|then|followed+by*");
        words.take("exactly|only|just?");
        let has_article = words.take("a+pair+of|an|a|the+only|the");
        let count = count(words, &self.layout).filter(|count| count != "1");
        let is_counted = count.is_some();
        let mut is_integer = false;
        while !words.sees(NUMBERS) || words.sees("integer numbers|number|values|value") {
            is_integer |= words.sees("integer");
            if !words.take(ADJECTIVE) {
                break;
            }
        }
        let (is_word, is_letters) = (words.sees(WORDS), words.sees(LETTERS));
        (words.take(NUMBERS)
            || words.take(WORDS)
            || is_counted && words.take(LETTERS)
            || is_integer)
            .then_some(())?;
        let is_named = { *words }
            .attempt(|words| {
                words.take(",|:|—?");
                self.new_names(words, !is_gloss && !is_further)
            })
            .is_some();
        let stands_alone = is_counted && !is_letters && (is_further || !has_article);
        let is_explanation = words.sees("of") && !is_word && !is_counted
            || (is_gloss || is_further) && !is_named && !stands_alone;
        (!is_explanation).then_some(Noun { count, is_word, is_letters })
    }

    /// Names right after their noun may be `i`, or those of an earlier list again.
    fn new_names(&self, words: &mut Words, follow_a_noun: bool) -> Option<Vec<Term>> {
        let on_this_line = |id| self.line.iter().any(|it| it.1.has(id));
        let is_new = |name: &Name| {
            let is_taken = |it: &Reference| {
                let known = &self.layout.variables[it.id];
                let is_same = known.marks.len() == name.indices.len() || name.indices.is_empty();
                is_same && (!follow_a_noun || known.spans.is_empty() || on_this_line(it.id))
            };
            let is_index = matches!(&*name.base, "i" | "j") && name.indices.is_empty();
            (follow_a_noun || !is_index && self.layout.factors(name).is_none())
                && !self.layout.references(&Term::Name(name.clone())).iter().any(is_taken)
        };
        let mut names = Vec::new();
        while let Some(next) = words.attempt(|words| {
            words.take(if names.is_empty() { "…?" } else { ",? and?" });
            let next = if words.take("…") {
                Term::Dots
            } else {
                Term::Name(name(words).filter(is_new)?)
            };
            Some(next).filter(|_| !words.sees("th|lines") && !words.sees(NUMBERS))
        }) {
            names.push(next);
        }
        Some(collapse(names)).filter(|names| !names.is_empty() && !names.contains(&Term::Dots))
    }

    /// Declares the names that stand here. In a gloss, only a line that has none yet takes some.
    pub(super) fn names(
        &mut self,
        words: &mut Words,
        is_declaring: bool,
        follows_a_noun: bool,
    ) -> Option<()> {
        words.take(",|:|—|and*");
        let is_first = self.group.0.is_empty();
        let mut names = self
            .new_names(words, is_declaring && self.noun.is_some() && is_first && follows_a_noun)?;
        self.are_welcome(&names, *words, is_declaring)?.then_some(())?;

        // In "the array a_1, …, a_n" and "a string s of n letters", one thing has two names.
        let Noun { count, is_word, is_letters } = self.noun.clone().unwrap_or_default();
        let is_one_name = |few: usize| {
            names.len() == 1 && (is_letters || few > 2 && !words.sees("(|,|and") || few > 4)
        };
        let is_list =
            is_first && count.as_ref().is_some_and(|it| it.parse().ok().is_none_or(is_one_name));
        names.truncate(if is_list { 1 } else { usize::MAX });
        let counted = count.as_ref().map(Span::of_length);
        for term in names {
            let (name, span) = match term {
                Term::Run(ends) => {
                    let [mut name, last] = *ends;
                    let at = name.differs_at(&last)?;
                    let first = std::mem::replace(&mut name.indices[at], Term::letter("j")).value();
                    let last = last.indices.get(at).and_then(|last| self.layout.spell(last));
                    let span = first.zip(last).map(|(first, last)| Span { first, last });
                    (name, Some(span.or(counted.clone())?))
                }
                Term::Name(name) => (name, counted.clone().filter(|_| is_list)),
                _ => return None,
            };
            let is_joined = is_letters || is_word && count.is_none();
            self.declare(&name, span, is_word || is_letters, is_joined)?;
        }
        Some(())
    }

    /// Whether these names are values of the open line, and do not only explain them.
    fn are_welcome(&self, names: &[Term], after: Words, is_declaring: bool) -> Option<bool> {
        let is_empty = self.line.as_ref()?.1.items.is_empty();
        let is_run = matches!(names[0], Term::Run(_));
        let has_bounds = after.sees("(") || is_run && names.len() == 1;
        let Some(Noun { count, .. }) = &self.noun else {
            let is_index = matches!(&names[0], Term::Name(it) if it.base == "i");
            return Some(match is_declaring {
                true => {
                    has_bounds
                        || is_empty && !is_index && (after.is_empty() || after.sees("—|,|and"))
                }
                false => is_empty && has_bounds && after.has("≤|<"),
            });
        };
        let wanted = count.as_ref().and_then(|count| count.parse::<usize>().ok());
        let has_room = self.group.0.first().is_none_or(|&first| {
            let is_list = self.layout.variables[first].spans.len() != self.place().spans.len();
            !is_list && Some(self.group.0.len()) < wanted
        });
        let is_element = is_run || matches!(&names[0], Term::Name(it) if !it.indices.is_empty());
        Some(match is_declaring {
            true => has_room || has_bounds && (count.is_none() || is_run),
            false => {
                has_room
                    && (is_element || count.is_none() && has_bounds || wanted == Some(names.len()))
            }
        })
    }

    pub(super) fn declare(
        &mut self,
        name: &Name,
        span: Option<Span>,
        is_word: bool,
        is_joined: bool,
    ) -> Option<()> {
        self.open_line()?;
        let place = span.clone().map_or(self.place(), |span| self.place().within(span));
        let is_listed = !place.spans.is_empty() || place.is_in_cases;
        let layout = self.layout.clone();
        let is_running = |_, index: &Term| {
            layout
                .letter(index)
                .is_some_and(|letter| is_listed && "ijk".contains(letter) || span.is_some())
        };
        let id = self.layout.declare(name, is_running, place)?;
        let variable = &mut self.layout.variables[id];
        (variable.is_word, variable.is_joined) = (is_word, is_joined && span.is_some());
        self.line.as_mut()?.1.items.push(if span.is_some() {
            Item::List(id)
        } else {
            Item::Value(id)
        });
        self.group.0.push(id);
        self.remarks[self.group.1..]
            .iter_mut()
            .for_each(|remark| remark.subject = self.group.0.clone());
        Some(())
    }
}
