//! Gathers a source and the files that it needs into one folder, which builds on any Kattis judge.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::file::{FileKind, PackageFile};
use crate::Error;
use crate::folder::{list_files, write_files};
use crate::text::shown;

const C_FAMILY: [&str; 5] = ["c", "cc", "cpp", "cxx", "c++"];

/// The source comes first. Every path is relative to the program's own folder.
pub(super) fn bundle(source: &Path) -> Result<Vec<PackageFile>, Error> {
    let mut files = gather(copy(source, allowed_name(source))?)?;
    // Kattis does not define ONLINE_JUDGE, but the program was tested with it.
    match &*extension(source) {
        "rs" => replace(&mut files, "(ONLINE_JUDGE)", "(all())"),
        "java" => {
            replace(&mut files, r#"System.getProperty("ONLINE_JUDGE")"#, r#"String.valueOf(true)"#);
            if let Some(class) = main_class(&files[0].content) {
                files[0].path = format!("{class}.java").into();
            }
        }
        c if C_FAMILY.contains(&c)
            && files.iter().any(|file| file.content.contains_str("ONLINE_JUDGE")) =>
        {
            let text = &files[0].content;
            let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
            let definition = b"#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n";
            files[0].content = [definition, text].concat();
        }
        _ => {}
    }
    Ok(files)
}

/// Writes `text` in the place of `source` into `folder`, with the files that it needs, and gives its
/// path there. Lines keep their numbers.
pub(crate) fn write_variant(source: &Path, text: &str, folder: &Path) -> Result<PathBuf, Error> {
    let (path, kind) = (allowed_name(source), FileKind::Copy(source.to_owned(), Vec::new()));
    let files = gather(PackageFile { path, content: text.into(), kind })?;
    let written = write_files(files.iter().map(|it| (folder.join(&it.path), &it.content[..])));
    written.map_err(Error::cannot(format!("copy {}", shown(source))))?;
    Ok(folder.join(&files[0].path))
}

/// `main`, and then the user's headers or modules that it needs.
fn gather(main: PackageFile) -> Result<Vec<PackageFile>, Error> {
    let (extension, mut files) = (extension(source_of(&main)), vec![main]);
    match &*extension {
        "py" | "py3" => add_modules(&mut files, "py", imports)?,
        "rs" => add_modules(&mut files, "rs", rust_modules)?,
        c if C_FAMILY.contains(&c) => add_headers(&mut files)?,
        _ => {}
    }
    Ok(files)
}

fn extension(source: &Path) -> String {
    source.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn copy(source: &Path, path: PathBuf) -> Result<PackageFile, Error> {
    let content = fs::read(source).map_err(Error::cannot(format!("read {}", shown(source))))?;
    Ok(PackageFile { path, kind: FileKind::Copy(source.to_owned(), content.clone()), content })
}

/// The file's name, with `_` for each character that a package may not have there.
pub(super) fn allowed_name(file: &Path) -> PathBuf {
    let name = file.file_name().unwrap_or_default().to_string_lossy().replace(".c++", ".cpp");
    let is_allowed = |at, c: char| c.is_ascii_alphanumeric() || at > 0 && ".-".contains(c);
    String::from_iter(name.char_indices().map(|(at, c)| if is_allowed(at, c) { c } else { '_' }))
        .into()
}

fn source_of(file: &PackageFile) -> &Path {
    if let FileKind::Copy(source, _) = &file.kind { source } else { &file.path }
}

fn replace(files: &mut [PackageFile], old: &str, new: &str) {
    files.iter_mut().for_each(|file| file.content = file.content.replace(old, new));
}

/// Puts each of the user's headers beside the source, and makes every `#include` name it there.
fn add_headers(files: &mut Vec<PackageFile>) -> Result<(), Error> {
    let searched = include_folders();
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let (source, text) = (source_of(file).to_owned(), file.content.clone());
        for (written, name) in text.lines().filter_map(included) {
            let beside = written.starts_with(b"\"").then(|| source.with_file_name(name));
            let elsewhere =
                searched.iter().map(|it| source_of(&files[0]).with_file_name(it).join(name));
            let found = beside.into_iter().chain(elsewhere).find(|header| header.is_file());
            let Some(header) = found.and_then(|header| dunce::canonicalize(header).ok()) else {
                continue;
            };
            if !files.iter().any(|file| source_of(file) == header) {
                let mut path = allowed_name(name);
                // A judge would compile an included `.cpp` file a second time.
                while crate::is_source(&path) || files.iter().any(|file| file.path == path) {
                    path.add_extension("h");
                }
                files.push(copy(&header, path)?);
            }
            let paths = files.iter().filter(|file| source_of(file) == header).map(|it| &it.path);
            let quoted: String = paths.map(|path| format!("\"{}\"", path.display())).collect();
            files[next].content = files[next].content.replace(written, quoted);
        }
        next += 1;
    }
    Ok(())
}

/// The header of an `#include` line, as it is written and without its quotes or brackets.
fn included(line: &[u8]) -> Option<(&[u8], &Path)> {
    let rest =
        line.trim_ascii().strip_prefix(b"#")?.trim_ascii().strip_prefix(b"include")?.trim_ascii();
    let length = rest.get(1..)?.find_byteset("\">")?;
    Some((&rest[..length + 2], rest[1..=length].to_path().ok()?))
}

/// The folders that the user's settings add to the compiler's own.
fn include_folders() -> Vec<PathBuf> {
    let value = |name| env::var(name).unwrap_or_default();
    let flags = ["CXX", "CXXFLAGS", "CC", "CFLAGS"].map(value).join(" ").replace("-I ", "-I");
    let flags = crate::split_words(&flags).unwrap_or_default();
    let paths = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"].map(value);
    let folders = flags.iter().filter_map(|flag| flag.strip_prefix("-I")).map(PathBuf::from);
    let folders = folders.chain(paths.iter().flat_map(env::split_paths));
    folders.filter(|folder| !folder.as_os_str().is_empty()).collect()
}

/// Adds each of the user's modules that a line `names`: a file, or a folder of them.
fn add_modules(
    files: &mut Vec<PackageFile>,
    extension: &str,
    names: fn(&str) -> Vec<&str>,
) -> Result<(), Error> {
    let own = source_of(&files[0]).with_file_name("");
    let mut folders = vec![own.clone()];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let text = file.content.to_str_lossy().into_owned();
        for line in text.lines().filter(|line| line.contains("sys.path")) {
            let literals = line.split(['"', '\'']).skip(1).step_by(2);
            folders.extend([own.join(PathBuf::from_iter(literals)), own.join("..")]);
        }
        let named = text.split(['\n', ';']).flat_map(|line| names(line.trim()));
        for name in named.filter(|name| !name.is_empty()) {
            let forms = [format!("{name}.{extension}"), name.to_owned()];
            let places = folders.iter().flat_map(|folder| forms.iter().map(move |it| (folder, it)));
            for (folder, form) in places {
                for source in list_files(&folder.join(form))? {
                    let path = source.strip_prefix(folder).unwrap_or(&source).to_owned();
                    let is_new = files.iter().all(|it| it.path != path && source_of(it) != source);
                    if is_new && path.extension().is_some_and(|it| it == extension) {
                        files.push(copy(&source, path)?);
                    }
                }
            }
        }
        next += 1;
    }
    Ok(())
}

/// The outermost modules of a Python statement: `a` and `c` in `import a.b, c as d`.
fn imports(statement: &str) -> Vec<&str> {
    let statement = statement.rsplit(": ").next().unwrap_or(statement);
    let list = statement.strip_prefix("import ");
    let list = list.or_else(|| statement.strip_prefix("from ")?.split(" import").next());
    list.unwrap_or_default()
        .split(',')
        .filter_map(|it| it.trim().split(['.', ' ']).next())
        .collect()
}

fn rust_modules(statement: &str) -> Vec<&str> {
    Vec::from_iter(statement.trim_start_matches("pub ").strip_prefix("mod "))
}

/// Kattis starts the class that the file is named for. That is the public one, or else the last one
/// that begins a line before `main`.
fn main_class(source: &[u8]) -> Option<&str> {
    let text = source.to_str().ok()?;
    let declares = |line: &&str| line.starts_with(char::is_alphabetic) && line.contains("class ");
    let mut before_main = text[..text.find("void main")?].lines().filter(declares);
    let line = text.lines().filter(declares).find(|line| line.starts_with("public "));
    let (_, rest) = line.or(before_main.next_back())?.split_once("class ")?;
    rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
}
