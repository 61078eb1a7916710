//! Runs a toolchain on one source file, with the arguments of its language.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::diagnostics::{self, CompileError};
use super::toolchain::Toolchain;
use crate::language::definition::{shorten, Language, Places, Purpose};
use crate::language::environment;
use crate::limits::{Limits, MB};
use crate::process::{Executor, Program, Run, CANNOT_WRITE};
use crate::text;

/// A compiler can run away too.
const LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    memory_bytes: 4096 * MB,
};

pub(crate) struct Compiler<'a> {
    pub(crate) toolchain: &'a Toolchain,
    pub(crate) purpose: Purpose,
    /// The user's file, and its text when the run began.
    pub(crate) file: &'a Path,
    pub(crate) text: &'a [u8],
    pub(crate) places: Places,
}

/// What came of compiling, apart from the files in `{out}`.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Compiled {
    pub(crate) error: Option<CompileError>,
    pub(crate) warnings: Vec<String>,
    /// The tool's standard output.
    pub(crate) printed: String,
    pub(crate) built_from: PathBuf,
    /// The user's other files that went into it.
    pub(crate) neighbours: Vec<PathBuf>,
    /// All the files that did, which the cache need not keep.
    #[serde(skip)]
    pub(crate) inputs: Vec<PathBuf>,
    /// Which standard it took, if not the usual one.
    pub(crate) reminder: Option<String>,
}

impl Compiled {
    /// False for a failure that names no line, which may be the machine's.
    pub(crate) fn is_settled(&self) -> bool {
        let error = self.error.as_ref();
        error.is_none_or(|error| error.first_in_source().is_some())
    }
}

impl Compiler<'_> {
    pub(crate) fn language(&self) -> &'static Language {
        self.toolchain.language
    }

    pub(crate) fn name(&self) -> String {
        let name = self.file.file_name().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// Builds from a copy of that name from now on.
    pub(crate) fn copy_as(&mut self, name: &str) -> Result<()> {
        self.places.source = self.places.copies().join(name);
        write(&self.places.source, self.text)
    }

    pub(crate) fn write_support(&self) -> Result<()> {
        for (name, text) in self.language().support {
            write(&self.places.scratch.join(name), text.as_bytes())?;
        }
        Ok(())
    }

    /// False if the tool is given the user's file, and that is not UTF-8 or has been saved again.
    pub(crate) fn has_its_text(&self) -> bool {
        let saved = fs::read(&self.places.source).unwrap_or_default();
        text::without_bom(&saved) == self.text
    }

    /// `header` has the flags for a precompiled header of ours.
    pub(crate) fn compile(
        &self,
        standard: &str,
        header: Option<Vec<OsString>>,
    ) -> Result<Compiled> {
        let _ = fs::remove_dir_all(self.places.out());
        fs::create_dir(self.places.out()).context(CANNOT_WRITE)?;
        let language = self.language();
        let tool = self.on_source(standard, header, language.build);
        let tool = tool.args(self.stack_flag(self.tool())?);
        let run = run_tool(tool, b"")?;
        let printed = String::from_utf8_lossy(&run.stdout).into_owned();
        // The folder would only push each line's news off the screen.
        let (name, source) = (self.name(), &self.places.source);
        let shortened = |text: &str| shorten(text, source, &name);
        let said = shortened(&String::from_utf8_lossy(&run.stderr));
        let said = diagnostics::without_consequences(&said, &name);
        let message = || said.to_owned() + &shortened(&printed);
        let error = (!run.succeeded()).then(|| CompileError::of(&run, message()));
        if let Some(error) = &error {
            error.ensure_the_disk_has_room(self.text)?;
        }
        Ok(Compiled {
            error,
            warnings: diagnostics::warnings(said, language.warning, &name, &self.places.folder),
            printed,
            built_from: source.clone(),
            ..Compiled::default()
        })
    }

    /// The command for a step that reads the source, and finds the headers around it.
    pub(crate) fn on_source(
        &self,
        standard: &str,
        header: Option<Vec<OsString>>,
        step: &str,
    ) -> Program {
        let (language, fill) = (self.language(), |flags| self.places.fill(flags));
        let mut arguments = Vec::new();
        if let Some(headers) = &language.headers {
            arguments.extend(header.unwrap_or_else(|| fill(headers.afresh)));
            arguments.extend(fill(headers.nearby));
            if self.purpose.is_helper() {
                arguments.extend(fill(headers.for_helpers));
            }
        }
        self.with_flags(standard, [arguments, fill(step)].concat())
    }

    /// The command with our flags, then the step's, then the user's, which thus win.
    pub(crate) fn with_flags(&self, standard: &str, step: Vec<OsString>) -> Program {
        let ours = self.places.fill(&self.flags(standard));
        let last = self.places.fill(self.language().flags.last);
        let tool = self.tool().args(ours).args(step);
        tool.args(&self.toolchain.flags).args(last)
    }

    /// Unless it has to be in the user's folder, it starts at the root, so that no `go.mod` or the
    /// like is above it.
    pub(crate) fn tool(&self) -> Program {
        let (tool, scratch) = (self.toolchain.tool.clone(), &self.places.scratch);
        match self.language().flags_variable {
            Some(_) => tool,
            None => tool.in_dir(scratch.ancestors().last().unwrap_or(scratch)),
        }
    }

    /// Ours, for every step.
    pub(crate) fn flags(&self, standard: &str) -> String {
        let flags = &self.language().flags;
        let mode = match self.purpose.debug() {
            true => flags.debug,
            false => flags.usual,
        };
        // With the user's `-Werror`, ours would make errors that were not asked for.
        let warnings = match self.toolchain.asks_for_warnings() {
            true => "",
            false => flags.warnings,
        };
        let marks = self.purpose.marks(flags.marks);
        [standard, mode, flags.always, marks, warnings].join(" ")
    }

    /// On Windows and macOS a large stack has to be asked for when linking.
    pub(crate) fn linked_stack(&self) -> Option<u64> {
        let (limits, _) = self.purpose.limits(self.language().allowance);
        cfg!(any(windows, target_os = "macos")).then(|| limits.stack_bytes())
    }

    /// What asks for that stack. `tool` is asked which linker it has, as that need not be ours.
    pub(crate) fn stack_flag(&self, tool: Program) -> Result<Option<String>> {
        let (Some(linker), Some(bytes)) = (&self.language().linker, self.linked_stack()) else {
            return Ok(None);
        };
        if cfg!(target_os = "macos") {
            // Apple's linker takes no more on Arm.
            let bytes = bytes.min(512 * MB);
            return Ok(Some(format!("{}-stack_size,{bytes:#x}", linker.to_others)));
        }
        let question = tool.args(&self.toolchain.flags);
        let question = question.args(self.places.fill(linker.target));
        let target = run_tool(question, b"")?.stdout;
        Ok(Some(match text::contains(&target, b"msvc") {
            true => format!("{}/STACK:{bytes}", linker.to_microsofts),
            false => format!("{}--stack,{bytes}", linker.to_others),
        }))
    }
}

pub(crate) fn run_tool(tool: Program, input: &[u8]) -> Result<Run> {
    let mut tool = environment::as_on_a_judge(tool).within(LIMITS);
    Executor::with(|executor| {
        // The executor's folder outlasts a compiler that is being killed, and so takes its litter.
        let temporary = executor.empty_folder("compiler")?;
        for variable in ["TMPDIR", "TMP", "TEMP"] {
            tool = tool.env(variable, &temporary);
        }
        executor.run(&tool, input, None)
    })
}

fn write(path: &Path, contents: &[u8]) -> Result<()> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(path, contents))
        .context(CANNOT_WRITE)
}
