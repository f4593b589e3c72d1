//! Builds one contest program, runs it under limits, and compares its output. It knows no game.
//!
//! This is no sandbox: programs run with the caller's rights.
//!
//! ```
//! use judge::{Comparison, Options, Program, Runner, Verdict};
//!
//! fn main() -> Result<(), judge::Error> {
//!     judge::supervise_if_asked();
//!
//!     let runner = Runner::default();
//!     let program = Program::build(&runner, "cat".as_ref(), &Options::default())?;
//!     let run = program.run(&[], b"1 2\n")?;
//!     let fault = Comparison::default().check(&run, b"1 2\n", Some(b"1 3\n"))?;
//!     assert_eq!(fault.map(|fault| fault.verdict), Some(Verdict::WrongAnswer));
//!     Ok(())
//! }
//! ```

mod build;
mod compare;
mod crash;
mod environment;
mod error;
mod folder;
mod interact;
mod invocation;
mod limits;
mod package;
mod platform;
mod program;
mod run;
mod runner;
pub mod text;
mod trace;
mod warm;
mod workplace;

pub use build::{SANITIZERS, SanitizerReport, is_source};
pub use compare::{Checker, CheckerStyle, Comparison, Rules};
pub use error::Error;
pub use folder::{TestFiles, TestFolder, find_inputs, find_samples, write_files};
pub use interact::{Dialogue, Interactor, Message, Side};
pub use limits::Limits;
pub use package::{
    Package, PackageDescription, PackageWriter, RightSolution, Submission, Subtask, TestGroup,
    TimeLimit,
};
pub use platform::{
    END_OF_INPUT, command_line, is_executable, on_interrupt, split_words, supervise_if_asked,
};
pub use program::{BuildHints, HelperFailure, Instrument, Options, Program, Validation, Workplace};
pub use run::{Fault, Run, Verdict};
pub use runner::Runner;
pub use trace::{Sites, Trace};
