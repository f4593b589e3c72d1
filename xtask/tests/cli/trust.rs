//! A pass says no more than it knows, and nobody is blamed for another's fault.

use crate::support::Folder;

#[test]
fn two_programs_that_print_nothing_do_not_pass() {
    let folder = Folder::new();
    folder.run("stress custom true --gen echo --ref true --cases 5").exits(3).says("--io");
    folder.write("1.in", "1");
    folder.run("stress custom true --ref true --replay 1.in").exits(0).says("printed nothing");
}

#[test]
fn a_solution_is_not_blamed_if_the_checker_rejects_the_reference_too() {
    let folder = Folder::new();
    folder.write("counterexamples/echo/1.in", "1\n");
    let run = |solution: &str, checker: &str| {
        let helpers = "--gen echo --ref cat --checker ./check --shrink-runs 0 -j 1";
        folder.script("check", checker).run(&format!("stress custom {solution} {helpers}"))
    };
    run("cat", "exit 1").exits(3).says("the checker rejects its answer");
    run("'echo 2'", r#"! grep -qx 1 "$1" && cmp -s "$1" "$2""#).exits(3).says("rejects its answer");

    // An answer that the checker never accepts may be a mere hint for it.
    let remark = "The checker rejects the reference's own answer too";
    assert!(run("echo", "exit 1").exits(1).stdout.contains(remark));
    assert!(!run("echo", r#"cmp -s "$2" "$3""#).exits(1).stdout.contains(remark));
}

#[test]
fn a_solution_is_not_blamed_for_a_reference_that_wavers_or_writes_to_a_file() {
    let folder = Folder::new();
    folder.script("wavers", r#"mkdir "$HERE/ran" 2> /dev/null && echo 0 || cat"#);
    folder.write("files.py", "open('out.txt', 'w').write(input())");
    let run = |reference: &str| {
        folder.run(&format!("stress custom cat --gen echo --ref {reference} --shrink-runs 0 -j 1"))
    };
    run("./wavers").exits(3).says("judges the same output differently");
    run("files.py").exits(3).says("--io");
}

#[test]
fn a_checker_that_only_reads_numbers_passes_nothing() {
    let folder = Folder::new();
    folder.script("check", r#"grep -qx -- '-*[0-9]*' "$2""#).test("t/1", "6", "6");
    let ran = folder.run("judge 'echo 7' t --checker ./check");
    ran.exits(3).says("accepts an output with every number changed");
}

#[test]
fn an_interactor_that_only_prints_its_rejection_passes_nothing() {
    let folder = Folder::new();
    folder.script("ask", "read reply; echo Wrong answer >&2").write("t/1.in", "6");
    folder.run("judge 'echo 7' t --interactor ./ask").exits(3).says("accepts with exit code 0");
}

#[test]
fn a_reference_that_crashes_on_a_further_seed_gets_a_warning() {
    let folder = Folder::new();
    folder.script("gen", "mkdir ran 2>/dev/null && echo 777 || echo $(($1 % 10))");
    let ran = folder
        .run("stress custom 'tr 7 1' --gen ./gen --ref 'grep 777' -j 1 --shrink-runs 9 --json");
    let report = ran.exits(1).json();
    assert_eq!(report["counterexample"]["input"], "777\n");
    assert!(report["warnings"][0].as_str().unwrap().contains("further seed, the reference"));
}

#[test]
fn a_generator_that_repeats_itself_or_ignores_its_seed_gets_a_warning() {
    let warnings = |generator: &str| {
        let folder = Folder::new();
        folder.script("gen", generator).write("count", "");
        folder.run("stress custom cat --gen ./gen --cases 60 -j 1").exits(0).stderr
    };
    // The count stands in for a clock that ticks once in 20 runs.
    let slow_clock = warnings("echo >> count; echo $(($(wc -l < count) / 20))");
    assert!(
        slow_clock.contains(
            "only 4 distinct inputs for 60 seeds. It seems to take its seed from the clock"
        )
    );
    assert!(warnings("echo $$").contains("two different inputs for one seed"));
    assert!(warnings("echo 5").contains("ignore the seed"));
    assert_eq!(warnings("echo $1"), "");
}

#[test]
fn a_short_search_says_so_and_names_the_flag_to_raise() {
    let folder = Folder::new();
    folder.script("slow", "sleep 0.2; exec cat");
    let ran = folder.run("stress custom ./slow --gen echo --ref cat --time 0.1").exits(0);
    ran.says("too few to show much; raise --time");
    folder.run("stress pebble --cases 20").exits(0).says("at the bounds; raise --cases");
}

#[test]
fn checked_counts_only_the_outputs_that_were_judged() {
    let checked = |flags: &str| {
        let ran = Folder::new()
            .script("check", r#"cmp -s "$1" "$2""#)
            .run(&format!("stress custom cat --gen echo --cases 7 --json {flags}"));
        ran.exits(0).json()["checked"].as_u64()
    };
    assert_eq!(["", "--ref cat", "--checker ./check"].map(checked), [Some(0), Some(7), Some(7)]);
}

#[test]
fn a_saved_case_of_another_problem_points_to_the_name_flag() {
    let folder = Folder::new();
    folder.write("counterexamples/echo/old.in", "words\n");
    folder.run("stress custom cat --gen echo --ref 'grep [0-9]'").exits(3).says("--name");
}

#[test]
fn a_wrong_answer_that_a_flag_would_accept_says_so() {
    let folder = Folder::new();
    let command = "stress custom 'echo Yes' --gen echo --ref 'echo YES' --shrink-runs 0 --cases 2";
    assert!(folder.run(command).exits(1).stdout.contains("add `--ignore-case`"));
    folder.run(&format!("{command} --ignore-case")).exits(0);
}

#[test]
fn the_replay_line_starts_as_cairn_was_started() {
    let folder = Folder::new();
    for manifest in [None, Some("/another/project/xtask")] {
        let mut command = folder.command("stress pebble true");
        command.env("CARGO_PKG_NAME", "xtask").env_remove("CARGO_MANIFEST_DIR");
        command.envs(manifest.map(|folder| ("CARGO_MANIFEST_DIR", folder)));
        let report = folder.finish(command.output().unwrap()).exits(1).stdout;
        let words = shell_words::split(report.lines().last().unwrap()).unwrap();
        assert_eq!(words[0], crate::support::CAIRN);
        folder.run(&shell_words::join(&words[1..])).exits(1);
    }
}

#[test]
fn a_counterexample_of_33_lines_is_shown_whole() {
    let ran = Folder::new().run("stress custom false --gen 'sh -c \"seq 33\"' --shrink-runs 0");
    let lines: String = (1..=33).map(|line| format!("  {line}\n")).collect();
    assert!(ran.exits(1).stdout.contains(&lines));
}

#[test]
fn a_failure_that_one_warm_run_had_is_saved_as_flaky() {
    for (failure, verdict) in [("exit(5)", "RE"), ("print(0)", "WA")] {
        let folder = Folder::new();
        let mark = "os.environ['HERE'] + '/ran'";
        let once = format!("if not os.path.exists({mark}): os.mkdir({mark}); {failure}");
        folder.write("sol.py", format!("import os\n{once}\nprint(input())"));
        let command = "stress custom sol.py --gen echo --ref cat --seed 1 --cases 3 -j 1 --json";
        let found = folder.run(command).counterexample();
        assert_eq!(
            (found["verdict"].as_str(), found["flaky"].as_bool()),
            (Some(verdict), Some(true))
        );
        assert_eq!(folder.read(found["path"].as_str().unwrap()), "1598657311\n");
    }
}

#[test]
fn a_program_that_uses_files_and_prints_the_same_each_time_gets_a_warning() {
    let folder = Folder::new();
    folder.write("sol.py", "open('out.txt', 'w').write('1')\nprint('debug')");
    folder.run("stress custom sol.py --gen echo --ref sol.py --cases 3").exits(0).says("--io");
}

#[test]
fn far_more_jobs_than_cores_do_not_start_more_cases() {
    let folder = Folder::new();
    folder.script("slow", "sleep 0.3; exec cat");
    let ran = folder.run("stress custom ./slow --gen echo --ref cat --time 0.2 --jobs 256 --json");
    let cores = std::thread::available_parallelism().unwrap().get() as u64;
    assert!(ran.exits(0).json()["cases"].as_u64().unwrap() <= 2 * cores);
}
