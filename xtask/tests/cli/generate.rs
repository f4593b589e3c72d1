//! `cairn gen`.

use insta::assert_snapshot;

use crate::support::{CAIRN, Folder};

/// Users keep seeds, so a change here is a change to what their commands do.
#[test]
fn a_seed_always_gives_the_same_input() {
    let inputs = [
        "pebble --size 30",
        "pebble --size 30 --shape blue-ends",
        "stones --size 60",
        "stones --size 120 --shape all-singles",
    ];
    assert_snapshot!(
        inputs
            .map(|arguments| Folder::new()
                .run(&format!("gen {arguments} --seed 7"))
                .exits(0)
                .stdout)
            .join("\n")
    );
}

#[test]
fn a_folder_has_right_answers_and_is_never_overwritten() {
    for problem in ["pebble", "stones-hdu"] {
        let folder = Folder::new();
        let generate =
            |seed| folder.run(&format!("gen {problem} --seed {seed} --out tests --cases 6"));
        generate(1).exits(0);
        generate(1).exits(0);
        generate(2).exits(2).says("exists, with other content");
        assert_eq!(folder.list("tests").len(), 12);
        folder.run(&format!("judge \"'{CAIRN}' solve {problem} --with dp\" tests")).exits(0);
    }
}

#[test]
fn impossible_requests_are_refused() {
    let requests =
        ["pebble --shape round", "pebble --size 1", "stones --size 5001 --shape all-singles"];
    assert_snapshot!(
        requests.map(|request| Folder::new().run(&format!("gen {request}")).refuses(2)).concat()
    );
}
