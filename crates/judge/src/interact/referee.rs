//! Follows a dialogue to its end, and decides who is to blame.
//!
//! When one side ends, the other often dies of it. The first of these that applies is the verdict:
//! 1. The interactor failed by itself.
//! 2. The interactor rejected, without having seen the end of its input.
//! 3. The solution passed a limit or crashed, or both wait for each other.
//! 4. The interactor's word.
//!
//! A solution that has failed is never made known to the interactor, so whatever the interactor
//! does after that, it does by itself. So it does not matter which of the two ends first.

use std::io;
use std::time::{Duration, Instant};

use super::Dialogue;
use super::channel::Channel;
use super::transcript::{Side, Transcript};
use crate::platform::{self, Sample};
use crate::program::Seat;
use crate::run::Ending;
use crate::runner::{Execution, Ticker};
use crate::{Error, Fault, Run, Verdict};

const SIDES: [Side; 2] = [Side::Solution, Side::Interactor];
const SOLUTION: usize = Side::Solution as usize;
const INTERACTOR: usize = Side::Interactor as usize;

/// A program that has slept this long without a break is not about to go on by itself.
const PATIENCE: Duration = Duration::from_millis(500);
/// How often to look at an interactor whose solution has failed.
const GLANCE: Duration = Duration::from_millis(2);

/// The interactor's message if it rejects, or its own failure.
pub(super) type Word = Result<Option<String>, Error>;

/// Lets the two talk. `read_word` gives the meaning of the interactor's finished run.
pub(super) fn converse(
    solution: &mut Seat<'_>,
    interactor: &mut Seat<'_>,
    read_word: &dyn Fn(Run) -> Word,
) -> Result<Dialogue, Error> {
    let channels = [Channel::new().map_err(broken)?, Channel::new().map_err(broken)?];
    let [queries, replies] = &channels;
    let running = [
        Some(solution.start(replies.listener_end(), queries.speaker_end())?),
        Some(interactor.start(queries.listener_end(), replies.speaker_end())?),
    ];
    let (transcript, silence, deadlock) = Default::default();
    let mut referee =
        Referee { channels, running, transcript, ticker: Ticker::start(), silence, deadlock };

    let (mut run, word) = match referee.next_end()? {
        (Side::Interactor, run) => referee.after_interactor(read_word(run))?,
        (Side::Solution, run) => referee.after_solution(run, read_word)?,
    };
    if let Some(detail) = word {
        run.fault = Some(Fault::new(Verdict::WrongAnswer, detail));
    }
    Ok(Dialogue { run, transcript: referee.transcript.into_messages() })
}

/// Both arrays are indexed by [`Side`], and a channel belongs to its speaker.
struct Referee<'a> {
    channels: [Channel; 2],
    running: [Option<Execution<'a>>; 2],
    transcript: Transcript,
    ticker: Ticker,
    /// How long both have slept, and how long both have waited to read, with no break.
    silence: Duration,
    deadlock: Duration,
}

impl Referee<'_> {
    /// Gives the solution's run, and the rejection that counts against it.
    fn after_interactor(&mut self, word: Word) -> Result<(Run, Option<String>), Error> {
        let rejection = word?;
        match &mut self.running[SOLUTION] {
            Some(solution) if rejection.is_some() => solution.stop(),
            _ => self.channels[INTERACTOR].close().map_err(broken)?,
        }
        Ok((self.next_end()?.1, rejection))
    }

    /// Gives the solution's run, and the rejection that counts against it.
    fn after_solution(
        &mut self,
        run: Run,
        read_word: &dyn Fn(Run) -> Word,
    ) -> Result<(Run, Option<String>), Error> {
        if run.fault.is_none() {
            self.channels[SOLUTION].close().map_err(broken)?;
            return Ok((run, read_word(self.next_end()?.1).map_err(mention_early_end)?));
        }
        if let Some(interactor) = self.end_unless_idle()? {
            return Ok((run, read_word(interactor)?));
        }
        let Some(interactor) = &mut self.running[INTERACTOR] else { return Ok((run, None)) };
        if run.ending == Ending::OverWall {
            // It may have waited for an interactor that hangs. A sound one ends with its input.
            self.channels[SOLUTION].close().map_err(broken)?;
            let interactor = self.next_end()?.1;
            if interactor.ending == Ending::OverWall {
                read_word(interactor)?;
            }
            return Ok((run, None));
        }
        interactor.stop();
        let interactor = self.next_end()?.1;
        let ended_anyway = interactor.exit_code.is_some();
        let word = if ended_anyway { read_word(interactor)? } else { None };
        Ok((run, word))
    }

    /// Passes messages on until a side ends.
    fn next_end(&mut self) -> Result<(Side, Run), Error> {
        loop {
            if let Some(ended) = self.step(false)? {
                return Ok(ended);
            }
        }
    }

    /// Once the solution has failed: the interactor's run, unless it waits rather than ends.
    fn end_unless_idle(&mut self) -> Result<Option<Run>, Error> {
        while self.silence < PATIENCE && self.deadlock.is_zero() {
            if let Some((_, interactor)) = self.step(true)? {
                return Ok(Some(interactor));
            }
        }
        Ok(None)
    }

    /// Waits for something to happen, and deals with it. Gives the side that has ended, if any.
    fn step(&mut self, is_glancing: bool) -> Result<Option<(Side, Run)>, Error> {
        let deadline = if is_glancing { Instant::now() + GLANCE } else { self.ticker.deadline() };
        let [[a, b, c], [d, e, f]] = [SOLUTION, INTERACTOR].map(|side| {
            let signals = self.running[side].as_ref().map(Execution::signals);
            let [end, stderr] = [0, 1].map(|at| Some(signals?[at]));
            [end, stderr, Some(self.channels[side].event())]
        });
        let came = platform::wait_for([a, b, c, d, e, f], deadline).map_err(broken)?;

        // If both have ended, neither has learnt of the other's end. The interactor is first.
        for (side, &[ended, stderr, stdout]) in SIDES.into_iter().zip(came.as_chunks().0).rev() {
            if ended || stdout {
                self.relay(side, ended)?;
            }
            if let Some(execution) = self.running[side as usize].take_if(|_| ended) {
                self.channels[1 - side as usize].abandon();
                return Ok(Some((side, execution.finish(|_| Ok(Vec::new()))?)));
            }
            if let Some(execution) = self.running[side as usize].as_mut().filter(|_| stderr) {
                execution.drain_stderr()?;
            }
        }
        let tick = self.ticker.tick();
        if tick.is_some() || is_glancing && !came.contains(&true) {
            self.look(tick.unwrap_or_default(), is_glancing);
        }
        Ok(None)
    }

    fn relay(&mut self, side: Side, has_ended: bool) -> Result<(), Error> {
        (self.silence, self.deadlock) = Default::default();
        let channel = &mut self.channels[side as usize];
        let record = |bytes: &[u8]| self.transcript.record(side, bytes);
        if has_ended { channel.collect(record) } else { channel.advance(record) }
            .map_err(broken)?;
        if let Some(solution) = &mut self.running[SOLUTION] {
            solution.check_output(self.channels[SOLUTION].bytes());
        }
        Ok(())
    }

    /// Charges `time` if both sleep. Waiting for the other side's work costs neither anything.
    fn look(&mut self, time: Duration, is_glancing: bool) {
        let samples = self.running.each_mut().map(|it| it.as_mut().map(Execution::sample));
        if samples.iter().flatten().any(Sample::is_runnable) {
            (self.silence, self.deadlock) = Default::default();
            return;
        }
        self.silence += time;
        let all_read = [SOLUTION, INTERACTOR].into_iter().all(|side| {
            let stdin = self.channels[1 - side].listener_end();
            samples[side].as_ref().is_none_or(|sample| sample.is_reading(stdin))
        });
        self.deadlock = if all_read { self.deadlock + time.max(GLANCE) } else { Duration::ZERO };
        match &mut self.running {
            [Some(solution), Some(_)] if self.deadlock >= PATIENCE => {
                solution.stop_for(Ending::Deadlock);
            }
            [Some(sleeper), _] => sleeper.charge_sleep(time),
            [None, Some(sleeper)] if !is_glancing => sleeper.charge_sleep(time),
            _ => {}
        }
    }
}

fn broken(cause: io::Error) -> Error {
    Error::cannot("connect the solution and the interactor")(cause)
}

/// A home-made interactor often crashes when its input ends, which hides the solution's own fault.
fn mention_early_end(mut error: Error) -> Error {
    if let Error::Helper(failure) = &mut error {
        failure.remarks += "\nThe solution had already ended by then. If it ended too early, \
                            the interactor should reject it and not crash.";
    }
    error
}
