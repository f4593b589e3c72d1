//! What worked with a release still works.
//!
//! Each folder in `tests/releases` holds files that the release saved, and `calls.jsonl`: commands
//! with what the release answered. Never edit them to make this test pass.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, repository};

/// Later releases may add keys. `"ANY"` stands for a message or a measurement.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => then == "ANY" || now == then,
    }
}

#[test]
fn every_call_of_a_release_gives_what_it_gave_then() {
    for release in fs::read_dir(repository().join("xtask/tests/releases")).unwrap() {
        let release = release.unwrap().path();
        for call in fs::read_to_string(release.join("calls.jsonl")).unwrap().lines() {
            let call: Value = serde_json::from_str(call).unwrap();
            let folder = Folder::new();
            folder.copy_all(&release);
            folder.copy("fixtures/pebble/solutions/greedy.cpp", "greedy.cpp");
            folder.copy("fixtures/stones/solutions/right.cpp", "stones.cpp");

            let arguments = call["arguments"].as_str().unwrap();
            let ran = folder.run(arguments).exits(call["exit"].as_i64().unwrap() as i32);
            match call.get("json") {
                Some(then) => assert!(holds(&ran.json(), then), "{call}\n{}", ran.stdout),
                None => assert_eq!(ran.stdout, call["stdout"], "{arguments}"),
            }
        }
    }
}
