//! What a scratch folder needs a Unix shell for.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use crate::support::{Folder, repository};

impl Folder {
    pub fn script(&self, name: &str, body: &str) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        // A child writes it. If this process did, a sibling test's fork could inherit the open
        // file, and running the script would fail as "text file busy".
        let mut write = Command::new("sh");
        write
            .args(["-c", r#"printf '#!/bin/sh\n%s\n' "$1" > "$0""#])
            .arg(self.path(name))
            .arg(body);
        assert!(write.status().unwrap().success());
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    /// Copies everything in `source` here.
    pub fn copy_all(&self, source: &Path) -> &Self {
        assert!(
            Command::new("cp")
                .arg("-R")
                .arg(source.join("."))
                .arg(self.path(""))
                .status()
                .unwrap()
                .success()
        );
        self
    }

    /// Copies a folder of `examples` here, without what the README's first command saves in it.
    pub fn copy_example(&self, name: &str) -> &Self {
        self.copy_all(&repository().join("examples").join(name));
        let saved = self.path("counterexamples");
        if saved.exists() {
            fs::remove_dir_all(saved).unwrap();
        }
        self
    }
}
