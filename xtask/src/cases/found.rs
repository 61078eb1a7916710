//! The cases that were found, and the files that were not taken for cases.

use std::path::PathBuf;

use anyhow::{ensure, Result};
use serde::Serialize;

use super::case::{Case, Text};
use crate::text::excerpt;

/// Every file that looks like part of a case is in a case here, or among those left out.
#[derive(Default)]
pub(crate) struct Cases {
    pub(crate) all: Vec<Case>,
    pub(crate) left_out: Vec<(PathBuf, Omission)>,
    /// The files in which a change would change the run.
    pub(crate) files: Vec<PathBuf>,
}

/// Why a file is left out, in words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Omission(pub(crate) &'static str);

impl Omission {
    pub(super) const OTHER_PROBLEM: Self = Self("another problem's");
    pub(super) const NO_LABEL: Self = Self("not named after this file");
    pub(super) const OTHER_FOLDER: Self = Self("not a usual folder; --tests takes it");
    pub(super) const OWN_OUTPUT: Self = Self("a program's own output");
    pub(super) const NO_INPUT: Self = Self("an answer with no input");
    pub(super) const EMPTY: Self = Self("empty, and with no answer");
    pub(super) const UNKNOWN_NAME: Self = Self("no word for input or answer in the name");
    pub(super) const TRANSCRIPTS: Self = Self("transcripts, which are no inputs");
    pub(super) const OLDER_ENTRY: Self = Self("cph has a newer entry");
    pub(super) const NOT_FOR_SOLUTIONS: Self = Self("for a package's statement or validators");
    pub(super) const VALIDATOR_SETTINGS: Self =
        Self("a validator's arguments, which only flags can give");
    pub(super) const INCLUDED: Self = Self("files that a package builds with each solution");
}

impl Cases {
    pub(crate) fn append(&mut self, mut more: Self) {
        self.all.append(&mut more.all);
        self.left_out.append(&mut more.left_out);
        self.files.append(&mut more.files);
    }

    /// The titles of those that hold a case.
    pub(crate) fn places(&self) -> Vec<&str> {
        let mut places = Vec::from_iter(self.all.iter().map(|case| &*case.place));
        places.dedup();
        places
    }

    /// For a place that the user named, where a lone input is more likely a slip than a scratch.
    pub(crate) fn require_answers(&self) -> Result<()> {
        let is_lone = |case: &&Case| case.answer.is_none() && !case.was_saved_by_stress();
        let fault = |case: &Case| match &case.input {
            Text::File(path) => format!("{} has no answer", path.display()),
            Text::Held(_) => format!("case {} has no answer", case.name),
        };
        let advice =
            "\n--reference FILE gives the answers, and --case NAME shows one input's output";
        refuse(self.all.iter().filter(is_lone).map(fault).collect(), advice)
    }
}

pub(super) fn refuse(faults: Vec<String>, advice: &str) -> Result<()> {
    let list = excerpt::prose(faults.join("\n").as_bytes(), 10, 0).join("\n  ");
    ensure!(faults.is_empty(), "unpaired files:\n  {list}{advice}");
    Ok(())
}
