//! Everything that a build depends on, for the key of its entry in the cache.
//!
//! The compiler is asked on every run what it would read, so a header that has newly appeared
//! counts too. Files are compared by their contents, never by their times.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::compiler::Compiler;
use super::environment;
use super::language::Runtime;
use crate::hash::hash;
use crate::text;

/// What the compiler reads for one source.
#[derive(Default)]
pub(super) struct Inputs {
    /// Each file, with a hash of its contents.
    pub(super) files: Vec<(PathBuf, u64)>,
    /// The preprocessed C, or Rust's list of the variables that the source reads.
    printed: Vec<u8>,
}

impl Inputs {
    /// `None` if the compiler cannot tell. `step` goes before the row's own arguments.
    pub(super) fn of(
        compiler: &mut Compiler,
        standard: &str,
        mut step: Vec<OsString>,
    ) -> Result<Option<Self>> {
        let language = compiler.toolchain.language;
        let Some(lists_inputs) = language.lists_inputs else {
            return Ok(Some(Self::default()));
        };
        step.extend(compiler.fill(lists_inputs));
        let run = compiler.run_on_source(standard, step)?;
        let rule = match language.is_c_family() {
            true => fs::read(compiler.scratch.join("rule")).ok(),
            false => Some(run.stdout.clone()),
        };
        let hashed = |path: PathBuf| hash_file(&path).map(|hash| (path, hash));
        let files = rule.filter(|_| run.succeeded()).map(|it| listed_files(&it));
        let files = files.and_then(|files| files.into_iter().map(hashed).collect());
        let printed = run.stdout;
        Ok(files.map(|files| Self { files, printed }))
    }

    /// A temporary path would never come again. What is there is the text, or a file of ours.
    pub(super) fn lasting<'a>(
        &'a self,
        compiler: &'a Compiler,
    ) -> impl Iterator<Item = &'a (PathBuf, u64)> {
        let files = self.files.iter();
        files.filter(|(path, _)| !path.starts_with(compiler.scratch))
    }

    /// Of these and the source.
    pub(super) fn hash(&self, compiler: &Compiler) -> u64 {
        let files = Vec::from_iter(self.lasting(compiler));
        let stack = compiler.stack_flag();
        let names = (compiler.file, compiler.source.file_name());
        hash(&(names, compiler.text, files, &self.printed, stack))
    }

    /// False if a file was saved while the compiler was at work, or the assembler reads one.
    pub(super) fn are_all_known(&self) -> bool {
        let mut files = self.files.iter();
        files.all(|(path, then)| hash_file(path) == Some(*then))
            && !String::from_utf8_lossy(&self.printed).contains(".incbin")
    }

    /// The files that are the user's own, other than the source.
    pub(super) fn neighbours(&self, compiler: &Compiler) -> Vec<PathBuf> {
        let is_quoted = |name: &Path| {
            text::contains(compiler.text, format!("\"{}\"", name.display()).as_bytes())
        };
        let is_own = |path: &PathBuf| {
            !compiler.toolchain.language.is_c_family()
                || path.is_relative()
                || path.strip_prefix(compiler.folder()).is_ok_and(is_quoted)
        };
        let paths = self.files.iter().map(|(path, _)| path.clone());
        Vec::from_iter(paths.filter(|path| *path != compiler.source && is_own(path)))
    }
}

/// A hash of the tool, its flags and its variables. `None` if its builds must not be kept.
pub(super) fn of_toolchain(compiler: &mut Compiler, standard: &str) -> Result<Option<u64>> {
    let (toolchain, language) = (compiler.toolchain, compiler.toolchain.language);
    if matches!(language.runtime, Runtime::Interpreter(_)) || toolchain.has_flag(names_a_file) {
        return Ok(None);
    }
    // A launcher, such as rustup's, stays the same file when what it starts is upgraded.
    let version = toolchain.tool.clone().args(compiler.fill(language.version));
    let version = compiler.run(version, b"")?;
    let stamp = |word: &OsString| {
        let path = fs::canonicalize(which::which(word).unwrap_or(word.into())).ok()?;
        let metadata = path.metadata().ok()?;
        Some((path, metadata.len(), metadata.modified().ok()))
    };
    let words = [&toolchain.tool.executable].into_iter();
    let words = words.chain(&toolchain.tool.arguments);
    let stamps = Vec::from_iter(words.map(|word| (word, stamp(word))));
    let variables = environment::read_by_compilers();
    let tool = (stamps, version.stdout, version.stderr);
    let ours = (env!("CARGO_PKG_VERSION"), language.build, language.support);
    let flags = (compiler.flags(standard), &toolchain.flags);
    Ok(Some(hash(&(tool, variables, ours, flags))))
}

/// The files of a rule for Make, from the line `path:` that each has to itself.
pub(super) fn listed_files(rule: &[u8]) -> Vec<PathBuf> {
    let rule = String::from_utf8_lossy(rule);
    let rule = rule.replace("\\ ", " ").replace("\\#", "#");
    let lines = rule
        .lines()
        .skip(1)
        .filter(|it| !it.starts_with(['#', ' ']));
    let names = lines.filter_map(|line| line.strip_suffix(':'));
    names.map(|name| name.replace("$$", "$").into()).collect()
}

/// A library, an object file or a file of more flags is not among the inputs that are listed.
fn names_a_file(flag: &str) -> bool {
    let mut starts = "@ -l -L -B -specs --specs --config -fprofile -fplugin".split(' ');
    let is_for_linker =
        flag.starts_with("-Wl,") && (flag.contains(['/', '.']) || flag.contains(",-l"));
    let is_known = ["-lm", "-lpthread", "-lstdc++"].contains(&flag);
    Path::new(flag).is_file()
        || is_for_linker
        || !is_known && starts.any(|start| flag.starts_with(start))
}

fn hash_file(path: &Path) -> Option<u64> {
    Some(hash(&fs::read(path).ok()?))
}
