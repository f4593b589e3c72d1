//! A busy or restricted machine is never taken for a program's fault.

use std::time::Duration;

use judge::{Error, Program, Runner, Workplace};

use crate::support::{build, hurried, shell, tests, verdict, write};

/// Makes `main` leave out `supervise_if_asked`.
pub const FORGETFUL: &str = "FORGETFUL";

tests! {
    a_crash_names_an_inherited_stack_limit after "ulimit -s 4096",
    a_crash_names_an_inherited_address_space_limit after "ulimit -v 4194304",
    a_missing_temporary_folder_is_named after "TMPDIR=/missing",
    // Where the system has no way to set these two up, they are not run.
    a_full_temporary_folder_is_named after r#"unshare -Urm true || exit 0
        exec unshare -Urm sh -c 'mount -t tmpfs -o size=1m none "$TMPDIR" && exec "$0"' "$0""#,
    a_process_limit_is_named after r#"command -v prlimit || exit 0
        [ $(id -u) = 0 ] && as_user='setpriv --ruid=54321 --bounding-set=-all'
        exec $as_user prlimit --nproc=1 "$0""#,
    forgetting_to_supervise_is_an_error after "export FORGETFUL=1",
    sleeping_or_stopping_passes_the_wall_limit,
    waiting_for_a_core_passes_no_limit,
    a_killed_supervisor_is_an_error_and_is_replaced,
}

fn crash() -> String {
    verdict(&shell(&Runner::default(), "kill -SEGV $$", |_| ()).run(&[], b"").unwrap())
}

#[track_caller]
fn setup_error(program: &Program, input: &str) -> String {
    match program.run(&[], input.as_bytes()) {
        Err(Error::Setup(message)) => message,
        other => panic!("{other:?}"),
    }
}

fn a_crash_names_an_inherited_stack_limit() {
    assert_eq!(crash(), "RE signal 11 (SIGSEGV); `ulimit -s` allows only 4 MiB of stack");
}

fn a_crash_names_an_inherited_address_space_limit() {
    assert!(crash().ends_with("; `ulimit -v` allows only 4096 MiB of address space"));
}

fn a_missing_temporary_folder_is_named() {
    let program = build(&Runner::default(), "true", |it| it.workplace = Workplace::Private);
    let message = setup_error(&program, "");
    assert!(message.starts_with("cannot use the temporary folder /missing: "), "{message}");
}

fn a_full_temporary_folder_is_named() {
    let program = build(&Runner::default(), "sh", |it| it.workplace = Workplace::Private);
    let message = setup_error(&program, "head -c 2000000 /dev/zero > scratch 2>&-; true");
    assert!(message.ends_with("no storage space; set TMPDIR to another folder"), "{message}");
}

fn a_process_limit_is_named() {
    let message = setup_error(&build(&Runner::default(), "true", |_| ()), "");
    assert!(message.contains("the limit on processes is reached"), "{message}");
}

fn forgetting_to_supervise_is_an_error() {
    assert!(
        setup_error(&build(&Runner::default(), "true", |_| ()), "").contains("supervise_if_asked")
    );
}

fn sleeping_or_stopping_passes_the_wall_limit() {
    for script in ["sleep 600", "kill -STOP $$"] {
        let run = shell(&Runner::default(), script, hurried).run(&[], b"").unwrap();
        assert_eq!(verdict(&run), "TLE over 1.3 s of wall time");
    }
}

/// The program gives way to a rival on its core, for twice its wall limit.
fn waiting_for_a_core_passes_no_limit() {
    if !cfg!(target_os = "linux") {
        return;
    }
    let source = "#define _GNU_SOURCE
        #include <sched.h>
        #include <time.h>
        int main(int argc, char **argv) {
            cpu_set_t cores;
            sched_getaffinity(0, sizeof cores, &cores);
            for (int core = 0; CPU_COUNT(&cores) > 1; core++) CPU_CLR(core, &cores);
            sched_setaffinity(0, sizeof cores, &cores);
            if (argc == 1) sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
            for (time_t end = time(0) + 3 + argc; time(0) < end;) if (argc == 1) sched_yield();
        }";
    write("spin.c", source);
    let program = build(&Runner::default(), "spin.c", |_| ());
    let [rival, meek] = [20_000, 200].map(|ms| program.with_cpu_limit(Duration::from_millis(ms)));
    std::thread::scope(|scope| {
        scope.spawn(|| rival.run(&["rival".as_ref()], b"").unwrap());
        assert_eq!(verdict(&meek.run(&[], b"").unwrap()), "AC");
    });
}

fn a_killed_supervisor_is_an_error_and_is_replaced() {
    let program = build(&Runner::default(), "sh", |_| ());
    assert!(setup_error(&program, "kill -9 $PPID").contains("was killed"));
    assert_eq!(verdict(&program.run(&[], b"").unwrap()), "AC");
}
