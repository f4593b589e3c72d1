//! Starts programs, one at a time, each in a job object. That does the work of a supervising process.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::windows::io::AsHandle;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, IDLE_PRIORITY_CLASS,
};

use super::ending::ending_of;
use super::job::{Job, Process};
use super::streams::{Event, Stream, has_ended};
use super::tools::TOOLS;
use crate::environment;
use crate::invocation::{Invocation, Outcome, Purpose, Usage};
use crate::runner::{Host, lock};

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
    running: Option<Running>,
}

/// It holds the job that is running, if any. It holds `None` once it is cut.
#[derive(Debug)]
pub(crate) struct Switch(Mutex<Option<Weak<Job>>>);

impl Switch {
    pub(crate) fn cut(&self) {
        lock(&self.0).take().and_then(|job| job.upgrade()).inspect(|job| job.stop());
    }

    fn connect(&self, job: &Arc<Job>) {
        match &mut *lock(&self.0) {
            Some(running) => *running = Arc::downgrade(job),
            None => job.stop(),
        }
    }
}

#[derive(Debug)]
struct Running {
    job: Arc<Job>,
    child: Child,
    /// Those that it was seen to have, by their ids.
    processes: BTreeMap<u32, Process>,
    /// Its CPU time so far, and when that was first seen.
    progress: (Duration, Instant),
}

/// The processes of a run at one moment.
#[derive(Default)]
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
        Ok(Self { switch: Arc::new(Switch(Mutex::new(Some(Weak::new())))), running: None })
    }
}

impl Running {
    fn look_for_processes(&mut self) {
        for id in self.job.processes() {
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
        Usage {
            cpu: self.job.cpu().max(self.processes.values().map(Process::cpu).sum()),
            memory_kib,
        }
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

        let (job, mut child) = (Arc::new(Job::new()?), command.spawn()?);
        let processes = Process::open(child.id()).map(|it| (child.id(), it)).into_iter().collect();
        job.adopt(&child).inspect_err(|_| _ = child.kill())?;
        self.switch.connect(&job);
        self.running =
            Some(Running { job, child, processes, progress: (Duration::ZERO, Instant::now()) });
        Ok(())
    }

    fn end_signal(&self) -> Event<'_> {
        Event::of_end(self.running.as_ref().map(|running| running.child.as_handle()))
    }

    fn sample(&mut self) -> Sample {
        let Some(running) = &mut self.running else { return Sample::default() };
        running.look_for_processes();
        let usage = running.usage();
        if usage.cpu > running.progress.0 {
            running.progress = (usage.cpu, Instant::now());
        }
        Sample { usage, has_worked: running.progress.1.elapsed() < LONGEST_STEP }
    }

    fn stop(&mut self) {
        self.running.as_ref().inspect(|running| running.job.stop());
    }

    fn finish(&mut self) -> io::Result<Outcome> {
        let mut running =
            self.running.take().ok_or_else(|| io::Error::other("it has not started"))?;
        let status = running.child.wait()?;
        running.look_for_processes();
        running.job.stop();
        // Until a process has gone, its folder and its files cannot be removed.
        running.processes.values().for_each(|process| _ = has_ended(process.handle(), PATIENCE));
        Ok(Outcome { ending: ending_of(status)?, usage: running.usage() })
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
    let missing = || {
        let advice =
            if name.ends_with("sh") { "; Git for Windows has one in its `bin`" } else { "" };
        io::Error::other(format!("this script needs `{name}`, which is not on PATH{advice}"))
    };
    let mut command = Command::new(TOOLS.find(&(TOOLS.names)(name, b"")).ok_or_else(missing)?);
    command.arg(program);
    Ok(command)
}
