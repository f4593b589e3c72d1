//! One build that can act as many mutants.

use std::collections::HashSet;
use std::path::Path;

use judge::{Error, Program};
use mutant::Source;

/// A compiler names only its first few errors, so it may take several builds to be rid of them.
const MOST_BUILDS: usize = 6;

pub struct Switch {
    pub program: Program,
    /// The positions of its mutants, in order.
    held: Vec<usize>,
}

impl Switch {
    /// The mutants of a line that the compiler refuses are left out, and need builds of their own.
    pub fn build(original: &Program, source: &Source) -> Result<Option<Self>, Error> {
        let mutants = source.mutants();
        let mut held = Vec::from_iter((0..mutants.len()).filter(|&at| mutants[at].is_switchable()));
        for _ in 0..MOST_BUILDS {
            let before = held.len();
            if before == 0 {
                break;
            }
            let refused = match original.with_source(&source.switchable(&held)) {
                Ok(program) => return Ok(Some(Self { program, held })),
                Err(Error::Compile(message)) => lines_in(&message),
                Err(error) => return Err(error),
            };
            held.retain(|&at| !refused.contains(&mutants[at].line));
            if held.len() == before {
                break;
            }
        }
        Ok(None)
    }

    pub fn holds(&self, position: usize) -> bool {
        self.held.binary_search(&position).is_ok()
    }

    /// The same, with its time limit times `factor`.
    pub fn slowed_by(&self, factor: f64) -> Self {
        let program = self.program.with_cpu_limit(self.program.cpu_limit().mul_f64(factor));
        Self { program, held: self.held.clone() }
    }
}

/// `program` as the mutant at `position`, with a name that no other has. A build that holds only
/// that mutant ignores the variable.
pub fn as_mutant(program: &Program, position: usize) -> Program {
    let number = (position + 1).to_string();
    program.with_variable(format!("mutant {number}"), (mutant::VARIABLE, number))
}

/// The lines that a compiler's messages start with, as in `./sol.cpp:12:5: error`.
fn lines_in(message: &str) -> HashSet<usize> {
    let own =
        message.lines().filter(|line| !line.starts_with(' ') && !Path::new(line).is_absolute());
    own.filter_map(|line| line.split(':').nth(1)?.parse().ok()).collect()
}
