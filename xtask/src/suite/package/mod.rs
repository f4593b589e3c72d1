//! Writes the parts of a Kattis package that are not its tests. It uses the legacy format, which
//! every Kattis tool reads.

mod programs;

use std::fs;
use std::path::{Path, PathBuf};

use judge::text::fingerprint;
use judge::{Error, Limits, Verdict};

use super::{Suite, Target};
use crate::cli::JudgingArgs;
use crate::errors::cannot_write;
use crate::problem::Problem;
use crate::report;
use crate::settings::{Choice, Settings};
use crate::setup::Setup;
use programs::{File, Files};

const ACCEPTED: &str = "accepted";
/// A program goes into the first folder that has one of its verdicts.
const FAILING: [(&str, &[Verdict]); 3] = [
    ("run_time_error", &[Verdict::RuntimeError, Verdict::MemoryLimit]),
    ("time_limit_exceeded", &[Verdict::TimeLimit]),
    ("wrong_answer", &[Verdict::WrongAnswer]),
];

pub struct Package<'a> {
    root: &'a Path,
    name: String,
    settings: &'a Settings,
    limits: Limits,
    /// The validator, the checker or the interactor, and the right solution.
    helpers: Files,
}

impl<'a> Package<'a> {
    /// Refuses what a package cannot hold, before any search starts.
    pub fn new(
        root: &'a Path,
        settings: &'a Settings,
        choice: &Choice,
        setup: &Setup,
    ) -> Result<Self, Error> {
        let absolute = std::path::absolute(root).map_err(cannot_write(root))?;
        let name = absolute.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if name.is_empty() || !name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')) {
            let rule = "a Kattis package's folder has only a-z and 0-9 in its name";
            return Err(Error::Usage(format!("{rule}, so `{name}` cannot be the --out")));
        }
        if settings.judging.running.io.is_some() {
            return Err(Error::Usage(
                "a Kattis package has no file I/O, so it cannot take --io".to_owned(),
            ));
        }
        let mut helpers = programs::input_validators(choice)?;
        helpers.extend(programs::output_validator(&settings.judging)?);
        helpers.extend(programs::right_solution(choice, &settings.judging)?);
        Ok(Self { root, name, settings, limits: setup.options.limits, helpers })
    }

    pub fn write(&self, problem: &Problem, suite: &Suite, targets: &[Target]) -> Result<(), Error> {
        let (description, submissions) =
            (self.description(problem), self.submissions(suite, targets)?);
        for file in description.iter().chain(&self.helpers).chain(&submissions) {
            file.write(self.root)?;
        }
        if !self.root.join("submissions").join(ACCEPTED).exists() {
            report::warn("the package still needs a right solution in submissions/accepted");
        }
        Ok(())
    }

    /// The files that the setter goes on to edit.
    fn description(&self, problem: &Problem) -> Files {
        let Self { name, limits, .. } = self;
        let random = format!("{}{}", problem.name, self.settings.seed.0);
        let hex = fingerprint(name.as_bytes()) + &fingerprint(random.as_bytes());
        let uuid = format!(
            "{}-{}-4{}-8{}-{}",
            &hex[..8],
            &hex[8..12],
            &hex[13..16],
            &hex[17..20],
            &hex[20..]
        );
        let settings = format!(
            "name: \"{name}\"\nuuid: {uuid}\nlicense: permission\nrights_owner: The problem's authors\n{}\
             limits:\n  memory: {}\n  output: {}\n",
            validation(&self.settings.judging),
            limits.memory_mib,
            limits.output_mib,
        );
        let statement = format!(
            "\\problemname{{{name}}}\n\n% Write the statement here.\n\n\\section*{{Input}}\n\n\\section*{{Output}}\n"
        );
        [
            ("problem.yaml", settings),
            ("problem_statement/problem.en.tex", statement),
            (".timelimit", format!("{}\n", limits.cpu.as_secs_f64())),
            // A program's verdict is then its worst on any test, which is how it is filed.
            ("data/testdata.yaml", "on_reject: continue\n".to_owned()),
        ]
        .map(|(path, text)| File::draft(path, text))
        .into()
    }

    fn submissions(&self, suite: &Suite, targets: &[Target]) -> Result<Files, Error> {
        let mut files = Files::new();
        for (index, (argument, contestant)) in targets.iter().enumerate() {
            let failures = suite.tests.iter().filter_map(|test| test.observations[index].failure());
            let verdicts: Vec<_> = failures.map(|failure| failure.evidence.fault.verdict).collect();
            let failing =
                FAILING.iter().find(|(_, held)| held.iter().any(|it| verdicts.contains(it)));
            let is_right = verdicts.is_empty() && !suite.unsteady.contains(&index);
            let folder = failing.map(|(folder, _)| *folder).or(is_right.then_some(ACCEPTED));

            let source = Path::new(argument);
            let Some(folder) = folder.filter(|_| source.is_file() && judge::is_source(source))
            else {
                report::warn(format!(
                    "`{}` is not in the package, which takes only source files with a clear verdict",
                    contestant.program.name()
                ));
                continue;
            };
            let copy = programs::submission(folder, source)?;
            self.remove_misfiled(&copy)?;
            files.extend(copy);
        }
        Ok(files)
    }

    /// New tests can change a program's verdict. Its unchanged copy in another folder then goes.
    fn remove_misfiled(&self, copy: &Files) -> Result<(), Error> {
        let [file] = &copy[..] else { return Ok(()) };
        for folder in FAILING.iter().map(|(folder, _)| *folder).chain([ACCEPTED]) {
            let old: PathBuf =
                ["submissions".as_ref(), folder.as_ref(), file.name()].iter().collect();
            if old != file.path && fs::read(self.root.join(&old)).is_ok_and(|it| it == file.content)
            {
                fs::remove_file(self.root.join(old)).map_err(cannot_write(self.root))?;
            }
        }
        Ok(())
    }
}

/// The lines of `problem.yaml` that say how output is judged.
fn validation(judging: &JudgingArgs) -> String {
    let args = &judging.comparison;
    if args.interactor.is_some() {
        return "validation: custom interactive\n".to_owned();
    }
    if args.checker.is_some() {
        return "validation: custom\n".to_owned();
    }
    let flags = [
        (!args.ignore_case).then(|| "case_sensitive".to_owned()),
        args.exact.then(|| "space_change_sensitive".to_owned()),
        args.tolerance.map(|tolerance| format!("float_tolerance {tolerance:e}")),
    ];
    match flags.into_iter().flatten().collect::<Vec<_>>().join(" ") {
        flags if flags.is_empty() => String::new(),
        flags => format!("validator_flags: {flags}\n"),
    }
}
