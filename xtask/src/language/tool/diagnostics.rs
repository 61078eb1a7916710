//! Reads what compilers say: errors, which are a verdict on the source, and warnings.

use std::error::Error;
use std::fmt;
use std::path::{Path, MAIN_SEPARATOR};

use anyhow::{ensure, Result};
use serde::{Deserialize, Serialize};

use crate::language::definition::form;
use crate::process::Run;
use crate::text::excerpt;

const RAN_AWAY: &str = "the compiler was stopped at its limits of time or memory";

/// The system's own words, in lower case.
const DISK_IS_FULL: [&str; 3] = [
    "no space left on device",
    "disk quota exceeded",
    "not enough space on",
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CompileError(pub(crate) String);

impl Error for CompileError {}

/// For a program that the run cannot do without.
impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it does not compile\n{}", self.lines().join("\n"))
    }
}

impl CompileError {
    /// As many as fit a screen.
    pub(crate) fn lines(&self) -> Vec<String> {
        excerpt::prose(self.0.as_bytes(), 26, 3)
    }

    pub(crate) fn of(run: &Run, said: String) -> Self {
        Self(match run.breach {
            Some(_) => RAN_AWAY.to_owned(),
            None if said.is_empty() => format!("the compiler failed: {}", run.ending),
            None => said,
        })
    }

    pub(crate) fn ran_away(&self) -> bool {
        self.0 == RAN_AWAY
    }

    /// The first error that has a line number, which shows that the compiler itself works.
    pub(crate) fn first_in_source(&self) -> Option<&str> {
        self.0.lines().find(|line| {
            let place = line.split_once(": error").map_or("", |(place, _)| place);
            let file = place.trim_end_matches(|c: char| c.is_ascii_digit() || ",)".contains(c));
            file.len() < place.len() && file.ends_with([':', '('])
        })
    }

    /// A full disk is no verdict on the source. Quoted source is indented or numbered, or else
    /// follows an error that has a line.
    pub(super) fn ensure_the_disk_has_room(&self, source: &[u8]) -> Result<()> {
        let source = String::from_utf8_lossy(source).to_lowercase();
        let quote = form(r"^(?: |\d+ +\|)");
        for line in self.first_in_source().unwrap_or(&self.0).lines() {
            let said = line.to_lowercase();
            let is_systems = |words: &&str| said.contains(words) && !source.contains(words);
            let is_full = !quote.is_match(line) && DISK_IS_FULL.iter().any(is_systems);
            ensure!(!is_full, "the temporary or build folder is full: {line}");
        }
        Ok(())
    }
}

/// After an error in the file of this name, those in a header are only its consequences.
pub(super) fn without_consequences<'a>(said: &'a str, name: &str) -> &'a str {
    let line_start = |at: usize| said[..at].rfind('\n').map_or(0, |end| end + 1);
    let mut errors = said
        .match_indices(": error: ")
        .map(|(at, _)| line_start(at));
    let is_own = |start: &usize| said[*start..].starts_with(name);
    let first = errors.next().filter(is_own);
    let Some((first, foreign)) = first.zip(errors.find(|start| !is_own(start))) else {
        return said;
    };
    let introduced = said[first..foreign].rfind("In file included from");
    &said[..introduced.map_or(foreign, |at| first + at)]
}

/// Those about the file of this name or others in its folder, as `a.c:3:5: warning: …`.
pub(super) fn warnings(said: &str, pattern: &str, name: &str, folder: &Path) -> Vec<String> {
    let folder = format!("{}{MAIN_SEPARATOR}", folder.display());
    let mut warnings = Vec::new();
    for found in form(pattern).captures_iter(said) {
        let (place, news) = (&found["place"], found["news"].trim_end());
        let own = place.strip_prefix(&folder);
        let own = own.or(place.starts_with(name).then_some(place));
        let line = own.map(|place| format!("{place}: {news}"));
        warnings.extend(line.filter(|line| !warnings.contains(line)));
    }
    warnings
}
