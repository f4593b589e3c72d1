//! Builds the tests of one group, or all the tests of a problem that has no groups.

use engine::{Case, Executor, Origin, Outcome};
use judge::{Error, Subtask};

use super::folder::Folder;
use super::{Held, Results, Suite, Target};
use crate::cli::GroupArg;
use crate::errors::{from_engine, to_engine};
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
        self.with_suite(|suite, contestants| {
            let problem = self.problem;
            let status = || "running the tests in the folder".to_owned();
            report::with_progress(status, || folder.read(problem, suite))?;
            // What has been found is written even if Ctrl-C or an error ends the search.
            let gathered = self.fail_targets(suite, contestants);
            let gathered = gathered.and_then(|()| self.cover(suite, folder.least_tests()));
            if gathered.is_ok() {
                problem.warnings().into_iter().for_each(report::warn);
                self.require_answers(suite)?;
            }
            let gathered = gathered.and_then(|()| self.fail_mutants(suite, results));
            self.write(suite, folder, results, report).and(gathered)?;
            let bounds = problem.inputs.bounds().into_iter().enumerate();
            let unreached = bounds.filter(|(index, _)| !suite.reaches(*index));
            report.unreached.extend(unreached.map(|(_, bound)| bound + &self.in_group()));
            problem.judging.comparison.require_discerning()
        })
    }

    /// Takes those tests of other groups that are valid here, and show what its own do not. A program
    /// must not get the points of a group that it is known to fail.
    pub fn adopt(
        &self,
        folder: Folder,
        results: &mut Results,
        report: &mut Report,
    ) -> Result<(), Error> {
        self.with_suite(|suite, _| {
            let (own, others): (Vec<_>, Vec<_>) =
                results.tests.iter().partition(|it| it.group == self.name());
            for Held { case, victims, .. } in others {
                let is_unseen = |&at: &usize| {
                    !suite.fails(at) && own.iter().all(|it| !it.victims.contains(&at))
                };
                let is_for_mutants = results.for_mutants.iter().any(|it| it.text == case.text);
                if (is_for_mutants || victims.iter().any(is_unseen))
                    && own.iter().all(|it| it.case.text != case.text)
                    && let Some(case) = self.if_valid(case)
                {
                    suite.add(Case { origin: Origin::Cairn, ..case }).map_err(from_engine)?;
                }
            }
            self.write(suite, folder, results, report)
        })
    }

    /// Does `work` with an empty suite for the targets.
    fn with_suite<T>(&self, work: impl FnOnce(&mut Suite, &[Contestant]) -> T) -> T {
        let contestants = self.targets.iter().map(|(_, it)| self.problem.contestant(it.clone()));
        let contestants = Vec::from_iter(contestants);
        let executors = Vec::from_iter(contestants.iter().map(without_outputs));
        let executors = Vec::from_iter(executors.iter().map(|it| it as &dyn Executor<Evidence>));
        let answered = |case| answered(self.problem, case).map_err(to_engine);
        work(&mut Suite::new(&executors, &answered), &contestants)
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
        self.first_cases.iter().filter_map(|case| self.if_valid(case)).collect()
    }

    /// A `case` of the whole problem or of any group, as one of this part.
    pub fn if_valid(&self, case: &Case) -> Option<Case> {
        let Case { origin, answer, text, .. } = case.clone();
        match self.group {
            Some(_) => {
                Some(Case { origin, answer, ..self.problem.inputs.read(text.to_vec()).ok()? })
            }
            None => Some(case.clone()),
        }
    }

    fn name(&self) -> Option<String> {
        self.group.map(|group| group.name.clone())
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

    /// Writes the new tests of `suite`, and reports all its tests.
    fn write(
        &self,
        suite: &mut Suite,
        folder: Folder,
        results: &mut Results,
        report: &mut Report,
    ) -> Result<(), Error> {
        let names = folder.write(suite)?;
        for (test, name) in suite.tests.iter().zip(&names) {
            let (mut victims, mut verdicts) = (Vec::new(), Vec::new());
            for (index, seen) in test.observations.iter().enumerate() {
                if let Some(failure) = seen.failure() {
                    victims.push(index);
                    verdicts.push((
                        self.targets[index].1.name().to_owned(),
                        failure.evidence.fault.verdict,
                    ));
                }
                let row = Row::new(name.clone(), seen.clone(), Vec::new());
                results.rows.entry(index).or_default().push(row);
            }
            let (name, size, is_new) = (name.clone(), test.case.size, test.is_new());
            report.tests.push(Line { name, size, is_new, victims: verdicts });
            results.tests.push(Held { group: self.name(), case: test.case.clone(), victims });
        }
        results.unsteady.extend(&suite.unsteady);

        let Some(GroupArg { name, points, .. }) = self.group.filter(|_| !names.is_empty()) else {
            return Ok(());
        };
        if let Some(known) = report.subtasks.iter_mut().find(|it| it.name == *name) {
            known.tests.extend(names);
            return Ok(());
        }
        let subtask = Subtask { name: name.clone(), points: (*points).into(), tests: names };
        folder.mark(&subtask).map(|()| report.subtasks.push(subtask))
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
