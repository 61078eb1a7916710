//! What a crate declares in `[package.metadata.judge]`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure, Error, Result};
use serde::Deserialize;
use serde_json::Value;

use super::settings::Settings;
use crate::{compare, limits};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Declaration {
    /// Whether the solver takes `--explain`.
    pub(crate) explain: bool,
    /// Whether the cases are all the inputs that there are.
    pub(super) exhaustive: bool,
    /// What a pass on the cases rules out.
    pub(super) rules_out: Option<String>,
    /// Other readings of the rules, each with a line that says what differs.
    pub(super) variants: BTreeMap<String, String>,
    /// Made from the rest.
    #[serde(skip)]
    pub(crate) settings: Settings,
    pub(super) url: Option<String>,
    time_limit_seconds: Option<f64>,
    memory_limit_mb: Option<u64>,
    tolerance: Option<f64>,
    checker: Option<PathBuf>,
    validator: Option<PathBuf>,
}

impl Declaration {
    /// Paths in the table start at `dir`.
    pub(super) fn parse(table: &Value, dir: &Path) -> Result<Self> {
        let mut table = Self::deserialize(table)?;
        let (stated, rules) = (&mut table.settings.statement, &mut table.settings.rules);
        let time = table.time_limit_seconds.map(limits::seconds).transpose();
        let memory = table.memory_limit_mb.map(limits::megabytes).transpose();
        stated.url = table.url.clone();
        stated.limits.time = time.map_err(|why| anyhow!("bad time-limit-seconds: {why}"))?;
        stated.limits.memory_bytes = memory.map_err(|why| anyhow!("bad memory-limit-mb: {why}"))?;
        let tolerance = table.tolerance.map(compare::tolerance).transpose();
        rules.tolerance = tolerance.map_err(Error::msg)?;
        rules.checker = table.checker.as_ref().map(|file| dir.join(file));
        rules.validator = table.validator.as_ref().map(|file| dir.join(file));
        ensure!(
            table.tolerance.iter().len() + table.settings.helpers().len() <= 1,
            "a problem declares only one of tolerance, checker and validator"
        );
        Ok(table)
    }
}
