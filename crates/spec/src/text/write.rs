//! Writes a table in the spec's layout.

use crate::input::{Cursor, Table};
use crate::model::{Model, Node};

pub fn write(model: &Model, table: &Table) -> Vec<u8> {
    let mut text = Vec::new();
    write_nodes(&model.layout, table, &mut Cursor::new(model), &mut text);
    text
}

/// Leaves a blank after each token, until its line ends.
fn write_nodes(nodes: &[Node], table: &Table, cursor: &mut Cursor, text: &mut Vec<u8>) {
    let slots = &cursor.model.slots;
    for node in nodes {
        match *node {
            Node::Value(slot) => {
                slots[slot].spelling.write(table.columns[slot][cursor.at[slots[slot].axis]], text);
                text.push(b' ');
            }
            Node::List(slot) | Node::Word { letters: slot, .. } => {
                let values = &table.columns[slot][cursor.list(table, slots[slot].axis)];
                let token_length = if let Node::List(_) = node { 1 } else { usize::MAX };
                for token in values.chunks(token_length) {
                    token.iter().for_each(|&value| slots[slot].spelling.write(value, text));
                    text.push(b' ');
                }
            }
            Node::EndOfLine => {
                text.pop_if(|last| *last == b' ');
                text.push(b'\n');
            }
            Node::Repeat(axis, ref body) => {
                for pass in cursor.list(table, axis) {
                    cursor.at[axis] = pass;
                    write_nodes(body, table, cursor, text);
                }
            }
        }
    }
}
