//! Precompiles `<bits/stdc++.h>`, which is most of the work of building a contest's C++ source.
//!
//! It takes longer than one plain build, so the first try runs in the background and is given up
//! when the program is no longer needed. Where runs are always that short, it would never finish.
//! So a build that finds an abandoned try makes the header first, once.
//!
//! The header is offered as an include folder. GCC then takes it only if the flags and the macros
//! before the `#include` leave its meaning the same.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use bstr::ByteSlice;

use super::c_family::Dialect;
use super::native::{self, RULE};
use super::{cache, headers};
use crate::invocation::Purpose;
use crate::text::fingerprint;
use crate::{Error, Runner};

const NAME: &str = "bits/stdc++.h";

/// The header for one compiler and set of flags.
pub(super) struct Header {
    dialect: Dialect,
    recipe: String,
    /// This file exists from the start of a try until one ends, and is locked while one runs.
    marker: PathBuf,
}

/// Dropping this kills the compiler, and waits until its files are deleted.
#[derive(Debug)]
pub(super) struct Background {
    runner: Runner,
    thread: Option<JoinHandle<()>>,
}

impl Header {
    pub(super) fn wanted_by(dialect: &Dialect, settings: &str) -> Option<Self> {
        let mut files = dialect.compiler.source.files.iter();
        if !dialect.is_gcc || !files.all(|file| starts_with_header(&file.content)) {
            return None;
        }
        let recipe = fingerprint(format!("{NAME} {settings}").as_bytes());
        let marker = cache::root()?.join(&recipe).with_extension("try");
        Some(Self { dialect: dialect.clone(), recipe, marker })
    }

    pub(super) fn is_blamed_by(error: &Error) -> bool {
        let message = error.to_string();
        let signs = ["PCH", ".gch", "precompiled", "internal compiler"];
        // An old MinGW dies of a large header without a word.
        let is_silent =
            matches!(error, Error::Compile(_)) && message.trim_end().lines().count() == 1;
        is_silent || signs.iter().any(|sign| message.contains(sign))
    }

    /// The include folder that holds it, if it is ready or the last try was abandoned.
    pub(super) fn get(&self) -> Option<cache::Entry> {
        self.find().or_else(|| {
            let marker = File::open(&self.marker).ok()?;
            marker.try_lock().ok()?;
            self.build(Purpose::Run)
        })
    }

    pub(super) fn build_in_background(mut self) -> Option<Background> {
        if self.find().is_some() {
            return None;
        }
        let marker = File::create(&self.marker).ok()?;
        marker.try_lock().ok()?;
        let runner = Runner::default();
        self.dialect.compiler.runner = runner.clone();
        let thread = thread::Builder::new().spawn(move || {
            let _locked = marker;
            self.build(Purpose::Background);
        });
        Some(Background { runner, thread: thread.ok() })
    }

    fn find(&self) -> Option<cache::Entry> {
        cache::find(&self.recipe, &self.dialect.compiler.source.folder)
    }

    /// A failure is not reported, since every source builds without the header too.
    fn build(&self, purpose: Purpose) -> Option<cache::Entry> {
        let folder = &self.dialect.compiler.source.folder;
        let built = cache::get_or_build(&self.recipe, folder, |out| self.compile(out, purpose));
        if built.is_ok() || purpose == Purpose::Run {
            let _ = fs::remove_file(&self.marker);
        }
        built.ok()
    }

    fn compile(&self, out: &Path, purpose: Purpose) -> Result<Vec<PathBuf>, Error> {
        let (header, stand_in) = (out.join("header.h"), out.join(NAME));
        // Whenever GCC does not take the precompiled header, it reads the file beside it.
        let forward = format!("#pragma GCC system_header\n#include_next <{NAME}>\n");
        fs::create_dir(out.join("bits"))
            .and_then(|()| fs::write(&stand_in, forward))
            .and_then(|()| fs::write(&header, format!("#include <{NAME}>\n")))
            .map_err(Error::cannot("write a header"))?;

        let mut job = self.dialect.job(out, ["-xc++-header".as_ref(), &*header]);
        job = job.args(["-c", "-MD", "-MF"]);
        job = job.args([out.join(RULE), "-o".into(), stand_in.with_extension("h.gch")]);
        job.purpose = purpose;
        self.dialect.compiler.run(job)?;
        let mut inputs = self.dialect.inputs(out, headers::in_rules(&native::read_rule(out)))?;
        inputs.retain(|input| !input.starts_with(out));
        Ok(inputs)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.runner.interrupt();
        self.thread.take().map(JoinHandle::join);
    }
}

/// Whether only comments and macros come before the header. GCC checks macros itself, but a pragma
/// could change how the header is compiled.
fn starts_with_header(text: &[u8]) -> bool {
    let mut rest = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    loop {
        rest = rest.trim_ascii_start();
        let end = match rest {
            [b'/', b'*', ..] => "*/",
            _ if rest.starts_with(b"//") || rest.starts_with(b"#define") => "\n",
            _ => break,
        };
        rest = rest[2..].split_once_str(end).unwrap_or_default().1;
    }
    let line = rest.lines().next().unwrap_or_default().replace(" ", "").replace("\"", "<");
    line.starts_with(format!("#include<{NAME}").as_bytes())
}

#[cfg(test)]
mod tests {
    use super::starts_with_header;

    #[test]
    fn only_comments_and_macros_may_come_before_the_header() {
        for (before, expected) in [
            ("", true),
            ("\u{feff}// by me\r\n/* two\nlines */ #define N 5\n", true),
            ("#pragma GCC optimize(\"Ofast\")\n", false),
            ("#include \"mine.h\"\n", false),
            ("int early;\n", false),
            ("/* never closed\n", false),
        ] {
            let text = format!("{before}#include <bits/stdc++.h>\n");
            assert_eq!(starts_with_header(text.as_bytes()), expected, "{text}");
        }
    }
}
