//! What a crate declares in `[package.metadata.judge]`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Result};
use serde::Deserialize;
use serde_json::Value;

use super::settings::Settings;
use crate::compare::{CheckerFile, Criterion, Rules};
use crate::limits::{self, PartialLimits};

pub(crate) struct Declaration {
    pub(crate) settings: Settings,
    /// Whether the solver takes `--explain`.
    pub(crate) explain: bool,
    /// Whether the cases are all the inputs that there are.
    pub(crate) exhaustive: bool,
    /// What a pass on the cases rules out.
    pub(super) rules_out: Option<String>,
    /// Other readings of the rules, each with a line that says what differs.
    pub(super) variants: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    url: Option<String>,
    time_limit_seconds: Option<f64>,
    memory_limit_mb: Option<u64>,
    explain: bool,
    exhaustive: bool,
    rules_out: Option<String>,
    tolerance: Option<f64>,
    checker: Option<PathBuf>,
    validator: Option<PathBuf>,
    variants: BTreeMap<String, String>,
}

impl Declaration {
    /// Paths in the table start at `dir`.
    pub(super) fn parse(table: &Value, dir: &Path) -> Result<Self> {
        let table = Table::deserialize(table)?;
        let time = table.time_limit_seconds.map(limits::seconds).transpose();
        let memory = table.memory_limit_mb.map(limits::megabytes).transpose();
        let stated = PartialLimits {
            time: time.map_err(|why| anyhow!("bad time-limit-seconds: {why}"))?,
            memory_bytes: memory.map_err(|why| anyhow!("bad memory-limit-mb: {why}"))?,
        };
        let criterion = match (table.tolerance, table.checker, table.validator) {
            (None, None, None) => Criterion::default(),
            (tolerance, None, None) => Criterion::words(tolerance, false)?,
            (None, Some(file), None) => {
                Criterion::Checker(CheckerFile::testlib("checker", dir.join(file)))
            }
            (None, None, Some(file)) => {
                Criterion::Checker(CheckerFile::kattis(dir.join(file), None))
            }
            _ => bail!("a problem declares only one of tolerance, checker and validator"),
        };
        let rules = Rules {
            criterion,
            interactor: None,
        };
        Ok(Self {
            settings: Settings {
                url: table.url,
                stated,
                rules: Some(rules),
                ..Settings::default()
            },
            explain: table.explain,
            exhaustive: table.exhaustive,
            rules_out: table.rules_out,
            variants: table.variants,
        })
    }
}
