//! Builds Rust and Go, and holds what all compilers to machine code share.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Built, Compiler, cache, headers, launchers};
use crate::invocation::Invocation;
use crate::platform::{Linking, TOOLS};
use crate::{Error, Options};

/// Where the compiler lists the files that it read, as a rule for `make`.
pub(super) const RULE: &str = "program.d";

pub(super) fn rust(rustc: &Compiler, options: &Options) -> Result<Built, Error> {
    let source = &rustc.source;
    let main = &source.main_file()?.path;
    let linking = (TOOLS.rust_linking)(options.limits.stack_size_mib());
    let (identity, launcher) = (rustc.identity()?, launchers::recipe_part(options.warm));
    let recipe = rustc.recipe(&format!("{identity} {linking:?} {launcher}"));
    let entry = cache::get_or_build(&recipe, &source.folder, |out| {
        let launcher = if options.warm { launchers::rust_arguments(out)? } else { Vec::new() };
        let link = |job| link(rustc, job, &linking);
        let job = rustc.job_in(&source.folder, out).args(source.language.flags);
        let job = job.args([main, &"-o".into(), &executable_in(out)]);
        let mut refusal = None;
        for edition in source.language.standards {
            match launchers::link_in(out, job.clone().args([edition]), &launcher, link) {
                // The first edition's complaints are the ones to show, unless they ask for another.
                Err(Error::Compile(message)) => {
                    refusal = refusal.filter(|m: &String| !m.contains("Rust 20")).or(Some(message));
                }
                other => return other.map(|()| headers::in_rules(&read_rule(out))),
            }
        }
        Err(Error::Compile(refusal.unwrap_or_default()))
    })?;
    Ok(executable(rustc, entry, options))
}

/// Builds a copy, away from any module, so that the source is all that the build depends on.
pub(super) fn go(go: &Compiler, options: &Options) -> Result<Built, Error> {
    let source = &go.source;
    let entry = cache::get_or_build(&go.recipe(&go.identity()?), &source.folder, |out| {
        let mut job =
            go.job_in(out, out).args(source.language.flags).args(["-o".into(), executable_in(out)]);
        job.env.extend([("GO111MODULE", "off"), ("CGO_ENABLED", "0")].map(variable));
        for file in &source.files {
            // Go takes a name that starts with `_`, or ends in `_test`, for no part of a program.
            let name =
                file.path.with_extension("go").to_string_lossy().replace(['_', '/', '\\'], "-");
            let name = format!("./{}", name.trim_start_matches(['.', '-']));
            file.copy_to(&out.join(&name))?;
            job = job.args([name]);
        }
        go.run(job)?;
        if fs::read(executable_in(out)).is_ok_and(|built| built.starts_with(b"!<arch>")) {
            return Err(Error::Compile(format!("`{}` is not in `package main`", source.name)));
        }
        Ok(Vec::new())
    })?;
    Ok(executable(go, entry, options))
}

pub(super) fn executable(compiler: &Compiler, entry: cache::Entry, options: &Options) -> Built {
    Built::new(Invocation::new(executable_in(&entry.path), options.limits), compiler, entry)
}

pub(super) fn executable_in(out: &Path) -> PathBuf {
    out.join("program").with_extension(EXE_EXTENSION)
}

/// Builds with the first flags of `linking` that the system has the libraries for, or else with none.
pub(super) fn link(compiler: &Compiler, job: Invocation, linking: &Linking) -> Result<(), Error> {
    const SIGNS: [&str; 4] = ["ld returned", "linker", "linking", "-static"];
    for flags in linking {
        match compiler.run(job.clone().args(flags)) {
            Err(Error::Compile(message)) if SIGNS.iter().any(|sign| message.contains(sign)) => {}
            other => return other.map(drop),
        }
    }
    compiler.run(job).map(drop)
}

pub(super) fn read_rule(out: &Path) -> Vec<u8> {
    fs::read(out.join(RULE)).unwrap_or_default()
}

pub(super) fn variable((name, value): (&str, &str)) -> (String, OsString) {
    (name.into(), value.into())
}
