//! Follows one run from its start to its verdict, and holds it to the output and wall limits.
//!
//! Wall time is CPU time plus the time that the program is seen to sleep. So a wait for a core
//! costs it nothing, however busy the machine is.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::capture::{Capture, Ends, PREVIEW_BYTES};
use super::surroundings::{self, cannot_use_temporary_folder};
use crate::build::Built;
use crate::invocation::{Invocation, Outcome, Usage};
use crate::platform::{self, Event, InputFile, Sample, Stream, as_text};
use crate::run::Ending;
use crate::{Error, Run};

/// Waking for every small write costs more than the write. So at the start, and after a trickle of
/// output, the pipes are left to fill for a moment.
const NAP: Duration = Duration::from_millis(1);
const TRICKLE_BYTES: u64 = 1024;

/// Where runs take place, one at a time.
pub(crate) trait Host {
    /// The streams are stdin, stdout and stderr. They must stay open until the run has ended.
    fn start(&mut self, job: &Invocation, streams: [Stream<'_>; 3]) -> io::Result<()>;
    /// Comes when the run has ended.
    fn end_signal(&self) -> Event<'_>;
    fn sample(&mut self) -> Sample;
    /// Makes the run end soon.
    fn stop(&mut self);
    /// Waits for the end.
    fn finish(&mut self) -> io::Result<Outcome>;
}

/// A file that takes the place of stdout.
pub(crate) struct OutputFile {
    pub(crate) path: PathBuf,
    /// Whether stdout counts if the run writes nothing there.
    pub(crate) is_optional: bool,
}

/// Says when it is time for another look at a run.
pub(crate) struct Ticker(Instant);

impl Ticker {
    const INTERVAL: Duration = Duration::from_millis(50);

    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn deadline(&self) -> Instant {
        self.0 + Self::INTERVAL
    }

    /// If a look is due, the time that it stands for. That has a cap, because one look says
    /// nothing about a long gap, such as when this process was suspended.
    pub(crate) fn tick(&mut self) -> Option<Duration> {
        let gap = Some(self.0.elapsed()).filter(|gap| *gap >= Self::INTERVAL)?;
        self.0 += gap;
        Some(gap.min(5 * Self::INTERVAL))
    }
}

/// One run of a job.
pub(crate) struct Execution<'a> {
    host: &'a mut dyn Host,
    job: &'a Invocation,
    built: Option<&'a Built>,
    stderr: Capture<Ends>,
    /// A host's processes may have worked before this run, so time counts from the first sample.
    cpu_at_first: Option<Duration>,
    seen: Usage,
    slept: Duration,
    stopped_for: Option<Ending>,
}

impl<'a> Execution<'a> {
    /// `built` knows what the program's own words on stderr mean.
    pub(crate) fn new(
        host: &'a mut dyn Host,
        job: &'a Invocation,
        built: Option<&'a Built>,
    ) -> Result<Self, Error> {
        let stderr = Capture::new(Ends::default()).map_err(cannot_run(job))?;
        let (cpu_at_first, seen, slept, stopped_for) = Default::default();
        Ok(Self { host, job, built, stderr, cpu_at_first, seen, slept, stopped_for })
    }

    /// Starts it on streams that the caller looks after.
    pub(crate) fn start(&mut self, stdin: Stream<'_>, stdout: Stream<'_>) -> Result<(), Error> {
        let streams = [stdin, stdout, self.stderr.pipe.stream()];
        self.host.start(self.job, streams).map_err(cannot_run(self.job))
    }

    /// The first comes when it is time to `finish`, and the second to `drain_stderr`.
    pub(crate) fn signals(&self) -> [Event<'_>; 2] {
        [self.host.end_signal(), self.stderr.pipe.event()]
    }

    pub(crate) fn drain_stderr(&mut self) -> Result<(), Error> {
        self.stderr.drain().map_err(cannot_run(self.job))?;
        if self.job.limits.limits_stderr {
            self.check_output(self.stderr.bytes);
        }
        Ok(())
    }

    /// Stops it if one of its outputs may not have this many bytes.
    pub(crate) fn check_output(&mut self, bytes: u64) {
        if bytes > self.job.limits.output_bytes() {
            self.stop_for(Ending::OverOutput);
        }
    }

    /// Looks at its processes, and stops it if they use too much.
    pub(crate) fn sample(&mut self) -> Sample {
        let sample = self.host.sample();
        let usage = sample.usage();
        let cpu = usage.cpu.saturating_sub(*self.cpu_at_first.get_or_insert(usage.cpu));
        self.seen = self.seen.max(Usage { cpu, ..usage });
        if let Some(limit) = self.job.limits.passed_by(self.seen) {
            self.stop_for(limit);
        }
        sample
    }

    /// Counts `time` as slept, and stops it if that passes the wall limit.
    pub(crate) fn charge_sleep(&mut self, time: Duration) {
        self.slept += time;
        if self.slept + self.seen.cpu > self.job.limits.wall() {
            self.stop_for(Ending::OverWall);
        }
    }

    pub(crate) fn stop(&mut self) {
        self.host.stop();
    }

    /// Stops it, and makes `reason` its fault.
    pub(crate) fn stop_for(&mut self, reason: Ending) {
        if self.stopped_for.is_none() {
            self.stop();
        }
        self.stopped_for = Some(self.stopped_for.map_or(reason, |earlier| earlier.min(reason)));
    }

    /// Waits for the end. `stdout` gives at most so many bytes of the output.
    pub(crate) fn finish(
        mut self,
        stdout: impl FnOnce(u64) -> io::Result<Vec<u8>>,
    ) -> Result<Run, Error> {
        let Outcome { ending, usage } = self.host.finish().map_err(cannot_run(self.job))?;
        self.drain_stderr()?;
        let (usage, limits) = (usage.max(self.seen), self.job.limits);
        let passed = [self.stopped_for, limits.passed_by(usage)].into_iter().flatten().min();
        let ending = passed.unwrap_or(ending);
        let wanted = if passed.is_some() { PREVIEW_BYTES } else { u64::MAX };
        let mut run = Run {
            fault: ending.fault(limits),
            exit_code: if let Ending::Exited(code) = ending { Some(code) } else { None },
            stdout: stdout(wanted).map_err(cannot_use_temporary_folder)?,
            stderr: self.stderr.sink.into_bytes(),
            cpu: usage.cpu,
            memory_kib: usage.memory_kib,
            sanitizer_report: None,
            trace: None,
            compared_fill_at: Vec::new(),
            ending,
        };
        self.built.map_or(Ok(()), |built| built.amend(&mut run))?;
        surroundings::name_inherited_limits(&mut run, limits);
        surroundings::require_resources(&run, self.job).map(|()| run)
    }

    /// The whole run, on `input`. If there is an `output_file`, it takes the place of stdout.
    pub(crate) fn run_to_end(
        mut self,
        input: &[u8],
        output_file: Option<&OutputFile>,
    ) -> Result<Run, Error> {
        let cannot_run = cannot_run(self.job);
        let stdin = InputFile::new(input).map_err(&cannot_run)?;
        let mut stdout = Capture::spooled().map_err(&cannot_run)?;
        self.start(stdin.stream(), stdout.pipe.stream())?;

        let mut ticker = Ticker::start();
        let mut is_napping = true;
        loop {
            let [end, stderr] = self.signals().map(Some);
            let [ended, has_stderr, has_stdout] = if is_napping {
                platform::wait_for([end], Instant::now() + NAP).map(|[end]| [end, true, true])
            } else {
                platform::wait_for([end, stderr, Some(stdout.pipe.event())], ticker.deadline())
            }
            .map_err(&cannot_run)?;
            let before = stdout.bytes + self.stderr.bytes;
            if has_stdout || ended {
                stdout.drain().map_err(cannot_use_temporary_folder)?;
            }
            let file = output_file.and_then(|file| file.path.metadata().ok());
            let in_file = file.map_or(0, |file| file.len());
            self.check_output(in_file.max(stdout.bytes));
            if ended {
                let output_file = output_file.filter(|it| !it.is_optional || in_file > 0);
                return self.finish(|at_most| match output_file {
                    Some(file) => read_output(&file.path, at_most),
                    None => stdout.into_bytes(at_most),
                });
            }
            if has_stderr {
                self.drain_stderr()?;
            }
            is_napping = (1..TRICKLE_BYTES).contains(&(stdout.bytes + self.stderr.bytes - before));
            if let Some(time) = ticker.tick().filter(|_| !self.sample().is_runnable()) {
                self.charge_sleep(time);
            }
        }
    }
}

/// A program that leaves no such file, or one that cannot be opened, has written nothing.
fn read_output(path: &Path, at_most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(Ok(file)) = path.is_file().then(|| File::open(path)) {
        file.take(at_most).read_to_end(&mut bytes)?;
    }
    Ok(as_text(bytes))
}

fn cannot_run(job: &Invocation) -> impl Fn(io::Error) -> Error {
    |cause| Error::Setup(format!("cannot run {}: {cause}", job.program.display()))
}
