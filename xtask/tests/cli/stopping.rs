//! Nothing is left running, however a run or cairn itself ends.

use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::support::{Folder, Ran, wait_until};

/// Leaves one sleeper in its process group and, where `setsid` exists, one outside it.
const LEAVE_CHILDREN: &str = "cd \"$HERE\"
sleep 600 & echo $! >> pids
if command -v setsid > /dev/null; then setsid sleep 600 & echo $! >> pids; fi";

fn any_child_is_alive(folder: &Folder) -> bool {
    let pids = folder.read("pids");
    assert!(!pids.is_empty());
    pids.lines().any(|pid| test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_ok())
}

/// Signals cairn once its program has made the file `ready`.
fn signalled(folder: &Folder, arguments: &str, signal: Signal) -> Ran {
    let mut command = folder.command(arguments);
    let cairn: Child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until(|| folder.path("ready").exists());
    kill_process(Pid::from_child(&cairn), signal).unwrap();
    folder.finish(cairn.wait_with_output().unwrap())
}

#[test]
fn a_wrapper_s_children_end_with_it() {
    let folder = Folder::new();
    folder.script("wrapper", &format!("{LEAVE_CHILDREN}\necho ok")).test("t/1", "", "ok");
    folder.run("judge ./wrapper t").exits(0);
    assert!(!any_child_is_alive(&folder));
}

#[test]
fn a_signal_stops_everything() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        for command in
            ["judge ./wrapper t", "stress pebble ./wrapper", "stress custom cat --gen ./wrapper"]
        {
            let folder = Folder::new();
            folder
                .script("wrapper", &format!("{LEAVE_CHILDREN}\ntouch ready; wait"))
                .test("t/1", "", "");
            let ran = signalled(&folder, &format!("{command} --time-limit 100 --json"), signal);
            if signal != Signal::KILL {
                assert_eq!(ran.exits(130).json()["status"], "interrupted");
            }
            // The supervisors hold stderr open, so they have finished too.
            assert!(!any_child_is_alive(&folder));
        }
    }
}

#[test]
fn the_best_failure_so_far_outlives_any_signal() {
    for signal in [Signal::INT, Signal::HUP, Signal::KILL] {
        let folder = Folder::new();
        let hang = r#"[ $n -lt 100 ] && touch "$HERE/ready" && sleep 600"#;
        folder.script("sol", &format!("read n k; [ $n -lt 50 ] && exit 0; {hang}; exit 1"));
        folder.write("long.txt", format!("300 1 {}", "C".repeat(300)));
        let command = "stress pebble ./sol --shrink long.txt --jobs 1 --time-limit 100";
        let ran = signalled(&folder, command, signal).says("found a failure (RE, size 300)");

        let [input, _answer] = &folder.list("counterexamples/pebble")[..] else {
            panic!("{ran:?}")
        };
        let saved = folder.read(&format!("counterexamples/pebble/{input}"));
        assert_eq!(saved, format!("150 1\n{}\n", "C".repeat(150)));
        if signal == Signal::INT {
            assert!(ran.exits(130).stdout.contains("only partly shrunk"));
        }
    }
}

#[test]
fn ctrl_c_keeps_a_failure_that_was_waiting_for_a_slower_case() {
    let folder = Folder::new();
    folder.write("counterexamples/echo/1.in", "slow").write("counterexamples/echo/2.in", "wrong");
    // The rejection is the last step of the second case, and its file goes once cairn has it.
    folder.script("check", r#"cd "$HERE"; echo "$1" > judged.tmp; mv judged.tmp judged; exit 1"#);
    folder.script("sol", "cd \"$HERE\"; grep -q wrong && exit; until [ -s judged ] && [ ! -e \"$(cat judged)\" ]; do sleep 0.01; done; touch ready; sleep 600");
    let command =
        "stress custom ./sol --gen echo --checker ./check --jobs 2 --time-limit 100 --json";
    assert_eq!(
        signalled(&folder, command, Signal::INT).exits(130).json()["counterexample"]["input"],
        "wrong"
    );
}

#[test]
fn ctrl_c_while_a_suite_shrinks_saves_the_failure() {
    let folder = Folder::new();
    folder.script("sol", r#"read x; [ "$x" = "7 7" ] && exit 1; touch "$HERE/ready"; sleep 600"#);
    let helpers = "--gen 'sh -c \"echo 7 7\"' --ref cat --validator true --time-limit 100";
    let ran = signalled(&folder, &format!("suite custom ./sol {helpers} --out t"), Signal::INT);
    ran.exits(130).says("saved the failure as counterexamples/");
}
