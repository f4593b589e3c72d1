//! Guesses a spec from inputs alone: which numbers count what, and what the values seem to keep to.

mod column;
mod guess;
mod search;
mod shape;

use spec::{Input, Spec};

use guess::Guess;
use shape::Lines;

/// So many layouts are worth trying on an input that is to be shrunk.
const MOST_LAYOUTS: usize = 3;

/// The text of the likeliest spec that accepts all the `inputs`. Its constraints are marked as
/// guesses.
pub fn spec(inputs: &[&[u8]]) -> Option<String> {
    let lines = Vec::from_iter(inputs.iter().map(|input| Lines::of(input)));
    search::shapes(&lines).iter().find_map(|shape| {
        let guess = Guess::of(shape, &lines);
        let constraints = strictest(&guess, inputs, true)?
            .into_iter()
            .map(|line| format!("{line:34} # a guess\n"));
        let text = format!("{}\n{}", guess.layout(true), String::from_iter(constraints));
        Spec::parse("", &text, &[]).is_ok().then_some(text)
    })
}

/// Ways to read `input`, for editing it where a validator can vouch for each edit. Each layout
/// comes with all that seems to hold, and again with next to nothing.
pub fn readings(input: &[u8]) -> Vec<(Spec, Input)> {
    let lines = [Lines::of(input)];
    let mut texts = Vec::new();
    for shape in search::shapes(&lines).iter().take(MOST_LAYOUTS) {
        let guess = Guess::of(shape, &lines);
        let has_two_ways = guess.bounds(true, true) != guess.bounds(true, false);
        let strict = [true, false]
            .into_iter()
            .take(1 + usize::from(has_two_ways))
            .filter_map(|it| strictest(&guess, &[input], it));
        texts.extend(strict.map(|constraints| guess.layout(true) + &constraints.join("\n")));
        texts.push(guess.layout(false) + &guess.bounds(false, false).join("\n"));
    }
    if texts.is_empty() {
        texts.push("repeat h: a[w]\nhidden(h, w)\n0 <= h, w <= 10^7\n|a| <= 10^19".to_owned());
    }
    texts.iter().filter_map(|text| Spec::around(text, input)).collect()
}

/// The bounds, and each further constraint that all the inputs meet.
fn strictest(guess: &Guess, inputs: &[&[u8]], lists_point: bool) -> Option<Vec<String>> {
    let accepts = |constraints: &[String]| {
        let text = guess.layout(true) + &constraints.join("\n");
        inputs.iter().all(|input| Spec::around(&text, input).is_some())
    };
    let mut constraints = Some(guess.bounds(true, lists_point)).filter(|bounds| accepts(bounds))?;
    for choices in guess.properties() {
        let fitting = choices
            .into_iter()
            .map(|choice| [&constraints[..], &[choice]].concat())
            .find(|it| accepts(it));
        constraints = fitting.unwrap_or(constraints);
    }
    Some(constraints)
}
