//! Runs the mutants of one program on a set of tests.

use std::ffi::OsStr;

use judge::{Error, Runner};

use super::seal::Seal;
use super::{TestSet, adapt, case};
use crate::mutants::{Mutants, Trial};
use crate::report::mutants::MutantRow;

impl TestSet {
    pub fn score(&self, runner: &Runner, program: &OsStr) -> Result<Vec<MutantRow>, Error> {
        let setup = self.setup(runner)?;
        let (mut built, judging) = setup.with_solutions(&[program.into()], || setup.judging())?;
        let mutants = Mutants::of(built.remove(0)?)?;

        let judgings = Vec::from_iter(self.groups.iter().map(|group| adapt(&judging, group)));
        let mut trials = Vec::new();
        for (group, judging) in self.groups.iter().zip(&judgings) {
            for files in &group.tests {
                let (name, arguments) = (format!("test {}", files.name), &group.arguments[..]);
                trials.push(Trial { name, case: case(judging, files)?, judging, arguments });
            }
        }
        let seal = Seal::on(self.tests());
        let fates = mutants.score(trials)?;
        seal.require_unbroken().and(judging.comparison.require_discerning())?;
        Ok(fates.iter().map(|fate| mutants.row(fate.position, fate.verdict())).collect())
    }
}
