//! Each construct of the language beside its meaning, alone and in every pair.

use std::collections::BTreeSet;

use spec::Spec;

use super::{ARRAY, Candidate, arrays, assert_agrees, is_array, sequences};

pub type Predicate = fn(&Candidate) -> bool;

/// An indented line takes the place of `$` in the spec. The others come as from `--where`.
pub fn check_family(
    base: &str,
    candidates: &[Candidate],
    fits: Predicate,
    lines: &[(&str, Predicate)],
) {
    for (position, first) in lines.iter().enumerate() {
        for second in &lines[..=position] {
            let chosen = BTreeSet::from([first.0, second.0]).into_iter().map(str::to_owned);
            let (inner, added): (Vec<_>, Vec<_>) = chosen.partition(|line| line.starts_with(' '));
            let text = base.replace('$', &inner.join("\n"));
            let name = format!("{text}\n{}", added.join("\n"));
            let valid = candidates.iter().filter(|c| fits(c) && first.1(c) && second.1(c));
            let valid = BTreeSet::from_iter(valid.map(|candidate| candidate.text.as_str()));
            assert!(!valid.is_empty() || first.0 != second.0, "{name}");
            match Spec::parse("input.spec", &text, &added) {
                Ok(spec) => assert_agrees(&spec, &name, candidates, &valid),
                Err(mistake) => assert!(valid.is_empty(), "{mistake}\n{name}"),
            }
        }
    }
}

pub fn are_distinct<T: PartialEq>(items: &[T]) -> bool {
    (0..items.len()).all(|later| !items[..later].contains(&items[later]))
}

fn is_permutation(values: &[i64], first: i64) -> bool {
    (first..).take(values.len()).all(|wanted| values.contains(&wanted))
}

fn sum(values: &[i64]) -> i64 {
    values.iter().sum()
}

fn count(values: &[i64], wanted: i64) -> i64 {
    values.iter().filter(|&&value| value == wanted).count() as i64
}

pub fn column(c: &Candidate, position: usize) -> Vec<i64> {
    c.rows.iter().filter_map(|row| row.get(position).copied()).collect()
}

#[test]
fn arrays_agree() {
    let lines: &[(_, Predicate)] = &[
        ("distinct(a)", |c| are_distinct(&c.a)),
        ("sorted(a)", |c| c.a.is_sorted()),
        ("k <= n", |c| c.k <= c.n),
        ("a_k = 0", |c| c.a.get(c.k as usize - 1) == Some(&0)),
        ("a[1] < a[n]", |c| c.a.first() < c.a.last()),
        ("a_i != i", |c| c.a.iter().zip(1..).all(|(&a, i)| a != i)),
        ("a[j] <= j", |c| c.a.iter().zip(1..).all(|(&a, j)| a <= j)),
        ("a in {0, 1, 3}", |c| !c.a.contains(&2)),
        ("|a - k| <= 1", |c| c.a.iter().all(|a| (a - c.k).abs() <= 1)),
        ("sum(a) % 2 = 1", |c| sum(&c.a) % 2 == 1),
        ("k <= sum(a) <= 4", |c| (c.k..=4).contains(&sum(&c.a))),
        ("count(a, k) >= 1", |c| c.a.contains(&c.k)),
        ("count(a, 0) < count(a, 1)", |c| count(&c.a, 0) < count(&c.a, 1)),
        ("max(a) - min(a) <= 1", |c| c.a.iter().all(|a| c.a.iter().all(|b| a - b <= 1))),
        ("k <= n(n-1)^2/2", |c| 2 * c.k <= c.n * (c.n - 1) * (c.n - 1)),
        ("-n/2 <= a - k", |c| c.a.iter().all(|a| -c.n <= 2 * (a - c.k))),
        ("a <= 3/2*k", |c| c.a.iter().all(|a| 2 * a <= 3 * c.k)),
    ];
    check_family(ARRAY, &arrays(), is_array, lines);
}

#[test]
fn permutations_agree() {
    let lines: &[(_, Predicate)] = &[
        ("sorted(a)", |c| c.a.is_sorted()),
        ("distinct(a)", |_| true),
        ("a != i", |c| c.a.iter().zip(1..).all(|(&a, i)| a != i)),
        ("a[1] = k", |c| c.a[0] == c.k),
    ];
    let spec = "n k\na[n]\n1 <= n, k <= 3\npermutation(a)";
    check_family(spec, &arrays(), |c| is_array(c) && is_permutation(&c.a, 1), lines);
    let spec = format!("{spec}\n0 <= a");
    check_family(&spec, &arrays(), |c| is_array(c) && is_permutation(&c.a, 0), lines);
}

/// Whether a path of at least one edge leads from one vertex to the other.
fn leads(edges: &[Vec<i64>], from: i64, to: i64, both_ways: bool) -> bool {
    let mut reached = BTreeSet::new();
    for edge in edges.iter().cycle().take(edges.len() * edges.len()) {
        for (u, v) in
            [(edge[0], edge[1]), (edge[1], edge[0])].into_iter().take(1 + usize::from(both_ways))
        {
            if u == from || reached.contains(&u) {
                reached.insert(v);
            }
        }
    }
    reached.contains(&to)
}

pub fn is_connected(c: &Candidate) -> bool {
    (2..=c.n).all(|vertex| leads(&c.rows, 1, vertex, true))
}

#[test]
fn graphs_agree() {
    let edges = Vec::from_iter(sequences(&[1, 2, 3], 2).into_iter().filter(|edge| edge.len() == 2));
    let graph = |n: i64, rows: Vec<Vec<i64>>| {
        let lines = [&[vec![n, rows.len() as i64]], &rows[..]].concat();
        Candidate { n, rows, ..Candidate::of_lines(&lines) }
    };
    let graphs =
        (1..=3).flat_map(|n| sequences(&edges, 3).into_iter().map(move |rows| graph(n, rows)));
    let lines: &[(_, Predicate)] = &[
        ("tree(u, v)", |c| is_connected(c) && c.rows.len() as i64 == c.n - 1),
        ("connected(u, v)", is_connected),
        ("acyclic(u, v)", |c| (1..=c.n).all(|vertex| !leads(&c.rows, vertex, vertex, false))),
        ("simple(u, v)", |c| {
            are_distinct(&Vec::from_iter(c.rows.iter().flat_map(|e| [(e[0], e[1]), (e[1], e[0])])))
        }),
        ("distinct(u, v)", |c| are_distinct(&c.rows)),
        ("distinct(v)", |c| are_distinct(&column(c, 1))),
        ("permutation(u)", |c| is_permutation(&column(c, 0), 1)),
        ("sorted(u)", |c| column(c, 0).is_sorted()),
        ("u < v", |c| c.rows.iter().all(|edge| edge[0] < edge[1])),
        ("u_i >= v_i", |c| c.rows.iter().all(|edge| edge[0] >= edge[1])),
    ];
    let spec = "n m\nrepeat m: u v\n1 <= n <= 3, 0 <= m <= 3\n1 <= u, v <= n";
    let fits = |c: &Candidate| c.rows.concat().iter().all(|&vertex| vertex <= c.n);
    check_family(spec, &Vec::from_iter(graphs), fits, lines);
}

/// One word on each line, after the number `n`. A letter weighs its place in `()a`.
pub fn with_words(n: usize, words: Vec<String>, lengths_count: bool) -> Candidate {
    let letters = words.concat();
    let places = letters.chars().filter_map(|letter| "()a".find(letter)).sum::<usize>();
    let weight = n + places + if lengths_count { letters.len() } else { 0 };
    let text = format!("{n}\n{}", String::from_iter(words.iter().map(|word| format!("{word}\n"))));
    Candidate {
        text,
        simplicity: (1 + letters.len(), weight as i64),
        words,
        ..Candidate::default()
    }
}

pub fn words(most: usize) -> Vec<String> {
    sequences(&['(', ')', 'a'], most).into_iter().map(String::from_iter).collect()
}

fn is_balanced(word: &str) -> bool {
    (0..word.len()).fold(word.replace('a', ""), |rest, _| rest.replace("()", "")).is_empty()
}

#[test]
fn lists_of_words_agree() {
    let lists = sequences(&words(3), 2).into_iter();
    let candidates = Vec::from_iter(lists.map(|words| with_words(words.len(), words, true)));
    let lines: &[(_, Predicate)] = &[
        ("distinct(s)", |c| are_distinct(&c.words)),
        (" distinct(s)", |c| c.words.iter().all(|word| are_distinct(word.as_bytes()))),
        (" sorted(s)", |c| c.words.iter().all(|word| word.as_bytes().is_sorted())),
        ("balanced(s)", |c| c.words.iter().all(|word| is_balanced(word))),
        ("s[1] != \"a\"", |c| c.words.iter().all(|word| !word.starts_with('a'))),
        ("s[i][j] != \"a\"", |c| !c.words.concat().contains('a')),
        ("|s| <= i", |c| c.words.iter().zip(1..).all(|(word, i)| word.len() <= i)),
        ("sum(|s|) <= 4", |c| c.words.concat().len() <= 4),
        ("count(s, \"a\") = 1", |c| c.words.concat().matches('a').count() == 1),
    ];
    let spec = "n\nrepeat n:\n s\n$\n1 <= n <= 2\ns in \"()a\"\n|s| <= 3";
    let fits = |c: &Candidate| !c.words.is_empty() && !c.words.contains(&String::new());
    check_family(spec, &candidates, fits, lines);
}

#[test]
pub fn words_of_one_length_agree() {
    let pairs =
        sequences(&words(3), 2).into_iter().filter(|w| w.len() == 2 && w[0].len() == w[1].len());
    let candidates = Vec::from_iter(pairs.map(|words| with_words(words[0].len(), words, false)));
    let lines: &[(_, Predicate)] = &[
        ("s = t", |c| c.words[0] == c.words[1]),
        ("s_i != t_i", |c| c.words[0].chars().zip(c.words[1].chars()).all(|(s, t)| s != t)),
        ("balanced(s)", |c| is_balanced(&c.words[0])),
        ("sorted(t)", |c| c.words[1].as_bytes().is_sorted()),
        ("t[n] in \"()\"", |c| !c.words[1].ends_with('a')),
        ("count(s, {\"(\", \")\"}) <= 1", |c| c.words[0].matches(['(', ')']).count() <= 1),
    ];
    let spec = "n\ns[n]\nt[n]\nn <= 3\ns, t in \"()a\"";
    check_family(spec, &candidates, |c| !c.words[0].is_empty(), lines);
}

/// The number of rows, and then the lines of each.
pub fn with_rows(rows: Vec<Vec<i64>>, lines: fn(&[i64]) -> Vec<Vec<i64>>) -> Candidate {
    let n = rows.len() as i64;
    let lines = Vec::from_iter([vec![n]].into_iter().chain(rows.iter().flat_map(|row| lines(row))));
    Candidate { n, a: rows.concat(), rows, ..Candidate::of_lines(&lines) }
}

#[test]
fn grids_agree() {
    let grids = sequences(&sequences(&[1, 2, 3, 4], 2), 2).into_iter();
    let squares = grids.filter(|rows| rows.iter().all(|row| row.len() == rows.len()));
    let candidates = Vec::from_iter(squares.map(|rows| with_rows(rows, |row| vec![row.to_vec()])));
    let lines: &[(_, Predicate)] = &[
        ("permutation(g)", |c| is_permutation(&c.a, 1)),
        ("sorted(g)", |c| c.a.is_sorted()),
        ("g_{i,i} = 1", |c| c.rows.iter().zip(0..).all(|(row, i)| row[i] == 1)),
        ("g[i][j] > i", |c| c.rows.iter().zip(1..).all(|(row, i)| row.iter().all(|&g| g > i))),
        ("g[i][j] != j", |c| c.rows.iter().all(|row| row.iter().zip(1..).all(|(&g, j)| g != j))),
        ("g[i][1] <= g[i][n]", |c| c.rows.iter().all(|row| row.first() <= row.last())),
        ("g_{1,2} = 3", |c| c.rows[0].get(1) == Some(&3)),
    ];
    check_family("n\ng[n][n]\n1 <= n <= 2\n1 <= g <= 4", &candidates, |c| c.n > 0, lines);
}

#[test]
fn cases_agree() {
    let lines = |row: &[i64]| vec![vec![row.len() as i64], row.to_vec()];
    let all =
        sequences(&sequences(&[1, 2, 3], 2), 2).into_iter().map(|rows| with_rows(rows, lines));
    let lines: &[(_, Predicate)] = &[
        ("total(n) <= 3", |c| c.a.len() <= 3),
        ("total(a) = 4", |c| sum(&c.a) == 4),
        ("sum(a) <= 3", |c| c.rows.iter().all(|row| sum(row) <= 3)),
        ("distinct(a)", |c| c.rows.iter().all(|row| are_distinct(row))),
        ("sorted(a)", |c| c.rows.iter().all(|row| row.is_sorted())),
        ("permutation(a)", |c| c.rows.iter().all(|row| is_permutation(row, 1))),
    ];
    let spec = "t\ncases t:\n n\n a[n]\n1 <= t, n <= 2\n1 <= a <= 3";
    check_family(spec, &Vec::from_iter(all), |c| c.n > 0 && !c.rows.contains(&Vec::new()), lines);
}

#[test]
fn nested_lists_agree() {
    let line = |row: &[i64]| vec![[&[row.len() as i64], row].concat()];
    let all = sequences(&sequences(&[1, 2, 3], 2), 2).into_iter().map(|rows| with_rows(rows, line));
    let lines: &[(_, Predicate)] = &[
        ("distinct(b)", |c| are_distinct(&c.a)),
        (" distinct(b)", |c| c.rows.iter().all(|row| are_distinct(row))),
        ("sorted(b)", |c| c.a.is_sorted()),
        (" sorted(b)", |c| c.rows.iter().all(|row| row.is_sorted())),
        (" sum(b) <= 4", |c| c.rows.iter().all(|row| sum(row) <= 4)),
        ("permutation(b)", |c| is_permutation(&c.a, 1)),
        ("b[1] = i", |c| c.rows.iter().zip(1..).all(|(row, i)| row.first() == Some(&i))),
        ("b_k = 3", |c| c.rows.iter().all(|row| row.last() == Some(&3))),
    ];
    let spec = "n\nrepeat n:\n k b[k]\n$\n0 <= n, k <= 2\n1 <= b <= 3";
    check_family(spec, &Vec::from_iter(all), |_| true, lines);
}

#[test]
fn queries_agree() {
    let queries = sequences(&[0, 1, 2], 3).into_iter();
    let queries =
        Vec::from_iter(queries.filter(|query| matches!(query[..], [0, _, _] | [1, _] | [2])));
    let all =
        sequences(&queries, 2).into_iter().map(|rows| with_rows(rows, |row| vec![row.to_vec()]));
    let lines: &[(_, Predicate)] = &[
        ("l < r", |c| c.rows.iter().all(|row| row.len() < 3 || row[1] < row[2])),
        ("l <= r <= 1", |c| {
            c.rows.iter().all(|row| row[1..].is_sorted() && !row[1..].contains(&2))
        }),
        ("sum(l) <= 2", |c| sum(&column(c, 1)) <= 2),
        ("sum(r) >= 1", |c| sum(&column(c, 2)) >= 1),
        ("count(l, 0) = 1", |c| count(&column(c, 1), 0) == 1),
        ("distinct(r)", |c| are_distinct(&column(c, 2))),
        ("sorted(r)", |c| column(c, 2).is_sorted()),
        ("l < i", |c| c.rows.iter().zip(1..).all(|(row, i)| row.get(1).is_none_or(|&l| l < i))),
    ];
    let spec = "q\nrepeat q, one of:\n 0 l r\n 1 l\n 2\n0 <= q, l, r <= 2";
    check_family(spec, &Vec::from_iter(all), |_| true, lines);
}

#[test]
fn decimals_agree() {
    // `k` is in tenths.
    let decimal = |n: i64, k: i64| {
        let text = format!("{n} {:.1}\n", k as f64 / 10.0);
        Candidate { text, simplicity: (2, n + k.abs()), n, k, ..Candidate::default() }
    };
    let all = (0..=3).flat_map(|n| (-12..=12).map(move |k| decimal(n, k)));
    let lines: &[(_, Predicate)] = &[
        ("p <= 1/2", |c| c.k <= 5),
        ("p >= n/4", |c| 4 * c.k >= 10 * c.n),
        ("p/2 > -0.25", |c| c.k > -5),
        ("p^2 < 0.5", |c| c.k * c.k < 50),
        ("n*p != 1", |c| c.n * c.k != 10),
        ("p in {-1, 1/5, 0.7}", |c| [-10, 2, 7].contains(&c.k)),
    ];
    let spec = "n p\n1 <= n <= 3\n|p| <= 1\ndecimals(p) = 1";
    check_family(spec, &Vec::from_iter(all), |c| c.n > 0 && c.k.abs() <= 10, lines);
}
