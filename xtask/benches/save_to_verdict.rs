//! The time from saving a three-line program to its verdict on three tiny cases.
//!
//! Beside it stand one plain compilation, and compiling followed by `oj test` where that is
//! installed. The commands take turns, and each time is the median of the rounds.

use std::path::Path;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

struct Language {
    file: &'static str,
    source: &'static str,
    /// The source does not compile without this.
    needed: &'static str,
    comment: &'static str,
    compile: &'static str,
    run: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language {
        file: "a.cpp",
        source: "#include <bits/stdc++.h>\nusing namespace std;\n\
                 int main() { int a, b; cin >> a >> b; cout << a + b << endl; }\n",
        needed: "endl;",
        comment: "//",
        compile: "g++ -O2 a.cpp",
        run: "./a.out",
    },
    Language {
        file: "Main.java",
        source: "public class Main { public static void main(String[] arguments) {\n\
                 var in = new java.util.Scanner(System.in);\n\
                 System.out.println(in.nextInt() + in.nextInt()); } }\n",
        needed: "));",
        comment: "//",
        compile: "javac Main.java",
        run: "java Main",
    },
    Language {
        file: "a.py",
        source: "a, b = map(int, input().split())\nprint(a + b)\n",
        needed: "b)",
        comment: "#",
        compile: "pypy3 -m py_compile a.py",
        run: "pypy3 a.py",
    },
];

/// What `oj` stores after asking for updates. With this date it never asks.
const OJ_IS_CURRENT: &str = r#"{"online-judge-tools": {"time": 9e9, "version": "0.0.0"},
    "online-judge-api-client": {"time": 9e9, "version": "0.0.0"}}"#;

fn main() {
    // Under `cargo test`, one round checks the verdicts.
    let rounds = if env::args().any(|word| word == "--bench") {
        7
    } else {
        1
    };
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path();
    let write = |name: &str, text: &str| {
        fs::create_dir_all(dir.join(name).parent().unwrap()).unwrap();
        fs::write(dir.join(name), text).unwrap();
    };
    write("cache/online-judge-tools/pypi.json", OJ_IS_CURRENT);
    for n in 1..=3 {
        write(&format!("test/{n}.in"), &format!("{n} {n}\n"));
        write(&format!("test/{n}.out"), &format!("{}\n", 2 * n));
    }
    let has_oj = cfg!(target_os = "linux") && which::which("oj").is_ok();

    println!(
        "| File | State | `judge check` | Share of one compilation | Compiling and `oj test` |"
    );
    println!("|---|---|---|---|---|");
    for language in LANGUAGES {
        let Language {
            file,
            source,
            needed,
            ..
        } = language;
        let compile = Vec::from_iter(language.compile.split(' '));
        let tool = compile[0];
        assert!(which::which(tool).is_ok(), "`{file}` needs {tool}");
        let judge = [env!("CARGO_BIN_EXE_judge"), "check", file];
        let broken = source.replace(needed, &needed[..needed.len() - 1]);
        // The header is precompiled here.
        write(file, source);
        seconds(dir, &judge, 0);
        let round = |number| {
            write(file, &format!("{source}{} {number}\n", language.comment));
            let [edited, unchanged] = [(); 2].map(|()| seconds(dir, &judge, 0));
            let plain = seconds(dir, &compile, 0);
            let oj = has_oj.then(|| seconds(dir, &["oj", "test", "-c", language.run], 0));
            write(file, &format!("{broken}{} {number}\n", language.comment));
            let [refused, plain_refused] = [&judge[..], &compile].map(|it| seconds(dir, it, 1));
            [
                edited,
                unchanged,
                refused,
                plain,
                plain_refused,
                oj.unwrap_or(f64::NAN),
            ]
        };
        let times = Vec::from_iter((0..rounds).map(round));
        let [edited, unchanged, refused, plain, plain_refused, oj] = std::array::from_fn(|index| {
            let mut column = Vec::from_iter(times.iter().map(|row| row[index]));
            column.sort_by(f64::total_cmp);
            column[rounds / 2]
        });
        // Python needs no compiling before `oj test`.
        let before_oj = if file.ends_with(".py") { 0.0 } else { plain };
        for (state, ours, theirs) in [
            ("edited", edited, before_oj + oj),
            ("unchanged", unchanged, oj),
            ("syntax error", refused, plain_refused),
        ] {
            let theirs = if theirs.is_nan() {
                "no oj".to_owned()
            } else {
                format!("{theirs:.2} s")
            };
            println!(
                "| `{file}` | {state} | {ours:.2} s | {:.2} | {theirs} |",
                ours / plain
            );
        }
    }
}

/// How long a command takes, which must end with that code.
fn seconds(dir: &Path, words: &[&str], code: i32) -> f64 {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).current_dir(dir);
    command.envs(["JUDGE_CACHE", "XDG_CACHE_HOME"].map(|name| (name, dir.join("cache"))));
    let start = Instant::now();
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{words:?}: {output:?}");
    start.elapsed().as_secs_f64()
}
