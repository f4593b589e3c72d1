//! `shorter` omits no input, and `tiny` starts with the simplest.

use std::collections::BTreeSet;

use proptest::prelude::*;
use spec::Spec;

use super::{corpus, named, parse, request, runner, show};

fn all_smaller(spec: &Spec, than: &str) -> BTreeSet<String> {
    let listed = spec.shorter(&spec.read(than.as_bytes()).unwrap(), 100_000).unwrap();
    assert!(listed.is_sorted_by_key(|input| input.size()));
    listed.iter().map(|input| show(spec, input)).collect()
}

/// An expression over the layout `n k`, `a[n]`, with an evaluator that shares nothing with the crate.
#[derive(Debug, Clone)]
enum Term {
    Leaf(&'static str),
    Pair(&'static str, Box<Term>, Box<Term>),
}

const LEAVES: [&str; 14] =
    ["n", "k", "k", "a", "a", "|a|", "|k|", "sum(a)", "count(a, 1)", "0", "1", "2", "3", "(-2)"];

fn terms() -> impl Strategy<Value = Term> {
    let signs = || prop::sample::select(&["+", "-", "*", "/", "%", "^", "min", "max"][..]);
    let leaves = prop::sample::select(&LEAVES[..]).prop_map(Term::Leaf);
    leaves.prop_recursive(2, 4, 2, move |inner| {
        (signs(), inner.clone(), inner)
            .prop_filter("a fraction does not round down", |(sign, a, b)| {
                *sign != "/"
                    || (a.text() + &b.text())
                        .replace("min", "")
                        .replace("max", "")
                        .contains(char::is_alphabetic)
            })
            .prop_map(|(sign, a, b)| Term::Pair(sign, a.into(), b.into()))
    })
}

impl Term {
    fn text(&self) -> String {
        match self {
            Self::Leaf(leaf) => (*leaf).to_owned(),
            Self::Pair(name @ ("min" | "max"), a, b) => {
                format!("{name}({}, {})", a.text(), b.text())
            }
            Self::Pair(sign, a, b) => format!("({} {sign} {})", a.text(), b.text()),
        }
    }

    fn is_per_element(&self) -> bool {
        match self {
            Self::Leaf(leaf) => ["a", "|a|"].contains(leaf),
            Self::Pair(_, a, b) => a.is_per_element() || b.is_per_element(),
        }
    }

    fn value(&self, k: i128, list: &[i128], element: i128) -> Option<i128> {
        let (sign, a, b) = match self {
            Self::Pair(sign, a, b) => {
                (*sign, a.value(k, list, element)?, b.value(k, list, element)?)
            }
            Self::Leaf(leaf) => {
                let (n, sum, ones) = (
                    list.len() as i128,
                    list.iter().sum(),
                    list.iter().filter(|&&a| a == 1).count(),
                );
                let values = [
                    n,
                    k,
                    k,
                    element,
                    element,
                    element.abs(),
                    k.abs(),
                    sum,
                    ones as i128,
                    0,
                    1,
                    2,
                    3,
                    -2,
                ];
                return Some(values[LEAVES.iter().position(|known| known == leaf)?]);
            }
        };
        match sign {
            "+" => Some(a + b),
            "-" => Some(a - b),
            "*" => a.checked_mul(b),
            "/" => (b != 0).then(|| (a as f64 / b as f64).floor() as i128),
            "%" => a.checked_rem_euclid(b),
            "^" => a.checked_pow(b.try_into().ok()?),
            "min" => Some(a.min(b)),
            _ => Some(a.max(b)),
        }
    }
}

#[test]
fn no_random_constraint_makes_the_solver_lose_an_input() {
    let mut lists = vec![vec![]];
    for at in 0..21 {
        lists.extend(Vec::from_iter((-1..=2).map(|last| [&lists[at][..], &[last]].concat())));
    }
    let relations = prop::sample::select(&["<", "<=", "=", "!="][..]);
    let constraints = prop::collection::vec((terms(), relations, terms()), 1..=2);
    let outcome = runner(400).run(&constraints, |constraints| {
        let lines = Vec::from_iter(
            constraints.iter().map(|(a, is, b)| format!("{} {is} {}", a.text(), b.text())),
        );
        let holds = |&(k, list): &(i128, &Vec<i128>)| {
            constraints.iter().all(|(a, is, b)| {
                let elements =
                    if a.is_per_element() || b.is_per_element() { &list[..] } else { &[0] };
                elements.iter().all(|&element| {
                    match (a.value(k, list, element), b.value(k, list, element)) {
                        (Some(a), Some(b)) => {
                            a < b && *is != "="
                                || a == b && ["<=", "="].contains(is)
                                || a > b && *is == "!="
                        }
                        _ => false,
                    }
                })
            })
        };
        let text = |(k, list): (i128, &Vec<i128>)| {
            format!(
                "{} {k}\n{}\n",
                list.len(),
                Vec::from_iter(list.iter().map(i128::to_string)).join(" ")
            )
        };
        let valid = Vec::from_iter(
            lists.iter().flat_map(|list| (-3..=3).map(move |k| (k, list))).filter(holds),
        );
        let spec = match Spec::parse(
            "input.spec",
            "n k\na[n]\n0 <= n <= 3, |k| <= 3, -1 <= a <= 2",
            &lines,
        ) {
            Ok(spec) => spec,
            Err(mistake) => {
                let doubts = ["no value", "cancels out", "has decimals"];
                let constant = doubts.iter().any(|doubt| mistake.to_string().contains(doubt));
                let no_element = valid.iter().all(|(_, list)| list.is_empty());
                prop_assert!(no_element || constant, "{lines:?} {mistake}");
                return Ok(());
            }
        };
        let Some(&largest) = valid.last() else {
            return Err(TestCaseError::fail(format!("{lines:?} cannot be met")));
        };
        let expected =
            valid.iter().filter(|(_, list)| list.len() < largest.1.len()).copied().map(text);
        prop_assert_eq!(
            all_smaller(&spec, &text(largest)),
            BTreeSet::from_iter(expected),
            "{:?}",
            lines
        );
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn nothing_is_smaller_than_the_first_tiny_input() {
    for (name, text) in corpus() {
        let spec = parse(text);
        assert_eq!(spec.shorter(&spec.tiny().next().unwrap(), 0), Some(Vec::new()), "{name}");
    }
}

#[test]
fn lighter_inputs_are_found_within_wide_bounds() {
    let spec = named("array");
    let lighter = |text: &str| {
        let listed = spec.lighter(&spec.read(text.as_bytes()).unwrap(), 1000)?;
        Some(Vec::from_iter(listed.iter().map(|input| show(&spec, input))))
    };
    assert_eq!(lighter("1 1\n-1").unwrap(), ["1 1\n0\n", "1 1\n1\n"]);
    assert_eq!(lighter("1 1\n1000000"), None);
}

#[test]
fn too_many_smaller_inputs_are_not_listed() {
    let spec = named("array");
    assert_eq!(spec.shorter(&spec.generate(&request(0, Some(4), None)).unwrap(), 1000), None);
}

#[test]
fn tiny_inputs_rise_in_size_and_do_not_repeat() {
    for name in ["cases", "tree", "scalars", "rising", "queries"] {
        let spec = named(name);
        let inputs = Vec::from_iter(spec.tiny());
        assert!(inputs.is_sorted_by_key(|input| input.size()), "{name}");
        assert_eq!(
            std::collections::HashSet::<_>::from_iter(&inputs).len(),
            inputs.len(),
            "{name}"
        );
        assert!((100..3000).contains(&inputs.len()), "{name}: {}", inputs.len());
    }
    assert!(named("cases").tiny().any(|input| input.cases() == 3));
}
