//! The specs of release 0.1.0 still open, and accept the inputs that it made for them.
//!
//! `released.txt` is frozen. Its lines that start with `#>` hold those inputs.

use super::{assert_round_trip, parse};

#[test]
fn released_specs_keep_their_meaning() {
    let texts = Vec::from_iter(include_str!("released.txt").split("\n\n"));
    assert_eq!(texts.len(), 51);
    for text in texts {
        let spec = parse(text);
        assert_eq!(spec.warnings(), [] as [&str; 0]);
        for input in text.lines().filter_map(|line| line.strip_prefix("#> ")) {
            let read = spec.read(input.replace(';', "\n").as_bytes());
            assert_round_trip(&spec, &read.unwrap_or_else(|invalid| panic!("{invalid}\n{text}")));
        }
    }
}
