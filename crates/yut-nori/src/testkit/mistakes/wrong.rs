//! A wrong solver with its diagnosis.

use crate::testkit::flawed::Solver;

/// A wrong solver, and what to tell someone whose program answers as it does.
#[derive(Clone, Debug)]
pub struct Wrong {
    /// What `check --json` calls it.
    pub name: String,
    /// They have this one mistake, and differ in details that are beside the point.
    pub dialects: Vec<Solver>,
    /// The end of the sentence "Your answers match a solver that".
    pub(crate) does: String,
    pub(crate) mend: String,
    /// Of the lesson.
    pub(crate) section: &'static str,
}

impl Wrong {
    pub(super) fn new(name: impl Into<String>, solver: Solver, does: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            dialects: solver.dialects(),
            does: does.into(),
            mend: String::new(),
            section: "",
        }
    }

    /// Adds another way to make the same mistake.
    pub(super) fn or(mut self, solver: Solver) -> Self {
        self.dialects.extend(solver.dialects());
        self
    }

    pub(super) fn mended(self, how: impl Into<String>, section: &'static str) -> Self {
        Self {
            mend: how.into(),
            section,
            ..self
        }
    }
}
