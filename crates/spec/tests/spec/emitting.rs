//! The validator in C++ gives the verdicts of an exact reading, for every form of the language.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use spec::Spec;

use super::{corpus, parse, request, runner, show};

/// What the corpus lacks. A `;` stands for a line break.
const MORE: [&str; 16] = [
    "n k;a[n];1 <= k <= n <= 9;0 <= a <= 9;a_k = 0;a <= max(a) - min(a) or i = 1;sum(a*a) % 2 = 0;a[i] = a[n+1-i]",
    "x y z;|x|, |y|, |z| <= 10^38;x <= y;x/7 != z % -5;(x, y) != (0, 0)",
    "a b;-3 <= a, b <= 130;a^b >= 0 or a / b = -1;gcd(a, b) <= 2;popcount(b) != 3",
    "p q;2 <= p <= 10^30;2 <= q <= 3000;prime(p);prime(q)",
    "x y;|x|, |y| <= 2;decimals(x) <= 2;decimals(y) = 1;x < y",
    "int EOF do y1 c i j;0 <= int, EOF, do, y1, c, i, j <= 3;distinct(int, EOF, do);? why \"not\" ??/ \\",
    "s t;u;s, t, u in \"a\\?\";0 <= |s|, |t| <= 2;|u| <= 2;s != t;u = s or u = \"aa\"",
    "n;repeat n: s k;1 <= n, k <= 4;s in \"ab\";|s| <= 2;distinct(s, k);sum(|s|) <= 6",
    "n;s[n];1 <= n <= 8;s in \"()[]x\";balanced(s);count(s, \"x\") <= 1",
    "a[n];b[n];hidden(n);0 <= n <= 4;0 <= a <= b <= 3;sorted(a)",
    "repeat h: g[w];hidden(h, w);1 <= h, w <= 3;g in \".#\";g[1][1] = \".\"",
    "n;k[n];b[sum(k)];\"\";\"END\";1 <= n <= 3;0 <= k <= 2;0 <= b < 5;permutation(b)",
    "n m;repeat m: u v;1 <= u, v <= n;1 <= n <= 5;0 <= m <= 5;acyclic(u, v);degree(u, v) <= 2",
    "t;cases t:; q; repeat q, one of:;  \"push\" x: add(S, x);  \"pop\": pop(S);1 <= t, x <= 3;1 <= q <= 6;total(q) <= 9;sum(x) <= 7",
    "n;repeat 0..n-1:; k b[k]; distinct(b); sum(b) > 0;b >= i - 1;1 <= n, k <= 3;0 <= b <= 3",
    "c d;c, d in {\"L\", \"R\", \"up\"};c != d",
];

#[rustfmt::skip]
const DAMAGE: [&str; 17] = [
    "", "0", "1", "2", "9", "-", " ", "\n", "\r\n", "\t", ".", "a", "#", "+", "\0", "\u{feff}", "99999999999999999999",
];

fn built(folder: &Path, code: &str, flags: &[&str]) -> PathBuf {
    let [source, program] = ["validator.cpp", "validator"].map(|name| folder.join(name));
    std::fs::write(&source, code).unwrap();
    let mut compiler = Command::new("g++");
    compiler.args(["-Wall", "-Werror"]).args(flags).arg(&source).arg("-o").arg(&program);
    let Output { status, stderr, .. } = compiler.output().expect("g++");
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    program
}

fn run(program: &Path, group: &str, input: &[u8]) -> Output {
    let mut command = Command::new(program);
    command.args(["--group", group]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// Inputs of the spec, and of the spec without one of its lines. Those break just that line.
fn near_inputs(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.lines());
    let without =
        |at: usize| [&lines[..at], lines.get(at + 1..).unwrap_or_default()].concat().join("\n");
    let specs = (0..=lines.len()).filter_map(|at| Spec::parse("", &without(at), &[]).ok());
    let inputs = |spec: Spec| {
        let random =
            (0..8).map(|seed| spec.generate(&request(seed, Some(4 + 3 * seed), None)).unwrap());
        Vec::from_iter(
            random.chain(spec.tiny().step_by(7).take(6)).map(|input| show(&spec, &input)),
        )
    };
    let mut all = Vec::from_iter(specs.flat_map(inputs).filter(|input| input.len() < 4000));
    all.sort();
    all.dedup();
    all
}

#[test]
fn it_agrees_with_an_exact_reading() {
    let more = MORE.map(|text| text.replace(';', "\n"));
    let texts = Vec::from_iter(corpus().map(|it| it.1).chain(more.iter().map(String::as_str)));
    let specs = Vec::from_iter(texts.iter().map(|text| parse(text)));
    let names = Vec::from_iter((0..specs.len()).map(|number| number.to_string()));
    let groups = Vec::from_iter(names.iter().map(String::as_str).zip(&specs));
    let folder = tempfile::tempdir().unwrap();
    let program = built(folder.path(), &specs[0].validator(&groups), &["-std=c++20"]);

    let mut runner = runner(1);
    for ((name, spec), text) in groups.into_iter().zip(texts) {
        let near = near_inputs(text);
        let damage = (select(near.clone()), any::<Index>(), 0..2_usize, select(&DAMAGE[..]));
        let damaged = damage.prop_map(|(text, place, length, piece)| {
            let (text, start) = (text.as_bytes(), place.index(text.len() + 1));
            [&text[..start], piece.as_bytes(), text.get(start + length..).unwrap_or_default()]
                .concat()
        });
        let damaged = (0..40).map(|_| damaged.new_tree(&mut runner).unwrap().current());
        let mut verdicts = [0, 0];
        // A zero at the end of a decimal keeps its value, and chance seldom puts one there.
        let decimals = near.iter().filter(|_| text.contains("decimals"));
        let padded = decimals.flat_map(|it| ["0 ", ".0 "].map(|end| it.replacen(' ', end, 1)));
        for input in near.iter().cloned().chain(padded).map(String::into_bytes).chain(damaged) {
            let is_valid = spec.read(&input).is_ok_and(|read| spec.write(&read) == input);
            let Output { status, stderr, .. } = run(&program, name, &input);
            let (shown, said) = (input.escape_ascii(), stderr.escape_ascii());
            assert_eq!(
                status.code(),
                Some(if is_valid { 0 } else { 3 }),
                "{text}\n{shown}\n{said}"
            );
            verdicts[usize::from(is_valid)] += 1;
        }
        assert!(!verdicts.contains(&0), "{text}");
    }
}

#[test]
fn it_reads_like_the_spec_and_follows_kattis_too() {
    let spec = parse(
        "t\ncases t:\n  n k\n  a[n]\n1 <= t <= 9\n1 <= k <= n <= 99\n|a| <= 10^9\ntotal(n) <= 99\ndistinct(a)",
    );
    let (code, folder) = (spec.validator(&[]), tempfile::tempdir().unwrap());
    insta::assert_snapshot!(code[code.find("struct Input").unwrap()..]);

    let program = built(folder.path(), &code, &["-std=c++11", "-DKATTIS"]);
    assert_eq!(run(&program, "", b"1\n2 1\n5 6\n").status.code(), Some(42));
    let refusal = run(&program, "", b"1\n2 1\n5 -2000000000\n");
    assert_eq!(refusal.status.code(), Some(43));
    assert_eq!(refusal.stderr, b"`|a| <= 10^9` does not hold at position 1, 2\n");
}
