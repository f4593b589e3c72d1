//! Reads all that a page says about its input: the layout, the facts, and what is left over.

mod gaps;
mod story;
mod tail;

use crate::draft::mentions;
use crate::fact::Fact;
use crate::grammar::{
    Direction, Grammar, Meaning, Pieces, is_harmless, is_harmless_constraint, is_open_promise,
    is_vague_promise,
};
use crate::layout::prose::{Prose, Remark};
use crate::layout::{Layout, Variable, VariableId, block};
use crate::page::{Page, Paragraph};
use crate::token::{Token, Words, sentences, tokens};

/// In a sentence with one of these, `a_i = 1` says what a value means, and does not demand it.
const EXPLAINING: &str =
    "if|when|where|means|meaning|denotes|indicates|represents|corresponds|then|for|otherwise";

/// A fact, and the words that it comes from.
#[derive(Clone)]
pub struct Stated {
    pub fact: Fact,
    /// If there are any, it holds only for these kinds of query.
    pub kinds: Vec<String>,
    pub source: String,
}

#[derive(Default, Clone)]
pub struct Reading {
    pub layout: Layout,
    pub facts: Vec<Stated>,
    /// The sentences that were not understood.
    pub unread: Vec<String>,
    /// One that may lay out values which the layout lacks. A sample would show that.
    pub lost: Option<String>,
}

/// Which lists are taken as words, where the statement leaves that in doubt.
#[derive(Clone, Copy, PartialEq)]
pub enum Joining {
    AsDrawn,
    Nothing,
    Grids,
    Everything,
}

fn tokenized(paragraphs: &[Paragraph], takes_blocks: bool) -> Vec<Vec<Token>> {
    let wanted = paragraphs.iter().filter(|it| takes_blocks || matches!(it, Paragraph::Prose(_)));
    wanted.flat_map(|it| it.text().lines()).map(tokens).collect()
}

fn all_sentences(paragraphs: &[Vec<Token>]) -> Vec<Words<'_>> {
    paragraphs.iter().flat_map(|tokens| sentences(tokens)).collect()
}

/// The sentences of a page, sorted by how they are read.
struct Text<'a> {
    constraints: Vec<Words<'a>>,
    /// Those of the Input section that lay nothing out, each with the latest values before it.
    others: Vec<(Words<'a>, Vec<VariableId>)>,
    remarks: Vec<Remark<'a>>,
    legend: Vec<Words<'a>>,
    /// Those of the Output section and of the notes.
    afterword: Vec<Words<'a>>,
    direction: Direction,
}

/// A word that was passed over. If it promises what no fact says, its sentence is a `?` line.
struct Doubt<'a> {
    word: Words<'a>,
    sentence: Words<'a>,
    subject: &'a [VariableId],
}

impl Reading {
    pub fn of(page: &Page, joining: Joining) -> Self {
        let (legend, constraints, input) = (
            tokenized(&page.legend, false),
            tokenized(&page.constraints, true),
            tokenized(&page.input, false),
        );
        let afterword =
            [tokenized(&page.output, false), tokenized(&page.afterword, false)].concat();
        let afterword =
            Vec::from_iter(all_sentences(&afterword).into_iter().filter(|it| it.is_short()));
        let mut too_long = Vec::new();
        let [legend, constraints, input] = [&legend, &constraints, &input].map(|tokens| {
            let (short, long): (Vec<_>, Vec<_>) =
                all_sentences(tokens).into_iter().partition(|it| it.is_short());
            too_long.extend(long.iter().map(Words::to_string));
            short
        });
        let direction = Direction::of(&[&legend[..], &input, &constraints].concat());
        let others = input.iter().map(|&it| (it, Vec::new())).collect();
        let mut text =
            Text { constraints, others, remarks: Vec::new(), legend, afterword, direction };
        let mut layout = block::read(&page.input, &page.legend).unwrap_or_default();
        let mut lost = None;
        if layout.rows.is_empty()
            && let Some(prose) = Prose::read(&input)
        {
            (layout, lost) = (prose.layout, prose.lost);
            (text.others, text.remarks) = (prose.others, prose.remarks);
        }
        for id in Vec::from_iter((0..layout.variables.len()).filter(|&id| layout.is_list(id))) {
            let variable = &mut layout.variables[id];
            variable.is_joined = match joining {
                Joining::AsDrawn => variable.is_joined,
                Joining::Nothing => false,
                Joining::Grids => variable.is_joined || variable.spans.len() > 1,
                Joining::Everything => true,
            };
            variable.is_word =
                variable.is_joined || variable.is_word && joining != Joining::Nothing;
        }

        // What `|s|` and `s_i` mean depends on whether `s` is a word, which any sentence may say.
        let mut reading = Self { layout, ..Self::default() };
        reading.read(&text);
        let Self { mut layout, facts, .. } = reading;
        for stated in facts {
            if let Fact::Letters(id, _) = stated.fact {
                layout.variables[id].is_word = true;
            }
        }
        let mut reading = Self { layout, facts: Vec::new(), unread: too_long, lost };
        reading.read(&text);
        reading.unread.extend(page.doubts.iter().cloned());
        reading
    }

    fn read(&mut self, text: &Text) {
        let layout = self.layout.clone();
        let grammar = Grammar { layout: &layout, direction: text.direction, recent: &[] };
        let mut doubts = Vec::new();
        for remark @ Remark { subject, sentence, .. } in &text.remarks {
            let near = Grammar { layout: &layout.near(subject), recent: subject, ..grammar };
            for word in self.remark(remark, near) {
                let is_an_equation = word.sees("=") && !sentence.has(EXPLAINING);
                if is_vague_promise(word) || is_an_equation {
                    self.unread.push(sentence.to_string());
                }
                doubts.push(Doubt { word, sentence: *sentence, subject });
            }
        }
        for (sentence, recent) in &text.others {
            let near = Grammar { layout: &layout.near(recent), recent, ..grammar };
            self.constraint(*sentence, near, is_harmless);
        }
        for &sentence in &text.constraints {
            self.constraint(sentence, grammar, is_harmless_constraint);
        }
        for &sentence in &text.legend {
            let words = self.story(sentence, grammar, text.constraints.is_empty());
            doubts.extend(words.map(|word| Doubt { word, sentence, subject: &[] }));
        }
        text.afterword.iter().for_each(|&sentence| self.promise(sentence, grammar));
        let open = Vec::from_iter(
            doubts.iter().filter(|it| self.leaves_open(it)).map(|it| it.sentence.to_string()),
        );
        self.unread.extend(open);
        let prose =
            text.remarks.iter().map(|it| it.sentence).chain(text.others.iter().map(|it| it.0));
        let gaps = self.gaps(prose.chain(text.constraints.iter().copied()));
        self.unread.extend(gaps);
    }

    /// The constraints so far.
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.facts.iter().filter_map(|stated| stated.fact.line())
    }

    /// What is said beside a list is kept only by a line about that list.
    fn leaves_open(&self, Doubt { word, subject, .. }: &Doubt) -> bool {
        let variables = || subject.iter().map(|&id| &self.layout.variables[id]);
        let names = Vec::from_iter(variables().map(|it| it.name.as_str()));
        let is_about_it = |line: &&str| {
            variables().all(|it| it.spans.is_empty())
                || names.iter().any(|name| mentions(line, name))
        };
        is_open_promise(*word, &Vec::from_iter(self.lines().filter(is_about_it)), &names)
    }

    /// Gives the words that it passed over.
    fn remark<'w>(&mut self, remark: &Remark<'w>, grammar: Grammar) -> Vec<Words<'w>> {
        let subject = grammar.subject_of(&remark.subject);
        let subject = Some(&subject).filter(|it| !remark.is_gloss && !it.terms.is_empty());
        let Pieces { read, unread, has_lost_a_bound } = grammar.remark(remark.words, subject);
        let is_lost = has_lost_a_bound || tail::may_restrict(remark, &unread, grammar.layout);
        self.unread.extend(is_lost.then(|| remark.sentence.to_string()));
        for (source, mut meaning) in read {
            meaning.kinds.extend(remark.kind.clone());
            self.add(meaning, source);
        }
        // "— the elements of the permutation".
        if let [list] = remark.subject[..]
            && let Variable { name, spans, is_word: false, .. } = &grammar.layout.variables[list]
            && spans.len() == 1
            && unread.iter().any(|it| it.sees("permutation"))
        {
            self.add(vec![Fact::Line(format!("permutation({name})"))].into(), remark.words);
        }
        unread
    }

    fn constraint(&mut self, sentence: Words, grammar: Grammar, is_harmless: fn(Words) -> bool) {
        match grammar.sentence(sentence) {
            Some(meaning) => self.add(meaning, sentence),
            None if is_harmless(sentence) => {}
            None => {
                // Its bounds count, even if the rest of it is not understood.
                let is_conditional =
                    sentence.has("if|when|unless|or|otherwise|some|exists|such|no|not|≠|=");
                for (source, meaning) in grammar.remark(sentence, None).read {
                    if !is_conditional && source.has("≤|<") {
                        self.add(meaning, source);
                    }
                }
                self.unread.push(sentence.to_string());
            }
        }
    }

    fn add(&mut self, Meaning { facts, kinds }: Meaning, source: Words) {
        for fact in facts {
            if !self.facts.iter().any(|known| known.fact == fact && known.kinds == kinds) {
                self.facts.push(Stated { fact, kinds: kinds.clone(), source: source.to_string() });
            }
        }
    }
}
