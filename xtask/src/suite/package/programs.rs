//! The programs in a Kattis package, with scripts around those that follow other conventions.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use judge::{CheckerStyle, Error};

use crate::cli::JudgingArgs;
use crate::errors::{bad_file, cannot_write};
use crate::settings::Choice;
use crate::store;

/// The helpers that a script can build and start on any Kattis judge: an extension, the command
/// that builds `$source`, and the one that starts it.
const WRAPPABLE: [(&str, &str, &str); 4] = [
    ("cpp", r#"g++ -O2 -std=gnu++20 -o program "$source""#, r#""$here/program""#),
    ("cc", r#"g++ -O2 -std=gnu++20 -o program "$source""#, r#""$here/program""#),
    ("c", r#"gcc -O2 -o program "$source" -lm"#, r#""$here/program""#),
    ("py", "true", r#"python3 "$here/$source""#),
];
const FIND_HERE: &str = r#"here=$(dirname "$0")"#;
/// Turns testlib's exit code into Kattis's. Any other code is the helper's own failure.
const TRANSLATE_VERDICT: &str = "case $? in 0) exit 42 ;; 1 | 2 | 7) exit 43 ;; *) exit 1 ;; esac";

pub type Files = Vec<File>;

pub struct File {
    /// Within the package.
    pub path: PathBuf,
    pub content: Vec<u8>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A copy of the user's file. A different one in its place is an error.
    Copy,
    /// The setter may edit it, so one that is there stays.
    Draft,
    /// A draft that is executable.
    Script,
}

impl File {
    pub fn draft(path: &str, text: String) -> Self {
        Self { path: path.into(), content: text.into(), kind: Kind::Draft }
    }

    fn script(path: PathBuf, lines: &[&str]) -> Self {
        Self {
            path,
            content: format!("#!/bin/sh\n{}\n", lines.join("\n")).into(),
            kind: Kind::Script,
        }
    }

    fn copy(folder: &Path, source: &Path) -> Result<Self, Error> {
        let content = fs::read(source).map_err(|cause| bad_file(source, cause))?;
        Ok(Self {
            path: folder.join(source.file_name().unwrap_or_default()),
            content,
            kind: Kind::Copy,
        })
    }

    pub fn name(&self) -> &OsStr {
        self.path.file_name().unwrap_or_default()
    }

    pub fn write(&self, root: &Path) -> Result<(), Error> {
        let path = root.join(&self.path);
        if self.kind != Kind::Copy && path.exists() {
            return Ok(());
        }
        store::write_files([(path.clone(), &self.content[..])]).map_err(cannot_write(root))?;
        if self.kind == Kind::Script {
            fs::set_permissions(path, Permissions::from_mode(0o755)).map_err(cannot_write(root))?;
        }
        Ok(())
    }
}

pub fn input_validators(choice: &Choice) -> Result<Files, Error> {
    let folder = Path::new("input_validators/format");
    let own = match choice {
        Choice::Game(built_in, _) => return Ok(by_cairn(folder, built_in.name, &[])),
        Choice::Own(own) => &own.args,
    };
    let mut files = Files::new();
    if let Some(spec) = &own.spec {
        let copy = File { path: folder.join("input.spec"), ..File::copy(folder, spec)? };
        files
            .extend(by_cairn(folder, r#""$here/input.spec""#, &own.more).into_iter().chain([copy]));
    }
    if let Some(validator) = &own.validator {
        let folder = Path::new("input_validators/validator");
        let (start, built) = wrapped(folder, validator, "validator")?;
        let lines = [FIND_HERE, &start, "case $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac"];
        files.extend(built.into_iter().chain([File::script(folder.join("run"), &lines)]));
    }
    if files.is_empty() {
        return Err(Error::Usage(
            "a package must validate its inputs: give a --spec or a --validator".to_owned(),
        ));
    }
    Ok(files)
}

/// A validator that asks cairn, so that the rules are not written a second time.
fn by_cairn(folder: &Path, problem: &str, more: &[String]) -> Files {
    let this = std::env::current_exe().unwrap_or_default();
    let find = format!(
        "cairn=$(command -v cairn) || cairn={}",
        shell_words::quote(&this.to_string_lossy())
    );
    let more: String =
        more.iter().map(|line| format!(" --where {}", shell_words::quote(line))).collect();
    let validate = format!(r#""$cairn" validate {problem} --exact{more} >&2"#);
    let lines =
        [FIND_HERE, &find, &validate, "case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac"];
    vec![File::script(folder.join("build"), &["true"]), File::script(folder.join("run"), &lines)]
}

pub fn output_validator(judging: &JudgingArgs) -> Result<Files, Error> {
    let (args, folder) = (&judging.comparison, Path::new("output_validators/validator"));
    if args.style() == CheckerStyle::Kattis {
        let helper = args.interactor.as_ref().or(args.checker.as_ref());
        return helper.map_or(Ok(Files::new()), |helper| {
            with_headers(folder, source_file(helper, "checker")?)
        });
    }
    let (mut files, mut build, mut run) = (Files::new(), Vec::new(), vec![FIND_HERE.to_owned()]);
    let message = r#"2> "$3/judgemessage.txt""#;
    let steps = [
        ("interactor", &args.interactor, r#""$1" "$3/output" "$2""#),
        ("checker", &args.checker, r#""$1" "$3/output" "$2""#),
    ];
    let mut calls = Vec::new();
    for (role, helper, arguments) in steps {
        let Some(helper) = helper else { continue };
        let (start, built) = wrapped(&folder.join(role), helper, role)?;
        files.extend(built);
        build.push(format!("(cd {role} && ./build) || exit 1"));
        calls.push(format!(r#"(here="$here/{role}"; {start} {arguments} {message})"#));
    }
    if calls.is_empty() {
        return Ok(files);
    }
    run.extend(args.interactor.is_none().then(|| r#"cat > "$3/output""#.to_owned()));
    run.extend([calls.join(" &&\n"), TRANSLATE_VERDICT.to_owned()]);
    for (name, lines) in [("build", build), ("run", run)] {
        files.push(File::script(
            folder.join(name),
            &Vec::from_iter(lines.iter().map(String::as_str)),
        ));
    }
    Ok(files)
}

/// The reference, or a built-in problem's own solution. An interactive problem has neither.
pub fn right_solution(choice: &Choice, judging: &JudgingArgs) -> Result<Files, Error> {
    match choice {
        Choice::Game(built_in, _) => Ok(vec![File::draft(
            "submissions/accepted/reference.cpp",
            built_in.solution.to_owned(),
        )]),
        Choice::Own(own) => {
            let reference =
                own.args.reference.as_ref().filter(|_| judging.comparison.interactor.is_none());
            let source =
                reference.map(Path::new).filter(|file| file.is_file() && judge::is_source(file));
            source.map_or(Ok(Files::new()), |source| submission("accepted", source))
        }
    }
}

/// A source with headers of its own becomes a folder.
pub fn submission(verdict: &str, source: &Path) -> Result<Files, Error> {
    let folder = Path::new("submissions").join(verdict);
    let files = with_headers(&folder.join(source.file_stem().unwrap_or_default()), source)?;
    if files.len() > 1 { Ok(files) } else { Ok(vec![File::copy(&folder, source)?]) }
}

/// The shell command that starts `helper` in `$here`, and the files that it needs there.
fn wrapped(folder: &Path, helper: &OsStr, role: &str) -> Result<(String, Files), Error> {
    let source = source_file(helper, role)?;
    let language =
        WRAPPABLE.iter().find(|(extension, ..)| source.extension() == Some(extension.as_ref()));
    let Some((_, build, start)) = language else {
        return Err(Error::Usage(format!("for a package, the {role} must be in C, C++ or Python")));
    };
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let set_source = format!("source=./{}", shell_words::quote(&name));
    let mut files = with_headers(folder, source)?;
    files.push(File::script(folder.join("build"), &[&set_source, build]));
    Ok((format!("{set_source}; {start}"), files))
}

fn source_file<'a>(helper: &'a OsStr, role: &str) -> Result<&'a Path, Error> {
    let file = Some(Path::new(helper)).filter(|file| file.is_file() && judge::is_source(file));
    file.ok_or_else(|| {
        Error::Usage(format!(
            "for a package, the {role} must be one source file, with no arguments"
        ))
    })
}

/// `source`, and the headers beside it that it names, such as `testlib.h`.
fn with_headers(folder: &Path, source: &Path) -> Result<Files, Error> {
    let main = File::copy(folder, source)?;
    let text = String::from_utf8_lossy(&main.content).into_owned();
    let names =
        text.lines().filter_map(|line| line.trim().strip_prefix("#include")?.split('"').nth(1));
    let headers = names.filter(|name| !name.contains('/')).map(|name| source.with_file_name(name));
    let headers =
        headers.filter(|header| header.is_file()).map(|header| File::copy(folder, &header));
    std::iter::once(Ok(main)).chain(headers).collect()
}
