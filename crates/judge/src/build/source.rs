//! The source files of one program, as they were when it was read.

use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};

use bstr::ByteSlice;

use super::language::{LANGUAGES, Language, known_extensions};
use super::{is_source, shown};
use crate::folder::list_files;
use crate::platform::TOOLS;
use crate::text::decoded;
use crate::{BuildHints, Error};

/// A folder with more files than this was surely not meant as one program.
const MOST_FILES: usize = 1000;

#[derive(Debug, Clone)]
pub(super) struct Sources {
    /// The file or folder as the user gave it, safe to print.
    pub(super) name: String,
    pub(super) language: &'static Language,
    /// An absolute path.
    pub(super) folder: PathBuf,
    /// There is at least one.
    pub(super) files: Vec<SourceFile>,
    /// Whether it is a folder with other files than sources.
    pub(super) has_data: bool,
    /// The file or the class that it starts in, if a package names one.
    pub(super) entry_point: Option<String>,
}

#[derive(Debug, Clone)]
pub(super) struct SourceFile {
    /// Relative to the folder. It starts with `./`, so it is never mistaken for a flag.
    pub(super) path: PathBuf,
    pub(super) content: Vec<u8>,
}

impl Sources {
    pub(super) fn read(path: &Path, hints: &BuildHints) -> Result<Self, Error> {
        let name = shown(path);
        let cannot_read = Error::cannot(format!("read `{name}`"));
        let mut folder = path::absolute(path).map_err(&cannot_read)?;
        let paths = if path.is_dir() {
            files_in(path)?
        } else {
            folder.pop();
            vec![Path::new(".").join(path.file_name().unwrap_or_default())]
        };
        let has_data = paths.iter().any(|path| !is_source(path));
        let read = |path: PathBuf| Ok(SourceFile { content: fs::read(folder.join(&path))?, path });
        let files = paths.into_iter().filter(|path| is_source(path)).map(read);
        let mut files: Vec<_> = files.collect::<io::Result<_>>().map_err(&cannot_read)?;

        let language =
            LANGUAGES.iter().find(|row| files.iter().any(|file| file.asks_for(row, hints)));
        let Some(language) = language else {
            let known = known_extensions();
            return Err(Error::Setup(format!(
                "the folder `{name}` has no `run` script and no source file ({known})"
            )));
        };
        files.retain(|file| language.owns(&file.path));
        Ok(Self { name, language, folder, files, has_data, entry_point: hints.entry_point.clone() })
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| &*file.path)
    }

    /// The file that the program starts in, for a language whose tool takes just one.
    pub(super) fn main_file(&self) -> Result<&SourceFile, Error> {
        if let [only] = &self.files[..] {
            return Ok(only);
        }
        let names = self.language.main_files;
        let named = |name: &str| {
            let path = Path::new(".").join(name);
            self.files.iter().find(|file| file.path == path || file.path.with_extension("") == path)
        };
        self.entry_point
            .as_deref()
            .into_iter()
            .chain(names.iter().copied())
            .find_map(named)
            .ok_or_else(|| {
                Error::Setup(format!(
                    "the folder `{}` has several source files; call the one to start {}",
                    self.name,
                    names.join(" or "),
                ))
            })
    }
}

impl SourceFile {
    fn asks_for(&self, language: &Language, hints: &BuildHints) -> bool {
        let line = self.content.lines().next().unwrap_or_default();
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).to_ascii_lowercase();
        let is_asked_for = |word| {
            hints.prefers_pypy && TOOLS.find(&(TOOLS.names)(language.tools[0], b"")).is_some()
                || line.starts_with(b"#") && line.contains_str(word)
        };
        language.owns(&self.path) && language.asked_for_by.is_none_or(is_asked_for)
    }

    /// Writes it to `target` as UTF-8.
    pub(super) fn copy_to(&self, target: &Path) -> Result<(), Error> {
        let copy = || {
            fs::create_dir_all(target.parent().unwrap_or(target))?;
            io::copy(&mut decoded(&self.content[..]), &mut File::create(target)?)
        };
        copy().map(drop).map_err(Error::cannot(format!("write {}", shown(target))))
    }
}

/// The files under `folder`, each starting with `./`. Hidden ones, such as an editor's, are left out.
pub(super) fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let files = list_files(folder)?;
    if files.len() > MOST_FILES {
        let name = shown(folder);
        return Err(Error::Setup(format!(
            "the folder `{name}` has over {MOST_FILES} files, too many for one program"
        )));
    }
    Ok(files
        .iter()
        .flat_map(|it| it.strip_prefix(folder))
        .map(|it| Path::new(".").join(it))
        .collect())
}

/// Whether a program's text seems to open a file by its name.
pub(crate) fn mentions_files(text: impl AsRef<[u8]>) -> bool {
    const OPENERS: &str = "freopen fopen ifstream ofstream open(\" open(' FileReader FileWriter \
        FileInputStream FileOutputStream File(\" PrintWriter(\" Files. File::open File::create \
        fs::read fs::write os.Open os.Create FileSync(\" FileSync('";
    let lines = text.as_ref().lines().map(<[u8]>::trim_ascii_start);
    lines
        .filter(|line| !line.starts_with(b"//") && !line.starts_with(b"# "))
        .filter(|line| !line.contains_str("/dev/std") && !line.contains_str("FileDescriptor"))
        .any(|line| OPENERS.split(' ').any(|opener| line.contains_str(opener)))
}

#[cfg(test)]
mod tests {
    use super::mentions_files;

    #[test]
    fn named_files_are_told_from_the_standard_streams() {
        for (line, expected) in [
            (r#"freopen("a.in", "r", stdin);"#, true),
            (r#"std::ifstream in("a.in");"#, true),
            ("sys.stdin = open('a.in')", true),
            (r#"new BufferedReader(new FileReader("a.in"))"#, true),
            (r#"fs.readFileSync("a.in")"#, true),
            (r#"  // freopen("a.in", "r", stdin);"#, false),
            ("#include <fstream>", false),
            ("data = open(0).read()", false),
            ("new FileInputStream(FileDescriptor.in)", false),
            (r#"fs.readFileSync("/dev/stdin")"#, false),
        ] {
            assert_eq!(mentions_files(line), expected, "{line}");
        }
    }
}
