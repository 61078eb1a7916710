//! Writes a received problem to its folder, and overwrites nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Map, Value};

use crate::cases;
use crate::cases::companion::{Description, Test, DESCRIPTION};
use crate::text::excerpt::one_line;
use crate::text::{self, units};

/// Says what was saved where, and what differs from what is there.
pub(super) fn save(problem: &Description, json: &[u8], into: &Path) -> Result<String> {
    let mut kept: Map<String, Value> = serde_json::from_slice(json)?;
    kept.remove("tests");
    let kept = Value::from(kept);
    let claimed = claim(into, &folder_name(&problem.name), &kept);
    let (dir, stored) = claimed.with_context(|| format!("cannot write in {}", into.display()))?;
    let mut differences = changed_settings(&kept, &stored);
    let is_interactive = problem.statement.is_interactive;
    let (noun, extension, prefix) = match is_interactive {
        true => ("transcript", "transcript", "sample-"),
        false => ("sample", "in", ""),
    };
    let files = files(&dir, extension).with_context(|| format!("cannot read {}", dir.display()))?;
    let mut added = 0;
    for Test { input, output } in &problem.tests {
        // There the input is what the interactor says, and not what it is given.
        let transcript = format!("The interactor:\n{input}\nThe solution:\n{output}");
        let (text, answer) = match is_interactive {
            true => (&transcript, None),
            false => (input, Some(output)),
        };
        let twins = files.iter().filter(|(_, stored)| is_same(stored, text));
        let twins = Vec::from_iter(twins.map(|(path, _)| path));
        if twins.is_empty() {
            let mut texts = Vec::from_iter(answer.map(|answer| ("out", answer.as_bytes())));
            texts.push((extension, text.as_bytes()));
            cases::save(&dir, |number| format!("{prefix}{number}"), &texts)?;
            added += 1;
        } else if let Some(answer) = answer {
            differences.extend(changed_answer(answer, &twins));
        }
    }
    let shown = dir.strip_prefix(".").unwrap_or(&dir).display();
    let mut line = format!("{shown}: {}", units::count(problem.tests.len(), noun));
    if added < problem.tests.len() {
        line += &format!(", {added} new");
    }
    if is_interactive {
        line += "; the problem is interactive, and needs --interactor and inputs for that";
    }
    Ok([vec![line], differences].concat().join("\n  "))
}

fn changed_settings(sent: &Value, stored: &Value) -> Vec<String> {
    let keys = ["timeLimit", "memoryLimit", "interactive", "input", "output"];
    let changed = keys.into_iter().filter(|key| sent[key] != stored[key]);
    let line = |key| {
        let (sent, stored) = (&sent[key], &stored[key]);
        format!("{key} is now {sent}, but {DESCRIPTION} has {stored}; to take it, edit that file")
    };
    changed.map(line).collect()
}

/// `twins` are the files that hold its input.
fn changed_answer(sent: &str, twins: &[&PathBuf]) -> Option<String> {
    let stored = |input: &&PathBuf| text::read(&input.with_extension("out"));
    if twins.iter().flat_map(stored).any(|it| is_same(&it, sent)) {
        return None;
    }
    let (stem, answer) = (twins[0].file_stem()?.display(), one_line(sent.as_bytes()));
    Some(format!(
        "the answer to {stem}.in is now `{answer}`, which differs from {stem}.out; to take it, \
         delete both files and click again"
    ))
}

fn is_same(stored: &[u8], sent: &str) -> bool {
    text::lines(stored).eq(text::lines(sent.as_bytes()))
}

fn files(dir: &Path, extension: &str) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let paths = fs::read_dir(dir)?.flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == extension));
    let read = |path: PathBuf| text::read(&path).ok().map(|text| (path, text));
    Ok(paths.filter_map(read).collect())
}

/// The title's words joined by hyphens, which needs no quotes in a shell and suits every system.
fn folder_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric() && letter != '+');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join("-").chars().take(60).collect();
    // Windows keeps these for devices.
    match name.to_lowercase().trim_end_matches(char::is_numeric) {
        "" if name.is_empty() => "problem".into(),
        "aux" | "com" | "con" | "lpt" | "nul" | "prn" => format!("problem-{name}"),
        _ => name.trim_end_matches('-').into(),
    }
}

/// The folder that this problem had before, or else a new one: `NAME`, `NAME-2` and so on. Also
/// gives the description that is there.
fn claim(into: &Path, name: &str, description: &Value) -> io::Result<(PathBuf, Value)> {
    let (mut dir, mut number) = (into.join(name), 1);
    loop {
        let file = dir.join(DESCRIPTION);
        match fs::create_dir(&dir) {
            Ok(()) => {
                writeln!(File::create_new(&file)?, "{description:#}")?;
                return Ok((dir, description.clone()));
            }
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
            Err(_) => {}
        }
        let stored = text::read(&file).unwrap_or_default();
        let stored: Value = serde_json::from_slice(&stored).unwrap_or_default();
        if stored["name"] == description["name"] && stored["url"] == description["url"] {
            return Ok((dir, stored));
        }
        number += 1;
        dir = into.join(format!("{name}-{number}"));
    }
}
