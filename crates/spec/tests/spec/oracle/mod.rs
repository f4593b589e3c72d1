//! The crate against plain predicates, which share no code with it.
//!
//! Every candidate text of a small layout is judged by a predicate. Checking, listing, generating,
//! mutating and shrinking must all agree with that.

mod families;
mod forms;
mod mutants;
mod reader;

use std::collections::{BTreeMap, BTreeSet};

use spec::{Input, Request, Spec};

use super::{request, show};

/// A text in the layout of a spec, which may break its constraints.
#[derive(Debug, Clone, Default)]
struct Candidate {
    text: String,
    /// The number of values, and the sum of their absolute values.
    simplicity: (usize, i64),
    n: i64,
    k: i64,
    a: Vec<i64>,
    /// Edges, queries, cases or the rows of a grid.
    rows: Vec<Vec<i64>>,
    words: Vec<String>,
}

impl Candidate {
    fn of_lines(lines: &[Vec<i64>]) -> Self {
        let line =
            |line: &Vec<i64>| Vec::from_iter(line.iter().map(i64::to_string)).join(" ") + "\n";
        let values = lines.concat();
        let simplicity = (values.len(), values.iter().map(|value| value.abs()).sum());
        Self { text: lines.iter().map(line).collect(), simplicity, ..Self::default() }
    }
}

/// Every sequence of up to `most` of these items.
fn sequences<T: Clone>(items: &[T], most: usize) -> Vec<Vec<T>> {
    let mut all = vec![Vec::new()];
    let mut next = 0;
    while let Some(start) = all.get(next).filter(|start| start.len() < most).cloned() {
        all.extend(items.iter().map(|item| [&start[..], std::slice::from_ref(item)].concat()));
        next += 1;
    }
    all
}

/// `n k` and `a[n]`, with values a little beyond [`ARRAY`].
fn arrays() -> Vec<Candidate> {
    let lists = sequences(&[-1, 0, 1, 2, 3], 3).into_iter().chain([vec![1; 4]]);
    let with = |a: Vec<i64>| {
        (0..=3).map(move |k| {
            let n = a.len() as i64;
            Candidate { n, k, a: a.clone(), ..Candidate::of_lines(&[vec![n, k], a.clone()]) }
        })
    };
    lists.flat_map(with).collect()
}

const ARRAY: &str = "n k\na[n]\n1 <= n <= 3\n1 <= k <= 3\n0 <= a <= 3";

fn is_array(c: &Candidate) -> bool {
    (1..=3).contains(&c.n) && c.k >= 1 && c.a.iter().all(|&a| a >= 0)
}

/// The candidates that the spec accepts.
fn accepted<'a>(spec: &Spec, candidates: &'a [Candidate]) -> BTreeSet<&'a str> {
    let texts = candidates.iter().map(|candidate| candidate.text.as_str());
    texts.filter(|text| spec.read(text.as_bytes()).is_ok()).collect()
}

#[track_caller]
fn assert_agrees(spec: &Spec, name: &str, candidates: &[Candidate], valid: &BTreeSet<&str>) {
    let accepted = accepted(spec, candidates);
    assert_eq!(accepted.symmetric_difference(valid).next(), None, "checking\n{name}");

    let candidates = candidates.iter().filter(|candidate| valid.contains(&*candidate.text));
    let read = |c: &Candidate| (spec.read(c.text.as_bytes()).unwrap(), c.simplicity);
    let (inputs, order): (Vec<_>, Vec<_>) =
        BTreeMap::from_iter(candidates.map(read)).into_iter().unzip();
    assert!(order.is_sorted() && inputs.len() == valid.len(), "ordering\n{name}");

    let last = inputs.len() - 1;
    for position in [0, last / 5, last / 2, last] {
        let than = &inputs[position];
        let listed = [spec.shorter(than, last), spec.lighter(than, last)].map(Option::unwrap);
        assert!(
            listed.concat() == inputs[..position],
            "listing below {:?}\n{name}",
            show(spec, than)
        );
        assert!(listed[1].iter().all(|input| input.size() == than.size()), "{name}");
    }

    let assert_valid = |input: &Input, how: &str| {
        let text = show(spec, input);
        assert!(valid.contains(&*text), "{how} gave {text:?}\n{name}");
    };
    let random = (0..12).map(|seed| request(seed, None, None));
    let requests = random.chain(spec.extremes(&Request::default()));
    let made = BTreeSet::from_iter(requests.map(|request| spec.generate(&request).unwrap()));
    made.iter().for_each(|input| assert_valid(input, "generating"));
    assert!(made.len() > 1 || last < 3, "generating gave one input\n{name}");

    let tiny = Vec::from_iter(spec.tiny().take(30));
    tiny.iter().for_each(|input| assert_valid(input, "tiny"));
    assert_eq!(tiny[0].size(), inputs[0].size(), "tiny\n{name}");

    for input in [&inputs[last / 2], &inputs[last]] {
        super::mutants(spec, input, 6).iter().for_each(|mutant| assert_valid(mutant, "mutating"));
        let edits = (0..).map_while(|pass| spec.edits(input, pass)).flatten();
        for edited in edits.filter_map(|edit| spec.apply(input, &edit)) {
            assert_valid(&edited, "shrinking");
            assert!(edited < *input, "{name}");
        }
    }
}
