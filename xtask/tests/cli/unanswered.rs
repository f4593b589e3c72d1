//! Outputs are judged beyond the reference's reach, but only by checks that right outputs pass.

use crate::support::Folder;

const SEARCH: &str = "stress sol.py --seed 1 --cases 80 --shrink-runs 250 --json";
const SMALL_ONLY: &str = "assert n < 5000\n";

/// The problem asks for any multiple of n.
fn multiples(solution: &str, reference: &str, checker: &str) -> Folder {
    let folder = Folder::new();
    let read = "import sys\nn, = map(int, open(sys.argv[1]))\nout, answer = (open(it).read().split() for it in sys.argv[2:4])";
    folder
        .write("input.spec", "n\n2 <= n <= 10^6")
        .write("checker.py", format!("{read}\n{checker}"));
    folder.write("sol.py", format!("n = int(input())\n{solution}"));
    folder.write("brute.py", format!("n = int(input())\n{SMALL_ONLY}{reference}"));
    folder
}

#[test]
fn a_checker_that_needs_no_answer_judges_large_inputs() {
    let folder = multiples(
        "print(2 * n % 1400000)",
        "print(n)",
        "assert int(out[0]) % n == 0 < int(out[0]), 'no multiple'",
    );
    let found = folder.run(SEARCH).counterexample();
    assert_eq!([&found["input"], &found["detail"]], ["700000\n", "no multiple"]);
    assert!(found["expected"].is_null());
    folder.run(&format!("stress sol.py --replay {}", found["path"])).exits(1);
}

#[test]
fn a_checker_that_needs_the_answer_s_hints_does_not() {
    let checker = "assert len(answer) == 2 and int(out[0]) % int(answer[1]) == 0 < int(out[0])";
    multiples("print(2 * n)", "print(n, n)", checker).run(SEARCH).exits(0);
}

/// Each case asks for n itself. `answer` is an expression, which may use `seen` and the case's `index`.
fn cases(answer: &str, reference: Option<&str>) -> Folder {
    let folder = Folder::new();
    let program = |guard: &str, answer: &str| {
        format!(
            "seen = 0\nfor index in range(int(input())):\n    n = int(input())\n    {guard}\n    print({answer})\n    seen = max(seen, n)"
        )
    };
    folder
        .write("input.spec", "t\ncases t: n\n1 <= t <= 3\n1 <= n <= 10^6")
        .write("sol.py", program("", answer));
    reference.inspect(|answer| _ = folder.write("brute.py", program(SMALL_ONLY, answer)));
    folder
}

#[test]
fn state_from_an_earlier_case_shows_when_the_cases_run_apart() {
    let found = cases("n + (seen >= 700000)", Some("n")).run(SEARCH).counterexample();
    assert_eq!([&found["verdict"], &found["input"]], ["WA", "2\n700000\n1\n"]);
}

#[test]
fn cases_that_are_numbered_or_that_rightly_share_state_are_not_blamed() {
    for answer in ["'Case', index + 1, n", "max(seen, n)"] {
        cases(answer, Some(answer)).run(SEARCH).exits(0);
    }
    cases("max(seen, n)", None).run(SEARCH).exits(0);
}
