//! The samples of the statement. They run first, and the reference is held to them too.

use std::path::Path;
use std::time::Duration;

use engine::{Answer, Case, Mode, Origin};
use judge::{Error, TestFiles};
use rayon::prelude::*;

use crate::files::read_text;
use crate::own::load_spec;
use crate::problem::{Problem, about, quoted};
use crate::report::{self, counted};
use crate::settings::Own;

/// A statement often has one sample that no brute force can answer, so the wait for each is short.
const PATIENCE: Duration = Duration::from_millis(300);

/// The tests in the `named` folder, or else those beside the solution. Those that only `--where`
/// rules out are left out, since the solution may be meant for a subtask.
pub fn find(problem: &Problem, own: &Own, named: Option<&Path>) -> Result<Vec<TestFiles>, Error> {
    let in_folder = |folder| {
        judge::find_inputs(folder).map_err(|it| Error::Usage(format!("for --samples, {it}")))
    };
    let mut samples = named.map_or_else(|| Ok(beside(problem, own)), in_folder)?;
    if own.args.several_answers {
        samples.iter_mut().for_each(|sample| sample.answer = None);
    }
    let narrowed = own.spec.as_ref().filter(|_| !own.args.more.is_empty());
    let whole = narrowed.and_then(|_| load_spec(own.args.spec.as_ref()?, &[]).ok());
    if let Some((narrowed, whole)) = narrowed.zip(whole) {
        samples.retain(|sample| {
            let text = read_text(&problem.judging.comparison, &sample.input).unwrap_or_default();
            narrowed.read(&text).is_ok() || whole.read(&text).is_err()
        });
    }
    Ok(samples)
}

fn beside(problem: &Problem, own: &Own) -> Vec<TestFiles> {
    // The samples of an interactive problem are dialogues, and not inputs.
    let folder = own.folder.as_deref().filter(|_| problem.judging.interactor.is_none());
    let Some(folder) = folder else { return Vec::new() };
    let mut samples = judge::find_samples(folder);

    // A contest's folder may hold `a.spec` and `b.spec`, each with samples that bear its name.
    let words = |name: &str| {
        format!(" {} ", name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), " "))
    };
    let stem = |file: &Path| Some(words(&file.file_stem()?.to_string_lossy()));
    let files = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let specs =
        files.map(|it| it.path()).filter(|it| it.extension().is_some_and(|it| it == "spec"));
    let own_name = own.args.spec.as_deref().and_then(stem);
    let names = Vec::from_iter(specs.filter_map(|spec| stem(&spec)).filter(|it| it != " input "));
    samples.retain(|sample| {
        // `a-hard-sample.in` bears two names, and belongs to the longer.
        let borne = names.iter().filter(|name| words(&sample.name).contains(*name));
        borne.max_by_key(|name| name.len()).is_none_or(|name| Some(name) == own_name.as_ref())
    });
    samples
}

/// The cases of all the `samples`. It is an error if the reference gets one wrong.
pub fn load(problem: &Problem, samples: &[TestFiles]) -> Result<Vec<Case>, Error> {
    if !samples.is_empty() {
        let names = Vec::from_iter(samples.iter().take(5).map(|sample| sample.name.as_str()));
        let (count, more) = (samples.len() as u64, if samples.len() > 5 { ", ..." } else { "" });
        report::note(format!("using {}: {}{more}", counted(count, "sample"), names.join(", ")));
    }
    let cases =
        samples.iter().map(|sample| read(problem, sample)).collect::<Result<Vec<_>, _>>()?;
    let checks: Vec<_> = cases.par_iter().map(|case| check_reference(problem, case)).collect();
    checks.into_iter().collect::<Result<(), _>>().map(|()| cases)
}

/// The one of the `samples` that has this `text`, which may be the only source of its answer.
pub fn with_text(
    problem: &Problem,
    samples: &[TestFiles],
    text: &[u8],
) -> Result<Option<Case>, Error> {
    let has_text = |sample: &&TestFiles| {
        read_text(&problem.judging.comparison, &sample.input).is_ok_and(|own| own == text)
    };
    samples.iter().find(has_text).map(|sample| read(problem, sample)).transpose()
}

fn read(problem: &Problem, sample: &TestFiles) -> Result<Case, Error> {
    let read = |file| read_text(&problem.judging.comparison, file);
    let (text, origin) = (read(&sample.input)?, Origin::Sample(sample.input.clone()));
    let checked = match problem.read(text.clone()) {
        Err(Error::Helper(failure)) => Err(failure.to_string()),
        other => other?,
    };
    let case = checked.unwrap_or_else(|why| {
        report::warn(format!(
            "{origin} is not a valid input. It runs anyway, but check the constraints: {why}"
        ));
        Case::of_text(text)
    });
    let answer = sample.answer.as_deref().map(read).transpose()?;
    let answer = answer.map_or(Answer::Within(PATIENCE), |text| Answer::Given(text.into()));
    Ok(Case { origin, answer, ..case })
}

fn check_reference(problem: &Problem, sample: &Case) -> Result<(), Error> {
    let (Some(reference), Some(answer)) = (problem.helpers.reference(), sample.answer.given())
    else {
        return Ok(());
    };
    let comparison = problem.judging.comparison.cold();
    let mistake = |mode, patience| {
        let asked = Case { answer: Answer::Within(patience), ..sample.clone() };
        let (expected, _) = problem.helpers.answer(&asked, mode)?;
        let Some(output) = expected.text().filter(|_| problem.judging.interactor.is_none()) else {
            return Ok(None);
        };
        let fault = comparison.check_output(output, &sample.text, Some(answer))?;
        Ok(fault.map(|fault| (fault, output.clone())))
    };
    let mistake = mistake(Mode::Warm, PATIENCE).and_then(|seen: Option<_>| match seen {
        Some(_) => mistake(Mode::Cold, Duration::MAX),
        None => Ok(None),
    });
    let error = match mistake {
        Ok(None) => return Ok(()),
        Ok(Some((fault, output))) => {
            let several = "If an input can have several right answers, add a --checker.";
            let advice = comparison.advice(&output, answer);
            let advice = advice.or(comparison.checker().is_none().then(|| several.to_owned()));
            let remarks = format!(
                "Its answer is\n{}\nand the reference printed\n{}\n{}",
                quoted(answer),
                quoted(&output),
                advice.unwrap_or_default()
            );
            reference.blame(&fault.detail, &remarks)
        }
        Err(error) => error,
    };
    Err(about(sample, "shows that the set-up is broken", error))
}
