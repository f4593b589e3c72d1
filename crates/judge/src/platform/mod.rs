//! All that depends on the system. `unix` and `windows` each give the items listed here.

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod system;
#[cfg(not(target_os = "linux"))]
mod unwatched;

use std::path::{self, Path, PathBuf};

pub(crate) use system::ending::{PROCESS_LIMIT, describe_crash, inherited_limits, is_abort};
pub use system::files::is_executable;
pub(crate) use system::files::{
    Identity, TEMPORARY_VARIABLE, changed_at, disk_of, free_space, identity_of, make_executable,
    make_link, make_private_folder, path_of, plain_path, remove,
};
pub(crate) use system::shell::join_words;
pub use system::shell::{END_OF_INPUT, command_line, on_interrupt, split_words};
pub(crate) use system::streams::{
    Event, Inlet, InputFile, Link, Outlet, Stream, as_text, wait_for,
};
pub use system::supervisor::supervise_if_asked;
pub(crate) use system::supervisor::{Supervisor, Switch};
pub(crate) use system::{FolderWatch, Sample, TOOLS};

/// How programs are built and run on one system.
pub(crate) struct Tools {
    /// The names to look for in the place of a tool's usual one, for a source with this text.
    pub(crate) names: for<'a> fn(&'a str, &[u8]) -> Vec<&'a str>,
    /// Whether a command on `PATH` may only offer to install the tool.
    pub(crate) is_placeholder: fn(&Path) -> bool,
    /// For every build of C and C++.
    pub(crate) c_flags: &'static [&'static str],
    /// Given whether it has the sanitizers, and its stack in MiB.
    pub(crate) c_linking: fn(bool, u64) -> Linking,
    pub(crate) rust_linking: fn(u64) -> Linking,
    pub(crate) sanitizers: Sanitizers,
    /// Why a search of C or C++ is weaker here. `None` if they are traced and have all the sanitizers.
    pub(crate) shortfall: Option<&'static str>,
    pub(crate) warm_runs: WarmRuns,
}

impl Tools {
    /// The absolute path of the first of `names` on `PATH`.
    pub(crate) fn find(&self, names: &[&str]) -> Option<PathBuf> {
        let found = names.iter().filter_map(|name| path::absolute(which::which(name).ok()?).ok());
        found.min_by_key(|path| (self.is_placeholder)(path))
    }
}

/// Sets of flags, which are tried in turn.
pub(crate) type Linking = Vec<Vec<String>>;

/// What watches C and C++ for undefined behaviour.
pub(crate) struct Sanitizers {
    /// For a report.
    pub(crate) name: &'static str,
    pub(crate) flags: &'static [&'static str],
    /// The name and the text of a C file that takes their calls, if the compiler brings none.
    pub(crate) library: Option<(&'static str, &'static str)>,
}

/// Which launchers a system can have. Each allows those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(dead_code, reason = "each system names one")]
pub(crate) enum WarmRuns {
    None,
    InProcess,
    Forked,
}
