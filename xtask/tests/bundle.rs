//! `cargo xtask bundle`, on libraries made to trip it and on the real solvers.

mod scratch;

use std::process::Command;
use std::{env, fs};

use scratch::{is_refused, real_root, run, succeeds, Scratch};

const LIMIT: usize = 64 * 1024;
const JUDGE: &str = "pub fn judge(_: &str) -> Result<String, String>";

/// A workspace whose problem `mine` has the library `source`.
fn with_library(source: &str) -> Scratch {
    let scratch = Scratch::new();
    let manifest = "[package]\nname = 'mine'\nedition = '2021'\n[package.metadata.judge]";
    scratch.write("crates/mine/Cargo.toml", manifest);
    scratch.write("crates/mine/src/lib.rs", source);
    scratch
}

fn tangle() -> Scratch {
    let scratch = with_library("");
    for file in include_str!("scratch/tangle.txt").split("\n--- ").skip(1) {
        let (name, text) = file.split_once('\n').unwrap();
        scratch.write(&format!("crates/mine/src/{}", name.trim()), text);
    }
    scratch
}

#[test]
fn keeps_what_the_judge_needs_and_nothing_else() {
    let scratch = tangle();
    let source = succeeds(&mut scratch.xtask(&["bundle", "mine"]));
    assert!(!source.to_lowercase().contains("gone"), "{source}");
    for unwanted in ["mod explain", "mod cli", "fn symbols", "feature"] {
        assert!(!source.contains(unwanted), "{unwanted} in\n{source}");
    }
    for wanted in [
        "//! Crate prose stays.",
        "//! a diagram stays",
        "#[cfg(target_arch = \"s390x\")]",
        "#[cfg_attr(target_arch = \"s390x\", repr(u8))]",
        "fn for_another_target",
    ] {
        assert!(source.contains(wanted), "no {wanted} in\n{source}");
    }
    assert_tangle_answers(&scratch, &source);
}

#[test]
fn the_tightest_layout_changes_no_answer() {
    let scratch = tangle();
    let padding = format!("const _: () = {{ {} }};", "let _ = 0;".repeat(5000));
    let library = scratch.read("crates/mine/src/lib.rs") + &padding;
    scratch.write("crates/mine/src/lib.rs", &library);
    let (code, source, errors) = run(&mut scratch.xtask(&["bundle", "mine"]), "");
    assert!(code == 0 && errors.contains("is packed"), "{errors}");
    assert!(source.len() < LIMIT);
    assert_tangle_answers(&scratch, &source);
}

fn assert_tangle_answers(scratch: &Scratch, source: &str) {
    let mut program = Command::new(scratch.compile("rustc", "2021", source));
    let answer =
        r#"0003 "two\n    lines;\nfn kept as they are" [21, 6, 33, 4, 5, 15, 21, 6, 2, 9, 1]"#;
    assert_eq!(run(&mut program, "3\n"), (0, answer.into(), String::new()));
    let refusal = "error: line 1, column 1: n must be between 0 and 9, found 10\n";
    assert_eq!(run(&mut program, "10"), (2, String::new(), refusal.into()));
}

#[test]
fn gives_up_comments_in_order_to_fit() {
    let long = |mark: &str| format!("{mark} {}\n", "words ".repeat(15)).repeat(800);
    let cases = [
        (
            format!("//! Idea.\n/// Summary.\n///\n{}", long("///")),
            "Summary.",
            "only a summary",
        ),
        (
            format!("//! Idea.\n{}", long("///")),
            "Idea.",
            "on modules only",
        ),
        (long("//!"), "fn judge", "no comments"),
    ];
    for (comments, kept, note) in cases {
        let scratch = with_library(&format!("{comments}{JUDGE} {{ todo!() }}"));
        let (code, source, errors) = run(&mut scratch.xtask(&["bundle", "mine"]), "");
        assert!(code == 0 && errors.contains(note), "{errors}");
        assert!(
            source.contains(kept) && !source.contains("words"),
            "{source}"
        );
    }
}

#[test]
fn prints_nothing_that_a_judge_would_refuse() {
    let with_body = |body: &str| format!("{JUDGE} {{ {body} }}");
    let cases = [
        (
            with_body(&format!("Ok({:?}.into())", "x".repeat(LIMIT))),
            "must be under 64 KiB",
        ),
        (
            with_body("outside::call()"),
            "does not compile as edition 2021",
        ),
        (
            with_body("Ok(env!(\"CARGO_PKG_NAME\").into())"),
            "CARGO_PKG_NAME",
        ),
        (
            with_body("let gen = String::new(); Ok(gen)"),
            "edition 2024",
        ),
        ("pub fn solve() {}".into(), "no function `judge`"),
        ("pub fn judge(".into(), "cannot parse"),
        ("mod lost;".into(), "lost.rs"),
        ("#[path = \"lib.rs\"] mod again;".into(), "includes itself"),
    ];
    for (library, reason) in cases {
        is_refused(
            &mut with_library(&library).xtask(&["bundle", "mine"]),
            reason,
        );
    }
    is_refused(
        &mut with_library("").xtask(&["bundle", "yours"]),
        "choose from mine",
    );
}

/// `OLDEST_RUSTC` names a Rust 1.78 compiler to try as well.
#[test]
#[ignore = "compiles and runs every solver two or three times"]
fn every_bundle_passes_its_cases() {
    let mut compilers = vec![("rustc".to_owned(), "2021"), ("rustc".to_owned(), "2024")];
    compilers.extend(env::var("OLDEST_RUSTC").map(|rustc| (rustc, "2021")));
    let xtask =
        |arguments: &[&str]| succeeds(Command::new(env!("CARGO_BIN_EXE_xtask")).args(arguments));
    let folders = fs::read_dir(real_root().join("crates")).unwrap();
    let names = folders.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let problems: Vec<String> = names
        .filter(|name| real_root().join("testdata").join(name).is_dir())
        .collect();
    assert!(!problems.is_empty());
    for problem in problems {
        let source = xtask(&["bundle", &problem]);
        assert!(source.len() < LIMIT);
        for (rustc, edition) in &compilers {
            let scratch = Scratch::new();
            let program = scratch.compile(rustc, edition, &source);
            let command = shell_words::quote(program.to_str().unwrap());
            let report = xtask(&["check", &problem, "--cmd", &command]);
            let (size, tally) = (source.len(), report.lines().last().unwrap());
            println!("{problem}, {size} bytes, {rustc}, edition {edition}: {tally}");
        }
    }
}
