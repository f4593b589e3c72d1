//! Turns Ctrl-C and SIGTERM into an orderly end.

use std::sync::Arc;
use std::time::Duration;

use judge::{Error, Runner};

use crate::exit::Exit;

/// Time to report and save, for work that watches the runner.
pub const TIME_TO_REPORT: Duration = Duration::from_secs(5);

/// Does the one `work` of this process. Ctrl-C interrupts its runner, and ends the process if that
/// goes on for longer than `grace`.
pub fn guard<T>(
    grace: Duration,
    work: impl FnOnce(&Runner) -> Result<T, Error>,
) -> Result<T, Error> {
    let runner = Arc::new(Runner::default());
    // The handler lives for ever, and the runner must be dropped to clean up.
    let watched = Arc::downgrade(&runner);
    let handler = move || {
        watched.upgrade().inspect(|runner| runner.interrupt());
        std::thread::sleep(grace);
        std::process::exit(Exit::Interrupted as i32);
    };
    judge::on_interrupt(handler).map_err(|cause| {
        Error::Setup(format!(
            "cannot watch for Ctrl-C: {cause}; is the process limit (ulimit -u) low?"
        ))
    })?;
    work(&runner)
}
