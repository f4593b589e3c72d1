//! The C++ that is being written: its open blocks, and the names in it.

use std::collections::{BTreeMap, BTreeSet};

use crate::Spec;
use crate::mistake::SpecText;
use crate::model::{AxisId, AxisKind, Interval, Model, ROOT, SlotId};

/// The letters of loops, from the outermost list inward. The cases have `c`.
const COUNTERS: &str = "ijklpqrstuvwxyz";
const KEYWORDS: [&str; 3] = ["do", "if", "or"];

pub struct Code<'a> {
    pub model: &'a Model,
    pub spec: &'a SpecText,
    /// The innermost comes last.
    pub blocks: Vec<Block>,
    /// The axes whose length is known by now, where the text does not give it.
    pub opened: BTreeSet<AxisId>,
    names: BTreeMap<SlotId, String>,
    counters: Vec<String>,
    taken: BTreeSet<String>,
}

/// The statements for one pass of an axis.
#[derive(Default)]
pub struct Block {
    pub axis: AxisId,
    pub lines: Vec<String>,
    /// The folds that it has a variable for.
    pub folds: BTreeSet<SlotId>,
}

/// A string literal. A `?` is escaped, since two of them may start a trigraph.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '?' => format!("\\{c}"),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

/// The lines in braces after a `head`.
pub fn braced(head: &str, lines: &[String], tail: &str) -> Vec<String> {
    let inner = lines.iter().map(|line| format!("    {line}"));
    [format!("{head} {{").trim_start().to_owned()]
        .into_iter()
        .chain(inner)
        .chain([format!("}}{tail}")])
        .collect()
}

impl<'a> Code<'a> {
    pub fn new(Spec { model, spec, .. }: &'a Spec) -> Self {
        let (blocks, opened, names, counters, taken) = Default::default();
        let mut code = Self { model, spec, blocks, opened, names, counters, taken };
        for slot in model.values() {
            code.name(slot);
        }
        let cases = code.fresh("c");
        let deepest = model.axes.iter().map(|axis| axis.depth).max().unwrap_or(0);
        let free = COUNTERS.chars().map(String::from).filter(|it| !code.taken.contains(it));
        let letters = Vec::from_iter(free.chain(std::iter::repeat("i".to_owned())).take(deepest));
        let letters = Vec::from_iter(letters.iter().map(|letter| code.fresh(letter)));
        let counter = |axis| match model.path(axis).filter(|&it| Some(it) != model.cases).count() {
            0 => cases.clone(),
            lists => letters[lists - 1].clone(),
        };
        code.counters = (0..model.axes.len()).map(counter).collect();
        code
    }

    /// A name that nothing else has. One that could be a keyword or a macro ends in `_`.
    pub fn fresh(&mut self, wish: &str) -> String {
        let wish = wish.strip_prefix('|').map_or(wish.to_owned(), |word| format!("length {word}"));
        let parts = wish.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut name = Vec::from_iter(parts).join("_");
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            name.insert_str(0, "value");
        }
        if name.len() > 2 || KEYWORDS.contains(&&*name) {
            name.push('_');
        }
        let mut numbered = (2..).map(|number| format!("{}_{number}", name.trim_end_matches('_')));
        let mut fresh = name.clone();
        while !self.taken.insert(fresh.clone()) {
            fresh = numbered.next().unwrap_or_default();
        }
        fresh
    }

    pub fn name(&mut self, slot: SlotId) -> String {
        if !self.names.contains_key(&slot) {
            let name = self.fresh(&self.model.slots[slot].name);
            self.names.insert(slot, name);
        }
        self.names[&slot].clone()
    }

    pub fn counter(&self, axis: AxisId) -> &str {
        &self.counters[axis]
    }

    /// Those of the loops down to `axis`, the outermost first. A kind of query has no loop.
    pub fn counters(&self, axis: AxisId) -> Vec<&str> {
        let lists =
            self.model.path(axis).filter(|&it| self.model.axes[it].kind != AxisKind::Alternative);
        Vec::from_iter(lists.map(|it| self.counter(it))).into_iter().rev().collect()
    }

    /// What the slot holds in the current pass of `axis`: a value, or a list of them.
    pub fn member(&mut self, slot: SlotId, axis: AxisId) -> String {
        self.name(slot) + &String::from_iter(self.counters(axis).iter().map(|it| format!("[{it}]")))
    }

    pub fn members(&self) -> String {
        let mut by_depth = BTreeMap::<usize, Vec<&str>>::new();
        for slot in self.model.values() {
            let depth = self.counters(self.model.slots[slot].axis).len();
            by_depth.entry(depth).or_default().push(&self.names[&slot]);
        }
        let line = |(depth, names): (usize, Vec<_>)| {
            format!("    {}Int{} {};\n", "List<".repeat(depth), ">".repeat(depth), names.join(", "))
        };
        by_depth.into_iter().map(line).collect()
    }

    pub fn add(&mut self, lines: impl IntoIterator<Item = String>) {
        if let Some(block) = self.blocks.last_mut() {
            block.lines.extend(lines);
        }
    }

    /// The lines that `fill` adds, for one pass of `axis`.
    pub fn block(&mut self, axis: AxisId, fill: impl FnOnce(&mut Self)) -> Vec<String> {
        self.blocks.push(Block { axis, ..Block::default() });
        fill(self);
        self.blocks.pop().unwrap_or_default().lines
    }

    pub fn function(&mut self, head: &str, fill: impl FnOnce(&mut Self)) -> String {
        braced(head, &self.block(ROOT, fill), "")
            .iter()
            .map(|line| format!("    {line}\n"))
            .collect()
    }

    /// Adds a loop over the passes of `axis`, unless there is nothing to do in them.
    pub fn for_each(&mut self, axis: AxisId, fill: impl FnOnce(&mut Self)) {
        let about = &self.model.axes[axis];
        let head = match about.kind {
            AxisKind::Alternative => {
                format!("if ({})", self.condition(&about.length, Interval::point(1)))
            }
            _ => {
                let length = self.value(&about.length);
                format!("for (int {} : passes({length}))", self.counter(axis))
            }
        };
        match &self.block(axis, fill)[..] {
            [] => {}
            [only] if head.len() + only.len() < 80 => self.add([format!("{head} {only}")]),
            lines => self.add(braced(&head, lines, "")),
        }
    }
}
