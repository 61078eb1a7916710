//! A user's folder, and the commands that run there.

use std::ffi::OsStr;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::fixture;
use super::run::Run;

/// Generous, for the tests that are not about time.
pub(crate) const NO_HURRY: [&str; 2] = ["--time-limit", "120"];

/// Its name has a space and Korean in it, so every test covers such paths.
pub(crate) struct Session {
    folder: TempDir,
    /// Cargo's build folder. It is kept between runs, so that dependencies are built once.
    builds: PathBuf,
}

/// A command line that makes the actor perform `acts`.
pub(crate) fn actor(acts: &str) -> String {
    format!("{} {acts}", quoted(&fixture::binary("actor")))
}

/// A path as one word of a command line.
pub(crate) fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.display())
}

impl Session {
    /// A folder inside the fixture's workspace.
    pub(crate) fn new() -> Self {
        Self::within(fixture::ROOT.clone())
    }

    /// A folder outside any workspace, where the built-in problems are used.
    pub(crate) fn elsewhere() -> Self {
        Self::within(std::env::temp_dir())
    }

    fn within(parent: PathBuf) -> Self {
        let folder = TempDir::with_prefix_in("내 풀이 ", parent).unwrap();
        fs::create_dir(folder.path().join("tmp")).unwrap();
        let builds = fixture::ROOT.join("target");
        Self { folder, builds }
    }

    pub(crate) fn building_in(self, builds: PathBuf) -> Self {
        Self { builds, ..self }
    }

    /// A session with one case, whose input and answer are both `ok`.
    pub(crate) fn with_one_case() -> Self {
        let session = Self::new();
        session.case("only", "ok\n", "ok\n");
        session
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn list(&self, dir: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(dir)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<String> = names.collect();
        names.sort();
        names
    }

    /// Adds a case of `mine`, a problem without a crate.
    pub(crate) fn case(&self, name: &str, input: impl AsRef<[u8]>, output: impl AsRef<[u8]>) {
        self.write(&format!("cases/mine/{name}.in"), input);
        self.write(&format!("cases/mine/{name}.out"), output);
    }

    /// Any program, started in this folder.
    pub(crate) fn program(&self, path: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(path);
        command.current_dir(&self.folder).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env_remove("CLICOLOR_FORCE");
        command.env_remove("CARGO_PKG_NAME");
        command.env("LC_ALL", "C.UTF-8");
        command.env("CARGO_TARGET_DIR", &self.builds);
        command.env("JUDGE_CACHE", fixture::ROOT.join("cache"));
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp"))));
        command
    }

    /// The same, with that standard input.
    pub(crate) fn program_reading(&self, path: impl AsRef<OsStr>, input: &str) -> Command {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        file.rewind().unwrap();
        let mut command = self.program(path);
        command.stdin(file);
        command
    }

    /// The runner.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(fixture::located(env!("CARGO_BIN_EXE_judge")));
        command.args(arguments);
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub(crate) fn check_command(&self, flags: &[&str]) -> Command {
        self.command(&[&["check", "mine", "--testdata", "cases"], flags].concat())
    }

    /// Judges the actor on the cases of `mine`, with `--json`.
    pub(crate) fn judge(&self, acts: &str, flags: &[&str]) -> Run {
        Run::of(
            self.check_command(&["--json", "--cmd", &actor(acts)])
                .args(flags),
        )
    }
}
