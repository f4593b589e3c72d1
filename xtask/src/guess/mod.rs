//! The fallback for a problem with a validator but no spec: it guesses the format of an input.
//!
//! A wrong guess does no harm, because the validator rejects the edits that come of it.

mod draft;
mod labels;
mod layout;
mod lists;
mod repair;
mod rewrite;
#[cfg(test)]
mod tests;

use crate::problem::{Format, Input, Parsed};

pub struct Guessed;

impl Format for Guessed {
    fn parse<'a>(&'a self, input: &'a Input) -> Option<Box<dyn Parsed + 'a>> {
        Some(Box::new(rewrite::Rewriter::of(&input.text)?))
    }
}
