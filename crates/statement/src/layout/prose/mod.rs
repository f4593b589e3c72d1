//! A layout that is told in sentences, as Codeforces has it.
//!
//! A sentence names some lines and then the values on them. What else it says of the values is kept
//! as remarks, for when all the names are known.

mod head;
mod lines;
mod values;

use super::{Item, Layout, Line, Row, Span, VariableId};
use crate::formula::name;
use crate::token::Words;
use head::{CASE, Head, head};
use values::Noun;

/// A head or a format may follow one of these.
const JOINT: &str =
    ",|;|—|:|and|then|follow|follows|by|are|is|that|this|next|finally|format|form|of|in|on|come|)";
/// After one of these, a sentence explains its values and declares no more.
const GLOSS: &str = "—|:|where|denoting|representing|describing|indicating|meaning|corresponding|\
    which|that|denotes|means|specifying|,+the";

/// A part of a sentence that may say more about some values.
#[derive(Clone)]
pub struct Remark<'a> {
    pub words: Words<'a>,
    pub sentence: Words<'a>,
    /// The values that it stands beside.
    pub subject: Vec<VariableId>,
    /// It only explains what they mean, so its adjectives are about other things.
    pub is_gloss: bool,
    pub kind: Option<String>,
}

#[derive(Default)]
pub struct Prose<'a> {
    pub layout: Layout,
    pub remarks: Vec<Remark<'a>>,
    /// The sentences that lay nothing out, each with the latest values before it.
    pub others: Vec<(Words<'a>, Vec<VariableId>)>,
    /// The first sentence that names a line whose values were not found.
    pub lost: Option<String>,
    /// The latest that names lines, while they are only announced.
    announcement: Option<String>,
    /// The blocks that are open, each with its rows so far.
    blocks: Vec<Row>,
    /// Lines or cases that were announced, and are not described yet.
    announced: Option<Span>,
    are_cases: bool,
    line: Option<(Head, Line)>,
    noun: Option<Noun>,
    /// The values since the last noun, and the first remark on them.
    group: (Vec<VariableId>, usize),
}

impl<'a> Remark<'a> {
    /// Gives the part before `end`, and goes on from `next`.
    fn cut(&mut self, end: Words<'a>, next: Words<'a>) -> Self {
        Self { words: std::mem::replace(&mut self.words, next).until(end), ..self.clone() }
    }
}

impl<'a> Prose<'a> {
    pub fn read(sentences: &[Words<'a>]) -> Option<Self> {
        let mut prose = Self::default();
        sentences.iter().try_for_each(|&sentence| prose.sentence(sentence))?;
        prose.end_line()?;
        let unanswered = prose.announcement.take().filter(|_| prose.announced.is_some());
        prose.lost = prose.lost.or(unanswered);
        let is_spaced = |it: &&Words| {
            it.has("empty|blank line")
                && it.has(CASE)
                && it.has("before|precedes|preceded|first|starts|separated|between")
                || it.has("first line") && it.has("is empty|blank")
        };
        if let (Some(sentence), Some(Row::Cases(_, rows))) =
            (sentences.iter().find(is_spaced), prose.blocks.first_mut())
        {
            rows.insert(
                0,
                Row::Line(Line {
                    items: vec![Item::Literal(String::new())],
                    source: sentence.to_string(),
                }),
            );
            prose.others.retain(|other| !is_spaced(&&other.0));
        }
        while let Some(block) = prose.blocks.pop() {
            prose.rows().push(block);
        }
        Some(prose).filter(|prose| !prose.layout.variables.is_empty())
    }

    fn sentence(&mut self, sentence: Words<'a>) -> Option<()> {
        // The words that are not part of a remark yet start at those of this one.
        let mut open =
            Remark { words: sentence, sentence, subject: Vec::new(), is_gloss: true, kind: None };
        let (mut words, mut is_layout, mut has_head, mut may_start) =
            (sentence, false, false, true);
        while !words.is_empty() {
            let (before, is_free) = (words, open.kind.is_none());
            open.subject.clone_from(&self.group.0);
            if may_start && let Some(kind) = words.attempt(|words| self.format(words, sentence)) {
                self.remarks.push(open.cut(before, words));
                (is_layout, open.is_gloss, open.kind) = (true, true, Some(kind));
            } else if may_start
                && is_free
                && let Some(head) = head(&mut words, &self.layout)
            {
                self.remarks.push(open.cut(before, words));
                self.start_line(head, sentence)?;
                (is_layout, has_head, open.is_gloss) = (true, true, false);
                continue;
            } else if is_free
                && self.takes_more(before, open.is_gloss, has_head)
                && let Some(noun) = words.attempt(|words| self.noun(words, open.is_gloss))
            {
                self.remarks.push(open.cut(before, before));
                if !self.group.0.is_empty() {
                    self.group = (Vec::new(), self.remarks.len());
                }
                if self.line.is_none() {
                    self.start_line(Head::Each, sentence)?;
                }
                (self.noun, is_layout, open.is_gloss) = (Some(noun), true, false);
                words.attempt(|words| self.names(words, true, true));
            } else if is_free && words.attempt(|it| self.names(it, !open.is_gloss, false)).is_some()
            {
                is_layout = true;
            } else if let Some(inside) = words.bracketed() {
                let mut starts = inside.positions();
                starts.find_map(|mut it| {
                    self.names(&mut it, false, false).filter(|()| self.noun.is_some())
                });
            } else {
                let goes_on = words.sees("which|that consists|contains")
                    || words.sees(":|—") && self.group.0.is_empty();
                if !open.is_gloss && words.sees(GLOSS) && !goes_on {
                    self.remarks.push(open.cut(before, before));
                    open.is_gloss = true;
                }
                name(&mut words).map(drop).or_else(|| words.skip().map(drop));
            }
            may_start = before.until(words).positions().last().is_some_and(|last| last.sees(JOINT));
        }
        match is_layout {
            true => self.remarks.push(Remark { subject: self.group.0.clone(), ..open }),
            false => self.others.push((sentence, self.group.0.clone())),
        }
        self.notice_parts(sentence)
    }
}
