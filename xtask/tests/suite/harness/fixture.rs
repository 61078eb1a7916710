//! A workspace with the problems `sum` and `broken`, and programs that act on request.
//!
//! It lives in Cargo's folder for test data, so it is built once and not on every run.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::run::Run;

pub(crate) static ROOT: LazyLock<PathBuf> = LazyLock::new(create);

const WORKSPACE: &str = r#"
[workspace]
members = ["actor", "broken", "sum"]
resolver = "2"

[profile.release]
opt-level = 0
"#;

const SUM: &str = r#"
[package.metadata.judge]
url = "https://www.acmicpc.net/problem/1000"
time-limit-seconds = 7.5
memory-limit-mb = 96
explain = true
variants.plus-one = "every sum is one more"

[features]
testkit = ["judge-io/testkit"]

[[bin]]
name = "sum-testkit"
path = "testkit.rs"
required-features = ["testkit"]
"#;

/// A path from where the tests were built. Under Wine it lacks a drive.
pub(crate) fn located(path: &str) -> PathBuf {
    path::absolute(path).unwrap()
}

pub(crate) fn cargo() -> OsString {
    env::var_os("CARGO").unwrap_or(env!("CARGO").into())
}

pub(crate) fn binary(name: &str) -> PathBuf {
    ROOT.join(format!("target/release/{name}{EXE_SUFFIX}"))
}

/// The helper under the name of a role, which it then plays.
pub(crate) fn helper(role: &str) -> String {
    let link = binary(role);
    let identity = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let lock = File::create(ROOT.join("lock")).unwrap();
    lock.lock().unwrap();
    if identity(&link) != identity(&binary("helper")) {
        let _ = fs::remove_file(&link);
        fs::hard_link(binary("helper"), &link).unwrap();
    }
    link.display().to_string()
}

fn create() -> PathBuf {
    let root = located(env!("CARGO_TARGET_TMPDIR")).join("runner fixture");
    fs::create_dir_all(&root).unwrap();
    // Under nextest every test is a process of its own.
    let lock = File::create(root.join("lock")).unwrap();
    lock.lock().unwrap();

    let package = |name: &str| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    let judge_io = located(env!("CARGO_MANIFEST_DIR")).join("../crates/judge-io");
    let dependency = format!("[dependencies]\njudge-io.path = {judge_io:?}\n");
    let files = [
        ("Cargo.toml", WORKSPACE),
        ("actor/Cargo.toml", &package("actor")),
        ("actor/src/main.rs", include_str!("fixtures/actor.rs")),
        (
            "actor/src/bin/helper.rs",
            include_str!("fixtures/helper.rs"),
        ),
        (
            "actor/src/bin/talker.rs",
            include_str!("fixtures/talker.rs"),
        ),
        (
            "broken/Cargo.toml",
            &(package("broken") + "[package.metadata.judge]"),
        ),
        ("broken/src/main.rs", "fn main() { missing_function() }"),
        ("sum/Cargo.toml", &(package("sum") + SUM + &dependency)),
        ("sum/src/main.rs", include_str!("fixtures/sum.rs")),
        ("sum/testkit.rs", include_str!("fixtures/sum_testkit.rs")),
        ("testdata/broken/only.in", "1\n"),
        ("testdata/broken/only.out", "1\n"),
        ("testdata/sum/sample.in", "1 2\n"),
        ("testdata/sum/sample.out", "3\n"),
    ];
    for (name, contents) in files {
        let path = root.join(name);
        if fs::read_to_string(&path).ok().as_deref() != Some(contents) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
    }
    // Here, since MinGW cannot build the testkit's dependencies in a session's temporary folder.
    for wanted in ["-p actor", "-p sum --features testkit --bin sum-testkit"] {
        let mut build = Command::new(cargo());
        build.args(["build", "--release", "--target-dir", "target"]);
        build.args(wanted.split(' ')).current_dir(&root);
        Run::of(build.stderr(Stdio::piped())).exits(0);
    }
    root
}
