//! Whether a table keeps all that the spec states. Each input passes here, however it was made.

use crate::input::{Cursor, Table};
use crate::mistake::Place;
use crate::model::{AxisId, Interval, Model, ROOT, Rule};
use crate::property::{Clause, Flaw, Rows};

/// A constraint that does not hold.
pub enum Breach<'a> {
    Rule(&'a Rule),
    Clause(&'a Clause, Flaw),
}

impl Breach<'_> {
    pub fn place(&self) -> Place {
        let (Self::Rule(Rule { place, .. }) | Self::Clause(Clause { place, .. }, _)) = self;
        *place
    }
}

/// Leaves the cursor where it finds a breach.
pub fn check<'a>(table: &Table, cursor: &mut Cursor<'a>) -> Result<(), Breach<'a>> {
    let model = cursor.model;
    let mut rules = vec![Vec::new(); model.axes.len()];
    model.rules[..model.stated].iter().for_each(|rule| rules[rule.axis].push(rule));
    check_pass(ROOT, &rules, table, cursor)
}

/// Clauses come last, so that they may rely on the bounds of their values.
fn check_pass<'a>(
    axis: AxisId,
    rules: &[Vec<&'a Rule>],
    table: &Table,
    cursor: &mut Cursor<'a>,
) -> Result<(), Breach<'a>> {
    let model = cursor.model;
    if let Some(rule) = rules[axis].iter().find(|rule| !holds(cursor, table, rule)) {
        return Err(Breach::Rule(rule));
    }
    for &child in &model.axes[axis].children {
        for pass in cursor.list(table, child) {
            cursor.at[child] = pass;
            check_pass(child, rules, table, cursor)?;
        }
    }
    for clause in model.clauses.iter().filter(|clause| clause.group == axis) {
        let passes = table.under(model, axis, cursor.at[axis], clause.rows);
        let [low, high] = clause.ends.each_ref().map(|end| cursor.value(table, end));
        let ends = low.zip(high).map_or(Interval::ALL, |(low, high)| Interval::new(low, high));
        let amount = cursor.value(table, &clause.amount).unwrap_or(0);
        let rows = Rows { model, table, clause, passes, ends, amount };
        if let Some(flaw) = (clause.property.check)(&rows) {
            return Err(Breach::Clause(clause, flaw));
        }
    }
    Ok(())
}

/// Whether the rule holds in some pass of its axis.
pub fn holds_somewhere(model: &Model, table: &Table, rule: &Rule) -> bool {
    fn search(path: &[AxisId], cursor: &mut Cursor, table: &Table, rule: &Rule) -> bool {
        let Some((&axis, rest)) = path.split_last() else { return holds(cursor, table, rule) };
        cursor.list(table, axis).any(|pass| {
            cursor.at[axis] = pass;
            search(rest, cursor, table, rule)
        })
    }
    search(&Vec::from_iter(model.path(rule.axis)), &mut Cursor::new(model), table, rule)
}

fn holds(cursor: &mut Cursor, table: &Table, rule: &Rule) -> bool {
    cursor.value(table, &rule.expr).is_some_and(|value| rule.within.contains(value))
}
