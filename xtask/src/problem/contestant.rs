//! Runs someone's program on a test, and judges what it did.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use judge::{Error, Fault, Message, Program, Run, Verdict};

use super::{
    Answer, Failure, Judging, Mode, Overrun, Reference, Subject, Test, Trial, USES_FILES, quoted,
};

const WAITS: &str = "It was waiting, not computing. In C or C++, a write past the end of an array can \
                     cause that; try --sanitize.";
const COLD_TRIES: u32 = 5;

pub struct Contestant<'a> {
    pub program: Program,
    judging: &'a Judging,
    reference: Option<&'a Reference>,
    /// What it printed first, and whether it has printed anything else since.
    first_output: OnceLock<Vec<u8>>,
    has_varied: AtomicBool,
    /// The first failure of a warm run that no cold run repeated, in words.
    unrepeated: OnceLock<String>,
}

/// A run, with its dialogue if the problem is interactive.
struct Ran {
    run: Run,
    transcript: Option<Vec<Message>>,
}

impl<'a> Contestant<'a> {
    pub fn new(program: Program, judging: &'a Judging) -> Self {
        let (first_output, has_varied, unrepeated) = Default::default();
        Self { program, judging, reference: None, first_output, has_varied, unrepeated }
    }

    /// Has `reference` confirm each answer that the program disagrees with.
    pub(super) fn against(self, reference: Option<&'a Reference>) -> Self {
        Self { reference, ..self }
    }

    /// Whether every output so far was empty. Two silent programs agree, but prove nothing.
    pub fn is_silent(&self) -> bool {
        self.constant_output().is_some_and(|output| output.trim_ascii().is_empty())
    }

    fn constant_output(&self) -> Option<&Vec<u8>> {
        self.first_output.get().filter(|_| !self.has_varied.load(Relaxed))
    }

    /// What casts doubt on a pass.
    pub fn warnings(&self) -> Vec<String> {
        let is_constant = self.constant_output().is_some() && !self.is_silent();
        let constant = (is_constant && self.program.seems_to_use_files()).then(|| {
            format!("`{}` printed the same for every input. {USES_FILES}", self.program.name())
        });
        self.unrepeated.get().cloned().into_iter().chain(constant).collect()
    }

    /// A run in overtime gets the verdict that it would have got under the real limit.
    fn start(&self, test: &Test, mode: Mode) -> Result<Ran, Error> {
        let (limit, input) = (self.program.cpu_limit(), &test.input.text);
        let program = match mode {
            Mode::Quick => &self.program,
            Mode::Cold => &self.program.cold(),
            Mode::Overtime => &self.program.cold().with_cpu_limit(Overrun::CLEAR_MARGIN * limit),
        };
        let (mut run, transcript) = match &self.judging.interactor {
            Some(interactor) => {
                let dialogue = interactor.converse(program, input, test.answer.text())?;
                (dialogue.run, Some(dialogue.transcript))
            }
            None => (program.run(&[], input)?, None),
        };
        if mode == Mode::Overtime && run.cpu > limit {
            let detail = format!("over {} s of CPU time", limit.as_secs_f32());
            run.fault = Some(Fault::new(Verdict::TimeLimit, detail));
        }
        let is_new = *self.first_output.get_or_init(|| run.stdout.clone()) != run.stdout;
        self.has_varied.fetch_or(is_new || transcript.is_some(), Relaxed);
        Ok(Ran { run, transcript })
    }

    /// Whether the output is held against the answer, or given to a checker.
    fn is_compared(&self, answer: &Answer) -> bool {
        match answer {
            Answer::Known(_) => self.judging.interactor.is_none() || self.judging.has_checker(),
            Answer::Absent => self.judging.has_checker(),
            Answer::OutOfReach => false,
        }
    }

    fn fault(&self, test: &Test, answer: &Answer, run: &Run) -> Result<Option<Fault>, Error> {
        if !self.is_compared(answer) {
            return Ok(run.fault.clone());
        }
        self.judging.comparison.check(run, &test.input.text, answer.text())
    }

    fn failure(
        &self,
        test: &Test,
        answer: Answer,
        ran: Ran,
        fault: Fault,
    ) -> Result<Failure, Error> {
        let (Ran { run, transcript }, limit) = (ran, self.program.cpu_limit());
        let is_over = fault.verdict == Verdict::TimeLimit && run.cpu > limit;
        Ok(Failure {
            is_answer_rejected: run.fault.is_none() && self.rejects(&answer, test, &run)?,
            overrun: is_over.then_some(Overrun { limit, used: run.cpu }),
            expected: match answer {
                Answer::Known(text) => Some(text),
                Answer::Absent | Answer::OutOfReach => None,
            },
            actual: run.stdout,
            stderr: run.stderr,
            transcript,
            ..Failure::new(self.program.name(), fault)
        })
    }

    /// Looks for a warm run's fault in cold runs. It tries several, since the bug may be a matter of chance.
    fn seek_cold(
        &self,
        test: &Test,
        answer: &Answer,
        warm: &Fault,
    ) -> Result<(Ran, Option<Fault>), Error> {
        let mut tries = 0;
        loop {
            let ran = self.start(test, Mode::Cold)?;
            if let Some(fault) = self.fault(test, answer, &ran.run)? {
                return Ok((ran, Some(fault)));
            }
            self.program.stay_cold();
            tries += 1;
            if tries == COLD_TRIES {
                let (name, input) = (self.program.name(), quoted(&test.input.text));
                let _ = self.unrepeated.set(format!(
                    "`{name}` got {} ({}) once, on the input\n{input}\nbut never in a new process. \
                     It may depend on chance, or on memory that it never set.",
                    warm.verdict, warm.detail
                ));
                return Ok((ran, None));
            }
        }
    }

    /// Whether the checker would reject the answer itself, had `run` printed it.
    fn rejects(&self, answer: &Answer, test: &Test, run: &Run) -> Result<bool, Error> {
        let Some(text) = answer.text().filter(|_| self.judging.has_checker()) else {
            return Ok(false);
        };
        let mut copied = run.clone();
        copied.stdout = text.to_vec();
        match self.fault(test, answer, &copied) {
            Ok(fault) => Ok(fault.is_some()),
            // An answer file may hold only hints for the checker, and not be an output at all.
            Err(Error::Helper(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Whether the program printed nothing, or prints the same when it is given no input.
    fn ignores_the_streams(&self, failure: &Failure) -> bool {
        let is_same = |run: Run| run.stdout == failure.actual;
        failure.actual.is_empty() || self.program.cold().run(&[], b"").is_ok_and(is_same)
    }
}

impl Subject for Contestant<'_> {
    fn run(&self, test: &Test, mode: Mode) -> Result<Trial, Error> {
        let is_warm = mode == Mode::Quick && self.program.is_warm();
        let (mut ran, mut answer) = (self.start(test, mode)?, test.answer.clone());
        let mut fault = self.fault(test, &answer, &ran.run)?;

        // An answer from a warm reference never counts against the program.
        if let (Some(reference), Some(_), None) = (self.reference, &fault, &ran.run.fault) {
            answer = reference.confirm(test)?;
            if answer != test.answer {
                fault = self.fault(test, &answer, &ran.run)?;
            }
        }
        // Nor does a warm run of the program. Its crashes have been tried cold once already.
        let is_warm_and_wrong = is_warm && ran.run.fault.is_none();
        let suspicion = fault.take_if(|_| is_warm_and_wrong);
        if let Some(suspicion) = suspicion {
            (ran, fault) = self.seek_cold(test, &answer, &suspicion)?;
        }
        let is_checked = self.is_compared(&answer) || ran.transcript.is_some();
        let (cpu, memory_kib) = (ran.run.cpu, ran.run.memory_kib);
        let failure = fault.map(|fault| self.failure(test, answer, ran, fault)).transpose()?;
        let is_repeated = is_warm && self.program.is_warm();
        let failure = failure.map(|failure| Box::new(Failure { is_repeated, ..failure }));
        Ok(Trial { failure, is_checked, cpu, memory_kib })
    }

    fn hints(&self, failure: &Failure) -> Vec<String> {
        if failure.transcript.is_some() {
            return Vec::new();
        }
        let is_wrong = failure.fault.verdict == Verdict::WrongAnswer;
        let answer = failure.expected.as_ref().filter(|_| is_wrong);
        let advice =
            answer.and_then(|answer| self.judging.comparison.advice(&failure.actual, answer));
        let uses_files = self.program.seems_to_use_files() && self.ignores_the_streams(failure);
        let has_waited = failure.is_timeout() && failure.overrun.is_none();
        let guesses = [(uses_files, USES_FILES), (has_waited, WAITS)].into_iter();
        advice.into_iter().chain(guesses.filter(|it| it.0).map(|it| it.1.to_owned())).collect()
    }
}
