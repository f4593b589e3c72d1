//! One file of a package, and what happens to a file that is in its place already.

use std::path::{Path, PathBuf};
use std::{fs, io};

use bstr::ByteSlice;

use crate::folder::write_files;
use crate::platform::make_executable;

#[derive(Debug)]
pub(in crate::package) struct PackageFile {
    /// Within the package.
    pub(super) path: PathBuf,
    pub(super) content: Vec<u8>,
    pub(super) kind: FileKind,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    /// It is made from the user's file with this path and content. A plain copy of that gives way
    /// to it, and any other file in its place is an error.
    Copy(PathBuf, Vec<u8>),
    /// The setter may edit it, so one that is there stays.
    Editable,
    /// It is editable and executable.
    Script,
    /// It follows from the flags. It replaces one that starts with the same line, and any other stays.
    Generated,
}

impl PackageFile {
    pub(super) fn editable(path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), content: text.into(), kind: FileKind::Editable }
    }

    /// `comment` starts a comment in the file's language.
    pub(in crate::package) fn generated(path: &str, comment: &str, text: &str) -> Self {
        let content = format!(
            "{comment} cairn suite rewrites this file, unless you remove this line.\n{text}"
        );
        Self { path: path.into(), content: content.into(), kind: FileKind::Generated }
    }

    pub(super) fn script(path: PathBuf, body: &str) -> Self {
        Self { path, content: format!("#!/bin/sh\n{body}\n").into(), kind: FileKind::Script }
    }

    #[must_use]
    pub(super) fn within(self, folder: &Path) -> Self {
        Self { path: folder.join(self.path), ..self }
    }

    /// Whether `content` is this file's, or that of the user's file.
    pub(super) fn stands_for(&self, content: &[u8]) -> bool {
        self.content == content || matches!(&self.kind, FileKind::Copy(_, own) if own == content)
    }

    pub(in crate::package) fn write(&self, root: &Path) -> io::Result<()> {
        let path = root.join(&self.path);
        if let FileKind::Copy(source, original) = &self.kind {
            let plain = path.with_file_name(source.file_name().unwrap_or_default());
            if (&plain, original) != (&path, &self.content)
                && fs::read(&plain).is_ok_and(|it| it == *original)
            {
                fs::remove_file(plain)?;
            }
        } else if self.kind == FileKind::Generated
            && fs::read(&path).is_ok_and(|old| old.lines().next() == self.content.lines().next())
        {
            fs::remove_file(&path)?;
        } else if path.exists() {
            return Ok(());
        }
        write_files([(path.clone(), &self.content[..])])?;
        match self.kind {
            FileKind::Script => make_executable(&path),
            _ => Ok(()),
        }
    }
}
