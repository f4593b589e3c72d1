//! The fallback for a problem with a validator but no spec: it guesses the format of an input.
//!
//! A wrong guess does no harm, because the validator rejects the edits that come of it.

mod labels;
mod layout;
mod lists;
mod repair;
mod rewrite;
mod sketch;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use engine::{Case, Edit, Lazy, Values};

use rewrite::Rewriter;

/// The case for `text`, with a guess at its form.
pub fn case(text: Vec<u8>) -> Case {
    let case = Case::of_text(text);
    let values = Guessed { text: case.text.clone(), rewriter: OnceLock::new() };
    Case { values: Some(Arc::new(values)), ..case }
}

struct Guessed {
    text: Arc<[u8]>,
    /// Only an input that is edited needs it.
    rewriter: OnceLock<Option<Rewriter>>,
}

impl Values for Guessed {
    fn text(&self) -> Vec<u8> {
        self.text.to_vec()
    }

    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>> {
        self.rewriter.get_or_init(|| Rewriter::of(self.text.clone())).as_ref()?.edits(pass)
    }
}
