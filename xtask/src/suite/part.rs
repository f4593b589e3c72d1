//! Builds the tests of one group, or all the tests of a problem that has no groups.

use engine::{Case, Executor, Outcome};
use judge::{Error, Subtask};

use super::folder::Folder;
use super::{Results, Suite, Target};
use crate::cli::GroupArg;
use crate::errors::to_engine;
use crate::hunt::{Hunt, SavedInputs};
use crate::mutants::Mutants;
use crate::problem::{Contestant, Evidence, Expected, Problem, with_answer};
use crate::report;
use crate::report::judge::Row;
use crate::report::suite::{Line, Report};
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// With the group's constraint.
    pub problem: &'a Problem,
    pub group: Option<&'a GroupArg>,
    pub settings: &'a Settings,
    pub targets: &'a [Target<'a>],
    pub mutants: Option<&'a Mutants>,
    /// All parts share these two.
    pub saved: &'a SavedInputs<'a>,
    pub first_cases: &'a [Case],
}

impl<'a> Part<'a> {
    pub fn build(
        &self,
        folder: Folder,
        results: &mut Results,
        report: &mut Report,
    ) -> Result<(), Error> {
        let problem = self.problem;
        let contestants = self.targets.iter().map(|(_, it)| problem.contestant(it.clone()));
        let contestants = Vec::from_iter(contestants);
        let executors = Vec::from_iter(contestants.iter().map(without_outputs));
        let executors = Vec::from_iter(executors.iter().map(|it| it as &dyn Executor<Evidence>));
        let answered = |case| answered(problem, case).map_err(to_engine);
        let mut suite = Suite::new(&executors, &answered);

        let status = || "running the tests in the folder".to_owned();
        let old_names = report::with_progress(status, || folder.read(problem, &mut suite))?;
        // What has been found is written even if Ctrl-C or an error ends the search.
        let gathered = (|| {
            self.fail_targets(&mut suite, &contestants)?;
            self.cover(&mut suite, folder.least_tests())?;
            problem.warnings().into_iter().for_each(report::warn);
            Ok(())
        })();
        if gathered.is_ok() {
            self.require_answers(&suite)?;
        }
        let gathered = gathered.and_then(|()| self.fail_mutants(&mut suite, &mut results.mutants));
        let names = folder.write(&mut suite, &old_names)?;
        if let Some(GroupArg { name, points, .. }) = self.group.filter(|_| !names.is_empty()) {
            let subtask =
                Subtask { name: name.clone(), points: (*points).into(), tests: names.clone() };
            folder.mark(&subtask)?;
            report.subtasks.push(subtask);
        }
        gathered?;
        problem.judging.comparison.require_discerning()?;
        self.describe(&suite, names, results, report);
        Ok(())
    }

    /// A search with `executor`, whose messages start with `name`.
    pub fn hunt<'h>(&self, name: &str, executor: &'h dyn Executor<Evidence>) -> Hunt<'h>
    where
        'a: 'h,
    {
        let label = format!("{name}{}: ", self.in_group());
        Hunt { problem: self.problem, executor, saved: self.saved, label }
    }

    /// The saved inputs and the samples that are valid here.
    pub fn own_first_cases(&self) -> Vec<Case> {
        let own = |case: &Case| {
            let Case { origin, answer, .. } = case.clone();
            Some(Case { origin, answer, ..self.problem.inputs.read(case.text.to_vec()).ok()? })
        };
        match self.group {
            Some(_) => self.first_cases.iter().filter_map(own).collect(),
            None => self.first_cases.to_vec(),
        }
    }

    /// Words for the end of a message.
    pub fn in_group(&self) -> String {
        self.group.map_or(String::new(), |group| format!(" in group {}", group.name))
    }

    fn require_answers(&self, suite: &Suite) -> Result<(), Error> {
        let is_empty =
            |case: &Case| case.answer.given().unwrap_or_default().trim_ascii().is_empty();
        let needs_answers = !self.problem.judging.needs_no_answer();
        let place = self.in_group();
        Err(Error::Setup(match &suite.tests[..] {
            [] => format!("there is no valid input{place} that the reference answers"),
            tests if needs_answers && tests.iter().all(|test| is_empty(&test.case)) => format!(
                "the reference printed nothing for any test{place}. \
                 If it reads and writes files, name them with --io INPUT,OUTPUT"
            ),
            _ => return Ok(()),
        }))
    }

    fn describe(
        &self,
        suite: &Suite,
        names: Vec<String>,
        results: &mut Results,
        report: &mut Report,
    ) {
        for (test, name) in suite.tests.iter().zip(names) {
            let mut victims = Vec::new();
            for (index, seen) in test.observations.iter().enumerate() {
                let program = || self.targets[index].1.name().to_owned();
                victims.extend(seen.failure().map(|it| (program(), it.evidence.fault.verdict)));
                let row = Row::new(name.clone(), seen.clone(), Vec::new());
                results.rows.entry(index).or_default().push(row);
            }
            report.tests.push(Line { name, size: test.case.size, is_new: test.is_new(), victims });
        }
        results.unsteady.extend(&suite.unsteady);
        let bounds = self.problem.inputs.bounds().into_iter().enumerate();
        let unreached = bounds.filter(|(index, _)| !suite.reaches(*index));
        report.unreached.extend(unreached.map(|(_, bound)| bound + &self.in_group()));
    }
}

/// A suite holds an observation for each program on each test, so it cannot hold their outputs.
pub fn without_outputs<'a>(contestant: &'a Contestant) -> impl Executor<Evidence> + 'a {
    |case: &Case, mode| {
        let mut seen = contestant.run(case, mode)?;
        if let Outcome::Failed(failure) = &mut seen.outcome {
            failure.evidence.actual = Vec::new();
        }
        Ok(seen)
    }
}

pub fn answered(problem: &Problem, case: Case) -> Result<Option<Case>, Error> {
    let expected = problem.answer_to_keep(&case)?;
    if matches!(expected, Expected::OutOfReach) {
        let size = report::size(case.size);
        report::warn(format!(
            "leaving out a test of {size}, which the reference cannot answer; give a faster --ref"
        ));
        return Ok(None);
    }
    let case = Case { patience: std::time::Duration::MAX, ..case };
    Ok(Some(with_answer(case, expected.text().cloned())))
}
