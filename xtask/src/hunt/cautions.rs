//! Says when a search shows less than it seems to.

use engine::{Corpus, Feature, Oddity, Stage, Stop, Tally};
use judge::Error;

use crate::problem::{Contestant, Problem, USES_FILES, quoted};
use crate::report::{self, counted};

/// A search that the clock ends before this many cases has tried very little.
const FEW_CASES: u64 = 200;

pub fn about_search(tally: &Tally, stop: Stop, is_pass: bool) {
    if let timeouts @ 1.. = tally.false_timeouts {
        report::warn(format!(
            "{} did not repeat when run alone: the machine is busy, or the program is near its limit",
            counted(timeouts, "timeout")
        ));
    }
    if !is_pass {
        return;
    }
    if let timeouts @ 1.. = tally.lens_timeouts {
        report::warn(format!(
            "a build with more checks timed out on {}, so larger inputs may have run without those checks",
            counted(timeouts, "input")
        ));
    }
    let (flag, ran_out_of_time) = match stop {
        Stop::At { cases: Some(cases), .. } if tally.cases() + tally.rejected >= cases => {
            ("--cases", false)
        }
        _ => ("--time", tally.was_cut_short(Stage::Random)),
    };
    if tally.was_cut_short(Stage::Replayed) {
        report::warn(format!(
            "the search stopped before it had replayed all its samples and saved inputs; raise {flag}"
        ));
    } else if tally.was_cut_short(Stage::Bounds) || tally.was_cut_short(Stage::Largest) {
        report::warn(format!(
            "the search stopped before it had run all the inputs at the bounds; raise {flag}"
        ));
    } else if ran_out_of_time && tally.cases() < FEW_CASES {
        report::warn(format!(
            "the time ended after only {}, which is too few to show much; raise --time",
            counted(tally.cases(), "case")
        ));
    }
}

/// Says what lay beyond the reference's reach, if that is a likely place for a bug.
pub fn about_reach(problem: &Problem, tally: &Tally, corpus: &Corpus) {
    let short = problem
        .beyond_reach(tally)
        .filter(|(it, answered, any)| !it.is_count && *answered < any / 2);
    let short = Vec::from_iter(short.map(|(it, answered, _)| format!("{} = {answered}", it.name)));
    if !short.is_empty() {
        report::warn(format!(
            "the reference cannot answer when numbers are large, so answers were compared only up to {}",
            short.join(" and ")
        ));
    }
    for (feature, _) in
        corpus.features().filter(|(_, is_judged)| !is_judged && tally.checked >= FEW_CASES)
    {
        let (Feature::Odd(oddity), Some(case)) = (feature, corpus.holder(feature)) else {
            continue;
        };
        let what = match oddity {
            Oddity::Negative => "a negative number",
            Oddity::NotFinite => "`nan` or `inf`",
        };
        report::warn(format!(
            "the solution prints {what} for this input, which the reference cannot answer. It printed \
             none where answers were compared, so check it by hand:\n{}",
            quoted(&case.text)
        ));
    }
}

/// It is no pass if nothing ran, or if a program that never prints agreed with a silent reference.
pub fn about_pass(problem: &Problem, contestant: &Contestant, tally: &Tally) -> Result<(), Error> {
    problem.warnings().into_iter().for_each(report::warn);
    problem.judging.comparison.require_discerning()?;
    let (name, is_constant) = (contestant.program.name(), contestant.constant_output().is_some());
    if is_constant && !contestant.is_silent() && contestant.program.seems_to_use_files() {
        report::warn(format!("`{name}` printed the same for every input. {USES_FILES}"));
    }
    if let Some(why) =
        tally.first_rejection.as_ref().filter(|_| problem.helpers.leave_promises_open())
        && tally.checked <= tally.cases_in(Stage::Replayed)
    {
        return Err(Error::Setup(format!("the reference crashed on every small input: {why}")));
    }
    if tally.inputs == 0 && tally.rejected > 0 {
        let inputs = counted(tally.rejected, "input");
        return Err(Error::Setup(format!(
            "the validator rejected all {inputs} that the spec gave"
        )));
    }
    let checked = tally.checked;
    if checked == 0 || !contestant.is_silent() {
        return Ok(());
    }
    let message = format!(
        "`{name}` printed nothing on any input, and that was accepted, so nothing was tested. \
         If it reads and writes files, name them with --io INPUT,OUTPUT"
    );
    // One input may well have an empty answer.
    if checked == 1 {
        report::warn(message);
        return Ok(());
    }
    Err(Error::Setup(message))
}
