//! Finds a test for each wrong program that the user gave.

use engine::{Interest, Recurrence, confirm};
use judge::Error;

use super::{Part, Suite};
use crate::errors::from_engine;
use crate::hunt::Hunt;
use crate::problem::{Contestant, Finding};
use crate::report;

impl Part<'_> {
    pub(super) fn fail_targets(
        &self,
        suite: &mut Suite,
        targets: &[Contestant],
    ) -> Result<(), Error> {
        let (Self { problem, settings, .. }, first_cases) = (self, self.own_first_cases());
        for (index, executor) in targets.iter().enumerate() {
            if suite.fails(index) {
                continue;
            }
            let hunt = self.hunt(executor.program.name(), executor);
            let is_steady = |found: &Finding| {
                let is_steady = found.recurrence != Recurrence::Flaky
                    && confirm::is_steady(executor, &found.case, &found.failure).unwrap_or(true);
                if !is_steady && suite.unsteady.insert(index) {
                    note_saved(
                        &hunt,
                        "a failure that not every judge would see",
                        hunt.keeper().finish(found),
                    );
                }
                Ok(if is_steady { Interest::Final } else { Interest::None })
            };
            let plan = problem.plan(Some(&executor.program));
            let found = hunt.find(first_cases.clone(), plan, settings.stop, is_steady).found;
            let Some(mut found) = found.map_err(from_engine)? else { continue };
            let first = found.case.clone();
            let (path, shrunk) = hunt.shrink(&mut found, hunt.keeper(), settings.budget);
            // A shrunk timeout may have lost its margin.
            let added = shrunk.and_then(|()| suite.add(found.case));
            let added = added.and_then(|()| {
                if suite.fails(index) || !found.failure.is_timeout() {
                    Ok(())
                } else {
                    suite.add(first)
                }
            });
            if added.is_err() || !suite.fails(index) {
                suite.unsteady.insert(index);
                note_saved(&hunt, "the failure", path);
            }
            added.map_err(from_engine)?;
        }
        suite.drop_needless();
        Ok(())
    }
}

/// Names a failure that is no test of the suite.
fn note_saved(hunt: &Hunt, what: &str, path: Option<std::path::PathBuf>) {
    path.inspect(|path| report::warn(format!("{}saved {what} as {}", hunt.label, path.display())));
}
