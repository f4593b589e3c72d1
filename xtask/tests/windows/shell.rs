//! What PowerShell and cmd leave to a program, and the commands that cairn gives them.

use std::os::windows::process::CommandExt;
use std::process::Command;

use crate::support::Folder;

/// Gives the replay command for a wrong solution with this `name`, as the user of one shell sees it.
fn replay(folder: &Folder, name: &str, is_cmd: bool) -> String {
    folder.write(name, "print(0)").write("brute.py", "print(input())");
    folder.write("input.spec", "x\n1 <= x <= 9\n");
    let mut command = folder.command("stress --seed 1");
    command.arg(name).env_remove("CARGO_MANIFEST_DIR").env_remove("PROMPT");
    command.envs(is_cmd.then_some(("PROMPT", "$P$G")));
    let ran = folder.finish(command.output().unwrap()).exits(1);
    ran.stdout.lines().last().unwrap().trim().to_owned()
}

#[test]
fn a_replay_command_works_in_cmd() {
    let folder = Folder::new();
    for name in ["my sol & more.py", "%OS% $x.py"] {
        let line = replay(&folder, name, true);
        let mut cmd = Command::new("cmd");
        let output = cmd.raw_arg(format!("/s /c \"{line}\"")).current_dir(folder.path("")).output();
        let ran = folder.finish(output.unwrap()).exits(1);
        assert!(ran.stdout.starts_with(&format!("WA {name}: ")), "{line}\n{ran:?}");
    }
}

#[test]
fn a_replay_command_is_quoted_for_powershell() {
    let folder = Folder::new();
    for (name, quoted) in [("my sol.py", r#""my sol.py""#), ("it's $x.py", "'it''s $x.py'")] {
        let line = replay(&folder, name, false);
        assert!(
            line.contains(&format!(r" stress {quoted} --replay counterexamples\input\")),
            "{line}"
        );
    }
}

#[test]
fn a_star_stands_for_files_and_a_report_has_colours_only_where_they_are_wanted() {
    let folder = Folder::new();
    folder.write("all/a.py", "print(1)").write("all/b.py", "print(2)").test("t/1", "", "1");
    let plain = folder.run(r"judge 'all\*' t").exits(1).stdout;
    assert!(plain.contains(r"all\a.py") && plain.contains(r"all\b.py") && !plain.contains('\x1b'));
    let mut command = folder.command(r"judge 'all\b.py' t");
    let coloured = folder.finish(command.env("CLICOLOR_FORCE", "1").output().unwrap());
    assert!(coloured.stdout.contains("\x1b[31m"), "{coloured:?}");
}
