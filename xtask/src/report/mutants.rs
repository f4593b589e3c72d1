//! The output of `cairn mutate`, and the mutants in that of `cairn suite`.

use judge::{Error, Verdict};
use serde::Serialize;
use serde_json::json;

use super::{BAD, BOLD, GOOD, counted, print_json, print_text, safe, warnings};
use crate::exit::Exit;

#[derive(Serialize)]
pub struct MutantRow {
    pub line: usize,
    pub change: String,
    pub verdict: Verdict,
    #[serde(skip)]
    pub slip: String,
    /// The line as the source has it.
    #[serde(skip)]
    pub code: String,
}

pub fn print(result: Result<Vec<MutantRow>, Error>, json: bool) -> Result<Exit, Error> {
    let (rows, error) = result.map_or_else(|it| (Vec::new(), Some(it)), |rows| (rows, None));
    let survivors = survivors(&rows).count();
    if json {
        return print_json(
            json!({ "mutants": rows, "warnings": warnings() }),
            survivors > 0,
            error,
        );
    }
    let mutants = counted(rows.len() as u64, "mutant");
    let text = match survivors {
        _ if error.is_some() => String::new(),
        0 => format!("{GOOD}No survivor{GOOD:#} among {mutants}.\n"),
        _ => format!(
            "{}\n{BAD}{survivors} of {mutants} survived{BAD:#} every test. Some of them may be right: \
             `cairn suite --mutants` looks for tests that fail the others.\n",
            listed(&rows)
        ),
    };
    print_text(&text, survivors > 0, error)
}

pub(super) fn survivors(rows: &[MutantRow]) -> impl Iterator<Item = &MutantRow> {
    rows.iter().filter(|row| row.verdict == Verdict::Accepted)
}

/// Each line that has survivors, with their changes under it.
pub(super) fn listed(rows: &[MutantRow]) -> String {
    let (mut text, mut last) = (String::new(), 0);
    for MutantRow { line, change, slip, code, .. } in survivors(rows) {
        if std::mem::replace(&mut last, *line) != *line {
            text += &format!("{BOLD}Line {line}:{BOLD:#} {}\n", safe(code));
        }
        text += &format!("  {} ({slip})\n", safe(change));
    }
    text
}
