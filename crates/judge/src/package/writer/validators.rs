//! A package's validators, with scripts around the helpers that follow other conventions.

use std::ffi::OsStr;
use std::path::Path;

use super::bundle::bundle;
use super::file::PackageFile;
use super::{PackageDescription, as_program};
use crate::{CheckerStyle, Error, is_source};

const BUILD_CPP: &str = r#"for year in 20 23 17 14; do
    g++ -O2 -DONLINE_JUDGE -std=gnu++$year -o program "$source" && exit
done
exit 1"#;
/// The helpers that a script can build and start on any Kattis judge: the extensions, the command
/// that builds `$source`, and the one that starts it.
const WRAPPABLE: [(&[&str], &str, &str); 3] = [
    (&["cpp", "cc", "cxx"], BUILD_CPP, r#""$here/program""#),
    (&["c"], r#"gcc -O2 -DONLINE_JUDGE -o program "$source" -lm"#, r#""$here/program""#),
    (&["py", "py3"], "true", r#"python3 "$here/$source""#),
];
const FIND_HERE: &str = r#"here=$(dirname "$0")"#;
/// Gives the score that a CMS checker prints as a testlib checker's exit code.
const READ_SCORE: &str = r#" > "$output.score" || return $(($? == 1 ? 1 : 3))
    awk 'NF && !seen++ { code = $1 != $1 + 0 ? 3 : $1 < 1 } END { exit seen ? code : 3 }' "$output.score""#;

pub(super) fn for_input(description: &PackageDescription) -> Result<Vec<PackageFile>, Error> {
    let for_kattis = |source| {
        PackageFile::generated(
            "input_validators/spec.cpp",
            "//",
            &format!("#define KATTIS\n{source}"),
        )
    };
    let mut files = Vec::from_iter(description.spec_validator.as_ref().map(for_kattis));
    if let Some(validator) = &description.validator {
        let folder = Path::new("input_validators/validator");
        let (start, built) = wrapped(folder, validator, "validator")?;
        let run = format!("{FIND_HERE}\n{start}\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac");
        files.extend(built.into_iter().chain([PackageFile::script(folder.join("run"), &run)]));
    }
    if files.is_empty() {
        let message = "a package must validate its inputs: give a --spec or a --validator";
        return Err(Error::Usage(message.to_owned()));
    }
    Ok(files)
}

/// Empty if Kattis's own comparison does the work.
pub(super) fn for_output(description: &PackageDescription) -> Result<Vec<PackageFile>, Error> {
    let PackageDescription { checker, interactor, style, rules, .. } = description;
    let folder = Path::new("output_validators/validator");
    let Some(first) = interactor.as_ref().or(checker.as_ref()) else {
        let comparer = rules.tolerance.map(|tolerance| {
            let text =
                include_str!("tolerance.py").replace("{tolerance}", &format!("{tolerance:e}"));
            let text =
                text.replace("{ignore_case}", if rules.ignore_case { "True" } else { "False" });
            PackageFile::editable(folder.join("tolerance.py"), text)
        });
        return Ok(Vec::from_iter(comparer));
    };
    if *style == CheckerStyle::Kattis {
        let files = as_program(bundle(source_file(first, "checker")?)?);
        return Ok(files.into_iter().map(|file| file.within(folder)).collect());
    }

    let (mut files, mut build) = (Vec::new(), Vec::new());
    let mut run = vec![FIND_HERE.to_owned(), include_str!("verdict.sh").to_owned()];
    run.extend(interactor.is_none().then(|| r#"cat > "$output""#.to_owned()));
    for (role, helper) in [("interactor", interactor), ("checker", checker)] {
        let Some(helper) = helper else { continue };
        let (start, built) = wrapped(&folder.join(role), helper, role)?;
        let (arguments, then) = match (role, style) {
            ("checker", CheckerStyle::Cms) => (r#""$input" "$answer" "$1""#, READ_SCORE),
            _ => (r#""$input" "$1" "$answer""#, ""),
        };
        files.extend(built);
        build.push(format!("(cd {role} && ./build) || exit 1"));
        run.push(format!(
            "{role}() {{\n    (here=$here/{role}; {start} {arguments}){then}\n}}\nask {role}"
        ));
    }
    run.push("exit 42".to_owned());
    let scripts = [("build", build), ("run", run)];
    files.extend(
        scripts.map(|(name, lines)| PackageFile::script(folder.join(name), &lines.join("\n"))),
    );
    Ok(files)
}

/// The shell command that starts `helper` in `$here`, and the files that it needs there.
fn wrapped(folder: &Path, helper: &OsStr, role: &str) -> Result<(String, Vec<PackageFile>), Error> {
    let mut files = bundle(source_file(helper, role)?)?;
    let extension = files[0].path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let Some((_, build, start)) = WRAPPABLE.iter().find(|(own, ..)| own.contains(&extension))
    else {
        return Err(Error::Usage(format!("for a package, the {role} must be in C, C++ or Python")));
    };
    // The name has only characters that mean nothing to a shell.
    let set_source = format!("source=./{}", files[0].path.display());
    files.push(PackageFile::script("build".into(), &format!("{set_source}\n{build}")));
    Ok((format!("{set_source}; {start}"), files.into_iter().map(|it| it.within(folder)).collect()))
}

fn source_file<'a>(helper: &'a OsStr, role: &str) -> Result<&'a Path, Error> {
    let message = format!("for a package, the {role} must be one source file, with no arguments");
    Some(Path::new(helper)).filter(|it| it.is_file() && is_source(it)).ok_or(Error::Usage(message))
}
