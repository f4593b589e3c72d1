//! `cairn new`.

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use judge::{Comparison, Error};
use statement::{Draft, Judging, Sample};

use crate::cli::{NewArgs, defaults};
use crate::errors::{bad_file, cannot_write};
use crate::exit::Exit;
use crate::files::{open, read_text};
use crate::report;

pub fn run(args: &NewArgs) -> Result<Exit, Error> {
    let samples = args.samples.as_deref().map(read_samples).transpose()?.unwrap_or_default();
    let draft = match (&args.statement, &args.samples) {
        (None, Some(folder)) => from_samples(samples)
            .ok_or_else(|| bad_file(folder, "cairn finds no layout that all these inputs have"))?,
        (file, _) => from_statement(file.as_deref().unwrap_or(Path::new("-")), samples)?,
    };
    let folder = args.out.clone().unwrap_or_default();
    let files = files(&draft);
    let paths = files.iter().map(|(name, text)| (folder.join(name), text.as_bytes()));
    judge::write_files(paths).map_err(cannot_write(&folder))?;
    let there = judge::find_inputs(&folder.join("samples")).unwrap_or_default().into_iter();
    for old in there.filter(|test| files.iter().all(|(name, _)| folder.join(name) != test.input)) {
        report::warn(format!(
            "{} is not from this statement; remove it if it is another problem's",
            old.input.display()
        ));
    }
    report::new::print(&draft, &folder, &Vec::from_iter(files.into_iter().map(|file| file.0)))
}

fn read_samples(folder: &Path) -> Result<Vec<Sample>, Error> {
    let read = |file: &Path| {
        read_text(&Comparison::default(), file)
            .map(|text| String::from_utf8_lossy(&text).into_owned())
    };
    let tests = judge::find_inputs(folder)
        .map_err(|cause| Error::Usage(format!("for --samples, {cause}")))?;
    let sample = |test: &judge::TestFiles| {
        Ok(Sample {
            input: read(&test.input)?,
            output: test.answer.as_deref().map(read).transpose()?,
        })
    };
    tests.iter().map(sample).collect()
}

fn from_statement(file: &Path, samples: Vec<Sample>) -> Result<Draft, Error> {
    if file == Path::new("-") && std::io::stdin().is_terminal() {
        report::note(format!("Paste the statement, and then press {}.", judge::END_OF_INPUT));
    }
    let (mut bytes, most) = (Vec::new(), statement::MOST_BYTES as u64 + 1);
    judge::text::decoded(open(file)?)
        .take(most)
        .read_to_end(&mut bytes)
        .map_err(|cause| bad_file(file, cause))?;
    let text = match str::from_utf8(&bytes) {
        Err(_) if bytes.len() <= statement::MOST_BYTES => {
            return Err(bad_file(
                file,
                "it is not UTF-8 text; save the page as HTML, or paste its text into a UTF-8 file",
            ));
        }
        _ => String::from_utf8_lossy(&bytes),
    };
    statement::draft(&text, samples).map_err(|cause| bad_file(file, cause))
}

fn from_samples(samples: Vec<Sample>) -> Option<Draft> {
    let spec = statement::infer::spec(&Vec::from_iter(
        samples.iter().map(|sample| sample.input.as_bytes()),
    ))?;
    let missing = Some("its bounds are guesses from the samples".to_owned());
    Some(Draft { spec, missing, samples, judging: Judging::default(), notes: Vec::new() })
}

/// Their names are fixed, so that nothing in a statement can choose a path.
fn files(draft: &Draft) -> Vec<(PathBuf, String)> {
    let mut files = vec![("input.spec".into(), draft.spec.clone())];
    files.extend(defaults::written(&draft.judging).map(|text| (defaults::FILE.into(), text)));
    for (number, Sample { input, output }) in (1..).zip(&draft.samples) {
        let name = Path::new("samples").join(format!("{number}.in"));
        files.extend(output.clone().map(|output| (name.with_extension("out"), output)));
        files.push((name, input.clone()));
    }
    files
}
