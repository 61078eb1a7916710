//! What came of a request. `T` is what its caller keeps of a case's trial.

use super::evidence::Evidence;
use super::search::{Exploration, Failure};
use crate::cases::Case;
use crate::process::Usage;
use crate::verdict::Verdict;

#[derive(Default)]
pub(crate) struct Outcome<'a, T> {
    /// Those that ran, in order.
    pub(crate) cases: Vec<CaseResult<'a, T>>,
    /// There if the cases passed and new inputs were tried.
    pub(crate) exploration: Option<Exploration>,
    pub(crate) failure: Option<Failure<'a>>,
    pub(crate) evidence: Evidence,
    /// What cut it short, such as Ctrl-C or a broken helper. What came before still holds.
    pub(crate) error: Option<anyhow::Error>,
}

pub(crate) struct CaseResult<'a, T> {
    pub(crate) case: &'a Case,
    /// `None` for a run that ended well, with no answer to compare with.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) has_answer: bool,
    pub(crate) usage: Usage,
    pub(crate) kept: T,
}

impl<T> CaseResult<'_, T> {
    pub(crate) fn failed(&self) -> bool {
        self.verdict.is_some_and(|verdict| !verdict.passed())
    }
}
