//! `cargo xtask bundle`, on libraries made to trip it and on the real solvers.

use std::env;

use crate::harness::solvers::problems;
use crate::harness::{quoted, sweep, Run, Session};

const LIMIT: usize = 64 * 1024;
const JUDGE: &str = "pub fn judge(_: &str) -> Result<String, String>";

/// A workspace whose problem `mine` has the library `source`.
fn with_library(source: &str) -> Session {
    let scratch = Session::scratch();
    let manifest = "[package]\nname = 'mine'\nedition = '2021'\n[package.metadata.judge]";
    scratch.write("crates/mine/Cargo.toml", manifest);
    scratch.write("crates/mine/src/lib.rs", source);
    scratch
}

fn tangle() -> Session {
    let scratch = with_library("");
    scratch.unpack("crates/mine/src", include_str!("tangle.txt"));
    scratch
}

#[test]
fn keeps_what_the_judge_needs_and_nothing_else() {
    let scratch = tangle();
    let source = scratch.run(&["bundle", "mine"]).output();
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
    scratch.compile("rustc", "2021", &source);
    let answer =
        r#"0003 "two\n    lines;\nfn kept as they are" [21, 6, 33, 4, 5, 15, 21, 6, 2, 9, 1]"#;
    let run = scratch.answer("3\n");
    assert_eq!((&*run.output(), &*run.stderr), (answer, ""));
    let refusal = "error: line 1, column 1: n must be between 0 and 9, found 10\n";
    let run = scratch.answer("10");
    assert_eq!((&*run.exits(2).stdout, &*run.stderr), ("", refusal));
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
    let source = scratch.run(&["bundle", "mine"]).output();
    scratch.compile("rustc", "2021", &source);
    assert_eq!(scratch.answer("").output(), "2");
}

#[test]
fn only_an_earlier_bundle_is_replaced() {
    let scratch = with_library(&format!("{JUDGE} {{ Ok(String::new()) }}"));
    let bundle_to = |file| scratch.run(&["bundle", "mine", "--output", file]);
    scratch.write("own.rs", "fn main() {}");
    bundle_to("own.rs").refuses("own.rs");
    assert_eq!(scratch.read("own.rs"), "fn main() {}");

    bundle_to("main.rs").exits(0);
    let bundle = scratch.read("main.rs");
    scratch.write("main.rs", &bundle[..bundle.len() / 2]);
    bundle_to("main.rs").exits(0);
    assert_eq!(scratch.read("main.rs"), bundle);
}

#[test]
fn what_is_switched_off_ends_where_rust_says() {
    let scratch = with_library(include_str!("switched_off.txt"));
    let source = scratch.run(&["bundle", "mine"]).output();
    assert!(!source.to_lowercase().contains("gone"), "{source}");
    scratch.compile("rustc", "2021", &source);
    assert_eq!(
        scratch.answer("").output(),
        "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]"
    );
}

#[test]
fn the_output_file_holds_the_bundle_or_stays_as_it_was() {
    let scratch = with_library(&format!(
        "\u{feff}//! 윷\r\n{JUDGE} {{ todo!() }} // No newline"
    ));
    let to_file = |name| scratch.run(&["bundle", "mine", "--output", name]);
    assert_eq!(to_file("main.rs").output(), "");
    let source = scratch.read("main.rs");
    assert!(source.contains("\n//! 윷\n"), "{source}");
    assert_eq!(source, scratch.run(&["bundle", "mine"]).output());
    to_file("lost/main.rs").refuses("cannot write lost");
    scratch.write("crates/mine/src/lib.rs", "");
    to_file("main.rs").refuses("no function `judge`");
    assert_eq!(scratch.read("main.rs"), source);
    assert!(scratch
        .run(&["bundle", "--help"])
        .output()
        .contains("edition 2021"));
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
        with_library(&library)
            .run(&["bundle", "mine"])
            .refuses(reason);
    }
    with_library("")
        .run(&["bundle", "yours"])
        .refuses("choose from mine");
}

#[test]
fn every_bundle_passes_its_cases() {
    judge_every_bundle("rustc", sweep(&["2024"][..], &["2021", "2024"]));
}

#[test]
#[ignore = "needs OLDEST_RUSTC to name a Rust 1.78 compiler"]
fn every_bundle_passes_its_cases_on_the_oldest_compiler() {
    let rustc = env::var("OLDEST_RUSTC").expect("OLDEST_RUSTC names a Rust 1.78 compiler");
    judge_every_bundle(&rustc, &["2021"]);
}

fn judge_every_bundle(rustc: &str, editions: &[&str]) {
    let (session, problems) = (Session::elsewhere(), problems());
    let xtask = |arguments: &[&str]| Run::of(&mut session.at_root(arguments)).output();
    for problem in sweep(&problems[..1], &problems) {
        let source = xtask(&["bundle", problem]);
        assert!(source.len() < LIMIT);
        for edition in editions {
            session.compile(rustc, edition, &source);
            let (cases, main) = (format!("testdata/{problem}"), quoted(&session.path("main")));
            xtask(&["check", "--tests", &cases, "--cmd", &main]);
        }
    }
}
