//! Runs a toolchain on one source file, with the arguments of its row.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::diagnostics::{self, CompileError};
use super::language::Runtime;
use super::purpose::Purpose;
use super::toolchain::Toolchain;
use super::{environment, jvm};
use crate::limits::{Limits, MB};
use crate::process::{Executor, Program, Run, CANNOT_WRITE};
use crate::status::Status;
use crate::text;

/// A compiler can run away too.
pub(super) const LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    memory_bytes: 4096 * MB,
};

/// Where a helper's `testlib.h` usually is. A Polygon package has it in `files`.
const TESTLIB_FOLDERS: &str = "-idirafter {folder} -idirafter {folder}/files \
    -idirafter {folder}/.. -idirafter {folder}/../files -idirafter .";

pub(super) struct Compiler<'a> {
    pub(super) toolchain: &'a Toolchain,
    pub(super) purpose: Purpose,
    /// The user's file, beside which nothing is written, and its text when the run began.
    pub(super) file: &'a Path,
    pub(super) text: &'a [u8],
    /// What the tool is given: that file, or a copy.
    pub(super) source: PathBuf,
    pub(super) scratch: &'a Path,
    pub(super) executor: &'a mut Executor,
    pub(super) status: &'a dyn Status,
}

/// What came of compiling, apart from the files in `{out}`.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Compiled {
    pub(super) error: Option<CompileError>,
    pub(super) warnings: Vec<String>,
    /// An interpreter's lines of `key=value`.
    pub(super) printed: String,
    pub(super) built_from: PathBuf,
    /// The user's other files that went into it.
    pub(super) neighbours: Vec<PathBuf>,
    /// All the files that did, which the cache need not keep.
    #[serde(skip)]
    pub(super) inputs: Vec<PathBuf>,
    /// What its author must do before submitting it.
    pub(super) reminder: Option<String>,
}

impl Compiled {
    /// False for a failure that names no line, which may be the machine's.
    pub(super) fn is_settled(&self) -> bool {
        let error = self.error.as_ref();
        error.is_none_or(|error| error.first_in_source().is_some())
    }

    /// The values that an interpreter printed for a key.
    pub(super) fn said<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let lines = self.printed.lines();
        lines.filter_map(move |line| line.strip_prefix(key)?.strip_prefix('='))
    }
}

impl Compiler<'_> {
    pub(super) fn name(&self) -> String {
        let name = self.file.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    pub(super) fn folder(&self) -> &Path {
        self.file.parent().unwrap_or(self.file)
    }

    pub(super) fn out(&self) -> PathBuf {
        self.scratch.join("out")
    }

    pub(super) fn program(&self) -> PathBuf {
        self.out().join(format!("solution{EXE_SUFFIX}"))
    }

    /// Builds from a copy of that name from now on.
    pub(super) fn copy_as(&mut self, name: &str) -> Result<()> {
        self.source = self.scratch.join("source").join(name);
        write(&self.source, self.text)
    }

    pub(super) fn write_support(&self) -> Result<()> {
        let mut files = self.toolchain.language.support.iter();
        files.try_for_each(|(name, text)| write(&self.scratch.join(name), text.as_bytes()))
    }

    /// False if the tool is given the user's file, and that is UTF-16 or has been saved again.
    pub(super) fn has_its_text(&self) -> bool {
        let saved = fs::read(&self.source).unwrap_or_default();
        text::without_bom(&saved) == self.text
    }

    /// The row's own arguments are added to those given.
    pub(super) fn compile(
        &mut self,
        standard: &str,
        mut arguments: Vec<OsString>,
    ) -> Result<Compiled> {
        let _ = fs::remove_dir_all(self.out());
        fs::create_dir(self.out()).context(CANNOT_WRITE)?;
        let language = self.toolchain.language;
        arguments.extend(self.fill(language.build));
        arguments.extend(self.stack_flag().map(Into::into));
        if language.runtime == Runtime::Classes {
            arguments.extend(["-encoding", jvm::encoding(self.text)].map(Into::into));
        }
        let run = self.run_on_source(standard, arguments)?;
        let printed = String::from_utf8_lossy(&run.stdout).into_owned();
        // The folder would only push each line's news off the screen.
        let shorten = |text: &str| diagnostics::shorten(text, &self.source, &self.name());
        let said = shorten(&String::from_utf8_lossy(&run.stderr));
        let said = diagnostics::without_consequences(&said, &self.name());
        let error = match run.succeeded() {
            true => None,
            false => Some(CompileError::of(
                &run,
                said.to_owned() + &shorten(&printed),
            )?),
        };
        Ok(Compiled {
            error,
            warnings: diagnostics::warnings(said, &self.name(), self.folder()),
            printed,
            built_from: self.source.clone(),
            ..Compiled::default()
        })
    }

    /// Like [`Self::run_with_flags`], and C finds the headers around the user's file.
    pub(super) fn run_on_source(&mut self, standard: &str, mut step: Vec<OsString>) -> Result<Run> {
        if self.toolchain.language.is_c_family() {
            step.extend(self.fill("-iquote {folder} -idirafter {scratch}"));
            if self.purpose.is_helper() {
                step.extend(self.fill(TESTLIB_FOLDERS));
            }
        }
        self.run_with_flags(standard, step, b"")
    }

    /// Runs the tool with our flags, then the step's, then the user's, which thus win.
    pub(super) fn run_with_flags(
        &mut self,
        standard: &str,
        step: Vec<OsString>,
        input: &[u8],
    ) -> Result<Run> {
        let tool = self.toolchain.tool.clone();
        let tool = tool.args(self.fill(&self.flags(standard))).args(step);
        let is_c = self.toolchain.language.is_c_family();
        let plain = is_c.then_some("-fdiagnostics-color=never");
        self.run(tool.args(&self.toolchain.flags).args(plain), input)
    }

    pub(super) fn run(&mut self, tool: Program, input: &[u8]) -> Result<Run> {
        let mut tool = environment::as_on_a_judge(tool);
        // The executor's folder outlasts a compiler that is being killed, and so takes its litter.
        let temporary = self.executor.empty_folder("compiler")?;
        for variable in ["TMPDIR", "TMP", "TEMP"] {
            tool = tool.env(variable, &temporary);
        }
        // Paths in C's flags start in the user's folder. Other tools start at the root, so that
        // no `go.mod` or the like is above them.
        if !self.toolchain.language.is_c_family() {
            tool = tool.in_dir(self.scratch.ancestors().last().unwrap_or(self.scratch));
        }
        self.executor.run(&tool, input, Some(LIMITS))
    }

    /// Ours, for every step.
    pub(super) fn flags(&self, standard: &str) -> String {
        let language = self.toolchain.language;
        let mode = match self.purpose.debug() {
            true => language.debug,
            false => language.usual,
        };
        // With the user's `-Werror`, ours would make errors that were not asked for.
        let warnings = match self.toolchain.asks_for_warnings() {
            true => "",
            false => language.warnings,
        };
        [standard, mode, language.always, warnings].join(" ")
    }

    /// On Windows and macOS a large stack has to be asked for when linking.
    pub(super) fn stack_flag(&self) -> Option<String> {
        let language = self.toolchain.language;
        let prefix = language.to_linker?;
        let bytes = self.purpose.limits(language).0.stack_bytes();
        if cfg!(target_env = "msvc") && !prefix.is_empty() {
            Some(format!("{prefix}/STACK:{bytes}"))
        } else if cfg!(windows) {
            Some(format!("{prefix}-Wl,--stack,{bytes}"))
        } else {
            // Apple's linker takes no more on Arm.
            let flag = format!("{prefix}-Wl,-stack_size,{:#x}", bytes.min(512 * MB));
            cfg!(target_os = "macos").then_some(flag)
        }
    }

    /// The words of a row's arguments, with the paths put in.
    pub(super) fn fill(&self, arguments: &str) -> Vec<OsString> {
        let paths = [
            ("{source}", &*self.source),
            ("{folder}", self.folder()),
            ("{scratch}", self.scratch),
            ("{out}", &self.out()),
            ("{program}", &self.program()),
        ];
        let fill = |word: &str| {
            let filled = paths.iter().find_map(|(name, path)| {
                let (before, after) = word.split_once(name)?;
                Some([before.as_ref(), path.as_os_str(), after.as_ref()].join("".as_ref()))
            });
            filled.unwrap_or(word.into())
        };
        let words = shell_words::split(arguments).expect("the table's quotes are paired");
        words.iter().map(|word| fill(word)).collect()
    }
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(path, contents))
        .context(CANNOT_WRITE)
}
