//! The program under test: a source file, a command, or the problem's own solver.

mod compile;
mod java;
mod language;
mod native;
mod python;

use std::path::{self, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use tempfile::TempDir;

use self::compile::Workshop;
use self::language::Language;
use crate::binaries::{self, Built};
use crate::limits::{Limits, Overrides};
use crate::process::{Executor, Program};
use crate::report::{self, Report};
use crate::workspace::Workspace;

/// The flags that say what to judge, and within which limits.
#[derive(Debug, clap::Args)]
pub(crate) struct Choice {
    /// Judge this C, C++, Rust, Java or Python file instead of our solver
    #[arg(long, value_name = "FILE", conflicts_with = "cmd")]
    solution: Option<PathBuf>,

    /// Judge this command; it is split into words as a shell would, but not run by one
    #[arg(long, value_name = "COMMAND")]
    cmd: Option<String>,

    #[command(flatten)]
    overrides: Overrides,
}

/// A program ready to be judged.
pub(crate) struct Solution {
    pub(crate) program: Built,
    pub(crate) limits: Limits,
    /// How a source file is run, and what its language adds to the limits.
    remark: Option<String>,
    /// Holds the compiled program.
    _scratch: Option<TempDir>,
}

impl Solution {
    /// Says how the program is run, and why it did not compile if it did not.
    pub(crate) fn introduce(&self, problem: &str, report: Report) -> Result<()> {
        if let Some(remark) = &self.remark {
            report.line(remark)?;
        }
        if let Err(error) = &self.program {
            report.line(report::compile_error(problem, error) + "\n")?;
        }
        Ok(())
    }
}

impl Choice {
    /// Whether the user brought a program.
    pub(crate) fn is_given(&self) -> bool {
        self.solution.is_some() || self.cmd.is_some()
    }

    pub(crate) fn prepare(
        &self,
        workspace: &Workspace,
        problem: &str,
        executor: &mut Executor,
    ) -> Result<Solution> {
        let problem = workspace.problem(problem);
        let declared = Limits::declared(problem.as_ref().ok().copied())?;
        let program = match (&self.solution, &self.cmd) {
            (Some(file), _) => return self.compile(file, declared, executor),
            (None, Some(command)) => Ok(Program::parse(command)?),
            (None, None) => binaries::solver(workspace, problem?)?,
        };
        Ok(Solution {
            program,
            limits: self.overrides.apply(declared, None).0,
            remark: None,
            _scratch: None,
        })
    }

    fn compile(&self, file: &Path, declared: Limits, executor: &mut Executor) -> Result<Solution> {
        let name = file.display();
        let metadata = file
            .metadata()
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(metadata.is_file(), "{name} is not a file");
        let language = Language::of(file)?;
        let (limits, extras) = self.overrides.apply(declared, language.allowance());
        let scratch = TempDir::with_prefix("xtask-").context("cannot create a temporary folder")?;
        let mut workshop = Workshop {
            source: &path::absolute(file)?,
            dir: &path::absolute(scratch.path())?,
            tool: language.find_tool()?,
            limits,
            executor,
        };
        let tool = workshop.tool.executable.clone();
        let tool = Path::new(&tool).file_stem().unwrap_or_default().display();
        let mut remark = format!("{name}: {language} with {tool}");
        if !extras.is_empty() {
            remark += &format!(", given a judge's {}", extras.join(" and "));
        }
        let _spinner = report::spinner(format!("compiling {name}"));
        let program = match language {
            Language::C => native::compile_c(&mut workshop, "-std=gnu17"),
            Language::Cpp => native::compile_c(&mut workshop, "-std=gnu++20"),
            Language::Rust => native::compile_rust(&mut workshop),
            Language::Java => java::compile(&mut workshop),
            Language::Python => python::compile(&mut workshop),
        }?;
        Ok(Solution {
            program: program.map(|program| program.in_dir(workshop.dir)),
            limits,
            remark: Some(remark),
            _scratch: Some(scratch),
        })
    }
}
