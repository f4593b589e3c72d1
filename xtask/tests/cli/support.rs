//! A scratch folder to run `cairn` in, and what came of a run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const CAIRN: &str = env!("CARGO_BIN_EXE_cairn");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Folder(TempDir);

impl Folder {
    /// Its name has a space and non-ASCII letters, so every test covers those.
    pub fn new() -> Self {
        let folder = Self(TempDir::with_prefix("caïrn тест ").unwrap());
        fs::create_dir(folder.path(".tmp")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// An input and its answer, for `cairn judge`.
    pub fn test(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("{name}.in"), input).write(&format!("{name}.out"), answer)
    }

    /// Copies a file of the repository here.
    pub fn copy(&self, source: &str, name: &str) -> &Self {
        self.write(name, fs::read(repository().join(source)).unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".problem");
        names.sort();
        names
    }

    /// `cairn` with these shell words, here, with builds cached from one test run to the next.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(std::path::absolute(CAIRN).unwrap());
        command
            .args(shell_words::split(arguments).unwrap())
            .current_dir(&self.0)
            .stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.path(".tmp"))));
        command.env("CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"));
        // A program runs in a private folder, so it needs this to leave a mark for the test.
        command.env("HERE", self.0.path());
        command.env("COLUMNS", "100").env("LC_ALL", "C");
        command
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .env_remove("CFLAGS")
            .env_remove("CXXFLAGS")
            .env_remove("CC")
            .env_remove("CXX");
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.finish(self.command(arguments).output().unwrap())
    }

    /// Checks what holds for every run: no panic, and no temporary file left.
    pub fn finish(&self, output: Output) -> Ran {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(!stderr.contains("panicked"), "{stderr}");
        assert_eq!(self.list(".tmp"), [""; 0]);
        Ran { code: output.status.code(), stdout, stderr }
    }
}

#[derive(Debug)]
pub struct Ran {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in {:?}", self.stderr);
        self
    }

    /// The stderr of a run that prints nothing else.
    #[track_caller]
    pub fn refuses(self, code: i32) -> String {
        assert_eq!(self.stdout, "");
        self.exits(code).stderr
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn counterexample(self) -> Value {
        self.exits(1).json()["counterexample"].take()
    }
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let mut tries =
        (0..6_000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    assert!(tries.any(|_| condition()), "it never happened");
}

/// The verdict and detail of one test in the JSON of `cairn judge`.
pub fn outcome(test: &Value) -> String {
    format!("{} {}", test["verdict"].as_str().unwrap(), test["detail"].as_str().unwrap())
}

/// Hides times and memory from snapshots, for as long as the result lives.
pub fn without_measurements() -> impl Sized {
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(r"in \d+\.\d s", "in [time]");
    settings.add_filter(r" +\d+ ms +\d+\.\d MiB", " [time] [memory]");
    settings.add_filter(r"\d+\.\d+ s and \d+\.\d MiB", "[time] and [memory]");
    settings.bind_to_scope()
}
