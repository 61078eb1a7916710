//! `judge.toml`: flags that need not be typed. They join those that were, and are parsed alike.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{anyhow, bail, Context, Result};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, FromArgMatches, ValueHint};
use toml::{Table, Value};

use super::flags::Flags;
use crate::problem::Solution;
use crate::text;

pub(crate) const FILE: &str = "judge.toml";

/// The file is found by the solution, so it cannot name another.
const NO_KEYS: [&str; 2] = ["solution", "cmd"];
/// Flags that may be given together, but of which a later source replaces them all.
const MATCHING: [&str; 3] = ["words", "ignore_case", "tolerance"];

pub(crate) struct Remembered {
    /// Each as `--name=value`.
    pub(crate) flags: Vec<OsString>,
    /// Says what they are, and where from.
    pub(crate) line: String,
}

impl Remembered {
    /// What the file in the solution's folder adds to the flags that were typed, if anything.
    pub(crate) fn find(parser: &Command) -> Result<Option<Self>> {
        // A typed flag may need one that is in the file.
        let lenient = parser.clone().ignore_errors(true);
        let typed = lenient.try_get_matches().unwrap_or_default();
        let Some((name @ ("check" | "stress"), typed)) = typed.subcommand() else {
            return Ok(None);
        };
        let solution = Flags::from_arg_matches(typed).ok();
        let Some(Ok((_, Solution::File(solution)))) = solution.as_ref().map(Flags::split) else {
            return Ok(None);
        };
        let file = solution.with_file_name(FILE);
        if file.symlink_metadata().is_err() {
            return Ok(None);
        }
        let command = parser.find_subcommand(name).expect("it has been parsed");
        let flags =
            tables(&file, &solution, parser).and_then(|it| join(&it, typed, command, &file));
        let flags = flags.with_context(|| format!("cannot use {}", file.display()))?;
        let taken = flags.join(" ".as_ref());
        let line = format!("from {}: {}", file.display(), taken.display());
        Ok((!flags.is_empty()).then_some(Self { flags, line }))
    }

    /// For a fault in the flags, which may be among these.
    pub(crate) fn blame(&self, error: &clap::Error) -> anyhow::Error {
        let said = error.to_string();
        let is_fault = |part: &&str| !part.starts_with("Usage") && !part.starts_with("For more");
        let fault = Vec::from_iter(said.split("\n\n").take_while(is_fault)).join("\n");
        anyhow!("{}\n{}", fault.trim_start_matches("error: "), self.line)
    }
}

/// The solution's table, if it has one, and then the top. Every table's keys must be known.
fn tables(file: &Path, solution: &Path, parser: &Command) -> Result<Vec<Table>> {
    let text = text::with_lf(text::read(file)?);
    let mut top: Table = str::from_utf8(&text).context("save it as UTF-8")?.parse()?;
    let commands = ["check", "stress"].map(|name| parser.find_subcommand(name));
    let known = BTreeSet::from_iter(commands.into_iter().flatten().flat_map(keys).map(|it| it.0));
    let stem = solution.file_stem().unwrap_or_default().to_string_lossy();
    let mut tables = Vec::new();
    for (name, value) in &top {
        let keys = (value.as_table()).map_or(vec![name], |table| table.keys().collect());
        if let Some(key) = keys.iter().find(|it| !known.contains(it.as_str())) {
            let known = Vec::from_iter(known).join(", ");
            bail!("unknown key `{key}`; choose from {known}");
        }
        let is_its = name.to_lowercase() == stem.to_lowercase();
        tables.extend(value.as_table().filter(|_| is_its).cloned());
    }
    top.retain(|_, value| !value.is_table());
    tables.push(top);
    Ok(tables)
}

/// The command's flags in those tables, but for any that a typed flag or an earlier table replaces.
fn join(
    tables: &[Table],
    typed: &ArgMatches,
    command: &Command,
    file: &Path,
) -> Result<Vec<OsString>> {
    let source = |arg: &Arg| typed.value_source(arg.get_id().as_str());
    let is_typed = |arg: &&Arg| source(arg) == Some(ValueSource::CommandLine);
    let mut given = Vec::from_iter(command.get_arguments().filter(is_typed));
    let (mut flags, mut switched_off) = (Vec::new(), Vec::new());
    for table in tables {
        let winners = given.clone();
        for (key, arg) in keys(command) {
            let is_replaced = winners.iter().any(|winner| replaces(command, winner, arg));
            match table.get(key) {
                Some(Value::Boolean(false)) => switched_off.push(key),
                Some(value) if !is_replaced && !switched_off.contains(&key) => {
                    flags.push(flag(arg, value, file).with_context(|| format!("bad `{key}`"))?);
                    given.push(arg);
                }
                _ => {}
            }
        }
    }
    Ok(flags)
}

/// A flag's key is its name, unless a crate's declaration has another for it.
fn keys(command: &Command) -> impl Iterator<Item = (&str, &Arg)> {
    let all = command.get_arguments();
    all.filter_map(|arg| match arg.get_long()? {
        "time-limit" => Some(("time-limit-seconds", arg)),
        "memory-limit" => Some(("memory-limit-mb", arg)),
        name => (!NO_KEYS.contains(&name)).then_some((name, arg)),
    })
}

fn replaces(command: &Command, winner: &Arg, loser: &Arg) -> bool {
    let conflicts = |arg| command.get_arg_conflicts_with(arg);
    let refuses = |arg, id| conflicts(arg).iter().any(|it| it.get_id() == id);
    let [won, lost] = [winner, loser].map(|arg| arg.get_id().as_str());
    let goes_with_validator = matches!(lost, "validator_args" | "interactive");
    won == lost
        || (MATCHING.contains(&won) && MATCHING.contains(&lost))
        || refuses(winner, lost)
        || refuses(loser, won)
        || (goes_with_validator && refuses(winner, "validator"))
}

/// A path starts at the folder of `file`.
fn flag(arg: &Arg, value: &Value, file: &Path) -> Result<OsString> {
    let is_path = arg.get_value_hint() == ValueHint::AnyPath;
    let name = OsString::from(format!("--{}", arg.get_long().unwrap_or_default()));
    let text: OsString = match (value, arg.get_action().takes_values()) {
        (Value::Boolean(_), false) => return Ok(name),
        (_, false) => bail!("expected true or false"),
        (Value::String(path), _) if is_path => file.with_file_name(path).into(),
        (Value::String(text), _) => text.into(),
        (Value::Integer(number), _) if !is_path => number.to_string().into(),
        (Value::Float(number), _) if !is_path => format!("{number:?}").into(),
        _ if is_path => bail!("expected a path in quotes"),
        _ => bail!("expected a number, or a text in quotes"),
    };
    Ok([name, text].join("=".as_ref()))
}
