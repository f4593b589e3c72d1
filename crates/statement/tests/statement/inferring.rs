//! A layout from samples alone.

use super::code;

#[test]
fn common_formats_are_inferred() {
    let cases: [(&[&str], &[&str]); 7] = [
        (&["3\n5 1 9\n", "1\n7\n"], &["n", "a[n]"]),
        (&["2 3\n#.#\n...\n", "1 2\n.#\n"], &["n m", "repeat n: a[m]"]),
        (&["4\n1 2\n2 3\n2 4\n", "2\n1 2\n"], &["n", "repeat n-1: a b"]),
        (&["3 2\n7 8 9\n1 2\n2 3\n", "4 1\n5 5 6 7\n1 4\n"], &["n m", "a[n]", "repeat m: b c"]),
        (&["3\n2\n4 4\n1\n9\n4\n8 6 7 5\n"], &["t", "cases t:", "    n", "    a[n]"]),
        (&["2\n3 7 8 9\n1 5\n", "1\n2 6 6\n"], &["n", "repeat n: a b[a]"]),
        (
            &["4\n1 5\n2\n1 7\n2\n", "3\n1 9\n1 8\n2\n"],
            &["n", "repeat n, one of:", "    \"1\" a", "    \"2\""],
        ),
    ];
    for (inputs, layout) in cases {
        let text = statement::infer::spec(&Vec::from_iter(inputs.iter().map(|it| it.as_bytes())));
        let text = text.unwrap_or_else(|| panic!("{inputs:?}"));
        let (rows, bounds) = text.split_once("\n\n").unwrap();
        assert_eq!(code(rows), layout, "{inputs:?}");
        assert!(bounds.lines().all(|line| line.ends_with("# a guess")), "{text}");
        let spec = spec::Spec::parse("", &text, &[]).unwrap();
        assert!(inputs.iter().all(|input| spec.read(input.as_bytes()).is_ok()), "{text}");
    }
}

#[test]
fn inputs_with_nothing_in_common_have_no_layout() {
    assert_eq!(statement::infer::spec(&[b"7 7\n", b"x\ny\nz\n"]), None);
}
