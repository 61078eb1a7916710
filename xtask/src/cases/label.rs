//! Tells whose a case is by its *label*: its folder, as `b` in `tests/B/1.in`, or else the start
//! of its name, as `b` in `b1.in`. Letter case does not matter.

use std::collections::HashSet;

use super::layout::{file_name, is_among};

/// Any problem's cases start so, even beside a `test.py` or a `stress.py`.
const NO_LABELS: &str = "test tests sample samples example case in input stress";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    This,
    Other,
}

pub(super) struct Labels {
    stem: String,
    /// A shorter label of the solution's.
    short: String,
    /// The stems of the other source files.
    others: HashSet<String>,
}

impl Labels {
    /// `b_slow.py` has the label `b` too, and a built-in problem's solution has its `number`.
    pub(super) fn new(stem: &str, number: Option<&str>, sources: &[String]) -> Self {
        let stem = stem.to_lowercase();
        let short = number.or(starts(&stem).next()).unwrap_or_default();
        let is_other = |it: &String| !is_among(it, NO_LABELS) && !starts(&stem).any(|s| s == it);
        let others = sources.iter().map(|source| source.to_lowercase());
        Self {
            short: short.to_owned(),
            others: others.filter(is_other).collect(),
            stem,
        }
    }

    /// `None` if the path, which starts at the case's place, does not tell.
    pub(super) fn owner(&self, path: &str) -> Option<Owner> {
        let folder = path.split_once('/').map(|(folder, _)| folder);
        let mut texts = folder.into_iter().chain([file_name(path)]);
        texts.find_map(|text| self.owner_of(&text.to_lowercase()))
    }

    fn owner_of(&self, text: &str) -> Option<Owner> {
        let has = |label: &str| starts(text).any(|start| start == label);
        let is_letter = |start: &str| matches!(start.as_bytes(), [b'a'..=b'z']);
        if has(&self.stem) {
            Some(Owner::This)
        } else if starts(text).any(|start| self.others.contains(start)) {
            Some(Owner::Other)
        } else if has(&self.short) {
            Some(Owner::This)
        } else {
            starts(text).any(is_letter).then_some(Owner::Other)
        }
    }
}

/// The starts of a name that end where a word or a number does, from the shortest to the whole.
fn starts(name: &str) -> impl Iterator<Item = &str> {
    let kind = |c: char| (c.is_ascii_alphabetic(), c.is_alphabetic(), c.is_numeric());
    let pairs = name.chars().zip(name.char_indices().skip(1));
    let is_end = move |&(last, (_, next)): &(char, (usize, char))| {
        kind(last) != kind(next) || !last.is_alphanumeric()
    };
    let ends = pairs.filter(is_end).map(|(_, (end, _))| end);
    ends.chain([name.len()]).map(|end| &name[..end])
}
