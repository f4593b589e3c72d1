//! Undefined behaviour is a failure, and nothing else is taken for it.

use serde_json::Value;

use crate::building::run_with;
use crate::support::Folder;

/// A problem that asks for n itself. The `body` of the solution is on line 4.
fn with_body(body: &str) -> Folder {
    let folder = Folder::new();
    let start = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>";
    folder.write("input.spec", "n\n1 <= n <= 10^5").write("brute.py", "print(input())");
    folder
        .write("sol.c", format!("{start}\nint main(void) {{ int n; scanf(\"%d\", &n); {body} }}"));
    folder
}

const SEARCH: &str = "stress sol.c --seed 1 --cases 20 --shrink-runs 150 --json";
const PAST_THE_END: &str =
    r#"static volatile int a[1000], b[200000]; a[n] = b[0]; printf("%d", n);"#;

fn summary(found: &Value) -> String {
    ["verdict", "input", "detail"].map(|key| found[key].as_str().unwrap().trim()).join(" ")
}

#[test]
fn each_kind_gets_its_line_and_its_smallest_input() {
    for (body, expected) in [
        (
            r#"volatile int square = n * n; printf("%d", n);"#,
            "UB 46341 sol.c:4: runtime error: signed integer overflow",
        ),
        (r#"volatile char *p = malloc(9); p[n > 8 ? 9 : 0]; printf("%d", n);"#, "UB 9 sol.c:4: "),
        (
            r#"int most; if (n > 2) if (most == 12345) n = 0; printf("%d", n);"#,
            "UB 3 sol.c:4: it compares a value that was never set",
        ),
        (
            r#"int *p = malloc(4000); if (p[9] == 12345) n = 0; printf("%d", n);"#,
            "UB 1 sol.c:4: it compares a value that was never set",
        ),
        (
            r#"int sum; sum += n; printf("%d", sum);"#,
            "UB 1 sol.c:4: what it does depends on a value that was never set",
        ),
    ] {
        let found = summary(&with_body(body).run(SEARCH).counterexample());
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn unset_memory_that_holds_something_else_on_each_run_is_found_with_no_reference() {
    // An address is left where the next call has its array, and addresses differ from run to run.
    let source = "#include <stdio.h>
        __attribute__((noinline)) void soil(void) { char *volatile a[64]; for (int i = 0; i < 64; i++) a[i] = (char *)a; }
        __attribute__((noinline)) long peek(void) { volatile long a[64]; return a[32]; }
        int main(void) { soil(); printf(\"%ld\", peek()); }";
    let folder = Folder::new();
    folder.write("input.spec", "n\n1 <= n <= 9").write("sol.c", source);
    let found = summary(&folder.run(SEARCH).counterexample());
    assert!(found.starts_with("UB 1 ") && found.ends_with("a value that was never set"), "{found}");
}

#[test]
fn the_flags_choose_what_it_counts_as() {
    let folder = with_body(
        r#"int most; if (most == 12345) n = 0; volatile int square = n * n; printf("%d", n);"#,
    );
    folder.test("tests/small", "1", "1").test("tests/large", "99999", "99999");
    folder.run(&format!("{SEARCH} --no-sanitize")).exits(0);
    assert_eq!(folder.run(&format!("{SEARCH} --sanitize")).counterexample()["verdict"], "RE");
    folder.run("judge sol.c tests").exits(0);
    let judged = folder.run("judge sol.c tests --sanitize --json").exits(1).json();
    let details =
        Vec::from_iter(judged["tests"].as_array().unwrap().iter().map(crate::support::outcome));
    assert!(details[0].starts_with("RE sol.c:4: runtime error: signed"), "{details:?}");
    assert_eq!(details[1], "RE sol.c:4: it compares a value that was never set");
}

#[test]
fn its_replay_shows_it_again() {
    let folder = with_body(PAST_THE_END);
    let found = folder.run(&format!("{SEARCH} --where 'n <= 1000'")).counterexample();
    let replay = format!("stress sol.c --json --replay {}", found["path"]);
    assert_eq!(summary(&folder.run(&replay).counterexample()), summary(&found));
    assert!(summary(&found).starts_with("UB 1000 "));
}

#[test]
fn a_wrong_answer_wins_and_the_other_failure_is_saved_too() {
    let folder = with_body(r#"volatile int square = n * n; printf("%d", n == 54321 ? 0 : n);"#);
    let found = folder.run("stress sol.c --seed 1 --cases 4000 --json").counterexample();
    assert!(summary(&found).starts_with("WA 54321 "));
    let [other] = &found["others"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(other["verdict"], "UB");
    assert!(folder.read(other["path"].as_str().unwrap()).trim().parse::<u32>().unwrap() > 46_340);
}

#[test]
fn what_cannot_change_an_answer_is_a_warning_and_hides_nothing() {
    let harmless = r#"volatile int shifted = -n << 1; "#;
    let ran = with_body(&format!(r#"{harmless} printf("%d", n);"#)).run(SEARCH).exits(0);
    ran.says("left shift of negative value");
    let both = with_body(&format!("{harmless}{PAST_THE_END}"));
    assert_eq!(
        both.run("stress sol.c --seed 1 --cases 20 --shrink-runs 0 --json").counterexample()["verdict"],
        "UB"
    );
}

#[test]
fn a_program_s_own_fill_chance_and_words_are_not_blamed() {
    let own_fill = r#"int a[2]; memset(a, -2, sizeof a); if (a[n % 2] > n) n = 0;"#;
    let own_words = r#"fputs("runtime error: Assertion failed\n", stderr);"#;
    with_body(&format!(r#"{own_fill} {own_words} printf("%d", n);"#)).run(SEARCH).exits(0);

    let random = with_body(r#"printf("%ld", (long)malloc(1) / 16 % 7);"#);
    std::fs::remove_file(random.path("brute.py")).unwrap();
    random.run(SEARCH).exits(0);
}

#[test]
fn a_seed_from_the_time_of_the_build_is_not_blamed() {
    let folder = with_body(r#"printf("%s", __TIME__);"#);
    std::fs::remove_file(folder.path("brute.py")).unwrap();
    // Each build gets another time, however quick the compiler is.
    folder.script("cc", r#"SOURCE_DATE_EPOCH=$$ exec cc "$@""#);
    run_with(&folder, SEARCH, &[("CC", "./cc".as_ref())]).exits(0);
}

#[test]
fn a_check_that_timed_out_is_not_counted_as_made() {
    let folder = with_body(r#"n = 0; for (long i = 0; i < 1L << 60; i++) n = 1; printf("%d", n);"#);
    folder.write("input.spec", "n\nn = 1");
    let ran = folder.run("stress sol.c --seed 1 --cases 1 --time-limit 0.05").exits(0);
    assert!(!ran.says("with more checks timed out").stdout.contains("sanitizers"));
}

#[test]
fn contest_idioms_pass_and_an_unset_bool_does_not() {
    let source = |body: &str| {
        let pool = "char pool[1 << 24]; size_t used;\n\
            void *operator new(size_t size) { return pool + (used += size) - size; }\n\
            void operator delete(void *) noexcept {}";
        let own_new = if body.contains("vector") { pool } else { "" };
        format!(
            "#include <cstdio>\n#include <vector>\n{own_new}\nint main() {{ int n; scanf(\"%d\", &n);\n{body} }}"
        )
    };
    let (folder, search) =
        (with_body(""), "stress sol.cpp --seed 1 --cases 9 --shrink-runs 0 --json");
    let idioms =
        r#"std::vector<char> odd(3), a(n); a.reserve(2 * n); printf("%d", int(&a[n] - &a[0]));"#;
    folder.write("sol.cpp", source(idioms)).run(search).exits(0);
    let unset = r#"bool *seen = new bool[999]; volatile int copy = seen[500]; printf("%d", n);"#;
    assert_eq!(
        folder.write("sol.cpp", source(unset)).run(search).counterexample()["verdict"],
        "UB"
    );
}
