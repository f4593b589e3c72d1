//! What the tests share.

use std::path::Path;
use std::time::Duration;

use judge::{Options, Program, Run, Runner};

/// Names the one test that this process is to run.
pub const ALONE: &str = "RUNNING_TEST";

#[derive(Clone, Copy)]
pub struct Test {
    pub name: &'static str,
    /// Shell commands to run first.
    pub setup: &'static str,
    pub body: fn(),
}

/// Lists a module's tests, each with an optional setup.
macro_rules! tests {
    ($($body:ident $(after $setup:literal)?,)*) => {
        pub const TESTS: &[$crate::support::Test] = &[$($crate::support::Test {
            name: concat!(module_path!(), "::", stringify!($body)),
            setup: concat!($($setup)?),
            body: $body,
        }),*];
    };
}
pub(crate) use tests;

pub fn write(path: &str, content: impl AsRef<[u8]>) {
    std::fs::create_dir_all(Path::new(path).parent().unwrap()).unwrap();
    std::fs::write(path, content).unwrap();
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap()
}

pub fn build(runner: &Runner, command: &str, adjust: impl FnOnce(&mut Options)) -> Program {
    let mut options = Options::default();
    adjust(&mut options);
    Program::build(runner, command.as_ref(), &options).unwrap()
}

/// A program that runs `script` in a shell.
pub fn shell(runner: &Runner, script: &str, adjust: impl FnOnce(&mut Options)) -> Program {
    build(runner, &shell_words::join(["sh", "-c", script, "sh"]), adjust)
}

/// The shortest wall limit that is still long enough to start a program.
pub fn hurried(options: &mut Options) {
    options.limits.cpu = Duration::from_millis(100);
}

/// The verdict and its detail.
pub fn verdict(run: &Run) -> String {
    run.fault.as_ref().map_or("AC".to_owned(), |it| format!("{} {}", it.verdict, it.detail))
}

/// What `program` prints in a run that must have no fault.
#[track_caller]
pub fn output(program: &Program, input: &str) -> String {
    let run = program.run(&[], input.as_bytes()).unwrap();
    assert_eq!(verdict(&run), "AC", "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8(run.stdout).unwrap()
}

#[track_caller]
pub fn eventually(holds: impl Fn() -> bool) {
    let mut tries = (0..6000).map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|()| holds()), "waited for a minute");
}

/// Saves `source` as `file`, and builds it to run warm in a private folder.
pub fn warm(runner: &Runner, file: &str, source: &str) -> Program {
    write(file, source);
    build(runner, file, |options| {
        options.warm = true;
        options.workplace = judge::Workplace::Private;
        options.limits = options.limits.for_helpers();
    })
}
