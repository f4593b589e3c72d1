//! Builds one contest program, runs it under limits, and compares its output. It knows no game.
//!
//! This is no sandbox: programs run with the caller's rights.
//!
//! ```
//! use judge::{Comparison, Limits, Program, Runner, Verdict};
//!
//! fn main() -> Result<(), judge::Error> {
//!     judge::supervise_if_asked();
//!
//!     let runner = Runner::default();
//!     let program = Program::prepare(&runner, "cat".as_ref(), Limits::default(), false)?;
//!     let run = program.run(&[], b"1 2\n")?;
//!     let fault = Comparison::Tokens.judge(&run, b"1 2\n", Some(b"1 3\n"))?;
//!     assert_eq!(fault.map(|fault| fault.verdict), Some(Verdict::WrongAnswer));
//!     Ok(())
//! }
//! ```

mod build;
mod compare;
mod error;
mod folder;
mod interact;
mod limits;
mod package;
mod platform;
mod program;
mod run;
mod runner;
mod supervisor;
pub mod text;
mod warm;
mod workplace;

pub use build::is_source;
pub use compare::{CheckerStyle, Comparison, Rules};
pub use error::Error;
pub use folder::{Test, TestFiles, find_inputs, find_tests};
pub use interact::{Dialogue, Interactor, Message, Side};
pub use limits::Limits;
pub use package::{Package, Submission, TestGroup, TimeLimit};
pub use program::{HelperFailure, Options, Program, Workplace};
pub use run::{Fault, Run, Verdict};
pub use runner::Runner;
pub use supervisor::supervise_if_asked;
