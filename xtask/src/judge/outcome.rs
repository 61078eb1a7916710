//! What came of a request. `T` is what its caller keeps of a case's trial.

use super::evidence::Evidence;
use super::search::{Exploration, Shrinking};
use super::trial::Trial;
use crate::cases::Case;
use crate::process::Usage;
use crate::verdict::Verdict;

pub(crate) struct Outcome<'a, T> {
    /// Those that ran, in order.
    pub(crate) cases: Vec<CaseResult<'a, T>>,
    /// There if the cases passed and new inputs were tried.
    pub(crate) exploration: Option<Exploration>,
    pub(crate) failure: Option<Failure<'a>>,
    pub(crate) evidence: Evidence,
    /// What made the run weaker than it seems.
    pub(crate) notes: Vec<String>,
    /// What cut it short, such as Ctrl-C or a broken helper. What came before still holds.
    pub(crate) error: Option<anyhow::Error>,
}

pub(crate) struct CaseResult<'a, T> {
    pub(crate) case: &'a Case,
    /// `None` for a run that ended well, with no answer to compare with.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) has_answer: bool,
    pub(crate) usage: Usage,
    pub(crate) kept: Option<T>,
}

/// The simplest failure that was found.
pub(crate) struct Failure<'a> {
    pub(crate) trial: Trial,
    /// The case from which shrinking started, unless that was a new input.
    pub(crate) start: Option<&'a Case>,
    pub(crate) shrinking: Shrinking,
    /// The answer to save with it, which under a variant is not the one expected.
    pub(crate) answer: Option<Vec<u8>>,
    /// The arguments with which the user's generator made it, if it did.
    pub(crate) made_by: Option<Vec<String>>,
    /// Whether the same seed gives it again.
    pub(crate) comes_back: bool,
}

impl<T> CaseResult<'_, T> {
    pub(crate) fn failed(&self) -> bool {
        self.verdict.is_some_and(|verdict| !verdict.passed())
    }
}

impl Failure<'_> {
    pub(crate) fn is_a_case(&self) -> bool {
        self.start.is_some() && self.shrinking.steps == 0
    }
}
