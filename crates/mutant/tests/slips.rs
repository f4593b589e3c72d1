//! Each language gets each slip that it can have, and no text makes the crate panic.

use mutant::{Language, Source};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

const PROGRAMS: [(Language, &str); 4] = [
    (Language::C, include_str!("programs/paths.c")),
    (Language::Cpp, include_str!("programs/paths.cpp")),
    (Language::Java, include_str!("programs/Paths.java")),
    (Language::Python, include_str!("programs/paths.py")),
];

#[test]
fn the_mutants_of_one_program_in_each_language() {
    for (language, text) in PROGRAMS {
        let source = Source::parse(text.to_owned(), language);
        let line = |it: &mutant::Mutant| {
            let build = if it.is_switchable() { "" } else { " (built alone)" };
            format!("{}: {}: {}{build}\n", it.line, it.slip, source.change(it))
        };
        insta::assert_snapshot!(
            format!("{language:?}"),
            String::from_iter(source.mutants().iter().map(line))
        );
    }
}

#[test]
fn a_switch_holds_the_switches_inside_it() {
    let source = Source::parse("int f(int a) { return a + 1 < 9; }".to_owned(), Language::C);
    let program = source.switchable(&[0, 1]);
    let inner = "(cairn_mutant == 2 ? (a) : (a + 1))";
    let expected = format!(
        "#line 1\nint f(int a) {{ return (cairn_mutant == 1 ? (a + 1 <= 9) : ({inner} < 9)); }}"
    );
    assert!(program.ends_with(&expected), "{program}");
}

#[test]
fn macros_have_mutants_and_dead_branches_have_none() {
    let text = "#define N (2 * 1000) // most\n#define INF (1LL << 60)\n#define ll long long // wide\n\
                #if 0\nlong a;\n#endif\n#ifndef LOCAL\nlong b;\n#else\nlong c;\n#endif\n\
                #if defined(ONLINE_JUDGE)\nlong d;\n#else\nlong e;\n#endif\n";
    let source = Source::parse(text.to_owned(), Language::C);
    assert_eq!(Vec::from_iter(source.mutants().iter().map(|it| it.line)), [1, 2, 3, 8, 13]);
}

#[test]
fn a_slip_that_may_narrow_an_operand_is_built_alone() {
    let source = Source::parse("int f() { return a % M * b % M; }".to_owned(), Language::C);
    assert_eq!(Vec::from_iter(source.mutants().iter().map(|it| it.is_switchable())), [true, false]);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_mutant_of_a_damaged_program_differs_from_it(
        (language, text) in select(&PROGRAMS[..]),
        changes in prop::collection::vec((any::<Index>(), 0..4_usize, "[(){};<%=é\n\"#]|\\+ 1|if "), 0..4),
    ) {
        let mut letters = Vec::from_iter(text.chars());
        for (place, length, piece) in changes {
            let start = place.index(letters.len());
            letters.splice(start..letters.len().min(start + length), piece.chars());
        }
        let text = String::from_iter(letters);
        let source = Source::parse(text.clone(), language);
        for mutant in source.mutants() {
            prop_assert_ne!(source.with(mutant), &*text, "{}", source.change(mutant));
        }
        let chosen = Vec::from_iter((0..source.mutants().len()).filter(|&at| source.mutants()[at].is_switchable()));
        prop_assert!(source.switchable(&chosen).len() > text.len());
    }
}
