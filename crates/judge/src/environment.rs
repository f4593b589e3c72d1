//! Keeps the settings of the user's shell from changing how a program behaves.

use std::process::Command;

/// How the names begin of the variables that a runtime obeys. `PYTHONUNBUFFERED` hides a missing
/// flush, for example, and `FORCE_COLOR` disguises a traceback.
const SETTINGS: &str = "PYTHON PYPY FORCE_COLOR CLICOLOR JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA \
    JAVA_OPTS NODE_ RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_MIN_STACK GOGC GODEBUG GOMAXPROCS \
    GOMEMLIMIT GOTRACEBACK GOFLAGS RUBYOPT PERL5OPT PERLIO MALLOC_ Malloc GLIBC_TUNABLES GLIBCXX_ \
    LD_PRELOAD _STDBUF_ ASAN_OPTIONS UBSAN_OPTIONS LSAN_OPTIONS LANGUAGE CAIRN_WARM \
    CAIRN_MUTANT";

/// These only say where libraries are, so they stay.
pub(crate) const LIBRARY_PATHS: [&str; 5] =
    ["PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "NODE_PATH", "CLASSPATH"];

pub(crate) fn clean(command: &mut Command) {
    for (name, _) in std::env::vars_os() {
        let is_setting = |start: &str| name.as_encoded_bytes().starts_with(start.as_bytes());
        if SETTINGS.split(' ').any(is_setting) && !LIBRARY_PATHS.iter().any(|kept| name == *kept) {
            command.env_remove(name);
        }
    }
    // Messages are then English and decimals have a point. The JVM and PyPy also need UTF-8 to
    // open a path that is not ASCII.
    command.env("LC_ALL", "C.UTF-8");
}
