//! A pass says what it is worth, and a slow program is still searched for wrong answers.

use serde_json::json;

use crate::support::Folder;

const SPEC: &str = "n\na[n]\n1 <= n <= 3000\n0 <= a <= 9";

#[test]
fn it_says_how_far_answers_were_compared_and_where_none_was() {
    let folder = Folder::new();
    folder.write("input.spec", "n\na[n]\n1 <= n <= 3000\n1 <= a <= 9");
    let search = || folder.run("stress sol.py --seed 1 --cases 4").exits(0).stdout;
    folder.write("sol.py", "print(input())");
    assert!(search().ends_with("4 cases was not judged. That takes a brute force or a checker.\n"));

    // So short a search comes to the largest input only in a traced run.
    folder.write("brute.py", "print(int(input()))");
    let report = search();
    assert!(report.contains("answers compared up to size 3,001\n"), "{report}");
    assert!(report.ends_with("Passed 4 cases with --seed 1.\n"), "{report}");
}

#[test]
fn it_names_the_lines_and_the_bounds_that_it_did_not_reach() {
    let python = "n = int(input())\nif n > 2999:\n    big = [1] * 9**7\nif n < 0:\n    print()\n    exit()\nprint(n)";
    let c = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); if (n > 2999) {\n\
             static volatile char big[40 << 20]; for (int i = 0; i < 40 << 20; i += 999) big[i] = 1; }\n\
             if (n < 0) {\nputs(\"\");\nreturn 0; }\nprintf(\"%d\", n); }";
    for (name, source) in [("sol.py", python), ("sol.c", c)] {
        let folder = Folder::new();
        folder.write("input.spec", SPEC).write(name, source);
        folder.write("brute.py", "n = int(input())\nassert n < 2000\nprint(n)");
        let report =
            folder.run(&format!("stress {name} --seed 1 --cases 200 --json")).exits(0).json();
        assert_eq!(report["unreached_lines"], json!([5, 6]), "{name}");
        assert_eq!(report["unreached_bounds"], json!(["n = 3000"]));
        assert!(
            report["peak_mib"].as_f64() > Some(30.0)
                && report["slowest_seconds"].as_f64() > Some(0.0)
        );
    }
}

#[test]
fn a_global_s_constructor_counts_as_run() {
    let source = "#include <iostream>\nstd::string text = \"x\";\nint main() { std::cin >> text; }";
    let folder = Folder::new();
    folder.write("input.spec", "n\n1 <= n <= 9").write("sol.cpp", source);
    let report = folder.run("stress sol.cpp --cases 4 --no-sanitize --json").exits(0).json();
    assert_eq!(report["unreached_lines"], json!([]));
}

#[test]
fn lines_are_not_named_where_they_are_unknown() {
    let folder = Folder::new();
    folder
        .write("input.spec", SPEC)
        .write("sol.py", "import os\nif input() == '1':\n    os.close(2)");
    for program in ["sol.py", "'python3 sol.py'"] {
        let report =
            folder.run(&format!("stress {program} --seed 1 --cases 12 --json")).exits(0).json();
        assert_eq!(report["unreached_lines"], json!(null), "{program}");
    }
}

#[test]
fn an_odd_output_beyond_the_reference_is_pointed_out() {
    let folder = Folder::new();
    folder
        .write("input.spec", "n\n1 <= n <= 10^9")
        .write("brute.py", "n = int(input())\nassert n < 10**5\nprint(n)");
    folder.write("sol.c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n > 777777 ? -n : n); }");
    folder.run("stress sol.c --seed 1 --cases 600").exits(0).says("prints a negative number");
}

#[test]
fn a_timeout_at_the_bounds_does_not_hide_a_small_wrong_answer() {
    let folder = Folder::new();
    folder.write("input.spec", SPEC).write("brute.py", "print(input())");
    folder.write("sol.py", "n = int(input())\nwhile n > 2900: pass\nprint(n + (n == 17))");
    let search = "stress sol.py --seed 1 --cases 600 --time-limit 0.2 --shrink-runs 0 --json";
    let found = folder.run(search).counterexample();
    assert_eq!([&found["verdict"], &found["others"][0]["verdict"]], ["WA", "TLE"]);
}

#[test]
fn a_counted_search_is_the_same_at_any_jobs() {
    let source = "n = int(input())\na = input().split()\nif a[0] == '3' and n > 3:\n    if a[1] == '1':\n        if a[2:4] == ['4', '7']:\n            n = 0\nprint(n)";
    let [one, three] = [1, 3].map(|jobs| {
        let folder = Folder::new();
        folder
            .write("input.spec", "n\na[n]\n4 <= n <= 6\n0 <= a <= 9")
            .write("brute.py", "print(input())")
            .write("sol.py", source);
        let report = folder
            .run(&format!(
                "stress sol.py --seed 1 --cases 500 --shrink-runs 0 --json --jobs {jobs}"
            ))
            .json();
        ["cases", "checked", "unreached_lines", "counterexample"].map(|key| report[key].clone())
    });
    assert_eq!(one, three);
}
