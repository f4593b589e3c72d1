//! Holds a reading to the spec language and to the samples. What either refuses becomes a `?` line.

mod text;

use spec::Spec;

use crate::fact::Fact;
use crate::page::{Page, Sample};
use crate::reading::{Joining, Reading};
pub use text::shortened;

/// A draft that needs more repairs than this has misread its statement.
const MOST_REPAIRS: usize = 6;

/// It starts the last line of a spec that is not finished.
pub const UNFINISHED: &str = "# MISSING (mend this, then delete the line):";

/// The text of a spec, and why it is not finished.
pub struct Checked {
    pub spec: String,
    pub missing: Option<String>,
    /// How many constraints a sample or the language refused.
    repairs: usize,
}

/// Whether a line of a spec has this name.
pub fn mentions(code: &str, name: &str) -> bool {
    let mut unquoted = code.split('"').step_by(2);
    unquoted.any(|part| part.split(|c: char| !c.is_alphanumeric()).any(|word| word == name))
}

/// The samples settle whether `a_1 … a_n` is a word or a row of values.
pub fn best(page: &Page) -> Checked {
    let mut best = check(Reading::of(page, Joining::AsDrawn), &page.samples);
    for joining in [Joining::Grids, Joining::Nothing, Joining::Everything] {
        if best.missing.is_none() || page.samples.is_empty() {
            break;
        }
        let other = check(Reading::of(page, joining), &page.samples);
        if other.missing.is_none() && other.repairs <= best.repairs {
            best = other;
        }
    }
    best
}

fn check(mut reading: Reading, samples: &[Sample]) -> Checked {
    let mut repairs = 0;
    loop {
        let lines = text::lines(&reading);
        let spec = text::joined(&lines);
        let lost = reading.lost.as_ref().filter(|_| samples.is_empty());
        let lost =
            lost.map(|it| (None, format!("cairn found no values in \"{}\"", shortened(it, 200))));
        let Some((line, why)) = lost.or(accepts(&spec, samples).err()) else {
            return Checked { spec, missing: None, repairs };
        };
        let is_unbounded = why.contains("` has no ");
        let blamed = line
            .filter(|_| !is_unbounded)
            .and_then(|line| lines.get(line))
            .map(|line| line.facts.clone())
            .unwrap_or_default();
        if blamed.is_empty() || repairs == MOST_REPAIRS {
            let why = match reading.layout.rows.is_empty() {
                true => "the layout of the input was not understood".to_owned(),
                false => unbounded(&reading).filter(|_| is_unbounded).unwrap_or(why),
            };
            let mark = format!("\n{UNFINISHED} {}\n", shortened(&why, 300));
            return Checked { spec: spec + &mark, missing: Some(why), repairs };
        }
        reading.unread.extend(blamed.iter().map(|&fact| reading.facts[fact].source.clone()));
        let kept = std::mem::take(&mut reading.facts)
            .into_iter()
            .enumerate()
            .filter(|(position, _)| !blamed.contains(position));
        reading.facts = kept.map(|(_, stated)| stated).collect();
        repairs += 1;
    }
}

/// Fails with the line that is to blame, if one is, and the reason.
fn accepts(text: &str, samples: &[Sample]) -> Result<(), (Option<usize>, String)> {
    let spec = Spec::parse("input.spec", text, &[]).map_err(|it| (Some(it.line), it.message))?;
    (1..).zip(samples).try_for_each(|(number, sample)| {
        let read = spec.read(sample.input.as_bytes());
        read.map(drop)
            .map_err(|it| (it.constraint, format!("sample {number} does not fit the draft: {it}")))
    })
}

/// Names all the values that nothing is known of, where the language would name only the first.
fn unbounded(reading: &Reading) -> Option<String> {
    let open = reading.layout.variables.iter().enumerate().filter_map(|(id, variable)| {
        let is_known = reading.facts.iter().any(|stated| match &stated.fact {
            Fact::Letters(word, letters) => *word == id && !letters.is_empty(),
            Fact::Line(code) => !variable.is_word && mentions(code, &variable.name),
            _ => false,
        });
        (!is_known).then(|| {
            format!(
                "the {} of `{}`",
                if variable.is_word { "letters" } else { "bounds" },
                variable.name
            )
        })
    });
    Some(Vec::from_iter(open).join(", "))
        .filter(|all| !all.is_empty())
        .map(|all| format!("cairn did not find {all}"))
}
