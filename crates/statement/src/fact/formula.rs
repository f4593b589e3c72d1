//! Comparisons and their conditions become lines of a spec.

use super::word::{choices, length, long_number};
use super::{Fact, sequence};
use crate::formula::{Chain, Relation, Term};
use crate::layout::{Layout, Reference, Spelling};

/// Whether a condition is about where an element stands, as `1 ≤ i < j ≤ n` is.
pub fn is_of_indices(chain: &Chain, layout: &Layout) -> bool {
    !letters_of(chain, layout).is_empty()
}

fn letters_of<'c>(chain: &'c Chain, layout: &Layout) -> Vec<&'c str> {
    let terms = chain.terms().flat_map(|term| {
        if let Term::Tuple(parts) = term { &parts[..] } else { std::slice::from_ref(term) }
    });
    terms.filter_map(|term| layout.letter(term)).collect()
}

pub fn facts(any: &[Chain], conditions: &[Chain], layout: &Layout) -> Option<Vec<Fact>> {
    let (of_indices, of_values): (Vec<_>, Vec<_>) =
        conditions.iter().partition(|it| is_of_indices(it, layout));
    if of_values.is_empty() {
        if let Some(facts) = sequence::of_pairs(any, &of_indices, layout) {
            return Some(facts);
        }
        let special = match any {
            [chain] if chain.terms().any(|term| *term == Term::Dots) => {
                return sequence::of_dots(chain, layout);
            }
            [chain] => long_number(chain, layout).or_else(|| length(chain, layout)),
            _ => None,
        };
        if let Some(facts) = special.or_else(|| choices(any, layout)) {
            return Some(facts);
        }
    }
    let mut excuses = Vec::from_iter(of_indices.iter().flat_map(|it| outside(it, any, layout)));
    for condition in of_values {
        excuses.extend(condition.pairs().map(|(left, how, right)| {
            Chain::of(vec![left.clone()], how.opposite(), right.clone())
        }));
    }
    let clauses = match any {
        [chain]
            if is_writable(chain)
                && (excuses.is_empty() || chain.lists.iter().all(|it| it.len() == 1)) =>
        {
            vec![[&excuses[..], any].concat()]
        }
        [chain] => {
            let pairs = chain.pairs().map(|(left, how, right)| without_division(left, how, right));
            Option::<Vec<_>>::from_iter(pairs.map(|pair| Some([&excuses[..], &[pair?]].concat())))?
        }
        _ => vec![[&excuses[..], any].concat()],
    };
    let lines = Option::<Vec<_>>::from_iter(clauses.iter().map(|clause| lines(clause, layout)))?;
    Some(lines.concat().into_iter().map(Fact::Line).collect())
}

/// The cases in which a condition on indices leaves an element of these chains out.
fn outside(condition: &Chain, any: &[Chain], layout: &Layout) -> Vec<Chain> {
    let references = Vec::from_iter(
        any.iter().flat_map(Chain::terms).flat_map(|term| layout.mentioned(term)).flatten(),
    );
    let span = |term: &Term| {
        let letter = term.plain_name()?;
        references.iter().find_map(|Reference { id, indices }| {
            let variable = Some(&layout.variables[*id]).filter(|it| !it.is_skewed)?;
            variable.spans.get(indices.iter().position(|it| it.plain_name() == Some(letter))?)
        })
    };
    let is_shifted =
        references.iter().flat_map(|it| &it.indices).any(|it| it.without_offset().1 != 0);
    let leaves_out = |&(left, how, right): &(&Term, Relation, &Term)| {
        let gap = i128::from(how == Relation::Less);
        match (span(left), how.rises(), span(right)) {
            _ if is_shifted => false,
            (Some(_), _, Some(_)) => true,
            (Some(_), None, _) | (_, None, Some(_)) => how != Relation::In,
            (None, Some(true), Some(span)) => {
                left.value().is_some_and(|low| low + gap > span.first)
            }
            (Some(span), Some(true), None) => {
                let (end, offset) = right.without_offset();
                offset - gap < 0 && layout.spell(end).as_ref() == Some(&span.last)
            }
            _ => false,
        }
    };
    condition
        .pairs()
        .filter(leaves_out)
        .map(|(left, how, right)| Chain::of(vec![left.clone()], how.opposite(), right.clone()))
        .collect()
}

fn divides(term: &Term) -> bool {
    match term {
        Term::Call("floor" | "ceil", _) => false,
        _ => matches!(term, Term::Binary('/', _)) || term.parts().iter().any(divides),
    }
}

/// A spec rounds a quotient down, which changes only an upper bound not at all.
fn is_writable(chain: &Chain) -> bool {
    let is_name = |term: &Term| {
        matches!(
            if let Term::Bars(inner) = term { inner } else { term },
            Term::Name(_) | Term::Run(_)
        )
    };
    chain.lists.iter().all(|list| list.len() == 1 || list.iter().all(is_name))
        && chain.pairs().all(|(left, how, right)| {
            !divides(left) && (!divides(right) || how == Relation::AtMost)
        })
        && !chain.relations.windows(2).any(|pair| pair.contains(&Relation::Unequal))
}

fn without_division(left: &Term, how: Relation, right: &Term) -> Option<Chain> {
    let times = |term: &Term, by: &Term| {
        by.value().filter(|&by| by > 0).map(|_| by.clone().with('*', term.clone()))
    };
    let (left, right) = match (left, right) {
        (Term::Binary('/', parts), _) => (parts[0].clone(), times(right, &parts[1])?),
        (_, Term::Binary('/', parts)) if how != Relation::AtMost => {
            (times(left, &parts[1])?, parts[0].clone())
        }
        _ => (left.clone(), right.clone()),
    };
    Some(Chain::of(vec![left], how, right)).filter(is_writable)
}

/// One line for each variable that a name such as `x_i` stands for.
pub fn lines(any: &[Chain], layout: &Layout) -> Option<Vec<String>> {
    let families =
        Vec::from_iter(any.iter().flat_map(Chain::terms).flat_map(|term| layout.mentioned(term)));
    let letters = explicit_letters(any, &families, layout);
    let line = |member| {
        let how = Spelling { member, letters: &letters };
        let chain = |chain: &Chain| {
            let list = |list: &Vec<Term>| {
                Some(
                    Option::<Vec<_>>::from_iter(
                        list.iter().map(|it| layout.spell_as(&as_compared(it, chain, layout), how)),
                    )?
                    .join(", "),
                )
            };
            let steps = chain
                .relations
                .iter()
                .zip(&chain.lists[1..])
                .map(|(how, next)| Some(format!(" {} {}", how.spelled(), list(next)?)));
            Some(list(&chain.lists[0])? + &Option::<String>::from_iter(steps)?)
        };
        Some(Option::<Vec<_>>::from_iter(any.iter().map(chain))?.join(" or "))
    };
    (0..families.iter().map(Vec::len).max()?).map(line).collect()
}

/// A digit is a letter where it is compared with one, and a quoted number is a number elsewhere.
fn as_compared(term: &Term, chain: &Chain, layout: &Layout) -> Term {
    let is_word =
        |term: &Term| layout.references(term).iter().any(|it| layout.variables[it.id].is_word);
    match term {
        Term::Number(digits) if chain.terms().any(is_word) => Term::Quoted(digits.clone()),
        Term::Quoted(text)
            if !chain.terms().any(is_word)
                && text.parse::<i64>().is_ok_and(|it| it.to_string() == *text) =>
        {
            Term::number(text)
        }
        Term::Set(members) => {
            Term::Set(members.iter().map(|it| as_compared(it, chain, layout)).collect())
        }
        _ => term.clone(),
    }
}

/// The index letters in order, if the line needs them. It does not where names simply go together.
fn explicit_letters(any: &[Chain], families: &[Vec<Reference>], layout: &Layout) -> Vec<String> {
    let letters = |term: &Term| {
        let references = layout.mentioned(term).into_iter().flatten();
        Vec::from_iter(references.map(|it| {
            Vec::from_iter(it.indices.iter().map(|index| {
                index.plain_name().filter(|_| layout.letter(index).is_some()).map(str::to_owned)
            }))
        }))
    };
    let go_together = |terms: &[&Term]| {
        let all = Vec::from_iter(terms.iter().flat_map(|term| letters(term)));
        all.iter().all(|one| {
            all.iter().all(|other| one.iter().zip(other).all(|(a, b)| a == b))
                && one.iter().all(Option::is_some)
                && !one.windows(2).any(|it| it[0] == it[1])
        })
    };
    let is_value = |term: &Term| {
        term.all().into_iter().any(|it| {
            it.plain_name().is_some()
                && layout.letter(it).is_some()
                && layout.references(it).is_empty()
        })
    };
    let is_a_letter = |it: &Reference| it.indices.len() > layout.variables[it.id].depth();
    let are_plain = match any {
        [chain] => chain.pairs().all(|(left, _, right)| go_together(&[left, right])),
        _ => go_together(&Vec::from_iter(any.iter().flat_map(Chain::terms))),
    };
    if are_plain
        && !any.iter().flat_map(Chain::terms).any(is_value)
        && !families.iter().flatten().any(is_a_letter)
    {
        return Vec::new();
    }
    let mut references = Vec::from_iter(families.iter().flatten());
    references.sort_by_key(|it| std::cmp::Reverse(it.indices.len()));
    let mut found = Vec::new();
    for letter in references
        .iter()
        .flat_map(|it| &it.indices)
        .flat_map(Term::all)
        .filter_map(|it| layout.letter(it))
    {
        if !found.iter().any(|known| known == letter) {
            found.push(letter.to_owned());
        }
    }
    found
}
