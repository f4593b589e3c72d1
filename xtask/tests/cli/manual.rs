//! The manual's commands print what it says that they print.

use std::fs;

use crate::support::{Folder, repository};

/// Follows a page as a reader would: writes its files, makes its changes, and runs its commands.
fn follow(page: &str, folder: &Folder) {
    let text = fs::read_to_string(repository().join(page)).unwrap();
    let pieces: Vec<_> = text.split("```").collect();
    let mut commands = 0;
    for pair in pieces.chunks_exact(2) {
        let (language, block) = pair[1].split_once('\n').unwrap();
        let label = pair[0].trim_end().lines().last().unwrap_or_default();
        if let Some(file) = label.strip_prefix('`').and_then(|rest| rest.strip_suffix("`:")) {
            folder.write(file, block);
        } else if language == "diff" {
            let [old, new] = [0, 1].map(|line| &block.lines().nth(line).unwrap()[1..]);
            folder.write("sol.cpp", folder.read("sol.cpp").replace(old, new));
        } else if language == "console" {
            for shown in format!("\n{block}").split("\n$ ").skip(1) {
                check(shown, folder);
                commands += 1;
            }
        }
    }
    assert!(commands > 0, "{page} shows no command");
}

fn check(shown: &str, folder: &Folder) {
    let (command, expected) = shown.split_once('\n').unwrap();
    let arguments =
        command.strip_prefix("cairn ").or(command.strip_prefix("cargo xtask ")).unwrap();
    // A search that passes runs for a time, so its numbers differ from run to run.
    let is_timed = expected.contains("Passed");
    let ran = folder.run(&format!("{arguments} {}", if is_timed { "--cases 3400" } else { "" }));
    let lasting = |line: &&str| !line.contains("shrinking: now") && !line.ends_with("mutants done");
    // `new` prints its advice after its result.
    let [first, second] = if arguments.starts_with("new") {
        [&ran.stdout, &ran.stderr]
    } else {
        [&ran.stderr, &ran.stdout]
    };
    let printed = Vec::from_iter(first.lines().chain(second.lines()).filter(lasting)).join("\n");

    let [printed, expected] = [&printed, expected.trim_end()].map(|text| {
        // How many tiny inputs run before a later failure depends on the clock too.
        // So does how far the reference gets.
        let by_the_clock = ["Found after ", "  the reference answered only", "  no judged input"];
        let lines = text.lines().filter(|line| !by_the_clock.iter().any(|it| line.starts_with(it)));
        let text = Vec::from_iter(lines).join("\n").replace("cargo xtask", "cairn");
        if is_timed {
            text.replace(" (not all)", "").replace(|c: char| "0123456789,.".contains(c), "")
        } else {
            text
        }
    });
    assert_eq!(printed, expected, "{command}");
}

fn with_example(name: &str) -> Folder {
    let folder = Folder::new();
    folder.copy_example(name);
    folder
}

fn with_fixtures(folder: Folder, files: &[&str]) -> Folder {
    for file in files.iter().map(|file| format!("fixtures/{file}")) {
        folder.copy(&file, &file);
    }
    folder
}

#[test]
fn the_readme_is_true() {
    let folder = with_fixtures(with_example("window"), &["pebble/solutions/greedy.cpp"]);
    follow("README.md", &folder);

    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    assert!(readme.contains(&folder.read("input.spec")));
    // The table's commands run on the example, with its solution as the wrong one.
    folder.write("wrong/sol.cpp", folder.read("sol.cpp")).write("sol.cpp", right_window(&folder));
    let rows = readme.lines().filter(|line| line.starts_with("| `cairn "));
    let mut commands: Vec<_> =
        rows.flat_map(|row| row.split('`').filter_map(|it| it.strip_prefix("cairn "))).collect();
    commands.sort_by_key(|command| !command.starts_with("suite"));
    assert_eq!(commands.len(), 7);
    for command in commands {
        let is_search = command.starts_with("suite") || command.starts_with("stress");
        folder
            .run(&(command.replace('*', "sol.cpp") + if is_search { " --cases 60" } else { "" }))
            .exits(command.starts_with("mutate").into());
    }
}

fn right_window(folder: &Folder) -> String {
    folder.read("sol.cpp").replace("best = 0", "best = -1e18").replace("int sum", "long long sum")
}

#[test]
fn the_tutorial_is_true_and_shows_every_file() {
    let (folder, example) = (Folder::new(), with_example("window"));
    follow("docs/tutorial.md", &folder);
    assert_eq!(folder.read("sol.cpp"), right_window(&example));
    for file in ["brute.py", "statement.txt", "input.spec", "cairn.toml"] {
        assert_eq!(folder.read(file), example.read(file));
    }
}

#[test]
fn the_page_on_helpers_is_true() {
    follow("docs/helpers.md", &with_example("max-subarray"));
}

#[test]
fn the_page_on_suites_is_true() {
    let folder = with_example("window");
    follow("docs/suite.md", folder.write("sol.cpp", right_window(&folder)));
}
