//! Why a solution fails: facts that hold over all its answers, the mistake that they match, and
//! hints from how it was built and run. It reads the evidence, and runs nothing.

mod facts;
mod hints;

use self::hints::Hint;
use crate::judge::{Evidence, Judge};
use crate::verdict::Verdict;

#[derive(Default)]
pub(crate) struct Reasons {
    /// Those of any problem, and then the problem's own.
    pub(crate) facts: Vec<String>,
    pub(crate) diagnoses: Vec<Mistake>,
    pub(crate) hints: Vec<Hint>,
}

/// A known mistake that the solution makes.
pub(crate) struct Mistake {
    pub(crate) name: String,
    pub(crate) sentence: String,
    pub(crate) mend: String,
    /// Where this user can read more.
    pub(crate) link: Option<String>,
}

impl Reasons {
    pub(crate) fn of(evidence: &Evidence, judge: &Judge<'_>) -> Self {
        if let Some(hint) = hints::missed_file(evidence, judge) {
            return Self {
                hints: vec![hint],
                ..Self::default()
            };
        }
        let Evidence {
            outputs, history, ..
        } = evidence;
        let problem = judge.suite.problem;
        let diagnoses = evidence.diagnoses.iter().map(|found| Mistake {
            name: found.mistake.clone(),
            sentence: found.sentence.clone(),
            mend: found.mend.trim_end().to_owned(),
            link: problem
                .zip(found.section.as_ref())
                .and_then(|(it, section)| it.link(section)),
        });
        Self {
            facts: [facts::of(outputs, history, judge), evidence.facts.clone()].concat(),
            diagnoses: diagnoses.collect(),
            hints: hints::of(outputs, history, judge),
        }
    }

    /// Whether the cause of this verdict is known, so that a case's note would only mislead.
    pub(crate) fn explain(&self, verdict: Verdict) -> bool {
        let is_about = |hint: &Hint| hint.verdict.is_none_or(|about| about == verdict);
        self.hints.iter().any(is_about)
    }
}

impl Mistake {
    /// How to mend it, and where to read more.
    pub(crate) fn advice(&self) -> String {
        match &self.link {
            Some(link) => format!("{}\nMore: {link}", self.mend),
            None => self.mend.clone(),
        }
    }
}
