//! A run can read the user's files, but changes none of them and leaves nothing for the next.

use std::process::Command;

use judge::{Error, Options, Runner, Workplace};

use crate::support::{build, eventually, output, read, shell, tests, verdict, write};

tests! {
    the_current_folder_is_shared_by_default,
    no_way_of_writing_reaches_the_user_or_the_next_run,
    files_nearby_can_be_read,
    parallel_runs_have_their_own_scratch_files,
    no_test_changes_however_many_or_large_they_are,
    no_relative_path_reaches_a_real_file,
    what_a_program_names_is_readable_in_a_huge_folder,
    a_folder_s_own_files_are_where_it_runs,
    a_later_program_sees_later_files,
    named_files_take_the_place_of_the_streams,
    a_named_output_has_the_output_limit,
    a_named_file_cannot_be_a_path,
    a_private_folder_vanishes_when_its_owner_is_killed,
}

fn private(options: &mut Options) {
    options.workplace = Workplace::Private;
}

fn files(input: &str, output: &str) -> impl Fn(&mut Options) {
    |options| {
        options.workplace = Workplace::Files { input: input.into(), output: output.into() };
        options.limits.output_mib = 1;
    }
}

fn the_current_folder_is_shared_by_default() {
    output(&shell(&Runner::default(), "echo 1 > made", |_| ()), "");
    assert_eq!(read("made"), "1\n");
}

fn no_way_of_writing_reaches_the_user_or_the_next_run() {
    write("add.out", "3\n");
    write("tests/1.out", "4\n");
    std::os::unix::fs::symlink("add.out", "alias").unwrap();
    std::os::unix::fs::symlink("nowhere", ".#dangling").unwrap();
    let script = "ls -A . tests; cat add.out tests/1.out alias; ls -l add.out | cut -c-10; sh";
    let program = shell(&Runner::default(), script, private);
    let fresh = output(&program, "");
    for change in [
        "echo 9 > add.out",
        "echo 9 >> alias",
        "echo 9 > tests/1.out",
        "rm add.out",
        "mv tests/1.out add.out",
        "chmod 700 add.out",
        "mkdir -p a/b; touch a/b/c tests/new; chmod 0 a/b a",
        "rm -r tests",
        "rm -r tests; mkdir tests",
        "rm -r ../work",
    ] {
        assert_eq!(output(&program, change), fresh, "{change}");
        assert_eq!(output(&program, ""), fresh, "after {change}");
        assert_eq!(read("add.out") + &read("tests/1.out"), "3\n4\n", "{change}");
    }
}

fn files_nearby_can_be_read() {
    let paths = ["words.txt", "data/x.txt", "a/b/c/d", "../lib/y", "../z", ".hidden/w"];
    paths.iter().for_each(|path| write(path, path));
    let program = shell(&Runner::default(), &format!("cat {}", paths.join(" ")), private);
    assert_eq!(output(&program, ""), paths.concat());
}

fn parallel_runs_have_their_own_scratch_files() {
    write("work.txt", "old");
    let program = shell(&Runner::default(), "cat > work.txt; sleep 0.02; cat work.txt", private);
    std::thread::scope(|scope| {
        for input in ["a", "b", "c"] {
            let program = &program;
            scope.spawn(move || (0..10).for_each(|_| assert_eq!(output(program, input), input)));
        }
    });
    assert_eq!(read("work.txt"), "old");
}

fn no_test_changes_however_many_or_large_they_are() {
    let layouts = [
        (2100, ["many/#.in", "many/#.out"]),
        (150, ["contest/a/tests/#", "contest/a/tests/#.a"]),
        (150, ["in/#.txt", "out/#.txt"]),
        (150, ["#.in", "#.sol"]),
    ];
    let mut files = vec!["big.in".to_owned(), "big.out".to_owned()];
    for (count, names) in layouts {
        let named = |test: u32| names.map(|name| name.replace('#', &test.to_string()));
        (0..count).flat_map(named).for_each(|file| write(&file, "test"));
        files.extend(named(99));
    }
    write("big.out", "test");
    write("big.in", vec![b'x'; 17 << 20]);
    let script = format!("for file in {}; do echo > $file; done", files.join(" "));
    output(&shell(&Runner::default(), &script, private), "");
    assert_eq!(Vec::from_iter(files.iter().filter(|file| read(file) == "\n")), [""; 0]);
}

/// The paths come on stdin, so the private folder was not made with them in mind.
fn no_relative_path_reaches_a_real_file() {
    (0..300).for_each(|old| write(&format!("old{old}.cpp"), ""));
    let files = ["res.txt", "../notes", "../other/a", ".git/HEAD", "a/b/c/d/e/f", "linked/a"];
    std::os::unix::fs::symlink("../other", "linked").unwrap();
    files.iter().for_each(|file| write(file, "real"));
    let script: String = files.iter().map(|file| format!("echo > {file}; rm {file}\n")).collect();
    for command in ["sh; true", &format!("{script}true")] {
        output(&shell(&Runner::default(), command, private), &script);
        assert_eq!(files.map(read), ["real"; 6]);
    }
}

fn a_folder_s_own_files_are_where_it_runs() {
    write("sol/main.py", "print(open('table').read())");
    write("sol/table", "own");
    write("table", "other");
    assert_eq!(output(&build(&Runner::default(), "sol", private), ""), "own\n");
}

fn what_a_program_names_is_readable_in_a_huge_folder() {
    for test in 0..300 {
        write(&format!("{test}.in"), "");
        write(&format!("{test}.out"), "");
        write(&format!("{test}.txt"), "");
    }
    let files = ["answer.py", "../log.rb", "out/Main.class", "words.in", "big.txt"];
    files.iter().for_each(|file| write(file, "x"));
    write("big.txt", vec![b'x'; 17 << 20]);
    let script = format!("for file in {}; do head -c1 $file; done", files.join(" "));
    assert_eq!(output(&shell(&Runner::default(), &script, private), ""), "xxxxx");

    write("sol.py", "import helper");
    write("helper.py", "print(open('../two words').read(), open(f'deep/{6 * 7}').read())");
    ["../two words", "deep/42"].iter().for_each(|file| write(file, "y"));
    write("../far/main.py", "import near");
    write("../far/near.py", "print('y y')");
    for command in ["python3 ../far/main.py", "sol.py", "python3 sol.py"] {
        assert_eq!(output(&build(&Runner::default(), command, private), ""), "y y\n");
    }
}

fn a_later_program_sees_later_files() {
    let runner = Runner::default();
    for content in ["first", "second"] {
        write("words.txt", content);
        assert_eq!(output(&shell(&runner, "cat words.txt", private), ""), content);
    }
}

fn named_files_take_the_place_of_the_streams() {
    write("add.in", "old input");
    write("add.out", "old output");
    let runner = Runner::default();
    let script = "echo noise; if [ -s add.in ]; then cat - add.in >> add.out; fi";
    let program = shell(&runner, script, files("add.in", "add.out"));
    for input in ["1 2", "", "3"] {
        assert_eq!(output(&program, input), input);
    }
    assert_eq!(read("add.in") + &read("add.out"), "old inputold output");
    assert_eq!(output(&shell(&runner, "cat add.in", files("add.in", "")), "5"), "5");
    assert_eq!(output(&shell(&runner, "cat > add.out", files("", "add.out")), "6"), "6");
}

fn a_named_output_has_the_output_limit() {
    for script in ["head -c 2000000 /dev/zero > o", "head -c 2000000 /dev/zero > o; sleep 60"] {
        let run = shell(&Runner::default(), script, files("i", "o")).run(&[], b"").unwrap();
        assert_eq!((&*verdict(&run), run.stdout.len()), ("OLE over 1 MiB of output", 64 << 10));
    }
}

fn a_named_file_cannot_be_a_path() {
    let result = shell(&Runner::default(), "true", files("../i", "o")).run(&[], b"");
    assert!(matches!(result, Err(Error::Usage(_))), "{result:?}");
}

fn a_private_folder_vanishes_when_its_owner_is_killed() {
    let started = std::env::current_dir().unwrap().join("started");
    if std::env::var_os("VICTIM").is_some() {
        let script = format!("touch mine '{}'; sleep 600", started.display());
        output(&shell(&Runner::default(), &script, private), "");
    }
    let mut owner =
        Command::new(std::env::current_exe().unwrap()).env("VICTIM", "").spawn().unwrap();
    let left = || std::env::temp_dir().read_dir().unwrap().count();
    eventually(|| started.exists());
    assert_eq!(left(), 1);
    owner.kill().unwrap();
    owner.wait().unwrap();
    eventually(|| left() == 0);
}
