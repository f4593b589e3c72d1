//! The further builds of a solution. Each is made once, when it is first needed or ahead of that.

use std::sync::OnceLock;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use engine::Readiness;
use judge::{Error, Instrument, Runner};

use crate::problem::Contestant;

/// An easy bug shows within this time, and must not wait for compilers that it does not need.
const HEAD_START: Duration = Duration::from_millis(500);

/// One build with an instrument.
pub struct Build<'a> {
    /// `None` if it is not wanted, or the language does not allow it.
    instrument: Option<Instrument>,
    built: OnceLock<Option<Contestant<'a>>>,
    /// Why it is of no use.
    trouble: OnceLock<String>,
    /// It runs the compiler.
    builder: Runner,
}

impl<'a> Build<'a> {
    pub fn new(plain: &Contestant, instrument: Instrument, is_wanted: bool) -> Self {
        Self {
            instrument: (is_wanted && plain.program.allows(instrument)).then_some(instrument),
            built: OnceLock::new(),
            trouble: OnceLock::new(),
            builder: plain.program.runner().child(),
        }
    }

    pub fn readiness(&self) -> Readiness {
        match (self.instrument, self.built.get(), self.trouble.get()) {
            (None, ..) | (_, Some(None), _) | (.., Some(_)) => Readiness::Never,
            (_, None, _) => Readiness::Soon,
            _ => Readiness::Now,
        }
    }

    /// Waits for it.
    pub fn get(&self, plain: &Contestant<'a>) -> Option<&Contestant<'a>> {
        let build = || match plain.program.with_instrument(self.instrument?, &self.builder) {
            Ok(program) => Some(plain.with_program(program)),
            Err(Error::Interrupted) => None,
            Err(error) => {
                self.condemn(error.to_string());
                None
            }
        };
        self.built.get_or_init(build).as_ref().filter(|_| self.trouble.get().is_none())
    }

    pub fn if_ready(&self) -> Option<&Contestant<'a>> {
        self.built.get()?.as_ref()
    }

    /// Puts it out of use.
    pub fn condemn(&self, cause: String) {
        let _ = self.trouble.set(cause);
    }

    pub fn trouble(&self) -> Option<&String> {
        self.trouble.get()
    }

    /// Stops its compiler, if that is still at work.
    pub fn give_up(&self) {
        if self.built.get().is_none() {
            self.builder.interrupt();
        }
    }
}

/// Makes the `builds` one after another, unless the search is `over` before they are due.
pub fn make_ahead<'a>(builds: [&Build<'a>; 2], plain: &Contestant<'a>, over: Receiver<()>) {
    if over.recv_timeout(HEAD_START) == Err(RecvTimeoutError::Timeout) {
        builds.iter().for_each(|build| _ = build.get(plain));
    }
}
