//! Formulas about a whole list: `a_1 < a_2 < … < a_n`, and `a_i ≠ a_j`.

use super::Fact;
use super::formula::lines;
use crate::formula::{Chain, Name, Relation, Term};
use crate::layout::{Layout, Reference};

/// What holds between any two elements. The `conditions` may say that `i < j`.
pub fn of_pairs(any: &[Chain], conditions: &[&Chain], layout: &Layout) -> Option<Vec<Fact>> {
    let (mut lefts, mut rights, mut is_unordered) = (Vec::new(), Vec::new(), false);
    for chain in any {
        let ([left, right], [_]) = (&chain.lists[..], &chain.relations[..]) else { return None };
        for (list, side) in [(left, &mut lefts), (right, &mut rights)] {
            is_unordered |= matches!(list[0], Term::Set(_));
            let parts = if let [Term::Tuple(parts) | Term::Set(parts)] = &list[..] {
                parts
            } else {
                list.get(..1).filter(|_| list.len() == 1)?
            };
            side.extend(
                Option::<Vec<_>>::from_iter(
                    parts.iter().map(|it| Some(layout.references(it)).filter(|it| !it.is_empty())),
                )?
                .concat(),
            );
        }
    }
    let letters = |side: &[Reference]| {
        let letters = side[0]
            .indices
            .iter()
            .map(|it| it.plain_name().filter(|_| layout.letter(it).is_some()).map(str::to_owned));
        Option::<Vec<_>>::from_iter(letters)
            .filter(|_| side.iter().all(|it| it.indices == side[0].indices))
    };
    let (mine, theirs) = (letters(&lefts)?, letters(&rights)?);
    let is_family = mine.is_empty()
        && lefts.len() > 1
        && lefts == rights
        && !matches!(any[0].lists[0][0], Term::Tuple(_));
    let is_mirrored = mine.len() == 2 && mine.iter().eq(theirs.iter().rev());
    (mine != theirs && mine.len() == theirs.len() && !is_mirrored || is_family).then_some(())?;

    let ids = |side: &[Reference]| Vec::from_iter(side.iter().map(|it| it.id));
    let (id, names) = (
        lefts[0].id,
        Vec::from_iter(lefts.iter().map(|it| layout.variables[it.id].name.as_str())).join(", "),
    );
    let is_turned = lefts.len() == 2 && ids(&lefts).iter().eq(ids(&rights).iter().rev());
    (ids(&lefts) == ids(&rights) || is_turned).then_some(())?;
    let is_of_letters = mine.len() > layout.variables[id].depth();
    let is_within_rows = mine.len() == 2 && mine[0] == theirs[0];
    (!is_of_letters || mine.len() == 1 || is_within_rows || layout.variables[id].is_joined)
        .then_some(())?;
    let fact = |line: String| if is_within_rows { Fact::Each(id, line) } else { Fact::Line(line) };
    if any.iter().all(|chain| chain.relations == [Relation::Unequal]) {
        let property = if is_turned || is_unordered { "simple" } else { "distinct" };
        return Some(vec![fact(format!("{property}({names})"))]);
    }
    let is_earlier = |(left, how, right): (&Term, Relation, &Term)| {
        how.rises() == Some(true)
            && left.plain_name() == mine.last().map(String::as_str)
            && right.plain_name() == theirs.last().map(String::as_str)
    };
    let is_in_order = lefts.len() == 1
        && conditions.iter().flat_map(|it| it.pairs()).any(is_earlier)
        && !layout.variables[id].is_word;
    Some(
        order(&names, any[0].relations[0]).filter(|_| is_in_order)?.into_iter().map(fact).collect(),
    )
}

/// The lines that put a list in an order.
pub fn order(name: &str, how: Relation) -> Option<Vec<String>> {
    Some(match how {
        Relation::AtMost => vec![format!("sorted({name})")],
        Relation::Less => vec![format!("sorted({name})"), format!("distinct({name})")],
        Relation::AtLeast | Relation::Greater => {
            vec![format!("{name}[i] {} {name}[i+1]", how.spelled())]
        }
        _ => return None,
    })
}

/// A chain with dots in it. It may run through two lists by turns, as `l_1 < r_1 < l_2 < …` does.
pub fn of_dots(chain: &Chain, layout: &Layout) -> Option<Vec<Fact>> {
    let terms = Option::<Vec<_>>::from_iter(
        chain.lists.iter().map(|list| list.first().filter(|_| list.len() == 1)),
    )?;
    let list = |term: &Term| match &layout.references(term)[..] {
        [only] if !only.indices.is_empty() && !layout.variables[only.id].is_word => Some(only.id),
        _ => None,
    };
    let start = terms.iter().position(|term| list(term).is_some())?;
    let end = terms.iter().rposition(|term| list(term).is_some())?;
    let mut lists = Vec::from_iter(terms[start..=end].iter().map_while(|term| list(term)));
    lists.truncate(
        lists.iter().skip(1).position(|&it| it == lists[0]).map_or(lists.len(), |at| at + 1),
    );
    let (steps, variable) =
        (chain.relations.get(start..start + lists.len())?, &layout.variables[lists[0]]);
    let is_whole = layout.references(terms[start])[0].indices.last()?.value()
        == Some(variable.spans.last()?.first);
    (is_whole
        && terms[start..=end]
            .iter()
            .all(|it| **it == Term::Dots || list(it).is_some_and(|id| lists.contains(&id))))
    .then_some(())?;

    let each = |position: usize| {
        let Term::Name(Name { base, indices }) = terms[start + position] else { return None };
        let outer = indices[..indices.len() - 1].iter().cloned();
        Some(Term::Name(Name {
            base: base.clone(),
            indices: outer.chain([Term::letter("z")]).collect(),
        }))
    };
    let all = Option::<Vec<_>>::from_iter((0..lists.len()).map(each))?;
    let weak = |how: Relation| {
        if how != Relation::Equal {
            how
        } else if steps[0].rises() == Some(true) {
            Relation::AtMost
        } else {
            Relation::AtLeast
        }
    };
    let bounds = Chain {
        lists: terms[..start]
            .iter()
            .map(|&it| it.clone())
            .chain(all)
            .chain(terms[end + 1..].iter().map(|&it| it.clone()))
            .map(|it| vec![it])
            .collect(),
        relations: chain.relations[..start]
            .iter()
            .chain(&steps[..steps.len() - 1])
            .chain(&chain.relations[end..])
            .map(|&it| weak(it))
            .collect(),
    };
    let mut chains = Vec::from_iter(Some(bounds).filter(|it| !it.relations.is_empty()));
    for (at, &how) in chain
        .relations
        .iter()
        .enumerate()
        .filter(|(at, how)| **how == Relation::Equal && !(start..end).contains(at))
    {
        chains.push(Chain::of(vec![terms[at].clone()], how, terms[at + 1].clone()));
    }
    let mut facts = Vec::from_iter(
        Option::<Vec<_>>::from_iter(chains.into_iter().map(|it| lines(&[it], layout)))?
            .concat()
            .into_iter()
            .map(Fact::Line),
    );
    let (first, last, how) =
        (&variable.name, &layout.variables[*lists.last()?].name, *steps.last()?);
    match (lists.len(), variable.spans.len()) {
        (1, 1) => facts.extend(order(first, how)?.into_iter().map(Fact::Line)),
        (1, _) if how.rises() == Some(true) => {
            facts.extend(order(first, how)?.into_iter().map(|it| Fact::Each(lists[0], it)))
        }
        (_, 1) => facts.push(Fact::Line(format!("{last}[i] {} {first}[i+1]", how.spelled()))),
        _ => return None,
    }
    Some(facts)
}
