//! What is known about the form of a problem's inputs: how to read one, and how to simplify it.

use super::{Input, Invalid, Recipe};

pub trait Format: Sync {
    /// Checks a text from outside cairn, and gives it in its clean form.
    fn read(&self, text: Vec<u8>) -> Result<Input, Invalid> {
        Ok(Input::of_text(text))
    }

    /// Why a search should not use `input`, although it can be read and run.
    fn objection(&self, _input: &Input) -> Option<&'static str> {
        None
    }

    /// The bounds that a good set of tests reaches, such as `n = 350`.
    fn bounds(&self) -> Vec<String> {
        Vec::new()
    }

    /// The indices of the `bounds` that `input` reaches.
    fn bounds_reached(&self, _input: &Input) -> Vec<usize> {
        Vec::new()
    }

    /// The recipe that runs an input which has been read.
    fn recipe(&self, input: Input) -> Recipe<'static> {
        Recipe::ready(input)
    }

    /// Takes `input` apart for editing. `None` means that cairn must not invent inputs.
    fn parse<'a>(&'a self, input: &'a Input) -> Option<Box<dyn Parsed + 'a>>;
}

/// One input, taken apart.
pub trait Parsed: Sync {
    /// The edits of one pass, or `None` after the last pass. Passes that remove parts of the input
    /// come before those that change its values, and coarse passes come before fine ones.
    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>>;

    /// Every valid input of a smaller size, smallest first, if there are at most `most`.
    fn smaller(&self, _most: usize) -> Option<Lazy<'_, Input>> {
        None
    }
}

/// Items that are made one at a time, because they may be large or endless.
pub type Lazy<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

/// Gives a strictly simpler input, or nothing. So a chain of edits always ends.
pub type Edit<'a> = Box<dyn FnOnce() -> Option<Input> + Send + 'a>;

/// The edits that `apply` makes of these descriptions.
pub fn edits_from<'a, Description: Send + 'a>(
    descriptions: impl Iterator<Item = Description> + Send + 'a,
    apply: impl Fn(&Description) -> Option<Input> + Copy + Send + 'a,
) -> Lazy<'a, Edit<'a>> {
    Box::new(descriptions.map(move |description| Box::new(move || apply(&description)) as Edit))
}

/// The format of a problem with no spec and no validator, where nothing could vouch for an edit.
pub struct Opaque;

impl Format for Opaque {
    fn parse<'a>(&'a self, _input: &'a Input) -> Option<Box<dyn Parsed + 'a>> {
        None
    }
}
