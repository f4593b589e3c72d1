//! Shrinks an input that has a validator but no spec, with specs that are inferred from the input.
//!
//! A wrong guess does no harm, because the validator rejects the edits that come of it.

#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use engine::{Case, Edit, Lazy, Values, edits_from};
use spec::cuts::spans;
use spec::{Input, Spec};

/// A text of up to so many bytes is also cut byte by byte.
const SHORT: usize = 40;

/// The case for `text`, with guesses at its form.
pub fn case(text: Vec<u8>) -> Case {
    let case = Case::of_text(text);
    let values = Guessed { text: case.text.clone(), readings: OnceLock::new() };
    Case { values: Some(Arc::new(values)), ..case }
}

struct Guessed {
    text: Arc<[u8]>,
    /// Only an input that is edited needs them.
    readings: OnceLock<Vec<(Spec, Input)>>,
}

/// The specs differ in what they call simpler, so one order has to hold for all of their edits.
fn complexity(text: &[u8]) -> (usize, usize, &[u8]) {
    let text = text.trim_ascii_end();
    (text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count(), text.len(), text)
}

impl Guessed {
    fn readings(&self) -> &[(Spec, Input)] {
        self.readings.get_or_init(|| statement::infer::readings(&self.text))
    }

    fn if_simpler(&self, text: Vec<u8>) -> Option<Case> {
        (complexity(&text) < complexity(&self.text)).then(|| case(text))
    }

    /// Drops spans of the pieces that end with such a byte. It needs no guess, so any text has it.
    fn cuts(&self, level: u32, is_end: fn(&u8) -> bool) -> Lazy<'_, Edit<'_>> {
        let pieces = move || self.text.split_inclusive(is_end).map(<[u8]>::len);
        let spans = std::iter::once_with(move || spans(pieces().count(), level)).flatten();
        edits_from(spans, move |span| {
            let [start, end] = [span.start, span.end].map(|at| pieces().take(at).sum());
            let rest = [&self.text[..start], &self.text[end..]].concat();
            self.if_simpler([rest.trim_ascii_end(), b"\n"].concat())
        })
    }
}

impl Values for Guessed {
    fn text(&self) -> Vec<u8> {
        self.text.to_vec()
    }

    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>> {
        let of_specs = self.readings().iter().filter_map(|(spec, input)| {
            let apply = move |edit: &_| self.if_simpler(spec.write(&spec.apply(input, edit)?));
            Some(edits_from(spec.edits(input, pass)?, apply))
        });
        let mut edits = Vec::from_iter(of_specs);
        if pass <= self.text.len().max(1).ilog2() + 1 {
            edits.extend([
                self.cuts(pass, |&byte| byte == b'\n'),
                self.cuts(pass, u8::is_ascii_whitespace),
            ]);
            let is_short = self.text.len() <= SHORT;
            edits.extend(
                (is_short || self.readings().is_empty()).then(|| self.cuts(pass, |_| true)),
            );
        }
        edits.into_iter().reduce(|all, more| Box::new(all.chain(more)))
    }
}
