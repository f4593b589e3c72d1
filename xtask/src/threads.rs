//! Starts threads without panicking when the system has none to give.

use std::thread::{Builder, Scope, ScopedJoinHandle};

use judge::Error;

/// Work that is going on in another thread.
pub struct Pending<'scope, T>(ScopedJoinHandle<'scope, T>);

pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Result<Pending<'scope, T>, Error> {
    Builder::new().spawn_scoped(scope, work).map(Pending).map_err(|cause| {
        Error::Setup(format!(
            "cannot start a thread: {cause}; is the process limit (ulimit -u) low?"
        ))
    })
}

impl<T> Pending<'_, T> {
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    pub fn wait(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
