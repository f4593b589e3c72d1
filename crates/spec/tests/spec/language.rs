//! What a spec means, and what is said about a wrong spec or a wrong input.

use spec::Spec;

use super::{assert_round_trip, named, parse, request};

#[test]
fn every_spec_in_the_manual_parses_and_generates() {
    let page = include_str!("../../../../docs/spec.md");
    let specs =
        Vec::from_iter(page.split("```spec\n").skip(1).filter_map(|rest| rest.split("```").next()));
    assert!(specs.len() >= 10);
    for text in specs {
        let spec = parse(text);
        assert_eq!(spec.warnings(), [] as [&str; 0]);
        let input = spec.generate(&request(0, Some(100), None)).unwrap();
        assert!(input.size() > 20.min(spec.largest_size() - 1), "{text}");
        assert_round_trip(&spec, &input);
    }
}

#[test]
fn a_number_may_be_typed_in_many_ways() {
    for number in [
        "200000",
        "200_000",
        "200,000",
        "2e5",
        "2*10^5",
        "2·10^5",
        "2⋅10⁵",
        "2 × 10^{5}",
        "0.2e6",
        "200 000",
        "200'000",
    ] {
        let spec = parse(&format!("\u{feff}n\r\n\t\r\n−1 ≤ n ≤ {number}, n ≠ 0 # \"note\r\n"));
        assert_eq!(spec.bounds(), ["n = -1", "n = 200000"], "{number}");
    }
}

#[test]
fn constraints_mean_what_statements_mean() {
    let list = "n\na[n]\n0 <= n, a <= 9\n";
    let rows = "n\nrepeat n:\n\tk b[k]\n";
    let queries = "n q\nrepeat q, one of:\n 1 l r\n 2 l\n1 <= n, q <= 9, 1 <= l <= r <= n";
    for (text, valid, invalid) in [
        ("n k\n1 <= n <= 50, 0 <= k < n", "1 0", "1 1"),
        ("a b c\n1 <= a <= b, c <= 5", "2 2 5", "2 2 1"),
        ("n u v\n1 <= u, v <= n, u != v, n <= 9", "3 1 3", "3 2 2"),
        ("u v\n1 <= u, v <= 9, 0 <= u <= v, u < v", "1 3", "2 2"),
        ("n x\n9 >= n, x >= 1, x, n != 5", "1 3", "2 5"),
        ("x y\n|x|, |y| <= 3, x == -y", "-3 3", "3 3"),
        ("n\nn in {100,200}", "200", "100200"),
        ("n\n-9 <= n <= 9, n / 2 = -2, n % 2 = 1", "-3", "-5"),
        ("n m\n0 <= n <= 9, 0 <= m <= n(n-1)/2, m >= 2n", "5 10", "5 11"),
        ("x\ndecimals(x) <= 2, 0 < x <= 1.5", "1.5", "1.501"),
        ("x\ndecimals(x) = 2, 10^-1 <= x^2 <= 4, x > 0", "0.50", "0.5"),
        ("s t\ns, t in \"a-c#\", 1 <= |t| <= |s| <= 3", "a#c b", "a bb"),
        ("p[3]\npermutation(p), p >= 0", "2 0 1", "3 1 2"),
        ("n\na[0..n]\n1 <= n <= 9, 0 <= a_i <= 9\na_0 < a_n", "1\n0 1", "1\n1 1"),
        ("repeat 0..1: k\n-1 <= k < i", "-1\n0", "0\n0"),
        ("p[3]\npermutation(p)", "3 1 2", "2 0 1"),
        ("i a[2]\n1 <= i <= 9, i <= a <= 9", "5 5 6", "5 1 2"),
        ("g[2][2]\n0 <= g[i][j] <= 1, g[i][i] = 0", "0 1\n1 0", "0 1\n1 1"),
        ("n\nk[n]\nrepeat n: b[k]\n1 <= n, k, b <= 3", "2\n1 2\n3\n3 3", "2\n1 2\n3 3\n3"),
        (&format!("{list}a_i <= i, a[i] != 1"), "2\n0 2", "2\n2 2"),
        (&format!("{list}max(a) - min(a) = a[n]"), "2\n4 2", "2\n2 4"),
        (&format!("{rows}\tdistinct(b)\n1 <= n, k, b <= 9"), "2\n1 5\n1 5", "1\n2 5 5"),
        (&format!("{rows}distinct(b)\n1 <= n, k, b <= 9"), "2\n1 5\n1 6", "2\n1 5\n1 5"),
        (&format!("{rows}\tsum(b) <= 5\n1 <= n, k, b <= 9"), "2\n1 5\n1 5", "1\n2 5 5"),
        (queries, "3 1\n2 3", "3 1\n2 4"),
        (&format!("{queries}\nsum(l) <= 3, sorted(l)"), "3 2\n2 1\n1 2 3", "3 2\n2 2\n1 1 3"),
    ] {
        let spec = parse(text);
        assert_round_trip(&spec, &spec.read(valid.as_bytes()).unwrap());
        assert!(spec.read(invalid.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn validating_forgives_how_a_file_was_saved() {
    let spec = named("pairs");
    let clean = spec.read(b"1\n3\n4\n").unwrap();
    assert_eq!(spec.read("\u{feff} 1 \r\n\t3\r\n4\r\n\r\n \n".as_bytes()).unwrap(), clean);
    assert_eq!(spec.read(b"0").unwrap(), spec.read(b"0\n\n\n").unwrap());
    let between = parse("n\na[n]\nx\n0 <= n, a, x <= 9");
    assert_eq!(between.read(b"0\n7").unwrap(), between.read(b"0\n\n7").unwrap());
}

#[test]
fn an_invalid_input_gets_its_line_and_the_reason() {
    let inputs: [(&str, &[u8]); 23] = [
        ("array", b"3 1\n1 2"),
        ("array", b"2 1\n1 2 3"),
        ("array", b"2 1\n1 2\n3"),
        ("array", b"2\n1\n1 2"),
        ("array", b"2 1\n1 02"),
        ("array", b"2 3\n1 2"),
        ("array", b"300000 1\n1"),
        ("array", b"1 1\n-1000000001"),
        ("array", b"\xff\xfe1\x00"),
        ("cases", b"2\n1 1\n5\n1 1\n0"),
        ("queries", b"1 1\n5\n3 1 1"),
        ("graph", b"4 3\n1 2 1\n2 3 1\n3 1 1"),
        ("graph", b"3 3\n1 2 1\n2 3 1\n2 1 1"),
        ("dag", b"2 2\n0 1\n1 0"),
        ("maze", b"2 2\nS.\nE"),
        ("maze", b"2 2\nS.\nE\x1b"),
        ("maze", b"2 2\nSS\nE."),
        ("parents", b"3\n1 3"),
        ("brackets", b"1\n(]"),
        ("words", b"2\nab\nab"),
        ("probabilities", b"1\n0.5"),
        ("rising", b"3\n1 5 4"),
        ("number", b"05"),
    ];
    let reasons =
        inputs.map(|(name, text)| format!("{name}: {}", named(name).read(text).unwrap_err()));
    insta::assert_snapshot!(reasons.join("\n"));
}

#[test]
fn a_mistake_gets_its_place_and_a_way_out() {
    let specs = [
        "",
        "n\na[n]\n1 <= n <= 9\n1 ≤ ai ≤ 9",
        "n\na[n]\n1 <= n <= 9",
        "s\ns in \"ab\"",
        "n k\n5 <= k <= n <= 4",
        "n\na[n]\n0 <= n <= 9\n9 <= a <= 1",
        "a[n]\nn",
        "t\ncases t: n\n1 <= t, n <= 9\nsum(n) <= 9",
        "n m\nrepeat m:\n    u v\n    simple(u, v)\n1 <= u, v <= n <= 9",
        "n\na1 a2 ... an",
        "n\n1 <= n <= (5",
        "n\n  m",
        "n n",
        "a[2]\nb[3]\n1 <= a <= b <= 9",
        "a[5]\n1 <= a <= 9\na[i] < a[j]",
        "a[5]\n1 <= a <= 4\ndistinct(a)",
        "a[5]\n1 <= a <= 9\nunique(a)",
        "a b\n1 <= a, b <= 10^9\na*a = 2*b*b",
        "n\n1 <= n <= 10^100",
        "n\n1 \\le n \\le 9",
        "n\n∑n ≤ 9",
        "a[5]\n1 <= a_i <= 9 (1 <= i <= 5)",
        "g\ng in {H, P}",
    ];
    let mut shown =
        Vec::from(specs.map(|text| Spec::parse("input.spec", text, &[]).unwrap_err().to_string()));
    shown.push(
        Spec::parse("input.spec", "n\n1 <= n <= 9", &["N < 5".to_owned()]).unwrap_err().to_string(),
    );
    let added = Spec::parse("input.spec", "n\n1 <= n", &["n <= 105".to_owned()]).unwrap();
    shown.extend_from_slice(added.warnings());
    insta::assert_snapshot!(shown.join("\n\n"));
}
