//! What is known about a problem's inputs: how to read one, and how to make them.

use engine::{Case, Plan, Proposal};
use judge::Error;
use spec::{Dictionary, Variable};

use super::Evidence;

pub trait Inputs: Sync {
    /// Checks a text from outside cairn, or says why it is no input of the problem.
    fn read(&self, text: Vec<u8>) -> Result<Case, String>;

    /// Why a search should not use `case`, although it can be read and run.
    fn objection(&self, _case: &Case) -> Option<&'static str> {
        None
    }

    /// The bounds that a good set of tests reaches, such as `n = 350`.
    fn bounds(&self) -> Vec<String>;

    /// What the problem promises of an input, beyond what reading one checks.
    fn unchecked(&self) -> &[String] {
        &[]
    }

    /// The cases that every search replays, after those that the user has saved.
    fn samples(&self) -> Vec<Case> {
        Vec::new()
    }

    /// The strategies that follow the replays.
    fn strategies(&self) -> Plan<'_, Evidence>;

    /// Those that follow what the search learns. The `dictionary` is that of the programs.
    fn learning_strategies(&self, _dictionary: Dictionary) -> Plan<'_, Evidence> {
        Vec::new()
    }

    /// Large inputs that a set of tests should have, besides the extreme ones.
    fn typical(&self) -> Result<Vec<Case>, engine::Error> {
        Ok(Vec::new())
    }

    /// What the [levels](Case::levels) of an input measure, if that is more than its size.
    fn variables(&self) -> &[Variable] {
        &[]
    }

    /// Inputs that no search tries. A failure that cannot be edited looks here for a shorter one.
    fn others(&self) -> Vec<Proposal<'_>> {
        Vec::new()
    }

    /// The input with this number that `cairn gen` makes.
    fn generate(&self, index: u64, size: Option<u64>, shape: Option<&str>) -> Result<Case, Error>;

    /// What the user should know about the inputs made so far.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }
}
