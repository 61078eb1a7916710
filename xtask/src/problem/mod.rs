//! A problem's limits, cases, solver and testkit: from a crate on disk, or built in.

#[cfg(feature = "installed")]
mod built_in;
mod catalog;
mod declaration;
mod settings;
mod suite;
pub(crate) mod testkit;

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{anyhow, Context, Result};

#[cfg(feature = "installed")]
pub(crate) use self::built_in::serve_if_built_in;
pub(crate) use self::catalog::{unknown_problem, Catalog, Workspace};
use self::declaration::Declaration;
pub(crate) use self::settings::{GeneratorFile, Settings};
pub(crate) use self::suite::{Origin, Solution, Suite};
use self::testkit::Testkit;
use crate::cases::Case;
use crate::language::{cargo, CompileError};
use crate::limits::Limits;
use crate::process::Program;
use crate::status::Status;

pub(crate) struct Problem {
    pub(crate) name: String,
    /// A mistake in it shows only when it is needed, so that it stops no other crate.
    declaration: Result<Declaration>,
    home: Home,
    pub(crate) has_testkit: bool,
    testkit: OnceLock<Result<Program, String>>,
    /// Its solver, from when [`build_ahead`] makes it until it is asked for.
    built_ahead: Mutex<Option<Program>>,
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

/// The languages that lessons are in.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Locale {
    En,
    Ko,
}

impl Problem {
    pub(crate) fn declaration(&self) -> Result<&Declaration> {
        let name = &self.name;
        let bad = |error| anyhow!("bad [package.metadata.judge] in the crate {name}: {error:#}");
        self.declaration.as_ref().map_err(bad)
    }

    /// What its address ends in.
    pub(crate) fn number(&self) -> Option<&str> {
        let url = self.declaration.as_ref().ok()?.settings.url.as_ref()?;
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
    pub(crate) fn solver(
        &self,
        debug: bool,
        status: &dyn Status,
    ) -> Result<Result<Program, CompileError>> {
        match self.built_ahead.lock().ok().and_then(|mut it| it.take()) {
            Some(program) => Ok(Ok(program)),
            None => build_solvers(&[self], debug, status),
        }
    }

    /// The testkit under the problem's own rules, or under a variant. It is built once.
    pub(crate) fn testkit(
        &self,
        variant: Option<&str>,
        limits: Limits,
        status: &dyn Status,
    ) -> Result<Testkit> {
        let build = || match self.build_testkit(status)? {
            Ok(program) => Ok(program),
            Err(error) => Err(error.fatal("the testkit")),
        };
        let program = self
            .testkit
            .get_or_init(|| build().map_err(|error| format!("{error:#}")));
        let program = program.clone().map_err(|error| anyhow!(error))?;
        Ok(Testkit::new(program, variant, Some(limits)))
    }

    /// Cargo keeps a library with and without the feature side by side, so neither build
    /// replaces or invalidates the other.
    pub(crate) fn build_testkit(
        &self,
        status: &dyn Status,
    ) -> Result<Result<Program, CompileError>> {
        let binary = format!("{}-testkit", self.name);
        match &self.home {
            _ if !self.has_testkit => Ok(Err(CompileError(format!("there is no binary {binary}")))),
            Home::BuiltIn { solver, .. } => Ok(Ok(solver.clone().env(SERVES_TESTKIT, "1"))),
            Home::Crate { root, .. } => {
                status.doing(&format!("building {binary}"));
                let target = ["--package", &self.name, "--bin", &binary];
                let flags = ["--release", "--features", "testkit"];
                cargo::build(root, [&target[..], &flags].concat(), status)
            }
        }
    }

    pub(crate) fn lesson(&self, locale: Locale) -> Result<String> {
        match &self.home {
            Home::BuiltIn { lessons, .. } => Ok(lessons[locale as usize].to_owned()),
            Home::Crate { dir, .. } => {
                let page = locale.page(&dir.join(LESSON));
                std::fs::read_to_string(page)
                    .with_context(|| format!("{} has no lesson", self.name))
            }
        }
    }

    /// How this user can open that section of its lesson.
    pub(crate) fn link(&self, section: &str) -> Option<String> {
        let Home::Crate { dir, .. } = &self.home else {
            return Some(format!("judge lesson {} {section}", self.name));
        };
        let page = Locale::of_user().page(&dir.join(LESSON));
        let here = env::current_dir().ok()?;
        let shown = page.strip_prefix(here).unwrap_or(&page).display();
        page.is_file().then(|| format!("{shown}#{section}"))
    }
}

const LESSON: &str = "docs/lesson.md";

/// Set where a built-in problem is to answer as its testkit.
const SERVES_TESTKIT: &str = "JUDGE_INTERNAL_TESTKIT";

/// Builds solvers side by side, which is sooner done. After a failure each is built on its own.
pub(crate) fn build_ahead(problems: &[&Problem], debug: bool, status: &dyn Status) -> Result<()> {
    let built = build_solvers(problems, debug, status)?.ok();
    for problem in problems.iter().filter(|it| it.dir().is_some()) {
        let file = format!("{}{EXE_SUFFIX}", problem.name);
        let beside = |one: &Program| Program::new(Path::new(&one.executable).with_file_name(file));
        if let Ok(mut slot) = problem.built_ahead.lock() {
            *slot = built.as_ref().map(beside);
        }
    }
    Ok(())
}

/// Gives one of them.
fn build_solvers(
    problems: &[&Problem],
    debug: bool,
    status: &dyn Status,
) -> Result<Result<Program, CompileError>> {
    let root = match &problems[0].home {
        Home::BuiltIn { solver, .. } => return Ok(Ok((**solver).clone())),
        Home::Crate { root, .. } => root,
    };
    let names = Vec::from_iter(problems.iter().map(|problem| &*problem.name));
    status.doing(&format!("building {}", names.join(", ")));
    let targets = names
        .iter()
        .flat_map(|name| ["--package", name, "--bin", name]);
    let flags = ["--keep-going"]
        .into_iter()
        .chain((!debug).then_some("--release"));
    cargo::build(root, targets.chain(flags), status)
}

impl Locale {
    pub(crate) fn of_user() -> Self {
        match sys_locale::get_locale() {
            Some(tag) if tag.split('-').next() == Some("ko") => Self::Ko,
            _ => Self::En,
        }
    }

    /// The page's twin in this language, if it has one.
    fn page(self, english: &Path) -> PathBuf {
        let korean = english.with_extension("ko.md");
        match self {
            Self::Ko if korean.is_file() => korean,
            _ => english.to_owned(),
        }
    }
}
