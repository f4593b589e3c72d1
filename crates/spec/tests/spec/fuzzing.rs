//! No spec and no input makes the crate panic, hang or take much memory.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use spec::Spec;

use super::{assert_round_trip, corpus, parse, request, runner};

#[rustfmt::skip]
const SPEC_PIECES: [&str; 74] = [
    "n", "m", "k", "a", "i", "s", "u", "v", "t", "q", "x", "0", "1", "-1", "2", "0.5", "10^38", "-10^38", "2^64", "1e-9",
    "+", "-", "*", "/", "%", "^", "<", "<=", "=", "!=", ">=", ",", " ", "\n", "\n    ", "|", "(", ")", "[", "]", "[n]", "[1]",
    "[i]", "\"", "\"a\"", " in ", "{1, 2}", "sum(a)", "total(n)", "max(a)", "|s|", "\nrepeat n: ", "\ncases t: ", "≤", "²",
    "\ndistinct(a)\n", "\nsorted(u)\n", "\ntree(u, v)\n", "\ndecimals(a) <= 18\n", "\npermutation(v)\n",
    " or ", "[i+1]", "[j][i]", "[k]", "(n, k)", "gcd(n, a)", "popcount(a)", "\nprime(n)\n", "\nhidden(n)\n", "\nwords(a)\n",
    ": add(S, x)", " not in S", "size(S)", "\nconvex(u, v)\n",
];
const INPUT_PIECES: [&str; 14] = [
    "0",
    "1",
    "2",
    "-",
    " ",
    "\n",
    "\r\n",
    ".",
    "a",
    "S",
    "\u{feff}",
    "9999999",
    "1000000000000000000",
    "\0",
];

/// Each change puts a piece in the place of up to two bytes.
fn changes(
    pieces: &'static [&'static str],
) -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), 0..3_usize, select(pieces)), 1..4)
}

fn changed(mut text: Vec<u8>, changes: &[(Index, usize, &str)]) -> Vec<u8> {
    for (place, length, piece) in changes {
        let start = place.index(text.len() + 1);
        text.splice(start..text.len().min(start + length), piece.bytes());
    }
    text
}

/// Whatever a spec says, if it is accepted then all that is done with it works.
fn exercise(text: &str) {
    let Ok(spec) = Spec::parse("input.spec", text, &[]) else { return };
    let Some(first) = spec.tiny().next().filter(|input| input.size() < 1000) else { return };
    let extremes = spec.extremes(&request(0, Some(30), None)).into_iter().step_by(3);
    for request in extremes.chain((0..4).map(|seed| request(seed, Some(20), None))) {
        assert_round_trip(&spec, &spec.generate(&request).unwrap());
    }
    let input = spec.generate(&request(1, Some(15), None)).unwrap();
    assert!(spec.reached(&input).iter().all(|&bound| bound < spec.bounds().len()));
    assert!(first.size() <= spec.largest_size());
    let mut levels = spec.levels(&input).into_iter().zip(spec.variables());
    assert!(levels.all(|(level, variable)| level <= variable.most));
    for mutant in super::mutants(&spec, &input, 4) {
        assert_round_trip(&spec, &mutant);
    }
    let edits = (0..).map_while(|pass| spec.edits(&input, pass)).flat_map(|edits| edits.take(8));
    edits
        .filter_map(|edit| spec.apply(&input, &edit))
        .for_each(|edited| assert_round_trip(&spec, &edited));
}

#[test]
fn a_damaged_spec_is_refused_or_works() {
    let texts = Vec::from_iter(corpus().map(|(_, text)| text));
    let outcome = runner(2000).run(&(select(texts), changes(&SPEC_PIECES)), |(text, changes)| {
        exercise(&String::from_utf8_lossy(&changed(text.into(), &changes)));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_spec_with_any_further_constraint_is_refused_or_works() {
    let texts = Vec::from_iter(corpus().map(|(_, text)| text));
    let value = || {
        select(
            [&SPEC_PIECES[..20], &SPEC_PIECES[47..51], &["a[1]", "|a|", "w", "p", "g", "l"]]
                .concat(),
        )
    };
    let line =
        (value(), select(&SPEC_PIECES[20..26]), value(), select(&SPEC_PIECES[26..31]), value());
    let outcome = runner(1500).run(&(select(texts), line), |(text, (a, sign, b, relation, c))| {
        exercise(&format!("{text}\n{a} {sign} {b} {relation} {c}"));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn any_text_is_refused_or_works_as_a_spec() {
    let pieces =
        prop::collection::vec(select(&SPEC_PIECES[..]), 0..30).prop_map(|pieces| pieces.concat());
    let any_letters = prop::collection::vec(any::<char>(), 0..20).prop_map(String::from_iter);
    let outcome = runner(3000).run(&prop_oneof![pieces, any_letters], |text| {
        exercise(&text);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_damaged_input_is_refused_or_reads_back() {
    let specs = Vec::from_iter(corpus().map(|(_, text)| parse(text)));
    let outcome = runner(10_000).run(
        &(0..specs.len(), 0..50_u64, changes(&INPUT_PIECES)),
        |(spec, seed, changes)| {
            let spec = &specs[spec];
            let text = changed(
                spec.write(&spec.generate(&request(seed, Some(12), None)).unwrap()),
                &changes,
            );
            match spec.read(&text) {
                Ok(input) => assert_round_trip(spec, &input),
                Err(invalid) => prop_assert!(invalid.to_string().starts_with("line ")),
            }
            Ok(())
        },
    );
    outcome.unwrap();
}

#[test]
fn specs_past_the_limits_are_refused() {
    let nested =
        String::from_iter((0..20).map(|depth| format!("{}repeat 1:\n", " ".repeat(depth))));
    let names = String::from_iter((0..400).map(|number| format!("x{number}\n")));
    for (text, reason) in [
        ("#\n".repeat(20_000), "longer than 20000 bytes"),
        (format!("n\nn <= {}1", "1+".repeat(300)), "longer than 500 bytes"),
        (format!("n\nn <= {}1", "(".repeat(200)), "less deeply nested"),
        (format!("n\nn <= {}1", "-".repeat(200)), "less deeply nested"),
        (format!("n\nn <= {}1", "n+".repeat(200)), "more than 100 parts"),
        (nested, "nested more than 8 deep"),
        (names, "more than 300 names"),
        ("g[10^5][10^5]\n0 <= g <= 1".to_owned(), "more than 10000000 values"),
    ] {
        let mistake = Spec::parse("input.spec", &text, &[]).unwrap_err().to_string();
        assert!(mistake.contains(reason), "{mistake}");
    }
    let invalid = parse("n\na[n]\n1 <= n, a <= 10^18").read(b"1000000000000\n1 2").unwrap_err();
    assert!(invalid.to_string().contains("more than 10000000 values"));
}
