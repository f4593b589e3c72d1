//! The output of `cairn validate`.

use judge::Error;

use super::{BAD, GOOD, counted, indented, print_text, safe};
use crate::exit::Exit;

#[derive(Default)]
pub struct Report {
    pub inputs: u64,
    /// Each invalid input's name, and what is wrong with it.
    pub invalid: Vec<String>,
    /// The bounds that no input reaches. They are listed only for a folder.
    pub unreached: Option<Vec<String>>,
}

impl Report {
    pub fn print(&self) -> Result<Exit, Error> {
        let mut text: String = self.invalid.iter().map(|cause| safe(cause) + "\n").collect();
        let inputs = counted(self.inputs, "input");
        text += &match self.invalid.len() {
            0 => format!("{GOOD}Valid{GOOD:#}: {inputs}.\n"),
            invalid => format!("{BAD}Invalid{BAD:#}: {invalid} of {inputs}.\n"),
        };
        text += &match self.unreached.as_deref() {
            None => String::new(),
            Some([]) => "Together, the valid inputs reach every bound.\n".to_owned(),
            Some(bounds) => {
                indented("A stronger set would also have a test with", bounds.iter().map(safe))
            }
        };
        print_text(&text, !self.invalid.is_empty(), None)
    }
}
