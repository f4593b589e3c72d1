//! A spec is honoured, or refused with a message that names the doubt. It is never half read.
//!
//! A `;` stands for the end of a line here.

use spec::Spec;

use super::{parse, request, show};

fn lines(text: &str) -> String {
    text.replace(';', "\n")
}

const ARRAY: &str = "n k;a[n];b[n];1 <= k <= n <= 9;0 <= a, b <= 9";
const GRID: &str = "n;g[n][n];c[n];1 <= n <= 9;0 <= g, c <= 9";
const WORDS: &str = "n;s[n];t[n];1 <= n <= 9;s, t in \"a-z0\"";
const QUERIES: &str = "q;1 <= q, x <= 9;repeat q, one of:; 1 x: add(S, x); 2 x: remove(S, x)";
const ROWS: &str = "n m;repeat n: s[m];1 <= n, m <= 9;s in \"a-z\"";

#[test]
fn a_doubtful_line_is_refused() {
    for (spec, doubt, added) in [
        (GRID, "same list", &["c[i] <= c[j]"][..]),
        (
            ARRAY,
            "same list",
            &["a[i] <= a[j]", "a_i != b_j", "aᵢ ≠ aⱼ", "a_j <= i", "sum(a_i*b_j) <= 9"],
        ),
        (ARRAY, "same list", &["|a_i - a_j| <= 1", "distinct(a_i, b_j)"]),
        (ROWS, "same list", &["s_i != s_j"]),
        (ARRAY, "cancels out", &["a_i < a_i+1", "|a_i-1 - a_i| <= 1", "1 <= n <= n", "a[i] <= a"]),
        (ARRAY, "names no value", &["1 <= 100"]),
        (ARRAY, "which elements", &["a_{i+1} > 0", "a[i-1] <= i"]),
        (ARRAY, "other rows", &["sum(|a[i] - a[i+1]|) <= 9"]),
        (ARRAY, "no comma", &["n = 1, k = 1 or k = 2", "a, b = 0 or k = 1"]),
        (ARRAY, "tuple", &["(n, k) < (2, 2)", "(n, k) != (1, 2, 3)"]),
        ("n m;repeat m: p;a[n];1 <= p, m <= n <= 9;0 <= a <= 9", "later", &["a[p] > 0"]),
        ("n;repeat n: u v;1 <= u, v <= n <= 9", "upper bound", &["degree(u, v) >= 1"]),
        ("n;1 <= n, x, y <= 9;repeat n:; x y", "only one such", &[" distinct(x, y)"]),
        ("t;cases t: a;b;1 <= t, a, b <= 9", "where this list ends", &["hidden(t)"]),
        ("n;a[2n];1 <= n, a <= 9", "not the length", &["hidden(n)"]),
        ("n;w[n];words(w);1 <= n, |w| <= 3;w in \"ab\"", "2 indices", &["w[2] = \"a\""]),
        (QUERIES, "not known which", &[" 3: pop(S)"]),
        (QUERIES, "not alike", &[" 3 x y: add(S, x, y)"]),
        (QUERIES, "any of them", &["occurs(1, 2)"]),
        (QUERIES, "which queries", &["occurs(7)"]),
        (ARRAY, "unknown name", &["a_x = 0", "a[l] = 0"]),
        (ARRAY, "two ends", &["n != k != a"]),
        (ARRAY, "expected brackets", &["k <= 18/2n", "k <= 2^2n", "k <= 2^n(n-1)"]),
        (ARRAY, "no exact value", &["k <= n^(1/2)", "k <= 2/3*n"]),
        (ARRAY, "no function", &["k <= sqrt(n)", "lcm(n, k) = 1"]),
        (ARRAY, "range or a difference", &["a in {1-5}", "k = 1–9"]),
        (GRID, "each row", &["sum(g[i]) <= 9", "distinct(g_i)"]),
        (ROWS, "each row", &["count(s_i, \"a\") >= 1"]),
        (ARRAY, "absolute value", &["|a| = n"]),
        (ARRAY, "no exact value", &["k/n <= 1/2"]),
        ("s[3]", "only one element", &["s[1] in \"A-Z\""]),
        ("x;decimals(x) <= 2", "point could", &["1 <= x <= 200.000"]),
        ("q;1 <= q, l, r <= 9;l < r;r <= l;repeat q, one of:; 1", "kind of line", &[" 2 l r"]),
        ("n", "2^31", &["0 <= n <= 231 - 1"]),
        (GRID, "needs 2 indices", &["g[1] = 0", "g_11 = 0"]),
        (WORDS, "whole words", &["s < t", "s != \"0\"", "s = \"a\""]),
        (ROWS, "whole words", &["s_i != \"a\""]),
        ("s;t;s, t in \"ab\";1 <= |s|, |t| <= 5", "whole words", &["s < t"]),
        (WORDS, "a word, or any of its letters", &["count(s, \"aa\") = 1", "s in {\"ab\", \"c\"}"]),
        ("s[3];s in \"01\"", "a word, or any of its letters", &["count(s, \"01\") = 1"]),
        ("s[3]", "signs", &["s in \"!-~\""]),
        (
            "n k",
            "bullet",
            &["- 2 <= n <= 2*10^5", "- 1 <= n <= 1,000", "- 1 <= n <= 5, 0 <= k <= 1"],
        ),
        ("n", "bullet", &["- -5 <= n <= -1", "- n <= -1"]),
        ("a b c d;|a|, |b|, |c|, |d| <= 9", "two constraints", &["a < c, b < d"]),
        ("a b c d e f;1 <= a, b, c, d, e, f <= 9", "two constraints", &["a < b, c < d, e < f"]),
        ("repeat 2: l r a b;1 <= l_i, r_i, a_i, b_i <= 9", "two constraints", &["l < r, a < b"]),
        ("n m;x y;1 <= n, m <= 9;1 <= x, y", "two constraints", &["x <= n, y <= m"]),
        ("n m;x y;1 <= n, m, x, y <= 9", "two constraints", &["x <= n, y <= m"]),
        (ROWS, "one letter", &["|s[1]| <= 5"]),
        (WORDS, "repeat n: s", &["1 <= |s| <= 50", "|s| <= 5", "|s| = 3"]),
        ("w[3];w in \"a-z\"", "repeat n: w", &["1 <= |w| <= 50"]),
        ("n m;w[n];w in \"a-z\";1 <= n, m <= 9", "repeat n: w", &["|w| = m", "1 <= |w| <= m"]),
        ("s[3]", "signs", &["s in \"[a-z]\"", "s in \"a..z\"", "s in \"L,R\"", "s in \"a-Z\""]),
        ("n", "bullet", &["- 1 <= n <= 100", "– 1 ≤ n ≤ 100", "-\t2 <= n <= 5"]),
        (
            "n",
            "decimals",
            &["1 <= n <= 200.000", "0.0 <= n <= 1.0", "10^-6 <= n <= 1", "1 <= n <= 2.105"],
        ),
        ("n", "point could", &["1 <= n <= 2.10^5", "1 <= n <= 2.10⁵", "1 <= n <= 2*100.000"]),
        ("n", "1000000", &["1 <= n <= 1.000.000"]),
        ("n", "start with 0", &["n in {00, 01}", "0 <= n <= 0,500"]),
        ("n m", "one number or two", &["1<=n<=5,100<=m<=10^9"]),
        (
            "n m;1 <= m <= 9",
            "group thousands",
            &["1 <= n <= min(m, 1,500,000)", "1 <= n <= min(m, 2,500)"],
        ),
        ("n e;1 <= e <= 9", "the value `e`", &["1 <= n <= 2e+1"]),
        ("a b c d;1 <= a, b, c, d <= 9", "two constraints", &["a <= b, c <= d"]),
    ] {
        for line in added {
            let text = lines(&format!("{spec};{line}"));
            let mistake = Spec::parse("input.spec", &text, &[]).expect_err(line).to_string();
            assert!(
                mistake.contains(doubt) && mistake.contains(&line.replace('\t', "    ")),
                "{mistake}"
            );
        }
    }
}

#[test]
fn a_clear_line_means_what_a_reader_sees() {
    for (spec, valid, invalid) in [
        (&*format!("{ARRAY};a_k = 0"), "2 1;0 5;0 0", "2 2;0 5;0 0"),
        (&format!("{ARRAY};a_i <= sum(b_j)"), "1 1;5;5", "1 1;5;4"),
        ("n i;a[n];1 <= i <= n <= 9;1 <= a_i <= 5;distinct(a)", "2 1;1 5", "2 1;1 6"),
        ("n;a[n];b[n];1 <= n <= 9;1 <= a_i, b_j <= 5", "1;1;5", "1;1;6"),
        ("n;repeat n: k b[k];1 <= n, k_i <= 9;1 <= b_j <= k_i", "1;2 1 2", "1;2 1 3"),
        ("n m;1 <= n <= 9;m = n(n-1)^2", "3 12", "3 36"),
        ("n m;1 <= n, m <= 99;m = (n(n-1))^2", "3 36", "3 12"),
        ("n m;1 <= n, m <= 99;m = n^2m/m", "3 9", "3 8"),
        (
            "n;repeat n:; s; count(s_i, \"a\") = 1;1 <= n, |s_i| <= 9;s_i in \"ab\";distinct(s_i)",
            "2;a;ab",
            "2;a;b",
        ),
        ("l r a b;1 <= l, r <= 9;l <= a, b <= r", "1 5 4 2", "2 5 4 1"),
        ("p;decimals(p) <= 2;0 <= p <= 1/2", "0.25", "0.51"),
        ("p;decimals(p) <= 3;0 <= p <= 100.000", "99.5", "101"),
        ("n;1 <= n <= 1.5*10^2/7", "21", "22"),
        ("n;- 5 <= n <= 5", "-5", "-6"),
        ("n;- 2^3 <= n <= 2^3 - 1", "-8", "-9"),
        ("n;- 5 <= n <= - 1", "-5", "0"),
        ("n;− 5 ≤ n ≤ 9", "-5", "-6"),
        ("n k;- 5 <= n <= 5, 1 <= k <= 9", "-5 1", "-6 1"),
        ("n k;1 <= n <= 9;1 <= k <= 10^2n", "2 200", "2 201"),
        ("x y z;1 <= x, y, z <= 9;x != y != z != x", "1 2 3", "1 2 1"),
        ("l r;a b;1 <= l, r, a, b <= 9;l <= a, b <= r", "1 5;4 2", "2 5;4 1"),
        ("k;repeat k: x y;1 <= k, x_k, y_k <= 9;x != y", "2;1 2;3 4", "2;1 10;3 4"),
        ("n m;a[n*m];1 <= n, m, a[i][j] <= 9", "1 2;1 9", "1 2;1 10"),
        (&format!("{WORDS};s in {{\"a\", \"b\"}}"), "2;ab;cc", "2;ac;cc"),
        ("repeat 2: c[1];c in \"LR\";count(c_i, \"L\") = 1", "L;R", "L;L"),
        ("n;- 0 <= n <= 5", "0", "-1"),
        ("n m;* 1 <= n <= 5;• 2 <= m <= 5", "1 2", "1 1"),
        ("n m;1. 1 <= n <= 5;2) 2 <= m <= 5", "1 2", "1 1"),
        ("n;1 <= n <= 1 500 000", "1500000", "1500001"),
        ("n;1 <= n <= 105e0", "105", "106"),
        ("n;n in {104, 105}", "105", "100000"),
        ("1 100 n;1 <= n <= 5", "1 100 5", "1100 5"),
        ("s;s in \"ab\";|s| <= 50", "a", ""),
        ("s t;s, t in \"ab\";|s| = |t| <= 50", "a b", "a"),
        ("s;s in \"ab\";0 <= |s| <= 2", "", "aaa"),
        ("n;s;s in \"ab\";0 <= n <= 2;|s| = n", "0;", "1;"),
        ("c;c in \"a-z\";|c| = 1;c != \"a\"", "b", "a"),
        ("g[2][2];g in \".#\";g != \"#\"", "..;..", "..;.#"),
        ("s[2];s[1] in \"1-9\";s in \"0-9\"", "10", "01"),
        (&format!("{WORDS};|s| = n;1 <= |t| <= 9"), "1;a;b", "1;aa;b"),
        ("n;s[n];s in \"ab\";2 <= |s| <= 50", "2;ab", "1;a"),
    ] {
        let parsed = parse(&lines(spec));
        assert!(parsed.read(lines(valid).as_bytes()).is_ok(), "{spec}");
        assert!(parsed.read(lines(invalid).as_bytes()).is_err(), "{spec}");
    }
}

#[test]
fn a_line_that_may_be_meant_as_it_is_typed_opens_with_a_warning() {
    for (spec, warning, valid, invalid) in [
        ("n;1 <= n <= 105", "copies 10^5 as 105", "105", "106"),
        ("n;1 <= n <= 2*104", "copies 10^4 as 104", "208", "209"),
        ("n;-109 <= n <= 0", "copies 10^9 as 109", "-109", "-110"),
        ("n;0 <= n < 1018", "copies 10^18 as 1018", "1017", "1018"),
        ("h;00 <= h <= 23", "zeros in front", "0", "24"),
        ("s[3];s in \"a-z\";count(s, \"aeiou\") = 2", "each of these letters", "axe", "aei"),
    ] {
        let parsed = parse(&lines(spec));
        assert!(matches!(parsed.warnings(), [only] if only.contains(warning)), "{spec}");
        assert!(parsed.read(valid.as_bytes()).is_ok(), "{spec}");
        assert!(parsed.read(invalid.as_bytes()).is_err(), "{spec}");
    }
}

#[test]
fn a_slip_that_leaves_no_room_names_the_bound() {
    for (spec, bound) in [
        ("n;p[n-1];1 <= n <= 2*10^5;1 <= p < i", "n = 200000"),
        ("t;cases t:; n; p[n-1];1 <= t <= 9;1 <= n <= 99;n % 2 = 1;1 <= p < i", "n = 99"),
        ("n;p[2..n];1 <= n <= 50;i < p <= n", "n = 50"),
        ("n;a[n];1 <= n <= 100;1 <= a <= 9;sum(a) <= 1", "n = 100"),
        ("n;a[n];1 <= n <= 10^5;0 <= a <= 1;distinct(a)", "n = 100000"),
        ("n q;repeat q: l r;1 <= n <= 9;0 <= q <= 9;1 <= r < l <= n;l < r", "q = 9"),
        ("n;repeat n-1: u v;2 <= n <= 100;1 <= u, v <= 100;tree(u, v)", "n = 2"),
        ("n k;1 <= n, k <= 100;n + k <= 2", "n = 100"),
        ("n m;repeat m: p;1 <= n <= 100;0 <= m <= n;1 <= p < i", "m = n"),
    ] {
        for added in [vec![], vec!["n <= 1000".to_owned()]] {
            let mistake = Spec::parse("input.spec", &lines(spec), &added).expect_err(spec);
            assert!(
                mistake.to_string().starts_with(&format!("no input reaches `{bound}`")),
                "{mistake}"
            );
        }
    }
}

#[test]
fn a_loose_bound_or_a_cut_on_purpose_is_no_slip() {
    for (spec, added) in [
        ("s;s in \"a-z\";1 <= |s| <= 10^5;distinct(s)", ""),
        ("n m;repeat m: u v;1 <= n <= 10;0 <= m <= 2*10^5;1 <= u, v <= n;simple(u, v)", ""),
        ("n;a[n];1 <= n <= 100;1 <= a <= 3;distinct(a)", ""),
        ("t;cases t: n;1 <= t <= 10^4;t = 1;1 <= n <= 9", ""),
        ("n k;a[n];1 <= n, k, a <= 100;k <= n;n = 1", ""),
        ("n k;1 <= n, k <= 2;k < n", ""),
        ("n;a[n];n in {1, 5000};1 <= n <= 5000;0 <= a <= 1", ""),
        ("n;a[n];1 <= n <= 100;1 <= a <= 9", "sum(a) <= 1"),
        ("n;a[n];1 <= n <= 100;1 <= a <= 9;distinct(a)", "a <= 1"),
    ] {
        let parsed = Spec::parse("input.spec", &lines(spec), &[added.to_owned()]).expect(spec);
        assert_eq!(parsed.warnings(), [] as [&str; 0]);
    }
    let short = parse(&lines("n;a[n];1 <= n <= 10^5;1 <= a <= 5;distinct(a)"));
    assert!(short.warnings()[0].starts_with("no input reaches `n = 100000`: `n` is at most 5"));
}

#[test]
fn a_harmless_sum_leaves_the_bounds_in_reach() {
    let queries = "n q;a[n];repeat q, one of:; 1 l r x; 2 u;1 <= n, q <= 300;1 <= l, r, u <= n;1 <= a, x <= 10^9";
    let rows = "n q;repeat n: k b[k];c[q];1 <= n, q <= 300;1 <= k, b, c <= 9";
    for (spec, sums) in [
        (
            queries,
            &["sum(u) >= 1", "sum(u) >= n, sum(x) > 0", "count(u, 1) >= 1", "sum(a) % n = 0"][..],
        ),
        (rows, &["min(k) = 1", "count(k, 1) >= 1", "sum(b) >= 1"]),
    ] {
        for sum in sums {
            let spec = parse(&lines(&format!("{spec};{sum}")));
            for (seed, shape) in (0..).zip(["max", "random", "few", "peak"]) {
                let text = show(&spec, &spec.generate(&request(seed, None, Some(shape))).unwrap());
                assert!(text.starts_with("300 300\n"), "{sum}, {shape}: {:?}", text.lines().next());
            }
        }
    }
}

#[test]
fn a_broken_property_names_its_values_and_their_line() {
    let graph = "n m;repeat m: u v;1 <= n <= 4;0 <= m <= 9;1 <= u, v <= n";
    for (spec, property, input, line, reason) in [
        (graph, "simple(u, v)", "2 2;1 2;2 1", 3, "u = 2, v = 1 repeats u = 1, v = 2 on line 2"),
        (graph, "simple(u, v)", "1 7;1 1;1 1;1 1;1 1;1 1;1 1;1 1", 2, "u = 1, v = 1 is a loop"),
        (graph, "tree(u, v)", "4 3;1 2;2 3;3 1", 4, "u = 3, v = 1 closes a cycle"),
        (graph, "connected(u, v)", "3 1;1 2", 1, "no path joins 1 and 3"),
        (graph, "acyclic(u, v)", "3 3;1 2;2 1;2 3", 3, "u = 2, v = 1 closes a cycle"),
        (ARRAY, "permutation(a)", "2 1;0 2;0 0", 2, "a = 2 at position 2 is not between 0 and 1"),
        (ARRAY, "distinct(b)", "2 1;0 2;7 7", 3, "b = 7 at position 2 repeats b = 7 at position 1"),
        ("s;s in \"()\";|s| <= 9", "balanced(s)", "(()", 1, "s = ( at position 1 is left open"),
    ] {
        let invalid = parse(&lines(&format!("{spec};{property}"))).read(lines(input).as_bytes());
        let expected = format!("line {line}: `{property}` does not hold: {reason}");
        assert_eq!(invalid.unwrap_err().to_string(), expected);
    }
}
