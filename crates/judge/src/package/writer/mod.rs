//! Writes the parts of a Kattis package that are not its tests. It uses the legacy format, which
//! every Kattis tool reads.

mod bundle;
mod file;
mod submissions;
mod validators;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::text::{fingerprint, shown};
use crate::{CheckerStyle, Error, Limits, Message, Rules, Side, Verdict};
pub(crate) use bundle::write_variant;
pub(super) use file::PackageFile;
use submissions::{ACCEPTED, Filed, PARTIAL};

/// The problem that a package is to hold. Each helper is a PROGRAM argument.
#[derive(Debug)]
pub struct PackageDescription {
    /// The limits of a solution.
    pub limits: Limits,
    /// Any text that tells this problem from others of the same name. The UUID is made from it.
    pub identity: String,
    /// The C++ text of the validator that a spec gave.
    pub spec_validator: Option<String>,
    /// What all the subtasks are worth, if it has any.
    pub points: Option<u32>,
    /// The user's own check of the inputs.
    pub validator: Option<OsString>,
    /// It judges each output.
    pub checker: Option<OsString>,
    /// It talks with the solution.
    pub interactor: Option<OsString>,
    /// The convention of the checker and the interactor.
    pub style: CheckerStyle,
    /// The comparison, if there is neither of those.
    pub rules: Rules,
    /// The only program that is filed as accepted.
    pub right_solution: Option<RightSolution>,
}

/// A solution that is known to be right.
#[derive(Debug)]
pub enum RightSolution {
    /// The user's source file.
    File(PathBuf),
    /// The text of a C++ program.
    Cpp(&'static str),
}

/// A package that is about to be written, or extended.
#[derive(Debug)]
pub struct PackageWriter {
    root: PathBuf,
    files: Vec<PackageFile>,
    solutions: Vec<Filed>,
    /// The places of `solutions`.
    taken: HashSet<PathBuf>,
    /// The new text of a `problem.yaml` that is there already.
    upgraded_settings: Option<String>,
}

impl PackageWriter {
    /// Refuses what a package cannot hold. It writes nothing yet.
    pub fn new(root: &Path, description: &PackageDescription) -> Result<Self, Error> {
        let absolute = std::path::absolute(root).unwrap_or_default();
        let name = shown(absolute.file_name().unwrap_or_default().as_ref());
        if name.is_empty() || !name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9')) {
            let rule = "a Kattis package's folder has only a-z and 0-9 in its name";
            return Err(Error::Usage(format!("{rule}, so `{name}` cannot be the --out")));
        }
        let mut files = validators::for_input(description)?;
        files.extend(editable_files(&name, description));
        files.extend(grading(description.points));

        let stored = fs::read_to_string(root.join("problem.yaml")).ok();
        if stored
            .as_ref()
            .is_some_and(|it| it.contains("type: scoring") != description.points.is_some())
        {
            let cause = "a package cannot gain or lose its groups";
            return Err(Error::Usage(format!("{cause}, so choose another --out than `{name}`")));
        }
        let upgraded_settings = stored.as_ref().and_then(|it| upgraded(it, description.rules));
        let settings = upgraded_settings.as_ref().or(stored.as_ref());
        let output_validator = validators::for_output(description)?;
        // Beside settings that do not call for it, a validator is an error.
        if settings.is_none_or(|settings| settings.contains("custom")) {
            files.extend(output_validator);
        }

        let (mut solutions, mut taken) = (Vec::new(), HashSet::new());
        match &description.right_solution {
            Some(RightSolution::File(file)) => {
                solutions.push(Filed::new(file, ACCEPTED, &mut taken)?)
            }
            Some(RightSolution::Cpp(text)) => {
                files.push(PackageFile::editable(Path::new(ACCEPTED).join("reference.cpp"), *text));
            }
            None => {}
        }
        Ok(Self { root: root.to_owned(), files, solutions, taken, upgraded_settings })
    }

    /// Adds a solution that fails some tests with these `verdicts`. It gives false if the package
    /// has no folder for them. To pass every test does not make a solution right.
    pub fn add_wrong_solution(
        &mut self,
        source: &Path,
        verdicts: &[Verdict],
        passes_a_subtask: bool,
    ) -> Result<bool, Error> {
        let folder = submissions::folder_for(verdicts);
        let Some(folder) = folder.map(|it| if passes_a_subtask { PARTIAL } else { it }) else {
            return Ok(false);
        };
        self.solutions.push(Filed::new(source, folder, &mut self.taken)?);
        Ok(true)
    }

    /// Adds the dialogue that the statement shows for the sample whose input is in the file `input`.
    pub fn add_interaction(&mut self, input: &Path, dialogue: &[Message]) {
        let line = |Message { from, text }: &Message| {
            format!("{}{text}\n", if *from == Side::Solution { '>' } else { '<' })
        };
        let path = input.strip_prefix(&self.root).unwrap_or(input).with_extension("interaction");
        self.files.push(PackageFile::editable(path, String::from_iter(dialogue.iter().map(line))));
    }

    /// Says whether the package has a right solution. It fails with `AlreadyExists` if a different
    /// file is in the place of a program.
    pub fn write(&self) -> io::Result<bool> {
        self.solutions.iter().try_for_each(|it| it.remove_earlier_copies(&self.root))?;
        let solutions = self.solutions.iter().flat_map(|solution| &solution.files);
        solutions.chain(&self.files).try_for_each(|file| file.write(&self.root))?;
        if let Some(settings) = &self.upgraded_settings {
            fs::write(self.root.join("problem.yaml"), settings)?;
        }
        Ok(self.root.join(ACCEPTED).read_dir().is_ok_and(|mut all| all.next().is_some()))
    }
}

/// Names the first of several Python or Rust files `main`, since that is where a judge starts.
fn as_program(mut files: Vec<PackageFile>) -> Vec<PackageFile> {
    let extension = files[0].path.extension().unwrap_or_default().to_owned();
    if files.len() > 1 && ["py", "py3", "rs"].iter().any(|it| extension == *it) {
        files[0].path = Path::new("main").with_extension(extension);
    }
    files
}

/// The files that the setter goes on to edit.
fn editable_files(name: &str, description: &PackageDescription) -> [PackageFile; 3] {
    let hex = fingerprint(name.as_bytes()) + &fingerprint(description.identity.as_bytes());
    let uuid =
        format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..]);
    let (Limits { cpu, memory_mib, output_mib, .. }, validation) =
        (description.limits, validation(description));
    let kind = if description.points.is_some() {
        "type: scoring\ngrading:\n  show_test_data_groups: true\n"
    } else {
        ""
    };
    let settings = format!(
        "name: \"{name}\"\n{kind}uuid: {uuid}\nlicense: permission\nrights_owner: The problem's authors\n\
         {validation}limits:\n  memory: {memory_mib}\n  output: {output_mib}\n"
    );
    let statement = format!(
        "\\problemname{{{name}}}\n\n% Write the statement here.\n\n\\section*{{Input}}\n\n\\section*{{Output}}\n"
    );
    [
        ("problem.yaml", settings),
        ("problem_statement/problem.en.tex", statement),
        (".timelimit", format!("{}\n", cpu.as_secs_f64())),
    ]
    .map(|(path, text)| PackageFile::editable(path, text))
}

/// The settings above the tests. The samples give no points, and each subtask counts by itself.
fn grading(points: Option<u32>) -> Vec<PackageFile> {
    // A program's verdict is then its worst on any test, which is how it is filed.
    const ALL_TESTS: &str = "on_reject: continue\n";
    let Some(points) = points else {
        return vec![PackageFile::editable("data/testdata.yaml", ALL_TESTS)];
    };
    let folders = [
        ("data/testdata.yaml", points, "ignore_sample"),
        ("data/sample/testdata.yaml", 0, "first_error\naccept_score: 0"),
        ("data/secret/testdata.yaml", points, "accept_if_any_accepted"),
    ];
    Vec::from(folders.map(|(path, most, flags)| {
        let text = format!("{ALL_TESTS}range: 0 {most}\ngrader_flags: {flags}\n");
        PackageFile::generated(path, "#", &text)
    }))
}

/// The line of `problem.yaml` that says how output is judged.
fn validation(description: &PackageDescription) -> &'static str {
    let rules = description.rules;
    match (rules.ignore_case, rules.exact_blanks) {
        _ if description.interactor.is_some() => "validation: custom interactive\n",
        _ if description.checker.is_some() || rules.tolerance.is_some() => "validation: custom\n",
        (true, _) => "",
        (false, true) => "validator_flags: case_sensitive space_change_sensitive\n",
        (false, false) => "validator_flags: case_sensitive\n",
    }
}

/// Release 1368a95 wrote a tolerance as a flag that covers integers too. That line gives way.
fn upgraded(settings: &str, rules: Rules) -> Option<String> {
    let case = if rules.ignore_case { "" } else { "case_sensitive " };
    let line = format!("validator_flags: {case}float_tolerance {:e}\n", rules.tolerance?);
    settings.contains(&line).then(|| settings.replace(&line, "validation: custom\n"))
}
