//! What a statement says about running a solution and judging its output.

mod several;

use crate::formula::{Term, term};
use crate::page::{Page, Paragraph};
use crate::token::{Kind, Words, sentences, tokens};

/// Each is `None` or false where the statement does not say.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Judging {
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB.
    pub memory_limit: Option<u64>,
    /// How far a real number may be off.
    pub tolerance: Option<f64>,
    /// Whether `yes` counts as `YES`.
    pub ignores_case: bool,
    /// Whether more than one output can be right.
    pub has_several_answers: bool,
    /// Whether the solution talks with the judge.
    pub is_interactive: bool,
}

const SECONDS: [(&str, f64); 2] =
    [("s|sec|secs|second|seconds", 1.0), ("ms|msec|milliseconds", 0.001)];
const MEBIBYTES: [(&str, f64); 3] = [
    ("MB|MiB|megabytes|mebibytes", 1.0),
    ("GB|GiB|gigabytes|gigabyte", 1024.0),
    ("KB|KiB|kilobytes", 1.0 / 1024.0),
];

impl Judging {
    pub(crate) fn of(page: &Page) -> Self {
        let tokenized = |all: &[Paragraph]| Vec::from_iter(all.iter().map(|it| tokens(it.text())));
        let [legend, output] = [&page.legend, &page.output].map(|it| tokenized(it));
        let limits = tokens(&page.limits);
        let [legend, output] = [&legend, &output].map(|all| {
            Vec::from_iter(all.iter().flat_map(|it| sentences(it)).filter(|it| it.is_short()))
        });
        let all = || output.iter().chain(&legend).copied();
        let is_interactive =
            |it: Words| it.has("interactive problem|task") || it.has("problem|task is interactive");
        Self {
            time_limit: limit(Words::new(&limits), "time", &SECONDS)
                .filter(|it| (0.01..=1000.0).contains(it)),
            memory_limit: limit(Words::new(&limits), "memory", &MEBIBYTES)
                .filter(|it| (8.0..=65536.0).contains(it))
                .map(|it| it as u64),
            tolerance: output
                .iter()
                .find_map(|&it| tolerance(it, true))
                .or_else(|| legend.iter().find_map(|&it| tolerance(it, false))),
            ignores_case: output.iter().copied().any(is_about_case),
            has_several_answers: several::are_right(&legend, &output, &page.samples),
            is_interactive: page.has_interaction || all().any(is_interactive),
        }
    }
}

/// "Time limit per test: 2 seconds".
fn limit(text: Words, name: &str, units: &[(&str, f64)]) -> Option<f64> {
    text.positions().find_map(|mut words| {
        (words.take(name) && words.take("limit|limits per+test? :?")).then_some(())?;
        let amount: f64 = words.next(Kind::Number)?.parse().ok()?;
        units.iter().find(|unit| words.sees(unit.0)).map(|unit| amount * unit.1)
    })
}

fn is_about_case(sentence: Words) -> bool {
    let is_either =
        sentence.has("uppercase|upper|lowercase|lower or|and in? uppercase|upper|lowercase|lower");
    let is_free = sentence
        .has("any|arbitrary|either|mixed letter? case|cases|register|capitalization")
        || sentence.has("case-insensitive|case+insensitive|case-insensitively")
        || is_either && sentence.has("may|can");
    let is_idle = sentence.has("case of")
        && sentence.has("letter|letters")
        && sentence.has("not|doesn't matter|important");
    is_free && !sentence.has("not") || is_idle || sentence.has("not case-sensitive|case+sensitive")
}

/// The story may speak of errors and differences of its own, so it must say more.
fn tolerance(sentence: Words, is_of_output: bool) -> Option<f64> {
    let is_about_errors =
        sentence.has("error|errors|precision|accuracy|tolerance|difference|differs|differ");
    let is_about_judging = sentence.has("absolute|relative|correct|accepted|within");
    let counts = if is_of_output {
        is_about_errors || is_about_judging
    } else {
        is_about_errors && is_about_judging
    };
    counts.then_some(())?;
    sentence.positions().find_map(|mut words| {
        let value = match words.tokens() {
            [digits, e, minus, exponent, ..] if e.text == "e" && minus.is("-") => {
                format!("{}e-{}", digits.text, exponent.text).parse().ok()
            }
            _ => real(&term(&mut words)?),
        };
        value.filter(|tolerance| (1e-18..=0.5).contains(tolerance))
    })
}

/// Copied text has `10−6` for 10⁻⁶.
fn real(term: &Term) -> Option<f64> {
    let (factor, exponent) = match term {
        Term::Number(digits) => return digits.parse().ok(),
        Term::Binary('*', parts)
            if let Term::Binary('^', power) = &parts[1]
                && power[0].value() == Some(10) =>
        {
            (real(&parts[0])?, power[1].value()?)
        }
        Term::Binary('^', parts) if parts[0].value() == Some(10) => (1.0, parts[1].value()?),
        Term::Binary('-', parts) if parts[0].value() == Some(10) => (1.0, -parts[1].value()?),
        _ => return None,
    };
    format!("{factor}e{exponent}").parse().ok()
}
