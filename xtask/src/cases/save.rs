//! Writes a new case.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// How the name of a case starts if `stress` saved it. The seed follows.
pub(crate) const SAVED_BY_STRESS: &str = "stress-";

/// Writes each text to `STEM.EXTENSION` in the folder, and gives the last one's path. That should be
/// the input, so that `check --watch` never runs it without its answer. `stem` makes a name from a
/// number; the first from 1 that no file has is used.
pub(crate) fn save(
    folder: &Path,
    stem: impl Fn(usize) -> String,
    texts: &[(&str, &[u8])],
) -> Result<PathBuf> {
    let cannot_save = || format!("cannot save the case in {}", folder.display());
    fs::create_dir_all(folder).with_context(cannot_save)?;
    let entries = fs::read_dir(folder).with_context(cannot_save)?.flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let taken: HashSet<String> = names
        .filter_map(|name| Some(name.split_once('.')?.0.to_owned()))
        .collect();
    for stem in (1..).map(stem).filter(|stem| !taken.contains(stem)) {
        let path = folder.join(stem);
        match create_all(&path, texts) {
            // Another run has just taken the name.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).with_context(cannot_save),
            Ok(()) => return Ok(path.with_extension(texts[texts.len() - 1].0)),
        }
    }
    unreachable!("there are more numbers than files")
}

/// Creates every file, or none.
fn create_all(stem: &Path, texts: &[(&str, &[u8])]) -> io::Result<()> {
    let mut created = Vec::new();
    let result = texts.iter().try_for_each(|(extension, contents)| {
        let path = stem.with_extension(extension);
        let mut file = File::create_new(&path)?;
        created.push(path);
        file.write_all(contents)
    });
    if result.is_err() {
        created.iter().try_for_each(fs::remove_file)?;
    }
    result
}
