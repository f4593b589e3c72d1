//! Drafts a spec from a problem's statement. It opens no file and uses no network.
//!
//! ```
//! let text = "Input\nThe only line contains an integer n (1 ≤ n ≤ 10^9).\nOutput\nPrint n.";
//! let draft = statement::draft(text, Vec::new())?;
//! assert!(draft.missing.is_none() && draft.spec.contains("1 <= n <= 10^9"));
//! # Ok::<(), statement::Unreadable>(())
//! ```
//!
//! `page` finds the sections and `token` cuts them up. `layout` reads which values there are, and
//! `grammar` what is said of them. `fact` puts that in a spec's terms, and `draft` holds it to the
//! samples. `infer` needs only samples.

mod draft;
mod fact;
mod formula;
mod grammar;
pub mod infer;
mod judging;
mod layout;
mod page;
mod reading;
mod token;

pub use draft::UNFINISHED;
pub use judging::Judging;
pub use page::Sample;

use page::{Page, Paragraph};

/// The size of the largest statement that is read.
pub const MOST_BYTES: usize = 4 << 20;
/// The most text that its Input section and its constraints may have, and its story.
const MOST_ABOUT_INPUT: usize = 12_000;
const MOST_STORY: usize = 60_000;

/// What a statement gave.
#[derive(Debug)]
pub struct Draft {
    /// The text of a spec.
    pub spec: String,
    /// What keeps the spec from being finished. If there is nothing, it accepts every sample.
    pub missing: Option<String>,
    /// Those of the statement, or those that were given with it.
    pub samples: Vec<Sample>,
    /// How solutions are judged.
    pub judging: Judging,
    /// What the user should know about how the text was read.
    pub notes: Vec<String>,
}

/// Why a text is not taken as a statement.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// The text has more than [`MOST_BYTES`], or one of its sections is far too long.
    #[error("it is too long for one problem's statement; save only that part of the page")]
    TooLong,
    /// There is no text.
    #[error("it is empty")]
    Empty,
    /// No heading was found that says where the input is described.
    #[error("it has no section with the heading Input; paste the whole statement, in English")]
    NoInput,
    /// It holds several problems.
    #[error("it holds several problems; save the page of only one")]
    SeveralProblems,
}

/// Reads a web page, Markdown with LaTeX, or pasted text. Any `samples` take the place of its own.
pub fn draft(text: &str, samples: Vec<Sample>) -> Result<Draft, Unreadable> {
    if text.trim().is_empty() {
        return Err(Unreadable::Empty);
    }
    let mut page = Some(text)
        .filter(|it| it.len() <= MOST_BYTES)
        .and_then(Page::of)
        .ok_or(Unreadable::TooLong)?;
    let length =
        |paragraphs: &[Paragraph]| paragraphs.iter().map(|it| it.text().len() + 1).sum::<usize>();
    if page.has_several_problems {
        return Err(Unreadable::SeveralProblems);
    }
    if length(&page.input) + length(&page.constraints) > MOST_ABOUT_INPUT
        || length(&page.legend) + length(&page.output) + length(&page.afterword) > MOST_STORY
    {
        return Err(Unreadable::TooLong);
    }
    let judging = Judging::of(&page);
    if page.input.is_empty() && !judging.is_interactive {
        return Err(Unreadable::NoInput);
    }
    // The samples of an interactive problem are dialogues.
    if judging.is_interactive || !samples.is_empty() {
        page.samples = samples;
    }
    let draft::Checked { spec, mut missing, .. } = draft::best(&page);
    if judging.is_interactive {
        missing = Some(
            "the values that the judge keeps to itself, as the problem is interactive".to_owned(),
        );
    }
    Ok(Draft { spec, missing, samples: page.samples, judging, notes: page.notes })
}
