//! What a judge accepts is built and run, whatever the user's shell has set.

use judge::{BuildHints, Error, Runner};

use crate::support::{build, output, shell, tests, verdict, write};

tests! {
    the_shell_s_settings_reach_no_runtime after "export PYTHONUNBUFFERED=1 PYTHONOPTIMIZE=1 \
        FORCE_COLOR=1 JAVA_TOOL_OPTIONS=-Xtypo PYTHONPATH=lib OWN=mine",
    a_runtime_that_cannot_start_gives_no_verdict,
    a_source_gets_the_judges_flags,
    a_package_s_hints_choose_the_standard_and_the_entry_point,
    a_run_script_may_be_a_link_to_what_is_built,
    time_may_be_exact_and_stderr_free,
}

#[track_caller]
fn printed(file: &str, source: &str) -> String {
    write(file, source);
    output(&build(&Runner::default(), file, |_| ()), "")
}

fn the_shell_s_settings_reach_no_runtime() {
    write("lib/library.py", "");
    let source = "import library, os, sys
print(sys.stdout.write_through, __debug__, os.getenv('FORCE_COLOR'), os.getenv('OWN'))";
    assert_eq!(printed("a.py", source), "False True None mine\n");
    assert_eq!(printed("A.java", "class A { public static void main(String[] a) {} }"), "");
}

fn a_runtime_that_cannot_start_gives_no_verdict() {
    for command in ["java -Xtypo Main", "java -Xmx1k Main", "java Missing", "python3 typo.py"] {
        let result = build(&Runner::default(), command, |_| ()).run(&[], b"");
        assert!(matches!(result, Err(Error::Setup(_))), "{command}: {result:?}");
    }
}

fn a_source_gets_the_judges_flags() {
    assert_eq!(printed("a.rs", r#"fn main() { print!("{}", cfg!(ONLINE_JUDGE)) }"#), "true");
    assert_eq!(printed("a.py", "print(len(str(10 ** 5000)))"), "5001\n");
    assert_eq!(printed("a.py", &format!("print({})", ["1"; 1600].join("+"))), "1600\n");
    let table = r#"#include <cstdio>
        constexpr int count() { int n = 0; while (n < 300000) n++; return n; }
        constexpr int depth(int n) { return n ? depth(n - 1) + 1 : 0; }
        int main() { constexpr int n = count() + depth(600); printf("%d", n); }"#;
    assert_eq!(printed("a.cpp", table), "300600");
    for (header, body) in [
        ("string", r#"return !std::string("a").contains("a");"#),
        ("iostream", "char text[9], *start = text; std::cin >> start;"),
        ("array", "return data;"),
    ] {
        let start = "using namespace std;\nint data;";
        assert_eq!(
            printed("a.cpp", &format!("#include <{header}>\n{start} int main() {{ {body} }}")),
            ""
        );
    }
}

fn a_package_s_hints_choose_the_standard_and_the_entry_point() {
    let class = |name| {
        let main =
            format!("public static void main(String[] a) {{ System.out.print(\"{name}\"); }}");
        write(&format!("j/{name}.java"), format!("public class {name} {{ {main} }}"));
        write(&format!("p/{name}.py"), format!("print(end='{name}')"));
    };
    ["Main", "Start"].into_iter().for_each(class);
    write("a.cpp", "#include <cstdio>\nint main() { printf(\"%ld\", __cplusplus); }");
    let entry_point = Some("Start".to_owned());
    let hints = BuildHints { cpp_standard: Some(14), entry_point, prefers_pypy: true };
    let printed = |it| output(&build(&Runner::default(), it, |it| it.hints = hints.clone()), "");
    assert_eq!(["a.cpp", "j", "p"].map(printed), ["201402", "Start", "Start"]);
}

fn a_run_script_may_be_a_link_to_what_is_built() {
    write("sol/build", "#!/bin/sh\nprintf '#!/bin/sh\\necho 7' > made");
    std::os::unix::fs::symlink("made", "sol/run").unwrap();
    assert_eq!(output(&build(&Runner::default(), "sol", |_| ()), ""), "7\n");
    write("sol/made", "#!/bin/sh\necho stale");
    assert_eq!(output(&build(&Runner::default(), "sol", |_| ()), ""), "7\n");
}

fn time_may_be_exact_and_stderr_free() {
    let runner = Runner::default();
    let seconds =
        |exact| build(&runner, "java A", |it| it.exact_time = exact).cpu_limit().as_secs();
    assert_eq!([false, true].map(seconds), [3, 2]);
    let noisy = |limits_stderr| {
        let program = shell(&runner, "head -c 2000000 /dev/zero >&2", |it| {
            (it.limits.output_mib, it.limits.limits_stderr) = (1, limits_stderr);
        });
        verdict(&program.run(&[], b"").unwrap())
    };
    assert_eq!([true, false].map(noisy), ["OLE over 1 MiB of output", "AC"]);
}
