//! Names of files, and how they are paired.

use proptest::prelude::*;

use super::*;

/// Checks the tests among `files`, each written as `input=answer`.
#[track_caller]
fn check(files: &str, expected: &str) {
    let paths: Vec<_> = files.split(' ').map(str::as_bytes).collect();
    let show =
        |pair: &Pair| format!("{}={}", pair.input.as_bstr(), pair.answer.unwrap_or(b"?").as_bstr());
    assert_eq!(pairs(&paths).iter().map(show).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn every_judge_s_layout_is_paired() {
    for pair in [
        "1.in=1.out",
        "a.in=a.ans",
        "a.in=a.sol",
        "A.INP=A.OUT",
        "I.1=O.1",
        "t/01=t/01.a",
        "t.in.1a=t.out.1a",
        "in/a.in=out/a.out",
        "in/a.txt=out/a.txt",
        "in/a.in=out/a.in",
        "x/in/01=x/out/01",
        "input/input0.txt=output/output0.txt",
        "input0.txt=output0.txt",
        "in1.txt=ans1.txt",
        "in_1.txt=out_1.txt",
        "input.txt=output.txt",
        "in/a.b=out/a.b",
        "input/input0.txt=input/output0.txt",
        "Input/1.txt=Output/1.txt",
        "2.in.txt=2.out",
        "2.in=2.out.txt",
        "2.in.txt=2.ans.txt",
    ] {
        check(&pair.replace('=', " "), pair);
    }
}

#[test]
fn a_word_that_only_describes_a_test_is_not_swapped() {
    check("a_in.in a_out.in a_in.out a_out.out", "a_in.in=a_in.out a_out.in=a_out.out");
    check(
        "in/a_in.txt in/a_out.txt out/a_in.txt out/a_out.txt",
        "in/a_in.txt=out/a_in.txt in/a_out.txt=out/a_out.txt",
    );
    check("i.in o.in i.out", "i.in=i.out o.in=?");
}

#[test]
fn inputs_that_differ_in_case_never_share_an_answer() {
    check("b.IN b.OUT B.IN B.OUT", "b.IN=b.OUT B.IN=B.OUT");
    check("b.in b.out B.in", "b.in=b.out B.in=?");
}

#[test]
fn stray_files_are_not_tests_but_a_test_without_its_answer_is() {
    check("1.in 1.out 1.in.bak 1 input.cpp input.txt output.txt in2.txt", "1.in=1.out");
    check("in/1.txt in/README.md out/1.txt in/2.txt", "in/1.txt=out/1.txt in/2.txt=?");
    check("1.in 1.out in1.txt ans1.txt in2.txt", "1.in=1.out in1.txt=ans1.txt in2.txt=?");
}

#[test]
fn what_looks_like_half_a_test_is_a_stray() {
    let tests = "1.in 1.ans 1.out sol.cpp a.out sol input.spec notes.txt 1.in.bak";
    let halves = "2.out 3.inn.ans in4.txt out/5.txt 06.a input.txt output.txt";
    let all = format!("{tests} {halves}");
    let paths: Vec<_> = all.split(' ').map(str::as_bytes).collect();
    assert_eq!(bstr::join(" ", strays(&paths, &pairs(&paths))).as_bstr(), halves);
}

#[test]
fn a_missing_answer_is_named_in_the_input_s_layout() {
    let usual = |input: &str| bstr::join(" ", usual_answers(input.as_bytes()));
    let names = ["1.in", "input/input3.txt", "in/a.in", "I.2", "t/01"].map(usual);
    let expected = ["1.ans 1.out", "output/output3.txt", "out/a.out", "O.2", "t/01.a"];
    assert_eq!(names, expected.map(str::as_bytes));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_its_name_an_input_gets_its_own_answer(
        names in prop::collection::btree_set("(in|out|ans|I|O|a|A|1|_|é){1,3}", 1..8),
        (input, answer) in prop::sample::select(
            &[("*.in", "*.out"), ("in/*.txt", "out/*.txt"), ("in/*.in", "out/*.out")][..]
        ),
    ) {
        let tests = names.iter().map(|name| format!("{input}={answer}").replace('*', name));
        let tests = tests.collect::<Vec<_>>().join(" ");
        check(&tests.replace('=', " "), &tests);
    }
}
