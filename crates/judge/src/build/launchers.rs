//! Builds the launchers that [warm runs](crate::warm) need. A program without one runs cold.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::cache::{self, Entry};
use super::{Built, Compiler, shown};
use crate::invocation::Invocation;
use crate::platform::{TOOLS, WarmRuns};
use crate::text::fingerprint;
use crate::warm::Launcher;
use crate::{Error, Options};

pub(super) const NATIVE: (&str, &str) =
    ("launcher.c", include_str!("../warm/launchers/launcher.c"));
const PYTHON: &str = include_str!("../warm/launchers/launcher.py");
const PYTHON_IN_PROCESS: &str = include_str!("../warm/launchers/in_process.py");
const JAVA: [(&str, &str); 2] = [
    ("CairnLauncher.java", include_str!("../warm/launchers/CairnLauncher.java")),
    ("CairnClasses.java", include_str!("../warm/launchers/CairnClasses.java")),
];

/// A build has a file of this name if the launcher is linked into it.
const MARK: &str = "is-warm";
const OBJECT: &str = "launcher.o";
const WRAP_MAIN: &str = "-Wl,--wrap=main";
/// `rustc` puts the launcher after the C library, so what it needs from that is asked for by name.
const RUST_LINK_FLAGS: [&str; 4] =
    ["-O2", "-fPIC", WRAP_MAIN, "-Wl,-u,fork,-u,mmap,-u,syscall,-u,malloc,-u,free"];

/// The launcher of one language.
#[derive(Debug, Clone, Copy)]
pub(super) struct Kind {
    pub(super) needs: WarmRuns,
    /// Gives a finished build its launcher.
    pub(super) attach: fn(&Compiler, &Options, &mut Built) -> Result<(), Error>,
}

pub(super) const FOR_MACHINE_CODE: Kind = Kind { needs: WarmRuns::Forked, attach: native };
pub(super) const FOR_PYTHON: Kind = Kind { needs: WarmRuns::InProcess, attach: python };
pub(super) const FOR_JAVA: Kind = Kind { needs: WarmRuns::InProcess, attach: java };

fn native(_: &Compiler, _: &Options, built: &mut Built) -> Result<(), Error> {
    if Path::new(&built.job.program).with_file_name(MARK).exists() {
        let mut job = built.job.clone();
        job.env.push(("CAIRN_WARM".to_owned(), "1".into()));
        built.launcher = Some(Launcher { job, runs: 16..=4000 });
    }
    Ok(())
}

fn python(python: &Compiler, options: &Options, built: &mut Built) -> Result<(), Error> {
    // A fork shares its parent's hashes and addresses, which may be the program's random seed.
    let texts = || python.source.files.iter().map(|file| &file.content);
    let is_seeded = texts().any(|text| calls_builtin(text, "hash") || calls_builtin(text, "id"));
    let forks = TOOLS.warm_runs == WarmRuns::Forked && !options.shares_process;
    // With no fork, `os._exit` must flush the output. That would hide a solution's bug.
    let loses_output = texts().any(|text| text.contains_str("_exit"));
    if is_seeded || loses_output && !forks && !options.shares_process {
        return Ok(());
    }
    let script = python.source.folder.join(&python.source.main_file()?.path);
    let folder = dunce::canonicalize(&script).unwrap_or(script).with_file_name("");
    let mut job = built.job.clone();
    let compiled = job.args.pop();
    let launcher = if forks { PYTHON } else { PYTHON_IN_PROCESS };
    let runs = if options.shares_process { 20_000..=20_000 } else { 2..=500 };
    let job = job.args(["-c", launcher]).args(compiled).args([folder]);
    built.launcher = Some(Launcher { job, runs });
    Ok(())
}

fn java(javac: &Compiler, _: &Options, built: &mut Built) -> Result<(), Error> {
    let entry = compiled(javac, &javac.identity()?, &JAVA, |out| {
        let job = javac.job_in(out, out).args(javac.source.language.flags);
        job.args(JAVA.map(|(name, _)| name))
    })?;
    if let Some(entry) = entry {
        // The job ends in `-cp CLASSES MAIN`, and the last two become the launcher's arguments.
        let mut job = built.job.clone();
        let program = job.args.split_off(job.args.len() - 2);
        let job = job.args([&*entry.path, "CairnLauncher".as_ref()]).args(program);
        built.launcher = Some(Launcher { job, runs: 100_000..=100_000 });
        built._launcher_entry = Some(entry);
    }
    Ok(())
}

/// Compiles one of cairn's own C files with `job`, which takes a scratch folder and more arguments.
pub(super) fn object(
    compiler: &Compiler,
    settings: &str,
    file: (&str, &str),
    job: impl Fn(&Path, [PathBuf; 4]) -> Invocation,
) -> Result<Option<Entry>, Error> {
    compiled(compiler, settings, &[file], |out| {
        let files = ["-c".into(), out.join(file.0), "-o".into(), out.join(OBJECT)];
        job(out, files).args(["-O2", "-w", "-fno-sanitize=all", "-fno-lto"])
    })
}

/// What makes a C or C++ compiler link an `object`.
pub(super) fn linking(object: &Entry) -> [OsString; 2] {
    ["-Xlinker".into(), object.path.join(OBJECT).into()]
}

/// What makes it link the launcher's `object`.
pub(super) fn c_family_arguments(object: &Entry) -> Vec<OsString> {
    linking(object).into_iter().chain([WRAP_MAIN.into()]).collect()
}

/// What makes `rustc` link the launcher. Its linker is a C compiler, which takes the source.
pub(super) fn rust_arguments(out: &Path) -> Result<Vec<OsString>, Error> {
    let words = [save(out, NATIVE)?].into_iter().chain(RUST_LINK_FLAGS.map(PathBuf::from));
    let words = words.map(|word| OsString::from_iter(["-Clink-arg=".as_ref(), word.as_os_str()]));
    Ok(words.collect())
}

/// Tells the builds that hold the native launcher from others.
pub(super) fn recipe_part(is_warm: bool) -> String {
    if is_warm { format!("{NATIVE:?} {RUST_LINK_FLAGS:?}") } else { String::new() }
}

/// Calls `link` on `job` with the `arguments` that add the launcher, or without if they are none
/// or spoil it.
pub(super) fn link_in(
    out: &Path,
    job: Invocation,
    arguments: &[OsString],
    link: impl Fn(Invocation) -> Result<(), Error>,
) -> Result<(), Error> {
    const SIGNS: [&str; 4] = ["launcher.", "__wrap_main", "--wrap", "multiple definition"];
    if arguments.is_empty() {
        return link(job);
    }
    match link(job.clone().args(arguments)) {
        Ok(()) => save(out, (MARK, "")).map(drop),
        Err(Error::Compile(message)) if SIGNS.iter().any(|it| message.contains(it)) => link(job),
        error => error,
    }
}

/// The cached result of `job` on the `files`, unless the compiler refuses them.
fn compiled(
    compiler: &Compiler,
    settings: &str,
    files: &[(&str, &str)],
    job: impl Fn(&Path) -> Invocation,
) -> Result<Option<Entry>, Error> {
    let recipe = fingerprint(format!("{settings} {files:?}").as_bytes());
    let entry = cache::get_or_build(&recipe, &compiler.source.folder, |out| {
        files.iter().try_for_each(|&file| save(out, file).map(drop))?;
        compiler.run(job(out)).map(|_| Vec::new())
    });
    match entry {
        Err(Error::Compile(_)) => Ok(None),
        other => other.map(Some),
    }
}

pub(super) fn save(folder: &Path, (name, text): (&str, &str)) -> Result<PathBuf, Error> {
    let path = folder.join(name);
    fs::write(&path, text).map_err(Error::cannot(format!("write {}", shown(&path))))?;
    Ok(path)
}

/// Whether a Python source seems to call the built-in function `name`.
fn calls_builtin(source: &[u8], name: &str) -> bool {
    let is_part_of_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
    let call = format!("{name}(");
    let mut calls = source.find_iter(&call);
    !source.contains_str(format!("def {call}"))
        && calls.any(|at| !source[..at].last().is_some_and(is_part_of_name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_call_of_the_built_in_function_counts() {
        assert!(calls_builtin(b"id(x)", "id") && calls_builtin(b"seed(id(x))", "id"));
        for source in ["valid(x)", "id = 3", "node.id()", "def id(x): pass\nid(1)"] {
            assert!(!calls_builtin(source.as_bytes(), "id"), "{source}");
        }
    }
}
