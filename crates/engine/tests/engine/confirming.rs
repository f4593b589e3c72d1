//! Which runs are believed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use engine::{
    Case, Error, Executor, Failure, HelperTrouble, Mode, Outcome, Party, Recurrence, Symptom,
};

use crate::{Seen, array, fails, find, passes, slow, try_to_shrink, wrong_if};

/// A program that runs warm until it is told not to. `behave` gets the number of the run, and
/// whether it is warm.
struct Warmed<F> {
    behave: F,
    runs: AtomicUsize,
    is_cold: AtomicBool,
    /// Whether fresh helpers still reject an output.
    upholds: bool,
}

fn warmed<F: Fn(usize, bool) -> Seen + Sync>(behave: F) -> Warmed<F> {
    Warmed { behave, runs: 0.into(), is_cold: false.into(), upholds: true }
}

impl<F: Fn(usize, bool) -> Seen + Sync> Executor<()> for Warmed<F> {
    fn run(&self, _: &Case, mode: Mode) -> Seen {
        let was_warm = mode == Mode::Warm && !self.is_cold.load(Relaxed);
        let seen = (self.behave)(self.runs.fetch_add(1, Relaxed), was_warm)?;
        Ok(engine::Observation { was_warm, ..seen })
    }

    fn review(&self, _: &Case, failure: Failure<()>) -> Result<Option<Failure<()>>, Error> {
        Ok(self.upholds.then_some(failure))
    }

    fn stay_cold(&self, _: Party) {
        self.is_cold.store(true, Relaxed);
    }
}

impl<F: Fn(usize, bool) -> Seen + Sync> Warmed<F> {
    /// How one case ends, and whether the program has gone cold.
    fn ends(self) -> (Option<Recurrence>, bool) {
        let found = find(&self, vec![array(&[1])]).1.unwrap();
        (found.map(|found| found.recurrence), self.is_cold.into_inner())
    }
}

fn helper_fails() -> Seen {
    let (message, report) = ("short".to_owned(), "long".to_owned());
    Ok(Outcome::HelperFailed(Box::new(HelperTrouble { message, report, has_hung: false })).into())
}

#[test]
fn a_failure_that_was_seen_once_is_flaky_and_not_lost() {
    assert_eq!(warmed(|_, _| wrong_if(true)).ends(), (Some(Recurrence::Always), false));
    for is_wrong in [|run| run == 0, |run| run % 7 == 0] {
        assert_eq!(
            warmed(|run, _| wrong_if(is_wrong(run))).ends(),
            (Some(Recurrence::Flaky), false)
        );
    }
}

#[test]
fn a_failure_that_keeps_to_warm_runs_is_the_launcher_s() {
    assert_eq!(warmed(|_, is_warm| wrong_if(is_warm)).ends(), (None, true));
    assert_eq!(warmed(|run, is_warm| wrong_if(is_warm && run % 4 == 0)).ends(), (None, true));
    let hungry = |run, _| if run == 0 { fails(Symptom::Excess, "") } else { passes() };
    assert_eq!(warmed(hungry).ends(), (None, true));
}

#[test]
fn an_output_that_fresh_helpers_accept_is_no_failure() {
    let once = Warmed { upholds: false, ..warmed(|run, _| wrong_if(run == 0)) };
    assert_eq!(once.ends(), (None, true));
    let always = Warmed { upholds: false, ..warmed(|_, _| wrong_if(true)) };
    assert!(matches!(try_to_shrink(&always, array(&[1]), 0).1, Err(Error::Refuted(_))));
}

#[test]
fn an_inferred_failure_counts_only_after_a_review() {
    let inferred = |_, _| {
        let mut seen = wrong_if(true)?;
        if let Outcome::Failed(failure) = &mut seen.outcome {
            failure.is_inferred = true;
        }
        Ok(seen)
    };
    assert_eq!(warmed(inferred).ends().0, Some(Recurrence::Always));
    assert_eq!(Warmed { upholds: false, ..warmed(inferred) }.ends(), (None, false));
}

#[test]
fn a_timeout_counts_unless_a_busy_machine_explains_it() {
    let ends = |slow_runs: &[usize], milliseconds| {
        let behave = |run, _| {
            let mut seen = if slow_runs.contains(&run) { slow(1.0) } else { passes() }?;
            seen.cost.cpu = Duration::from_millis(milliseconds);
            Ok(seen)
        };
        warmed(behave).ends().0
    };
    assert_eq!([ends(&[0], 1), ends(&[0, 2], 400)], [None, None]);
    assert_eq!(ends(&[0, 1], 400), Some(Recurrence::Always));
    assert_eq!(ends(&[0, 300], 1), Some(Recurrence::Flaky));
}

#[test]
fn a_warm_pass_near_the_limit_is_tried_cold() {
    let near = |_, is_warm| {
        let mut seen = if is_warm { passes() } else { slow(1.1) }?;
        seen.cost.is_near_limit = true;
        Ok(seen)
    };
    assert_eq!(warmed(near).ends().0, Some(Recurrence::Always));
}

#[test]
fn a_helper_is_blamed_only_for_what_it_does_cold() {
    let invalid = || Ok(Outcome::Invalid(String::new()).into());
    for trouble in [helper_fails, invalid] {
        let hides_a_bug = warmed(|_, is_warm| if is_warm { trouble() } else { wrong_if(true) });
        assert_eq!(hides_a_bug.ends(), (Some(Recurrence::Always), true));
    }
    let broken = find(&warmed(|_, _| helper_fails()), vec![array(&[1])]).1;
    assert_eq!(broken.err(), Some(Error::Setup("long".to_owned())));
}

#[test]
fn a_failure_outlives_an_interruption_before_its_second_run() {
    let stopped = warmed(|run, _| if run == 0 { wrong_if(true) } else { Err(Error::Interrupted) });
    assert_eq!(stopped.ends().0, Some(Recurrence::Unknown));
}
