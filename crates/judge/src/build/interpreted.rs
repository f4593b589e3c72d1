//! Prepares Python and JavaScript.
//!
//! An interpreter reads the source again for every run, and the user may be editing it. So the
//! program is saved as it is now, and runs from that copy under the name of the user's file.

use std::fs;
use std::path::PathBuf;

use bstr::ByteSlice;

use super::source::SourceFile;
use super::{Built, Compiler, cache, launchers, tracing};
use crate::invocation::Invocation;
use crate::text::unrooted;
use crate::trace::SITES;
use crate::{Error, Instrument, Options};

/// The percentage of the stack that a program may fill. Node needs the rest for itself.
const NODE_STACK_SHARE: u64 = 90;

/// Lets Python read and print integers of over 4300 digits, as AtCoder does.
const LONG_NUMBERS: [&str; 2] = ["-X", "int_max_str_digits=0"];

const SAVE: (&str, &str) = ("save.py", include_str!("launch/save.py"));
const START: (&str, &str) = ("start.py", include_str!("launch/start.py"));

/// Also finds the real interpreter: a version manager's shim in front of it can take longer than
/// the run itself.
pub(super) fn python(python: &Compiler, options: &Options) -> Result<Built, Error> {
    let script = main_script(python)?;
    let entry = cache::scratch(&python.recipe(""))?;
    let program = entry.path.join("program.pyc");
    // A shim that is a batch file cannot pass on an argument of several lines.
    let save = |file| launchers::save(&entry.path, file);
    let job = python.job().args(LONG_NUMBERS).args(["-I"]);
    let job = job.args([save(SAVE)?, save(START)?, script, program.clone()]);
    let tracing = [save(tracing::PYTHON)?, entry.path.join(SITES)];
    let job =
        job.args(tracing.into_iter().filter(|_| options.instrument == Some(Instrument::Trace)));
    let interpreter = python.run(job)?;
    let job = Invocation::new(interpreter.to_os_str_lossy(), options.limits).args(LONG_NUMBERS);
    Ok(Built::new(job.args(["-B".into(), program]), python, entry))
}

pub(super) fn javascript(node: &Compiler, options: &Options) -> Result<Built, Error> {
    let (script, limits) = (main_script(node)?, options.limits);
    let entry = cache::scratch(&node.recipe(""))?;
    let cannot_save = Error::cannot(format!("save a copy of `{}`", node.source.name));
    // Node knows a file by its real path.
    let real = dunce::canonicalize(&script).map_err(&cannot_save)?;
    for file in required_by(real).map_err(&cannot_save)? {
        file.copy_to(&entry.path.join("saved").join(unrooted(&file.path)))?;
    }
    let preload = launchers::save(&entry.path, ("start.cjs", include_str!("launch/start.cjs")))?;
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
            let paths = forms.map(|form| path.with_file_name(form.to_os_str_lossy()));
            waiting.extend(paths.filter(|path| path.is_file()).flat_map(dunce::canonicalize));
        }
        files.push(SourceFile { path, content });
    }
    Ok(files)
}
