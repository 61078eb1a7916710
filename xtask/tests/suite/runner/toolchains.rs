//! C and C++ as their authors build them: standards, flags, headers and run-time checks.

use super::languages::{judge, judge_with};
use crate::harness::{Run, Session};

fn cpp(body: &str) -> String {
    format!("#include <bits/stdc++.h>\nusing namespace std;\nint main() {{\n{body}\n}}")
}

#[test]
#[ignore = "needs a C++ compiler"]
fn another_standard_is_tried_and_named_unless_the_user_chose() {
    let only_17 =
        "#include <cstdio>\nint main() { int concept = 3; std::printf(\"%d\", concept); }";
    judge("cpp", only_17, &[])
        .gives(&["AC"])
        .says("built as C++17");
    judge_with(&[("CXXFLAGS", "-std=c++20")], "cpp", only_17, &[]).gives(&["CE"]);

    let only_23 = "#include <cstdio>\nint main() { std::printf(\"%zu\", size_t(1 + (__cplusplus > 202002) * 2)); }";
    for variable in [("CXX", "g++ -std=c++23"), ("CXXFLAGS", "-std=c++23")] {
        judge_with(&[variable], "cpp", only_23, &[]).gives(&["AC"]);
    }
}

#[test]
#[ignore = "needs C and C++ compilers"]
fn the_users_paths_start_in_the_users_folder() {
    let session = Session::with_one_case();
    session.write("mine/word.h", "#define WORD \"ok\"");
    for (file, variable, value) in [
        ("src/a.cpp", "CXX", "c++ -I mine"),
        ("src/a.cpp", "CPLUS_INCLUDE_PATH", "mine"),
        ("src/a.c", "CFLAGS", "-Imine"),
    ] {
        session.write(
            file,
            "#include <stdio.h>\n#include <word.h>\nint main() { puts(WORD); }",
        );
        let mut command = session.check_command(&["--json", "--solution", file]);
        Run::of(command.env(variable, value)).gives(&["AC"]);
    }
}

#[test]
#[ignore = "needs GCC, and Clang with libc++"]
fn boj_is_defined_and_the_catch_all_header_supplied() {
    let source = cpp(
        "#ifndef BOJ\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n\
        array<int, 2> n{}; cin >> n[0] >> n[1]; cout << accumulate(n.begin(), n.end(), 0);",
    );
    judge_with(&[("CXX", "clang++ -stdlib=libc++")], "cpp", &source, &[]).gives(&["AC"]);
    let run = judge("cpp", source.replace("end(), 0", "end(), 1"), &[]);
    assert!(!run
        .gives(&["WA"])
        .says("actual    4")
        .stderr
        .contains("hint"));
}

#[test]
#[ignore = "needs a C compiler"]
fn a_local_file_is_hinted_at() {
    let source = "#include <stdio.h>\nint main(void) { int a = 0;\n\
        freopen(\"input.txt\", \"r\", stdin);\nscanf(\"%d\", &a); printf(\"%d\", a); }";
    judge("c", source, &[])
        .gives(&["WA"])
        .says("opens `input.txt`")
        .says("standard input");
    let run = judge("c", source.replace("freopen", "// freopen"), &[]);
    assert!(!run.gives(&["WA"]).stderr.contains("opens"));
}

#[test]
#[ignore = "needs GCC with its sanitizers"]
fn debug_leads_with_the_fault_and_its_line() {
    for (extension, source, fault) in [
        (
            "cpp",
            "#include <vector>\nint main() {\nstd::vector<int> v(1); return v[1]; }",
            ":3: Error: attempt to subscript",
        ),
        (
            "c",
            "int main(void) {\nvolatile int t = 2147483647; t = t + 1; }",
            ":2: runtime error: signed integer overflow",
        ),
        (
            "c",
            "#include <stdlib.h>\nint main(void) { int *p = malloc(4); free(p);\nreturn *p; }",
            ":3: AddressSanitizer: heap-use-after-free",
        ),
    ] {
        let run = judge(extension, source, &["--debug"]);
        let headline = run
            .gives(&["RE"])
            .stderr
            .lines()
            .find(|line| line.starts_with("RE "));
        assert!(
            headline
                .unwrap()
                .contains(&format!("1000번.{extension}{fault}")),
            "{}",
            run.stderr
        );
        assert!(run.stderr.lines().count() < 40, "{}", run.stderr);
    }
}

#[test]
#[cfg(unix)]
fn a_toolchain_that_cannot_work_is_no_compile_error() {
    let session = Session::with_one_case();
    session.write("a.c", "");
    for (script, flags, reason) in [
        (
            "echo Unable to locate a runtime >&2; exit 1",
            &[][..],
            "fails even on an empty program",
        ),
        (
            "echo 1000.c:3:1: fatal error: No space left on device >&2; exit 1",
            &[],
            "folder is full",
        ),
        (
            "case $* in *sanitize*) exit 1; esac",
            &["--debug"],
            "install libasan",
        ),
    ] {
        session.write("compiler", script);
        let mut command = session.check_command(&["--solution", "a.c"]);
        Run::of(command.args(flags).env("CC", "sh compiler")).refuses(reason);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn c_that_newer_compilers_refuse_is_built_as_older_c() {
    // The flag makes an error of what GCC 14 does.
    let strict = [("CFLAGS", "-Werror=implicit-function-declaration")];
    let source = "#include <stdio.h>\nint main(void) { char s[9]; gets(s); printf(\"%d\", s[0] + s[2] - 96); }";
    judge_with(&strict, "c", source, &[])
        .gives(&["AC"])
        .says("-Werror=implicit-function-declaration (from CFLAGS)")
        .says("built as C99");
}

#[test]
#[ignore = "needs GCC and Clang"]
fn a_missing_header_is_forgiven_and_main_needs_no_return() {
    let source = "#include <stdio.h>\nint main() { printf(\"%d\", abs(-3)); }";
    for compiler in ["gcc", "clang"] {
        judge_with(&[("CC", compiler)], "c", source, &[]).gives(&["AC"]);
    }
    // Only C90 takes these names, and there `main` must return its code.
    let old = "#include <stdio.h>\nint main() { int restrict = 3; printf(\"%d\", restrict); END }";
    judge("c", old.replace("END", "return 0;"), &[])
        .gives(&["AC"])
        .says("built as C90");
    judge("c", old.replace("END", ""), &[]).gives(&["CE"]);
}

#[test]
#[ignore = "needs GCC and Clang"]
fn our_own_flags_draw_no_warning() {
    let source = "#include <stdio.h>\nint main(void) { puts(\"3\"); }";
    for [c, cpp] in [["gcc", "g++"], ["clang", "clang++"]] {
        let strict = ["CFLAGS", "CXXFLAGS"].map(|name| (name, "-Wall -Werror"));
        let variables = [strict, [("CC", c), ("CXX", cpp)]].concat();
        for extension in ["c", "C", "cpp", "CPP", "c++"] {
            judge_with(&variables, extension, source, &[]).gives(&["AC"]);
        }
    }
}

/// Checks `a.cpp` with a compiler that first runs `before`, and counts what that is asked to make.
#[cfg(unix)]
fn compilations(session: &Session, before: &str, compiler: &str, source: &str) -> (Run, usize) {
    let script = format!("{before}\necho \"$*\" >> log; exec {compiler} \"$@\"");
    session.write("logging", script);
    session.write("log", "");
    session.write("a.cpp", format!("#include <cstdio>\n{source}"));
    let mut command = session.check_command(&["--json", "--solution", "a.cpp"]);
    let run = Run::of(command.env("CXX", "sh logging"));
    (run, session.read("log").matches(" -o ").count())
}

#[test]
#[cfg(unix)]
#[ignore = "needs GCC and Clang"]
fn a_source_is_compiled_again_only_in_a_standard_that_takes_it() {
    for compiler in ["g++", "clang++"] {
        let session = Session::with_one_case();
        let check = |source| compilations(&session, "", compiler, source);
        for source in [
            "int main() { puts(\"ok\") }",
            "int main() {}\nint last",
            "int main() {}\nvoid f()",
            "int main() {",
            "int main() { int a = 1 return a; }",
            "int main() { int a return 0; }",
        ] {
            let (run, count) = check(source);
            run.gives(&["CE"]).omits("trying other standards");
            assert_eq!(count, 1, "{compiler}: {source}");
            assert!(!session.read("log").contains("-fsyntax-only"));
        }
        let (run, count) = check("int main() { putz(\"ok\"); }");
        run.gives(&["CE"]).says("trying other standards");
        assert_eq!(count, 1);
        // The second is of the empty program.
        let (run, count) = check("void absent(); int main() { absent(); }");
        run.gives(&["CE"]);
        assert_eq!(count, 2);
        for (source, standard) in [
            ("struct {} concept; int main() { puts(\"ok\"); }", "C++17"),
            ("int main() { char s[9]; puts(gets(s)); }", "C++11"),
        ] {
            let (run, _) = check(source);
            run.gives(&["AC"]).says(&format!("built as {standard}"));
        }
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs GCC"]
fn a_standard_that_the_tool_lacks_is_passed_over() {
    let session = Session::with_one_case();
    let old = "case $* in *-std=gnu++2*) echo 'g++: error: unrecognized option' >&2; exit 1; esac";
    let check = |source| compilations(&session, old, "g++", source).0;
    check("int main() { puts(\"ok\"); }")
        .gives(&["AC"])
        .says("read as C++17, since sh lacks C++20");
    check("int main() { puts(\"ok\") }")
        .gives(&["CE"])
        .says("a.cpp:2:")
        .omits("unrecognized");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn errors_that_follow_in_the_library_are_left_out() {
    let source = "BFS\n#include <iostream>\nint main() {}";
    let run = judge_with(&[("CXXFLAGS", "-std=c++17")], "cpp", source, &[]);
    let said = &run.gives(&["CE"]).says("1000번.cpp:1:1: error").stderr;
    assert_eq!(said.matches("error").count(), 1, "{said}");
}

#[test]
#[ignore = "needs GCC and Clang"]
fn warnings_show_on_a_failure_under_debug_or_when_asked_for_and_from_the_cache() {
    for compiler in ["gcc", "clang"] {
        let session = Session::with_one_case();
        session.write(
            "a.c",
            "#include <stdio.h>\nint f(void) {}\nint main(void) { int spare; puts(\"ok\"); }",
        );
        let check = |variable: &str, flags: &[&str]| {
            let mut command = session.check_command(&["--json", "--solution", "a.c"]);
            let run = Run::of(
                command
                    .args(flags)
                    .env("CC", compiler)
                    .env("CFLAGS", variable),
            );
            ["a.c:2:", "a.c:3:"].map(|line| run.gives(&["AC"]).stderr.contains(line))
        };
        assert_eq!(check("", &[]), [false, false]);
        assert_eq!(check("-fno-sanitize=all", &["--debug"]), [true, false]);
        assert_eq!(check("-Wall", &[]), [true, true]);
        assert_eq!(check("-Wall", &[]), [true, true]);
        let wrong = "int f(void) {}\nint main(void) { return 0; }";
        judge_with(&[("CC", compiler)], "c", wrong, &[])
            .gives(&["WA"])
            .says("1000번.c:1:");
    }
}

#[test]
#[ignore = "needs Clang with libc++"]
fn what_only_gccs_library_has_is_no_compile_error() {
    let mac = [("CXX", "clang++ -stdlib=libc++")];
    judge_with(&mac, "cpp", cpp("cout << __gcd(6, 4) + __lg(3LL);"), &[]).gives(&["AC"]);
    judge_with(&mac, "cpp", "#include <ext/pb_ds/assoc_container.hpp>", &[]).refuses("install GCC");
}

#[test]
#[cfg(unix)]
#[ignore = "needs a C++ compiler"]
fn a_helper_is_built_as_its_package_ships_it() {
    use std::os::unix::fs::PermissionsExt;

    let session = Session::with_one_case();
    let compares = "#include <fstream>\n#include <iostream>\n#include <string>\n#include \"testlib.h\"\n\
        int code(bool);\nint main(int, char **argv) { std::string a, b; std::ifstream(argv[2]) >> a; \
        std::cin >> b; return code(a == b); }";
    let code = "int code(bool same) { return same ? 42 : 43; }";
    session.write("polygon/files/testlib.h", code);
    session.write("polygon/check.cpp", compares);
    session.write("sources/inner/testlib.h", "");
    session.write("sources/inner/validate.cc", compares);
    session.write("sources/inner/code.cc", code);
    session.write("scripts/testlib.h", code);
    session.write("scripts/validate.cc", compares);
    session.write("scripts/build", "#!/bin/sh\nc++ validate.cc -o run");
    let executable = std::fs::Permissions::from_mode(0o755);
    std::fs::set_permissions(session.path("scripts/build"), executable).unwrap();
    for validator in ["polygon/check.cpp", "sources", "scripts/"] {
        for (command, verdict) in [("echo ok", "AC"), ("echo no", "WA")] {
            let flags = ["--json", "--cmd", command, "--validator", validator];
            Run::of(&mut session.check_command(&flags)).gives(&[verdict]);
        }
    }
    assert_eq!(
        session.list("scripts"),
        ["build", "testlib.h", "validate.cc"]
    );
}
