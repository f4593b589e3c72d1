//! Builds Java, whatever the file and its main class are called.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use bstr::ByteSlice;
use walkdir::WalkDir;

use super::compiler::Compiler;
use super::{Built, Runtime, cache};
use crate::supervisor::protocol::Job;
use crate::text::decoded;
use crate::{Error, Limits};

const FLAGS: [&str; 6] =
    ["-encoding", "UTF-8", "-J-Duser.language=en", "-J-XX:-UsePerfData", "-d", "."];
/// A small young generation keeps garbage from counting against the memory limit.
const YOUNG_MIB: u64 = 32;
const LARGEST_STACK_MIB: u64 = 1024;

pub(super) fn build(javac: &Compiler, java: &Path, limits: Limits) -> Result<Built, Error> {
    let entry = cache::get_or_build(javac, &FLAGS, |out| {
        // Judges accept `public class Main` in any file. javac does not, but says what it wants.
        compile_as(javac, Path::new(javac.file_name()), out).or_else(|error| {
            let message = error.to_string();
            let wanted = message.split_once("should be declared in a file named ");
            let name = wanted.and_then(|(_, rest)| rest.lines().next()).ok_or(error)?;
            compile_as(javac, Path::new(name), out)
        })?;
        Ok(vec![javac.file_name().to_string_lossy().into_owned()])
    })?;
    let main = main_class(entry.path()).ok_or_else(|| {
        Error::Setup(format!("`{}` has no `main` method", javac.source().display()))
    })?;

    let job = in_utf8(Job::new(java, limits.with_start_up_allowance()))
        .args([
            format!("-Xmx{}m", limits.memory_mib + YOUNG_MIB),
            format!("-Xmn{YOUNG_MIB}m"),
            format!("-Xss{}m", limits.stack_size_mib().min(LARGEST_STACK_MIB)),
        ])
        // The JVM's own warnings would otherwise land on stdout, among the answers.
        .args(["-Xlog:disable", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"])
        .args(["-cp".as_ref(), entry.path(), main.as_ref()]);
    Ok(Built { job, runtime: Runtime::VirtualMachine, _entry: Some(entry) })
}

/// In an ASCII locale, which is a container's default, the JVM cannot open a non-ASCII path.
fn in_utf8(mut job: Job) -> Job {
    job.env.push(("LC_ALL".to_owned(), "C.UTF-8".into()));
    job
}

fn compile_as(javac: &Compiler, name: &Path, out: &Path) -> Result<(), Error> {
    let name = Path::new(".").join(name.file_name().unwrap_or_default()).with_extension("java");
    let copy =
        || io::copy(&mut decoded(File::open(javac.source())?), &mut File::create(out.join(&name))?);
    copy().map_err(Error::cannot(format!("copy {}", javac.source().display())))?;
    javac.run(in_utf8(javac.job_in(out, out)).args(FLAGS).args([name])).map(drop)
}

/// Of the classes with a `main`, the one that a source file is named for, else the outermost.
fn main_class(classes: &Path) -> Option<String> {
    let files = WalkDir::new(classes).sort_by_file_name().into_iter().flatten();
    let with_main = files.map(walkdir::DirEntry::into_path).filter(|file| {
        let code = fs::read(file).unwrap_or_default();
        // The method's name and type, as a class file's constant pool spells them.
        code.contains_str("\0\x04main") && code.contains_str("([Ljava/lang/String;)V")
    });
    let best = with_main.min_by_key(|file| {
        let source = classes.join(file.file_name().unwrap_or_default()).with_extension("java");
        (!source.exists(), file.as_os_str().len())
    })?;
    Some(best.strip_prefix(classes).ok()?.with_extension("").to_str()?.replace('/', "."))
}
