//! Every example ends as the table in its README says, and the games' specs catch the fixtures.

use std::fs;

use crate::support::{CAIRN, Folder, repository};

#[test]
fn every_example_is_caught_at_its_smallest_size() {
    let examples = repository().join("examples");
    let table = fs::read_to_string(examples.join("README.md")).unwrap();
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with("| `")).collect();
    assert_eq!(rows.len(), 22);
    for row in rows {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        let [_, name, _, verdict, size, _] = cells[..] else { panic!("{row}") };
        let folder = Folder::new();
        folder.copy_example(name);
        // An input that must be large takes long to shrink, and a failure that is no WA lets the
        // search run to its end.
        let flags = match (verdict, size) {
            ("TLE", _) => "--cases 200 --time-limit 0.5 --shrink-runs 0",
            ("UB", "") => "--cases 20 --shrink-runs 0",
            ("UB", _) => "--cases 20",
            (_, "") => "--cases 4000 --shrink-runs 0",
            _ => "--cases 4000",
        };
        let found = folder.run(&format!("stress sol.cpp --seed 1 --json {flags}")).counterexample();
        assert_eq!(found["verdict"], verdict, "{name}");

        let spec = spec::Spec::parse(name, &folder.read("input.spec"), &[]).unwrap();
        let input = found["input"].as_str().unwrap();
        let found_size = spec.read(input.as_bytes()).unwrap().size();
        assert!(size.is_empty() || size == found_size.to_string(), "{name}: {input}");
    }
}

#[test]
#[ignore = "slow, and `solutions` runs the same programs"]
fn nightly_the_games_specs_catch_every_wrong_fixture() {
    for problem in ["pebble", "stones", "stones-hdu"] {
        let fixtures = repository().join("fixtures").join(problem);
        for path in
            fs::read_dir(fixtures.join("solutions")).unwrap().map(|entry| entry.unwrap().path())
        {
            let source = fs::read_to_string(&path).unwrap();
            let mut declared =
                source.lines().map_while(|line| Some(line.split_once(" expect: ")?.1));
            let Some(wrong) = declared.find(|outcome| !outcome.starts_with("AC")) else { continue };
            let flags = wrong.split_once(" with ").unwrap_or_default().1;

            let (folder, name) = (Folder::new(), path.file_name().unwrap().to_str().unwrap());
            folder
                .write(name, &source)
                .copy(&format!("fixtures/{problem}/input.spec"), "input.spec");
            let reference = format!("--ref \"'{CAIRN}' solve {problem}\"");
            let search = "--seed 1 --cases 600 --shrink-runs 0";
            let ran = folder.run(&format!("stress {name} {reference} {search} {flags} --json"));
            assert_eq!(ran.json()["status"], "failed", "{name} escapes");
        }
    }
}
