//! What a Kattis package holds beyond the cases for solutions.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Result};
use regex_lite::Regex;

use super::companion::Statement;
use super::found::Omission;
use super::layout::is_among;
use crate::limits::{self, PartialLimits};
use crate::text;

/// What it has beside `sample` and `secret`, to test its validators.
const FOR_VALIDATORS: &str =
    "invalid_input invalid_inputs invalid_answer invalid_output valid_output";
/// They give the validator arguments. The last two are those of the legacy format.
const ARGUMENT_KEYS: &str = "(?:output_validator_args|output_validator_flags|validator_flags)";
const AROUND_CASES: [&str; 3] = ["problem.yaml", "test_group.yaml", "testdata.yaml"];

pub(crate) struct Package {
    pub(crate) statement: Statement,
    /// Its own validator's folder, and a file that gives that or the usual one arguments.
    pub(crate) validator: Option<PathBuf>,
    pub(crate) arguments: Option<PathBuf>,
    pub(crate) left_out: Vec<(PathBuf, Omission)>,
}

impl Package {
    /// The one around a folder, as it bears on these files there. Fails if a solution is to get
    /// more than its standard input.
    pub(super) fn around(folder: &Path, names: &[String]) -> Result<Option<Self>> {
        let whole = fs::canonicalize(folder).unwrap_or_default();
        let is_root = |it: &&Path| it.join(AROUND_CASES[0]).is_file() && it.join("data").is_dir();
        let Some(root) = whole.ancestors().find(is_root) else {
            return Ok(None);
        };
        let within = whole.ancestors().take_while(|it| it.starts_with(root));
        let settings = |folder: &Path| AROUND_CASES.map(|name| folder.join(name));
        let above = within.skip(1).flat_map(settings);
        let mut left_out = Vec::new();
        for file in above.chain(names.iter().map(|name| folder.join(name))) {
            let is_given = |folder: &Path| {
                folder.extension().is_some_and(|it| it == "files")
                    && folder.with_extension("in").is_file()
            };
            ensure!(
                value(&file, "args")?.is_none() && !file.ancestors().any(is_given),
                "{} gives a solution arguments or files, which is not supported",
                file.display()
            );
            if value(&file, ARGUMENT_KEYS)?.is_some() {
                left_out.push((file, Omission::VALIDATOR_SETTINGS));
            }
        }
        let arguments = left_out.first().map(|(file, _)| file.clone());
        let part = |name| Some(root.join(name)).filter(|it| it.is_dir());
        left_out.extend(part("include").map(|it| (it, Omission::INCLUDED)));
        let stated = |key| value(&root.join(AROUND_CASES[0]), key);
        let time = stated(" +time_limit")?.map(|it| limits::parse_seconds(&it));
        let memory = stated(" +memory")?.map(|it| limits::parse_megabytes(&it));
        let bad = |why| anyhow!("a limit in {}: {why}", root.join(AROUND_CASES[0]).display());
        Ok(Some(Self {
            statement: Statement {
                url: None,
                limits: PartialLimits {
                    time: time.transpose().map_err(bad)?,
                    memory_bytes: memory.transpose().map_err(bad)?,
                },
                is_interactive: stated("(?:type|validation)")?
                    .is_some_and(|it| it.contains("interactive")),
            },
            validator: part("output_validator").or(part("output_validators")),
            arguments,
            left_out,
        }))
    }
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

/// What stands beside a key of that form, if this is a YAML file and the key is not set to nothing.
fn value(file: &Path, key: &str) -> Result<Option<String>> {
    if file.extension().is_none_or(|it| it != "yaml") || !file.is_file() {
        return Ok(None);
    }
    let yaml = String::from_utf8_lossy(&text::read(file)?).into_owned();
    let line = Regex::new(&format!(r"(?m)^{key}:([^#\n]*)"))?;
    let value = line.captures(&yaml).map(|it| it[1].trim().to_owned());
    Ok(value.filter(|it| !matches!(&**it, "[]" | "''" | "\"\"")))
}
