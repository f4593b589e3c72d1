//! The output of `cairn solve`.

use std::io::{self, BufWriter, Seek, Write};

use judge::Error;
use serde::{Serialize, Serializer};
use tempfile::SpooledTempFile;

use super::{print_json, print_plain, print_styled};
use crate::exit::Exit;
use crate::game::{BuiltIn, Explain, explain};

/// Text past this many bytes waits in a temporary file.
const IN_MEMORY: usize = 64 << 20;

/// The answers are held back until the whole input has proved valid.
pub enum Answers<G: Explain> {
    Text { problem: &'static BuiltIn, is_styled: bool, held: BufWriter<SpooledTempFile> },
    Json(Cases<G::Move>),
}

/// `moves` is empty without `--explain`.
pub struct Cases<Move> {
    wins: Vec<bool>,
    moves: Vec<Option<Move>>,
}

impl<Move: Serialize> Serialize for Cases<Move> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Case<'a, Move> {
            first_player_wins: bool,
            #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
            winning_move: Option<&'a Option<Move>>,
        }
        serializer.collect_seq(self.wins.iter().enumerate().map(|(case, &first_player_wins)| {
            Case { first_player_wins, winning_move: self.moves.get(case) }
        }))
    }
}

impl<G: Explain> Answers<G> {
    pub fn new(problem: &'static BuiltIn, json: bool) -> Self {
        if json {
            return Self::Json(Cases { wins: Vec::new(), moves: Vec::new() });
        }
        Self::Text {
            problem,
            is_styled: false,
            held: BufWriter::new(SpooledTempFile::new(IN_MEMORY)),
        }
    }

    pub fn add(&mut self, case: u64, wins: bool) -> Result<(), Error> {
        match self {
            Self::Text { problem, held, .. } => {
                writeln!(held, "{}", problem.answer(case, wins)).map_err(cannot_hold)?;
            }
            Self::Json(cases) => cases.wins.push(wins),
        }
        Ok(())
    }

    /// Explains the case that was added last.
    pub fn explain(
        &mut self,
        position: &G::Position,
        winning_move: Option<G::Move>,
    ) -> Result<(), Error> {
        match self {
            Self::Text { is_styled, held, .. } => {
                *is_styled = true;
                for line in explain::position::<G>(position, winning_move.as_ref()) {
                    writeln!(held, "  {line}").map_err(cannot_hold)?;
                }
            }
            Self::Json(cases) => cases.moves.push(winning_move),
        }
        Ok(())
    }

    /// Prints every answer, or none if solving failed.
    pub fn print(self, solved: Result<(), Error>) -> Result<Exit, Error> {
        #[derive(Serialize)]
        struct Fields<Move: Serialize> {
            cases: Cases<Move>,
        }
        match self {
            Self::Json(mut cases) => {
                if solved.is_err() {
                    cases.wins.clear();
                }
                print_json(Fields { cases }, false, solved.err())
            }
            Self::Text { is_styled, held, .. } => {
                solved?;
                let mut held =
                    held.into_inner().map_err(|error| cannot_hold(error.into_error()))?;
                held.rewind().map_err(cannot_hold)?;
                if is_styled { print_styled(held) } else { print_plain(held) }
                    .map(|()| Exit::Passed)
            }
        }
    }
}

fn cannot_hold(cause: io::Error) -> Error {
    Error::Setup(format!("cannot keep the answers in a temporary file: {cause}"))
}
