//! What is said of a list as a whole: that it is sorted, distinct or a permutation.

use super::{Grammar, Subject};
use crate::fact::{Claim, Fact, order};
use crate::formula::{Relation, Term, term, terms};
use crate::layout::Reference;
use crate::token::Words;

/// Each order, with its relation where elements may be equal and where they may not.
const ORDERS: [(&str, [Relation; 2]); 4] = [
    ("non-decreasing|nondecreasing", [Relation::AtMost; 2]),
    ("non-increasing|nonincreasing", [Relation::AtLeast; 2]),
    ("increasing|ascending", [Relation::AtMost, Relation::Less]),
    ("decreasing|descending", [Relation::AtLeast, Relation::Greater]),
];

impl Grammar<'_> {
    pub fn arrangement(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        if words.take("distinct|different|unique") {
            words.take("from each+other|one+another");
            return self.distinct(subject).filter(|_| !words.sees("from"));
        }
        if words.take("permutation|permutations") {
            return self.permutation(words, subject);
        }
        words.take("sorted|listed? in? the?");
        let is_strict = words.take("strictly");
        let (_, relations) = ORDERS.into_iter().find(|it| words.take(it.0))?;
        let how = relations[usize::from(!words.take("order") || is_strict)];
        (!words.sees("of|by") && self.are_lists(subject)).then_some(())?;
        self.of_lists(subject, &|name| order(name, how).unwrap_or_default())
    }

    /// Whether each name of the subject is a list of numbers.
    fn are_lists(self, subject: &Subject) -> bool {
        let variables = self.named(&subject.terms).into_iter().flatten();
        variables
            .map(|it| &self.layout.variables[it.id])
            .all(|it| !it.spans.is_empty() && !it.is_word)
    }

    /// A property of each list, or of each of its rows where the subject names one row.
    fn of_lists(
        self,
        subject: &Subject,
        lines: &dyn Fn(&str) -> Vec<String>,
    ) -> Option<Vec<Claim>> {
        let is_one_row = subject.terms.iter().all(|term| match term {
            Term::Run(ends) => {
                ends[0].indices.len() > 1 && ends[0].indices[0] == ends[1].indices[0]
            }
            _ => false,
        });
        self.of_each(subject, |Reference { id, indices }, name| {
            let variable = &self.layout.variables[*id];
            let is_of_rows = variable.spans.len() > 1
                && (is_one_row
                    || indices.len() < variable.spans.len()
                        && !indices.is_empty()
                        && !variable.is_word)
                || subject.is_letters && variable.depth() > 0;
            lines(name)
                .into_iter()
                .map(|line| if is_of_rows { Fact::Each(*id, line) } else { Fact::Line(line) })
                .collect()
        })
    }

    fn distinct(self, subject: &Subject) -> Option<Vec<Claim>> {
        if let [Term::Tuple(parts)] = &subject.terms[..] {
            let names = Vec::from_iter(
                self.named(parts)?.iter().map(|it| self.layout.variables[it.id].name.as_str()),
            );
            return Some(vec![Claim::line(format!("distinct({})", names.join(", ")))]);
        }
        let mut references = self.named(&subject.terms)?;
        references.dedup_by_key(|it| it.id);
        let variables = Vec::from_iter(references.iter().map(|it| &self.layout.variables[it.id]));
        if variables.len() == 1 {
            let is_many = !variables[0].spans.is_empty() || subject.is_letters;
            return self
                .of_lists(subject, &|name| vec![format!("distinct({name})")])
                .filter(|_| is_many);
        }
        let are_single = !subject.is_all
            && subject.terms.iter().all(|it| !matches!(it, Term::Run(_)))
            || variables.iter().all(|it| it.spans.is_empty());
        let pairs = (0..variables.len())
            .flat_map(|at| variables[..at].iter().zip(std::iter::repeat(variables[at])));
        (are_single && variables.len() < 9)
            .then(|| pairs.map(|(a, b)| Claim::line(format!("{} != {}", a.name, b.name))).collect())
    }

    /// What it is a permutation of must be as many numbers as it has, from 0 or from 1.
    fn permutation(self, words: &mut Words, subject: &Subject) -> Option<Vec<Claim>> {
        let first =
            words.after("of the? integers|numbers|sequence|integer? from|between?", |words| {
                let mut all = terms(words, |_| true)?;
                all.extend(words.after("to|through", term));
                match &all[..] {
                    [Term::Tuple(parts) | Term::Set(parts)] => parts.first()?.value(),
                    [first, _, ..] => first.value(),
                    _ => None,
                }
            });
        if first.is_none() && words.after("of length|size?", term).is_some() {
            words.take("integers|numbers|elements?");
        }
        (matches!(first, None | Some(0 | 1)) && !words.sees("of") && self.are_lists(subject))
            .then_some(())?;
        self.of_lists(subject, &|name| {
            let floor = (first == Some(0)).then(|| format!("0 <= {name}"));
            [format!("permutation({name})")].into_iter().chain(floor).collect()
        })
    }
}
