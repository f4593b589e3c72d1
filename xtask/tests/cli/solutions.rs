//! Every example solution gets the verdict that it declares.

use crate::support::{Folder, repository};

/// `cases` takes a right solution through the bounds.
fn check_all(problem: &str, cases: u32) {
    let solutions =
        std::fs::read_dir(repository().join("fixtures").join(problem).join("solutions")).unwrap();
    for path in solutions.map(|entry| entry.unwrap().path()) {
        let (name, source) =
            (path.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        let declared: Vec<_> =
            source.lines().map_while(|line| Some(line.split_once(" expect: ")?.1)).collect();
        assert!(!declared.is_empty(), "{name} declares no verdict");

        for declaration in declared {
            let (outcome, flags) = declaration.split_once(" with ").unwrap_or((declaration, ""));
            let cases = if outcome == "AC" { cases } else { 12_000 };
            let command =
                format!("stress {problem} {name} --seed 1 --cases {cases} --json {flags}");
            let ran = Folder::new().write(name, &source).run(&command);
            if outcome == "AC" {
                assert_eq!(ran.exits(0).json()["cases"], cases);
                continue;
            }
            let found = ran.counterexample();
            let (verdict, input) =
                (found["verdict"].as_str().unwrap(), found["input"].as_str().unwrap());
            assert_eq!(
                format!("{verdict} at size {}", size(problem, input)),
                outcome,
                "{name}: {input}"
            );
            assert_eq!(found["flaky"], false, "{name}");
        }
    }
}

fn size(problem: &str, input: &str) -> u64 {
    match problem {
        "pebble" => solver::pebble::read(input.as_bytes()).unwrap().row().len() as u64,
        _ => solver::stones::read(input.as_bytes()).map(|case| case.unwrap().stones()).sum(),
    }
}

#[test]
fn pebble() {
    check_all("pebble", 100);
}

#[test]
fn stones() {
    check_all("stones", 700);
}

#[test]
fn stones_hdu() {
    check_all("stones-hdu", 13_000);
}
