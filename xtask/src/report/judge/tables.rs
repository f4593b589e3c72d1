//! The tables of `cairn judge`: a row for each test, a row for each program, and the points.

use judge::Subtask;

use super::{Row, Scorecard};
use crate::report::{BAD, BOLD, GOOD};

/// A longer detail is cut, so that each program keeps to one line.
const DETAIL_WIDTH: usize = 60;

pub(super) fn of_tests(rows: &[Row]) -> String {
    let width = widest("Test", rows.iter().map(|row| &row.name));
    let mut text = format!("{BOLD}{:width$}  Verdict     Time      Memory{BOLD:#}\n", "Test");
    for row @ Row { name, verdict, detail, cpu_ms, memory_kib, .. } in rows {
        let style = if row.failed() { BAD } else { GOOD };
        let (usage, detail) = (usage(*cpu_ms, *memory_kib), detail.replace('\n', " "));
        text += format!("{name:width$}  {style}{verdict:7}{style:#} {usage}  {detail}").trim_end();
        text += "\n";
    }
    text
}

/// A verdict is green if `is_good`, which for a package's wrong solution means that it failed.
pub(super) fn of_programs(
    scorecards: &[&Scorecard],
    is_good: impl Fn(&Scorecard) -> bool,
) -> String {
    let shares: Vec<_> = scorecards.iter().map(|scorecard| share(scorecard)).collect();
    let width = widest("Program", scorecards.iter().map(|scorecard| &scorecard.name));
    let share_width = widest("Passed", shares.iter());
    let mut text = format!(
        "{BOLD}{:width$}  Verdict  {:>share_width$}     Time      Memory  First failure{BOLD:#}\n",
        "Program", "Passed"
    );
    for (scorecard, share) in scorecards.iter().zip(shares) {
        let Scorecard { name, rows, .. } = scorecard;
        let worst = |measure: fn(&Row) -> u64| rows.iter().map(measure).max();
        let usage = worst(|row| row.cpu_ms).zip(worst(|row| row.memory_kib));
        let usage =
            usage.map(|(cpu_ms, memory_kib)| self::usage(cpu_ms, memory_kib)).unwrap_or_default();
        let (style, verdict) = (if is_good(scorecard) { GOOD } else { BAD }, scorecard.verdict());
        let failure = first_failure(scorecard).unwrap_or_default();
        let line = format!(
            "{name:width$}  {style}{verdict:7}{style:#}  {share:>share_width$} {usage:20}  {failure}"
        );
        text += line.trim_end();
        text += "\n";
    }
    text
}

/// A column for each subtask. It is empty if there are none.
pub(in crate::report) fn of_points(scorecards: &[&Scorecard], subtasks: &[Subtask]) -> String {
    if subtasks.is_empty() || scorecards.is_empty() {
        return String::new();
    }
    let width = widest("Program", scorecards.iter().map(|scorecard| &scorecard.name));
    let column = |it: &Subtask| widest(&it.points.to_string(), [&it.name].into_iter());
    let names = subtasks.iter().map(|it| format!("  {:>1$}", it.name, column(it)));
    let mut text =
        format!("{BOLD}{:width$}{}  Points{BOLD:#}\n", "Program", String::from_iter(names));
    for scorecard in scorecards {
        text += &format!("{:width$}", scorecard.name);
        for subtask in subtasks {
            let (style, points) =
                if scorecard.solves(subtask) { (GOOD, subtask.points) } else { (BAD, 0.0) };
            text += &format!("  {style}{points:>0$}{style:#}", column(subtask));
        }
        text += &format!("  {:>6}\n", scorecard.points(subtasks));
    }
    text
}

fn share(scorecard: &Scorecard) -> String {
    let passed = scorecard.rows.iter().filter(|row| !row.failed()).count();
    format!("{passed}/{}", scorecard.test_count)
}

fn first_failure(scorecard: &Scorecard) -> Option<String> {
    if let Some(message) = &scorecard.compile_error {
        // The compiler's first complaint, without the place, says the most in one line.
        let complaint = message.lines().skip(1).find_map(|line| {
            let (_, complaint) = line.split_once("error: ").or(line.split_once("Error: "))?;
            Some(complaint)
        });
        return complaint.or(message.lines().nth(1)).map(cut);
    }
    scorecard.first_failure().map(|row| format!("{}: {}", row.name, cut(&row.detail)))
}

/// A checker that keeps a log gives its reason last.
fn cut(detail: &str) -> String {
    let line = detail.trim().lines().last().unwrap_or_default();
    match line.char_indices().nth(DETAIL_WIDTH) {
        Some((end, _)) => format!("{}...", line[..end].trim_end()),
        None => line.to_owned(),
    }
}

fn usage(cpu_ms: u64, memory_kib: u64) -> String {
    format!("{cpu_ms:>5} ms {:>7.1} MiB", memory_kib as f64 / 1024.0)
}

fn widest<'a>(heading: &str, cells: impl Iterator<Item = &'a String>) -> usize {
    cells.map(|cell| cell.chars().count()).fold(heading.len(), usize::max)
}
