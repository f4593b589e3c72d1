//! The lines that lay out the input become axes, value slots and the order of the text.

use super::Lowering;
use super::names::{Meaning, word};
use super::term::Scope;
use crate::mistake::{Diagnostic, Place, Result};
use crate::model::{AxisId, AxisKind, Expr, Interval, Kind, Node, Op, ROOT, Role, SlotId};
use crate::syntax::{BlockKind, Form, Statement, Term};

impl<'a> Lowering<'a> {
    pub fn nodes(&mut self, statements: &'a [Statement], block: AxisId) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        for statement in statements {
            match statement {
                Statement::Constraints(chains) => {
                    self.constraints.extend(chains.iter().map(|c| (block, c)))
                }
                Statement::Layout(terms, after_colon) => {
                    if let Some(chain) = after_colon.first() {
                        let help = "put a constraint on a line of its own";
                        return chain.place.refuse("only a line of a `one of` takes a colon", help);
                    }
                    nodes.extend(self.line(terms, block)?)
                }
                Statement::Promise(text) => self.model.promises.push(text.clone()),
                Statement::Block { header, count, body } => {
                    nodes.push(self.block(*header, count, body, block)?)
                }
            }
        }
        Ok(nodes)
    }

    fn block(
        &mut self,
        header: BlockKind,
        count: &Term,
        body: &'a [Statement],
        parent: AxisId,
    ) -> Result<Node> {
        let kind = match header {
            BlockKind::Repeat => AxisKind::List,
            BlockKind::OneOf => AxisKind::Queries,
            BlockKind::Cases if parent == ROOT && self.model.cases.is_none() => AxisKind::Cases,
            BlockKind::Cases => {
                let message = "a spec has one `cases` block, at the margin";
                return count.place.refuse(message, "use `repeat` here");
            }
        };
        let axis = self.list(count, parent, kind)?;
        if kind == AxisKind::Cases {
            self.model.cases = Some(axis);
        }
        if body.iter().all(|statement| matches!(statement, Statement::Constraints(_))) {
            let help = "lay out a line after the colon, or indent lines under it";
            return count.place.refuse("this block lays out nothing", help);
        }
        let nodes = match header {
            BlockKind::OneOf => self.one_of(body, axis)?,
            _ => self.nodes(body, axis)?,
        };
        Ok(Node::Repeat(axis, nodes))
    }

    /// The axis for a list of this length.
    fn list(&mut self, count: &Term, parent: AxisId, kind: AxisKind) -> Result<AxisId> {
        self.place = count.place;
        let alternative =
            Some(parent).filter(|&a| self.model.axes[a].kind == AxisKind::Alternative);
        let lists = [self.model.innermost_list(parent), ROOT, ROOT];
        self.declare_hidden(count, parent)?;
        let scope = Scope { lists, ..Scope::new(parent, alternative) };
        let (first, length) = match &count.form {
            Form::Range(ends) => {
                let first = self.integer(&ends[0], scope)?.constant();
                let Some(first) = first.filter(|first| first.abs() < 1 << 60) else {
                    let help = "write it like `p[2..n]`";
                    return ends[0].place.refuse("the first index must be a small number", help);
                };
                (first, self.integer(&ends[1], scope)?.plus(1 - first))
            }
            _ => (1, self.integer(count, scope)?),
        };
        self.refuse_lookups(&length, count.place)?;
        let shared = self.model.axes[parent].children.iter().find(|&&axis| {
            let axis = &self.model.axes[axis];
            kind == AxisKind::List
                && (axis.kind, axis.first, &axis.length) == (kind, first, &length)
        });
        if let Some(&shared) = shared {
            return Ok(shared);
        }
        self.require(parent, Expr::Const(0), length.clone(), Interval::at_most(0))?;
        Ok(self.add_axis(parent, kind, length, first))
    }

    fn one_of(&mut self, body: &'a [Statement], axis: AxisId) -> Result<Vec<Node>> {
        let (mut words, mut alternatives) = (Vec::new(), Vec::new());
        for statement in body {
            match statement {
                Statement::Constraints(chains) => {
                    self.constraints.extend(chains.iter().map(|c| (axis, c)))
                }
                Statement::Block { count, .. } => {
                    let help = "put the values of each alternative on one line";
                    return count.place.refuse("a `one of` cannot hold a block", help);
                }
                Statement::Promise(_) => {}
                Statement::Layout(terms, after_colon) => {
                    let Some((tag, rest)) = terms.split_first() else { continue };
                    let word = word(self.spec, tag)?;
                    if words.contains(&word) {
                        let message = format!("two alternatives start with `{word}`");
                        return tag.place.refuse(message, "start each with its own number or word");
                    }
                    words.push(word);
                    alternatives.push((tag.place, rest, after_colon));
                }
            }
        }
        let tag = self.add_slot("", axis, Role::Value(Kind::Choice(words)))?;
        // A property such as `sorted(t)` runs through all the lines, so they share one slot for it.
        for name in self.names.in_properties.clone() {
            let find = |terms: &'a [Term]| {
                terms.iter().find(|t| t.name() == Some(&name) && t.parts().is_empty())
            };
            let everywhere =
                Option::<Vec<_>>::from_iter(alternatives.iter().map(|line| find(line.1)));
            if let Some([term, _, ..]) = everywhere.as_deref()
                && !matches!(self.names.kind(&name), Kind::Letter(_))
            {
                self.declare(&name, axis, axis, term)?;
            }
        }
        let mut nodes = vec![Node::Value(tag)];
        for (position, (place, terms, after_colon)) in (0..).zip(alternatives) {
            self.place = place;
            let length = Expr::Slot(tag).among(vec![position]);
            let alternative = self.add_axis(axis, AxisKind::Alternative, length, 1);
            nodes.push(Node::Repeat(alternative, self.items(terms, alternative)?));
            self.effects(after_colon, alternative)?;
        }
        nodes.push(Node::EndOfLine);
        Ok(nodes)
    }

    fn line(&mut self, terms: &[Term], block: AxisId) -> Result<Vec<Node>> {
        if matches!(terms, [Term { form: Form::Text(text), .. }] if text.is_empty()) {
            return Ok(vec![Node::EndOfLine]);
        }
        if terms.iter().all(|term| self.is_hidden(term)) && !terms.is_empty() {
            return self.items(terms, block);
        }
        if let [grid @ Term { form: Form::Name(name, lengths), .. }] = terms
            && let [outer @ .., _] = &lengths[..]
        {
            let mut axes = vec![block];
            for length in outer {
                axes.push(self.list(length, axes[axes.len() - 1], AxisKind::List)?);
            }
            let row = vec![self.array(name, grid, axes[axes.len() - 1], block)?, Node::EndOfLine];
            return Ok(axes[1..].iter().rfold(row, |nodes, &axis| vec![Node::Repeat(axis, nodes)]));
        }
        Ok(self.items(terms, block)?.into_iter().chain([Node::EndOfLine]).collect())
    }

    fn items(&mut self, terms: &[Term], block: AxisId) -> Result<Vec<Node>> {
        let mut items = Vec::new();
        for (position, term) in terms.iter().enumerate() {
            let item = self.item(term, block)?;
            if self.is_hidden(term) {
                continue;
            }
            if let Node::Word { length: Some(length), .. } = item {
                // An empty word could not be told from the value after it.
                let least = Expr::Const((position + 1 < terms.len()).into());
                self.require(block, least, Expr::Slot(length), Interval::at_most(0))?;
            }
            if let Some(name) = term.name()
                && terms[..position].iter().any(|earlier| earlier.name() == Some(name))
            {
                return Err(laid_out_twice(name, term.place));
            }
            items.push(item);
        }
        Ok(items)
    }

    fn item(&mut self, term: &Term, block: AxisId) -> Result<Node> {
        let place = term.place;
        self.place = place;
        match &term.form {
            Form::Name(name, lengths) => match (&lengths[..], self.names.kind(name)) {
                ([], _) if self.names.word_lists.contains(name) => {
                    place.refuse("`words` needs a list", format!("lay it out as `{name}[n]`"))
                }
                ([_, ..], Kind::Length) => {
                    place.refuse("only a count can be hidden", "take it out of `hidden`")
                }
                ([], Kind::Letter(_)) => Ok(self.word_of_any_length(name, block, term)?.0),
                ([], _) => self.declare(name, block, block, term).map(Node::Value),
                ([_], _) => self.array(name, term, block, block),
                _ => place.refuse("a grid fills whole lines", "put it on a line of its own"),
            },
            Form::Number(..) | Form::Text(_) | Form::Binary(Op::Sub, _) => {
                let only = Kind::Choice(vec![word(self.spec, term)?]);
                self.add_slot("", block, Role::Value(only)).map(Node::Value)
            }
            _ => {
                place.refuse("expected a name", "a constraint needs a comparison, as in `n <= 100`")
            }
        }
    }

    /// Its node, and the slot of its length.
    fn word_of_any_length(
        &mut self,
        name: &str,
        block: AxisId,
        term: &Term,
    ) -> Result<(Node, SlotId)> {
        let length = self.add_slot(&format!("|{name}|"), block, Role::Value(Kind::Length))?;
        let axis = self.add_axis(block, AxisKind::List, Expr::Slot(length), 1);
        let letters = self.declare(name, axis, block, term)?;
        Ok((Node::Word { letters, length: Some(length) }, length))
    }

    /// The innermost list of a name with lengths.
    fn array(&mut self, name: &str, term: &Term, parent: AxisId, home: AxisId) -> Result<Node> {
        let axis = self.list(&term.parts()[term.parts().len() - 1], parent, AxisKind::List)?;
        if self.names.word_lists.contains(name) && matches!(self.names.kind(name), Kind::Letter(_))
        {
            let plain = Term { form: Form::Name(name.to_owned(), Vec::new()), place: term.place };
            let (word, length) = self.word_of_any_length(name, axis, &plain)?;
            self.require(axis, Expr::Const(1), Expr::Slot(length), Interval::at_most(0))?;
            return Ok(Node::Repeat(axis, vec![word]));
        }
        let slot = self.declare(name, axis, home, term)?;
        Ok(match self.names.kind(name) {
            Kind::Letter(_) => Node::Word { letters: slot, length: None },
            _ => Node::List(slot),
        })
    }

    pub fn declare(
        &mut self,
        name: &str,
        axis: AxisId,
        home: AxisId,
        term: &Term,
    ) -> Result<SlotId> {
        let axes = &self.model.axes;
        let queries =
            |axis: AxisId| (axes[axis].kind == AxisKind::Alternative).then_some(axes[axis].parent);
        for earlier in self.names.meanings.get(name).into_iter().flatten() {
            if queries(home) == Some(earlier.home) && axis == home {
                return Ok(earlier.slot);
            }
            if earlier.home == home
                || queries(home).is_none()
                || queries(home) != queries(earlier.home)
            {
                return Err(laid_out_twice(name, term.place));
            }
        }
        self.place = term.place;
        let slot = self.add_slot(name, axis, Role::Value(self.names.kind(name)))?;
        let meaning = Meaning { slot, home, lengths: term.parts().len() };
        self.names.meanings.entry(name.to_owned()).or_default().push(meaning);
        Ok(slot)
    }
}

fn laid_out_twice(name: &str, place: Place) -> Diagnostic {
    place.diagnose(format!("`{name}` is laid out twice"), "give one of them another name")
}
