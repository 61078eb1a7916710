//! What a Kattis package holds beyond the cases for solutions, none of which is used.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::found::Omission;
use super::layout::is_among;
use crate::text;

/// What it has beside `sample` and `secret`, to test its validators.
const FOR_VALIDATORS: &str =
    "invalid_input invalid_inputs invalid_answer invalid_output valid_output";
/// They give the validator arguments. The last two are those of the legacy format.
const ARGUMENT_KEYS: [&str; 3] = [
    "output_validator_args",
    "output_validator_flags",
    "validator_flags",
];
const AROUND_CASES: [&str; 3] = ["problem.yaml", "test_group.yaml", "testdata.yaml"];

/// The parts of the package around a folder that bear on these files of it. Fails if a solution is
/// to get more than its standard input.
pub(super) fn left_out(folder: &Path, names: &[String]) -> Result<Vec<(PathBuf, Omission)>> {
    let whole = fs::canonicalize(folder).unwrap_or_default();
    let is_root = |folder: &&Path| folder.join(AROUND_CASES[0]).is_file();
    let Some(root) = whole.ancestors().find(is_root) else {
        return Ok(Vec::new());
    };
    let above = whole
        .ancestors()
        .skip(1)
        .take_while(|it| it.starts_with(root));
    let above = above.flat_map(|folder| AROUND_CASES.map(|name| folder.join(name)));
    let included = Some(root.join("include")).filter(|it| it.is_dir());
    let mut found = Vec::from_iter(included.map(|it| (it, Omission::INCLUDED)));
    for file in above.chain(names.iter().map(|name| folder.join(name))) {
        let is_yaml = file.extension().is_some_and(|it| it == "yaml") && file.is_file();
        let yaml = if is_yaml {
            text::read(&file)?
        } else {
            Vec::new()
        };
        let is_given = |folder: &Path| {
            folder.extension().is_some_and(|it| it == "files")
                && folder.with_extension("in").is_file()
        };
        ensure!(
            !sets(&yaml, "args") && !file.ancestors().any(is_given),
            "{} gives a solution arguments or files, which is not supported",
            file.display()
        );
        if ARGUMENT_KEYS.iter().any(|key| sets(&yaml, key)) {
            found.push((file, Omission::VALIDATOR_SETTINGS));
        }
    }
    Ok(found)
}

/// Whether the file of this name in a place belongs to a case that tests a validator.
pub(super) fn tests_validators(place: &Path, name: &str) -> bool {
    let is_it = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let secret = || place.join(folder.with_file_name("secret"));
        is_among(&name, FOR_VALIDATORS) && secret().is_dir()
    };
    Path::new(name).ancestors().any(is_it)
}

fn sets(yaml: &[u8], key: &str) -> bool {
    let key = format!("{key}:");
    let mut values = text::lines(yaml).filter_map(|line| line.strip_prefix(key.as_bytes()));
    values.any(|value| !matches!(value.trim_ascii(), b"[]" | b"''" | b"\"\""))
}
