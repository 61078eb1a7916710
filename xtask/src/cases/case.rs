//! One case.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::path::PathBuf;

use anyhow::Result;

use super::layout::file_name;
use super::save::SAVED_BY_STRESS;
use crate::text;
use crate::verdict::Verdict;

pub(crate) struct Case {
    /// What the report calls its place: a problem's name, or a path.
    pub(crate) place: String,
    /// The path of its input from there, without `.in`.
    pub(crate) name: String,
    pub(crate) input: Text,
    pub(crate) answer: Option<Text>,
    pub(crate) note: Option<Text>,
}

pub(crate) enum Text {
    File(PathBuf),
    Held(Cow<'static, [u8]>),
}

impl Text {
    /// As a judge holds it, however it was saved.
    pub(crate) fn read(&self) -> Result<Vec<u8>> {
        Ok(text::with_lf(match self {
            Self::File(path) => text::read(path)?,
            Self::Held(bytes) => bytes.to_vec(),
        }))
    }

    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::File(path) => path.metadata().map_or(0, |file| file.len()),
            Self::Held(bytes) => bytes.len() as u64,
        }
    }
}

impl Case {
    pub(crate) fn title(&self) -> String {
        format!("{}/{}", self.place, self.name)
    }

    /// The natural order, with `2` before `10`.
    pub(crate) fn by_name(&self, other: &Self) -> Ordering {
        let [a, b] = [self, other].map(|case| case.name.to_ascii_lowercase());
        numeric_sort::cmp(&a, &b)
    }

    pub(crate) fn is_sample(&self) -> bool {
        let name = self.name.to_ascii_lowercase();
        name.contains("sample") || name.contains("example")
    }

    pub(crate) fn was_saved_by_stress(&self) -> bool {
        let seed = file_name(&self.name).strip_prefix(SAVED_BY_STRESS);
        seed.is_some_and(|seed| seed.split('-').all(|part| part.parse::<u64>().is_ok()))
    }

    /// The note, if it is about this verdict: `WA`, unless it starts with others, as `TLE, MLE:`.
    /// Many mistakes give a wrong answer to one case, so a note on that waits until it `is_asked_for`.
    pub(crate) fn note(&self, verdict: Verdict, is_asked_for: bool) -> Result<Option<Vec<u8>>> {
        let note = self
            .note
            .as_ref()
            .filter(|_| is_asked_for || verdict != Verdict::WrongAnswer);
        let Some(note) = note.map(Text::read).transpose()? else {
            return Ok(None);
        };
        let start = note.split(|&byte| byte == b':').next().unwrap_or_default();
        let named = String::from_utf8_lossy(start).to_ascii_uppercase();
        let named: Vec<&str> = named.split(',').map(str::trim).collect();
        let is_verdict = |word: &&str| ["WA", "TLE", "MLE", "RE", "OLE"].contains(word);
        let rest = note.get(start.len() + 1..);
        Ok(match rest.filter(|_| named.iter().all(is_verdict)) {
            Some(rest) => named
                .contains(&&*verdict.to_string())
                .then(|| rest.trim_ascii().to_vec()),
            None => (verdict == Verdict::WrongAnswer).then_some(note),
        })
    }
}
