//! A wrong solver with its diagnosis.

use crate::testkit::flawed::Solver;

/// A wrong solver, and what to tell someone whose program answers as it does.
#[derive(Clone, Debug)]
pub struct Wrong {
    /// What `check --json` calls it.
    pub name: String,
    /// It has this one mistake.
    pub solver: Solver,
    /// Solvers with the same mistake, which differ in a detail that is beside the point.
    pub(crate) dialects: Vec<Solver>,
    /// The end of the sentence "Your answers match a solver that".
    pub(crate) does: String,
    pub(crate) mend: String,
    /// Of the lesson.
    pub(crate) section: String,
}

impl Wrong {
    pub(super) fn new(name: impl Into<String>, solver: Solver, does: impl Into<String>) -> Self {
        let wrong = Self {
            name: name.into(),
            solver: solver.clone(),
            dialects: Vec::new(),
            does: does.into(),
            mend: String::new(),
            section: String::new(),
        };
        wrong.spoken_as(&solver)
    }

    /// Adds another way to make the same mistake.
    pub(super) fn or(mut self, solver: Solver) -> Self {
        self.dialects.push(solver.clone());
        self.spoken_as(&solver)
    }

    pub(super) fn mended(self, how: &str, section: &str) -> Self {
        Self {
            mend: how.to_owned(),
            section: section.to_owned(),
            ..self
        }
    }

    /// Adds the dialects that could change this solver's answers. A right solver has none.
    fn spoken_as(mut self, solver: &Solver) -> Self {
        let label = |at: usize| solver.labels[at];
        let mut moves = solver.moves.iter();
        let mut dialects = vec![solver.clone()];
        if moves.any(|it| label(it.to).is_some() && label(it.to) == label(it.from)) {
            dialects.push(solver.with(|it| it.blocks_itself = false));
        }
        if solver.may_get_stuck() {
            let scoring = dialects
                .iter()
                .map(|it| it.with(|it| it.dead_end_scores = true));
            dialects.extend(scoring.collect::<Vec<_>>());
        }
        self.dialects.extend(dialects.into_iter().skip(1));
        self
    }
}
