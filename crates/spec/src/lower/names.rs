//! The names of a spec. A first look at the constraints says which are words and decimals.

use std::collections::{BTreeMap, BTreeSet};

use super::doubt::check_alphabet;
use super::index::LETTERS;
use crate::mistake::{Diagnostic, Place, Result, SpecText};
use crate::model::{AxisId, Kind, SlotId};
use crate::syntax::{Chain, Form, Relation, Statement, Term};

const MOST_DECIMALS: i128 = 18;

#[derive(Default)]
pub struct Names {
    /// Every name in the layout, even before it is reached.
    pub all: BTreeSet<String>,
    /// The names that a property is about.
    pub in_properties: BTreeSet<String>,
    /// For each name, how the constraints that bound all of its values spell it.
    pub spellings: BTreeMap<String, BTreeSet<String>>,
    /// The lists whose elements are whole words.
    pub word_lists: BTreeSet<String>,
    /// The counts that are not printed, each with the place that says so.
    pub hidden: BTreeMap<String, Place>,
    kinds: BTreeMap<String, Kind>,
    /// A name has one meaning, or one in each of several alternatives.
    pub meanings: BTreeMap<String, Vec<Meaning>>,
}

#[derive(Clone, Copy)]
pub struct Meaning {
    pub slot: SlotId,
    /// The block that lays it out.
    pub home: AxisId,
    /// How many lengths follow it there.
    pub lengths: usize,
}

impl Names {
    pub fn new(spec: &SpecText, statements: &[Statement]) -> Result<Self> {
        let (mut names, mut chains) = (Self::default(), Vec::new());
        names.gather(statements, &mut chains);
        chains.iter().try_for_each(|chain| names.declare(chain))?;
        // The letters of `s` count before those of `s[1]`.
        chains.sort_by_key(|chain| {
            chain.lists[0].iter().any(|t| t.name().is_some() && !names.is_whole(t))
        });
        chains.iter().for_each(|chain| names.learn_spellings(chain));
        chains.retain(|chain| chain.others.is_empty());
        chains.into_iter().try_for_each(|chain| names.learn(spec, chain))?;
        Ok(names)
    }

    fn declare(&mut self, chain: &Chain) -> Result<()> {
        for count in chain.call("hidden").unwrap_or_default() {
            let Some(name) = count.name().filter(|_| count.parts().is_empty()) else {
                return count.place.refuse("expected the name of a count", "write `hidden(t)`");
            };
            self.all.insert(name.to_owned());
            self.hidden.insert(name.to_owned(), count.place);
            self.kinds.insert(name.to_owned(), Kind::Length);
        }
        for list in chain.call("words").unwrap_or_default() {
            let name = self.spelled([list]).next();
            let unknown = || self.unknown(list.name().unwrap_or("?"), list.place);
            self.word_lists.insert(name.ok_or_else(unknown)?);
        }
        Ok(())
    }

    fn gather<'a>(&mut self, statements: &'a [Statement], chains: &mut Vec<&'a Chain>) {
        for statement in statements {
            match statement {
                Statement::Layout(terms, more) => {
                    self.all.extend(terms.iter().filter_map(Term::name).map(str::to_owned));
                    chains.extend(more.iter().filter(|chain| !chain.relations.is_empty()));
                }
                Statement::Promise(_) => {}
                Statement::Constraints(more) => chains.extend(more),
                Statement::Block { body, .. } => self.gather(body, chains),
            }
        }
    }

    /// Whether the term is a name with no index, or with only letters for indices.
    fn is_whole(&self, term: &Term) -> bool {
        let Some(name) = term.name() else { return false };
        let suffix = self.split(name).map_or("", |(_, suffix)| suffix);
        suffix.chars().all(|letter| "ijkᵢⱼ,".contains(letter))
            && term
                .parts()
                .iter()
                .all(|part| part.name().is_some_and(|name| LETTERS.contains(&name)))
    }

    fn learn_spellings(&mut self, chain: &Chain) {
        // `u != v` and `l <= r` give no bounds.
        if chain.lists.len() == 2 && chain.terms().all(|term| term.name().is_some()) {
            return;
        }
        for term in chain.terms() {
            let term = match &term.form {
                Form::Call(name, parts) if name == "permutation" => &parts[0],
                _ => term,
            };
            let term = term.without_bars();
            if let Some(name) = term.name().filter(|_| self.is_whole(term))
                && let Some(plain) = self.plain(name)
            {
                self.spellings.entry(plain.to_owned()).or_default().insert(name.to_owned());
            }
        }
    }

    fn learn(&mut self, spec: &SpecText, chain: &Chain) -> Result<()> {
        let (first, last) = (&chain.lists[0], &chain.lists[chain.lists.len() - 1][0]);
        let (terms, kind) = match (&chain.relations[..], &last.form) {
            ([], _) => {
                let is_listed = is_declaration(chain) || chain.call("prime").is_some();
                let names = Vec::from_iter(self.spelled(last.parts()).filter(|_| !is_listed));
                self.in_properties.extend(names);
                return Ok(());
            }
            ([Relation::In], Form::Text(letters)) => {
                (&first[..], Kind::Letter(alphabet(letters, last.place)?))
            }
            ([Relation::In], Form::Set(members))
                if members.iter().any(|m| matches!(m.form, Form::Text(_))) =>
            {
                let mut words =
                    members.iter().map(|m| word(spec, m)).collect::<Result<Vec<_>, _>>()?;
                words.sort();
                words.dedup();
                (&first[..], Kind::Choice(words))
            }
            _ if is_decimals(chain) => (first[0].parts(), decimals(chain, last)?),
            _ => return Ok(()),
        };
        let is_new =
            |term: &&Term| self.spelled([*term]).any(|name| !self.kinds.contains_key(&name));
        if let Some(part) = terms.iter().filter(is_new).find(|term| !self.is_whole(term)) {
            let help = "say it of the whole name too, as in `s in \"a-z\"`";
            return part.place.refuse("this says what kind of value only one element is", help);
        }
        for name in Vec::from_iter(self.spelled(terms)) {
            // A later `in` narrows the first, as any other constraint would.
            let known = self.kinds.entry(name.clone()).or_insert(kind.clone());
            if let (Kind::Number { .. } | Kind::Length, _) | (_, Kind::Number { .. }) =
                (&known, &kind)
                && *known != kind
            {
                let message = format!("another line already says what kind of value `{name}` is");
                return chain.place.refuse(message, "keep only one of them");
            }
        }
        if let Some(unknown) = terms.iter().find(|term| self.spelled([*term]).next().is_none()) {
            return Err(self.unknown(spec.quote(unknown.place), unknown.place));
        }
        Ok(())
    }

    /// The laid-out names among these terms.
    pub fn spelled<'a>(
        &self,
        terms: impl IntoIterator<Item = &'a Term>,
    ) -> impl Iterator<Item = String> {
        terms.into_iter().filter_map(|term| Some(self.plain(term.name()?)?.to_owned()))
    }

    /// The name as it is laid out, and the indices that are typed as its end: `a` and `i` in `a_i`.
    pub fn split<'a>(&self, name: &'a str) -> Option<(&'a str, &'a str)> {
        let lowered = name.split_at(name.trim_end_matches(['ᵢ', 'ⱼ']).len());
        let underscored = name.rsplit_once('_').filter(|(_, suffix)| !suffix.is_empty());
        let splits = [Some((name, "")), underscored, Some(lowered)];
        splits.into_iter().flatten().find(|(plain, _)| self.all.contains(*plain))
    }

    pub fn plain<'a>(&self, name: &'a str) -> Option<&'a str> {
        self.split(name).map(|(plain, _)| plain)
    }

    pub fn meanings_of(&self, term: &Term) -> Option<&Vec<Meaning>> {
        self.meanings.get(self.plain(term.name()?)?)
    }

    /// The most digits after the point that a name in these terms has.
    pub fn most_decimals<'a>(&self, terms: impl IntoIterator<Item = &'a Term>) -> u32 {
        let digits = |name: String| {
            if let Kind::Number { digits, .. } = self.kind(&name) { digits } else { 0 }
        };
        self.spelled(terms.into_iter().flat_map(Term::all)).map(digits).max().unwrap_or(0)
    }

    pub fn kind(&self, name: &str) -> Kind {
        self.kinds.get(name).cloned().unwrap_or(Kind::Number { digits: 0, padded: false })
    }

    pub fn unknown(&self, name: &str, place: Place) -> Diagnostic {
        let lower = name.to_lowercase();
        let distance = |known: &&String| {
            let known = known.to_lowercase();
            (strsim::damerau_levenshtein(&lower, &known), !lower.starts_with(&known))
        };
        let help = match self.all.iter().min_by_key(distance) {
            // Statements write letters and words in capitals, and names in either case.
            Some(nearest) if name == name.to_uppercase() && nearest.to_lowercase() != lower => {
                format!(
                    "if it is a word, write it in quotes, as `\"{name}\"`; the nearest name is `{nearest}`"
                )
            }
            Some(nearest) => format!("the nearest name in the layout is `{nearest}`"),
            None => "name the values of each line of the input, as in `n k` and `a[n]`".to_owned(),
        };
        place.diagnose(format!("unknown name `{name}`"), help)
    }
}

/// Whether the chain only says what kind of value a name is.
pub fn is_declaration(chain: &Chain) -> bool {
    is_decimals(chain) || chain.call("hidden").or(chain.call("words")).is_some()
}

fn is_decimals(chain: &Chain) -> bool {
    chain.others.is_empty()
        && matches!(&chain.lists[0][0].form, Form::Call(name, _) if name == "decimals")
}

fn decimals(chain: &Chain, last: &Term) -> Result<Kind> {
    match (&chain.relations[..], &last.form) {
        (
            &[how @ (Relation::AtMost | Relation::Equal)],
            &Form::Number(digits @ 0..=MOST_DECIMALS, 0),
        ) => Ok(Kind::Number { digits: digits as u32, padded: how == Relation::Equal }),
        _ => chain.place.refuse(
            format!("`decimals` takes `<=` or `=`, and a number up to {MOST_DECIMALS}"),
            "write it like `decimals(x, y) <= 2`",
        ),
    }
}

/// The sorted letters of a text such as `a-z_`.
pub fn alphabet(text: &str, place: Place) -> Result<Vec<u8>> {
    check_alphabet(text, place)?;
    let mut rest = token(text, place)?.as_bytes();
    let mut letters = BTreeSet::new();
    let classes = [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit];
    loop {
        rest = match rest {
            [from, b'-', to, rest @ ..]
                if from < to && classes.iter().any(|is| is(from) && is(to)) =>
            {
                letters.extend(*from..=*to);
                rest
            }
            [letter, rest @ ..] => {
                letters.insert(*letter);
                rest
            }
            [] => return Ok(Vec::from_iter(letters)),
        }
    }
}

/// A quoted word, or a number as it is typed.
pub fn word(spec: &SpecText, term: &Term) -> Result<String> {
    let typed = spec.quote(term.place);
    match &term.form {
        Form::Text(text) => token(text, term.place).map(str::to_owned),
        _ if typed.parse::<i128>().is_ok() => Ok(typed.to_owned()),
        _ => term
            .place
            .refuse("expected a number or a word in quotes", "write it like `1` or `\"add\"`"),
    }
}

fn token(text: &str, place: Place) -> Result<&str> {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Ok(text);
    }
    let help = "use ASCII letters, digits and signs; lay out a line with blanks as several words";
    place.refuse("a word needs at least one letter, and can hold no blank or special letter", help)
}
