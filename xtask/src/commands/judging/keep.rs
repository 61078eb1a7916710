//! Writes a failure to files, and gives the line that says where.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cases::{self, SAVED_BY_STRESS};
use crate::judge::Failure;
use crate::process::scratch_folder;
use crate::verdict::Verdict;

/// As a case, with a note.
pub(super) fn save(failure: &Failure<'_>, folder: &Path, seed: u64) -> Result<String> {
    let verdict = failure.trial.verdict;
    let mut note = format!("A solution got {verdict} here in `stress --seed {seed}`.\n");
    if verdict != Verdict::WrongAnswer {
        note = format!("{verdict}: {note}");
    }
    let path = write(failure, folder, seed, vec![("note", note.as_bytes())])?;
    let answer = match &failure.answer {
        None => ", with no answer",
        answer if *answer != failure.trial.expected => ", with the problem's usual answer",
        Some(_) => "",
    };
    Ok(format!("Saved as {}{answer}", path.display()))
}

/// In a temporary folder, with the output.
pub(super) fn keep(failure: &Failure<'_>, seed: u64) -> Result<String> {
    let trial = &failure.trial;
    let mut texts = vec![("actual", &trial.run.stdout[..])];
    let wanted = trial.expected.as_deref().unwrap_or_default();
    if !wanted.is_empty() && trial.expected != failure.answer {
        texts.push(("wanted", wanted));
    }
    let path = write(failure, &scratch_folder()?.keep(), seed, texts)?;
    Ok(format!("Kept as {}", path.display()))
}

/// Only an answer that holds for every solution gets an answer's name.
fn write<'a>(
    failure: &'a Failure,
    folder: &Path,
    seed: u64,
    mut texts: Vec<(&str, &'a [u8])>,
) -> Result<PathBuf> {
    let stem = |copy| match copy {
        1 => format!("{SAVED_BY_STRESS}{seed}"),
        _ => format!("{SAVED_BY_STRESS}{seed}-{copy}"),
    };
    texts.extend(failure.answer.as_deref().map(|answer| ("out", answer)));
    texts.push(("in", &failure.trial.input));
    cases::save(folder, stem, &texts)
}
