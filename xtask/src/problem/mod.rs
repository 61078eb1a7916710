//! A problem's limits, cases, solver and testkit: from a crate on disk, or built in.

#[cfg(feature = "installed")]
mod built_in;
mod catalog;
mod declaration;
mod lesson;
mod settings;
mod suite;
pub(crate) mod testkit;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{anyhow, ensure, Context, Result};

#[cfg(feature = "installed")]
pub(crate) use self::built_in::serve_if_built_in;
pub(crate) use self::catalog::{unknown_problem, Catalog};
use self::declaration::Declaration;
pub(crate) use self::lesson::Locale;
pub(crate) use self::settings::{Generating, Settings};
pub(crate) use self::suite::{Origin, Solution, Suite};
use self::testkit::Testkit;
use crate::cases::Case;
use crate::language::cargo;
use crate::limits::Limits;
use crate::process::Program;
use crate::status::Status;

/// Set where a built-in problem is to answer as its testkit.
const SERVES_TESTKIT: &str = "JUDGE_INTERNAL_TESTKIT";

pub(crate) struct Problem {
    pub(crate) name: String,
    /// A mistake in it shows only when it is needed, so that it stops no other crate.
    declaration: Result<Declaration>,
    home: Home,
    pub(crate) has_testkit: bool,
    /// What answers for it, once that has been built.
    authority: OnceLock<Result<Program, String>>,
}

enum Home {
    Crate {
        dir: PathBuf,
        /// The workspace's folder.
        root: PathBuf,
    },
    #[cfg_attr(not(feature = "installed"), expect(dead_code))]
    BuiltIn {
        /// This program, told to be the solver or else the testkit.
        solver: Box<Program>,
        cases: fn(&str) -> Vec<Case>,
        lessons: [&'static str; 2],
    },
}

impl Problem {
    pub(crate) fn declaration(&self) -> Result<&Declaration> {
        let name = &self.name;
        let bad = |error| anyhow!("bad [package.metadata.judge] in the crate {name}: {error:#}");
        self.declaration.as_ref().map_err(bad)
    }

    /// What its address ends in.
    pub(crate) fn number(&self) -> Option<&str> {
        let url = self.declaration.as_ref().ok()?.url.as_ref()?;
        url.rsplit('/').find(|part| !part.is_empty())
    }

    /// The crate's folder, unless the problem is built in.
    pub(crate) fn dir(&self) -> Option<&Path> {
        match &self.home {
            Home::Crate { dir, .. } => Some(dir),
            Home::BuiltIn { .. } => None,
        }
    }

    /// With `debug`, a crate is built with overflow checks and assertions.
    pub(crate) fn solver(&self, debug: bool) -> Result<Program> {
        build_solvers(&[self], debug).map(|mut solvers| solvers.remove(0))
    }

    /// The testkit under the problem's own rules, or under a variant.
    pub(crate) fn testkit(&self, variant: Option<&str>, limits: Limits) -> Result<Testkit> {
        ensure!(self.has_testkit, "{} has no testkit", self.name);
        let variant = variant.into_iter().flat_map(|name| ["variant", name]);
        Ok(Testkit(self.authority()?.args(variant).within(limits)))
    }

    /// Its testkit's program, or else its solver.
    pub(crate) fn authority(&self) -> Result<Program> {
        let build = || match self.has_testkit {
            true => self.build_testkit().context("cannot build the testkit"),
            false => self.solver(false).context("cannot build our solver"),
        };
        let built = (self.authority).get_or_init(|| build().map_err(|error| format!("{error:#}")));
        built.clone().map_err(|error| anyhow!(error))
    }

    /// Cargo keeps a library with and without the feature side by side, so neither build
    /// replaces or invalidates the other.
    pub(crate) fn build_testkit(&self) -> Result<Program> {
        let binary = format!("{}-testkit", self.name);
        match &self.home {
            Home::BuiltIn { solver, .. } => Ok(solver.clone().env(SERVES_TESTKIT, "1")),
            Home::Crate { root, .. } => {
                Status::Doing.tell(format!("building {binary}"));
                let target = ["--package", &self.name, "--bin", &binary];
                cargo::build(
                    root,
                    [&target[..], &["--release", "--features", "testkit"]].concat(),
                )
            }
        }
    }
}

/// Side by side, which is sooner done. Fails if any one does.
pub(crate) fn build_solvers(problems: &[&Problem], debug: bool) -> Result<Vec<Program>> {
    let solver = |problem: &&Problem, folder: &Path| match &problem.home {
        Home::BuiltIn { solver, .. } => (**solver).clone(),
        Home::Crate { .. } => Program::new(folder.join(problem.name.clone() + EXE_SUFFIX)),
    };
    let mut folder = PathBuf::new();
    if let Home::Crate { root, .. } = &problems[0].home {
        let names = Vec::from_iter(problems.iter().map(|problem| &*problem.name));
        Status::Doing.tell(format!("building {}", names.join(", ")));
        let mut arguments = vec!["--keep-going"];
        arguments.extend(names.iter().flat_map(|it| ["--package", it, "--bin", it]));
        arguments.extend((!debug).then_some("--release"));
        folder = Path::new(&cargo::build(root, arguments)?.executable).with_file_name("");
    }
    Ok(Vec::from_iter(
        problems.iter().map(|it| solver(it, &folder)),
    ))
}
