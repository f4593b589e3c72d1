//! `hidden(t)`: a list whose count is not printed ends where its line or the input does, or at a
//! line such as `0 0`.

use super::Lowering;
use crate::mistake::Result;
use crate::model::{AxisId, Closing, Expr, Kind, Node, OpenEnd, ROOT, SlotId};
use crate::syntax::Term;

impl Lowering<'_> {
    pub fn is_hidden(&self, term: &Term) -> bool {
        term.name().is_some_and(|name| self.names.hidden.contains_key(name))
    }

    /// A hidden count needs no place in the layout. Without one, it stands just before its list.
    pub fn declare_hidden(&mut self, count: &Term, block: AxisId) -> Result<()> {
        match count.name() {
            Some(name) if self.is_hidden(count) && !self.names.meanings.contains_key(name) => {
                self.declare(name, block, block, count).map(drop)
            }
            _ => Ok(()),
        }
    }

    pub fn close_open_lists(&mut self, layout: &[Node]) -> Result<()> {
        for (name, place) in self.names.hidden.clone() {
            self.place = place;
            let model = &self.model;
            let count = self.names.meanings.get(&name).map(|meanings| meanings[0].slot);
            let first_use = count.and_then(|count| {
                let axis = model.axes.iter().position(|it| it.length.slots().contains(&count))?;
                let about = &model.axes[axis];
                let mut inner =
                    (axis + 1..model.axes.len()).filter(|&inner| model.encloses(axis, inner));
                let is_needed_sooner =
                    inner.any(|inner| model.axes[inner].length.slots().contains(&count));
                (!is_needed_sooner
                    && about.length == Expr::Slot(count)
                    && about.parent == model.slots[count].axis)
                    .then_some((count, axis))
            });
            let found =
                first_use.and_then(|(count, axis)| Some((count, axis, self.find(layout, axis)?)));
            let Some((count, axis, [list, rest @ ..])) = found else {
                let help = format!("use it as in `cases {name}:`, `repeat {name}:` or `a[{name}]`");
                return place
                    .refuse(format!("`{name}` is not the length of the next list alone"), help);
            };
            let closing = self.closing(axis, list, rest)?;
            self.model.axes[axis].open_end = Some(OpenEnd { count, closing });
        }
        Ok(())
    }

    /// The first list of an axis, and what follows it in its block.
    fn find<'n>(&self, nodes: &'n [Node], axis: AxisId) -> Option<&'n [Node]> {
        nodes.iter().enumerate().find_map(|(position, node)| match *node {
            Node::Repeat(other, ref body) if other != axis => self.find(body, axis),
            Node::Repeat(..) => Some(&nodes[position..]),
            Node::List(slot) | Node::Word { letters: slot, .. } => {
                (self.model.slots[slot].axis == axis).then(|| &nodes[position..])
            }
            _ => None,
        })
    }

    fn closing(&mut self, axis: AxisId, list: &Node, rest: &[Node]) -> Result<Closing> {
        let lines = match list {
            Node::Repeat(_, body) if !matches!(body[..], [Node::Word { .. }]) => Some(body),
            _ => None,
        };
        let next_line =
            rest.split(|node| matches!(node, Node::EndOfLine)).next().unwrap_or_default();
        let literal = |node: &Node| match *node {
            Node::Value(slot) => match &self.model.slots[slot].spelling {
                Kind::Choice(words) if words.len() == 1 => Some(words[0].clone()),
                _ => None,
            },
            _ => None,
        };
        match (lines, Option::<Vec<_>>::from_iter(next_line.iter().map(literal))) {
            (None, _) if next_line.is_empty() || matches!(list, Node::Word { .. }) => {
                Ok(Closing::EndOfLine)
            }
            (Some(_), _) if rest.is_empty() && self.model.axes[axis].parent == ROOT => {
                Ok(Closing::EndOfInput)
            }
            (Some(lines), Some(words)) if !words.is_empty() => {
                self.keep_apart(axis, lines, &words).map(|()| Closing::Line(words))
            }
            _ => self.place.refuse(
                "a reader could not tell where this list ends",
                "end the line or the input with it, or follow it with a line such as `0 0`",
            ),
        }
    }

    /// Requires that no pass of a list starts with the line that closes it.
    fn keep_apart(&mut self, axis: AxisId, lines: &[Node], closing: &[String]) -> Result<()> {
        let mut differences = Vec::new();
        for (node, word) in lines.iter().zip(closing) {
            let spelled = |slot: SlotId, text: &[u8]| self.model.slots[slot].spelling.read(text);
            differences.push(match *node {
                Node::Value(slot) if let Some(value) = spelled(slot, word.as_bytes()) => {
                    Expr::Slot(slot).among(vec![value]).among(vec![0])
                }
                Node::Word { letters, .. } => self.is_spelled(letters, word, false)?,
                Node::Value(_) | Node::EndOfLine => return Ok(()),
                Node::List(_) | Node::Repeat(..) => {
                    let help = "start each of its rows with as many single values as that line has";
                    return self.place.refuse("a row could look like the line that ends it", help);
                }
            });
        }
        match lines.get(closing.len()) {
            Some(Node::Value(_) | Node::Word { .. }) => Ok(()),
            _ => self.require_equal(axis, Expr::Any(differences), 1),
        }
    }
}
