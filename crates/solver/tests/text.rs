//! Properties of the text formats.

use std::io::BufReader;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use solver::pebble::{self, Colour};
use solver::stones;

const BLANKS: [&str; 10] = [" ", " ", " ", " ", "\n", "\r\n", "\t", "\u{a0}", "\n\n", " \u{200b}"];

const DAMAGE: [&[u8]; 8] =
    [b"x", b" 0 ", b"-", b"/", b":", b"\xff", b" 5 ", b"99999999999999999999"];

fn blanks() -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(prop::sample::select(&BLANKS[..]), 1..20)
}

fn retype(tokens: impl Iterator<Item = String>, blanks: &[&str]) -> String {
    tokens.zip(blanks.iter().cycle()).map(|(token, blank)| token + blank).collect()
}

fn row() -> impl Strategy<Value = pebble::Position> {
    let colours = prop::collection::vec(prop_oneof![Just(Colour::Red), Just(Colour::Blue)], 2..90);
    (colours, 1..12_usize).prop_filter_map("invalid", |(row, k)| pebble::Position::new(row, k).ok())
}

fn cases() -> impl Strategy<Value = Vec<stones::Position>> {
    let any_length = (any::<u64>(), 0..64_u32).prop_map(|(bits, shift)| (bits >> shift).max(1));
    let piles = prop::collection::vec(prop_oneof![3 => 1..=1000_u64, 1 => any_length], 1..70);
    let case = piles.prop_filter_map("invalid", |piles| stones::Position::new(piles).ok());
    prop::collection::vec(case, 1..5)
}

/// A buffer shorter than 64 bytes keeps the reader off its bulk path.
fn read_stones(text: &[u8], buffer: usize) -> Result<Vec<stones::Position>, String> {
    let cases = stones::read(BufReader::with_capacity(buffer, text));
    cases.map(|case| case.map_err(|error| error.to_string())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_row_survives_any_blanks_and_case(position in row(), blanks in blanks(), buffer in 1..9_usize) {
        prop_assert_eq!(&pebble::read(position.to_string().as_bytes())?, &position);

        let counts = [position.row().len(), position.reds_to_lose()].map(|count| count.to_string());
        let letters = position.row().iter().map(|colour| colour.to_string().to_lowercase());
        let text = retype(counts.into_iter().chain(letters), &blanks);
        prop_assert_eq!(pebble::read(BufReader::with_capacity(buffer, text.as_bytes()))?, position);
    }

    #[test]
    fn piles_survive_any_blanks(cases in cases(), blanks in blanks(), buffer in 1..400_usize) {
        let clean = stones::write(&cases).to_string();
        let retyped = retype(clean.split_whitespace().map(String::from), &blanks);
        for text in [&clean, clean.trim_end(), &retyped] {
            prop_assert_eq!(read_stones(text.as_bytes(), buffer), Ok(cases.clone()));
        }
    }

    #[test]
    fn the_bulk_path_changes_no_result_and_no_error(
        cases in cases(),
        blanks in blanks(),
        place in any::<prop::sample::Index>(),
        damage in prop::sample::select(&DAMAGE[..]),
    ) {
        let clean = stones::write(&cases).to_string();
        let mut text = retype(clean.split_whitespace().map(String::from), &blanks).into_bytes();
        let at = place.index(text.len());
        text.splice(at..at, damage.iter().copied());
        prop_assert_eq!(read_stones(&text, 4096), read_stones(&text, 1));
    }

    #[test]
    fn a_missing_or_extra_token_is_refused(cases in cases(), position in row()) {
        let text = stones::write(&cases).to_string();
        let last_blank = text.trim_end().rfind([' ', '\n']).unwrap_or_default();
        prop_assert!(read_stones(&text.as_bytes()[..last_blank], 4096).is_err());
        prop_assert!(read_stones((text + "1").as_bytes(), 4096).is_err());

        let text = position.to_string();
        prop_assert!(pebble::read(&text.as_bytes()[..text.len() - 2]).is_err());
        prop_assert!(pebble::read((text + "C").as_bytes()).is_err());
    }

    #[test]
    fn noise_gets_an_error_with_a_line_and_no_control_characters(
        noise in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        let text = [b"4 1 ", &noise[..], b"?"].concat();
        let pebble_error = pebble::read(&text[..]).err().map(|error| error.to_string());
        for error in [pebble_error, read_stones(&text, 4096).err()] {
            let error = error.unwrap_or_default();
            prop_assert!(error.starts_with("line ") && !error.contains(char::is_control), "{error}");
        }
    }
}

#[test]
fn every_short_number_is_read_beside_neighbours_of_every_length() {
    for neighbour in [9, 99, 999, 9999] {
        let piles = (1..=9999).flat_map(|pile| [neighbour, pile]).collect();
        let cases = vec![stones::Position::new(piles).unwrap()];
        let text = stones::write(&cases).to_string();
        assert_eq!(read_stones(text.as_bytes(), 4096), Ok(cases));
    }
}

#[test]
fn an_endless_token_is_refused() {
    let endless = || BufReader::new(std::io::repeat(b'7'));
    assert!(pebble::read(endless()).is_err());
    assert!(stones::read(endless()).all(|case| case.is_err()));
}
