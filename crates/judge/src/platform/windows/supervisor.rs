//! Starts programs, one at a time, in a job object. That does the work of a supervising process.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, IDLE_PRIORITY_CLASS,
};

use super::ending::ending_of;
use super::job::{Job, Process};
use super::streams::{Event, Stream, has_ended};
use crate::environment;
use crate::invocation::{Invocation, Outcome, Purpose, Usage};
use crate::runner::Host;

/// A process that has been told to end is waited for this long.
const PATIENCE: Duration = Duration::from_secs(5);
/// CPU time grows in steps of 16 ms. On a busy machine, a program at work may need this long for one.
const LONGEST_STEP: Duration = Duration::from_millis(250);

/// Call this first in `main`. It keeps a program that lacks a DLL from opening a dialogue.
pub fn supervise_if_asked() {
    // SAFETY: it only sets a flag, which children inherit.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS) };
}

#[derive(Debug)]
pub(crate) struct Supervisor {
    pub(crate) switch: Arc<Switch>,
    child: Option<Child>,
    /// Those that this run was seen to have, by their ids.
    processes: BTreeMap<u32, Process>,
    /// The job's CPU time before this run.
    cpu_before: Duration,
    /// This run's CPU time so far, and when that was first seen.
    progress: (Duration, Instant),
}

#[derive(Debug)]
pub(crate) struct Switch {
    job: Job,
    is_cut: AtomicBool,
}

impl Switch {
    pub(crate) fn cut(&self) {
        self.is_cut.store(true, SeqCst);
        self.job.stop();
    }
}

/// The processes of a run at one moment.
pub(crate) struct Sample {
    usage: Usage,
    has_worked: bool,
}

impl Sample {
    pub(crate) fn usage(&self) -> Usage {
        self.usage
    }

    /// Windows does not say, so a run is taken to sleep if its CPU time has stopped growing.
    pub(crate) fn is_runnable(&self) -> bool {
        self.has_worked
    }

    /// Windows does not say, so a deadlock lasts until the wall limit.
    pub(crate) fn is_reading(&self, _pipe: Stream<'_>) -> bool {
        false
    }
}

impl Supervisor {
    /// Nothing outlives this process, so only the runner can remove its temporary folder.
    pub(crate) fn new(_temporary: &Path) -> io::Result<Self> {
        let switch = Arc::new(Switch { job: Job::new()?, is_cut: AtomicBool::new(false) });
        let (child, processes, cpu_before) = Default::default();
        Ok(Self { switch, child, processes, cpu_before, progress: (cpu_before, Instant::now()) })
    }

    fn look_for_processes(&mut self) {
        for id in self.switch.job.processes() {
            if !self.processes.contains_key(&id) {
                self.processes.extend(Process::open(id).map(|process| (id, process)));
            }
        }
    }

    /// The job knows the time of processes that came and went unseen, but no resident memory.
    fn usage(&self) -> Usage {
        let memories = Vec::from_iter(self.processes.values().map(Process::memory_kib));
        let now: u64 = memories.iter().map(|(now, _)| now).sum();
        let memory_kib = memories.iter().map(|&(_, peak)| peak).fold(now, u64::max);
        let of_all = self.switch.job.cpu().saturating_sub(self.cpu_before);
        Usage { cpu: of_all.max(self.processes.values().map(Process::cpu).sum()), memory_kib }
    }
}

impl Host for Supervisor {
    fn start(
        &mut self,
        job: &Invocation,
        [stdin, stdout, stderr]: [Stream<'_>; 3],
    ) -> io::Result<()> {
        let mut command = command_for(&job.program)?;
        environment::clean(&mut command);
        command.args(&job.args).env("PYTHONUTF8", "1").envs(job.env.iter().cloned());
        if let Some(folder) = &job.folder {
            command.current_dir(folder);
        }
        let output = |path| File::options().write(true).open(path);
        command.stdin(File::open(stdin)?).stdout(output(stdout)?).stderr(output(stderr)?);
        let priority = if job.purpose == Purpose::Background { IDLE_PRIORITY_CLASS } else { 0 };
        // In a group of its own it gets no Ctrl-C, which would look like a crash.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | priority);

        (self.cpu_before, self.progress) =
            (self.switch.job.cpu(), (Duration::ZERO, Instant::now()));
        let child = self.child.insert(command.spawn()?);
        self.processes.extend(Process::open(child.id()).map(|process| (child.id(), process)));
        self.switch.job.adopt(child).inspect_err(|_| _ = child.kill())?;
        if self.switch.is_cut.load(SeqCst) {
            self.stop();
        }
        Ok(())
    }

    fn end_signal(&self) -> Event<'_> {
        Event::of_end(self.child.as_ref().map(Child::as_handle))
    }

    fn sample(&mut self) -> Sample {
        self.look_for_processes();
        let usage = self.usage();
        if usage.cpu > self.progress.0 {
            self.progress = (usage.cpu, Instant::now());
        }
        Sample { usage, has_worked: self.progress.1.elapsed() < LONGEST_STEP }
    }

    fn stop(&mut self) {
        self.switch.job.stop();
    }

    fn finish(&mut self) -> io::Result<Outcome> {
        let status =
            self.child.take().ok_or_else(|| io::Error::other("it has not started"))?.wait();
        self.look_for_processes();
        self.stop();
        // Until a process has gone, its folder and its files cannot be removed.
        self.processes.values().for_each(|process| _ = has_ended(process.handle(), PATIENCE));
        let usage = self.usage();
        self.processes.clear();
        Ok(Outcome { ending: ending_of(status?)?, usage })
    }
}

/// Windows does not read `#!` lines, which the scripts of a package have. So the program that such
/// a line names is looked for on `PATH`.
fn command_for(program: &OsStr) -> io::Result<Command> {
    let mut start = Vec::new();
    if Path::new(program).extension().is_none() {
        File::open(program)?.take(256).read_to_end(&mut start)?;
    }
    let Some(line) = start.strip_prefix(b"#!").and_then(|rest| rest.lines().next()) else {
        return Ok(Command::new(program));
    };
    let mut names = line.fields().filter_map(|word| word.rsplit_str("/").next()?.to_str().ok());
    let name = names.find(|name| *name != "env").unwrap_or_default();
    let missing = |_| io::Error::other(format!("it needs `{name}`, which is not on PATH"));
    let mut command = Command::new(which::which(name).map_err(missing)?);
    command.arg(program);
    Ok(command)
}
