//! Everything that a build depends on, for the key of its entry in the cache.
//!
//! The compiler is asked on every run what it would read, so a header that has newly appeared
//! counts too. Files are compared by their contents. Their times only show a save in mid-build.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::stamp::{stamp, Stamps};
use crate::hash::hash;
use crate::language::environment;
use crate::language::tool::{run_tool, Compiler};
use crate::text;

/// What the compiler reads for one source.
#[derive(Default)]
pub(super) struct Inputs {
    /// Each file, with a hash of its contents.
    files: Vec<(PathBuf, u64)>,
    /// The preprocessed source, or a list of the variables that it reads.
    printed: Vec<u8>,
    /// Of the source and those files, from before they were read.
    stamps: [Stamps; 2],
}

impl Inputs {
    /// `None` if the compiler cannot tell. `header` stands in for a precompiled one.
    pub(super) fn of(
        compiler: &Compiler,
        standard: &str,
        header: Option<Vec<OsString>>,
    ) -> Result<Option<Self>> {
        let Some(step) = compiler.language().lists_inputs else {
            return Ok(Some(Self::default()));
        };
        let source = Stamps::of(std::slice::from_ref(&compiler.places.source));
        let tool = compiler.on_source(standard, header, step);
        let run = run_tool(tool, b"")?;
        if !run.succeeded() {
            return Ok(None);
        }
        let rule = fs::read(compiler.places.scratch.join("rule"));
        let paths = listed_files(rule.as_ref().unwrap_or(&run.stdout));
        let stamps = [source, Stamps::of(&paths)];
        let hashed = |path| fs::read(&path).ok().map(|text| (path, hash(&text)));
        let files: Option<_> = paths.into_iter().map(hashed).collect();
        Ok(files.map(|files| Self {
            files,
            printed: run.stdout,
            stamps,
        }))
    }

    /// A temporary path would never come again. What is there is the text, or a file of ours.
    pub(super) fn lasting<'a>(
        &'a self,
        compiler: &'a Compiler,
    ) -> impl Iterator<Item = &'a (PathBuf, u64)> {
        let files = self.files.iter();
        files.filter(|(path, _)| !path.starts_with(&compiler.places.scratch))
    }

    /// Of these and the source.
    pub(super) fn hash(&self, compiler: &Compiler) -> u64 {
        let files = Vec::from_iter(self.lasting(compiler));
        let stack = compiler.linked_stack();
        let names = (compiler.file, compiler.places.source.file_name());
        hash(&(names, compiler.text, files, &self.printed, stack))
    }

    /// False if a file was saved while the compiler was at work, or one is read that is not listed.
    pub(super) fn are_all_known(&self, compiler: &Compiler) -> bool {
        let texts = [compiler.text, &self.printed].map(String::from_utf8_lossy);
        let is_used = |word: &&str| texts.iter().any(|text| text.contains(word));
        self.stamps.iter().all(Stamps::still_hold)
            && compiler.has_its_text()
            && !compiler.language().hidden_inputs.iter().any(is_used)
    }

    /// The files that are the user's own, other than the source.
    pub(super) fn neighbours(&self, compiler: &Compiler) -> Vec<PathBuf> {
        let is_quoted = |name: &Path| {
            text::contains(compiler.text, format!("\"{}\"", name.display()).as_bytes())
        };
        let is_own = |path: &PathBuf| {
            compiler.language().headers.is_none()
                || path.is_relative()
                || path
                    .strip_prefix(&compiler.places.folder)
                    .is_ok_and(is_quoted)
        };
        let paths = self.lasting(compiler).map(|(path, _)| path.clone());
        Vec::from_iter(paths.filter(|path| *path != compiler.places.source && is_own(path)))
    }
}

/// A hash of the tool, its flags and its variables. `None` if its builds must not be kept.
pub(super) fn of_toolchain(compiler: &Compiler, standard: &str) -> Result<Option<u64>> {
    let (toolchain, language) = (compiler.toolchain, compiler.language());
    if language.is_interpreted || !toolchain.has_plain_flags() {
        return Ok(None);
    }
    // A launcher, such as rustup's, stays the same file when what it starts is upgraded.
    let version = compiler.tool().args(compiler.places.fill(language.version));
    let version = run_tool(version, b"")?;
    let file = |word: &OsString| {
        let path = fs::canonicalize(which::which(word).unwrap_or(word.into())).ok()?;
        Some((stamp(&path), path))
    };
    let words = [&toolchain.tool.executable].into_iter();
    let words = words.chain(&toolchain.tool.arguments);
    let files = Vec::from_iter(words.map(|word| (word, file(word))));
    let variables = environment::read_by_tools();
    let tool = (files, version.stdout, version.stderr);
    let ours = (env!("CARGO_PKG_VERSION"), language.build, language.support);
    let flags = (compiler.flags(standard), &toolchain.flags);
    Ok(Some(hash(&(tool, variables, ours, flags))))
}

/// The files of a rule for Make, from the line `path:` that each has to itself.
pub(super) fn listed_files(rule: &[u8]) -> Vec<PathBuf> {
    // MinGW writes it in the system's code page.
    let rule = text::from_cp949(rule).unwrap_or_else(|| String::from_utf8_lossy(rule));
    let rule = rule.replace("\\ ", " ").replace("\\#", "#");
    let is_own = |line: &&str| !line.starts_with(['#', ' ']);
    let lines = rule.lines().skip(1).filter(is_own);
    let names = lines.filter_map(|line| line.strip_suffix(':'));
    names.map(|name| name.replace("$$", "$").into()).collect()
}
