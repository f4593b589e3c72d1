//! Prepares Python and JavaScript.
//!
//! An interpreter reads the source again for every run, and the user may be editing it. So the
//! program is saved as it is now, and runs from that copy under the name of the user's file.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::source::SourceFile;
use super::{Built, Compiler, cache, shown, tracing};
use crate::supervisor::protocol::Invocation;
use crate::trace::SITES;
use crate::{Error, Instrument, Options};

/// The percentage of the stack that a program may fill. Node needs the rest for itself.
const NODE_STACK_SHARE: u64 = 90;

/// Lets Python read and print integers of over 4300 digits, as AtCoder does.
const LONG_NUMBERS: [&str; 2] = ["-X", "int_max_str_digits=0"];

/// Also finds the real interpreter: a version manager's shim in front of it can take longer than
/// the run itself.
pub(super) fn python(python: &Compiler, options: &Options) -> Result<Built, Error> {
    let script = main_script(python)?;
    let entry = cache::scratch(&python.recipe(""))?;
    let program = entry.path.join("program.pyc");
    let job = python.job().args(LONG_NUMBERS).args(["-I", "-c", include_str!("launch/save.py")]);
    let job = job.args([include_str!("launch/start.py").as_ref(), &*script, &program]);
    let tracing = [tracing::PYTHON.into(), entry.path.join(SITES)];
    let job =
        job.args(tracing.into_iter().filter(|_| options.instrument == Some(Instrument::Trace)));
    let interpreter = python.run(job)?;
    let job = Invocation::new(OsStr::from_bytes(&interpreter), options.limits).args(LONG_NUMBERS);
    Ok(Built::new(job.args(["-B".into(), program]), python, entry))
}

pub(super) fn javascript(node: &Compiler, options: &Options) -> Result<Built, Error> {
    let (script, limits) = (main_script(node)?, options.limits);
    let entry = cache::scratch(&node.recipe(""))?;
    let cannot_save = Error::cannot(format!("save a copy of `{}`", node.source.name));
    // Node knows a file by its real path.
    let real = script.canonicalize().map_err(&cannot_save)?;
    for file in required_by(real).map_err(&cannot_save)? {
        let relative = file.path.strip_prefix("/").unwrap_or(&file.path);
        file.copy_to(&entry.path.join("saved").join(relative))?;
    }
    let preload = entry.path.join("start.cjs");
    fs::write(&preload, include_str!("launch/start.cjs"))
        .map_err(Error::cannot(format!("write {}", shown(&preload))))?;
    let check = node.job().args(node.source.language.flags).args([&script]);
    let program = check.program.clone();
    node.run(check)?;

    let job = Invocation::new(program, limits).args([
        format!(
            "--stack-size={}",
            limits.stack_size_mib().min(1024) * 1024 * NODE_STACK_SHARE / 100
        ),
        format!("--max-old-space-size={}", limits.with_start_up_allowance().memory_mib),
    ]);
    Ok(Built::new(job.args(["--require".into(), preload, script]), node, entry))
}

fn main_script(compiler: &Compiler) -> Result<PathBuf, Error> {
    let source = &compiler.source;
    Ok(source.folder.join(&source.main_file()?.path).components().collect())
}

/// `script` and the files that it requires by a relative path, directly or not.
fn required_by(script: PathBuf) -> std::io::Result<Vec<SourceFile>> {
    let (mut files, mut waiting) = (Vec::<SourceFile>::new(), vec![script]);
    while let Some(path) = waiting.pop() {
        if files.iter().any(|file| file.path == path) {
            continue;
        }
        let content = fs::read(&path)?;
        let calls = content.split_str("require(").skip(1);
        for name in calls.filter_map(|rest| rest.split(|byte| b"'\"`".contains(byte)).nth(1)) {
            let forms = ["", ".js", "/index.js"].map(|end| [name, end.as_bytes()].concat());
            let forms = forms.iter().filter(|form| form.starts_with(b"."));
            let paths = forms.map(|form| path.with_file_name(OsStr::from_bytes(form)));
            waiting.extend(paths.filter(|path| path.is_file()).flat_map(fs::canonicalize));
        }
        files.push(SourceFile { path, content });
    }
    Ok(files)
}
