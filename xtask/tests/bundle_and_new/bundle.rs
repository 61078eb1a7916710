//! `cargo xtask bundle`, on libraries made to trip it and on the real solvers.

use std::process::Command;
use std::{env, fs};

use crate::scratch::{is_refused, real_root, run, succeeds, Scratch};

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
    scratch.unpack("crates/mine/src", include_str!("tangle.txt"));
    scratch
}

#[test]
fn keeps_what_the_judge_needs_and_nothing_else() {
    let scratch = tangle();
    let source = succeeds(&mut scratch.xtask(&["bundle", "mine"]));
    assert!(!source.to_lowercase().contains("gone"), "{source}");
    for unwanted in ["mod explain", "mod cli", "fn symbols"] {
        assert!(!source.contains(unwanted), "{unwanted} in\n{source}");
    }
    for wanted in [
        "//! Crate prose stays.",
        "//! a diagram stays",
        "#[cfg(any(target_arch = \"s390x\", test))]",
        "#[cfg_attr(target_arch = \"s390x\", repr(u8))]",
        "fn for_another_target",
        "/// An item's prose stays.\npub(crate) const FROM_A_GLOB: u32 = 5; // So does a remark.\n",
    ] {
        assert!(source.contains(wanted), "no {wanted} in\n{source}");
    }
    let mut program = Command::new(scratch.compile("rustc", "2021", &source));
    let answer =
        r#"0003 "two\n    lines;\nfn kept as they are" [21, 6, 33, 4, 5, 15, 21, 6, 2, 9, 1]"#;
    assert_eq!(run(&mut program, "3\n"), (0, answer.into(), String::new()));
    let refusal = "error: line 1, column 1: n must be between 0 and 9, found 10\n";
    assert_eq!(run(&mut program, "10"), (2, String::new(), refusal.into()));
}

#[test]
fn a_trait_that_no_code_names_comes_through_a_glob_or_from_a_macro() {
    let library = format!(
        "macro_rules! define {{ ($name:ident, $method:ident) => {{
            pub trait $name {{ fn $method(&self) -> u8 {{ 1 }} }}
            impl $name for u8 {{}}
        }} }}
        define!(First, first);
        mod far {{ define!(Second, second); }}
        mod near {{
            use crate::far::*;
            use crate::First;
            {JUDGE} {{ Ok((0u8.first() + 0u8.second()).to_string()) }}
        }}
        pub use near::judge;"
    );
    let scratch = with_library(&library);
    let source = succeeds(&mut scratch.xtask(&["bundle", "mine"]));
    let mut program = Command::new(scratch.compile("rustc", "2021", &source));
    assert_eq!(succeeds(&mut program), "2");
}

#[test]
fn only_an_earlier_bundle_is_replaced() {
    let scratch = with_library(&format!("{JUDGE} {{ Ok(String::new()) }}"));
    let bundle_to = |file| scratch.xtask(&["bundle", "mine", "--output", file]);
    scratch.write("own.rs", "fn main() {}");
    is_refused(&mut bundle_to("own.rs"), "own.rs");
    assert_eq!(scratch.read("own.rs"), "fn main() {}");

    succeeds(&mut bundle_to("main.rs"));
    let bundle = scratch.read("main.rs");
    scratch.write("main.rs", &bundle[..bundle.len() / 2]);
    succeeds(&mut bundle_to("main.rs"));
    assert_eq!(scratch.read("main.rs"), bundle);
}

#[test]
fn what_is_switched_off_ends_where_rust_says() {
    let scratch = with_library(include_str!("switched_off.txt"));
    let source = succeeds(&mut scratch.xtask(&["bundle", "mine"]));
    assert!(!source.to_lowercase().contains("gone"), "{source}");
    let mut program = Command::new(scratch.compile("rustc", "2021", &source));
    assert_eq!(
        succeeds(&mut program),
        "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]"
    );
}

#[test]
fn the_output_file_holds_the_bundle_or_stays_as_it_was() {
    let scratch = with_library(&format!(
        "\u{feff}//! 윷\r\n{JUDGE} {{ todo!() }} // No newline"
    ));
    let to_file = |name| scratch.xtask(&["bundle", "mine", "--output", name]);
    assert_eq!(succeeds(&mut to_file("main.rs")), "");
    let source = scratch.read("main.rs");
    assert!(source.contains("\n//! 윷\n"), "{source}");
    assert_eq!(source, succeeds(&mut scratch.xtask(&["bundle", "mine"])));
    is_refused(&mut to_file("lost/main.rs"), "cannot write lost");
    scratch.write("crates/mine/src/lib.rs", "");
    is_refused(&mut to_file("main.rs"), "no function `judge`");
    assert_eq!(scratch.read("main.rs"), source);
    assert!(succeeds(&mut scratch.xtask(&["bundle", "--help"])).contains("edition 2021"));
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
            "/// Comments are never given up.\n".repeat(2000) + &with_body("todo!()"),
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

#[test]
#[ignore = "compiles and runs every solver twice"]
fn every_bundle_passes_its_cases() {
    judge_every_bundle(&[("rustc", "2021"), ("rustc", "2024")]);
}

#[test]
#[ignore = "needs OLDEST_RUSTC to name a Rust 1.78 compiler"]
fn every_bundle_passes_its_cases_on_the_oldest_compiler() {
    let rustc = env::var("OLDEST_RUSTC").expect("OLDEST_RUSTC names a Rust 1.78 compiler");
    judge_every_bundle(&[(&rustc, "2021")]);
}

fn judge_every_bundle(compilers: &[(&str, &str)]) {
    let xtask =
        |arguments: &[&str]| succeeds(Command::new(env!("CARGO_BIN_EXE_judge")).args(arguments));
    let folders = fs::read_dir(real_root().join("crates")).unwrap();
    let names = folders.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let problems: Vec<String> = names
        .filter(|name| real_root().join("testdata").join(name).is_dir())
        .collect();
    assert!(!problems.is_empty());
    for problem in problems {
        let source = xtask(&["bundle", &problem]);
        assert!(source.len() < LIMIT);
        for (rustc, edition) in compilers {
            let scratch = Scratch::new();
            let program = scratch.compile(rustc, edition, &source);
            let command = shell_words::quote(program.to_str().unwrap());
            let report = xtask(&["check", &problem, "--cmd", &command]);
            let (size, tally) = (source.len(), report.lines().last().unwrap());
            println!("{problem}, {size} bytes, {rustc}, edition {edition}: {tally}");
        }
    }
}
