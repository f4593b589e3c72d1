//! Shows that long work is going on.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::ProgressBar;

use super::{note, safe};

/// The spinner that is on the terminal now.
static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Does `work`. Meanwhile a terminal shows a spinner with the latest `status`.
pub fn with_progress<T>(status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let spinner = ProgressBar::new_spinner();
    let shown = spinner.clone();
    let tick = move || {
        shown.set_message(format!("{} ({} s)", safe(status()), shown.elapsed().as_secs()));
        shown.tick();
    };
    set_spinner(Some(spinner.clone()));
    let result = repeat_during(Duration::from_millis(100), tick, work);
    set_spinner(None);
    spinner.finish_and_clear();
    result
}

/// Like `with_progress`, but a log also gets a line every few seconds when `status` has changed.
pub fn with_reported_progress<T>(
    status: impl Fn() -> String + Send,
    work: impl FnOnce() -> T,
) -> T {
    if io::stderr().is_terminal() {
        return with_progress(status, work);
    }
    let mut last = status();
    let tick = move || {
        let now = status();
        if now != std::mem::replace(&mut last, now.clone()) {
            note(now);
        }
    };
    repeat_during(Duration::from_secs(3), tick, work)
}

/// Takes the spinner off the terminal while `print` writes a line there.
pub(super) fn around_spinner(print: impl FnOnce()) {
    match SPINNER.lock().unwrap_or_else(PoisonError::into_inner).as_ref() {
        Some(spinner) => spinner.suspend(print),
        None => print(),
    }
}

fn set_spinner(spinner: Option<ProgressBar>) {
    *SPINNER.lock().unwrap_or_else(PoisonError::into_inner) = spinner;
}

fn repeat_during<T>(
    period: Duration,
    mut tick: impl FnMut() + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // The work matters more than its progress, so it goes on if no thread can be started.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        let _until_the_work_ends = working;
        work()
    })
}
