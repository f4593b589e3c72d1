//! The built-in solvers as an executor, each checked against the most literal one that can answer.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use engine::{Case, Error, Executor, Mode, Outcome};
use judge::{Fault, Runner, Verdict};
use solver::TooLarge;

use super::{BuiltIn, Method, Positions, Rules, values};
use crate::problem::{Evidence, Observation};

pub trait SolverCounts: Executor<Evidence> {
    /// How many positions each solver has answered.
    fn answered(&self) -> Vec<(Method, u64)>;
}

/// [`Rules::solve`], or a wrong stand-in for it.
pub type Solve<G> =
    fn(Method, &<G as Rules>::Position, &mut <G as Rules>::Memory) -> Result<bool, TooLarge>;

/// A solver's answer, or its panic's message. `None` if the position is too large for it.
type Answer = Option<Result<bool, String>>;

const METHODS: [Method; 3] = [Method::Fast, Method::Dp, Method::Brute];

pub struct Solvers<G: Rules> {
    game: &'static BuiltIn,
    solve: Solve<G>,
    brute_up_to: u64,
    runner: Runner,
    threads: Vec<Mutex<PerThread<G::Memory>>>,
}

/// It is aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
struct PerThread<Memory> {
    memory: Memory,
    answered: [u64; METHODS.len()],
}

impl<G: Positions> SolverCounts for Solvers<G> {
    fn answered(&self) -> Vec<(Method, u64)> {
        let threads = 0..self.threads.len();
        let total = |at: usize| threads.clone().map(|thread| self.state(thread).answered[at]).sum();
        METHODS.into_iter().zip((0..).map(total)).collect()
    }
}

impl<G: Rules> Solvers<G> {
    pub fn new(game: &'static BuiltIn, solve: Solve<G>, brute_up_to: u64, runner: Runner) -> Self {
        let threads = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Self { game, solve, brute_up_to, runner, threads }
    }

    fn state(&self, thread: usize) -> MutexGuard<'_, PerThread<G::Memory>> {
        self.threads[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answers(&self, position: &G::Position, state: &mut PerThread<G::Memory>) -> [Answer; 3] {
        std::array::from_fn(|at| {
            if METHODS[at] == Method::Brute && G::size(position) > self.brute_up_to {
                return None;
            }
            let answer =
                catch_quietly(|| (self.solve)(METHODS[at], position, &mut state.memory).ok());
            answer.transpose().inspect(|_| state.answered[at] += 1)
        })
    }

    /// Blames the solver at `wrong` for its answer to the case at `case`.
    fn failure(
        &self,
        cases: &[G::Position],
        case: usize,
        wrong: usize,
        state: &mut PerThread<G::Memory>,
    ) -> Evidence {
        let all: Vec<[Answer; 3]> =
            cases.iter().map(|position| self.answers(position, state)).collect();
        let output_of =
            |at: usize| self.game.output(all.iter().map_while(|answers| answers[at].clone()?.ok()));
        let number = case as u64 + 1;
        let fault = match all[case][wrong].clone() {
            Some(Ok(wins)) => {
                let (expected, found) =
                    (self.game.answer(number, !wins), self.game.answer(number, wins));
                let detail = format!("line {number}: expected `{expected}`, found `{found}`");
                Fault::new(Verdict::WrongAnswer, detail)
            }
            panic => {
                let message = panic.and_then(Result::err).unwrap_or_default();
                Fault::new(Verdict::RuntimeError, format!("panic: {message}"))
            }
        };
        let others = (0..METHODS.len()).filter(|&at| at != wrong && all[case][at].is_some());
        Evidence {
            expected: Some(self.game.output(all.iter().map_while(most_literal)).as_bytes().into()),
            actual: output_of(wrong).into(),
            other_outputs: others
                .map(|at| (METHODS[at].to_string(), output_of(at).into()))
                .collect(),
            ..Evidence::new(&METHODS[wrong].to_string(), fault)
        }
    }

    fn first_failure(&self, cases: &[G::Position]) -> Result<Option<Evidence>, Error> {
        let state = &mut self.state(rayon::current_thread_index().unwrap_or(0));
        for (case, position) in cases.iter().enumerate() {
            let answers = self.answers(position, state);
            if answers.iter().flatten().count() < 2 {
                let message =
                    "the input is past the limit of dp, so fast has nothing to be compared with";
                return Err(Error::Usage(message.to_owned()));
            }
            let right = most_literal(&answers).map(Ok);
            if let Some(wrong) =
                answers.iter().position(|answer| answer.is_some() && *answer != right)
            {
                return Ok(Some(self.failure(cases, case, wrong, state)));
            }
        }
        Ok(None)
    }
}

impl<G: Positions> Executor<Evidence> for Solvers<G> {
    fn run(&self, case: &Case, _mode: Mode) -> Result<Observation, Error> {
        let failure = self.first_failure(values::positions::<G>(case))?;
        Ok(failure.map_or(Outcome::Passed, |evidence| evidence.into_outcome(None)).into())
    }

    fn is_interrupted(&self) -> bool {
        self.runner.is_interrupted()
    }
}

fn most_literal(answers: &[Answer; 3]) -> Option<bool> {
    answers.iter().rev().flatten().flatten().next().copied()
}

/// Turns a panic into its message. It is not printed: shrinking may repeat it a thousand times.
fn catch_quietly<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let loud = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !QUIET.get() {
                loud(panic)
            }
        }));
    });
    QUIET.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    QUIET.set(false);
    result.map_err(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(other) => other.downcast_ref::<&str>().copied().unwrap_or_default().to_owned(),
    })
}
