//! What contest programs do, they do warm just as they do cold.

use std::collections::HashSet;

use judge::{Program, Runner};

use crate::support::{output, tests, verdict, warm, write};

tests! {
    c_plus_plus_keeps_its_habits,
    c_may_have_its_own_read,
    rust_keeps_its_habits,
    python_keeps_its_habits,
    java_keeps_its_habits,
    what_a_launcher_cannot_host_runs_cold,
    a_program_that_seeds_itself_still_varies,
    // A static program's start-up leaves holes in the heap that depend on this variable.
    a_block_of_any_size_moves_from_run_to_run after "export LD_LIBRARY_PATH=/a:/bb/b:/a:/c/c/c/c/c/c/c/c/c/c/c/c/c/c",
    a_variable_that_is_never_set_is_not_made_zero,
}

/// Each of the `habits` must print its input, and the same warm as cold.
#[track_caller]
fn check(program: &Program, habits: &str, stays_warm: bool) {
    for habit in habits.split(' ') {
        for input in ["11\n", "222\n", "3\n"] {
            let [warm, cold] = [program, &program.cold()].map(|program| {
                let run = program.run(&[habit.as_ref()], input.as_bytes()).unwrap();
                (verdict(&run), String::from_utf8([run.stdout, run.stderr].concat()).unwrap())
            });
            assert_eq!(warm, cold, "{habit}");
            assert!(warm.0 == "AC" && warm.1.contains(input.trim()), "{habit}: {warm:?}");
        }
        assert_eq!(program.is_warm(), stays_warm, "{habit} in {}", program.name());
    }
}

fn c_plus_plus_keeps_its_habits() {
    let program = warm(&Runner::default(), "a.cpp", include_str!("habits/habits.cpp"));
    check(&program, "constructor exit _exit atexit destructor recursion thread", true);
    check(&program, "mmap device clock scratch", true);
}

fn c_may_have_its_own_read() {
    let source = r#"#include <stdio.h>
        int open[9], close, dup2;
        int read() { int x; scanf("%d", &x); return x; }
        int main() { printf("%d\n", read() + open[1] + close++ + dup2); }"#;
    check(&warm(&Runner::default(), "a.c", source), "any", true);
}

fn rust_keeps_its_habits() {
    let source = r#"fn main() {
        let echo = || print!("{:?} {}", std::env::args().nth(1), std::io::read_to_string(std::io::stdin()).unwrap());
        std::thread::Builder::new().stack_size(1 << 28).spawn(echo).unwrap().join().unwrap();
        std::process::exit(0);
    }"#;
    check(&warm(&Runner::default(), "a.rs", source), "one another", true);
}

fn python_keeps_its_habits() {
    write("sibling.py", "seen = []");
    let program = warm(&Runner::default(), "a.py", include_str!("habits/habits.py"));
    check(&program, "main sys.exit exit _exit atexit destructor held thread mmap open", true);
    check(&program, "os.read unclosed replaced closed sibling seeded cycle depth limit", true);
}

fn java_keeps_its_habits() {
    let program = warm(&Runner::default(), "Habits.java", include_str!("habits/Habits.java"));
    check(&program, "static exit thread joined descriptor closed replaced locale", true);
    check(&program, "finally", false);
}

fn what_a_launcher_cannot_host_runs_cold() {
    let hook = "class A { public static void main(String[] a) {
        int n = new java.util.Scanner(System.in).nextInt();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(n))); } }";
    let orphan = r#"#include <stdlib.h>
        int main() { return system("cat; setsid sleep 600 &"); }"#;
    write("shadow/fractions.py", "line = input()");
    for (file, source) in [
        ("A.java", hook),
        ("a.c", orphan),
        ("a.py", "import os\nos.system('cat; setsid sleep 600 &')"),
        ("shadow/a.py", "import fractions\nprint(fractions.line)"),
    ] {
        check(&warm(&Runner::default(), file, source), "any", false);
    }
}

fn a_program_that_seeds_itself_still_varies() {
    let c = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <time.h>
        int main() {
            struct timespec now;
            clock_gettime(CLOCK_MONOTONIC, &now);
            printf("%p %p %ld", &now, malloc(1), now.tv_nsec);
        }"#;
    let rust = r#"use std::hash::*;
        fn main() { print!("{} {:p}", RandomState::new().hash_one(0), Box::new(0)); }"#;
    let java = r#"class A { public static void main(String[] a) {
        System.out.print(Math.random() + " " + new java.util.Random().nextLong()); } }"#;
    let runner = Runner::default();
    for (file, source, distinct) in [
        ("a.c", c, 17),
        ("a.rs", rust, 17),
        ("A.java", java, 20),
        ("a.py", "import os, random\nprint(random.random(), os.urandom(8).hex())", 20),
        ("hash.py", "print(hash('a'), id(object()))", 20),
        ("set.py", "print(''.join(set('abcdefghijklmnop')))", 4),
    ] {
        let program = warm(&runner, file, source);
        let outputs: Vec<_> = (0..20).map(|_| output(&program, "")).collect();
        for column in 0..outputs[0].split(' ').count() {
            let values: HashSet<_> = outputs.iter().map(|it| it.split(' ').nth(column)).collect();
            assert!(values.len() >= distinct, "{file}: {values:?}");
        }
        assert_eq!(program.is_warm(), file != "hash.py");
    }
}

fn a_block_of_any_size_moves_from_run_to_run() {
    let source = r#"#include <stdio.h>
        #include <stdlib.h>
        int main() {
            for (long size = 1; size < 1 << 26; size += size < 1100 ? 8 : size) printf("%p ", malloc(size));
        }"#;
    for file in ["a.c", "a.cpp"] {
        let program = warm(&Runner::default(), file, source);
        // One launcher hosts all of these.
        let outputs: Vec<_> = (0..16).map(|_| output(&program, "")).collect();
        for column in 0..outputs[0].split_whitespace().count() {
            let values: HashSet<_> = outputs.iter().map(|it| it.split(' ').nth(column)).collect();
            assert!(values.len() >= 12, "{file}, block {column}: {values:?}");
        }
        assert!(program.is_warm());
    }
}

fn a_variable_that_is_never_set_is_not_made_zero() {
    let source = r#"#include <stdio.h>
        int main() {
            volatile int counts[100], any = 0;
            for (int i = 0; i < 100; i++) any |= counts[i];
            puts(any ? "garbage" : "zeros");
        }"#;
    let program = warm(&Runner::default(), "a.c", source);
    assert_eq!([output(&program, ""), output(&program.cold(), "")], ["garbage\n"; 2]);
}
