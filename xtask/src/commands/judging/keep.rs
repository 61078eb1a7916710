//! Writes a failure to files.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::cases::{self, SAVED_BY_STRESS};
use crate::judge::Failure;
use crate::process::scratch_folder;
use crate::verdict::Verdict;

/// As a case. Gives the path of its input.
pub(crate) fn save(failure: &Failure<'_>, folder: &Path, seed: u64) -> Result<PathBuf> {
    let verdict = failure.trial.verdict;
    let mut note = format!("A solution got {verdict} here in `stress --seed {seed}`.\n");
    if verdict != Verdict::WrongAnswer {
        note = format!("{verdict}: {note}");
    }
    let mut texts = vec![("note", note.as_bytes())];
    texts.extend(failure.answer.as_deref().map(|answer| ("out", answer)));
    cases::save(folder, stem(seed), &failure.trial.input, &texts)
}

/// In a temporary folder, for a failure that the report clips or that cannot be made again. Gives
/// the line that says where.
pub(crate) fn keep(failure: &Failure<'_>, seed: u64) -> Result<String> {
    let trial = &failure.trial;
    let mut texts = vec![("actual", &trial.run.stdout[..])];
    if let Some(expected) = &trial.expected {
        // Only an answer that holds for everyone gets an answer's name.
        let is_answer = trial.expected == failure.answer;
        texts.push((if is_answer { "out" } else { "wanted" }, expected));
    }
    let path = cases::save(&scratch_folder()?.keep(), stem(seed), &trial.input, &texts)?;
    Ok(format!(
        "Kept in full as {}, beside both outputs",
        path.display()
    ))
}

fn stem(seed: u64) -> impl Fn(usize) -> String {
    move |copy| match copy {
        1 => format!("{SAVED_BY_STRESS}{seed}"),
        _ => format!("{SAVED_BY_STRESS}{seed}-{copy}"),
    }
}
