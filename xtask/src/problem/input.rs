//! One input, and the test that it becomes once its answer is known.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// All that a program reads in one run.
#[derive(Debug, Clone)]
pub struct Input {
    pub text: Vec<u8>,
    /// Its pebbles, its stones, or its values.
    pub size: u64,
    pub origin: Origin,
    pub need: Need,
}

impl Input {
    pub fn new(text: impl Into<Vec<u8>>, size: u64) -> Self {
        Self { text: text.into(), size, origin: Origin::Cairn, need: Need::Required }
    }

    /// An input of unknown format. A number counts as one value, and so does each other letter.
    pub fn of_text(text: Vec<u8>) -> Self {
        let is_number = |word: &[u8]| {
            word.len() <= 40 && word.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.'))
        };
        let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let size = words.map(|word| if is_number(word) { 1 } else { word.len() as u64 }).sum();
        Self::new(text, size)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// cairn generated or edited it.
    Cairn,
    /// The user's generator printed it when it was given this seed.
    Generator { seed: u64 },
    /// The user named this file.
    File(PathBuf),
    /// An earlier search saved it in this file.
    Saved(PathBuf),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cairn => f.write_str("an input that cairn made"),
            Self::Generator { seed } => {
                write!(f, "the input that the generator printed when given seed {seed}")
            }
            Self::File(path) | Self::Saved(path) => write!(f, "the input in {}", path.display()),
        }
    }
}

/// How hard to try for an input's answer. A brute force cannot answer every valid input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// A reference that cannot answer is broken.
    Required,
    /// The reference gets this much CPU time. If it fails, the input runs without an answer.
    Within(Duration),
    /// The input runs without an answer, for crashes and limits only.
    Skipped,
}

impl Need {
    /// The same, but the reference may take all its time.
    pub fn without_hurry(self) -> Self {
        if self == Self::Required { self } else { Self::Within(Duration::MAX) }
    }
}

/// Why a text is not an input of the problem.
#[derive(Debug, Clone)]
pub struct Invalid(pub String);

/// A valid input with its answer. It is made once, and then run any number of times.
#[derive(Debug)]
pub struct Test {
    pub input: Input,
    pub answer: Answer,
    /// The longest CPU time that the validator or the reference took on it.
    pub helper_time: Duration,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Known(Arc<[u8]>),
    /// The problem has no reference. A checker may still judge the output.
    Absent,
    /// The input is too much for the reference, so nothing can judge the output.
    OutOfReach,
}

impl Answer {
    pub fn text(&self) -> Option<&[u8]> {
        match self {
            Self::Known(text) => Some(text),
            Self::Absent | Self::OutOfReach => None,
        }
    }
}
