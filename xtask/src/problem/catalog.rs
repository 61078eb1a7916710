//! The problems that can be named here: a workspace's crates, or else the built-in ones.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use anyhow::{anyhow, Context, Result};
use cargo_metadata::Package;
use walkdir::WalkDir;

use super::declaration::Declaration;
use super::{Home, Problem};
use crate::language::cargo;

#[derive(Default)]
pub(crate) struct Catalog {
    /// The workspace's folder, if there is one.
    pub(crate) root: Option<PathBuf>,
    /// Sorted by name.
    pub(crate) problems: Vec<Problem>,
}

impl Catalog {
    /// Asking Cargo takes a while, so that waits until a problem can be meant.
    pub(crate) fn get() -> Result<&'static Self> {
        static FOUND: OnceLock<Catalog> = OnceLock::new();
        if let Some(catalog) = FOUND.get() {
            return Ok(catalog);
        }
        let here = env::current_dir().context("cannot read the current folder")?;
        let ours = here.ancestors().find(|dir| holds_problems(dir));
        let crates = ours.map(Self::of_crates);
        let mut catalog = crates.transpose()?.flatten().unwrap_or_default();
        #[cfg(feature = "installed")]
        if catalog.root.is_none() {
            catalog.problems = super::built_in::problems()?;
        }
        catalog.problems.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(FOUND.get_or_init(|| catalog))
    }

    /// For the commands that cannot do without it.
    pub(crate) fn workspace() -> Result<&'static Path> {
        Self::get()?.root.as_deref().context(
            "this command needs the workspace: run it inside a clone, with Cargo on the PATH",
        )
    }

    /// `None` without Cargo.
    fn of_crates(dir: &Path) -> Result<Option<Self>> {
        let Some(metadata) = cargo::metadata(dir).context("cannot read the workspace")? else {
            return Ok(None);
        };
        let root = &metadata.workspace_root;
        let declared = |package: Package| {
            let testkit = format!("{}-testkit", package.name);
            let dir = package.manifest_path.parent()?.as_std_path();
            Some(Problem {
                declaration: Declaration::parse(package.metadata.get("judge")?, dir),
                home: Home::Crate {
                    dir: dir.into(),
                    root: root.into(),
                },
                has_testkit: package.targets.iter().any(|target| target.name == testkit),
                name: package.name,
                authority: OnceLock::new(),
            })
        };
        Ok(Some(Self {
            root: Some(root.into()),
            problems: metadata.packages.into_iter().filter_map(declared).collect(),
        }))
    }
}

impl Problem {
    /// By its name or its number on Baekjoon. The error lists those that there are.
    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        let all = &Catalog::get()?.problems;
        let found = all.iter().find(|problem| problem.name == name);
        let found = found.or_else(|| all.iter().find(|problem| problem.number() == Some(name)));
        found.ok_or_else(|| unknown_problem(name, all.iter().map(|it| &*it.name).collect()))
    }

    /// The one whose number is in the file's name, as in `BOJ_17825.java`.
    pub(crate) fn of_file(file: &Path) -> Result<Option<&'static Self>> {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let numbers = stem.split(|c: char| !c.is_ascii_digit());
        for number in numbers.filter(|it| !it.is_empty()) {
            let is_it = |it: &&Self| it.number() == Some(number.trim_start_matches('0'));
            if let Some(problem) = Catalog::get()?.problems.iter().find(is_it) {
                return Ok(Some(problem));
            }
        }
        Ok(None)
    }
}

/// Whether this is the workspace or one made from it. Any other Cargo project is just a folder.
fn holds_problems(dir: &Path) -> bool {
    let walk = WalkDir::new(dir).max_depth(3).into_iter();
    let files = walk.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != "target");
    let mut manifests = files.flatten().filter(|it| it.file_name() == "Cargo.toml");
    let declares = |path: &Path| {
        fs::read_to_string(path).is_ok_and(|text| text.contains("[package.metadata.judge"))
    };
    dir.join("Cargo.toml").is_file()
        && (dir.join("crates/judge-io").is_dir() || manifests.any(|it| declares(it.path())))
}

pub(crate) fn unknown_problem(name: &str, known: Vec<&str>) -> anyhow::Error {
    match known.join(", ").as_str() {
        "" => anyhow!("unknown problem `{name}`; there are none here"),
        known => anyhow!("unknown problem `{name}`; choose from {known}"),
    }
}
