//! Who answers a game's inputs: the built-in solvers against one another, or someone's program.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use judge::{Comparison, Error, Fault, Program, Verdict};
use solver::TooLarge;

use super::{Game, Method};
use crate::search::{Failure, Subject};

/// A program, against `fast`.
pub struct Contestant<'a, G> {
    pub game: &'a G,
    pub program: &'a Program,
}

impl<G: Game> Subject<Vec<G::Position>> for Contestant<'_, G> {
    fn test(&self, cases: &Vec<G::Position>) -> Result<Option<Failure>, Error> {
        let expected =
            self.game.expected(cases).map_err(|refusal| Error::Usage(refusal.to_string()))?;
        Failure::of_program(
            self.program,
            &Comparison::Tokens,
            G::write(cases).as_bytes(),
            Some(expected.into()),
        )
    }
}

/// [`Game::solve`], or a wrong stand-in for it.
pub type Solve<G> =
    fn(Method, &<G as Game>::Position, &mut <G as Game>::Memory) -> Result<bool, TooLarge>;

/// A solver's answer, or its panic's message. `None` if the position is too large for it.
type Answer = Option<Result<bool, String>>;

const METHODS: [Method; 3] = [Method::Fast, Method::Dp, Method::Brute];

/// The built-in solvers, each against the most literal one that can answer.
pub struct Solvers<'a, G: Game> {
    game: &'a G,
    solve: Solve<G>,
    brute_up_to: u64,
    /// One for each thread.
    desks: Vec<Mutex<Desk<G::Memory>>>,
}

/// Aligned so that two threads' desks never share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Desk<Memory> {
    memory: Memory,
    answered: [u64; METHODS.len()],
}

impl<'a, G: Game> Solvers<'a, G> {
    pub fn new(game: &'a G, solve: Solve<G>, brute_up_to: u64) -> Self {
        let desks = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Self { game, solve, brute_up_to, desks }
    }

    /// How many positions each solver has answered.
    pub fn answered(&self) -> Vec<(Method, u64)> {
        let total =
            |at: usize| (0..self.desks.len()).map(|desk| self.desk(desk).answered[at]).sum();
        METHODS.into_iter().zip((0..).map(total)).collect()
    }

    fn desk(&self, thread: usize) -> MutexGuard<'_, Desk<G::Memory>> {
        self.desks[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answers(&self, position: &G::Position, desk: &mut Desk<G::Memory>) -> [Answer; 3] {
        std::array::from_fn(|at| {
            if METHODS[at] == Method::Brute && G::size(position) > self.brute_up_to {
                return None;
            }
            let answer =
                catch_quietly(|| (self.solve)(METHODS[at], position, &mut desk.memory).ok());
            answer.transpose().inspect(|_| desk.answered[at] += 1)
        })
    }

    /// Blames the solver at `wrong` for its answer to the case at `case`.
    fn failure(
        &self,
        cases: &[G::Position],
        case: usize,
        wrong: usize,
        desk: &mut Desk<G::Memory>,
    ) -> Failure {
        let all: Vec<[Answer; 3]> =
            cases.iter().map(|position| self.answers(position, desk)).collect();
        let output_of =
            |at: usize| self.game.output(all.iter().map_while(|answers| answers[at].clone()?.ok()));
        let number = case as u64 + 1;
        let fault = match all[case][wrong].clone() {
            Some(Ok(wins)) => {
                let (expected, found) =
                    (self.game.answer(number, !wins), self.game.answer(number, wins));
                let detail = format!("line {number}: expected `{expected}`, found `{found}`");
                Fault { verdict: Verdict::WrongAnswer, detail }
            }
            panic => {
                let message = panic.and_then(Result::err).unwrap_or_default();
                Fault { verdict: Verdict::RuntimeError, detail: format!("panic: {message}") }
            }
        };
        let others = (0..METHODS.len()).filter(|&at| at != wrong && all[case][at].is_some());
        Failure {
            solver: METHODS[wrong].to_string(),
            fault,
            expected: Some(self.game.output(all.iter().map_while(most_literal)).into()),
            actual: output_of(wrong).into(),
            evidence: others
                .map(|at| (format!("Output of {}", METHODS[at]), output_of(at).into()))
                .collect(),
        }
    }
}

impl<G: Game> Subject<Vec<G::Position>> for Solvers<'_, G> {
    fn test(&self, cases: &Vec<G::Position>) -> Result<Option<Failure>, Error> {
        let desk = &mut self.desk(rayon::current_thread_index().unwrap_or(0));
        for (case, position) in cases.iter().enumerate() {
            let answers = self.answers(position, desk);
            if answers.iter().flatten().count() < 2 {
                let message =
                    "the input is past the limit of dp, so fast has nothing to be compared with";
                return Err(Error::Usage(message.to_owned()));
            }
            let right = most_literal(&answers).map(Ok);
            if let Some(wrong) =
                answers.iter().position(|answer| answer.is_some() && *answer != right)
            {
                return Ok(Some(self.failure(cases, case, wrong, desk)));
            }
        }
        Ok(None)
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
