//! What one problem's search covered, and so what its pass is worth.

use std::collections::BTreeMap;
use std::time::Duration;

use engine::{Corpus, Feature, Lens, Stage, Tally};
use indicatif::HumanCount;
use judge::SANITIZERS;

use super::{counted, indented, safe, size};
use crate::game::Method;
use crate::problem::Problem;

/// At most this many runs of lines are listed.
const MOST_LINE_RANGES: usize = 12;

pub struct Summary {
    problem: String,
    pub tally: Tally,
    time: Duration,
    /// The cases that each built-in solver answered. It is empty when a program was tested.
    pub answered: Vec<(Method, u64)>,
    /// The bounds that no judged input reached, each with whether any input did.
    pub unreached_bounds: Vec<(String, bool)>,
    /// `None` if the program was not traced.
    pub unreached_lines: Option<Vec<u32>>,
    /// How far answers were compared, in each variable that went further unjudged.
    reach: Vec<String>,
    /// Whether it is the reference, and no validator, that had inputs passed over.
    has_open_promises: bool,
    /// Whether only an answer in a file could judge an output.
    pub lacks_judge: bool,
}

impl Summary {
    pub fn new(problem: &Problem, tally: Tally, corpus: &Corpus, time: Duration) -> Self {
        let seen: BTreeMap<Feature, bool> = corpus.features().collect();
        let unreached = |(index, bound)| match seen.get(&Feature::Bound(index)) {
            Some(true) => None,
            was_seen => Some((bound, was_seen.is_some())),
        };
        let short = problem.beyond_reach(&tally);
        Self {
            problem: problem.name.clone(),
            unreached_bounds: problem
                .inputs
                .bounds()
                .into_iter()
                .enumerate()
                .filter_map(unreached)
                .collect(),
            reach: short.map(|(it, answered, _)| format!("{} = {answered}", it.name)).collect(),
            has_open_promises: problem.helpers.leave_promises_open(),
            lacks_judge: !problem.helpers.can_judge(&problem.judging),
            unreached_lines: None,
            answered: Vec::new(),
            tally,
            time,
        }
    }

    /// The most CPU time in seconds and the most memory in MiB, if a program ran.
    pub fn most_used(&self) -> Option<(f64, f64)> {
        let Tally { slowest, peak_kib, inputs, .. } = self.tally;
        (self.answered.is_empty() && inputs > 0)
            .then(|| (slowest.as_secs_f64(), peak_kib as f64 / 1024.0))
    }

    pub fn text(&self) -> String {
        let (cases, seconds) = (counted(self.tally.cases(), "case"), self.time.as_secs_f32());
        let heading = format!("{}: {cases} in {seconds:.1} s", safe(&self.problem));
        let used = self
            .most_used()
            .map(|(seconds, mib)| format!("it took at most {seconds:.2} s and {mib:.1} MiB"));
        let sanitized =
            Some(self.tally.cases_in(Stage::Examined(Lens::Sanitized))).filter(|&runs| runs > 0);
        let sanitized =
            sanitized.map(|runs| format!("{} also ran under {SANITIZERS}", counted(runs, "input")));
        let listed = |start: &str, items: Vec<&str>, joint: &str| {
            (!items.is_empty()).then(|| safe(format!("{start} {}", items.join(joint))))
        };
        let bounds = |was_run: bool| {
            // A search that ran one file, or judged nothing, never set out to reach them.
            let is_shown = self.answered.is_empty()
                && self.tally.cases_in(Stage::Bounds) + self.tally.cases_in(Stage::Largest) > 0;
            let bounds = self.unreached_bounds.iter().filter(|it| is_shown && it.1 == was_run);
            bounds.filter(|_| !was_run || self.tally.checked > 0).map(|it| it.0.as_str()).collect()
        };
        let lines = [
            (self.tally.inputs > 0).then(|| self.stages()),
            (self.tally.inputs > 0).then(|| self.checks()),
            listed(
                "the reference answered only up to",
                self.reach.iter().map(String::as_str).collect(),
                ", ",
            ),
            sanitized,
            used,
            listed("no input had", bounds(false), ", or "),
            listed("no judged input had", bounds(true), ", or "),
            self.unreached_lines
                .as_deref()
                .and_then(line_ranges)
                .map(|it| format!("no traced input ran {it}")),
        ];
        indented(&heading, lines.into_iter().flatten())
    }

    fn stages(&self) -> String {
        let tally = &self.tally;
        let names = [
            (Stage::Replayed, "replayed"),
            (Stage::Tiny, "tiny"),
            (Stage::Bounds, "at the bounds"),
            (Stage::Largest, "of the largest size"),
            (Stage::Exhaustive, "in order of size"),
            (Stage::Random, "random"),
            (Stage::Mutated, "mutated"),
            (Stage::Uneven, "uneven"),
        ];
        let stages = names.into_iter().filter_map(|(stage, name)| {
            let (cases, is_partial) =
                (tally.cases_in(stage), tally.was_cut_short(stage) && stage < Stage::Random);
            let note = if is_partial { " (not all)" } else { "" };
            (cases > 0 || is_partial).then(|| format!("{} {name}{note}", HumanCount(cases)))
        });
        let rejected = tally.first_rejection.as_ref().map(|why| {
            let (count, why) = (HumanCount(tally.rejected), why.lines().last().unwrap_or_default());
            match self.has_open_promises {
                true => {
                    format!("and {count} that may break a `?` line, as they crash the reference")
                }
                false => format!("and {count} that the validator rejected (the first with: {why})"),
            }
        });
        stages.chain(rejected).collect::<Vec<_>>().join(", ")
    }

    fn checks(&self) -> String {
        let tally = &self.tally;
        if !self.answered.is_empty() {
            let each = self.answered.iter();
            let each = each.map(|(method, cases)| format!("{} by {method}", HumanCount(*cases)));
            return format!("answered: {}", each.collect::<Vec<_>>().join(", "));
        }
        let runs = counted(tally.inputs, "run") + " of the program";
        match tally.checked {
            checked if checked == tally.cases() => {
                format!("{runs}; answers compared up to {}", size(tally.largest_checked_size))
            }
            0 => runs + "; its output was NOT checked, as no --ref or --checker could judge it",
            checked => format!(
                "answers compared on {} up to {}; {} up to {} ran only for crashes and limits",
                counted(checked, "case"),
                size(tally.largest_checked_size),
                counted(tally.cases() - checked, "case"),
                size(tally.largest_size),
            ),
        }
    }
}

/// Such as `line 7`, or `lines 3-5, 9`.
fn line_ranges(lines: &[u32]) -> Option<String> {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let mut ranges = Vec::from_iter(lines.chunk_by(|one, next| one + 1 == *next).map(range));
    if ranges.len() > MOST_LINE_RANGES {
        ranges.splice(MOST_LINE_RANGES.., ["...".to_owned()]);
    }
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    (!lines.is_empty()).then(|| format!("{noun} {}", ranges.join(", ")))
}
