//! The table of languages. To add one, add a row.

use std::path::Path;

use bstr::ByteSlice;

use super::runtime::PYTHON_TRACEBACK;
use super::{Built, Compiler, Runtime, c_family, interpreted, jvm, launchers, native};
use crate::{Error, Instrument, Options, Run};

#[derive(Debug)]
pub(super) struct Language {
    pub(super) extensions: &'static [&'static str],
    /// The row applies only to a source whose first line is a `#` comment with this word.
    pub(super) asked_for_by: Option<&'static str>,
    /// The compiler or interpreter is the first of these on `PATH`.
    pub(super) tools: &'static [&'static str],
    /// The environment variable that names another tool, and the one that adds flags.
    pub(super) variables: Option<(&'static str, &'static str)>,
    /// The argument that makes the tool print its version.
    pub(super) version_argument: &'static str,
    /// A file beside the tool's `bin` folder that gives the version with no need to start it.
    pub(super) version_file: Option<&'static str>,
    pub(super) flags: &'static [&'static str],
    /// The flags that choose a standard: first the usual one, then those to try after a refusal.
    pub(super) standards: &'static [&'static str],
    /// The files that a folder's program may start in, best first.
    pub(super) main_files: &'static [&'static str],
    pub(super) build: fn(&Compiler, &Options) -> Result<Built, Error>,
    /// `None` if the language has no warm runs.
    pub(super) launcher: Option<launchers::Kind>,
    pub(super) instruments: &'static [Instrument],
    pub(super) runtime: &'static Runtime,
}

/// A folder with sources in several languages is built as the first of them in this table.
pub(super) static LANGUAGES: [Language; 9] = [
    Language {
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "clang++"],
        variables: Some(("CXX", "CXXFLAGS")),
        flags: &["-xc++", "-DONLINE_JUDGE", "-pthread"],
        standards: &[
            "-std=gnu++2a",
            "-std=gnu++2b",
            "-std=gnu++17",
            "-std=gnu++14",
            "-std=gnu++11",
        ],
        launcher: Some(launchers::FOR_MACHINE_CODE),
        instruments: c_family::INSTRUMENTS,
        ..built_by(c_family::build, &NATIVE)
    },
    Language {
        extensions: &["c"],
        tools: &["gcc", "clang"],
        variables: Some(("CC", "CFLAGS")),
        flags: &["-xc", "-DONLINE_JUDGE", "-pthread"],
        standards: &["-std=gnu17", "-std=gnu2x", "-std=gnu99", "-std=gnu89"],
        launcher: Some(launchers::FOR_MACHINE_CODE),
        instruments: c_family::INSTRUMENTS,
        ..built_by(c_family::build, &NATIVE)
    },
    Language {
        extensions: &["rs"],
        tools: &["rustc"],
        flags: &["-O", "--cfg=ONLINE_JUDGE", "--crate-name=program", "--emit=link,dep-info"],
        standards: &["--edition=2021", "--edition=2024"],
        main_files: &["main.rs", "src/main.rs"],
        launcher: Some(launchers::FOR_MACHINE_CODE),
        ..built_by(native::rust, &NATIVE)
    },
    Language {
        extensions: &["go"],
        tools: &["go"],
        version_argument: "version",
        flags: &["build", "-trimpath"],
        ..built_by(native::go, &GO)
    },
    Language {
        extensions: &["java"],
        tools: &["javac"],
        version_argument: "-version",
        version_file: Some("release"),
        flags: &[
            "-encoding",
            "UTF-8",
            "-J-Duser.language=en",
            "-J-Dfile.encoding=UTF-8",
            "-J-Dstderr.encoding=UTF-8",
            "-J-XX:-UsePerfData",
            "-d",
            ".",
        ],
        launcher: Some(launchers::FOR_JAVA),
        ..built_by(jvm::java, &JVM)
    },
    Language {
        extensions: &["kt"],
        tools: &["kotlinc"],
        version_argument: "-version",
        version_file: Some("build.txt"),
        flags: &["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-nowarn", "-include-runtime"],
        ..built_by(jvm::kotlin, &JVM)
    },
    Language { asked_for_by: Some("pypy"), tools: &["pypy3", "python3"], runtime: &PYPY, ..PYTHON },
    PYTHON,
    Language {
        extensions: &["js", "mjs", "cjs"],
        tools: &["node", "nodejs"],
        flags: &["--check"],
        main_files: &["main.js", "index.js", "main.mjs", "index.mjs"],
        ..built_by(interpreted::javascript, &NODE)
    },
];

const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    tools: &["python3"],
    main_files: &["__main__.py", "main.py", "main.py3"],
    launcher: Some(launchers::FOR_PYTHON),
    instruments: &[Instrument::Trace],
    ..built_by(interpreted::python, &CPYTHON)
};

const NATIVE: Runtime = Runtime {
    commands: &[],
    options_with_values: &[],
    starts_slowly: false,
    dead_thread: &[],
    out_of_memory: &[],
    cannot_start: &["error while loading shared libraries"],
    crash_signs: &[],
};
const GO: Runtime =
    Runtime { crash_signs: &["goroutine 1 [", "# command-line-arguments"], ..NATIVE };

const JVM: Runtime = Runtime {
    commands: &["java", "kotlin", "scala"],
    options_with_values: &["-cp", "-classpath", "--class-path", "-p", "--module-path", "--source"],
    starts_slowly: true,
    dead_thread: &["Exception in thread \"", "from the UncaughtExceptionHandler in"],
    out_of_memory: &["java.lang.OutOfMemoryError"],
    cannot_start: &[
        "Could not create the Java Virtual Machine",
        "Error occurred during initialization of",
        "Could not find or load main class",
        "could not find or load main class",
        "java.lang.UnsupportedClassVersionError",
        "Error: Unable to access jarfile",
        "Error: Invalid or corrupt jarfile",
        "no main manifest attribute",
        "Unable to locate a Java Runtime",
    ],
    crash_signs: &[
        "Exception in thread",
        "Error: Main method not found",
        "Error: LinkageError occurred",
        "error: compilation failed",
    ],
};
const CPYTHON: Runtime = Runtime {
    commands: &["python", "py"],
    options_with_values: &["-W", "-X", "--jit"],
    starts_slowly: false,
    dead_thread: &["Exception in thread ", "in thread started by"],
    out_of_memory: &["\nMemoryError"],
    cannot_start: &[
        ": can't open file '",
        "Fatal Python error: init_",
        "Python path configuration:",
        "pyenv: ",
        "Python was not found; run without arguments",
        "No suitable Python runtime found",
    ],
    crash_signs: &[
        PYTHON_TRACEBACK,
        ": No module named ",
        ": can't find '__main__' module",
        "SyntaxError: ",
        "IndentationError: ",
        "TabError: ",
        ": error: unrecognized arguments: ",
        ": error: the following arguments are required: ",
    ],
};
pub(super) const PYPY: Runtime = Runtime { commands: &["pypy"], starts_slowly: true, ..CPYTHON };
const NODE: Runtime = Runtime {
    commands: &["node", "nodejs"],
    options_with_values: &["-r", "--require"],
    starts_slowly: true,
    dead_thread: &[],
    out_of_memory: &["JavaScript heap out of memory"],
    cannot_start: &[": bad option: ", "Failed to reserve virtual memory"],
    crash_signs: &["\nNode.js v", "Error: Cannot find module"],
};
/// No language is built for it, but its programs can be given as commands.
const DOTNET: Runtime = Runtime { commands: &["dotnet", "mono"], starts_slowly: true, ..NATIVE };

/// Any other command. It may be a script that starts Java or Python, so their reports count too.
/// Its own signs of a crash are those of the shells, awk, Lua, Perl, PHP and Ruby.
pub(super) const UNKNOWN: Runtime = Runtime {
    dead_thread: &["Exception in thread "],
    out_of_memory: &["java.lang.OutOfMemoryError", "\nMemoryError"],
    crash_signs: &[
        ": 0: cannot open ",
        ": 0: Can't open ",
        ": Syntax error: ",
        ": syntax error near unexpected token",
        ": syntax error: unexpected end of file",
        ": unexpected EOF while looking for matching",
        "awk: cannot open ",
        "awk: can't open ",
        "awk: fatal: ",
        "lua: cannot open ",
        "Can't open perl script",
        "Could not open input file",
        " (LoadError)",
    ],
    ..NATIVE
};

/// The values of a row that does not give its own.
const fn built_by(
    build: fn(&Compiler, &Options) -> Result<Built, Error>,
    runtime: &'static Runtime,
) -> Language {
    Language {
        extensions: &[],
        asked_for_by: None,
        tools: &[],
        variables: None,
        version_argument: "--version",
        version_file: None,
        flags: &[],
        standards: &[],
        main_files: &[],
        build,
        launcher: None,
        instruments: &[],
        runtime,
    }
}

impl Language {
    /// Case matters only where the table says so: `.C` is C++, and `.c` is C.
    pub(super) fn owns(&self, path: &Path) -> bool {
        let extension = path.extension().and_then(|text| text.to_str()).unwrap_or_default();
        let is_listed = LANGUAGES.iter().any(|row| row.extensions.contains(&extension));
        let extension = if is_listed { extension } else { &extension.to_ascii_lowercase() };
        self.extensions.contains(&extension)
    }
}

/// Whether the extension of `path` is that of a language which [`Program`](crate::Program) builds.
///
/// ```
/// assert!(judge::is_source("brute.cpp".as_ref()) && !judge::is_source("brute.txt".as_ref()));
/// ```
pub fn is_source(path: &Path) -> bool {
    LANGUAGES.iter().any(|language| language.owns(path))
}

/// A list for messages: `.cpp, .c, .rs` and so on.
pub(crate) fn known_extensions() -> String {
    let rows = LANGUAGES.iter().filter(|row| row.asked_for_by.is_none());
    rows.map(|row| format!(".{}", row.extensions[0])).collect::<Vec<_>>().join(", ")
}

/// Whether `run` ended before the program began. All runtimes are asked, as for a crash.
pub(super) fn could_not_start(run: &Run) -> bool {
    // A JVM says some of this on stdout.
    let starts = [&run.stderr, &run.stdout].map(|text| text.lines().take(3));
    let mut signs = runtimes().flat_map(|runtime| runtime.cannot_start);
    signs.any(|sign| starts.clone().into_iter().flatten().any(|line| line.contains_str(sign)))
}

/// The runtime that a command such as `/usr/bin/python3.12` starts.
pub(crate) fn runtime_of(command: &Path) -> &'static Runtime {
    let name = command.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let name =
        name.trim_end_matches(".exe").trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    runtimes().find(|runtime| runtime.commands.contains(&name)).unwrap_or(&UNKNOWN)
}

/// Whether any runtime reports a crash in `stderr`. All are asked, since a script may start any.
pub(crate) fn shows_a_crash(stderr: &[u8]) -> bool {
    runtimes().flat_map(|runtime| runtime.crash_signs).any(|sign| stderr.contains_str(sign))
}

fn runtimes() -> impl Iterator<Item = &'static Runtime> {
    LANGUAGES.iter().map(|language| language.runtime).chain([&DOTNET, &UNKNOWN])
}
