//! Writes a table in the spec's layout.

use crate::input::{Cursor, Table};
use crate::model::{Item, Model, Node, SlotId};

pub fn write(model: &Model, table: &Table) -> Vec<u8> {
    let mut writer = Writer { model, table, cursor: Cursor::new(model), text: Vec::new() };
    writer.nodes(&model.layout);
    writer.text
}

struct Writer<'a> {
    model: &'a Model,
    table: &'a Table,
    cursor: Cursor<'a>,
    text: Vec<u8>,
}

impl Writer<'_> {
    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line(items) => self.line(items),
                Node::Repeat(axis, body) => {
                    for pass in self.cursor.list(self.table, *axis) {
                        self.cursor.at[*axis] = pass;
                        self.nodes(body);
                    }
                }
                Node::OneOf { tag, lines } => {
                    self.item(Item::Value(*tag));
                    for (axis, items) in lines {
                        for pass in self.cursor.list(self.table, *axis) {
                            self.cursor.at[*axis] = pass;
                            self.line(items);
                        }
                    }
                }
            }
        }
    }

    fn line(&mut self, items: &[Item]) {
        items.iter().for_each(|&item| self.item(item));
        self.text.pop_if(|last| *last == b' ');
        self.text.push(b'\n');
    }

    /// Leaves a blank after each token.
    fn item(&mut self, item: Item) {
        let slot = item.slot();
        let axis = self.model.slots[slot].axis;
        let passes = match item {
            Item::Value(_) => self.cursor.at[axis]..self.cursor.at[axis] + 1,
            _ => self.cursor.list(self.table, axis),
        };
        for pass in passes.clone() {
            self.value(slot, pass);
            if !matches!(item, Item::Word { .. }) || pass + 1 == passes.end {
                self.text.push(b' ');
            }
        }
    }

    fn value(&mut self, slot: SlotId, pass: usize) {
        if let Some(kind) = self.model.slots[slot].kind() {
            kind.write(self.table.columns[slot][pass], &mut self.text);
        }
    }
}
