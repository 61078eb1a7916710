//! A kept build is used only if building again would give the same program.
#![cfg(unix)]

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::{Duration, SystemTime};

use crate::harness::{wait_until, Run, Running, Session};

const C: &str = "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(WORD); }";
const CPP: &str = "// mine\n#include <bits/stdc++.h>\nint main() { std::cout << \"ok\"; }";
const PRECOMPILING: &str = "precompiling <bits/stdc++.h>";

/// A session with a cache of its own, and a compiler that logs its arguments.
struct Logged(Session);

impl Logged {
    fn new(tool: &str) -> Self {
        let logged = Self(Session::with_one_case());
        logged.install(tool);
        logged.0.write("word.h", "#define WORD \"ok\"");
        logged.0.write("a.c", C);
        logged
    }

    fn install(&self, tool: &str) {
        let log = self.0.path("log");
        self.0
            .write("tool", format!("echo \"$*\" >> {log:?}\n{tool} \"$@\""));
    }

    fn command(&self, file: &str) -> Command {
        let mut command = self.0.check_command(&["--json", "--solution", file]);
        for variable in ["CC", "CXX", "RUSTC"] {
            command.env(variable, format!("sh {:?}", self.0.path("tool")));
        }
        // Cargo is not to be given that compiler.
        command
            .env("CARGO", "absent")
            .env("JUDGE_CACHE", self.0.path("cache"));
        command
    }

    /// Asserts the verdict, and returns how often the compiler made something.
    #[track_caller]
    fn gives(&self, file: &str, variables: &[(&str, &str)], verdict: &str) -> usize {
        self.0.write("log", "");
        Run::of(self.command(file).envs(variables.iter().copied())).gives(&[verdict]);
        self.0.read("log").matches(" -o ").count()
    }

    fn edit_keeping_size_and_time(&self, name: &str, from: &str, to: &str) {
        let time = self.0.path(name).metadata().unwrap().modified().unwrap();
        self.0.write(name, self.0.read(name).replace(from, to));
        File::open(self.0.path(name))
            .unwrap()
            .set_modified(time)
            .unwrap();
    }

    fn cached(&self, name: &str) -> Vec<PathBuf> {
        let files = walkdir::WalkDir::new(self.0.path("cache"))
            .into_iter()
            .flatten();
        files
            .map(|file| file.into_path())
            .filter(|path| path.ends_with(name))
            .collect()
    }
}

#[test]
fn rust_is_built_again_for_a_module_a_file_or_a_variable() {
    let logged = Logged::new("rustc");
    let source =
        "mod word;\nfn main() { print!(\"{}{}{}\", word::O, include_str!(\"k\"), env!(\"END\")) }";
    logged.0.write("a.rs", source);
    logged.0.write("word.rs", "pub const O: char = 'o';");
    logged.0.write("k", "k");
    let usual = [("END", "")];
    assert_eq!(logged.gives("a.rs", &usual, "AC"), 1);
    assert_eq!(logged.gives("a.rs", &usual, "AC"), 0);
    logged.gives("a.rs", &[("END", "!")], "WA");
    for (file, from, to) in [
        ("k", "k", "x"),
        ("word.rs", "'o'", "'x'"),
        ("a.rs", "{}\"", "x{}\""),
    ] {
        logged.edit_keeping_size_and_time(file, from, to);
        logged.gives("a.rs", &usual, "WA");
        logged.edit_keeping_size_and_time(file, to, from);
        assert_eq!(logged.gives("a.rs", &usual, "AC"), 0);
    }
}

#[test]
#[ignore = "needs GCC and Clang"]
fn a_header_that_changes_or_appears_is_noticed() {
    for tool in ["gcc", "clang"] {
        let logged = Logged::new(tool);
        assert_eq!([(); 2].map(|()| logged.gives("a.c", &[], "AC")), [1, 0]);
        logged.edit_keeping_size_and_time("word.h", "ok", "no");
        logged.gives("a.c", &[], "WA");

        logged.0.write("src/a.c", C);
        logged.gives("src/a.c", &[("CPATH", ".")], "WA");
        logged.0.write("src/word.h", "#define WORD \"ok\"");
        logged.gives("src/a.c", &[("CPATH", ".")], "AC");

        // A library that asks whether a file is there, and reads nothing from it.
        let asks =
            "#if __has_include(<new>)\n#define WORD \"no\"\n#else\n#define WORD \"ok\"\n#endif";
        logged.0.write("library/asks.h", asks);
        logged.0.write("src/word.h", "#include <asks.h>");
        let library = logged.0.path("library");
        let path = [("C_INCLUDE_PATH", library.to_str().unwrap())];
        assert_eq!(
            [(); 2].map(|()| logged.gives("src/a.c", &path, "AC")),
            [1, 0]
        );
        logged.0.write("library/new", "");
        logged.gives("src/a.c", &path, "WA");
    }
}

#[test]
#[ignore = "needs GCC"]
fn flags_variables_and_the_compiler_are_part_of_the_key() {
    let logged = Logged::new("gcc -DWORD='\"ok\"'");
    logged.0.write("word.h", "");
    logged.gives("a.c", &[], "AC");
    logged.gives("a.c", &[("CFLAGS", "-Dputs=strlen -w")], "WA");
    assert_eq!(logged.gives("a.c", &[("LIBRARY_PATH", "lib")], "AC"), 1);
    assert_eq!(logged.gives("a.c", &[("TERM", "other")], "AC"), 0);
    logged.install("gcc -DWORD='\"no\"'");
    logged.gives("a.c", &[], "WA");

    // An upgrade behind a launcher that stays the same.
    logged.install("sh real");
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        logged.0.write(
            "real",
            format!("[ $1 = --version ] && echo {word}; gcc -DWORD='\"{word}\"' \"$@\""),
        );
        logged.gives("a.c", &[], verdict);
    }

    logged.install("gcc");
    logged.0.write("word.h", "extern char WORD[];");
    for (word, verdict) in [("ok", "AC"), ("no", "WA")] {
        logged.0.write(
            "word.s",
            format!(".data\n.globl WORD, _WORD\nWORD: _WORD: .asciz \"{word}\"\n"),
        );
        logged.gives("a.c", &[("CFLAGS", "word.s")], verdict);
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_save_while_compiling_is_not_kept_under_the_old_text() {
    let logged = Logged::new("case $* in *' -o '*) sh save; : > save; esac; gcc");
    logged
        .0
        .write("save", "echo '#define WORD \"no\"' > word.h");
    logged.gives("a.c", &[], "WA");
    logged.0.write("word.h", "#define WORD \"ok\"");
    logged.gives("a.c", &[], "AC");

    logged.0.write("b.c", C);
    logged.0.write("save", "echo 'int main(void) {}' > b.c");
    logged.gives("b.c", &[], "AC");
    logged.gives("b.c", &[], "WA");
}

#[test]
#[ignore = "needs GCC"]
fn nor_is_a_save_that_is_undone_before_the_compiler_ends() {
    for (file, verdict) in [("a.c", "AC"), ("word.h", "WA")] {
        let logged = Logged::new("sh editing");
        let editing = format!(
            "case $* in *' -o '*) [ -e kept ] || {{ cp -p {file} kept; cp other {file}; \
             gcc \"$@\"; cp -p kept {file}; exit; }}; esac; gcc \"$@\""
        );
        logged.0.write("editing", editing);
        let other = ["int main(void) {}", "#define WORD \"no\""];
        logged
            .0
            .write("other", other[usize::from(file == "word.h")]);
        logged.gives("a.c", &[], verdict);
        logged.gives("a.c", &[], "AC");
    }
}

#[test]
#[ignore = "needs GCC"]
fn the_users_stale_precompiled_header_is_not_judged() {
    for (file, header) in [("b.cpp", "word.h"), ("a.cpp", "system/bits/stdc++.h")] {
        let logged = with_own_header("g++");
        logged.0.write("b.cpp", format!("#include \"word.h\"\n{C}"));
        logged.edit_keeping_size_and_time(header, "ok", "no");
        let flags = "-std=gnu++2a -O2 -DONLINE_JUDGE -DBOJ".split(' ');
        Run::of(logged.0.program("g++").args(flags).arg(header)).exits(0);
        logged.edit_keeping_size_and_time(header, "no", "ok");
        logged.gives(file, &[], "AC");
        fs::remove_file(logged.0.path(&format!("{header}.gch"))).unwrap();
        logged.gives(file, &[], "AC");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_file_goes_straight_to_the_standard_that_took_it() {
    let logged = Logged::new("g++");
    let source = "#include <cstdio>\nint concept; int main() { puts(\"ok\"); }";
    logged.0.write("a.cpp", source);
    assert_eq!([(); 2].map(|()| logged.gives("a.cpp", &[], "AC")), [2, 0]);
    assert!(!logged.0.read("log").contains("-fsyntax-only"));
    logged.0.write("a.cpp", source.replace("ok", "no"));
    assert_eq!(logged.gives("a.cpp", &[], "WA"), 2);
    assert!(!logged.0.read("log").contains("-fsyntax-only"));
}

#[test]
#[ignore = "needs GCC"]
fn two_runs_at_once_and_a_damaged_cache_only_cost_time() {
    let logged = Logged::new("gcc");
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| _ = Run::of(&mut logged.command("a.c")).gives(&["AC"]));
        }
    });
    assert_eq!(logged.gives("a.c", &[], "AC"), 0);
    for name in ["solution", "record"] {
        fs::write(&logged.cached(name)[0], "").unwrap();
        assert_eq!([(); 2].map(|()| logged.gives("a.c", &[], "AC")), [1, 0]);
    }
    fs::remove_dir_all(logged.0.path("cache")).unwrap();
    logged
        .0
        .write("cache", "a file, in which nothing can be kept");
    assert_eq!([(); 2].map(|()| logged.gives("a.c", &[], "AC")), [1, 1]);
}

#[test]
fn the_oldest_entries_go_and_nothing_else_does() {
    let logged = Logged::new("rustc");
    let builds = logged.0.path("cache/builds");
    let files = [
        ("build-00000000000000aa/record", true),
        ("build-00000000000000bb/record", false),
        ("build-00000000000000cc/mine", true),
        ("build-2024/record", true),
        ("mine/record", true),
    ];
    for (age, (name, _)) in (1..).zip(files) {
        let path = builds.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let file = File::create(&path).unwrap();
        file.set_len(600 << 20).unwrap();
        for file in [file, File::open(path.parent().unwrap()).unwrap()] {
            file.set_modified(SystemTime::now() - Duration::from_secs(age * 60))
                .unwrap();
        }
    }
    logged.0.write("a.rs", "fn main() { print!(\"ok\") }");
    logged.gives("a.rs", &[], "AC");
    for (name, stays) in files {
        assert_eq!(builds.join(name).exists(), stays, "{name}");
    }
}

#[test]
#[ignore = "needs GCC, and Clang with libc++"]
fn the_header_is_precompiled_once_and_never_changes_a_meaning() {
    for tool in ["g++", "clang++", "clang++ -stdlib=libc++"] {
        let logged = Logged::new(tool);
        logged.0.write("a.cpp", CPP);
        Run::of(&mut logged.command("a.cpp"))
            .gives(&["AC"])
            .says(PRECOMPILING);
        logged.0.write("b/b.cpp", CPP.replace("ok", "no"));
        assert_eq!(logged.gives("b/b.cpp", &[], "WA"), 1, "{tool}");
        assert!(logged.0.read("log").contains("all.h"));
        assert_eq!(logged.gives("b/b.cpp", &[], "WA"), 0, "{tool}");

        let asserts = "#include <bits/stdc++.h>\nint main() { assert(false); puts(\"ok\"); }";
        logged
            .0
            .write("a.cpp", format!("#define NDEBUG\n{asserts}"));
        logged.gives("a.cpp", &[], "AC");
        assert!(!logged.0.read("log").contains("-include"));
    }
}

/// A small header of that name keeps these quick.
fn with_own_header(tool: &str) -> Logged {
    let logged = Logged::new(&format!("{tool} -isystem system"));
    logged.0.write(
        "system/bits/stdc++.h",
        "#pragma once\n#include <cstdio>\n#define WORD \"ok\"\n",
    );
    logged.0.write(
        "a.cpp",
        "#include <bits/stdc++.h>\nint main() { puts(WORD); }",
    );
    logged
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs GCC and Clang"]
fn the_header_is_tried_once_whatever_comes_of_it() {
    let flags = [("CXXFLAGS", "-Werror -Wl,-z,stack-size=268435456")];
    for tool in ["g++", "clang++"] {
        for (before, is_used) in [
            ("", true),
            ("case $* in *.gch*) exit 1; esac;", false),
            ("case $* in *-include*all.h*) exit 1; esac;", false),
        ] {
            let logged = with_own_header(&format!("{before} {tool}"));
            Run::of(logged.command("a.cpp").envs(flags))
                .gives(&["AC"])
                .says(PRECOMPILING);
            logged.0.write("a.cpp", logged.0.read("a.cpp") + "\n");
            assert_eq!(logged.gives("a.cpp", &flags, "AC"), 1, "{tool} {before}");
            assert_eq!(logged.0.read("log").contains("macros.h"), is_used);
        }
    }
}

#[test]
#[ignore = "needs GCC and Clang"]
fn a_header_without_a_guard_is_included_once() {
    for tool in ["g++", "clang++"] {
        let logged = with_own_header(tool);
        let unguarded = "#include <cstdio>\nconst char WORD[] = \"ok\";";
        logged.0.write("system/bits/stdc++.h", unguarded);
        Run::of(&mut logged.command("a.cpp"))
            .gives(&["AC"])
            .omits("not valid");
    }
}

#[test]
#[ignore = "needs GCC and Clang"]
fn a_stale_damaged_or_deleted_header_only_costs_time() {
    for tool in ["g++", "clang++"] {
        let deletes = "case $* in *-include*) sh meanwhile; esac;";
        let logged = with_own_header(&format!("{deletes} {tool}"));
        logged.0.write("meanwhile", "");
        logged.gives("a.cpp", &[], "AC");
        logged.edit_keeping_size_and_time("system/bits/stdc++.h", "ok", "no");
        logged.gives("a.cpp", &[], "WA");
        logged.edit_keeping_size_and_time("system/bits/stdc++.h", "no", "ok");
        for meanwhile in [
            "",
            "for f in cache/*/*/*/*.gch; do echo > $f; done",
            "for f in cache/*/*/*/macros.h; do echo '#error' > $f; done",
            "touch system/*/*",
            "rm -r cache",
        ] {
            logged.0.write("meanwhile", meanwhile);
            logged.0.write("a.cpp", logged.0.read("a.cpp") + "\n");
            logged.gives("a.cpp", &[], "AC");
        }
    }
}

#[test]
#[ignore = "needs GCC and Clang"]
fn a_header_that_appears_before_the_precompiled_one_takes_its_place() {
    for tool in ["g++", "clang++"] {
        let logged = with_own_header(&format!("{tool} -I mine"));
        logged.gives("a.cpp", &[], "AC");
        let mine = "#include <cstdio>\n#ifndef WORD\n#define WORD \"no\"\n#endif";
        logged.0.write("mine/bits/stdc++.h", mine);
        logged.gives("a.cpp", &[], "WA");
    }
}

#[test]
#[ignore = "needs GCC"]
fn a_run_that_is_stopped_in_mid_write_leaves_no_litter_and_no_entry() {
    let stalls = "for last; do case $last in *.gch) [ -e stalled ] || \
        { echo half > \"$last\"; : > \"$TMPDIR/cc1.s\"; : > stalled; sleep 100; }; esac; done; g++";
    for signal in ["-INT", "-QUIT", "-KILL"] {
        let logged = with_own_header(stalls);
        let runner = Running::start(&mut logged.command("a.cpp"));
        wait_until("stalled", || logged.0.path("stalled").exists());
        let id = runner.child.id().to_string();
        Run::of(logged.0.program("kill").args([signal, &id])).exits(0);
        runner.finish();
        if signal != "-KILL" {
            assert_eq!(
                [logged.0.list("tmp"), logged.0.list("cache/builds")],
                [[""; 0]; 2]
            );
        }
        Run::of(&mut logged.command("a.cpp"))
            .gives(&["AC"])
            .says(PRECOMPILING);
    }
}

#[test]
#[ignore = "needs a JDK, Go and Mono"]
fn every_compiled_language_is_kept() {
    for (file, source) in [
        (
            "a.java",
            "public class A { public static void main(String[] a) { System.out.print(\"ok\"); } }",
        ),
        (
            "a.go",
            "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"ok\") }",
        ),
        (
            "a.cs",
            "class A { static void Main() { System.Console.Write(\"ok\"); } }",
        ),
    ] {
        let logged = Logged::new("");
        logged.0.write(file, source);
        let entries = |verdict| {
            logged.gives(file, &[("CSC", "mcs")], verdict);
            let folders = logged.cached("files").into_iter();
            Vec::from_iter(folders.map(|files| files.metadata().unwrap().modified().unwrap()))
        };
        assert_eq!(entries("AC"), entries("AC"));
        logged.edit_keeping_size_and_time(file, "ok", "no");
        assert_eq!(entries("WA").len(), 2);
    }
}
