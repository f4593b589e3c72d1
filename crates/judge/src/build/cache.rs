//! Keeps builds, by compiler, flags, and the content of the source and all that it includes.
//!
//! What a source includes is known only once it is built. So `RECIPE.files` lists the files that
//! the last build of a recipe read, and a build's folder is named for the recipe and their content.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::compiler::Compiler;
use crate::Error;
use crate::text::fingerprint;

/// A folder that holds one finished build.
#[derive(Debug)]
pub(super) enum Entry {
    Cached(PathBuf),
    /// There is no cache that can be written.
    Temporary(TempDir),
}

impl Entry {
    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Cached(path) => path,
            Self::Temporary(folder) => folder.path(),
        }
    }
}

/// Calls `build`, unless that was done before. It fills the folder that it is given, and lists the
/// files that it read, relative to the source's folder.
pub(super) fn get_or_build(
    compiler: &Compiler,
    flags: &[&str],
    build: impl FnOnce(&Path) -> Result<Vec<String>, Error>,
) -> Result<Entry, Error> {
    let source = compiler.source();
    let content = fs::read(source).map_err(Error::cannot(format!("read {}", source.display())))?;
    let settings = format!("{} {flags:?} {:?}", compiler.identity()?, compiler.file_name());
    let recipe = fingerprint(&[settings.as_bytes(), &content].concat());

    let temporary = || TempDir::new().map_err(Error::cannot("make a folder to build in"));
    let Some(root) = dirs::cache_dir().map(|folder| folder.join("cairn")) else {
        let scratch = temporary()?;
        return build(scratch.path()).map(|_| Entry::Temporary(scratch));
    };
    let list = root.join(&recipe).with_extension("files");
    let folder_for = |files: &str| {
        let contents = files.lines().map(|file| fs::read(compiler.folder().join(file)).ok());
        let prints: String = contents.map(|file| fingerprint(&file.unwrap_or_default())).collect();
        root.join(format!("{recipe}-{}", fingerprint(prints.as_bytes())))
    };
    let known = fs::read_to_string(&list).ok().map(|files| folder_for(&files));
    if let Some(folder) = known.filter(|folder| folder.is_dir()) {
        return Ok(Entry::Cached(folder));
    }

    let in_cache = fs::create_dir_all(&root).and_then(|()| TempDir::new_in(&root));
    let scratch = in_cache.or_else(|_| temporary())?;
    let files = build(scratch.path())?.join("\n");
    let folder = folder_for(&files);
    // A rename is atomic, so parallel builds never see half of one another's work.
    Ok(match fs::write(list, files).and_then(|()| fs::rename(&scratch, &folder)) {
        Ok(()) => Entry::Cached(folder),
        Err(_) => Entry::Temporary(scratch),
    })
}
