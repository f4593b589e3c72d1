//! The output of `cairn solve`.

use std::io::{self, BufWriter, Read, Seek, Write};

use judge::Error;
use serde_json::json;
use tempfile::SpooledTempFile;

use super::{Body, JSON_VERSION, conclude, print_plain, print_styled};
use crate::exit::Exit;
use crate::game::{Game, explain};

/// Output past this waits in a temporary file.
const IN_MEMORY: usize = 64 << 20;

/// Answers held back until the whole input has proved valid.
pub struct Answers {
    json: bool,
    is_styled: bool,
    held: BufWriter<SpooledTempFile>,
}

impl Answers {
    pub fn new(json: bool) -> Self {
        Self { json, is_styled: false, held: BufWriter::new(SpooledTempFile::new(IN_MEMORY)) }
    }

    pub fn add(&mut self, game: &impl Game, case: u64, wins: bool) -> Result<(), Error> {
        if self.json {
            return self.add_json(case, wins, "");
        }
        writeln!(self.held, "{}", game.answer(case, wins)).map_err(cannot_hold)
    }

    pub fn add_explained<G: Game>(
        &mut self,
        game: &G,
        case: u64,
        wins: bool,
        position: &G::Position,
        winning_move: Option<&G::Move>,
    ) -> Result<(), Error> {
        if self.json {
            return self.add_json(case, wins, &format!(r#","move":{}"#, json!(winning_move)));
        }
        self.add(game, case, wins)?;
        self.is_styled = true;
        let lines = explain::position::<G>(position, winning_move);
        lines.iter().try_for_each(|line| writeln!(self.held, "  {line}")).map_err(cannot_hold)
    }

    /// Written piece by piece, since there may be millions.
    fn add_json(&mut self, case: u64, wins: bool, more: &str) -> Result<(), Error> {
        let comma = if case > 1 { "," } else { "" };
        write!(self.held, r#"{comma}{{"first_player_wins":{wins}{more}}}"#).map_err(cannot_hold)
    }

    /// Prints every answer, or none if solving failed.
    pub fn print(self, solved: Result<(), Error>) -> Result<Exit, Error> {
        if let Err(error) = solved {
            let body = if self.json {
                Body::Json(json!({ "cases": [] }))
            } else {
                Body::Text(String::new())
            };
            return conclude(body, false, Some(error));
        }
        let mut held = self.held.into_inner().map_err(|error| cannot_hold(error.into_error()))?;
        held.rewind().map_err(cannot_hold)?;
        if self.json {
            let opening = format!(r#"{{"version":{JSON_VERSION},"cases":["#);
            print_plain(opening.as_bytes().chain(held).chain(&b"]}\n"[..]))?;
        } else if self.is_styled {
            print_styled(held)?;
        } else {
            print_plain(held)?;
        }
        Ok(Exit::Passed)
    }
}

fn cannot_hold(cause: io::Error) -> Error {
    Error::Setup(format!("cannot keep the answers in a temporary file: {cause}"))
}
