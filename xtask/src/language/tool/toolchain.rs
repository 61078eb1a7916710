//! Finds the compilers or interpreters for a file, and the flags that the user has for them.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fmt, fs};

use anyhow::{ensure, Context, Result};

use crate::language::definition::{Language, Standard};
use crate::language::known;
use crate::process::{split_words, Program};

pub(crate) struct Toolchain {
    pub(crate) language: &'static Language,
    pub(crate) tool: Program,
    /// The user's flags, which go after ours and so win.
    pub(crate) flags: Vec<OsString>,
}

impl Toolchain {
    /// The tool that the language's variable names, or else those installed, best first.
    pub(crate) fn candidates(file: &Path) -> Result<Vec<Self>> {
        let rows = known::of(file);
        let Language { name, variable, .. } = rows[0];
        if let Some(command) = setting(variable) {
            // A path with spaces, or else a command with flags.
            let tool = which::which(&command)
                .map(Program::new)
                .or_else(|_| Program::parse(&command));
            let tool = tool.with_context(|| format!("{variable} names no {name} toolchain"))?;
            return Ok(vec![Self::new(tool, &rows)?]);
        }
        let preferred = (rows[0].preferred_tool)().map(|(tool, _)| tool);
        let first = |row: &&Language| row.tools.iter().find_map(|name| which::which(name).ok());
        let installed = rows.iter().filter_map(first);
        let tools = Vec::from_iter(preferred.into_iter().chain(installed));
        let names = Vec::from_iter(rows.iter().flat_map(|row| row.tools).copied()).join(" or ");
        ensure!(
            !tools.is_empty(),
            "{name} needs {names} on the PATH; install it, or set {variable}"
        );
        let tools = tools.into_iter().map(Program::new);
        tools.map(|tool| Self::new(tool, &rows)).collect()
    }

    fn new(mut tool: Program, rows: &[&'static Language]) -> Result<Self> {
        // A virtual environment's `python` may be a link to PyPy.
        let target = fs::canonicalize(&tool.executable).unwrap_or_default();
        let stems = [stem(tool.executable.as_ref()), stem(&target)];
        let is_named = |name: &&str| stems.iter().any(|stem| stem.starts_with(name));
        let row = rows.iter().find(|row| row.tools.iter().any(is_named));
        let language = *row.unwrap_or(&rows[rows.len() - 1]);
        let mut flags = Vec::new();
        if let Some(variable) = language.flags_variable {
            // Words before the first flag are part of the tool, as in `ccache g++`.
            let first = tool.arguments.iter().position(is_flag);
            flags = first.map_or(flags, |first| tool.arguments.split_off(first));
            let words = split_words(&setting(variable).unwrap_or_default()).context(variable)?;
            flags.extend(words.into_iter().map(OsString::from));
        }
        Ok(Self {
            language,
            tool,
            flags,
        })
    }

    pub(crate) fn name(&self) -> String {
        stem(self.tool.executable.as_ref())
    }

    /// The standards to try in turn; one without a name if there is no choice.
    pub(crate) fn standards(&self) -> &'static [Standard] {
        let has_chosen = self.has_flag(|flag| flag.contains("-std=") || flag == "-ansi");
        match has_chosen || self.language.standards.is_empty() {
            true => &[("", "")],
            false => self.language.standards,
        }
    }

    pub(crate) fn asks_for_warnings(&self) -> bool {
        let others = ["-Wno-", "-Wl,", "-Wa,", "-Wp,"];
        let is_other = |flag: &str| others.iter().any(|start| flag.starts_with(start));
        self.has_flag(|flag| {
            flag.starts_with("-W") && !is_other(flag) || flag.contains("-pedantic")
        })
    }

    /// Those in the tool's variable count too, but not a launcher's words, as in `ccache g++`.
    pub(crate) fn has_plain_flags(&self) -> bool {
        let words = self.tool.arguments.iter();
        let flags = words.skip_while(|word| !is_flag(word)).chain(&self.flags);
        let flags = Vec::from_iter(flags.map(|flag| flag.to_string_lossy().into_owned()));
        (self.language.are_plain_flags)(&flags)
    }

    fn has_flag(&self, fits: impl Fn(&str) -> bool) -> bool {
        self.flags.iter().any(|flag| fits(&flag.to_string_lossy()))
    }
}

/// The tool, and what the user's settings add to it.
impl fmt::Display for Toolchain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())?;
        let mut words = self.tool.arguments.iter().chain(&self.flags);
        words.try_for_each(|word| write!(f, " {}", word.display()))?;
        let variable = self.language.flags_variable;
        let variable = variable.filter(|variable| setting(variable).is_some());
        let preferred = (self.language.preferred_tool)();
        let preferred = preferred.filter(|(tool, _)| *tool == self.tool.executable);
        match variable.or(preferred.map(|(_, origin)| origin)) {
            Some(origin) => write!(f, " (from {origin})"),
            None => Ok(()),
        }
    }
}

fn is_flag(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

fn setting(variable: &str) -> Option<String> {
    env::var(variable).ok().filter(|value| !value.is_empty())
}

fn stem(tool: &Path) -> String {
    let stem = tool.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}
