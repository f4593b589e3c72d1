//! `cargo xtask dist`: the release archive.

use std::env::consts::{ARCH, EXE_EXTENSION, OS};
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use clap::CommandFactory;
use clap_complete::Shell;
use judge::Error;

use super::{copy_tree, failed};
use crate::cli::Cli;
use crate::report;

pub fn run(checkout: &Path) -> Result<(), Error> {
    let name = format!("cairn-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let staging = tempfile::tempdir().map_err(failed)?;
    // This executable holds the tasks, so the archive gets one that is built as users build it.
    let mut install = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    install.args(["install", "--locked", "--path", "xtask", "--root"]).arg(staging.path());
    // Windows would refuse to build over the executable that is running.
    succeed(install.args(["--target-dir", "target/dist-build"]).current_dir(checkout))?;
    let cairn = staging.path().join("bin/cairn").with_extension(EXE_EXTENSION);
    stage(checkout, &cairn, &staging.path().join(&name)).map_err(failed)?;

    let folder = checkout.join("target/dist");
    fs::create_dir_all(&folder).map_err(failed)?;
    let archive = folder.join(format!("{name}.tar.gz"));
    // GNU's tar would take the drive in a path for the name of another machine.
    let file = fs::File::create(&archive).map_err(failed)?;
    succeed(Command::new("tar").args(["-czf", "-", &name]).current_dir(&staging).stdout(file))?;
    report::print_plain(format!("{}\n", archive.display()).as_bytes())
}

fn succeed(command: &mut Command) -> Result<(), Error> {
    let name = command.get_program().display().to_string();
    match command.status().map_err(|cause| failed(format!("cannot run {name}: {cause}")))? {
        status if status.success() => Ok(()),
        status => Err(failed(format!("{name} failed: {status}"))),
    }
}

fn stage(checkout: &Path, cairn: &Path, root: &Path) -> io::Result<()> {
    let folder = |name| fs::create_dir_all(root.join(name)).map(|()| root.join(name));
    let (completions, man) = (folder("completions")?, folder("man")?);
    for shell in [Shell::Bash, Shell::Fish, Shell::PowerShell, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Cli::command(), "cairn", &completions)?;
    }
    clap_mangen::generate_to(Cli::command(), man)?;

    fs::copy(cairn, root.join("cairn").with_extension(EXE_EXTENSION))?;
    for file in ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(checkout.join(file), root.join(file))?;
    }
    ["docs", "examples"]
        .iter()
        .try_for_each(|name| copy_tree(&checkout.join(name), &root.join(name)))
}
