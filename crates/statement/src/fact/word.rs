//! Formulas that say how long a word is, or which letters it has.

use super::{Fact, Letters};
use crate::formula::{Chain, Relation, Term};
use crate::layout::{Layout, Reference};

/// `|s| = n`.
pub fn length(chain: &Chain, layout: &Layout) -> Option<Vec<Fact>> {
    let (length, words) = chain
        .lists
        .split_last()
        .filter(|_| chain.relations.iter().all(|&it| it == Relation::Equal))?;
    let [length] = &length[..] else { return None };
    let length = layout.spell(length).filter(|_| !matches!(length, Term::Bars(_)))?;
    let word = |term: &Term| {
        let Term::Bars(inner) = term else { return None };
        Some(layout.references(inner)).filter(|all| !all.is_empty())
    };
    let words = Option::<Vec<_>>::from_iter(words.iter().flatten().map(word))?;
    let are_words = words.concat().iter().all(|it| layout.variables[it.id].is_word);
    are_words.then(|| words.concat().iter().map(|it| Fact::Length(it.id, length.clone())).collect())
}

/// `c = "L" or c = "R"`, and bounds on the digits of a word, say what letters a value has.
pub fn choices(any: &[Chain], layout: &Layout) -> Option<Vec<Fact>> {
    let (mut subjects, mut choices) = (None, Vec::new());
    for chain in any {
        let subject = match (&chain.lists[..], &chain.relations[..]) {
            ([subject, right], [Relation::In]) if let [Term::Set(members)] = &right[..] => {
                choices.extend(members.iter().cloned());
                subject
            }
            ([subject, right], [Relation::Equal]) if any.len() > 1 => {
                choices.extend(right.iter().cloned());
                subject
            }
            ([low, subject, high], [Relation::AtMost, Relation::AtMost])
                if let (Some(low @ 0..=9), Some(high @ 0..=9)) =
                    (low[0].value(), high[0].value()) =>
            {
                choices.extend((low..=high).map(Term::number));
                Some(subject).filter(|it| {
                    it.iter()
                        .flat_map(|term| layout.references(term))
                        .any(|it| layout.variables[it.id].is_word)
                })?
            }
            _ => return None,
        };
        (*subjects.get_or_insert(subject) == subject).then_some(())?;
    }
    let references = Option::<Vec<_>>::from_iter(
        subjects?.iter().map(|it| Some(layout.references(it)).filter(|it| !it.is_empty())),
    )?;
    let fact = |Reference { id, indices }: Reference| {
        let variable = &layout.variables[id];
        indices
            .iter()
            .all(|it| it.plain_name().is_some() && layout.letter(it).is_some())
            .then_some(())?;
        let text = |choice: &Term| match choice {
            Term::Quoted(text) | Term::Number(text) => Some(text.clone()),
            _ if layout.is_index(choice) && matches!(choice.plain_name(), Some("i" | "j")) => None,
            _ if layout.references(choice).is_empty() => {
                choice.plain_name().map(str::to_owned).or(choice.value().map(|it| it.to_string()))
            }
            _ => None,
        };
        let texts = Option::<Vec<_>>::from_iter(choices.iter().map(text))?;
        let letters = texts.iter().map(|text| {
            if let [letter @ (b'!' | b'#'..=b'~')] = text.as_bytes() { Some(*letter) } else { None }
        });
        match Option::<Letters>::from_iter(letters) {
            letters if variable.is_joined || indices.len() > variable.depth() => {
                return Some(vec![Fact::Letters(id, letters?)]);
            }
            Some(letters) if letters.len() > 10 && !layout.is_list(id) => {
                return Some(vec![Fact::Letters(id, letters), Fact::Length(id, "1".to_owned())]);
            }
            _ => {}
        }
        let is_number = |text: &String| text.parse::<i64>().is_ok_and(|it| it.to_string() == *text);
        let members = texts.iter().map(|text| {
            if texts.iter().all(is_number) {
                Term::number(text)
            } else {
                Term::Quoted(text.clone())
            }
        });
        Some(vec![Fact::Line(format!(
            "{} in {}",
            variable.name,
            layout.spell(&Term::Set(members.collect()))?
        ))])
    };
    Some(Option::<Vec<_>>::from_iter(references.concat().into_iter().map(fact))?.concat())
}

/// A number up to 10¹⁰⁰ is a word of digits. The bound itself, which has one more, is left out.
pub fn long_number(chain: &Chain, layout: &Layout) -> Option<Vec<Fact>> {
    let digits = |term: &Term| match term.without_offset().0 {
        Term::Binary('^', parts) if parts[0].value() == Some(10) => parts[1].value(),
        _ => None,
    };
    let (
        [low, numbers, high],
        [Relation::AtMost | Relation::Less, Relation::AtMost | Relation::Less],
    ) = (&chain.lists[..], &chain.relations[..])
    else {
        return None;
    };
    let most = digits(&high[0]).filter(|&most| most > 37)?;
    let least = low[0].value()? + i128::from(chain.relations[0] == Relation::Less);
    let mut facts = Vec::new();
    for term in numbers {
        let [Reference { id, .. }] = layout.references(term)[..] else { return None };
        let name = &layout.variables[id].name;
        let fewest = if least < 10 {
            1
        } else {
            Some(least.ilog10()).filter(|&it| 10_i128.pow(it) == least)? + 1
        };
        facts.extend([
            Fact::Letters(id, (b'0'..=b'9').collect()),
            Fact::Line(format!("{fewest} <= |{name}| <= {most}")),
        ]);
        facts.push(Fact::Line(if least == 0 {
            format!("|{name}| = 1 or {name}[1] != \"0\"")
        } else {
            format!("{name}[1] != \"0\"")
        }));
        facts.extend(
            (2..10)
                .contains(&least)
                .then(|| Fact::Line(format!("|{name}| > 1 or {name}[1] >= \"{least}\""))),
        );
    }
    Some(facts).filter(|_| least >= 0)
}
