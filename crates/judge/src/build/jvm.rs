//! Builds Java, whatever the file and its main class are called, and Kotlin.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use walkdir::WalkDir;

use super::{Built, Compiler, Sources, cache, class_file};
use crate::invocation::Invocation;
use crate::{Error, Options};

/// A small young generation keeps garbage from counting against the memory limit.
const YOUNG_MIB: u64 = 32;
const LARGEST_STACK_MIB: u64 = 1024;
/// On Windows, a JVM would follow the user's language, and print `0,5`.
pub(crate) const LOCALE: [&str; 5] = [
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
];
const JAR: &str = "program.jar";

pub(super) fn java(javac: &Compiler, options: &Options) -> Result<Built, Error> {
    let source = &javac.source;
    let job = virtual_machine(javac, options)?;
    let entry = cache::get_or_build(&javac.recipe(&javac.identity()?), &source.folder, |out| {
        let names: Vec<_> = source.paths().map(|path| path.with_extension("java")).collect();
        // Judges accept `public class Main` in any file. javac does not, but says what it wants.
        compile(javac, &names, &[], out).or_else(|error| {
            let message = error.to_string();
            let wanted = message.split_once("should be declared in a file named ");
            let name = wanted.and_then(|(_, rest)| Path::new(rest.lines().next()?).file_name());
            // A source with no class gets one that is named for its file, which `1A` cannot be.
            // And on Windows, javac cannot be told a name with letters of another code page.
            let is_ill_named = ["bad file name", "Invalid filename", "file not found"];
            let is_ill_named = is_ill_named.iter().any(|words| message.contains(words));
            let name = name.or(is_ill_named.then_some("Unnamed.java".as_ref()));
            let name = name.filter(|_| names.len() == 1).ok_or(error)?;
            compile(javac, &[Path::new(".").join(name)], &[], out)
        })
    })?;
    let main = main_class(source, &entry.path).ok_or_else(|| no_main(source))?;
    Ok(Built::new(job.args(["-cp".as_ref(), &*entry.path, main.as_ref()]), javac, entry))
}

pub(super) fn kotlin(kotlinc: &Compiler, options: &Options) -> Result<Built, Error> {
    let source = &kotlinc.source;
    let job = virtual_machine(kotlinc, options)?;
    let recipe = kotlinc.recipe(&kotlinc.identity()?);
    let entry = cache::get_or_build(&recipe, &source.folder, |out| {
        let names: Vec<_> = source.paths().map(|path| path.with_extension("kt")).collect();
        let inputs = compile(kotlinc, &names, &["-d", JAR], out)?;
        let has_main = names.iter().any(|name| {
            let text = fs::read_to_string(out.join(name)).unwrap_or_default();
            text.split("fun").skip(1).any(|rest| rest.trim_start().starts_with("main"))
        });
        if has_main { Ok(inputs) } else { Err(no_main(source)) }
    })?;
    let (jar, main) = (entry.path.join(JAR), source.entry_point.as_ref());
    let job = job.args([if main.is_some() { "-cp" } else { "-jar" }]).args([jar]).args(main);
    Ok(Built::new(job, kotlinc, entry))
}

fn virtual_machine(compiler: &Compiler, options: &Options) -> Result<Invocation, Error> {
    let limits = options.limits;
    Ok(Invocation::new(compiler.sibling("java")?, limits)
        // Java 8 has no `-Xlog`.
        .args(["-XX:+IgnoreUnrecognizedVMOptions"])
        .args(LOCALE)
        .args(options.assertions.then_some("-ea"))
        .args([
            format!("-Xmx{}m", limits.memory_mib + YOUNG_MIB),
            format!("-Xmn{YOUNG_MIB}m"),
            format!("-Xss{}m", limits.stack_size_mib().min(LARGEST_STACK_MIB)),
        ])
        // A longer trace could push its own first line out of the part of stderr that is kept.
        .args(["-XX:MaxJavaStackTraceDepth=200"])
        // The JVM's own warnings would otherwise land on stdout, among the answers.
        .args(["-Xlog:disable", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"]))
}

/// Compiles copies of the source files under `names`, so the build has no other inputs.
fn compile(
    compiler: &Compiler,
    names: &[PathBuf],
    flags: &[&str],
    out: &Path,
) -> Result<Vec<PathBuf>, Error> {
    let Sources { language, files, .. } = &compiler.source;
    files.iter().zip(names).try_for_each(|(file, name)| file.copy_to(&out.join(name)))?;
    compiler.run(compiler.job_in(out, out).args(language.flags).args(flags).args(names))?;
    Ok(Vec::new())
}

/// Of the classes with a `main`, the entry point or a single file's public one. Failing that it is
/// `Main`, then the one that a source file is named for, then the outermost.
fn main_class(source: &Sources, classes: &Path) -> Option<String> {
    let files = WalkDir::new(classes).sort_by_file_name().into_iter().flatten();
    let ranked = files.filter_map(|file| {
        let class = class_file::main_class(&fs::read(file.path()).ok()?)?;
        let path = file.path().strip_prefix(classes).ok()?.with_extension("");
        let name = path.file_name()?.to_str()?;
        let full_name = path.to_str()?.replace(is_separator, ".");
        let merits = [
            source.entry_point.as_ref() == Some(&full_name),
            class.is_classic,
            class.is_public && !name.contains('$') && source.files.len() == 1,
            name == "Main",
            source.paths().any(|path| path.file_stem().is_some_and(|stem| stem == name)),
        ];
        Some((merits.map(|merit| !merit), full_name))
    });
    ranked.min_by_key(|(demerits, name)| (*demerits, name.len())).map(|(_, name)| name)
}

fn no_main(source: &Sources) -> Error {
    Error::Compile(format!("`{}` has no `main` method", source.name))
}
