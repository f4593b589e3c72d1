//! The short form of a command: helpers that no flag names come from the problem's folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use judge::Error;

use super::COMPARING_FLAGS;
use crate::cli::{Flags, JudgingArgs, OwnArgs};
use crate::files::is_same_file;
use crate::report;

/// Fills in what is missing from `own` and `judging`, and says what it took. It looks beside the
/// solution, and then in its [`home`]. If the PROBLEM is a spec's file, it looks only beside that.
/// Gives the folder for samples.
pub fn fill_in(
    named_spec: Option<&Path>,
    programs: &[OsString],
    flags: &Flags,
    own: &mut OwnArgs,
    judging: &mut JudgingArgs,
) -> Result<PathBuf, Error> {
    let solution = programs.first().and_then(|program| file_of(program)).unwrap_or_default();
    let near = folder_of(named_spec.unwrap_or(&solution));
    let (mut sources, mut taken) = (sources_in(&near)?, Vec::new());

    let reference = own.reference.as_deref().and_then(file_of);
    own.spec = own.spec.take().or(named_spec.map(Path::to_owned));
    if own.spec.is_none() {
        own.spec = spec_of(&solution, reference.as_deref(), own.generator.is_some());
        taken.extend(own.spec.iter().map(|file| format!("--spec {}", file.display())));
    }
    let spec = own.spec.as_deref().filter(|_| named_spec.is_none());
    let far = spec.and_then(|it| home(it, &solution, reference.as_deref())).unwrap_or(near.clone());
    if far != near {
        let is_new = |far: &PathBuf| sources.iter().all(|it| it.file_stem() != far.file_stem());
        let more = Vec::from_iter(sources_in(&far)?.into_iter().filter(is_new));
        sources.extend(more);
    }
    // A program that is tested alone must not be its own reference.
    sources.retain(|file| programs.len() > 1 || !is_same_file(&solution, file));

    let comparison = &mut judging.comparison;
    let is_compared = flags.has_any(COMPARING_FLAGS);
    let roles = [
        ("gen", "gen", &mut own.generator),
        ("brute", "ref", &mut own.reference),
        ("validator", "validator", &mut own.validator),
        ("checker", "checker", &mut comparison.checker),
        ("interactor", "interactor", &mut comparison.interactor),
    ];
    // A flag that says how to compare leaves nothing for a checker or an interactor to do.
    let wanted = roles.into_iter().take(if is_compared { 3 } else { 5 });
    for (stem, flag, helper) in wanted.filter(|(.., helper)| helper.is_none()) {
        match Vec::from_iter(sources.iter().filter(|it| has_stem(it, stem)))[..] {
            [] => {}
            [only] => {
                taken.push(format!("--{flag} {}", only.display()));
                *helper = Some(only.into());
            }
            [first, second, ..] => {
                let (first, second) = (first.display(), second.display());
                return Err(Error::Usage(format!(
                    "both {first} and {second} could be the --{flag}; choose one with that flag"
                )));
            }
        }
    }
    if !taken.is_empty() {
        report::note(format!("using {}", taken.join(" ")));
    }
    Ok(if far != near && judge::find_samples(&near).is_empty() { far } else { near })
}

/// The spec that no flag names. Wrong solutions are often kept in a folder of their own, so it may
/// lie beside the `reference`, unless a generator makes the inputs: one that a flag names, or one beside
/// the solution.
pub fn spec_of(
    solution: &Path,
    reference: Option<&Path>,
    names_generator: bool,
) -> Option<PathBuf> {
    let has_generator = || {
        names_generator
            || sources_in(&folder_of(solution)).iter().flatten().any(|it| has_stem(it, "gen"))
    };
    let beside = |it: &Path| {
        [it.with_extension("spec"), it.with_file_name("input.spec")]
            .into_iter()
            .find(|it| it.is_file())
    };
    beside(solution).or_else(|| beside(reference?).filter(|_| !has_generator()))
}

/// The folder of the `spec`, if the solution or the reference is somewhere in it. Otherwise the spec
/// may be borrowed from another problem, and nothing that lies beside it can be trusted.
pub fn home(spec: &Path, solution: &Path, reference: Option<&Path>) -> Option<PathBuf> {
    let real = |file: &Path| folder_of(file).join(".").canonicalize().ok();
    let root = real(spec)?;
    let mut folders = [solution].into_iter().chain(reference).filter_map(real);
    folders.any(|it| it.starts_with(&root)).then(|| folder_of(spec))
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).to_owned()
}

fn has_stem(file: &Path, stem: &str) -> bool {
    file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem))
}

/// The file that a PROGRAM stands for: `sol.py` in `pypy3 sol.py 10`.
pub fn file_of(program: &OsStr) -> Option<PathBuf> {
    if Path::new(program).exists() {
        return Some(program.into());
    }
    let words = judge::split_words(program.to_str()?).ok()?;
    let mut files = words.into_iter().map(PathBuf::from).filter(|word| word.is_file());
    files.clone().find(|file| judge::is_source(file)).or_else(|| files.next())
}

fn sources_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed = Path::new(".").join(folder);
    let entries = std::fs::read_dir(&listed)
        .map_err(|cause| Error::Setup(format!("cannot list {}: {cause}", listed.display())))?;
    let mut files: Vec<_> = entries.flatten().map(|entry| folder.join(entry.file_name())).collect();
    files.retain(|file| judge::is_source(file) && file.is_file());
    files.sort();
    Ok(files)
}
