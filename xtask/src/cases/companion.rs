//! A problem as the Competitive Companion browser extension describes it.
//!
//! cph's `.prob` files hold the same object, and `problem.json` holds it without its tests.

use std::path::Path;
use std::time::Duration;

use anyhow::{anyhow, ensure, Context, Result};
use serde::Deserialize;

use crate::limits::{PartialLimits, MB};
use crate::process::{plain_name, NamedFiles};
use crate::text;

/// The name under which `receive` keeps a description.
pub(crate) const DESCRIPTION: &str = "problem.json";

#[derive(Debug)]
pub(crate) struct Description {
    #[cfg_attr(not(feature = "installed"), expect(dead_code))]
    pub(crate) name: String,
    pub(crate) statement: Statement,
    pub(crate) files: NamedFiles,
    pub(crate) tests: Vec<Test>,
}

/// What only a problem says, and no flag.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    pub(crate) url: Option<String>,
    pub(crate) limits: PartialLimits,
    pub(crate) is_interactive: bool,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Test {
    pub(crate) input: String,
    pub(crate) output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with a `name`")]
struct Json {
    name: String,
    url: Option<String>,
    /// Milliseconds. The extension sends `null` or 0 for a limit that it could not read.
    time_limit: Option<f64>,
    /// Megabytes.
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
    #[serde(default)]
    tests: Vec<Test>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with a `type`")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
}

impl Statement {
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            url: self.url.or(other.url),
            limits: self.limits.or(other.limits),
            is_interactive: self.is_interactive || other.is_interactive,
        }
    }
}

impl Description {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::parse(&text::read(path)?).with_context(|| format!("cannot use {}", path.display()))
    }

    pub(crate) fn parse(json: &[u8]) -> Result<Self> {
        let json: Json = serde_json::from_slice(json)
            .context("this is not a problem in Competitive Companion's JSON")?;
        let milliseconds = limit(json.time_limit, "timeLimit", 1e9, "ms")?;
        let megabytes = limit(json.memory_limit, "memoryLimit", 1e6, "MB")?;
        // Such a contestant downloads an input and uploads a file, which a program need only print.
        let is_upload = json.input.as_ref().is_some_and(|it| it.r#type == "regex");
        Ok(Self {
            name: json.name,
            statement: Statement {
                url: json.url,
                limits: PartialLimits {
                    time: milliseconds.map(|count| Duration::from_millis(count as u64)),
                    memory_bytes: megabytes.map(|count| (count * MB as f64) as u64),
                },
                is_interactive: json.interactive == Some(true),
            },
            files: NamedFiles {
                input: file_name(json.input)?,
                output: file_name(json.output.filter(|_| !is_upload))?,
            },
            tests: json.tests,
        })
    }
}

fn limit(count: Option<f64>, key: &str, most: f64, unit: &str) -> Result<Option<f64>> {
    let count = count.unwrap_or(0.0);
    ensure!(
        count == 0.0 || (1.0..=most).contains(&count),
        "`{key}` is {count:?}; expected 1 to {most} {unit}"
    );
    Ok((count != 0.0).then_some(count))
}

fn file_name(channel: Option<Channel>) -> Result<Option<String>> {
    let Some(channel) = channel.filter(|channel| channel.r#type == "file") else {
        return Ok(None);
    };
    let name = channel.file_name.context("a file has no `fileName`")?;
    let plain = plain_name(&name).map_err(|why| anyhow!("`fileName` is {name:?}; {why}"));
    plain.map(Some)
}
