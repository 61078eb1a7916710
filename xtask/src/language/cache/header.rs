//! Precompiles a catch-all header, on which a short C++ program spends most of its compile time.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::key::{self, Inputs};
use super::stamp::Stamps;
use super::store::Cache;
use crate::hash::hash;
use crate::language::tool::{run_tool, Compiled, Compiler};
use crate::status::Status;

/// Given `-include` of this file, GCC and Clang both take the `.gch` beside it.
const NAME: &str = "all.h";
/// What the header defines. With its guards, a source is preprocessed in a third of the time.
const MACROS: &str = "macros.h";
/// The files that it was made from, joined. To compare them is quicker than to hash them.
const CONTENTS: &str = "contents";

/// How long a failure is remembered. It may have been the machine's.
const PAUSE: Duration = Duration::from_secs(24 * 60 * 60);

pub(super) struct Header {
    name: &'static str,
    record: Record,
    folder: PathBuf,
    is_new: bool,
}

#[derive(Serialize, Deserialize)]
enum Attempt {
    Made(Record),
    FailedAt(SystemTime),
}

#[derive(Serialize, Deserialize)]
struct Record {
    files: Vec<PathBuf>,
    hash: u64,
}

impl Header {
    /// The header, made if need be, unless it could change the source's meaning.
    pub(super) fn for_source(
        compiler: &Compiler,
        standard: &str,
        cache: &Cache,
        key: u64,
    ) -> Option<Self> {
        let (name, stand_in) = compiler.language().headers.as_ref()?.catch_all?;
        if !starts_with_it(&String::from_utf8_lossy(compiler.text), name) {
            return None;
        }
        let is_current = |record: &Record, folder: &Path| {
            join(&record.files).is_some_and(|it| Some(it) == fs::read(folder.join(CONTENTS)).ok())
        };
        let mut found = cache.find(key);
        let is_new = match &found {
            Some((Attempt::FailedAt(time), _)) => !time.elapsed().is_ok_and(|it| it < PAUSE),
            Some((Attempt::Made(record), folder)) => !is_current(record, folder),
            None => true,
        };
        if is_new {
            cache.store(key, |folder| {
                precompile(compiler, standard, (name, stand_in), folder)
            })?;
            found = cache.find(key);
        }
        let (Attempt::Made(record), folder) = found? else {
            return None;
        };
        Some(Self {
            name,
            record,
            folder,
            is_new,
        })
    }

    /// One that never worked is not made again at once.
    pub(super) fn discard(self, cache: &Cache, key: u64) {
        match self.is_new {
            true => _ = cache.store(key, |_| Some(Attempt::FailedAt(SystemTime::now()))),
            false => cache.remove(key),
        }
    }

    pub(super) fn hash(&self) -> u64 {
        self.record.hash
    }

    pub(super) fn flags_to_list(&self) -> Vec<OsString> {
        let macros = self.folder.join(MACROS);
        vec!["-w".into(), "-include".into(), macros.into()]
    }

    /// False if another file of its name has come to stand before it.
    pub(super) fn is_included_by(&self, inputs: &Inputs, compiler: &Compiler) -> bool {
        let paths = inputs.lasting(compiler).map(|(path, _)| path);
        let mut named = paths.filter(|path| path.ends_with(self.name));
        named.all(|path| self.record.files.contains(path))
    }

    pub(super) fn compile(&self, compiler: &Compiler, standard: &str) -> Result<Compiled> {
        let path = self.folder.join(NAME);
        let flags = vec!["-include".into(), (&path).into()];
        let mut compiled = compiler.compile(standard, Some(flags))?;
        if let Some(error) = &mut compiled.error {
            error.0 = error.0.replace(&*path.to_string_lossy(), &compiler.name());
        }
        Ok(compiled)
    }
}

/// A failure here only costs time.
fn precompile(
    compiler: &Compiler,
    standard: &str,
    (name, stand_in): (&str, &str),
    folder: &Path,
) -> Option<Attempt> {
    // The source includes it again, so one that cannot bear that has to fail here.
    let twice = format!("#include <{name}>\n").repeat(2);
    let text = format!("#if __has_include(<{name}>)\n{twice}#else\n{stand_in}#endif\n");
    let [source, made] = [NAME, &format!("{NAME}.gch")].map(|name| folder.join(name));
    fs::write(&source, &text).ok()?;
    let rule = compiler.places.scratch.join("rule");
    let run = |flags: &str, paths: &[&Path]| {
        let flags = format!("-x c++-header -Wno-unused-command-line-argument {flags}");
        let mut step = compiler.places.fill(&flags);
        step.extend(paths.iter().map(OsString::from));
        let command = compiler.with_flags(standard, step);
        run_tool(command, text.as_bytes()).ok()
    };
    let macros = run("-E -dM -MD -MP -MF", &[&rule, &source]).filter(|it| it.succeeded())?;
    let tool = compiler.toolchain.name();
    Status::Note.tell(format!(
        "precompiling <{name}>, once for {tool} with these flags"
    ));
    let files = key::listed_files(&fs::read(&rule).ok()?);
    let (stamps, contents) = (Stamps::of(&files), join(&files)?);
    fs::write(folder.join(MACROS), macros.stdout).ok()?;
    fs::write(folder.join(CONTENTS), &contents).ok()?;
    // Clang would look for a file again after the draft has moved. GCC refuses the first way.
    let is_made = run("-c -fpch-instantiate-templates - -o", &[&made])?.succeeded()
        || run("-c -o", &[&made, &source])?.succeeded();
    let hash = hash(&contents);
    stamps.still_hold().then(|| match is_made {
        true => Attempt::Made(Record { files, hash }),
        false => Attempt::FailedAt(SystemTime::now()),
    })
}

fn join(files: &[PathBuf]) -> Option<Vec<u8>> {
    let texts: Option<Vec<_>> = files.iter().map(|path| fs::read(path).ok()).collect();
    Some(texts?.join(&0))
}

/// Whether only comments come before it. A macro or a pragma there could change what it declares.
fn starts_with_it(text: &str, name: &str) -> bool {
    let mut rest = text.trim_start();
    loop {
        let comment = match rest.get(..2) {
            Some("//") => rest
                .split_once('\n')
                .filter(|(line, _)| !line.trim_end().ends_with('\\')),
            Some("/*") => rest[2..].split_once("*/"),
            _ => break,
        };
        rest = comment.map_or("", |(_, after)| after.trim_start());
    }
    let line = rest.lines().next().unwrap_or_default();
    line.replace([' ', '\t'], "")
        .starts_with(&format!("#include<{name}>"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_comments_may_come_first() {
        for (before, applies) in [
            ("", true),
            ("// 백준\r\n\n/* a\n#define B */ ", true),
            ("#define NDEBUG\n", false),
            ("/**/ #pragma pack(1)\n/**/", false),
            ("// goes on \\\n", false),
            ("/*/\n", false),
        ] {
            let text = format!("{before}# include <bits/stdc++.h>\nint main() {{}}");
            assert_eq!(
                super::starts_with_it(&text, "bits/stdc++.h"),
                applies,
                "{before:?}"
            );
        }
    }
}
