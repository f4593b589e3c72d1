//! Names the values that break a constraint, and their line.

use super::read::InputReader;
use crate::check::Breach;
use crate::mistake::Invalid;
use crate::model::{Role, Rule, SlotId};
use crate::property::{Clause, Flaw};

impl InputReader<'_> {
    pub fn explain(&mut self, breach: Breach) -> Invalid {
        let (place, constraint) = (breach.place(), self.spec.quote(breach.place()));
        let (line, details) = match breach {
            Breach::Rule(rule) => self.values(rule),
            Breach::Clause(_, Flaw { row: None, remark, .. }) => (None, remark),
            Breach::Clause(clause, Flaw { row: Some(row), remark, other }) => {
                let (line, values) = self.row(clause, row);
                let other = other.map(|other| match self.row(clause, other) {
                    (Some(earlier), values) if Some(earlier) != line => {
                        format!(" {values} on line {earlier}")
                    }
                    (_, values) => format!(" {values}"),
                });
                (line, format!("{values} {remark}{}", other.unwrap_or_default()))
            }
        };
        // Where no one value is to blame, the first line of the case is.
        let scalars = &self.model.axes[self.model.case()].values;
        let line = line.or(scalars.first().and_then(|&slot| self.line_of(slot))).unwrap_or(1);
        let colon = if details.is_empty() { "" } else { ": " };
        Invalid {
            line,
            reason: format!("`{constraint}` does not hold{colon}{details}"),
            constraint: Some(place.line),
        }
    }

    fn values(&mut self, rule: &Rule) -> (Option<usize>, String) {
        let mut slots = rule.expr.slots();
        slots.sort_unstable();
        slots.dedup();
        slots.retain(|&slot| !self.model.slots[slot].name.is_empty());
        let line = slots.iter().filter_map(|&slot| self.line_of(slot)).max();
        let values = slots.iter().filter_map(|&slot| {
            let value = self.cursor.slot(&self.table, slot)?;
            Some(self.equation(slot, &[value]))
        });
        (line, Vec::from_iter(values).join(", "))
    }

    fn row(&self, clause: &Clause, row: usize) -> (Option<usize>, String) {
        let values = clause.slots.iter().zip(clause.row(self.model, &self.table, row));
        let mut text =
            Vec::from_iter(values.map(|(&slot, values)| self.equation(slot, values))).join(", ");
        let (slot, axis) = (clause.slots[0], self.model.slots[clause.slots[0]].axis);
        let first = self.table.under(self.model, clause.rows, row, axis).start;
        let lines = &self.lines[slot];
        let line = lines.get(first).or(lines.last()).copied();
        let start = lines.partition_point(|&earlier| Some(earlier) < line);
        if axis == clause.rows && lines.get(start + 1).copied() == line {
            text += &format!(" at position {}", first - start + 1);
        }
        (line.map(|line| line as usize), text)
    }

    fn equation(&self, slot: SlotId, values: &[i128]) -> String {
        const SHOWN: usize = 45;
        let (about, mut text) = (&self.model.slots[slot], Vec::new());
        values.iter().take(SHOWN).for_each(|&value| about.spelling.write(value, &mut text));
        let rest = if values.len() > SHOWN { "..." } else { "" };
        format!("{} = {}{rest}", about.name, text.escape_ascii())
    }

    fn line_of(&self, slot: SlotId) -> Option<usize> {
        let (model, axis) = (self.model, self.model.slots[slot].axis);
        let mut source = slot;
        loop {
            source = match &model.slots[source].role {
                Role::Value(_) => break,
                Role::Stock(_) => *model.axes[model.innermost_list(axis)].values.first()?,
                Role::Index | Role::Element(_) | Role::Presence(_) => return None,
                Role::Formula(expr) => *expr.slots().first()?,
                Role::Fold(fold) => fold.body,
            };
        }
        let inner = model.slots[source].axis;
        let axis = if model.encloses(axis, inner) { axis } else { inner };
        let last = self.table.under(model, axis, self.cursor.at[axis], inner).last()?;
        self.lines[source].get(last).map(|&line| line as usize)
    }
}
