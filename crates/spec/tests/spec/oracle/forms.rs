//! Choices, neighbours, whole words, shapes, open ends and multisets, each beside its meaning.

use super::families::{
    Predicate, are_distinct, check_family, column, is_connected, with_rows, with_words, words,
};
use super::{ARRAY, Candidate, arrays, is_array, sequences};

fn rows_of(items: &[i64], width: usize) -> Vec<Vec<i64>> {
    sequences(items, width).into_iter().filter(|row| row.len() == width).collect()
}

fn one_line_each(rows: Vec<Vec<i64>>) -> Candidate {
    with_rows(rows, |row| vec![row.to_vec()])
}

#[test]
fn choices_and_neighbours_agree() {
    let lines: &[(_, Predicate)] = &[
        ("k = 1 or k >= n + 1", |c| c.k == 1 || c.k > c.n),
        ("a = 0 or 2 <= a <= k", |c| c.a.iter().all(|&a| a == 0 || (2..=c.k).contains(&a))),
        ("a = 0 or k % a = 0", |c| c.a.iter().all(|&a| a == 0 || c.k % a == 0)),
        ("i = 1 or a[i] > 0", |c| !c.a[1..].contains(&0)),
        ("a in {k, n, 0}", |c| c.a.iter().all(|a| [c.k, c.n, 0].contains(a))),
        ("a not in {1, k}", |c| !c.a.contains(&1) && !c.a.contains(&c.k)),
        ("(n, k) != (2, 2)", |c| (c.n, c.k) != (2, 2)),
        ("distinct(n, k)", |c| c.n != c.k),
        ("a[i] != a[i+1]", |c| c.a.windows(2).all(|it| it[0] != it[1])),
        ("|a[i] - a[i-1]| <= 1", |c| c.a.windows(2).all(|it| (it[0] - it[1]).abs() <= 1)),
        ("a_i < a_{i+1}", |c| c.a.windows(2).all(|it| it[0] < it[1])),
        ("a[i] >= a[i+1]", |c| c.a.windows(2).all(|it| it[0] >= it[1])),
        ("a[i-1] + a[i+1] <= i", |c| c.a.windows(3).all(|it| it[0] + it[2] <= 2)),
        ("a[i] = a[n+1-i]", |c| c.a.iter().eq(c.a.iter().rev())),
        ("k > n or a[k] = 1", |c| c.k > c.n || c.a[c.k as usize - 1] == 1),
        ("prime(a)", |c| c.a.iter().all(|&a| a >= 2)),
        ("gcd(n, a) = 1", |c| c.a.iter().all(|&a| c.n == 1 || a % c.n != 0)),
        ("popcount(a) = 1", |c| c.a.iter().all(|&a| a == 1 || a == 2)),
    ];
    check_family(ARRAY, &arrays(), is_array, lines);
}

#[test]
fn arithmetic_agrees() {
    let pair = |n: i64, k: i64| Candidate { n, k, ..Candidate::of_lines(&[vec![n, k]]) };
    let all = Vec::from_iter((-2..=40).flat_map(|n| (0..=12).map(move |k| pair(n, k))));
    fn gcd(c: &Candidate) -> Option<i64> {
        (1..=40).rev().find(|d| c.n % d == 0 && c.k % d == 0)
    }
    fn ones(n: i64) -> Option<usize> {
        (n >= 0).then(|| format!("{n:b}").matches('1').count())
    }
    let lines: &[(_, Predicate)] = &[
        ("prime(n)", |c| c.n > 1 && (2..c.n).all(|d| c.n % d != 0)),
        ("prime(k) or k = 1", |c| (2..c.k).all(|d| c.k % d != 0)),
        ("gcd(n, k) = 1", |c| gcd(c) == Some(1)),
        ("gcd(n, k) = 3", |c| gcd(c) == Some(3)),
        ("popcount(n) <= 2", |c| ones(c.n).is_some_and(|ones| ones <= 2)),
        ("3 <= popcount(n) <= 4", |c| matches!(ones(c.n), Some(3 | 4))),
    ];
    check_family("n k\n-2 <= n <= 40\n1 <= k <= 12", &all, |c| c.k > 0, lines);
}

#[test]
fn pairs_of_indices_agree() {
    let grids = (1..=3).flat_map(|n| {
        let values: &[i64] = if n == 3 { &[0, 1] } else { &[0, 1, 2] };
        let cells = rows_of(values, n * n).into_iter();
        cells.map(move |cells| one_line_each(cells.chunks(n).map(<[i64]>::to_vec).collect()))
    });
    fn all(c: &Candidate, holds: fn(&[Vec<i64>], usize, usize) -> bool) -> bool {
        (0..c.rows.len()).all(|i| (0..c.rows.len()).all(|j| holds(&c.rows, i, j)))
    }
    let lines: &[(_, Predicate)] = &[
        ("g[i][j] = g[j][i]", |c| all(c, |g, i, j| g[i][j] == g[j][i])),
        ("i = j or g_ij != g_ji", |c| all(c, |g, i, j| i == j || g[i][j] != g[j][i])),
        ("g[i][j] + 2*g[j][i] <= 2", |c| all(c, |g, i, j| g[i][j] + 2 * g[j][i] <= 2)),
        ("g[i][j] <= g[i+1][j]", |c| all(c, |g, i, j| i == 0 || g[i - 1][j] <= g[i][j])),
        ("g[i][j] >= g[i][j+1]", |c| all(c, |g, i, j| j == 0 || g[i][j - 1] >= g[i][j])),
        ("g[i][j+1] = g[i+1][j]", |c| all(c, |g, i, j| i * j == 0 || g[i - 1][j] == g[i][j - 1])),
    ];
    let spec = "n\ng[n][n]\n1 <= n <= 3\n0 <= g <= 2\nn + g <= 4";
    check_family(spec, &Vec::from_iter(grids), |_| true, lines);
}

#[test]
fn chosen_elements_agree() {
    let lists = sequences(&[1, 2], 2).into_iter().filter(|a| !a.is_empty());
    let all = lists.flat_map(|a| {
        sequences(&rows_of(&[1, 2], 2), 2).into_iter().map(move |rows| {
            let lines = [&[vec![a.len() as i64, rows.len() as i64], a.clone()], &rows[..]].concat();
            Candidate { a: a.clone(), rows, ..Candidate::of_lines(&lines) }
        })
    });
    let lines: &[(_, Predicate)] = &[
        ("x <= a[p]", |c| c.rows.iter().all(|it| c.a.get(it[0] as usize - 1) >= Some(&it[1]))),
        ("a_x = 2", |c| c.rows.iter().all(|it| c.a.get(it[1] as usize - 1) == Some(&2))),
        ("p <= x, x[i] < p[i+1]", |c| {
            c.rows.concat().is_sorted() && c.rows.windows(2).all(|it| it[0][1] < it[1][0])
        }),
        ("(p[i], x[i]) != (p[i+1], x[i+1])", |c| are_distinct(&c.rows)),
    ];
    let spec = "n q\na[n]\nrepeat q: p x\n1 <= n, a, p, x <= 2\n0 <= q <= 2";
    check_family(spec, &Vec::from_iter(all), |_| true, lines);
}

#[test]
fn whole_words_agree() {
    let pairs = Vec::from_iter(sequences(&words(2), 2).into_iter().filter(|it| it.len() == 2));
    let has_letters: Predicate = |c| !c.words.contains(&String::new());
    let lines: &[(_, Predicate)] = &[
        ("s != t", |c| c.words[0] != c.words[1]),
        ("s = t", |c| c.words[0] == c.words[1]),
        ("s != \"()\"", |c| c.words[0] != "()"),
        ("t = \"aa\" or |t| = 1", |c| c.words[1] == "aa" || c.words[1].len() == 1),
        ("s[i] != s[i+1]", |c| are_distinct(c.words[0].as_bytes())),
    ];
    let candidates = Vec::from_iter(pairs.into_iter().map(|words| with_words(2, words, true)));
    check_family("n\ns\nt\nn = 2\ns, t in \"()a\"\n|s|, |t| <= 2", &candidates, has_letters, lines);

    let on_one_line = |words: Vec<String>| {
        let text = format!("{}\n{}\n", words.len(), words.join(" "));
        Candidate { text, ..with_words(words.len(), words, true) }
    };
    let candidates = Vec::from_iter(sequences(&words(2)[1..], 2).into_iter().map(on_one_line));
    let lines: &[(_, Predicate)] = &[
        ("distinct(w)", |c| are_distinct(&c.words)),
        ("w != \"aa\"", |c| c.words.iter().all(|word| word != "aa")),
        ("w[i][1] = \"a\"", |c| c.words.iter().all(|word| word.starts_with('a'))),
    ];
    let spec = "n\nw[n]\nwords(w)\n1 <= n <= 2\nw in \"()a\"\n|w| <= 2";
    check_family(spec, &candidates, |c| !c.words.is_empty(), lines);
}

#[test]
fn degrees_agree() {
    let graph = |n: i64, rows: Vec<Vec<i64>>| {
        let lines = [&[vec![n, rows.len() as i64]], &rows[..]].concat();
        Candidate { n, rows, ..Candidate::of_lines(&lines) }
    };
    let edges = sequences(&rows_of(&[1, 2, 3], 2), 3);
    let all = (1..=3).flat_map(|n| edges.iter().map(move |rows| graph(n, rows.clone())));
    fn degree(c: &Candidate) -> i64 {
        (1..=3)
            .map(|vertex| c.rows.concat().iter().filter(|&&end| end == vertex).count() as i64)
            .fold(0, i64::max)
    }
    let lines: &[(_, Predicate)] = &[
        ("degree(u, v) <= 2", |c| degree(c) <= 2),
        ("degree(u, v) < n - 1", |c| degree(c) == 0 || degree(c) < c.n - 1),
        ("connected(u, v)", is_connected),
    ];
    let spec = "n m\nrepeat m: u v\n1 <= n <= 3, 0 <= m <= 3\n1 <= u, v <= n";
    check_family(
        spec,
        &Vec::from_iter(all),
        |c| c.rows.concat().iter().all(|&end| end <= c.n),
        lines,
    );
}

/// Every other point lies strictly to the left of each side.
fn is_convex(points: &[Vec<i64>]) -> bool {
    let count = points.len();
    count >= 3
        && (0..count).all(|side| {
            let (a, b) = (&points[side], &points[(side + 1) % count]);
            (2..count)
                .map(|step| &points[(side + step) % count])
                .all(|p| (b[0] - a[0]) * (p[1] - a[1]) > (b[1] - a[1]) * (p[0] - a[0]))
        })
}

#[test]
fn polygons_agree() {
    let points = Vec::from_iter(rows_of(&[0, 1, 2], 2).into_iter().filter(|point| point[1] < 2));
    let all = Vec::from_iter(sequences(&points, 4).into_iter().map(one_line_each));
    let lines: &[(_, Predicate)] = &[("convex(x, y)", |c| is_convex(&c.rows))];
    check_family("n\nrepeat n: x y\n0 <= n <= 4\n0 <= x <= 2\n0 <= y <= 1", &all, |_| true, lines);

    let spec = crate::named("polygon");
    assert!(spec.read(b"5\n0 0\n5 3\n-1 3\n4 0\n2 5\n").is_err(), "a star turns left too");
    for seed in 0..20 {
        let text =
            crate::show(&spec, &spec.generate(&crate::request(seed, Some(400), None)).unwrap());
        let point = |line: &str| Vec::from_iter(line.split(' ').map(|it| it.parse().unwrap()));
        let points = Vec::from_iter(text.lines().skip(1).map(point));
        assert!(points.len() > 100 && is_convex(&points), "{text}");
    }
}

#[test]
fn open_ends_agree() {
    let lists = sequences(&rows_of(&[0, 1], 2), 2);
    let with = |last: &[Vec<i64>]| {
        let candidate = |rows: &Vec<Vec<i64>>| {
            let Candidate { text, simplicity: (size, weight), .. } =
                Candidate::of_lines(&[rows, last].concat());
            Candidate {
                text,
                simplicity: (size, weight + rows.len() as i64),
                rows: rows.clone(),
                ..Candidate::default()
            }
        };
        Vec::from_iter(lists.iter().map(candidate))
    };
    let lines: &[(_, Predicate)] = &[
        ("t >= 1", |c| !c.rows.is_empty()),
        ("a <= b", |c| c.rows.iter().all(|row| row[0] <= row[1])),
    ];
    let bounds = "hidden(t)\n0 <= t <= 2\n0 <= a, b <= 1";
    check_family(&format!("t\nrepeat t: a b\n{bounds}"), &with(&[]), |_| true, lines);
    let has_no_zeros: Predicate = |c| !c.rows.contains(&vec![0, 0]);
    check_family(
        &format!("cases t: a b\n0 0\n{bounds}"),
        &with(&[vec![0, 0]]),
        has_no_zeros,
        lines,
    );

    let line = |a: Vec<i64>| {
        let Candidate { text, simplicity: (size, weight), .. } =
            Candidate::of_lines(std::slice::from_ref(&a));
        Candidate { text, simplicity: (size, weight + size as i64), a, ..Candidate::default() }
    };
    let all = Vec::from_iter(sequences(&[0, 1, 2], 4).into_iter().map(line));
    let lines: &[(_, Predicate)] = &[("sorted(a)", |c| c.a.is_sorted())];
    check_family(
        "a[n]\nhidden(n)\n1 <= n <= 3\n0 <= a <= 2",
        &all,
        |c| (1..=3).contains(&c.a.len()),
        lines,
    );
}

/// Plays the queries on a plain list. `allows` sees what is held before each.
fn plays(c: &Candidate, allows: fn(&[i64], &[i64]) -> bool) -> bool {
    let mut held = Vec::new();
    c.rows.iter().all(|row| {
        let is_allowed = allows(&held, row);
        match row[..] {
            [0, x] => held.push(x),
            [1, x] => match held.iter().position(|&it| it == x) {
                Some(position) => _ = held.remove(position),
                None => return false,
            },
            _ => {}
        }
        is_allowed
    })
}

#[test]
fn multisets_agree() {
    let queries = [vec![0, 0], vec![0, 1], vec![1, 0], vec![1, 1], vec![2], vec![3, 0], vec![3, 1]];
    let all = Vec::from_iter(sequences(&queries, 4).into_iter().map(one_line_each));
    let spec = "q\nrepeat q, one of:\n 0 x: add(S, x)\n 1 x: remove(S, x)\n 2: size(S) >= 2\n 3 x: x not in S\n0 <= q <= 4\n0 <= x <= 1";
    let fits: Predicate = |c| {
        plays(c, |held, row| match row[..] {
            [2] => held.len() >= 2,
            [3, x] => !held.contains(&x),
            _ => true,
        })
    };
    let lines: &[(_, Predicate)] = &[
        ("occurs(1)", |c| column(c, 0).contains(&1)),
        ("occurs({2, 3})", |c| column(c, 0).iter().any(|&kind| kind >= 2)),
        ("size(S) <= 2", |c| plays(c, |held, _| held.len() <= 2)),
    ];
    check_family(spec, &all, fits, lines);

    let stack = "q\nrepeat q, one of:\n 0 x: add(S, x)\n 1 x: x <= size(S) - 1, pop(S)\n0 <= q <= 4\n0 <= x <= 1";
    let fits: Predicate = |c| {
        let step = |size: i64, row: &Vec<i64>| match row[..] {
            [0, _] => Some(size + 1),
            [1, x] if x < size => Some(size - 1),
            _ => None,
        };
        c.rows.iter().try_fold(0, step).is_some()
    };
    check_family(stack, &all, fits, &[("occurs(1)", |c| column(c, 0).contains(&1))]);
}
