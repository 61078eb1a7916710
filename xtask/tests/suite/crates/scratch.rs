//! A throw-away copy of this workspace with `judge-io` and no problems.

use std::env::consts::EXE_EXTENSION;
use std::fs;

use walkdir::WalkDir;

use crate::harness::fixture::located;
use crate::harness::solvers::root;
use crate::harness::{Run, Session};

impl Session {
    pub(super) fn scratch() -> Self {
        let builds = located(env!("CARGO_TARGET_TMPDIR")).join("scratch");
        let session = Self::elsewhere().building_in(builds);
        for name in ["Cargo.toml", "Cargo.lock", "LICENSE", "crates/judge-io"] {
            let entries = WalkDir::new(root().join(name)).into_iter().flatten();
            for file in entries.filter(|entry| entry.path().is_file()) {
                let name = file.path().strip_prefix(root()).unwrap();
                session.write(name.to_str().unwrap(), fs::read(file.path()).unwrap());
            }
        }
        let manifest = "[package]\nname = 'xtask'\nedition = '2021'\n";
        session.write("xtask/Cargo.toml", manifest);
        session.write("xtask/src/main.rs", "fn main() {}\n");
        session
    }

    /// Writes below `dir` the files of `archive`, in which a line `--- NAME` starts each.
    pub(super) fn unpack(&self, dir: &str, archive: &str) {
        for file in archive.split("\n--- ").skip(1) {
            let (name, text) = file.split_once('\n').unwrap();
            let path = format!("{dir}/{}", name.trim());
            self.write(&path, format!("{}\n", text.trim_end()));
        }
    }

    /// Compiles `source` as a judge does, but with warnings denied.
    pub(super) fn compile(&self, rustc: &str, edition: &str, source: &str) {
        self.write("main.rs", source);
        let flags = ["-O", "-Dwarnings", "--edition", edition, "main.rs"];
        Run::of(self.program(rustc).args(flags)).exits(0);
    }

    /// Runs what was compiled.
    pub(super) fn answer(&self, input: &str) -> Run {
        let program = self.path("main").with_extension(EXE_EXTENSION);
        Run::of(&mut self.program_reading(program, input))
    }
}
