//! `cargo xtask dist`: the release archive.

use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::process::Command;
use std::{fs, io};

use clap::CommandFactory;
use clap_complete::Shell;
use judge::Error;

use super::failed;
use crate::cli::Cli;
use crate::report;

pub fn run(checkout: &Path, cairn: &Path) -> Result<(), Error> {
    let name = format!("cairn-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let staging = tempfile::tempdir().map_err(failed)?;
    stage(checkout, cairn, &staging.path().join(&name)).map_err(failed)?;

    let folder = checkout.join("target/dist");
    fs::create_dir_all(&folder).map_err(failed)?;
    let archive = folder.join(format!("{name}.tar.gz"));
    let mut tar = Command::new("tar");
    let status = tar.arg("-czf").arg(&archive).arg(name).current_dir(&staging).status();
    match status.map_err(|cause| failed(format!("cannot run tar: {cause}")))? {
        status if status.success() => {
            report::print_plain(format!("{}\n", archive.display()).as_bytes())
        }
        status => Err(failed(format!("tar failed: {status}"))),
    }
}

fn stage(checkout: &Path, cairn: &Path, root: &Path) -> io::Result<()> {
    let folder = |name| fs::create_dir_all(root.join(name)).map(|()| root.join(name));
    let (completions, man) = (folder("completions")?, folder("man")?);
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Cli::command(), "cairn", &completions)?;
    }
    clap_mangen::generate_to(Cli::command(), man)?;

    fs::copy(cairn, root.join("cairn"))?;
    for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(checkout.join(file), root.join(file))?;
    }
    for name in ["docs", "examples/max-subarray"] {
        let copy = folder(name)?;
        for entry in fs::read_dir(checkout.join(name))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                fs::copy(entry.path(), copy.join(entry.file_name()))?;
            }
        }
    }
    Ok(())
}
