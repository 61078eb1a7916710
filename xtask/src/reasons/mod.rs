//! Why a solution fails: facts that hold over all its answers, the mistake that they match, and
//! hints from how it was built and run. It reads the evidence, and runs nothing.

mod facts;
mod hints;

use self::hints::Hint;
use crate::judge::{Evidence, Judge};
use crate::problem::testkit::Diagnosis;
use crate::verdict::Verdict;

#[derive(Default)]
pub(crate) struct Reasons {
    /// Those of any problem, and then the problem's own.
    pub(crate) facts: Vec<String>,
    /// Each `mend` ends in where this user can read more.
    pub(crate) diagnoses: Vec<Diagnosis>,
    pub(crate) hints: Vec<Hint>,
}

impl Reasons {
    pub(crate) fn of(evidence: &Evidence, judge: &Judge<'_>) -> Self {
        if let Some(hint) = hints::missed_file(evidence, judge) {
            return Self {
                hints: vec![hint],
                ..Self::default()
            };
        }
        let (outputs, history) = (&evidence.outputs, &evidence.history);
        let fact = facts::of(outputs, history, judge);
        let mut diagnoses = evidence.diagnoses.clone();
        for found in &mut diagnoses {
            let problem = judge.suite.problem.filter(|_| !found.section.is_empty());
            let link = problem.and_then(|problem| problem.link(&found.section));
            let more = link.map_or(String::new(), |link| format!("\nMore: {link}"));
            found.mend = found.mend.trim_end().to_owned() + &more;
        }
        Self {
            facts: fact.into_iter().chain(evidence.facts.clone()).collect(),
            diagnoses,
            hints: hints::of(outputs, history, judge),
        }
    }

    /// Whether the cause of this verdict is known, so that a case's note would only mislead.
    pub(crate) fn explain(&self, verdict: Verdict) -> bool {
        let is_about = |hint: &Hint| hint.verdict.is_none_or(|about| about == verdict);
        self.hints.iter().any(is_about)
    }
}
