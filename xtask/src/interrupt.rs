//! Turns Ctrl-C and SIGTERM into an orderly end.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use judge::{Error, Runner};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::exit::Exit;

/// Time to report and save, for work that watches the runner.
pub const TIME_TO_REPORT: Duration = Duration::from_secs(5);

/// Does `work`. A signal interrupts its runner, and ends the process if the work goes on for
/// longer than `grace` after that.
pub fn guard<T>(
    grace: Duration,
    work: impl FnOnce(&Runner) -> Result<T, Error>,
) -> Result<T, Error> {
    let cannot = |cause| Error::Setup(format!("cannot watch for Ctrl-C: {cause}"));
    let mut signals = Signals::new([SIGINT, SIGTERM]).map_err(cannot)?;
    let runner = &Runner::default();
    let (working, finished) = mpsc::channel::<()>();
    let closer = Closer(signals.handle());
    std::thread::scope(|scope| {
        let watch = move || {
            if signals.forever().next().is_some() {
                runner.interrupt();
                if finished.recv_timeout(grace) == Err(RecvTimeoutError::Timeout) {
                    std::process::exit(Exit::Interrupted as i32);
                }
            }
        };
        let _until_the_work_ends = (working, closer);
        std::thread::Builder::new().spawn_scoped(scope, watch).map_err(|cause| {
            Error::Setup(format!(
                "cannot start a thread: {cause}; is the process limit (ulimit -u) low?"
            ))
        })?;
        work(runner)
    })
}

/// Ends the wait for a signal when dropped, so also if the work panics.
struct Closer(signal_hook::iterator::Handle);

impl Drop for Closer {
    fn drop(&mut self) {
        self.0.close();
    }
}
