//! This workspace's problems and their programs, as `cargo test --workspace` builds them.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Once;

use super::fixture::{cargo, located};
use super::run::Run;
use super::session::Session;

pub(crate) fn root() -> PathBuf {
    located(env!("CARGO_MANIFEST_DIR")).parent().unwrap().into()
}

/// Absolute, since a relative `CARGO_TARGET_DIR` was meant from where Cargo was started.
fn target_dir() -> PathBuf {
    located(env!("CARGO_TARGET_TMPDIR"))
        .parent()
        .unwrap()
        .into()
}

impl Session {
    /// The runner, started at the root of this workspace.
    pub(crate) fn at_root(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(arguments);
        command.current_dir(root());
        command.env("CARGO_TARGET_DIR", target_dir());
        // MinGW cannot build the dependencies in a temporary folder whose name has a space.
        command.env("TMP", std::env::temp_dir());
        command
    }
}

/// What a folder holds, in order; nothing if it is missing.
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

/// The folders of `testdata` that have a crate. Cases alone, for `--solution`, need no testkit.
pub(crate) fn problems() -> Vec<String> {
    let folders = entries(&root().join("testdata")).into_iter();
    let names = folders.map(|path| path.file_name().unwrap().to_string_lossy().into_owned());
    let has_crate = |name: &String| root().join("crates").join(name).is_dir();
    names.filter(has_crate).collect()
}

/// One of the workspace's programs.
pub(crate) fn program(name: &str) -> PathBuf {
    static BUILT: Once = Once::new();
    // Under Wine the Cargo that built the tests cannot be started, and has built these too.
    if env!("CARGO").ends_with(EXE_SUFFIX) {
        BUILT.call_once(build);
    }
    located(env!("CARGO_BIN_EXE_judge")).with_file_name(format!("{name}{EXE_SUFFIX}"))
}

/// The runner, with `--json`, on the problems that are built into it.
pub(crate) fn judge(arguments: &[&str]) -> Run {
    Session::elsewhere().run(&[arguments, &["--json"]].concat())
}

/// What a problem's testkit prints for `request`, given this text.
pub(crate) fn ask(problem: &str, request: &[&str], input: &str) -> String {
    let session = Session::elsewhere();
    let mut testkit = session.program_reading(program(&format!("{problem}-testkit")), input);
    Run::of(testkit.args(request)).output()
}

/// The same, where both sides are lists.
pub(crate) fn list(problem: &str, request: &[&str], items: &[String]) -> Vec<String> {
    let input: String = items.iter().flat_map(|item| [item, "\0"]).collect();
    let reply = ask(problem, request, &input);
    reply.split_terminator('\0').map(str::to_owned).collect()
}

/// Naming a test makes Cargo choose features as `cargo test --workspace` does, so that after that
/// command there is nothing to compile.
fn build() {
    let mut command = Command::new(cargo());
    command.args(["build", "--quiet", "--workspace", "--bins"]);
    command.args(["--test", env!("CARGO_CRATE_NAME"), "--target-dir"]);
    command.args([target_dir()]).current_dir(root());
    Run::of(command.stderr(Stdio::piped())).exits(0);
}
