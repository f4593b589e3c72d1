//! A build is reused exactly as long as it is still right.

use std::fs;
use std::path::PathBuf;

use crate::building::{expecting, run_with};
use crate::support::Folder;

const PRINTS_VALUE: &str =
    "#include <stdio.h>\n#include \"value.h\"\nint main(void) { printf(\"%d\", VALUE); }";

/// The files with this name in the builds of the folder's own cache.
fn cached(folder: &Folder, name: &str) -> Vec<PathBuf> {
    let builds = fs::read_dir(folder.path("cache/cairn")).unwrap();
    builds.map(|build| build.unwrap().path().join(name)).filter(|file| file.exists()).collect()
}

#[test]
fn a_build_is_reused_until_the_source_a_header_or_the_flags_change() {
    let folder = expecting("1");
    folder.script("counting-cc", r#"case "$*" in *sol.c*) echo >> "$BUILDS"; esac; exec cc "$@""#);
    let source =
        "#include <stdio.h>\n#include \"my lib.h\"\nint main(void) { printf(\"%d\", VALUE); }";
    folder.write("src/-sol.c", source).write("src/my lib.h", "#define VALUE 1").write("builds", "");
    let builds_after = |flags: &str, code| {
        let variables = [
            ("CC", "./counting-cc".as_ref()),
            ("BUILDS", &*folder.path("builds")),
            ("XDG_CACHE_HOME", &folder.path("cache")),
        ];
        run_with(&folder, &format!("judge src/-sol.c t {flags}"), &variables).exits(code);
        folder.read("builds").len()
    };
    assert_eq!([builds_after("", 0), builds_after("", 0)], [1, 1]);
    folder.write("src/my lib.h", "#define VALUE 2");
    assert_eq!(builds_after("", 1), 2);
    folder.write("src/-sol.c", source.replace("VALUE", "VALUE - 1"));
    assert_eq!([builds_after("", 0), builds_after("--sanitize", 0)], [3, 5]);
}

#[test]
fn a_cache_that_cannot_be_written_is_done_without() {
    let folder = expecting("");
    folder.write("sol.c", "int main(void) {}");
    run_with(&folder, "judge sol.c t", &[("XDG_CACHE_HOME", &folder.path("sol.c"))]).exits(0);
}

#[test]
fn a_header_is_watched_wherever_it_is_found_and_wherever_it_could_be() {
    for variable in ["CFLAGS", "C_INCLUDE_PATH"] {
        let folder = expecting("1");
        let [first, second] = ["new", "library"].map(|name| folder.path(name));
        let value = PathBuf::from(match variable {
            "CFLAGS" => format!("-isystem '{}' -isystem '{}'", first.display(), second.display()),
            _ => format!("{}:{}", first.display(), second.display()),
        });
        let variables = [(variable, &*value), ("XDG_CACHE_HOME", &folder.path("cache"))];
        folder.write("sol.c", PRINTS_VALUE);
        for (header, value) in [("library/", 1), ("library/", 2), ("new/", 1), ("", 2)] {
            folder.write(&format!("{header}value.h"), format!("#define VALUE {value}"));
            run_with(&folder, "judge sol.c t", &variables).exits(value - 1);
        }
    }
}

#[test]
fn a_header_that_was_only_asked_about_is_watched_too() {
    let folder = expecting("");
    let source = "int main(void) {\n#if __has_include(\"debug.h\")\nreturn 1;\n#endif\n}";
    folder.write("sol.c", source).run("judge sol.c t").exits(0);
    folder.write("debug.h", "").run("judge sol.c t").exits(1);
}

#[test]
fn a_header_saved_during_the_build_is_built_the_next_time() {
    let folder = expecting("1");
    let save = r#"grep -q 2 value.h && echo '#define VALUE 1' > value.h"#;
    let body = format!(r#"cc "$@" || exit; case "$*" in *sol.c*) {save}; esac; exit 0"#);
    folder.script("cc", &body);
    folder.write("sol.c", PRINTS_VALUE).write("value.h", "#define VALUE 2");
    let variables = [("CC", "./cc".as_ref()), ("XDG_CACHE_HOME", &*folder.path("cache"))];
    run_with(&folder, "judge sol.c t", &variables).exits(1);
    run_with(&folder, "judge sol.c t", &variables).exits(0);
}

#[test]
fn a_damaged_build_is_made_again() {
    let folder = expecting("");
    folder.write("sol.c", "int main(void) {}");
    let variables = [("XDG_CACHE_HOME", &*folder.path("cache"))];
    let damages: [fn(PathBuf) -> std::io::Result<()>; 2] =
        [|file| fs::write(file, "\x7fELF"), fs::remove_file];
    for damage in damages {
        run_with(&folder, "judge sol.c t", &variables).exits(0);
        let programs = cached(&folder, "program");
        assert!(!programs.is_empty());
        programs.into_iter().try_for_each(damage).unwrap();
    }
    run_with(&folder, "judge sol.c t", &variables).exits(0);
}

#[test]
fn a_build_that_is_deleted_during_a_run_gets_no_verdict() {
    let folder = expecting("");
    folder.test("t/2", "", "").write("sol.py", "").script("clean", r#"rm -rf "$XDG_CACHE_HOME""#);
    let variables = [("XDG_CACHE_HOME", &*folder.path("cache"))];
    let ran = run_with(&folder, "judge sol.py t --checker ./clean --jobs 1", &variables);
    ran.exits(3).says("deleted while it was in use");
}

#[test]
fn with_nowhere_to_build_both_places_are_named() {
    let folder = expecting("");
    folder.write("sol.c", "int main(void) {}");
    let variables = [("XDG_CACHE_HOME", &*folder.path("sol.c")), ("TMPDIR", &folder.path("gone"))];
    run_with(&folder, "judge sol.c t", &variables).exits(3).says("sol.c/cairn").says("TMPDIR");
}

#[test]
#[cfg(target_os = "linux")]
fn the_standard_header_is_precompiled_and_means_the_same() {
    let folder = expecting("");
    // A small header of the same name keeps this test quick.
    let header = |n| format!("#pragma once\n#ifdef BIG\nint n = 9;\n#else\nint n = {n};\n#endif\n");
    folder.write("library/bits/stdc++.h", header(1));
    // The first try in the background never ends. `-H` marks a precompiled header with `!`.
    let compiler = r#"case "$*" in
        *c++-header*) [ -e tried ] || { echo $$ > tried; exec sleep 600; };;
        *sol.cpp*) exec g++ "$@" -H 2> headers;;
        esac; exec g++ "$@""#;
    // The checker keeps the run going until the try has begun.
    let wait = format!("until [ -s '{}' ]; do sleep 0.1; done", folder.path("tried").display());
    folder.script("cxx", compiler).script("wait", &wait);
    let (library, cache) = (folder.path("library"), folder.path("cache"));
    let variables =
        [("CXX", "./cxx".as_ref()), ("CPLUS_INCLUDE_PATH", &*library), ("XDG_CACHE_HOME", &cache)];
    let is_precompiled = |before: &str, expected: i32| {
        let include = "#include <bits/stdc++.h>\n";
        let main = format!("int main() {{ return n != {expected}; }}");
        folder.write("sol.cpp", [before, include, include, &main].concat());
        run_with(&folder, "judge sol.cpp t --checker ./wait --time-limit 20", &variables).exits(0);
        folder.read("headers").starts_with('!')
    };
    assert!(!is_precompiled("", 1));
    assert!(!PathBuf::from("/proc").join(folder.read("tried").trim()).exists());
    assert_eq!(cached(&folder, "header.h").len(), 0);

    assert!(is_precompiled("// An edit.\n", 1));
    assert!(!is_precompiled("#define BIG\n", 9));
    assert!(!is_precompiled("#pragma GCC optimize(\"O3\")\n", 1));
    folder.write("library/bits/stdc++.h", header(2));
    assert!(!is_precompiled("// An edit.\n", 2));
}
