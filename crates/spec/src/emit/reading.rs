//! The statements that read the layout.

use super::code::{Code, braced, quoted};
use crate::model::{AxisId, Closing, Kind, Node, OpenEnd, SlotId};

impl<'a> Code<'a> {
    pub fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match *node {
                Node::Value(slot) => self.read(slot),
                Node::List(slot) => self.list(self.model.slots[slot].axis, |code| code.read(slot)),
                Node::Word { letters, length } => self.word(letters, length),
                Node::EndOfLine => self.add(["end_line();".to_owned()]),
                Node::Repeat(axis, ref body) => self.list(axis, |code| code.nodes(body)),
            }
        }
    }

    fn read(&mut self, slot: SlotId) {
        let about = &self.model.slots[slot];
        let name = quoted(&about.name);
        let value = match &about.spelling {
            Kind::Number { digits: 0, .. } | Kind::Length => format!("integer({name})"),
            Kind::Number { digits, padded } => format!("decimal({name}, {digits}, {padded})"),
            Kind::Letter(_) => format!("word({name}, 1, {})[0]", self.alphabet(slot)),
            Kind::Choice(words) => {
                format!(
                    "one_of({{{}}})",
                    Vec::from_iter(words.iter().map(|it| quoted(it))).join(", ")
                )
            }
        };
        self.set(slot, about.axis, &value);
    }

    fn set(&mut self, slot: SlotId, axis: AxisId, value: &str) {
        let member = self.member(slot, axis);
        self.add([format!("{member} = {value};")]);
    }

    pub fn alphabet(&self, slot: SlotId) -> String {
        quoted(&String::from_utf8_lossy(self.model.slots[slot].alphabet().unwrap_or_default()))
    }

    /// Where a list ends, unless an earlier list of its axis has shown the length.
    fn open_end(&mut self, axis: AxisId) -> Option<&'a OpenEnd> {
        self.model.axes[axis].open_end.as_ref().filter(|_| self.opened.insert(axis))
    }

    fn list(&mut self, axis: AxisId, read: impl FnOnce(&mut Self)) {
        let Some(OpenEnd { count, closing }) = self.open_end(axis) else {
            return self.for_each(axis, read);
        };
        let is_closed = match closing {
            Closing::EndOfLine => "next_token().empty()".to_owned(),
            Closing::EndOfInput => "is_at_the_end()".to_owned(),
            Closing::Line(words) => format!("is_at_line({})", quoted(&words.join(" "))),
        };
        let (counter, outer) = (self.counter(axis).to_owned(), self.model.axes[axis].parent);
        self.set(*count, outer, "0");
        let body = self.block(axis, |code| {
            code.set(*count, outer, &format!("*passes({counter} + 1)"));
            read(code);
        });
        self.add(braced(&format!("for (int {counter} = 0; !{is_closed}; {counter}++)"), &body, ""));
    }

    fn word(&mut self, letters: SlotId, length: Option<SlotId>) {
        let about = &self.model.slots[letters];
        let axis = &self.model.axes[about.axis];
        if let Some(length) = length.or(self.open_end(about.axis).map(|end| end.count)) {
            self.set(length, axis.parent, "next_token().size()");
        }
        let (name, length, alphabet) =
            (quoted(&about.name), self.value(&axis.length), self.alphabet(letters));
        self.set(letters, axis.parent, &format!("word({name}, {length}, {alphabet})"));
    }
}
