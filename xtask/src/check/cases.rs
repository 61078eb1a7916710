//! Finds the cases in a folder: `NAME.in` with `NAME.out`, and perhaps `NAME.note`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};

use super::natural;
use crate::report::{self, excerpt};

#[derive(Debug)]
pub(super) struct Case {
    pub(super) problem: String,
    pub(super) name: String,
    pub(super) input: PathBuf,
    pub(super) output: PathBuf,
    pub(super) note: Option<PathBuf>,
}

#[derive(Default)]
struct Files {
    input: Option<PathBuf>,
    output: Option<PathBuf>,
    note: Option<PathBuf>,
}

/// The cases of `problem` in natural order; none if it has no folder in `testdata`.
pub(super) fn find(testdata: &Path, problem: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let mut unpaired = Vec::new();
    for (name, files) in files_by_name(&testdata.join(problem))? {
        let name = name.to_string_lossy().into_owned();
        let mut lacks = |path: PathBuf, extension| {
            unpaired.push(format!("{} has no {name}.{extension}", path.display()));
        };
        match (files.input, files.output) {
            (Some(input), Some(output)) => cases.push(Case {
                problem: problem.to_owned(),
                name,
                input,
                output,
                note: files.note,
            }),
            (Some(input), None) => lacks(input, "out"),
            (None, Some(output)) => lacks(output, "in"),
            (None, None) => {}
        }
    }
    if !unpaired.is_empty() {
        let list = excerpt::prose(unpaired.join("\n").as_bytes(), 10, 0);
        bail!("unpaired files:\n  {}", list.join("\n  "));
    }
    cases.sort_by(|a, b| natural::compare(&a.name, &b.name));
    Ok(cases)
}

/// What a folder holds, hidden entries aside; nothing if there is no such folder.
pub(super) fn visible_entries(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let mut entries = entries.with_context(|| format!("cannot read {}", dir.display()))?;
    // macOS leaves a `._NAME.in` beside each file on foreign disks and in archives.
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

fn files_by_name(dir: &Path) -> Result<BTreeMap<OsString, Files>> {
    let mut found = BTreeMap::<_, Files>::new();
    for path in visible_entries(dir)? {
        let (Some(name), Some(extension)) = (path.file_stem(), path.extension()) else {
            continue;
        };
        let files = found.entry(name.to_owned()).or_default();
        let slot = match extension.to_ascii_lowercase().to_str() {
            _ if path.is_dir() => continue,
            Some("in") => &mut files.input,
            Some("out") => &mut files.output,
            Some("note") => &mut files.note,
            Some("txt")
                if Path::new(name)
                    .extension()
                    .is_some_and(|inner| inner == "in") =>
            {
                report::note(format!("{} is no case: drop its `.txt`", path.display()));
                continue;
            }
            _ => continue,
        };
        ensure!(path.is_file(), "{} is not a readable file", path.display());
        if let Some(twin) = slot.replace(path.clone()) {
            bail!(
                "{} and {} are one name twice",
                twin.display(),
                path.display()
            );
        }
    }
    Ok(found)
}
